"""Ask one labelled question, and build its record for `tabql eval --out`."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tabql.batch.cases import Case
from tabql.core.candidate import Abstention
from tabql.core.errors import QuestionError
from tabql.core.result import Result
from tabql.database.connection import Database
from tabql.evaluation.case_context import get_instructions, resolve_previous_turn
from tabql.evaluation.judge import judge_answer, judge_candidate, resolve_gold_answer
from tabql.scoring.selection import select_candidate
from tabql.service.service import Service
from tabql.service.trace import Trace

Record = dict[str, Any]
Peer = Callable[[Case, Database, Service], Result | None]
"""Another system, which is measured on the same questions and model."""
_MAX_RECORDED_GOLD_ITEMS = 50


@dataclass(frozen=True)
class Trial:
    case: Case
    trace: Trace
    seconds: float


def run_trial(service: Service, case: Case, database: Database) -> Trial:
    case = resolve_gold_answer(case, database, service)
    # Neither loading nor the earlier turns are part of a question's time.
    service.load_models()
    previous, instructions = resolve_previous_turn(service, case, database), get_instructions(case)
    start_time = time.perf_counter()
    trace = service.ask(
        database, case.tables, case.question, previous=previous, instructions=instructions, use_cache=False
    )
    return Trial(case, trace, time.perf_counter() - start_time)


def evaluate_case(service: Service, case: Case, database: Database) -> Record:
    trial = run_trial(service, case, database)
    case, trace, answer = trial.case, trial.trace, trial.trace.answer
    result = trace.selection.result if answer.answer is not None else None
    record = _build_record("tabql", case, result, trial.seconds, answer.status == "unanswerable")
    record |= {"confidence": answer.confidence, "status": answer.status, "sql": answer.sql, "reason": answer.reason}
    record["any_right"] = any(judge_candidate(case, candidate) for candidate in trace.candidates)
    calibration = service.get_calibration(service.settings.effort).model_copy(update={"thinking_weight": 1.0})
    for path in {candidate.path for candidate in trace.candidates}:
        selection = select_candidate([item for item in trace.scored if item.candidate.path == path], calibration)
        record[f"{path}_right"] = selection is not None and judge_answer(
            case, selection.result, isinstance(selection.outcome, Abstention)
        )
    return record


def evaluate_peer(name: str, peer: Peer, service: Service, case: Case, database: Database) -> Record:
    case = resolve_gold_answer(case, database, service)
    service.load_models()
    start_time, result, reason = time.perf_counter(), None, None
    try:
        result = peer(case, service.configure_database(database), service)
    except QuestionError as error:
        reason = str(error)
    return _build_record(name, case, result, time.perf_counter() - start_time) | {"reason": reason}


def _build_record(
    system: str, case: Case, result: Result | None, seconds: float, is_abstention: bool = False
) -> Record:
    return {
        "system": system,
        "id": case.id,
        "type": case.type if case.is_answerable else "unanswerable",
        "question": case.question,
        "gold": case.answer and case.answer[:_MAX_RECORDED_GOLD_ITEMS],
        "answer": result and result.text,
        "right": judge_answer(case, result, is_abstention),
        "seconds": seconds,
    }
