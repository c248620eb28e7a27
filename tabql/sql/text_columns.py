"""Find where a query uses a text column as the numbers, dates or lists that it holds. Elsewhere it stays text."""

import re
from functools import lru_cache

import duckdb
from sqlglot import exp

from tabql.core.schema import Column
from tabql.sql.printer import format_sql
from tabql.sql.scope import NameResolver
from tabql.sql.tree import get_sort_keys, iter_output_selects, resolve_output_reference
from tabql.sql.validator import get_function_name

_ARITHMETIC = (exp.Add, exp.Sub, exp.Mul, exp.Div, exp.IntDiv, exp.Mod, exp.Neg, exp.Pow, exp.Interval)
_EQUALITY = (exp.EQ, exp.NEQ, exp.In, exp.NullSafeEQ, exp.NullSafeNEQ)
_INEQUALITY = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
_WRAPPERS = (exp.Paren, exp.Alias, exp.Subquery, exp.Distinct, exp.Order, exp.Window, exp.Filter, exp.IgnoreNulls)
_CHOICES = {"coalesce", "ifnull", "nullif"}
_ARG_EXTREMA = {"arg_max", "arg_min", "argmax", "argmin", "max_by", "min_by", "arg_max_null", "arg_min_null"}
# These return one of the values of their first argument.
_SELECTORS = _ARG_EXTREMA | set("any_value first first_value lag last last_value lead mode nth_value".split())
# These accept text too, but compare it by characters or take it for a format.
_ORDER_DEPENDENT = set("greatest least max median min quantile quantile_disc strftime".split())
_LIST_FUNCTIONS = re.compile(r"len|length|unnest|flatten|(list|array)_\w+")
_LIST_OPERATORS = (
    exp.Bracket,
    exp.Explode,
    exp.Unnest,
    exp.Any,
    exp.ArrayContains,
    exp.ArrayContainsAll,
    exp.ArrayOverlaps,
)
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T][\d:.]+)?")
_TYPES = {"integer": "BIGINT", "number": "DOUBLE", "date": "DATE", "timestamp": "TIMESTAMP", "list": "VARCHAR[]"}


def separate_sort_keys(resolver: NameResolver) -> bool:
    """Give each ordering a reference of its own, so that the shown value can stay text. Return whether any changed."""
    is_changed = False
    for select in list(resolver.tree.find_all(exp.Select)):
        for key in get_sort_keys(select):
            target = resolve_output_reference(select, key)
            binding = resolver.resolve_column(target)
            if target is not key and ((binding and binding.column.is_converted) or _is_extreme_code(target, resolver)):
                key.replace(target.copy())
                is_changed = True
    for select in iter_output_selects(resolver.tree):
        references = {node.name.lower() for node in select.find_all(exp.Column)}
        for item in select.selects:
            if _is_extreme_code(call := item.unalias(), resolver) and item.alias.lower() not in references:
                function = exp.ArgMax if isinstance(call, exp.Max) else exp.ArgMin
                call.replace(function(this=call.this.copy(), expression=call.this.copy()))
                is_changed = True
    return is_changed


def _is_extreme_code(node: exp.Expr, resolver: NameResolver) -> bool:
    binding = (
        resolver.resolve_column(node.this) if isinstance(node, (exp.Min, exp.Max)) and not node.expressions else None
    )
    return binding is not None and binding.column.conversion.may_be_code


def is_typed_use(node: exp.Expr, column: Column, resolver: NameResolver, root: exp.Expr | None = None) -> bool:
    """Whether `node`, which evaluates to cells of `column`, is used as their type. Nothing above `root` counts."""
    parent = node.parent
    if parent is None or node is root:
        return False
    choice, siblings = _find_choice(node)
    if choice is not None:
        if any(sibling.is_string for sibling in siblings):
            return False  # The query handles the text itself.
        return any(sibling.is_number for sibling in siblings) or is_typed_use(choice, column, resolver, root)
    if _is_passed_through(node, parent):
        return is_typed_use(parent, column, resolver, root)
    if column.kind == "list":
        is_list_function = isinstance(parent, exp.Func) and _LIST_FUNCTIONS.fullmatch(get_function_name(parent) or "")
        return bool(is_list_function) or isinstance(parent, _LIST_OPERATORS)
    if isinstance(parent, (*_ARITHMETIC, exp.Ordered, exp.Extract, exp.AtTimeZone)):
        return True
    if isinstance(parent, exp.Cast):
        types = exp.DataType.NUMERIC_TYPES if column.is_numeric else exp.DataType.TEMPORAL_TYPES
        return not isinstance(parent, exp.TryCast) and parent.to.is_type(*types)
    if isinstance(parent, (*_EQUALITY, *_INEQUALITY)):
        operands = [operand for operand in parent.iter_expressions() if operand is not node]
        return any(_is_typed_operand(operand, column, resolver, isinstance(parent, _EQUALITY)) for operand in operands)
    return isinstance(parent, exp.Func) and _is_typed_argument(node, parent)


def is_null_test(node: exp.Column) -> bool:
    return isinstance(node.parent, (exp.Is, exp.Count))


def _find_choice(node: exp.Expr) -> tuple[exp.Expr | None, list[exp.Expr]]:
    """Return the CASE, if() or coalesce() that can evaluate to `node`, and the other values that it chooses from."""
    parent = node.parent
    if isinstance(parent, exp.If) and node.arg_key != "this":
        parent = parent.parent if isinstance(parent.parent, exp.Case) and parent.arg_key == "ifs" else parent
    elif not (isinstance(parent, exp.Case) and node.arg_key == "default"):
        is_choice = isinstance(parent, exp.Func) and get_function_name(parent) in _CHOICES
        return (parent, list(parent.iter_expressions())) if parent and is_choice else (None, [])
    branches = parent.args["ifs"] if isinstance(parent, exp.Case) else [parent]
    values = [parent.args.get("default"), *(branch.args.get(key) for branch in branches for key in ("true", "false"))]
    return parent, [value for value in values if value is not None]


def _is_passed_through(node: exp.Expr, parent: exp.Expr) -> bool:
    if isinstance(parent, _WRAPPERS):
        return node.arg_key == "this" or isinstance(parent, exp.Distinct)
    if isinstance(parent, exp.Select):  # The projection of a scalar or IN subquery.
        return node.arg_key == "expressions" and len(parent.selects) == 1
    is_selector = isinstance(parent, exp.Func) and get_function_name(parent) in _SELECTORS
    return is_selector and node is next(parent.iter_expressions())


def _is_typed_operand(operand: exp.Expr, column: Column, resolver: NameResolver, is_equality: bool) -> bool:
    if operand.is_string:
        return not column.is_numeric and bool(_ISO_DATE.fullmatch(operand.name))
    while isinstance(operand, (exp.Subquery, exp.Paren, exp.Alias, exp.Select, exp.Any, exp.All)):
        operand = operand.selects[0] if isinstance(operand, exp.Select) and operand.selects else operand.this
    if binding := resolver.resolve_column(operand):
        return not is_equality if binding.column.is_converted else binding.column.kind != "text"
    if isinstance(operand, exp.Column):  # A derived column has an unknown type, unless an aggregate can have made it.
        return not is_equality or resolver.tree.find(exp.Min, exp.Max, exp.Avg, exp.Sum) is not None
    sample = operand.copy()
    for node, sample_node in zip(list(operand.find_all(exp.Column)), list(sample.find_all(exp.Column)), strict=True):
        sample_node.replace(_build_typed_null(node, resolver, operand))
    return _infer_type(format_sql(sample)) not in (None, "VARCHAR")


def _build_typed_null(node: exp.Column, resolver: NameResolver, root: exp.Expr) -> exp.Expr:
    binding = resolver.resolve_column(node)
    if binding is None:
        return exp.null()
    column = binding.column
    is_text = column.is_converted and not is_typed_use(node, column, resolver, root)
    return exp.cast(exp.null(), "VARCHAR" if is_text else _TYPES.get(column.kind, "VARCHAR"), dialect="duckdb")


def _is_typed_argument(node: exp.Expr, function: exp.Func) -> bool:
    """Whether `function` orders this argument, or DuckDB has no overload of it that takes text there."""
    if get_function_name(function) in _ORDER_DEPENDENT | _ARG_EXTREMA:
        return True

    def binds_with(type_name: str) -> bool:
        call = function.copy()
        for argument, copy in zip(function.iter_expressions(), list(call.iter_expressions()), strict=True):
            if argument is node or argument.find(exp.Column):
                copy.replace(exp.cast(exp.null(), type_name) if argument is node else exp.null())
        return _infer_type(format_sql(call)) is not None

    return not binds_with("VARCHAR") and (binds_with("INT") or binds_with("DATE"))


@lru_cache(maxsize=4096)
def _infer_type(expression: str) -> str | None:
    """Return the type of an expression that has passed the validator, or None if it does not bind."""
    try:
        with duckdb.connect(config={"enable_external_access": False, "threads": 1}) as connection:
            return str(connection.sql(f"SELECT {expression}").types[0])
    except duckdb.Error:
        return None
