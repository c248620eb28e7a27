"""Classify the cells and rows of a delimited file by their text."""

import re
from collections.abc import Container, Sequence

from tabql.type_inference.patterns import is_null_marker
from tabql.utils.text import truncate_text

Row = Sequence[str]
_MAX_LISTED_ROWS = 3
_NUMBER_OR_DATE = re.compile(r"[^\w]*\d[\W\d]*([eET][-+]?\d[\W\d]*Z?)?")
_PERIOD = re.compile(r"\d+ ?[-–] ?\d+|(19|20)\d\d([-/.]\d\d?){0,2}( 00:00:00)?|\d\d?[-/.]\d\d?[-/.]\d{2,4}")
_UNIT = re.compile(
    r"(?i)[(\[].*[)\]]|(in )?([%$€£¥#]|°[cf]|usd|eur|gbp|chf|pcs|units?|count|percent|[kmc]?[mgsl][23²³]?|t|h|min|days|years"
    r"|lbs?|ft|[kmg]?wh?|[hkm]?pa|bar|v|hz)(/\w+)?"
)


def is_numeric_cell(cell: str) -> bool:
    """Whether `cell` is a number or a date, with no word in it."""
    return bool(_NUMBER_OR_DATE.fullmatch(cell))


def is_period_cell(cell: str) -> bool:
    """Whether `cell` is a year, a date or a range such as 0-10."""
    return bool(_PERIOD.fullmatch(cell))


def strip_cells(row: Row) -> list[str]:
    return [cell.strip() for cell in row]


def list_filled_cells(row: Row) -> list[str]:
    return [cell for cell in row if cell]


def count_filled_cells(row: Row) -> int:
    return sum(map(bool, row))


def is_units_row(row: Row, numeric_columns: Container[int]) -> bool:
    """Whether `row` has units in the numeric columns, and at most bracketed text in the others."""
    cells = [(index in numeric_columns, cell) for index, cell in enumerate(row) if not is_null_marker(cell)]
    return any(is_numeric for is_numeric, _ in cells) and all(
        _UNIT.fullmatch(cell) and not is_numeric_cell(cell) and (is_numeric or cell[0] in "([")
        for is_numeric, cell in cells
    )


def format_row(row: Row) -> str:
    return repr(truncate_text(" ".join(list_filled_cells(row)), 60))


def format_rows(rows: Sequence[Row]) -> str:
    omitted_count = len(rows) - _MAX_LISTED_ROWS
    return ", ".join(map(format_row, rows[:_MAX_LISTED_ROWS])) + f" and {omitted_count:,} more" * (omitted_count > 0)
