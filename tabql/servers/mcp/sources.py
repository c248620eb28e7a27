"""The tables that the tools expose, in a DuckDB instance that can read no other file."""

import glob
import os
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace

import duckdb
import sqlglot
from sqlglot import exp

from tabql.catalog.resolver import resolve_sources
from tabql.catalog.sources import open_sources
from tabql.core.errors import InputError, summarize_error
from tabql.core.schema import Source
from tabql.database.connection import Database
from tabql.readers.files import is_data_file
from tabql.servers.common.sandbox import lock_database
from tabql.utils.names import make_unique_names


@dataclass(frozen=True)
class ExposedTable:
    name: str
    """The only way in which a client can refer to it."""
    reference: str
    """The path or SQL name that the service resolves."""
    column_names: tuple[str, ...] = ()
    error: str | None = None
    """Why it cannot be read, such as a view over a file outside the sandbox."""


@dataclass(frozen=True)
class Sandbox:
    database: Database
    tables: tuple[ExposedTable, ...]
    default_references: tuple[str, ...]
    """What a question is about if it names no table: all readable tables."""

    def find_table(self, name: str) -> ExposedTable:
        table = next((table for table in self.tables if table.name.lower() == name.lower()), None)
        if table is None:
            raise InputError(f"There is no table named {name!r}. Use a name that list_tables returns.")
        if table.error:
            raise InputError(table.error)
        return table


class SandboxProvider:
    """Keeps a sandbox open only while tool calls use it.

    An idle server therefore holds no lock on a DuckDB file, and each call sees the current content of the sources.
    Overlapping calls share a sandbox, since DuckDB has one instance per file and it can be locked only once.
    """

    def __init__(
        self, paths: Sequence[str], table_names: Sequence[str], configure_database: Callable[[Database], Database]
    ) -> None:
        if urls := [path for path in paths if "://" in path]:
            raise InputError(f"The MCP server reads local files only. Download {urls[0]} first.")
        self._paths, self._table_names, self._configure_database = paths, table_names, configure_database
        self._lock = threading.Lock()
        self._exit_stack = ExitStack()
        self._sandbox: Sandbox | None = None
        self._user_count = 0

    @contextmanager
    def acquire_sandbox(self) -> Iterator[Sandbox]:
        with self._lock:
            sandbox = self._sandbox = self._sandbox or self._exit_stack.enter_context(self._open_sandbox())
            self._user_count += 1
        try:
            yield sandbox
        finally:
            with self._lock:
                self._user_count -= 1
                if not self._user_count:
                    self._sandbox = None
                    self._exit_stack.close()

    @contextmanager
    def _open_sandbox(self) -> Iterator[Sandbox]:
        with open_sources(self._paths, self._table_names) as (database, names):
            database = self._configure_database(database)
            # Data files are resolved before the lock, which must allow the converted copies that resolving creates.
            files = {name: resolve_sources(database, [name])[0] for name in names if is_data_file(name)}
            allowed_paths = {path for name, source in files.items() for path in _list_paths(database, name, source)}
            with lock_database(database.connection, allowed_paths):
                tables = [_expose_source(source, source.name, name) for name, source in files.items()]
                tables += _expose_tables(database, [name for name in names if name not in files])
                unique_names = make_unique_names(table.name for table in tables)
                tables = [replace(table, name=name) for table, name in zip(tables, unique_names, strict=True)]
                readable = [table.reference for table in tables if not table.error]
                yield Sandbox(database, tuple(tables), tuple(names if len(readable) == len(tables) else readable))


def _list_paths(database: Database, name: str, source: Source) -> set[str]:
    """Return the glob patterns and files that DuckDB opens to resolve and read a data file."""
    path_before_sheet = re.sub(r"#[^/\\]+$", "", name)
    location = os.path.abspath(os.path.expanduser(path_before_sheet if is_data_file(path_before_sheet) else name))
    patterns = {glob.escape(location) if os.path.exists(location) else location}
    for table in sqlglot.parse_one(f"FROM {source.sql}", dialect="duckdb").find_all(exp.Table):
        if isinstance(table.this, exp.Func) and (argument := next(table.this.iter_expressions(), None)):
            patterns |= {literal.name for literal in argument.find_all(exp.Literal) if literal.is_string}
    return patterns | {path for pattern in patterns for (path,) in database.fetch_rows("FROM glob(?)", pattern)}


def _expose_tables(database: Database, names: Sequence[str]) -> Iterator[ExposedTable]:
    """Each name is a table, a view or a schema. An unreadable view gets an error, and hides no other table."""
    if not names:
        return
    views = set(
        database.fetch_rows("SELECT database_name, schema_name, view_name FROM duckdb_views() WHERE NOT internal")
    )
    for source in {source.address or source.sql: source for source in resolve_sources(database, names)}.values():
        schema = source.address[1] if source.address else "main"
        table = _expose_source(source, source.name if schema == "main" else f"{schema}.{source.name}", source.sql)
        if source.address in views:
            try:
                database.describe_columns(source.sql)
            except duckdb.Error as error:
                table = replace(table, error=f"Can't read {table.name}: {summarize_error(error)}")
        yield table


def _expose_source(source: Source, name: str, reference: str) -> ExposedTable:
    return ExposedTable(name, reference, tuple(header for header, _ in source.columns))
