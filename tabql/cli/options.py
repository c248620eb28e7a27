"""The options that several commands share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from tabql.core.settings import Settings
    from tabql.service.service import Service

Command = Callable[..., Any]

tables_option = click.option(
    "--table", "tables", multiple=True, help="A table of a DuckDB file; all of them if left out. Repeatable."
)


def with_cases(command: Command) -> Command:
    """Add the argument and options that choose labelled questions, and pass them on as `cases`."""

    @click.argument("questions", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
    @click.option(
        "--database", type=click.Path(exists=True), help="The DuckDB file that holds the tables of your own questions."
    )
    @click.option("--split", help="The split to use, where the questions have one.")
    @click.option("--type", "answer_type", help="One answer type only; for Spider, `single` or `several` tables.")
    @click.option("--limit", type=click.IntRange(1), help="A seeded sample of this many from each source.")
    @click.option("--per-table", type=click.IntRange(1), help="Sample by table, this many from each.")
    @click.option("--seed", default=0, help="Chooses the sample.")
    @wraps(command)
    def run_command(
        questions: tuple[Path, ...],
        database: str | None,
        split: str | None,
        answer_type: str | None,
        limit: int | None,
        per_table: int | None,
        seed: int,
        **arguments: Any,
    ) -> Any:
        from tabql.batch.cases import sample_cases
        from tabql.evaluation.load import load_cases

        command_name = click.get_current_context().info_name
        split = split or ("dev" if command_name == "eval" else "train")
        database = database and str(Path(database).resolve())
        cases = [
            case
            for path in questions
            for case in sample_cases(load_cases(path, split, answer_type, database), limit, seed, per_table)
        ]
        if command_name != "data" and not all(case.question for case in cases):
            raise click.UsageError(f"`tabql {command_name}` takes labelled questions, and was given a table.")
        return command(cases=cases, **arguments)

    return run_command


record_option = click.option(
    "--record",
    "record_path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Store completions in this file, and replay those that it already has.",
)


def ray_options(command: Command) -> Command:
    help_text = "Run on Ray Data: on the cluster at ADDRESS, or on a local one."
    command = click.option(
        "--workers", default=2, type=click.IntRange(1), show_default=True, help="Worker processes under --ray."
    )(command)
    return click.option("--ray", is_flag=False, flag_value="local", metavar="[ADDRESS]", help=help_text)(command)


def create_evaluation_service(settings: "Settings", record_path: Path | None) -> "Service":
    """Return a service that uses neither the query cache nor the history."""
    from tabql.models.recorded import RecordedModel
    from tabql.service.service import Service

    service = Service(settings.with_overrides(history=False, memory=False))
    if record_path is None:
        return service
    models = (service.models.main, service.models.reasoning, service.models.draft)
    return Service(service.settings, *(model and RecordedModel(model, record_path) for model in models))
