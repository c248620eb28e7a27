"""The chat completions format, which HTTP servers and the embedded llama.cpp share."""

from typing import Any

from tabql.core.completion import Completion
from tabql.models.protocol import TOP_LOGPROBS, Request, build_token

_TYPICAL_VOCABULARY_SIZE = 100_000
"""Servers do not report their vocabulary size. Only its logarithm is used, to scale the entropy."""
_MIN_LOGPROB = -100.0
"""Replaces null, which servers send because JSON has no negative infinity."""


def build_request_body(request: Request) -> dict[str, Any]:
    """Set every sampling parameter, because servers take missing ones from the model's generation config."""
    prefill = [{"role": "assistant", "content": request.prefill}] if request.prefill else []
    body: dict[str, Any] = {
        "messages": [*request.messages, *prefill],
        "max_tokens": request.max_tokens,
        "n": request.n,
        "temperature": request.temperature,
        "top_p": request.top_p,
        "seed": request.seed,
        "logprobs": True,
        "top_logprobs": TOP_LOGPROBS,
        "chat_template_kwargs": {"enable_thinking": request.think},
    }
    if request.stop:
        body["stop"] = list(request.stop)
    if request.json_schema:
        body["response_format"] = {
            "type": "json_schema",
            "json_schema": {"name": "reply", "schema": request.json_schema},
        }
    return body


def parse_choice(choice: dict[str, Any], vocabulary_size: int = _TYPICAL_VOCABULARY_SIZE) -> Completion:
    """Reasoning that the server returns separately is put before the text, in <think> tags."""
    message = choice["message"]
    text = _join_parts(message.get("content"), "text")
    reasoning = message.get("reasoning") or message.get("reasoning_content")
    if reasoning := reasoning or _join_parts(message.get("content"), "thinking"):
        text = f"<think>{reasoning}</think>{text}"
    tokens = tuple(
        build_token(
            entry["token"],
            _read_logprob(entry),
            [(top["token"], _read_logprob(top)) for top in entry.get("top_logprobs") or ()],
            vocabulary_size,
        )
        for entry in (choice.get("logprobs") or {}).get("content") or ()
    )
    return Completion(text, tokens, choice.get("finish_reason") in ("length", "model_length", "content_filter"))


def _join_parts(content: str | list[dict[str, Any]] | None, part_type: str) -> str:
    """`content` is a string or a list of typed parts, whose values have the same form."""
    if isinstance(content, str):
        return content if part_type == "text" else ""
    return "".join(_join_parts(part[part_type], "text") for part in content or () if part["type"] == part_type)


def _read_logprob(entry: dict[str, Any]) -> float:
    return _MIN_LOGPROB if entry["logprob"] is None else float(entry["logprob"])
