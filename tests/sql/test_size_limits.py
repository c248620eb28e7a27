import duckdb
import pytest

from tabql.core.errors import QuestionError
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_sql
from tabql.sql.size_limits import limit_generated_sizes

# Above the limit, and small enough to be harmless if a check is missing.
OVERSIZED_CALLS = [
    "repeat('xy', 30000)",
    "repeat('x', n)",
    "repeat('x', '60000')",
    "repeat(repeat('x', 300), 300)",
    "repeat([1, 2], n)",
    "repeat('x', 300 * 300)",
    "'x'.repeat(n)",
    "lpad('x', 60000, '-')",
    "rpad(s, n, '-')",
    "list_resize([1], n)",
    "bitstring('1', n)",
    "range(60000)",
    "range(n)",
    "generate_series(0, -n, -1)",
    "range(0, n, n // n)",
    "generate_series(d, d + 9, INTERVAL 1 SECOND)",
    "generate_series(d, d + 9, to_seconds(1))",
    "printf('%60000d', 1)",
    "printf('%*d', n, 1)",
    "printf('%' || n || 'd', 1)",
    "format('{:>60000}', 1)",
]


def build_limited_sql(expression):
    tree = parse_query(f"SELECT {expression} FROM (SELECT 60000 AS n, 'x' AS s, DATE '2026-01-01' AS d)")
    limit_generated_sizes(tree)
    return format_sql(tree)


@pytest.mark.parametrize("call", OVERSIZED_CALLS)
def test_oversized_value_is_an_error(call):
    with pytest.raises((QuestionError, duckdb.Error), match="more than 10,000 characters or elements"):
        duckdb.sql(build_limited_sql(call)).fetchall()


@pytest.mark.parametrize("call", ["lpad(s, 5, '0')", "range(1, 10)", "repeat('-', 20)", "printf('%05d 123456', n)"])
def test_constant_size_needs_no_run_time_check(call):
    assert build_limited_sql(call).startswith(f"SELECT {call} FROM")


def test_table_function_is_not_limited():
    assert duckdb.sql(build_limited_sql("(SELECT count(*) FROM range(100000))")).fetchall() == [(100000,)]


def test_oversized_value_fails_only_its_question(ask):
    answer = ask("orders", "What is there?", "select max(length(repeat(region, id * 5000))) from t")
    assert answer.status == "failed"
    assert "more than 10,000 characters" in answer.reason


def test_deep_nesting_is_refused():
    with pytest.raises(QuestionError, match="nested"):
        build_limited_sql("repeat(" * 20 + "s" + ", n)" * 20)
