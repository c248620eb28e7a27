"""Lessons and table ids as the JSON that the store holds."""

from functools import lru_cache

from pydantic import TypeAdapter

from tabql.store.lesson_types import Lesson, TableId

_LESSON: TypeAdapter[Lesson] = TypeAdapter(Lesson)
_TABLE_IDS = TypeAdapter(tuple[TableId, ...])


def dump_lesson(lesson: Lesson) -> str:
    return _LESSON.dump_json(lesson).decode()


@lru_cache(maxsize=65_536)
def parse_lesson(text: str) -> Lesson:
    """Cached, since every question reads all the lessons of its database."""
    return _LESSON.validate_json(text)


def dump_table_ids(tables: tuple[TableId, ...]) -> str:
    return _TABLE_IDS.dump_json(tables).decode()


def parse_table_ids(text: str) -> tuple[TableId, ...]:
    return _TABLE_IDS.validate_json(text)
