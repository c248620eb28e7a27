import providers
import pytest
from chat_server import make_chat_response
from model_requests import complete_once, complete_requests, load_remote_model, make_request

from tabql.core.errors import QuestionError, TransportError
from tabql.models.http import REASONING_TOKEN_ALLOWANCE


def test_server_that_ignores_n_gets_one_request_per_seed(server):
    [completions] = complete_requests(load_remote_model(server), make_request(n=4, seed=1, temperature=0.7))
    assert len(completions) == 4
    assert sorted(body["seed"] for body in server.bodies) == [1, 2, 3, 4]


def test_hidden_reasoning_gets_a_higher_limit_and_is_counted(server):
    server.build_response, model = providers.respond_like_gemini, load_remote_model(server)
    first, second = (complete_once(model, make_request(max_tokens=100)) for _ in range(2))
    assert first.text == second.text == providers.SQL
    assert (first.prompt_token_count, first.completion_token_count) == (6000, 5106)
    assert (second.prompt_token_count, second.completion_token_count) == (3000, 5006)
    assert server.bodies[-1]["max_tokens"] == 100 + REASONING_TOKEN_ALLOWANCE


def test_reply_that_loops_does_not_get_a_higher_limit(server):
    server.build_response = lambda body: make_chat_response("select a, " * 40, finish_reason="length")
    assert complete_once(load_remote_model(server), make_request(max_tokens=100)).is_truncated
    assert len(server.bodies) == 1


def test_thinking_tokens_is_not_exceeded(server):
    server.build_response = providers.respond_like_gemini
    model = load_remote_model(server, thinking_tokens=200)
    assert complete_once(model, make_request(max_tokens=200, think=True)).is_truncated
    assert {body["max_tokens"] for body in server.bodies} == {200}


def test_unrequested_reasoning_is_turned_off_only_for_such_requests(server):
    server.build_response, model = providers.respond_like_ollama, load_remote_model(server)
    assert complete_once(model, make_request(max_tokens=100)).text == providers.SQL
    assert complete_once(model, make_request(max_tokens=4000, think=True)).text.startswith("<think>Let me see.")


def test_whitespace_stop_sequence_is_applied_after_the_reasoning(server):
    server.build_response = lambda body: make_chat_response("\nFirst line\nSecond line", reasoning="a\nb")
    completion = complete_once(load_remote_model(server), make_request(stop=("\n",)))
    assert completion.text == "<think>a\nb</think>\nFirst line"
    assert "stop" not in server.bodies[0]


def test_token_counts_are_on_the_first_completion(server):
    server.build_response = lambda body: make_chat_response("a", 2, usage={"prompt_tokens": 7, "completion_tokens": 4})
    [completions] = complete_requests(load_remote_model(server), make_request(n=2))
    assert [(c.prompt_token_count, c.completion_token_count) for c in completions] == [(7, 4), (None, None)]


@pytest.mark.parametrize(("row_count", "token_count"), [(1500, 2050), (1500, 4096), (850, 4096)])
def test_silently_truncated_prompt_is_an_error(server, row_count, token_count):
    usage = {"prompt_tokens": token_count, "completion_tokens": 1}
    server.build_response = lambda body: make_chat_response("3", usage=usage)
    request = make_request("| north | 12 |\n" * row_count, think=True)
    with pytest.raises(QuestionError, match=f"truncated a prompt to {token_count:,} tokens. Set context_length"):
        complete_once(load_remote_model(server), request)
    usage["prompt_tokens"] = 6 * row_count
    assert complete_once(load_remote_model(server), request).text == "3"


@pytest.mark.parametrize("choice", [{}, {"message": None}, {"message": {"content": 3}}])
def test_malformed_choice_is_a_transport_error(server, choice):
    server.build_response = lambda body: (200, {"choices": [choice]})
    with pytest.raises(TransportError, match="malformed choice"):
        complete_once(load_remote_model(server), make_request())
