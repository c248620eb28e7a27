"""Generate rows for a public schema that has none, so that two queries on it can be compared."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

import sqlglot
from sqlglot import exp

_ROW_COUNT = 150
Grid = dict[str, Any]


def fill_grids(grids: Sequence[Grid], sqls: Iterable[str], rng: Random) -> list[Grid]:
    """A column holds the constants that `sqls` compare it with. A foreign key holds values of its key."""
    constants = _collect_constants(sqls)
    keys = {(key["table"].lower(), (key["references"] or "").lower()) for g in grids for key in g["foreign_keys"]}
    keys |= {(g["title"].lower(), g["primary_key"][0].lower()) for g in grids if len(g["primary_key"]) == 1}
    cells = {
        address: _generate_cells(" ".join(address), type_, constants[address[1]], address in keys, rng)
        for grid in grids
        for address, type_ in zip(_list_addresses(grid), grid["types"], strict=True)
    }
    for grid in grids:
        for key in grid["foreign_keys"]:
            address = (grid["title"].lower(), key["column"].lower())
            if referenced := cells.get((key["table"].lower(), (key["references"] or "").lower())):
                # Some keys stay unreferenced, so that an inner join differs from an outer join.
                cells[address] = referenced if address in keys else rng.choices(referenced[:60], k=_ROW_COUNT)
    return [grid | {"rows": list(zip(*(cells[a] for a in _list_addresses(grid)), strict=True))} for grid in grids]


def _list_addresses(grid: Grid) -> list[tuple[str, str]]:
    return [(grid["title"].lower(), header.lower()) for header in grid["header"]]


def _collect_constants(sqls: Iterable[str]) -> defaultdict[str, list[str]]:
    constants = defaultdict(list)
    for sql in sqls:
        for predicate in sqlglot.parse_one(sql, "duckdb").find_all(exp.Predicate):
            if isinstance(predicate.this, exp.Column):
                literals = (node for node in predicate.iter_expressions() if isinstance(node, exp.Literal))
                constants[predicate.this.name.lower()] += [node.name.replace("%", "") for node in literals]
    return constants


def _generate_cells(column_name: str, declared_type: str, constants: list[str], is_key: bool, rng: Random) -> list[str]:
    declared_type = declared_type.lower()
    if "date" in declared_type:
        fillers = [f"{rng.randint(1990, 2021)}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}" for _ in range(1000)]
    elif any(word in declared_type for word in ("int", "real", "floa", "doub", "num", "dec")):
        constants = [constant for constant in constants if constant.replace(".", "", 1).isdigit()]
        fillers = list(map(str, range(1, 1000) if is_key else rng.sample(range(1, 5000), 1000)))
    else:
        # Columns with the same fillers would be inferred to join.
        fillers = [f"{column_name} {index}" for index in range(_ROW_COUNT)]
    distinct = list(dict.fromkeys((*constants, *fillers)))[:_ROW_COUNT]
    if is_key or not constants:
        return distinct if is_key else rng.choices(distinct, k=_ROW_COUNT)
    return [rng.choice(constants if rng.random() < 0.8 else distinct) for _ in range(_ROW_COUNT)]
