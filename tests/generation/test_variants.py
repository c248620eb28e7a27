"""Edited sqls as further candidates, and when branching stops."""

import math

import pytest
from scripted import ScriptedModel, make_completion

from tabql.core.settings import load_settings
from tabql.database.connection import Database
from tabql.scoring.calibration import load_generic_calibration
from tabql.service.service import Service


def install_calibration(service):
    """Install a calibration that prefers an edit to a query that fails a check, with high confidence."""
    fit = load_generic_calibration()
    ranker = fit.verifier_model.model_copy(update={"weights": fit.verifier_model.weights | {"edited": 5.0}})
    service.calibrations["auto"] = fit.model_copy(update={"verifier_model": ranker})


EDITS = [
    ("Which customer has the lowest amount?", "select customer from t order by amount desc limit 1", "Cy"),
    ("What are the 2 highest amounts?", "select amount from t order by amount desc", [30, 25]),
    ("Is any amount above 28?", "select amount > 28 from t", True),
    ("Are all amounts above 28?", "select amount > 28 from t", False),
    ("What is the total amount of Ana?", "select sum(amount) from t where customer = 'Ana' and region = 'Iberia'", 35),
    ("What is the total amount of Iberia?", "select sum(amount) from t where customer = 'Iberia'", 25),
    (
        "Total amount by region",
        "select sum(amount) from t where id > 2 group by region order by 1",
        [{"region": "Alps", "total_amount": 5}, {"region": "Iberia", "total_amount": 25}],
    ),
    (
        "Which customer has the highest amount?",
        "select customer from t where row_num = 1 order by amount desc limit 1",
        "Bo",
    ),
]


@pytest.mark.parametrize(("question", "sql", "value"), EDITS)
def test_edit_can_win_but_is_never_answered(ask, service, question, sql, value):
    install_calibration(service)
    for _ in ("asked", "remembered"):
        answer = ask("orders", question, sql)
        assert (answer.value, answer.status) == (value, "unsure")
        assert "tabql changed it" in answer.reason


def test_generic_calibration_allows_no_edits(ask):
    answer = ask("orders", "What is the total amount up north?", "select sum(amount) from t where region = 'Nordics'")
    assert answer.value == 40
    answer = ask("orders", "What is the total amount in Spain?", "select sum(amount) from t where region = 'Iberia'")
    assert answer.value == 25


def test_variants_can_be_switched_off(con):
    question, sql, _ = EDITS[0]
    service = Service(load_settings(without="variants"), ScriptedModel({"": sql}))
    install_calibration(service)
    assert service.ask(Database(con), ["orders"], question).answer.value == "Bo"


@pytest.mark.parametrize(("column", "origins"), [("amount", ["greedy"]), ("id", ["greedy", "branch"])])
def test_branching_stops_at_a_high_score(con, column, origins):
    first = make_completion(f"select avg({column}) from t", 0.7, [("select avg(amount) + 0 from t", math.log(0.25))])
    model = ScriptedModel({"": lambda request: make_completion("") if request.prefill else first})
    outcome = Service(load_settings(), model).ask(Database(con), ["orders"], "What is the average amount?")
    assert [candidate.origin for candidate in outcome.candidates] == origins


@pytest.mark.parametrize(
    ("question", "sql", "message"),
    [
        ("What is the average science score?", "select avg(reading_score) from t", "name differs"),
        ("What percentage of pupils are there?", "select 100 * count(*) / count(*) from t", "with itself"),
        ("Which result is W 9-1?", "select result from t where result = 'W 9-1'", "what it was told"),
        ("What is the highest result?", "select max(result) from t", "as if it held numbers"),
        (
            "Which result has the highest total reading score?",
            "select result from t order by reading_score desc limit 1",
            "lacks a calculation",
        ),
    ],
)
def test_failed_check_is_named(ask, con, question, sql, message):
    con.execute("CREATE TABLE pupils AS FROM (VALUES (50, 'W 9-1'), (70, 'L 10-12')) v(reading_score, result)")
    assert message in ask("pupils", question, sql, min_confidence=1).reason


def test_a_column_of_totals_needs_no_sum(ask, con):
    con.execute("CREATE TABLE medals AS FROM (VALUES ('Peru', 3), ('Chile', 5)) v(nation, total)")
    sql = "select nation from t order by total desc limit 1"
    answer = ask("medals", "Which nation has the highest total?", sql, min_confidence=1)
    assert answer.value == "Chile"
    assert "lacks a calculation" not in answer.reason


@pytest.mark.parametrize(
    ("question", "sql", "expected", "change"),
    [
        ("Most common city?", "select city from t group by city order by count(*) desc limit 1", "x", "group is NULL"),
        ("Largest size?", "select max(size) from t", 2, "NaN is read as NULL"),
        ("How many have tag b?", "select count(*) from t where tags = 'b'", 2, "contains the value"),
    ],
)
def test_winning_edit_names_its_change(ask, con, service, question, sql, expected, change):
    rows = "(NULL, 'nan'::DOUBLE, '[a, b]'), (NULL, 2, '[b]'), ('x', 1, '[a]')"
    con.execute(f"CREATE TABLE gaps AS FROM (VALUES {rows}) v(city, size, tags)")
    install_calibration(service)
    answer = ask("gaps", question, sql)
    assert (answer.value, answer.status) == (expected, "unsure")
    assert change in answer.reason
