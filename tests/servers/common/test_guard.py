"""The statements that clients may run, checked through the PostgreSQL-protocol server."""

import re

import psycopg
import pytest
from serving import (
    fetch_value,
)


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM archive.orders",
        "CREATE TEMP TABLE t AS SELECT 1",
        "CREATE OR REPLACE TEMP MACRO _tabql_session() AS '{}'",
        "SELECT 1; CREATE TEMP MACRO m() AS 1",
        "EXPLAIN ANALYZE CREATE TEMP MACRO m() AS 1",
        "DECLARE c CURSOR FOR CREATE TEMP MACRO m() AS 1",
        "PREPARE p AS SELECT 1",
        "COPY orders TO '{directory}/out.csv'",
        "WITH d AS (COPY orders TO '{directory}/out.csv') SELECT * FROM d",
        "EXPORT DATABASE '{directory}/out'",
        "ATTACH '{directory}/out.duckdb'",
        "ATTACH ':memory:' AS other",
        "LOAD json",
        "PRAGMA enable_profiling",
        "CALL enable_logging()",
        "FROM enable_logging()",
        "SET threads = 1",
        "SET GLOBAL TimeZone = 'Asia/Tokyo'",
        "SET VARIABLE v = 1",
        "RESET enable_external_access",
        "SET SESSION AUTHORIZATION ana",
        "FROM '{directory}/private.csv'",
        "FROM read_text('{directory}/private.csv')",
        "SELECT * FROM pg_class, read_csv('{directory}/private.csv')",
        'SELECT * FROM pg_catalog."{directory}/private.csv"',
        "FROM glob('{directory}/*')",
        "FROM ask('{directory}/private.csv', 'total amount')",
        "FROM ask_table('\"{directory}/private.csv\"', 'total amount')",
        "FROM ask_schema('{directory}/private' || '.csv')",
        "SELECT {udf}history('', '[]')",
        "SELECT ('').\"{UDF}HISTORY\"('[]')",
        "DESCRIBE SELECT 1 WHERE EXISTS (SELECT temp.main._tabql_caller())",
        "FROM query('SELECT 1')",
        "FROM orders, LATERAL system.main.query_table('orders')",
        "FROM json_execute_serialized_sql(json_serialize_sql('SELECT 1'))",
        "SELECT json_serialize_plan('SELECT 1')",
        "FROM run('SELECT 1')",
        "FROM run_too('SELECT 1')",
        "SELECT ask_define('orders', 'big', 'amount > 1')",
        "SELECT ask_verify('orders', 'total amount', 'SELECT 1')",
        "SELECT ask_mark('1', true)",
        "SELECT ask_instruct('orders', 'Amounts are in euros.')",
    ],
)
def test_statement_is_rejected(server, client, tmp_path, sql):
    (tmp_path / "private.csv").write_text("amount\n7\n")
    udf = server.database.extension._prefix
    with pytest.raises(psycopg.Error) as raised:
        client.execute(sql.replace("{directory}", str(tmp_path)).replace("{udf}", udf).replace("{UDF}", udf.upper()))
    assert re.search(
        "read-only|not available on this server|can't be changed|Files can't be read|disabled by configuration",
        str(raised.value),
    )
    assert [path.name for path in tmp_path.iterdir()] == ["private.csv"]


def test_read_only_queries_are_allowed(client):
    assert fetch_value(client, "SELECT count(*) AS pg_count FROM above(20)") == 2
    assert fetch_value(client, "SELECT 1 / 2 AS version") == 0.5
    assert fetch_value(client, "DESCRIBE orders") == fetch_value(client, "SUMMARIZE orders") == "id"
    assert fetch_value(client, "SHOW TABLES") == "customers"
    assert "orders" in client.execute("EXPLAIN SELECT * FROM orders").fetchone()[1].lower()
    assert fetch_value(client, "PIVOT (SELECT region, amount FROM orders) ON region IN ('Alps') USING sum(amount)") == 5
    assert fetch_value(client, "SELECT column_name FROM ask_schema('orders')") == "id"
    assert client.execute("; -- nothing").statusmessage is None
