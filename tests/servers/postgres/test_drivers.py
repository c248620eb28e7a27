"""Real drivers read the catalog and ask questions."""

import datetime as dt
import os
import shutil
import subprocess
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import psycopg2
import pytest
import sqlalchemy as sa
from serving import (
    REGION_QUESTION,
    REGION_TOTALS,
    TOTAL_QUESTION,
)

JDBC_JAR = Path("/usr/share/java/postgresql.jar")


ODBC_DRIVER = "PostgreSQL Unicode"


@pytest.fixture
def run_psql(server):
    if not shutil.which("psql"):
        pytest.skip("psql is not installed (Debian: postgresql-client)")

    def run_commands(*commands):
        address = f"postgresql://tabql@127.0.0.1:{server.port}/shop"
        arguments = ["psql", "-X", address, *(f"--command={command}" for command in commands)]
        process = subprocess.run(arguments, env=os.environ | {"PGPASSWORD": "secret"}, capture_output=True, text=True)
        assert (process.returncode, process.stderr) == (0, "")
        return " ".join(process.stdout.split())

    return run_commands


def test_psql_lists_objects(run_psql):
    assert "main | customers | table | tabql main | orders | table | tabql (2 rows)" in run_psql(r"\dt")
    assert "main | large | view" in run_psql(r"\d")
    assert "archive | many | table" in run_psql(r"\dt archive.*")
    assert "One row per order" in run_psql(r"\dt+")
    assert "archive | tabql main | tabql (2 rows)" in run_psql(r"\dn")
    assert "shop | tabql | UTF8" in run_psql(r"\l")
    assert "pg_default" in run_psql(r"\l+")
    assert run_psql(r"\copy archive.orders to stdout csv header") == "amount,mood 1000.0,glad"
    assert "(0 rows)" in run_psql(r"\df", r"\di", r"\du", r"\dv")


def test_psql_describes_tables(run_psql):
    customers = run_psql(r"\d customers")
    for line in ("Signed Up | date | | not null", "credit | numeric(9,2)", "tags | text[]", "address | json"):
        assert line in customers
    assert "PRIMARY KEY, btree (name)" in customers
    assert 'Referenced by: TABLE "orders"' in customers
    orders = run_psql(r"\d+ orders")
    assert "In euros" in orders
    assert "FOREIGN KEY (customer) REFERENCES customers(name)" in orders
    assert "View definition: SELECT * FROM orders WHERE" in run_psql(r"\d+ large")


def test_psql_asks(run_psql):
    assert "70 | answered" in run_psql(f"SELECT answer, status FROM ask('orders', '{TOTAL_QUESTION}')")
    assert "Nordics | 40.0 (3 rows)" in run_psql(f"SELECT 'é;'; /* ; */ FROM ask_table('orders', '{REGION_QUESTION}');")


def test_psycopg_asks_with_parameters(client):
    for _ in range(7):  # From the sixth run on it is a prepared statement.
        cursor = client.execute("SELECT * FROM ask(%s, %s, min_confidence := %s)", ["orders", TOTAL_QUESTION, 0.1])
        answer, confidence, status, _, value, *_ = cursor.fetchone()
        assert (answer, type(confidence), status, value) == ("70", float, "answered", 70)
        assert (
            client.execute("SELECT * FROM ask_table(%s, %s)", ["orders", REGION_QUESTION]).fetchall() == REGION_TOTALS
        )
    assert client.execute("SELECT ask(%s, %s)", [["orders"], TOTAL_QUESTION]).fetchone()[0]["value"] == 70
    assert client.execute("SELECT count(*) FROM orders WHERE region = ANY(%s)", [["Alps", "x,y"]]).fetchone() == (1,)
    assert client.execute("SELECT ask_number(%s, %s)", ["orders", None]).fetchall() == [(None,)]


def test_psycopg2(server):
    with closing(psycopg2.connect(**server.get_options())) as client, client.cursor() as cursor:
        cursor.execute("SELECT answer, value FROM ask(%s, %s)", ["orders", TOTAL_QUESTION])
        assert cursor.fetchall() == [("70", 70)]
        cursor.execute("SELECT * FROM ask_table(%s, %s) WHERE total > %s", ["orders", REGION_QUESTION, 5])
        assert cursor.fetchall() == REGION_TOTALS[1:]
        values = (dt.date(2024, 1, 2), dt.timedelta(days=1, seconds=2), ["a", "b"], "it's \\", Decimal("1.50"))
        cursor.execute("SELECT %s, %s, %s, %s, %s, %s", [*values, b"\x00\xff"])
        *row, blob = cursor.fetchone()
        assert (tuple(row), bytes(blob)) == (values, b"\x00\xff")
        with client.cursor("paged") as paged:
            paged.execute("SELECT * FROM range(5000)")
            assert [n for (n,) in paged] == list(range(5000))


@pytest.mark.parametrize("driver", ["psycopg", "psycopg2"])
def test_sqlalchemy_reflects_and_asks(server, driver):
    engine = sa.create_engine(f"postgresql+{driver}://tabql:secret@127.0.0.1:{server.port}/shop", poolclass=sa.NullPool)
    with engine.connect() as connection:
        inspector, metadata = sa.inspect(connection), sa.MetaData()
        assert {"main", "archive"} <= set(inspector.get_schema_names())
        assert inspector.get_view_names() == ["large"]
        assert sorted(inspector.get_table_names("archive")) == ["many", "orders"]
        metadata.reflect(connection, views=True)
        assert sorted(metadata.tables) == ["customers", "large", "orders"]
        customers, orders = metadata.tables["customers"], metadata.tables["orders"]
        assert [str(column.type) for column in customers.c] == ["TEXT", "DATE", "NUMERIC(9, 2)", "ARRAY", "JSON"]
        assert [column.name for column in orders.primary_key] == ["id"]
        assert (orders.comment, orders.c.amount.comment) == ("One row per order", "In euros")
        joined = sa.select(customers.c.address).join(orders).where(orders.c.id == 1, orders.c.region == "Nordics")
        assert connection.scalar(joined) == {"city": "São Paulo"}
        result = connection.execute(sa.text("SELECT * FROM ask_table(:t, :q)"), {"t": "orders", "q": REGION_QUESTION})
        assert result.all() == REGION_TOTALS


def test_jdbc(server):
    if not (shutil.which("javac") and JDBC_JAR.exists()):
        pytest.skip("a JDK or pgJDBC is not installed (Debian: default-jdk-headless, libpostgresql-jdbc-java)")
    source, address = Path(__file__).parent / "Client.java", f"jdbc:postgresql://127.0.0.1:{server.port}/shop"
    command = [
        "java",
        "-Dfile.encoding=UTF-8",
        "-Dstdout.encoding=UTF-8",
        "-Duser.timezone=Europe/Oslo",
        "-cp",
        JDBC_JAR,
    ]
    process = subprocess.run([*command, source, address], capture_output=True, encoding="utf-8")
    assert process.returncode == 0, process.stderr
    lines = process.stdout.splitlines()
    assert "numeric" in lines.pop(9)
    assert lines == [
        "session: shop main true 2 255 true",
        "catalogs: shop",
        "schemas: archive, information_schema, main, pg_catalog",
        "tables: customers TABLE null, orders TABLE One row per order, large VIEW null",
        "columns: name text NO, Signed Up date NO, credit numeric YES, tags _text YES, address json YES",
        "digits: 9 2",
        "primary: id 1",
        "imported: customer customers name",
        "indexes: id false",
        "functions: ",
        "procedures: ",
        "privileges: ",
        *[
            "ask: 70 answered",
            "ask_table: Alps 5.0, Iberia 25.0, Nordics 40.0",
            'typed: 2021-03-04 12.50 {"city":"São Paulo"}',
        ]
        * 7,
        "other columns: 1 70.0",
        "between: 1",
        f"paged: {sum(range(5000))}",
    ]


@pytest.mark.parametrize("options", ["", "UseDeclareFetch=1;Fetch=2"])
def test_odbc(server, options):
    pyodbc = pytest.importorskip("pyodbc", reason="unixODBC is not installed", exc_type=ImportError)
    if ODBC_DRIVER not in pyodbc.drivers():
        pytest.skip("psqlODBC is not installed (Debian: odbc-postgresql)")
    address = f"Driver={ODBC_DRIVER};Server=127.0.0.1;Port={server.port};Database=shop;Uid=tabql;Pwd=secret;{options}"
    with closing(pyodbc.connect(address)) as client:
        cursor = client.cursor()

        def fetch_rows(sql, *parameters):
            return [tuple(row) for row in cursor.execute(sql, *parameters).fetchall()]

        assert [row.table_name for row in cursor.tables(schema="main")] == ["customers", "large", "orders"]
        columns = [(row.column_name, row.type_name) for row in cursor.columns("orders", schema="main")]
        assert columns == [("id", "int4"), ("region", "text"), ("customer", "text"), ("amount", "float8")]
        assert [row.column_name for row in cursor.primaryKeys("orders", schema="main")] == ["id"]
        assert [row[2] for row in cursor.foreignKeys(foreignTable="orders", foreignSchema="main")] == ["customers"]
        assert [row.column_name for row in cursor.statistics("orders", schema="main")] == ["id"]
        assert fetch_rows("SELECT answer, status FROM ask(?, ?)", "orders", TOTAL_QUESTION) == [("70", "answered")]
        assert fetch_rows("SELECT * FROM ask_table(?, ?)", "orders", REGION_QUESTION) == REGION_TOTALS
        typed = (dt.date(2021, 3, 4), Decimal("12.50"))
        assert fetch_rows('SELECT "Signed Up", credit FROM customers WHERE "Signed Up" = ? AND credit = ?', *typed) == [
            typed
        ]
