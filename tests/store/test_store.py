import stat
import subprocess
import sys
import time
from dataclasses import replace

import duckdb
import pytest
from click.testing import CliRunner
from scripted import make_completion

from tabql.cli import main
from tabql.core.errors import StoreError
from tabql.core.settings import load_settings
from tabql.database.connection import Database
from tabql.service.service import Service
from tabql.store.lesson_types import Definition, TableId
from tabql.store.lessons import change_lessons, read_lessons
from tabql.store.store import Store

WRITER = """
import sys
from pathlib import Path
from tabql.core.answer import Answer
from tabql.store.store import HistoryEntry, Store
store = Store(Path(sys.argv[1]))
for number in range(int(sys.argv[2])):
    print(store.record_answer(Answer("x" * 5000, 1, "answered"), HistoryEntry("q", ())), flush=True)
"""
LESSON = Definition((TableId("/data/shop.duckdb", "main", "orders"),), "big", "amount > 20")
CELL = "Zanzibar"


def start_writer(home, row_count):
    return subprocess.Popen([sys.executable, "-c", WRITER, home, str(row_count)], stdout=subprocess.PIPE, text=True)


def read_answer_ids(home):
    store = Store(home)
    assert store.fetch_rows("PRAGMA integrity_check") == [("ok",)]
    return {row["id"] for row in store.read_history()}


def find_files_with_cell(tmp_path):
    """Search the home and cache directories that the `home` fixture sets."""
    paths = (path for name in ("home", "cache") for path in (tmp_path / name).rglob("*") if path.is_file())
    return {path.relative_to(tmp_path).parts[0] for path in paths if CELL.encode() in path.read_bytes()}


def ask_about_converted_file(service, model, tmp_path):
    path = tmp_path / "trips.csv"
    path.write_text(f"city,amount\n{CELL},1\nOslo,2\n", "utf-16")
    model.script = {"": f"select city from t where city = '{CELL}'"}
    with duckdb.connect() as connection:
        return service.ask(Database(connection), [str(path)], f"Which city is {CELL}?").answer


def test_only_its_owner_can_read_it(home):
    Store(home)
    assert not any(stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (home, *home.glob("store.sqlite*")))


def test_eight_processes_share_a_new_store(home):
    processes = [start_writer(home, 40) for _ in range(8)]
    written = {line for process in processes for line in process.communicate()[0].split()}
    assert len(written) == 320
    assert read_answer_ids(home) == written


def test_a_kill_during_writes_loses_no_reported_row(home):
    process = start_writer(home, 10**6)
    first = process.stdout.readline()
    time.sleep(0.05)
    process.kill()
    assert {line for line in (first + process.stdout.read()).split() if len(line) == 16} <= read_answer_ids(home)


def test_questions_are_answered_on_a_full_disk(ask, service, caplog):
    service.store.fetch_rows("PRAGMA max_page_count = 1")
    answers = [ask("orders", f"How many orders? {'very ' * 300}{number}") for number in range(8)]
    assert [answer.value for answer in answers] == [4] * 8
    assert answers[-1].id is None
    assert caplog.text.count("full") == 1
    with pytest.raises(StoreError, match="Nothing was changed"):
        change_lessons(service.store, [replace(LESSON, sql="1" * 50_000)])


def test_a_read_only_home_still_gives_answers_and_lessons(con, model, home, caplog):
    store = Store(home)
    change_lessons(store, [LESSON])
    store.fetch_rows("PRAGMA wal_checkpoint(TRUNCATE)")
    (home / "store.lock").unlink(missing_ok=True)
    (home / "store.lock").mkdir()  # Permissions would not stop a test that runs as root.
    service = Service(load_settings(), model)
    assert service.ask(Database(con), ["orders"], "How many orders?").answer.value == 4
    assert "Can't write" in caplog.text
    assert read_lessons(service.store) == [LESSON]
    with pytest.raises(StoreError):
        change_lessons(service.store, remove=[LESSON])


def test_clearing_the_history_erases_every_cell_value_and_keeps_lessons(service, model, tmp_path):
    change_lessons(service.store, [LESSON])
    ask_about_converted_file(service, model, tmp_path)
    assert find_files_with_cell(tmp_path) == {"home", "cache"}
    assert CliRunner().invoke(main, ["history", "--clear"]).output == "Erased.\n"
    assert find_files_with_cell(tmp_path) == set()
    assert read_lessons(service.store) == [LESSON]


def test_no_cell_value_is_stored_with_history_and_memory_off(model, tmp_path):
    service = Service(load_settings(history=False, memory=False, effort="thorough", rollouts=1), model)
    answer = ask_about_converted_file(service, model, tmp_path)
    assert (answer.value, answer.id, service.store.read_history()) == (CELL, None, [])
    assert find_files_with_cell(tmp_path) == set()


def test_the_history_sums_the_tokens_of_every_model_call(ask, model, service):
    def count_tokens(request):
        sql = (
            "select count(*) from t"
            if len(request.messages) > 2 and "nope" in str(request.messages)
            else "select nope from t"
        )
        return replace(make_completion(sql), prompt_token_count=100, completion_token_count=7)

    for question, reply in (
        ("How many orders?", count_tokens),
        ("How many orders?", None),
        ("Count them", "select count(*) from t"),
    ):
        ask("orders", question, reply, effort="fast")
    counts = [(row["prompt_tokens"], row["completion_tokens"]) for row in service.store.read_history()]
    assert counts == [(200, 14), (0, 0), (None, None)]


def test_an_answers_question_and_query_are_found_by_id_and_user(ask, service):
    answer_id = ask("orders", "How many orders?", user="ana").id
    entry = service.store.get_history_entry(answer_id, "ana")
    assert (entry.question, entry.program, entry.tables) == ("How many orders?", "select count(*) from t", ("orders",))
    assert service.store.get_history_entry(answer_id, "bo") is None
