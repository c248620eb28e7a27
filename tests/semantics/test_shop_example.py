import shutil
from pathlib import Path

import duckdb
from click.testing import CliRunner

from tabql.cli import main
from tabql.core.comparison import are_results_equal
from tabql.core.result import Result
from tabql.database.connection import Database
from tabql.evaluation.load import load_cases
from tabql.store.lessons import read_lessons

EXAMPLE = Path(__file__).parents[2] / "examples/shop"
LOGICAL_QUERIES = {
    "How many orders came through each channel?": "select channel, count(*) from orders group by 1",
    "What is the total amount refunded?": "select sum(amount_euros) from refunds",
    "How many customers ordered for the first time in 2026?": "none: the verified question must answer",
    "Revenue by customer country in Q3 2026": "select customers.country, revenue from orders where in_period(ordered_at, '2026-Q3') group by 1",
    "AOV by channel": "select channel, average_order_value from orders group by 1",
    "What is the gross margin of each category?": "select category, gross_margin from products group by 1",
}


def test_the_shop_loads_and_its_lessons_give_the_labelled_answers(tmp_path, run_teach, service, model):
    directory = shutil.copytree(EXAMPLE, tmp_path / "shop", ignore=shutil.ignore_patterns("*.duckdb*"))
    path = directory / "shop.duckdb"
    assert CliRunner().invoke(main, ["sql", str(path)], input=(directory / "shop.sql").read_text()).exit_code == 0
    assert run_teach("import", directory / "lessons.yaml") == "Imported 19 lesson(s).\n"
    cases = load_cases(directory / "questions.jsonl")
    with duckdb.connect(path, read_only=True) as connection:
        database = Database(connection)
        assert service.create_teacher(database, ["main"]).find_errors(read_lessons(service.store)) == {}
        expected = {case.question: Result.from_arrow(database.fetch_arrow(case.sql)) for case in cases if case.sql}
        assert len(expected) == 20 and all(all(result.cells) and result.rows for result in expected.values())
        for question, sql in LOGICAL_QUERIES.items():
            model.script = {"": sql}
            trace = service.ask(database, ["main"], question, effort="fast")
            assert trace.selection.result, trace.answer
            assert are_results_equal(trace.selection.result, expected[question]), trace.answer
            assert not trace.selection.outcome.execution.warnings
