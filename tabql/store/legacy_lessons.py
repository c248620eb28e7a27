"""Convert the lessons of store format 2 and file format 1, which knew their tables by bare name only."""

import os
import re
from collections.abc import Sequence
from pathlib import Path, PurePath

from tabql.store.lesson_types import Definition, Lesson, RejectedQuery, TableId, VerifiedQuery

# The file names that those formats could contain.
_FILE_NAME = re.compile(
    r"(?is)(?P<path>.*\.(?:(?:parquet|csv|tsv|txt|json|jsonl|ndjson)(?:\.gz|\.zst)?"
    r"|xls[xmb]?|ods|(?P<database>duckdb|ddb)))(?:#(?P<sheet>[^/\\]+))?"
)
_NAME_PART = re.compile(r'"((?:[^"]|"")+)"|([^."]+)')


def convert_lesson(kind: str, tables: tuple[TableId, ...], text: str, sql: str, is_logical: bool) -> Lesson:
    if kind == "verified":
        return VerifiedQuery(tables, text, sql, is_logical)
    return Definition(tables, text, sql) if kind == "term" else RejectedQuery(tables, text, sql)


def convert_scope(names: Sequence[str], scope: Sequence[str], directory: Path = Path()) -> tuple[TableId, ...]:
    """`names` are the arguments of `ask`, and `scope` the lower-case bare names of the tables that were read.

    A file keeps its path. The database of any other table was not recorded, so that table is unbound.
    """
    candidates = [convert_name(name, directory) for name in names]
    # A name that is not in `scope` may be the schema that the tables were listed from.
    others = [table.name for table in candidates if not table.location and table.name.lower() not in scope]
    schema = others[0] if len(names) == len(others) == 1 else ""
    tables = []
    for bare_name in scope:
        match = next((t for t in candidates if t.name.lower() == bare_name and t not in tables), None)
        tables.append(match or TableId("", schema, bare_name))
    return tuple(tables)


def convert_name(name: str, directory: Path) -> TableId:
    if match := _FILE_NAME.fullmatch(name):
        path, sheet = match["path"], match["sheet"]
        location = path if "://" in path else os.path.realpath(directory / os.path.expanduser(path))
        if match["database"] and sheet:
            return TableId(location, "main", sheet)
        return TableId(location + (f"#{sheet}" if sheet else ""), "", sheet or PurePath(path).name.split(".")[0])
    parts = ["", "", *(quoted.replace('""', '"') or plain for quoted, plain in _NAME_PART.findall(name))]
    return TableId("", parts[-2], parts[-1])
