import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tabql.evaluation.load import load_cases
from tabql.semantics.yaml_format import read_lessons_file, write_lessons_file
from tabql.store.lesson_types import TableId, VerifiedQuery
from tabql.store.lessons import read_lessons
from tabql.store.store import Store

SCRIPT = """CREATE TABLE sales AS FROM (VALUES (1, 1), (5, 1)) v(amount, buyer);
            CREATE SCHEMA crm; CREATE TABLE crm.people AS SELECT 1 AS code"""


def test_every_kind_of_lesson_survives_export_and_import(create_database, run_teach, tmp_path, home):
    path, file = create_database("shop.duckdb", SCRIPT), tmp_path / "lessons.yaml"
    both = ("--table", "sales", "--table", "crm.people")
    run_teach("relate", path, "buyer = code", *both)
    run_teach("define", path, "große Bestellung", "amount > 2")
    run_teach(
        "define",
        path,
        "revenue",
        "sum(amount)",
        "--filter",
        "code = 1",
        "--synonym",
        "no",
        "--description",
        "all",
        *both,
    )
    run_teach("describe", path, "sales", "one row for each sale")
    run_teach("unit", path, "amount", "minutes", "--answer-unit", "hours", "--factor", 60)
    run_teach("filter", path, "amount > 0")
    run_teach("instruct", path, "Be exact.")
    run_teach("verify", path, "Top line?", "select revenue from sales", *both)
    assert run_teach("export", file).endswith("has 8 lesson(s).\n")
    text = file.read_text("utf-8")
    assert "große Bestellung" in text and str(tmp_path) not in text
    run_teach("import", file, "--home", tmp_path / "other")
    assert set(read_lessons(Store(tmp_path / "other"))) == set(read_lessons(Store(home)))
    run_teach("export", file)
    assert file.read_text("utf-8") == text


def test_a_team_file_applies_to_each_members_own_copy(create_database, run_teach, ask_file, ask, tmp_path):
    database, data = create_database("a/shop.duckdb"), tmp_path / "a/fees.csv"
    data.write_text("fee\n2\n7\n")
    author = ("--home", tmp_path / "author")
    run_teach("verify", database, "net", "SELECT sum(amount) FROM sales", *author)
    run_teach("verify", data, "fees", "SELECT sum(fee) FROM fees", *author)
    run_teach("export", tmp_path / "a/lessons.yaml", *author)
    checkout = shutil.copytree(tmp_path / "a", tmp_path / "b")
    file = checkout / "lessons.yaml"
    run_teach("import", file)
    assert (ask_file(checkout / "shop.duckdb", "net").value, ask_file(database, "net").value) == (6, -2)
    assert ask(str(checkout / "fees.csv"), "fees").value == 9
    assert {(case.question, case.database) for case in load_cases(file)} == {
        ("net", str(checkout / "shop.duckdb")),
        ("fees", None),
    }

    elsewhere = create_database("c/shop.duckdb")
    run_teach("import", file, "--source", elsewhere)
    assert ask_file(elsewhere, "net").value == 6
    run_teach("define", elsewhere, "big", "amount > 2")
    run_teach("export", file, "--source", elsewhere)
    assert [lesson.location for lesson in read_lessons_file(file)].count(str(checkout / "shop.duckdb")) == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("format: 3\nlessons: []\n", "format 1 or 2"),
        ("- [", "not YAML"),
        ("format: 2\nlessons: [{kind: term, name: x, tables: [a]}]", "lesson 1: sql: Field required"),
        ("format: 2\nlessons: [{kind: term, name: x, sql: y, tables: [a], synonym: z}]", "synonym"),
        ("format: 2\nlessons: [{kind: rule, tables: [a]}]", "kind: expected one of"),
        ("format: 2\nlessons: [{kind: filter, sql: x, tables: []}]", "tables"),
    ],
)
def test_a_bad_file_is_refused_and_not_overwritten(run_teach, tmp_path, content, message):
    file = tmp_path / "notes.yaml"
    file.write_text(content)
    for command in ("import", "export"):
        assert message in run_teach(command, file, exit_code=1)
    assert file.read_text() == content


NAMES = st.sampled_from(["csv", "a.csv", "order", "*", "a.*", "2025", "null"]) | st.text(
    "aÄ .\"'#:", min_size=1, max_size=4
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(schema=NAMES, name=NAMES, text=st.text(min_size=1))
def test_any_names_and_text_survive_the_file(tmp_path, schema, name, text):
    tables = (TableId(str(tmp_path / "a.duckdb"), schema, name), TableId(str(tmp_path / "b.duckdb"), "main", name))
    lessons = [VerifiedQuery(tables, text, text)]
    write_lessons_file(lessons, tmp_path / "lessons.yaml")
    assert read_lessons_file(tmp_path / "lessons.yaml") == lessons
