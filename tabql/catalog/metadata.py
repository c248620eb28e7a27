"""Read tables, views, comments and keys from DuckDB's catalog.

Every catalog function scans all tables, whatever the filter. Each function here therefore reads in bulk.
"""

import os
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

import sqlglot
from sqlglot import exp

from tabql.core.schema import Address, Source
from tabql.database.connection import Database
from tabql.utils.hashing import compute_hash
from tabql.utils.quoting import fold_identifier, quote_identifier, quote_literal

TEMP_DATABASE = "temp"


@dataclass(frozen=True)
class CatalogSchema:
    database: str
    name: str
    location: str | None
    """Of the database. None in memory."""
    is_current_database: bool
    search_index: int | None
    """Its position in the order that DuckDB resolves unqualified names in. None outside the search path."""
    is_searched_by_database: bool
    """The search path names it with its database, so that `database.table` is looked up in it."""

    def format_condition(self) -> str:
        """Return the filter for this schema's rows in a catalog function."""
        return f"(database_name = {quote_literal(self.database)} AND schema_name = {quote_literal(self.name)})"


@dataclass(frozen=True)
class CatalogEntry:
    """A table or a view."""

    schema: CatalogSchema
    name: str
    columns: tuple[tuple[str, str], ...]
    """Headers and types. For a view, as they were when it was created."""

    @property
    def address(self) -> Address:
        return self.schema.database, self.schema.name, self.name


@dataclass(frozen=True)
class Comments:
    table: str | None = None
    columns: tuple[tuple[str, str], ...] = ()
    """Headers and comments."""


@dataclass(frozen=True)
class ForeignKey:
    table: Address
    headers: tuple[str, ...]
    target: Address
    key_headers: tuple[str, ...]


@lru_cache(maxsize=16_384)
def parse_table_name(name: str) -> exp.Table | None:
    """Return None if `name` is not a table name in SQL. The result is shared, so callers must not modify it."""
    try:
        table = sqlglot.parse_one(name, into=exp.Table, dialect="duckdb")
    except (sqlglot.errors.SqlglotError, RecursionError):
        return None
    extras = {key for key, value in table.args.items() if value} - {"this", "db", "catalog"}
    if extras or "'" in name[:1] or not all(isinstance(part, exp.Identifier) for part in table.parts):
        return None
    return table


def split_table_name(name: str) -> tuple[str, ...]:
    """Return the case-folded parts of `name`. A name that SQL would reject, such as `order items`, is one part."""
    table = parse_table_name(name)
    return tuple(fold_identifier(part.name) for part in table.parts) if table else (fold_identifier(name),)


@lru_cache(maxsize=16_384)
def format_address(address: Address) -> str:
    return ".".join(map(quote_identifier, address))


def read_schemas(database: Database) -> list[CatalogSchema]:
    rows = database.fetch_rows(
        """SELECT database_name, schema_name, type, path, database_name = current_database(),
                  CASE WHEN database_name = 'temp' THEN 0 WHEN in_search_path(database_name, schema_name)
                       THEN 2 * coalesce(list_position(current_schemas(false), schema_name), 1000)
                            + (database_name <> current_database())::INT END,
                  list_contains(string_split(lower(replace(current_setting('search_path'), '"', '')), ','),
                                lower(database_name || '.' || schema_name))
           FROM duckdb_schemas() JOIN duckdb_databases() USING (database_name) WHERE database_name <> 'system'"""
    )
    return [
        CatalogSchema(database_name, name, _locate_database(type_, path), *flags)
        for database_name, name, type_, path, *flags in rows
    ]


def _locate_database(type_: str, path: str | None) -> str | None:
    if not path or path.startswith(":memory:"):
        return None
    if type_ == "duckdb" and "://" in path:
        return path
    # The path of an attached server is a connection string, which can contain a password.
    is_file = type_ == "duckdb" or os.path.isfile(path)
    return os.path.realpath(path) if is_file else f"{type_}://{compute_hash(path)[:16]}"


def match_schemas(schemas: Sequence[CatalogSchema], qualifiers: tuple[str, ...]) -> list[CatalogSchema]:
    """Return the schemas that DuckDB searches for a name with these case-folded qualifiers, in its order."""

    def is_match(schema: CatalogSchema) -> bool:
        database, name = fold_identifier(schema.database), fold_identifier(schema.name)
        is_searched = schema.search_index is not None
        if len(qualifiers) != 1:
            return qualifiers == (database, name) if qualifiers else is_searched
        if qualifiers[0] == name and (is_searched or schema.is_current_database):
            return True
        return qualifiers[0] == database and (schema.is_searched_by_database or name == "main")

    return sorted(filter(is_match, schemas), key=lambda schema: (schema.search_index is None, schema.search_index))


def match_named_schemas(schemas: Sequence[CatalogSchema], name: str) -> list[CatalogSchema]:
    """Return the schema that `name` refers to, or the main schema of the attached database of that name."""
    parts = split_table_name(name)

    def is_match(schema: CatalogSchema) -> bool:
        address = (fold_identifier(schema.database), fold_identifier(schema.name))
        return address in (parts, (*parts, "main")) or (schema.is_current_database and parts == address[1:])

    return list(filter(is_match, schemas))


def read_entries(
    database: Database, schemas: Sequence[CatalogSchema], names: Collection[str], listed: Collection[CatalogSchema]
) -> list[CatalogEntry]:
    """Return the entries of the `listed` schemas, and those with one of `names` in any schema, ordered by address."""
    conditions = [f"lower(table_name) IN (SELECT lower(unnest({quote_literal(sorted(names))}::VARCHAR[])))"]
    conditions += [schema.format_condition() for schema in listed]
    rows = database.fetch_rows(
        f"""SELECT database_name, schema_name, table_name, column_index, column_name, data_type
            FROM duckdb_columns() WHERE NOT internal AND ({" OR ".join(conditions)}) ORDER BY ALL"""
    )
    columns: defaultdict[Address, list[tuple[str, str]]] = defaultdict(list)
    for database_name, schema_name, table_name, _, header, type_ in rows:
        columns[database_name, schema_name, table_name].append((header, type_))
    by_address = {(schema.database, schema.name): schema for schema in schemas}
    return [
        CatalogEntry(by_address[address[:2]], address[2], tuple(pairs))
        for address, pairs in columns.items()
        if address[:2] in by_address
    ]


def list_schema_tables(database: Database, name: str) -> list[Address]:
    """Return the tables and views of a schema, or of an attached database."""
    schemas = read_schemas(database)
    return [entry.address for entry in read_entries(database, schemas, (), match_named_schemas(schemas, name))]


def read_comments(database: Database, sources: Sequence[Source]) -> list[Comments]:
    """Return the COMMENTs of each source."""
    if not any(source.address for source in sources):
        return [Comments()] * len(sources)
    rows = database.fetch_rows(
        """FROM (SELECT database_name, schema_name, table_name, column_name, comment FROM duckdb_columns()
                 UNION ALL SELECT database_name, schema_name, table_name, NULL, comment FROM duckdb_tables()
                 UNION ALL SELECT database_name, schema_name, view_name, NULL, comment FROM duckdb_views())
           WHERE comment <> '' ORDER BY column_name"""
    )
    by_address: defaultdict[Address | None, dict[str | None, str]] = defaultdict(dict)
    for database_name, schema_name, table_name, header, comment in rows:
        by_address[database_name, schema_name, table_name][header] = comment
    return [
        Comments(comments.get(None), tuple((header, text) for header, text in comments.items() if header is not None))
        for comments in (by_address[source.address] for source in sources)
    ]


def read_foreign_keys(database: Database) -> list[ForeignKey]:
    rows = database.fetch_rows(
        """SELECT database_name, schema_name, table_name, constraint_column_names, referenced_table,
                  referenced_column_names
           FROM duckdb_constraints() WHERE constraint_type = 'FOREIGN KEY' ORDER BY table_oid, constraint_index"""
    )
    # DuckDB allows a foreign key only within one schema.
    return [
        ForeignKey((database_name, schema, table), tuple(headers), (database_name, schema, target), tuple(keys))
        for database_name, schema, table, headers, target, keys in rows
    ]


def compute_schema_hash(database: Database, sources: Sequence[Source]) -> str:
    """Return a hash that changes with the names, columns and comments of `sources`."""
    return compute_hash((sources, read_comments(database, sources)))
