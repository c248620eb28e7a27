"""Plain SQL keeps its meaning, gets a warning where the rows make a doubtful period matter, and has a safe form."""

import pytest
from profiled_database import ProfiledDatabase

from tabql.sql.compiler.periods.merged_years import separate_years
from tabql.sql.compiler.periods.partial_days import include_whole_days
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql


@pytest.fixture(scope="module")
def shop():
    return ProfiledDatabase("""CREATE TABLE orders AS SELECT *, paid_at::DATE AS day, year(paid_at) AS paid_year FROM (VALUES
        (TIMESTAMP '2025-09-10 00:00', 1), ('2025-12-31 23:59:59.5', 2), ('2026-01-01', 4), ('2026-09-01', 8),
        ('2026-09-30 15:00', 16), ('2026-10-01', 32)) v(paid_at, amount)""")


@pytest.mark.parametrize(
    ("condition", "total", "safe_total"),
    [
        ("paid_at between '2026-09-01' and '2026-09-30'", 8, 24),
        ("paid_at <= date '2026-09-30'", 15, 31),
        ("last_day(date '2026-09-01') >= paid_at", 15, 31),
        ("paid_at <= date '2026-10-01' - interval 1 day", 15, 31),
        ("paid_at = '2026-09-30'", None, 16),
        ("paid_at not in ('2026-09-30', '2026-10-01')", 31, 15),
        ("paid_at not between '2026-09-01' and '2026-09-30'", 55, 39),
        ("paid_at <= '2025-12-31 23:59:59'", 1, 3),
        ("paid_at between '2025-09-01' and '2025-09-30'", 1, 1),
        ("paid_at = '2026-09-01'", 8, 8),
        ("paid_at <= '2026-09-30 12:00'", 15, 15),
        ("day between '2026-09-01' and '2026-09-30'", 24, 24),
        ("in_period(paid_at, '2026-09')", 24, 24),
    ],
)
def test_filter_that_cuts_a_day_short(shop, condition, total, safe_total):
    tree = parse_query(f"select sum(amount) from orders where {condition}")
    execution = shop.execute(format_prompt_sql(tree))
    assert execution.result.rows == ((total,),)
    assert ["one instant of a day" in warning for warning in execution.warnings] == [True] * (total != safe_total)
    include_whole_days(tree, shop.schema)
    safe = shop.execute(format_prompt_sql(tree))
    assert (safe.result.rows, safe.warnings) == (((safe_total,),), ())


@pytest.mark.parametrize(
    ("sql", "has_warning"),
    [
        ("select month(paid_at), sum(amount) from orders group by 1", True),
        ("select monthname(day) as m, sum(amount) from orders group by m order by 2 desc limit 1", True),
        ("select 'Q' || quarter(day), count(*) from orders group by all", True),
        ("select strftime(day, '%m'), count(*) from orders group by 1", True),
        ("select max(n) from (select count(*) as n from orders group by extract(month from day))", True),
        ("select month(day), count(*) from orders where year(day) = 2026 group by 1", False),
        ("select year(day), month(day), count(*) from orders group by 1, 2", False),
        ("select paid_year, month(day), count(*) from orders group by 1, 2", False),
        ("select month(day), count(*) filter (year(day) = 2026) from orders group by 1", False),
        ("select week(day), count(*) from orders group by 1", False),
        ("select dayname(day), count(*) from orders group by 1", False),
        ("select period(day, 'month'), count(*) from orders group by 1", False),
    ],
)
def test_breakdown_that_merges_years(shop, sql, has_warning):
    execution = shop.execute(sql)
    assert ["of different years" in warning for warning in execution.warnings] == [True] * has_warning


def test_separate_years_groups_by_period(shop):
    tree = parse_query("select month(day), sum(amount) from orders where month(day) = 9 group by 1 order by month(day)")
    assert separate_years(tree, shop.schema)
    assert shop.execute(format_prompt_sql(tree)).result.rows == (("2025-09-01", 1), ("2026-09-01", 24))
    assert not separate_years(tree, shop.schema)
