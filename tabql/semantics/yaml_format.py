"""All lessons as one YAML file, for a team to keep in version control."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, Field, TypeAdapter, ValidationError
from sqlglot import exp

from tabql.catalog.metadata import parse_table_name
from tabql.core.errors import InputError
from tabql.readers.files import is_data_file
from tabql.semantics.expressions import format_relationship
from tabql.store.legacy_lessons import convert_lesson, convert_name, convert_scope
from tabql.store.lesson_types import Lesson, TableId, VerifiedQuery
from tabql.utils.atomic import write_atomically

FORMAT = 2
_LESSON: TypeAdapter[Lesson] = TypeAdapter(Lesson)
_TEXT_KEYS = {
    "relationship": None,
    "description": "column",
    "unit": "column",
    "filter": "sql",
    "term": "name",
    "metric": "name",
    "instruction": "text",
    "verified": "question",
    "wrong": "question",
}
"""The key under which the file holds `Lesson.text`, for each kind in the file's order."""


class _EntryV1(BaseModel, extra="forbid", coerce_numbers_to_str=True):
    kind: Literal["term", "verified", "wrong"]
    text: str = Field(min_length=1)
    sql: str = Field(min_length=1)
    tables: list[str] = Field(min_length=1)
    scope: list[str] = Field(min_length=1)
    clean_view: bool = False


class _ForeignTable(BaseModel, extra="forbid"):
    database: str
    table: str


class _Entry(BaseModel, extra="allow", coerce_numbers_to_str=True):
    """The keys that all kinds share. The others are validated as fields of the lesson."""

    kind: str
    database: str | None = None
    tables: list[str | _ForeignTable] = Field(min_length=1)


class _File(BaseModel, extra="forbid"):
    format: Literal[1, 2]
    database: str | None = None
    lessons: list[dict[str, Any]]


def load_yaml(path: Path) -> Any:
    try:
        return yaml.safe_load(path.read_bytes())
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path} is not YAML: {error}") from error


def read_lessons_file(path: Path) -> list[Lesson]:
    return parse_lessons(load_yaml(path), path)


def parse_lessons(document: Any, path: Path) -> list[Lesson]:
    """Relative paths start from the directory of `path`."""
    lessons: list[Lesson] = []
    content = None
    try:
        content = _File.model_validate(document)
        for entry in content.lessons:
            is_legacy = content.format == 1
            lessons.append(
                _parse_v1(entry, path.parent) if is_legacy else _parse_entry(entry, content.database, path.parent)
            )
    except ValueError as error:
        message = str(error)
        if isinstance(error, ValidationError):
            problem = error.errors()[0]
            message = f"{problem['loc'][-1] if problem['loc'] else 'the document'}: {problem['msg']}"
        position = f"lesson {len(lessons) + 1}: " if content else ""
        raise InputError(f"{path} is not a lessons file of format 1 or {FORMAT}: {position}{message}.") from error
    return lessons


def write_lessons_file(lessons: Sequence[Lesson], path: Path) -> int:
    """Of lessons that are equal in the file's terms, the last is written. Return the number of entries."""
    directory = Path(os.path.realpath(path.parent))
    entries = {}
    for lesson in lessons:
        entry = _format_entry(lesson, directory)
        entries[list(_TEXT_KEYS).index(lesson.kind), _parse_entry(entry, None, directory).key] = entry
    content: dict[str, Any] = {"format": FORMAT}
    databases = {_get_database(lesson.tables) for lesson in lessons if not all(t.is_data_file for t in lesson.tables)}
    if len(databases) == 1 and (database := databases.pop()):
        content["database"] = _format_path(database, directory)
        for entry in entries.values():
            entry.pop("database", None)
    content["lessons"] = [entries[key] for key in sorted(entries)]
    text = yaml.safe_dump(content, allow_unicode=True, sort_keys=False, width=1000, default_flow_style=None)
    with write_atomically(path) as temporary_path:
        temporary_path.write_text(text, "utf-8")
    return len(entries)


def read_verified_records(path: Path) -> list[dict[str, Any]]:
    """Return the file's verified questions as the records of a labelled-questions file."""
    records = []
    for lesson in read_lessons_file(path):
        if isinstance(lesson, VerifiedQuery):
            tables = [table.location if table.is_data_file else _format_name(table) for table in lesson.tables]
            database = _get_database(lesson.tables)
            record = {"table": tables, "question": lesson.text, "sql": lesson.sql, "clean_view": lesson.is_logical}
            records.append(record | {"database": database if database and os.path.exists(database) else None})
    return records


def _parse_v1(document: dict[str, Any], directory: Path) -> Lesson:
    entry = _EntryV1.model_validate(document)
    tables = convert_scope(entry.tables, [name.lower() for name in entry.scope], directory)
    return convert_lesson(entry.kind, tables, entry.text, entry.sql, entry.clean_view)


def _parse_entry(document: dict[str, Any], default_database: str | None, directory: Path) -> Lesson:
    entry = _Entry.model_validate(document)
    if entry.kind not in _TEXT_KEYS:
        raise ValueError(f"kind: expected one of {', '.join(_TEXT_KEYS)}")
    tables = [_parse_table(table, entry.database or default_database, directory) for table in entry.tables]
    if entry.kind != "instruction" and not all(table.name or table.is_data_file for table in tables):
        raise ValueError("tables: only an instruction can be for all tables of a schema")
    fields = dict(entry.model_extra or {})
    text_key = _TEXT_KEYS[entry.kind]
    text = fields.pop(text_key, "") if text_key else ""
    if text in ("", None) and entry.kind not in ("description", "relationship"):
        raise ValueError(f"{text_key}: Field required")
    if "logical" in fields:
        fields["is_logical"] = fields.pop("logical")
    lesson = _LESSON.validate_python(
        {"text": text} | fields | {"kind": entry.kind, "tables": list(map(_get_fields, tables))}
    )
    if lesson.kind == "relationship":
        text = format_relationship(tables[0].name, lesson.columns, tables[-1].name, lesson.keys)
        return type(lesson)(lesson.tables, text, lesson.columns, lesson.keys)
    return lesson


def _get_fields(table: TableId) -> dict[str, str]:
    return {"location": table.location, "schema": table.schema, "name": table.name}


def _parse_table(table: str | _ForeignTable, database: str | None, directory: Path) -> TableId:
    name, database = (table, database) if isinstance(table, str) else (table.table, table.database)
    if is_data_file(name):
        return convert_name(name, directory)
    location = (
        database if not database or "://" in database else os.path.realpath(directory / os.path.expanduser(database))
    )
    is_wildcard = name == "*" or name.endswith(".*")
    parsed = parse_table_name(name[:-1] + "t" if is_wildcard else name)
    schema, name = (parsed.db, parsed.name) if parsed else ("", name)
    return TableId(location or "", schema or ("main" if location else ""), "" if is_wildcard else name)


def _format_entry(lesson: Lesson, directory: Path) -> dict[str, Any]:
    database = _get_database(lesson.tables)

    def format_table(table: TableId) -> object:
        if table.is_data_file:
            return _format_path(table.location, directory)
        if table.is_in_memory or table.location in ("", database):
            return _format_name(table)
        return {"database": _format_path(table.location, directory), "table": _format_name(table)}

    fields = _LESSON.dump_python(lesson, mode="json", exclude_defaults=True)
    entry: dict[str, Any] = {"kind": lesson.kind}
    if (text_key := _TEXT_KEYS[lesson.kind]) and lesson.text:
        entry[text_key] = lesson.text
    entry |= {key.removeprefix("is_"): value for key, value in fields.items() if key not in ("tables", "text", "kind")}
    entry["tables"] = list(map(format_table, lesson.tables))
    return entry | {"database": _format_path(database, directory)} if database else entry


def _get_database(tables: Sequence[TableId]) -> str | None:
    return next((t.location for t in tables if t.location and not (t.is_data_file or t.is_in_memory)), None)


def _format_name(table: TableId) -> str:
    def format_part(part: str) -> str:
        is_plain = part.isidentifier() and parse_table_name(part) is not None and not is_data_file(f"x.{part}")
        return exp.to_identifier(part, quoted=not is_plain).sql("duckdb")

    schema = "" if table.schema.lower() in ("", "main") else f"{format_part(table.schema)}."
    return schema + (format_part(table.name) if table.name else "*")


def _format_path(location: str, directory: Path) -> str:
    return Path(os.path.relpath(location, directory)).as_posix() if os.path.isabs(location) else location
