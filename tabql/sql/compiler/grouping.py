"""Compute aggregates of different grains in one subquery each, and join the subqueries on the group keys."""

from collections.abc import Callable, Collection, Sequence

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.sql.compiler.aggregates import find_condition, is_aggregate, is_duplicate_insensitive, iter_aggregates
from tabql.sql.compiler.grains import Measure, build_measure
from tabql.sql.compiler.relations import Relation, get_relation, join_conditions, untag_columns
from tabql.sql.compiler.scopes import JoinScope
from tabql.sql.compiler.semi_joins import expand_exists
from tabql.sql.compiler.sources import build_column, build_identifier, get_clause
from tabql.sql.output_names import name_output_columns
from tabql.utils.names import normalize_names

_ROW_CLAUSES = ("with_", "from_", "joins", "where")
_OUTPUT_CLAUSES = ("expressions", "having", "qualify", "order", "distinct", "windows")


def join_relations(scope: JoinScope) -> None:
    """Add the joins that the SELECT's columns need, so that no aggregate takes a row twice."""
    keys = find_row_relations(scope)
    measures = [build_measure(aggregate, scope, keys) for aggregate in list_aggregates(scope.select)]
    partitions = _partition_measures(measures)
    if len(partitions) > 1 or any(measure.identifiers for measure in measures):
        _aggregate_separately(scope, partitions)
    else:
        _add_joins(scope.select, scope, keys.union(*(measure.joined for measure in measures)))
    untag_columns(scope.select, scope.forest.relations)


def list_aggregates(select: exp.Select) -> list[exp.Expr]:
    return [node for node in iter_aggregates(select) if get_clause(node, select).arg_key not in _ROW_CLAUSES]


def find_row_relations(scope: JoinScope) -> set[Relation]:
    """Return the relations of the columns that are selected, sorted or grouped by, outside any aggregate."""
    aggregated = {id(node) for aggregate in list_aggregates(scope.select) for node in aggregate.find_all(exp.Column)}
    clauses = (node for node in scope.select.iter_expressions() if node.arg_key not in _ROW_CLAUSES)
    return {r for clause in clauses for node, r in scope.forest.iter_columns(clause) if id(node) not in aggregated}


def list_group_keys(select: exp.Select) -> list[exp.Expr]:
    """Return the expressions of GROUP BY, with positions and ALL resolved."""
    group = select.args.get("group")
    if group is None:
        return []
    items = [item.unalias() for item in select.expressions]
    if group.args.get("all"):
        items = [item for item in items if item.find(exp.Column) and not item.find(exp.Window)]
        return [item for item in items if not is_aggregate(item) and not any(iter_aggregates(item))]
    keys = list(group.iter_expressions())
    return [items[int(key.name) - 1] if key.is_int and 0 < int(key.name) <= len(items) else key for key in keys]


def _add_joins(select: exp.Select, scope: JoinScope, relations: Collection[Relation]) -> None:
    """LEFT JOIN `relations` in `select`, and expand its WHERE clause over them."""
    forest, where, joins = scope.forest, select.args.get("where"), list(select.args.get("joins") or ())
    joined = forest.add_to_one(forest.add_ancestors(relations), forest.find_relations(where))
    if where and joined | forest.find_relations(where) != set(forest.roots):
        where.set("this", expand_exists(where.this, forest, joined, joined - set(forest.roots)))
    placed, ordered = set(forest.roots), []
    for join in [*joins, None]:
        needed = forest.add_ancestors(forest.find_relations(join)) if join else joined
        ordered += [relation.build_left_join() for relation in forest.sort_relations(needed - placed)]
        ordered += filter(None, [join])
        placed |= needed
    select.set("joins", ordered or None)


def _partition_measures(measures: Sequence[Measure]) -> list[list[Measure]]:
    """Group the measures that one join can compute together."""
    partitions: dict[tuple[frozenset[Relation], tuple[str, ...]], list[Measure]] = {}
    for measure in sorted(measures, key=lambda measure: is_duplicate_insensitive(measure.node)):
        children = frozenset(relation for relation in measure.joined if relation.step and not relation.step.is_unique)
        key = (children, tuple(map(_get_signature, measure.identifiers)))
        if is_duplicate_insensitive(measure.node):
            key = next((other for other in partitions if children <= other[0] and not other[1]), key)
        partitions.setdefault(key, []).append(measure)
    return list(partitions.values())


def _aggregate_separately(scope: JoinScope, partitions: Sequence[Sequence[Measure]]) -> None:
    """Every subquery keeps all the rows of FROM that pass WHERE, so all of them have the same groups."""
    select = scope.select
    if (group := select.args.get("group")) and group.find(exp.Rollup, exp.Cube, exp.GroupingSets):
        raise QuestionError("ROLLUP, CUBE and GROUPING SETS need aggregates over the rows of one table.")
    keys = {_get_signature(key): key for key in list_group_keys(select)}
    nodes = {_get_signature(measure.node): measure.node for measures in partitions for measure in measures}
    names = dict(zip([*keys, *nodes], suggest_names([*keys.values(), *nodes.values()]), strict=False))
    columns: dict[int | str, exp.Column] = {}
    sources: list[exp.Expr] = []
    for measures in partitions:
        finest = scope.forest.sort_relations(measures[0].grain)[-1]
        alias = scope.reserve_name(
            normalize_names([f"{finest.table.alias if finest.table else finest.alias}_by_group"])[0]
        )
        signatures = {_get_signature(measure.node): measure.node for measure in measures}
        columns |= {id(m.node): build_column(names[_get_signature(m.node)], alias) for m in measures}
        columns = {signature: build_column(names[signature], alias) for signature in keys} | columns
        key_items = {names[signature]: key for signature, key in keys.items()}
        subquery = _build_subquery(scope, measures, key_items, {names[s]: node for s, node in signatures.items()})
        sources.append(add_source(select, subquery, alias))

    _replace_outputs(select, lambda node: columns.get(id(node)) or columns.get(_get_signature(node) if keys else ""))
    joins = []
    for source in sources[1:]:
        pairs = ([build_column(names[key], item.alias_or_name) for item in (source, sources[0])] for key in keys)
        condition = join_conditions(exp.NullSafeEQ(this=left, expression=right) for left, right in pairs)
        joins.append(exp.Join(this=source, on=condition) if keys else exp.Join(this=source, kind="CROSS"))
    having = select.args.get("having")
    select.set("where", exp.Where(this=having.this) if having else None)
    for clause, value in {"from_": exp.From(this=sources[0]), "joins": joins, "group": None, "having": None}.items():
        select.set(clause, value or None)


def _build_subquery(
    scope: JoinScope, measures: Sequence[Measure], keys: dict[str, exp.Expr], aggregates: dict[str, exp.Expr]
) -> exp.Select:
    rows = exp.Select(
        from_=scope.select.args["from_"].copy(),
        joins=[join.copy() for join in scope.select.args.get("joins") or ()],
        where=where.copy() if (where := scope.select.args.get("where")) else None,
    )
    joined = {relation for measure in measures for relation in measure.joined}
    items = [add_alias(node.copy(), name) for name, node in (keys | aggregates).items()]
    deferred = _find_deferred_relations(items, len(keys), measures[0], joined, scope)
    _add_joins(rows, scope, joined - set(deferred))
    subquery = (
        _deduplicate_rows(rows, items, len(keys), measures[0], deferred, scope) if measures[0].identifiers else rows
    )
    subquery.set("expressions", items)
    if keys:
        subquery.set("group", exp.Group(expressions=[exp.Literal.number(index + 1) for index in range(len(keys))]))
    untag_columns(subquery, scope.forest.relations)
    return subquery


def _find_deferred_relations(
    items: list[exp.Expr], key_count: int, measure: Measure, joined: set[Relation], scope: JoinScope
) -> list[Relation]:
    """Return a parent and the relations beyond it, if it can be joined after its foreign key is deduplicated.

    That joins far fewer rows.
    """
    forest, parent = scope.forest, next(iter(measure.grain))
    if not measure.identifiers or len(measure.grain) > 1 or parent in forest.roots:
        return []
    deferred = [relation for relation in parent.iter_subtree() if relation in joined]
    origin = parent.parent.table if parent.parent else None
    keys = [origin.get_column(name) if origin else None for name in parent.parent_columns]
    conditions = (find_condition(column, item) for item in items[key_count:] for column, _ in forest.iter_columns(item))
    is_possible = (
        all(key and not key.is_converted for key in keys)
        and not any(relation.is_to_many for relation in deferred)
        and forest.find_relations(*items[:key_count]).isdisjoint(deferred)
        and all(used.isdisjoint(deferred) or used <= set(deferred) for used in map(forest.find_relations, conditions))
    )
    return deferred if is_possible else []


def _deduplicate_rows(
    rows: exp.Select,
    items: list[exp.Expr],
    key_count: int,
    measure: Measure,
    deferred: list[Relation],
    scope: JoinScope,
) -> exp.Select:
    """Reduce `rows` to one for each group and row of the grain, and rewrite `items` in place to read the result."""
    values: dict[str, exp.Expr] = {}
    uses: list[tuple[exp.Expr, str]] = []

    def add_value(node: exp.Expr, value: exp.Expr) -> None:
        values.setdefault(_get_signature(value), value)
        uses.append((node, _get_signature(value)))

    for item in items[:key_count]:
        add_value(item.unalias(), item.unalias().copy())
    joins = [relation.build_left_join() for relation in deferred]
    for column, relation in scope.forest.iter_columns(joins[0] if joins else None):
        if relation not in deferred:
            add_value(column, column.copy())
    values |= {_get_signature(column): column.copy() for column in measure.identifiers if not deferred}
    for item in items[key_count:]:
        # A condition holds for a row of the grain if it holds for any of the rows joined to it.
        columns = [(c, find_condition(c, item)) for c, r in scope.forest.iter_columns(item) if r not in deferred]
        conditions = {id(condition): condition for _, condition in columns if condition}
        for condition in conditions.values():
            add_value(condition, exp.LogicalOr(this=condition.copy()))
        for column, enclosing in columns:
            if enclosing is None:
                add_value(column, column.copy())

    names = dict(zip(values, suggest_names(list(values.values())), strict=True))
    rows.set("expressions", [add_alias(value, names[signature]) for signature, value in values.items()])
    rows.set("group", exp.Group(all=True))
    alias = scope.reserve_name("distinct_rows")
    for node, signature in uses:
        column = build_column(names[signature], alias)
        if node.parent is None:
            items[next(index for index, item in enumerate(items) if item is node)] = add_alias(column, node.name)
        node.replace(column)
    return exp.Select(from_=exp.From(this=rows.subquery(alias, copy=False)), joins=joins or None)


def add_source(select: exp.Select, subquery: exp.Select, alias: str) -> exp.Expr:
    """A CTE is easier to read than a subquery. In a nested SELECT, it would hide the outer CTEs from tie probes."""
    if select.parent is not None:
        return subquery.subquery(alias, copy=False)
    select.with_(alias, as_=subquery, copy=False)
    return exp.table_(alias)


def _replace_outputs(select: exp.Select, find_column: Callable[[exp.Expr], exp.Column | None]) -> None:
    stack = [node for node in select.iter_expressions() if node.arg_key in _OUTPUT_CLAUSES]
    while stack:
        node = stack.pop()
        column = None if isinstance(node, (exp.Literal, exp.Identifier)) else find_column(node)
        if column is None:
            stack += node.iter_expressions()
        elif node.parent is select and isinstance(node, exp.Column):
            node.replace(add_alias(column.copy(), node.name))
        else:
            node.replace(column.copy())


def _get_signature(node: exp.Expr) -> str:
    """Return a text that is equal for expressions that differ only in outer parentheses and the spelling of columns."""
    while isinstance(node, exp.Paren):
        node = node.this
    parts = []
    for child in node.dfs(prune=lambda child: get_relation(child) is not None):
        if relation := get_relation(child):
            column = relation.table.get_column(child.name) if relation.table else None
            parts.append(f"{id(relation)}.{column.name if column else child.name.lower()}")
        else:
            scalars = sorted((k, str(v)) for k, v in child.args.items() if v and not isinstance(v, (exp.Expr, list)))
            parts.append(f"{child.key}{scalars}{sum(1 for _ in child.iter_expressions())}")
    return " ".join(parts)


def suggest_names(nodes: Sequence[exp.Expr], taken: Collection[str] = ()) -> list[str]:
    select = exp.Select(expressions=[node.copy() for node in nodes])
    name_output_columns(select)
    return normalize_names((item.alias_or_name for item in select.expressions), taken)


def add_alias(node: exp.Expr, name: str) -> exp.Expr:
    is_named = isinstance(node, exp.Column) and node.name == name
    return node if is_named else exp.Alias(this=node, alias=build_identifier(name))
