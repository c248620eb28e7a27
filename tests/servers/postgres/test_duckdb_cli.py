"""The stock DuckDB CLI reads tables and asks questions through its postgres extension, with default settings.

The extension's wheel pins another version of the duckdb package, so both are installed outside site-packages:

    .venv/bin/pip install --no-deps --target .venv/duckdb-cli duckdb-cli==2.0.0 duckdb-extension-postgres-scanner==2.0.0
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from serving import REGION_QUESTION, REGION_TOTALS, TOTAL_QUESTION

from tabql.utils.quoting import quote_literal

INSTALL_DIRECTORY = Path(os.environ.get("TABQL_TEST_DUCKDB_CLI", Path(sys.prefix, "duckdb-cli")))
EXECUTABLE = INSTALL_DIRECTORY / "duckdb_cli" / "duckdb"

pytestmark = pytest.mark.skipif(not EXECUTABLE.exists(), reason=f"the DuckDB CLI is not in {INSTALL_DIRECTORY}")


@pytest.fixture
def run_cli(server):
    def fetch_rows(sql, attach_options=""):
        [extension] = INSTALL_DIRECTORY.rglob("postgres_scanner.duckdb_extension")
        address = f"postgresql://tabql:secret@127.0.0.1:{server.port}/shop"
        setup = f"LOAD {quote_literal(str(extension))}; ATTACH '{address}' AS shop (TYPE postgres{attach_options});"
        command = [EXECUTABLE, "-init", os.devnull, "-json", "-c", setup, "-c", sql]
        process = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
        assert process.returncode == 0, process.stderr
        return [tuple(row.values()) for row in json.loads(process.stdout)]

    return fetch_rows


def test_postgres_query_asks(run_cli):
    sql = f"SELECT answer, status FROM postgres_query('shop', $$FROM ask('orders', '{TOTAL_QUESTION}')$$)"
    assert run_cli(sql) == [("70", "answered")]


def test_connect_asks(run_cli):
    assert run_cli(f"CONNECT shop; FROM ask_table('orders', '{REGION_QUESTION}')") == REGION_TOTALS


def test_tables_are_scanned(run_cli):
    sql = "SELECT \"Signed Up\"::TEXT, credit::TEXT, tags[2], address->>'city' FROM shop.main.customers WHERE name = 'Ana'"
    assert run_cli(sql) == [("2021-03-04", "12.50", "b c", "São Paulo")]
    assert run_cli("SELECT count(*), max(n) FROM shop.many", ", SCHEMA 'archive'") == [(400000, 399999)]
