import duckdb
import pytest
from warehouse import Warehouse

from tabql.core.errors import QuestionError
from tabql.core.query import Annotations
from tabql.core.schema import Join
from tabql.sql.binder import bind_query
from tabql.sql.parser import parse_query

WAREHOUSE = Warehouse()
NAMES = "select name from customers where "

TO_ONE = [
    ("select customers.name, count(*) from items group by name order by name", [("Ana", 3), ("Bo", 2)]),
    ("select distinct customers.id from orders order by id desc", [(2,), (1,), (None,)]),
    ("select country, count(*) from orders group by 1", [("France", 4), (None, 2)]),
    ("select sum(amount) from orders where customers.name = 'Ana'", [(70,)]),
    ("select id from orders where customers.id is null", [(5,), (6,)]),
    ("select sum(quantity * unit_price) from items", [(32,)]),
    ('select max(products."Unit Price") from items', [(3,)]),
    ("select * from tickets where country = 'Peru'", [(3, "idea", 5)]),
    ("select customers.* from tickets where topic = 'idea'", [(3, "Cy", 2, 400, 1)]),
    ("select orders.id from orders o where customers.name = 'Bo'", [(4,)]),
    ("select count_if(country = 'France'), avg((credit > 100)::int) from orders", [(4, 0.25)]),
    ("select sum(case when country = 'France' then 1 else 0 end) from orders", [(4,)]),
]
FILTERS = [
    (NAMES + "orders.status = 'paid'", [("Ana",), ("Bo",)]),
    ("select sum(credit) from customers where orders.channel = 'web'", [(100,)]),
    (NAMES + "status = 'open' and channel = 'shop'", []),
    (NAMES + "status = 'open' or topic = 'idea' or credit = 800", [("Ana",), ("Cy",), ("Di",)]),
    (NAMES + "(status = 'open' or credit > 300) and (channel = 'web' or credit = 800)", [("Ana",), ("Di",)]),
    (NAMES + "orders.id is null", [("Cy",), ("Di",)]),
    (NAMES + "orders.customer_id is null", [("Cy",), ("Di",)]),
    (NAMES + "orders.id is not null", [("Ana",), ("Bo",)]),
    (NAMES + "orders.status is null", []),
    (NAMES + "orders.status <> 'open'", [("Ana",), ("Bo",)]),
    (NAMES + "orders.status not in ('open')", [("Ana",), ("Bo",)]),
    (NAMES + "not (orders.status = 'open')", [("Bo",), ("Cy",), ("Di",)]),
    (NAMES + "placed_year = 2024 and not (placed_year = 2025)", [("Bo",)]),
    (NAMES + "products.name = 'ink'", [("Ana",)]),
    (NAMES + "products.name = 'pen' and not (products.name = 'ink')", [("Bo",)]),
    (NAMES + "products.id is null", [("Cy",), ("Di",)]),
    (NAMES + "channel = 'shop' and items.order_id is null", [("Ana",)]),
    (NAMES + "orders.amount > tickets.minutes * 30", [("Ana",)]),
    ("select sum(amount) from orders where tickets.topic = 'bug'", [(70,)]),
]
AGGREGATES = [
    (
        "select sum(credit) filter (where status = 'open'), list(credit order by credit) from orders",
        [(100, [100, 200])],
    ),
    (
        "select sum(case when amount * 2 > credit then credit end), sum(credit) from orders where country = 'France'",
        [(None, 300)],
    ),
    ("select count(distinct orders.*), count(*) from customers", [(4, 4)]),
    (
        "select country, sum(amount), count(*) from customers where credit < 800 group by rollup (country)",
        [("France", 150, 2), ("Peru", None, 1), (None, 150, 3)],
    ),
    (
        "select name, sum(orders.amount), count(tickets.*), sum(credit) from customers group by 1",
        [("Ana", 70, 2, 100), ("Bo", 80, 0, 200), ("Cy", None, 1, 400), ("Di", None, 0, 800)],
    ),
    (
        "select country, count(*), avg(amount), min(minutes), count(distinct channel) from customers group by all",
        [("France", 2, 37.5, 1, 2), ("Peru", 1, None, 5, 0), (None, 1, None, None, 0)],
    ),
    ("select sum(amount), median(minutes), count(*) from customers", [(150, 1.0, 4)]),
    ("select name, sum(amount) from customers where placed_year = 2025 group by 1", [("Ana", 60)]),
    ("select sum(amount) from customers where not (status = 'open')", [(130,)]),
    (
        "select sum(amount) filter (where channel = 'web'), sum(credit) filter (where channel = 'web') from customers",
        [(30, 100)],
    ),
    ("select count_if(channel = 'web'), count(*) filter (where channel = 'web') from customers", [(2, 1)]),
    ("select sum(case when channel = 'web' then credit else 0 end) from customers", [(100,)]),
    ("select avg(case when channel = 'web' then 1 else 0 end) from customers", [(0.5,)]),
    ("select list(amount order by amount) from customers where name in ('Bo', 'Cy')", [([80],)]),
    ("select sum(amount * credit), sum(minutes) from customers", [(23000, 7)]),
    ("select avg(credit), count(customers.*), count(*) from orders", [(150.0, 2, 6)]),
    ("select channel, sum(credit), sum(amount) from orders group by 1", [("shop", 300, 120), ("web", 100, 510)]),
    ("select sum(minutes), count(tickets.*) from orders", [(2, 2)]),
    ("select sum(unit_price), count(products.*) from customers", [(5, 2)]),
    (
        "select channel, count(*), sum(credit) from customers group by 1",
        [("shop", 2, 300), ("web", 1, 100), (None, 2, 1200)],
    ),
    ("select products.name, sum(amount) from orders where id < 5 group by 1", [("ink", 10), ("pen", 110), (None, 40)]),
    ("select name, orders.id from customers where credit > 100", [("Bo", 4), ("Cy", None), ("Di", None)]),
    (
        "select upper(name) as label, sum(amount) as amount, count(tickets.*) as tickets from customers "
        "group by label having tickets > 0 and sum(tickets.minutes) < 9 order by sum(amount) desc, 1",
        [("ANA", 70, 2), ("CY", None, 1)],
    ),
    (
        "select name, rank() over (order by sum(amount) desc) from customers group by 1 having sum(minutes) > 0",
        [("Ana", 1), ("Cy", 2)],
    ),
]
ROW_AGGREGATES = [
    (NAMES + "count(orders.*) = 0", [("Cy",), ("Di",)]),
    ("select count(*) from customers where count(orders.*) > 1", [(1,)]),
    (NAMES + "placed_year = 2024 and sum(amount) < 50", [("Ana",)]),
    ("select avg(count(orders.*)) from customers", [(1.0,)]),
    ("select count(orders.*) as n, count(*) from customers group by n", [(0, 2), (1, 1), (3, 1)]),
    ("select name from customers order by sum(amount) desc limit 1", [("Bo",)]),
    ("select name from customers having count(tickets.*) > 1", [("Ana",)]),
    ("select name, sum(unit_price) from customers where credit < 300", [("Ana", 5), ("Bo", 2)]),
]
NESTED = [
    ("select country, sum(quantity) from items join orders on orders.id = order_id group by 1", [("France", 15)]),
    ("select sum(minutes), sum(credit) from orders o join customers c on c.id = o.customer_id", [(2, 500)]),
    ("select count(*) from items join customers on orders.customer_id = customers.id where name = 'Bo'", [(2,)]),
    (
        "with totals as (select customer_id, sum(amount) as total from orders group by 1) "
        "select customers.name, total from totals where total < 100",
        [("Ana", 70), ("Bo", 80)],
    ),
    ("select country, count(*) from (select * from orders where amount < 99) group by 1", [("France", 4)]),
    ("select max(n) from (select name, count(orders.*) as n, sum(minutes) from customers group by 1)", [(3,)]),
    ("select country from countries where id in (select customers.country_id from tickets)", [("France",), ("Peru",)]),
    ("with customers as (select 1 as id) select count(*) from orders where country = 'France'", [(4,)]),
    (
        "select customers.name from orders where amount = 80 union select customers.name from tickets where minutes = 5",
        [("Bo",), ("Cy",)],
    ),
    ("select amount as credit from orders where credit = 80 and customers.name = 'Bo'", [(80,)]),
    ("select id from orders where customers.name = 'Bo' and exists (select 1 from items where order_id = id)", [(4,)]),
]
NAMED_PATHS = [
    ("select origin.city, destination.city from flights where id = 1", [("Lima", "Paris")]),
    (
        "select city, count(origin.flights.*), count(destination.flights.*) from airports group by 1",
        [("Lima", 2, 0), ("Oslo", 0, 2), ("Paris", 1, 1)],
    ),
    ("select name, referrer_id.name, referrer_id.referrer_id.name from customers where id = 4", [("Di", "Cy", "Ana")]),
    ("select name from customers where count(referrer_id.customers.*) = 2", [("Ana",)]),
    ("select referrer_id.name from orders where id = 4", [("Ana",)]),
    ("select f.origin.city from flights f where id = 3", [("Paris",)]),
    ("select count(*) from orders where customers.name = 'Ana' and products.name = 'pen'", [(2,)]),
]


@pytest.mark.parametrize(("sql", "expected"), TO_ONE + FILTERS + AGGREGATES + ROW_AGGREGATES + NESTED + NAMED_PATHS)
def test_logical_query_returns_expected_rows(sql, expected):
    annotations = Annotations()
    compiled = WAREHOUSE.compile(sql, annotations)
    assert WAREHOUSE.run(sql) == expected, compiled
    assert annotations.warnings == []


@pytest.mark.parametrize(
    "sql",
    [
        "select sum(credit) from customers join orders on customer_id = customers.id",
        "select amount as country from orders order by country",
        "select customers.name from (select {'name': amount} as customers, * from orders)",
        "select count(orders.*) from customers left join orders on customer_id = customers.id",
        "select customers.x from (select 1 as x) as customers, orders",
        "select id from orders where exists (select 1 from customers where customers.id = customer_id)",
        "select list_transform([1], lambda credit: credit + 1) from orders",
        "select orders.* from orders",
    ],
)
def test_valid_query_is_unchanged(sql):
    WAREHOUSE.fetch_rows(sql)
    assert WAREHOUSE.compile(sql) == bind_query(parse_query(sql), WAREHOUSE.schema)


def test_ambiguous_path_adds_warning_that_names_it():
    annotations = Annotations()
    assert "flights.origin" in WAREHOUSE.compile("select airports.city from flights", annotations)
    [warning] = annotations.warnings
    assert "reached through flights.origin" in warning
    assert "flights.destination" in warning


def test_unreachable_column_is_left_for_duckdb_to_report():
    with pytest.raises(duckdb.BinderException, match="city"):
        WAREHOUSE.run("select city from orders")


def test_rollup_over_two_grains_is_refused():
    with pytest.raises(QuestionError, match="ROLLUP"):
        WAREHOUSE.compile("select channel, sum(credit), sum(amount) from orders group by rollup (channel)")


def test_composite_key_joins_on_all_its_columns():
    warehouse = Warehouse(
        """CREATE TABLE rooms AS FROM (VALUES (1, 1, 10), (1, 2, 20), (2, 1, 40)) v(building, room, seats);
        CREATE TABLE lessons AS FROM (VALUES (1, 2, 3), (1, 2, 4), (2, 1, 5)) v(building, room, hours)""",
        [Join("lessons", ("building", "room"), "rooms", ("building", "room"))],
    )
    assert warehouse.run("select sum(seats), count(rooms.*), sum(hours) from lessons") == [(60, 2, 12)]
    assert warehouse.run("select seats from rooms where lessons.room is null") == [(10,)]


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("select full_name, sum(grant_amount), count(*) from clubs group by 1", [("Ajax", 1500, 1), ("Bern", 70, 1)]),
        (
            "select full_name, median(grant_amount), sum(budget) from clubs group by 1",
            [("Ajax", 750, 9), ("Bern", 70, 5)],
        ),
        ("select full_name from clubs where grant_amount > 100", [("Ajax",)]),
        ("select sum(budget), max(grant_amount) from grants", [(14, 1200)]),
    ],
)
def test_answer_sql_reads_normalized_names_and_text_amounts(ask, con, sql, expected):
    con.execute("""
        CREATE TABLE "Clubs" AS FROM (VALUES (1, 'Ajax', '$9'), (2, 'Bern', '$5')) v("Club ID", "Full Name", budget);
        CREATE TABLE "Grants" AS FROM (VALUES (1, '$1,200'), (1, '$300'), (2, '$70')) v("Club ID", "Grant Amount")""")
    answer = ask(["Clubs", "Grants"], "What are the grants of the clubs?", sql)
    assert sorted(con.execute(answer.sql).fetchall()) == expected, answer.sql
