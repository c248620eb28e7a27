"""Limit the size of a value that a function builds from a number, such as repeat('x', n).

DuckDB allocates such a value in one step, outside its memory limit, and does not check for an interrupt meanwhile.
The executor's watchdog therefore can't stop it.
"""

import re

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.sql.dialect.calls import get_function_name
from tabql.sql.parser import parse_expression
from tabql.sql.printer import format_sql
from tabql.sql.validator import is_table_function
from tabql.utils.quoting import quote_literal

MAX_GENERATED_SIZE = 10_000
"""Characters or list elements in one value. DuckDB computes 2,048 values at a time."""

_MAX_NESTING_DEPTH = 3
"""Each check repeats the arguments of its call, so the SQL grows exponentially with the depth."""
_SERIES_FUNCTIONS = ("generate_series", "range")
_LENGTH_FUNCTIONS = ("array_resize", "bitstring", "list_resize", "lpad", "rpad")
# A width or precision of five or more digits, or one that is taken from an argument.
_LARGE_WIDTH_PATTERNS = {"printf": r"%[-+ #,_.$\d]*(\d{5}|\*)", "format": r"\{\w*:[^}]*(\d{5}|\{)"}
_LIMITED_FUNCTIONS = {*_SERIES_FUNCTIONS, *_LENGTH_FUNCTIONS, *_LARGE_WIDTH_PATTERNS, "repeat"}


def limit_generated_sizes(tree: exp.Query) -> None:
    """Raise `QuestionError` for a constant size above the limit, and add a run-time check for any other size."""
    calls = [node for node in tree.find_all(exp.Anonymous) if _is_limited(node)]
    for call in calls:
        depth, ancestor = 1, call.parent
        while ancestor is not None:
            depth, ancestor = depth + _is_limited(ancestor), ancestor.parent
        if depth > _MAX_NESTING_DEPTH:
            raise QuestionError(f"{call.name}() is nested in more than {_MAX_NESTING_DEPTH - 1} calls like it.")
    conditions = [_build_size_condition(call.name, call.expressions) for call in calls]
    for call, condition in reversed(list(zip(calls, conditions, strict=True))):
        message = f"{call.name}() would build a value with more than {MAX_GENERATED_SIZE:,} characters or elements."
        message += " In FROM, it has no limit." if call.name in _SERIES_FUNCTIONS else ""
        if condition is True:
            raise QuestionError(message)
        if condition:
            # Inner calls have their checks by now. A check around the whole call would not prevent constant folding.
            condition = _build_size_condition(call.name, call.expressions)
            checked = next((item for item in call.expressions if not item.is_string), call.expressions[0])
            sql = f"CASE WHEN {condition} THEN error({quote_literal(message)}) ELSE {format_sql(checked)} END"
            checked.replace(parse_expression(sql))


def _is_limited(node: exp.Expr) -> bool:
    return get_function_name(node) in _LIMITED_FUNCTIONS and bool(node.expressions) and not is_table_function(node)


def _build_size_condition(name: str, arguments: list[exp.Expr]) -> str | bool:
    """Return whether the value is too large if the arguments are literals, or else the SQL that decides it."""
    first = arguments[0]
    if any(isinstance(argument, (exp.PropertyEQ, exp.Kwarg)) for argument in arguments):
        raise QuestionError(f"{name}() is allowed only with positional arguments.")
    if pattern := _LARGE_WIDTH_PATTERNS.get(name):
        if first.is_string:
            return bool(re.search(pattern, first.name))
        return f"regexp_matches({format_sql(first)}, {quote_literal(pattern)})"
    if name in _SERIES_FUNCTIONS:
        return _build_series_condition(arguments)
    if len(arguments) < 2:
        return False
    count = arguments[1]
    if name in _LENGTH_FUNCTIONS or first.is_string:
        factor = max(len(first.name), 1) if name == "repeat" else 1
        if count.is_number:
            return float(count.to_py()) * factor > MAX_GENERATED_SIZE
        return f"{_cast(count, 'DOUBLE')} > {MAX_GENERATED_SIZE // factor}"
    return f"length({_cast(first, 'VARCHAR')}) * {_cast(count, 'DOUBLE')} > {MAX_GENERATED_SIZE}"


def _build_series_condition(arguments: list[exp.Expr]) -> str | bool:
    zero, one = exp.Literal.number(0), exp.Literal.number(1)
    operands = [zero, *arguments, one] if len(arguments) == 1 else [*arguments, one][:3]
    if all(operand.is_number for operand in operands):
        first, last, increment = (float(operand.to_py()) for operand in operands)
        return increment != 0 and (last - first) / increment > MAX_GENERATED_SIZE
    if operands[2].is_number:
        start, stop, step = (_cast(operand, "DOUBLE") for operand in operands)
    elif isinstance(operands[2], exp.Interval):
        start, stop, step = map("epoch({})".format, map(_cast, operands, ("TIMESTAMP", "TIMESTAMP", "INTERVAL")))
    else:  # The operands can be numbers or times.
        start, stop, step = (
            f"coalesce(TRY_CAST({text} AS DOUBLE), epoch(TRY_CAST({text} AS {type_name})))"
            for operand, type_name in zip(operands, ("TIMESTAMP", "TIMESTAMP", "INTERVAL"), strict=True)
            for text in [_cast(operand, "VARCHAR")]
        )
    return f"({stop} - {start}) / nullif({step}, 0) > {MAX_GENERATED_SIZE}"


def _cast(operand: exp.Expr, type_name: str) -> str:
    return f"CAST({format_sql(operand)} AS {type_name})"
