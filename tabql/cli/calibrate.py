from pathlib import Path
from typing import TYPE_CHECKING

import click

from tabql.cli.options import create_evaluation_service, record_option, with_cases
from tabql.cli.settings_options import SettingsCommand

if TYPE_CHECKING:
    from tabql.batch.cases import Case
    from tabql.core.settings import Settings


@click.command("calibrate", cls=SettingsCommand)
@with_cases
@click.option(
    "--out",
    "output_directory",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write to this directory instead of TABQL_HOME. A calibration in the model's own directory is used too.",
)
@record_option
def command(cases: list["Case"], output_directory: Path | None, record_path: Path | None, settings: "Settings") -> None:
    """Fit the fusion weights and the confidence for a model and effort, from labelled QUESTIONS (split train)."""
    from tabql.evaluation.calibration_run import run_calibration

    service = create_evaluation_service(settings, record_path)
    click.echo(run_calibration(service, cases, output_directory or settings.home / "calibrations"))
