"""Execute a completion, and decide whether it is fit for training."""

from tabql.core.candidate import Executed, Failure
from tabql.core.comparison import are_results_identical
from tabql.core.errors import QuestionError
from tabql.core.query import Annotations
from tabql.core.result import Result
from tabql.core.schema import Schema
from tabql.core.settings import Settings
from tabql.database.connection import Database
from tabql.sql.binder import bind_query
from tabql.sql.compilation import execute_query
from tabql.sql.compiler.passes import expand_logical_sql
from tabql.sql.executor import execute_sql
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql

from .drafts import Draft

MAX_RESULT_ROWS = 120


class RejectedPairError(Exception):
    def __init__(self, reason: str, detail: str = "") -> None:
        """The report counts each `reason`. A `detail` is logged, since it may show a fault in the compiler."""
        super().__init__(reason)
        self.reason, self.detail = reason, detail


def execute_unrepaired(sql: str, schema: Schema, database: Database, settings: Settings) -> Executed:
    outcome = execute_query(sql, schema, database, settings)
    if isinstance(outcome, Failure):
        raise RejectedPairError("the query fails", f"{sql}: {outcome.error}")
    if outcome.query.replaced_values or outcome.query.program != format_prompt_sql(parse_query(sql)):
        raise RejectedPairError("the query needs a repair", sql)
    return outcome


def is_empty_result(result: Result) -> bool:
    return all(cell is None or (cell == 0 and cell is not False) for cell in result.cells)


def verify_draft(draft: Draft, schema: Schema, database: Database, settings: Settings) -> str:
    """Return the completion as prompts print SQL, or raise `RejectedPairError`."""
    if draft.is_abstention:
        return draft.completion
    outcome = execute_unrepaired(draft.completion, schema, database, settings)
    result = outcome.execution.result
    if is_empty_result(result):
        raise RejectedPairError("the result is empty")
    if len(result.rows) > MAX_RESULT_ROWS:
        raise RejectedPairError("the result is too long")
    if None in result.cells and any(word in draft.completion for word in (" limit ", " having ")):
        raise RejectedPairError("a NULL group is among the selected rows")
    if outcome.execution.has_tie:
        raise RejectedPairError("the result has a tie")
    if outcome.execution.warnings:
        raise RejectedPairError("the answer has a warning", f"{draft.completion}: {outcome.execution.warnings[0]}")

    def has_same_result(sql: str, in_order: bool) -> bool:
        try:  # Without the probes of `execute_query`, which take most of its time.
            tree = expand_logical_sql(parse_query(sql), schema, Annotations())
            table = execute_sql(database, bind_query(tree, schema), settings.query_timeout)
        except QuestionError:
            return False
        return are_results_identical(result, Result.from_arrow(table), in_order=in_order)

    if draft.reference and not has_same_result(draft.reference, in_order=False):
        raise RejectedPairError("the reference query disagrees", f"{draft.completion} <> {draft.reference}")
    if any(has_same_result(sql, result.is_ordered) for sql in draft.near_misses):
        raise RejectedPairError("a near-miss has the same result")
    return outcome.query.program
