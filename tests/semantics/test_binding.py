import shutil

import duckdb

from tabql.database.connection import Database
from tabql.store.lessons import read_lessons

VERIFY = ("net", "SELECT sum(amount) FROM sales")


def test_a_moved_file_gets_its_lessons_back_when_bound(create_database, run_teach, ask_file, tmp_path, caplog):
    old = create_database("old.duckdb")
    run_teach("verify", old, *VERIFY)
    new = old.rename(tmp_path / "new.duckdb")
    assert ask_file(new, "net").value == -2
    assert "tabql teach bind" in caplog.text
    assert run_teach("bind", new) == "Bound 1 lesson(s).\n"
    assert ask_file(new, "net").value == 6
    assert "old.duckdb" not in run_teach("list")


def test_the_lessons_of_an_existing_file_are_copied_only_on_request(create_database, run_teach, ask_file, tmp_path):
    original = create_database("original.duckdb")
    copy = shutil.copy(original, tmp_path / "copy.duckdb")
    run_teach("verify", original, *VERIFY)
    run_teach("verify", original, "top", "SELECT max(amount) FROM sales")
    run_teach("verify", copy, "top", "SELECT 10 * max(amount) FROM sales")
    assert run_teach("bind", copy) == "Bound 0 lesson(s).\n"
    run_teach("bind", copy, "--from", original)
    assert [ask_file(path, question).value for path in (original, copy) for question in ("net", "top")] == [6, 5, 6, 50]
    assert "Pass --source" in run_teach("forget", "net", exit_code=1)
    run_teach("forget", "net", "--source", copy)
    assert [ask_file(path, "net").value for path in (original, copy)] == [6, -2]


def test_two_missing_files_are_not_merged(create_database, run_teach):
    for name in ("a.duckdb", "b.duckdb"):
        run_teach("verify", path := create_database(name), *VERIFY)
        path.unlink()
    target = create_database("c.duckdb")
    assert "Choose one with --from" in run_teach("bind", target, exit_code=1)
    assert run_teach("bind", target, "--from", path) == "Bound 1 lesson(s).\n"


def test_an_in_memory_database_binds_copies_of_imported_lessons(run_teach, service, tmp_path):
    file = tmp_path / "lessons.yaml"
    file.write_text(
        "format: 2\nlessons:\n- {kind: verified, question: net, sql: SELECT sum(amount) FROM sales, tables: [sales]}"
    )
    assert "tabql teach bind" in run_teach("import", file)
    with duckdb.connect() as connection:
        database = Database(connection.execute("CREATE TABLE sales AS SELECT 4 AS amount"))
        service.create_teacher(database, ["sales"]).bind_lessons()
        assert service.ask(database, ["sales"], "net").answer.value == 4
    assert [lesson.location[:8] for lesson in read_lessons(service.store)] == ["", ":memory:"]
