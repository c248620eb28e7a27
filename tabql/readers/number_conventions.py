"""Read each file of a glob with its own decimal mark, where the files disagree."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from tabql.core.schema import Source
from tabql.database.connection import Database
from tabql.readers.column_types import detect_decimal_marks, survey_columns
from tabql.readers.delimited_file import DelimitedFile
from tabql.type_inference.numbers import format_units_warning, infer_number_conversion
from tabql.type_inference.patterns import InferredConversion, scan_text_column
from tabql.utils.quoting import quote_identifier

_SEPARATED_CLASSES = {"ambiguous_point", "ambiguous_comma", "decimal", "decimal_comma", "grouped_decimal", "text"}


def unify_number_conventions(
    database: Database, files: list[DelimitedFile], paths: Sequence[str]
) -> tuple[list[DelimitedFile], set[str]]:
    """Return `files` with their numbers converted unless their marks agree, and those columns' names in lower case."""
    if len(files) == 1:
        return files, set()
    surveys = [survey_columns(database, file.rows.sql, file.rows.names) for file in files]
    file_marks = [
        detect_decimal_marks(columns, file.separator if len(columns) > 1 else None)
        for file, columns in zip(files, surveys, strict=True)
    ]
    if len({"," in marks for marks in file_marks}) == 1:
        return files, set()
    names = {column.name.lower() for columns in surveys for column in columns if column.classes & _SEPARATED_CLASSES}
    conversions = {}
    for name in sorted(names):
        inferred = [_infer_numbers(database, file, name, marks) for file, marks in zip(files, file_marks, strict=True)]
        is_empty = [not column.classes for columns in surveys for column in columns if column.name.lower() == name]
        if all(item or empty for item, empty in zip(inferred, is_empty, strict=True)):
            conversions[name] = inferred
    if not conversions:
        return files, set()
    comma_file = next(PurePath(path).name for path, marks in zip(paths, file_marks, strict=True) if "," in marks)
    note = f"The files differ in their decimal mark, and each was read with its own: {comma_file} has a decimal comma."
    return [_apply_conversions(file, index, conversions, note) for index, file in enumerate(files)], set(conversions)


def _infer_numbers(database: Database, file: DelimitedFile, name: str, marks: str) -> InferredConversion | None:
    source = Source("", file.rows.sql, ((name, "VARCHAR"),))
    column = scan_text_column(database, source, name)
    return infer_number_conversion(column, marks) if column.patterns else None


def _apply_conversions(
    file: DelimitedFile, file_index: int, conversions: dict[str, list[InferredConversion | None]], note: str
) -> DelimitedFile:
    replacements, warning = [], file.rows.warning
    for name in file.rows.names:
        if not (by_file := conversions.get(name.lower())):
            continue
        own = by_file[file_index]
        replacements.append(f"{own.conversion.expression if own else 'NULL::BIGINT'} AS {quote_identifier(name)}")
        units = sorted({unit for item in by_file if item for unit in item.units})
        warning = warning or (own.conversion.warning if own else None)
        warning = warning or (format_units_warning(name, units) if len(units) > 1 else None)
    reader = f"(SELECT * REPLACE ({', '.join(replacements)}) FROM {file.rows.sql})"
    rows = replace(
        file.rows,
        reader=reader,
        conditions=(),
        notes=(*file.rows.notes, note),
        answer_notes=(note, *file.rows.answer_notes),
        warning=warning,
    )
    return replace(file, rows=rows)
