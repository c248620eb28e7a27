"""The result of a query or of a rollout."""

import datetime as dt
import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import duckdb
import pyarrow as pa

from tabql.utils.names import make_unique_names

MAX_DISPLAYED_ITEMS = 50
_MIDNIGHT = " 00:00:00"


@dataclass(frozen=True)
class Result:
    columns: tuple[str, ...]
    rows: tuple[tuple[Any, ...], ...]
    """Cells are JSON values, or `Decimal`."""
    temporal_indexes: tuple[int, ...] = ()
    """The columns that hold dates or timestamps, as text."""
    is_ordered: bool = False

    @classmethod
    def from_arrow(cls, table: pa.Table, is_ordered: bool = False) -> "Result":
        rows = tuple(zip(*map(_read_cells, table.columns), strict=True))
        types = enumerate(table.schema.types)
        temporal = tuple(index for index, type_ in types if pa.types.is_date(type_) or pa.types.is_timestamp(type_))
        return cls(tuple(table.column_names), rows, temporal, is_ordered)

    @classmethod
    def from_items(cls, items: list[Any]) -> "Result":
        return cls(("answer",), tuple((item,) for item in items))

    def to_arrow(self) -> pa.Table:
        """For a result that no query produced. Items of mixed types become text."""
        is_uniform = len({float if is_number(cell) else type(cell) for cell in self.cells}) == 1
        is_exact = not any(isinstance(cell, int) and abs(cell) >= 2**53 for cell in self.cells)
        return pa.table(
            {self.columns[0]: self.cells if is_uniform and is_exact else list(map(format_cell, self.cells))}
        )

    @property
    def cells(self) -> list[Any]:
        """In row-major order. A single cell that holds a list counts as that list."""
        cells = [cell for row in self.rows for cell in row]
        return cells[0] if len(cells) == 1 and isinstance(cells[0], list) else cells

    @property
    def is_empty(self) -> bool:
        return all(cell is None for cell in self.cells)

    @property
    def kind(self) -> str:
        if len(self.columns) > 1:
            return "table"
        if len(self.rows) != 1 or isinstance(cell := self.rows[0][0], list):
            return "list"
        if isinstance(cell, bool):
            return "boolean"
        return "number" if is_number(cell) else "date" if self.temporal_indexes else "text"

    @property
    def value(self) -> Any:
        if self.kind == "table":
            return self.records
        return _narrow_decimals(self.cells if self.kind == "list" else self.rows[0][0])

    @property
    def records(self) -> list[dict[str, Any]]:
        names = make_unique_names(self.columns)
        return [_narrow_decimals(dict(zip(names, row, strict=True))) for row in self.rows]

    @property
    def display_rows(self) -> list[tuple[Any, ...]]:
        """`rows`, with a series of timestamps that are all at midnight, such as months, shown as dates."""
        indexes = {
            index
            for index in self.temporal_indexes
            if len(self.rows) > 1 and all((row[index] or _MIDNIGHT).endswith(_MIDNIGHT) for row in self.rows)
        }
        return [
            tuple(cell.removesuffix(_MIDNIGHT) if cell and i in indexes else cell for i, cell in enumerate(row))
            for row in self.rows
        ]

    @property
    def text(self) -> str:
        """For people. A long result says how many more items `value` holds."""
        is_list_cell = len(self.rows) == 1 and self.kind == "list"
        rows = [(cell,) for cell in self.cells] if is_list_cell else self.display_rows
        items = [", ".join(map(format_cell, row)) for row in rows[:MAX_DISPLAYED_ITEMS]]
        if len(rows) > MAX_DISPLAYED_ITEMS:
            items.append(f"and {len(rows) - MAX_DISPLAYED_ITEMS:,} more")
        return ("; " if self.kind == "table" else ", ").join(items) if items else "no rows"


def is_number(cell: Any) -> bool:
    return isinstance(cell, (int, float, Decimal)) and not isinstance(cell, bool)


def parse_json_number(text: str) -> float | Decimal:
    number: float | Decimal = _narrow_decimals(Decimal(text))
    return number


def normalize_cell(cell: Any) -> Any:
    """Convert a Python value to a JSON value, or to a `Decimal` if it has a decimal fraction."""
    if isinstance(cell, Decimal):
        return int(cell) if cell.as_tuple().exponent == 0 else cell
    if isinstance(cell, float):
        if math.isinf(cell):  # JSON has no such number.
            return "Infinity" if cell > 0 else "-Infinity"
        return None if math.isnan(cell) else cell
    if isinstance(cell, pa.MonthDayNano):
        duration = dt.timedelta(days=cell.days, microseconds=cell.nanoseconds // 1000)
        return f"{cell.months} months, {duration}" if cell.months else str(duration)
    if isinstance(cell, (list, tuple)):
        return [normalize_cell(item) for item in cell]
    if isinstance(cell, dict):
        return {str(key): normalize_cell(item) for key, item in cell.items()}
    return cell if cell is None or isinstance(cell, (bool, int, str)) else str(cell)


def format_cell(cell: Any) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, Decimal):
        text = f"{cell:f}"
        return text.rstrip("0").removesuffix(".") if "." in text else text
    if isinstance(cell, float):
        # A long sum of doubles has rounding error from about the 13th digit. A large value keeps its cents.
        return (
            f"{cell:.12g}"
            if abs(cell) < 1e10
            else f"{cell:.2f}".rstrip("0").rstrip(".")
            if abs(cell) < 1e15
            else repr(cell)
        )
    if isinstance(cell, list):
        return f"[{', '.join(map(format_cell, cell))}]"
    if isinstance(cell, dict):
        return "{" + ", ".join(f"{key}: {format_cell(item)}" for key, item in cell.items()) + "}"
    return "NULL" if cell is None else str(cell)


def _read_cells(column: pa.ChunkedArray) -> list[Any]:
    try:
        return [normalize_cell(cell) for cell in column.to_pylist()]
    except (OverflowError, ValueError):  # Python has no infinite dates, years past 9999, or nanoseconds.
        with duckdb.connect() as connection:
            texts = connection.from_arrow(pa.table({"cell": column})).select("cell::VARCHAR").fetchall()
        return [text for (text,) in texts]


def _narrow_decimals(value: Any) -> Any:
    """Replace each `Decimal` by a float, unless the float would print other digits."""
    if isinstance(value, Decimal):
        return float(value) if Decimal(repr(float(value))) == value else value
    if isinstance(value, list):
        return [_narrow_decimals(item) for item in value]
    return {key: _narrow_decimals(item) for key, item in value.items()} if isinstance(value, dict) else value
