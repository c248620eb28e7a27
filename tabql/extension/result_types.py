"""The rows that the SQL functions return."""

import json
from typing import Any

import pyarrow as pa

from tabql.core.candidate import Executed, ScoredCandidate
from tabql.core.schema import Table
from tabql.scoring.selection import Selection
from tabql.service.trace import Trace
from tabql.store.store import HISTORY_COLUMNS
from tabql.utils.quoting import quote_identifier

_TEXT, _NUMBER = pa.string(), pa.float64()


def _build_struct(names: str, **types: pa.DataType) -> pa.StructType:
    return pa.struct([(name, types.get(name, _TEXT)) for name in names.split()])


CANDIDATE_TYPE = _build_struct(
    "path origin chosen votes result sql reasoning error logprob entropy soundness score evidence model",
    chosen=pa.bool_(),
    votes=pa.int64(),
    **dict.fromkeys(("logprob", "entropy", "soundness", "score"), _NUMBER),
)
COLUMN_TYPE = _build_struct(
    "table_name column_name type clean_name read_as note rows nulls distinct_in_sample minimum maximum mean median "
    "frequent comment file_note",
    **dict.fromkeys(("rows", "nulls", "distinct_in_sample"), pa.int64()),
    mean=_NUMBER,
    median=_NUMBER,
    frequent=pa.list_(_TEXT),
)
HISTORY_TYPE = _build_struct(
    " ".join(HISTORY_COLUMNS),
    tables=pa.list_(_TEXT),
    confidence=_NUMBER,
    seconds=_NUMBER,
    prompt_tokens=pa.int64(),
    completion_tokens=pa.int64(),
)


def build_candidate_rows(trace: Trace) -> list[dict[str, Any]]:
    group_scores = {vote.item: group.score for group in trace.selection.groups for vote in group.votes}
    return [_build_candidate_row(item, trace.selection, group_scores.get(item)) for item in trace.scored]


def _build_candidate_row(item: ScoredCandidate, selection: Selection, group_score: float | None) -> dict[str, Any]:
    candidate, outcome = item.candidate, item.candidate.outcome
    return {
        "path": candidate.path,
        "origin": candidate.origin,
        "chosen": candidate is selection.candidate,
        "votes": candidate.votes,
        "result": candidate.result and candidate.result.text,
        "sql": outcome.execution.sql if isinstance(outcome, Executed) else candidate.query and candidate.query.sql,
        "reasoning": candidate.completion.text,
        "error": candidate.error,
        "logprob": candidate.completion.logprob,
        "entropy": candidate.completion.entropy,
        "soundness": item.verifier_score if candidate.is_valid else None,
        "score": group_score,
        "evidence": json.dumps({name: round(float(value), 3) for name, value in item.features.items() if value}),
        "model": candidate.model,
    }


def build_column_rows(table: Table) -> list[dict[str, Any]]:
    return [
        vars(column)
        | {
            "table_name": table.source.name,
            "column_name": column.header,
            "clean_name": column.name,
            "read_as": column.kind,
            "note": "; ".join(filter(None, (column.conversion.note, column.conversion.warning))) or None,
            "file_note": "; ".join(filter(None, (*table.source.notes, table.source.warning))) or None,
            "rows": table.rows,
            "distinct_in_sample": column.distinct,
        }
        for column in table.columns
    ]


def format_sql_type(arrow_type: pa.DataType) -> str:
    if pa.types.is_list(arrow_type):
        return f"{format_sql_type(arrow_type.value_type)}[]"
    if pa.types.is_struct(arrow_type):
        fields = (f"{quote_identifier(field.name)} {format_sql_type(field.type)}" for field in arrow_type)
        return f"STRUCT({', '.join(fields)})"
    return {"string": "VARCHAR", "int64": "BIGINT"}.get(str(arrow_type), str(arrow_type))
