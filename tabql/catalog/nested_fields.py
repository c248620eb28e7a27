"""Expose the fields of STRUCT and JSON columns, and of lists of them, as computed columns."""

import json
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import duckdb

from tabql.catalog.type_kinds import get_type_kind
from tabql.core.schema import Column, ColumnConversion, Source
from tabql.database.connection import Database
from tabql.utils.quoting import quote_literal

MAX_DEPTH = 4
MAX_FIELDS_PER_COLUMN = 50
_MAX_OBJECT_KEYS = 100
_MIN_KEY_SHARE = 0.05
"""An object with more keys, or with rarer ones, is a map whose keys are data."""
_SAMPLE_DOCUMENTS = 1_000
_MAX_DOCUMENT_BYTES = 100_000
_JSON_NOTE = "a JSON field"
_STRUCT_NOTE = "a STRUCT field"
_ELEMENT = "element"
_UNQUOTABLE_KEY = re.compile(r'["\\\x00-\x1f\ud800-\udfff]|^\*?$')
_TIME = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?"
_JSON_TYPE_TESTS = {
    "BOOLEAN": "t = 'BOOLEAN'",
    "BIGINT": "t IN ('BIGINT', 'UBIGINT')",
    "HUGEINT": "t IN ('BIGINT', 'UBIGINT')",
    "DOUBLE": "t IN ('BIGINT', 'UBIGINT', 'DOUBLE')",
    "DATE": r"regexp_full_match(v, '\d{4}-\d\d-\d\d')",
    "TIMESTAMP": f"regexp_full_match(v, '{_TIME}')",
    "TIMESTAMP WITH TIME ZONE": rf"regexp_full_match(v, '{_TIME}(Z|[+-]\d\d(:?\d\d)?)')",
}
"""Conditions on a value's JSON type `t` and text `v`. A field gets the first type that all its values satisfy."""


@dataclass(frozen=True)
class _Node:
    path: tuple[str, ...]
    sql: str
    type: str
    list_sql: str | None = None
    """The list that this node is inside of. `sql` then reads one element of it."""
    json_path: str | None = None
    """The path of this node in the JSON document that `sql` reads."""
    documents: tuple[Any, ...] = ()
    """Its sampled JSON values."""

    def format_sql(self, value_sql: str) -> str:
        return f"list_transform({self.list_sql}, lambda {_ELEMENT}: {value_sql})" if self.list_sql else value_sql

    def format_json_call(self, function: str, path_suffix: str = "") -> str:
        return f"{function}({self.sql}, {quote_literal(f'{self.json_path}{path_suffix}')})"


def is_json_field(column: Column) -> bool:
    """The name of such a column comes from the cells, and not from the table's definition."""
    return column.conversion.note == _JSON_NOTE


def find_fields(database: Database, source: Source, column: Column, sample: Database) -> list[Column]:
    """Return the fields of `column`, the shallowest first. `sample` has sampled rows of it in the table `sample`."""
    root = _Node((column.header,), column.stored_sql, column.type)
    if column.type == "VARCHAR" and _contains_json(database, source, column):
        root = replace(root, sql=f"nullif({root.sql}, '')", type="JSON")
    elif not re.match(r"STRUCT|JSON", column.type):
        return []
    queue = deque([root])
    leaves: list[_Node] = []
    while queue and len(leaves) < MAX_FIELDS_PER_COLUMN:
        node = queue.popleft()
        if node.type == "JSON" and node.json_path is None:
            node = replace(node, json_path="$", documents=tuple(_sample_documents(sample, node)))
        children = _expand_node(node) if len(node.path) <= MAX_DEPTH else []
        queue.extend(children)
        if not children and len(node.path) > 1 and not any(isinstance(value, dict) for value in node.documents):
            leaves.append(node)
    return [_build_column(database, source, leaf) for leaf in leaves]


def _contains_json(database: Database, source: Source, column: Column) -> bool:
    values = [value for value in column.frequent if value]
    if not (values and all(re.match(r"\s*[\[{]", value) for value in values) and any("{" in value for value in values)):
        return False
    query = f"SELECT bool_and(json_valid(nullif({column.stored_sql}, ''))) FROM {source.sql}"
    return database.fetch_rows(query) == [(True,)]


def _select_values(node: _Node, value_sql: str) -> str:
    return f"unnest({node.format_sql(value_sql)})" if node.list_sql else value_sql


def _sample_documents(sample: Database, node: _Node) -> Iterator[Any]:
    rows = sample.fetch_rows(
        f"""SELECT v FROM (SELECT {_select_values(node, node.sql)}::VARCHAR AS v FROM sample)
            WHERE strlen(v) <= {_MAX_DOCUMENT_BYTES} ORDER BY hash(row_number() OVER ()) LIMIT {_SAMPLE_DOCUMENTS}"""
    )
    for (text,) in rows:
        with suppress(ValueError, RecursionError):  # DuckDB also accepts trailing commas, and any depth.
            yield json.loads(text)


def _expand_node(node: _Node) -> list[_Node]:
    if node.json_path is not None:
        return _expand_json(node)
    if node.type.startswith("STRUCT") and node.type.endswith(")"):
        return [
            _Node((*node.path, name), f"{node.sql}[{quote_literal(name)}]", str(type_), node.list_sql)
            for name, type_ in duckdb.sqltype(node.type).children
            if name
        ]
    if (match := re.fullmatch(r"(?s)(STRUCT\(.*\)|JSON)\[\d*\]", node.type)) and not node.list_sql:
        return [_Node(node.path, _ELEMENT, match[1], node.sql)]
    return []


def _expand_json(node: _Node) -> list[_Node]:
    objects = [value for value in node.documents if isinstance(value, dict)]
    if not objects and not node.list_sql:
        elements = tuple(element for value in node.documents if isinstance(value, list) for element in value)
        list_sql = node.format_json_call("json_extract", "[*]")
        return [_Node(node.path, _ELEMENT, "JSON", list_sql, "$", elements)] if elements else []
    key_counts = Counter(key for value in objects for key, child in value.items() if child is not None)
    keys = [key for key, count in key_counts.most_common() if count >= _MIN_KEY_SHARE * len(objects)]
    return [
        replace(
            node,
            path=(*node.path, key),
            json_path=f"{node.json_path}.{key if re.fullmatch(r'[A-Za-z_]+', key) else json.dumps(key, ensure_ascii=False)}",
            documents=tuple(value[key] for value in objects if key in value),
        )
        for key in (keys if len(keys) <= _MAX_OBJECT_KEYS else ())
        if not _UNQUOTABLE_KEY.search(key)
    ]


def _build_column(database: Database, source: Source, node: _Node) -> Column:
    sql, type_ = node.sql, node.type
    if node.json_path is not None:
        sql, type_ = node.format_json_call("json_extract_string"), _infer_json_type(database, source, node)
        sql = sql if type_ == "VARCHAR" else f"CAST({sql} AS {type_})"
    type_ += "[]" if node.list_sql else ""
    note = _STRUCT_NOTE if node.json_path is None else _JSON_NOTE
    conversion = ColumnConversion(node.format_sql(sql), get_type_kind(type_), note)
    return Column("", ".".join(node.path), type_, conversion, is_computed=True, parent_header=node.path[0])


def _infer_json_type(database: Database, source: Source, node: _Node) -> str:
    """Read the whole column, since a cast fails on any value that the sample missed."""
    tests = (
        f"bool_and(CASE WHEN {test} THEN TRY_CAST(v AS {type_}) IS NOT NULL ELSE false END)"
        for type_, test in _JSON_TYPE_TESTS.items()
    )
    text, json_type = (
        _select_values(node, node.format_json_call(name)) for name in ("json_extract_string", "json_type")
    )
    results: Sequence[bool | None] = database.fetch_rows(
        f"SELECT {', '.join(tests)} FROM (SELECT {text} AS v, {json_type} AS t FROM {source.sql}) WHERE v IS NOT NULL"
    )[0]
    return next((type_ for type_, result in zip(_JSON_TYPE_TESTS, results, strict=True) if result), "VARCHAR")
