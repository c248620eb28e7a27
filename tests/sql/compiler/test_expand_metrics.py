import pytest
from warehouse import Warehouse

from tabql.core.errors import QuestionError
from tabql.core.schema import Metric

METRICS = [
    Metric("revenue", "orders", "sum(orders.amount)", "orders.status = 'paid'"),
    Metric("order_count", "orders", "count(*)"),
    Metric("aov", "orders", "revenue / order_count"),
    Metric("web_aov", "orders", "aov", "orders.channel = 'web'"),
    Metric("french_orders", "orders", "count_if(countries.country = 'France')"),
    Metric("pen_revenue", "orders", "sum(orders.amount)", "products.name = 'pen'"),
    Metric("gross", "items", "sum(items.quantity * products.unit_price)"),
    Metric("minutes_per_order", "tickets", "sum(tickets.minutes) / count(orders.id)"),
    Metric("cyclic", "orders", "cyclic + 1"),
]
WAREHOUSE = Warehouse(metrics=METRICS)


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("select revenue, order_count, aov from orders", [(450, 6, 75.0)]),
        ("select channel, aov from orders group by 1 order by aov desc", [("web", 82.5), ("shop", 60.0)]),
        ("select channel from orders o group by 1 having 1 / aov > 1 / 70", [("shop",)]),
        ("select web_aov, french_orders from orders where placed_year = 2024", [(5.0, 2)]),
        (
            "select country, revenue, order_count from customers group by all",
            [("France", 130, 4), ("Peru", None, 0), (None, None, 0)],
        ),
        ("select products.name, revenue, gross from items group by 1", [("ink", 10, 6), ("pen", 90, 26)]),
        ("select french_orders, order_count from items", [(3, 3)]),
        ("select french_orders from customers", [(4,)]),
        ("select pen_revenue, revenue from orders", [(110, 450)]),
        ("select gross from customers where name = 'Bo'", [(18,)]),
        ("select minutes_per_order from customers", [(1.75,)]),
        ("select revenue, order_count from orders join items on order_id = id", [(90, 3)]),
        ("select name from customers where revenue > 60", [("Bo",)]),
        ("select sum(revenue), orders.order_count from orders", [(450, 6)]),
        ("with web as (select * from orders where channel = 'web') select revenue, order_count from web", [(330, 4)]),
        (
            "select channel, revenue / sum(revenue) over () > 0.5 from orders group by 1",
            [("shop", False), ("web", True)],
        ),
        ("select max(revenue) from (select channel, revenue from orders group by 1)", [(330,)]),
        ("select name, round(share(revenue), 1) from customers where id < 3 group by 1", [("Ana", 0.4), ("Bo", 0.6)]),
        ("select amount as revenue from orders where revenue = 20", [(20,)]),
    ],
)
def test_metric_is_computed_at_its_grain(sql, expected):
    assert WAREHOUSE.run(sql) == expected, WAREHOUSE.compile(sql)


def test_stored_column_hides_metric():
    warehouse = Warehouse("CREATE TABLE t AS SELECT 7 AS revenue", (), [Metric("revenue", "t", "count(*)")])
    assert warehouse.run("select revenue from t") == [(7,)]


def test_output_column_has_metric_name():
    assert WAREHOUSE.connection.sql(WAREHOUSE.compile("select channel, aov from orders group by 1")).columns == [
        "channel",
        "aov",
    ]


@pytest.mark.parametrize(
    ("sql", "message"), [("select cyclic from orders", "itself"), ("select revenue from flights", "no join leads")]
)
def test_unusable_metric_is_refused(sql, message):
    with pytest.raises(QuestionError, match=message):
        WAREHOUSE.compile(sql)


def test_metric_is_restricted_to_period():
    warehouse = Warehouse(
        "CREATE TABLE t AS FROM (VALUES (DATE '2026-09-30', 1), (DATE '2026-10-01', 2)) v(day, amount)",
        (),
        [Metric("revenue", "t", "sum(t.amount)")],
    )
    assert warehouse.run("select revenue from t where in_period(day, '2026-09')") == [(1,)]
