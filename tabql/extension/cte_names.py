"""Find the CTEs of the caller's statement, which shadow tables of the same name."""

from sqlglot import tokenize
from sqlglot.errors import TokenError
from sqlglot.tokens import TokenType

from tabql.utils.quoting import fold_identifier


def find_cte_names(statement: str) -> set[str]:
    """Return a superset of the case-folded names. Tokens suffice, and sqlglot can't parse every DuckDB statement."""
    try:
        tokens = tokenize(statement, "duckdb")
    except TokenError:
        return set()
    if not any(token.token_type == TokenType.WITH for token in tokens):
        return set()
    return {
        fold_identifier(token.text)
        for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if before.token_type in (TokenType.WITH, TokenType.RECURSIVE, TokenType.COMMA)
        and after.token_type in (TokenType.ALIAS, TokenType.L_PAREN)
        and token.token_type not in (TokenType.STRING, TokenType.HEREDOC_STRING)
    }
