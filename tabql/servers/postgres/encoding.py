"""Encode results as protocol messages. The work is done per column, since a Python call per cell is too slow."""

import re
from collections.abc import Sequence
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb.sqltypes import DuckDBPyType
from pg_mimic import messages
from pg_mimic import types as oids
from pg_mimic.arrays import ARRAY_OID, encode_array_binary, format_array_literal
from pg_mimic.results import format_code_for

from tabql.servers.postgres.rows import Column
from tabql.servers.postgres.types import PgType

BINARY_FORMAT = 1
_FIXED_WIDTH_DTYPES = {
    oids.BOOL: "?",
    oids.INT2: ">i2",
    oids.INT4: ">i4",
    oids.INT8: ">i8",
    oids.FLOAT4: ">f4",
    oids.FLOAT8: ">f8",
}
_UNFRAMED_OIDS = {oids.TEXT, oids.JSON, oids.BYTEA}
"""Types whose binary format is the value's bytes."""


def encode_row_description(columns: Sequence[Column] | None, formats: list[int]) -> bytes:
    if columns is None:
        return bytes(messages.make_no_data())
    fields = [
        messages.FieldSpec(
            column.name,
            column.type.wire_oid,
            type_size=-1 if column.type.is_array else column.type.size,
            type_modifier=column.type.modifier,
            format_code=format_code_for(formats, index),
        )
        for index, column in enumerate(columns)
    ]
    return bytes(messages.make_row_description(fields))


def encode_cells(
    cursor: duckdb.DuckDBPyConnection, batch: pa.RecordBatch, columns: Sequence[Column], formats: list[int]
) -> list[pa.Array]:
    """Return one binary array per column, with each cell in its wire format. NULL stays null."""
    encodings = [
        (column.type, format_code_for(formats, index) == BINARY_FORMAT) for index, column in enumerate(columns)
    ]
    batch = _number_columns(batch)
    projection = ", ".join(
        _build_format_sql(name, *encoding) for name, encoding in zip(batch.schema.names, encodings, strict=True)
    )
    table = cursor.from_arrow(batch).project(projection).to_arrow_table()
    return [
        _pack_column(column.combine_chunks(), *encoding)
        for column, encoding in zip(table.columns, encodings, strict=True)
    ]


def encode_tuples(cells: Sequence[pa.Array]) -> pa.Array:
    """Return each row as a field count and length-prefixed fields: the layout of DataRow and of binary COPY."""
    parts = [oids.pack_int16(len(cells))]
    for column in cells:
        parts += [_pack_numbers(pc.binary_length(column).fill_null(-1).to_numpy(), ">i4"), column.fill_null(b"")]
    return pc.binary_join_element_wise(*parts, b"")


def frame_messages(tag: bytes, payloads: pa.Array) -> bytes:
    lengths = _pack_numbers(pc.binary_length(payloads).to_numpy() + 4, ">i4")
    return b"".join(pc.binary_join_element_wise(tag, lengths, payloads, b"").to_pylist())


def encode_message(tag: bytes, payload: bytes = b"") -> bytes:
    return tag + bytes(oids.pack_int32(len(payload) + 4)) + payload


def get_duckdb_types(cursor: duckdb.DuckDBPyConnection, schema: pa.Schema) -> list[tuple[str, DuckDBPyType]]:
    """Derive the column types from the Arrow schema, since describing the query would bind it again."""
    relation = cursor.from_arrow(_number_columns(pa.Table.from_batches([], schema)))
    return list(zip(schema.names, relation.types, strict=True))


def _number_columns(rows: pa.Table | pa.RecordBatch) -> pa.Table | pa.RecordBatch:
    return rows.rename_columns([f"c{index}" for index in range(rows.num_columns)])


def _build_format_sql(name: str, pg_type: PgType, is_binary: bool) -> str:
    sql = f"CASE WHEN v IS NOT NULL THEN {pg_type.binary_sql if is_binary else pg_type.text_sql} END"
    return f"list_transform({name}, lambda v: {sql})" if pg_type.is_array else re.sub(r"\bv\b", name, sql)


def _pack_numbers(numbers: np.ndarray, dtype: str) -> pa.Array:
    packed = numbers.astype(dtype)
    return pa.Array.from_buffers(pa.binary(packed.itemsize), len(packed), [None, pa.py_buffer(packed)]).cast(
        pa.binary()
    )


def _pack_column(column: pa.Array, pg_type: PgType, is_binary: bool) -> pa.Array:
    oid = pg_type.binary_oid or pg_type.oid
    if not pg_type.is_array and (not is_binary or oid in _UNFRAMED_OIDS):
        return column.cast(pa.binary())
    if not pg_type.is_array and oid in _FIXED_WIDTH_DTYPES:
        values = column.cast(pa.from_numpy_dtype(np.dtype(_FIXED_WIDTH_DTYPES[oid]).newbyteorder("=")))
        numbers = values.fill_null(pa.scalar(0).cast(values.type)).to_numpy(zero_copy_only=False)
        return pc.if_else(column.is_valid(), _pack_numbers(numbers, _FIXED_WIDTH_DTYPES[oid]), None)

    def pack_cell(cell: Any) -> Any:
        if not is_binary:
            return format_array_literal(pg_type.wire_oid, cell)
        if not pg_type.is_array:
            return oids.encode_value_binary(oid, cell)
        packed = encode_array_binary(ARRAY_OID[oid], cell)
        return packed[:8] + oids.pack_int32(pg_type.oid) + packed[12:]  # The header must have the real element OID.

    return pa.array([None if cell is None else pack_cell(cell) for cell in column.to_pylist()], pa.binary())
