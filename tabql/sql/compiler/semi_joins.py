"""Expand conditions on to-many relations into EXISTS.

A condition holds if some choice of child rows satisfies it, and a predicate on a child is false where there is none.
"""

from collections.abc import Collection

from sqlglot import exp

from tabql.core.schema import Schema
from tabql.sql.compiler.relations import (
    Relation,
    RelationForest,
    get_relation,
    join_conditions,
    split_conditions,
    untag_columns,
)

# `x NOT IN (...)`, `x IS NOT NULL` and the like parse as NOT too, and test one row.
_NEGATABLE_PREDICATES = (exp.In, exp.Is, exp.Between, exp.Like, exp.ILike, exp.Escape, exp.SimilarTo)
_STRICT_OPERATORS = (
    *(exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Like, exp.ILike),
    *(exp.Add, exp.Sub, exp.Mul, exp.Div, exp.Neg, exp.Cast, exp.Paren, exp.Not, exp.Distinct),
)


def expand_negations(
    condition: exp.Expr, forest: RelationForest, output: Collection[Relation], schema: Schema
) -> exp.Expr:
    """Rewrite `NOT (condition on a child)` and `child.key IS NULL` as NOT EXISTS.

    The query returns or aggregates rows of the `output` relations, so a negation tests each of those rows.
    """
    atoms = _list_atoms(condition)
    absent = {id(atom): _find_absent_relation(atom, schema) for atom in atoms}
    tested = forest.find_relations(*(atom for atom in atoms if not absent[id(atom)] and not _is_negation(atom)))
    for atom in atoms:
        if relation := absent[id(atom)]:
            body = relation.build_presence_test()
        elif _is_negation(atom):
            body = atom.this
        else:
            continue
        named = {r for r in forest.find_relations(body) if forest.find_branch(r)}
        # With `orders.year = 2024 AND refunds.id IS NULL`, both conditions are about the same order.
        shared = {r for r in tested if named.isdisjoint(r.lineage) and any(r in other.lineage for other in named)}
        bound = forest.add_ancestors({*output, *shared})
        if relation and relation.is_to_many:
            bound -= set(relation.iter_subtree())
        if any(forest.find_branch(r, bound) for r in named):
            body = expand_negations(body.copy(), forest, bound, schema)
            exists = expand_exists(body, forest, forest.add_to_one(bound, forest.find_relations(body)))
            negation = exp.Not(this=exists if isinstance(exists, exp.Exists) else exp.Paren(this=exists))
            condition = negation if atom is condition else condition
            atom.replace(negation)
    return condition


def expand_exists(
    condition: exp.Expr, forest: RelationForest, bound: Collection[Relation], nullable: Collection[Relation] = ()
) -> exp.Expr:
    """Return a copy of `condition` that reads only the relations in `bound`, of which `nullable` are LEFT JOINed."""
    if len(disjuncts := split_conditions(condition, exp.Or)) > 1:
        return join_conditions((expand_exists(item, forest, bound, nullable) for item in disjuncts), exp.Or)
    groups = _group_by_branch(split_conditions(condition), forest, bound)
    if len(groups) > 1:
        conditions = (join_conditions(item.copy() for item in items) for _, items in groups)
        return join_conditions(expand_exists(item, forest, bound, nullable) for item in conditions)
    [(branches, items)] = groups
    if not branches:
        return _require_rows(items[0], forest, nullable)
    branch = forest.sort_relations(branches)[0]
    inner_bound = forest.add_to_one({*bound, branch}, forest.find_relations(condition))
    presence = branch.build_presence_test()
    tests = [item.copy() for item in items if item != presence or forest.find_relations(item) != {branch}]
    inner = [expand_exists(join_conditions(tests), forest, inner_bound, nullable)] if tests else []
    joined = [r for r in branch.iter_subtree() if r in inner_bound]
    select = exp.Select(
        expressions=[exp.Literal.number(1)],
        from_=exp.From(this=branch.source.copy()),
        joins=[relation.build_left_join() for relation in joined[1:]],
        where=exp.Where(this=join_conditions([branch.build_link(), *inner])),
    )
    untag_columns(select, joined)
    without_rows = expand_exists(_assume_empty(condition, forest, branch), forest, bound, nullable)
    return join_conditions([exp.Exists(this=select), without_rows], exp.Or)


def is_strict(expression: exp.Expr, forest: RelationForest, relation: Relation) -> bool:
    """Whether `expression` is NULL, or is a false IS NOT NULL test, when `relation` has no row."""
    if isinstance(expression, exp.Not) and isinstance(expression.this, exp.Is) and expression.this.right == exp.Null():
        expression = expression.this.this
    for column, column_relation in forest.iter_columns(expression):
        node: exp.Expr = column
        while node is not expression and node.parent is not None and propagates_null(node):
            node = node.parent
        if node is expression and relation in column_relation.lineage:
            return True
    return False


def propagates_null(node: exp.Expr) -> bool:
    is_subject = node.arg_key == "this" and isinstance(node.parent, (exp.In, exp.Between))
    # `NULL NOT IN (empty subquery)` is true.
    has_subquery = node.parent is not None and node.parent.find(exp.Query, exp.Any, exp.All) is not None
    return (is_subject or isinstance(node.parent, _STRICT_OPERATORS)) and not has_subquery


def _require_rows(atom: exp.Expr, forest: RelationForest, nullable: Collection[Relation]) -> exp.Expr:
    """Keep `atom` from matching the NULLs with which a LEFT JOIN stands in for a missing child."""
    lineages = ([r for r in relation.lineage if r.is_to_many] for relation in forest.find_relations(atom))
    children = {lineage[-1] for lineage in lineages if lineage and lineage[-1] in nullable}
    tests = (r.build_presence_test() for r in forest.sort_relations(children) if not is_strict(atom, forest, r))
    return join_conditions([*tests, atom.copy()])


def _assume_empty(condition: exp.Expr, forest: RelationForest, branch: Relation) -> exp.Expr:
    for connector in (exp.Or, exp.And):
        if len(items := split_conditions(condition, connector)) > 1:
            return join_conditions((_assume_empty(item, forest, branch) for item in items), connector)
    return exp.false() if any(branch in r.lineage for r in forest.find_relations(condition)) else condition.copy()


def _group_by_branch(
    conjuncts: list[exp.Expr], forest: RelationForest, bound: Collection[Relation]
) -> list[tuple[set[Relation], list[exp.Expr]]]:
    """Merge the conjuncts that test the same child, so that they test the same row of it."""
    groups: list[tuple[set[Relation], list[exp.Expr]]] = []
    for conjunct in conjuncts:
        branches = {b for r in forest.find_relations(conjunct) if (b := forest.find_branch(r, bound))}
        related = [group for group in groups if group[0] & branches]
        merged = branches.union(*(g[0] for g in related)), [*(item for g in related for item in g[1]), conjunct]
        groups = [*(group for group in groups if not group[0] & branches), merged]
    return groups


def _list_atoms(condition: exp.Expr) -> list[exp.Expr]:
    if isinstance(condition, exp.Paren):
        return _list_atoms(condition.this)
    if isinstance(condition, (exp.And, exp.Or)):
        return [*_list_atoms(condition.left), *_list_atoms(condition.right)]
    return [condition]


def _is_negation(atom: exp.Expr) -> bool:
    return isinstance(atom, exp.Not) and not isinstance(atom.this, _NEGATABLE_PREDICATES)


def _find_absent_relation(atom: exp.Expr, schema: Schema) -> Relation | None:
    """Return the relation whose key `atom` tests with IS NULL, which is true only of a missing row."""
    if not isinstance(atom, exp.Is) or not isinstance(atom.expression, exp.Null):
        return None
    relation = get_relation(atom.this)
    if not (relation and relation.table and relation.step and (column := relation.table.get_column(atom.this.name))):
        return None
    is_key = (
        column.name in relation.step.destination_columns
        or any(join.target == relation.table.alias and column.name in join.keys for join in schema.joins)
        or (column is relation.table.columns[0] and not column.nulls)
    )
    return relation if is_key else None
