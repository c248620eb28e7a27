"""Aggregate a child table by its foreign key first, so that it joins to one row for each parent.

This is faster than joining first, and leaves the query's own GROUP BY as it was written.
"""

from collections.abc import Sequence
from dataclasses import replace

from sqlglot import exp

from tabql.core.schema import Join
from tabql.sql.compiler.aggregates import get_call, is_duplicate_insensitive
from tabql.sql.compiler.grains import find_determined_relations, find_grain
from tabql.sql.compiler.grouping import add_alias, add_source, join_relations, suggest_names
from tabql.sql.compiler.join_paths import Step
from tabql.sql.compiler.relations import Relation, RelationForest, join_conditions
from tabql.sql.compiler.scopes import JoinScope
from tabql.sql.dialect.calls import build_call, get_function_name

_COUNTS = ("count", "count_if", "countif", "approx_count_distinct")


def build_child_select(
    items: list[exp.Expr], child: Relation, conditions: Sequence[exp.Expr], scope: JoinScope, key_count: int = 0
) -> exp.Select:
    """Select `items` from `child`, grouped by the first `key_count`, and expand the implicit joins below `child`."""
    select = exp.Select(expressions=items, from_=exp.From(this=child.source.copy()))
    if conditions:
        select.set("where", exp.Where(this=join_conditions(condition.copy() for condition in conditions)))
    if key_count:
        select.set("group", exp.Group(expressions=[exp.Literal.number(index + 1) for index in range(key_count)]))
    exp.Subquery(this=select)  # It is not the root, so it gets no CTEs of its own.
    source, row_number = child.source, child.row_number
    child.source, child.row_number = select.args["from_"].this, None
    join_relations(replace(scope, select=select, forest=RelationForest([child]), dependencies=()))
    child.source, child.row_number = source, row_number
    return select.pop()


def can_total(child: Relation, nodes: Sequence[exp.Expr], scope: JoinScope) -> bool:
    """Whether `nodes` read nothing but `child` and the relations below it, and equal keys are stored alike."""
    assert child.table and child.step
    is_converted = any(child.table.columns_by_name[name].is_converted for name in child.step.destination_columns)
    return not is_converted and scope.forest.find_relations(*nodes) <= set(child.iter_subtree())


def is_decomposable(aggregate: exp.Expr, child: Relation, scope: JoinScope) -> bool:
    """Whether the result for a group can be computed from the results for each parent row in it."""
    call = get_call(aggregate)
    if isinstance(call, (exp.Min, exp.Max)):
        return is_duplicate_insensitive(aggregate)
    if not isinstance(call, (exp.Sum, exp.Count, exp.CountIf, exp.Avg)) or isinstance(call.this, exp.Distinct):
        return False
    columns = (r.table and r.table.get_column(node.name) for node, r in scope.forest.iter_columns(call.this))
    has_sum = not isinstance(call, exp.Avg) or all(column and column.is_numeric for column in columns)
    return has_sum and child in find_determined_relations(find_grain(aggregate, scope), scope)


def replace_row_aggregates(
    aggregates: Sequence[exp.Expr], child: Relation, conditions: Sequence[exp.Expr], scope: JoinScope
) -> None:
    for aggregate, column in zip(aggregates, _add_totals(aggregates, child, conditions, scope), strict=True):
        is_count = get_function_name(get_call(aggregate)) in _COUNTS
        aggregate.replace(build_call("coalesce", column, exp.Literal.number(0)) if is_count else column)


def replace_group_aggregates(
    aggregates: Sequence[exp.Expr], child: Relation, conditions: Sequence[exp.Expr], scope: JoinScope
) -> None:
    parts = [part for aggregate in aggregates for part in _split_aggregate(aggregate)]
    columns = iter(_add_totals(parts, child, conditions, scope))
    for aggregate in aggregates:
        call = get_call(aggregate)
        total = build_call(call.key if isinstance(call, (exp.Min, exp.Max)) else "sum", next(columns))
        if isinstance(call, exp.Avg):
            total = exp.Paren(this=exp.Div(this=total, expression=build_call("sum", next(columns))))
        elif isinstance(call, (exp.Count, exp.CountIf)):
            total = exp.cast(build_call("coalesce", total, exp.Literal.number(0)), "BIGINT", copy=False)
        aggregate.replace(total)


def _split_aggregate(aggregate: exp.Expr) -> list[exp.Expr]:
    """Return a sum and a count for an average, and any other aggregate as it is."""
    if not isinstance(get_call(aggregate), exp.Avg):
        return [aggregate]
    parts = []
    for node_type in (exp.Sum, exp.Count):
        holder = exp.Paren(this=aggregate.copy())
        call = get_call(holder.this)
        call.replace(node_type(**call.args))
        parts.append(holder.this.pop())
    return parts


def _add_totals(
    aggregates: Sequence[exp.Expr], child: Relation, conditions: Sequence[exp.Expr], scope: JoinScope
) -> list[exp.Column]:
    """Add a to-one relation beside `child` that has the result of each of `aggregates`, and return those columns."""
    assert child.parent and child.step
    unique = list(dict.fromkeys(aggregates))
    names = dict(zip(unique, suggest_names(unique, child.link_columns), strict=True))
    keys: list[exp.Expr] = [child.build_column(name) for name in child.link_columns]
    items = [*keys, *(add_alias(aggregate.copy(), name) for aggregate, name in names.items())]
    alias = scope.reserve_name(f"{child.alias}_totals")
    source = add_source(scope.select, build_child_select(items, child, conditions, scope, len(keys)), alias)
    step = child.step
    join = Join(step.origin, step.origin_columns, step.destination, step.destination_columns, is_one_to_one=True)
    totals = Relation(alias, child.table, source, child.parent, Step(join, True), child.parent_columns)
    scope.forest.add_relation(totals)
    return [totals.build_column(names[aggregate]) for aggregate in aggregates]
