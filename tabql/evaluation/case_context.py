"""The instructions and the previous turn that accompany a labelled question."""

from contextlib import suppress

from tabql.batch.cases import Case
from tabql.core.candidate import Executed
from tabql.core.errors import QuestionError
from tabql.database.connection import Database
from tabql.linking.context import Context, Example
from tabql.service.service import Service
from tabql.sql.normalize import normalize_query


def get_instructions(case: Case) -> list[str]:
    """`evidence` is BIRD's note on a question's terms."""
    return [str(evidence)] if (evidence := case.record.get("evidence")) else []


def build_case_context(service: Service, case: Case, database: Database) -> Context:
    """Return what `ask` would show the model. No model is called, so an earlier turn has only the SQL of `case`."""
    previous, instructions = _build_given_turn(service, case, database), get_instructions(case)
    return service.build_context(database, case.tables, case.question, previous=previous, instructions=instructions)


def resolve_previous_turn(service: Service, case: Case, database: Database) -> Example | None:
    """Without `case.previous_sql`, answer the earlier questions in order, each as a follow-up of the one before."""
    if case.previous_sql:
        return _build_given_turn(service, case, database)
    turn = None
    for question in case.previous:
        outcome = service.ask(database, case.tables, question, previous=turn, use_cache=False).selection.outcome
        sql = outcome.query.program if isinstance(outcome, Executed) else ""
        turn = Example(f"{turn.question} {question}" if turn else question, sql)  # As the history stores it.
    return turn


def _build_given_turn(service: Service, case: Case, database: Database) -> Example | None:
    if not case.previous:
        return None
    turn = Example(" ".join(case.previous), case.previous_sql or "")
    if turn.sql:
        schema = service.build_context(database, case.tables, case.question, previous=turn).schema
        with suppress(QuestionError):  # A query on a table that the prompt omits is shown as written.
            return Example(turn.question, normalize_query(turn.sql, schema))
    return turn
