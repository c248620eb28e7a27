"""Run a compiled query and its diagnostic probes."""

import pyarrow as pa
import pyarrow.compute as pc

from tabql.core.comparison import are_results_identical
from tabql.core.errors import QueryLimitError, QuestionError
from tabql.core.query import CompiledQuery, ExecutionResult
from tabql.core.result import Result
from tabql.database.connection import Database
from tabql.sql.executor import exceeds_result_limit, execute_sql
from tabql.sql.ties import describe_tie

_INFINITE_WARNING = "The result is infinite: the SQL divides by zero, or the table holds an infinite value."


def run_query(database: Database, query: CompiledQuery, timeout: float) -> ExecutionResult:
    sql, table, ties = query.sql, None, []
    for probe in query.tie_probes:
        if (ranked := _run_probe(database, probe.sql, timeout)) is None:
            continue
        if tie := describe_tie(ranked, probe):
            ties.append(tie)
        elif probe.yields_result and not exceeds_result_limit(ranked):
            table = ranked.select(range(ranked.num_columns - probe.key_count)).slice(0, probe.limit)
    if ties and query.tiebreak_sql:
        table = _run_probe(database, query.tiebreak_sql, timeout)
        sql = query.sql if table is None else query.tiebreak_sql
    if table is None:
        table = execute_sql(database, sql, timeout)
    result = Result.from_arrow(table, query.is_ordered)

    annotations = query.annotations
    warnings, notes = [*ties, *annotations.warnings], list(annotations.notes)
    if any(pa.types.is_floating(column.type) and pc.any(pc.is_inf(column)).as_py() for column in table.columns):
        warnings.append(_INFINITE_WARNING)
    for message_probe in annotations.probes:
        messages = _run_probe(database, message_probe.sql, timeout)
        (warnings if message_probe.is_warning else notes).extend(
            filter(None, messages[0].to_pylist() if messages else ())
        )
    for alternative in annotations.alternatives:
        other = _run_probe(database, alternative.sql, timeout)
        # Tied rows can come in any order, which is worth a note but no warning.
        in_order = query.is_ordered and not alternative.is_warning
        if other is not None and not are_results_identical(result, Result.from_arrow(other), in_order=in_order):
            (warnings if alternative.is_warning else notes).append(alternative.message)
    return ExecutionResult(
        sql,
        result,
        table,
        tuple(dict.fromkeys(warnings)),
        tuple(dict.fromkeys(notes)),
        bool(ties),
        exceeds_result_limit(table),
    )


def _run_probe(database: Database, sql: str, timeout: float) -> pa.Table | None:
    """Return None if the probe fails: a correlated subquery, for example, can't run by itself."""
    try:
        return execute_sql(database, sql, timeout)
    except QueryLimitError:
        raise
    except QuestionError:
        return None
