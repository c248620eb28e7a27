"""The locks on the DuckDB instance, which apply even without the SQL guard."""

import duckdb
import psycopg
import pytest
from serving import (
    fetch_value,
    run_server,
)


def test_both_instances_are_locked(server, tmp_path):
    for connection in (server.database.connection, server.database.catalog.connection):
        for sql in (f"COPY (SELECT 1) TO '{tmp_path}/out.csv'", "SET enable_external_access = true", "SET threads = 1"):
            with connection.cursor() as cursor, pytest.raises(duckdb.Error, match=r"disabled|locked"):
                cursor.execute(sql)


@pytest.mark.parametrize("sql", ["SELECT 1", "CREATE VIEW v AS FROM '{directory}/private.csv'"])
def test_empty_database_and_view_over_file_are_served_without_file_access(tmp_path, sql):
    (tmp_path / "private.csv").write_text("amount\n7\n")
    with run_server(tmp_path, sql.format(directory=tmp_path)) as server, server.connect() as client:
        assert fetch_value(client, "SELECT count(*) FROM information_schema.tables") == sql.count("VIEW")
        with pytest.raises(psycopg.Error, match=r"does not exist|disabled by configuration"):
            client.execute("FROM v")
