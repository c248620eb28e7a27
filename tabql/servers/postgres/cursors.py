"""A session's DuckDB cursors. Each cursor streams one result, and a client may have several results open."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import duckdb
import pyarrow as pa
from duckdb.sqltypes import DuckDBPyType
from pg_mimic.errors import PgError

from tabql.extension.register import Extension, get_connection_id
from tabql.servers.postgres.errors import INSUFFICIENT_RESOURCES

BATCH_ROWS = 2048
MAX_OPEN_RESULTS = 32


@dataclass(eq=False)
class _Cursor:
    connection: duckdb.DuckDBPyConnection
    id: int
    setup_sql: str = ""


class CursorPool:
    def __init__(
        self,
        database: duckdb.DuckDBPyConnection,
        install_macros: Callable[[duckdb.DuckDBPyConnection], None] | None = None,
        extension: Extension | None = None,
        user: str = "",
    ) -> None:
        self._database, self._install_macros, self._extension, self._user = database, install_macros, extension, user
        self._idle: list[_Cursor] = []
        self._busy: set[_Cursor] = set()

    def describe_query(self, sql: str, setup_sql: str) -> list[tuple[str, DuckDBPyType]]:
        with self._acquire_cursor(setup_sql) as cursor:
            columns = [(name, duckdb_type) for name, duckdb_type, *_ in cursor.connection.sql(sql).description]
        # The statement is not ended, so that its execution reuses the SQL that ask_table generated while binding.
        self._release_cursor(cursor)
        return columns

    def stream_query(self, sql: str, setup_sql: str) -> tuple[pa.RecordBatchReader, Callable[[], None]]:
        """Return the result's reader and a function that closes it."""
        with self._acquire_cursor(setup_sql) as cursor:
            # execute() would materialize the whole result before its first Arrow batch.
            reader = cursor.connection.sql(sql).to_arrow_reader(BATCH_ROWS)

        def close_reader() -> None:
            self._end_statement(cursor)
            reader.close()
            self._release_cursor(cursor)

        return reader, close_reader

    def interrupt(self) -> None:
        """Thread-safe."""
        for cursor in self._busy.copy():
            with suppress(duckdb.ConnectionException):  # The session's thread closed it concurrently.
                cursor.connection.interrupt()
            self._end_statement(cursor)

    def close(self) -> None:
        self.interrupt()
        for cursor in [*self._idle, *self._busy]:
            self._close_cursor(cursor)

    @contextmanager
    def _acquire_cursor(self, setup_sql: str) -> Iterator[_Cursor]:
        if len(self._busy) >= MAX_OPEN_RESULTS:
            raise PgError(
                INSUFFICIENT_RESOURCES, f"A session may have {MAX_OPEN_RESULTS} results open at once. Close one."
            )
        cursor = self._idle.pop() if self._idle else self._open_cursor()
        self._busy.add(cursor)
        try:
            if cursor.setup_sql != setup_sql:
                self._end_statement(cursor)
                cursor.setup_sql = ""
                cursor.connection.execute(setup_sql)
                cursor.setup_sql = setup_sql
            yield cursor
        except BaseException:
            self._end_statement(cursor)
            self._release_cursor(cursor)
            raise

    def _open_cursor(self) -> _Cursor:
        connection = self._database.cursor()
        cursor = _Cursor(connection, get_connection_id(connection))
        if self._install_macros:
            self._install_macros(connection)
        if self._extension:
            self._extension.users[cursor.id] = self._user
        return cursor

    def _end_statement(self, cursor: _Cursor) -> None:
        if self._extension:
            self._extension.cancel(cursor.id)

    def _release_cursor(self, cursor: _Cursor) -> None:
        self._busy.discard(cursor)
        if self._idle:
            self._close_cursor(cursor)
        else:
            self._idle.append(cursor)

    def _close_cursor(self, cursor: _Cursor) -> None:
        self._end_statement(cursor)
        cursor.connection.close()
        self._end_statement(cursor)  # One of DuckDB's threads may have started another question since the first call.
        if self._extension:
            self._extension.users.pop(cursor.id, None)
