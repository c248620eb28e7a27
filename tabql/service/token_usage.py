"""Count the tokens of every model call that one question makes."""

import threading
from collections.abc import Sequence

from tabql.core.cancellation import CancellationToken
from tabql.core.completion import Completion
from tabql.models.protocol import Model, Request


class TokenUsage:
    def __init__(self) -> None:
        self._prompt_counts: list[int | None] = []
        self._completion_counts: list[int | None] = []
        self._lock = threading.Lock()

    def add_completions(self, completions: Sequence[Completion]) -> None:
        with self._lock:
            self._prompt_counts += (completion.prompt_token_count for completion in completions)
            self._completion_counts += (completion.completion_token_count for completion in completions)

    @property
    def prompt_tokens(self) -> int | None:
        """0 if no model was called, and None if the model reported no count."""
        return _sum_counts(self._prompt_counts)

    @property
    def completion_tokens(self) -> int | None:
        return _sum_counts(self._completion_counts)


class CountingModel:
    """Adds the token counts of `model` to `usage`."""

    def __init__(self, model: Model, usage: TokenUsage) -> None:
        self.capabilities = model.capabilities
        self._model, self._usage = model, usage

    def complete(self, requests: Sequence[Request], cancel: CancellationToken) -> list[list[Completion]]:
        replies = self._model.complete(requests, cancel)
        self._usage.add_completions([completion for completions in replies for completion in completions])
        return replies


def _sum_counts(counts: Sequence[int | None]) -> int | None:
    return None if counts and set(counts) == {None} else sum(filter(None, counts))
