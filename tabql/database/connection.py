"""Private cursors that resolve names as the caller does, without changing the caller's settings."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import duckdb
import pyarrow as pa

from tabql.core.cancellation import CancellationToken


@dataclass(frozen=True)
class Database:
    connection: duckdb.DuckDBPyConnection
    setup: tuple[str, ...] = ()
    """Statements that give a new cursor the caller's search path, time zone and variables."""
    frames: Mapping[str, Any] = field(default_factory=dict)
    """Tables that are registered on each cursor, by the name that the caller uses."""
    cancel: CancellationToken = field(default_factory=CancellationToken)
    files_allowed: bool = True
    encoding: str | None = None
    """Of text files. None for UTF-8, UTF-16 or Windows-1252."""
    is_ephemeral: bool = False
    """Whether converted copies of files must not outlive the process."""
    uncommitted_names: frozenset[str] = frozenset()
    """The keys of `frames` that hold a stored table's rows, including the caller's uncommitted changes."""

    @contextmanager
    def cursor(self) -> Iterator[duckdb.DuckDBPyConnection]:
        with self.connection.cursor() as cursor, self.cancel.register_callback(cursor.interrupt):
            for statement in self.setup:
                cursor.execute(statement)
            for name, frame in self.frames.items():
                cursor.register(name, frame)
            yield cursor

    def fetch_arrow(self, sql: str) -> pa.Table:
        with self.cursor() as cursor:
            return cursor.sql(sql).to_arrow_table()

    def describe_columns(self, source_sql: str) -> tuple[tuple[str, str], ...]:
        return tuple((row[0], row[1]) for row in self.fetch_rows(f"DESCRIBE FROM {source_sql}"))

    def fetch_rows(self, sql: str, *parameters: object) -> list[tuple[Any, ...]]:
        with self.cursor() as cursor:
            return cursor.execute(sql, parameters).fetchall()
