"""Expand in_period(time, 'text') into a half-open range, and period(time, 'unit') into the first date of the unit."""

from datetime import date, timedelta

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.query import Annotations, MessageProbe
from tabql.core.schema import Calendar, Column, Schema
from tabql.sql.compiler.periods.period_parser import Period, format_bound, parse_period
from tabql.sql.compiler.periods.time_columns import ColumnFinder, NumberEncoding, find_number_encoding
from tabql.sql.compiler.periods.units import parse_unit
from tabql.sql.compiler.templates import build_expression, replace_operand
from tabql.sql.output_names import name_output_columns
from tabql.utils.quoting import quote_literal

_USAGES = {"in_period": "in_period(column, 'last month')", "period": "period(column, 'month')"}


def expand_periods(tree: exp.Query, schema: Schema, annotations: Annotations) -> exp.Query:
    if not _find_calls(tree):
        return tree
    name_output_columns(tree)  # After the forms, and not after their expansions.
    calls = _find_calls(tree)
    for call in calls:
        if len(call.expressions) != 2 or not isinstance(call.expressions[1], exp.Literal):
            raise QuestionError(f"{call.name}() takes a time and a constant text, as in {_USAGES[call.name]}.")
    finder = ColumnFinder(tree, schema)
    columns = [finder.find_column(_get_unshifted_time(call.expressions[0])) for call in calls]
    for call, column in reversed(list(zip(calls, columns, strict=True))):
        if column and column.kind not in ("date", "timestamp", "text") and not column.is_numeric:
            raise QuestionError(f"{call.name}() needs a date or a timestamp, but {column.name} is {column.type}.")
        encoding = find_number_encoding(column) if column and column.is_numeric else None
        if column and encoding:
            _add_once(annotations.notes, f"{column.header!r} was read as {encoding.description}.")
        if call.name == "period":
            replace_operand(call, _build_bucket(call, column, encoding, schema.calendar))
        else:
            period = parse_period(call.expressions[1].name, schema.calendar)
            _annotate_dates(call.expressions[1].name, period, annotations)
            replace_operand(call, _build_range(call.expressions[0], period, column, encoding))
    return tree


def _find_calls(tree: exp.Query) -> list[exp.Anonymous]:
    return [node for node in tree.find_all(exp.Anonymous, bfs=False) if node.name in _USAGES]


def _get_unshifted_time(time: exp.Expr) -> exp.Expr:
    """growth() adds an interval to its time, whatever the type."""
    is_shifted = isinstance(time, (exp.Add, exp.Sub)) and isinstance(time.expression, exp.Interval)
    return time.this if is_shifted else time


def _convert_time(time: exp.Expr, column: Column | None, encoding: NumberEncoding | None) -> exp.Expr:
    """The binder converts a text column that the profile recognizes as dates."""
    if encoding is None and not (column and column.kind == "text"):
        return time
    holder = exp.Paren(this=time.copy())
    value = _get_unshifted_time(holder.this)
    value.replace(build_expression(encoding.time_template if encoding else "CAST(value AS TIMESTAMP)", value=value))
    return holder.this


def _build_bucket(
    call: exp.Anonymous, column: Column | None, encoding: NumberEncoding | None, calendar: Calendar
) -> exp.Expr:
    time, label = call.expressions
    if (unit := parse_unit(label.name, calendar)) is None:
        raise QuestionError(f"period() takes 'day', 'week', 'month', 'quarter' or 'year', and not {label.name!r}.")
    return build_expression(unit.format_start("value"), value=_convert_time(time, column, encoding))


def _build_range(time: exp.Expr, period: Period, column: Column | None, encoding: NumberEncoding | None) -> exp.Expr:
    """A stored number is compared with converted bounds, so that DuckDB can skip row groups."""
    bound_template = "{}"
    if encoding and _get_unshifted_time(time) is time:
        bound_template = encoding.number_template
    else:
        time = _convert_time(time, column, encoding)
    bounds = {">=": period.start, "<": period.end}
    tests = (f"value {test} {bound_template.format(format_bound(bound))}" for test, bound in bounds.items() if bound)
    return build_expression(" AND ".join(tests), value=time)


def _annotate_dates(text: str, period: Period, annotations: Annotations) -> None:
    """A probe computes the dates of a relative period on every run, so a cached answer shows the current ones."""
    start, end = period.start, period.end
    last = end - timedelta(1) if isinstance(end, date) else end and f"{end} - 1"
    parts = [(" from ", start), (" through ", last)] if start != last else [(" the day ", start)]
    parts = [(label, bound) for label, bound in parts if bound]
    prefix = f"The period {text!r} is"
    if not any(isinstance(bound, str) for _, bound in parts):
        _add_once(annotations.notes, prefix + "".join(f"{label}{bound}" for label, bound in parts) + ".")
        return
    arguments = ", ".join(f"{quote_literal(label)}, {format_bound(bound)}" for label, bound in parts if bound)
    probe = MessageProbe(f"SELECT concat({quote_literal(prefix)}, {arguments}, '.')", is_warning=False)
    annotations.probes += [] if probe in annotations.probes else [probe]


def _add_once(notes: list[str], note: str) -> None:
    notes += [] if note in notes else [note]
