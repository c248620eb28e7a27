import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import duckdb
import pytest
from click.testing import CliRunner

from tabql.cli import main
from tabql.core.errors import StoreError
from tabql.database.connection import Database
from tabql.store.lessons import read_lessons
from tabql.store.migrate import get_current_version
from tabql.store.store import Store
from tabql.utils.resources import list_sql_files

FIXTURES = Path(__file__).parent / "fixtures"
"""Written by tabql at commit 52c9567, for files in /data."""
KILLED_MIGRATION = """
import os, sys, pathlib, tabql.store.migrate, tabql.store.store
tabql.store.migrate._upgrade_scope = lambda names, scope: os.kill(os.getpid(), 9)
tabql.store.store.Store(pathlib.Path(sys.argv[1]))
"""


def create_store(home, script):
    home.mkdir()
    with closing(sqlite3.connect(home / "store.sqlite")) as connection:
        connection.executescript(script)


def create_format_2_store(home):
    create_store(home, (FIXTURES / "store_format_2.sql").read_text("utf-8").replace("/data", str(home.parent)))


def run_cli(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False).output


def test_format_1_is_migrated_whole(home):
    row = "(id, user, tables, question, confidence, status, seconds) VALUES ('old', '', '[]', 'q', 1, 'answered', 0)"
    create_store(
        home, f"{list_sql_files('migrations')[0].read_text()} INSERT INTO history {row}; PRAGMA user_version = 1"
    )
    store = Store(home)
    assert [row["id"] for row in store.read_history()] == ["old"]
    assert store.get_history_entry("old").question == "q"
    assert store.fetch_rows("PRAGMA user_version") == [(get_current_version(),)]


@pytest.mark.parametrize("origin", ["store", "file"])
def test_every_earlier_lesson_applies_after_the_upgrade_step(origin, home, tmp_path, service, model):
    (tmp_path / "sales.csv").write_text("region,amount\nNorth,1\nSouth,5\n")
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute("""
            CREATE TABLE orders AS FROM (VALUES (1, 'Ana', 10), (2, 'Bo', 30), (3, 'Ana', 25)) v(id, customer, amount);
            CREATE SCHEMA eu; CREATE TABLE eu.fx AS SELECT 1000 AS rate; CREATE TABLE fx AS SELECT 1 AS rate""")
    if origin == "store":
        create_format_2_store(home)
    else:
        run_cli("teach", "import", shutil.copy(FIXTURES / "lessons_format_1.yaml", tmp_path))
    assert len(read_lessons(service.store)) == 7

    def ask(table, question, reply="none: anything"):
        model.script = {"": reply}
        with duckdb.connect(path, read_only=True) as connection:
            return service.ask(Database(connection), [str(table)], question, effort="fast").answer.value

    assert ask(tmp_path / "sales.csv", "Top line?") == 6
    assert ask(tmp_path / "sales.csv", "Count", "select count(*) from t where grosse_bestellung") == 1
    assert ask("orders", "Net sales?") is None
    assert run_cli("teach", "bind", path) == "Bound 5 lesson(s).\n"
    assert (ask("orders", "Net sales?"), ask("main", "How many customers?")) == (32.5, 2)
    assert (ask("eu.fx", "Rate?"), ask("fx", "Rate?")) == (1000, None)
    assert ask("orders", "Count", "select count(*) from t where big_order") == 2
    assert ask("orders", "What is the largest amount?", "select min(amount) from t") is None
    assert len(read_lessons(service.store)) == 7


def test_the_history_of_format_2_is_kept_and_can_be_marked(home, service):
    create_format_2_store(home)
    rows = service.store.read_history()
    assert [(row["answer"], row["prompt_tokens"]) for row in rows] == [("2", None), ("10", None), ("3", None)]
    service.mark_answer(rows[-1]["id"], True)
    assert read_lessons(service.store)[-1].sql == "select count(*) from t"


def test_a_newer_store_is_refused_and_not_modified(home):
    create_store(home, "CREATE TABLE future (x); PRAGMA user_version = 999")
    before = {path: path.read_bytes() for path in home.iterdir()}
    with pytest.raises(StoreError, match="newer tabql"):
        Store(home)
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_a_kill_during_a_migration_leaves_the_old_format(home):
    create_format_2_store(home)
    assert subprocess.run([sys.executable, "-c", KILLED_MIGRATION, home]).returncode == -signal.SIGKILL
    with closing(sqlite3.connect(home / "store.sqlite")) as connection:
        assert connection.execute("PRAGMA user_version").fetchall() == [(2,)]
    assert len(read_lessons(Store(home))) == 7
