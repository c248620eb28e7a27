"""Create a case's tables in a database."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import duckdb
import pyarrow as pa

from tabql.batch.cases import Case
from tabql.catalog.sources import open_database
from tabql.database.connection import Database
from tabql.utils.quoting import quote_identifier, quote_literal


@contextmanager
def stage_tables(case: Case) -> Iterator[Database]:
    with open_database(case.database) as connection:
        if case.script:
            connection.execute(case.script)
        for grid in case.grids:
            _create_grid_table(connection, grid)
        yield Database(connection, setup=("SET SESSION TimeZone = 'UTC'",))


def _create_grid_table(connection: duckdb.DuckDBPyConnection, grid: dict[str, Any]) -> None:
    header, rows = _flatten_header(grid)
    cells = [
        pa.array([row[index] if index < len(row) else None for row in rows], pa.string())
        for index in range(len(header))
    ]
    connection.register("grid", pa.table(cells, names=[f"c{index}" for index in range(len(header))]))
    types = grid.get("types") or [""] * len(header)
    columns = ", ".join(
        f"{_build_typed_column(f'c{index}', cells[index].drop_null().to_pylist(), types[index])} "
        f"AS {quote_identifier(name or f'column_{index + 1}')}"
        for index, name in enumerate(header)
    )
    name = quote_identifier(grid["title"])
    connection.execute(f"CREATE TABLE {name} AS SELECT {columns} FROM grid")
    connection.unregister("grid")
    if grid["context"]:
        connection.execute(f"COMMENT ON TABLE {name} IS {quote_literal(grid['context'])}")


def _build_typed_column(column: str, cells: list[str], declared_type: str) -> str:
    """SQLite lets a numeric column hold anything, so `declared_type` applies only if every cell matches it."""
    if re.search("(?i)int|real|floa|doub|num|dec", declared_type):
        for pattern, type_ in ((r"-?\d{1,18}", "BIGINT"), (r"-?[\d.]+(e[-+]?\d+)?", "DOUBLE")):
            if all(re.fullmatch(pattern, cell) for cell in cells if cell):
                return f"TRY_CAST({column} AS {type_})"
    return column


def _flatten_header(grid: dict[str, Any]) -> tuple[list[str], list[list[str]]]:
    """Return the header, joined into one row if it has several as in HiTab, and the data rows."""
    depth = max(grid.get("header_rows", 1), 1)
    lines = [list(line) for line in (grid["header"], *grid["rows"])]
    for region in grid.get("merged_regions", ()):
        if region["first_row"] < depth:
            header_row = lines[region["first_row"]]
            for column in range(region["first_column"], min(region["last_column"] + 1, len(header_row))):
                header_row[column] = header_row[region["first_column"]]
    header = [" ".join(dict.fromkeys(filter(None, parts))) for parts in zip(*lines[:depth], strict=True)]
    return header, lines[depth:]
