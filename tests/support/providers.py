"""Mocks of hosted and local model servers, written from their documentation and their users' error reports.

Each function takes a request body and returns the status and the response body, for `ChatServer.build_response`.
"""

from chat_server import make_chat_response, make_error_response

SQL = "select count(*) from t"
REASONING_TOKEN_COUNT = 5000


def _build_answer(body):
    return "<answer>3</answer>" if "<answer>" in str(body["messages"]) else SQL


def respond_like_openai_reasoning(body):
    if "chat_template_kwargs" in body:
        return make_error_response("Unknown parameter: 'chat_template_kwargs'.", param="chat_template_kwargs")
    if "max_tokens" in body:
        message = (
            "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
        )
        return make_error_response(message, param="max_tokens")
    if body.get("temperature", 1) != 1:
        message = f"Unsupported value: 'temperature' does not support {body['temperature']} with this model. Only the default (1) value is supported."
        return make_error_response(message, param="temperature")
    for name in ("top_p", "stop"):
        if name in body:
            return make_error_response(f"Unsupported parameter: '{name}' is not supported with this model.", param=name)
    if "logprobs" in body:
        return make_error_response("You are not allowed to request logprobs from this model", 403)
    if body["max_completion_tokens"] < REASONING_TOKEN_COUNT:
        return make_chat_response("", body.get("n", 1), "length")
    return make_chat_response(_build_answer(body), body.get("n", 1))


def respond_like_azure(body):
    if "chat_template_kwargs" in body:
        return make_error_response("Unrecognized request argument supplied: chat_template_kwargs")
    if body.get("top_logprobs", 0) > 5:
        return make_error_response("Invalid value for 'top_logprobs': must be less than or equal to 5.")
    return make_chat_response(_build_answer(body), body.get("n", 1))


def respond_like_claude(body):
    if body.get("n", 1) != 1:
        return make_error_response("n: Input should be 1")
    if "temperature" in body and "top_p" in body:
        message = "`temperature` and `top_p` cannot both be specified for this model. Please use only one."
        return make_error_response(message)
    if not all(sequence.strip() for sequence in body.get("stop", ())):
        return make_error_response("stop_sequences: each stop sequence must contain non-whitespace")
    if "response_format" in body:
        return make_error_response("response_format.json_schema.strict: Field required")
    return make_chat_response(_build_answer(body))


def respond_like_newer_claude(body):
    for name in ("temperature", "top_p"):
        if name in body:
            return make_error_response(f"`{name}` is deprecated for this model.")
    return respond_like_claude(body)


def respond_like_gemini(body):
    unknown_names = [name for name in ("seed", "chat_template_kwargs") if name in body]
    message = "\n".join(f'Invalid JSON payload received. Unknown name "{n}": Cannot find field.' for n in unknown_names)
    if not message and "logprobs" in body:
        message = "Logprobs is not enabled for models/gemini-2.5-flash"
    if not message and body.get("n", 1) > 1:
        message = "Multiple candidates is not enabled for this model"
    if message:
        return 400, [{"error": {"code": 400, "message": message, "status": "INVALID_ARGUMENT"}}]
    if body["max_tokens"] < REASONING_TOKEN_COUNT:  # Its reasoning is hidden, and counted only in total_tokens.
        usage = {"prompt_tokens": 3000, "completion_tokens": 2, "total_tokens": 3000 + body["max_tokens"]}
        return make_chat_response("select co", 1, "length", usage)
    usage = {"prompt_tokens": 3000, "completion_tokens": 6, "total_tokens": 3006 + REASONING_TOKEN_COUNT}
    return make_chat_response(_build_answer(body), usage=usage)


def respond_like_mistral(body):
    names = ("seed", "logprobs", "top_logprobs", "chat_template_kwargs", "max_completion_tokens")
    if detail := [
        {"type": "extra_forbidden", "loc": ["body", name], "msg": "Extra inputs are not permitted", "input": body[name]}
        for name in names
        if name in body
    ]:
        return 422, {"object": "error", "message": {"detail": detail}, "type": "invalid_request_error"}
    if body.get("temperature") == 0 and body.get("top_p") != 1:
        return 400, {"object": "error", "message": "top_p must be 1 when using greedy sampling."}
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "select 0"}]}
    return make_chat_response([thinking, {"type": "text", "text": _build_answer(body)}], body.get("n", 1))


def respond_like_ollama(body):
    """A model that reasons unless `reasoning_effort` is "none"."""
    if body.get("reasoning_effort") == "none":
        return make_chat_response(_build_answer(body))
    if body["max_tokens"] < 2000:
        return make_chat_response("", 1, "length", reasoning="Let me see. " * (body["max_tokens"] // 4))
    return make_chat_response(_build_answer(body), reasoning="Let me see. " * 500)


def respond_like_llama_server(body):
    """With one slot."""
    if body.get("n", 1) > 1:
        return make_error_response(f"Field 'n_cmpl': Value must be between 1 <= value <= 1, but got {body['n']}")
    return make_chat_response(_build_answer(body))


def respond_without_details(body):
    """A gateway whose errors name no parameter."""
    if body.get("n", 1) > 1 or {"logprobs", "seed"} & set(body):
        return 400, "Bad Request"
    return make_chat_response(_build_answer(body))


PROVIDERS = [
    respond_like_openai_reasoning,
    respond_like_azure,
    respond_like_claude,
    respond_like_newer_claude,
    respond_like_gemini,
    respond_like_mistral,
    respond_like_ollama,
    respond_like_llama_server,
    respond_without_details,
]
