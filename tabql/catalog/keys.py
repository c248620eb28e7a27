"""Check the uniqueness of join keys, which the compiler relies on."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

from tabql.catalog.profiler import may_be_unique
from tabql.core.schema import Column, Join, Schema, Table
from tabql.database.connection import Database
from tabql.store.cache import StoreCache
from tabql.store.store import Store

_UNIQUENESS = StoreCache("profiles", bool, "unique 1")


def is_unique(database: Database, source_sql: str, expressions: Sequence[str]) -> bool:
    """Whether no two rows have equal values of `expressions`. A row with a NULL never joins, so it is ignored."""
    values = ", ".join(expressions)
    condition = " AND ".join(f"({expression}) IS NOT NULL" for expression in expressions)
    [(result,)] = database.fetch_rows(
        f"SELECT count(DISTINCT ({values})) = count(*) FROM {source_sql} WHERE {condition}"
    )
    return bool(result)


def is_key(database: Database, table: Table, columns: Sequence[Column], store: Store) -> bool:
    """Whether `columns` are unique now, both as stored and as converted. A checksum is cheaper than the check."""
    stored = [column.stored_sql for column in columns]
    converted = [column.conversion.expression for column in columns]
    checksum = database.fetch_rows(f"SELECT count(*), sum(hash({', '.join(stored)})) FROM {table.source.sql}")
    variants = [stored] if stored == converted else [stored, converted]
    return _UNIQUENESS.get_or_compute(
        store,
        (table.source.sql, variants, checksum),
        lambda: all(is_unique(database, table.source.sql, expressions) for expressions in variants),
    )


def verify_joins(database: Database, schema: Schema, declared: Collection[Join], store: Store) -> Schema:
    """Drop each join whose key is no longer unique, and set `is_one_to_one`. DuckDB enforces the `declared` keys."""

    @cache
    def has_key(alias: str, names: tuple[str, ...]) -> bool:
        table = schema.tables_by_alias[alias]
        columns = [table.columns_by_name[name] for name in names]
        if len(columns) == 1 and not columns[0].is_computed and not may_be_unique(table, columns[0]):
            return False
        return is_key(database, table, columns, store)

    joins = (
        replace(join, is_one_to_one=schema.tables_by_alias[join.table].rows > 0 and has_key(join.table, join.columns))
        for join in schema.joins
        if join in declared or has_key(join.target, join.keys)
    )
    return replace(schema, joins=tuple(joins))
