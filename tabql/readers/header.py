"""Find the header among the first rows of a delimited file."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, zip_longest

from tabql.readers.cells import (
    Row,
    count_filled_cells,
    format_row,
    is_numeric_cell,
    is_period_cell,
    is_units_row,
    list_filled_cells,
)
from tabql.type_inference.patterns import is_null_marker
from tabql.utils.names import make_unique_names

NumericColumns = dict[int, bool]
"""The indexes of the columns of numbers or dates, and whether each has years, dates or ranges."""
_MAX_PREAMBLE_ROWS = 30
_SAMPLE_CELLS = 40


@dataclass(frozen=True)
class Header:
    data_start: int
    """The index of the first row below the header."""
    names: tuple[str, ...]
    cells: tuple[str, ...]
    """The header row as written. Empty if the file has none."""
    numeric_columns: frozenset[int]
    """The indexes of the columns that hold mostly numbers or dates."""
    notes: tuple[str, ...]
    warning: str | None


def find_header(rows: list[Row]) -> Header:
    start = _find_table_start(rows)
    numeric = _find_numeric_columns(rows[start + 1 :])
    upper_index = max((index for index in range(start) if any(rows[index])), default=None)
    if _is_data_row(rows[start], numeric):
        if upper_index is None or len(rows[upper_index]) < len(rows[start]):
            no_header = f"The file seems to have no header, so {format_row(rows[start])} was counted as data."
            names = _build_names([""] * len(rows[start]))
            return Header(start, names, (), frozenset(numeric), _describe_preamble(rows[:start]), no_header)
        start, upper_index = upper_index, None
    elif start + 2 < len(rows) and _is_two_row_header(rows[start], rows[start + 1], rows[start + 2 :]):
        start, upper_index = start + 1, start
    cells = labels = rows[start]
    if upper_index == start - 1 and _needs_group_names(rows[upper_index], cells):
        groups: Iterable[str] = accumulate(rows[upper_index], lambda left, cell: cell or left)
        labels = [
            cell if cell == group else f"{group} {cell}".strip() for group, cell in zip(groups, cells, strict=False)
        ]
    notes = _describe_preamble(rows[: start if labels is cells else start - 1])
    numeric = _find_numeric_columns(rows[start + 1 :])
    warning = _detect_second_table(rows, start, numeric)
    return Header(start + 1, _build_names(labels), tuple(cells), frozenset(numeric), notes, warning)


def _find_table_start(rows: list[Row]) -> int:
    """Return the index of the first row below the titles and any block of pairs such as "Account, 1234"."""
    width = sum(map(any, zip_longest(*rows, fillvalue="")))
    if common_widths := Counter(len(row) for row in rows if count_filled_cells(row) > 1).most_common(1):
        width = min(width, common_widths[0][0])
    first_filled = next(index for index, row in enumerate(rows) if any(row))
    start = next((index for index, row in enumerate(rows) if 2 * count_filled_cells(row) > width), first_filled)
    for index in range(start + 1, min(start + _MAX_PREAMBLE_ROWS, len(rows) - 1)):
        if count_filled_cells(rows[index - 1]) > max(2, width - 1):
            break
        is_full = count_filled_cells(rows[index]) >= width and rows[index] != rows[start]
        if is_full and _ends_preamble(rows[start:index], rows[index], _find_numeric_columns(rows[index + 1 :])):
            return index
    return start


def _ends_preamble(block: list[Row], row: Row, numeric: NumericColumns) -> bool:
    """Whether `row` is the header, and `block`, the rows above it, is not part of the table."""
    counts = [count_filled_cells(block_row) for block_row in block]
    is_narrower = max(counts) < count_filled_cells(row)
    if not numeric:
        return is_narrower and len(block) > 2 and counts[-1] <= 1
    is_separated = not counts[-1] or len(row) > len(block[-1])
    follows_heading = counts[-1] == 1 and (len(block) > 2 or not _is_label_row(block[0], numeric))
    return _is_label_row(row, numeric) and (is_separated or follows_heading or (is_narrower and len(block) > 1))


def _detect_second_table(rows: list[Row], start: int, numeric: NumericColumns) -> str | None:
    """Return a warning if a row above the header could be data, or a row below it could be a header."""
    header, width = rows[start], count_filled_cells(rows[start])
    # A block of pairs that a heading separates from a table of two columns is not data.
    has_heading = start > 0 and count_filled_cells(rows[start - 1]) == 1
    first_wide_row = next((row for row in rows if count_filled_cells(row) >= width), header)
    for row in () if has_heading and not _is_label_row(first_wide_row, numeric) else rows[:start]:
        if count_filled_cells(row) >= width and _is_data_row(row, numeric):
            return (
                f"{format_row(header)} was taken for the header, "
                f"but {format_row(row)} above it may be data, and was left out."
            )
    for previous, row, following in zip([[], *rows[start + 1 :]], rows[start + 1 :], rows[start + 2 :], strict=False):
        is_separated = not any(previous) and row != header and len(set(list_filled_cells(row))) >= width
        if (
            is_separated
            and len(numeric) > 1
            and _is_label_row(row, numeric)
            and _is_data_row(following, numeric)
            and not is_units_row(row, numeric)
        ):
            return f"{format_row(row)} looks like the header of another table, but was counted as data."
    return None


def _find_numeric_columns(rows: list[Row]) -> NumericColumns:
    numeric = {}
    for index, column in enumerate(zip_longest(*rows, fillvalue="")):
        cells = [cell for cell in column if not is_null_marker(cell)][:_SAMPLE_CELLS]
        if 2 * sum(map(is_numeric_cell, cells)) > len(cells):
            numeric[index] = any(map(is_period_cell, cells))
    return numeric


def _classify_labels(row: Row, numeric: NumericColumns) -> list[bool]:
    """Return whether each filled cell above a numeric column can be its name, as a year or a range can."""
    return [
        not is_numeric_cell(row[index]) or (not has_periods and is_period_cell(row[index]))
        for index, has_periods in numeric.items()
        if index < len(row) and not is_null_marker(row[index])
    ]


def _is_data_row(row: Row, numeric: NumericColumns) -> bool:
    labels = _classify_labels(row, numeric)
    return bool(labels) and not any(labels) and not _is_numbered_header(row)


def _is_numbered_header(row: Row) -> bool:
    """Whether `row` counts upwards, as "country, 2019, 2020" and "team, 1, 2, 3" do."""
    numbers = [cell for cell in row if is_numeric_cell(cell)]
    if len(numbers) < 2 or not all(map(str.isdecimal, numbers)) or (len(numbers) == len(row) and numbers[0] != "0"):
        return False
    first = int(numbers[0][:9])
    is_sequence = numbers == [str(first + offset) for offset in range(len(numbers))]
    return is_sequence and (first > 1900 or len(numbers) > 2 or not row[0])


def _is_label_row(row: Row, numeric: NumericColumns) -> bool:
    labels = _classify_labels(row, numeric)
    return bool(numeric) and len(labels) == len(numeric) and all(labels)


def _is_two_row_header(upper: Row, lower: Row, data: list[Row]) -> bool:
    """The upper row names groups of columns, so it has empty or repeated cells."""
    numeric = _find_numeric_columns(data)
    has_groups = len(set(list_filled_cells(upper))) < count_filled_cells(lower)
    return has_groups and _is_label_row(lower, numeric) and len({lower[index] for index in numeric}) > 1


def _needs_group_names(upper: Row, header: Row) -> bool:
    """Whether names repeat under different groups, as "Q1" does under 2023 and 2024."""
    has_repeats = len(set(list_filled_cells(header))) < len(header)
    return count_filled_cells(upper) > 1 and len(upper) == len(header) and has_repeats


def _describe_preamble(rows: list[Row]) -> tuple[str, ...]:
    return tuple(f"skipped above the table: {format_row(row)}" for row in rows if any(row))


def _build_names(labels: Row) -> tuple[str, ...]:
    """Name blank and repeated headers as DuckDB does."""
    digit_count = len(str(len(labels) - 1))
    names = (label or f"column{index:0{digit_count}}" for index, label in enumerate(labels))
    return tuple(make_unique_names(names, first_suffix=1))
