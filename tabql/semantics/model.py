"""The lessons that apply to the tables of one question."""

import logging
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from rapidfuzz import fuzz

from tabql.core.candidate import Executed, Failure
from tabql.core.errors import QueryLimitError, QuestionError
from tabql.core.query import CompiledQuery
from tabql.core.schema import Schema, Source
from tabql.core.settings import Settings
from tabql.database.connection import Database
from tabql.semantics.binding import warn_about_unbound_lessons
from tabql.semantics.dependencies import add_dependency_tables
from tabql.semantics.generalize import AdaptedQuery, adapt_query
from tabql.semantics.schema_editor import SchemaEditor
from tabql.semantics.table_ids import identify_source
from tabql.semantics.verified_queries import (
    SchemaLoader,
    retarget_query,
    run_logical_query,
    run_plain_query,
    spell_text_values,
)
from tabql.sql.normalize import normalize_query
from tabql.sql.printer import format_sql
from tabql.store.lesson_types import Lesson, RejectedQuery, TableId, VerifiedQuery, normalize_question
from tabql.store.lessons import read_lessons
from tabql.store.store import Store
from tabql.utils.text import escape_control_characters, extract_stems

logger = logging.getLogger("tabql")

MAX_EXAMPLES = 2
ADAPTED_CONFIDENCE = 0.9
"""A constant, not a calibrated value: the query is verified, but its new literals are not."""
_MIN_EXAMPLE_SIMILARITY = 75
"""A small model copies from an example that is only loosely similar."""


@dataclass(frozen=True)
class VerifiedAnswer:
    outcome: Executed | Failure
    confidence: float
    is_logical: bool


@dataclass(frozen=True)
class SemanticModel:
    """A lesson whose SQL no longer binds to its tables is not applied."""

    sources: Sequence[Source] = ()
    table_ids: Sequence[TableId] = ()
    """One for each of `sources`."""
    lessons: Sequence[Lesson] = ()
    question: str = ""
    """It decides in which unit `extend_schema` shows a column."""

    def extend_schema(self, database: Database, schema: Schema) -> Schema:
        if not self.lessons:
            return schema
        editor = SchemaEditor(database, schema, self.question, self.sources)
        for lesson, error in editor.apply_lessons(filter(editor.has_tables, self.lessons)).items():
            _warn_about_lesson(lesson, error)
        return editor.build_schema()

    def run_verified_query(
        self, question: str, database: Database, load_schema: SchemaLoader, settings: Settings
    ) -> VerifiedAnswer | None:
        for lesson, adapted in self._match_verified_queries(question):
            try:
                outcome = self._run_query(lesson, adapted, database, load_schema, settings)
            except QueryLimitError as error:
                return VerifiedAnswer(Failure(str(error)), 0.0, lesson.is_logical)
            except QuestionError:
                continue
            if adapted is None:
                return VerifiedAnswer(outcome, 1.0, lesson.is_logical)
            if outcome.query.program not in self.get_rejected_queries(question):
                changes = ", ".join(f"{new} in place of {old}" for old, new in adapted.changes.items())
                note = f"The verified question {lesson.text!r} was adapted, with {changes}."
                execution = replace(outcome.execution, notes=(note, *outcome.execution.notes))
                return VerifiedAnswer(replace(outcome, execution=execution), ADAPTED_CONFIDENCE, lesson.is_logical)
        return None

    def select_examples(self, question: str, schema: Schema) -> list[tuple[str, str]]:
        """Return the most similar verified questions, each with its SQL as a prompt shows it."""
        examples = []
        for lesson in self._find_similar_questions(question):
            tables_by_sql = {table.source.sql: table for table in schema.tables}
            tables = [tables_by_sql.get(source.sql) for source in self._get_sources(lesson)]
            if all(tables):
                with suppress(QuestionError):
                    sql = retarget_query(lesson.sql, list(filter(None, tables)), schema)
                    examples.append((lesson.text, normalize_query(sql, schema)))
        return examples

    def get_rejected_queries(self, question: str) -> frozenset[str]:
        rejected = (lesson for lesson in self.lessons if isinstance(lesson, RejectedQuery))
        return frozenset(lesson.sql for lesson in rejected if _is_same_question(lesson, question))

    def get_cache_key(self, question: str) -> object:
        """Return a value that changes with every lesson that can change the answer to `question`."""
        on_schema = (lesson for lesson in self.lessons if not isinstance(lesson, (VerifiedQuery, RejectedQuery)))
        digests = sorted(lesson.digest for lesson in (*on_schema, *self._find_similar_questions(question)))
        return [digests, sorted(self.get_rejected_queries(question))]

    def get_scope(self, query: CompiledQuery, is_logical: bool) -> tuple[TableId, ...]:
        """Return the tables that a lesson made from `query` belongs to."""
        read = [source for source in self.sources if source.sql in query.source_sqls]
        # The aliases of tables with one name, such as fx and fx_2, mean the same only if all of them are present.
        names = {source.name.lower() for source in read}
        names = {name for name in names if is_logical or re.search(rf"{re.escape(name)}_\d", query.program)}
        pairs = zip(self.table_ids, self.sources, strict=True)
        tables = tuple(dict.fromkeys(id_ for id_, source in pairs if source in read or source.name.lower() in names))
        return add_dependency_tables(tables, query.program, self.lessons) if is_logical else tables

    @cached_property
    def _verified_queries(self) -> list[VerifiedQuery]:
        return [lesson for lesson in self.lessons if isinstance(lesson, VerifiedQuery)]

    @cached_property
    def _sources_by_key(self) -> dict[object, Source]:
        return {table_id.key: source for table_id, source in zip(self.table_ids, self.sources, strict=True)}

    def _get_sources(self, lesson: Lesson) -> list[Source]:
        return [self._sources_by_key[table.key] for table in lesson.tables]

    def _match_verified_queries(self, question: str) -> Iterator[tuple[VerifiedQuery, AdaptedQuery | None]]:
        exact = [lesson for lesson in self._verified_queries if _is_same_question(lesson, question)]
        yield from ((lesson, None) for lesson in _select_widest(exact))
        adapted = {
            lesson: query
            for lesson in reversed(self._verified_queries)
            if (query := adapt_query(lesson.text, lesson.sql, question))
        }
        widest = _select_widest(list(adapted))
        if len({adapted[lesson].tree for lesson in widest}) == 1:
            yield widest[0], adapted[widest[0]]

    def _run_query(
        self,
        lesson: VerifiedQuery,
        adapted: AdaptedQuery | None,
        database: Database,
        load_schema: SchemaLoader,
        settings: Settings,
    ) -> Executed:
        sources = self._get_sources(lesson)
        if adapted and adapted.text_values:
            spell_text_values(adapted, load_schema(sources), database)
        sql = format_sql(adapted.tree) if adapted else lesson.sql
        if not lesson.is_logical:
            return run_plain_query(sql, sources, database, settings)
        schema = load_schema(sources)
        return run_logical_query(retarget_query(sql, schema.tables, schema), schema, database, settings)

    def _find_similar_questions(self, question: str) -> list[VerifiedQuery]:
        stems = " ".join(extract_stems(question))
        similarities = {
            lesson: fuzz.token_sort_ratio(" ".join(extract_stems(lesson.text)), stems)
            for lesson in self._verified_queries
            if not _is_same_question(lesson, question)
        }
        similar = (lesson for lesson, similarity in similarities.items() if similarity >= _MIN_EXAMPLE_SIMILARITY)
        return sorted(similar, key=lambda lesson: (similarities[lesson], lesson.text))[-MAX_EXAMPLES:]


@lru_cache(maxsize=4_096)
def _warn_about_lesson(lesson: Lesson, error: str) -> None:
    """Once for each process."""
    logger.warning("The %s %r is not applied: %s", lesson.kind, lesson.text, escape_control_characters(error))


def _is_same_question(lesson: Lesson, question: str) -> bool:
    return normalize_question(lesson.text) == normalize_question(question)


def _select_widest(lessons: Sequence[VerifiedQuery]) -> list[VerifiedQuery]:
    """Return those that read the tables of all the others. A question that was verified for eu.sales and for us.sales
    separately has no verified answer over both."""
    all_keys = {table.key for lesson in lessons for table in lesson.tables}
    return [lesson for lesson in lessons if {table.key for table in lesson.tables} == all_keys]


def load_semantic_model(
    store: Store, database: Database, sources: Sequence[Source], question: str = ""
) -> SemanticModel:
    table_ids = [identify_source(database, source) for source in sources]
    keys = {table_id.key for table_id in table_ids}
    keys |= {(location, schema, "") for location, schema, _ in keys}
    candidates = read_lessons(store, {table_id.location for table_id in table_ids})
    lessons = [lesson for lesson in candidates if all(table.key in keys for table in lesson.tables)]
    if question and not lessons:
        warn_about_unbound_lessons(store, table_ids)
    return SemanticModel(sources, table_ids, lessons, question)
