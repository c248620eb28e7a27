"""Generate questions for an unlabelled table, and keep those whose SQL executes and passes every check."""

import random
from collections.abc import Iterator
from dataclasses import replace

from pydantic import BaseModel, Field

from tabql.batch.cases import Case
from tabql.core.candidate import Executed, ScoredCandidate
from tabql.database.connection import Database
from tabql.generation.structured_output import build_stage_prompt, request_json
from tabql.service.service import Service
from tabql.training.options import DataOptions

_QUESTION_KINDS = (
    "a count",
    "an average or a total",
    "a yes or no",
    "the top three",
    "the highest or lowest",
    "a breakdown",
)
_MAX_QUESTION_TOKENS = 80


class _GeneratedQuestion(BaseModel):
    question: str = Field(min_length=10, max_length=200)


def generate_question(
    service: Service, template: Case, database: Database, options: DataOptions
) -> Iterator[Case | str]:
    """Yield one case, or the reason why it was dropped. `template.id` ends in the question's index."""
    index = int(template.id.rpartition("/")[2])
    context = service.build_context(database, template.tables, "")
    generator = random.Random(f"{options.seed} {index}")
    names = [column.name for column in context.pruned_schema.columns]
    columns = generator.sample(names, min(len(names), generator.choice((1, 2, 2))))
    kind = _QUESTION_KINDS[index % len(_QUESTION_KINDS)]
    prompt = build_stage_prompt("write_questions", context, kind=kind, columns=columns)
    [reply] = request_json(service.model, context, [prompt], _GeneratedQuestion, _MAX_QUESTION_TOKENS)
    if reply is None:
        yield "question: the teacher wrote none"
        return
    # The SQL is generated from the question alone, so that the checks compare two independent outputs.
    trace = _disable_persistence(service).ask(database, template.tables, reply.question, effort="fast", use_cache=False)
    query = next((item.candidate.query for item in trace.scored if _is_reliable(item)), None)
    if query is None:
        yield "question: its SQL fails or does not pass the checks"
        return
    yield replace(template, question=reply.question, sql=query.program, record=template.record | {"clean_view": True})


def _disable_persistence(service: Service) -> Service:
    """Return a service with the same models that writes neither the history nor the query cache."""
    if not service.settings.history and not service.settings.memory:
        return service
    settings, models = service.settings.with_overrides(history=False, memory=False), service.models
    return Service(settings, models.main, models.reasoning, models.draft)


def _is_reliable(item: ScoredCandidate) -> bool:
    outcome = item.candidate.outcome
    return (
        isinstance(outcome, Executed)
        and item.passes_checks
        and not (outcome.execution.warnings or outcome.query.replaced_values or item.features.get("unasked_columns"))
    )
