"""Turn the name of a data file into the `Source` that reads it."""

import csv
import glob
import os
import re
from dataclasses import replace
from pathlib import PurePath

import duckdb

from tabql.core.errors import InputError
from tabql.core.schema import Source
from tabql.database.connection import Database
from tabql.readers.delimited import read_delimited
from tabql.readers.excel import read_sheet
from tabql.readers.json_files import read_json
from tabql.readers.source_cache import load_source
from tabql.utils.quoting import quote_literal

DELIMITED_KINDS = ("csv", "tsv", "txt")
JSON_KINDS = ("json", "jsonl", "ndjson")
WORKBOOK_KINDS = ("xlsx", "xlsm", "xlsb", "xls", "ods")
_DATABASE_KINDS = ("duckdb", "ddb")
FILE_KINDS = ", ".join(("parquet", *DELIMITED_KINDS, *JSON_KINDS, *WORKBOOK_KINDS, *_DATABASE_KINDS))
_SINGLE_TABLE_NAME = re.compile(
    rf"(?is)(?P<path>.*\.(?P<kind>parquet|{'|'.join(DELIMITED_KINDS + JSON_KINDS)})(\.gz|\.zst)?)(?P<part>)"
)
_MULTI_TABLE_NAME = re.compile(
    rf"(?is)(?P<path>.*\.(?P<kind>{'|'.join(WORKBOOK_KINDS + _DATABASE_KINDS)}))(#(?P<part>[^/\\]+))?"
)
_MIN_PERSISTED_BYTES = 1_000_000
"""The result of examining smaller text files is cached in memory only."""


def is_data_file(name: str) -> bool:
    return bool(_match_name(name))


def get_file_kind(name: str) -> str | None:
    """Return the extension in lower case, without any .gz or .zst, if it is one of `FILE_KINDS`."""
    match = _match_name(name)
    return match["kind"].lower() if match else None


def read_file_source(database: Database, name: str) -> Source:
    """`name` is a path, a glob or a URL. A workbook's may end in #Sheet, and a DuckDB file's in #table."""
    match = _match_name(name)
    assert match
    path, kind, part = match["path"], match["kind"].lower(), match["part"] or None
    is_remote = "://" in path
    location = path if is_remote else os.path.abspath(os.path.expanduser(path))
    pattern, paths = (path, []) if is_remote else _list_files(database, location)

    def describe_source(source: Source) -> Source:
        table_name = part or PurePath(path).name.split(".")[0]
        return replace(source, name=table_name, columns=database.describe_columns(source.sql), location=location)

    if kind in _DATABASE_KINDS:
        return describe_source(_read_duckdb_table(database, pattern, part))
    if is_remote:
        return describe_source(_read_remote_file(path, kind))
    try:
        is_large = kind != "parquet" and sum(map(os.path.getsize, paths)) > _MIN_PERSISTED_BYTES
        return load_source(
            database,
            (pattern, part),
            paths,
            is_large or kind in WORKBOOK_KINDS,
            lambda: describe_source(_read_local_files(database, kind, pattern, paths, part)),
        )
    except csv.Error as error:
        raise InputError(f"Can't read {name}: a quote is never closed, or a cell is too long ({error}).") from error
    except (InputError, OSError) as error:
        raise InputError(f"Can't read {name}: {error}") from error


def _match_name(name: str) -> re.Match[str] | None:
    return _MULTI_TABLE_NAME.fullmatch(name) or _SINGLE_TABLE_NAME.fullmatch(name)


def _list_files(database: Database, absolute_path: str) -> tuple[str, list[str]]:
    """Return a pattern for DuckDB, and its files. Glob characters are literal in the part of the path that exists."""
    existing = absolute_path
    while not os.path.lexists(existing) and existing != os.path.dirname(existing):
        existing = os.path.dirname(existing)
    pattern = glob.escape(existing) + absolute_path[len(existing) :]
    # DuckDB lists the files, so that a connection without external access cannot read them through Python.
    rows = database.fetch_rows(f"SELECT filename FROM read_blob({quote_literal(pattern)}) ORDER BY 1")
    if not rows:
        raise InputError(f"There is no file {absolute_path}.")
    return pattern, [path for (path,) in rows]


def _read_local_files(database: Database, kind: str, pattern: str, paths: list[str], sheet_name: str | None) -> Source:
    if kind in DELIMITED_KINDS:
        return read_delimited(database, pattern, paths)
    if kind in JSON_KINDS:
        return read_json(database, pattern, paths)
    if kind in WORKBOOK_KINDS:
        if len(paths) > 1:
            raise InputError(f"The pattern matches {len(paths)} workbooks. Name one.")
        return read_sheet(database, paths[0], sheet_name)
    # Without union_by_name, the first file's types would round the values of the others.
    return Source("", f"read_parquet({quote_literal(pattern)}{', union_by_name = true' * (len(paths) > 1)})", ())


def _read_duckdb_table(database: Database, pattern: str, table_name: str | None) -> Source:
    sql = f"read_duckdb({quote_literal(pattern)}{f', table_name = {quote_literal(table_name)}' if table_name else ''})"
    try:
        database.describe_columns(sql)
    except duckdb.BinderException as error:
        tables = str(error).partition("Candidates: ")[2].partition("\n")[0]
        raise InputError(
            f"Name one table of {pattern} by adding #table to the path, or ATTACH the file. "
            f"Among its tables: {tables or 'none'}."
        ) from error
    return Source("", sql, ())


def _read_remote_file(url: str, kind: str) -> Source:
    """Only DuckDB can reach a URL. CSV columns stay text, for `type_inference` to convert."""
    if kind in WORKBOOK_KINDS:
        raise InputError(f"A workbook must be a local file. Download {url} first.")
    if kind in DELIMITED_KINDS:
        return Source("", f"read_csv({quote_literal(url)}, all_varchar = true)", ())
    return Source("", f"{'read_json' if kind in JSON_KINDS else 'read_parquet'}({quote_literal(url)})", ())
