"""Rewrite a public question's gold query as the shortest logical SQL with the same result."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from sqlglot import exp

from tabql.batch.cases import Case
from tabql.core.candidate import Failure
from tabql.core.comparison import are_results_identical
from tabql.core.errors import QuestionError
from tabql.core.schema import Schema
from tabql.core.settings import Settings
from tabql.evaluation.scoring import is_correct
from tabql.linking.context import Context
from tabql.sql.compilation import execute_query
from tabql.sql.compiler.contract_joins import iter_logical_forms
from tabql.sql.normalize import normalize_query
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql, format_sql
from tabql.training.gold_sql import simplify_query

from .verification import RejectedPairError, execute_unrepaired, is_empty_result

_MAX_COMPLETION_LENGTH = 450
"""In characters. A tuned model's reply is cut off at 160 tokens."""


def build_completion(case: Case, context: Context, settings: Settings) -> str:
    """Return the first logical form with the gold query's result, or else the gold query with its joins."""
    schema, database = context.schema, context.database
    gold = execute_query(str(case.sql), schema, database, settings)  # Its repairs cover SQLite's dialect.
    if isinstance(gold, Failure):
        raise RejectedPairError("the gold query fails", f"{case.id}: {gold.error}")
    expected = gold.execution.result
    if is_empty_result(expected):
        raise RejectedPairError("the result is empty")  # Any two queries could agree on it.
    if case.answer is not None and not is_correct(case, expected):
        raise RejectedPairError("the result differs from the gold answer")
    try:
        tree = parse_query(normalize_query(format_sql(simplify_query(parse_query(gold.query.program), schema)), schema))
    except QuestionError as error:
        raise RejectedPairError("the gold query can't be normalized", f"{case.id}: {error}") from error
    if any(isinstance(node.parent, exp.From) and node.find(exp.Case) for node in tree.find_all(exp.Subquery)):
        raise RejectedPairError("the gold query filters with CASE in a subquery")  # Some of BIRD's do, for WHERE.
    _check_columns_shown(tree, context)
    for form in _iter_forms(tree, schema):
        with suppress(RejectedPairError):
            outcome = execute_unrepaired(format_prompt_sql(form), schema, database, settings)
            has_new_warning = form is not tree and len(outcome.execution.warnings) > len(gold.execution.warnings)
            if not has_new_warning and are_results_identical(outcome.execution.result, expected, in_order=False):
                break
    else:
        raise RejectedPairError("no form gives the gold result", f"{case.id}: {gold.query.program}")
    if len(outcome.query.program) > _MAX_COMPLETION_LENGTH:
        raise RejectedPairError("the query is too long")
    return outcome.query.program


def _iter_forms(tree: exp.Query, schema: Schema) -> Iterator[exp.Query]:
    for form in iter_logical_forms(tree, schema):
        if (shortened := _remove_qualifiers(form, schema)) != form:
            yield shortened
        yield form
    yield tree


def _remove_qualifiers(tree: exp.Query, schema: Schema) -> exp.Query:
    """A name that only one table has needs no qualifier, as in the generated pairs."""
    tree, name_counts = tree.copy(), Counter(column.name for column in schema.columns)
    for node in tree.find_all(exp.Column):
        if name_counts[node.name] == 1 and len(node.parts) > 1:
            for part in ("table", "db", "catalog"):
                node.set(part, None)
    return tree


def _check_columns_shown(tree: exp.Query, context: Context) -> None:
    hidden_tables = context.schema.tables_by_alias.keys() - context.pruned_schema.tables_by_alias.keys()
    hidden_columns = {c.name for c in context.schema.columns} - {c.name for c in context.pruned_schema.columns}
    if any(node.name in hidden_tables for node in tree.find_all(exp.Table)) or any(
        node.name in hidden_columns for node in tree.find_all(exp.Column)
    ):
        raise RejectedPairError("the pruned schema lacks a table or column")
