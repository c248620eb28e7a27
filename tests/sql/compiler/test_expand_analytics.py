from collections import Counter
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from profiled_database import ProfiledDatabase

from tabql.core.schema import Join, Metric

SCRIPT = """
CREATE TABLE customers AS FROM (VALUES (1, 'France'), (2, 'Peru')) v(id, country);
CREATE TABLE orders AS SELECT *, epoch_ms(day::TIMESTAMP) AS millis, strftime(day, '%d %b %Y') AS text_date,
    year(day) AS order_year
FROM (VALUES
    (DATE '2025-01-10', 1, 'web', 10), (DATE '2025-01-31', 2, 'shop', 30), (DATE '2025-03-15', 1, 'web', 20),
    (DATE '2025-12-20', 1, NULL, 40),
    (DATE '2026-01-05', 1, 'web', 20), (DATE '2026-01-20', 2, 'shop', 60), (DATE '2026-02-28', 2, 'web', 40),
    (DATE '2026-04-01', 1, 'web', 80), (NULL, 1, 'shop', 100)
) v(day, customer_id, channel, amount)
"""
METRICS = [
    Metric("revenue", "orders", "sum(orders.amount)"),
    Metric("aov", "orders", "revenue / count(*)"),
]
IN_2026 = "from orders where in_period(day, '2026')"
MONTHLY_GROWTH = [("2026-01-01", 1.0), ("2026-02-01", -0.5), ("2026-04-01", None)]

CASES = {
    "share of each group": (
        "select channel, share(sum(amount)) from orders group by 1 order by 1",
        [("shop", 0.475), ("web", 0.425), (None, 0.1)],
    ),
    "share within another key": (
        "select country, channel, share(revenue, country) from orders where channel is not null group by all order by 1, 2",
        [("France", "shop", 100 / 230), ("France", "web", 130 / 230), ("Peru", "shop", 90 / 130), ("Peru", "web", 40 / 130)],
    ),
    "share counts the groups that HAVING removes": (
        "select channel, share(sum(amount)) from orders group by 1 having count(*) > 3", [("web", 0.425)],
    ),
    "share of the one group that WHERE selects": (
        "select share(sum(amount)) from orders where channel = 'web' group by channel", [(0.425,)],
    ),
    "share of the one group that ILIKE selects": (
        "select share(sum(amount)) from orders where channel ilike 'WEB' group by channel", [(0.425,)],
    ),
    "share in a condition, by its alias": (
        "select channel, share(sum(amount)) as s from orders group by channel having s < 0.2", [(None, 0.1)],
    ),
    "share of an alias that repeats a column's name": (
        "select channel, sum(amount) as amount, share(amount) from orders group by 1 order by amount desc limit 1",
        [("shop", 190, 0.475)],
    ),
    "share of each row": ("select amount from orders where share(amount) >= 0.2 order by 1", [(80,), (100,)]),
    "share of the rows that meet a condition": (f"select share(channel = 'web') {IN_2026}", [(0.75,)]),
    "running total by month": (
        f"select period(day, 'month'), running(sum(amount)) {IN_2026} group by 1",
        [("2026-01-01", 80), ("2026-02-01", 120), ("2026-04-01", 200)],
    ),
    "running total restarts for each other key, and ignores the display order": (
        f"select channel, period(millis, 'quarter') as q, running(count(*)) {IN_2026} group by 1, q order by q desc, 1",
        [("web", "2026-04-01", 3), ("shop", "2026-01-01", 1), ("web", "2026-01-01", 2)],
    ),
    "running total over month names": (
        f"select monthname(day), running(revenue) {IN_2026} group by 1",
        [("January", 80), ("February", 120), ("April", 200)],
    ),
    "running total in the order of a ranking": (
        "select channel, running(share(revenue)) from orders group by 1 order by revenue desc",
        [("shop", 0.475), ("web", 0.9), (None, 1.0)],
    ),
    "running total of rows": (f"select running(amount, day) {IN_2026}", [(20,), (80,), (120,), (200,)]),
    "first month in which the running total reaches a value": (
        f"select period(day, 'month') {IN_2026} group by 1 having running(revenue) >= 100 limit 1", [("2026-02-01",)],
    ),
    "growth sees the month before the filter, and a missing month is a gap": (
        f"select period(day, 'month'), growth(sum(amount)) {IN_2026} group by 1", MONTHLY_GROWTH,
    ),
    "growth on epoch numbers": (
        "select period(millis, 'month'), growth(revenue) from orders where in_period(millis, '2026') group by 1",
        MONTHLY_GROWTH,
    ),
    "growth on text dates": (
        "select period(text_date, 'month'), growth(revenue) from orders where text_date >= '2026-01-01' group by 1",
        MONTHLY_GROWTH,
    ),
    "growth with plain date functions": (
        "select strftime(day, '%Y-%m') as m, growth(revenue, 'year') from orders where year(day) = 2026 group by m",
        [("2026-01", 1.0), ("2026-02", None), ("2026-04", None)],
    ),
    "growth by a column of year numbers": (
        "select order_year, growth(revenue) from orders group by 1", [(2025, None), (2026, 1.0), (None, None)],
    ),
    "growth of one period": ("select growth(revenue) from orders where in_period(day, '2026-02')", [(-0.5,)]),
    "growth to date compares the same part of each year": (
        "select growth(revenue), previous(revenue) from orders where in_period(day, 'ytd')", [(1.0, 10)],
    ),
    "growth for each group of another table": (
        f"select country, growth(revenue, 'year') as g {IN_2026} group by 1 order by g desc limit 1", [("Peru", 70 / 30)],
    ),
    "growth of a ratio": (f"select growth(aov) {IN_2026}", [(1.0,)]),
    "growth in a condition": (
        f"select period(day, 'month') {IN_2026} and growth(revenue) < 0 group by 1", [("2026-02-01",)],
    ),
    "two distances": (
        "select previous(revenue, 'month'), revenue - previous(revenue, 'year') from orders where in_period(day, '2026-01')",
        [(40, 40)],
    ),
    "January 31 is not the month before February 28": (
        "select day, previous(revenue, 'month') from orders where day = '2025-02-28' or day = '2026-02-28' group by 1",
        [("2026-02-28", None)],
    ),
    "January 31 is not the month before a filter on February 28": (
        "select previous(count(*), 'month') from orders where in_period(day, '2025-02-28')", [(0,)],
    ),
    "growth of a measure with its own filter on the time": (
        f"select growth(sum(amount) filter (month(day) = 1 and year(day) = 2026)) {IN_2026}", [(1.0,)],
    ),
    "growth in a subquery": (
        f"select max(g) from (select period(day, 'month'), growth(revenue) as g {IN_2026} group by 1)", [(1.0,)],
    ),
    "growth by an implicit column in a CTE": (
        f"with g as (select country, growth(revenue) as rate {IN_2026} group by 1) select country from g where rate > 1",
        [("Peru",)],
    ),
    "growth beside a window and a subquery": (
        f"""select rank() over (order by growth(revenue) desc), count(*) over (), case when count(*) > 1 then growth(revenue) end
        {IN_2026} group by period(day, 'month') having revenue in (select amount from orders) order by 1""",
        [(1, 3, 1.0), (2, 3, None), (3, 3, None)],
    ),
    "top group within each key": (
        "select country, channel, revenue from orders group by 1, 2 order by 3 desc limit 1 by country",
        [("France", "web", 130), ("Peru", "shop", 90)],
    ),
    "top rows keep ties": (
        "select channel, amount from orders where channel = 'web' order by amount limit 2 by 1",
        [("web", 10), ("web", 20), ("web", 20)],
    ),
    "top distinct values": (
        "select distinct channel, amount from orders where channel = 'web' order by amount limit 3 by channel",
        [("web", 10), ("web", 20), ("web", 40)],
    ),
    "top by share": (
        "select country as c, channel, share(revenue) as s from orders group by all order by s desc limit 1 by c",
        [("France", "web", 0.325), ("Peru", "shop", 0.225)],
    ),
    "top by growth": (
        f"select channel, period(day, 'month'), growth(revenue, 'year') {IN_2026} group by 1, 2 order by 3 desc limit 1 by channel",
        [("shop", "2026-01-01", 1.0), ("web", "2026-01-01", 1.0)],
    ),
    "columns with the names of forms": (
        "select share + running + growth from (select 1 as share, 2 as running, 4 as growth from customers limit 1)", [(7,)],
    ),
}  # fmt: skip


@pytest.fixture(scope="module")
def shop():
    return ProfiledDatabase(SCRIPT, [Join("orders", ("customer_id",), "customers", ("id",))], METRICS)


@pytest.mark.parametrize("title", CASES)
def test_form_gives_the_expected_rows(shop, title):
    sql, expected = CASES[title]
    execution = shop.execute(sql, as_of=date(2026, 1, 15))
    assert not isinstance(execution, str), execution
    assert list(execution.result.rows) == [pytest.approx(row) for row in expected], execution.sql
    assert execution.warnings == ()


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("select share(sum(amount)) from orders where channel = 'web'", "needs a GROUP BY"),
        ("select share() from orders", "needs a measure"),
        ("select channel, share(count(*)) from orders group by rollup (channel)", "plain GROUP BY"),
        ("select running(amount) from orders", "needs an order"),
        ("select channel, growth(sum(amount)) from orders group by 1", "need one time column"),
        ("select growth(sum(amount), 'year') from orders where day >= '2026-01-01'", "a first and a last date"),
        ("select month(day), growth(sum(amount), 'year') from orders group by 1", "a first and a last date"),
        (f"select growth(amount) {IN_2026}", "needs an aggregate"),
        (f"select growth(revenue, 'decade') {IN_2026}", "a measure and a unit"),
        ("select period(day, 'year'), growth(revenue, 'month') from orders group by 1", "can't compare a year"),
        ("select channel from orders limit 1 by channel", "needs an ORDER BY"),
        ("select " + "share(" * 30 + "amount" + ")" * 30 + " from orders", "syntax nodes"),
        (
            "select share(amount) as a0, " + ", ".join(f"a{i} + a{i} as a{i + 1}" for i in range(40)) + " from orders",
            "syntax nodes",
        ),
    ],
)
def test_invalid_form_names_the_cause(shop, sql, message):
    assert message in shop.execute(sql)


@pytest.mark.parametrize("measure", ["count(distinct customer_id)", "avg(amount)", "aov"])
def test_total_of_a_non_additive_measure_has_a_warning(shop, measure):
    [warning] = shop.execute(f"select period(day, 'year'), running({measure}) from orders group by 1").warnings
    assert warning.startswith(f"running() adds up {measure} over the groups")


@pytest.mark.parametrize("source", ["orders where order_year = 2026", "(from orders where in_period(day, '2026'))"])
def test_filter_that_may_hide_the_earlier_period_has_a_warning(shop, source):
    [warning] = shop.execute(f"select period(day, 'month'), growth(sum(amount)) from {source} group by 1").warnings
    assert warning.endswith("may hide the earlier period.")


@pytest.fixture(scope="module")
def sales():
    return ProfiledDatabase("CREATE TABLE sales AS SELECT DATE '2025-01-01' AS day, 'a' AS store, 1 AS amount")


SALES = st.lists(
    st.tuples(st.dates(date(2025, 8, 1), date(2026, 4, 30)), st.sampled_from(["a", "b", None]), st.integers(-3, 9)),
    min_size=1,
    max_size=25,
)


def load_monthly_totals(sales, rows):
    sales.connection.execute(
        "TRUNCATE sales; INSERT INTO sales SELECT unnest(?), unnest(?), unnest(?)",
        [*map(list, zip(*rows, strict=True))],
    )
    totals = Counter()
    for day, store, amount in rows:
        totals[store, day.year * 12 + day.month] += amount
    return totals


@settings(max_examples=40)
@given(SALES, st.sampled_from([("month", 1), ("quarter", 3)]))
def test_forms_match_brute_force(sales, rows, distance):
    totals = load_monthly_totals(sales, rows)
    shown = {key: total for key, total in totals.items() if key[1] > 2026 * 12}
    expected = {}
    for (store, month), total in shown.items():
        earlier, grand_total = totals.get((store, month - distance[1])), sum(shown.values())
        expected[store, month] = (
            total / grand_total if grand_total else None,
            sum(value for key, value in shown.items() if key[0] == store and key[1] <= month),
            (total - earlier) / abs(earlier) if earlier else None,
        )
    result = sales.fetch_rows(
        f"""select store, period(day, 'month'), share(sum(amount)), running(sum(amount)), growth(sum(amount), '{distance[0]}')
        from sales where in_period(day, '2026') group by 1, 2 having sum(amount) <> 1"""
    )
    assert len(result) == sum(total != 1 for total in shown.values())
    for store, day, *values in result:
        assert values == pytest.approx(expected[store, day.year * 12 + day.month])


@settings(max_examples=40)
@given(SALES, st.integers(1, 3))
def test_limit_by_matches_brute_force(sales, rows, limit):
    totals = load_monthly_totals(sales, rows)
    expected = {
        key
        for key, total in totals.items()
        if sum(other[0] == key[0] and value > total for other, value in totals.items()) < limit
    }
    sql = (
        f"select store, period(day, 'month') from sales group by 1, 2 order by sum(amount) desc limit {limit} by store"
    )
    assert {(store, day.year * 12 + day.month) for store, day in sales.fetch_rows(sql)} == expected
