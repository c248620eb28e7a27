import pytest
from warehouse import Warehouse

from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql
from tabql.sql.repairs.repair_joins import has_stray_join, join_on_keys, repair_joins

WAREHOUSE = Warehouse()
JOIN = "orders join customers on customer_id = customers.id"
REJOINED = "The tables were joined on their keys."


@pytest.mark.parametrize(
    ("sql", "expected_rows", "expected_guesses"),
    [
        ("select sum(amount) from customers c join orders o on c.customer_id = o.customer_id", [(150,)], [REJOINED]),
        ("select sum(amount) from customers c join orders o on c.name = o.id", [(150,)], [REJOINED]),
        ("select max(id), sum(quantity) from customers c join items i on c.id = i.customer_id", [(2, 15)], [REJOINED]),
        (f"select max(id) from {JOIN}", [(4,)], ["The column id was read as orders.id."]),
        ("select max(o.country) from orders o", [("France",)], ["The column o.country was read as countries.country."]),
    ],
)
def test_rejected_join_is_repaired(sql, expected_rows, expected_guesses):
    tree = parse_query(sql)
    assert repair_joins(tree, WAREHOUSE.schema) == expected_guesses
    assert WAREHOUSE.run(format_prompt_sql(tree)) == expected_rows


@pytest.mark.parametrize(
    "sql",
    [
        "select country from orders",
        "select 1 from items join customers on orders.customer_id = customers.id",
        "select 1 from customers c join orders o on c.missing = o.id and o.status = 'paid'",
        "select 1 from customers c join flights f on c.missing = f.id",
    ],
)
def test_join_that_keys_cannot_improve_is_unchanged(sql):
    tree = parse_query(sql)
    assert repair_joins(tree, WAREHOUSE.schema) == []
    assert tree == parse_query(sql)


@pytest.mark.parametrize(
    ("sql", "question", "expected_count"),
    [
        ("select count(*) from orders join customers on orders.id = customers.id where name = 'Ana'", "", 3),
        (f"select count(*) from {JOIN} join items on order_id = orders.id where name = 'Bo'", "Orders of Bo?", 1),
    ],
)
def test_stray_join_is_rebuilt_on_keys(sql, question, expected_count):
    tree = parse_query(sql)
    assert has_stray_join(tree, WAREHOUSE.schema, question)
    join_on_keys(tree, WAREHOUSE.schema, question)
    assert not has_stray_join(tree, WAREHOUSE.schema, question)
    assert WAREHOUSE.run(format_prompt_sql(tree)) == [(expected_count,)]


@pytest.mark.parametrize(
    "sql",
    [
        f"select count(*) from {JOIN} join items on order_id = orders.id where name = 'Bo'",
        "select 1 from orders join tickets on orders.customer_id = tickets.customer_id",
        "select 1 from orders join flights on orders.id = flights.id",
    ],
)
def test_join_on_keys_or_without_known_keys_is_not_stray(sql):
    assert not has_stray_join(parse_query(sql), WAREHOUSE.schema, "How many items did Bo order?")
