"""Recognize an expression that gives the calendar unit of a time, such as month(d) or date_trunc('week', d)."""

import re
from dataclasses import dataclass

from sqlglot import exp

from tabql.sql.compiler.periods.time_columns import ColumnFinder, is_year_column
from tabql.sql.compiler.periods.units import UNIT_NAMES, normalize_text
from tabql.sql.dialect.calls import get_arguments, get_function_name

WEEKDAY = "weekday"

_PART_UNITS = {
    **{name: name for name in UNIT_NAMES},
    "dayofmonth": "day",
    "dayofyear": "day",
    "weekofyear": "week",
    "monthname": "month",
    "isoyear": "year",
    **dict.fromkeys(("dayname", "dayofweek", "dow", "isodow", "weekday"), WEEKDAY),
}
_FORMAT_UNITS = (
    ("day", "%-?[dj]"),
    (WEEKDAY, "%[aAuw]"),
    ("week", "%[UVW]"),
    ("month", "%-?[mbBh]"),
    ("year", "%[YyG]"),
)


@dataclass(frozen=True)
class TimeKey:
    node: exp.Expr
    operand: exp.Expr
    """The time that it is computed from."""
    unit_name: str
    """One of `UNIT_NAMES`, or `WEEKDAY`."""
    is_cyclic: bool
    """It has the same value in different years."""
    is_year_number: bool = False
    """`operand` is a number such as 2026, and not a date."""


def parse_time_key(node: exp.Expr, finder: ColumnFinder) -> TimeKey | None:
    if key := parse_time_function(node):
        return key
    column = finder.find_column(node) if isinstance(node, exp.Column) else None
    if column and column.kind in ("date", "timestamp"):
        return TimeKey(node, node, "day", is_cyclic=False)
    return TimeKey(node, node, "year", False, is_year_number=True) if column and is_year_column(column) else None


def parse_time_function(node: exp.Expr) -> TimeKey | None:
    """Look through casts and through concatenation with literals, as in 'Q' || quarter(d)."""
    name = get_function_name(node)
    if isinstance(node, (exp.Paren, exp.Cast, exp.DPipe)) or name == "concat":
        children = [child for child in node.iter_expressions() if not isinstance(child, (exp.Literal, exp.DataType))]
        inner = parse_time_function(children[0]) if len(children) == 1 else None
        is_date_cast = isinstance(node, exp.Cast) and node.to.is_type("date") and node.find(exp.Column)
        return inner or (TimeKey(node, node.this, "day", is_cyclic=False) if is_date_cast else None)
    arguments = [node.this, node.expression] if isinstance(node, exp.Extract) else get_arguments(node) if name else []
    if len(arguments) == 1 and name in ("date", "yearweek"):
        return TimeKey(node, arguments[0], "day" if name == "date" else "week", is_cyclic=False)
    if len(arguments) == 1 and name in _PART_UNITS:
        return TimeKey(node, arguments[0], _PART_UNITS[name], is_cyclic=_PART_UNITS[name] != "year")
    if len(arguments) != 2:
        return None
    label, operand = arguments if isinstance(arguments[0], (exp.Literal, exp.Var)) else reversed(arguments)
    if not isinstance(label, (exp.Literal, exp.Var)):
        return None
    if name == "strftime":
        unit_name = next((unit for unit, pattern in _FORMAT_UNITS if re.search(pattern, label.name)), None)
        return TimeKey(node, operand, unit_name, not re.search("%[YyG]", label.name)) if unit_name else None
    unit_name = _PART_UNITS.get(normalize_text(label.name).rpartition(" ")[2].removesuffix("s"))
    if unit_name and name in ("period", "date_trunc", "datetrunc"):
        return TimeKey(node, operand, unit_name, is_cyclic=False)
    if unit_name and name in ("extract", "date_part", "datepart"):
        return TimeKey(node, operand, unit_name, is_cyclic=unit_name != "year")
    return None


def is_same_expression(left: exp.Expr, right: exp.Expr) -> bool:
    """Treat `d` and `orders.d` as one column."""
    if isinstance(left, exp.Column) and isinstance(right, exp.Column) and not (left.table and right.table):
        return left.name.lower() == right.name.lower()
    return left == right
