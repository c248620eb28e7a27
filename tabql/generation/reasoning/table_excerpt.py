"""Render a table for a reasoning prompt: all of it, or all of its relevant part, but never a truncated table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tabql.core.schema import Column, Table
from tabql.linking.context import Context
from tabql.linking.question_cues import extract_cues
from tabql.linking.schema_pruner import compute_relevance
from tabql.models.protocol import estimate_tokens
from tabql.utils.quoting import quote_literal
from tabql.utils.text import extract_stems

# A question with one of these cues also needs rows that do not contain the values it names.
_CUES_NEEDING_ALL_ROWS = {"share", "negation", "sequence", "above", "below", "difference", "extreme"}
_MIN_TOKENS_PER_CELL = 2


@dataclass(frozen=True)
class TableExcerpt:
    title: str
    note: str | None
    markdown: str


def read_excerpts(context: Context, token_budget: int) -> list[TableExcerpt] | None:
    """Return None if the tables do not fit into `token_budget`, or if only SQL can apply what was taught."""
    tables = [context.schema.tables_by_alias[table.alias] for table in context.pruned_schema.tables]
    if not context.send_values or context.pruned_schema.metrics or any(table.default_filter for table in tables):
        return None
    tables = [replace(t, columns=tuple(column for column in t.columns if not column.is_hidden)) for t in tables]
    excerpts = [_read_relevant_part(table, context, token_budget // len(tables)) for table in tables]
    return None if None in excerpts else list(filter(None, excerpts))


def format_markdown(header: Sequence[str], rows: Sequence[Sequence[str | None]]) -> str:
    def format_row(cells: Sequence[str | None]) -> str:
        return "| " + " | ".join(" ".join((cell or "").replace("|", "\\|").split()) for cell in cells) + " |"

    return "\n".join(map(format_row, [header, ["---"] * len(header), *rows]))


def _read_relevant_part(table: Table, context: Context, token_budget: int) -> TableExcerpt | None:
    """Try the whole table, then its relevant columns, then those columns of the rows with a linked value."""
    links = [link for link in context.links if link.table == table.alias]
    question_stems = extract_stems(context.question)
    relevant = {link.column for link in links} | context.pruned_schema.join_column_names
    relevant |= {column.name for column in table.columns if compute_relevance(column, question_stems) > 0}
    label = next((column.name for column in table.columns if column.kind == "text"), None)
    columns = [column for column in table.columns if column.name in relevant or column.name == label]
    excerpt = _read_excerpt(table, table.columns, None, context, token_budget)
    if excerpt is None and relevant:
        excerpt = _read_excerpt(table, columns, None, context, token_budget)
    conditions = [
        f"{column.stored_sql} = {quote_literal(link.value)}"
        for link in links
        if link.score == 1 and (column := table.get_column(link.column)) and column.kind == "text"
    ]
    if excerpt is None and conditions and not extract_cues(context.question).cues & _CUES_NEEDING_ALL_ROWS:
        excerpt = _read_excerpt(table, columns, " OR ".join(conditions), context, token_budget)
    return excerpt


def _read_excerpt(
    table: Table, columns: Sequence[Column], condition: str | None, context: Context, token_budget: int
) -> TableExcerpt | None:
    max_rows = token_budget // (_MIN_TOKENS_PER_CELL * max(len(columns), 1))
    if not columns or (table.rows > max_rows and not condition):
        return None
    cells = ", ".join(f"({column.stored_sql})::VARCHAR" for column in columns)
    rows = context.database.fetch_rows(
        f"SELECT {cells} FROM {table.source.sql} WHERE {condition or 'true'} LIMIT {max_rows + 1}"
    )
    title = f"{table.source.name}, all rows where {condition}" if condition else table.source.name
    excerpt = TableExcerpt(title, table.comment, format_markdown([column.header for column in columns], rows))
    fits = len(rows) <= max_rows and estimate_tokens(f"{excerpt.note}{excerpt.markdown}") <= token_budget
    return excerpt if fits else None
