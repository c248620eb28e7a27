"""Determine the grain of each aggregate: the relations whose rows it takes, each once for each group."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlglot import exp

from tabql.sql.compiler.aggregates import (
    add_filter,
    find_condition,
    get_call,
    get_filter,
    is_duplicate_insensitive,
)
from tabql.sql.compiler.cardinality import find_determined_sources, find_row_key
from tabql.sql.compiler.relations import Relation, get_relation
from tabql.sql.compiler.scopes import JoinScope
from tabql.sql.compiler.semi_joins import expand_exists, expand_negations, is_strict
from tabql.utils.quoting import fold_identifier

GRAIN_ARGUMENT = "grain"
"""An extra argument of an aggregate call, `table.*`, that marks it as defined over that table and not over FROM.

It can also be a tuple of columns, which identify the rows to take once each.
"""

IS_FAN_OUT_FREE = "is_fan_out_free"
"""The key of a flag in the `meta` of an aggregate call that is over no other joins than the compiler's own."""

_NULL_SKIPPING = (exp.Sum, exp.Avg, exp.Min, exp.Max, exp.Count, exp.CountIf)


@dataclass
class Measure:
    node: exp.Expr
    """The aggregate, with its FILTER."""
    grain: set[Relation]
    joined: set[Relation]
    """The relations that it and the group keys read, with their ancestors."""
    identifiers: list[exp.Column]
    """Columns that identify a row of `grain`, if the joins repeat such rows and that would change the result."""


def build_measure(aggregate: exp.Expr, scope: JoinScope, keys: Collection[Relation]) -> Measure:
    """Rewrite `aggregate` in place as plain SQL over its joined relations. `keys` are those of the group keys."""
    forest, call = scope.forest, get_call(aggregate)
    marker = call.args.get(GRAIN_ARGUMENT)
    grain = find_grain(aggregate, scope)
    call.set(GRAIN_ARGUMENT, None)
    call.meta[IS_FAN_OUT_FREE] = len(forest.roots) == 1 and forest.roots[0].table is not None
    if isinstance(marker, exp.Tuple):
        return Measure(aggregate, forest.find_relations(marker), set(forest.roots), marker.expressions)
    where = get_filter(aggregate)
    joined = forest.add_ancestors({*keys, *grain, *forest.find_relations(aggregate.this if where else aggregate)})
    if where:
        condition = expand_negations(where.this, forest, joined, scope.schema)
        joined = forest.add_to_one(joined, forest.find_relations(condition))
        where.set("this", expand_exists(condition, forest, joined, joined - set(forest.roots)))
    is_repeated = not joined <= find_determined_relations(grain, scope)
    if isinstance(call, exp.Count) and (counted := _get_counted_relation(call, grain)):
        key = _find_relation_key(counted, scope)
        if is_repeated and key and len(key) == 1:
            call.set("this", exp.Distinct(expressions=[counted.build_column(key[0])]))
        elif get_relation(call.this):
            call.set("this", _build_row_marker(counted, scope))
    for relation in forest.sort_relations(grain - set(forest.roots)):
        skips_nulls = isinstance(call, _NULL_SKIPPING) and call.this and is_strict(call.this, forest, relation)
        if not skips_nulls:
            aggregate = add_filter(aggregate, relation.build_presence_test())
    repeated = forest.sort_relations(grain) if is_repeated and not is_duplicate_insensitive(aggregate) else []
    return Measure(aggregate, grain, joined, [column for r in repeated for column in build_row_identifier(r, scope)])


def find_grain(aggregate: exp.Expr, scope: JoinScope) -> set[Relation]:
    forest, call = scope.forest, get_call(aggregate)
    marker = call.args.get(GRAIN_ARGUMENT)
    values = {
        r for node, r in forest.iter_columns(aggregate) if node is not marker and not find_condition(node, aggregate)
    }
    default = forest.find_relations(marker) or set(forest.roots)
    grain = values or default | forest.find_relations(call)
    if marker is None and grain & set(forest.roots):
        grain |= default  # The query's own joins keep their meaning.
    for relation in reversed(forest.sort_relations(grain)):  # `sum(quantity * products.price)` has the grain of items.
        if len(grain) > 1 and relation in find_determined_relations(grain - {relation}, scope):
            grain.remove(relation)
    return grain


def _get_counted_relation(call: exp.Count, grain: set[Relation]) -> Relation | None:
    """Return the relation whose rows count(*) or count(table.*) counts."""
    if call.this is not None and not call.this.is_star:
        return None
    return get_relation(call.this) or (next(iter(grain)) if len(grain) == 1 else None)


def _build_row_marker(relation: Relation, scope: JoinScope) -> exp.Expr:
    """Return an expression that is NULL only where an outer join found no row of `relation`."""
    if relation not in scope.forest.roots:
        return relation.build_column(relation.link_columns[0])
    if not any(join.side for join in scope.select.args.get("joins") or ()):
        return exp.Star()
    return build_row_identifier(relation, scope)[0]


def find_determined_relations(grain: Collection[Relation], scope: JoinScope) -> set[Relation]:
    """Return the relations of which one row of each of `grain` is joined with at most one row."""
    determined, roots = set(grain), {fold_identifier(root.alias): root for root in scope.forest.roots}
    while True:
        names = find_determined_sources([name for name, r in roots.items() if r in determined], scope.dependencies)
        added = {roots[name] for name in names if name in roots}
        for relation in scope.forest.relations:
            if relation.parent and relation.step and relation not in scope.forest.roots:
                if relation.parent in determined and relation.step.is_unique:
                    added.add(relation)
                if relation in determined and relation.step.reverse().is_unique and relation.parent.table:
                    added.add(relation.parent)
        if added <= determined:
            return determined
        determined |= added


def _find_relation_key(relation: Relation, scope: JoinScope) -> list[str] | None:
    is_unique = relation.step is not None and relation.step.is_unique
    return relation.link_columns if is_unique else find_row_key(relation.table, scope.schema)


def build_row_identifier(relation: Relation, scope: JoinScope) -> list[exp.Column]:
    """Return the columns of a key. A relation without one gets a row number, by reading it through a subquery."""
    if key := _find_relation_key(relation, scope):
        return [relation.build_column(name) for name in key]
    if relation.row_number is None:
        relation.add_row_number(scope.reserve_name("row_id"))
    return [relation.build_column(str(relation.row_number))]
