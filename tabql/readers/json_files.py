"""Build the SQL that reads JSON files."""

import codecs
import glob
import os
import re
from collections.abc import Iterable, Mapping

from tabql.core.errors import InputError
from tabql.core.schema import Source
from tabql.database.connection import Database
from tabql.readers.column_types import survey_columns
from tabql.readers.delimited_file import format_column_types
from tabql.readers.text_encoding import UTF_8, choose_encoding, copy_as_utf8, open_bytes
from tabql.utils.quoting import quote_identifier, quote_literal

_FULL_SCAN_OPTIONS = (
    "sample_size = -1, maximum_sample_files = -1, field_appearance_threshold = 0, map_inference_threshold = -1"
)
_UNRELIABLE_TYPE = re.compile(r"(?:^|(?<= ))(DATE|TIMESTAMP( WITH TIME ZONE)?|JSON)(?=[,)\[]|$)")
_MAX_AUTO_DETECTED_BYTES = 1_000_000


def read_json(database: Database, pattern: str, paths: list[str]) -> Source:
    encodings = {path: choose_encoding(path, database.encoding) for path in paths}
    copies = {
        path: copy_as_utf8(path, encoding, database.is_ephemeral)
        for path, encoding in encodings.items()
        if encoding != UTF_8 or _has_byte_order_mark(path)
    }
    notes = tuple(dict.fromkeys(note for _, note in copies.values()))
    files = quote_literal(
        [glob.escape(copies[path][0] if path in copies else path) for path in paths] if copies else pattern
    )
    detecting_reader = f"read_json({files}, {_FULL_SCAN_OPTIONS})"
    detected = dict(database.describe_columns(detecting_reader))
    if list(detected) == ["json"]:
        raise InputError("The file has no objects. Each row must be an object, in an array or on a line of its own.")
    if warning := _check_key_case(database, files, detected):
        # Only auto-detection reads both keys: a list of columns cannot name them.
        return Source("", detecting_reader, (), notes, warning)
    types = _choose_types(database, files, detected)
    sql = _build_reader(files, types)
    is_small = sum(map(os.path.getsize, paths)) < _MAX_AUTO_DETECTED_BYTES
    if is_small and types == detected == dict(database.describe_columns(f"read_json({files})")):
        sql = f"read_json({files})"
    sql, unwrap_notes = _unwrap_table(database, sql, types, len(paths))
    return Source("", _normalize_text(database, sql), (), (*notes, *unwrap_notes))


def _has_byte_order_mark(path: str) -> bool:
    """DuckDB would read a file that has one as a single value."""
    with open_bytes(path) as file:
        return file.read(3) == codecs.BOM_UTF8


def _check_key_case(database: Database, files: str, names: Iterable[str]) -> str | None:
    """Return a warning if two keys differ only in case. DuckDB adds a suffix such as _1 to the second."""
    if not any(re.search(r"_\d+$", name) for name in names):
        return None
    groups = database.fetch_rows(
        f"""SELECT list(DISTINCT key ORDER BY key) AS keys
            FROM (SELECT unnest(json_keys(json)) AS key FROM read_json_objects({files}, format = 'auto'))
            GROUP BY lower(key) HAVING len(keys) > 1 ORDER BY keys LIMIT 1"""
    )
    if not groups:
        return None
    return f"The keys {' and '.join(map(repr, groups[0][0]))} differ only in case, and were read as separate columns."


def _choose_types(database: Database, files: str, detected: Mapping[str, str]) -> dict[str, str]:
    """Keep a column as text if DuckDB guessed its order of day and month, or found numbers mixed with "N/A"."""
    types = {name: _UNRELIABLE_TYPE.sub("VARCHAR", type_) for name, type_ in detected.items()}
    unreliable = [name for name, type_ in detected.items() if type_ != types[name] == "VARCHAR"]
    for column in survey_columns(database, _build_reader(files, types), unreliable):
        if (type_ := column.choose_type(".")).startswith(("DATE", "TIMESTAMP")):
            types[column.name] = type_.replace("TZ", " WITH TIME ZONE")
    return types


def _unwrap_table(database: Database, sql: str, types: Mapping[str, str], file_count: int) -> tuple[str, list[str]]:
    """Return the SQL of the table inside a file that is a single object, and notes. Any other `sql` is unchanged."""
    arrays = [name for name, type_ in types.items() if type_.endswith("[]")]
    object_arrays = [name for name in arrays if types[name].startswith("STRUCT")]
    is_all_nested = all(type_.startswith("STRUCT") or name in arrays for name, type_ in types.items())
    if not (object_arrays or is_all_nested) or database.fetch_rows(f"SELECT count(*) FROM {sql}") != [(file_count,)]:
        return sql, []
    if len(object_arrays) == 1:
        note = f"read the rows under {object_arrays[0]!r}"
        return f"(SELECT unnest({quote_identifier(object_arrays[0])}, max_depth := 2) FROM {sql})", [note]
    if not object_arrays and len(arrays) == len(types):
        return f"(SELECT unnest(COLUMNS(*)) FROM {sql})", ["read each array as a column"]
    raise InputError(
        f"The file is one object, with {', '.join(list(types)[:5])} nested in it. Save it as an array of row objects."
    )


def _normalize_text(database: Database, sql: str) -> str:
    names = [name for name, type_ in database.describe_columns(sql) if type_ == "VARCHAR"]
    replacements = ", ".join(
        f"{column.text_sql} AS {quote_identifier(column.name)}"
        for column in survey_columns(database, sql, names)
        if column.needs_normalization
    )
    return f"(SELECT * REPLACE ({replacements}) FROM {sql})" if replacements else sql


def _build_reader(files: str, types: Mapping[str, str]) -> str:
    return f"read_json({files}, format = 'auto', records = true, columns = {format_column_types(types)})"
