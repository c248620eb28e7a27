import duckdb
import pandas as pd
import pytest
from sql_calls import TOTAL_QUESTION, ask_total, fetch_value


def test_a_temp_table_shadows_a_permanent_one(con):
    assert ask_total(con) == 70
    con.execute("CREATE TEMP TABLE orders AS SELECT * REPLACE (amount * 2 AS amount) FROM memory.main.orders")
    assert (ask_total(con), ask_total(con, "memory.main.orders")) == (140, 70)
    assert con.sql(f"SELECT answer FROM ask('ORDERS', '{TOTAL_QUESTION}')").fetchall() == [("140",)]
    for sql in (
        f"SELECT ask(name, '{TOTAL_QUESTION}') FROM (VALUES ('orders')) v(name)",
        f"FROM ask_table('orders', '{TOTAL_QUESTION}')",
    ):
        with pytest.raises(duckdb.Error, match="TEMP"):
            con.execute(sql).fetchall()


def test_registered_frames_empty_tables_and_ctes(con):
    con.register("frame", pd.DataFrame({"amount": range(10_000)}))
    assert ask_total(con, "frame") == 49_995_000
    con.execute("CREATE TEMP TABLE nothing (amount INT)")
    assert fetch_value(con, "SELECT ask('nothing', 'How many rows?').answer") == "0"
    assert fetch_value(con, f"WITH orders AS (SELECT 7 AS amount) SELECT ask_number('orders', '{TOTAL_QUESTION}')") == 7


def test_a_bound_name_reaches_temp_tables_and_frames(con):
    con.execute("CREATE TEMP TABLE orders AS SELECT 1 AS amount")
    con.register("frame", pd.DataFrame({"amount": [2, 3]}))
    assert fetch_value(con, "SELECT ask_number(?, ?)", "orders", TOTAL_QUESTION) == 1
    assert fetch_value(con, "SELECT answer FROM ask(?, ?)", ["frame"], TOTAL_QUESTION) == "5"
    assert con.sql("SELECT ask_number($1, $2)", params=["frame", TOTAL_QUESTION]).fetchall() == [(5,)]
    con.execute(f"PREPARE p AS SELECT ask_number($1, '{TOTAL_QUESTION}')")
    assert [fetch_value(con, f"EXECUTE p('{name}')") for name in ("orders", "frame")] == [1, 5]


def test_a_view_a_variable_and_an_expression_can_name_a_temp_table(con):
    con.execute(f"""CREATE TEMP TABLE orders AS SELECT 1 AS amount; SET VARIABLE name = 'orders';
        CREATE TEMP VIEW answers AS SELECT ask_number('orders', '{TOTAL_QUESTION}') AS total""")
    calls = f"ask_number(getvariable('name'), '{TOTAL_QUESTION}'), ask_number('ord' || 'ers', '{TOTAL_QUESTION}')"
    assert con.execute(f"SELECT total, {calls} FROM answers").fetchall() == [(1, 1, 1)]


def test_a_constant_name_does_not_vouch_for_a_name_from_a_column(con):
    con.execute("CREATE TABLE other AS FROM orders; BEGIN; DELETE FROM other")
    with pytest.raises(duckdb.Error, match="other may have uncommitted changes"):
        con.execute(
            "SELECT ask('orders', 'How many?'), ask(name, 'How many?') FROM (VALUES ('other')) v(name)"
        ).fetchall()


def test_a_cte_of_a_prepared_statement_shadows_a_table(con):
    con.execute("PREPARE p AS WITH orders AS (SELECT 7 AS amount) SELECT ask_number($1, $2)")
    assert fetch_value(con, f"EXECUTE p('orders', '{TOTAL_QUESTION}')") == 7
