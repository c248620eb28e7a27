"""TableReasoner's parsing, linking and refinement: from the whole schema to a focused one, and to steps."""

from dataclasses import replace

from pydantic import BaseModel, Field
from rapidfuzz.distance import LCSseq

from tabql.core.settings import Settings
from tabql.generation.prompts import Message
from tabql.generation.structured_output import build_stage_prompt, request_json
from tabql.linking.context import Context
from tabql.linking.schema_pruner import compute_relevance, keep_columns
from tabql.linking.value_linker import ValueLink, search_values
from tabql.models.protocol import Model, compute_prefix_key
from tabql.utils.text import extract_stems, fold_text, split_words

MIN_OVERLAP = 0.6
_MAX_VALUE_CANDIDATES = 8


class Step(BaseModel):
    step: str = Field(max_length=200)
    columns: list[str] = Field(max_length=8)


class Steps(BaseModel):
    steps: list[Step] = Field(min_length=1, max_length=4)


class _Entity(BaseModel):
    text: str = Field(max_length=80)
    column: str = Field(max_length=80)


class _Parse(Steps):
    entities: list[_Entity] = Field(max_length=4)


class _ValueChoice(BaseModel):
    number: int


def link_schema(context: Context, model: Model, settings: Settings) -> Context:
    prompt = build_stage_prompt("decompose", context, with_entities=True)
    [parsed] = request_json(model, context, [prompt], _Parse, 300, compute_prefix_key(prompt))
    if parsed is None:
        return context
    links = context.links + (
        _link_entities(parsed.entities, context, model) if settings.is_enabled("link") and context.send_values else ()
    )
    column_names = {name.rpartition(".")[2] for step in parsed.steps for name in step.columns}
    if not settings.is_enabled("focus") or not column_names & {column.name for column in context.pruned_schema.columns}:
        return replace(context, links=links)
    # A column that the question names is kept even if the model omitted it.
    column_names |= {
        column.name
        for column in context.pruned_schema.columns
        if compute_relevance(column, extract_stems(context.question)) >= 0.5
    }
    return replace(context, links=links, pruned_schema=keep_columns(context.pruned_schema, column_names, links))


def build_refinement_prompt(context: Context) -> tuple[Message, ...]:
    return build_stage_prompt("decompose", context, with_entities=False)


def refine_question(context: Context, model: Model) -> tuple[str, ...]:
    return format_steps(request_json(model, context, [build_refinement_prompt(context)], Steps, 240)[0])


def format_steps(steps: Steps | None) -> tuple[str, ...]:
    return tuple(
        f"{i}. {step.step} ({', '.join(step.columns)})" for i, step in enumerate(steps.steps if steps else (), 1)
    )


def compute_lcs_overlap(entity: str, value: str) -> float:
    """Return the length of the longest common subsequence, as a share of `entity`."""
    return float(LCSseq.similarity(fold_text(entity), fold_text(value)) / max(len(fold_text(entity)), 1))


def _link_entities(entities: list[_Entity], context: Context, model: Model) -> tuple[ValueLink, ...]:
    linked_words = {word for link in context.links if link.score == 1 for word in link.mention.split()}
    question_words = set(split_words(context.question))
    unlinked = [
        entity
        for entity in entities
        if set(split_words(entity.text)) <= question_words and not set(split_words(entity.text)) <= linked_words
    ]
    candidate_lists = [links for entity in unlinked if (links := _find_value_candidates(entity, context))]
    prompts = [
        build_stage_prompt(
            "pick_value", context, text=links[0].mention, column=links[0].column, values=[link.value for link in links]
        )
        for links in candidate_lists
    ]
    choices = zip(candidate_lists, request_json(model, context, prompts, _ValueChoice, 16), strict=True)
    chosen = (links[choice.number - 1] for links, choice in choices if choice and 0 < choice.number <= len(links))
    return tuple(link for link in chosen if not any(link.value == old.value for old in context.links))


def _find_value_candidates(entity: _Entity, context: Context) -> list[ValueLink]:
    links = []
    for table in context.pruned_schema.tables:
        if column := table.get_column(entity.column.rpartition(".")[2]):
            values = {value for _, value in search_values(context.database, table, split_words(entity.text), [column])}
            values |= set(column.frequent if column.kind == "text" else ())
            links += [
                ValueLink(table.alias, column.name, value, entity.text, compute_lcs_overlap(entity.text, value))
                for value in values
            ]
    similar = (link for link in links if link.score > MIN_OVERLAP)
    return sorted(similar, key=lambda link: (-link.score, len(link.value), link.value))[:_MAX_VALUE_CANDIDATES]
