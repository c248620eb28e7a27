"""Find a query's aggregate calls, and classify them and their arguments."""

from collections.abc import Iterator

from sqlglot import exp

from tabql.sql.dialect.calls import get_function_name

_MODIFIERS = (exp.Filter, exp.WithinGroup, exp.IgnoreNulls, exp.RespectNulls)
_CONDITIONS = (exp.Predicate, exp.Connector, exp.Not)
_DUPLICATE_INSENSITIVE = frozenset(
    """any_value approx_count_distinct arbitrary arg_max arg_min argmax argmin bit_and bit_or bool_and bool_or
    max max_by min min_by""".split()
)


def iter_aggregates(node: exp.Expr) -> Iterator[exp.Expr]:
    """Yield the outermost aggregates below `node`, each with its FILTER. Skip subqueries and window functions."""
    for child in list(node.iter_expressions()):
        if is_aggregate(child):
            yield child
        elif not isinstance(child, (exp.Query, exp.With)):
            yield from iter_aggregates(child)


def is_aggregate(node: exp.Expr) -> bool:
    """Whether `node` is a whole aggregate call, with its modifiers and without OVER."""
    is_wrapped = node.arg_key == "this" and isinstance(node.parent, (exp.Window, *_MODIFIERS))
    return not is_wrapped and isinstance(get_call(node), exp.AggFunc)


def get_call(aggregate: exp.Expr) -> exp.Expr:
    while isinstance(aggregate, _MODIFIERS):
        aggregate = aggregate.this
    return aggregate


def find_enclosing_aggregate(node: exp.Expr) -> exp.Expr | None:
    parent = node.parent
    while parent is not None and not isinstance(parent, exp.Query):
        if is_aggregate(parent):
            return parent
        parent = parent.parent
    return None


def is_duplicate_insensitive(aggregate: exp.Expr) -> bool:
    """Whether repeating a row leaves the result unchanged."""
    call = get_call(aggregate)
    arguments = [node.this if isinstance(node, exp.Order) else node for node in call.iter_expressions()]
    if any(isinstance(argument, exp.Distinct) for argument in arguments):
        return True
    is_top_n = any(argument.is_int for argument in arguments[1:])  # max(x, 3) is a list of three values.
    return not is_top_n and get_function_name(call) in _DUPLICATE_INSENSITIVE


def find_condition(node: exp.Expr, aggregate: exp.Expr) -> exp.Expr | None:
    """Return the outermost condition of `aggregate` that contains `node`. None if `node` is part of its value."""
    condition = None
    while node is not aggregate and (parent := node.parent) is not None:
        is_test = node.arg_key == "this" and isinstance(parent, (exp.If, exp.Where, exp.CountIf))
        if is_test or isinstance(node, _CONDITIONS):
            condition = node
        node = parent
    return condition


def get_filter(aggregate: exp.Expr) -> exp.Where | None:
    return aggregate.expression if isinstance(aggregate, exp.Filter) else None


def add_filter(aggregate: exp.Expr, condition: exp.Expr) -> exp.Expr:
    """Restrict `aggregate` to the rows that satisfy `condition`, in place. Return the node that now holds it."""
    if where := get_filter(aggregate):
        where.set("this", exp.and_(where.this, condition, copy=False))
        return aggregate
    filtered = aggregate.replace(exp.Filter(expression=exp.Where(this=condition)))
    filtered.set("this", aggregate)
    return filtered
