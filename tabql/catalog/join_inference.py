"""Infer foreign keys: test each candidate's key for uniqueness, and its column for values that occur in the key."""

from collections.abc import Sequence
from functools import cache

from tabql.catalog.join_candidates import (
    MAX_KEY_COLUMNS,
    Evidence,
    JoinCandidate,
    find_join_candidates,
    get_comparable_sqls,
)
from tabql.catalog.keys import is_key
from tabql.catalog.profiler import may_be_unique
from tabql.core.schema import Column, Join, Table
from tabql.database.connection import Database
from tabql.store.store import Store

_MIN_OVERLAP = {
    Evidence.TABLE_NAME: 0.5,
    Evidence.ROLE_NAME: 0.6,
    Evidence.KEY_NAME: 0.6,
    Evidence.PARTIAL_NAME: 0.9,
    Evidence.VALUES: 0.6,
}
_PROBE_ROWS = 10_000

ColumnPair = tuple[Column, Column]
"""A column, and the key column that it references."""


def infer_joins(database: Database, tables: Sequence[Table], declared: Sequence[Join], store: Store) -> list[Join]:
    """Return the joins that `declared` lacks, the best supported first. A column references at most one key."""
    by_alias = {table.alias: table for table in tables}

    @cache
    def has_key(alias: str, columns: tuple[Column, ...]) -> bool:
        is_possible = len(columns) > 1 or may_be_unique(by_alias[alias], columns[0])
        return is_possible and is_key(database, by_alias[alias], columns, store)

    referencing = {(join.table, name) for join in declared for name in join.columns}
    referenced = {(join.target, name) for join in declared for name in join.keys}
    strengths = {(join.table, join.target): max(Evidence) for join in declared}
    positions = {table.alias: index for index, table in enumerate(tables)}
    joins: list[tuple[tuple[int, ...], Join]] = []
    for candidate in find_join_candidates(database, tables):
        table, target = candidate.field.table, candidate.key.table
        column_id, key_id = (table.alias, candidate.field.column.name), (target.alias, candidate.key.column.name)
        is_weak = candidate.evidence < Evidence.ROLE_NAME
        strength = max(strengths.get(pair, 0) for pair in ((table.alias, target.alias), (target.alias, table.alias)))
        if column_id in referencing or (is_weak and (strength > candidate.evidence or column_id in referenced)):
            continue
        if key_id in referencing and (is_weak or column_id in referenced):
            continue
        for pairs in _list_key_variants(candidate):
            if has_key(target.alias, tuple(key for _, key in pairs)):
                if _has_overlap(database, candidate, pairs):
                    columns, keys = zip(*((column.name, key.name) for column, key in pairs), strict=True)
                    sort_key = (
                        -candidate.evidence,
                        positions[table.alias],
                        positions[target.alias],
                        candidate.field.index,
                    )
                    joins.append((sort_key, Join(table.alias, columns, target.alias, keys)))
                    referencing.add(column_id)
                    referenced.add(key_id)
                    strengths.setdefault((table.alias, target.alias), candidate.evidence)
                break
    return [join for _, join in sorted(joins, key=lambda item: item[0])]


def _list_key_variants(candidate: JoinCandidate) -> list[list[ColumnPair]]:
    """Return the candidate's column alone, then with the columns before the key if the table has them all too."""
    field, key = candidate.field, candidate.key
    pair = (field.column, key.column)
    if not 0 < key.index < MAX_KEY_COLUMNS or candidate.evidence < Evidence.KEY_NAME:
        return [[pair]]
    pairs = [(field.table.columns_by_name.get(column.name), column) for column in key.table.columns[: key.index]]
    shared = [(c, k) for c, k in pairs if c and c is not field.column and get_comparable_sqls(c, k)]
    is_composite = len(shared) == key.index and not any(may_be_unique(key.table, column) for _, column in shared)
    return [[pair], [*shared, pair]] if is_composite else [[pair]]


def _has_overlap(database: Database, candidate: JoinCandidate, pairs: Sequence[ColumnPair]) -> bool:
    column_sqls, key_sqls = zip(*(get_comparable_sqls(*pair) or () for pair in pairs), strict=True)
    names = ", ".join(f"v{index}" for index in range(len(pairs)))
    is_present = " AND ".join(f"({sql}) IS NOT NULL" for sql in column_sqls)
    [(row_count, match_count)] = database.fetch_rows(
        f"""WITH _tabql_probe({names}) AS MATERIALIZED (
                     SELECT {", ".join(column_sqls)} FROM {candidate.field.table.source.sql}
                     WHERE {is_present} LIMIT {_PROBE_ROWS}),
                 _tabql_keys({names}) AS (SELECT {", ".join(key_sqls)} FROM {candidate.key.table.source.sql})
            SELECT (SELECT count(*) FROM _tabql_probe), count(*) FROM _tabql_probe SEMI JOIN _tabql_keys USING ({names})"""
    )
    if row_count == 0:  # A table that is still empty has only its names as evidence.
        return candidate.evidence >= Evidence.ROLE_NAME and candidate.field.name.is_identifier
    return bool(match_count >= _MIN_OVERLAP[candidate.evidence] * row_count)
