"""Find the request parameters that a server accepts, from its rejections.

Servers of the chat completions API differ in their optional parameters and in the wording of their errors. A rejected
request is sent again with one more fallback: one that the error names, or else the next of `FALLBACKS`.
"""

import json
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

Body = dict[str, Any]


@dataclass(frozen=True)
class Fallback:
    names: tuple[str, ...]
    """The parameters that it changes, and other names that errors use for them."""
    rewrite_body: Callable[[Body], Body]
    is_persistent: bool = True
    """Whether it holds for later requests."""


def _omit_parameters(*names: str, is_persistent: bool = True) -> Fallback:
    return Fallback(names, lambda body: {key: value for key, value in body.items() if key not in names}, is_persistent)


def _rename_token_limit(body: Body) -> Body:
    return {"max_completion_tokens" if key == "max_tokens" else key: value for key, value in body.items()}


def _reduce_top_logprobs(body: Body) -> Body:
    return body | {"top_logprobs": 5} if "top_logprobs" in body else body


OMIT_N = _omit_parameters("n", "n_cmpl", "candidates", "candidateCount")
FALLBACKS = (  # In ascending order of what the request loses.
    OMIT_N,
    _omit_parameters("seed"),
    _omit_parameters("top_p"),
    _omit_parameters("stop", "stop_sequences"),
    _omit_parameters("reasoning_effort"),
    _omit_parameters("response_format", "json_schema"),
    Fallback(("top_logprobs",), _reduce_top_logprobs),
    # Whether a limit fits the context depends on the prompt. Without one, the server uses the rest of the context.
    _omit_parameters("max_tokens", "max_completion_tokens", is_persistent=False),
    _omit_parameters("chat_template_kwargs"),
    _omit_parameters("logprobs", "top_logprobs"),
    _omit_parameters("temperature"),
)
RENAME_TOKEN_LIMIT = Fallback(("max_completion_tokens",), _rename_token_limit)
"""Applied only if an error names it: servers that ignore max_completion_tokens would have no limit."""
_ALL_FALLBACKS = (RENAME_TOKEN_LIMIT, *FALLBACKS)


@dataclass
class ServerProfile:
    """What the successful requests have shown about a server."""

    fallbacks: set[Fallback] = field(default_factory=set)
    accepted_parameters: set[tuple[str, str]] = field(default_factory=set)
    """Names, with their values as JSON."""


class Negotiation:
    """The fallbacks of one request. `extra_body` overrides every fallback, and its nulls delete parameters."""

    def __init__(self, body: Body, extra_body: Body, profile: ServerProfile) -> None:
        self._body, self._extra_body, self._profile = body, extra_body, profile
        self._applied = set(profile.fallbacks)
        self._named: set[Fallback] = set()
        self._last: Fallback | None = None

    def build_body(self, fallbacks: Collection[Fallback] | None = None) -> Body:
        """`fallbacks` defaults to those applied so far."""
        body = self._body
        for fallback in _ALL_FALLBACKS:
            if fallback in (self._applied if fallbacks is None else fallbacks):
                body = fallback.rewrite_body(body)
        if "max_completion_tokens" in self._extra_body:
            body = body | {"max_tokens": None}  # Servers reject the two together.
        return {key: value for key, value in (body | self._extra_body).items() if value is not None}

    def apply_named_fallback(self, error_text: str) -> bool:
        """Apply the first fallback that `error_text` names. Return False if there is none."""
        words = set(re.findall(r"\w+", re.sub(r"\\+[nrt]", " ", error_text).lower()))  # "\n" in JSON does not name n.
        for fallback in _ALL_FALLBACKS:
            if any(name.lower() in words for name in fallback.names) and self._list_changes(fallback):
                self._named.add(fallback)
                return self._apply_fallback(fallback)
        return False

    def apply_next_fallback(self) -> bool:
        """Apply the first fallback for a parameter that the server has not accepted before, if there is one."""
        for fallback in FALLBACKS:
            changes = self._list_changes(fallback)
            if changes - self._profile.accepted_parameters or (changes and not fallback.is_persistent):
                return self._apply_fallback(fallback)
        return False

    def record_success(self) -> None:
        """Of the fallbacks that no error named, only the last is known to have been necessary."""
        body = self.build_body()
        for fallback in self._named | ({self._last} if self._last else set()):
            if fallback.is_persistent and self.build_body(self._applied - {fallback}) != body:
                self._profile.fallbacks.add(fallback)
        self._profile.accepted_parameters |= _list_parameters(body)

    def _apply_fallback(self, fallback: Fallback) -> bool:
        self._applied.add(fallback)
        self._last = fallback
        return True

    def _list_changes(self, fallback: Fallback) -> set[tuple[str, str]]:
        return _list_parameters(self.build_body()) - _list_parameters(self.build_body(self._applied | {fallback}))


def _list_parameters(body: Body) -> set[tuple[str, str]]:
    return {(key, json.dumps(value)) for key, value in body.items() if key != "messages"}
