"""The `tabql mcp` command, as a subprocess on stdio."""

import sys

import anyio
from click.testing import CliRunner
from mcp import Client, StdioServerParameters

from tabql.cli.mcp import command


def test_command_serves_tools_on_stdio_without_loading_a_model(tmp_path, home):
    (tmp_path / "orders.csv").write_text("region,amount\nAlps,7\n")
    arguments = ["-m", "tabql", "mcp", str(tmp_path / "orders.csv"), "--home", str(home)]

    async def call_tools():
        async with Client(StdioServerParameters(command=sys.executable, args=arguments)) as client:
            return await client.call_tool("list_tables"), await client.call_tool("describe_table", {"table": "orders"})

    tables, table = (result.structured_content for result in anyio.run(call_tools))
    assert tables["tables"] == [{"name": "orders", "column_count": 2, "columns": ["region", "amount"], "error": None}]
    assert table["row_count"] == 1


def test_source_is_required():
    result = CliRunner().invoke(command, [])
    assert result.exit_code == 2 and "SOURCE" in result.output
