"""Show the model its error and request another query."""

from collections.abc import Sequence
from dataclasses import replace

from tabql.core.candidate import Candidate
from tabql.generation.prompts.column_hints import redact_enum_values
from tabql.generation.sql_generator import SqlGenerator
from tabql.generation.sql_prompt import RetryTurn, has_query
from tabql.linking.context import Context

_MAX_ERROR_LENGTH = 400


def retry_with_error(generator: SqlGenerator, previous: Sequence[Candidate]) -> list[Candidate]:
    """Retry the last retry, or else the first candidate, unless one of `previous` is valid."""
    if not previous or any(candidate.is_valid for candidate in previous):
        return []
    retries = [candidate for candidate in previous if candidate.origin == "repair"]
    failed = retries[-1] if retries else previous[0]
    turns = [RetryTurn(failed.completion.text, format_error_feedback(failed, generator.context))]
    # Greedy decoding tends to repeat the error, so later retries sample.
    request = generator.build_request(turns=turns, sample_count=min(len(retries), 1), seed=len(retries))
    if generator.model.capabilities.supports_prefill and not has_query(failed.completion.text):
        request = replace(request, prefill="select")
    return [flag_after_error(candidate) for candidate in generator.generate_candidates(request, "repair")]


def format_error_feedback(failed: Candidate, context: Context) -> str:
    error = str(failed.error)
    if not context.send_values and failed.query:
        # A runtime error quotes the cell that caused it, and the columns of a PIVOT are named after cells.
        is_safe = error.startswith(("Binder", "Parser")) and "pivot" not in failed.query.program
        error = redact_enum_values(error) if is_safe else error.partition(":")[0]
    return f"That failed: {error[:_MAX_ERROR_LENGTH]} Write the whole query again."


def flag_after_error(candidate: Candidate) -> Candidate:
    """After a failed first query, another query is less likely to be correct, and an abstention more likely."""
    flag = "declined_after_error" if candidate.is_abstention else "follows_error"
    return replace(candidate, flags=candidate.flags | {flag})
