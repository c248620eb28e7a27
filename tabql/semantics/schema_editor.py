"""Put lessons on a `Schema`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tabql.core.errors import QuestionError
from tabql.core.schema import Column, Join, Metric, Schema, Source, Table
from tabql.database.connection import Database
from tabql.semantics.computed_columns import build_computed_column
from tabql.semantics.metrics import build_metric
from tabql.semantics.table_ids import identify_source
from tabql.semantics.units import apply_unit
from tabql.store.lesson_types import (
    ColumnUnit,
    DefaultFilter,
    Definition,
    Description,
    Instruction,
    Lesson,
    Relationship,
    TableId,
)
from tabql.utils.names import make_unique_names, normalize_names

_KIND_ORDER = ("relationship", "description", "unit", "term", "filter", "metric", "instruction")
"""A lesson can depend on those of earlier kinds."""


class SchemaEditor:
    def __init__(self, database: Database, schema: Schema, question: str = "", sources: Sequence[Source] = ()) -> None:
        """Metrics avoid the headers of `sources` too, so that their names are the same in any subset of them."""
        self._database, self._schema, self._question = database, schema, question
        self._tables = dict(schema.tables_by_alias)
        self._aliases = {identify_source(database, table.source).key: table.alias for table in schema.tables}
        self._schema_keys = {(location, schema_name, "") for location, schema_name, _ in self._aliases}
        self._joins = list(schema.joins)
        self._instructions = dict.fromkeys(schema.instructions)
        self._taken_names = {column.name for column in schema.columns}
        self._taken_names |= {header.lower() for source in sources for header, _ in source.columns}
        self.metrics: dict[tuple[str, str], Metric] = {}
        """By the alias of their table and their normalized taught name."""

    def build_schema(self) -> Schema:
        return replace(
            self._schema,
            tables=tuple(self._tables.values()),
            joins=tuple(self._joins),
            metrics=tuple(self.metrics.values()),
            instructions=tuple(self._instructions),
        )

    def apply_lessons(self, lessons: Iterable[Lesson]) -> dict[Lesson, str]:
        """Return the lessons that do not fit the schema, each with its error."""
        pending = [lesson for lesson in lessons if lesson.kind in _KIND_ORDER]
        pending.sort(key=lambda lesson: (_KIND_ORDER.index(lesson.kind), lesson.text))
        while True:  # A definition can reference one that is sorted after it.
            errors = {}
            for lesson in pending:
                try:
                    self._apply_lesson(lesson)
                except QuestionError as error:
                    errors[lesson] = str(error)
            if len(errors) in (0, len(pending)):
                return errors
            pending = list(errors)

    def has_tables(self, lesson: Lesson) -> bool:
        return all(table.key in self._aliases or table.key in self._schema_keys for table in lesson.tables)

    def get_table(self, table_id: TableId) -> Table:
        if table_id.key not in self._aliases:
            raise QuestionError(f"There is no table {table_id.name}.")
        return self._tables[self._aliases[table_id.key]]

    def _apply_lesson(self, lesson: Lesson) -> None:
        if isinstance(lesson, Instruction) and lesson.tables[0].key in self._schema_keys:
            self._instructions[lesson.text] = None
            return
        tables = [self.get_table(table_id) for table_id in lesson.tables]
        match lesson:
            case Instruction():
                self._instructions[lesson.text] = None
            case Relationship():
                self._add_join(lesson, tables[0], tables[-1])
            case Description():
                self._add_description(lesson, tables[0])
            case ColumnUnit():
                self._add_unit(lesson, tables[0])
            case DefaultFilter():
                self._set_default_filter(lesson, tables[0])
            case Definition(kind="term"):
                self._add_term(lesson, tables)
            case Definition():
                self._add_metric(lesson, tables)

    def _add_join(self, lesson: Relationship, table: Table, target: Table) -> None:
        if not 0 < len(lesson.columns) == len(lesson.keys):
            raise QuestionError("A relationship needs as many keys as columns, and at least one.")
        columns = tuple(_get_column(table, header).name for header in lesson.columns)
        keys = tuple(_get_column(target, header).name for header in lesson.keys)
        replaced = ((table.alias, set(columns)), (target.alias, set(keys), table.alias, set(columns)))
        self._joins = [
            join
            for join in self._joins
            if (join.table, set(join.columns)) != replaced[0]
            and (join.table, set(join.columns), join.target, set(join.keys)) != replaced[1]
        ] + [Join(table.alias, columns, target.alias, keys)]

    def _add_description(self, lesson: Description, table: Table) -> None:
        if lesson.text:
            column = _get_column(table, lesson.text)
            synonyms = tuple(dict.fromkeys((*column.synonyms, *lesson.synonyms)))
            self._put_column(table, replace(column, comment=lesson.description or column.comment, synonyms=synonyms))
        else:
            other_names = f"also called {', '.join(lesson.synonyms)}" if lesson.synonyms else None
            comment = "; ".join(filter(None, (other_names, lesson.description or table.comment)))
            self._tables[table.alias] = replace(table, comment=comment or None)

    def _add_unit(self, lesson: ColumnUnit, table: Table) -> None:
        for column in filter(None, apply_unit(lesson, table, _get_column(table, lesson.text), self._question)):
            self._put_column(self._tables[table.alias], column)

    def _set_default_filter(self, lesson: DefaultFilter, table: Table) -> None:
        condition = build_computed_column(self._database, self._schema, [table], "condition", lesson.text)
        if condition.kind != "boolean":
            raise QuestionError(f"A default filter must be a condition, not a value of type {condition.type}.")
        self._tables[table.alias] = replace(table, default_filter=condition.conversion.expression[1:-1])

    def _add_term(self, lesson: Definition, tables: list[Table]) -> None:
        if lesson.filter:
            raise QuestionError("Only a metric can have a filter.")
        schema = self.build_schema() if len(tables) > 1 else self._schema
        column = build_computed_column(self._database, schema, tables, lesson.text, lesson.sql)
        self._put_column(tables[0], replace(column, comment=lesson.description, synonyms=lesson.synonyms))

    def _add_metric(self, lesson: Definition, tables: list[Table]) -> None:
        [taught_name] = normalize_names([lesson.text])
        # A query reads a name as a column if it can, so a metric's name must differ from every column's.
        candidates = (taught_name, f"{taught_name}_metric")
        name = next((name for name in candidates if name not in self._taken_names), None)
        name = name or make_unique_names([f"{tables[0].alias}_{taught_name}"], self._taken_names)[0]
        visible = {
            other_name: metric
            for table in reversed(tables)
            for (alias, other_name), metric in self.metrics.items()
            if alias == table.alias
        }
        self.metrics[tables[0].alias, taught_name] = build_metric(lesson, name, tables, visible)
        self._taken_names.add(name)

    def _put_column(self, table: Table, column: Column) -> None:
        """Replace the column of the same name, or else append `column`."""
        self._taken_names.add(column.name)
        if any(other.name == column.name for other in table.columns):
            table = replace(table, columns=tuple(column if c.name == column.name else c for c in table.columns))
        else:
            table = replace(table, columns=(*table.columns, column), sample=tuple((*r, None) for r in table.sample))
        self._tables[table.alias] = table


def _get_column(table: Table, name: str) -> Column:
    column = table.get_column(name) or next((column for column in table.columns if column.header == name), None)
    if column is None or not column.header:
        raise QuestionError(f"{table.source.name} has no column {name}.")
    return column
