"""Translate calls to other databases' functions, such as nvl() and iif(), which DuckDB does not have."""

import sqlglot
from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.schema import Schema
from tabql.sql.dialect.calls import load_function_names
from tabql.sql.parser import parse_expression
from tabql.sql.printer import format_sql
from tabql.sql.validator import is_allowed_function, is_table_function


def repair_functions(tree: exp.Query, schema: Schema) -> list[str]:
    for call in reversed(list(tree.find_all(exp.Anonymous))):
        if is_allowed_function(call.name) or call.name in load_function_names("refused") or is_table_function(call):
            continue
        # Placeholders keep sqlglot from rewriting the arguments too. It needs to see literals, such as formats.
        arguments = {f"argument_{index}": argument for index, argument in enumerate(call.expressions)}
        operands = [item.copy() if isinstance(item, exp.Literal) else exp.column(k) for k, item in arguments.items()]
        template = format_sql(exp.Anonymous(this=call.name, expressions=operands))
        try:
            [sql] = sqlglot.transpile(template, "duckdb", unsupported_level=sqlglot.ErrorLevel.RAISE)
            translation = exp.Paren(this=parse_expression(sql))
        except (sqlglot.errors.SqlglotError, QuestionError, AttributeError, IndexError, TypeError, ValueError):
            continue  # sqlglot raises built-in errors for a wrong argument count. The validator reports the call.
        if translation.this == parse_expression(template):
            continue
        for column in list(translation.find_all(exp.Column)):
            column.replace(_parenthesize(arguments.get(column.name, column).copy()))
        call.replace(_parenthesize(translation.this))
    return []


def _parenthesize(node: exp.Expr) -> exp.Expr:
    return exp.Paren(this=node) if isinstance(node, (exp.Binary, exp.Unary, exp.Predicate)) else node
