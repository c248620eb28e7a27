"""The PostgreSQL type for each DuckDB type, and the SQL that formats its values for the wire."""

from dataclasses import dataclass, replace

from duckdb.sqltypes import DuckDBPyType
from pg_mimic import types as oids
from pg_mimic.arrays import ARRAY_OID


@dataclass(frozen=True)
class PgType:
    oid: int
    name: str
    """pg_type.typname, which DuckDB accepts as a type name too."""
    sql_name: str
    category: str
    size: int = -1
    text_sql: str = "v::VARCHAR"
    """Formats a value `v` as text. Conversion through Python would lose months, infinities and years after 9999."""
    binary_sql: str = "v"
    binary_oid: int | None = None
    """The type whose encoder packs the result of `binary_sql`, if it differs from `oid`."""
    modifier: int = -1
    is_array: bool = False

    @property
    def wire_oid(self) -> int:
        return ARRAY_OID[self.oid] if self.is_array else self.oid


def _encode_infinities(bits: int, finite_sql: str) -> str:
    bound = 2 ** (bits - 1)
    return f"CASE WHEN v = 'infinity' THEN {bound - 1} WHEN v = '-infinity' THEN {-bound} ELSE {finite_sql} END"


def _format_hex(number: str, digit_count: int) -> str:
    return f"right(lpad(hex(({number})::BIGINT), 16, '0'), {digit_count})"


_FLOAT_TEXT = "CASE WHEN isnan(v) THEN 'NaN' ELSE replace(v::VARCHAR, 'inf', 'Infinity') END"
_DATE_TEXT = r"regexp_replace({}::VARCHAR, ' \(BC\)(.*)', '\1 BC')"
_DAYS = _encode_infinities(32, "v - DATE '2000-01-01'")
_MICROS = _encode_infinities(64, "epoch_us({}) - epoch_us(TIMESTAMP '2000-01-01')")
_TIME_MICROS = "hour(v) * 3600000000 + minute(v) * 60000000 + microsecond(v)"
_INTERVAL = f"from_hex({_format_hex(_TIME_MICROS, 16)} || {_format_hex('day(v)', 8)} || {_format_hex('year(v) * 12 + month(v)', 8)})"

TEXT = PgType(oids.TEXT, "text", "text", "S", binary_sql="v::VARCHAR")
INT2VECTOR = PgType(
    22, "int2vector", "int2vector", "A", text_sql="array_to_string(v, ' ')", binary_oid=ARRAY_OID[oids.INT2]
)
_JSON = PgType(oids.JSON, "json", "json", "U", -1, "to_json(v)::VARCHAR", "to_json(v)::VARCHAR")
_NUMERIC = PgType(oids.NUMERIC, "numeric", "numeric", "N", binary_sql="v::VARCHAR")
_TYPES_BY_ID_GROUP = {
    "boolean": PgType(oids.BOOL, "bool", "boolean", "B", 1, "left(v::VARCHAR, 1)"),
    "tinyint utinyint smallint": PgType(oids.INT2, "int2", "smallint", "N", 2),
    "usmallint integer null": PgType(oids.INT4, "int4", "integer", "N", 4),
    "uinteger bigint": PgType(oids.INT8, "int8", "bigint", "N", 8),
    "ubigint hugeint uhugeint bignum decimal": _NUMERIC,
    "float": PgType(oids.FLOAT4, "float4", "real", "N", 4, _FLOAT_TEXT),
    "double": PgType(oids.FLOAT8, "float8", "double precision", "N", 8, _FLOAT_TEXT),
    "varchar": TEXT,
    "blob": PgType(oids.BYTEA, "bytea", "bytea", "U", -1, r"'\x' || lower(hex(v))"),
    "uuid": PgType(oids.UUID, "uuid", "uuid", "U", 16),
    "date": PgType(oids.DATE, "date", "date", "D", 4, _DATE_TEXT.format("v"), _DAYS, oids.INT4),
    "time time_ns": PgType(oids.TIME, "time", "time without time zone", "D", 8, "v::TIME::VARCHAR", "epoch_us(v::TIME)", oids.INT8),
    "timestamp timestamp_s timestamp_ms timestamp_ns": PgType(
        oids.TIMESTAMP, "timestamp", "timestamp without time zone", "D", 8,
        _DATE_TEXT.format("v::TIMESTAMP"), _MICROS.format("v::TIMESTAMP"), oids.INT8,
    ),
    "timestamp_with_time_zone timestamptz_ns": PgType(
        oids.TIMESTAMPTZ, "timestamptz", "timestamp with time zone", "D", 8,
        _DATE_TEXT.format("v::TIMESTAMPTZ"), _MICROS.format("v::TIMESTAMPTZ"), oids.INT8,
    ),
    "interval": PgType(
        oids.INTERVAL, "interval", "interval", "T", 16, "replace(v::VARCHAR, 'month', 'mon')", _INTERVAL, oids.BYTEA
    ),
    "struct tuple map union variant list array": _JSON,
}  # fmt: skip
_TYPES_BY_ID = {type_id: pg_type for type_ids, pg_type in _TYPES_BY_ID_GROUP.items() for type_id in type_ids.split()}
TYPES_BY_OID = {pg_type.oid: pg_type for pg_type in _TYPES_BY_ID_GROUP.values()}


def get_pg_type(duckdb_type: DuckDBPyType) -> PgType:
    """A list of scalars maps to an array, any other nested type to json, and a type with no equivalent to text."""
    if str(duckdb_type) == "JSON":
        return _JSON
    if duckdb_type.id == "decimal":
        precision, scale = (int(str(value)) for _, value in duckdb_type.children)
        return replace(_NUMERIC, modifier=(precision << 16 | scale) + 4)
    if duckdb_type.id in ("list", "array") and isinstance(child := duckdb_type.children[0][1], DuckDBPyType):
        element = get_pg_type(child)
        return _JSON if element.is_array or element is _JSON else replace(element, is_array=True)
    return _TYPES_BY_ID.get(duckdb_type.id.replace(" ", "_"), TEXT)
