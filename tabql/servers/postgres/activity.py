"""The open sessions, for pg_stat_activity, pg_cancel_backend() and pg_terminate_backend().

A user can list and signal only that user's sessions. The macros of the catalog pass the user name to the UDFs, and the
SQL guard rejects direct calls, so a client cannot pass another name.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import duckdb


@dataclass(frozen=True)
class Backend:
    """PostgreSQL's term for the server side of one session. The callbacks must be thread-safe."""

    pid: int
    user: str
    get_activity: Callable[[], dict[str, str | None]]
    cancel_query: Callable[[], object]
    terminate: Callable[[], object]


class BackendRegistry:
    def __init__(self, catalog_connection: duckdb.DuckDBPyConnection) -> None:
        self._backends: dict[int, Backend] = {}
        catalog_connection.create_function("_tabql_list_backends", self._list_backends, side_effects=True)
        catalog_connection.create_function("_tabql_signal_backend", self._signal_backend, side_effects=True)

    @contextmanager
    def register_backend(self, backend: Backend) -> Iterator[None]:
        self._backends[backend.pid] = backend
        try:
            yield
        finally:
            del self._backends[backend.pid]

    def _list_backends(self, user: str) -> str:
        backends = [backend for backend in self._backends.copy().values() if backend.user == user]
        return json.dumps([{"pid": backend.pid} | backend.get_activity() for backend in backends])

    def _signal_backend(self, user: str, pid: int, should_terminate: bool) -> bool:
        backend = self._backends.get(pid)
        if backend is None or backend.user != user:
            return False
        (backend.terminate if should_terminate else backend.cancel_query)()
        return True
