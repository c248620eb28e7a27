"""The comparison table and the training curves of `tabql train run`."""

import json
from pathlib import Path

from matplotlib.figure import Figure

from tabql.evaluation.report import Metrics
from tabql.models.spec import TRAINING_LOG_FILE

_METRIC_BY_STAGE = {"sft": "loss", "rl/easy": "true_reward", "rl/hard": "true_reward"}


def format_comparison(before: Metrics, after: Metrics) -> str:
    rows = [("overall", before["accuracy"], after["accuracy"])]
    if len(before["by_type"]) > 1:
        rows += [(name, accuracy, after["by_type"][name]) for name, accuracy in before["by_type"].items()]
    change = after["accuracy"] - before["accuracy"]
    relation = "WORSE than" if change < 0 else "better than" if change > 0 else "no better than"
    lines = [
        f"{'held-out tables':<20}{'before':>8}{'after':>8}",
        *(f"{name:<20}{old:>8.1%}{new:>8.1%}" for name, old, new in rows),
        f"On these {after['questions']} questions the new model is {relation} the one it started from.",
    ]
    return "\n".join(lines)


def plot_training_curves(output_directory: Path) -> Path:
    """Plot each finished stage's log, and return the plot's path."""
    stages = [stage for stage in _METRIC_BY_STAGE if (output_directory / stage / TRAINING_LOG_FILE).exists()]
    figure = Figure(figsize=(4 * len(stages), 3.2), dpi=110, layout="tight")
    for axes, stage in zip(figure.subplots(1, len(stages), squeeze=False)[0], stages, strict=True):
        metric, log = _METRIC_BY_STAGE[stage], json.loads((output_directory / stage / TRAINING_LOG_FILE).read_bytes())
        entries = [entry for entry in log if metric in entry]
        axes.plot([entry["step"] for entry in entries], [entry[metric] for entry in entries], marker=".")
        axes.set(title=stage, xlabel="update", ylabel=metric.removeprefix("true_"))
    path = output_directory / "curves.png"
    figure.savefig(path)
    return path
