"""Reject client SQL that is not a read-only query. The check runs on the syntax tree of DuckDB's own parser.

The sandbox already blocks files and settings. The guard also blocks direct calls to tabql's UDFs: they trust their
arguments to identify the caller, so only tabql's macros may call them.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

import duckdb

from tabql.core.errors import TabqlError

_QUERY_NODES = {"SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE"}
_ALLOWED_TABLE_FUNCTIONS = frozenset(
    """ask ask_table ask_explain ask_schema ask_history range generate_series unnest repeat json_each json_tree
    pg_timezone_names pg_get_keywords pragma_table_info duckdb_columns duckdb_constraints duckdb_functions duckdb_indexes
    duckdb_keywords duckdb_schemas duckdb_tables duckdb_types duckdb_views""".split()
)
_TEACHING_FUNCTIONS = frozenset(
    "ask_define ask_verify ask_mark ask_describe ask_unit ask_filter ask_relate ask_instruct ask_bind".split()
)
_SIDE_EFFECT_FUNCTIONS = {"write_log", "enable_profile", "disable_profile"}
_DYNAMIC_SQL_FUNCTIONS = {"query", "query_table", "json_execute_serialized_sql", "json_serialize_plan"}
READ_ONLY_MESSAGE = "This server is read-only: it runs queries, and no other statements."


class RejectedSqlError(TabqlError):
    """Base class of the guard's errors."""


class SqlSyntaxError(RejectedSqlError):
    """DuckDB cannot parse the statement."""


class ReadOnlyError(RejectedSqlError):
    """The statement would write."""


class ForbiddenFunctionError(RejectedSqlError):
    """The query calls a function that clients may not call."""


class UnsupportedQueryError(RejectedSqlError):
    """The query only reads, but the guard cannot verify that."""


class SqlGuard:
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        macros = connection.execute(
            "SELECT lower(function_name), function_type, macro_definition FROM duckdb_functions() "
            "WHERE NOT internal AND macro_definition IS NOT NULL AND database_name = current_database()"
        ).fetchall()
        table_macros = {name for name, function_type, _ in macros if function_type == "table_macro"}
        self._allowed_table_functions = _ALLOWED_TABLE_FUNCTIONS | table_macros
        self._forbidden = _TEACHING_FUNCTIONS | _SIDE_EFFECT_FUNCTIONS | _DYNAMIC_SQL_FUNCTIONS
        # A macro of the database is forbidden if it calls a forbidden function, directly or transitively.
        while callers := {name for name, _, body in macros if self._calls_forbidden_function(body)} - self._forbidden:
            self._forbidden |= callers

    def check_query(self, cursor: duckdb.DuckDBPyConnection, sql: str) -> None:
        """Raise `RejectedSqlError` unless `sql` is one permitted query. `cursor` is used only to parse it."""
        [(tree_json,)] = cursor.execute("SELECT json_serialize_sql(?, skip_null := true)", [sql]).fetchall()
        tree = json.loads(tree_json)
        if tree["error"] and tree["error_type"] == "parser":
            raise SqlSyntaxError(tree["error_message"])
        if tree["error"] and re.search(r"(?i)\bpivot\b", sql):
            raise UnsupportedQueryError("PIVOT must list its values here, as in ON region IN ('North', 'South').")
        if tree["error"] or len(tree["statements"]) != 1:
            raise ReadOnlyError(READ_ONLY_MESSAGE)
        for node in _walk_nodes(tree):
            self._check_node(node)

    def _check_node(self, node: dict[str, Any]) -> None:
        node_type, name = node.get("type"), str(node.get("function_name", "")).lower()
        if isinstance(node_type, str) and node_type.endswith("_NODE") and node_type not in _QUERY_NODES:
            raise ReadOnlyError(READ_ONLY_MESSAGE)
        if name in _TEACHING_FUNCTIONS:
            raise ReadOnlyError(f"This server is read-only, so {name}() is refused. Use `tabql teach` on its host.")
        if node_type == "TABLE_FUNCTION":
            name = node["function"].get("function_name", "").lower()
        is_unlisted = node_type == "TABLE_FUNCTION" and name not in self._allowed_table_functions
        if is_unlisted or name in self._forbidden or name.startswith("_tabql"):
            raise ForbiddenFunctionError(f"The function {name}() is not available on this server.")

    def _calls_forbidden_function(self, macro_body: str) -> bool:
        call_patterns = (rf'(?<!\w){re.escape(name)}"?\(' for name in self._forbidden)
        return bool(re.search("|".join(["_tabql", *call_patterns]), macro_body, re.IGNORECASE))


def _walk_nodes(tree: object) -> Iterator[dict[str, Any]]:
    stack = [tree]
    while stack:
        node = stack.pop()
        if isinstance(node, dict):
            yield node
            stack += node.values()
        elif isinstance(node, list):
            stack += node
