"""Find the tables that SQL needs through the terms and metrics that it uses."""

import re
from collections.abc import Sequence

from tabql.store.lesson_types import Definition, Lesson, TableId
from tabql.utils.names import normalize_names


def add_dependency_tables(tables: Sequence[TableId], sql: str, lessons: Sequence[Lesson]) -> tuple[TableId, ...]:
    """Return `tables`, followed by the other tables of each of their definitions that `sql` names, transitively."""
    tables_by_key = {table.key: table for table in tables}
    pending = [lesson for lesson in lessons if isinstance(lesson, Definition)]
    texts = [sql]
    while texts:
        # A name that was taken has a suffix, such as revenue_metric or margin_2.
        words = set(re.findall(r"\w+", texts.pop().lower()))
        words |= {re.sub(r"_(metric|\d+)$", "", word) for word in words}
        for lesson in [lesson for lesson in pending if lesson.tables[0].key in tables_by_key]:
            if normalize_names([lesson.text])[0] in words:
                pending.remove(lesson)
                tables_by_key = tables_by_key | {t.key: t for t in lesson.tables if t.key not in tables_by_key}
                texts.append(f"{lesson.sql} {lesson.filter or ''}")
    return tuple(tables_by_key.values())
