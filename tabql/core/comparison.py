"""Compare cells and results by value, ignoring their formatting."""

import datetime as dt
import math
import re
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any

from tabql.core.result import Result, format_cell, is_number
from tabql.utils.numbers import parse_number
from tabql.utils.text import fold_text

_DATE_FORMATS = ("%Y-%m-%d", "%Y-%m-%d %H:%M:%S", "%B %d, %Y", "%b %d, %Y", "%d %B %Y", "%d %b %Y", "%B %d %Y")
_BOOLEAN_WORDS = {"true": "yes", "false": "no"}
_SIGNIFICANT_DIGITS = 12
"""Further digits of a sum of doubles depend on the order of addition."""


def parse_date(text: str) -> dt.datetime | None:
    if len(text) <= 20 and re.search(r"\d{4}", text):
        for date_format in _DATE_FORMATS:
            with suppress(ValueError):
                return dt.datetime.strptime(text.strip(), date_format)
    return None


def normalize_value(cell: Any) -> Hashable:
    """Return a value that is equal for cells that differ only in formatting: 3 and "3.0", True and "Yes"."""
    text = "" if cell is None else " ".join(fold_text(str(cell)).split())
    if re.fullmatch(r"-?\d{13,40}", text):
        return int(text)  # An id, in which every digit counts.
    if (number := parse_number(text)) is not None:
        return float(f"{number:.{_SIGNIFICANT_DIGITS}g}")
    text = text.strip("\"'").removesuffix(".")
    return parse_date(text) or _BOOLEAN_WORDS.get(text, text)


def are_items_equal(actual: Sequence[Any], expected: Sequence[Any], *, to_written_precision: bool = False) -> bool:
    """The same items in any order. With `to_written_precision`, 3.14159 matches an expected "3.14"."""
    if len(actual) != len(expected):
        return False
    left = sorted(map(normalize_value, actual), key=_build_sort_key)
    right = sorted(((normalize_value(item), item) for item in expected), key=lambda pair: _build_sort_key(pair[0]))
    return all(
        a == b or (to_written_precision and _matches_when_rounded(a, b, str(written)))
        for a, (b, written) in zip(left, right, strict=True)
    )


def are_results_equal(first: Result, second: Result, *, in_order: bool = False) -> bool:
    """The same rows, with columns in any order."""
    if not in_order and (len(first.columns) == 1 or len(second.columns) == 1):
        return are_items_equal(first.cells, second.cells)
    if len(first.rows) != len(second.rows):
        return False
    left, right = (
        [sorted(map(_build_sort_key, map(normalize_value, row))) for row in result.rows] for result in (first, second)
    )
    return left == right if in_order else sorted(left) == sorted(right)


def are_results_identical(first: Result, second: Result, *, in_order: bool) -> bool:
    """Compare cell by cell, up to the rounding error of doubles. Unlike in `are_results_equal`, 1.1 is not "1.10"."""
    if (len(first.rows), len(first.columns)) != (len(second.rows), len(second.columns)):
        return False
    left, right = (
        result.rows if in_order else sorted(result.rows, key=lambda row: list(map(format_cell, row)))
        for result in (first, second)
    )
    return all(
        math.isclose(a, b, rel_tol=1e-11)
        if is_number(a) and is_number(b) and float in (type(a), type(b))
        else format_cell(a) == format_cell(b)
        for left_row, right_row in zip(left, right, strict=True)
        for a, b in zip(left_row, right_row, strict=True)
    )


def _build_sort_key(item: Hashable) -> tuple[float, str]:
    return (item, "") if isinstance(item, (int, float)) else (math.inf, str(item))


def _matches_when_rounded(exact: Hashable, rounded: Hashable, written: str) -> bool:
    decimals = re.search(r"\.(\d+)", written)
    if not decimals or not isinstance(exact, float) or not isinstance(rounded, float):
        return False
    return bool(
        abs(exact - rounded) <= 0.5000001 * 10 ** -len(decimals[1]) and abs(exact - rounded) <= 0.01 * abs(exact)
    )
