"""A question with its tables and, for evaluation and training, its label."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tabql.utils.hashing import compute_hash


@dataclass(frozen=True)
class Case:
    id: str
    question: str
    tables: tuple[str, ...]
    """Names or paths, as `ask` takes them."""
    answer: tuple[str, ...] | None = None
    """The expected cells in row-major order. None if `sql` gives them, or the question is unanswerable."""
    sql: str | None = None
    is_answerable: bool = True
    missing: str = ""
    """What the tables lack, if the question is unanswerable."""
    set: str = "own"
    """The name of the data set, which selects the scoring method."""
    type: str = "all"
    database: str | None = None
    """The path of a DuckDB file."""
    script: str | None = field(default=None, repr=False)
    """SQL that creates the tables."""
    grids: tuple[dict[str, Any], ...] = field(default=(), repr=False)
    """Tables given as header and rows."""
    record: dict[str, Any] = field(default_factory=dict, repr=False)
    """The data set's original record."""
    previous: tuple[str, ...] = ()
    """The earlier questions of the conversation, oldest first, if this is a follow-up question."""
    previous_sql: str | None = None
    """The SQL of the last question in `previous`."""

    @property
    def group(self) -> str:
        """Questions of one group share their tables, and are never split between training and test data."""
        return str(self.record.get("database") or self.record.get("table") or self.database or self.tables)


def sample_cases(cases: Sequence[Case], size: int | None, seed: int = 0, per_table: int | None = None) -> list[Case]:
    """Return a seeded sample, with each table's questions adjacent so that they share a cached prompt prefix."""
    shuffled = random.Random(seed).sample(list(cases), len(cases))
    groups: dict[str, list[Case]] = {}
    for case in shuffled if per_table else shuffled[:size]:
        groups.setdefault(case.group, []).append(case)
    sample = [case for group in groups.values() for case in group[:per_table]][:size]
    return sorted(sample, key=lambda case: (case.group, case.tables, case.id))


def hash_cases(cases: Sequence[object]) -> str:
    return compute_hash(list(cases))[:16]
