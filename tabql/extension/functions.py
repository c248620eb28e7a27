"""The Python side of each SQL function: it takes one row's arguments, and returns that row's result."""

from collections.abc import Sequence
from typing import Any

from tabql.catalog.resolver import resolve_sources
from tabql.core.answer_schema import build_answer_row
from tabql.core.errors import InputError
from tabql.database.connection import Database
from tabql.extension.caller import Statement
from tabql.extension.cte_names import find_cte_names
from tabql.extension.result_types import build_candidate_rows, build_column_rows
from tabql.extension.transfer import get_unqualified_name
from tabql.service.service import Service
from tabql.service.trace import Trace
from tabql.utils.quoting import quote_literal

_PRIVATE_TABLE_MESSAGE = (
    "ask_table can't read a TEMP table, a registered frame or a CTE. For those, use "
    "SET VARIABLE q = (SELECT sql FROM ask(...)); FROM query(getvariable('q'))."
)


def answer_row(service: Service, statement: Statement, caller: str, *arguments: Any) -> Any:
    if _has_null(*arguments):
        return None
    database = statement.get_database(caller, arguments[0])
    return build_answer_row(_ask_service(service, database, statement.user, arguments).answer)


def explain_row(service: Service, statement: Statement, caller: str, *arguments: Any) -> Any:
    if _has_null(*arguments):
        return []
    database = statement.get_database(caller, arguments[0])
    return build_candidate_rows(_ask_service(service, database, statement.user, arguments, use_cache=False))


def profile_row(service: Service, statement: Statement, caller: str, names: list[str] | None) -> Any:
    if names is None or None in names:
        return []
    tables = service.profile_tables(statement.get_database(caller, names), names)
    return [row for table in tables for row in build_column_rows(table)]


def read_history_row(service: Service, statement: Statement, caller: str) -> Any:
    return service.store.read_history(statement.user)


def reject_cte_names(names: list[str | None] | None, statement_text: str) -> None:
    if find_cte_names(statement_text) & {get_unqualified_name(name) for name in names or () if name}:
        raise InputError(_PRIVATE_TABLE_MESSAGE)


def build_table_sql(service: Service, database: Database, user: str, arguments: Sequence[Any]) -> str:
    """Return the SQL of ask_table. DuckDB needs it while it binds the statement, before any table transfer."""
    if _has_null(*arguments):
        return "SELECT NULL AS answer WHERE false"
    names, _, _, min_confidence, _ = arguments
    unqualified_names = list(filter(None, map(get_unqualified_name, names)))
    try:
        trace = _ask_service(service, database, user, arguments)
    except InputError:
        _check_names(database, names)
        raise
    answer, selection = trace.answer, trace.selection
    threshold = service.settings.min_confidence if min_confidence is None else min_confidence
    # A result above the row limit of ask() has the status `failed`, but ask_table has no limit.
    if answer.status != "answered" and not (answer.sql and selection.confidence >= threshold):
        status = "failed" if answer.status == "failed" else f"is {answer.status}"
        guess = f" The best guess, at confidence {selection.confidence:.2f}, is: {answer.sql}" if answer.sql else ""
        raise InputError(f"The question {status}. {answer.reason}{guess}")
    assert selection.result
    query = answer.sql or f"SELECT unnest({quote_literal(selection.result.cells)}) AS answer"
    is_shadowed = f"list_has_any(_tabql_temporary(), {quote_literal(unqualified_names)})"
    limit = f"CASE WHEN {is_shadowed} THEN error({quote_literal(_PRIVATE_TABLE_MESSAGE)}) END::BIGINT"
    return f"FROM ({query}) LIMIT (SELECT {limit})"


def _check_names(database: Database, names: Sequence[str]) -> None:
    try:
        resolve_sources(database, names)
    except InputError as error:
        raise InputError(f"{error} {_PRIVATE_TABLE_MESSAGE}") from error


def _ask_service(
    service: Service, database: Database, user: str, arguments: Sequence[Any], use_cache: bool = True
) -> Trace:
    names, question, effort, min_confidence, after = arguments
    return service.ask(
        database,
        names,
        question,
        effort=effort,
        min_confidence=min_confidence,
        after=after,
        use_cache=use_cache,
        user=user,
    )


def _has_null(names: list[str | None] | None, question: str | None, *options: object) -> bool:
    return names is None or None in names or question is None
