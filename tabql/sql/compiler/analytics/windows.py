"""Expand share() and running() into window functions."""

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.schema import Schema
from tabql.sql.compiler.aggregates import get_call, iter_aggregates
from tabql.sql.compiler.analytics.outputs import find_calls, is_aggregated, list_sort_keys
from tabql.sql.compiler.grouping import list_group_keys
from tabql.sql.compiler.periods.time_columns import ColumnFinder
from tabql.sql.compiler.periods.time_keys import is_same_expression, parse_time_key
from tabql.sql.compiler.periods.units import UNIT_NAMES
from tabql.sql.compiler.relations import join_conditions, split_conditions
from tabql.sql.compiler.templates import build_expression
from tabql.sql.dialect.calls import get_function_name
from tabql.sql.parser import parse_expression

IS_FORM_WINDOW = "is_form_window"
"""A key of `Expr.meta`. Such a window also covers the groups that HAVING removes."""


def is_condition_share(call: exp.Anonymous) -> bool:
    argument = call.expressions[0].unnest()
    return call.name == "share" and isinstance(argument, (exp.Predicate, exp.Connector, exp.Not))


def build_share(call: exp.Anonymous, select: exp.Select, schema: Schema) -> exp.Expr:
    measure, *partition = call.expressions
    has_rows = any(item.find(exp.Column) and not is_aggregated(item, schema) for item in select.selects)
    if not select.args.get("group") and not has_rows and is_aggregated(measure, schema):
        raise QuestionError("share() of an aggregate needs a GROUP BY. Use sum(x) FILTER (condition) / sum(x).")
    return build_expression("part / nullif(total, 0)", part=measure, total=build_window_sum(measure, partition, []))


def defer_group_selection(select: exp.Select) -> None:
    """Move the conditions of WHERE that select a single group to HAVING. Its share would otherwise always be 1."""
    conjuncts = split_conditions(where.this if (where := select.args.get("where")) else None)
    for call in find_calls(select, ("share",)):
        keys = _exclude_expressions(list_group_keys(select), call.expressions[1:])
        tests = [[item for item in conjuncts if _is_constant_test(item, key)] for key in keys]
        if keys and all(tests):
            deferred = [item for items in tests for item in items]
            conjuncts = [item for item in conjuncts if item not in deferred]
            select.having(*deferred, copy=False)
            select.set("where", exp.Where(this=join_conditions(conjuncts)) if conjuncts else None)


def _is_constant_test(condition: exp.Expr, key: exp.Expr) -> bool:
    operands = [
        node.expressions[0] if get_function_name(node) in ("lower", "upper") and node.expressions else node
        for node in condition.iter_expressions()
    ]
    is_exact_pattern = isinstance(condition, (exp.Like, exp.ILike)) and "%" not in condition.expression.name
    is_equality = isinstance(condition, (exp.EQ, exp.Is, exp.In)) or is_exact_pattern
    if not is_equality or len(operands) != 2 or condition.args.get("negate") or condition.args.get("query"):
        return False
    return any(is_same_expression(a, key) and not b.find(exp.Column) for a, b in (operands, operands[::-1]))


def find_running_order(
    call: exp.Anonymous, select: exp.Select, finder: ColumnFinder
) -> tuple[list[exp.Expr], list[exp.Ordered]]:
    """Return the keys that restart the total, and those that it accumulates along."""
    group_keys, axes = list_group_keys(select), call.expressions[1:]
    sort_keys = [key for key in list_sort_keys(select) if not find_calls(key, ("running",))]
    if not axes:
        candidates = group_keys or [key.this for key in sort_keys] or [item.unalias() for item in select.selects]
        time_keys = [(node, key) for node in candidates if (key := parse_time_key(node, finder))]
        time_keys.sort(key=lambda pair: -UNIT_NAMES.index(pair[1].unit_name) if pair[1].unit_name in UNIT_NAMES else 0)
        axes = [node for node, _ in time_keys]
        if time_keys:  # Names such as 'March' would sort alphabetically.
            order = [
                exp.Min(this=key.operand.copy()) if _is_label(node) and group_keys else node for node, key in time_keys
            ]
            return _exclude_expressions(group_keys, axes), [exp.Ordered(this=node.copy()) for node in order]
    if axes:
        is_grouped_by_axes = not _exclude_expressions(axes, group_keys)
        partition = _exclude_expressions(group_keys, axes) if is_grouped_by_axes else []
        return partition, [exp.Ordered(this=node.copy()) for node in axes]
    if not sort_keys and not group_keys:
        raise QuestionError("running() needs an order, as in running(amount, paid_at).")
    # The group keys break ties, so that each row adds only its own value.
    tie_breakers = _exclude_expressions(group_keys, [key.this for key in sort_keys])
    return [], [*sort_keys, *(exp.Ordered(this=key.copy()) for key in tie_breakers)]


def _is_label(key: exp.Expr) -> bool:
    return isinstance(key, exp.DPipe) or get_function_name(key) in (
        "cast",
        "concat",
        "dayname",
        "monthname",
        "strftime",
    )


def build_window_sum(measure: exp.Expr, partition: list[exp.Expr], order: list[exp.Ordered]) -> exp.Window:
    window = exp.Window(
        this=exp.Sum(this=measure.copy()),
        partition_by=[key.copy() for key in partition],
        order=exp.Order(expressions=[key.copy() for key in order]) if order else None,
    )
    window.meta[IS_FORM_WINDOW] = True
    return window


def _exclude_expressions(nodes: list[exp.Expr], excluded: list[exp.Expr]) -> list[exp.Expr]:
    return [node for node in nodes if not any(is_same_expression(node, other) for other in excluded)]


def is_additive(measure: exp.Expr, schema: Schema, visited_names: frozenset[str] = frozenset()) -> bool:
    """Whether the sum of `measure` over groups equals its value over all their rows."""
    for aggregate in iter_aggregates(exp.Paren(this=measure.copy())):
        call = get_call(aggregate)
        if not isinstance(call, (exp.Sum, exp.Count, exp.CountIf)) or isinstance(call.this, exp.Distinct):
            return False
    if any(is_aggregated(ratio.right, schema) for ratio in measure.find_all(exp.Div)):
        return False
    names = {column.name.lower() for column in measure.find_all(exp.Column)} - visited_names
    metrics = (metric for metric in schema.metrics if metric.name.lower() in names)
    return all(is_additive(parse_expression(metric.expression), schema, visited_names | names) for metric in metrics)
