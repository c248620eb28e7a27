"""Choose the conversion of a text column.

A sample selects the columns to examine, and a scan of the whole column decides. Unless it is partial, a conversion
raises on a value that it cannot read, so that a later change to the table does not become NULL unnoticed.
"""

import re
import unicodedata
from collections.abc import Sequence

from tabql.core.schema import ColumnConversion, Source
from tabql.database.connection import Database
from tabql.type_inference.dates import infer_date_conversion
from tabql.type_inference.numbers import infer_number_conversion
from tabql.type_inference.patterns import InferredConversion, TextColumn, is_null_marker, scan_text_column
from tabql.utils.names import normalize_names
from tabql.utils.quoting import quote_identifier, quote_literal
from tabql.utils.text import truncate_text

_MAX_CATEGORIES = 30
# A currency code, a month or a weekday. Any other leading word, as in "user 7", avoids a scan of the column.
_LEADING_WORD = r"(?i:[a-z]{3}|(jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]{1,6})"
_STARTS_WITH_NUMBER = re.compile(r"\W{0,3}(" + _LEADING_WORD + r"[,.]?[ -]){0,2}([A-Z]{1,2}\$)?\W{0,2}\d")
_UNQUOTED_LIST_WITH_APOSTROPHE = r"""(?s)\[[^'"]*[^'"\s,\[(]['"].*\]"""


def infer_conversion(
    database: Database, source: Source, header: str, sample: Sequence[str]
) -> InferredConversion | None:
    """`sample` holds distinct values of the column."""
    return _infer_type(database, source, header, sample) or _find_spelling_variants(header, sample)


def is_version_header(header: str) -> bool:
    """Version 1.10 is not the number 1.1, and 1.2.10 is not a date."""
    return normalize_names([header])[0].split("_")[-1] in ("version", "ver", "firmware")


def _infer_type(database: Database, source: Source, header: str, sample: Sequence[str]) -> InferredConversion | None:
    values = [value for value in map(str.strip, sample) if not is_null_marker(value)]
    if not values:
        return None
    if all(value.startswith("[") and value.endswith("]") for value in values):
        return _infer_list_conversion(database, source, scan_text_column(database, source, header))
    if 2 * sum(bool(_STARTS_WITH_NUMBER.match(value)) for value in values) < len(values):
        return None
    if is_version_header(header) and any(re.fullmatch(r"\d+(\.\d+)+", value) for value in values):
        return None
    column = scan_text_column(database, source, header)
    if not column.patterns:
        return None
    examples = [*values[:100], *(item.example for item in column.patterns[:400])]
    dates = infer_date_conversion(database, source, column, examples)
    return dates or infer_number_conversion(column, source.decimal_marks)


def _find_spelling_variants(header: str, sample: Sequence[str]) -> InferredConversion | None:
    """Among a few categories, "PAID" and "paid." probably mean "paid". Only the alternative merges them."""
    if len(sample) > _MAX_CATEGORIES or any("\0" in value for value in sample):  # SQL text cannot contain NUL.
        return None
    first_spellings: dict[str, str] = {}
    variants = {}
    for value in sorted(sample):
        normalized = _normalize_spelling(value)
        if first_spellings.setdefault(normalized, value) != value and len(normalized) > 1:
            variants[value] = first_spellings[normalized]
    if not variants:
        return None
    variant, original = (truncate_text(repr(value), 40) for value in next(iter(variants.items())))
    warning = f"{header!r} holds both {variant} and {original}, which were taken as different values."
    text = f"{quote_identifier(header)}::VARCHAR"
    cases = " ".join(f"WHEN {quote_literal(value)} THEN {quote_literal(first)}" for value, first in variants.items())
    return InferredConversion(
        ColumnConversion(quote_identifier(header), "text", None, warning, f"CASE {text} {cases} ELSE {text} END")
    )


def _normalize_spelling(value: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", value).casefold().split()).removesuffix(".")


def _infer_list_conversion(database: Database, source: Source, column: TextColumn) -> InferredConversion | None:
    text = column.non_null_sql
    # DuckDB's cast would take the apostrophes of [Tom's, Bo's] for quotes.
    is_unquoted = f"regexp_full_match({text}, {quote_literal(_UNQUOTED_LIST_WITH_APOSTROPHE)})"
    [(is_readable, has_unquoted)] = database.fetch_rows(
        f"""SELECT bool_and({text} IS NULL OR {is_unquoted} OR TRY_CAST({text} AS VARCHAR[]) IS NOT NULL),
                   bool_or({is_unquoted}) FROM {source.sql}"""
    )
    if not is_readable:
        return None
    expression = f"CAST({text} AS VARCHAR[])"
    if has_unquoted:
        items = f"regexp_split_to_array(trim(({text})[2:-2]), ' *, *')"
        expression = f"CASE WHEN {is_unquoted} THEN {items} ELSE {expression} END"
    return InferredConversion(ColumnConversion(expression, "list", "text read as a list"))
