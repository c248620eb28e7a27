"""Read the input of `tabql batch` as it is: unlike `readers`, skip no row and infer no type."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import simplejson

from tabql.core.errors import InputError
from tabql.core.result import Result
from tabql.readers.excel import format_cell, load_sheet
from tabql.readers.files import DELIMITED_KINDS, JSON_KINDS, WORKBOOK_KINDS, get_file_kind
from tabql.readers.layout import SEPARATORS
from tabql.readers.text_encoding import choose_encoding, open_text

_NO_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class InputTable:
    names: Sequence[str]
    rows: Sequence[Sequence[Any]]
    """Cells are JSON values, or `Decimal`."""
    is_delimited: bool = False
    arrow_table: pa.Table | None = None
    """The same rows with their stored types, if the file is Parquet."""


def read_input_table(path: Path, encoding: str | None) -> InputTable:
    kind = get_file_kind(str(path))
    try:
        if kind == "parquet":
            table = pq.ParquetFile(path).read()
            return InputTable(table.column_names, Result.from_arrow(table).rows, arrow_table=table)
        if kind in WORKBOOK_KINDS:
            names, *rows = ([*map(format_cell, row)] for row in load_sheet(str(path), None).to_python())
            return InputTable(names, [[cell or None for cell in row] for row in rows])
        if kind not in DELIMITED_KINDS + JSON_KINDS:
            raise InputError("The questions must be in a CSV, TSV, JSON, JSON Lines, Parquet or Excel file.")
        with open_text(str(path), choose_encoding(str(path), encoding)) as file:
            return _read_json(file.read()) if kind in JSON_KINDS else _read_delimited(file)
    except (InputError, OSError, csv.Error, simplejson.JSONDecodeError, pa.ArrowException) as error:
        raise InputError(f"Can't read {path}: {error}") from error


def _read_delimited(lines: Iterator[str]) -> InputTable:
    header_line = next(lines, "")
    # With one column, a comma belongs to the question.
    widths = {mark: len(next(csv.reader([header_line], delimiter=mark))) for mark in _NO_SEPARATOR + SEPARATORS}
    reader = csv.reader(chain([header_line], lines), delimiter=max(widths, key=widths.__getitem__), strict=True)
    names, rows = next(reader), []
    for row in reader:
        if not row and len(names) > 1:
            continue  # An empty line is a row only if there is a single column.
        if len(row) > len(names):
            raise InputError(f"Line {reader.line_num:,} has {len(row)} fields, but the header has {len(names)}.")
        rows.append([cell or None for cell in row] + [None] * (len(names) - len(row)))
    return InputTable(names, rows, is_delimited=True)


def _read_json(text: str) -> InputTable:
    records = list(_parse_documents(text))
    if len(records) == 1 and isinstance(records[0], list):
        [records] = records
    if not all(isinstance(record, dict) for record in records):
        raise InputError("Each row must be a JSON object, in an array or on a line of its own.")
    names = list(dict.fromkeys(chain.from_iterable(records)))
    return InputTable(names, [[record.get(name) for name in names] for record in records])


def _parse_documents(text: str) -> Iterable[Any]:
    decoder, end, non_space = simplejson.JSONDecoder(parse_float=Decimal, allow_nan=True), 0, re.compile(r"\S")
    while match := non_space.search(text, end):
        document, end = decoder.raw_decode(text, match.start())
        yield document
