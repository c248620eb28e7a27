"""Separate the data rows of a delimited file from blank rows, repeated headers, units, footnotes and totals."""

import re
from dataclasses import replace

from tabql.core.errors import InputError
from tabql.database.connection import Database
from tabql.readers.cells import (
    Row,
    count_filled_cells,
    format_row,
    format_rows,
    is_numeric_cell,
    is_period_cell,
    is_units_row,
    strip_cells,
)
from tabql.readers.column_types import is_generated_name
from tabql.readers.header import Header
from tabql.readers.row_filter import RowFilter
from tabql.readers.total_labels import find_label
from tabql.readers.totals import skip_totals
from tabql.utils.quoting import quote_identifier, quote_literal

_MAX_FOOTNOTE_ROWS = 40
_FOOTNOTE = re.compile(
    r"(?i)[*†‡©]|```|\(?\d+ (rows?|records?)\b|(notes?|sources?|quelle|hinweis)\s*(:|$)"
    r"|(generated|exported|printed|downloaded|created|last updated)( on| at| by|:)|end of (report|file)"
)


def find_data_rows(database: Database, reader: str, header: Header, padded_reader: str | None = None) -> RowFilter:
    """`padded_reader` reads the file with NULL only for the fields that a short row lacks."""
    rows = RowFilter(reader, header.names, notes=header.notes, warning=header.warning)
    text = f"regexp_replace(concat({rows.column_list}), '[\\s\\pZ]', '', 'g')"
    is_blank = f"{text} = ''"
    header_text = quote_literal("".join("".join(header.cells).split()))
    is_header = f"{text} = {header_text}" if count_filled_cells(header.cells) > 1 else "false"
    row_count, blank_count, header_count = rows.count_rows(database, "true", is_blank, is_header)
    if blank_count:
        rows = rows.skip_rows(is_blank, "skipped empty rows")
    if header_count:
        rows = rows.skip_rows(is_header, "skipped repeats of the header")
    row_count -= blank_count + header_count
    if row_count > 1 and len(header.names) > 1:
        [first_row] = rows.fetch_rows(database, 1)
        last_rows = rows.fetch_rows(database, _MAX_FOOTNOTE_ROWS, max(1, row_count - _MAX_FOOTNOTE_ROWS))
        if is_units_row(strip_cells(first_row), header.numeric_columns):
            note = f"skipped a row of units: {format_row(first_row)}"
            rows = rows.skip_rows(rows.build_row_condition([first_row]), note)
        if footnotes := _find_footnotes(last_rows, header, _fetch_short_rows(database, rows, padded_reader)):
            listed = format_rows(footnotes)
            rows = rows.skip_rows(
                rows.build_row_condition(footnotes),
                f"skipped below the table: {listed}",
                f"Rows below the table were skipped as footnotes: {listed}.",
            )
        rows = skip_totals(database, rows)
    if short_rows := _fetch_short_rows(database, rows, padded_reader):
        raise InputError(
            f"A row has fewer than the {len(header.names)} fields of the header: {format_row(short_rows[0])}."
        )
    return rows


def _fetch_short_rows(database: Database, rows: RowFilter, padded_reader: str | None) -> list[Row]:
    if padded_reader is None:
        return []
    last_name = ([name for name in rows.names if not is_generated_name(name)] or rows.names)[-1]
    reader = f"(SELECT nullif(COLUMNS(*), '') FROM {padded_reader} WHERE {quote_identifier(last_name)} IS NULL)"
    return replace(rows, reader=reader).fetch_rows(database, _MAX_FOOTNOTE_ROWS)


def _find_footnotes(last_rows: list[Row], header: Header, short_rows: list[Row]) -> list[Row]:
    """A row with only a name may be data, so a footnote needs a keyword, a total above it, or the wrong shape."""

    def is_footnote(row: Row) -> bool:
        has_wrong_shape = count_filled_cells(strip_cells(row)) == 1 and (
            0 in header.numeric_columns or row in short_rows
        )
        return has_wrong_shape or bool(_FOOTNOTE.match(row[0].strip()))

    start = len(last_rows)
    while start and _can_be_footnote(strip_cells(last_rows[start - 1]), header, last_rows[start - 1] in short_rows):
        start -= 1
    label = find_label(last_rows[start - 1]) if start else None
    if not (label and label.kind != "partial"):
        start = next((index for index in range(start, len(last_rows)) if is_footnote(last_rows[index])), len(last_rows))
    return last_rows[start:]


def _can_be_footnote(row: Row, header: Header, is_short: bool) -> bool:
    """Whether no cell of `row` contradicts a footnote, by holding what its column holds in data rows."""
    others = [(index, cell) for index, cell in enumerate(row) if index and cell]
    if not row[0] or is_numeric_cell(row[0]) or len(others) > min(1, len(row) - 2):
        return False
    if not others:
        return True
    [(index, cell)] = others
    has_keyword = bool(_FOOTNOTE.match(row[0]))
    if index in header.numeric_columns:
        return has_keyword and (not is_numeric_cell(cell) or (is_short and is_period_cell(cell)))
    # An unquoted separator splits a sentence in two, and a sheet has "Source:" in a cell of its own.
    return not find_label(row) and (is_short or (has_keyword and row[0].endswith(":")))
