import duckdb
import pytest

from tabql.batch.cases import Case
from tabql.batch.staging import stage_tables
from tabql.core.errors import QuestionError
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_sql
from tabql.training.gold_sql import build_gold_completion, simplify_query

SCRIPT = """
    CREATE TABLE staff AS FROM (VALUES (1, 'Ana', 1, 10), (2, 'Bo', 1, 30), (3, 'Cy', 2, 50), (4, 'Di', 2, 90),
        (5, 'Ed', NULL, NULL)) v(id, name, team_id, pay);
    CREATE TABLE teams AS FROM (VALUES (1, 'Red'), (2, 'Blue')) v(id, name);"""


@pytest.fixture
def context(service):
    case = Case("1", "?", ("staff", "teams"), script=SCRIPT)
    with stage_tables(case) as database:
        yield service.build_context(database, case.tables, case.question)


def test_aliases_and_asc_are_removed(context, service):
    expected_completions = {
        "SELECT T1.name FROM staff AS T1 ORDER BY T1.pay ASC": "select name from staff order by pay",
        "SELECT T1.name FROM staff T1 JOIN teams T2 ON T1.team_id = T2.id": (
            "select staff.name from staff join teams on staff.team_id = teams.id"
        ),
        "SELECT a.id FROM teams a WHERE a.id IN (SELECT a.team_id FROM staff a)": (
            "select id from teams where id in (select team_id from staff)"
        ),
    }
    for sql, expected in expected_completions.items():
        assert build_gold_completion(Case("1", "?", (), sql=sql), context, service.settings) == expected


def test_simplification_preserves_the_result(context):
    queries = [
        "SELECT a.name FROM staff a WHERE a.pay > (SELECT avg(b.pay) FROM staff b WHERE b.team_id = a.team_id) ORDER BY 1",
        "SELECT a.name FROM teams a WHERE EXISTS (SELECT 1 FROM staff b WHERE b.pay > 40 AND b.team_id = a.id)",
        "SELECT a.name, b.name FROM staff a JOIN staff b ON a.id = b.id + 1 ORDER BY a.id",
        "SELECT -a.pay AS pay FROM staff a ORDER BY a.pay",
        "SELECT a.team_id, sum(a.pay) AS team_id FROM staff a GROUP BY 1 HAVING a.team_id = 1",
        "SELECT DISTINCT ON (a.team_id) a.id AS team_id FROM staff a ORDER BY a.id",
        "SELECT a.id, d.id FROM staff a JOIN (SELECT max(id) AS id FROM teams) d ON a.id > d.id ORDER BY 1",
        "SELECT a.id, staff.id FROM staff a, (SELECT 7 AS id FROM teams) staff ORDER BY 1",
        "SELECT (SELECT max(staff.id + a.id) FROM (SELECT 7 AS id FROM teams) staff) FROM staff a ORDER BY 1",
        "SELECT (SELECT max(a.pay + d.pay) FROM (SELECT 1 AS pay FROM teams) d) FROM staff a ORDER BY 1",
        "SELECT list_transform([1, 2], lambda pay: pay + a.pay) FROM staff a",
        "SELECT a.* FROM staff a",
        "SELECT a FROM teams a",
        "SELECT a.x FROM teams a(x, y)",
        "SELECT a.pay FROM staff a ORDER BY a.pay ASC NULLS FIRST",
        "WITH staff AS (FROM teams) SELECT a.name FROM staff a",
    ]
    with duckdb.connect() as connection:
        connection.execute(SCRIPT)
        for sql in queries:
            simplified = format_sql(simplify_query(parse_query(sql), context.schema))
            assert connection.sql(simplified).fetchall() == connection.sql(sql).fetchall(), simplified


def test_a_literal_is_respelled_only_if_the_gold_answer_confirms_it(context, service):
    sql = "SELECT count(*) FROM staff WHERE name = 'ana'"
    completion = build_gold_completion(Case("1", "?", (), ("1",), sql), context, service.settings)
    assert completion == "select count(*) from staff where name = 'Ana'"
    for answer in (("0",), None):
        with pytest.raises(QuestionError):
            build_gold_completion(Case("1", "?", (), answer, sql), context, service.settings)
