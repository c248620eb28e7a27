from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tabql.cli.options import Command, create_evaluation_service, ray_options, record_option, with_cases
from tabql.cli.settings_options import SettingsCommand
from tabql.training.options import DataOptions, RlOptions, SftOptions, SplitOptions, find_range_error

if TYPE_CHECKING:
    from tabql.batch.cases import Case
    from tabql.core.settings import Settings

_EXISTING_DIRECTORY = click.Path(exists=True, file_okay=False, path_type=Path)
_OUTPUT_DIRECTORY = click.Path(file_okay=False, path_type=Path)
_data_argument = click.argument("data", type=_EXISTING_DIRECTORY)
_out_option = click.option(
    "--out", "output_directory", required=True, type=_OUTPUT_DIRECTORY, help="The directory to write."
)


def _with_options(options_type: Any, *shared_names: str) -> Callable[[Command], Command]:
    """Add a flag for each field of `options_type` that is not in `shared_names`, and pass all on as `options`."""

    def decorate_command(command: Command) -> Command:
        own_fields = [field for field in fields(options_type) if field.name not in shared_names]

        @wraps(command)
        def run_command(**arguments: Any) -> Any:
            values = {field.name: arguments.pop(field.name) for field in own_fields}
            options = options_type(**values, **{name: arguments[name] for name in shared_names})
            if range_error := find_range_error(options):
                raise click.UsageError(range_error[1])
            return command(options=options, **arguments)

        for field in reversed(own_fields):
            name = field.name.replace("_", "-")
            flag = f"--{name}/--no-{name}" if field.type is bool else f"--{name}"
            add_option = click.option(flag, default=field.default, show_default=True, help=field.metadata["help"])
            run_command = add_option(run_command)
        return run_command

    return decorate_command


@click.group("train")
def command() -> None:
    """Train a model on your own questions and tables."""


@command.command("data", cls=SettingsCommand)
@_with_options(DataOptions, "seed")
@with_cases
@_out_option
@record_option
@ray_options
def run_data_command(
    cases: list["Case"],
    output_directory: Path,
    record_path: Path | None,
    ray: str | None,
    workers: int,
    options: DataOptions,
    settings: "Settings",
) -> None:
    """Make examples from QUESTIONS, or from the tables of a data or DuckDB file. --model is the teacher."""
    from tabql.batch.runner import Runner
    from tabql.training.data import make_data
    from tabql.training.data_directory import DataDirectory

    runner = Runner(create_evaluation_service(settings, record_path), ray, workers)
    click.echo(make_data(runner, cases, DataDirectory(output_directory), options))


@command.command("sft", cls=SettingsCommand)
@_data_argument
@_out_option
@_with_options(SftOptions)
def run_sft_command(data: Path, output_directory: Path, options: SftOptions, settings: "Settings") -> None:
    """Fine-tune --model on the examples in DATA."""
    from tabql.training.data_directory import DataDirectory
    from tabql.training.stages import run_sft_stage

    run_sft_stage(settings, DataDirectory(data), output_directory, options)


@command.command("split", cls=SettingsCommand)
@_data_argument
@_with_options(SplitOptions)
def run_split_command(data: Path, options: SplitOptions, settings: "Settings") -> None:
    """Divide the questions in DATA into easy and hard for --model."""
    from tabql.training.data_directory import DataDirectory
    from tabql.training.split import split_questions

    click.echo(split_questions(create_evaluation_service(settings, None), DataDirectory(data), options))


@command.command("rl", cls=SettingsCommand)
@_data_argument
@_out_option
@_with_options(RlOptions)
def run_rl_command(data: Path, output_directory: Path, options: RlOptions, settings: "Settings") -> None:
    """Improve --model with GRPO, on the easy and then the hard questions in DATA."""
    from tabql.training.data_directory import DataDirectory
    from tabql.training.stages import run_rl_stage

    run_rl_stage(settings, DataDirectory(data), output_directory, options)


@command.command("run")
@click.argument("recipe_path", metavar="RECIPE", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--out", "output_directory", type=_OUTPUT_DIRECTORY, help="The directory to write; runs/NAME by default.")
@click.option("--data", type=_EXISTING_DIRECTORY, help="The directory of the recipe's questions; its own by default.")
def run_recipe_command(recipe_path: Path, output_directory: Path | None, data: Path | None) -> None:
    """Run every stage of a RECIPE, calibrate, and compare the new model with the old."""
    from tabql.training.recipe import read_recipe
    from tabql.training.recipe_runner import run_recipe

    recipe = read_recipe(recipe_path)
    question_paths = [(data or recipe_path.parent) / name for name in recipe.questions]
    click.echo(run_recipe(recipe, question_paths, output_directory or Path("runs", recipe_path.stem)))
