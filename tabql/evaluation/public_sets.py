"""Build cases from a public set: a directory with questions.jsonl and the set's tables."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from tabql.batch.cases import Case
from tabql.readers.json_lines import read_json_lines
from tabql.utils.quoting import quote_identifier

PUBLIC_SETS = ("databench", "wtq", "hitab", "finqa", "tabfact", "tabmwp", "spider")


def build_public_cases(directory: Path, records: list[dict[str, Any]]) -> list[Case]:
    grids = {grid["id"]: grid for path in directory.glob("tables.jsonl*") for _, grid in read_json_lines(path)}
    return [_build_case(directory, record, grids) for record in records if record["table"]]


def _build_case(directory: Path, record: dict[str, Any], grids: dict[str, dict[str, Any]]) -> Case:
    set_name, question = directory.resolve().name, record["question"]
    if set_name == "tabfact":
        question = f"Is it true that {question}?"
    if record.get("choices"):
        question += f" Choose from: {'; '.join(record['choices'])}."
    # `previous_sql` stays None, so that a follow-up builds on tabql's own answer to the earlier turn.
    previous = tuple(record.get("previous") or ())
    case = Case(record["id"], question, (), tuple(record["answer"]), set=set_name, record=record, previous=previous)
    if set_name == "databench":
        return replace(case, tables=(str((directory / record["table"]).resolve()),), type=record["type"])
    case_grids, answer_type = [grids[record["table"]]], record.get("type") or "all"
    if set_name == "spider":
        answer_type = "single" if len(record["tables"]) == 1 else "several"
        # Finding the tables is part of the task, and the earlier turns of a dialogue can read other tables.
        if answer_type == "several" or previous:
            case_grids = [grid for grid in grids.values() if grid["database"] == record["database"]]
        case = replace(case, sql=record["sql"])
    case_grids = [
        grid | {"title": grid.get("title") or "data", "context": record.get("context")} for grid in case_grids
    ]
    tables = tuple(quote_identifier(grid["title"]) for grid in case_grids)
    return replace(case, tables=tables, grids=tuple(case_grids), type=answer_type)
