"""Reduce a schema to the tables and columns that a prompt shows."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from tabql.core.schema import Column, Schema, Table
from tabql.linking.value_linker import ValueLink
from tabql.utils.text import compute_name_similarity, extract_stems

MAX_UNPRUNED_COLUMNS = 80
_MAX_RELEVANT_COLUMNS = 24
_LEADING_COLUMNS = 3


def compute_relevance(column: Column, question_stems: Collection[str]) -> float:
    return max(
        0.8 * compute_name_similarity(column.comment or "", question_stems),
        *(compute_name_similarity(name, question_stems) for name in (column.name, *column.synonyms)),
    )


def prune_schema(
    schema: Schema, question: str, links: Sequence[ValueLink], max_columns: int = MAX_UNPRUNED_COLUMNS
) -> Schema:
    if len(schema.columns) <= max_columns:
        return schema
    question_stems = extract_stems(question)
    ranked = sorted(schema.columns, key=lambda column: -compute_relevance(column, question_stems))
    relevant = ranked[: min(max_columns, _MAX_RELEVANT_COLUMNS)]
    # A table's first columns tend to name its rows, which "who" and "which" ask for implicitly.
    leading = [column for table in schema.tables for column in table.columns[:_LEADING_COLUMNS]]
    return keep_columns(schema, {column.name for column in (*relevant, *leading)}, links)


def keep_columns(schema: Schema, names: Collection[str], links: Sequence[ValueLink]) -> Schema:
    """Keep the columns in `names`, the linked columns and the join columns."""
    kept_names = {*names, *(link.column for link in links), *schema.join_column_names}
    return filter_columns(schema, lambda column: column.name in kept_names)


def filter_columns(schema: Schema, is_kept: Callable[[Column], bool]) -> Schema:
    """A table that would be left without columns keeps its first."""

    def filter_table(table: Table) -> Table:
        indexes = [index for index, column in enumerate(table.columns) if is_kept(column)] or [0]
        if len(indexes) == len(table.columns):
            return table
        sample = tuple(tuple(row[index] for index in indexes) for row in table.sample)
        return replace(table, columns=tuple(table.columns[index] for index in indexes), sample=sample)

    return replace(schema, tables=tuple(map(filter_table, schema.tables)))


def keep_tables(schema: Schema, aliases: Collection[str]) -> Schema:
    return replace(
        schema,
        tables=tuple(table for table in schema.tables if table.alias in aliases),
        joins=tuple(join for join in schema.joins if join.table in aliases and join.target in aliases),
        metrics=tuple(metric for metric in schema.metrics if metric.table in aliases),
    )
