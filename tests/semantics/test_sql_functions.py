import duckdb
import pytest

from tabql.extension.register import Extension


def call_function(connection, sql, *parameters):
    return connection.execute(f"SELECT {sql}", parameters).fetchall()[0][0]


def test_a_term_is_used_exactly_as_taught(con, ask, model):
    call_function(con, "ask_define('orders', 'big order', 'amount >= 25')")
    answer = ask("orders", "How many big orders are there?", "select count(*) from t where big_order")
    assert "big_order: boolean" in model.prompts
    assert (answer.value, answer.status, con.execute(answer.sql).fetchall()) == (2, "answered", [(2,)])
    [row, _] = ask("orders", "Show all", "select * from t where big_order").value
    assert list(row) == ["id", "region", "customer", "amount"]
    assert ask("orders", "Count the big orders", "select count(*) from t").status == "unsure"
    call_function(con, "ask_define('orders', 'big order', 'amount >= 30')")
    assert ask("orders", "How many big orders are there?", "select count(*) from t where big_order").value == 1


def test_every_kind_of_lesson_reaches_the_prompt(con, ask, model):
    con.execute("CREATE TABLE people AS FROM (VALUES ('Ana', 31), ('Bo', 45), ('Cy', 20)) v(login, age)")
    for sql in (
        "ask_relate(['orders', 'people'], 'people.login = orders.customer')",
        "ask_unit('orders', 'amount', 'cents', answer_unit := 'euros', factor := 100)",
        "ask_define('main', 'takings', 'sum(amount_euros)', filter := 'age > 25', synonyms := ['till'], description := 'adults only')",
        "ask_describe('main', 'region', 'sales territory', synonyms := ['patch'])",
        "ask_filter('orders', 'id <> 1')",
        "ask_instruct('main', 'Be exact.')",
    ):
        assert call_function(con, sql)
    answer = ask("main", "What are the takings?", "select takings from orders")
    assert (answer.value, "default filter" in answer.reason) == (0.55, True)
    for text in ("takings", "till", "adults only", "sales territory", "patch", "amount_euros", "Be exact."):
        assert text in model.prompts
    assert call_function(con, "ask_bind('main')") == "Bound 0 lesson(s)."


def test_a_null_argument_teaches_nothing_and_an_error_names_its_cause(con):
    assert call_function(con, "ask_define('orders', 'x', NULL)") is None
    assert call_function(con, "ask_instruct(NULL, 'x')") is None
    with pytest.raises(duckdb.Error, match="Can't define 'x': There is no column nope"):
        call_function(con, "ask_define('orders', 'x', 'nope > 1')")


def test_marking_verifies_or_rejects_a_query(con, ask, model):
    model.script = {"marked wrong": "select count(distinct customer) from t", "": "select count(*) from t"}
    call_function(con, "ask_mark(?, false)", ask("orders", "How many customers?").id)
    second = ask("orders", "How many customers?")
    call_function(con, "ask_mark(?, true)", second.id)
    third = ask("orders", "How many customers?")
    assert (second.value, third.value, third.confidence) == (3, 3, 1)
    call_function(con, "ask_mark(?, false)", third.id)
    assert ask("orders", "How many customers?").status == "failed"
    with pytest.raises(duckdb.Error, match="no answer with the id"):
        call_function(con, "ask_mark('nope', true)")


def test_a_temp_table_has_its_own_lessons(con):
    def ask_net():
        return call_function(con, "ask('orders', 'How many net?').answer")

    call_function(con, "ask_verify('orders', 'How many net?', 'SELECT sum(amount) FROM orders')")
    con.execute("CREATE TEMP TABLE orders AS SELECT 8 AS amount")
    assert ask_net() == "1"
    call_function(con, "ask_verify('orders', 'How many net?', 'SELECT 2 * sum(amount) FROM orders')")
    assert ask_net() == "16"
    con.execute("DROP TABLE temp.orders")
    assert ask_net() == "70"


def test_lessons_apply_to_uncommitted_rows(con):
    call_function(con, "ask_verify('orders', 'How many net?', 'SELECT sum(amount) FROM orders')")
    con.execute("BEGIN; INSERT INTO orders VALUES (5, 'Alps', 'Cy', 30)")
    assert call_function(con, "ask('orders', 'How many net?').answer") == "100"


def test_a_served_connection_cannot_teach(service):
    with duckdb.connect() as connection:
        connection.execute("CREATE TABLE orders AS SELECT 1 AS amount")
        Extension(connection, service, is_served=True).install(connection)
        with pytest.raises(duckdb.Error, match="refused on a server"):
            call_function(connection, "ask_filter('orders', 'amount > 1')")
