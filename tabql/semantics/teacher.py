"""Teach lessons about a list of tables. Each lesson is checked against the tables before it is stored."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

import duckdb

from tabql.catalog.resolver import resolve_sources
from tabql.core.errors import InputError, QueryLimitError, QuestionError, summarize_error
from tabql.core.schema import Schema, Table
from tabql.core.settings import Settings
from tabql.database.connection import Database
from tabql.semantics.binding import bind_lessons, check_single_origin, is_at_path, read_unbound_lessons
from tabql.semantics.dependencies import add_dependency_tables
from tabql.semantics.expressions import format_relationship, match_tables
from tabql.semantics.lesson_checks import find_lesson_errors
from tabql.semantics.lesson_tables import analyze_definition, analyze_relationship, find_tables, resolve_column
from tabql.semantics.model import load_semantic_model
from tabql.semantics.schema_editor import SchemaEditor
from tabql.semantics.table_ids import identify_source
from tabql.semantics.verified_queries import SchemaLoader, run_logical_query, run_plain_query
from tabql.store.lesson_types import (
    MAX_INSTRUCTION_LENGTH,
    ColumnUnit,
    DefaultFilter,
    Definition,
    DefinitionKind,
    Description,
    Instruction,
    Lesson,
    Relationship,
    TableId,
    VerifiedQuery,
    normalize_question,
)
from tabql.store.lessons import change_lessons, read_lessons
from tabql.store.store import Store


class Teacher:
    """Each method returns a sentence that says what was stored, or raises `InputError`."""

    def __init__(
        self, store: Store, database: Database, names: Sequence[str], settings: Settings, load_schema: SchemaLoader
    ) -> None:
        """`names` are tables, schemas or files, as `ask` takes them. `load_schema` applies no lessons."""
        sources = resolve_sources(database, names)
        self._is_whole_schema = len(names) == 1 and len(sources) > 1
        self._store, self._database, self._sources = store, database, sources
        self._settings, self._load_schema = settings, load_schema
        self.table_ids = [identify_source(database, source) for source in sources]

    def define_term(
        self,
        name: str,
        sql: str,
        synonyms: Sequence[str] = (),
        description: str | None = None,
        filter: str | None = None,
    ) -> str:
        """Define a metric if `sql` aggregates rows, and otherwise a computed column."""
        with _report_errors(f"define {name!r}"):
            name = _require_text(name, "name")
            namesakes = [old for old in self._find_lessons(name) if old.kind == "metric"]
            editor = self._create_editor(excluded=namesakes)
            is_metric, tables = analyze_definition(sql, filter, editor, self._read_lessons())
            table_ids = add_dependency_tables(self._identify(tables), f"{sql} {filter or ''}", self._read_lessons())
            kind: DefinitionKind = "metric" if is_metric else "term"
            lesson = Definition(table_ids, name, sql, kind, filter, description, _clean_names(synonyms))
            self._save_lesson(lesson, replaced=namesakes if is_metric else [])
        return f"Defined {'the metric ' * is_metric}{name!r} on {tables[0].source.name}."

    def verify_question(self, question: str, sql: str) -> str:
        """`sql` is plain SQL if DuckDB accepts it, and otherwise logical SQL."""
        sql = sql.strip().rstrip(";")
        model = replace(load_semantic_model(self._store, self._database, self._sources), question=question)
        with _report_errors(f"verify {question!r}"):
            question, is_logical = _require_text(question, "question"), False
            try:
                outcome = run_plain_query(sql, self._sources, self._database, self._settings)
            except QueryLimitError:
                raise
            except QuestionError:
                schema, is_logical = model.extend_schema(self._database, self._base_schema), True
                outcome = run_logical_query(sql, schema, self._database, self._settings)
        lesson = VerifiedQuery(model.get_scope(outcome.query, is_logical), question, sql, is_logical)
        # A lesson on fewer of the same tables still answers when only those are asked about.
        keys = {table.key for table in lesson.tables}
        existing = (old for old in self._find_lessons(question) if old.kind == "verified")
        change_lessons(self._store, [lesson], [old for old in existing if not {t.key for t in old.tables} < keys])
        return f"Verified. The answer is now: {outcome.execution.result.text}"

    def describe_name(self, name: str, description: str, synonyms: Sequence[str] = ()) -> str:
        """`name` is a column, or else a table."""
        with _report_errors(f"describe {name!r}"):
            schema = self._create_editor().build_schema()
            tables = match_tables(name, schema.tables)
            if len(tables) == 1 and not tables[0].get_column(name):
                table, header = tables[0], ""
            else:
                table, header = resolve_column(name, schema)
            self._save_lesson(Description(self._identify([table]), header, description or None, _clean_names(synonyms)))
        return f"Described {table.source.name}{'.' * bool(header)}{header}."

    def set_unit(self, column: str, unit: str, answer_unit: str | None = None, factor: float | None = None) -> str:
        """`factor` is the number of `unit` in one `answer_unit`: 100 for cents and dollars."""
        with _report_errors(f"set the unit of {column!r}"):
            if bool(answer_unit) != (factor is not None):
                raise QuestionError("Pass both answer_unit and factor, or neither.")
            table, header = resolve_column(column, self._create_editor().build_schema())
            unit, factor = _require_text(unit, "unit"), 1 if factor is None else factor
            self._save_lesson(ColumnUnit(self._identify([table]), header, unit, answer_unit, factor))
        conversion = f" Answers are in {answer_unit}." if answer_unit else ""
        return f"{table.source.name}.{header} is in {unit}.{conversion}"

    def set_default_filter(self, condition: str) -> str:
        with _report_errors(f"set the default filter {condition!r}"):
            tables = find_tables(condition, self._create_editor().build_schema())
            if len(tables) != 1:
                raise QuestionError("It must test the columns of exactly one table.")
            self._save_lesson(DefaultFilter(self._identify(tables), condition.strip()))
        return f"The default filter of {tables[0].source.name} is now: {condition.strip()}"

    def add_relationship(self, condition: str) -> str:
        """`condition` equates columns of two tables. The side whose values are unique is the referenced one."""
        with _report_errors(f"add the relationship {condition!r}"):
            (table, columns), (target, keys) = analyze_relationship(condition, self._base_schema, self._database)
            text = format_relationship(table.source.name, columns, target.source.name, keys)
            self._save_lesson(Relationship(self._identify([table, target]), text, columns, keys))
        return f"Each row of {table.source.name} references one row of {target.source.name}."

    def add_instruction(self, text: str) -> str:
        """If a schema was named, the instruction also applies to tables that are created in it later."""
        with _report_errors("add the instruction"):
            text = " ".join(_require_text(text, "text").split())
            tables = (replace(t, name="") if self._is_whole_schema else t for t in self.table_ids)
            if len(text) > MAX_INSTRUCTION_LENGTH:
                raise QuestionError(f"It has {len(text):,} characters, and the limit is {MAX_INSTRUCTION_LENGTH}.")
        change_lessons(self._store, [Instruction((table,), text) for table in dict.fromkeys(tables)])
        return "Added the instruction."

    def bind_lessons(self, origin: str | None = None) -> str:
        """Attach the unbound lessons, or copy those of the file `origin`, to the tables with the same names."""
        unbound = read_unbound_lessons(self._store)
        lessons = [old for old in read_lessons(self._store) if is_at_path(old.location, origin)] if origin else unbound
        bound = bind_lessons(lessons, self.table_ids)
        check_single_origin(bound)
        existing = {lesson.key: lesson for lesson in self._read_lessons()}
        # What was taught on the tables themselves is newer, so a conflicting lesson stays where it is.
        bound = {old: new for old, new in bound.items() if existing.get(new.key, new) == new and old.key != new.key}
        # An in-memory database is temporary, so it only ever receives copies.
        moved = [old for old in set(unbound) & bound.keys() if not bound[old].tables[0].is_in_memory]
        change_lessons(self._store, list(bound.values()), moved)
        return f"Bound {len({lesson.key for lesson in bound.values()})} lesson(s)."

    def find_errors(self, lessons: Sequence[Lesson]) -> dict[Lesson, str]:
        """Return the `lessons` that would not apply if they were stored, each with the reason."""
        keys = {lesson.key for lesson in lessons}
        others = [lesson for lesson in self._read_lessons() if lesson.key not in keys]
        return find_lesson_errors(lessons, others, self._base_schema, self._database)

    @cached_property
    def _base_schema(self) -> Schema:
        return self._load_schema(self._sources)

    def _read_lessons(self) -> Sequence[Lesson]:
        return load_semantic_model(self._store, self._database, self._sources).lessons

    def _find_lessons(self, text: str) -> list[Lesson]:
        return [old for old in self._read_lessons() if normalize_question(old.text) == normalize_question(text)]

    def _create_editor(self, excluded: Sequence[Lesson] = ()) -> SchemaEditor:
        editor = SchemaEditor(self._database, self._base_schema)
        editor.apply_lessons(lesson for lesson in self._read_lessons() if lesson not in excluded)
        return editor

    def _identify(self, tables: Sequence[Table]) -> tuple[TableId, ...]:
        return tuple(dict.fromkeys(identify_source(self._database, table.source) for table in tables))

    def _save_lesson(self, lesson: Lesson, replaced: Sequence[Lesson] = ()) -> None:
        if errors := self.find_errors([lesson]):
            raise QuestionError(errors[lesson])
        change_lessons(self._store, [lesson], replaced)


@contextmanager
def _report_errors(action: str) -> Iterator[None]:
    try:
        yield
    except QuestionError as error:
        raise InputError(f"Can't {action}: {error}") from error
    except duckdb.Error as error:
        raise InputError(f"Can't {action}: {summarize_error(error)}") from error


def _require_text(text: str, parameter: str) -> str:
    if not text.strip():
        raise QuestionError(f"The {parameter} is empty.")
    return text.strip()


def _clean_names(names: Sequence[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name.strip() for name in names if name and name.strip()))
