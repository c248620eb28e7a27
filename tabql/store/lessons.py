"""Read and write lessons. Unlike cached values they can't be recomputed, so a failed write is an error."""

import json
from collections.abc import Collection, Sequence

from tabql.store.lesson_types import Lesson
from tabql.store.serialization import dump_lesson, parse_lesson
from tabql.store.store import Store


def change_lessons(store: Store, add: Sequence[Lesson] = (), remove: Sequence[Lesson] = ()) -> None:
    with store.begin_transaction() as connection:
        connection.executemany("DELETE FROM lessons WHERE key = ?", [(lesson.key,) for lesson in remove])
        connection.executemany(
            "REPLACE INTO lessons (location, key, json) VALUES (?, ?, ?)",
            [(lesson.location, lesson.key, dump_lesson(lesson)) for lesson in add],
        )


def read_lessons(store: Store, locations: Collection[str] | None = None) -> list[Lesson]:
    """Return every lesson, or those whose first table is in one of `locations`, oldest first."""
    if locations is None:
        rows = store.fetch_rows("SELECT json FROM lessons ORDER BY rowid")
    else:
        sql = "SELECT json FROM lessons WHERE location IN (SELECT value FROM json_each(?)) ORDER BY rowid"
        rows = store.fetch_rows(sql, json.dumps(list(locations)))
    return [parse_lesson(text) for (text,) in rows]


def list_locations(store: Store) -> list[str]:
    return [location for (location,) in store.fetch_rows("SELECT DISTINCT location FROM lessons")]
