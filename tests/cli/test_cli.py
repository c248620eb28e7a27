import json
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner

from tabql.cli import main
from tabql.core.settings import Settings

ROOT = Path(__file__).parents[2]
ORDERS = str(ROOT / "examples" / "orders.csv")
pytestmark = pytest.mark.usefixtures("default_model")


def run(*arguments, stdin=None, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stdout if status == 0 else result.stderr


def test_ask_as_json_and_for_people(model):
    answer = json.loads(run("ask", ORDERS, "How many orders?", "--json"))
    assert list(answer) == ["answer", "confidence", "status", "kind", "value", "sql", "reason", "id"]
    assert duckdb.sql(answer["sql"]).fetchall() == [(answer["value"],)] == [(500,)]
    model.script = {"": "select channel, count(*) as orders from t where region = 'Nordics' group by 1 order by 2 desc"}
    shown = run("ask", ORDERS, "nordics orders by channel", "--chart")
    assert shown.split()[:3] == ["channel", "orders", "Web"]
    assert all(
        piece in shown for piece in ("█" * 40, "confidence 0.", "\"nordics\" is region = 'Nordics'", "SELECT channel")
    )


def test_cells_cannot_steer_the_terminal(model, tmp_path):
    (tmp_path / "a.csv").write_text("note,n\n[red]x\x1b[2J,1\n")
    model.script = {"": "select note from t"}
    assert run("ask", tmp_path / "a.csv", "Which note?").startswith("[red]x\\x1b[2J\n")


def test_a_conversation_rewrites_follow_ups(model):
    model.script = {"Follow-up: and in 2023?": "How many orders in 2023?"} | {
        f"in {year}": f"select count(*) from t where year(order_date) = {year}" for year in (2023, 2024)
    }
    shown = run("ask", ORDERS, "--json", stdin="How many orders in 2024?\nand in 2023?\nright\n")
    assert [json.loads(line)["value"] for line in shown.splitlines()] == [280, 220]
    assert "How many orders in 2023?" in run("teach", "list")


def test_sql_from_an_argument_a_file_and_stdin(tmp_path):
    database, script = tmp_path / "shop.duckdb", "SELECT ask_number('orders', 'How many orders?') AS n;"
    (tmp_path / "q.sql").write_text(script)
    run("sql", database, "CREATE TABLE orders AS FROM range(3)")
    for arguments in ([script], [tmp_path / "q.sql"], ["-f", tmp_path / "q.sql", "--read-only"], []):
        assert json.loads(run("sql", database, *arguments, "--json", stdin=script)) == [{"n": 3}]
    assert json.loads(run("sql", ":memory:", "SELECT -1 / 0 AS n", "--json")) == [{"n": "-Infinity"}]
    assert json.loads(run("sql", ":memory:", "SELECT 1 AS n", "--json", "--read-only")) == [{"n": 1}]
    assert run("ask", database, "How many orders?").startswith("3\n")
    assert "How many orders?" in run("history")
    run("history", "--clear")
    assert "How many orders?" not in run("history")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask", "nowhere.csv", "?"], "no file"),
        (["ask", "notes.docx", "?"], "kind of file"),
        (["ask", ORDERS, "?", "--min-confidence", "2"], "min_confidence"),
        (["sql", "SELECT ask('nowhere.csv', '?')"], "no file"),
        (["sql", "SELEC 1"], "syntax error"),
    ],
)
def test_mistakes_are_named(arguments, cause):
    assert cause in run(*arguments, status=1)


def test_doctor():
    assert "2 of 2 pets" in run("doctor", "--run")


def test_chart_file_is_saved(model, tmp_path):
    model.script = {"": "select channel, count(*) from t group by 1"}
    run("ask", ORDERS, "orders by channel", "--chart-file", tmp_path / "chart.png")
    assert (tmp_path / "chart.png").read_bytes().startswith(b"\x89PNG")
    assert ".svg" in run("ask", ORDERS, "orders by channel", "--chart-file", tmp_path / "chart.doc", status=2)


def test_every_setting_is_an_option_and_every_command_and_setting_is_documented():
    help_text = CliRunner().invoke(main, ["ask", "--help"]).output
    assert [name for name in Settings.model_fields if f"--{name.replace('_', '-')}" not in help_text] == []
    manual = "".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    assert [name for name in Settings.model_fields if f"`{name}`" not in manual] == []
    assert [name for name in main.commands if f"tabql {name}" not in manual] == []


def test_help_loads_nothing_heavy():
    program = "import sys, tabql.cli; print({'duckdb', 'numpy', 'pydantic', 'torch', 'xllamacpp'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
