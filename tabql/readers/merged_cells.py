"""Apply a sheet's vertically merged cells: a label belongs to each of its rows, and an amount counts once."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from python_calamine import CalamineSheet

_AMOUNT = re.compile(r"\W*([A-Z]{3} ?|[A-Z]{1,2}\$)?\W*\d[\d.,'’\s]*(\W*|\s[^\W\d]{1,3}\W*)")
_YEARS = range(1900, 2101)


def fill_merged_labels(cells: list[list[Any]], sheet: CalamineSheet) -> str | None:
    """Copy each label down its range in `cells`. Return a note if a range holds an amount."""

    @cache
    def list_amounts(column_index: int) -> list[Any]:
        return [row[column_index] for row in cells if _is_amount(row[column_index])]

    @cache
    def is_key_column(column_index: int) -> bool:
        """Whether the column's integers identify rows, as years and order numbers do."""
        texts = [str(value).removesuffix(".0") for value in list_amounts(column_index)]
        if not all(map(str.isdecimal, texts)):
            return False
        is_first, has_years = column_index == 0, all(int(text) in _YEARS for text in texts)
        precedes_amounts = any(map(list_amounts, range(column_index + 1, sheet.width)))
        return (is_first and has_years) or ((is_first or has_years) and precedes_amounts)

    top, left = sheet.start or (0, 0)
    amount_count = 0
    for (first_row, first_column), (last_row, _) in sheet.merged_cell_ranges:
        rows: Sequence[list[Any]] = cells[first_row - top : last_row - top + 1] if first_row >= top else []
        column_index = first_column - left
        if len(rows) < 2 or not 0 <= column_index < sheet.width:
            continue
        value = rows[0][column_index]
        if _is_amount(value) and not is_key_column(column_index):
            amount_count += 1
            continue
        for row in rows:
            row[column_index] = value
    return "A number that is merged down several rows was counted once, in the first." if amount_count else None


def _is_amount(cell: object) -> bool:
    if isinstance(cell, str):
        return bool(_AMOUNT.fullmatch(cell)) and not re.match(r"0\d|\d\d?\.\d\d?\.\d", cell)  # A code or a date.
    return isinstance(cell, (int, float)) and not isinstance(cell, bool)
