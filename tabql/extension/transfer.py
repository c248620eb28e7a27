"""Transfer the rows that only the caller can see to the UDF.

A UDF must query on its own cursor, which misses TEMP tables, registered frames, CTEs and uncommitted rows. While the
caller's statement is bound, `build_transfer_sql` therefore adds a subquery that passes such rows to a `TransferBuffer`.
For a committed table, that subquery reads no rows.
"""

import re
import secrets
import threading
from collections import defaultdict
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from tabql.catalog.metadata import match_named_schemas, read_schemas, split_table_name
from tabql.catalog.resolver import format_table_name, is_table_name
from tabql.core.errors import InputError
from tabql.database.connection import Database
from tabql.extension.cte_names import find_cte_names
from tabql.extension.uncommitted import build_change_condition, find_scanned_tables, list_writable_tables
from tabql.readers.files import is_data_file
from tabql.utils.quoting import quote_literal

MAX_TRANSFER_ROWS = 20_000_000


def build_transfer_sql(
    database: Database, names: Sequence[str] | None, statement: str, append_function: str, can_write: bool
) -> str:
    """Return a query for a STRUCT that says how each table was transferred. `names` is None unless it is constant."""
    cte_names = find_cte_names(statement)
    entries = []
    for name in dict.fromkeys(names or ()):
        is_cte = get_unqualified_name(name) in cte_names
        # A caller who can't write has no private rows except CTEs.
        if not is_data_file(name) and (can_write or is_cte):
            cte_condition = "true" if is_cte else _build_prepared_cte_condition(name, statement)
            entries.append(_build_entry(database, name, cte_condition, append_function))
    # If a name is not known while binding, a change to any table counts.
    others_changed = "NULL" if can_write else "false"
    if can_write and names is None:
        others_changed = build_change_condition(database, list_writable_tables(database))
    return (
        f"SELECT {{'tables': [{', '.join(entries)}], 'others_changed': {others_changed}, "
        f"'ctes': {quote_literal(sorted(cte_names))}}}"
    )


def get_unqualified_name(name: str) -> str | None:
    """Return the case-folded name by which a TEMP table would shadow `name`, or None if none can."""
    *qualifiers, table_name = split_table_name(name)
    return table_name if qualifiers in ([], ["temp"], ["main"], ["temp", "main"]) else None


def _build_prepared_cte_condition(name: str, statement: str) -> str:
    """While EXECUTE is bound, the text of the prepared statement is visible only to the caller."""
    if not re.search(r"(?i)\bEXECUTE\s", statement):
        return "false"
    pattern = rf'(?is)\bWITH\b.*{re.escape(split_table_name(name)[-1])}"? ?(AS\b|\()'
    return f"EXISTS (FROM duckdb_prepared_statements() WHERE regexp_matches(statement, {quote_literal(pattern)}))"


def _build_entry(database: Database, name: str, cte_condition: str, append_function: str) -> str:
    """`token` identifies the transferred rows, and `changed` reports changes that could not be transferred."""
    sql, unqualified_name = format_table_name(name), get_unqualified_name(name)
    token = "NULL::VARCHAR"
    # DuckDB searches every table for a similar name before it reports a missing one, so schemas are tried first.
    schemas = match_named_schemas(read_schemas(database), name) if cte_condition != "true" else []
    if schemas and not is_table_name(database, name):
        changed = build_change_condition(database, list_writable_tables(database, schemas))
    else:
        tables = find_scanned_tables(database, [sql])
        changed = "true" if tables is None or cte_condition == "true" else build_change_condition(database, tables)
        if unqualified_name is not None:
            is_temporary = f"list_contains(_tabql_temporary(), {quote_literal(unqualified_name)})"
            token = _build_token_sql(sql, f"{changed} OR {is_temporary} OR {cte_condition}", append_function)
            changed = "false"
    return f"{{'name': {quote_literal(name)}, 'token': {token}, 'changed': {changed}, 'is_cte': {cte_condition}}}"


def _build_token_sql(source_sql: str, condition: str, append_function: str) -> str:
    """Row 0 carries the row type, which an empty table would otherwise not pass on."""
    token = f"{quote_literal(secrets.token_hex(8))} || current_query_id()"
    return f"""(WITH _tabql_gate AS MATERIALIZED (SELECT 1 WHERE {condition})
        SELECT max({append_function}({token}, n, r)) FROM (
            SELECT 0 AS n, NULL AS r FROM _tabql_gate
            UNION ALL (SELECT row_number() OVER (), _tabql_row FROM {source_sql} AS _tabql_row, _tabql_gate
                       LIMIT {MAX_TRANSFER_ROWS + 1})))"""


class TransferBuffer:
    """Holds rows between the caller's subquery and the questions that read them."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._chunks: defaultdict[str, list[pa.Table]] = defaultdict(list)

    def append_rows(self, tokens: pa.ChunkedArray, numbers: pa.ChunkedArray, rows: pa.ChunkedArray) -> pa.ChunkedArray:
        with self._lock:
            self._chunks[tokens[0].as_py()].append(pa.table([numbers, rows], names=["n", "row"]))
        return tokens

    def pop_table(self, token: str, name: str) -> pa.Table:
        with self._lock:
            table = pa.concat_tables(self._chunks.pop(token))
        if table.num_rows > MAX_TRANSFER_ROWS + 1:
            raise InputError(
                f"{name} is TEMP, registered or uncommitted, and such a table may have {MAX_TRANSFER_ROWS:,} rows at "
                "most. Commit it as a table, or pass the frame to tabql.ask()."
            )
        numbers = table["n"]
        if not pc.all(pc.less(numbers[:-1], numbers[1:]), min_count=0).as_py():
            table = table.sort_by("n")
        rows = table["row"][1:]
        return pa.table(rows.flatten(), names=[field.name for field in rows.type])
