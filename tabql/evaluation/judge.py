"""Compute a labelled question's gold answer, and judge an answer against it."""

from dataclasses import replace

from tabql.batch.cases import Case
from tabql.catalog.resolver import resolve_sources
from tabql.core.candidate import Candidate, Failure
from tabql.core.errors import InputError, QuestionError
from tabql.core.query import ExecutionResult
from tabql.core.result import Result
from tabql.database.connection import Database
from tabql.evaluation.scoring import is_correct
from tabql.service.service import Service
from tabql.sql.compilation import compile_user_query, execute_query
from tabql.sql.executor import MAX_BYTES, MAX_ROWS
from tabql.sql.runner import run_query


def resolve_gold_answer(case: Case, database: Database, service: Service) -> Case:
    """Execute `case.sql` if the case has no `answer`."""
    if case.answer is not None or not case.is_answerable:
        return case
    try:
        execution = _execute_gold_sql(case, service.configure_database(database), service)
    except QuestionError as error:
        raise InputError(f"The SQL of question {case.id} fails: {error}") from error
    if execution.exceeds_limit:
        raise InputError(f"The SQL of question {case.id} returns over {MAX_ROWS:,} rows or {MAX_BYTES // 2**20} MB.")
    result = execution.result
    answer = tuple("" if cell is None else str(cell) for cell in result.cells)
    return replace(case, answer=answer, record=case.record | {"answer_columns": len(result.columns)})


def judge_answer(case: Case, result: Result | None, is_abstention: bool = False) -> bool:
    return is_correct(case, result) if case.is_answerable else is_abstention


def judge_candidate(case: Case, candidate: Candidate) -> bool:
    return judge_answer(case, candidate.result, candidate.is_abstention)


def _execute_gold_sql(case: Case, database: Database, service: Service) -> ExecutionResult:
    if not case.record.get("clean_view"):
        # Plain SQL: no repair, no conversion of text and no replacement of literals.
        query = compile_user_query(str(case.sql), resolve_sources(database, case.tables), database)
        return run_query(database, query, service.settings.query_timeout)
    # A model's query that was marked right or generated for training, which must run as it did in `ask`.
    schema = service.build_context(database, case.tables, case.question).schema
    outcome = execute_query(str(case.sql), schema, database, service.settings)
    if isinstance(outcome, Failure):
        raise QuestionError(outcome.error)
    return outcome.execution
