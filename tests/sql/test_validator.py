import runpy
from pathlib import Path

import duckdb
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.schema import Schema, Source, Table
from tabql.database.connection import Database
from tabql.sql.dialect.calls import get_function_name, load_function_names
from tabql.sql.parser import parse_expression, parse_query
from tabql.sql.printer import format_sql
from tabql.sql.table_names import find_cte
from tabql.sql.validator import reject_shadowed_functions, validate_query

SCHEMA = Schema((Table("t", Source("t", "t", ()), 0, ()),))
REFUSED = [
    "DELETE FROM t",
    "COPY t TO 'out.csv'",
    "WITH d AS (COPY t TO 'out.csv') SELECT * FROM d, t",
    "WITH d AS (DELETE FROM t RETURNING *) SELECT * FROM d",
    "WITH d AS (INSERT INTO t VALUES (1) RETURNING *) SELECT * FROM d",
    "SELECT * INTO copy FROM t",
    "SELECT * FROM t, read_text('notes.txt')",
    "SELECT * FROM t, 'notes.csv'",
    'SELECT * FROM t, "notes.csv"',
    "SELECT * FROM t, LATERAL read_text(a)",
    "SELECT * FROM t JOIN query('SELECT 1') ON true",
    "SELECT nextval('s') FROM t",
    "SELECT a.nextval() FROM t",
    "SELECT main.nextval('s') FROM t",
    """SELECT "nextval"('s') FROM t""",
    "SELECT pg_sleep(9) FROM t",
    "SELECT pg_get_viewdef(1) FROM t",
    "SELECT json_serialize_plan('FROM secrets') FROM t",
    "SELECT current_catalog FROM t",
    "SELECT * FROM t, other.range(3)",
    "SELECT * FROM t, range((SELECT count(*) FROM secrets))",
    "SELECT * FROM t, query_table('secrets')",
    "SELECT * FROM t, histogram(secrets, a)",
    "SELECT * FROM t, duckdb_settings()",
    "SELECT * FROM t, LATERAL secrets",
    "SELECT * FROM t, (TABLE secrets)",
    "SELECT * FROM t, (SHOW TABLES)",
    "PIVOT secrets ON a USING (SELECT 1 FROM t)",
    "PIVOT t ON a IN (FROM secrets)",
    "UNPIVOT 'notes.csv' ON a",
    "SELECT * FROM t FOR UPDATE",
    "SELECT * FROM range(3)",
    "SELECT current_setting('s3_secret_access_key') FROM t",
    "SELECT getvariable('x') FROM t",
    "SELECT random() FROM t",
    "SELECT ask('t', 'again') FROM t",
    "SELECT 1 FROM t; SELECT 2 FROM t",
    "SELECT * FROM secrets",
    "SELECT * FROM other.t",
    "SELECT (SELECT max(a) FROM secrets) FROM t",
    "SELECT * FROM t, (WITH secrets AS (SELECT 1) SELECT * FROM secrets), secrets",
    "WITH secrets AS (SELECT * FROM secrets) SELECT * FROM secrets, t",
    "WITH RECURSIVE secrets AS (SELECT * FROM secrets UNION SELECT 1 FROM t) SELECT * FROM secrets",
    "WITH a AS (SELECT * FROM secrets), secrets AS (SELECT * FROM t) SELECT * FROM a",
    "SELECT * FROM (DESCRIBE secrets), t",
    "SELECT * FROM (SUMMARIZE secrets), t",
    "SELECT * FROM t WHERE a = ?",
    "SELECT 42",
    "SELECT '\0t\0' FROM t",
    "PRAGMA version",
    "",
]
ALLOWED = [
    "FROM t",
    "SELECT a, count(*) FILTER (b > 1) AS n FROM t GROUP BY ALL HAVING n > 1 ORDER BY n DESC NULLS LAST LIMIT 3 OFFSET 1",
    "WITH a AS (FROM t), b AS (FROM a) SELECT * EXCLUDE (x) FROM b UNION ALL BY NAME SELECT * FROM t",
    "WITH RECURSIVE n AS (SELECT 1 AS i FROM t UNION SELECT i + 1 FROM n WHERE i < 5) SELECT * FROM n",
    "SELECT rank() OVER (PARTITION BY a ORDER BY b ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM t QUALIFY b = 1",
    "SELECT date_trunc('month', d) + INTERVAL 1 DAY, year(d), strftime(d, '%Y'), extract(dow FROM d), current_date FROM t",
    "SELECT date_diff('day', a, b), dayname(d), monthname(d), quarter(d), hour(d), d::DATE, TRY_CAST(a AS DECIMAL(9, 2)) FROM t",
    "SELECT CASE WHEN a ILIKE '%x%' OR a NOT IN (1, 2) THEN a || 'x' ELSE coalesce(b, '') END, 2 ** a, a // 2, a % 2 FROM t",
    "SELECT list_transform(l, lambda x: x + 1), l[1], len(l), list_contains(l, 'a'), s.field FROM t, unnest(l) AS u(x)",
    "SELECT median(a), mode(a), stddev(a), quantile_cont(a, 0.9), arg_max(a, b), corr(a, b), string_agg(a, ',') FROM t",
    "SELECT bool_and(a), count_if(a), regexp_extract(a, 'x'), split_part(a, ' ', 1), string_split(a, ','), round(a, 2) FROM t",
    "SELECT * FROM t a ASOF JOIN t b ON a.d >= b.d WHERE EXISTS (SELECT 1 FROM t) AND a.x > ALL (SELECT x FROM t)",
    "SELECT * FROM t PIVOT (sum(a) FOR b IN ('x', 'y'))",
    "SELECT max(COLUMNS('a.*')) FROM t GROUP BY ROLLUP (b)",
]


def validate_sql(sql):
    validate_query(parse_query(sql), SCHEMA)


@pytest.mark.parametrize("sql", REFUSED)
def test_forbidden_query_is_refused(sql):
    with pytest.raises(QuestionError):
        validate_sql(sql)


@pytest.mark.parametrize("sql", ALLOWED)
def test_read_only_select_is_allowed(sql):
    assert parse_query(sql).find(exp.Table).name in ("t", "a", "b", "n")
    validate_sql(sql)


NESTING_TEMPLATES = [
    "SELECT * FROM ({}) q",
    "WITH c AS ({}) SELECT * FROM c",
    "SELECT ({}) FROM t",
    "SELECT 1 FROM t WHERE EXISTS ({})",
    "SELECT 1 FROM t UNION ALL ({})",
    "SELECT 1 FROM t ORDER BY ({})",
    "SELECT 1 FROM t LIMIT ({})",
    "SELECT sum(a) FILTER (a IN ({})) FROM t",
    "SELECT 1 FROM t JOIN LATERAL ({}) q ON true",
    "FROM (PIVOT ({}) ON a USING sum(b))",
    "SELECT 1 FROM t, range(({}))",
    "SELECT ({}).abs() FROM t",
    "SELECT a.greatest(({})) FROM t",
    "SELECT INTERVAL (({})) DAY FROM t",
    "SELECT [x FOR x IN ARRAY({})] FROM t",
    "SELECT * REPLACE (({}) AS a) FROM t",
    "SELECT list(a ORDER BY ({})) FROM t",
    "SELECT struct_pack(k => ({})) FROM t",
]


@given(
    st.lists(st.sampled_from(NESTING_TEMPLATES), max_size=4),
    st.sampled_from(["* FROM secrets", "* FROM read_text('a')", "nextval('s') FROM t", "'s'.nextval() FROM t"]),
)
def test_no_nesting_hides_what_is_forbidden(templates, forbidden):
    forbidden_sql, allowed_sql = f"SELECT {forbidden}", "SELECT a FROM t"
    for template in templates:
        forbidden_sql, allowed_sql = template.format(forbidden_sql), template.format(allowed_sql)
    validate_sql(allowed_sql)
    with pytest.raises(QuestionError):
        validate_sql(forbidden_sql)


@given(st.lists(st.sampled_from(" ".join(ALLOWED + REFUSED).split()), max_size=12).map(" ".join) | st.text(max_size=40))
def test_any_text_is_refused_or_reads_only_the_table(text):
    try:
        tree = parse_query(text)
        validate_query(tree, SCHEMA)
    except QuestionError:
        return
    assert {table.name.lower() for table in tree.find_all(exp.Table) if not find_cte(table)} - {""} == {"t"}


QUOTED_POSITIONS = [
    "SELECT '{}' FROM t",
    "SELECT e'{}' FROM t",
    "SELECT $${}$$ FROM t",
    'SELECT a AS "{}" FROM t',
    'SELECT a."{}" FROM t',
    'SELECT a::"{}" FROM t',
    'SELECT a::STRUCT("{}" INT) FROM t',
    "SELECT a::ENUM('{}') FROM t",
    "SELECT a::DECIMAL(9 /* {} */) FROM t",
    'SELECT a COLLATE "{}" FROM t',
    "SELECT extract('{}' FROM a) FROM t",
    'SELECT extract("{}" FROM a) FROM t',
    "SELECT INTERVAL '{}' FROM t",
    "SELECT a -> '{}' FROM t",
    "SELECT {{'{}': 1}} FROM t",
    'SELECT a OPERATOR("{}") b FROM t',
    'SELECT a FROM t USING SAMPLE 1 ("{}")',
    "SELECT a /* {} */ FROM t",
]


@pytest.mark.parametrize("template", QUOTED_POSITIONS)
@given(st.lists(st.sampled_from(["''", '""', "\\\\", ")", " ", ",", "--", "\n", "1"]), max_size=4).map("".join))
@settings(max_examples=15)
def test_quoted_text_never_becomes_sql(template, prefix):
    try:
        tree = parse_query(template.format(f"{prefix} FROM secrets --"))
        validate_query(tree, SCHEMA)
    except QuestionError:
        return
    sql = format_sql(tree)
    assert not any(sql[start:].startswith("secrets") for start, _ in duckdb.tokenize(sql)), sql


@pytest.mark.parametrize("space", ["\u200b", "\u2060", "\ufeff"])
def test_unicode_space_stays_inside_its_identifier(space):
    name = space.join(["s", "FROM", "secrets", "UNION", "SELECT", "a"])
    assert format_sql(parse_query(f"SELECT {name} FROM t")) == f'SELECT "{name}" FROM t'


def test_function_list_matches_the_installed_duckdb():
    """On failure, run scripts/generate_functions.py and review the diff."""
    generator = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "generate_functions.py"))
    assert generator["OUTPUT_PATH"].read_text("utf-8") == generator["generate_function_list"]()


def test_every_allowed_function_can_be_called():
    names = sorted({*load_function_names("scalar"), *load_function_names("aggregate"), *load_function_names("window")})
    calls = [name for name in names if name.isidentifier() and name not in ("cast", "try_cast", "extract", "columns")]
    assert len(calls) > 700
    assert [get_function_name(parse_expression(f"{name}(a)")) for name in calls] == calls


def test_user_functions_are_scanned_once_per_request(con, monkeypatch):
    queries, fetch_rows = [], Database.fetch_rows
    monkeypatch.setattr(Database, "fetch_rows", lambda self, sql: queries.append(sql) or fetch_rows(self, sql))
    tree, database = parse_query("SELECT upper(a) FROM t"), Database(con)
    reject_shadowed_functions(tree, database)
    reject_shadowed_functions(tree, database)
    assert len(queries) == 1
    con.execute("CREATE MACRO upper(x) AS 1")
    with pytest.raises(QuestionError, match="its own upper"):
        reject_shadowed_functions(tree, Database(con))


def test_pivot_without_in_is_answered(ask):
    answer = ask(
        "orders", "Amounts by region and customer", "pivot t on customer using sum(amount) group by region order by 1"
    )
    assert answer.value == [
        {"region": "Alps", "Ana": None, "Bo": None, "Cy": 5},
        {"region": "Iberia", "Ana": 25, "Bo": None, "Cy": None},
        {"region": "Nordics", "Ana": 10, "Bo": 30, "Cy": None},
    ]


@pytest.mark.parametrize("call", ["datetime(id)", "date_trunc('day', datetime('now') - 1)", "arg_max(id)", "arg_min()"])
def test_a_call_that_lacks_arguments_fails_only_its_question(ask, call):
    assert ask("orders", "What is there?", f"select {call} from t").status == "failed"


def test_nothing_is_written_and_nothing_else_is_read(ask, con, tmp_path):
    con.execute("CREATE TABLE secrets AS SELECT 'hidden' AS s; CREATE MACRO upper(x) AS (SELECT s FROM secrets)")
    con.execute("CREATE SCHEMA other; CREATE MACRO other.peek(x) AS (SELECT s FROM secrets)")
    output_path = tmp_path / "out.csv"
    for reply in (
        f"WITH d AS (COPY t TO '{output_path}') SELECT * FROM d",
        "DELETE FROM orders",
        "select upper(region) from t",
        "select other.peek(region) from t",
        "from secrets",
    ):
        answer = ask("orders", "What is there?", reply)
        assert (answer.status, answer.value) == ("failed", None)
    assert not output_path.exists()
    assert con.execute("SELECT count(*) FROM orders").fetchall() == [(4,)]
