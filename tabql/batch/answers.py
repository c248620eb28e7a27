"""`tabql batch`: answer a file of questions, with a checkpoint from which a stopped run resumes."""

import hashlib
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tqdm import tqdm

from tabql.batch.cases import Case, hash_cases
from tabql.batch.input_table import InputTable, read_input_table
from tabql.batch.output_table import choose_writer
from tabql.batch.runner import Runner
from tabql.batch.staging import stage_tables
from tabql.catalog.resolver import resolve_sources
from tabql.core.answer_schema import build_answer_row
from tabql.core.errors import InputError
from tabql.database.connection import Database
from tabql.readers.files import is_data_file
from tabql.service.service import Service
from tabql.store.checkpoint_log import CheckpointLog
from tabql.utils.atomic import write_atomically


@dataclass(frozen=True)
class BatchSummary:
    status_counts: Counter[str]
    retryable_reasons: list[str]
    """The reason of each question that failed in transport. The next run asks these again."""


def answer_file(
    runner: Runner, input_path: Path, output_path: Path, tables: Sequence[str], database_path: str | None
) -> BatchSummary:
    """The output has the input's rows in the same order, with the answer's fields added."""
    write_output, service = choose_writer(output_path), runner.service
    checkpoint_path = output_path.with_name(f"{output_path.name}.progress")
    exists_error = InputError(f"{output_path} exists. Delete it, or pass another --out.")
    if output_path.exists() and not checkpoint_path.exists():
        raise exists_error
    table = read_input_table(input_path, service.settings.encoding)
    cases = _build_cases(table, input_path, tables, database_path)
    for case in {case.tables: case for case in cases}.values():  # A wrong name fails before any question is asked.
        with stage_tables(case) as database:
            resolve_sources(service.configure_database(database), case.tables)

    run = {"questions": hash_cases(cases), "model": service.models.identity}
    run |= service.settings.model_dump(include={"effort", "min_confidence"})
    checkpoint = CheckpointLog(checkpoint_path, run)
    # Only the incomplete output of an earlier attempt at this run may be replaced.
    if output_path.exists() and {"output": _hash_file(output_path)} not in checkpoint.records:
        raise exists_error
    answers = {record["case"]: record["answer"] for record in checkpoint.records if "case" in record}
    pending = [case for case in cases if case.id not in answers]
    retryable_reasons = []
    results = tqdm(runner.map(_answer_case, pending), "Asking", len(cases), initial=len(answers), mininterval=1)
    for case_id, answer, is_retryable in results:
        answers[case_id] = answer
        if is_retryable:
            retryable_reasons.append(answer["reason"])
        else:
            checkpoint.add({"case": case_id, "answer": answer})

    with write_atomically(output_path) as temporary_path:
        write_output(temporary_path, table, [answers.get(str(index)) for index in range(len(table.rows))])
        checkpoint.add({"output": _hash_file(temporary_path)})
    if not retryable_reasons:
        checkpoint_path.unlink()
    return BatchSummary(Counter(answer["status"] for answer in answers.values()), retryable_reasons)


def _answer_case(service: Service, case: Case, database: Database) -> tuple[str, dict[str, Any], bool]:
    trace = service.ask(database, case.tables, case.question)
    return case.id, build_answer_row(trace.answer), trace.is_retryable


def _hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _build_cases(table: InputTable, input_path: Path, tables: Sequence[str], database_path: str | None) -> list[Case]:
    """Return a case for each row that has a question, with the row's index as its id."""
    indexes = {name.strip().lower(): index for index, name in reversed(list(enumerate(table.names)))}
    if "question" not in indexes or not ("table" in indexes or tables):
        raise InputError(f"{input_path} needs a column `question`, and a column `table` or else --table.")
    default_tables = tuple(os.path.abspath(name) if is_data_file(name) else name for name in tables)
    directory, cases = input_path.resolve().parent, []
    for row_index, row in enumerate(table.rows):
        if (question := row[indexes["question"]]) is None:
            continue
        cell = row[indexes["table"]] if "table" in indexes else None
        names = filter(None, (str(name or "").strip() for name in (cell if isinstance(cell, list) else [cell])))
        row_tables = tuple(str(directory / name) if is_data_file(name) else name for name in names) or default_tables
        if not row_tables:
            raise InputError(f"{input_path}, row {row_index + 1}: the table is missing, and there is no --table.")
        cases.append(Case(str(row_index), str(question), row_tables, database=database_path))
    return sorted(cases, key=lambda case: case.tables)
