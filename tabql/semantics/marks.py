"""Mark an answer in the history as right or wrong, and forget lessons."""

from tabql.core.errors import InputError
from tabql.semantics.binding import is_at_path
from tabql.semantics.listing import format_location, get_subject
from tabql.store.lesson_types import RejectedQuery, VerifiedQuery, normalize_question
from tabql.store.lessons import change_lessons, read_lessons
from tabql.store.store import Store


def mark_answer(store: Store, answer_id: str, is_right: bool, user: str = "") -> str:
    entry = store.get_history_entry(answer_id, user)
    if entry is None:
        raise InputError(f"There is no answer with the id {answer_id!r} in the history.")
    if not is_right and entry.cache_key:
        store.delete("programs", entry.cache_key)
    if not entry.program or not entry.scope:
        if is_right:
            raise InputError("That answer has no program to keep. Verify the question with SQL of your own.")
        return "Forgotten."
    verified = VerifiedQuery(entry.scope, entry.question, entry.program, entry.is_logical)
    rejected = RejectedQuery(entry.scope, entry.question, entry.program)
    keys = {table.key for table in entry.scope}
    existing = [
        lesson
        for lesson in read_lessons(store, {table.location for table in entry.scope})
        if isinstance(lesson, VerifiedQuery)
        and normalize_question(lesson.text) == normalize_question(entry.question)
        and keys <= {table.key for table in lesson.tables}
    ]
    # An answer without a cache key came from a verified question.
    origins = [lesson for lesson in existing if not entry.cache_key or lesson.sql == entry.program]
    if is_right:
        change_lessons(store, add=[] if origins else [verified], remove=[rejected])
        return "Kept as a verified question."
    change_lessons(store, add=[rejected], remove=origins)
    return "Forgotten. That program won't be given for this question again."


def forget_lessons(store: Store, text: str, path: str | None = None, is_everywhere: bool = False) -> str:
    """`path` is the data file or database to forget them for. It is required if several have lessons on `text`."""
    lessons = [
        lesson
        for lesson in read_lessons(store)
        if normalize_question(get_subject(lesson)) == normalize_question(text)
        and (path is None or is_at_path(lesson.location, path))
    ]
    if not lessons:
        raise InputError(f"Nothing was taught about {text!r}.")
    locations = sorted({format_location(lesson) for lesson in lessons})
    if len(locations) > 1 and not (is_everywhere or path):
        raise InputError(f"{text!r} was taught for {' and '.join(locations)}. Pass --source with one, or --all.")
    change_lessons(store, remove=lessons)
    return f"Forgot {len(lessons)} lesson(s)."
