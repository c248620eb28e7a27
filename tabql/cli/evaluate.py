import json
import runpy
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tabql.cli.options import create_evaluation_service, ray_options, record_option, with_cases
from tabql.cli.settings_options import SettingsCommand
from tabql.core.errors import InputError

if TYPE_CHECKING:
    from tabql.batch.cases import Case
    from tabql.core.settings import Settings


@click.command("eval", cls=SettingsCommand)
@with_cases
@click.option(
    "--out",
    "output_path",
    type=click.Path(dir_okay=False, path_type=Path),
    help="One JSON line per question. A stopped run resumes from it.",
)
@click.option(
    "--peer",
    "peer_paths",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="Also run this file's answer(), such as benchmarks/baseline.py.",
)
@record_option
@ray_options
@click.option("--json", "as_json", is_flag=True, help="Print the metrics as JSON.")
def command(
    cases: list["Case"],
    output_path: Path | None,
    peer_paths: tuple[Path, ...],
    record_path: Path | None,
    ray: str | None,
    workers: int,
    as_json: bool,
    settings: "Settings",
) -> None:
    """Score answers to labelled QUESTIONS: your own file, or a public set's directory (split dev)."""
    from tqdm import tqdm

    from tabql.batch.cases import hash_cases
    from tabql.batch.runner import Runner
    from tabql.evaluation.report import format_summary, summarize_records
    from tabql.evaluation.resume import open_checkpoint_log
    from tabql.evaluation.trials import evaluate_case, evaluate_peer

    if len({case.id for case in cases}) < len(cases):
        raise InputError("Questions from different sources share an id. Evaluate them one source at a time.")
    evaluators = {"tabql": evaluate_case} | {
        path.stem: partial(evaluate_peer, path.stem, runpy.run_path(str(path))["answer"]) for path in peer_paths
    }
    service = create_evaluation_service(settings, record_path)
    run = {
        "questions": hash_cases(cases),
        "model": service.models.identity,
        "effort": settings.effort,
        "without": sorted(settings.without),
    }
    log = open_checkpoint_log(output_path, run, "It was left unchanged. To start again, pass another --out.")
    for system, evaluate in evaluators.items():
        finished_ids = {record["id"] for record in log.records if record["system"] == system}
        records = Runner(service, ray, workers).map(evaluate, [case for case in cases if case.id not in finished_ids])
        for record in tqdm(records, system, len(cases), initial=len(finished_ids), unit="question", mininterval=1):
            log.add(record)
    summary = summarize_records(log.records)
    click.echo(json.dumps(summary) if as_json else format_summary(summary))
