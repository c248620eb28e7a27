import pytest

from tabql.evaluation.report import format_summary, summarize_records


def test_refusals_unanswerable_questions_and_the_time_percentile():
    answerable = [(["1"], status) for status in ("answered", "unsure", "failed", "unanswerable")] + [([], "answered")]
    unanswerable = [(None, status) for status in ("answered", "unsure", "unanswerable", "unanswerable")]
    records = [
        {"system": "tabql", "type": "all", "gold": gold, "status": status, "answer": None, "right": False, "seconds": n}
        for n, (gold, status) in enumerate(answerable + unanswerable)
    ]
    summary = summarize_records(records)
    metrics = summary["tabql"]
    assert (metrics["refusal_rate"], metrics["unanswerable_answered_rate"]) == (0.2, 0.25)
    assert metrics["p95_seconds"] == pytest.approx(7.6)
    text = format_summary(summary)
    assert all(part in text for part in ("refused: 20.0%", "answered: 25.0%", "95th percentile 7.60"))
