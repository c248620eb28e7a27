"""`tabql calibrate`: ask labelled questions, fit a calibration, and save it with its reliability plot."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from tabql.batch.cases import Case
from tabql.batch.runner import Runner
from tabql.core.errors import InputError
from tabql.evaluation.calibration_fit import MIN_QUESTIONS, fit_calibration, label_candidates
from tabql.evaluation.metrics import compute_confidence_metrics
from tabql.evaluation.plot import plot_reliability
from tabql.evaluation.report import format_confidence_metrics
from tabql.evaluation.trials import run_trial
from tabql.scoring.calibration import Calibration, find_calibration, get_calibration_filename, load_generic_calibration
from tabql.service.service import Service
from tabql.utils.atomic import write_atomically


def run_calibration(
    service: Service, cases: Sequence[Case], output_directory: Path, prior: Calibration | None = None
) -> str:
    """Return the report. `prior` defaults to the shipped calibration of this model, or else the generic one."""
    if len(cases) < MIN_QUESTIONS:
        raise InputError(f"Calibration needs at least {MIN_QUESTIONS} questions, and a few hundred are better.")
    identity, effort = service.models.identity, service.settings.effort
    prior = prior or find_calibration(identity, effort, []) or load_generic_calibration()
    service.calibrations.setdefault(effort, prior)  # A calibration also determines which tiers run.
    trials = tqdm(Runner(service).map(run_trial, cases), "Asking", len(cases), unit="question", mininterval=1)
    fit = fit_calibration([label_candidates(trial) for trial in trials], prior, identity, effort)

    output_directory.mkdir(0o700, parents=True, exist_ok=True)
    path, calibration = output_directory / get_calibration_filename(identity, effort), fit.calibration
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(calibration.model_dump_json(indent=1) + "\n", "utf-8")
    lines = [
        f"Fitted on {calibration.question_count} questions: {path}",
        f"Fusion weights {calibration.ranking_weights}, thinking weight {calibration.thinking_weight}",
    ]
    if fit.labels:
        plot_path = path.with_suffix(".png")
        plot_reliability(fit.confidences, fit.labels, f"Effort {effort}, cross-validated", plot_path)
        lines += [
            f"Cross-validated: {fmean(fit.labels):.1%} of the answers right",
            *format_confidence_metrics(compute_confidence_metrics(fit.confidences, fit.labels)),
            f"Plot: {plot_path}",
        ]
    return "\n".join(lines)
