"""Helpers for tests that call a model backend directly."""

from tabql.core.cancellation import CancellationToken
from tabql.core.settings import load_settings
from tabql.models.load import LazyModel
from tabql.models.protocol import Request


def make_request(content="How many rows?", max_tokens=12, **fields):
    return Request(({"role": "user", "content": content},), max_tokens, **fields)


def load_local_model(backend, name, **settings):
    # The memory fraction lets several vLLM engines share a GPU.
    defaults = {"context_length": 2048, "memory": False, "threads": 1, "gpu_memory_utilization": 0.2}
    return LazyModel(load_settings(backend=backend, model=str(name), **defaults | settings))


def load_remote_model(server, **settings):
    return LazyModel(load_settings(**{"base_url": server.url, "model": "m"} | settings))


def complete_requests(model, *requests):
    return model.complete(requests, CancellationToken())


def complete_once(model, request):
    [[completion]] = complete_requests(model, request)
    return completion
