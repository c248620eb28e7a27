"""Check lessons against their tables, more thoroughly than a question has time for."""

from collections.abc import Sequence

import duckdb

from tabql.catalog.keys import is_unique
from tabql.core.errors import QuestionError, summarize_error
from tabql.core.schema import Schema, Table
from tabql.database.connection import Database
from tabql.semantics.schema_editor import SchemaEditor
from tabql.semantics.verified_queries import retarget_query
from tabql.sql.compilation import compile_query, compile_user_query
from tabql.sql.parser import parse_query
from tabql.store.lesson_types import Definition, Lesson, Relationship, VerifiedQuery
from tabql.utils.names import normalize_names


def find_lesson_errors(
    lessons: Sequence[Lesson], others: Sequence[Lesson], schema: Schema, database: Database
) -> dict[Lesson, str]:
    """Return the `lessons` that do not fit `schema` together with `others`, each with the reason."""
    editor = SchemaEditor(database, schema)
    schema_errors = editor.apply_lessons([*others, *lessons])
    extended, errors = editor.build_schema(), {}
    for lesson in lessons:
        try:
            if lesson in schema_errors:
                raise QuestionError(schema_errors[lesson])
            _check_lesson(lesson, editor, extended, database)
        except QuestionError as error:
            errors[lesson] = str(error)
        except duckdb.Error as error:
            errors[lesson] = summarize_error(error)
    return errors


def is_unique_key(database: Database, table: Table, headers: Sequence[str]) -> bool:
    columns = filter(None, map(table.get_column, headers))
    return is_unique(database, table.source.sql, [column.conversion.expression for column in columns])


def _check_lesson(lesson: Lesson, editor: SchemaEditor, schema: Schema, database: Database) -> None:
    def bind_logical_query(sql: str) -> None:
        database.describe_columns(f"({compile_query(parse_query(sql), schema, database, sql).sql})")

    tables = [editor.get_table(table_id) for table_id in lesson.tables if table_id.name]
    match lesson:
        case Relationship() if not is_unique_key(database, tables[-1], lesson.keys):
            raise QuestionError(f"{', '.join(lesson.keys)} of {tables[-1].source.name} is not unique.")
        case Definition(kind="metric"):
            metric = editor.metrics[tables[0].alias, normalize_names([lesson.text])[0]]
            bind_logical_query(f"SELECT {metric.name} FROM {metric.table} GROUP BY ()")
        case VerifiedQuery(is_logical=True):
            bind_logical_query(retarget_query(lesson.sql, tables, schema))
        case VerifiedQuery():
            query = compile_user_query(lesson.sql, [table.source for table in tables], database)
            database.describe_columns(f"({query.sql})")
