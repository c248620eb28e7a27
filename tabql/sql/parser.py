"""Parse one query."""

import logging
import re

from sqlglot import exp
from sqlglot.dialects.duckdb import DuckDB
from sqlglot.errors import ParseError

from tabql.core.errors import QuestionError
from tabql.sql.dialect.parser import FaithfulParser
from tabql.sql.printer import format_sql

MAX_LENGTH = 10_000
_KEYWORD = re.compile(r"\w*|CURRENT ROW|NO OTHERS|(?!.*(--|/\*))[-+*/%^&|<>=!~@]+", re.IGNORECASE)
_QUOTED_NODES = (exp.Literal, exp.ByteString, exp.RawString, exp.Identifier, exp.Anonymous)
_DIALECT = DuckDB()

# Without a handler, Python prints sqlglot's warnings to stderr.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())


def parse_query(sql: str) -> exp.Query:
    """Return a SELECT or a set operation, which can take a WITH clause. It is not validated."""
    if len(sql) > MAX_LENGTH:
        raise QuestionError(f"The query is longer than {MAX_LENGTH:,} characters.")
    if "\0" in sql:
        raise QuestionError("The query contains a NUL character.")
    try:
        statements = FaithfulParser(dialect=_DIALECT).parse(_DIALECT.tokenize(sql), sql)
        trees = [tree for tree in statements if tree and not isinstance(tree, exp.Semicolon)]
        for tree in trees:
            format_sql(tree)
    except ParseError as error:
        near = f" near {error.errors[0]['highlight']!r}" if error.errors else ""
        raise QuestionError(f"The query has a syntax error{near}.") from error
    except Exception as error:  # sqlglot raises built-in errors on malformed input, some only when it prints the tree.
        raise QuestionError("The query can't be parsed.") from error
    if len(trees) != 1 or not isinstance(trees[0], exp.Query):
        raise QuestionError("Only a single SELECT query is allowed.")
    _reject_raw_text(trees[0])
    return _unwrap_query(trees[0])


def parse_expression(sql: str) -> exp.Expr:
    return parse_query(f"SELECT ({sql})").selects[0].this.pop()


def _reject_raw_text(tree: exp.Expr) -> None:
    """sqlglot takes some quoted tokens for keywords and prints them unquoted, as SQL that no validator has seen."""
    for node in tree.walk():
        for value in () if isinstance(node, _QUOTED_NODES) else node.args.values():
            if isinstance(value, str) and not _KEYWORD.fullmatch(value):
                raise QuestionError(f"The query has a syntax error near {value!r}.")


def _unwrap_query(query: exp.Query) -> exp.Query:
    """Remove the parentheses around a whole query. Clauses that follow them become those of the inner query."""
    if not isinstance(query, exp.Subquery):
        return query
    clauses = {key: value for key, value in query.args.items() if value and key != "this"}
    inner = _unwrap_query(query.this) if isinstance(query.this, exp.Query) else query.this
    if not isinstance(inner, exp.Query) or (clauses and any(map(inner.args.get, ("order", "limit", *clauses)))):
        source = exp.From(this=exp.Subquery(this=inner, alias=clauses.pop("alias", None)))
        return exp.Select(expressions=[exp.Star()], from_=source, **clauses)
    if "alias" in clauses:
        raise QuestionError("The query has a syntax error after its closing parenthesis.")
    for key, value in clauses.items():
        inner.set(key, value)
    return inner.pop()
