import duckdb
import pytest
from sql_calls import TOTAL_QUESTION, ask_total, fetch_value

from tabql.extension.register import Extension


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("INSERT INTO orders VALUES (5, 'x', 'y', 100)", 170),
        ("UPDATE orders SET amount = 1", 4),
        ("DELETE FROM orders WHERE id = 1", 60),
    ],
)
def test_uncommitted_rows(con, change, expected):
    con.execute("CREATE VIEW same AS FROM orders")
    assert ask_total(con) == 70
    con.execute("BEGIN").execute(change)
    assert ask_total(con) == ask_total(con, "same") == expected
    assert fetch_value(con, "SELECT ask_number(?, ?)", "orders", TOTAL_QUESTION) == expected
    with pytest.raises(duckdb.Error, match="uncommitted"):
        fetch_value(con, "SELECT ask(name, ?) FROM (VALUES ('orders')) v(name)", TOTAL_QUESTION)
    con.execute("ROLLBACK")
    assert ask_total(con) == fetch_value(con, "SELECT ask_number(?, ?)", "orders", TOTAL_QUESTION) == 70


def test_prepared_statements_and_views_stay_current(con):
    con.execute(
        f"PREPARE p AS SELECT ask_number('orders', '{TOTAL_QUESTION}'); CREATE TEMP VIEW v AS SELECT ask_number('orders', '{TOTAL_QUESTION}')"
    )
    assert fetch_value(con, "EXECUTE p") == fetch_value(con, "FROM v") == 70
    con.execute("UPDATE orders SET amount = 2")
    assert fetch_value(con, "EXECUTE p") == fetch_value(con, "FROM v") == 8


@pytest.mark.parametrize("change", ["INSERT INTO {} VALUES (2)", "UPDATE {} SET amount = 2", "DELETE FROM {}"])
@pytest.mark.parametrize(("table", "is_read"), [("shop.sales", True), ("behind_view", True), ("unrelated", False)])
def test_a_schema_is_refused_only_if_a_table_that_it_reads_has_changed(con, model, change, table, is_read):
    model.script = {"": "select sum(amount) from sales"}
    con.execute("""CREATE SCHEMA shop; CREATE TABLE shop.sales AS SELECT 1 AS amount;
        CREATE TABLE behind_view AS FROM shop.sales; CREATE TABLE unrelated AS FROM shop.sales;
        CREATE VIEW shop.totals AS FROM main.behind_view; BEGIN""")
    con.execute(change.format(table))
    if is_read:
        with pytest.raises(duckdb.Error, match="uncommitted"):
            ask_total(con, "shop")
    else:
        assert ask_total(con, "shop") == 1


def test_a_column_named_rowid_does_not_hide_an_insert(con):
    con.execute(
        "CREATE TABLE imported AS SELECT 'a' AS rowid, 1 AS amount; BEGIN; INSERT INTO imported VALUES ('a', 2)"
    )
    assert ask_total(con, "imported") == 3


def test_an_insert_that_is_flushed_to_the_file_is_detected(tmp_path, service):
    with duckdb.connect(tmp_path / "shop.duckdb") as con:
        Extension(con, service).install(con)
        con.execute("CREATE TABLE orders (amount BIGINT); CREATE TABLE other AS FROM range(122880); CHECKPOINT")
        con.execute("BEGIN; INSERT INTO orders FROM other")
        with pytest.raises(duckdb.Error, match="uncommitted"):
            ask_total(con, "main")


def test_a_verified_question_applies_to_uncommitted_rows(con):
    con.execute("SELECT ask_verify('orders', 'takings', 'SELECT sum(amount) FROM orders')").fetchall()
    con.execute("BEGIN; UPDATE orders SET amount = 1")
    assert fetch_value(con, "SELECT ask('orders', 'takings').answer") == "4"
