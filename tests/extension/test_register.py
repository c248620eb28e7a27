import gc
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest
from sql_calls import ask_total, fetch_value

import tabql
from tabql.extension.register import Extension


def test_a_read_only_file_is_unchanged(tmp_path, service):
    path = tmp_path / "shop.duckdb"
    with duckdb.connect(path) as writer:
        writer.execute("CREATE TABLE orders AS SELECT 5 AS amount")
    before = path.read_bytes()
    with duckdb.connect(path, read_only=True) as con:
        settings = con.execute("SELECT name, value FROM duckdb_settings()").fetchall()
        Extension(con, service).install(con)
        assert ask_total(con) == 5
        assert con.execute("SELECT name, value FROM duckdb_settings()").fetchall() == settings
    assert path.read_bytes() == before


def test_registering_twice_and_on_a_cursor_that_is_then_dropped(con, service):
    Extension(con, service).install(con)
    cursor = con.cursor()
    Extension(cursor, service).install(cursor)
    assert ask_total(cursor) == 70
    cursor.close()
    del cursor
    gc.collect()
    assert ask_total(con) == 70


def test_a_dropped_connection_releases_its_file(tmp_path):
    tabql.connect(tmp_path / "a.duckdb").execute("CREATE TABLE a (b INT)")
    gc.collect()
    duckdb.connect(tmp_path / "a.duckdb", read_only=True).close()
    assert not (tmp_path / "a.duckdb.wal").exists()


def test_sixteen_threads_on_one_database(con, service):
    def ask_twice(number):
        with con.cursor() as cursor:
            Extension(cursor, service).install(cursor)
            return [
                fetch_value(cursor, f"SELECT ask_number('orders', 'How many orders? {'!' * number}')") for _ in range(2)
            ]

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(ask_twice, range(16))) == [[4, 4]] * 16


@pytest.mark.parametrize(
    "query",
    [
        "SELECT ask('missing.csv', 'x')",
        "SELECT ask_number('missing.csv', 'x')",
        "SELECT region FROM ask_table('missing.csv', 'x')",
        "FROM ask_schema('missing.csv')",
        "SELECT ask_verify('missing.csv', 'x', 'SELECT 1')",
    ],
)
def test_an_error_has_no_python_preamble(con, query):
    with pytest.raises(
        duckdb.InvalidInputException, match=r"^Invalid Input Error: (Can't read|There is no file).*missing.csv"
    ):
        con.execute(query).fetchall()
