from typing import TYPE_CHECKING

import click

from tabql.cli.options import tables_option
from tabql.cli.settings_options import SettingsCommand
from tabql.core.errors import InputError

if TYPE_CHECKING:
    from tabql.core.settings import Settings


@click.command("mcp", cls=SettingsCommand)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=click.Path())
@tables_option
@click.option(
    "--max-rows",
    default=100,
    type=click.IntRange(1),
    show_default=True,
    help="The maximum number of rows in a tool's result.",
)
def command(sources: tuple[str, ...], tables: tuple[str, ...], max_rows: int, settings: "Settings") -> None:
    """Serve each SOURCE (a data file, a glob or a DuckDB file) to an agent, read-only, as an MCP server on stdio."""
    from tabql.service.service import Service

    try:
        from tabql.servers.mcp.server import create_server
    except ModuleNotFoundError as error:
        raise InputError(f"The MCP server needs {error.name}. Install the `mcp` extra.") from error
    # The model loads on the first question, since clients time out if the handshake is slow.
    create_server(Service(settings), sources, tables, max_rows).run("stdio")
