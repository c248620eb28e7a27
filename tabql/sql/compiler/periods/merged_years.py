"""Find and rewrite a breakdown by month, quarter or week that has no key for the year."""

from sqlglot import exp

from tabql.core.schema import Schema
from tabql.sql.compiler.aggregates import find_condition, find_enclosing_aggregate, iter_aggregates
from tabql.sql.compiler.grouping import list_group_keys
from tabql.sql.compiler.periods.time_keys import TimeKey, is_same_expression, parse_time_function
from tabql.sql.compiler.templates import build_expression
from tabql.sql.tree import resolve_output_reference

_UNIT_NAMES = ("week", "month", "quarter")


def find_merged_year_keys(tree: exp.Query, schema: Schema) -> list[TimeKey]:
    """Return group keys such as month(d). Whether any group has rows of several years depends on the data."""
    return [key for select in tree.find_all(exp.Select) for key in _find_cyclic_keys(select)]


def separate_years(tree: exp.Query, schema: Schema) -> bool:
    """Replace each of those keys by period(), in place. Return whether there was any."""
    selects = [(select, keys) for select in tree.find_all(exp.Select) if (keys := _find_cyclic_keys(select))]
    for select, keys in selects:
        stack = [node for node in select.iter_expressions() if node.arg_key in ("expressions", "group", "order")]
        while stack:
            node = stack.pop()
            key = parse_time_function(node)
            if key and key.is_cyclic and any(_is_same_unit(key, other) for other in keys):
                node.replace(build_expression(f"period(value, '{key.unit_name}')", value=key.operand))
            elif not isinstance(node, exp.Query) and not find_enclosing_aggregate(node):
                stack += node.iter_expressions()
    return bool(selects)


def _is_same_unit(key: TimeKey, other: TimeKey) -> bool:
    return key.unit_name == other.unit_name and is_same_expression(key.operand, other.operand)


def _find_cyclic_keys(select: exp.Select) -> list[TimeKey]:
    nodes = (resolve_output_reference(select, node) for node in list_group_keys(select))
    keys = [key for node in nodes if (key := parse_time_function(node))]
    return [
        key
        for key in keys
        if key.is_cyclic
        and key.unit_name in _UNIT_NAMES
        and not any(not other.is_cyclic and is_same_expression(other.operand, key.operand) for other in keys)
        and not _has_aggregate_condition(select, key.operand)
    ]


def _has_aggregate_condition(select: exp.Select, operand: exp.Expr) -> bool:
    """`sum(x) FILTER (year(d) = 2026)` separates the years by itself."""
    return any(
        is_same_expression(node, operand) and find_condition(node, aggregate)
        for aggregate in iter_aggregates(select)
        for node in aggregate.walk()
    )
