import duckdb
import pyarrow as pa
import pytest

from tabql.catalog.resolver import resolve_sources
from tabql.database.connection import Database


@pytest.fixture
def shop(tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        connection.execute("""CREATE SCHEMA eu; CREATE SCHEMA us; ATTACH ':memory:' AS other;
            CREATE TABLE "Sales" AS SELECT 'shop.main' AS origin; CREATE TABLE eu.sales AS SELECT 'shop.eu' AS origin;
            CREATE TABLE us.sales AS SELECT 'shop.us' AS origin; CREATE VIEW other.sales AS SELECT 'other.main' AS origin""")
        yield connection


@pytest.mark.parametrize("setup", ["USE shop", "USE shop.eu", "USE other", "SET search_path = 'us,eu'"])
@pytest.mark.parametrize("name", ["SALES", "main.sales", "shop.us.sales", "other.sales", "shop.sales"])
def test_the_address_is_that_of_the_table_that_duckdb_reads(shop, tmp_path, setup, name):
    database = Database(shop, setup=(setup,))
    [source] = resolve_sources(database, [name])
    assert database.fetch_rows(f"FROM {name}") == [(".".join(source.address[:2]),)]
    assert source.location == (str(tmp_path / "shop.duckdb") if source.address[0] == "shop" else None)


def test_a_file_has_a_resolved_location_and_a_frame_has_none(con, tmp_path, monkeypatch):
    (tmp_path / "sales.csv").write_text("amount\n1\n")
    (tmp_path / "link.csv").symlink_to(tmp_path / "sales.csv")
    monkeypatch.chdir(tmp_path)
    sources = resolve_sources(Database(con, frames={"frame": pa.table({"a": [1]})}), ["link.csv", "s*.csv", "frame"])
    assert [source.location for source in sources] == [str(tmp_path / "sales.csv"), str(tmp_path / "s*.csv"), None]


def test_a_cached_question_takes_as_many_queries_with_more_tables(con, model, monkeypatch):
    model.script = {"": "select sum(amount) from orders"}
    cursors, open_cursor = [], Database.cursor
    monkeypatch.setattr(Database, "cursor", lambda database: cursors.append(1) or open_cursor(database))
    cursor_counts = []
    for indexes in (range(1), range(1, 12)):
        con.execute("".join(f"CREATE TABLE t{i} (a INT); CREATE VIEW v{i} AS FROM t{i};" for i in indexes))
        for statement in ("", "", "UPDATE orders SET amount = amount + 1;"):
            cursors.clear()
            con.execute(f"{statement} SELECT ask('main', 'What is the total amount?')").fetchall()
            cursor_counts.append(len(cursors))
    # While an undo buffer exists, the check for uncommitted rows takes two more queries.
    assert cursor_counts[4:6] == pytest.approx(cursor_counts[1:3], abs=2)
