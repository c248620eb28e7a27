"""Attach lessons to the tables of another file or database: a moved file, a copy, or one that was never recorded."""

import glob
import logging
import os
import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from cachetools import LRUCache, cached

from tabql.core.errors import InputError
from tabql.semantics.table_ids import is_open_connection
from tabql.store.lesson_types import IN_MEMORY_PREFIX, Lesson, TableId
from tabql.store.lessons import list_locations, read_lessons
from tabql.store.store import Store
from tabql.utils.quoting import fold_identifier

logger = logging.getLogger("tabql")


def is_unbound(location: str) -> bool:
    """Whether `location` is empty, a path that no longer exists, or an in-memory database that is not open here."""
    if location.startswith(IN_MEMORY_PREFIX):
        return not is_open_connection(location)
    paths = (location, location.rpartition("#")[0])
    return "://" not in location and not (any(map(os.path.exists, paths)) or any(glob.iglob(location, recursive=True)))


def read_unbound_lessons(store: Store) -> list[Lesson]:
    return read_lessons(store, list(filter(is_unbound, list_locations(store))))


def is_at_path(location: str, path: str) -> bool:
    """Whether `location` is the file or URL `path`, or a sheet of it."""
    resolved = path if "://" in path else os.path.realpath(os.path.expanduser(path))
    return resolved in (location, location.rpartition("#")[0])


def bind_lessons(
    lessons: Sequence[Lesson], targets: Sequence[TableId], requires_same_schema: bool = True
) -> dict[Lesson, Lesson]:
    """Map each lesson whose tables all have a namesake in `targets` to its copy on those tables."""
    by_name = defaultdict(list)
    for target in targets:
        by_name[fold_identifier(target.name)].append(target)
    by_name[""] = list(dict.fromkeys(replace(target, name="") for target in targets if not target.is_data_file))
    bound: dict[Lesson, Lesson] = {}
    for lesson in lessons:
        tables = [_match_table(t, by_name[fold_identifier(t.name)], requires_same_schema) for t in lesson.tables]
        if all(tables) and len(set(tables)) == len(set(lesson.tables)):
            bound[lesson] = replace(lesson, tables=tuple(filter(None, tables)))
    return bound


def check_single_origin(bound: dict[Lesson, Lesson]) -> None:
    """Raise if a table would receive the lessons of two different files."""
    origins = defaultdict(set)
    for old, new in bound.items():
        if old.location and not old.tables[0].is_in_memory:
            origins[new.tables[0]].add(old.location)
    for table, locations in origins.items():
        if len(locations) > 1:
            raise InputError(
                f"The lessons for {table.name or table.schema} come from {' and '.join(sorted(locations))}. "
                "Choose one with --from."
            )


def _match_table(table: TableId, namesakes: Sequence[TableId], requires_same_schema: bool) -> TableId | None:
    def get_schema_names(candidate: TableId) -> list[str]:
        # Format 2 recorded shop.orders as written, where shop can be the database.
        database = os.path.basename(candidate.location).partition(".")[0]
        schema = fold_identifier(candidate.schema or "main")
        return [schema, fold_identifier(database)] if schema == "main" and not table.location else [schema]

    matches = [other for other in namesakes if fold_identifier(table.schema or "main") in get_schema_names(other)]
    if not matches and not (table.schema and requires_same_schema):
        matches = list(namesakes)
    return matches[0] if len(matches) == 1 else None


@cached(LRUCache(1_024), key=lambda store, ids: (store.path, *(t.name for t in ids)), lock=threading.Lock())
def warn_about_unbound_lessons(store: Store, targets: Sequence[TableId]) -> None:
    """Once for each process and list of table names."""
    if bound := bind_lessons(read_unbound_lessons(store), targets):
        logger.warning(
            "%d stored lesson(s) on tables with these names are not applied, because they belong to a file or database "
            "that is unknown or no longer exists. If they are for this data, run `tabql teach bind SOURCE` or "
            "SELECT ask_bind(tables).",
            len({lesson.key for lesson in bound.values()}),
        )
