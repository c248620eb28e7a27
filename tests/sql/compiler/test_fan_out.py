import pytest
from warehouse import Warehouse, sort_rows

from tabql.core.query import Annotations
from tabql.sql.compiler.fan_out import annotate_fan_out, rewrite_fan_out
from tabql.sql.compiler.passes import expand_logical_sql
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql
from tabql.sql.scope import NameResolver

WAREHOUSE = Warehouse()
JOIN = "customers c join orders o on o.customer_id = c.id"
TWO_CHILDREN = f"{JOIN} join tickets t on t.customer_id = c.id"


def annotate_query(sql):
    annotations = Annotations()
    tree = expand_logical_sql(parse_query(sql), WAREHOUSE.schema, annotations)
    annotate_fan_out(NameResolver(tree, WAREHOUSE.schema), annotations)
    return annotations


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        (f"select sum(credit) from {JOIN}", [(300,)]),
        (f"select count(c.id), count(*) from {JOIN}", [(2, 4)]),
        (
            f"select channel as k, sum(credit), sum(amount) from {JOIN} group by k",
            [("shop", 300, 120), ("web", 100, 30)],
        ),
        (f"select name, sum(amount), sum(minutes), count(topic) from {TWO_CHILDREN} group by 1", [("Ana", 70, 2, 2)]),
        (f"select count(*) from {TWO_CHILDREN} where topic = 'bug'", [(3,)]),
        (f"select sum(case when amount > 5 then credit end) from {JOIN}", [(300,)]),
        (f"with j as (select sum(credit) as total from {JOIN}) select total from j", [(300,)]),
        (f"with j as (select credit * 2 as x, amount from {JOIN}) select sum(x), sum(amount) from j", [(600, 150)]),
        (f"select sum(minutes) from (select * from (select t.*, amount from {TWO_CHILDREN}))", [(2,)]),
        (
            "with s as (select customer_id, sum(minutes) as row_id, 1 as row_num from tickets group by 1) "
            "select sum(row_id), max(row_num) from s join orders using (customer_id)",
            [(2, 1)],
        ),
        (f"select country, sum(credit) from {JOIN} group by 1", [("France", 300)]),
    ],
)
def test_safe_form_aggregates_each_row_once(sql, expected):
    safe_sql = format_prompt_sql(rewrite_fan_out(parse_query(sql), WAREHOUSE.schema))
    assert WAREHOUSE.run(sql) != expected
    assert WAREHOUSE.run(safe_sql) == expected, safe_sql
    assert annotate_query(safe_sql).alternatives == []

    [alternative] = annotate_query(sql).alternatives
    assert sort_rows(WAREHOUSE.fetch_rows(alternative.sql)) == expected
    assert alternative.message.startswith("The join repeats rows of")


@pytest.mark.parametrize(
    "sql",
    [
        f"select name, sum(amount), count(*), count(o.id), sum(amount * credit) from {JOIN} group by 1",
        f"select max(credit), count(distinct c.id), list(name) from {JOIN}",
        "select sum(amount) from customers c left join orders o on o.customer_id = c.id",
        "select sum(amount) from orders, customers where customer_id = customers.id",
        "select sum(credit) from customers semi join orders on customer_id = customers.id",
        "select sum(amount) from orders, (select avg(amount) as mean from orders) where amount > mean",
        "select sum(credit) from customers join (select distinct customer_id from orders) on customer_id = id",
        f"with j as (select amount, credit from {JOIN}) select sum(amount) from j",
        "select count(*) from orders a join orders b on a.amount < b.amount",
        "select channel, sum(credit), sum(amount), count(items.*), sum(minutes) from orders group by 1",
    ],
)
def test_join_that_repeats_no_aggregated_row_is_not_reported(sql):
    assert rewrite_fan_out(parse_query(sql), WAREHOUSE.schema) is None
    assert annotate_query(sql) == Annotations()


def test_fan_out_without_safe_form_adds_warning():
    sql = f"select channel, sum(credit) from {JOIN} group by rollup (channel)"
    assert rewrite_fan_out(parse_query(sql), WAREHOUSE.schema) is None
    assert annotate_query(sql).warnings == [
        "The join can repeat rows of customers, so sum(credit) counts them more than once."
    ]


def test_query_with_ambiguous_path_has_no_safe_form():
    sql = "select name, sum(amount) from orders join items on order_id = id group by 1"
    assert rewrite_fan_out(parse_query(sql), WAREHOUSE.schema) is None
    assert rewrite_fan_out(parse_query(sql.replace("name", "products.name")), WAREHOUSE.schema) is not None
