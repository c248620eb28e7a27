"""Generate the rows of a warehouse, and write them to a DuckDB file."""

import json
import random
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb
import pyarrow as pa

from tabql.catalog.sources import open_database
from tabql.utils.quoting import quote_identifier, quote_literal

from .domain_files import DATE_KINDS, Attribute, Entity
from .warehouses import Field, Warehouse, sample_names

HISTORY_DAYS = 1000
_EVENT_ROW_COUNT = 600
_REFERENCED_SHARE = 0.85
"""The other parents have no children, so that anti-joins return rows."""
_LABEL_POOLS = {"person": "people", "company": "companies"}

Cells = dict[Attribute, list[Any]]


def write_warehouse(warehouse: Warehouse, path: Path, rng: random.Random) -> None:
    """Also set `values` and `stored_values` of each label."""
    cells: Cells = {}
    for entity in warehouse.entities.values():
        _generate_cells(entity, warehouse, cells, rng)
    with open_database(str(path), read_only=False) as connection:
        for entity in warehouse.entities.values():
            if entity in warehouse.tables:
                _create_table(connection, entity, warehouse, cells)


def _generate_cells(entity: Entity, warehouse: Warehouse, cells: Cells, rng: random.Random) -> None:
    row_count = _EVENT_ROW_COUNT
    if label := entity.label:
        [pattern, *others], row_count = label.values, rng.randint(22, 32)
        if pool := _LABEL_POOLS.get(pattern):
            label.values = sample_names(pool, row_count, rng)
        elif not others:
            label.values = [pattern.replace("_", place) for place in sample_names("places", row_count, rng)]
        label.stored_values, row_count = {value: value for value in label.values}, len(label.values)
    now = datetime.combine(warehouse.as_of, datetime.max.time()).replace(microsecond=0)
    # Recent days have more rows, so that short relative periods are not empty.
    times = sorted(now - timedelta(seconds=int(rng.random() ** 1.4 * HISTORY_DAYS * 86400)) for _ in range(row_count))
    first_lines = list(range(row_count))  # The lines of one document share its date and its first reference.
    for index in range(1, row_count) if entity.find_attributes("document") else ():
        first_lines[index] = first_lines[index - 1] if rng.random() < 0.6 else index
    times = [times[index] for index in first_lines]
    for attribute in entity.stored_attributes:
        if attribute.kind == "date":
            cells[attribute] = times
        elif attribute.kind == "end":
            ends = (time + timedelta(hours=rng.randint(20, 500)) for time in times)
            cells[attribute] = [end if end <= now and rng.random() < 0.8 else None for end in ends]
        elif attribute.kind == "document":
            cells[attribute] = [f"{attribute.noun[:3].upper()}-{10000 + index}" for index in first_lines]
        else:
            cells[attribute] = _generate_column(attribute, entity, warehouse, row_count, rng)
    for reference in entity.find_attributes("ref")[:1]:
        cells[reference] = [cells[reference][index] for index in first_lines]


def _generate_column(
    attribute: Attribute, entity: Entity, warehouse: Warehouse, row_count: int, rng: random.Random
) -> list[Any]:
    if attribute.kind == "label":
        return list(attribute.values)
    if attribute.kind == "ref":
        label = warehouse.entities[attribute.target].label
        assert label, f"{attribute.target} is referenced, so it needs a label."
        keys = rng.sample(range(1, len(label.values) + 1), int(len(label.values) * _REFERENCED_SHARE))
        chosen = rng.choices(keys, [rng.random() ** 2 + 0.01 for _ in keys], k=row_count)
        return [None if attribute.is_nullable and rng.random() < 0.04 else key for key in chosen]
    if attribute.kind == "category":
        values = list(attribute.stored_values.values())
        chosen_values = [*values, *rng.choices(values, [rng.uniform(1, 3) for _ in values], k=row_count - len(values))]
        return rng.sample(chosen_values, row_count)
    if attribute.kind == "flag":
        return [rng.random() < 0.35 for _ in range(row_count)]
    if attribute.kind == "contact":
        is_email = "email" in attribute.key
        contacts = (
            f"{name.split()[0].lower()}@example.com" if is_email else f"555-01{index:02}"
            for index, name in enumerate(entity.label.values if entity.label else ())
        )
        return [contact if rng.random() < 0.75 else None for contact in contacts]
    low, high = attribute.bounds
    numbers = (Decimal(f"{low + (high - low) * rng.random() ** 1.3:.2f}") for _ in range(row_count))
    if attribute.stored_unit_size == 1 and attribute.quantity not in ("none", "minutes"):
        return list(numbers)
    return [round(float(number) / attribute.stored_unit_size) for number in numbers]


def _encode_time(time: datetime | None, encoding: str) -> object:
    if time is None or encoding == "timestamp":
        return time
    seconds = int(time.replace(tzinfo=UTC).timestamp())
    return {"date": time.date(), "text": f"{time:%d %b %Y}", "epoch_seconds": seconds}.get(encoding, seconds * 1000)


def _create_table(connection: duckdb.DuckDBPyConnection, entity: Entity, warehouse: Warehouse, cells: Cells) -> None:
    key, name = warehouse.style.format_key(entity.key), quote_identifier(warehouse.get_table_name(entity))
    row_count = len(cells[entity.stored_attributes[0]])
    columns: dict[str, list[Any]] = {key: list(range(1, row_count + 1))}
    constraints, comments, json_fields = {key: "PRIMARY KEY"} if warehouse.has_declared_keys else {}, {}, {}
    for field in _list_stored_fields(entity, warehouse):
        attribute, header = field.attribute, warehouse.get_header(field)
        values = cells[attribute]
        if field.path:
            values = [parent_key and values[parent_key - 1] for parent_key in cells[field.path[0]]]
        if attribute.kind in DATE_KINDS:
            values = [_encode_time(value, warehouse.date_encoding) for value in values]
        if attribute.is_json:
            json_fields[attribute.column_key] = values
            continue
        columns[header] = values
        if attribute.comment:
            comments[header] = attribute.comment
        if attribute.kind == "ref" and warehouse.has_declared_keys:
            constraints[header] = (
                f"REFERENCES {quote_identifier(warehouse.get_table_name(warehouse.entities[attribute.target]))}"
            )
    json_header = warehouse.style.format_column(warehouse.json_key, entity.key)
    if json_fields:
        documents = (dict(zip(json_fields, row, strict=True)) for row in zip(*json_fields.values(), strict=True))
        columns[json_header] = [json.dumps(document, default=float) for document in documents]
    relation = connection.from_arrow(pa.table(columns))
    types = {header: str(type_) for header, type_ in zip(relation.columns, relation.types, strict=True)}
    types = {header: "DECIMAL(12, 2)" if "DECIMAL" in type_ else type_ for header, type_ in types.items()}
    types |= {json_header: "JSON"} if json_fields else {}
    definitions = (f"{quote_identifier(h)} {type_} {constraints.get(h, '')}" for h, type_ in types.items())
    connection.execute(f"CREATE TABLE {name} ({', '.join(definitions)})")
    relation.insert_into(name)
    for header, comment in comments.items():
        connection.execute(f"COMMENT ON COLUMN {name}.{quote_identifier(header)} IS {quote_literal(comment)}")


def _list_stored_fields(entity: Entity, warehouse: Warehouse) -> list[Field]:
    fields = [field for field in warehouse.list_fields(entity) if field.attribute in field.entity.stored_attributes]
    return [field for field in fields if (field.attribute.kind != "ref" if warehouse.is_flat else not field.path)]
