"""`tabql batch`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from tabql.cli.options import ray_options
from tabql.cli.settings_options import SettingsCommand
from tabql.core.errors import ModelError

if TYPE_CHECKING:
    from tabql.core.settings import Settings


@click.command("batch", cls=SettingsCommand)
@click.argument("questions", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write: .parquet, .csv, .tsv, .json or .jsonl.",
)
@click.option("--table", "tables", multiple=True, help="The table or file for rows that name none. Repeatable.")
@click.option(
    "--database", type=click.Path(exists=True, resolve_path=True), help="The DuckDB file that holds the tables."
)
@ray_options
def command(
    questions: Path,
    out: Path,
    tables: tuple[str, ...],
    database: str | None,
    ray: str | None,
    workers: int,
    settings: "Settings",
) -> None:
    """Answer a CSV, TSV, JSON, JSON Lines or Parquet file of QUESTIONS. The same command resumes a stopped run."""
    from tabql.batch.answers import answer_file
    from tabql.batch.runner import Runner
    from tabql.service.service import Service

    summary = answer_file(Runner(Service(settings), ray, workers), questions, out, tables, database)
    counts = ", ".join(f"{count:,} {status}" for status, count in summary.status_counts.most_common())
    click.echo(f"{out}: {counts or 'no questions'}")
    if reasons := summary.retryable_reasons:
        raise ModelError(
            f"{len(reasons):,} of the questions failed because a request to the model server did: {reasons[0]} "
            "Run the same command to ask them again."
        )
