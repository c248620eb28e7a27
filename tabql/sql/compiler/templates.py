"""Build expressions from SQL templates."""

from functools import lru_cache

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.sql.parser import parse_expression

MAX_OPERAND_NODES, MAX_QUERY_NODES = 1_000, 10_000
"""A form repeats its arguments, so nested forms grow exponentially."""

_OPERATORS = (exp.Binary, exp.Unary, exp.Predicate, exp.AtTimeZone)


def build_expression(template: str, **operands: exp.Expr) -> exp.Expr:
    """Parse `template`, and put a copy of each operand in place of the column of its name."""
    holder = exp.Paren(this=_parse_template(template).copy())
    for column in list(holder.find_all(exp.Column)):
        if column.name in operands:
            replace_operand(column, operands[column.name].copy())
    return holder.this.pop()


def replace_operand(node: exp.Expr, replacement: exp.Expr) -> None:
    """Add parentheses where an operator around `node` could otherwise bind more tightly than that of `replacement`."""
    check_node_count(count_nodes(replacement), MAX_OPERAND_NODES)
    parent = node.parent
    binds_loosely = isinstance(parent, (exp.Paren, exp.Or)) or (
        isinstance(parent, exp.And) and not isinstance(replacement, exp.Or)
    )
    is_operand = isinstance(parent, (*_OPERATORS, exp.Bracket)) and not binds_loosely
    is_operation = isinstance(replacement, _OPERATORS) and not isinstance(replacement, exp.Paren)
    node.replace(exp.Paren(this=replacement) if is_operand and is_operation else replacement)


def count_nodes(node: exp.Expr) -> int:
    return sum(1 for _ in node.walk())


def check_node_count(node_count: int, max_count: int) -> None:
    if node_count > max_count:
        raise QuestionError(f"A period or analytic form expands to more than {max_count:,} syntax nodes. Simplify it.")


@lru_cache(maxsize=1024)
def _parse_template(template: str) -> exp.Expr:
    return parse_expression(template)
