"""Inline a statement's parameters as literals, so that the guard checks exactly the text that DuckDB runs."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal, InvalidOperation, localcontext
from typing import Any

from pg_mimic import types as oids
from pg_mimic.arrays import ELEMENT_OID
from pg_mimic.errors import PgError

from tabql.servers.postgres.errors import INVALID_PARAMETER_VALUE
from tabql.servers.postgres.lexer import Token, join_tokens, tokenize_sql
from tabql.servers.postgres.types import TEXT, TYPES_BY_OID
from tabql.utils.quoting import quote_literal

_DATE_WITH_OFFSET = re.compile(r"(\d{4}-\d\d-\d\d) [+-]\d\d(:\d\d){0,2}")
_CAST_TYPES = {oid: pg_type.name for oid, pg_type in TYPES_BY_OID.items() if pg_type is not TEXT}
_CAST_TYPES |= {oids.JSONB: "json", oids.OID: "int8"}


def count_parameters(sql: str) -> int:
    return max((number for _, number in _find_placeholders(tokenize_sql(sql))), default=0)


def inline_parameters(sql: str, literals: Sequence[str]) -> str:
    """`literals` are the SQL expressions that `format_parameter` returns."""
    tokens = tokenize_sql(sql)
    for index, number in reversed(list(_find_placeholders(tokens))):
        if not 0 < number <= len(literals):
            raise PgError("42P02", f"There is no parameter ${number}.")
        tokens[index : index + 2] = [Token(f"({literals[number - 1]}) ", "parameter")]
    return join_tokens(tokens)


def format_parameter(oid: int, data: bytes | None, is_binary: bool = False) -> str:
    if data is None:
        return _format_value(oid, None, False)
    try:
        if not is_binary:
            return _format_value(oid, oids.decode_text_param(oid, data.decode()), False)
        with localcontext(prec=1000):  # At the default precision, pg-mimic rounds numbers to 28 digits.
            return _format_value(oid, oids.decode_binary_param(oid or oids.TEXT, data), True)
    except (ValueError, OverflowError, InvalidOperation) as error:
        raise PgError(INVALID_PARAMETER_VALUE, f"Can't decode a parameter of type OID {oid}: {error}") from error


def _find_placeholders(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    """Yield the token index and the number of each $n."""
    for index, token in enumerate(tokens[:-1]):
        if token.text == "$" and tokens[index + 1].word.isdecimal():
            yield index, int(tokens[index + 1].word)


def _format_value(oid: int, value: Any, is_binary: bool) -> str:
    if isinstance(value, list):
        return f"ARRAY[{', '.join(_format_value(ELEMENT_OID.get(oid, oid), item, is_binary) for item in value)}]"
    if value is None:
        return f"CAST(NULL AS {_CAST_TYPES[oid]})" if oid in _CAST_TYPES else "NULL"
    if "\0" in value:
        raise ValueError("it contains a NUL character")
    if oid == oids.BYTEA:
        if not value.startswith("\\x"):
            raise ValueError("bytea must be in hex format")
        return f"from_hex({quote_literal(value[2:])})"
    if oid == oids.NUMERIC:  # A numeric literal keeps every digit, which a cast to a fixed scale would not.
        return f"{Decimal(value):f}" if Decimal(value).is_finite() else _format_value(oids.FLOAT8, value, False)
    if oid == oids.TIMESTAMPTZ and is_binary:
        value += "+00"
    if oid in (0, oids.DATE) and (match := _DATE_WITH_OFFSET.fullmatch(value)):  # pgJDBC's format for dates.
        value = match[1]
    # A string literal takes its type from the context, as an untyped parameter does in PostgreSQL.
    return f"CAST({quote_literal(value)} AS {_CAST_TYPES[oid]})" if oid in _CAST_TYPES else quote_literal(value)
