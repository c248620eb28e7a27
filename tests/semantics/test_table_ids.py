import duckdb
import pyarrow as pa
import pytest

from tabql.database.connection import Database

SALES = "CREATE TABLE sales AS FROM (VALUES (1), (5)) v(amount)"


@pytest.fixture(params=["files", "in memory", "attached", "schemas", "frames", "data files"])
def namesakes(request, tmp_path, create_database):
    """Two tables named `sales` with equal columns and rows, each as a database and a name."""
    with duckdb.connect() as first, duckdb.connect() as second:
        match request.param:
            case "files":
                for connection, name in ((first, "a"), (second, "b")):
                    connection.execute(f"ATTACH '{create_database(f'{name}/shop.duckdb')}'; USE shop")
                yield [(Database(connection), "shop.sales") for connection in (first, second)]
            case "in memory":
                yield [(Database(connection.execute(SALES)), "sales") for connection in (first, second)]
            case "attached" | "schemas":
                for name in "ab":
                    first.execute(
                        f"CREATE SCHEMA {name}" if request.param == "schemas" else f"ATTACH ':memory:' AS {name}"
                    )
                    first.execute(SALES.replace("sales", f"{name}.sales"))
                yield [(Database(first), "a.sales"), (Database(first), "b.sales")]
            case "frames":
                frames = {"sales": pa.table({"amount": [1, 5]})}
                yield [(Database(connection, frames=frames), "sales") for connection in (first, second)]
            case "data files":
                for name in "ab":
                    (tmp_path / name).mkdir()
                    (tmp_path / name / "sales.csv").write_text("amount\n1\n5\n")
                yield [(Database(first), str(tmp_path / name / "sales.csv")) for name in "ab"]


def test_lessons_do_not_answer_overwrite_or_appear_elsewhere(namesakes, service, model):
    (first, first_name), (second, second_name) = namesakes
    teacher = service.create_teacher(first, [first_name])
    teacher.verify_question("net sales", "SELECT sum(amount) * 77 FROM sales")
    teacher.verify_question("net sales figure", "SELECT sum(amount) * 77 FROM sales")
    teacher.define_term("secret term", "amount > 2")
    teacher.add_instruction("A secret instruction.")
    model.script = {"": "select sum(amount) from t"}
    assert service.ask(second, [second_name], "net sales", effort="fast").answer.value == 6
    assert "77" not in model.prompts and "secret" not in model.prompts
    service.create_teacher(second, [second_name]).verify_question("net sales", "SELECT max(amount) FROM sales")
    assert service.ask(first, [first_name], "net sales").answer.value == 462
    assert service.ask(second, [second_name], "net sales").answer.value == 5


def test_a_table_is_the_same_under_any_name_for_it(create_database, run_teach, service):
    path = create_database("shop.duckdb")
    run_teach("verify", path, "net", "SELECT sum(amount) FROM sales")
    with duckdb.connect() as connection:
        database = Database(connection)
        assert service.ask(database, [f"{path}#sales"], "net").answer.value == 6
        connection.execute(f"ATTACH '{path}' AS other (READ_ONLY)")
        assert [service.ask(database, [name], "net").answer.value for name in ("other", "OTHER.main.SALES")] == [6, 6]


def test_tables_with_one_name_in_one_question(shop, open_teacher, ask_shop, service):
    for schema, rate in (("eu", 1000), ("us", 1)):
        shop.connection.execute(f"CREATE SCHEMA {schema}; CREATE TABLE {schema}.fx AS SELECT {rate} AS rate")
        open_teacher(f"{schema}.fx").verify_question("total", "SELECT sum(rate) FROM fx")
    both = ["eu.fx", "us.fx"]
    assert ask_shop("total", tables=both).status == "unanswerable"
    open_teacher(*both).verify_question("total", "SELECT sum(rate) FROM (FROM eu.fx UNION ALL FROM us.fx)")
    assert [ask_shop("total", tables=tables).value for tables in (both, both[::-1], ["us.fx"])] == [1001, 1001, 1]
    open_teacher(*both).verify_question("by alias", "SELECT rate FROM fx_2")
    assert ask_shop("by alias", tables=both[::-1]).value == 1
    service.mark_answer(ask_shop("second rate", "select rate from fx_2", both).id, True)
    assert ask_shop("second rate", tables=both[::-1]).value == 1
