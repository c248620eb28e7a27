"""Find the dialect and the data rows of one delimited file."""

import glob
from collections.abc import Mapping
from dataclasses import dataclass, replace

import duckdb

from tabql.database.connection import Database
from tabql.readers.data_rows import find_data_rows
from tabql.readers.layout import check_quotes, find_layout
from tabql.readers.row_filter import RowFilter
from tabql.readers.text_encoding import UTF_8, choose_encoding, copy_as_utf8, open_bytes
from tabql.utils.quoting import quote_literal

_PADDED_DIALECT = ", null_padding = true, parallel = false"  # DuckDB cannot pad in parallel past a quoted line break.


@dataclass(frozen=True)
class DelimitedFile:
    path: str
    """The original, or its UTF-8 copy."""
    separator: str
    options: str
    """The arguments of read_csv, each after a comma."""
    rows: RowFilter


def open_delimited_file(database: Database, path: str) -> DelimitedFile:
    encoding = choose_encoding(path, database.encoding)
    if encoding == UTF_8:
        try:
            return parse_delimited_file(database, path)
        except duckdb.InvalidInputException:
            if not _has_mixed_line_ends(path):
                raise
    copy_path, note = copy_as_utf8(path, encoding, database.is_ephemeral)
    file = parse_delimited_file(database, copy_path)
    return replace(file, rows=replace(file.rows, notes=(note, *file.rows.notes)))


def parse_delimited_file(database: Database, path: str, separator: str | None = None) -> DelimitedFile:
    """Try each dialect on a UTF-8 file. All are strict, so one that does not fit raises."""
    separator, header = find_layout(path, separator)
    options = "" if separator == "," else f", delim = {quote_literal(separator)}"
    options += ", header = true" if header.data_start else ", header = false"
    options += f", skip = {header.data_start - 1}" if header.data_start > 1 else ""
    text_types = dict.fromkeys(header.names, "VARCHAR")
    errors = {}
    for dialect in ["", _PADDED_DIALECT, ", escape = '\\'", *([", quote = ''"] if separator == "\t" else [])]:
        padded_reader = None
        if dialect == _PADDED_DIALECT:
            check_quotes(path, separator)
            padded_reader = build_csv_reader(glob.escape(path), f"{options}{dialect}, nullstr = chr(1)", text_types)
        reader = build_csv_reader(glob.escape(path), options + dialect, text_types)
        try:
            rows = find_data_rows(database, reader, header, padded_reader)
        except duckdb.InvalidInputException as error:
            errors[dialect] = error
        else:
            return DelimitedFile(path, separator, options + dialect, rows)
    raise errors[_PADDED_DIALECT]


def build_csv_reader(pattern: str, options: str, types: Mapping[str, str]) -> str:
    return f"read_csv({quote_literal(pattern)}, auto_detect = false{options}, columns = {format_column_types(types)})"


def format_column_types(types: Mapping[str, str]) -> str:
    return "{" + ", ".join(f"{quote_literal(name)}: {quote_literal(type_)}" for name, type_ in types.items()) + "}"


def _has_mixed_line_ends(path: str) -> bool:
    with open_bytes(path) as file:
        return len({line.endswith(b"\r\n") for line in file if line.endswith(b"\n")}) > 1
