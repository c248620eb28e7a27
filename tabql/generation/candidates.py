"""Turn a completion into an outcome: extract its SQL, compile it and execute it."""

import re

from tabql.core.candidate import CHANGES_DATA, Abstention, Executed, Failure, Outcome
from tabql.core.completion import Completion
from tabql.core.settings import Settings
from tabql.generation.replies import strip_reasoning
from tabql.generation.sql_prompt import extract_sql, parse_abstention
from tabql.linking.context import Context
from tabql.sql.compilation import execute_query
from tabql.utils.text import extract_stems

_WRITE_STATEMENT = re.compile(r"(?i)\s*(delete|drop|update|insert|truncate|alter)\s")


def execute_completion(completion: Completion, context: Context, settings: Settings) -> Outcome:
    if (reason := parse_abstention(completion.text)) is not None:
        return Abstention(reason)
    sql = extract_sql(completion.text)
    if _is_requested_write(sql, context.question):
        return Abstention(CHANGES_DATA)
    if completion.is_truncated:
        return Failure("The reply was cut off.")
    if not strip_reasoning(completion.text):
        return Failure("The reply was empty.")
    return execute_program(sql, context, settings)


def execute_program(sql: str, context: Context, settings: Settings) -> Executed | Failure:
    outcome = execute_query(sql, context.schema, context.database, settings)
    if outcome.query and outcome.query.program in context.rejected:
        return Failure("This program was marked wrong.", outcome.query)
    return outcome


def _is_requested_write(sql: str, question: str) -> bool:
    statement = _WRITE_STATEMENT.match(sql)
    return bool(statement and extract_stems(question) & extract_stems(f"{statement[1]} remove erase set change add"))
