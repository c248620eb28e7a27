import signal
import subprocess
import sys
import time
import traceback

import pandas as pd
import pytest
from chat_server import ChatServer, make_error_response
from model_requests import complete_once, complete_requests, load_remote_model, make_request

import tabql
from tabql.core.errors import InputError, ModelError, TransportError

API_KEY = "sk-not-for-sharing"


def ask_question(server, **settings):
    frame = pd.DataFrame({"amount": [1, 2, 3]})
    return tabql.ask(frame, "How many rows?", **{"base_url": server.url, "model": "m", "effort": "fast"} | settings)


def list_statuses(server, question_count):
    with tabql.connect(base_url=server.url, model="m", effort="fast") as connection:
        connection.execute("CREATE TABLE t AS FROM range(3)")
        query = "SELECT ask('t', 'How many rows? ' || repeat('!', range)).status FROM range(?)"
        return [status for (status,) in connection.execute(query, [question_count]).fetchall()]


def test_transient_errors_are_retried(server):
    server.faults = [503, 500, 408]
    assert complete_once(load_remote_model(server), make_request()).text == server.reply


def test_timeout_names_the_server(server):
    server.latency = 0.3
    with pytest.raises(ModelError, match=f"127.0.0.1:{server.server_port} failed: timed out"):
        complete_once(load_remote_model(server, request_timeout=0.05), make_request())


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        ((400, [{"error": {"code": 400, "message": "API key not valid."}}]), "HTTP 400: API key not valid. Check"),
        (make_error_response("The model `m` does not exist", 404), "HTTP 404: The model `m` does not exist"),
        (make_error_response("Region not supported", 403), "HTTP 403: Region not supported"),
        (make_error_response("Check your plan", 429, code="insufficient_quota"), "HTTP 429: Check your plan"),
        (make_error_response("Provider error", 200, code=401, metadata={"raw": "Bad key"}), "Provider error: Bad key"),
        ((422, {"detail": [{"msg": "Field required"}]}), "Field required"),
        ((200, "<html>Sign in</html>"), "HTTP 200: <html>Sign in"),
        ((200, {"choices": []}), "HTTP 200"),
    ],
)
def test_unusable_server_raises_with_its_error_text(server, response, expected):
    server.build_response = lambda body: response
    with pytest.raises(ModelError, match=expected):
        complete_once(load_remote_model(server), make_request())


def test_api_key_reaches_only_the_server(server, home, caplog):
    server.faults = [401]
    with pytest.raises(ModelError, match="api_key") as raised:
        ask_question(server, api_key=API_KEY)
    answers = [ask_question(server, api_key=API_KEY, memory=False)]
    server.faults = [400] * 30
    answers.append(ask_question(server, api_key=API_KEY, memory=False))
    assert [answer.status for answer in answers] == ["answered", "failed"]
    assert {headers["Authorization"] for headers in server.request_headers} == {f"Bearer {API_KEY}"}
    assert API_KEY not in f"{traceback.format_exception(raised.value)}{answers}{caplog.text}"
    assert not any(API_KEY.encode() in path.read_bytes() for path in home.glob("store.sqlite*"))


def test_openai_environment_variables_are_not_sent(server, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, API_KEY)
    complete_once(load_remote_model(server), make_request())
    assert API_KEY not in str(server.request_headers[0])


@pytest.mark.parametrize("suffix", ["", "/", "/chat/completions"])
def test_azure_url_keeps_its_api_version(server, suffix):
    server.path = "/openai/deployments/d/chat/completions?api-version=2024-10-21"
    base_url = f"{server.root_url}/openai/deployments/d{suffix}?api-version=2024-10-21"
    assert complete_once(load_remote_model(server, base_url=base_url, api_key=API_KEY), make_request()).text
    assert server.request_headers[0]["api-key"] == API_KEY


@pytest.mark.parametrize(
    "not_found_response",
    [(404, "404 page not found"), (200, {"error": "Unexpected endpoint or method. (POST /chat/completions)"})],
    ids=["ollama", "lm_studio"],
)
def test_missing_v1_is_added_once(server, not_found_response):
    server.not_found_response = not_found_response
    model = load_remote_model(server, base_url=server.root_url)
    assert [complete_once(model, make_request()).text for _ in range(2)] == [server.reply] * 2
    assert len(server.bodies) == 3


@pytest.mark.parametrize("settings", [{"base_url": "localhost:8000"}, {"base_url": ","}, {"api_key": "clé"}])
def test_invalid_url_or_key_is_an_input_error(server, settings):
    with pytest.raises(InputError, match=next(iter(settings))):
        load_remote_model(server, **settings).load()


def test_requests_run_concurrently(server):
    server.latency = 0.5
    complete_requests(load_remote_model(server), *[make_request()] * 60)
    assert server.max_in_flight > 16


def test_server_that_dies_in_a_batch_fails_only_the_dropped_questions(server):
    assert list_statuses(server, 1) == ["answered"]
    server.dies_after = 6
    assert sorted(list_statuses(server, 20)) == ["answered"] * 6 + ["failed"] * 14
    with pytest.raises(TransportError):
        complete_once(load_remote_model(server), make_request())


def test_replicas_route_by_prefix_and_fail_over(server):
    with ChatServer() as other:
        model = load_remote_model(server, base_url=f"{server.url},{other.url}")
        complete_requests(model, *[make_request(prefix_key="orders")] * 3)
        assert sorted(len(replica.bodies) for replica in (server, other)) == [0, 3]
        (server if server.bodies else other).faults = [500] * 10
        assert complete_once(model, make_request(prefix_key="orders")).text == server.reply
        assert sorted(len(replica.bodies) for replica in (server, other)) == [1, 4]


def test_interrupt_ends_the_process_without_waiting_for_the_server(server, tmp_path):
    server.latency = 120
    (tmp_path / "t.csv").write_text("a\n1\n")
    command = [sys.executable, "-m", "tabql", "ask", tmp_path / "t.csv", "How many rows?"]
    with subprocess.Popen(
        [*command, "--base-url", server.url, "--model", "m"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job inherits SIG_IGN.
    ) as process:
        try:
            while not server.bodies and process.poll() is None:
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=15) != 0
            assert server.bodies
        finally:
            process.kill()
