"""The simple and extended query protocols. pg-mimic reads and dispatches messages; these handlers stream replies."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import Any

from pg_mimic import connection, messages
from pg_mimic.errors import PgError
from pg_mimic.results import format_code_for

from tabql.servers.postgres import variables
from tabql.servers.postgres.activity import Backend
from tabql.servers.postgres.commands import FAILED, IDLE, IN_TRANSACTION, CommandExecutor, CommandResult
from tabql.servers.postgres.encoding import BINARY_FORMAT, encode_row_description, encode_tuples, frame_messages
from tabql.servers.postgres.errors import ADMIN_SHUTDOWN, FEATURE_NOT_SUPPORTED, PROTOCOL_VIOLATION, SYNTAX_ERROR
from tabql.servers.postgres.lexer import split_statements
from tabql.servers.postgres.parameters import count_parameters, format_parameter, inline_parameters
from tabql.servers.postgres.rows import ALL_ROWS, Column
from tabql.servers.postgres.session import Session
from tabql.servers.postgres.stream import ClientStream, abort_connection
from tabql.servers.postgres.types import TEXT
from tabql.servers.postgres.worker import SessionWorker

_MAX_PARAMETERS = 2**15 - 1
_MAX_ACTIVITY_QUERY_LENGTH = 1024
_IDLE_STATES = {IDLE: "idle", IN_TRANSACTION: "idle in transaction", FAILED: "idle in transaction (aborted)"}


@dataclass
class _Statement:
    sql: str
    parameter_oids: list[int]
    described_oids: list[int] | None = None
    """The column types in the last RowDescription. The client may execute again without another Describe."""


@dataclass
class _Portal:
    statement: _Statement
    sql: str
    formats: list[int]
    result: CommandResult | None = None
    is_described: bool = False


class Connection(connection.Connection):
    def __init__(self, stream: ClientStream, session: Session, server: Any, secret: int) -> None:
        self._session = session
        self._worker = SessionWorker(session, stream)
        self._commands = CommandExecutor(session, self._deallocate_statement)
        self._statements: dict[str, _Statement] = {}
        self._portals: dict[str, _Portal] = {}
        self._reported_settings: dict[str, str] = {}
        self._activity: dict[str, str | None] = {"backend_start": datetime.now(UTC).isoformat(), "query": ""}
        super().__init__(stream, session, server, session.pid, secret, {})

    @property
    def tx_status(self) -> bytes:
        return self._commands.status

    @tx_status.setter
    def tx_status(self, status: bytes) -> None:
        self._commands.status = status

    def create_backend(self) -> Backend:
        schedule = asyncio.get_running_loop().call_soon_threadsafe
        error = PgError(ADMIN_SHUTDOWN, "terminating connection due to administrator command")
        terminate = partial(schedule, abort_connection, self.stream.writer, error)
        return Backend(
            self.pid, self._session.user, self._get_activity, partial(schedule, self.request_cancel), terminate
        )

    async def run(self) -> None:
        try:
            self.stream.write(messages.make_authentication_ok())
            self._report_settings()
            await self._send_startup_completion()
            await self._command_loop()
        finally:
            await self._worker.close_session()

    async def _dispatch(self, tag: bytes, payload: bytes) -> None:
        self._worker.reset_deadline()
        await super()._dispatch(tag, payload)
        if tag in (messages.SYNC, messages.QUERY):
            self._current_task = None  # The statement has finished, so a cancel request must have no effect.
            if self.tx_status == IDLE:
                await self._close_portals(*self._portals)
            self._report_settings()

    async def _handle_simple_query(self, sql: str) -> None:
        for statement_sql in split_statements(sql) or [""]:
            await self._close_portals("")
            portal = self._portals[""] = _Portal(_Statement(statement_sql, []), statement_sql, [])
            if columns := (await self._start_portal(portal)).columns:
                self.stream.write(encode_row_description(columns, []))
            await self._send_result(portal, ALL_ROWS)

    async def _handle_parse(self, parsed: messages.ParsedParse) -> None:
        sql, *other_statements = split_statements(parsed.sql) or [""]
        if other_statements:
            raise PgError(SYNTAX_ERROR, "A prepared statement cannot contain multiple statements.")
        if (parameter_count := count_parameters(sql)) > _MAX_PARAMETERS:
            raise PgError(SYNTAX_ERROR, f"A statement can have {_MAX_PARAMETERS:,} parameters at most.")
        oids = parsed.param_oids + [0] * (parameter_count - len(parsed.param_oids))
        self._statements[parsed.statement_name] = _Statement(sql, oids)
        self.stream.write(messages.make_parse_complete())

    async def _handle_bind(self, parsed: messages.ParsedBind) -> None:
        statement = self._get_statement(parsed.statement_name)
        oids = statement.parameter_oids
        if len(parsed.params) != len(oids):
            raise PgError(PROTOCOL_VIOLATION, f"The statement takes {len(oids)} parameters, not {len(parsed.params)}.")
        literals = [
            format_parameter(oid, data, format_code_for(parsed.param_format_codes, index) == BINARY_FORMAT)
            for index, (oid, data) in enumerate(zip(oids, parsed.params, strict=True))
        ]
        await self._close_portals(parsed.portal_name)
        sql = inline_parameters(statement.sql, literals)
        self._portals[parsed.portal_name] = _Portal(statement, sql, parsed.result_format_codes)
        self.stream.write(messages.make_bind_complete())

    async def _handle_describe(self, parsed: messages.ParsedDescribeOrClose) -> None:
        if parsed.kind == messages.TARGET_STATEMENT:
            statement = self._get_statement(parsed.name)
            sql = inline_parameters(statement.sql, [format_parameter(oid, None) for oid in statement.parameter_oids])
            self._record_query(statement)
            columns = await self._worker.run_interruptible(self._commands.describe_statement, sql) if sql else None
            statement.described_oids = _get_column_oids(columns)
            oids = [oid or TEXT.oid for oid in statement.parameter_oids]
            self.stream.write(messages.make_parameter_description(oids) + encode_row_description(columns, []))
        elif portal := self._portals.get(parsed.name):
            columns = (await self._start_portal(portal)).columns  # ask_table's columns are known only after it runs.
            portal.is_described, portal.statement.described_oids = True, _get_column_oids(columns)
            self.stream.write(encode_row_description(columns, portal.formats))
        else:
            self.stream.write(encode_row_description(self._commands.get_cursor(parsed.name).columns, []))

    async def _handle_execute(self, parsed: messages.ParsedExecute) -> None:
        portal = self._portals.get(parsed.portal_name)
        if portal is None or (portal.result and self.tx_status == FAILED):
            raise PgError("34000", f"The portal {parsed.portal_name!r} is not open.")
        columns = (await self._start_portal(portal)).columns
        if (
            columns
            and not portal.is_described
            and portal.statement.described_oids not in (None, _get_column_oids(columns))
        ):
            # pgJDBC recognizes this error by its routine field, and prepares the statement again.
            raise PgError(FEATURE_NOT_SUPPORTED, "cached plan must not change result type", R="RevalidateCachedQuery")
        await self._send_result(portal, parsed.max_rows if columns and parsed.max_rows > 0 else ALL_ROWS)

    async def _handle_close(self, parsed: messages.ParsedDescribeOrClose) -> None:
        if parsed.kind == messages.TARGET_STATEMENT:
            self._deallocate_statement(parsed.name)
        else:
            await self._close_portals(parsed.name)
        self.stream.write(messages.make_close_complete())

    def _get_statement(self, name: str) -> _Statement:
        if name not in self._statements:
            raise PgError("26000", f"There is no prepared statement named {name!r}.")
        return self._statements[name]

    def _deallocate_statement(self, name: str | None) -> None:
        if name is None:
            self._statements.clear()
        else:
            self._statements.pop(name, None)

    async def _start_portal(self, portal: _Portal) -> CommandResult:
        def execute_statement() -> None:
            # Assigned on the worker thread, so that the result gets closed even if this task is cancelled first.
            portal.result = self._commands.execute_statement(portal.sql) if portal.sql else CommandResult("")

        if portal.result is None:
            self._record_query(portal.statement)
            await self._worker.run_interruptible(execute_statement)
        assert portal.result
        return portal.result

    async def _send_result(self, portal: _Portal, max_rows: int) -> None:
        result, row_count = await self._start_portal(portal), 0
        if result.copy_encoder:
            self.stream.write(result.copy_encoder.encode_start())
        while result.rows and row_count < max_rows:
            data, batch_size = await self._worker.run_interruptible(self._encode_batch, portal, max_rows - row_count)
            if not batch_size:
                break
            row_count += batch_size
            self.stream.write(data)
            await self.stream.drain()  # Backpressure: a slow client slows the query, and no output accumulates.
        if result.copy_encoder:
            self.stream.write(result.copy_encoder.encode_end())
        if row_count == max_rows:
            self.stream.write(messages.make_portal_suspended())
        elif result.tag:
            tag = f"{result.tag} {row_count}" if result.rows else result.tag
            self.stream.write(messages.make_command_complete(tag))
        else:
            self.stream.write(messages.make_empty_query_response())

    def _encode_batch(self, portal: _Portal, max_rows: int) -> tuple[bytes, int]:
        """Return the messages for the portal's next rows, and the number of rows."""
        assert portal.result and portal.result.rows
        rows, encoder = portal.result.rows, portal.result.copy_encoder
        if (batch := rows.read_rows(max_rows)) is None:
            return b"", 0
        cells = self._session.encode_cells(batch, rows.columns, encoder.formats if encoder else portal.formats)
        data = encoder.encode_rows(cells) if encoder else frame_messages(messages.DATA_ROW, encode_tuples(cells))
        return data, len(batch)

    async def _close_portals(self, *names: str) -> None:
        for portal in [self._portals.pop(name) for name in names if name in self._portals]:
            if portal.result and portal.result.rows and portal.result.rows.is_open:
                await self._worker.run_shielded(portal.result.rows.close)

    def _report_settings(self) -> None:
        for name in variables.REPORTED_NAMES:
            if (value := self._session.variables[name.lower()]) != self._reported_settings.get(name):
                self._reported_settings[name] = value
                self.stream.write(messages.make_parameter_status(name, value))

    def _record_query(self, statement: _Statement) -> None:
        query = statement.sql[:_MAX_ACTIVITY_QUERY_LENGTH]
        self._activity = self._activity | {"query": query, "query_start": datetime.now(UTC).isoformat()}

    def _get_activity(self) -> dict[str, str | None]:
        state = "active" if self._current_task else _IDLE_STATES[self.tx_status]
        return self._activity | {"state": state, "application_name": self._session.variables["application_name"]}


def _get_column_oids(columns: list[Column] | None) -> list[int] | None:
    return None if columns is None else [column.type.wire_oid for column in columns]
