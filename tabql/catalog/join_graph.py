"""Build the graph of joins between tables, from declared keys and inferred ones."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence

from tabql.catalog.join_inference import infer_joins
from tabql.catalog.metadata import read_foreign_keys
from tabql.core.schema import Address, Join, Source, Table
from tabql.database.connection import Database
from tabql.store.cache import StoreCache
from tabql.store.store import Store
from tabql.utils.names import normalize_names
from tabql.utils.quoting import fold_identifier

_INFERRED_JOINS = StoreCache("profiles", list[Join], "joins 5")


def assign_aliases(sources: Sequence[Source]) -> list[str]:
    """Return the name of each source in prompts."""
    return ["t"] if len(sources) == 1 else normalize_names(source.name for source in sources)


def find_declared_joins(database: Database, tables: Sequence[Table]) -> list[Join]:
    by_address = {_fold_address(table.source.address): table for table in tables if table.source.address}
    joins = []
    for key in read_foreign_keys(database) if by_address else ():
        table, target = by_address.get(_fold_address(key.table)), by_address.get(_fold_address(key.target))
        if table and target:
            columns, keys = tuple(_get_names(table, key.headers)), tuple(_get_names(target, key.key_headers))
            if len(columns) == len(keys) == len(key.headers):
                joins.append(Join(table.alias, columns, target.alias, keys))
    positions = {table.alias: index for index, table in enumerate(tables)}
    return sorted(dict.fromkeys(joins), key=lambda join: positions[join.table])


def _fold_address(address: Address) -> tuple[str, ...]:
    return tuple(map(fold_identifier, address))


def _get_names(table: Table, headers: Sequence[str]) -> Iterator[str]:
    return (column.name for header in headers if (column := table.get_stored_column(header)))


def load_inferred_joins(
    database: Database, tables: Sequence[Table], declared: Sequence[Join], store: Store
) -> list[Join]:
    """The result is cached until a profile changes, so `verify_joins` must check its keys."""
    key = ([(table.alias, table.fingerprint) for table in tables], declared)
    return _INFERRED_JOINS.get_or_compute(store, key, lambda: infer_joins(database, tables, declared, store))


def connect_tables(joins: Sequence[Join], aliases: Sequence[str], max_path_length: int, max_tables: int) -> set[str]:
    """Return `aliases`, in order of priority up to `max_tables`, and the bridge tables on shortest paths between them."""
    neighbors: defaultdict[str, list[str]] = defaultdict(list)
    for join in joins:
        neighbors[join.table].append(join.target)
        neighbors[join.target].append(join.table)
    connected: set[str] = set()
    for alias in aliases:
        path = _find_shortest_path(neighbors, alias, connected, max_path_length)
        if len(connected.union(path)) <= max_tables:
            connected.update(path)
    return connected


def _find_shortest_path(
    neighbors: defaultdict[str, list[str]], start: str, goals: Collection[str], max_length: int
) -> tuple[str, ...]:
    """Return only `start` if no goal is within `max_length` joins."""
    queue: deque[tuple[str, ...]] = deque([(start,)])
    visited = {start}
    while queue:
        path = queue.popleft()
        if path[-1] in goals:
            return path
        for alias in neighbors[path[-1]] if len(path) <= max_length else ():
            if alias not in visited:
                visited.add(alias)
                queue.append((*path, alias))
    return (start,)
