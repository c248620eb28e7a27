import duckdb
import pytest

from tabql.catalog.sources import open_database
from tabql.core.errors import InputError


def test_a_new_file_has_the_storage_version_of_duckdb_1_5(tmp_path):
    path = str(tmp_path / "it's new.duckdb")
    with open_database(path, read_only=False) as connection, duckdb.connect(path) as second_connection:
        connection.execute("CREATE TABLE sales AS SELECT 1 AS amount")
        assert second_connection.execute("FROM sales").fetchall() == [(1,)]
    with open_database(path) as connection:
        query = "SELECT tags['storage_version'] FROM duckdb_databases() WHERE NOT internal"
        assert connection.execute(query).fetchall() == [("v1.5.0+",)]


def test_no_file_is_created_for_a_named_in_memory_database_or_for_reading(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    open_database(":memory:shared", read_only=False).close()
    with pytest.raises(InputError, match="There is no file"):
        open_database("missing.duckdb")
    assert not list(tmp_path.iterdir())
