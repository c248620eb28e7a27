"""Parsing and then printing keeps a query's result."""

import logging
import re
from pathlib import Path

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.schema import Schema, Source, Table
from tabql.sql.dialect.calls import get_function_name
from tabql.sql.parser import parse_expression, parse_query
from tabql.sql.printer import format_prompt_sql, format_sql
from tabql.sql.size_limits import limit_generated_sizes
from tabql.sql.validator import is_allowed_function, validate_query

SCHEMA = Schema((Table("t", Source("t", "t", ()), 0, ()),))
SYNTAX_FORMS = [
    line for line in Path(__file__).with_name("syntax_forms.sql").read_text("utf-8").splitlines() if line[:2] != "--"
]


@pytest.fixture(scope="module")
def connection():
    with duckdb.connect(config={"threads": 1}) as connection:
        connection.execute("""
            CREATE TYPE mood AS ENUM ('happy');
            CREATE TABLE t AS FROM (VALUES
                (1, 1, 2.5::DOUBLE, 'alpha', true, DATE '2026-01-02', TIMESTAMP '2026-01-02 03:04:05.678', [1, 2, 3],
                    {'a': 1, 'B c': 'x'}, '{"a": 1, "b": [1, 2]}'::JSON),
                (2, -7, -0.5, 'Beta', false, DATE '2025-12-31', TIMESTAMP '2026-03-01', [], {'a': 2, 'B c': NULL}, '{}'),
                (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL),
                (4, 3, 10, 'alpha', true, DATE '2026-01-04', TIMESTAMP '2026-01-04 23:59', [NULL, 2], NULL, '[1]')
            ) v(id, n, x, s, b, d, ts, l, st, j)""")
        yield connection


def fetch_result(connection, sql):
    """Return the types and the rows as text, which keeps values that Python can't represent."""
    relation = connection.sql(sql)
    columns = ", ".join(f"#{index + 1}::VARCHAR" for index in range(len(relation.types)))
    return list(map(str, relation.types)), relation.select(columns).fetchall()


def reprint_query(sql):
    tree = parse_query(sql)
    validate_query(tree, SCHEMA)
    limit_generated_sizes(tree)
    return format_sql(tree)


@pytest.mark.parametrize("sql", SYNTAX_FORMS)
def test_syntax_form_is_allowed_and_keeps_its_result(connection, sql):
    assert fetch_result(connection, reprint_query(sql)) == fetch_result(connection, sql)


def test_every_example_in_the_function_catalog_keeps_its_result(connection):
    examples = connection.sql("SELECT DISTINCT function_name, unnest(examples) FROM duckdb_functions() ORDER BY ALL")
    compared_count, differences = 0, []
    connection.begin()  # now() is constant within a transaction.
    for name, example in examples.fetchall():
        # The examples of aggregates use placeholders for columns.
        sql = f"SELECT {example.rstrip(';')} FROM (SELECT id AS a, n AS b, x, id AS y, n AS arg, id AS val FROM t)"
        try:
            expected = fetch_result(connection, sql) if is_allowed_function(name.lower()) else None
        except duckdb.Error:
            connection.rollback().begin()
            continue
        if expected:
            compared_count += 1
            try:
                actual = fetch_result(connection, reprint_query(sql))
            except (QuestionError, duckdb.Error) as error:
                actual = str(error)
            differences += [(example, actual)] * (actual != expected)
    connection.rollback()
    assert not differences, differences
    assert compared_count > 450


def build_operations(operands):
    binary = st.sampled_from([*"+ - * // % ** & | << || = <> < >= AND OR".split(), "IS DISTINCT FROM"])
    prefix = st.sampled_from(["- ", "+ ", "~ ", "@ ", "NOT "])
    postfix = st.sampled_from(
        [
            "::INT",
            "::BOOL",
            "::TEXT",
            " IS NULL",
            " IS NOT NULL",
            " IS NOT TRUE",
            " NOT IN (1, 2) OR b",
            " IN [1] OR b",
            " NOTNULL AND b",
        ]
    )
    return st.one_of(
        st.builds("{} {} {}".format, operands, binary, operands),
        st.builds("{}{}".format, prefix, operands),
        st.builds("{}{}".format, operands, postfix),
        st.builds("{} NOT BETWEEN 1 AND {}".format, operands, operands),
        st.builds("({})".format, operands),
    )


@settings(max_examples=300)
@given(st.recursive(st.sampled_from(["n", "id", "b", "2", "(NULL)"]), build_operations, max_leaves=6))
def test_operators_keep_their_precedence(connection, expression):
    """DuckDB names an unaliased column by its own syntax tree, fully parenthesized."""
    sql = f"SELECT {expression} FROM t"
    try:
        expected = connection.sql(sql).columns
    except duckdb.Error:
        return
    assert connection.sql(reprint_query(sql)).columns == expected


def test_explicit_null_order_is_kept():
    sql = "SELECT a FROM t ORDER BY a NULLS LAST, b DESC NULLS FIRST, c"
    assert format_sql(parse_query(sql)) == sql


@pytest.mark.parametrize(
    ("sql", "node_type", "name"),
    [
        ("MEAN(a)", exp.Avg, "mean"),
        ("max_by(a, b)", exp.ArgMax, "max_by"),
        ("a.list_has(1)", exp.ArrayContains, "list_has"),
        ("sum(a, b)", exp.AnonymousAggFunc, "sum"),
        ("string_agg(a, ',')", exp.AnonymousAggFunc, "string_agg"),
        ("geometric_mean(a)", exp.AnonymousAggFunc, "geometric_mean"),
        ("list_sum(a)", exp.Anonymous, "list_sum"),
        ("a::INT", exp.Cast, "cast"),
        ("a ** 2", exp.Pow, None),
        ("CASE WHEN a THEN 1 END", exp.Case, None),
    ],
)
def test_call_has_its_node_type_and_name(sql, node_type, name):
    node = parse_expression(sql).copy()
    assert (type(node), get_function_name(node)) == (node_type, name)


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("list_filter(l, v -> v > 1)", "list_filter(l, lambda v: v > 1)"),
        ("list_reduce(l, (v, w) -> v + w)", "list_reduce(l, lambda v, w: v + w)"),
        ("d - INTERVAL n DAY", "d - interval (n) day"),
        ("d + INTERVAL -1 MONTH", "d + interval (-1) month"),
    ],
)
def test_form_that_duckdb_rejects_is_printed_as_one_that_it_accepts(sql, expected):
    assert format_prompt_sql(parse_expression(sql)) == expected


@pytest.mark.parametrize("sql", ["(FROM t)", "PIVOT t ON s", "(FROM t LIMIT 1) ORDER BY 1", "(UNPIVOT t ON n)"])
def test_root_can_take_a_with_clause(sql):
    assert re.match(r"WITH u AS \(SELECT 1\) SELECT", format_sql(parse_query(sql).with_("u", "SELECT 1")))


def test_sqlglot_logs_nothing_to_stderr(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    with pytest.raises(QuestionError):
        parse_query("CALL pragma_version()")
    logging.getLogger("sqlglot").warning("unsupported")
    assert capsys.readouterr().err == ""
