from types import SimpleNamespace

import psutil
import pytest
from model_requests import complete_once, load_local_model, make_request
from random_models import write_random_adapter, write_random_model

from tabql.core.errors import ModelError
from tabql.core.settings import load_settings
from tabql.models import llamacpp

pytestmark = pytest.mark.usefixtures("gguf_cache")


@pytest.fixture
def model_directory(tmp_path):
    return write_random_model(tmp_path / "model")


def test_no_port_is_opened(model_directory):
    def list_listening_addresses():
        return {c.laddr for c in psutil.Process().net_connections("inet") if c.status == "LISTEN"}

    previous_addresses = list_listening_addresses()
    complete_once(load_local_model("llamacpp", model_directory), make_request(max_tokens=1))
    assert list_listening_addresses() <= previous_addresses


def test_prefix_is_restored_from_disk_and_a_corrupt_file_is_skipped(model_directory, home):
    model = load_local_model("llamacpp", model_directory, memory=True)
    first, second = (make_request(key * 20, max_tokens=1, prefix_key=key) for key in "ab")
    logprobs = [complete_once(model, request).logprob for request in (first, second, first, second)]
    paths = list((home / "prefixes").iterdir())
    assert len(paths) == 2
    for path in paths:
        path.write_bytes(path.read_bytes()[:1000])
    assert [logprobs[2], complete_once(model, first).logprob] == pytest.approx([logprobs[0]] * 2, abs=0.02)


def test_new_instance_does_not_process_a_cached_prompt_again(model_directory, tmp_path):
    adapter = write_random_adapter(tmp_path / "adapter", model_directory)
    request, cached_token_counts = make_request(max_tokens=1, prefix_key="a"), []
    complete_once(load_local_model("llamacpp", adapter, memory=True), request)
    model = load_local_model("llamacpp", adapter, memory=True, threads=2, quick_start=True).load(request)
    server = model._server

    def handle_completions(body, append_chunk=None):
        def record_progress(chunk):
            chunks = chunk if isinstance(chunk, list) else [chunk]
            cached_token_counts.extend(c["prompt_progress"]["cache"] for c in chunks if c and "prompt_progress" in c)
            return append_chunk(chunk)

        return server.handle_completions(body, append_chunk and record_progress)

    model._server = SimpleNamespace(handle_completions=handle_completions)
    complete_once(model, request)
    assert cached_token_counts[0] > 20


def test_parameters_of_a_gpu_build_load(model_directory, monkeypatch):
    monkeypatch.setattr(llamacpp, "list_llamacpp_gpus", lambda: ("Apple M2",))
    model = load_local_model("llamacpp", model_directory)
    params = llamacpp.build_params(model.spec, model.capabilities, load_settings(), use_mmap=False)
    assert (params.n_ubatch, params.fit_params) == (512, True)
    assert complete_once(model, make_request(max_tokens=1)).prompt_token_count > 20


def test_corrupt_gguf_is_named(tmp_path):
    (tmp_path / "bad.gguf").write_text("not a model")
    with pytest.raises(ModelError, match=r"bad\.gguf"):
        load_local_model("llamacpp", tmp_path / "bad.gguf").load()
