"""Profile a table from whole-column statistics and a seeded sample."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate, groupby, islice

import duckdb

from tabql.catalog.nested_fields import find_fields
from tabql.catalog.type_kinds import get_type_kind
from tabql.core.errors import InputError
from tabql.core.schema import Column, ColumnConversion, Source, Table
from tabql.database.connection import Database
from tabql.type_inference.inference import infer_conversion
from tabql.utils.hashing import compute_hash
from tabql.utils.names import normalize_names
from tabql.utils.quoting import quote_identifier

MAX_COLUMNS = 2_000
MAX_FIELDS = 200
"""Of all nested columns of a table together."""
_SAMPLE_CELLS = 400_000
_MAX_FREQUENT_VALUES = 8
_EXAMPLE_ROWS = 3
_MAX_VALUE_LENGTH = 200
_CONVERSIONS_PER_SCAN = 40
_ORDERED_KINDS = ("integer", "number", "date", "timestamp", "time")


def compute_fingerprint(database: Database, source: Source, whole: Sequence[str] = ()) -> str:
    """Return a hash of the row count, and of the first rows or of every cell under the headers in `whole`."""
    if not whole:
        rows = f"FROM {source.sql} LIMIT {_get_sample_size(source)}"
    elif len(whole) == len(source.columns):
        rows = f"FROM {source.sql}"
    else:
        rows = f"SELECT {', '.join(map(quote_identifier, whole))} FROM {source.sql}"
    content = database.fetch_rows(
        f"""SELECT (SELECT count(*) FROM {source.sql}), bit_xor(h)
            FROM (SELECT hash(row_number() OVER (), *COLUMNS(*)) AS h FROM ({rows}))"""
    )
    return compute_hash((source, content))


def profile_table(database: Database, source: Source) -> Table:
    if len(source.columns) > MAX_COLUMNS:
        raise InputError(
            f"{source.name} has {len(source.columns):,} columns; the limit is {MAX_COLUMNS:,}. Use a view."
        )
    [(row_count,)] = database.fetch_rows(f"SELECT count(*) FROM {source.sql}")
    frame = database.fetch_arrow(_build_sample_sql(source, row_count))
    # The cost of a query on a frame grows with the frame's columns, so each column gets its own frame.
    samples = {
        header: Database(_get_scratch_connection(), frames={"sample": frame.select([index])}, cancel=database.cancel)
        for index, (header, _) in enumerate(source.columns)
    }
    columns = _add_statistics(database, source, list(_infer_columns(database, source, samples)), samples)
    columns += _add_statistics(database, source, _find_all_fields(database, source, columns, samples), samples)
    cells = (_read_example_cells(samples[column.parent_header or column.header], column) for column in columns)
    return Table("t", source, row_count, tuple(columns), sample=tuple(zip(*cells, strict=True)))


@cache
def _get_scratch_connection() -> duckdb.DuckDBPyConnection:
    """Opening a database takes longer than profiling a small table. Samples are too small to need threads."""
    return duckdb.connect(config={"threads": 1})


def may_be_unique(table: Table, column: Column) -> bool:
    """Return False if the profile shows repeated values."""
    sample_size = _get_sample_size(table.source)
    if table.rows <= sample_size:
        return column.distinct >= table.rows - column.nulls
    # The size of a sample is random, and varies most when whole blocks are sampled.
    return column.distinct >= 0.1 * sample_size * (1 - column.nulls / table.rows)


def _get_sample_size(source: Source) -> int:
    return _SAMPLE_CELLS // len(source.columns)


def _build_sample_sql(source: Source, row_count: int) -> str:
    sample_size = _get_sample_size(source)
    if row_count <= sample_size:
        return f"FROM {source.sql}"
    # System sampling skips whole blocks, which is faster and still uniform only if there are many blocks.
    method = "system" if row_count > 2_000_000 else "bernoulli"
    percent = 100 * max(sample_size, 20_000 if method == "system" else 0) / row_count
    return f"FROM {source.sql} USING SAMPLE {percent:.6f} PERCENT ({method}, 1)"


def _infer_columns(database: Database, source: Source, samples: dict[str, Database]) -> Iterator[Column]:
    names = normalize_names(header for header, _ in source.columns)
    for name, (header, type_) in zip(names, source.columns, strict=True):
        column = Column(name, header, type_, ColumnConversion(quote_identifier(header), get_type_kind(type_)))
        if column.kind == "text" and type_ != "UUID":
            rows = samples[header].fetch_rows(
                f"""SELECT DISTINCT {column.stored_sql}::VARCHAR AS v FROM sample
                    WHERE v IS NOT NULL ORDER BY hash(v) LIMIT 200"""
            )
            if inferred := infer_conversion(database, source, header, [value for (value,) in rows]):
                column = replace(column, conversion=inferred.conversion, is_partial=inferred.is_partial)
        yield column


def _find_all_fields(
    database: Database, source: Source, columns: Sequence[Column], samples: dict[str, Database]
) -> list[Column]:
    all_fields = (
        field for column in columns for field in find_fields(database, source, column, samples[column.header])
    )
    fields = list(islice(all_fields, MAX_FIELDS))
    taken = [name for column in columns for name in (column.name, column.header)]
    names = normalize_names((field.header for field in fields), taken)
    return [replace(field, name=name) for field, name in zip(fields, names, strict=True)]


def _add_statistics(
    database: Database, source: Source, columns: list[Column], samples: dict[str, Database]
) -> list[Column]:
    ranged = (column for batch in _split_batches(columns) for column in _add_ranges(database, source, batch))
    return [_add_sample_statistics(samples[column.parent_header or column.header], column) for column in ranged]


def _split_batches(columns: list[Column]) -> Iterator[list[Column]]:
    """Planning time is quadratic in a query's conversions. Unconverted columns all share one scan."""
    conversion_counts = accumulate(bool(column.conversion.note) for column in columns)
    pairs = zip(columns, conversion_counts, strict=True)
    for _, batch in groupby(pairs, lambda pair: pair[1] // _CONVERSIONS_PER_SCAN):
        yield [column for column, _ in batch]


def _add_ranges(database: Database, source: Source, columns: list[Column]) -> list[Column]:
    aggregates = []
    for column in columns:
        value = column.conversion.expression
        bounds = f"min({value})::VARCHAR, max({value})::VARCHAR" if column.kind in _ORDERED_KINDS else "NULL, NULL"
        aggregates.append(f"count(*) - count({value}), {bounds}")
    [row] = database.fetch_rows(f"SELECT {', '.join(aggregates)} FROM {source.sql}")
    ranged = [
        replace(column, nulls=row[3 * index], minimum=row[3 * index + 1], maximum=row[3 * index + 2])
        for index, column in enumerate(columns)
    ]
    return [_add_nan_warning(database, source, column) if column.maximum == "nan" else column for column in ranged]


def _add_nan_warning(database: Database, source: Source, column: Column) -> Column:
    """NaN often means "missing", but DuckDB sorts it above all numbers and propagates it through sums."""
    stored, without_nan = column.conversion.expression, f"nullif({column.conversion.expression}, 'NaN')"
    [ranged] = _add_ranges(database, source, [replace(column, conversion=ColumnConversion(without_nan, column.kind))])
    warning = f"{column.header!r} holds NaN, which counts as the largest number and makes a sum NaN."
    return replace(
        ranged, conversion=ColumnConversion(stored, column.kind, column.conversion.note, warning, without_nan)
    )


def _read_example_cells(sample: Database, column: Column) -> list[str | None]:
    text = f"left(({column.conversion.expression})::VARCHAR, {_MAX_VALUE_LENGTH})"
    return [cell for (cell,) in sample.fetch_rows(f"SELECT {text} FROM sample LIMIT {_EXAMPLE_ROWS}")]


def _add_sample_statistics(sample: Database, column: Column) -> Column:
    averages = "avg(v)::DOUBLE, median(v)::DOUBLE" if column.is_numeric else "NULL, NULL"
    [(distinct, mean, median, frequent)] = sample.fetch_rows(
        f"""WITH cells AS (SELECT {column.conversion.expression} AS v FROM sample),
                 top AS (SELECT left(v::VARCHAR, {_MAX_VALUE_LENGTH}) AS text, count(*) AS n FROM cells
                         WHERE v IS NOT NULL GROUP BY v ORDER BY n DESC, text LIMIT {_MAX_FREQUENT_VALUES})
            SELECT count(DISTINCT v), {averages}, (SELECT list(text ORDER BY n DESC, text) FROM top) FROM cells"""
    )
    return replace(column, distinct=distinct, frequent=tuple(frequent or ()), mean=mean, median=median)
