import pytest
from chat_server import ChatServer

from tabql.models import http_client, load


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(http_client, "INITIAL_RETRY_SECONDS", 0.001)
    with ChatServer() as running_server:
        yield running_server
    # A later server can get the same port, and must not inherit what was negotiated with this one.
    for key in [key for key in load._load_model.cache if key[0].backend == "openai"]:
        del load._load_model.cache[key]


@pytest.fixture
def gguf_cache(tmp_path, monkeypatch):
    """Keep the GGUF files of generated models out of the user's cache directory."""
    monkeypatch.setattr("platformdirs.user_cache_path", lambda name: tmp_path / "cache")
