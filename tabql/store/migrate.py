"""Migrate a store to the current format. The format's number is SQLite's `user_version`."""

import json
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from tabql.core.errors import StoreError
from tabql.store.legacy_lessons import convert_lesson, convert_scope
from tabql.store.serialization import dump_lesson, dump_table_ids, parse_lesson
from tabql.utils.resources import list_sql_files


def get_current_version() -> int:
    return len(list_sql_files("migrations"))


def check_version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > get_current_version():
        raise StoreError(
            f"The store {path} has format {version}, from a newer tabql; this release reads up to {get_current_version()}. "
            "Upgrade tabql, or set TABQL_HOME to another directory."
        )
    return version


def migrate_store(connection: sqlite3.Connection, path: Path) -> None:
    """Apply all pending migrations in one transaction."""
    if check_version(connection, path) == get_current_version():
        return
    connection.create_function("upgrade_lesson", 1, _upgrade_lesson)
    connection.create_function("upgrade_scope", 2, _upgrade_scope)
    connection.create_function("get_lesson_field", 2, lambda text, name: getattr(parse_lesson(text), name))
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for file in list_sql_files("migrations")[check_version(connection, path) :]:
            for statement in _split_statements(file.read_text("utf-8")):
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {get_current_version()}")


def _upgrade_lesson(text: str) -> str:
    old = json.loads(text)
    tables = convert_scope(old["tables"], old["scope"])
    return dump_lesson(convert_lesson(old["kind"], tables, old["text"], old["sql"], old["is_clean"]))


def _upgrade_scope(names: str, scope: str) -> str:
    return dump_table_ids(convert_scope(json.loads(names), json.loads(scope)))


def _split_statements(script: str) -> Iterator[str]:
    # executescript() would commit the open transaction first.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
