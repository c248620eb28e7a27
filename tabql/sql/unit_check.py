"""Warn about a query that may give a result in another unit than the taught one."""

import math

from sqlglot import exp

from tabql.core.query import Annotations
from tabql.core.schema import Unit
from tabql.sql.scope import NameResolver


def annotate_units(resolver: NameResolver, annotations: Annotations) -> None:
    for node, binding in resolver.iter_bindings():
        unit = binding.column.unit
        if unit and not _is_scale_safe(node, unit, resolver):
            annotations.warnings.append(
                f"{binding.column.header!r} is in {unit.stored}, and the SQL uses it without converting to {unit.reported}."
            )


def _is_scale_safe(reference: exp.Column, unit: Unit, resolver: NameResolver) -> bool:
    """Whether the query converts `reference`, or its result is the same in either unit."""
    node: exp.Expr = reference
    while (parent := node.parent) is not None and not isinstance(parent, exp.Select):
        is_sort_key = isinstance(parent, exp.Ordered) or (
            isinstance(parent, (exp.ArgMax, exp.ArgMin)) and node.arg_key == "expression"
        )
        if is_sort_key or isinstance(parent, (exp.Count, exp.Is, exp.Group)):
            return True
        if _has_factor(parent, unit.factor):
            return True
        others = [child for child in parent.iter_expressions() if child is not node]
        if isinstance(parent, exp.Predicate):
            return all(_is_comparable(other, unit, resolver) for other in others)
        if isinstance(parent, exp.Div) and _has_unit(others[0], unit, resolver):
            return True
        node = parent
    # A subquery passes the value on. Its outer query must then convert it, or compare it with a value in `unit`.
    select = node.parent
    return (
        select is not None
        and select.parent is not None
        and node.arg_key == "expressions"
        and (
            any(_has_factor(other, unit.factor) for other in resolver.tree.find_all(exp.Div, exp.Mul))
            or _has_unit(select.find_ancestor(exp.Predicate), unit, resolver, excluded=select)
        )
    )


def _is_comparable(operand: exp.Expr, unit: Unit, resolver: NameResolver) -> bool:
    is_converted = _has_factor(operand.unnest(), 1 / unit.factor)
    return _get_number(operand) == 0 or is_converted or _has_unit(operand, unit, resolver)


def _has_unit(node: exp.Expr | None, unit: Unit, resolver: NameResolver, excluded: exp.Expr | None = None) -> bool:
    references = resolver.iter_bindings(node) if node else ()
    return any(
        binding.column.unit == unit and reference.parent_select is not excluded for reference, binding in references
    )


def _has_factor(node: exp.Expr, divisor: float) -> bool:
    """Whether `node` divides by `divisor`, or multiplies by its reciprocal."""
    if isinstance(node, exp.Div):
        return math.isclose(_get_number(node.expression), divisor)
    return isinstance(node, exp.Mul) and any(math.isclose(_get_number(x), 1 / divisor) for x in node.iter_expressions())


def _get_number(node: exp.Expr) -> float:
    while isinstance(node, (exp.Cast, exp.Paren)):
        node = node.this
    return float(node.name) if isinstance(node, exp.Literal) and node.is_number else math.nan
