"""A query before and after execution."""

from dataclasses import dataclass, field

import pyarrow as pa

from tabql.core.result import Result


@dataclass(frozen=True)
class TieProbe:
    """A SELECT with a raised LIMIT and its sort keys appended, to detect a tie at the original LIMIT."""

    sql: str
    limit: int
    key_count: int
    yields_result: bool
    """Without a tie, its first `limit` rows are the query's result."""


@dataclass(frozen=True)
class MessageProbe:
    """A query that returns one text: a sentence for the answer's `reason`, or NULL if none applies."""

    sql: str
    is_warning: bool = True


@dataclass(frozen=True)
class Alternative:
    """Another interpretation of the query. `message` applies if it executes and gives a different result."""

    sql: str
    message: str
    is_warning: bool = True


@dataclass
class Annotations:
    """What compilation reports about a query. Warnings and notes go to `reason`; only warnings cap the confidence."""

    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    probes: list[MessageProbe] = field(default_factory=list)
    alternatives: list[Alternative] = field(default_factory=list)


@dataclass(frozen=True)
class CompiledQuery:
    """Executable SQL with its diagnostic probes. It needs no profile to run, so the cache can store it."""

    original_sql: str
    """As the model or the user wrote it."""
    program: str
    """The logical query after any repairs, as a prompt shows it."""
    sql: str
    """Plain DuckDB SQL over the user's tables."""
    source_sqls: tuple[str, ...] = ()
    """`Source.sql` of each table that it reads."""
    is_ordered: bool = False
    annotations: Annotations = field(default_factory=Annotations)
    tie_probes: tuple[TieProbe, ...] = ()
    tiebreak_sql: str | None = None
    """`sql` with ties broken in table order."""
    value_set_sqls: tuple[str, ...] = ()
    """For each text column that it filters on, a query for a hash of the column's distinct values."""
    is_data_dependent: bool = False
    """A conversion was chosen from the current rows, and would not raise an error on others."""
    guesses: tuple[str, ...] = ()
    """Repairs that could have been made differently."""
    absent_values: tuple[str, ...] = ()
    """String literals that no row of the compared column contains."""
    replaced_values: tuple[str, ...] = ()
    """Absent literals that were replaced by their stored spelling. They are not in `absent_values`."""


@dataclass(frozen=True)
class ExecutionResult:
    sql: str
    result: Result
    table: pa.Table
    """`result` with DuckDB's types."""
    warnings: tuple[str, ...] = ()
    """Reasons why `result` may be wrong. Any of them caps the confidence."""
    notes: tuple[str, ...] = ()
    has_tie: bool = False
    exceeds_limit: bool = False
    """`result` holds only the first rows, and must not be returned as the answer."""
