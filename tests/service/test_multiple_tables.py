"""Questions about several tables, from the model's SQL to the answer."""

import pytest

from tabql.database.connection import Database
from tabql.scoring.calibration import load_generic_calibration


@pytest.fixture
def shop(con):
    con.execute("""
        CREATE SCHEMA shop;
        CREATE TABLE shop.customers AS FROM (VALUES (1, 'Ana', 100), (2, 'Bo', 50)) v(id, name, credit);
        CREATE TABLE shop.sales AS FROM (VALUES (1, 1, 10), (2, 1, 20), (3, 2, 5)) v(id, customer_id, amount)""")


JOIN = "from sales join customers on sales.customer_id = customers.id"


@pytest.mark.parametrize(
    "program",
    [
        "select sum(amount) from sales where name = 'Ana'",
        "select sum(sales.amount) from customers where name = 'Ana'",
        "select sum(amount) from customers c join sales s on c.customer_id = s.customer_id where c.name = 'Ana'",
        "select sum(amount) from sales where id in (select sales.id from customers where name = 'Ana' and customer_id = id)",
    ],
)
def test_a_program_that_lacks_a_join_gets_it(ask, con, shop, program):
    answer = ask(["shop"], "What is the total amount of Ana?", program)
    assert answer.value == 30
    assert con.execute(answer.sql).fetchall() == [(30,)]


def test_a_join_goes_through_a_bridge_table(ask, con, shop):
    con.execute("CREATE TABLE shop.refunds AS FROM (VALUES (7, 2, 4), (8, 3, 1)) v(id, sale_id, paid)")
    program = "select sum(paid) from customers join refunds on customers.id = refunds.customer_id where name = 'Ana'"
    assert ask(["shop"], "What is the total paid to Ana?", program).value == 4


@pytest.mark.parametrize(
    ("question", "is_unused"), [("How many sales has Ana?", True), ("How many of Ana's sales had refunds?", False)]
)
def test_a_join_that_is_unused_fails_a_check_and_gets_a_variant_without_it(
    con, service, model, shop, question, is_unused
):
    con.execute("CREATE TABLE shop.refunds AS FROM (VALUES (7, 2), (8, 3)) v(id, sale_id)")
    joins = "join sales on refunds.sale_id = sales.id join customers on sales.customer_id = customers.id"
    calibration = load_generic_calibration()
    weights = calibration.verifier_model.weights | {"edited": 0.0}  # Variants need a weight for this feature.
    verifier_model = calibration.verifier_model.model_copy(update={"weights": weights})
    service.calibrations["fast"] = calibration.model_copy(update={"verifier_model": verifier_model})
    model.script = {"": f"select count(*) from refunds {joins} where name = 'Ana'"}
    written, *edited = service.ask(Database(con), ["shop"], question, effort="fast").scored
    assert written.features["stray_join"] == is_unused
    assert [item.candidate.result.value for item in edited] == [2] * is_unused


def test_a_table_that_references_itself_can_still_be_joined(ask, con):
    con.execute("""
        CREATE TABLE staff (n INT PRIMARY KEY, boss INT REFERENCES staff (n)); INSERT INTO staff VALUES (1, NULL);
        CREATE TABLE trips (traveller INT REFERENCES staff (n), cost INT); INSERT INTO trips VALUES (1, 7)""")
    assert ask(["staff", "trips"], "What is the total cost?", "select sum(cost) from staff").value == 7


def test_a_join_on_other_columns_than_the_keys_is_unsure(ask, shop):
    program = "select sum(amount) from sales join customers on sales.id = customers.id where name = 'Ana'"
    answer = ask(["shop"], "What is the total amount of Ana?", program)
    assert answer.status == "unsure"
    assert "not their keys" in answer.reason


def test_a_join_that_multiplies_rows_under_a_sum_is_never_sure(ask, shop):
    answer = ask(["shop"], "What is the total credit of customers with sales?", f"select sum(credit) {JOIN}")
    assert (answer.value, answer.status) == (150, "unsure")
    assert "each row is aggregated once" in answer.reason
