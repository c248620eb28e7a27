import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tabql.cli.options import tables_option
from tabql.cli.settings_options import SettingsCommand

if TYPE_CHECKING:
    from tabql.core.settings import Settings
    from tabql.database.connection import Database
    from tabql.service.service import Service
    from tabql.service.trace import Trace


@click.command("ask", cls=SettingsCommand)
@click.argument("source", type=click.Path())
@click.argument("question", required=False)
@tables_option
@click.option("--also", multiple=True, type=click.Path(), help="Another file to join with. Repeatable.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--chart", is_flag=True, help="Draw a table answer as bars.")
@click.option(
    "--chart-file", type=click.Path(dir_okay=False, path_type=Path), help="Save a plot of the answer: PNG, SVG or PDF."
)
def command(
    source: str,
    question: str | None,
    tables: tuple[str, ...],
    also: tuple[str, ...],
    as_json: bool,
    chart: bool,
    chart_file: Path | None,
    settings: "Settings",
) -> None:
    """Answer QUESTION about SOURCE: a data file, a glob or a DuckDB file. Without QUESTION, hold a conversation."""
    from tabql.catalog.sources import open_sources
    from tabql.cli.show import print_answer
    from tabql.service.service import Service

    if chart_file and chart_file.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise click.BadParameter("The name must end in .png, .svg or .pdf.", param_hint="--chart-file")

    def print_trace(trace: "Trace") -> None:
        if as_json:
            click.echo(trace.answer.to_json())
        else:
            print_answer(trace, chart)
        if chart_file:
            trace.answer.chart().savefig(chart_file)

    with open_sources([source, *also], tables) as (database, names):
        if question is None:
            _run_conversation(Service(settings), database, names, print_trace)
        else:
            if settings.quick_start is None and settings.effort != "thorough":
                settings = settings.with_overrides(quick_start=True)
            print_trace(Service(settings).ask(database, names, question))


def _run_conversation(
    service: "Service", database: "Database", names: list[str], print_trace: Callable[["Trace"], None]
) -> None:
    from dataclasses import replace

    from tabql.catalog.resolver import resolve_sources
    from tabql.cli.repl import run_repl
    from tabql.core.cancellation import CancellationToken
    from tabql.service.conversation import rewrite_follow_up

    table_names = ", ".join(source.name for source in resolve_sources(database, names))
    click.echo(f"Ask about {table_names}. `right` or `wrong` marks the last answer; Ctrl-D leaves.", err=True)
    previous, last_id = None, None

    def handle_line(line: str) -> None:
        nonlocal previous, last_id
        if line.strip() in ("right", "wrong"):
            click.echo(service.mark_answer(last_id or "", line.strip() == "right"), err=True)
        elif line.strip():
            cancel = CancellationToken()
            previous = rewrite_follow_up(line.strip(), previous, service.model, cancel)
            if previous != line.strip():
                click.echo(f"Read as: {previous}", err=True)
            trace = service.ask(replace(database, cancel=cancel), names, previous)
            last_id = trace.answer.id
            print_trace(trace)

    run_repl(lambda: "? " if sys.stdin.isatty() else "", handle_line)
