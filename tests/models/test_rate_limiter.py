import time

import pytest
from chat_server import make_chat_response, make_error_response
from model_requests import complete_once, complete_requests, load_remote_model, make_request

from tabql.core.errors import ModelError, TransportError
from tabql.models import rate_limiter

RATE_LIMITED = make_error_response("Rate limit reached", 429)


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(rate_limiter, "MIN_PAUSE_SECONDS", 0.02)


@pytest.mark.parametrize(
    "response", [RATE_LIMITED, make_error_response("Rate limit reached", 200, code=429)], ids=["status", "openrouter"]
)
def test_rate_limit_pauses_all_requests_and_loses_none(server, response, caplog):
    rejection_times = []

    def reject_for_one_second(body):
        if rejection_times and time.monotonic() > rejection_times[0] + 1:
            return make_chat_response("ok")
        rejection_times.append(time.monotonic())
        return response

    server.build_response = reject_for_one_second
    groups = complete_requests(load_remote_model(server), *[make_request()] * 100)
    assert [completion.text for [completion] in groups] == ["ok"] * 100
    assert len(rejection_times) < 50
    assert caplog.text.count("Rate limit reached") == 1


def test_retry_after_is_respected(server):
    server.faults, server.response_headers = [429], {"Retry-After": "1"}
    start_time = time.monotonic()
    assert complete_once(load_remote_model(server), make_request()).text == server.reply
    assert time.monotonic() - start_time >= 1


def test_rate_limit_longer_than_request_timeout_is_an_error(server):
    model = load_remote_model(server, request_timeout=1.5)
    server.faults, server.response_headers = [429], {"Retry-After": "3600"}
    with pytest.raises(ModelError, match="longer than request_timeout"):
        complete_once(model, make_request())
    complete_once(model, make_request())
    server.build_response, server.response_headers = lambda body: RATE_LIMITED, {}
    with pytest.raises(TransportError, match="HTTP 429: Rate limit reached"):
        complete_once(model, make_request())
