"""The tools' structured results. Each is capped, since it goes into an agent's context, and says when it was cut."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict
from pydantic_core import to_json

from tabql.core.answer import Answer, Status
from tabql.core.schema import Column, Table
from tabql.servers.mcp.sources import ExposedTable

MAX_RESULT_BYTES = 40_000
MAX_TEXT_LENGTH = 4_000
_MAX_LISTED_COLUMNS = 30
T = TypeVar("T")


class _Result(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class AskResult(_Result):
    answer: str | None
    """The answer as text. Null unless the status is answered or unsure."""
    confidence: float
    """The estimated probability, from 0 to 1, that the answer is correct."""
    status: Status
    """unsure is a best guess whose confidence is below min_confidence: do not present it as a fact."""
    kind: str | None
    """boolean, number, text, date, list or table."""
    value: Any
    """The answer as a scalar, an array, or an array of row objects."""
    sql: str | None
    """The DuckDB query that gives this answer."""
    reason: str | None
    """Why the answer is unsure, unanswerable or failed, or what was assumed."""
    id: str | None
    """The answer's row in tabql's history."""
    row_count: int | None
    """The number of rows in the whole list or table, before any truncation."""
    truncation: str | None
    """What was left out of value. Null if value is complete."""


class TableSummary(_Result):
    name: str
    column_count: int
    columns: list[str]
    """The names of the first 30 columns."""
    error: str | None
    """Why the table cannot be read."""


class TableList(_Result):
    tables: list[TableSummary]
    table_count: int
    next_offset: int | None
    """The offset of the next page. Null on the last page."""


class ColumnDescription(_Result):
    name: str
    type: str
    """The DuckDB type."""
    read_as: str
    """The kind of value that questions see, such as number for a text column of prices."""
    null_count: int
    minimum: str | None = None
    maximum: str | None = None
    frequent_values: list[str] = []
    description: str | None = None
    note: str | None = None
    """How the column's text is converted."""


class TableDescription(_Result):
    name: str
    row_count: int
    description: str | None
    note: str | None
    """How a data file was read."""
    columns: list[ColumnDescription]
    column_count: int
    next_offset: int | None
    """The offset of the next page of columns. Null on the last page."""


def build_ask_result(answer: Answer, max_rows: int) -> AskResult:
    value, row_count, truncation = answer.value, None, None
    if isinstance(value, list):
        value, row_count = _take_within_limits(value, max_rows), len(value)
        if len(value) < row_count:
            truncation = (
                f"value has the first {len(value):,} of {row_count:,} rows. The limits are {max_rows:,} rows and "
                f"{MAX_RESULT_BYTES:,} bytes. Ask a narrower question, or run sql for all rows."
            )
    elif len(to_json(value)) > MAX_RESULT_BYTES:
        value, truncation = None, f"value is omitted, since it is over {MAX_RESULT_BYTES:,} bytes. Run sql to get it."
    return AskResult(
        answer=_truncate_text(answer.answer),
        confidence=answer.confidence,
        status=answer.status,
        kind=answer.kind,
        value=value,
        sql=answer.sql,
        reason=_truncate_text(answer.reason),
        id=answer.id,
        row_count=row_count,
        truncation=truncation,
    )


def build_table_list(tables: Sequence[ExposedTable], offset: int, max_rows: int) -> TableList:
    summaries = [
        TableSummary(
            name=table.name,
            column_count=len(table.column_names),
            columns=list(table.column_names[:_MAX_LISTED_COLUMNS]),
            error=table.error,
        )
        for table in tables
    ]
    page, next_offset = _paginate_items(summaries, offset, max_rows)
    return TableList(tables=page, table_count=len(tables), next_offset=next_offset)


def build_table_description(
    name: str, table: Table, offset: int, max_rows: int, include_values: bool
) -> TableDescription:
    columns = [_describe_column(column, include_values) for column in table.columns]
    page, next_offset = _paginate_items(columns, offset, max_rows)
    return TableDescription(
        name=name,
        row_count=table.rows,
        description=_join_texts(table.comment, table.description),
        note=_join_texts(*table.source.notes, table.source.warning) if include_values else None,
        columns=page,
        column_count=len(columns),
        next_offset=next_offset,
    )


def _describe_column(column: Column, include_values: bool) -> ColumnDescription:
    description = ColumnDescription(
        name=column.header or column.name,
        type=column.type,
        read_as=column.kind,
        null_count=column.nulls,
        description=_join_texts(column.comment, column.description),
    )
    if include_values:  # A note can quote cells too.
        description.minimum, description.maximum = _truncate_text(column.minimum), _truncate_text(column.maximum)
        description.frequent_values = _take_within_limits(column.frequent, len(column.frequent))
        description.note = _join_texts(column.conversion.note, column.conversion.warning)
    return description


def _paginate_items(items: Sequence[T], offset: int, max_rows: int) -> tuple[list[T], int | None]:
    # A page has at least one item, so that the offset always advances.
    page = _take_within_limits(items[offset:], max_rows) or list(items[offset : offset + 1])
    next_offset = offset + len(page)
    return page, next_offset if next_offset < len(items) else None


def _take_within_limits(items: Sequence[T], max_rows: int) -> list[T]:
    byte_count = 0
    for index, item in enumerate(items[:max_rows]):
        byte_count += len(to_json(item))
        if byte_count > MAX_RESULT_BYTES:
            return list(items[:index])
    return list(items[:max_rows])


def _join_texts(*texts: str | None) -> str | None:
    return _truncate_text("; ".join(filter(None, texts)) or None)


def _truncate_text(text: str | None) -> str | None:
    if text is None or len(text) <= MAX_TEXT_LENGTH:
        return text
    return f"{text[:MAX_TEXT_LENGTH]}... [{len(text) - MAX_TEXT_LENGTH:,} more characters]"
