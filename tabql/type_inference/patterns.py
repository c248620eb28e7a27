"""Summarize how the values of a text column are written, and build the SQL that all conversions share."""

from dataclasses import dataclass
from functools import reduce

from tabql.core.schema import ColumnConversion, Source
from tabql.database.connection import Database
from tabql.utils.quoting import quote_identifier, quote_literal
from tabql.utils.text import truncate_text

NULL_MARKERS = ("", "-", "--", "–", "—", "?", "#n/a", "n/a", "n.a.", "na", "nan", "none", "null")
_MAX_PATTERNS = 5_000


@dataclass(frozen=True)
class ValuePattern:
    """All the values that differ only in their digits, such as "$9,999.99"."""

    pattern: str
    is_fraction: bool
    """The digits start with "0." or "0,", so the separator cannot be a thousands separator."""
    count: int
    example: str
    is_code: bool
    """A value has a leading zero, too many digits for a BIGINT, or the form of a phone number."""


@dataclass(frozen=True)
class TextColumn:
    """A text column, as a scan of all its rows found it."""

    header: str
    text_sql: str
    """The cell as VARCHAR, trimmed if any value needs it."""
    null_markers: tuple[str, ...]
    """The spellings of `NULL_MARKERS` that occur."""
    patterns: tuple[ValuePattern, ...]
    """Most frequent first. Empty if there are `_MAX_PATTERNS` or more."""

    @property
    def non_null_sql(self) -> str:
        """`text_sql`, with NULL in place of a null marker."""
        return reduce(lambda sql, marker: f"nullif({sql}, {quote_literal(marker)})", self.null_markers, self.text_sql)

    def build_checked_sql(self, condition: str, value_sql: str, kind: str, is_partial: bool) -> str:
        """Return `value_sql` where `condition` holds. Any other value raises, or is NULL if `is_partial`."""
        if is_partial:
            return f"CASE WHEN {condition} THEN {value_sql} END"
        test = f"NOT IN {quote_literal(self.null_markers)}" if self.null_markers else "IS NOT NULL"
        error = f"error('Could not read a {kind}: ' || {self.text_sql})"
        return f"CASE WHEN {condition} THEN {value_sql} WHEN {self.text_sql} {test} THEN {error} END"

    def format_unparsed_warning(self, count: int, kind: str, example: str) -> str:
        return (
            f"{count:,} of the values in {self.header!r} can't be read as {kind} and were left out: "
            f"{truncate_text(example, 40)!r}."
        )


@dataclass(frozen=True)
class InferredConversion:
    conversion: ColumnConversion
    is_partial: bool = False
    """The conversion loses some of the text."""
    units: tuple[str, ...] = ()
    """The currencies and units that the numbers are written with."""


def scan_text_column(database: Database, source: Source, header: str) -> TextColumn:
    cell = quote_identifier(header) + ("" if (header, "VARCHAR") in source.columns else "::VARCHAR")
    rows = database.fetch_rows(
        f"""SELECT regexp_replace(v, '[0-9]', '9', 'g'), regexp_matches(v, '^[^0-9]*0[.,]'), count(*), min(v),
                   bool_or(regexp_matches(v, '^([^0-9.,]*(0[0-9]|[0-9]{{19}})|[+][0-9 ]{{9}})')), bool_or(v <> cell)
            FROM (SELECT trim(cell) AS v, cell FROM (SELECT {cell} AS cell FROM {source.sql})) WHERE v IS NOT NULL
            GROUP BY 1, 2 ORDER BY lower(min(v)) IN {quote_literal(NULL_MARKERS)} DESC, 3 DESC, 1, 2
            LIMIT {_MAX_PATTERNS}"""
    )
    is_complete = len(rows) < _MAX_PATTERNS
    patterns = [ValuePattern(*row[:-1]) for row in rows]
    return TextColumn(
        header,
        f"trim({cell})" if not is_complete or any(row[-1] for row in rows) else cell,
        tuple(sorted(item.pattern for item in patterns if is_null_marker(item.pattern))),
        tuple(item for item in patterns if is_complete and not is_null_marker(item.pattern)),
    )


def is_null_marker(text: str) -> bool:
    return text.lower() in NULL_MARKERS
