"""Make `current_date` and its synonyms mean the date of the setting `as_of`."""

from sqlglot import exp

from tabql.core.query import Annotations
from tabql.core.schema import Schema
from tabql.sql.compiler.templates import build_expression
from tabql.sql.dialect.calls import get_function_name

# The current time is the last instant of the day, so that `created_at <= now()` includes all of it.
_TEMPLATES = {
    **dict.fromkeys(("current_date", "today"), "DATE '{}'"),
    **dict.fromkeys(("localtimestamp", "current_localtimestamp"), "TIMESTAMP '{} 23:59:59.999999'"),
    **dict.fromkeys(
        ("current_timestamp", "get_current_timestamp", "now", "transaction_timestamp"),
        "TIMESTAMPTZ '{} 23:59:59.999999'",
    ),
}


def replace_current_date(tree: exp.Query, schema: Schema, annotations: Annotations) -> exp.Query:
    as_of = schema.calendar.as_of
    calls = [node for node in tree.find_all(exp.Func) if get_function_name(node) in _TEMPLATES] if as_of else []
    calls = [call for call in calls if not call.expressions and not _is_column_name(call, schema)]
    for call in calls:
        call.replace(build_expression(_TEMPLATES[str(get_function_name(call))].format(as_of)))
    if calls:
        annotations.notes.append(f"Today's date was taken as {as_of} (setting as_of).")
    return tree


def _is_column_name(call: exp.Func, schema: Schema) -> bool:
    """Without parentheses, DuckDB prefers a column named `current_date` to the function."""
    name = str(get_function_name(call))
    return not isinstance(call, exp.Anonymous) and (
        any(table.get_stored_column(name) for table in schema.tables)
        or any(alias.alias.lower() == name and alias is not call.parent for alias in call.root().find_all(exp.Alias))
    )
