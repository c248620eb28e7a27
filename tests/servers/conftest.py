from concurrent.futures import ThreadPoolExecutor

import pytest
from serving import run_server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with run_server(tmp_path_factory.mktemp("server"), queue_size=2) as server:
        yield server


@pytest.fixture
def server(shared_server):
    shared_server.model.gate.clear()
    yield shared_server
    shared_server.model.gate.set()


@pytest.fixture
def client(server):
    with server.connect() as client:
        yield client


@pytest.fixture
def pool(server):
    with ThreadPoolExecutor(8) as pool:
        yield pool
        server.model.gate.set()
