"""The backend for OpenAI-compatible servers."""

import asyncio
import json
import logging
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tabql.core.cancellation import CancellationToken
from tabql.core.completion import Completion
from tabql.core.errors import ModelError, QuestionError, TabqlError, TransportError
from tabql.core.settings import Settings
from tabql.models.chat_api import build_request_body, parse_choice
from tabql.models.event_loop import run_coroutines
from tabql.models.http_client import ChatClient, ServerError
from tabql.models.negotiation import OMIT_N, RENAME_TOKEN_LIMIT, Body, Negotiation, ServerProfile
from tabql.models.protocol import ModelCapabilities, Request, estimate_tokens

REASONING_TOKEN_ALLOWANCE = 16_384
"""Added to the token limit for a model whose reasoning counts toward it."""
_PROBE_MESSAGES = [{"role": "user", "content": "Reply with OK."}]
_MIN_SERVER_CONTEXT_LENGTH = 2048
_OLLAMA_CONTEXT_LENGTH = 4096
_TOKEN_PIECE = re.compile(r"[^\W\d_]+|\d{1,3}|(?:[^\s\w]|_)+(?!\w)")
"""Tokenizers split text at least this often before they merge it into tokens."""
logger = logging.getLogger("tabql")


class HttpModel:
    def __init__(self, name: str, capabilities: ModelCapabilities, settings: Settings) -> None:
        self.capabilities = capabilities
        self._name = name
        self._extra_body: Body = json.loads(settings.extra_body or "{}")
        self._has_rollout_limit = settings.thinking_tokens is not None
        self._client = ChatClient(settings)
        self._profile = ServerProfile()
        self._has_answered = False
        self._needs_reasoning_allowance = False
        self._ignores_thinking_switch = False
        self._has_truncated_prompt = False

    def complete(self, requests: Sequence[Request], cancel: CancellationToken) -> list[list[Completion]]:
        return run_coroutines(map(self._complete_request, requests), cancel)

    async def _complete_request(self, request: Request) -> list[Completion]:
        completions = [] if OMIT_N in self._profile.fallbacks else await self._request_completions(request)
        if 0 < len(completions) < request.n:
            self._profile.fallbacks.add(OMIT_N)
        tasks = [
            asyncio.create_task(self._request_completions(replace(request, n=1, seed=request.seed + index)))
            for index in range(len(completions), request.n)
        ]
        try:
            return completions + [group[0] for group in await asyncio.gather(*tasks)]
        finally:
            for task in tasks:
                task.cancel()

    async def _request_completions(self, request: Request) -> list[Completion]:
        """Request again with a higher token limit if reasoning used up `request.max_tokens`."""
        can_extend = not (request.think and self._has_rollout_limit)
        # The models that require max_completion_tokens are reasoning models.
        is_extended = can_extend and (self._needs_reasoning_allowance or RENAME_TOKEN_LIMIT in self._profile.fallbacks)
        responses = [await self._negotiate_request(request, is_extended)]
        completions = _parse_completions(responses[0], request)
        self._ignores_thinking_switch |= not request.think and any(_split_reasoning(c.text)[0] for c in completions)
        if can_extend and not is_extended and any(_is_exhausted_by_reasoning(c, request) for c in completions):
            self._needs_reasoning_allowance = True
            responses.append(await self._negotiate_request(request, is_extended=True))
            completions = _parse_completions(responses[1], request)
        prompt_counts, completion_counts = zip(*map(_read_token_counts, responses), strict=True)
        self._check_prompt_length(request, prompt_counts[-1])
        # A server reports one total for all choices.
        completions[0] = replace(
            completions[0],
            prompt_token_count=sum(prompt_counts) or None,
            completion_token_count=sum(completion_counts) or None,
        )
        return completions[: request.n]

    def _build_body(self, request: Request, is_extended: bool) -> Body:
        max_tokens = request.max_tokens + is_extended * REASONING_TOKEN_ALLOWANCE
        # A stop sequence of whitespace would end the reasoning, and some servers reject it.
        stop = tuple(sequence for sequence in request.stop if sequence.strip())
        body = {"model": self._name} | build_request_body(replace(request, max_tokens=max_tokens, stop=stop))
        if self._ignores_thinking_switch and not request.think:
            body["reasoning_effort"] = "none"
        return body

    async def _negotiate_request(self, request: Request, is_extended: bool) -> Body:
        negotiation = Negotiation(self._build_body(request, is_extended), self._extra_body, self._profile)
        while True:
            try:
                response = await self._client.post_chat(negotiation.build_body(), request.prefix_key or "")
            except ServerError as error:
                if (error.is_rejection or error.status == 403) and negotiation.apply_named_fallback(error.detail):
                    continue
                if error.is_rejection and negotiation.apply_next_fallback():
                    continue
                raise await self._convert_error(error, negotiation) from None
            negotiation.record_success()
            self._has_answered = True
            return response

    async def _convert_error(self, error: ServerError, negotiation: Negotiation) -> TabqlError:
        """Once a server has answered, a failure affects only its question."""
        if error.is_rejection and not self._has_answered:
            # Some servers answer 400 to an invalid key or model. A trivial prompt tells that from an invalid prompt.
            try:
                await self._client.post_chat(negotiation.build_body() | {"messages": _PROBE_MESSAGES}, routing_key="")
                self._has_answered = True
            except ServerError as probe_error:
                error = probe_error
        if self._has_answered:
            return QuestionError(str(error)) if error.is_rejection else TransportError(str(error))
        if error.is_rate_limit:
            return ModelError(f"{error} The rate limit lasts longer than request_timeout.")
        return ModelError(f"{error} Check base_url, model{', extra_body' if self._extra_body else ''} and api_key.")

    def _check_prompt_length(self, request: Request, token_count: int) -> None:
        """Raise QuestionError if the server silently dropped a part of the prompt, as Ollama does."""
        min_count = 0.9 * sum(len(_TOKEN_PIECE.findall(message["content"])) for message in request.messages)
        is_too_short = 0 < token_count < min_count and min_count > _MIN_SERVER_CONTEXT_LENGTH
        # `min_count` is too low to detect a table that lost only its last rows.
        fills_context = request.think and token_count in (_OLLAMA_CONTEXT_LENGTH - 1, _OLLAMA_CONTEXT_LENGTH)
        if is_too_short or fills_context:
            message = (
                f"The model server truncated a prompt to {token_count:,} tokens. Set context_length to the server's "
                f"context length, or raise that to {self.capabilities.context_length:,} (OLLAMA_CONTEXT_LENGTH)."
            )
            if not self._has_truncated_prompt:
                logger.warning(message)
                self._has_truncated_prompt = True
            raise QuestionError(message)


def _parse_completions(response: Body, request: Request) -> list[Completion]:
    try:
        return [_apply_stop_sequences(parse_choice(choice), request.stop) for choice in response["choices"]]
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise TransportError(f"The model server returned a malformed choice: {error!r}.") from None


def _apply_stop_sequences(completion: Completion, stop: Sequence[str]) -> Completion:
    """Truncate the answer at the sequences that the server did not receive."""
    reasoning, answer = _split_reasoning(completion.text)
    for sequence in stop:
        if (index := answer.find(sequence, len(answer) - len(answer.lstrip()))) >= 0:
            answer = answer[:index]
            completion = replace(completion, text=reasoning + answer, is_truncated=False)
    return completion


def _split_reasoning(text: str) -> tuple[str, str]:
    """Return the reasoning with its tags, and the rest of `text`."""
    reasoning, end_tag, answer = text.rpartition("</think>")
    return (text, "") if not end_tag and "<think>" in text else (reasoning + end_tag, answer)


def _is_exhausted_by_reasoning(completion: Completion, request: Request) -> bool:
    """Whether most of the token limit went to reasoning that is hidden, or that the request did not ask for."""
    requested_text = completion.text if request.think else _split_reasoning(completion.text)[1]
    return completion.is_truncated and estimate_tokens(requested_text) < request.max_tokens / 2


def _read_token_counts(response: Body) -> tuple[int, int]:
    """Return the prompt and completion token counts, or zeros if the server reports none."""
    usage: Any = response.get("usage")
    match usage:
        # Some servers count hidden reasoning only in total_tokens.
        case {"prompt_tokens": int(prompt_count), "total_tokens": int(total_count)} if total_count >= prompt_count:
            return prompt_count, total_count - prompt_count
        case {"prompt_tokens": int(prompt_count), "completion_tokens": int(completion_count)}:
            return prompt_count, completion_count
    return 0, 0
