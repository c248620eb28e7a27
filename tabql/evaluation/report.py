"""Summarize an evaluation. A failure counts as an incorrect answer."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import Any

import numpy as np

from tabql.evaluation.metrics import compute_confidence_metrics
from tabql.evaluation.trials import Record

Metrics = dict[str, Any]
"""The keys are those of `tabql eval --json`."""


def summarize_records(records: Sequence[Record]) -> dict[str, Metrics]:
    systems = dict.fromkeys(record["system"] for record in records)
    return {system: _compute_metrics([r for r in records if r["system"] == system]) for system in systems}


def format_summary(summary: dict[str, Metrics]) -> str:
    lines = []
    for system, metrics in summary.items():
        accuracy, question_count = metrics["accuracy"], metrics["questions"]
        lines.append(f"{system}: {accuracy:.1%} of {question_count} right; {metrics['no_answer']} without an answer")
        lines += [f"  {line}" for line in _format_details(metrics)]
        if system != "tabql" and (own := summary.get("tabql")) and accuracy:
            accuracy_ratio, speedup = own["accuracy"] / accuracy, metrics["median_seconds"] / own["median_seconds"]
            lines.append(f"  tabql has {accuracy_ratio:.2f}x its accuracy, at {speedup:.2f}x its median speed")
    return "\n".join(lines)


def format_confidence_metrics(metrics: Metrics) -> list[str]:
    auroc = "undefined" if metrics["auroc"] is None else f"{metrics['auroc']:.3f}"
    return [
        f"calibration error {metrics['ece']:.3f} ± {metrics['ece_standard_error']:.3f} "
        f"(true confidences would score {metrics['ece_if_true']:.3f} on {metrics['answers']} answers)",
        f"AUROC {auroc}; at 0.9 or above, {metrics['sure_right']} of {metrics['sure']} right",
    ]


def _compute_metrics(records: list[Record]) -> Metrics:
    answer_types = sorted({record["type"] for record in records})
    seconds = [record["seconds"] for record in records]
    metrics = {
        "questions": len(records),
        "accuracy": fmean(record["right"] for record in records),
        "by_type": {name: fmean(r["right"] for r in records if r["type"] == name) for name in answer_types},
        "no_answer": sum(record["answer"] is None for record in records),
        "mean_seconds": fmean(seconds),
        "median_seconds": median(seconds),
        "p95_seconds": float(np.percentile(seconds, 95)),
    }
    with_status = [record for record in records if "status" in record]  # A peer has no status.
    if answerable := [record for record in with_status if record["gold"] is not None]:
        metrics["refusal_rate"] = fmean(record["status"] == "unanswerable" for record in answerable)
    if unanswerable := [record for record in with_status if record["gold"] is None]:
        metrics["unanswerable_answered_rate"] = fmean(record["status"] == "answered" for record in unanswerable)
    if all("program_right" in record and "thinking_right" in record for record in records):
        metrics["by_path"] = {path: fmean(r[f"{path}_right"] for r in records) for path in ("program", "thinking")}
    if answered := [record for record in records if "confidence" in record and record["answer"] is not None]:
        confidences, labels = [r["confidence"] for r in answered], [r["right"] for r in answered]
        metrics["confidence"] = compute_confidence_metrics(confidences, labels)
    return metrics


def _format_details(metrics: Metrics) -> list[str]:
    lines = [f"{name}: {accuracy:.1%}" for name, accuracy in metrics["by_type"].items() if len(metrics["by_type"]) > 1]
    lines += [f"{path} path alone: {accuracy:.1%}" for path, accuracy in metrics.get("by_path", {}).items()]
    if "refusal_rate" in metrics:
        lines.append(f"answerable questions refused: {metrics['refusal_rate']:.1%}")
    if "unanswerable_answered_rate" in metrics:
        lines.append(f"unanswerable questions with status answered: {metrics['unanswerable_answered_rate']:.1%}")
    lines.append(
        f"seconds per question: median {metrics['median_seconds']:.2f}, mean {metrics['mean_seconds']:.2f}, "
        f"95th percentile {metrics['p95_seconds']:.2f}"
    )
    return lines + (format_confidence_metrics(metrics["confidence"]) if "confidence" in metrics else [])
