"""`tabql eval` and `tabql calibrate`."""

import json
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner

from tabql.cli import main

ROOT = Path(__file__).parents[2]
ORDERS_PATH = str(ROOT / "examples" / "orders.csv")
BASELINE_PATH = ROOT / "benchmarks" / "baseline.py"

pytestmark = pytest.mark.usefixtures("default_model")


def run_cli(*arguments, exit_code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result.stdout if exit_code == 0 else result.stderr


def write_questions(directory, records):
    path = directory / "questions.jsonl"
    path.write_text("".join(json.dumps({"table": ORDERS_PATH} | record) + "\n" for record in records))
    return path


@pytest.fixture
def questions_path(tmp_path):
    records = [
        {"question": f"How many orders? {'!' * n}", "answer": 500 if n % 4 else 1, "type": "count"} for n in range(24)
    ]
    records += [{"question": "Eh?", "sql": "SELECT max(amount) FROM orders"}, {"question": "salary?", "answer": None}]
    return write_questions(tmp_path, records)


def test_eval_counts_failures_as_incorrect_runs_a_peer_and_resumes(questions_path, tmp_path, model):
    model.script = {"3 rows": "SELECT 1 FROM orders LIMIT 1", "salary": "none: salary"} | model.script
    output_path = tmp_path / "out.jsonl"
    arguments = ["eval", questions_path, "--out", output_path, "--json", "--min-confidence", 1, "--peer", BASELINE_PATH]
    summary = json.loads(run_cli(*arguments))
    assert summary["tabql"]["by_type"] == {"all": 0, "count": 0.75, "unanswerable": 1}
    assert (summary["tabql"]["accuracy"], summary["baseline"]["accuracy"]) == (19 / 26, 6 / 26)
    output_path.write_bytes(output_path.read_bytes()[:-30])
    model.requests.clear()
    assert json.loads(run_cli(*arguments))["baseline"]["questions"] == 26
    assert len(model.requests) == 1
    assert "out.jsonl" in run_cli(*arguments, "--effort", "fast", exit_code=1)


def test_eval_refuses_to_resume_a_legacy_run(questions_path, tmp_path):
    output_path = tmp_path / "out.jsonl"
    content = '{"run": {"questions": "0123456789abcdef", "model": "scripted", "effort": "auto", "without": []}}\n'
    output_path.write_text(content)
    assert "from an earlier release of tabql" in run_cli("eval", questions_path, "--out", output_path, exit_code=1)
    assert output_path.read_text() == content


def test_an_invalid_questions_file_is_refused_with_its_line(questions_path):
    questions_path.write_text(questions_path.read_text() + '{"table": "a.csv"}\n')
    assert 'line 27: "question" is missing' in run_cli("eval", questions_path, exit_code=1)


def test_calibrate_changes_the_confidence_and_replays_recorded_completions(questions_path, tmp_path, model, home):
    arguments = ["calibrate", questions_path, "--record", tmp_path / "completions.sqlite"]
    run_cli(*arguments)
    model.requests.clear()
    assert "75.0% of the answers right" in run_cli(*arguments)
    assert not model.requests
    assert next(home.glob("calibrations/*.png")).read_bytes().startswith(b"\x89PNG")
    answer = json.loads(run_cli("ask", ORDERS_PATH, "How many orders?", "--json"))
    assert answer["confidence"] == pytest.approx(0.75, abs=0.03)


def test_eval_asks_a_yaml_files_verified_questions_on_the_given_database(tmp_path):
    for name, row_count in (("original", 3), ("copy", 5)):
        with duckdb.connect(tmp_path / f"{name}.duckdb") as connection:
            connection.execute("CREATE TABLE orders AS FROM range(?)", [row_count])
    yaml_path, sql = tmp_path / "lessons.yaml", "SELECT count(*) FROM orders"
    run_cli("sql", tmp_path / "original.duckdb", f"SELECT ask_verify('orders', 'How many orders?', '{sql}')")
    run_cli("teach", "export", yaml_path)
    for flags, expected in (([], "3"), (["--database", tmp_path / "copy.duckdb"], "5")):
        run_cli("eval", yaml_path, *flags, "--out", tmp_path / f"{expected}.jsonl")
        record = json.loads((tmp_path / f"{expected}.jsonl").read_text().splitlines()[1])
        assert (record["gold"], record["right"]) == ([expected], True)
