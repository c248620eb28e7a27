"""Open the data files or the DuckDB file that the Python API or the CLI is given."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import duckdb

from tabql.core.errors import InputError, summarize_error
from tabql.database.connection import Database
from tabql.readers.files import FILE_KINDS, is_data_file
from tabql.utils.quoting import quote_literal

_DATABASE_SUFFIXES = (".duckdb", ".ddb", ".db")
_IN_MEMORY = ":memory:"
_PREFIXED_PATH = re.compile(r":?\w{2,}:")
"""A URL, an extension's database such as md:shop, or a named in-memory database."""
_STORAGE_VERSION = "v1.5.0"


def is_database_file(path: str) -> bool:
    return path == _IN_MEMORY or path.lower().endswith(_DATABASE_SUFFIXES)


def open_database(path: str | None, read_only: bool = True) -> duckdb.DuckDBPyConnection:
    """Unless `read_only`, a missing file is created in a storage format that DuckDB 1.5 can open."""
    if not path or path == _IN_MEMORY:
        return duckdb.connect()
    is_missing = not _PREFIXED_PATH.match(path) and not os.path.exists(os.path.expanduser(path))
    if is_missing and read_only:
        raise InputError(f"There is no file {path}.")
    try:
        if is_missing and (is_database_file(path) or not is_data_file(path)):
            _create_database_file(path)
        return duckdb.connect(path, read_only=read_only)
    except duckdb.Error as error:
        raise InputError(f"Can't open {path}: {summarize_error(error)}") from error


def _create_database_file(path: str) -> None:
    # The file keeps its version. As a connection option, it would conflict with the process's other connections.
    with duckdb.connect() as connection:
        connection.execute(
            f"ATTACH {quote_literal(path)} AS created (STORAGE_VERSION {quote_literal(_STORAGE_VERSION)})"
        )


@contextmanager
def open_sources(paths: Sequence[str], tables: Sequence[str] = ()) -> Iterator[tuple[Database, list[str]]]:
    """Yield a database and the names to ask about. Of a DuckDB file, these are `tables`, or else its main schema."""
    databases = [path for path in paths if is_database_file(path)]
    files = [path for path in paths if not is_database_file(path)]
    if len(databases) > 1 or (tables and not databases):
        raise InputError("Give one DuckDB file at most; tables can be named only in such a file.")
    if unknown := [path for path in files if not is_data_file(path)]:
        raise InputError(f"Can't tell what kind of file {unknown[0]!r} is. Its name must end in one of: {FILE_KINDS}.")
    with open_database(databases[0] if databases else None) as connection:
        yield Database(connection), [*files, *(tables or ["main"] * len(databases))]
