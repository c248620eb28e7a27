"""Build the SQL that reads one or more CSV or TSV files as a typed table."""

import glob
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

import duckdb

from tabql.core.errors import InputError
from tabql.core.schema import Source
from tabql.database.connection import Database
from tabql.readers.column_types import ColumnSurvey, detect_decimal_marks, is_generated_name, survey_columns
from tabql.readers.delimited_file import DelimitedFile, build_csv_reader, format_column_types, open_delimited_file
from tabql.readers.number_conventions import unify_number_conventions
from tabql.readers.row_filter import RowFilter
from tabql.utils.quoting import quote_identifier, quote_literal

_SNIFFER_SAMPLE_ROWS = 2_048
_MAX_ANSWER_NOTES = 3


def read_delimited(database: Database, pattern: str, paths: list[str]) -> Source:
    """`paths` are the files that `pattern` matches."""
    files = [open_delimited_file(database, path) for path in paths]
    _check_same_columns(files, paths)
    files, converted_names = unify_number_conventions(database, files, paths)
    first, names = files[0], files[0].rows.names
    is_in_place = [file.path for file in files] == paths
    pattern = pattern if is_in_place else glob.escape(first.path)
    layouts = {(file.rows.names, file.options, file.rows.conditions) for file in files}
    has_one_reader = len(files) == 1 or (len(layouts) == 1 and is_in_place and not converted_names)
    if has_one_reader:
        rows_sql = build_csv_reader(pattern, first.options, dict.fromkeys(names, "VARCHAR")) + first.rows.where_clause
    else:
        rows_sql = f"({' UNION ALL BY NAME '.join(file.rows.sql for file in files)})"

    columns = survey_columns(database, rows_sql, [name for name in names if name.lower() not in converted_names])
    marks = detect_decimal_marks(columns, first.separator if len(names) > 1 else None)
    source = build_typed_source(rows_sql, columns, [marks] * len(columns), [file.rows for file in files])
    if has_one_reader and not first.rows.conditions and not any(map(_needs_projection, columns)):
        types = {column.name: column.choose_type(marks) for column in columns}
        source = replace(source, sql=_shorten_reader(database, pattern, first.options, types))
    return replace(source, decimal_marks=marks)


def build_typed_source(
    rows_sql: str, columns: Sequence[ColumnSurvey], column_marks: Sequence[str], filters: Sequence[RowFilter]
) -> Source:
    """Cast the text columns of `rows_sql`, each with its decimal marks, and collect the notes of `filters`."""
    excluded = [quote_identifier(column.name) for column in columns if _is_empty_column(column)]
    replacements = [
        f"{value} AS {name}"
        for column, marks in zip(columns, column_marks, strict=True)
        if (name := quote_identifier(column.name)) not in excluded and (value := column.build_value_sql(marks)) != name
    ]
    clauses = f" EXCLUDE ({', '.join(excluded)})" if excluded else ""
    clauses += f" REPLACE ({', '.join(replacements)})" if replacements else ""
    notes = [note for rows in filters for note in rows.notes]
    notes += [f"{column.name!r} read as a spreadsheet's day numbers" for column in columns if column.is_date_serial]
    answer_notes = list(dict.fromkeys(note for rows in filters for note in rows.answer_notes))
    if len(filters) > 1 and len(answer_notes) > _MAX_ANSWER_NOTES:
        answer_notes[_MAX_ANSWER_NOTES:] = ["`file_note` in ask_schema lists the rest."]
    return Source(
        "",
        f"(SELECT *{clauses} FROM {rows_sql})",
        (),
        tuple(dict.fromkeys(notes)),
        next((rows.warning for rows in filters if rows.warning), None),
        answer_note=" ".join(answer_notes) or None,
        has_inferred_types=True,
    )


def _check_same_columns(files: Sequence[DelimitedFile], paths: Sequence[str]) -> None:
    expected = {name.lower() for name in files[0].rows.names}
    for path, file in zip(paths, files, strict=True):
        if difference := expected ^ {name.lower() for name in file.rows.names}:
            raise InputError(f"{paths[0]} and {path} have different columns: {', '.join(sorted(difference)[:5])}.")


def _is_empty_column(column: ColumnSurvey) -> bool:
    return not column.classes and is_generated_name(column.name)


def _needs_projection(column: ColumnSurvey) -> bool:
    return column.needs_normalization or column.is_date_serial or _is_empty_column(column)


def _shorten_reader(database: Database, pattern: str, options: str, types: Mapping[str, str]) -> str:
    """Rely on DuckDB's sniffer if it gives the same table. Every query runs it again, so its sample is small."""
    explicit = build_csv_reader(pattern, options, types)
    row_count, row_hash = _hash_rows(database, explicit)
    arguments = quote_literal(pattern)
    arguments += f", sample_size = {_SNIFFER_SAMPLE_ROWS}" if row_count > _SNIFFER_SAMPLE_ROWS else ""
    with suppress(duckdb.InvalidInputException, duckdb.ConversionException):
        sniffed = dict(database.describe_columns(f"read_csv({arguments})"))
        if list(sniffed) == list(types):
            overrides = {name: type_ for name, type_ in types.items() if sniffed[name] != type_}
            short = f"read_csv({arguments}{f', types = {format_column_types(overrides)}' if overrides else ''})"
            if _hash_rows(database, short) == (row_count, row_hash):
                return short
    return explicit


def _hash_rows(database: Database, sql: str) -> tuple[int, ...]:
    return database.fetch_rows(f"SELECT count(*), sum(hash(*COLUMNS(*))) FROM {sql}")[0]
