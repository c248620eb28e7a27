"""The MCP tools, called through the SDK's client."""

import json

import anyio
import duckdb
import openpyxl
import pytest
from mcp import Client
from serving import REGION_QUESTION, REGION_TOTALS, TOTAL_QUESTION, GatedModel, create_shop, wait_until

from tabql.core.errors import InputError
from tabql.core.settings import load_settings
from tabql.servers.mcp.results import MAX_RESULT_BYTES
from tabql.servers.mcp.server import create_server
from tabql.servers.mcp.sources import SandboxProvider
from tabql.service.service import Service

pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def model():
    return GatedModel()


@pytest.fixture
def shop(tmp_path):
    return create_shop(tmp_path)


@pytest.fixture
def connect(model):
    def create_client(*paths, tables=(), max_rows=100, **settings):
        service = Service(load_settings(effort="fast", **settings), model)
        return Client(create_server(service, list(map(str, paths)), tables, max_rows))

    return create_client


async def call_tool(client, name, **arguments):
    result = await client.call_tool(name, arguments)
    assert not result.is_error, result.content
    assert json.loads(result.content[0].text) == result.structured_content
    return result.structured_content


async def get_tool_error(client, name, **arguments):
    result = await client.call_tool(name, arguments)
    assert result.is_error
    return result.content[0].text


async def test_tools_are_read_only_and_state_their_limits(connect, shop):
    async with connect(shop, max_rows=7) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    assert sorted(tools) == ["ask", "describe_table", "list_tables"]
    assert all(tool.annotations.read_only_hint and " 7 " in tool.description for tool in tools.values())
    assert {"confidence", "sql", "status", "truncation"} <= set(tools["ask"].output_schema["properties"])


async def test_ask_returns_confidence_and_sql_that_reproduces_the_value(connect, shop):
    async with connect(shop) as client:
        result = await call_tool(client, "ask", question=TOTAL_QUESTION, tables=["Orders"])
        unsure = await call_tool(client, "ask", question=TOTAL_QUESTION, tables=["orders"], min_confidence=1)
    assert (result["value"], result["status"], result["truncation"]) == (70, "answered", None)
    assert 0.5 <= result["confidence"] < 1
    assert unsure["status"] == "unsure"
    with duckdb.connect(shop) as connection:
        assert connection.sql(result["sql"]).fetchall() == [(70,)]


async def test_ask_uses_all_tables_by_default(connect, shop, model):
    model.script = {"": "select sum(credit) from customers"}
    async with connect(shop) as client:
        assert float((await call_tool(client, "ask", question="What is the total credit?"))["value"]) == 12.5


async def test_ask_truncates_rows_and_says_so(connect, shop):
    async with connect(shop, max_rows=2) as client:
        result = await call_tool(client, "ask", question=REGION_QUESTION, tables=["orders"])
    assert [tuple(row.values()) for row in result["value"]] == REGION_TOTALS[:2]
    assert result["row_count"] == 3
    assert "first 2 of 3 rows" in result["truncation"]


@pytest.mark.parametrize(
    "sql, expected", [("select body from t", "first 1 of 3"), ("select string_agg(body) from t", "omitted")]
)
async def test_ask_truncates_long_cells_and_says_so(connect, tmp_path, model, sql, expected):
    path = create_shop(tmp_path, "CREATE TABLE notes AS SELECT repeat('x', 30000) || range AS body FROM range(3)")
    model.script = {"": sql}
    async with connect(path) as client:
        result = await call_tool(client, "ask", question="What are the bodies?")
    assert expected in result["truncation"]
    assert len(json.dumps(result)) < MAX_RESULT_BYTES


async def test_large_decimal_keeps_its_digits(connect, tmp_path):
    path = create_shop(tmp_path, "CREATE TABLE orders AS SELECT 12345678901234567890.12 AS amount")
    async with connect(path) as client:
        assert (await call_tool(client, "ask", question=TOTAL_QUESTION))["value"] == "12345678901234567890.12"


async def test_list_tables_is_paginated(connect, shop):
    async with connect(shop, tables=["main", "archive.orders"], max_rows=3) as client:
        first = await call_tool(client, "list_tables")
        second = await call_tool(client, "list_tables", offset=first["next_offset"])
    names = [table["name"] for table in first["tables"] + second["tables"]]
    assert names == ["customers", "large", "orders", "archive.orders"]
    assert (first["table_count"], second["next_offset"]) == (4, None)
    assert first["tables"][2]["columns"] == ["id", "region", "customer", "amount"]


async def test_describe_table_returns_profile_and_comments(connect, shop):
    async with connect(shop, max_rows=3) as client:
        table = await call_tool(client, "describe_table", table="orders")
        [amount] = (await call_tool(client, "describe_table", table="orders", offset=3))["columns"]
    assert (table["row_count"], table["description"], table["next_offset"]) == (4, "One row per order", 3)
    assert "Nordics" in table["columns"][1]["frequent_values"]
    assert (amount["type"], amount["description"], float(amount["maximum"])) == ("DOUBLE", "In euros", 30)


async def test_describe_table_has_no_cell_values_without_send_values(connect, shop):
    async with connect(shop, send_values=False) as client:
        table = await call_tool(client, "describe_table", table="orders")
    assert len(table["columns"]) == 4
    assert "Nordics" not in json.dumps(table)


async def test_only_exposed_tables_can_be_named(connect, shop, tmp_path, model):
    (tmp_path / "private.csv").write_text("amount\n7\n")
    async with connect(shop, tables=["orders"]) as client:
        for name in ("customers", "archive.orders", "main", str(tmp_path / "private.csv")):
            assert "no table named" in await get_tool_error(client, "describe_table", table=name)
            assert "no table named" in await get_tool_error(client, "ask", question=TOTAL_QUESTION, tables=[name])
        for sql in ("select sum(credit) from customers", f"select sum(amount) from '{tmp_path}/private.csv'"):
            model.script = {"": sql}
            assert (await call_tool(client, "ask", question=f"Run {sql}"))["value"] not in (7, 12.5, "12.50")


async def test_view_over_file_is_listed_with_its_error(connect, tmp_path):
    (tmp_path / "private.csv").write_text("amount\n7\n")
    path = create_shop(
        tmp_path, f"CREATE TABLE t AS SELECT 1 AS amount; CREATE VIEW v AS FROM '{tmp_path}/private.csv'"
    )
    async with connect(path) as client:
        table, view = (await call_tool(client, "list_tables"))["tables"]
        assert table["error"] is None and "disabled by configuration" in view["error"]
        assert "disabled by configuration" in await get_tool_error(client, "describe_table", table="v")
        assert (await call_tool(client, "ask", question=TOTAL_QUESTION))["value"] == 1


@pytest.mark.parametrize(
    "source",
    ["plain.csv", "plain[1].csv", "utf16.csv", "parts/*.csv", "book.xlsx#Sales", "a.parquet", "link/*.csv", "link.csv"],
)
async def test_data_file_is_readable_and_no_other_file_is(connect, tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "parts").mkdir()
    for name in ("plain.csv", "plain[1].csv", "plain1.csv", "parts/a.csv", "parts/other.txt"):
        (tmp_path / name).write_text("region,amount\nAlps,7\n")
    (tmp_path / "link").symlink_to("parts")
    (tmp_path / "link.csv").symlink_to("utf16.csv")
    (tmp_path / "utf16.csv").write_text("region,amount\nAlps,7\n", "utf-16")
    duckdb.connect().execute("COPY (FROM 'plain.csv') TO 'a.parquet'")
    workbook = openpyxl.Workbook()
    workbook.active.title = "Sales"
    for row in (["region", "amount"], ["Alps", 7]):
        workbook.active.append(row)
    workbook.save("book.xlsx")
    async with connect(source) as client:
        [table] = (await call_tool(client, "list_tables"))["tables"]
        assert (await call_tool(client, "describe_table", table=table["name"]))["row_count"] == 1
        assert (await call_tool(client, "ask", question=TOTAL_QUESTION))["value"] == 7
    with SandboxProvider([source], [], lambda database: database).acquire_sandbox() as sandbox:
        for name in ("plain1.csv", "parts/other.txt"):
            with pytest.raises(duckdb.PermissionException):
                sandbox.database.fetch_rows("FROM read_csv(?)", str(tmp_path / name))


async def test_sources_can_change_between_calls(connect, shop, tmp_path):
    (tmp_path / "1.csv").write_text("amount\n7\n")
    async with connect(shop) as database_client, connect(tmp_path / "*.csv") as file_client:
        for expected_total, expected_file_total in ((70, 7), (170, 10)):
            result = await call_tool(database_client, "ask", question=TOTAL_QUESTION, tables=["orders"])
            assert result["value"] == expected_total
            assert (await call_tool(file_client, "ask", question=TOTAL_QUESTION))["value"] == expected_file_total
            (tmp_path / "2.csv").write_text("amount\n3\n")
            with duckdb.connect(shop) as connection:
                connection.execute("INSERT OR IGNORE INTO orders VALUES (5, 'Alps', 'Cy', 100)")


async def test_slow_question_blocks_no_other_tool_and_can_be_cancelled(connect, shop, model):
    async with connect(shop) as client:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(client.call_tool, "ask", {"question": "total amount, slowly", "tables": ["orders"]})
            await anyio.to_thread.run_sync(wait_until, lambda: model.blocked)
            assert (await call_tool(client, "list_tables"))["table_count"] == 3
            tasks.cancel_scope.cancel()
        await anyio.to_thread.run_sync(wait_until, lambda: not model.blocked)
        assert (await call_tool(client, "ask", question=TOTAL_QUESTION, tables=["orders"]))["value"] == 70


@pytest.mark.parametrize(
    "source, message",
    [("missing.csv", "no file"), ("missing.duckdb", "no file"), ("http://127.0.0.1:1/a.csv", "local files only")],
)
def test_unreadable_source_is_reported_at_startup(connect, source, message):
    with pytest.raises(InputError, match=message):
        connect(source)
