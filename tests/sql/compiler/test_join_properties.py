"""Compare compiled implicit joins with a brute-force evaluation, on random schemas with NULL and orphan keys."""

import itertools
import random
import statistics
from dataclasses import dataclass

import pytest
from warehouse import Warehouse, sort_rows

from tabql.core.schema import Join

SCHEMA_COUNT = 10
QUERIES_PER_SCHEMA = 15
AGGREGATES = {
    "sum({}.v)": lambda values: sum(values) if values else None,
    "avg({}.v)": lambda values: statistics.fmean(values) if values else None,
    "median({}.v)": lambda values: statistics.median(values) if values else None,
    "min({}.v)": lambda values: min(values, default=None),
    "count({}.v)": len,
    "count(distinct {}.v)": lambda values: len(set(values)),
    "count({}.*)": None,
}
PREDICATES = {
    "{}.v > 1": lambda value: value is not None and value > 1,
    "{}.v <> 2": lambda value: value is not None and value != 2,
    "{}.v not in (0, 3)": lambda value: value is not None and value not in (0, 3),
    "coalesce({}.v, 0) < 2": lambda value: (value or 0) < 2,
}


@dataclass(eq=False)
class Row:
    cells: dict


class Model:
    """Tables whose foreign keys form a tree, so that each table has one path to each other table."""

    def __init__(self, rng):
        self.names = [f"t{index}" for index in range(rng.randint(2, 5))]
        self.edges = [rng.sample([name, rng.choice(self.names[:i])], 2) for i, name in enumerate(self.names) if i]
        self.rows, statements = {}, []
        for name in self.names:
            ids = rng.sample([1, 2, 3, 4, *rng.choice([[], [None, None]])], rng.choice([0, 3, 3, 4, 4, 4, 4]))
            columns = {"g": [0, 1, None], "v": [0, 1, 2, 3, None]}
            columns |= {f"{parent}_id": [1, 1, 2, 2, 3, 9, None] for child, parent in self.edges if child == name}
            self.rows[name] = [Row({c: rng.choice(values) for c, values in columns.items()} | {"id": i}) for i in ids]
            statements.append(f"CREATE TABLE {name} ({' INT, '.join([*columns, 'id'])} INT)")
            for row in self.rows[name]:
                cells = ", ".join("NULL" if cell is None else str(cell) for cell in row.cells.values())
                statements.append(f"INSERT INTO {name} VALUES ({cells})")
        joins = []
        for child, parent in self.edges:
            keys = [key for row in self.rows[child] if (key := row.cells[f"{parent}_id"]) is not None]
            joins.append(Join(child, (f"{parent}_id",), parent, ("id",), len(keys) == len(set(keys))))
        self.warehouse = Warehouse(";".join(statements), joins)

    def find_paths(self, root):
        """Return the steps (origin, destination, is_to_many) from `root` to each table."""
        paths = {root: []}
        for _, (child, parent) in itertools.product(self.names, self.edges):
            for origin, destination in ((child, parent), (parent, child)):
                if origin in paths and destination not in paths:
                    paths[destination] = [*paths[origin], (origin, destination, destination == child)]
        return paths

    def join_all(self, root):
        """Return the LEFT JOIN of all tables, as a row or None for each table."""
        joined = [{root: row} for row in self.rows[root]]
        for origin, table, is_to_many in (path[-1] for path in self.find_paths(root).values() if path):
            own, other = ("id", f"{origin}_id") if is_to_many else (f"{table}_id", "id")
            extended = []
            for item in joined:
                key = get_cell(item, origin, own)
                matches = [row for row in self.rows[table] if key is not None and row.cells[other] == key]
                extended += [item | {table: row} for row in matches or [None]]
            joined = extended
        return joined


def get_cell(item, table, column):
    return item[table].cells[column] if item[table] else None


def generate_condition(rng, paths, depth=2):
    """Return SQL, and a function that evaluates it on one joined row."""
    if depth and rng.random() < 0.45:
        (left_sql, left), (right_sql, right) = (generate_condition(rng, paths, depth - 1) for _ in range(2))
        word, combine = rng.choice([("and", all), ("or", any)])
        return f"({left_sql} {word} {right_sql})", lambda item: combine([left(item), right(item)])
    table, template = rng.choice(list(paths)), rng.choice(list(PREDICATES))
    children = [destination for _, destination, is_to_many in paths[table] if is_to_many]
    return template.format(
        table
    ), lambda item: all(item[child] for child in children) and PREDICATES[template](get_cell(item, table, "v"))


def evaluate_aggregate(template, table, items):
    rows = {item[table] for item in items} - {None}
    values = [row.cells["v"] for row in rows if row.cells["v"] is not None]
    return AGGREGATES[template](values) if AGGREGATES[template] else len(rows)


def generate_aggregation(rng, model, root):
    paths = model.find_paths(root)
    where_sql, matches = generate_condition(rng, paths) if rng.random() < 0.6 else ("true", lambda item: True)
    keys = rng.sample(model.names, rng.choice([0, 1, 1, 2]))
    aggregates = [
        (rng.choice(list(AGGREGATES)), rng.choice(model.names), rng.random() < 0.2) for _ in range(rng.randint(1, 3))
    ]
    groups = {} if keys else {(): []}
    for item in filter(matches, model.join_all(root)):
        groups.setdefault(tuple(get_cell(item, key, "g") for key in keys), []).append(item)
    expected = [
        key
        + tuple(
            evaluate_aggregate(template, table, [i for i in items if not is_filtered or get_cell(i, table, "g") == 1])
            for template, table, is_filtered in aggregates
        )
        for key, items in groups.items()
    ]
    calls = [t.format(table) + f" filter (where {table}.g = 1)" * is_filtered for t, table, is_filtered in aggregates]
    columns = [f"{key}.g" for key in keys]
    group_sql = f"group by {', '.join(columns)}" if keys else ""
    return f"select {', '.join(columns + calls)} from {root} where {where_sql} {group_sql}", expected


def generate_listing(rng, model, root):
    paths, table = model.find_paths(root), rng.choice(model.names)
    where_sql, matches = generate_condition(rng, paths)
    listed = [root, *(destination for _, destination, _ in paths[table])]
    items = {tuple(item[name] for name in listed): item for item in filter(matches, model.join_all(root))}
    expected = [(get_cell(item, root, "v"), get_cell(item, table, "v")) for item in items.values()]
    return f"select {root}.v, {table}.v from {root} where {where_sql}", expected


def generate_child_test(rng, model, root):
    """A negation, an absence test or an aggregate in WHERE, on a table that a to-many path leads to."""
    paths = model.find_paths(root)
    children = [table for table, path in paths.items() if any(is_to_many for _, _, is_to_many in path)]
    if not children:
        return generate_listing(rng, model, root)
    table = rng.choice(children)
    origin, _, is_to_many = paths[table][-1]
    sql, matches = generate_condition(rng, {table: paths[table]})
    where_sql, is_kept = rng.choice(
        [
            (f"not ({sql})", lambda items: not any(map(matches, items))),
            (
                f"{table}.{f'{origin}_id' if is_to_many else 'id'} is null",
                lambda items: not any(i[table] for i in items),
            ),
            (f"count({table}.*) <> 1", lambda items: evaluate_aggregate("count({}.*)", table, items) != 1),
            (
                f"{sql} and sum({table}.v) > 2",
                lambda items: (evaluate_aggregate("sum({}.v)", table, filter(matches, items)) or 0) > 2,
            ),
        ]
    )
    joined = model.join_all(root)
    rows = [row for row in model.rows[root] if is_kept([item for item in joined if item[root] is row])]
    return f"select id, v from {root} where {where_sql}", [(row.cells["id"], row.cells["v"]) for row in rows]


def round_rows(rows):
    return sort_rows([tuple(None if cell is None else round(cell, 9) for cell in row) for row in rows])


@pytest.mark.parametrize("seed", range(SCHEMA_COUNT))
def test_compiled_query_matches_brute_force(seed):
    rng = random.Random(seed)
    model = Model(rng)
    for _ in range(QUERIES_PER_SCHEMA):
        generate = rng.choice([generate_aggregation] * 3 + [generate_listing, generate_child_test])
        sql, expected = generate(rng, model, rng.choice(model.names))
        compiled = model.warehouse.compile(sql)
        assert round_rows(model.warehouse.fetch_rows(compiled)) == round_rows(expected), (sql, model.edges, compiled)
