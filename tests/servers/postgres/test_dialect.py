"""PostgreSQL syntax in queries on the served data."""

import datetime as dt
from decimal import Decimal

import psycopg
import pytest


def test_casts_and_date_formats_keep_their_meaning(client):
    row = client.execute(
        r"""SELECT CAST(16777217 AS float), 0.12345::numeric, '\x0102'::bytea, to_char(DATE '2024-03-04', 'YYYY-MM'),
        TO_DATE('2024-03-04', 'YYYY-MM-DD'), TO_TIMESTAMP('2024-03-04 05:06:07.000008', 'YYYY-MM-DD HH24:MI:SS.US'),
        to_timestamp(0), 1 AS float"""
    ).fetchone()
    timestamps = dt.datetime(2024, 3, 4, 5, 6, 7, 8, dt.UTC), dt.datetime(1970, 1, 1, tzinfo=dt.UTC)
    assert row == (16777217, Decimal("0.12345"), b"\x01\x02", "2024-03", dt.date(2024, 3, 4), *timestamps, 1)
    with pytest.raises(psycopg.Error, match="date format is not supported"):
        client.execute("SELECT to_char(DATE '2024-03-04', 'IYYY-IW')")


@pytest.mark.parametrize(
    "expression, expected",
    [
        ("""'{"a": {"b/c": [5, 6]}}'::jsonb #>> '{a,b/c,1}'""", "6"),
        ("""'{"a": {"b": 1}}'::json #> (array['a'])""", {"b": 1}),
        ("""'{"a": 1}'::json #>> '{b}'""", None),
        ("substring('ab12' FROM '[0-9]+')", "12"),
        ("substring('ab12' FROM '(.)1')", "b"),
        ("substring('ab' FROM 'x')", None),
        ("substring('ab12' FROM '2')", "b12"),
        ("substring('ab12' FROM 2 FOR 2)", "b1"),
    ],
)
def test_json_paths_and_regex_substrings(client, expression, expected):
    assert client.execute(f"SELECT {expression}").fetchone() == (expected,)
