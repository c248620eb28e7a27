"""COPY TO STDOUT."""

import csv
import io

import psycopg
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pg_mimic.errors import PgError
from psycopg import errors
from serving import REGION_QUESTION, REGION_TOTALS, fetch_value

from tabql.servers.postgres.copy_parser import parse_copy
from tabql.servers.postgres.lexer import tokenize_sql

QUERY = r"""(SELECT 'a,"b"' AS x, NULL AS y, '' AS z, E'\t\n\\' AS "t,u", 1.5 AS n)"""


def read_copy(client, sql):
    with client.cursor().copy(sql) as copy:
        return b"".join(copy)


@pytest.mark.parametrize(
    "options, expected",
    [
        ("", b'a,"b"\t\\N\t\t\\t\\n\\\\\t1.5\n'),
        ("(DELIMITER ',', NULL '-', HEADER)", b'x,y,z,t\\,u,n\na\\,"b",-,,\\t\\n\\\\,1.5\n'),
        ("WITH (FORMAT csv, HEADER true)", b'x,y,z,"t,u",n\n"a,""b""",,"","\t\n\\",1.5\n'),
        ("(FORMAT 'csv', FORCE_QUOTE (n, y), ESCAPE '\\')", b'"a,\\"b\\"",,"","\t\n\\\\","1.5"\n'),
        ("WITH CSV DELIMITER AS E'\\t' NULL AS 'NA' QUOTE ''''", b"a,\"b\"\tNA\t\t'\t\n\\'\t1.5\n"),
        ("CSV FORCE QUOTE *", b'"a,""b""",,"","\t\n\\","1.5"\n'),
    ],
)
def test_options_give_the_bytes_of_postgresql(client, options, expected):
    assert read_copy(client, f"COPY {QUERY} TO STDOUT {options}") == expected


def test_table_and_column_list(client):
    assert read_copy(client, "COPY archive.orders TO STDOUT") == b"1000.0\tglad\n"
    assert read_copy(client, 'COPY customers ("Signed Up", tags) TO STDOUT CSV').startswith(
        b'2021-03-04,"{a,""b c""}"\n'
    )


@pytest.mark.parametrize("copy_format", ["text", "binary"])
def test_rows_arrive_one_per_message(client, copy_format):
    cursor = client.cursor()
    for query, types, expected in (
        (f"FROM ask_table('orders', '{REGION_QUESTION}')", ["text", "float8"], REGION_TOTALS),
        ("SELECT nullif(range, 0) FROM range(5000)", ["int8"], [(n or None,) for n in range(5000)]),
        ("FROM range(0)", ["int8"], []),
    ):
        with cursor.copy(f"COPY ({query}) TO STDOUT (FORMAT {copy_format})") as copy:
            copy.set_types(types)
            assert list(copy.rows()) == expected
        assert cursor.rowcount == len(expected)


def test_extended_protocol(client):
    client.pgconn.send_query_params(b"COPY (SELECT 1) TO STDOUT", [])
    [result] = client.wait(psycopg.generators.execute(client.pgconn))
    assert result.status == psycopg.pq.ExecStatus.COPY_OUT
    assert client.wait(psycopg.generators.copy_from(client.pgconn)) == b"1\n"
    assert client.wait(psycopg.generators.copy_from(client.pgconn)).command_status == b"COPY 1"


@given(st.lists(st.text('a,"\\\t\r\n.N é', max_size=4), min_size=2, max_size=3))
def test_text_round_trips(shared_server, cells):
    query = psycopg.sql.SQL("COPY (SELECT {}) TO STDOUT").format(
        psycopg.sql.SQL(", ").join(psycopg.sql.SQL(f"decode(from_hex('{cell.encode().hex()}'))") for cell in cells)
    )
    with shared_server.connect() as client:
        with client.cursor().copy(query) as copy:
            assert list(copy.rows()) == [tuple(cells)]
        data = read_copy(client, query + psycopg.sql.SQL(" CSV"))
    assert list(csv.reader(io.StringIO(data.decode(), newline=""))) == [cells]


@given(
    st.lists(
        st.sampled_from("( ) , to stdout with csv force quote as null format header * t 'x' e'\\x'".split()), max_size=8
    )
)
def test_parser_raises_only_protocol_errors(words):
    for prefix in ("COPY ", "COPY t TO STDOUT "):
        try:
            _, options = parse_copy(tokenize_sql(prefix + " ".join(words)))
        except PgError as error:
            assert len(error.sqlstate) == 5
        else:
            assert options.format in ("text", "csv")


@pytest.mark.parametrize(
    "sql, error",
    [
        ("COPY orders FROM STDIN", errors.ReadOnlySqlTransaction),
        ("COPY (DELETE FROM orders RETURNING *) TO STDOUT", errors.ReadOnlySqlTransaction),
        ("COPY (FROM query('SELECT 1')) TO STDOUT", errors.InsufficientPrivilege),
        ("COPY (SELECT 1 TO STDOUT", errors.SyntaxError),
        ("COPY orders TO STDOUT (FORMAT parquet)", errors.InvalidParameterValue),
        ("COPY orders TO STDOUT (FORMAT binary, HEADER)", errors.FeatureNotSupported),
        ("COPY orders TO STDOUT (DELIMITER '||')", errors.InvalidParameterValue),
        ("COPY orders TO STDOUT (ENCODING 'latin1')", errors.InvalidParameterValue),
        ("COPY orders TO STDOUT (FORMAT csv, FORCE_QUOTE (nothing))", errors.UndefinedColumn),
        ("COPY (SELECT if(n < 399999, '1', 'x')::INT FROM archive.many) TO STDOUT", psycopg.DataError),
    ],
)
def test_error_leaves_session_usable(client, sql, error):
    with pytest.raises(error):
        read_copy(client, sql)
    assert fetch_value(client, "SELECT 1") == 1
