"""Predicates and searches on a syntax tree that need no schema."""

from collections.abc import Iterator

from sqlglot import exp


def find_compared_strings(tree: exp.Expr) -> Iterator[tuple[exp.Column, exp.Literal]]:
    """Yield each column that is tested for equality with a string literal, with that literal."""
    for predicate in tree.find_all(exp.EQ, exp.NEQ, exp.In, exp.ArrayContains):
        subject = predicate.this.this if isinstance(predicate.this, exp.Mode) else predicate.this
        operands = predicate.expressions if isinstance(predicate, exp.In) else [predicate.expression]
        if isinstance(predicate, (exp.EQ, exp.NEQ)) and subject.is_string:
            subject, operands = predicate.expression, [subject]
        if isinstance(subject, exp.Column):
            yield from ((subject, item) for item in operands if isinstance(item, exp.Literal) and item.is_string)


def has_aggregate(node: exp.Expr) -> bool:
    """Whether an expression aggregates the rows of its own query."""
    descendants = node.walk(prune=lambda child: isinstance(child, (exp.Query, exp.Window)))
    return any(isinstance(child, exp.AggFunc) for child in descendants)


def is_required(predicate: exp.Expr, query: exp.Query) -> bool:
    """Whether every row of the query's result satisfies `predicate`."""
    clause = predicate.parent
    while isinstance(clause, (exp.And, exp.Paren)):
        clause = clause.parent
    return isinstance(clause, (exp.Where, exp.Having)) and clause.parent is query


def get_limit(query: exp.Expr) -> int | None:
    limit = query.args.get("limit")
    count = limit.expression if isinstance(limit, exp.Limit) and not limit.args.get("limit_options") else None
    return int(count.name) if isinstance(count, exp.Literal) and count.name.isdigit() else None


def get_group_keys(query: exp.Expr) -> list[exp.Expr]:
    return list(query.args["group"].expressions) if query.args.get("group") else []


def get_sort_keys(query: exp.Expr) -> list[exp.Expr]:
    return [ordered.this for ordered in query.args["order"].expressions] if query.args.get("order") else []


def resolve_output_reference(select: exp.Select, key: exp.Expr) -> exp.Expr:
    """Return the projection that an ORDER BY or GROUP BY key names by position or alias, or else `key`."""
    if isinstance(key, exp.Literal) and key.is_int and 0 < int(key.name) <= len(select.selects):
        preceding = select.selects[: int(key.name)]
        return key if any(map(expands_to_columns, preceding)) else preceding[-1].unalias()
    if isinstance(key, exp.Column) and not key.table:
        return next((item.unalias() for item in select.selects if item.alias.lower() == key.name.lower()), key)
    return key


def expands_to_columns(projection: exp.Expr) -> bool:
    return (projection.is_star and not isinstance(projection, exp.Query)) or projection.find(exp.Columns) is not None


def iter_output_selects(query: exp.Expr) -> Iterator[exp.Select]:
    """Yield the SELECTs whose projections are the columns of the result of `query`."""
    query = query.unnest()
    if isinstance(query, exp.SetOperation):
        yield from iter_output_selects(query.left)
        yield from iter_output_selects(query.right)
    elif isinstance(query, exp.Select):
        yield query


def collect_identifiers(tree: exp.Expr) -> set[str]:
    return {node.name.lower() for node in tree.find_all(exp.Identifier)}


def copy_with_ctes(select: exp.Select) -> exp.Select:
    """Copy a subquery, with the CTEs that are defined at the root of its tree."""
    copy, root = select.copy(), select.root()
    if select is not root and not copy.args.get("with_") and (ctes := root.args.get("with_")):
        copy.set("with_", ctes.copy())
    return copy
