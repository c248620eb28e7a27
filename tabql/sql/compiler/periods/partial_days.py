"""Find and rewrite a filter that compares a timestamp with a date, and so covers only the midnight of that date."""

import re

from sqlglot import exp

from tabql.core.schema import Schema
from tabql.sql.compiler.periods.time_columns import ColumnFinder
from tabql.sql.compiler.templates import build_expression, replace_operand
from tabql.sql.dialect.calls import get_function_name

_DATE = re.compile(r"\d{4}-\d\d?-\d\d?")
_END_OF_DAY = re.compile(r"\d{4}-\d\d?-\d\d?[ T]23:59(:59(\.9+)?)?")
_DATE_FUNCTIONS = ("current_date", "date", "last_day", "make_date", "period", "today")
_DAY_UNITS = re.compile(r"(\d+ )?(day|week|month|quarter|year)s?", re.IGNORECASE)


def find_partial_day_filters(tree: exp.Query, schema: Schema) -> list[exp.Expr]:
    """Return the predicates `time <= date`, `time BETWEEN start AND date`, `time = date` and `time IN (dates)`."""
    return [predicate for predicate, _ in _find_rewrites(ColumnFinder(tree, schema))]


def include_whole_days(tree: exp.Query, schema: Schema) -> bool:
    """Make each of those predicates cover its whole last day, in place. Return whether there was any."""
    rewrites = _find_rewrites(ColumnFinder(tree, schema))
    for predicate, replacement in rewrites:
        replace_operand(predicate, replacement)
    return bool(rewrites)


def _find_rewrites(finder: ColumnFinder) -> list[tuple[exp.Expr, exp.Expr]]:
    if not any(column.kind == "timestamp" for column in finder.schema.columns):
        return []
    predicates = finder.tree.find_all(exp.EQ, exp.LTE, exp.GTE, exp.Between, exp.In)
    return [(predicate, rewrite) for predicate in predicates if (rewrite := _rewrite_predicate(predicate, finder))]


def _rewrite_predicate(predicate: exp.Expr, finder: ColumnFinder) -> exp.Expr | None:
    if isinstance(predicate, exp.In):
        days = predicate.expressions
        if days and all(_is_date(day, finder) for day in days) and _is_timestamp(predicate.this, finder):
            return exp.In(this=_cast_to_date(predicate.this), expressions=[day.copy() for day in days])
        return None
    operands = [predicate.this, predicate.args.get("high") or predicate.expression]
    orders = [] if isinstance(predicate, exp.GTE) else [operands]
    orders += [operands[::-1]] if isinstance(predicate, (exp.EQ, exp.GTE)) else []
    for time, day in orders:
        text = day.this if isinstance(day, exp.Cast) else day
        is_end_of_day = not isinstance(predicate, exp.EQ) and text.is_string and _END_OF_DAY.fullmatch(text.name)
        if (is_end_of_day or _is_date(day, finder)) and _is_timestamp(time, finder):
            start = day if isinstance(predicate, exp.EQ) else predicate.args.get("low")
            template = "value >= first AND value < last + 1" if start else "value < last + 1"
            return build_expression(template, value=time, first=start or day, last=_cast_to_date(day))
    return None


def _is_timestamp(node: exp.Expr, finder: ColumnFinder) -> bool:
    if isinstance(node, exp.Cast):
        return node.to.is_type("timestamp", "timestampntz", "timestamptz") and node.find(exp.Column) is not None
    is_conversion = get_function_name(node) in ("epoch_ms", "to_timestamp") or isinstance(node, exp.AtTimeZone)
    return is_conversion or finder.find_kind(node) == "timestamp"


def _is_date(node: exp.Expr, finder: ColumnFinder) -> bool:
    if isinstance(node, exp.Paren):
        return _is_date(node.this, finder)
    if isinstance(node, (exp.Add, exp.Sub)):
        step = node.expression
        is_days = isinstance(step, exp.Interval) and _DAY_UNITS.fullmatch((step.unit or step.this).name)
        return bool(step.is_int or is_days) and _is_date(node.this, finder)
    if isinstance(node, exp.Cast):
        return node.to.is_type("date") or (node.this.is_string and _is_date(node.this, finder))
    if isinstance(node, exp.Literal):
        return bool(_DATE.fullmatch(node.name))
    name = get_function_name(node)
    if name == "date_trunc" and node.expressions:
        return bool(_DAY_UNITS.fullmatch(node.expressions[0].name))
    return name in _DATE_FUNCTIONS or finder.find_kind(node) == "date"


def _cast_to_date(node: exp.Expr) -> exp.Expr:
    is_date = isinstance(node, exp.Cast) and node.to.is_type("date")
    return node.copy() if is_date else build_expression("CAST(value AS DATE)", value=node)
