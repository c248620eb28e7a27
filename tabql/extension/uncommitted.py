"""Build the SQL by which the caller's statement detects its own uncommitted changes.

DuckDB has no flag for them. An uncommitted insert has a row id above those of committed rows. A delete or an update
needs an undo buffer, and only while one exists is a digest of the committed rows compared with the caller's.
"""

import json
import re
from collections.abc import Sequence

import duckdb

from tabql.catalog.metadata import CatalogSchema, format_address
from tabql.database.connection import Database
from tabql.utils.quoting import quote_identifier, quote_literal

_MIN_UNCOMMITTED_ROWID = 36_028_797_018_960_000
"""MAX_ROW_ID in DuckDB's source."""
_HAS_UNDO_BUFFER = "(SELECT memory_usage_bytes > 0 FROM duckdb_memory() WHERE tag = 'TRANSACTION')"
_IS_WRITABLE = "database_name IN (SELECT database_name FROM duckdb_databases() WHERE type = 'duckdb' AND NOT readonly)"


def build_change_condition(database: Database, tables: Sequence[str]) -> str:
    """Return a condition that is true if the caller's rows of `tables` may differ from the committed ones."""
    if not tables:
        return "false"
    [(query_id, has_undo_buffer, has_rowid_column)] = database.fetch_rows(
        f"""SELECT current_query_id(), {_HAS_UNDO_BUFFER},
                   EXISTS (FROM duckdb_columns() WHERE lower(column_name) = 'rowid' AND NOT internal)"""
    )
    if has_undo_buffer or has_rowid_column:
        digest = _build_digest(database, tables)
        [(committed_digest, query_id)] = database.fetch_rows(f"SELECT {digest}, current_query_id()")
        condition = f"{digest} <> {committed_digest}"
    else:
        rowids = " UNION ALL ".join(f"SELECT rowid AS r FROM {table}" for table in tables)
        condition = f"(SELECT count(*) > 0 FROM ({rowids}) WHERE r >= {_MIN_UNCOMMITTED_ROWID})"
    # A prepared statement runs again later, when other rows or columns may have changed.
    return f"({condition} OR (current_query_id() > {query_id + 1} AND {_HAS_UNDO_BUFFER}))"


def _build_digest(database: Database, tables: Sequence[str]) -> str:
    """An update marks its columns until the next checkpoint, so only those columns are hashed."""
    marks = " UNION ALL ".join(
        f"SELECT {index} AS i, column_name FROM pragma_storage_info({quote_literal(table)}) WHERE has_updates"
        for index, table in enumerate(tables)
    )
    updated = dict(database.fetch_rows(f"SELECT i, list(DISTINCT column_name) FROM ({marks}) GROUP BY i"))
    digests = []
    for index, table in enumerate(tables):
        columns = ", ".join(map(quote_identifier, updated.get(index, ())))
        cells = f", bit_xor(hash(rowid, {columns}))" if columns else ""
        digests.append(f"SELECT hash({index}, count(*), max(rowid){cells}) AS h FROM {table}")
    return f"(SELECT sum(h) FROM ({' UNION ALL '.join(digests)}))"


def list_writable_tables(database: Database, schemas: Sequence[CatalogSchema] | None = None) -> list[str]:
    """Return the tables that the caller can change: all of them, or those that `schemas` contain or read in views."""
    condition = " OR ".join(schema.format_condition() for schema in schemas) if schemas else "true"
    tables = database.fetch_rows(
        f"""SELECT database_name, schema_name, table_name FROM duckdb_tables()
            WHERE NOT temporary AND {_IS_WRITABLE} AND ({condition})"""
    )
    names = {format_address(address) for address in tables}
    if schemas:
        query = f"SELECT database_name, schema_name, view_name FROM duckdb_views() WHERE NOT internal AND ({condition})"
        scanned = find_scanned_tables(database, [format_address(address) for address in database.fetch_rows(query)])
        names.update(list_writable_tables(database) if scanned is None else scanned)
    return sorted(names)


def find_scanned_tables(database: Database, source_sqls: Sequence[str]) -> list[str] | None:
    """Return the DuckDB tables that the sources read, through any views, or None if a cursor can't bind them."""
    if not source_sqls:
        return []
    query = " UNION ALL ".join(f"SELECT 1 FROM {sql}" for sql in source_sqls)
    try:
        # The first plan is the unoptimized one, from which no scan has been pruned.
        plan = database.fetch_rows(f"SET SESSION explain_output = 'all'; EXPLAIN (FORMAT json) {query}")[0][1]
    except duckdb.Error:
        return None
    return sorted({json.loads(name) for name in re.findall(r'"Table": ("(?:[^"\\]|\\.)*")', plan)})
