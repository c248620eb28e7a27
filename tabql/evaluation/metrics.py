"""Measure the calibration and the discrimination of confidences."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.stats import rankdata

BIN_COUNT = 10
_RESAMPLE_COUNT = 1_000
_HIGH_CONFIDENCE = 0.9


def compute_reliability_bins(confidences: np.ndarray, labels: np.ndarray) -> list[tuple[float, float, int]]:
    """Return the mean confidence, the accuracy and the answer count of each non-empty bin."""
    bin_indexes = np.minimum((confidences * BIN_COUNT).astype(int), BIN_COUNT - 1)
    masks = (bin_indexes == index for index in np.unique(bin_indexes))
    return [(confidences[mask].mean(), labels[mask].mean(), int(mask.sum())) for mask in masks]


def compute_calibration_error(confidences: np.ndarray, labels: np.ndarray) -> float:
    bins = compute_reliability_bins(confidences, labels)
    return sum(abs(confidence - accuracy) * count for confidence, accuracy, count in bins) / len(labels)


def compute_auroc(confidences: np.ndarray, labels: np.ndarray) -> float | None:
    """Return the probability that a correct answer outranks an incorrect one, or None if all labels are equal."""
    positive_count, negative_count = int(labels.sum()), int((~labels).sum())
    if not positive_count or not negative_count:
        return None
    rank_sum = rankdata(confidences)[labels].sum()
    return float((rank_sum - positive_count * (positive_count + 1) / 2) / (positive_count * negative_count))


def compute_confidence_metrics(confidence_values: Sequence[float], label_values: Sequence[bool]) -> dict[str, Any]:
    """The keys are those of `tabql eval --json`."""
    confidences, labels = np.array(confidence_values, float), np.array(label_values, bool)
    generator = np.random.default_rng(0)
    resamples = (generator.integers(len(labels), size=len(labels)) for _ in range(_RESAMPLE_COUNT))
    simulated_labels = (generator.random(len(labels)) < confidences for _ in range(_RESAMPLE_COUNT))
    return {
        "answers": len(labels),
        "ece": float(compute_calibration_error(confidences, labels)),
        "ece_standard_error": float(np.std([compute_calibration_error(confidences[i], labels[i]) for i in resamples])),
        # The expected error of perfectly calibrated confidences at this sample size.
        "ece_if_true": float(np.mean([compute_calibration_error(confidences, drawn) for drawn in simulated_labels])),
        "auroc": compute_auroc(confidences, labels),
        "sure": int((confidences >= _HIGH_CONFIDENCE).sum()),
        "sure_right": int(labels[confidences >= _HIGH_CONFIDENCE].sum()),
    }
