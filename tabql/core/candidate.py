"""One possible answer to a question, from either path."""

import math
from dataclasses import dataclass

from tabql.core.checks import CHECK_MESSAGES
from tabql.core.comparison import are_results_equal
from tabql.core.completion import Completion
from tabql.core.query import CompiledQuery, ExecutionResult
from tabql.core.result import Result

ABSTENTION_PREFIX = "none:"
"""Starts a completion in which the model abstains."""
CHANGES_DATA = "changes data"
"""The abstention reason for a request to modify a table."""
WHY_PREFIX = "why, try "
"""Starts the abstention reason for a question about causes. A breakdown to ask for follows it."""
DRAFT_ORIGIN = "scout"


@dataclass(frozen=True)
class Executed:
    query: CompiledQuery
    execution: ExecutionResult


@dataclass(frozen=True)
class DirectAnswer:
    """The model read the table and answered without SQL."""

    result: Result
    excerpt: str = ""
    """The table as the prompt showed it."""
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Abstention:
    reason: str
    """What the table lacks. It can be empty."""


@dataclass(frozen=True)
class Failure:
    error: str
    query: CompiledQuery | None = None
    """Set if the query compiled, and failed in DuckDB."""
    is_retryable: bool = False


Outcome = Executed | DirectAnswer | Abstention | Failure


def get_messages(outcome: Outcome) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the warnings and the notes for the answer's `reason`."""
    holder = outcome.execution if isinstance(outcome, Executed) else outcome
    return (holder.warnings, holder.notes) if isinstance(holder, (ExecutionResult, DirectAnswer)) else ((), ())


def get_result(outcome: Outcome) -> Result | None:
    if isinstance(outcome, Executed):
        return outcome.execution.result
    return outcome.result if isinstance(outcome, DirectAnswer) else None


@dataclass(frozen=True, eq=False)
class Candidate:
    path: str
    """`program` or `thinking`."""
    origin: str
    """The step that generated it, as `ask_explain` shows it."""
    model: str
    """The identity of the model that generated it."""
    completion: Completion
    outcome: Outcome
    votes: int = 1
    """The number of samples that it stands for. 0 for an intermediate step."""
    flags: frozenset[str] = frozenset()
    """Names of features that only the generator knows, such as `follows_error`."""
    edit: str | None = None
    """How a variant or a rewrite differs from the model's query."""
    prompt_hash: str | None = None
    """Equal for the greedy and sampled completions of one prompt."""

    @property
    def result(self) -> Result | None:
        return get_result(self.outcome)

    @property
    def query(self) -> CompiledQuery | None:
        return self.outcome.query if isinstance(self.outcome, (Executed, Failure)) else None

    @property
    def error(self) -> str | None:
        return self.outcome.error if isinstance(self.outcome, Failure) else None

    @property
    def is_executed(self) -> bool:
        return isinstance(self.outcome, Executed)

    @property
    def is_abstention(self) -> bool:
        return isinstance(self.outcome, Abstention)

    @property
    def is_valid(self) -> bool:
        return self.votes > 0 and not isinstance(self.outcome, Failure)


@dataclass(frozen=True, eq=False)
class ScoredCandidate:
    candidate: Candidate
    features: dict[str, float]
    logit: float
    """The verifier's log-odds that the candidate is correct."""

    @property
    def verifier_score(self) -> float:
        return compute_sigmoid(self.logit)

    @property
    def failed_checks(self) -> tuple[str, ...]:
        return tuple(name for name in CHECK_MESSAGES if self.features.get(name))

    @property
    def passes_checks(self) -> bool:
        return self.candidate.result is not None and not self.failed_checks


def compute_sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-max(logit, -50)))


def have_same_answer(first: Candidate, second: Candidate) -> bool:
    if first.result is None or second.result is None:
        return first.result is second.result
    is_order_significant = first.result.is_ordered and second.result.is_ordered and len(first.result.rows) > 1
    return are_results_equal(first.result, second.result, in_order=is_order_significant)
