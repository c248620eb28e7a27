"""Extract the features of one candidate.

A small model repeats its mistakes, so agreement between samples proves little. Most features therefore compare
the query with the question, in both directions.
"""

import math

from sqlglot import exp

from tabql.core.candidate import Abstention, Candidate, DirectAnswer, Executed
from tabql.core.completion import Completion
from tabql.core.query import Annotations
from tabql.core.result import Result
from tabql.core.schema import ROW_NUMBER, Column, Schema
from tabql.linking.context import Context
from tabql.linking.query_checks import find_unlabeled_group_keys
from tabql.linking.question_cues import QuestionCues, extract_cues
from tabql.scoring.name_features import build_metric_column, extract_literal_features, extract_name_features
from tabql.scoring.operation_features import extract_operation_features
from tabql.scoring.token_features import Features, compute_abstention_probability, extract_token_features
from tabql.sql.compiler.passes import expand_logical_sql
from tabql.sql.parser import parse_query
from tabql.sql.repairs.repair_joins import has_stray_join
from tabql.sql.scope import NameResolver
from tabql.sql.tree import collect_identifiers
from tabql.utils.numbers import find_numbers, parse_number
from tabql.utils.text import compute_name_similarity, extract_stems, split_words


def extract_features(candidate: Candidate, context: Context) -> Features:
    outcome, is_rollout = candidate.outcome, candidate.path == "thinking"
    # Token features are scaled for short queries, so a rollout's tokens are left out of them.
    completion = Completion("") if is_rollout else candidate.completion
    cues = extract_cues(context.question)
    features: Features = {}
    if isinstance(outcome, Executed):
        features = extract_token_features(completion) | _extract_query_features(outcome, cues, context)
    elif isinstance(outcome, DirectAnswer):
        features = _extract_rollout_features(candidate.completion, outcome, cues, context)
    elif isinstance(outcome, Abstention):
        features = _extract_abstention_features(completion, outcome, cues, context)
    return features | dict.fromkeys(candidate.flags | ({"thinking"} if is_rollout else set()), 1.0)


def _extract_query_features(outcome: Executed, cues: QuestionCues, context: Context) -> Features:
    tree, result = parse_query(outcome.query.program), outcome.execution.result
    resolver = NameResolver(tree, context.schema)
    expanded = expand_logical_sql(tree, context.schema, Annotations())
    columns = _find_named_columns(tree, expanded, context.schema)
    return {
        **_extract_result_features(result, cues),
        **extract_literal_features(tree, columns, cues, context),
        **extract_name_features(tree, columns, resolver, context),
        **extract_operation_features(tree, expanded, columns, resolver, cues),
        "guessed": bool(outcome.query.guesses),
        "absent_value": bool(outcome.query.absent_values),
        "unlabeled_groups": len(result.rows) > 1 and bool(find_unlabeled_group_keys(tree)),
        "stray_join": has_stray_join(tree, context.schema, context.question),
        "long_question": math.log1p(max(len(split_words(context.question)) - 12, 0)),
        "tie": outcome.execution.has_tie,
        "nested": len(list(tree.find_all(exp.Select))) > 1,
        "joins": math.log1p(len(list(tree.find_all(exp.Join)))),
        "row_order": any(column.name == ROW_NUMBER for column in columns),
        "arithmetic": tree.find(exp.Sub, exp.Add, exp.Mul, exp.Div) is not None,
        "pattern": tree.find(exp.Like, exp.ILike) is not None,
        "retyped": any(column.is_converted for column in columns),
    }


def _find_named_columns(tree: exp.Query, expanded: exp.Query, schema: Schema) -> list[Column]:
    """Return the columns and metrics that the model named. Implicit joins resolve only in the expanded query."""
    names = collect_identifiers(tree)
    columns = NameResolver(expanded, schema).find_used_columns()
    metrics = [build_metric_column(metric) for metric in schema.metrics if metric.name in names]
    return [column for column in columns if names & {column.name, column.header.lower()}] + metrics


def _extract_rollout_features(
    completion: Completion, outcome: DirectAnswer, cues: QuestionCues, context: Context
) -> Features:
    known_words = set(split_words(f"{outcome.excerpt} {context.question} yes no true false"))
    texts = (text for text in map(str, outcome.result.cells) if parse_number(text) is None)
    features = {"invented": any(not set(split_words(text)) <= known_words for text in texts)}
    logprob = {"thinking_logprob": completion.logprob} if completion.logprob is not None else {}
    return {**features, **logprob, **_extract_result_features(outcome.result, cues)}


def _extract_abstention_features(
    completion: Completion, outcome: Abstention, cues: QuestionCues, context: Context
) -> Features:
    reason_stems = extract_stems(outcome.reason)
    names = [*(column.name for column in context.pruned_schema.columns), *(link.mention for link in context.links)]
    return {
        "declined": 1.0,
        "decline_chance": math.sqrt(compute_abstention_probability(completion)) if completion.tokens else 0.9,
        "declined_asked": set() < reason_stems <= extract_stems(context.question),
        "declined_present": max((compute_name_similarity(name, reason_stems) for name in names), default=0.0),
        "declined_change": "change" in cues.cues,
    }


def _extract_result_features(result: Result, cues: QuestionCues) -> Features:
    is_wrong_kind = {
        "boolean": result.kind != "boolean",
        "number": result.kind != "number" and not (result.kind == "text" and find_numbers(result.text)),
        "name": result.kind == "boolean",
        "several": result.kind == "boolean",
    }
    return {
        "wrong_kind": is_wrong_kind.get(cues.kind or "", False),
        "wrong_length": cues.length is not None and len(result.rows) != cues.length,
        "unexpected_list": result.kind == "list" and cues.kind != "several" and cues.length is None,
        "unexpected_table": result.kind == "table" and not cues.cues & {"each", "several_things"},
        "number_for_name": cues.kind == "name" and result.kind == "number",
        "empty": result.is_empty,
        "zero": result.kind == "number" and result.value <= 0,
        "boolean": result.kind == "boolean",
        "asks_change": "change" in cues.cues,
        "asks_sequence": "sequence" in cues.cues,
        "asks_either": "either" in cues.cues,
    }
