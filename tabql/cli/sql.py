import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tabql.cli.settings_options import SettingsCommand
from tabql.core.errors import InputError, unwrap_udf_error

if TYPE_CHECKING:
    from tabql.core.settings import Settings


@click.command("sql", cls=SettingsCommand)
@click.argument("arguments", nargs=-1, metavar="[DATABASE] [SQL]")
@click.option("-f", "--file", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Run this script.")
@click.option("-d", "--database", type=click.Path(dir_okay=False), help="A DuckDB file; in memory if left out.")
@click.option("--read-only", is_flag=True, help="Open the database for reading only.")
@click.option("--json", "as_json", is_flag=True, help="Print each result as a JSON array of rows.")
def command(
    arguments: tuple[str, ...],
    file: Path | None,
    database: str | None,
    read_only: bool,
    as_json: bool,
    settings: "Settings",
) -> None:
    """Run SQL with ask() available: from an argument, a .sql file, standard input or a prompt."""
    from tabql.catalog.sources import is_database_file, open_database
    from tabql.extension.register import Extension
    from tabql.service.service import Service

    script = None
    for argument in arguments:
        if is_database_file(argument) and not database:
            database = argument
        elif argument.endswith(".sql") and not file:
            file = Path(argument)
        elif script is None and not file:
            script = argument
        else:
            raise click.UsageError("Give one database and one piece of SQL at most.")
    if file:
        script = file.read_text("utf-8-sig")
    with open_database(database, read_only) as connection:
        Extension(connection, Service(settings)).install(connection)
        if script is None and sys.stdin.isatty():
            _run_interactive(connection, as_json)
        else:
            _run_script(connection, sys.stdin.read() if script in (None, "-") else script, as_json)


def _run_script(connection: Any, script: str, as_json: bool) -> None:

    import duckdb

    from tabql.cli.show import print_rows
    from tabql.core.result import Result
    from tabql.utils.text import format_json

    try:
        for statement in connection.extract_statements(script):
            if (relation := connection.sql(statement.query)) is None:
                continue
            result = Result.from_arrow(relation.to_arrow_table())
            if result.columns in (("Count",), ("Success",)) and statement.type != duckdb.StatementType.SELECT:
                continue
            if as_json:
                click.echo(format_json(result.records))
            else:
                print_rows(result.columns, result.rows)
    except (duckdb.Error, OSError) as error:
        raise InputError(unwrap_udf_error(error)) from error


def _run_interactive(connection: Any, as_json: bool) -> None:
    from tabql.cli.repl import run_repl

    click.echo("End each statement with a semicolon. Ctrl-C stops one, and Ctrl-D leaves.", err=True)
    lines: list[str] = []

    def handle_line(line: str) -> None:
        lines.append(line)
        if line.rstrip().endswith(";"):
            script = "\n".join(lines)
            lines.clear()
            _run_script(connection, script, as_json)

    run_repl(lambda: "   ... " if lines else "tabql> ", handle_line, lines.clear)
