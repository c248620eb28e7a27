import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlglot import exp

from tabql.semantics.generalize import adapt_query
from tabql.sql.parser import parse_query


def build_query(clause):
    return f"SELECT sum(x) FROM t {clause}"


@pytest.mark.parametrize(
    ("verified", "clause", "question", "expected"),
    [
        ("x in 2025", "WHERE year(d) = 2025", "X in 2026?", "WHERE year(d) = 2026"),
        ("x in 2025", "WHERE in_period(d, '2025-Q3')", "x in 2021", "WHERE in_period(d, '2021-Q3')"),
        (
            "x in 2025",
            "WHERE d >= '2025-01-01' AND d < DATE '2026-01-01'",
            "x in 2026",
            "WHERE d >= '2026-01-01' AND d < DATE '2027-01-01'",
        ),
        ("2024 vs 2025", "WHERE y IN (2024, 2025)", "2025 vs 2026", "WHERE y IN (2025, 2026)"),
        ("top 2", "GROUP BY 1 ORDER BY 2 LIMIT 2", "top 10", "GROUP BY 1 ORDER BY 2 LIMIT 10"),
        ("x on 2025-03-01", "WHERE d = '2025-03-01'", "x on 2026-04-02", "WHERE d = '2026-04-02'"),
        (
            "x in Spain above 5",
            "WHERE c = 'Spain' AND x > 5",
            "x in New York above 7.5",
            "WHERE c = 'New York' AND x > 7.5",
        ),
        ("x in 2025", "WHERE y = 2025", "x in 2026 by month", None),
        ("x in 2025", "WHERE y = 2025", "x in 26", None),
        ("growth in 2025", "WHERE y IN (2024, 2025)", "growth in 2026", None),
        ("February 2025", "WHERE d BETWEEN '2025-02-01' AND '2025-02-28'", "February 2024", None),
        ("x in 2025", "JOIN sales_2025 USING (id) WHERE y = 2025", "x in 2026", None),
        ("x in 2025", "WHERE y = year(current_date)", "x in 2026", None),
        ("x at 9", "WHERE h >= 9 AND h < 10", "x at 11", None),
        ("x above 100", "WHERE x > 100 AND 100 * y < z", "x above 50", None),
        ("top 1", "WHERE is_active = 1", "top 3", None),
        ("5 of 5", "WHERE a = 5", "5 of 6", None),
        ("x on 2025-03-01", "WHERE d >= '2025-03-01' AND d < '2025-03-02'", "x on 2025-03-05", None),
        ("paid x", "WHERE s IN ('paid', 'shipped')", "void x", None),
        ("x in Spain", "WHERE c = 'Spain' AND n LIKE '%spain%'", "x in Italy", None),
    ],
)
def test_a_query_is_adapted_only_if_each_change_is_unambiguous(verified, clause, question, expected):
    adapted = adapt_query(verified, build_query(clause), question)
    assert (adapted and adapted.tree) == (expected and parse_query(build_query(expected)))


def test_an_alias_follows_its_literal():
    adapted = adapt_query("x in 2025", "SELECT sum(x) AS x_2025 FROM t WHERE y = 2025", "x in 2026")
    assert adapted.tree.named_selects == ["x_2026"]


@given(st.text("ab' \"\\;-)%", min_size=1, max_size=12).map(lambda text: f"a{' '.join(text.split())}z"))
def test_a_new_value_stays_one_literal(value):
    adapted = adapt_query("x in Spain", build_query("WHERE c = 'Spain'"), f"x in {value}")
    assert [literal.name for literal in parse_query(adapted.tree.sql("duckdb")).find_all(exp.Literal)] == [value]
