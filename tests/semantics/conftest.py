import duckdb
import pytest
from click.testing import CliRunner

from tabql.cli import main
from tabql.database.connection import Database


@pytest.fixture
def run_teach():
    """Run `tabql teach` with the given arguments, and return its output."""

    def run_teach(*arguments, exit_code=0):
        result = CliRunner().invoke(main, ["teach", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result.output

    return run_teach


@pytest.fixture
def create_database(tmp_path):
    def create_database(name, script="CREATE TABLE sales AS FROM (VALUES (1), (5)) v(amount)"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        with duckdb.connect(path) as connection:
            connection.execute(script)
        return path

    return create_database


@pytest.fixture
def ask_file(service, model):
    """Ask about tables of a DuckDB file, with the model replying `reply`."""

    def ask_file(path, question, reply="select -count(*) from sales", tables=("main",)):
        model.script = {"": reply}
        with duckdb.connect(path, read_only=True) as connection:
            return service.ask(Database(connection), tables, question, effort="fast").answer

    return ask_file


@pytest.fixture
def shop():
    with duckdb.connect() as connection:
        connection.execute("""
            CREATE TABLE clients AS FROM (VALUES (1, 'Spain'), (2, 'Sweden'), (3, 'Spain')) v(code, country);
            CREATE TABLE products AS FROM (VALUES (1, 'Tent', 4), (2, 'Lamp', 1)) v(id, name, cost);
            CREATE TABLE sales AS FROM (VALUES
                (10, 1, 1, DATE '2025-01-05', 'paid', 10, 950), (11, 1, 2, DATE '2025-12-31', 'paid', 5, 2100),
                (12, 2, 1, DATE '2026-01-01', 'void', 7, 1400), (13, 2, 2, DATE '2026-03-04', 'paid', 3, 300)
            ) v(id, buyer, product_id, sold_on, status, amount, fee_cents)""")
        yield Database(connection)


@pytest.fixture
def open_teacher(service, shop):
    return lambda *tables: service.create_teacher(shop, tables or ["main"])


@pytest.fixture
def ask_shop(service, shop, model):
    def ask_shop(question, reply="none: anything", tables=("main",)):
        model.script = {"": reply}
        return service.ask(shop, tables, question, effort="fast").answer

    return ask_shop
