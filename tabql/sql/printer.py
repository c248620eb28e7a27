"""Print a syntax tree as DuckDB SQL."""

from sqlglot import ErrorLevel, exp, tokenize
from sqlglot.tokens import TokenType

from tabql.sql.dialect.generator import FaithfulGenerator

_CASE_SENSITIVE_TOKENS = (TokenType.STRING, TokenType.BYTE_STRING, TokenType.HEREDOC_STRING, TokenType.IDENTIFIER)


def format_sql(tree: exp.Expr) -> str:
    generator = FaithfulGenerator(
        dialect="duckdb", normalize_functions="lower", comments=False, unsupported_level=ErrorLevel.IGNORE
    )
    return str(generator.generate(tree))


def format_prompt_sql(tree: exp.Expr) -> str:
    """Print with lower-case keywords, which take a fifth fewer tokens."""
    sql = format_sql(tree)
    characters = list(sql)
    for token in tokenize(sql, "duckdb"):
        text = sql[token.start : token.end + 1]
        if token.token_type not in _CASE_SENSITIVE_TOKENS and text.isascii():
            characters[token.start : token.end + 1] = text.lower()
    return "".join(characters)
