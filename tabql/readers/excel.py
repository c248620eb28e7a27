"""Read a sheet of a workbook from a Parquet copy, since DuckDB needs a downloaded extension for workbooks."""

import csv
import glob
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import duckdb
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from tabql.core.errors import InputError
from tabql.core.schema import Source
from tabql.database.connection import Database
from tabql.readers.column_types import detect_decimal_marks, survey_columns
from tabql.readers.conversion_cache import build_copy_path, write_cache_file
from tabql.readers.delimited import build_typed_source
from tabql.readers.delimited_file import parse_delimited_file
from tabql.readers.formulas import find_unsaved_formulas
from tabql.readers.merged_cells import fill_merged_labels
from tabql.utils.quoting import quote_literal


def read_sheet(database: Database, path: str, sheet_name: str | None) -> Source:
    sheet = load_sheet(path, sheet_name)
    cells: list[list[Any]] = sheet.to_python(preserve_errors=True)
    merge_note = fill_merged_labels(cells, sheet) if _supports_merged_cells(path) else None
    copy_path = build_copy_path(path, ".parquet", sheet.name, database.is_ephemeral)
    with write_cache_file(copy_path) as temporary_path, duckdb.connect() as connection:
        # Through CSV, so that titles, totals and types are found as in any delimited file.
        text_path = temporary_path.with_suffix(".csv")
        with text_path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(
                map(format_cell, row) for row in cells
            )
        scratch = Database(connection, cancel=database.cancel)
        source = _read_text_copy(scratch, str(text_path), cells)
        scratch.fetch_rows(f"COPY (FROM {source.sql}) TO {quote_literal(str(temporary_path))} (FORMAT parquet)")
    return replace(
        source,
        sql=f"read_parquet({quote_literal(glob.escape(str(copy_path)))})",
        notes=(f"sheet {sheet.name!r}, read from a copy", *source.notes, *filter(None, [merge_note])),
        warning=_check_formulas(path, sheet.name) or source.warning,
        answer_note=" ".join(filter(None, (source.answer_note, merge_note))) or None,
    )


def load_sheet(path: str, sheet_name: str | None) -> CalamineSheet:
    """Without `sheet_name`, load the only visible sheet that has data."""
    try:
        with CalamineWorkbook.from_path(path) as workbook:
            sheet = _select_sheet(workbook, sheet_name, _supports_merged_cells(path))
    except CalamineError as error:
        raise InputError(f"The file can't be opened as a workbook: {error}.") from error
    if sheet.start is None:
        raise InputError(f"The sheet {sheet.name!r} is empty.")
    return sheet


def format_cell(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if not isinstance(cell, float):
        return str(cell)
    if cell.is_integer() and abs(cell) < 1e18:
        return f"{cell:.0f}"
    # Digits past the fifteenth are rounding errors of formulas, except in a large amount with cents.
    return repr(cell) if round(cell, 2) == cell else f"{cell:.15g}"


def _supports_merged_cells(path: str) -> bool:
    return not path.lower().endswith(".ods")


def _select_sheet(workbook: CalamineWorkbook, sheet_name: str | None, load_merged_cells: bool) -> CalamineSheet:
    get_sheet = partial(workbook.get_sheet_by_name, load_merged_cells=load_merged_cells)
    worksheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if sheet_name is not None:
        for sheet in worksheets:
            if sheet.name.strip().casefold() == sheet_name.strip().casefold():
                return get_sheet(sheet.name)
        names = ", ".join(repr(sheet.name) for sheet in worksheets)
        raise InputError(f"The workbook has no sheet {sheet_name!r}, only {names}.")
    visible = (get_sheet(sheet.name) for sheet in worksheets if sheet.visible == SheetVisibleEnum.Visible)
    filled = [sheet for sheet in visible if sheet.start is not None]
    if len(filled) > 1:
        raise InputError(
            f"The workbook has several sheets with data: {', '.join(repr(sheet.name) for sheet in filled)}. "
            f"Name one by adding #{filled[0].name} to the path."
        )
    if not filled:
        raise InputError("The workbook is empty.")
    return filled[0]


def _read_text_copy(database: Database, path: str, cells: Sequence[Sequence[object]]) -> Source:
    rows = parse_delimited_file(database, path, separator=",").rows
    columns = survey_columns(database, rows.sql, rows.names)
    marks = detect_decimal_marks(columns, None)
    # A cell that is stored as the number 1.234 is known to have decimals, unlike the text "1.234".
    fractional = {index for row in cells for index, cell in enumerate(row) if isinstance(cell, float) and cell % 1}
    column_marks = ["." if index in fractional else marks for index in range(len(columns))]
    source = build_typed_source(rows.sql, columns, column_marks, [rows])
    return replace(source, decimal_marks=marks or ("." if fractional else ""))


def _check_formulas(path: str, sheet_name: str) -> str | None:
    references = find_unsaved_formulas(path, sheet_name)
    if not references:
        return None
    return (
        f"{len(references):,} of the sheet's formulas have no saved value, the first in {references[0]}, so their "
        "results are missing. Open the workbook in a spreadsheet program and save it."
    )
