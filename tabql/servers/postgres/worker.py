"""The thread on which one session's blocking calls run, so that they do not block the event loop."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import duckdb
import pyarrow as pa
from pg_mimic.errors import PgError
from pg_mimic.stream import ConnectionClosed

from tabql.core.cancellation import POLL_INTERVAL_SECONDS
from tabql.servers.common.guard import RejectedSqlError
from tabql.servers.postgres import variables
from tabql.servers.postgres.errors import QUERY_CANCELED, convert_error
from tabql.servers.postgres.session import Session
from tabql.servers.postgres.stream import ClientStream

T = TypeVar("T")


class SessionWorker:
    def __init__(self, session: Session, stream: ClientStream) -> None:
        self._session, self._stream = session, stream
        self._executor = ThreadPoolExecutor(1, "tabql-client")
        self._deadline: float | None = None

    def reset_deadline(self) -> None:
        timeout_seconds = variables.get_timeout_seconds(self._session.variables)
        self._deadline = timeout_seconds and time.monotonic() + timeout_seconds

    async def run_interruptible(self, function: Callable[..., T], *arguments: Any) -> T:
        """The call is interrupted by a cancel request, a disconnect or statement_timeout."""
        future = asyncio.wrap_future(self._executor.submit(function, *arguments))
        try:
            while not future.done():
                if self._stream.is_disconnected:
                    raise ConnectionClosed
                if self._deadline and time.monotonic() > self._deadline:
                    raise PgError(QUERY_CANCELED, "canceling statement due to statement timeout")
                await asyncio.wait([future], timeout=POLL_INTERVAL_SECONDS)
            return future.result()
        except (RejectedSqlError, duckdb.Error, pa.ArrowException, OSError) as error:
            raise convert_error(error) from error
        finally:
            await self._interrupt_until_done(future)

    async def run_shielded(self, function: Callable[[], None]) -> None:
        await asyncio.shield(asyncio.wrap_future(self._executor.submit(function)))

    async def close_session(self) -> None:
        await self._interrupt_until_done(asyncio.wrap_future(self._executor.submit(self._session.close)))
        self._executor.shutdown()

    async def _interrupt_until_done(self, future: "asyncio.Future[Any]") -> None:
        while not future.done():
            self._session.interrupt()  # Repeated, since DuckDB ignores an interrupt that precedes the query.
            with suppress(asyncio.CancelledError):
                await asyncio.wait([future], timeout=POLL_INTERVAL_SECONDS)
        future.exception()  # Marks the exception as retrieved, so that asyncio does not log it.
