"""Errors, settings, transactions and cursors of one session."""

import psycopg
import pytest
from psycopg import errors
from serving import (
    ENDLESS_QUERY,
    REGION_QUESTION,
    REGION_TOTALS,
    TOTAL_QUESTION,
    fetch_value,
)


def test_errors_have_their_sqlstate(client):
    for sql, error in {
        "FROM nothing": errors.UndefinedTable,
        "SELECT nothing FROM orders": errors.UndefinedColumn,
        "SELECT 1 +": errors.SyntaxError,
        "SELECT 'unclosed": errors.SyntaxError,
        "SELECT (CASE WHEN n < 399999 THEN '1' ELSE 'x' END)::INT FROM archive.many OFFSET 390000": psycopg.DataError,
        "SET TIME ZONE 'Nowhere'": errors.InvalidParameterValue,
        "SET client_encoding = 'LATIN1'": errors.InvalidParameterValue,
    }.items():
        with pytest.raises(error):
            client.execute(sql)
    with pytest.raises(errors.InvalidParameterValue, match=r"^Invalid setting effort"):
        client.execute("FROM ask('orders', 'total amount', effort := 'none')")


def test_history_is_per_user_and_records_each_question_once(server, client):
    question = f"{REGION_QUESTION}, for ana"
    with server.connect(user="ana") as ana:
        assert ana.execute(f"FROM ask_table('orders', '{question}')").fetchall() == REGION_TOTALS
        fetch_value(client, f"SELECT ask('orders', '{TOTAL_QUESTION}')")
        assert ana.execute("SELECT question FROM ask_history()").fetchall() == [(question,)]
    assert (question,) not in client.execute("SELECT question FROM ask_history()").fetchall()


def test_cte_shadows_table_of_same_name(client):
    shadow = "WITH orders AS (SELECT 7 AS amount)"
    assert fetch_value(client, f"{shadow} SELECT ask_number('orders', '{TOTAL_QUESTION}')") == 7
    assert fetch_value(client, f"{shadow} SELECT ask_number(%s, %s)", "orders", TOTAL_QUESTION) == 7
    with pytest.raises(psycopg.Error, match="no table, view or schema named 'nothing'"):
        fetch_value(client, f"SELECT ask('nothing', '{TOTAL_QUESTION}')")


def test_settings_are_per_session_and_apply_to_ask(server, client):
    timestamp_sql, total_sql = (
        "SELECT TIMESTAMPTZ '2024-01-01 00:00:00+00'::TEXT",
        f"SELECT ask_number('orders', '{TOTAL_QUESTION}')",
    )
    client.execute("SET search_path TO archive, public; SET TIME ZONE 'Asia/Tokyo'")
    assert (fetch_value(client, total_sql), fetch_value(client, timestamp_sql)) == (1000, "2024-01-01 09:00:00+09")
    assert fetch_value(client, "SHOW TimeZone") == client.info.parameter_status("TimeZone") == "Asia/Tokyo"
    with server.connect() as other:
        assert (fetch_value(other, total_sql), fetch_value(other, timestamp_sql)) == (70, "2024-01-01 00:00:00+00")
    client.execute("DISCARD ALL")
    assert fetch_value(client, total_sql) == 70


def test_transactions_restore_settings(client):
    with client.transaction():
        client.execute("SET LOCAL search_path = archive")
        with pytest.raises(errors.InFailedSqlTransaction), client.transaction():
            client.execute("SET application_name = 'inner'")
            with pytest.raises(errors.UndefinedTable):
                client.execute("FROM nothing")
            client.execute("SELECT 1")
        assert (fetch_value(client, "SELECT current_schema()"), fetch_value(client, "SHOW application_name")) == (
            "archive",
            "",
        )
    assert fetch_value(client, "SHOW search_path") == "main"


def test_multiple_cursors_stream_concurrently(client):
    with client.transaction(), client.cursor("a") as first, client.cursor("b") as second:
        first.execute("FROM range(1000000000000)")
        second.execute("FROM range(3)")
        assert (first.fetchmany(2), second.fetchall(), first.fetchone()) == ([(0,), (1,)], [(0,), (1,), (2,)], (2,))


def test_interrupted_cursor_raises_on_every_fetch(client):
    client.execute("DECLARE held CURSOR WITH HOLD FOR FROM range(5000000); SET statement_timeout = 200")
    with pytest.raises(errors.QueryCanceled):
        client.execute(ENDLESS_QUERY)
    client.execute("RESET statement_timeout")
    for _ in range(2):
        with pytest.raises(errors.QueryCanceled):
            client.execute("FETCH ALL FROM held")
