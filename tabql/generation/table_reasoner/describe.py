"""Generate descriptions of a table and its columns. A user's COMMENT takes precedence."""

from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field, create_model

from tabql.core.schema import Schema, Table
from tabql.generation.structured_output import build_stage_prompt, request_json
from tabql.linking.context import Context
from tabql.linking.schema_pruner import keep_columns
from tabql.models.protocol import Model
from tabql.store.cache import StoreCache
from tabql.store.store import Store

_COLUMNS_PER_REQUEST = 20


class _Descriptions(BaseModel):
    table: str | None = None
    columns: dict[str, str] = {}


_DESCRIPTIONS = StoreCache("profiles", _Descriptions, "descriptions 1")


def describe_tables(context: Context, model: Model, store: Store) -> Context:
    tables = tuple(_describe_table(table, context, model, store) for table in context.pruned_schema.tables)
    return replace(context, pruned_schema=replace(context.pruned_schema, tables=tables))


def _describe_table(table: Table, context: Context, model: Model, store: Store) -> Table:
    key = (table.source, model.capabilities.identity, context.send_values)
    cached = _DESCRIPTIONS.get(store, key) or _Descriptions()
    names = [column.name for column in table.columns if not column.comment and column.name not in cached.columns]
    for start in range(0, len(names), _COLUMNS_PER_REQUEST):
        batch = names[start : start + _COLUMNS_PER_REQUEST]
        prompt = build_stage_prompt("describe", context, schema=keep_columns(Schema((table,)), batch, ()), names=batch)
        [reply] = request_json(model, context, [prompt], _build_reply_type(batch), 60 + 30 * len(batch))
        generated: dict[str, Any] = (
            reply.model_dump(by_alias=True) if reply else {"table": None, "columns": dict.fromkeys(batch, "")}
        )
        cached = _Descriptions(table=cached.table or generated["table"], columns=cached.columns | generated["columns"])
        _DESCRIPTIONS.put(store, key, cached)
    columns = tuple(replace(column, description=cached.columns.get(column.name) or None) for column in table.columns)
    return replace(table, columns=columns, description=cached.table)


def _build_reply_type(names: list[str]) -> type[BaseModel]:
    fields: dict[str, Any] = {f"column_{i}": (str, Field(alias=name, max_length=100)) for i, name in enumerate(names)}
    return create_model(
        "Descriptions", table=(str, Field(max_length=240)), columns=(create_model("Columns", **fields), ...)
    )
