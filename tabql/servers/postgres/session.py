"""One client's queries and settings. Every method except `interrupt` runs on that client's worker thread."""

import re
from collections.abc import Mapping

import duckdb
import pyarrow as pa
from duckdb.sqltypes import DuckDBPyType
from pg_mimic.errors import PgError

from tabql.servers.postgres import encoding, variables
from tabql.servers.postgres.catalog import retype_vector_columns
from tabql.servers.postgres.cursors import CursorPool
from tabql.servers.postgres.database import ServedDatabase
from tabql.servers.postgres.dialect import rewrite_postgres_syntax
from tabql.servers.postgres.errors import INVALID_PARAMETER_VALUE
from tabql.servers.postgres.rows import Column, RowStream
from tabql.servers.postgres.types import get_pg_type
from tabql.utils.quoting import quote_identifier, quote_literal

_EXPLAIN_PREFIX = re.compile(r"(?i)explain\s+(analyze\s+)?")


class Session:
    def __init__(self, database: ServedDatabase, user: str, pid: int, startup_settings: Mapping[str, str]) -> None:
        self.user, self.pid = user, pid
        self._database = database
        self._data_cursors = CursorPool(database.connection, database.install_macros, database.extension, user)
        self._catalog_cursors = CursorPool(database.catalog.connection)
        # Parses statements and formats values. It is on the catalog's instance, whose threads no question can block.
        self._utility_cursor = database.catalog.connection.cursor()
        self._utility_time_zone = ""
        self.variables = variables.get_defaults(user)
        for name, value in startup_settings.items():
            self.set_variable(name, value)
        self.defaults = dict(self.variables)

    def set_variable(self, name: str, value: str) -> None:
        if (name, value) == ("session_authorization", self.user):  # Connection pools reset it.
            return
        updated = self.variables | {name: variables.normalize_value(name, value)}
        if name == "timezone":
            try:
                self._set_utility_time_zone(variables.get_time_zone(updated))
            except duckdb.Error as error:
                message = f"Unknown time zone {value!r}. Use a name such as Europe/Oslo."
                raise PgError(INVALID_PARAMETER_VALUE, message) from error
        self.variables = updated

    def describe_query(self, sql: str) -> list[Column]:
        cursors, checked_sql, setup_sql = self._route_query(sql)
        return self._build_columns(cursors, cursors.describe_query(checked_sql, setup_sql))

    def run_query(self, sql: str) -> RowStream:
        cursors, checked_sql, setup_sql = self._route_query(sql)
        reader, close_reader = cursors.stream_query(checked_sql, setup_sql)
        columns = self._build_columns(cursors, encoding.get_duckdb_types(self._utility_cursor, reader.schema))
        return RowStream(columns, reader.read_next_batch, close_reader)

    def encode_cells(self, batch: pa.RecordBatch, columns: list[Column], formats: list[int]) -> list[pa.Array]:
        self._set_utility_time_zone(variables.get_time_zone(self.variables))
        return encoding.encode_cells(self._utility_cursor, batch, columns, formats)

    def interrupt(self) -> None:
        self._data_cursors.interrupt()
        self._catalog_cursors.interrupt()

    def close(self) -> None:
        self._data_cursors.close()
        self._catalog_cursors.close()
        self._utility_cursor.close()

    def _route_query(self, sql: str) -> tuple[CursorPool, str, str]:
        """Return the pool that runs the query, its SQL as the guard accepted it, and the SQL that applies the settings."""
        catalog, sql = self._database.catalog, rewrite_postgres_syntax(sql)
        # PostgreSQL ignores schemas that do not exist, and many tools put `public` on the path.
        search_path = [name for name in variables.get_search_path(self.variables) if name in catalog.schemas]
        search_path = search_path or ["main"]
        setup_sql = "SET SESSION arrow_lossless_conversion = true; "
        setup_sql += _build_time_zone_sql(variables.get_time_zone(self.variables))
        if (catalog_sql := catalog.translate_query(sql)) is not None:
            cursors, sql = self._catalog_cursors, catalog_sql
            setup_sql += f"; {catalog.build_setup_sql(self.variables, self.defaults, search_path, self.pid)}"
        else:
            cursors = self._data_cursors
            setup_sql += f"; SET SESSION search_path = {quote_literal(','.join(map(quote_identifier, search_path)))}"
        explain = _EXPLAIN_PREFIX.match(sql)
        self._database.guard.check_query(self._utility_cursor, sql[explain.end() :] if explain else sql)
        return cursors, sql, setup_sql

    def _build_columns(self, cursors: CursorPool, types: list[tuple[str, DuckDBPyType]]) -> list[Column]:
        columns = [Column(name, get_pg_type(duckdb_type)) for name, duckdb_type in types]
        return retype_vector_columns(columns) if cursors is self._catalog_cursors else columns

    def _set_utility_time_zone(self, time_zone: str) -> None:
        if time_zone != self._utility_time_zone:
            self._utility_cursor.execute(_build_time_zone_sql(time_zone))
            self._utility_time_zone = time_zone


def _build_time_zone_sql(time_zone: str) -> str:
    return f"SET SESSION TimeZone = {quote_literal(time_zone)}"
