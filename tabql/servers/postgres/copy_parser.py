"""Parse COPY ... TO STDOUT, in PostgreSQL's current syntax and in the older one without parentheses."""

from collections import deque
from dataclasses import dataclass

from pg_mimic.errors import PgError

from tabql.servers.common.guard import READ_ONLY_MESSAGE
from tabql.servers.postgres import variables
from tabql.servers.postgres.errors import (
    FEATURE_NOT_SUPPORTED,
    INVALID_PARAMETER_VALUE,
    READ_ONLY_TRANSACTION,
    SYNTAX_ERROR,
)
from tabql.servers.postgres.lexer import Token, find_closing_parenthesis, join_tokens

_USAGE = "Expected COPY (query) TO STDOUT or COPY table TO STDOUT, optionally followed by (option value, ...)."
_TEXT_OPTIONS = {"format", "encoding", "header", "delimiter", "null"}
_OPTIONS_BY_FORMAT = {
    "binary": {"format", "encoding"},
    "text": _TEXT_OPTIONS,
    "csv": _TEXT_OPTIONS | {"quote", "escape", "force_quote"},
}
_BOOLEANS = dict.fromkeys(("true", "on", "1"), True) | dict.fromkeys(("false", "off", "0"), False)
# In the text format these characters follow a backslash, so an escaped delimiter would be ambiguous.
_TEXT_ESCAPE_CHARACTERS = "\\.abcdefghijklmnopqrstuvwxyz0123456789"


@dataclass(frozen=True)
class CopyOptions:
    format: str
    header: bool
    delimiter: str
    null: str
    quote: str
    escape: str
    force_quote: tuple[str, ...]
    """Column names, or "*" for all columns."""


def parse_copy(tokens: list[Token]) -> tuple[str, CopyOptions]:
    """Return the query and the options. The caller must still pass the query through the SQL guard."""
    words = [token.word for token in tokens]
    if words[1:2] == ["("]:
        end_index = _find_group_end(tokens, 1)
        query, rest = join_tokens(tokens[2:end_index]), tokens[end_index + 1 :]
    else:
        end_index = next((index for index, word in enumerate(words) if word in ("(", "to", "from")), len(words))
        table, columns, rest = join_tokens(tokens[1:end_index]), "*", tokens[end_index:]
        if rest and rest[0].word == "(":
            end_index = _find_group_end(rest, 0)
            columns, rest = join_tokens(rest[1:end_index]), rest[end_index + 1 :]
        query = f"SELECT {columns} FROM {table}"
    if len(rest) < 2 or not query:
        raise PgError(SYNTAX_ERROR, _USAGE)
    if [token.word for token in rest[:2]] != ["to", "stdout"]:
        raise PgError(READ_ONLY_TRANSACTION, f"{READ_ONLY_MESSAGE} COPY can only write TO STDOUT.")
    rest = rest[3:] if rest[2:] and rest[2].word == "with" else rest[2:]
    try:
        is_parenthesized = rest and (rest[0].word, rest[-1].word) == ("(", ")")
        options = _parse_options(deque(rest[1:-1])) if is_parenthesized else _parse_legacy_options(deque(rest))
    except IndexError as error:
        raise PgError(SYNTAX_ERROR, _USAGE) from error
    return query, _validate_options(options)


def _find_group_end(tokens: list[Token], start_index: int) -> int:
    if (end_index := find_closing_parenthesis(tokens, start_index)) is None:
        raise PgError(SYNTAX_ERROR, _USAGE)
    return end_index


def _parse_options(tokens: deque[Token]) -> dict[str, list[str]]:
    options = {}
    while tokens:
        name = tokens.popleft().value
        if not tokens or tokens[0].word == ",":
            options[name] = ["true"]
        elif _skip_token(tokens, "("):
            options[name] = _read_list(tokens)
            _skip_token(tokens, ")")
        else:
            options[name] = [_read_value(tokens)]
        if tokens and not _skip_token(tokens, ","):
            raise PgError(SYNTAX_ERROR, _USAGE)
    return options


def _parse_legacy_options(tokens: deque[Token]) -> dict[str, list[str]]:
    options = {}
    while tokens:
        name = tokens.popleft().word
        if name in ("binary", "csv"):
            options["format"] = [name]
        elif name == "header":
            options[name] = ["true"]
        elif name == "force" and _skip_token(tokens, "quote"):
            options["force_quote"] = _read_list(tokens)
        else:
            _skip_token(tokens, "as")
            options[name] = [_read_value(tokens)]
    return options


def _skip_token(tokens: deque[Token], word: str) -> bool:
    is_next = bool(tokens) and tokens[0].word == word
    if is_next:
        tokens.popleft()
    return is_next


def _read_list(tokens: deque[Token]) -> list[str]:
    values = [_read_value(tokens)]
    while _skip_token(tokens, ","):
        values.append(_read_value(tokens))
    return values


def _read_value(tokens: deque[Token]) -> str:
    token = tokens.popleft()
    if token.word.startswith("e'"):  # An escape string, as in DELIMITER E'\t'.
        try:
            return (
                Token(token.text[1:], token.kind).value.encode("latin-1", "backslashreplace").decode("unicode_escape")
            )
        except UnicodeDecodeError as error:
            raise PgError(SYNTAX_ERROR, f"Invalid escape sequence in {token.text.strip()}.") from error
    return token.value


def _validate_options(parsed: dict[str, list[str]]) -> CopyOptions:
    values = {name: value_list[0] for name, value_list in parsed.items()}
    copy_format = values.get("format", "text").lower()
    if copy_format not in _OPTIONS_BY_FORMAT:
        raise PgError(INVALID_PARAMETER_VALUE, f"COPY format must be text, csv or binary, not {copy_format!r}.")
    if unsupported := sorted(values.keys() - _OPTIONS_BY_FORMAT[copy_format]):
        raise PgError(FEATURE_NOT_SUPPORTED, f"COPY option {unsupported[0]} is not supported in format {copy_format}.")
    variables.normalize_value("client_encoding", values.get("encoding", "utf8"))
    if (header := _BOOLEANS.get(values.get("header", "false").lower())) is None:
        raise PgError(INVALID_PARAMETER_VALUE, f"COPY option header must be true or false, not {values['header']!r}.")
    is_csv = copy_format == "csv"
    delimiter, null = values.get("delimiter", "," if is_csv else "\t"), values.get("null", "" if is_csv else "\\N")
    quote = values.get("quote", '"')
    escape = values.get("escape", quote)
    for name, character in {"delimiter": delimiter, "quote": quote, "escape": escape}.items():
        if len(character.encode()) != 1 or character in "\r\n":
            raise PgError(INVALID_PARAMETER_VALUE, f"COPY option {name} must be one ASCII character, not a line break.")
    if delimiter in (quote if is_csv else _TEXT_ESCAPE_CHARACTERS):
        raise PgError(INVALID_PARAMETER_VALUE, f"COPY delimiter cannot be {delimiter!r} in format {copy_format}.")
    if set(null) & {"\r", "\n", delimiter, quote if is_csv else ""}:
        raise PgError(
            INVALID_PARAMETER_VALUE, "COPY option null cannot contain a line break, the delimiter or the quote."
        )
    return CopyOptions(copy_format, header, delimiter, null, quote, escape, tuple(parsed.get("force_quote", ())))
