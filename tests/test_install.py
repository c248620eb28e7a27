"""The examples and the installed product, on a real model."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from tabql.core.result import Result

pytestmark = pytest.mark.model
ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def small_model(monkeypatch, home):
    monkeypatch.setenv("TABQL_MODEL", "HuggingFaceTB/SmolLM2-135M-Instruct")
    monkeypatch.setenv("TABQL_EFFORT", "fast")


def run(*command, cwd=ROOT):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True, env=os.environ)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_sql_example():
    """So small a model is often wrong here; whatever it says must come with SQL that gives it."""
    [[first], asked, [typed]] = map(
        json.loads, run(sys.executable, "-m", "tabql", "sql", "examples/questions.sql", "--json").splitlines()
    )
    assert (list(first), len(asked), list(typed)) == (["answer", "confidence", "sql"], 2, ["orders"])
    if first["sql"]:
        with duckdb.connect() as con:
            con.execute(f"CREATE TABLE orders AS FROM '{ROOT / 'examples' / 'orders.csv'}'")
            assert first["answer"] == Result.from_arrow(con.sql(first["sql"]).to_arrow_table()).text


def test_the_python_example():
    assert len(re.findall("answered|unsure|unanswerable|failed", run(sys.executable, "examples/questions.py"))) >= 2


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_answers_when_installed_outside_the_checkout(source, tmp_path):
    uv = [sys.executable, "-m", "uv", "--quiet"]
    if source == "wheel":
        run(*uv, "build", "--wheel", "--out-dir", tmp_path)
    elif not (ROOT / ".git").exists():
        pytest.skip("Not a git checkout.")
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(*uv, "venv", "--python", sys.executable, tmp_path / "venv")
    run(*uv, "pip", "install", "--python", tmp_path / "venv", package, cwd=tmp_path)
    (tmp_path / "pets.csv").write_text("name,age\nRex,3\nMia,9\nBo,6\n")
    output = run(
        tmp_path / "venv" / "bin" / "tabql",
        "ask",
        "pets.csv",
        "What is the highest age?",
        "--effort=auto",
        "--json",
        cwd=tmp_path,
    )
    answer = json.loads(output)
    assert answer["answer"] == Result.from_arrow(duckdb.sql(answer["sql"]).to_arrow_table()).text
    assert "age" in run(tmp_path / "venv" / "bin" / "tabql", "sql", "FROM ask_schema('pets.csv')", cwd=tmp_path)
    assert not list((tmp_path / "venv").glob("lib/*/site-packages/torch"))
