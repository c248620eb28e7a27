"""The reliability plot."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from tabql.evaluation.metrics import compute_reliability_bins


def plot_reliability(confidences: Sequence[float], labels: Sequence[bool], title: str, path: Path) -> None:
    bins = compute_reliability_bins(np.array(confidences), np.array(labels))
    mean_confidences, accuracies, counts = map(np.array, zip(*bins, strict=True))
    figure = Figure(figsize=(5, 5), dpi=110, layout="tight")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], "--", color="grey", label="a true probability")
    smoothed = (accuracies * counts + 1) / (counts + 2)  # Gives a bin with accuracy 0 or 1 a nonzero error.
    standard_errors = np.sqrt(smoothed * (1 - smoothed) / counts)
    axes.errorbar(
        mean_confidences, accuracies, standard_errors, fmt="o-", capsize=3, label="measured, ± 1 standard error"
    )
    for x, y, count in zip(mean_confidences, accuracies, counts, strict=True):
        axes.annotate(str(count), (x, y), xytext=(6, -12), textcoords="offset points", fontsize=8)
    axes.set(xlabel="confidence", ylabel="share of answers that are right", xlim=(0, 1.02), ylim=(0, 1.02))
    axes.set_title(title, parse_math=False, fontsize=10)
    axes.legend(loc="upper left")
    figure.savefig(path)
