"""Find the separator of a delimited file, and with it the layout, from the first rows.

DuckDB's sniffer is not used: one ragged row can make it skip the rows above that row with no error.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

from tabql.core.errors import InputError
from tabql.readers.cells import Row, is_numeric_cell, strip_cells
from tabql.readers.header import Header, find_header
from tabql.readers.text_encoding import open_text

SEPARATORS = "\t;,|"
"""In a tie the first wins, which is the least likely to occur inside a value."""
_MAX_HEAD_ROWS = 300
_MAX_HEAD_CHARACTERS = 4_000_000
_LONG_CELL = re.compile(r'([^",;|\t\r\n]{100})[^",;|\t\r\n]+')
_SENTINEL = "end"


def find_layout(path: str, separator: str | None = None) -> tuple[str, Header]:
    """Return the separator and the header of a UTF-8 file."""
    with open_text(path) as file:
        text = file.read(_MAX_HEAD_CHARACTERS)
    if declaration := re.match(r'"?sep=(.)"?[\r\n]', text):
        separator = declaration[1]
    separator = separator or _detect_separator(text)
    rows = _split_rows(text, separator)
    if declaration:
        rows[0] = []
    if not any(map(any, rows)):
        raise InputError("The file is empty.")
    return separator, find_header(rows)


def check_quotes(path: str, separator: str) -> None:
    """Raise on an unclosed quote. With null_padding, DuckDB would drop everything after it."""
    with open_text(path) as file:
        reader = _create_reader(chain(file, [_SENTINEL]), separator)
        last_row, start_line, next_line = [], 1, 1
        for row in reader:
            last_row, start_line, next_line = row, next_line, reader.line_num + 1
    if last_row != [_SENTINEL]:
        raise InputError(f"A quote in the row at line {start_line:,} is never closed.")


def _create_reader(lines: Iterable[str], separator: str) -> Any:
    # The csv module rejects long cells, and only their start matters here.
    truncated = (_LONG_CELL.sub(r"\1", line) if len(line) > 100_000 else line for line in lines)
    return csv.reader(truncated, delimiter=separator, skipinitialspace=True)


def _split_rows(text: str, separator: str) -> list[Row]:
    rows = islice(_create_reader(io.StringIO(text, newline=""), separator), _MAX_HEAD_ROWS)
    return [strip_cells(row) for row in rows]


def _detect_separator(text: str) -> str:
    """Return the separator that gives a header and the most rows of equal width."""
    scores = {separator: _score_separator(text, separator) for separator in SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    if not scores[best][1]:
        return "\t"
    # A file with no header must not lose to a separator that finds one but splits few rows.
    most_consistent = max(scores, key=lambda separator: scores[separator][1])
    return best if 2 * scores[best][1] > scores[most_consistent][1] else most_consistent


def _score_separator(text: str, separator: str) -> tuple[bool, int]:
    """Return whether `separator` gives a header, and the number of rows of the most frequent width."""
    try:
        rows = [row for row in _split_rows(text, separator) if any(row)]
    except csv.Error:
        return False, 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths or (2 * widths.total() <= len(rows) and not _contains_table(rows)):
        return False, 0
    header = find_header(rows)
    if len(header.names) == 1 or (header.data_start == 1 and len(rows[0]) == 1):
        return False, 0  # "1,5" under "amount" is one column.
    return bool(header.cells), max(widths.values())


def _contains_table(rows: list[Row]) -> bool:
    """Whether `rows` has a rectangular block with a header, which may be shorter than the notes around it."""
    split_indexes = [index for index, row in enumerate(rows) if len(row) > 1]
    table = rows[split_indexes[0] : split_indexes[-1] + 1]
    has_numbers = any(is_numeric_cell(cell) for row in table[1:] for cell in row)
    return has_numbers and len({len(row) for row in table}) == 1 and not any(map(is_numeric_cell, table[0]))
