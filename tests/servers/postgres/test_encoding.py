"""Values and parameters in text and binary format."""

import datetime as dt
from decimal import Decimal
from uuid import UUID

import psycopg
import pytest

VALUES = {
    "true": True,
    "false": False,
    "(-3)::TINYINT": -3,
    "4000000000::UINTEGER": 4_000_000_000,
    "170141183460469231731687303715884105727::HUGEINT": Decimal(2**127 - 1),
    "-12.50": Decimal("-12.50"),
    "0.1::DOUBLE": 0.1,
    "'-inf'::DOUBLE": float("-inf"),
    "'北京 ''x'' \\'": "北京 'x' \\",
    "NULL": None,
    "NULL::DOUBLE": None,
    "from_hex('00ff')": b"\x00\xff",
    "DATE '1999-12-31'": dt.date(1999, 12, 31),
    "TIME '10:11:12.5'": dt.time(10, 11, 12, 500000),
    "TIMESTAMP_NS '2024-01-02 03:04:05.123456'": dt.datetime(2024, 1, 2, 3, 4, 5, 123456),
    "TIMESTAMPTZ '2024-01-02 03:04:05+02'": dt.datetime(2024, 1, 2, 1, 4, 5, tzinfo=dt.UTC),
    "INTERVAL '2 months -3 days -04:05:06.5'": dt.timedelta(days=57, hours=-4, minutes=-5, seconds=-6.5),
    "'00000000-0000-0000-0000-000000000001'::UUID": UUID(int=1),
    "['a,b', NULL, 'NULL', '\"']": ["a,b", None, "NULL", '"'],
    "[DATE '2024-01-02']": [dt.date(2024, 1, 2)],
    "[true, false]::BOOLEAN[2]": [True, False],
    "[[1], [2, 3]]": [[1], [2, 3]],
    "{'a': 1.5, 'b': [1]}": {"a": 1.5, "b": [1]},
    "MAP {'k': 1}": {"k": 1},
    "'{\"a\": 1}'::JSON": {"a": 1},
    "'sad'::mood": "sad",
}


@pytest.mark.parametrize("binary", [False, True])
def test_values_arrive_with_their_types(client, binary):
    row = client.execute(f"SELECT {', '.join(VALUES)}", binary=binary).fetchone()
    assert [(type(cell), cell) for cell in row] == [(type(value), value) for value in VALUES.values()]


@pytest.mark.parametrize("binary", [False, True])
def test_every_duckdb_type_can_be_sent(server, binary):
    # test_all_types() is not available to clients, so each of its types is sent as a cast.
    with server.database.connection.cursor() as cursor, server.connect() as client:
        types = [row[1] for row in cursor.execute("DESCRIBE FROM test_all_types()").fetchall() if len(row[1]) < 200]
        texts = "SELECT NULL::VARIANT, '101'::BIT, '10:00:00+02'::TIMETZ, 5::BIGNUM, 'infinity'::DATE"
        sql = f"{texts}, {', '.join(f'NULL::{t}' for t in types)}".encode()
        result = client.pgconn.exec_params(sql, [], result_format=binary)
        assert result.error_message == b""
        # A prepared statement is described by another route, which must agree.
        client.pgconn.send_prepare(b"all", sql)  # prepare() would hold the GIL and block the server's thread.
        client.wait(psycopg.generators.execute(client.pgconn))
        client.pgconn.send_describe_prepared(b"all")
        [described] = client.wait(psycopg.generators.execute(client.pgconn))
        assert [described.ftype(i) for i in range(described.nfields)] == [
            result.ftype(i) for i in range(result.nfields)
        ]
        assert [result.get_value(0, index) for index in (0, 1, 2)] == [None, b"101", b"10:00:00+02"]
        assert result.get_value(0, 4) == (b"\x7f\xff\xff\xff" if binary else b"infinity")
        assert {result.get_value(0, index) for index in range(5, result.nfields)} == {None}


@pytest.mark.parametrize("placeholder", ["%t", "%b"])
def test_parameters_round_trip(client, placeholder):
    client.execute("SET TIME ZONE 'Asia/Tokyo'")
    values = [value for value in VALUES.values() if not isinstance(value, dict) and value != [[1], [2, 3]]]
    values += ["'); DROP TABLE orders; -- $1", Decimal("0.12345678901234567890")]
    # psycopg gives a list of strings no type.
    placeholders = [placeholder + ("::text[]" if str(value).startswith("['") else "") for value in values]
    assert list(client.execute(f"SELECT {', '.join(placeholders)}", values).fetchone()) == values


@pytest.mark.parametrize("binary", [False, True])
def test_merged_batches_keep_their_values(client, binary):
    sql = """SELECT nullif(range, 7000), range % 2 = 0, (['glad', 'sad'][range % 2 + 1])::mood, [range],
        union_value(n := range) FROM range(10000)"""
    expected = [(None if n == 7000 else n, n % 2 == 0, ("glad", "sad")[n % 2], [n], {"n": n}) for n in range(10000)]
    assert client.execute(sql, binary=binary).fetchall() == expected
