"""Find the column references that name a table outside FROM, and the join paths that each can mean."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from sqlglot import exp

from tabql.core.schema import Column, Table
from tabql.sql.compiler.aggregates import find_enclosing_aggregate, iter_aggregates
from tabql.sql.compiler.join_paths import MAX_PATHS, JoinGraph, Path, Step
from tabql.sql.compiler.sources import (
    SourceResolver,
    find_alias,
    get_clause,
    get_source_query,
    iter_enclosing_selects,
)
from tabql.sql.table_names import find_cte
from tabql.utils.quoting import fold_identifier

_MAX_QUALIFIERS = 3
_NESTED_TYPE = re.compile(r"STRUCT|MAP|UNION|JSON|VARIANT|\[")


@dataclass(frozen=True)
class Reference:
    node: exp.Column
    select: exp.Select
    """The SELECT whose FROM items the paths start at."""
    paths: tuple[Path, ...]
    """Best first. More than one means that the reference is ambiguous."""


def find_logical_columns(resolver: SourceResolver) -> list[exp.Column]:
    """Return the references that DuckDB would reject."""
    unresolved = {id(node) for node in resolver.find_unresolved_columns()}
    # `origin.city` looks like a field access, which DuckDB rejects on a scalar column.
    unresolved |= {
        id(node)
        for node, binding in resolver.iter_bindings()
        if binding.is_field_access and not _NESTED_TYPE.search(binding.column.type)
    }
    columns = resolver.tree.find_all(exp.Column, bfs=False)
    return [node for node in columns if id(node) in unresolved or _is_rejected(node, resolver)]


def _is_rejected(node: exp.Column, resolver: SourceResolver) -> bool:
    """Whether DuckDB rejects a reference that the resolver skips, or matches with a select alias."""
    select = node.parent_select
    if select is None or node.arg_key == "grain":
        return select is not None
    if node.is_star:
        return len(node.parts) > 2 or resolver.find_source(node) is None
    alias = find_alias(select, node)
    if alias is None or resolver.find_source(node):
        return False
    # An alias has no fields. In `sum(amount) AS amount ... ORDER BY sum(amount)`, it would nest two aggregates.
    return bool(node.table) or (find_enclosing_aggregate(node) is not None and any(iter_aggregates(alias)))


def _find_projection(node: exp.Column) -> exp.Column | None:
    """Return `customers.name` for the key in `SELECT customers.name ... GROUP BY name`, and likewise for ORDER BY."""
    select = node.parent_select
    if node.table or select is None or get_clause(node, select).arg_key not in ("group", "order"):
        return None
    items = [
        item for item in select.expressions if isinstance(item, exp.Column) and item.name.lower() == node.name.lower()
    ]
    return items[0] if len(items) == 1 else None


class PathResolver:
    """Valid until the resolver's tree is modified."""

    def __init__(self, resolver: SourceResolver) -> None:
        self.resolver, self.schema = resolver, resolver.schema
        self._searches: dict[tuple[object, ...], list[Path]] = {}

    @cached_property
    def graph(self) -> JoinGraph:
        return JoinGraph(self.schema)

    def find_references(self) -> list[Reference]:
        """A reference that no path explains is left out, so that DuckDB reports it."""
        references = []
        for node in find_logical_columns(self.resolver):
            qualifiers = [fold_identifier(part.name) for part in (_find_projection(node) or node).parts[:-1]]
            for select in iter_enclosing_selects(node):
                if paths := self.resolve_paths(node, select, qualifiers):
                    references.append(Reference(node, select, tuple(paths[:MAX_PATHS])))
                    break
        return references

    def resolve_paths(self, node: exp.Column, select: exp.Select, qualifiers: Sequence[str]) -> list[Path]:
        """Return the paths that `node` would mean in `select` if it had `qualifiers`."""
        sources, clause = self.resolver.get_sources(select), get_clause(node, select)
        if clause.arg_key == "from_":
            return []
        is_in_join = clause.arg_key == "joins"
        if is_in_join:  # An implicit join is placed before the JOIN that needs it.
            preceding = [select.args["from_"], *select.args["joins"][: clause.index]]
            sources = {n: s for n, s in sources.items() if any(get_clause(s, select) is c for c in preceding)}
        paths = self._resolve_qualified(node, sources, qualifiers) if qualifiers else self._resolve_bare(node, sources)
        return [
            path
            for path in dict.fromkeys(paths)
            if self._has_column(path, node, sources[path.source]) and (path.is_to_one or not is_in_join)
        ]

    def find_qualifiers(self, node: exp.Column, select: exp.Select, path: Path) -> tuple[str, ...] | None:
        """Return the fewest qualifiers with which `node` means `path` and nothing else."""
        names = [path.source, *(name for step in path.steps for name in (*step.join.columns, step.destination))]
        sources = self.resolver.get_sources(select)
        # DuckDB would read the name of an outer FROM item as a correlated reference.
        outer = {name for query in iter_enclosing_selects(select) for name in self.resolver.get_sources(query)}
        for count in range(1, _MAX_QUALIFIERS + 1):
            for qualifiers in reversed(list(combinations(names, count))):
                is_captured = not (outer | set(sources)).isdisjoint(qualifiers[qualifiers[0] in sources :])
                is_field = count == 1 and path.steps and qualifiers[0] in sources
                if not (is_captured or is_field) and self.resolve_paths(node, select, qualifiers) == [path]:
                    return qualifiers
        return None

    def _resolve_bare(self, node: exp.Column, sources: dict[str, exp.Expr]) -> list[Path]:
        targets = frozenset(table.alias for table in self.schema.tables if table.get_column(node.name))
        paths = self._search(sources, targets)
        return [path for path in paths if not self._repeats_key(path, node.name)]

    def _repeats_key(self, path: Path, name: str) -> bool:
        """Whether the last step equates the column `name` with a namesake in a nearer table outside FROM."""
        if len(path.steps) < 2:
            return False
        step = path.steps[-1]
        origin, destination = (self._get_table(alias).get_column(name) for alias in (step.origin, step.destination))
        pairs = zip(step.origin_columns, step.destination_columns, strict=True)
        return origin is not None and destination is not None and (origin.name, destination.name) in pairs

    def _resolve_qualified(self, node: exp.Column, sources: dict[str, exp.Expr], names: Sequence[str]) -> list[Path]:
        first, graph = names[0], self.graph
        if first in sources:
            starts = list(self._iter_starts({first: sources[first]}))
            return self._continue_paths(starts, names[1:], sources)
        reference = exp.Table(this=exp.to_identifier(first))
        reference.parent, reference.arg_key = node, "this"
        if find_cte(reference):
            return []
        # A foreign key column of FROM names one path, even if its target table has the same name.
        adjacent = self._continue_paths(list(self._iter_starts(sources)), names, sources, can_skip=False)
        if paths := [path for path in adjacent if path.steps and graph.is_key_name(first, path.steps[0].join)]:
            return paths
        if paths := self._continue_paths(self._search(sources, graph.find_tables(first)), names[1:], sources):
            return paths
        joins = [join for join in self.schema.joins if graph.is_key_name(first, join)]
        starts = self._search(sources, frozenset(alias for join in joins for alias in (join.table, join.target)))
        paths = [path for start in starts for path in graph.follow_names(start, names, can_skip=False)]
        return [path for path in paths if path.steps and not _has_cycle(path, len(names))]

    def _continue_paths(
        self, starts: list[Path], names: Sequence[str], sources: dict[str, exp.Expr], can_skip: bool = True
    ) -> list[Path]:
        paths = (path for start in starts for path in self.graph.follow_names(start, names, can_skip))
        return [path for path in paths if not path.steps or self._has_keys(sources[path.source], path.steps[0])]

    def _search(self, sources: dict[str, exp.Expr], targets: frozenset[str]) -> list[Path]:
        key = (targets, *map(id, sources.values()))
        if key not in self._searches:
            starts = list(self._iter_starts(sources))
            paths = [start for start in starts if start.table in targets and self._is_row_source(sources[start.source])]
            joined = {table.alias for table in map(self.resolver.resolve_table, sources.values()) if table}
            first_steps = [
                start.extend(step)
                for start in starts
                for step in self.graph.get_steps(start.table)
                if step.destination not in {*joined, start.table} and self._has_keys(sources[start.source], step)
            ]
            remaining = targets - joined
            self._searches[key] = paths + self.graph.find_paths(first_steps, remaining, joined)
        return self._searches[key]

    def _iter_starts(self, sources: dict[str, exp.Expr]) -> Iterator[Path]:
        for name, source in sources.items():
            yield from (Path(name, table.alias) for table in self.resolver.find_source_tables(source))

    def _is_row_source(self, source: exp.Expr) -> bool:
        """Whether each row of `source` is one row of one table."""
        if self.resolver.resolve_table(source):
            return True
        query = get_source_query(source)
        if not isinstance(query, exp.Select) or any(map(query.args.get, ("group", "distinct", "joins"))):
            return False
        inner = list(self.resolver.get_sources(query).values())
        return not any(iter_aggregates(query)) and len(inner) == 1 and self._is_row_source(inner[0])

    def _has_keys(self, source: exp.Expr, step: Step) -> bool:
        columns = self._get_table(step.origin).columns_by_name
        return all(self.resolver.find_output_name(source, columns[name]) for name in step.origin_columns)

    def _has_column(self, path: Path, node: exp.Column, source: exp.Expr) -> bool:
        table = self._get_table(path.table)
        columns: Sequence[Column | None] = table.columns if node.is_star else [table.get_column(node.name)]
        return any(c and (path.steps or self.resolver.find_output_name(source, c)) for c in columns)

    def _get_table(self, alias: str) -> Table:
        return self.schema.tables_by_alias[alias]


def _has_cycle(path: Path, name_count: int) -> bool:
    """Whether a path found from a single foreign key name returns to a table that it has left."""
    return name_count <= 2 and any(step.origin == path.table for step in path.steps[:-1])
