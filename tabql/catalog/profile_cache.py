"""Cache each table's profile in the store until the table changes."""

import threading
from collections.abc import Sequence
from dataclasses import replace

import duckdb

from tabql.catalog.metadata import Comments, read_comments
from tabql.catalog.nested_fields import is_json_field
from tabql.catalog.profiler import compute_fingerprint, profile_table
from tabql.core.errors import InputError, summarize_error
from tabql.core.schema import Source, Table
from tabql.database.connection import Database
from tabql.store.cache import StoreCache
from tabql.store.store import Store
from tabql.utils.hashing import compute_hash

_PROFILES = StoreCache("profiles", Table, "profile 5")
_profile_lock = threading.Lock()
"""Concurrent questions about a new table wait for one profile."""


def load_profiles(database: Database, sources: Sequence[Source], store: Store) -> list[Table]:
    comments = read_comments(database, sources)
    tables = (_load_statistics(database, _refresh_columns(database, source), store) for source in sources)
    return list(map(_add_comments, tables, comments))


def _refresh_columns(database: Database, source: Source) -> Source:
    """The catalog lists a view's columns as they were when it was created."""
    if source.address is None:
        return source
    try:
        return replace(source, columns=database.describe_columns(source.sql))
    except duckdb.Error as error:
        raise InputError(f"Can't read {source.sql}: {summarize_error(error)}") from error


def _load_statistics(database: Database, source: Source, store: Store) -> Table:
    key = compute_fingerprint(database, source)
    with _profile_lock:
        table = _PROFILES.get(store, key)
        if table is None or table.fingerprint != _extend_fingerprint(database, table, key):
            table = profile_table(database, source)
            table = replace(table, fingerprint=_extend_fingerprint(database, table, key))
            _PROFILES.put(store, key, table)
    return table


def _extend_fingerprint(database: Database, table: Table, fingerprint: str) -> str:
    """The conversion of a text column, and the type of a JSON field, depend on every row and not only on the first."""
    headers = {
        column.parent_header or column.header
        for column in table.columns
        if is_json_field(column) or (column.conversion.note and not column.is_computed)
    }
    content = compute_fingerprint(database, table.source, whole=sorted(headers)) if headers else None
    return compute_hash((fingerprint, content))


def _add_comments(table: Table, comments: Comments) -> Table:
    by_header = dict(comments.columns)
    columns = (
        replace(column, comment=by_header[column.header]) if column.header in by_header else column
        for column in table.columns
    )
    return replace(table, comment=comments.table, columns=tuple(columns))
