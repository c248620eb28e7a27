"""An answer with the intermediate results that produced it."""

from collections.abc import Sequence
from dataclasses import dataclass

from tabql.core.answer import Answer
from tabql.core.candidate import Candidate, Failure, ScoredCandidate
from tabql.linking.context import Context
from tabql.scoring.selection import Selection


@dataclass(frozen=True)
class Trace:
    answer: Answer
    selection: Selection
    scored: Sequence[ScoredCandidate] = ()
    """Empty, and `context` is None, if no model was called."""
    context: Context | None = None
    cache_key: str | None = None
    is_logical: bool = True
    """False for a verified question in plain SQL."""

    @property
    def is_retryable(self) -> bool:
        """Whether the question failed because a request to the model server did."""
        failures = (c.outcome for c in self.candidates if isinstance(c.outcome, Failure))
        return self.answer.status == "failed" and any(failure.is_retryable for failure in failures)

    @property
    def candidates(self) -> list[Candidate]:
        return [item.candidate for item in self.scored]
