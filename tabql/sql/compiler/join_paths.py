"""Search the schema's foreign keys for the paths that lead from a query's tables to another table."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import count

from tabql.core.schema import Join, Schema
from tabql.utils.quoting import fold_identifier

MAX_PATHS = 6
"""Paths kept for each table. It bounds the search, which would otherwise be exponential in a cyclic schema."""
_MAX_STEPS = 8
# A turn from a child to its other parent crosses a bridge table. A turn from a parent to its other child relates
# rows only through what they share, so it ranks lower.
_TURN_COSTS: dict[tuple[bool | None, bool], int] = {(False, True): 1, (True, False): 2}


@dataclass(frozen=True)
class Step:
    """A foreign key, followed in one direction."""

    join: Join
    is_forward: bool
    """From the table that holds the foreign key to its target."""

    @property
    def origin(self) -> str:
        return self.join.table if self.is_forward else self.join.target

    @property
    def destination(self) -> str:
        return self.join.target if self.is_forward else self.join.table

    @property
    def origin_columns(self) -> tuple[str, ...]:
        return self.join.columns if self.is_forward else self.join.keys

    @property
    def destination_columns(self) -> tuple[str, ...]:
        return self.join.keys if self.is_forward else self.join.columns

    @property
    def is_unique(self) -> bool:
        """Whether it leads to at most one row. That can change with the data, so it must not affect a meaning."""
        return self.is_forward or self.join.is_one_to_one

    def reverse(self) -> "Step":
        return Step(self.join, not self.is_forward)


@dataclass(frozen=True)
class Path:
    source: str
    """The name of the FROM or JOIN item that it starts at."""
    table: str
    """The alias of the table that it ends at."""
    steps: tuple[Step, ...] = ()

    @property
    def is_to_one(self) -> bool:
        return all(step.is_forward for step in self.steps)

    def extend(self, step: Step) -> "Path":
        """Going to a child and back over the same key returns to the same row, so the two steps cancel."""
        if step.is_forward and self.steps and self.steps[-1] == step.reverse():
            return Path(self.source, step.destination, self.steps[:-1])
        return Path(self.source, step.destination, (*self.steps, step))


class JoinGraph:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._steps: dict[str, list[Step]] = defaultdict(list)
        for is_forward in (True, False):
            for join in schema.joins:
                if join.table in schema.tables_by_alias and join.target in schema.tables_by_alias:
                    step = Step(join, is_forward)
                    self._steps[step.origin].append(step)

    def get_steps(self, table: str) -> list[Step]:
        return self._steps.get(table, [])

    def is_table_name(self, name: str, table: str) -> bool:
        return name == table or name == fold_identifier(self.schema.tables_by_alias[table].source.name)

    def find_tables(self, name: str) -> frozenset[str]:
        return frozenset(alias for alias in self.schema.tables_by_alias if self.is_table_name(name, alias))

    def is_key_name(self, name: str, join: Join) -> bool:
        column = self.schema.tables_by_alias[join.table].get_column(name)
        return column is not None and column.name in join.columns

    def find_paths(self, starts: Sequence[Path], targets: Collection[str], excluded: Iterable[str] = ()) -> list[Path]:
        """Return the candidate paths to each of `targets`, best first. No path enters a table of `excluded`.

        The candidates for a table are all its paths without a turn, or else the shortest with the cheapest turns.
        """
        excluded, order = set(excluded), count()
        heap = [(0, len(start.steps), next(order), start) for start in starts]
        best_ranks: dict[str, tuple[int, int]] = {}
        visit_counts: Counter[tuple[str, bool | None]] = Counter()
        paths = []
        while heap:
            cost, length, _, path = heapq.heappop(heap)
            rank = (cost, length if cost else 0)
            if len(best_ranks) == len(targets) and all(rank > best_rank for best_rank in best_ranks.values()):
                break
            was_forward = path.steps[-1].is_forward if path.steps else None
            visit_counts[path.table, was_forward] += 1
            if visit_counts[path.table, was_forward] > MAX_PATHS:
                continue
            if path.table in targets and best_ranks.setdefault(path.table, rank) == rank:
                paths.append(path)
            visited = {path.table, *(step.origin for step in path.steps)}
            for step in self.get_steps(path.table) if length < _MAX_STEPS else ():
                if step.destination not in visited and step.destination not in excluded:
                    turn_cost = _TURN_COSTS.get((was_forward, step.is_forward), 0)
                    heapq.heappush(heap, (cost + turn_cost, length + 1, next(order), path.extend(step)))
        return paths

    def follow_names(self, path: Path, names: Sequence[str], can_skip: bool = True) -> list[Path]:
        """Return each way to continue `path` in which `names` name consecutive steps.

        A step is named by its destination, by its foreign key column and its destination, or, if it is forward, by
        its foreign key column alone. With `can_skip`, the last name can be a table that is several steps away.
        """
        if not names:
            return [path]
        paths = []
        for step in self.get_steps(path.table):
            is_recursive, is_key = step.origin == step.destination, self.is_key_name(names[0], step.join)
            names_table = [self.is_table_name(name, step.destination) for name in names[:2]]
            if (is_key and step.is_forward) or (names_table[0] and not is_recursive):
                paths += self.follow_names(path.extend(step), names[1:])
            if is_key and names_table[1:] == [True] and not (is_recursive and step.is_forward):
                paths += self.follow_names(path.extend(step), names[2:])
        if can_skip and not paths and len(names) == 1:
            tails = self.find_paths([Path(path.source, path.table)], self.find_tables(names[0]) - {path.table})
            return [reduce(Path.extend, tail.steps, path) for tail in tails]
        return paths


def describe_path(path: Path) -> str:
    """Return the path's foreign keys, such as "orders.customer_id, then customers.country_id"."""
    keys = (" and ".join(f"{step.join.table}.{name}" for name in step.join.columns) for step in path.steps)
    return ", then ".join(keys) or path.source
