"""Fill a shard with generated pairs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from tabql.batch.cases import Case
from tabql.core.candidate import ABSTENTION_PREFIX
from tabql.database.connection import Database
from tabql.generation.sql_prompt import build_sql_prompt
from tabql.semantics.teacher import Teacher
from tabql.service.service import Service
from tabql.sql.normalize import normalize_query
from tabql.training.data_directory import Example
from tabql.utils.quoting import quote_identifier, quote_literal

from .drafts import Draft, compose_draft
from .field_picker import WarehouseNames
from .rows import write_warehouse
from .shards import Pair, Shard, open_service
from .templates import load_templates
from .verification import RejectedPairError, verify_draft
from .warehouses import Field, derive_warehouse

_UNANSWERABLE_SHARE = 0.1
"""Of the templates that are tried. Most have no omitted attribute to use, so the share of pairs is lower."""
_MAX_DRAFTS_PER_TEMPLATE = 4
"""A rejected draft is composed again, so that kinds with a low keep rate are not rare."""
_MAX_TEMPLATES_PER_PAIR = 10


def generate_pairs(shard: Shard, domain: str, other_domains: Sequence[str], output_directory: Path) -> None:
    rng, path = shard.create_rng("pairs"), shard.reset_database_path(output_directory)
    warehouse = derive_warehouse(domain, other_domains, shard.as_of, rng)
    write_warehouse(warehouse, path, rng)
    tables = tuple(quote_identifier(warehouse.get_table_name(entity)) for entity in warehouse.tables)
    base_case = Case("", "", tables, database=str(path), record={"database": shard.name, "clean_view": True})
    with open_service(base_case, output_directory, as_of=shard.as_of) as (service, database):
        names = WarehouseNames(warehouse, service.build_context(database, tables, "").schema)
        _teach_metrics(service.create_teacher(database, tables), names, rng)
        names.schema = service.build_context(database, tables, "").schema
        questions: set[tuple[str, object]] = set()
        for _ in range(shard.pair_limit * _MAX_TEMPLATES_PER_PAIR):
            if len(shard.pairs) == shard.pair_limit:
                break
            for draft in _iter_drafts(names, rng):
                with shard.count_rejection():
                    if (key := (draft.question.lower(), draft.previous)) in questions:
                        raise RejectedPairError("the question is a duplicate")
                    questions.add(key)
                    case = replace(base_case, id=f"{shard.name}-{len(shard.pairs)}")
                    pair = _build_pair(draft, case, names, service, database)
                    pair.is_replayable = shard.part != "train" or not draft.is_relative
                    shard.pairs.append(pair)
                    break


def _iter_drafts(names: WarehouseNames, rng: Random) -> Iterator[Draft]:
    """Yield several drafts from one template."""
    templates, is_unanswerable = load_templates(), rng.random() < _UNANSWERABLE_SHARE
    if is_unanswerable:
        templates = [t for t in templates if not (t.previous or t.language or t.sql.startswith(ABSTENTION_PREFIX))]
    [template] = rng.choices(templates, [template.weight for template in templates])
    for _ in range(_MAX_DRAFTS_PER_TEMPLATE):
        if not (draft := compose_draft(template, names, rng, is_unanswerable)):
            return
        yield draft


def _build_pair(draft: Draft, case: Case, names: WarehouseNames, service: Service, database: Database) -> Pair:
    completion = verify_draft(draft, names.schema, database, service.settings)
    case = replace(case, question=draft.question, type=draft.kind, sql=completion)
    if draft.is_abstention:
        case = replace(case, sql=None, is_answerable=False, missing=completion.removeprefix(ABSTENTION_PREFIX).strip())
    previous = draft.previous and replace(draft.previous, sql=normalize_query(draft.previous.sql, names.schema))
    if previous:
        case = replace(case, previous=(previous.question,), previous_sql=previous.sql)
    context = service.build_context(database, case.tables, case.question, previous=previous)
    prompt = build_sql_prompt(context, is_tuned=True)
    if any(all(literal not in message["content"] for message in prompt) for literal in draft.literals):
        raise RejectedPairError("the prompt lacks a stored value")
    return Pair(case=case, example=Example(prompt=list(prompt), completion=completion))


def _teach_metrics(teacher: Teacher, names: WarehouseNames, rng: Random) -> None:
    """Teach most metrics. A definition is `avg column`, `sum column category value` or `rate category value`."""
    for entity in names.warehouse.tables:
        attributes = {attribute.key: attribute for attribute in entity.attributes}
        qualifier = "" if names.warehouse.is_flat else f"{names.get_table(entity).alias}."
        for metric in entity.find_attributes("metric"):
            metric.is_omitted = rng.random() < 0.3
            if metric.is_omitted:
                continue
            function, *words = metric.definition.split()
            sql = condition = None
            if function != "rate":
                measure = attributes[words.pop(0)]
                is_minor_unit = measure.quantity == "money" and measure.stored_unit_size != 1
                sql = f"{function}({qualifier}{names.get_field_name(Field(entity, measure))}){' / 100' * is_minor_unit}"
            if words:
                category = attributes[words[0]]
                literal = quote_literal(str(category.stored_values[" ".join(words[1:])]))
                condition = f"{qualifier}{names.get_field_name(Field(entity, category))} = {literal}"
            definition = sql or f"count_if({condition}) / count(*)"
            teacher.define_term(metric.key, definition, metric.synonyms, filter=sql and condition)
