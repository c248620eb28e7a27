"""Normalize column and table names to snake_case, since small models misquote any other identifier."""

import re
from collections.abc import Iterable
from functools import cache

import duckdb
from sqlglot.dialects.duckdb import DuckDB

from tabql.utils.text import fold_text

_SIGNS = {"%": " pct ", "#": " num ", "€": " eur ", "£": " gbp ", "'": "", "’": ""}
_MAX_LENGTH = 60


def normalize_names(headers: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Return a unique snake_case identifier for each header, none of them in `taken`."""
    headers = list(headers)
    names = [_to_snake_case(header) or f"column_{position}" for position, header in enumerate(headers, 1)]
    # A header that is already normalized keeps its name, so a name never means two columns.
    indexes = sorted(range(len(names)), key=lambda index: names[index] != headers[index].lower())
    unique_names = dict(zip(indexes, make_unique_names((names[index] for index in indexes), taken), strict=True))
    return [unique_names[index] for index in range(len(names))]


def make_unique_names(names: Iterable[str], taken: Iterable[str] = (), first_suffix: int = 2) -> list[str]:
    """Append _2, _3, ... to a name that is in `taken` or repeats an earlier one, ignoring case as DuckDB does."""
    used, unique_names = {name.lower() for name in taken}, []
    last_suffixes: dict[str, int] = {}
    for base in names:
        name = base
        while name.lower() in used:
            last_suffixes[base] = last_suffixes.get(base, first_suffix - 1) + 1
            name = f"{base}_{last_suffixes[base]}"
        used.add(name.lower())
        unique_names.append(name)
    return unique_names


def _to_snake_case(header: str) -> str:
    text = re.sub(r"(?<=\S)\s*</?[A-Za-z][^<>]*>", " ", header)  # markup, as in "Net<br>sales"
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text)
    text = fold_text(text.translate(str.maketrans(_SIGNS)))
    name = "_".join(re.findall(r"[^\W_]+", text))[:_MAX_LENGTH].rstrip("_")
    if name[:1].isdigit():
        return f"_{name}"
    return f"{name}_col" if name in _load_reserved_words() else name


@cache
def _load_reserved_words() -> frozenset[str]:
    with duckdb.connect() as connection:
        query = "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')"
        reserved = {name for (name,) in connection.execute(query).fetchall()}
    parser = DuckDB.parser_class
    unparsable = {
        word.lower() for word, kind in DuckDB.tokenizer_class.KEYWORDS.items() if kind not in parser.ID_VAR_TOKENS
    }
    return frozenset(reserved | unparsable | {"interval", "if", "current_date", "user"})
