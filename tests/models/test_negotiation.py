import pandas as pd
import providers
import pytest
from chat_server import make_chat_response, make_error_response
from hypothesis import given
from hypothesis import strategies as st
from model_requests import complete_once, complete_requests, load_remote_model, make_request

import tabql
from tabql.core.errors import ModelError, QuestionError
from tabql.generation.replies import strip_reasoning
from tabql.models.chat_api import build_request_body
from tabql.models.negotiation import Negotiation, ServerProfile

OPTIONAL_NAMES = ["n", "seed", "top_p", "stop", "response_format", "chat_template_kwargs", "logprobs", "temperature"]
FULL_REQUEST = make_request(max_tokens=100, n=3, temperature=0.6, top_p=0.95, stop=("\nQ:", "\n"), json_schema={"a": 1})


@pytest.mark.parametrize("provider", providers.PROVIDERS)
def test_provider_answers_with_only_base_url_model_and_key(server, provider):
    server.build_response = provider
    frame = pd.DataFrame({"amount": [1, 2, 4]})
    answer = tabql.ask(frame, "How many rows?", base_url=server.url, model="m", api_key="secret-key")
    assert (answer.status, answer.value) == ("answered", 3)
    assert "count" in answer.sql.lower()


@pytest.mark.parametrize("provider", providers.PROVIDERS)
def test_provider_returns_every_sample_and_stops_rejecting(server, provider):
    statuses = []

    def record_status(body):
        status, content = provider(body)
        statuses.append(status)
        return status, content

    server.build_response, model = record_status, load_remote_model(server)
    for _ in range(3):
        statuses.clear()
        [completions] = complete_requests(model, FULL_REQUEST)
        assert [(strip_reasoning(c.text), c.is_truncated) for c in completions] == [(providers.SQL, False)] * 3
    assert set(statuses) == {200}


def test_capped_top_logprobs_keeps_logprobs(server):
    server.build_response = providers.respond_like_azure
    complete_once(load_remote_model(server), make_request())
    assert (server.bodies[-1]["logprobs"], server.bodies[-1]["top_logprobs"]) == (True, 5)


def test_conflict_with_top_p_keeps_temperature(server):
    server.build_response = providers.respond_like_claude
    complete_once(load_remote_model(server), make_request())
    assert server.bodies[-1]["temperature"] == 0


def test_rejected_prompt_does_not_change_later_requests(server):
    def reject_weather(body):
        if "weather" in body["messages"][0]["content"]:
            return make_error_response("Invalid prompt: 'weather temperature seed stop'")
        return make_chat_response("ok")

    server.build_response, model = reject_weather, load_remote_model(server)
    with pytest.raises(QuestionError, match="HTTP 400: Invalid prompt"):
        complete_once(model, make_request("weather"))
    complete_once(model, make_request())
    assert server.bodies[-1] == build_request_body(make_request()) | {"model": "m"}


def test_token_limit_above_the_context_is_dropped_for_that_request_only(server):
    def reject_long_output(body):
        if body.get("max_tokens", body.get("max_completion_tokens", 0)) > 1000:
            return make_error_response("'max_tokens' or 'max_completion_tokens' is too large")
        return make_chat_response("ok")

    server.build_response, model = reject_long_output, load_remote_model(server)
    assert complete_once(model, make_request(max_tokens=4000)).text == "ok"
    complete_once(model, make_request(max_tokens=10))
    assert server.bodies[-1]["max_tokens"] == 10


def test_extra_body_adds_overrides_and_deletes_parameters(server):
    extra_body = '{"reasoning_effort": "high", "temperature": 0.3, "seed": null, "max_completion_tokens": 9}'
    model = load_remote_model(server, extra_body=extra_body)
    complete_once(model, make_request())
    [body] = server.bodies
    assert (body["reasoning_effort"], body["temperature"], body["max_completion_tokens"]) == ("high", 0.3, 9)
    assert not {"seed", "max_tokens"} & set(body)
    assert model.capabilities.identity != load_remote_model(server).capabilities.identity == "m"


def test_rejected_extra_body_is_an_error_with_the_servers_text(server):
    server.build_response = providers.respond_like_newer_claude
    with pytest.raises(ModelError, match=r"`temperature` is deprecated.*extra_body"):
        complete_once(load_remote_model(server, extra_body='{"temperature": 0.3}'), make_request())


@given(st.sets(st.sampled_from(OPTIONAL_NAMES)), st.booleans())
def test_negotiation_converges_on_exactly_the_accepted_parameters(rejected_names, names_parameter):
    body, profile = build_request_body(FULL_REQUEST), ServerProfile()
    for _ in OPTIONAL_NAMES:
        negotiation = Negotiation(body, {}, profile)
        while offending_names := sorted(rejected_names & set(negotiation.build_body())):
            error_text = f"Unknown field {offending_names[0]}" if names_parameter else r"Bad\nrequest \n"
            assert negotiation.apply_named_fallback(error_text) or negotiation.apply_next_fallback()
        negotiation.record_success()
    omitted_names = set(body) - set(Negotiation(body, {}, profile).build_body())
    assert omitted_names - {"top_logprobs"} == rejected_names
