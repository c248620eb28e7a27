"""pg_catalog and information_schema, as PostgreSQL clients expect them.

DuckDB's own pg_catalog lacks many tables and columns that clients read. The served database is therefore described
once, in a second in-memory database, and catalog queries are translated and run there.
"""

import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path

import duckdb
import pyarrow as pa
import sqlglot
from pg_mimic import types as oids
from pg_mimic.arrays import ARRAY_OID
from sqlglot import exp

from tabql.servers.postgres.lexer import Token, join_tokens, tokenize_sql
from tabql.servers.postgres.rows import Column
from tabql.servers.postgres.translate import (
    CATALOG_SCHEMAS,
    EMPTY_TABLES,
    VECTOR_COLUMNS,
    get_local_name,
    translate_tree,
)
from tabql.servers.postgres.types import INT2VECTOR, TYPES_BY_OID, PgType, get_pg_type
from tabql.servers.postgres.variables import SERVER_VERSION
from tabql.sql.table_names import find_cte
from tabql.utils.quoting import quote_literal

_IS_SERVED = "database_name = current_database()"
_METADATA_QUERIES = {
    "schemas": f"SELECT oid, schema_name FROM duckdb_schemas() WHERE {_IS_SERVED}",
    "relations": f"""
        SELECT table_oid AS oid, schema_oid, table_name AS name, 'r' AS kind, estimated_size AS size, comment, NULL AS sql
        FROM duckdb_tables() WHERE {_IS_SERVED}
        UNION ALL SELECT view_oid, schema_oid, view_name, 'v', -1, comment, sql FROM duckdb_views() WHERE {_IS_SERVED}""",
    "columns": f"""SELECT table_oid, column_name, column_index, data_type, is_nullable, column_default, comment
        FROM duckdb_columns() WHERE {_IS_SERVED}""",
    "constraints": f"FROM duckdb_constraints() WHERE {_IS_SERVED} AND constraint_type <> 'NOT NULL'",
}
# No column has these types, but Npgsql can send a parameter only if its type is in pg_type.
_PARAMETER_TYPES = [
    PgType(oids.VARCHAR, "varchar", "character varying", "S"),
    PgType(oids.JSONB, "jsonb", "jsonb", "U"),
    PgType(oids.OID, "oid", "oid", "N", 4),
]
# Matched against the statement's lower-case tokens, joined by spaces, to avoid parsing every query with sqlglot.
_CATALOG_REFERENCE = re.compile(
    r"""\b(information_schema|pg_\w+|current_user|session_user|current_role|regclass|regtype)\b | ^select\ user$
    | \b(version|current_setting|format_type|quote_ident|to_reg\w+|(obj|col)_description|has_\w+_privilege)\ \(""",
    re.VERBOSE,
)
_RESERVED_WORDS_QUERY = "SELECT list(keyword_name) FROM duckdb_keywords() WHERE keyword_category = 'reserved'"
_SQL_FILES = ("pg_catalog.sql", "pg_functions.sql", "information_schema.sql")


class Catalog:
    def __init__(self, connection: duckdb.DuckDBPyConnection, served: duckdb.DuckDBPyConnection, path: Path) -> None:
        """Fill the empty database `connection` with the metadata of `served`, which is the DuckDB file `path`."""
        self.connection = connection
        metadata = {name: served.sql(sql).to_arrow_table() for name, sql in _METADATA_QUERIES.items()}
        metadata["types"] = _build_type_table()
        metadata["server"] = pa.table(
            {"database": [path.stem], "version": [SERVER_VERSION], "size_bytes": [path.stat().st_size]}
        )
        self.schemas = set(metadata["schemas"]["schema_name"].to_pylist())
        self._user_tables = {table.lower() for table in metadata["relations"]["name"].to_pylist()}
        pg_types = [get_pg_type(served.sqltype(name)) for name in metadata["columns"]["data_type"].to_pylist()]
        metadata["columns"] = (
            metadata["columns"]
            .append_column("type_oid", pa.array([pg_type.wire_oid for pg_type in pg_types], pa.int64()))
            .append_column("modifier", pa.array([pg_type.modifier for pg_type in pg_types], pa.int32()))
        )
        for name, table in metadata.items():
            connection.from_arrow(table).create(f"internal_{name}")
        # A constant, since quote_ident() is called inside lambdas, where DuckDB allows no subquery.
        [(keywords,)] = connection.execute(_RESERVED_WORDS_QUERY).fetchall()
        connection.execute(f"CREATE MACRO internal_reserved_words() AS {quote_literal(keywords)}")
        for file_name in _SQL_FILES:
            connection.execute(files(__package__).joinpath(file_name).read_text("utf-8"))
        tables = connection.execute("SELECT table_name FROM information_schema.tables").fetchall()
        self._catalog_tables = {table for (table,) in tables if not table.startswith("internal_")} | EMPTY_TABLES

    def translate_query(self, sql: str) -> str | None:
        """Return DuckDB SQL for the catalog database, or None if `sql` must run on the served database."""
        tokens = tokenize_sql(sql)
        if not _CATALOG_REFERENCE.search(" ".join(token.value for token in tokens if token.kind != "string_const")):
            return None
        try:
            tree = sqlglot.parse_one(join_tokens(_quote_keyword_aliases(tokens)), dialect="postgres")
        except sqlglot.errors.SqlglotError:
            return None
        tables = [table for table in tree.find_all(exp.Table) if not find_cte(table)]
        functions = {function.name.lower() for function in tree.find_all(exp.Anonymous)}
        needs_served = any(name == "ask" or name.startswith(("ask_", "duckdb_")) for name in functions)
        if needs_served or not isinstance(tree, exp.Query) or not all(map(self._is_catalog_table, tables)):
            return None
        return translate_tree(tree)

    def build_setup_sql(
        self, settings: Mapping[str, str], defaults: Mapping[str, str], search_path: Sequence[str], pid: int
    ) -> str:
        """Return the statements that pass a session's state to the catalog's macros."""
        values = {
            "settings": _format_map(settings),
            "defaults": _format_map(defaults),
            "path": quote_literal(list(search_path)),
            "pid": quote_literal(pid),
        }
        return "; ".join(f"SET VARIABLE {name} = {value}" for name, value in values.items())

    def _is_catalog_table(self, table: exp.Table) -> bool:
        if table.db:
            return table.db.lower() in CATALOG_SCHEMAS
        if not isinstance(table.this, exp.Identifier):  # A function unknown to sqlglot may be a macro of the database.
            return not isinstance(table.this, exp.Anonymous) or table.this.name.lower().startswith("pg_")
        return get_local_name(table) in self._catalog_tables - self._user_tables


def retype_vector_columns(columns: list[Column]) -> list[Column]:
    """Send the column numbers of an index as int2vector. psqlODBC crashes if they arrive as an array."""
    return [
        Column(column.name, INT2VECTOR) if column.name in VECTOR_COLUMNS and column.type.is_array else column
        for column in columns
    ]


def _quote_keyword_aliases(tokens: list[Token]) -> list[Token]:
    """PostgreSQL accepts any keyword as an alias after AS, as in Metabase's `AS select`. sqlglot does not."""
    words = ["", *(token.word for token in tokens), ""]
    return [
        Token(f'"{token.word}" ', "identifier")
        if token.kind == "keyword" and words[index] == "as" and words[index + 2] in (",", "from", "")
        else token
        for index, token in enumerate(tokens)
    ]


def _format_map(values: Mapping[str, str]) -> str:
    return f"MAP({quote_literal(list(values))}, {quote_literal(list(values.values()))})"


def _build_type_table() -> pa.Table:
    rows = []
    for pg_type in (*TYPES_BY_OID.values(), *_PARAMETER_TYPES):
        array_oid = ARRAY_OID.get(pg_type.oid, 0)
        rows.append((pg_type.oid, pg_type.name, pg_type.sql_name, pg_type.category, pg_type.size, 0, array_oid))
        if array_oid:
            rows.append((array_oid, f"_{pg_type.name}", f"{pg_type.sql_name}[]", "A", -1, pg_type.oid, 0))
    names = "oid name sql_name category size element_oid array_oid".split()
    return pa.table(list(zip(*rows, strict=True)), names=names)
