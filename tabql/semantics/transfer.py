"""Export the store's lessons to a file, and import lessons from a file of any supported format."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from tabql.core.errors import InputError
from tabql.semantics.binding import bind_lessons, check_single_origin, is_at_path, is_unbound
from tabql.semantics.importers.formats import convert_documents, load_documents
from tabql.semantics.listing import get_subject
from tabql.semantics.teacher import Teacher
from tabql.semantics.yaml_format import parse_lessons, read_lessons_file, write_lessons_file
from tabql.store.lesson_types import Lesson
from tabql.store.lessons import change_lessons, read_lessons
from tabql.store.store import Store


@dataclass
class ImportReport:
    imported_count: int
    skipped: list[str] = field(default_factory=list)
    """A line for each item that was not imported, with the reason."""
    unbound_count: int = 0
    """Imported lessons that apply nowhere yet."""


def export_lessons(store: Store, path: Path, source: str | None = None) -> int:
    """Add the store's lessons, or those of the file `source`, to the file at `path`. Return its number of lessons."""
    existing = read_lessons_file(path) if path.exists() else []
    lessons = [lesson for lesson in read_lessons(store) if source is None or is_at_path(lesson.location, source)]
    if source:
        # `source` is this user's copy of the file that has the same name in `path`.
        locations = {lesson.location for lesson in existing}
        lessons = [_relocate_lesson(lesson, locations) for lesson in lessons]
    return write_lessons_file([*existing, *lessons], path)


def import_lessons(store: Store, path: Path, teacher: Teacher | None = None, origin: str | None = None) -> ImportReport:
    """With `teacher`, lessons are bound to its tables by name. `origin` selects those of one file that `path` names."""
    documents = load_documents(path)
    if foreign := convert_documents(documents):
        if teacher is None:
            raise InputError(f"{path} does not say which DuckDB file holds its tables. Pass that file with --source.")
        bound = bind_lessons(foreign.lessons, teacher.table_ids, requires_same_schema=False)
        errors = teacher.find_errors(list(bound.values()))
        skipped = list(foreign.skipped)
        # An instruction is one lesson for each table, and is imported if any of them exists.
        instructions = {lesson.text for lesson in bound if lesson.kind == "instruction"}
        for lesson in (lesson for lesson in foreign.lessons if lesson.text not in instructions):
            tables = " or ".join(table.name for table in lesson.tables)
            if error := errors.get(bound[lesson]) if lesson in bound else f"The source has no table {tables}.":
                skipped.append(f"{lesson.kind} {get_subject(lesson)}: {error}")
        lessons = [lesson for lesson in bound.values() if lesson not in errors]
    else:
        lessons = parse_lessons(documents.get(path), path)
        lessons = [lesson for lesson in lessons if not origin or is_at_path(lesson.location, origin)]
        bound = bind_lessons(lessons, teacher.table_ids) if teacher else {}
        check_single_origin(bound)
        lessons, skipped = [bound.get(lesson, lesson) for lesson in lessons], []
    change_lessons(store, lessons)
    unbound = set(filter(is_unbound, {lesson.location for lesson in lessons}))
    distinct = {lesson.key: lesson for lesson in lessons}.values()
    return ImportReport(len(distinct), skipped, sum(lesson.location in unbound for lesson in distinct))


def _relocate_lesson(lesson: Lesson, locations: set[str]) -> Lesson:
    def relocate(location: str) -> str:
        namesakes = [other for other in locations if os.path.basename(other) == os.path.basename(location)]
        return namesakes[0] if len(namesakes) == 1 else location

    return replace(lesson, tables=tuple(replace(table, location=relocate(table.location)) for table in lesson.tables))
