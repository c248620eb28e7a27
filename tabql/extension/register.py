"""Register the UDFs. Users call the macros in udfs/, which pass the caller's context to them."""

import json
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import duckdb
import pyarrow as pa

from tabql.core.answer_schema import ANSWER_TYPE
from tabql.core.cancellation import CancellationToken
from tabql.core.errors import Cancelled, TabqlError
from tabql.database.connection import Database
from tabql.extension.caller import Statement, apply_session
from tabql.extension.functions import (
    answer_row,
    build_table_sql,
    explain_row,
    profile_row,
    read_history_row,
    reject_cte_names,
)
from tabql.extension.interrupt import cancel_on_interrupt, install_interrupt_handler
from tabql.extension.result_types import CANDIDATE_TYPE, COLUMN_TYPE, HISTORY_TYPE, format_sql_type
from tabql.extension.teaching import teach_row
from tabql.extension.transfer import TransferBuffer, build_transfer_sql
from tabql.service.service import Service
from tabql.utils.quoting import quote_literal
from tabql.utils.resources import list_sql_files

_ROW_FUNCTIONS: dict[str, tuple[Callable[..., Any], pa.DataType]] = {
    "ask": (answer_row, ANSWER_TYPE),
    "explain": (explain_row, pa.list_(CANDIDATE_TYPE)),
    "schema": (profile_row, pa.list_(COLUMN_TYPE)),
    "history": (read_history_row, pa.list_(HISTORY_TYPE)),
    "teach": (teach_row, pa.string()),
}
# DuckDB prefixes the message of a Python exception. A row UDF therefore returns its error, and this macro raises it.
_ROW_MACRO = """CREATE OR REPLACE TEMP MACRO {name}(caller, arguments) AS list_transform(
    [{name}_rows(caller, arguments)],
    lambda _tabql_result: CASE WHEN _tabql_result['error'] IS NULL THEN _tabql_result['value']
                               ELSE error(_tabql_result['error']) END
)[1]"""


class Extension:
    def __init__(self, connection: duckdb.DuckDBPyConnection, service: Service, is_served: bool = False) -> None:
        """If `is_served`, callers can't read files or write, and a statement lasts until `cancel` is called."""
        self.service = service
        self.users: dict[int, str] = {}
        """The user whose history each connection writes and reads."""
        # The database keeps its UDFs alive, so a strong reference from them would keep it open forever.
        self._connection = weakref.proxy(connection)
        self._is_served = is_served
        self._transfer_buffer = TransferBuffer()
        self._statements: dict[int, Statement] = {}
        self._lock = threading.Lock()
        self._binder_state = threading.local()
        # All connections to a database share its UDFs, so each registration needs unique names.
        self._prefix = f"_tabql_udf{get_connection_id(connection)}_"
        self._create_udf("declare", self._declare_names, ["VARCHAR[]"], "VARCHAR", at_bind_time=True)
        self._create_udf("transfer", self._build_transfer_sql, ["VARCHAR"] * 2, "VARCHAR", at_bind_time=True)
        table_parameters = ["VARCHAR", "VARCHAR", "VARCHAR[]", "VARCHAR", "VARCHAR", "DOUBLE", "VARCHAR"]
        self._create_udf("table", self._build_table_sql, table_parameters, "VARCHAR", at_bind_time=True)
        self._create_udf("append", self._transfer_buffer.append_rows, None, "VARCHAR")
        for name, (compute_row, value_type) in _ROW_FUNCTIONS.items():
            self._create_row_udf(name, compute_row, value_type)
        install_interrupt_handler()

    def install(self, connection: duckdb.DuckDBPyConnection) -> None:
        """Create the TEMP macros on the registering connection or one of its cursors."""
        statements = [_ROW_MACRO.format(name=self._prefix + name) for name in _ROW_FUNCTIONS]
        statements += [file.read_text("utf-8").replace("_tabql_udf_", self._prefix) for file in list_sql_files("udfs")]
        for statement in statements:
            connection.execute(statement).fetchall()

    def cancel(self, connection_id: int) -> None:
        """Cancel the questions of a connection's running statement, and release its results."""
        with self._lock:
            statement = self._statements.pop(connection_id, None)
        if statement:
            statement.base_database.cancel.set()

    def _create_udf(
        self,
        name: str,
        function: Callable[..., Any],
        parameter_types: list[str] | None,
        return_type: str,
        at_bind_time: bool = False,
    ) -> None:
        """With `parameter_types` None, the UDF accepts any types."""
        with suppress(duckdb.InvalidInputException):
            self._connection.remove_function(self._prefix + name)
        self._connection.create_function(
            self._prefix + name,
            function,
            parameter_types,
            return_type,
            type="native" if at_bind_time else "arrow",
            null_handling="special",
            side_effects=not at_bind_time,
        )

    def _create_row_udf(self, name: str, compute_row: Callable[..., Any], value_type: pa.DataType) -> None:
        """The rows of a batch run concurrently, and equal rows of a statement run once."""
        result_type = pa.struct([("value", value_type), ("error", pa.string())])

        def compute_batch(callers: pa.ChunkedArray, arguments: pa.ChunkedArray) -> pa.Array:
            caller, rows = callers[0].as_py(), arguments.to_pylist()
            statement = self._get_statement(json.loads(caller)["session"])

            def compute_value(row: str) -> Any:
                compute_result = partial(compute_row, self.service, statement, caller, *json.loads(row))
                return statement.compute_once((name, row), compute_result)

            # Sorting puts the questions about one table together, so that they share the model's prefix cache.
            distinct_rows = sorted(set(rows))
            try:
                values = self.service.map_jobs(compute_value, distinct_rows, statement.base_database.cancel)
                by_row = dict(zip(distinct_rows, values, strict=True))
            except TabqlError as error:
                return pa.array([{"error": self._format_error(error)}] * len(rows), result_type)
            return pa.array([{"value": by_row[row]} for row in rows], result_type)

        self._create_udf(f"{name}_rows", compute_batch, ["VARCHAR"] * 2, format_sql_type(result_type))

    def _format_error(self, error: TabqlError) -> str:
        """A server derives the SQLSTATE from the class name, which only a raised exception passes on."""
        if self._is_served or isinstance(error, Cancelled):
            raise error
        return str(error)

    def _get_statement(self, session_json: str) -> Statement:
        session = json.loads(session_json)
        connection_id, query_id = session["connection"], session["query"]
        with self._lock:
            statement = self._statements.get(connection_id)
            has_ended = statement and statement.query_id != query_id and not self._is_served
            if statement is None or has_ended or statement.base_database.cancel.is_set():
                database = Database(self._connection, cancel=CancellationToken(), files_allowed=not self._is_served)
                statement = Statement(database, query_id, self.users.get(connection_id, ""), self._transfer_buffer)
                self._statements[connection_id] = statement
                cancel_on_interrupt(database.cancel)
        return statement

    def _declare_names(self, names: list[str | None] | None) -> str:
        """Keep `names` for `_build_transfer_sql`, and return a JSON path. udfs/_tabql_2_caller.sql explains why."""
        self._binder_state.names = [name for name in names or () if name is not None]
        return "$"

    def _build_transfer_sql(self, session: str, text: str | None) -> str:
        names = vars(self._binder_state).pop("names", None)
        if text is None:  # The statement is bound only for its column names.
            return "SELECT NULL"
        database = apply_session(self._get_statement(session).base_database, session)
        return build_transfer_sql(database, names, text, self._prefix + "append", can_write=not self._is_served)

    def _build_table_sql(
        self, session: str, text: str | None, names: Any, question: Any, effort: Any, min_confidence: Any, after: Any
    ) -> str:
        statement, arguments = self._get_statement(session), (names, question, effort, min_confidence, after)
        database = apply_session(statement.base_database, session)
        build_sql = partial(build_table_sql, self.service, database, statement.user, arguments)
        try:
            reject_cte_names(names, text or "")
            # A server binds a statement once to describe it, and again to run it.
            return statement.compute_once(("table", repr(arguments)), build_sql) if self._is_served else build_sql()
        except TabqlError as error:
            return f"FROM query(error({quote_literal(self._format_error(error))})::VARCHAR)"


def get_connection_id(connection: duckdb.DuckDBPyConnection) -> int:
    return int(connection.execute("SELECT current_connection_id()").fetchall()[0][0])
