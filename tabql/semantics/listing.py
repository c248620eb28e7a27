"""Lessons as rows for people."""

from tabql.store.lesson_types import (
    IN_MEMORY_PREFIX,
    ColumnUnit,
    Definition,
    Description,
    Lesson,
    RejectedQuery,
    TableId,
    VerifiedQuery,
)
from tabql.store.lessons import read_lessons
from tabql.store.store import Store

LISTING_COLUMNS = ("kind", "tables", "text", "sql", "source")


def list_lesson_rows(store: Store) -> list[tuple[str, ...]]:
    """A lesson that was taught on several in-memory databases is listed once."""
    rows = {
        (
            lesson.kind,
            ", ".join(map(_format_table, lesson.tables)),
            get_subject(lesson),
            _format_body(lesson),
            format_location(lesson),
        )
        for lesson in read_lessons(store)
    }
    return sorted(rows, key=lambda row: (row[-1], row))


def get_subject(lesson: Lesson) -> str:
    return lesson.text or lesson.tables[0].name


def format_location(lesson: Lesson) -> str:
    return IN_MEMORY_PREFIX if lesson.tables[0].is_in_memory else lesson.location or "(unbound)"


def _format_table(table: TableId) -> str:
    return ("" if table.schema in ("", "main") else f"{table.schema}.") + (table.name or "*")


def _format_body(lesson: Lesson) -> str:
    match lesson:
        case Definition() if lesson.filter:
            return f"{lesson.sql} WHERE {lesson.filter}"
        case Definition() | VerifiedQuery() | RejectedQuery():
            return lesson.sql
        case Description():
            return lesson.description or ", ".join(lesson.synonyms)
        case ColumnUnit() if lesson.answer_unit:
            return f"{lesson.unit} / {lesson.factor:g} = {lesson.answer_unit}"
        case ColumnUnit():
            return lesson.unit
    return ""
