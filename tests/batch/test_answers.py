import csv
import json
import subprocess
import sys
import time
from contextlib import suppress
from decimal import Decimal
from importlib.util import find_spec

import duckdb
import psutil
import pytest
from chat_server import ChatServer
from click.testing import CliRunner
from scripted import ScriptedModel

from tabql.cli import main
from tabql.core.errors import TransportError
from tabql.service import service

ROW_COUNT = 120


@pytest.fixture
def server():
    with ChatServer(latency=0.05) as server:
        yield server


@pytest.fixture
def arguments(tmp_path, server):
    """Row n asks about a table of n % 3 + 1 rows."""
    for size in (1, 2, 3):
        (tmp_path / f"t{size}.csv").write_text("x\n" + "7\n" * size)
    lines = [f"{n},t{n % 3 + 1}.csv,How many rows? {'!' * n}" for n in range(ROW_COUNT)]
    (tmp_path / "questions.csv").write_text("\n".join(["id,table,question", *lines, f"{ROW_COUNT},t1.csv,"]))
    options = ["--base-url", server.url, "--model", "m", "--effort", "fast", "--concurrency", "2", "--no-memory"]
    return ["batch", str(tmp_path / "questions.csv"), "--out", str(tmp_path / "out.parquet"), *options]


def check_output(tmp_path):
    rows = duckdb.sql(f"SELECT id::INT, answer FROM '{tmp_path / 'out.parquet'}'").fetchall()
    assert rows == [*((n, str(n % 3 + 1)) for n in range(ROW_COUNT)), (ROW_COUNT, None)]


def start_batch(arguments, server, request_count):
    process = subprocess.Popen([sys.executable, "-m", "tabql", *arguments], stdout=subprocess.PIPE, text=True)
    while len(server.bodies) < request_count and process.poll() is None:
        time.sleep(0.01)
    return process


def test_a_killed_batch_resumes_with_no_row_lost_or_doubled(arguments, server, tmp_path):
    process = start_batch(arguments, server, 40)
    process.kill()
    process.wait()
    assert not (tmp_path / "out.parquet").exists()
    assert f"{ROW_COUNT} answered" in CliRunner().invoke(main, arguments).output
    check_output(tmp_path)
    assert len(server.bodies) < ROW_COUNT + 20
    assert "exists" in CliRunner().invoke(main, arguments).output


def test_a_wrong_table_stops_it_before_any_question(arguments, server, tmp_path):
    (tmp_path / "t3.csv").unlink()
    assert "no file" in CliRunner().invoke(main, arguments).output
    assert not server.bodies


@pytest.mark.skipif(not find_spec("ray"), reason="needs the ray extra")
def test_two_ray_workers_give_the_same_answers_though_one_is_killed(arguments, server, tmp_path):
    process = start_batch([*arguments, "--ray", "--workers", "2"], server, 24)
    workers, addresses = [], set()
    for child in psutil.Process(process.pid).children(recursive=True):
        with suppress(psutil.Error):
            workers += [child] if "_Worker" in " ".join(child.cmdline()) else []
            addresses |= {socket.laddr.ip for socket in child.net_connections() if socket.status == "LISTEN"}
    workers[0].kill()
    assert process.communicate(timeout=300)[0].splitlines() == [f"{tmp_path / 'out.parquet'}: {ROW_COUNT} answered"]
    assert {address.removeprefix("::ffff:") for address in addresses} == {"127.0.0.1"}
    check_output(tmp_path)


@pytest.fixture
def run_batch(tmp_path, server):
    """Run `tabql batch` on `content`, about a table of two rows."""

    def run_batch(content, input_name, output_name, *options):
        (tmp_path / "t.csv").write_text("x,formula\n-7,=1+1\n-7,=1+1\n")
        if content is not None:
            (tmp_path / input_name).write_bytes(content.encode() if isinstance(content, str) else content)
        paths = [str(tmp_path / input_name), "--out", str(tmp_path / output_name), "--table", str(tmp_path / "t.csv")]
        model = ["--base-url", server.url, "--model", "m", "--effort", "fast", "--no-memory"]
        return CliRunner().invoke(main, ["batch", *paths, *model, *options])

    return run_batch


def read_delimited(path, separator=","):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter=separator))


@pytest.mark.parametrize("extension", ["parquet", "csv", "tsv", "json", "jsonl"])
def test_every_row_and_value_is_written_as_given(run_batch, tmp_path, extension):
    content = 'question,release,id\n" How, many? ",1.10,007\n,,\nTotal,1.1,=A1\nCreated by whom?,,\n'
    assert run_batch(content, "in.csv", f"out.{extension}").exit_code == 0
    rows = duckdb.sql(f"SELECT question, release, id, answer::INT FROM '{tmp_path / 'out'}.{extension}'")
    if extension in ("csv", "tsv"):
        rows = duckdb.read_csv(tmp_path / f"out.{extension}", all_varchar=True).select("#1, #2, #3, answer::INT")
    assert rows.fetchall() == [
        (" How, many? ", "1.10", "007", 2),
        (None, None, None, None),
        ("Total", "1.1", "=A1", 2),
        ("Created by whom?", None, None, 2),
    ]


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("question\nHow many, in Plzeň?\n", "in.csv"),
        ("\ufeffn;Question\r\n1;How many, in Plzeň?\r\n", "in.csv"),
        ("n\tquestion\n1\tHow many, in Plzeň?\n".encode("cp1250"), "in.tsv"),
        ('[{"question": "How many, in Plzeň?"}]', "in.json"),
    ],
)
def test_the_question_is_read_whole(run_batch, server, content, name):
    assert "1 answered" in run_batch(content, name, "out.csv", "--encoding", "cp1250").output
    assert "How many, in Plzeň?" in server.bodies[0]["messages"][-1]["content"]


def test_json_values_keep_their_types_and_digits(run_batch, tmp_path):
    records = ['{"question": "How many?", "n": 1.10, "tag": {"a": [1]}', '{"question": "Count?", "n": 2, "tag": "x"']
    run_batch("".join(f"{record}}}\n" for record in records), "in.jsonl", "out.jsonl")
    lines = (tmp_path / "out.jsonl").read_text().splitlines()
    assert [line.partition(', "answer"')[0] for line in lines] == records
    assert json.loads(lines[0])["value"] == 2
    run_batch(None, "in.jsonl", "out.parquet")
    rows = duckdb.sql(f"SELECT n, tag FROM '{tmp_path / 'out.parquet'}'").fetchall()
    assert rows == [(Decimal("1.10"), '{"a": [1]}'), (2, '"x"')]


def test_parquet_columns_keep_their_types(run_batch, tmp_path):
    rows = duckdb.sql("SELECT 'How many?' AS question, 1.10 AS n, DATE '2024-01-02' AS day, 5::TINYINT AS status")
    rows.write_parquet(str(tmp_path / "in.parquet"))
    run_batch(None, "in.parquet", "out.parquet"), run_batch(None, "in.parquet", "out.csv")
    assert duckdb.read_parquet(str(tmp_path / "out.parquet")).types[:4] == rows.types
    [row] = read_delimited(tmp_path / "out.csv")
    assert (row["n"], row["day"], row["status"], row["tabql_status"]) == ("1.10", "2024-01-02", "5", "answered")


@pytest.mark.parametrize(("column", "expected"), [("formula", "'=1+1"), ("x", "-7")])
def test_no_text_becomes_a_spreadsheet_formula(run_batch, server, tmp_path, column, expected):
    server.reply = f"select max({column}) from t"
    run_batch('{"question": "What is the highest?", "note": "@SUM(A1)"}', "in.jsonl", "out.csv")
    [row] = read_delimited(tmp_path / "out.csv")
    assert (row["answer"], row["note"]) == (expected, "'@SUM(A1)")


@pytest.mark.parametrize(
    ("content", "name", "output_name", "cause"),
    [
        ("question\nHow many?\n", "in.csv", "out.xlsx", "must end in one of .parquet, .csv"),
        ("n,question\n1,How many, then?\n", "in.csv", "out.csv", "Line 2 has 3 fields"),
        ('n,question\n1,"How many?\n2,Count?\n', "in.csv", "out.csv", "unexpected end of data"),
        ("", "in.csv", "out.csv", "needs a column `question`"),
        ('{"question": "a"}\n{"question"', "in.jsonl", "out.csv", "line 2"),
        ("question\nHow many?\n", "in.parquet", "out.csv", "Can't read"),
    ],
)
def test_bad_input_fails_before_any_question(run_batch, server, tmp_path, content, name, output_name, cause):
    result = run_batch(content, name, output_name)
    assert result.exit_code and cause in result.output
    assert not server.bodies and not list(tmp_path.glob("out*"))


def test_transport_failures_exit_non_zero_and_are_asked_again(run_batch, monkeypatch, tmp_path):
    questions, failing_questions = [], {"Second?"}

    def reply(request):
        [question] = [item for item in ("First?", "Second?", "Third?") if item in str(request.messages)]
        questions.append(question)
        if question in failing_questions:
            raise TransportError("The server sent 429.")
        return "select count(*) from t"

    monkeypatch.setattr(service, "LazyModel", lambda settings: ScriptedModel({"": reply}))
    result = run_batch("question\nFirst?\nSecond?\nThird?\n", "in.csv", "out.csv")
    assert result.exit_code and "429" in result.output
    assert [row["status"] == "failed" for row in read_delimited(tmp_path / "out.csv")] == [False, True, False]

    incomplete_output = (tmp_path / "out.csv").read_bytes()
    (tmp_path / "out.csv").write_text("edited by the user")
    assert "exists" in run_batch(None, "in.csv", "out.csv").output
    (tmp_path / "out.csv").write_bytes(incomplete_output)

    questions.clear(), failing_questions.clear()
    assert run_batch(None, "in.csv", "out.csv").exit_code == 0
    assert set(questions) == {"Second?"}
    assert [row["answer"] for row in read_delimited(tmp_path / "out.csv")] == ["2"] * 3
    assert not (tmp_path / "out.csv.progress").exists()
