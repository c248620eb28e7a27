import runpy
from pathlib import Path

import pytest

from tabql.batch.cases import Case
from tabql.batch.staging import stage_tables
from tabql.evaluation.judge import resolve_gold_answer

BASELINE = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "baseline.py"))
SCRIPT = "CREATE TABLE shop AS FROM (VALUES ('pen', 2, 'a'), ('ink', 5, 'a')) v(item, price, shelf)"


def run_baseline(service, reply, **fields):
    case = Case("1", "?", ("shop",), script=SCRIPT, **fields)
    service.model.script = {"": reply}
    with stage_tables(case) as database:
        return BASELINE["answer"](resolve_gold_answer(case, database, service), database, service).cells


@pytest.mark.parametrize(
    ("gold", "reply", "expected"),
    [
        ("False", "SELECT count(*) FROM shop", [True]),
        ("True", "SELECT count(*) FROM shop WHERE price > 9", [False]),
        ("yes", "SELECT * FROM shop WHERE price > 9", [False]),
        ("no", "SELECT * FROM shop", [True]),
        ("True", "SELECT 'false' FROM shop", [False]),
        ("pen", "SELECT price, item FROM shop ORDER BY price DESC LIMIT 1", ["ink"]),
        ("2", "SELECT item, price FROM shop ORDER BY price DESC LIMIT 1", [5]),
        ("b", "SELECT shelf FROM shop", ["a"]),
        ("pen", "SELECT item FROM shop", ["pen", "ink"]),
    ],
)
def test_a_result_is_read_by_the_gold_answers_form_and_not_its_value(service, gold, reply, expected):
    assert run_baseline(service, reply, answer=(gold,)) == expected


def test_a_table_is_returned_whole_and_the_prompt_has_the_context(service):
    sql = "SELECT item, price FROM shop"
    cells = run_baseline(service, sql, sql=sql, previous=("Which items?",), record={"evidence": "Prices are in euros."})
    assert cells == ["pen", 2, "ink", 5]
    assert "Note: Prices are in euros.\nEarlier question: Which items?\nQuestion: ?" in service.model.prompts
