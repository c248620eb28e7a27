"""Each public set's official rule for whether an answer is correct, and the rule for the user's own questions."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from rapidfuzz import fuzz

from tabql.batch.cases import Case
from tabql.core.comparison import are_items_equal, normalize_value, parse_date
from tabql.core.result import Result, is_number
from tabql.utils.numbers import parse_number
from tabql.utils.text import fold_text

_BOOLEANS = {"true": True, "yes": True, "y": True, "false": False, "no": False, "n": False}
_MIDNIGHT_SUFFIX = re.compile(r"(?<=^\d{4}-\d\d-\d\d)[ T]00:00:00(\.0+)?(\+00(:00)?)?$")


def is_correct(case: Case, result: Result | None) -> bool:
    """`result` is None if no answer was given. For an unanswerable case, use `judge_answer`."""
    if result is None or case.answer is None:
        return False
    return _SCORERS[case.set](case, [_strip_midnight(item) for item in case.answer], result)


def _strip_midnight(text: str) -> str:
    """A timestamp at midnight counts as its date, since `date_trunc` and converted text give timestamps."""
    return _MIDNIGHT_SUFFIX.sub("", text)


def _format_cells(cells: Sequence[Any], booleans: tuple[str, str] = ("no", "yes")) -> list[str]:
    def format_cell(cell: Any) -> str:
        if isinstance(cell, bool):
            return booleans[cell]
        if is_number(cell):
            # The gold answers print floats, so 1.50 is "1.5". DataBench's rule would misread an exponent.
            return f"{Decimal(str(float(cell) if isinstance(cell, Decimal) else cell)):f}"
        return "" if cell is None else _strip_midnight(str(cell))

    return [format_cell(cell) for cell in cells]


def _split_rows(cells: Sequence[str], column_count: int) -> list[Sequence[str]]:
    return [cells[start : start + column_count] for start in range(0, len(cells), column_count)]


def _score_databench(case: Case, gold: Sequence[str], result: Result) -> bool:
    def strip_item(text: str) -> str:
        text = text.strip("[]'\" ")
        return "" if text in ("nan", "None") else text

    def parse_truncated_number(text: str) -> int | None:
        """The official rule drops every other character, and truncates to two decimals."""
        try:
            return math.trunc(float(re.sub(r"[^\d.-]", "", text)) * 100)
        except (ValueError, OverflowError):
            return None

    def parse_category(text: str) -> object:
        return parse_date(text[:10]) or text if re.match(r"\d{4}-\d\d-\d\d", text) else text

    actual = strip_item(", ".join(_format_cells(result.cells, ("False", "True"))))
    expected = strip_item(case.record["answer_raw"])
    if not actual or not expected:
        return actual == expected
    if case.type == "boolean":
        return actual.lower() in _BOOLEANS and _BOOLEANS[actual.lower()] == _BOOLEANS.get(expected.lower())
    parse_item: Callable[[str], object] = parse_truncated_number if "number" in case.type else parse_category
    actual_items, expected_items = (
        [parse_item(strip_item(item)) for item in (text.split(",") if "list" in case.type else [text])]
        for text in (actual, expected)
    )
    is_same_length = len(actual_items) == len(expected_items)
    return None not in actual_items and is_same_length and set(actual_items) == set(expected_items)


def _score_wtq(case: Case, gold: Sequence[str], result: Result) -> bool:
    def normalize_text(text: str) -> str:
        text = re.sub("[‐‑‒–—−]", "-", re.sub("[“”]", '"', re.sub("[‘’´`]", "'", fold_text(text))))
        previous = None
        while text != previous:
            previous = text
            text = re.sub(r"((?<!^)\[[^\]]*\]|\[\d+\]|[•♦†‡*#+])*$", "", text.strip())
            text = re.sub(r'^"([^"]*)"$', r"\1", re.sub(r"(?<!^)( \([^)]*\))*$", "", text.strip()).strip())
        return " ".join(text.removesuffix(".").split())

    def parse_item(text: str) -> object:
        number = parse_number(text)
        return round(number, 6) if number is not None else parse_date(text) or normalize_text(text)

    actual, expected = (
        {parse_item(text): normalize_text(text) for text in texts} for texts in (_format_cells(result.cells), gold)
    )
    return len(actual) == len(expected) and all(
        value in actual or text in actual.values() for value, text in expected.items()
    )


def _score_hitab(case: Case, gold: Sequence[str], result: Result) -> bool:
    def are_equal(actual: str, expected: str) -> bool:
        actual_number, expected_number = parse_number(actual), parse_number(expected)
        if actual_number is None or expected_number is None:
            return actual.lower().strip() == expected.lower().strip()
        return abs(actual_number - expected_number) < 1e-5

    return len(gold) == len(result.cells) and all(map(are_equal, _format_cells(result.cells), gold))


def _score_finqa(case: Case, gold: Sequence[str], result: Result) -> bool:
    def parse_item(text: str) -> object:
        number = parse_number(text)
        return text.lower() if number is None else round(number, 5)

    return list(map(parse_item, _format_cells(result.cells))) == list(map(parse_item, gold))


def _score_tabfact(case: Case, gold: Sequence[str], result: Result) -> bool:
    return [_BOOLEANS.get(text.lower()) for text in _format_cells(result.cells)] == [_BOOLEANS[gold[0].lower()]]


def _score_tabmwp(case: Case, gold: Sequence[str], result: Result) -> bool:
    def parse_item(text: str) -> object:
        """The official rule also reads fractions, and rounds to three decimals."""
        text = text.removesuffix(case.record.get("unit") or "").strip().removeprefix("$")
        try:
            return round(float(Fraction(text.replace(",", ""))), 3)
        except (ValueError, ZeroDivisionError, OverflowError):
            return text.lower()

    actual = ", ".join(_format_cells(result.cells))
    if choices := case.record.get("choices"):
        actual = max(choices, key=partial(fuzz.ratio, actual, processor=str.lower))
    return parse_item(actual) == parse_item(gold[0])


def _score_spider(case: Case, gold: Sequence[str], result: Result) -> bool:
    """The same rows, with columns in any order. Row order counts only if the gold SQL has ORDER BY."""

    def normalize_cell(text: str) -> str:
        if (number := parse_number(text)) is None:
            return str(parse_date(text) or text)
        # SQLite and DuckDB differ in the last digits of a float, but every digit of an id counts.
        return f"{number:.8g}" if abs(number) < 1e7 else str(round(number))

    actual, expected = (
        [tuple(sorted(map(normalize_cell, row))) for row in rows]
        for rows in (
            [_format_cells(row, ("0", "1")) for row in result.rows],
            _split_rows(gold, case.record["answer_columns"]),
        )
    )
    return actual == expected if "order by" in str(case.sql).lower() else Counter(actual) == Counter(expected)


def _score_own(case: Case, gold: Sequence[str], result: Result) -> bool:
    """The same items in any order. If both results have several columns, the items must also share their rows."""
    cells = [_strip_midnight(cell) if isinstance(cell, str) else cell for cell in result.cells]
    if not are_items_equal(cells, gold, to_written_precision=True):
        return False
    column_count = case.record.get("answer_columns", 1)
    if column_count == 1 or column_count != len(result.columns):
        return True

    def sort_rows(items: Sequence[Any]) -> list[Sequence[Any]]:
        """In sorted lists the search below finds nearly every match at once."""
        rows = _split_rows(items, column_count)
        return sorted(rows, key=lambda row: sorted((str(normalize_value(cell)) for cell in row), reverse=True))

    unmatched_rows = sort_rows(gold)
    for row in sort_rows(cells):
        match = next(
            (other for other in unmatched_rows if are_items_equal(row, other, to_written_precision=True)), None
        )
        if match is None:
            return False
        unmatched_rows.remove(match)
    return True


_SCORERS = {
    "databench": _score_databench,
    "wtq": _score_wtq,
    "hitab": _score_hitab,
    "finqa": _score_finqa,
    "tabfact": _score_tabfact,
    "tabmwp": _score_tabmwp,
    "spider": _score_spider,
    "own": _score_own,
}
