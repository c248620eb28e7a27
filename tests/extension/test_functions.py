import json

import duckdb
import pytest
from sql_calls import TOTAL_QUESTION, fetch_value


def test_ask_returns_the_documented_struct(con):
    answer = fetch_value(con, f"SELECT ask('orders', '{TOTAL_QUESTION}')")
    assert list(answer) == ["answer", "confidence", "status", "kind", "value", "sql", "reason", "id"]
    assert (answer["answer"], answer["status"], answer["kind"], answer["reason"]) == ("70", "answered", "number", None)
    assert json.loads(answer["value"]) == fetch_value(con, answer["sql"]) == 70
    assert fetch_value(con, f"SELECT typeof(ask('orders', '{TOTAL_QUESTION}').value)") == "JSON"


def test_ask_in_from_and_through_the_relation_api(con):
    assert con.sql(f"SELECT answer, status FROM ask('orders', '{TOTAL_QUESTION}')").fetchall() == [("70", "answered")]


def test_typed_functions(con, model):
    model.script = {
        "Is any": "select count(*) > 0 from t where amount > 20",
        "Who": "select customer from t order by amount desc limit 1",
        "List": "select distinct region from t order by 1",
    }
    assert fetch_value(con, "SELECT ask_bool('orders', 'Is any amount above 20?')") is True
    assert fetch_value(con, "SELECT ask_text('orders', 'Who is the customer with the highest amount?')") == "Bo"
    assert fetch_value(con, "SELECT ask_list('orders', 'List the distinct regions')") == ["Alps", "Iberia", "Nordics"]
    assert fetch_value(con, "SELECT ask_list('orders', 'Who is the customer with the highest amount?')") == ["Bo"]
    assert fetch_value(con, "SELECT ask_number('orders', 'List the distinct regions')") is None


def test_typed_functions_give_null_unless_answered(con):
    assert fetch_value(con, f"SELECT ask_number('orders', '{TOTAL_QUESTION}', min_confidence := 1)") is None
    assert (
        fetch_value(con, f"SELECT ask('orders', '{TOTAL_QUESTION}', effort := 'fast', min_confidence := 1).status")
        == "unsure"
    )


def test_null_in_null_out(con, model):
    assert con.execute("SELECT ask(NULL, 'x'), ask('orders', NULL), ask_list('orders', NULL)").fetchall() == [
        (None,) * 3
    ]
    assert not model.requests


def test_ask_table_gives_real_columns(con, model):
    model.script = {"": "select region, sum(amount) as amount from t group by region order by 2 desc"}
    result = con.sql("FROM ask_table('orders', 'amount by region')")
    assert (result.columns, result.fetchall()) == (["region", "amount"], [("Nordics", 40), ("Iberia", 25), ("Alps", 5)])
    with pytest.raises(duckdb.Error, match=r"(?s)unsure.*GROUP BY region"):
        con.execute("FROM ask_table('orders', 'amount by region', min_confidence := 1)")


def test_a_result_above_the_row_limit_fails_in_ask_and_streams_from_ask_table(con, model):
    con.execute("CREATE TABLE big AS SELECT range AS id FROM range(30000)")
    model.script = {"": "select id from t"}
    answer = fetch_value(con, "SELECT ask('big', 'List the ids')")
    assert (answer["status"], answer["value"]) == ("failed", None)
    assert "10,000 rows" in answer["reason"]
    assert fetch_value(con, "SELECT count(*) FROM ask_table('big', 'List the ids')") == 30000


def test_explain_schema_and_history(con, model):
    model.script = {"That failed": "select sum(amount) from t", "": "select sum(money) from t"}
    attempts = con.execute(
        f"SELECT origin, chosen, result, error FROM ask_explain('orders', '{TOTAL_QUESTION}')"
    ).fetchall()
    assert [row[:3] for row in attempts] == [("greedy", False, None), ("repair", True, "70")]
    assert "money" in attempts[0][3]
    assert con.execute("SELECT column_name, read_as, maximum FROM ask_schema('orders')").fetchall()[-1] == (
        "amount",
        "number",
        "30.0",
    )
    row = fetch_value(con, f"SELECT ask('orders', '{TOTAL_QUESTION}').id")
    assert con.execute("SELECT question, answer, tables FROM ask_history() WHERE id = ?", [row]).fetchall() == [
        (TOTAL_QUESTION, "70", ["orders"])
    ]


def test_questions_and_tables_from_columns_and_equal_calls_once(con, model):
    con.execute("CREATE TABLE other AS FROM orders LIMIT 1")
    rows = con.execute(f"""
        SELECT name, ask(name, question).answer, ask(name, question).status, count(*)
        FROM (VALUES ('orders', 'How many orders?'), ('other', '{TOTAL_QUESTION}')) v(name, question), range(3000)
        GROUP BY ALL ORDER BY 1""").fetchall()
    assert rows == [("orders", "4", "answered", 3000), ("other", "10", "answered", 3000)]
    assert len(model.requests) == fetch_value(con, "SELECT count(*) FROM ask_history()") == 2


def test_lateral_questions_and_parameters(con):
    assert (
        fetch_value(con, "SELECT a.answer FROM (VALUES ('How many orders?')) v(question), ask('orders', question) a")
        == "4"
    )
    assert fetch_value(con, "SELECT ask(?, ?).answer", "orders", TOTAL_QUESTION) == "70"


def test_one_bad_question_stops_nothing(con):
    rows = con.execute(
        "SELECT ask('orders', q).status FROM unnest(['How many orders?', '', 'Eh?', repeat('x', 3000)]) u(q)"
    ).fetchall()
    assert rows == [("answered",), ("failed",), ("failed",), ("failed",)]


@pytest.mark.parametrize("call", ["ask('ordres', 'x')", "ask(name, 'x')"])
def test_a_missing_table_raises(con, call):
    with pytest.raises(duckdb.Error, match=r"(?s)ordres.*orders"):
        con.execute(f"SELECT {call} FROM (VALUES ('ordres')) v(name)")


def test_a_bad_option_raises(con):
    with pytest.raises(duckdb.Error, match="effort"):
        con.execute("SELECT ask('orders', 'x', effort := 'hard')")


@pytest.mark.parametrize("call", ["SELECT ask_number({})", "FROM ask_table({})", "SELECT result FROM ask_explain({})"])
def test_after_passes_on_the_earlier_question(con, model, call):
    answer_id = fetch_value(con, f"SELECT ask('orders', '{TOTAL_QUESTION}').id")
    model.script, model.requests = {"": "select sum(amount) from t where region = 'Nordics'"}, []
    arguments = "'orders', 'Only for Nordics', min_confidence := 0, after := ?"
    assert float(fetch_value(con, call.format(arguments), answer_id)) == 40
    assert TOTAL_QUESTION in model.prompts
