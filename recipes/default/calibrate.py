"""Fit the calibrations that ship with tabql: python recipes/default/calibrate.py DATA RECORD EFFORT...

The questions come from training-split tables that the adapter was not trained on. RECORD stores the completions.
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import pairs
from train import build_pairs_by_table, hide_columns

from tabql.batch.cases import Case, sample_cases
from tabql.cli.options import create_evaluation_service
from tabql.core.candidate import DRAFT_ORIGIN
from tabql.core.settings import load_settings
from tabql.evaluation.calibration_run import run_calibration
from tabql.scoring.calibration import SHIPPED_DIRECTORY, find_calibration, load_generic_calibration
from tabql.service.service import Service
from tabql.utils.quoting import quote_identifier


def build_unanswerable_cases(cases: list[Case]) -> Iterator[Case]:
    """Ask a question that names a column on a copy of its table that lacks the column."""
    random.seed(0)
    unused_cases = {case.question: case for case in cases}
    for table_pairs in build_pairs_by_table(cases, Service(load_settings(memory=False))):
        for copy_number in (1, 2):
            for pair in hide_columns([pair for pair in table_pairs if not pair.is_abstention]):
                if pair.is_abstention and (case := unused_cases.pop(pair.context.question, None)):
                    columns = ", ".join(column.stored_sql for column in pair.context.pruned_schema.columns)
                    name = quote_identifier(f"{pair.context.schema.tables[0].source.name}_{copy_number}")
                    script = f"{case.script}; CREATE TABLE {name} AS SELECT {columns} FROM {case.tables[0]}"
                    yield replace(case, tables=(name,), script=script, sql=None, is_answerable=False)


def load_held_out_cases(data_directory: Path) -> dict[str, list[Case]]:
    written = list(filter(pairs.is_held_out, pairs.load_written_cases()))
    databench, spider, wtq = (
        list(filter(pairs.is_held_out, pairs.load_public_cases(data_directory, name)))
        for name in ("databench", "spider", "wtq")
    )
    return {
        "databench": sample_cases(databench, None, per_table=15),
        "written": sample_cases(written, None, per_table=24),
        "unanswerable": list(build_unanswerable_cases(written)),
        "spider": sample_cases([case for case in spider if case.type == "single"], 50, per_table=5),
        "joins": sample_cases([case for case in spider if case.type == "several"], 50, per_table=10),
        "wtq": sample_cases(wtq, 130, per_table=10),
    }


def calibrate_thorough_effort(service: Service, case_sets: list[list[Case]]) -> str:
    """A question takes forty times as long as at `auto`, so a few of them adjust the calibration for `auto`."""
    cases = [case for case_set in case_sets for case in sample_cases(case_set, 7, per_table=7)]
    prior = find_calibration(service.models.identity, "auto", [])
    prior = prior.model_copy(update={"max_confidence": load_generic_calibration().max_confidence})
    return run_calibration(service, cases, SHIPPED_DIRECTORY, prior)


def calibrate_faster_effort(service: Service, cases: list[Case]) -> str:
    """For `fast` and `auto`. They use no rollouts, which take ten times as long as a query."""
    effort, prior = service.settings.effort, load_generic_calibration().model_copy(update={"thinking_weight": 0.0})
    prior.verifier_model.weights["edited"] = -0.5  # The generic weight is meant for strong models.
    if effort == "fast":
        prior.verifier_model.weights[DRAFT_ORIGIN] = -0.5  # Any weight enables the draft model.
    run_calibration(service, cases, SHIPPED_DIRECTORY, prior)
    # The calibration determines when branching stops, so it is fitted again on the candidates that it leads to.
    service.calibrations[effort] = find_calibration(service.models.identity, effort, [])
    return run_calibration(service, cases, SHIPPED_DIRECTORY, prior)


def calibrate_efforts(data_directory: Path, record_path: Path, efforts: list[str]) -> None:
    case_sets = load_held_out_cases(data_directory)
    for effort in efforts:
        service = create_evaluation_service(load_settings(effort=effort), record_path)
        if effort == "thorough":
            hitab = pairs.load_public_cases(data_directory, "hitab")
            print(calibrate_thorough_effort(service, [case_sets["written"], case_sets["wtq"], hitab]))
        else:
            print(calibrate_faster_effort(service, [case for cases in case_sets.values() for case in cases]))


if __name__ == "__main__":
    calibrate_efforts(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
