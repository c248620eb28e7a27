"""Turn a selection into the answer that users see."""

from collections.abc import Sequence

from tabql.core.answer import Answer
from tabql.core.candidate import CHANGES_DATA, WHY_PREFIX, Abstention, Executed, Failure, get_messages
from tabql.core.checks import CHECK_MESSAGES
from tabql.scoring.selection import Selection
from tabql.sql.executor import MAX_BYTES, MAX_ROWS


def build_answer(selection: Selection, min_confidence: float) -> Answer:
    outcome, result = selection.outcome, selection.result
    if isinstance(outcome, Abstention):
        return Answer(None, 0.0, "unanswerable", reason=_describe_abstention(outcome.reason))
    if isinstance(outcome, Failure):
        return Answer(None, 0.0, "failed", reason=outcome.error)
    assert result
    execution = outcome.execution if isinstance(outcome, Executed) else None
    sql = execution.sql if execution else None
    if execution and execution.exceeds_limit:
        reason = f"The result is over {MAX_ROWS:,} rows or {MAX_BYTES // 2**20} MB. Use ask_table, or run its SQL."
        return Answer(None, 0.0, "failed", sql=sql, reason=reason)
    is_answered = selection.confidence >= min_confidence
    warnings, notes = get_messages(outcome)
    reasons = list(warnings) if is_answered else _describe_low_confidence(selection, warnings)
    if selection.edit:
        reasons.insert(0, f"The model's SQL may not fit the question, so tabql changed it: {selection.edit}.")
    reasons += notes
    if selection.is_verified:
        reasons.append("Answered from a verified question, without a model.")
    return Answer(
        result.text,
        selection.confidence,
        "answered" if is_answered else "unsure",
        result.kind,
        result.value,
        sql,
        " ".join(reasons) or None,
        _table=execution.table if execution else result.to_arrow(),
    )


def _describe_abstention(reason: str) -> str:
    if reason == CHANGES_DATA:
        return "tabql only reads; it never changes data."
    if reason.startswith(WHY_PREFIX):
        return f"The data shows what changed, not why. Try asking for {reason.removeprefix(WHY_PREFIX)}."
    if not reason:
        return "The table can't answer this."
    return (
        f"Nothing on {reason} was found in the table. If a column holds it under another name, use or teach that name."
    )


def _describe_low_confidence(selection: Selection, warnings: Sequence[str]) -> list[str]:
    reasons = list(warnings) or [CHECK_MESSAGES[name] for name in selection.failed_checks if name != "edited"]
    if selection.runner_up:
        reasons.append(f"Another reading gives {selection.runner_up}.")
    return reasons if reasons or selection.edit else ["The evidence for this answer is too weak."]
