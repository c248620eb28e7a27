"""Expand implicit joins. docs/logical-sql.md defines their meaning."""

from collections import defaultdict
from collections.abc import Iterable

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.query import Annotations
from tabql.core.schema import Schema
from tabql.sql.compiler.aggregates import (
    find_enclosing_aggregate,
    get_call,
    get_filter,
    is_duplicate_insensitive,
    iter_aggregates,
)
from tabql.sql.compiler.child_totals import (
    build_child_select,
    can_total,
    is_decomposable,
    replace_group_aggregates,
    replace_row_aggregates,
)
from tabql.sql.compiler.grains import GRAIN_ARGUMENT
from tabql.sql.compiler.grouping import find_row_relations, join_relations, list_aggregates, list_group_keys
from tabql.sql.compiler.join_paths import describe_path
from tabql.sql.compiler.references import PathResolver, Reference
from tabql.sql.compiler.relations import Relation, split_conditions
from tabql.sql.compiler.scopes import JoinScope, build_scopes
from tabql.sql.compiler.semi_joins import expand_negations
from tabql.sql.compiler.sources import SourceResolver, get_clause
from tabql.sql.output_names import name_output_columns
from tabql.sql.printer import format_prompt_sql


def expand_joins(tree: exp.Query, schema: Schema, annotations: Annotations) -> exp.Query:
    if not schema.joins and not schema.metrics:
        return tree
    resolver = SourceResolver(tree, schema)
    references = PathResolver(resolver).find_references()
    annotations.warnings += dict.fromkeys(_describe_ambiguity(r) for r in references if len(r.paths) > 1)
    for scope in build_scopes([r.select for r in references], references, resolver) if references else ():
        _expand_scope(scope)
    for node in tree.find_all(exp.AggFunc) if schema.metrics else ():
        if marker := node.args.get(GRAIN_ARGUMENT):
            raise QuestionError(f"A metric of the table {marker.table} was used, but no join leads there from FROM.")
    return tree


def _describe_ambiguity(reference: Reference) -> str:
    best, other = reference.paths[:2]
    return (
        f"{best.table} was reached through {describe_path(best)}, "
        f"but the query could also mean {other.table} through {describe_path(other)}."
    )


def _expand_scope(scope: JoinScope) -> None:
    select, forest = scope.select, scope.forest
    if select.parent is None:
        name_output_columns(select)  # Before `count(orders.*)` becomes a count of some key.
    if any(relation.is_to_many for relation in forest.relations):
        if where := select.args.get("where"):
            calls = (node.this if get_filter(node) else node for node in iter_aggregates(select))
            output = forest.find_relations(*calls) | find_row_relations(scope)
            where.set("this", expand_negations(where.this, forest, output, scope.schema))
        conjuncts = split_conditions(where.this) if where else []
        conditions = [item.copy() for item in conjuncts if not any(iter_aggregates(exp.Paren(this=item.copy())))]
        _expand_row_aggregates(scope, conditions)
        _total_children(scope, conditions)
    join_relations(scope)


def _expand_row_aggregates(scope: JoinScope, conditions: list[exp.Expr]) -> None:
    """Compute an aggregate of a child for each row of FROM, wherever DuckDB would allow no aggregate.

    The `conditions` of WHERE that are on the same child restrict the rows that are aggregated.
    """
    select, outer = scope.select, list(iter_aggregates(scope.select))
    listed = find_row_relations(scope)
    is_ungrouped = listed and not select.args.get("group") and not any(map(scope.forest.find_branch, listed))
    keys = {id(node) for key in list_group_keys(select) for node in key.walk()}
    per_row = {id(node) for node in outer if id(node) in keys or get_clause(node, select).arg_key == "where"}
    if is_ungrouped and all(id(node) in per_row or _find_child(node, scope) for node in outer):
        per_row = set(map(id, outer))
    nested = [inner for node in outer for inner in iter_aggregates(node)]
    for child, aggregates in _group_by_child([*nested, *(n for n in outer if id(n) in per_row)], scope).items():
        filters = [item for item in conditions if _find_branches(item, scope) == {child}]
        # A column of the totals would give an enclosing aggregate their grain, and so skip the rows with no child.
        if can_total(child, [*aggregates, *filters], scope) and not any(map(find_enclosing_aggregate, aggregates)):
            replace_row_aggregates(aggregates, child, filters, scope)
            continue
        for aggregate in aggregates:
            if _find_branches(aggregate, scope) != {child}:
                raise QuestionError(f"{format_prompt_sql(aggregate)} needs a GROUP BY, as it reads two child tables.")
            subquery = build_child_select([aggregate.copy()], child, [child.build_link(), *filters], scope)
            aggregate.replace(exp.Subquery(this=subquery))
    having = select.args.get("having")
    if is_ungrouped and having and not list_aggregates(select):
        select.where(having.pop().this, copy=False)


def _total_children(scope: JoinScope, conditions: list[exp.Expr]) -> None:
    """Aggregate each child on its own, where joining it would repeat the rows of another aggregate."""
    aggregates = list_aggregates(scope.select)
    listed = {scope.forest.find_branch(relation) for relation in find_row_relations(scope)}
    for child, own in _group_by_child(aggregates, scope).items():
        others = [node for node in aggregates if not any(node is item for item in own)]
        is_shared = any(not is_duplicate_insensitive(node) for node in others) or child.parent not in scope.forest.roots
        filters = [item for item in conditions if child in _find_branches(item, scope)]
        is_possible = child not in listed and can_total(child, [*own, *filters], scope)
        if is_shared and is_possible and all(is_decomposable(node, child, scope) for node in own):
            replace_group_aggregates(own, child, filters, scope)


def _group_by_child(aggregates: Iterable[exp.Expr], scope: JoinScope) -> dict[Relation, list[exp.Expr]]:
    groups = defaultdict(list)
    for aggregate in aggregates:
        if child := _find_child(aggregate, scope):
            groups[child].append(aggregate)
    return groups


def _find_child(aggregate: exp.Expr, scope: JoinScope) -> Relation | None:
    """Return the to-many relation that `aggregate` reads rows through, if there is exactly one."""
    branches = _find_branches(get_call(aggregate), scope)
    return branches.pop() if len(branches) == 1 else None


def _find_branches(node: exp.Expr, scope: JoinScope) -> set[Relation]:
    return {branch for r in scope.forest.find_relations(node) if (branch := scope.forest.find_branch(r))}
