import pytest
from warehouse import Warehouse

from tabql.sql.compiler.contract_joins import iter_logical_forms
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql

WAREHOUSE = Warehouse()
JOIN = "customers c join orders o on o.customer_id = c.id"


def list_forms(sql):
    return [format_prompt_sql(form) for form in iter_logical_forms(parse_query(sql), WAREHOUSE.schema)]


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        (
            f"select sum(amount) from {JOIN} where name = 'Ana'",
            "select sum(amount) from orders where customers.name = 'Ana'",
        ),
        (
            f"select count(c.id) from {JOIN} and credit > 100",
            "select count(*) from orders where customers.credit > 100",
        ),
        (
            f"select c.id from {JOIN} where credit > 0 order by o.id",
            "select customers.id from orders where customers.credit > 0 order by orders.id",
        ),
        (
            "select name, count(o.id) from customers c left join orders o on o.customer_id = c.id group by 1",
            "select name, count(orders.id) from customers group by 1",
        ),
        (
            "select a.city from flights, airports a, airports b where origin = a.code and destination = b.code and b.city = 'Paris'",
            "select origin.city from flights where destination.city = 'Paris'",
        ),
        (
            "select distinct amount from orders join tickets using (customer_id) where topic = 'bug'",
            "select distinct amount from orders where tickets.topic = 'bug'",
        ),
        (
            f"select name from customers where id not in (select c.id from {JOIN} where credit > 100)",
            "select name from customers where id not in (select customer_id.id from orders where customer_id.credit > 100)",
        ),
    ],
)
def test_first_form_has_no_join_and_same_result(sql, expected):
    assert list_forms(sql)[0] == format_prompt_sql(parse_query(expected))
    assert WAREHOUSE.run(expected) == WAREHOUSE.run(sql)


def test_second_form_drops_rows_without_match():
    sql = f"select name, count(*) from {JOIN} group by 1"
    first, second, *_ = map(WAREHOUSE.run, list_forms(sql))
    assert first == [*second, (None, 2)]
    assert second == WAREHOUSE.run(sql)


@pytest.mark.parametrize(
    "sql",
    [
        "select name from customers join orders on amount = credit",
        "select name from customers c left join orders o on o.customer_id = c.id and status = 'open'",
        f"select * from {JOIN}",
        "select name from customers",
    ],
)
def test_query_without_plain_key_joins_has_no_form(sql):
    assert list_forms(sql) == []
