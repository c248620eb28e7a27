"""Identify the table that a `Source` reads, independently of the name under which the caller reached it."""

import threading
import uuid
from weakref import WeakKeyDictionary

from tabql.core.schema import Source
from tabql.database.connection import Database
from tabql.store.lesson_types import IN_MEMORY_PREFIX, TableId

_TABLE_IN_DATABASE_FILE = (".duckdb", ".ddb")
_connection_ids: WeakKeyDictionary[object, str] = WeakKeyDictionary()
_lock = threading.Lock()


def identify_source(database: Database, source: Source) -> TableId:
    """A table without a file (in memory, TEMP or a frame) belongs to the connection that reads it."""
    if source.location and not source.address:
        path, _, table = source.location.rpartition("#")
        if path.lower().endswith(_TABLE_IN_DATABASE_FILE):
            return TableId(path, "main", table)
        return TableId(source.location, "", source.name)
    database_name, schema, name = source.address or ("temp", "main", source.name)
    return TableId(source.location or f"{IN_MEMORY_PREFIX}{_get_connection_id(database)}/{database_name}", schema, name)


def is_open_connection(location: str) -> bool:
    """Whether an in-memory `location` belongs to a connection that this process still holds."""
    with _lock:
        return location.removeprefix(IN_MEMORY_PREFIX).partition("/")[0] in _connection_ids.values()


def _get_connection_id(database: Database) -> str:
    # The extension holds a weak proxy of its connection. A bound method leads back to the connection itself.
    connection = database.connection.cursor.__self__  # type: ignore[attr-defined]
    with _lock:
        return _connection_ids.get(connection) or _connection_ids.setdefault(connection, uuid.uuid4().hex)
