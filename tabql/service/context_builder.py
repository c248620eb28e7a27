"""Profile a question's tables, apply what was taught, and link the question to them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from tabql.catalog.join_graph import assign_aliases, find_declared_joins, load_inferred_joins
from tabql.catalog.keys import verify_joins
from tabql.catalog.nested_fields import is_json_field
from tabql.catalog.profile_cache import load_profiles
from tabql.core.errors import InputError
from tabql.core.schema import Calendar, Column, Schema, Source
from tabql.core.settings import Settings
from tabql.database.connection import Database
from tabql.generation.sql_prompt import build_sql_prompt
from tabql.linking.context import Context, Example
from tabql.linking.schema_pruner import MAX_UNPRUNED_COLUMNS, filter_columns, keep_tables, prune_schema
from tabql.linking.table_selector import select_tables
from tabql.linking.value_linker import ValueLink, ValueLinker
from tabql.models.protocol import ModelCapabilities, estimate_prompt_tokens
from tabql.semantics.model import SemanticModel
from tabql.service.request import QuestionRequest
from tabql.store.store import Store
from tabql.utils.text import split_words

MAX_TABLES = 5_000
_MAX_CONTEXT_SHARE = 0.75
"""Of the model's context, for the prompt."""
_MIN_DETAILED_CONTEXT = 8192
_MAX_WHOLE_SCHEMA_COLUMNS = 400
"""Of several tables. A whole schema is the same for every question, so the model's prefix cache holds it."""


def load_schema(
    database: Database,
    sources: Sequence[Source],
    semantic_model: SemanticModel,
    store: Store,
    settings: Settings,
    source_sqls: Collection[str] | None = None,
) -> Schema:
    """With `source_sqls`, only those sources are loaded, under the aliases that they have among all `sources`."""
    if len(sources) > MAX_TABLES:
        raise InputError(f"A question can cover {MAX_TABLES:,} tables, and this has {len(sources):,}. Name fewer.")
    by_alias = dict(zip(assign_aliases(sources), sources, strict=True))
    if source_sqls:
        by_alias = {alias: source for alias, source in by_alias.items() if source.sql in source_sqls}
    profiles = load_profiles(database, list(by_alias.values()), store)
    tables = tuple(replace(table, alias=alias) for alias, table in zip(by_alias, profiles, strict=True))
    declared = find_declared_joins(database, tables) if len(sources) > 1 else []
    inferred = load_inferred_joins(database, tables, declared, store) if len(sources) > 1 else []
    calendar = Calendar(settings.as_of, settings.fiscal_year_start, settings.week_start)
    schema = semantic_model.extend_schema(database, Schema(tables, (*declared, *inferred), calendar=calendar))
    return verify_joins(database, schema, set(declared), store)


def build_context(
    request: QuestionRequest, store: Store, capabilities: ModelCapabilities, source_sqls: Collection[str] | None = None
) -> Context:
    """The context has the largest pruned schema whose prompt fits the model."""
    semantic_model, settings = request.semantic_model, request.settings
    schema = load_schema(request.database, semantic_model.sources, semantic_model, store, settings, source_sqls)
    # A verified query can contain cell values.
    examples = semantic_model.select_examples(request.question, schema) if settings.send_values else []
    context = Context(
        request.question,
        request.database,
        schema,
        schema,
        examples=tuple(Example(*example) for example in examples),
        rejected=semantic_model.get_rejected_queries(request.full_question),
        send_values=settings.send_values,
        previous=request.previous,
        instructions=request.instructions,
        is_detailed=capabilities.is_batched
        and not capabilities.is_tuned
        and capabilities.context_length >= _MIN_DETAILED_CONTEXT,
    )
    for pruned_schema, links in _iter_pruned_schemas(context, settings):
        context = replace(context, pruned_schema=pruned_schema, links=links)
        prompt = build_sql_prompt(context, is_tuned=capabilities.is_tuned)
        if estimate_prompt_tokens(prompt) < _MAX_CONTEXT_SHARE * capabilities.context_length:
            break
    return context


def _iter_pruned_schemas(context: Context, settings: Settings) -> Iterator[tuple[Schema, tuple[ValueLink, ...]]]:
    """Yield ever smaller schemas, each with the links into its tables."""
    question, is_linked = context.question, settings.is_enabled("link")
    linker = ValueLinker(context.database, question)
    schema = filter_columns(context.schema, lambda column: _is_visible(column, context))
    if len(schema.tables) > 1:
        if len(schema.columns) <= _MAX_WHOLE_SCHEMA_COLUMNS:
            yield schema, linker.link_values(schema) if is_linked else ()
        example_sqls = [example.sql for example in context.examples]
        surveyed = linker.survey_tables(schema) if is_linked else []
        schema = keep_tables(schema, select_tables(schema, context.stated_question, surveyed, example_sqls))
    links = linker.link_values(schema) if is_linked else ()
    for max_columns in (MAX_UNPRUNED_COLUMNS, 24, 8):
        yield prune_schema(schema, context.stated_question, links, max_columns), links


def _is_visible(column: Column, context: Context) -> bool:
    if is_json_field(column) and not context.send_values:
        # A JSON key is cell content, such as a customer's name, so a prompt has it only if the question does.
        keys = column.header.removeprefix(column.parent_header or "")
        return set() < set(split_words(keys)) <= set(split_words(context.question)) and not column.is_hidden
    return not column.is_hidden
