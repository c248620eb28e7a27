"""TableReasoner's thought-action-observation loop, and its answer summary."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, Field
from sqlglot import exp

from tabql.core.candidate import Candidate, have_same_answer
from tabql.core.result import Result
from tabql.generation.candidates import execute_program
from tabql.generation.prompts import Message
from tabql.generation.retry import format_error_feedback
from tabql.generation.sql_generator import SqlGenerator
from tabql.generation.sql_prompt import RetryTurn
from tabql.generation.structured_output import build_stage_prompt, request_json
from tabql.linking.context import Context
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql
from tabql.utils.text import truncate_text

MAX_ROUNDS = 5


class _Reflection(BaseModel):
    answered: bool
    follow_up: str = Field("", max_length=200)


class _Summary(BaseModel):
    query: int
    columns: list[Annotated[int, Field(ge=1, le=99)]] = Field(max_length=8)


def run_reflection_loop(generator: SqlGenerator, first: Candidate, steps: Sequence[str]) -> list[Candidate]:
    """Return every round's candidate, the chosen one last. The others have 0 votes."""
    rounds = [first]
    turns: list[RetryTurn] = []
    while generator.settings.is_enabled("reflect") and len(rounds) < MAX_ROUNDS:
        feedback = _request_feedback(generator, rounds)
        if not feedback:
            break
        turns.append(RetryTurn(rounds[-1].completion.text, feedback))
        follow_ups = generator.generate_candidates(generator.build_request(steps=steps, turns=turns), "follow-up")
        if not follow_ups or any(is_repeat(follow_ups[0], earlier) for earlier in rounds):
            break
        rounds.append(replace(follow_ups[0], flags=frozenset({"follows_error"})))
    index, final = _summarize_rounds(generator, rounds)
    return [*(replace(other, votes=0) for other in rounds[:index] + rounds[index + 1 :]), final]


def is_repeat(candidate: Candidate, earlier: Candidate) -> bool:
    """Whether the loop would observe the same result or error again."""
    return candidate.error == earlier.error and have_same_answer(candidate, earlier)


def _request_feedback(generator: SqlGenerator, rounds: list[Candidate]) -> str | None:
    last, context = rounds[-1], generator.context
    if last.result is None:
        return format_error_feedback(last, context) if last.error else None
    [reflection] = request_json(generator.model, context, [_build_prompt("reflect", context, rounds)], _Reflection, 80)
    if reflection is None or reflection.answered or not reflection.follow_up.strip():
        return None
    return f"Result: {_format_observation(last.result, context)}\nNext: {reflection.follow_up}"


def _summarize_rounds(generator: SqlGenerator, rounds: list[Candidate]) -> tuple[int, Candidate]:
    """The model only selects a query and its columns, so no computed value is retyped or rounded."""
    executed = [index for index, candidate in enumerate(rounds) if candidate.is_executed]
    last_index = executed[-1] if executed else len(rounds) - 1
    result, context = rounds[last_index].result, generator.context
    if not generator.settings.is_enabled("summary") or result is None or len(executed) == len(result.columns) == 1:
        return last_index, rounds[last_index]
    [summary] = request_json(generator.model, context, [_build_prompt("summary", context, rounds)], _Summary, 48)
    if summary is None or not 0 < summary.query <= len(executed):
        return last_index, rounds[last_index]
    index = executed[summary.query - 1]
    return index, _project_columns(generator, rounds[index], summary.columns)


def _project_columns(generator: SqlGenerator, candidate: Candidate, positions: list[int]) -> Candidate:
    assert candidate.query and candidate.result
    tree = parse_query(candidate.query.program)
    projections = [item for position, item in enumerate(tree.selects, 1) if position in positions]
    # Removing a projection from such a query would change its rows.
    depends_on_projections = (
        tree.args.get("distinct")
        or tree.is_star
        or any(key.is_int for clause in tree.find_all(exp.Group, exp.Ordered) for key in clause.iter_expressions())
    )
    if not isinstance(tree, exp.Select) or depends_on_projections or not 0 < len(projections) < len(tree.selects):
        return candidate
    aliases = {item.alias: item.unalias() for item in tree.selects if item.alias}
    tree.set("expressions", projections)
    for clause in tree.find_all(exp.Order, exp.Having):
        for column in list(clause.find_all(exp.Column)):
            column.replace(aliases.get(column.name, column).copy())
    outcome = execute_program(format_prompt_sql(tree), generator.context, generator.settings)
    projected = replace(candidate, outcome=outcome, flags=frozenset())
    return projected if projected.result and len(projected.result.rows) == len(candidate.result.rows) else candidate


def _build_prompt(template: str, context: Context, rounds: list[Candidate]) -> tuple[Message, ...]:
    observations = [
        {"program": candidate.query.program, "observation": _format_observation(candidate.result, context)}
        for candidate in rounds
        if candidate.query and candidate.result
    ]
    return build_stage_prompt(template, context, rounds=observations)


def _format_observation(result: Result, context: Context) -> str:
    shape = f"{len(result.rows)} row(s) of {len(result.columns)} column(s)"
    return f"{truncate_text(result.text, 300)} ({shape})" if context.send_values else shape
