"""Split SQL text into tokens and statements with DuckDB's tokenizer."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import duckdb


@dataclass(frozen=True)
class Token:
    text: str
    """Includes the trailing whitespace, so that joining the tokens restores the statement."""
    kind: str

    @property
    def word(self) -> str:
        return self.text.strip().lower()

    @property
    def value(self) -> str:
        """The content of a quoted identifier or string literal. Any other token is folded to lower case."""
        text = self.text.strip()
        return text[1:-1].replace(text[0] * 2, text[0]) if text[0] in "'\"" else text.lower()


def tokenize_sql(sql: str) -> list[Token]:
    """Each comment is replaced with a space."""
    data = sql.encode()  # DuckDB's offsets are in bytes.
    tokens: list[Token] = []
    for (start, kind), (end, _) in pairwise([*duckdb.tokenize(sql), (len(data), duckdb.token_type.comment)]):
        if kind != duckdb.token_type.comment:
            tokens.append(Token(data[start:end].decode(), kind.name))
        elif tokens:
            tokens[-1] = Token(tokens[-1].text + " ", tokens[-1].kind)
    return tokens


def join_tokens(tokens: Sequence[Token]) -> str:
    return "".join(token.text for token in tokens).strip()


def split_statements(sql: str) -> list[str]:
    statements: list[list[Token]] = [[]]
    for token in tokenize_sql(sql):
        if token.word == ";":
            statements.append([])
        else:
            statements[-1].append(token)
    return [join_tokens(tokens) for tokens in statements if tokens]


def find_closing_parenthesis(tokens: Sequence[Token], start_index: int) -> int | None:
    """Return the index of the token that closes the "(" at `start_index`, or None if it is never closed."""
    depth = 0
    for index in range(start_index, len(tokens)):
        depth += {"(": 1, ")": -1}.get(tokens[index].word, 0)
        if depth == 0:
            return index
    return None
