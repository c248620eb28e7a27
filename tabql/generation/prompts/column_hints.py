"""Describe a column or a metric in one line of a prompt."""

import re

from tabql.core.schema import Column, Metric
from tabql.utils.quoting import quote_literal
from tabql.utils.text import truncate_text

_ENUM_TYPE = re.compile(r"ENUM\((?:'(?:[^']|'')*'(?:, ?)?)+\)")


def redact_enum_values(text: str) -> str:
    """The members of an ENUM are cell values, also inside a nested type or an error message."""
    return _ENUM_TYPE.sub("ENUM", text)


def format_hint(column: Column, send_values: bool, is_wide: bool) -> str:
    """Give the column's kind or its most frequent values, in few tokens."""
    if send_values and column.kind == "integer" and (column.minimum, column.maximum) == ("0", "1"):
        return "0, 1"
    if not send_values or not column.frequent or column.kind not in ("text", "list"):
        return _format_kind(column)
    if column.kind == "list":
        return f"list {truncate_text(next((value for value in column.frequent if value != '[]'), '[]'), 24)}"
    if max(map(len, column.frequent[:4])) > 16:
        return _format_values(column, 1, 24)
    if column.distinct <= (3 if is_wide else 4):
        return _format_values(column, column.distinct, 24)
    return _format_values(column, 1 if is_wide else 2, 24)


def format_detailed_hint(column: Column, send_values: bool) -> str:
    """Give the column's kind with its range or frequent values, for a model with a long context."""
    parts = [_format_kind(column)]
    if send_values and column.minimum is not None:
        parts.append(f"{truncate_text(column.minimum, 32)} to {truncate_text(str(column.maximum), 32)}")
    elif send_values and column.frequent and column.kind != "boolean":
        is_category = column.distinct <= 50 and column.kind == "text"
        parts.append(_format_values(column, len(column.frequent) if is_category else 2, 60))
    return ", ".join([*parts, "has NULLs"] if column.nulls else parts)


def format_annotation(item: Column | Metric) -> str:
    """Give the comment or description, and any synonyms."""
    description = (item.comment if isinstance(item, Column) else None) or item.description
    parts = [truncate_text(description, 120)] if description else []
    if item.synonyms:
        parts.append(f"also called {truncate_text(', '.join(item.synonyms), 120)}")
    return f" -- {'; '.join(parts)}" if parts else ""


def _format_kind(column: Column) -> str:
    return {"integer": "int", "other": redact_enum_values(column.type)}.get(column.kind, column.kind)


def _format_values(column: Column, count: int, max_length: int) -> str:
    values = (
        v if len(v) <= max_length and "\n" not in v else truncate_text(v, max_length) for v in column.frequent[:count]
    )
    return ", ".join(map(quote_literal, values)) + ("" if count >= column.distinct else "...")
