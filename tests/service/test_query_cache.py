from datetime import date, timedelta

import pytest

TOTAL = "What is the total amount?"


def test_a_repeated_question_calls_no_model_and_is_current(ask, con, model):
    first = ask("orders", TOTAL)
    con.execute("UPDATE orders SET amount = amount + 1")
    again = ask("orders", f" {TOTAL} ")
    assert (first.value, again.value, again.confidence, len(model.requests)) == (70, 74, first.confidence, 1)
    assert again.id != first.id


@pytest.mark.parametrize(("first", "second"), [("Sales by country", "Sales by name"), ("above 10", "above 100")])
def test_similar_questions_are_no_hit(ask, first, second):
    assert ask("orders", first, "select min(id) from t").value == 1
    assert ask("orders", second, "select max(id) from t").value == 4


def test_a_changed_schema_is_asked_again(ask, con):
    ask("orders", TOTAL)
    con.execute("ALTER TABLE orders RENAME amount TO net")
    assert ask("orders", TOTAL, "select sum(net) from t").value == 70


def test_a_tie_that_appears_later_is_reported(ask, con, model):
    question = "Which customer has the highest amount?"
    assert ask("orders", question, "select customer from t order by amount desc limit 1").status == "answered"
    con.execute("UPDATE orders SET amount = 30 WHERE customer = 'Cy'")
    assert "tie" in ask("orders", question).reason
    assert len(model.requests) == 1


def test_a_value_that_changes_case_is_still_found(ask, con):
    question = "How many orders are from Nordics?"
    assert ask("orders", question, "select count(*) from t where region = 'Nordics'").value == 2
    con.execute("UPDATE orders SET region = upper(region)")
    assert ask("orders", question).value == 2


def test_a_new_value_that_cannot_be_read_is_not_dropped_in_silence(ask, con):
    con.execute("CREATE TABLE prices AS FROM unnest(['$1,200.50', '$3.00', '$4.00']) u(amount)")
    assert ask("prices", TOTAL).value == 1207.5
    con.execute("INSERT INTO prices VALUES ('on request')")
    answer = ask("prices", TOTAL)
    assert answer.status == "unsure"
    assert "on request" in answer.reason


def test_a_direct_answer_is_cached_only_while_the_table_is_unchanged(ask, con, model):
    model.script = {"Answer Format": '<think>hm</think><answer>{"answer": ["70"]}</answer>'}
    answer = ask("orders", TOTAL)
    request_count = len(model.requests)
    assert (answer.value, answer.sql, ask("orders", TOTAL).value, len(model.requests)) == (70, None, 70, request_count)
    con.execute("UPDATE orders SET amount = 0 WHERE id = 4")
    ask("orders", TOTAL)
    assert len(model.requests) > request_count


@pytest.mark.parametrize("first_literal", ["Virginia", "West Virginia"])
def test_filter_is_asked_again_when_its_column_gains_a_value(ask, con, first_literal):
    con.execute("CREATE TABLE states AS SELECT 'West Virginia' AS state, 10 AS amount")
    question, sql = "What is the total amount in Virginia?", "select sum(amount) from t where state = '{}'"
    ask("states", question, sql.format(first_literal))
    con.execute("INSERT INTO states VALUES ('Virginia', 999)")
    assert ask("states", question, sql.format("Virginia")).value == 999


def test_filter_stays_cached_while_its_column_has_the_same_values(ask, con, model):
    question = "How many orders are from Nordics?"
    ask("orders", question, "select count(*) from t where region = 'Nordics'")
    con.execute("INSERT INTO orders VALUES (5, 'Nordics', 'Di', 1)")
    assert (ask("orders", question).value, len(model.requests)) == (3, 1)


def test_abstention_is_cached_until_the_rows_change(ask, con):
    question, sql = "How many refunds are there?", "select count(*) from t where region = 'refund'"
    assert ask("orders", question, "none: refunds").status == "unanswerable"
    assert ask("orders", question, sql).status == "unanswerable"
    con.execute("INSERT INTO orders VALUES (5, 'refund', 'Di', 1)")
    assert ask("orders", question).value == 1


def test_replaced_literal_is_asked_again_when_the_rows_change(ask, con):
    question = "How many orders are from nordics?"
    assert ask("orders", question, "select count(*) from t where region = 'nordics'").value == 2
    assert "stored spelling" in ask("orders", question).reason
    con.execute("INSERT INTO orders VALUES (5, 'nordics', 'Di', 1)")
    assert ask("orders", question).value == 1


def test_query_with_a_year_that_the_question_lacks_is_cached_for_one_day(ask, monkeypatch):
    class Tomorrow(date):
        @classmethod
        def today(cls):
            return date.today() + timedelta(days=1)

    question = "How many orders this year?"
    assert ask("orders", question, "select count(*) from t where id < 2026").value == 4
    assert ask("orders", question, "select count(*) from t where id > 2027").value == 4
    monkeypatch.setattr("tabql.service.query_cache.date", Tomorrow)
    assert ask("orders", question).value == 0
