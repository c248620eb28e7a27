"""Compare the names, numbers and values in a query with those in the question."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from sqlglot import exp

from tabql.core.schema import ROW_NUMBER, Column, ColumnConversion, Metric
from tabql.linking.context import Context
from tabql.linking.query_checks import find_tested_strings, find_unmentioned_strings
from tabql.linking.question_cues import QuestionCues
from tabql.linking.schema_pruner import compute_relevance
from tabql.linking.value_linker import OPERATION_WORDS
from tabql.scoring.token_features import Features
from tabql.sql.scope import NameResolver
from tabql.utils.numbers import find_numbers
from tabql.utils.text import compute_name_similarity, extract_stems, split_words, stem_word

_OPERATION_STEMS = {stem_word(word) for word in OPERATION_WORDS}
_MEASURE = re.compile(r"(?i)\b(?:average|mean|median|total|highest|lowest|maximum|minimum|common|by|per) (\w+)")
_SUBJECT = re.compile(r"(?i)\b(?:which|what is the(?= \w+ of\b)) (\w+)")
_MIN_RELEVANCE = 0.3


def build_metric_column(metric: Metric) -> Column:
    """The features treat a metric like a taught column."""
    conversion = ColumnConversion(metric.expression, "number")
    return Column(metric.name, metric.name, "DOUBLE", conversion, is_computed=True, synonyms=metric.synonyms)


def extract_literal_features(
    tree: exp.Query, columns: Sequence[Column], cues: QuestionCues, context: Context
) -> Features:
    literals = [node for node in tree.find_all(exp.Literal) if not isinstance(node.parent, (exp.Group, exp.Ordered))]
    names = [
        *(column.name.replace("_", " ") for column in columns),
        *(t.source.name for t in context.pruned_schema.tables),
    ]
    query_numbers = find_numbers(" ".join([*names, *(node.name for node in literals)]))
    question_numbers = {0.0, 1.0, 100.0, *(value for spellings in cues.numbers for value in spellings)}
    question_numbers |= find_numbers(context.stated_text.removeprefix(context.question))
    query_stems = extract_stems(" ".join([*names, *(node.name for node in find_tested_strings(tree))]))
    return {
        "unused_number": any(not spellings & query_numbers for spellings in cues.numbers),
        "unasked_number": any(not n.is_string and not find_numbers(n.name) <= question_numbers for n in literals),
        "unused_value": any(k.score >= 0.9 and not extract_stems(k.mention) <= query_stems for k in context.links),
        "unasked_value": bool(find_unmentioned_strings(tree, context)),
    }


def extract_name_features(
    tree: exp.Query, columns: Sequence[Column], resolver: NameResolver, context: Context
) -> Features:
    question_stems = extract_stems(context.question)
    stated_stems = extract_stems(context.stated_text)
    key_names = context.pruned_schema.join_column_names | {ROW_NUMBER}
    used = {column for column in columns if column.name not in key_names}
    shown_tables = (context.schema.tables_by_alias[table.alias] for table in context.pruned_schema.tables)
    unused = [
        column for table in shown_tables for column in table.columns if column not in used and not column.is_hidden
    ]
    metrics = [build_metric_column(metric) for metric in context.pruned_schema.metrics]
    unused += [column for column in metrics if column not in used]
    linked_names = {link.column for link in context.links}
    relevances = [1.0 if column.name in linked_names else compute_relevance(column, stated_stems) for column in used]
    unexplained = _find_unexplained_stems(tree, used, context)
    selected_names = {column.name for item in tree.selects for column in resolver.find_used_columns(item)}
    subject = extract_stems(" ".join(_SUBJECT.findall(context.question)[:1])) if selected_names else set()
    measures = extract_stems(" ".join(_MEASURE.findall(context.question)))
    skips_named_column = any(
        compute_name_similarity(c.name, question_stems) == 1 and extract_stems(c.name) & unexplained for c in unused
    )
    return {
        "unasked_columns": sum(value < _MIN_RELEVANCE for value in relevances) / len(relevances) if used else 0.0,
        "column_fit": min(relevances, default=1.0),
        "unused_column": max((compute_name_similarity(column.name, unexplained) for column in unused), default=0.0),
        "passed_over": skips_named_column and min(relevances, default=0) < 1,
        "swapped_word": any(
            _has_swapped_word(c.name, unexplained, context.question) for c in used if c.name not in linked_names
        ),
        "stand_in": bool(measures & unexplained) and min(relevances, default=1.0) < _MIN_RELEVANCE,
        "other_subject": set() < subject <= unexplained
        and not selected_names & linked_names
        and not any(compute_name_similarity(name, question_stems) for name in selected_names),
        "unused_term": any(
            column.is_taught and set() < extract_stems(column.name) <= question_stems for column in unused
        ),
        "counts_all": not used and bool(unexplained),
        "unexplained_words": math.log1p(len(unexplained)),
    }


def _find_unexplained_stems(tree: exp.Query, used: set[Column], context: Context) -> set[str]:
    """Return the question's stems that match no column, literal, table or operation of the query."""
    texts = [
        *(name for column in used for name in (column.name, *column.synonyms)),
        *(node.name for node in tree.find_all(exp.Literal)),
        *(table.source.name for table in context.pruned_schema.tables),
    ]
    explained = extract_stems(" ".join(texts)) | _OPERATION_STEMS
    return {
        stem
        for stem in extract_stems(context.question)
        if not stem[0].isdigit() and not any(compute_name_similarity(part, {stem}) for part in explained)
    }


def _has_swapped_word(column_name: str, unexplained: set[str], question: str) -> bool:
    """Whether the question says, for example, "science score" where the query reads reading_score."""
    parts, question_stems = extract_stems(column_name), extract_stems(question)
    sequence = [stem_word(word) for word in split_words(question)]
    return any(not compute_name_similarity(part, question_stems) for part in parts) and any(
        previous in unexplained and stem in parts for previous, stem in pairwise(sequence)
    )
