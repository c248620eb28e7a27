"""Resolve the names that a caller passes to tables, views and files."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

import duckdb

from tabql.catalog.metadata import (
    TEMP_DATABASE,
    CatalogEntry,
    format_address,
    match_named_schemas,
    match_schemas,
    parse_table_name,
    read_entries,
    read_schemas,
    split_table_name,
)
from tabql.core.errors import InputError, summarize_error
from tabql.core.schema import Source
from tabql.database.connection import Database
from tabql.readers.files import is_data_file, read_file_source
from tabql.utils.quoting import fold_identifier, quote_identifier

_PATH_AND_SHEET = re.compile(r"(?s)(?P<path>.*\.\w+)(?P<sheet>#[^/\\]+)")


def resolve_sources(database: Database, names: Sequence[str]) -> tuple[Source, ...]:
    """Each name is a table, a view, a schema, or a file path or glob. The catalog is read once for all of them."""
    if not names:
        raise InputError("Name at least one table.")
    names = list(dict.fromkeys(names))
    _check_file_access(database, names)
    entries = _find_entries(database, [name for name in names if not is_data_file(name)])
    sources: list[Source] = []
    for name in names:
        try:
            sources += (
                [_resolve_file(database, name)] if is_data_file(name) else _resolve_name(database, name, *entries[name])
            )
        except duckdb.Error as error:
            raise InputError(f"Can't read {name}: {summarize_error(error)}") from error
    return tuple(sources)


def format_table_name(name: str) -> str:
    """Return `name` as SQL. A name that SQL would reject, such as `order items`, is quoted as one identifier."""
    table = parse_table_name(name)
    if table is None:
        return quote_identifier(name)
    return table.sql("duckdb", identify=not name.isidentifier() or _is_keyword(name))


def is_table_name(database: Database, name: str) -> bool:
    """Whether `name` refers to a table or view in the catalog, which takes precedence over a schema."""
    schemas, (*qualifiers, table_name) = read_schemas(database), split_table_name(name)
    searched = match_schemas(schemas, tuple(qualifiers))
    return any(entry.schema in searched for entry in read_entries(database, schemas, [table_name], ()))


def _is_keyword(name: str) -> bool:
    return any(kind == duckdb.token_type.keyword for _, kind in duckdb.tokenize(name))


def _check_file_access(database: Database, names: Sequence[str]) -> None:
    for name in () if database.files_allowed else names:
        # DuckDB reads a quoted identifier that looks like a path as a file.
        is_quoted_path = parse_table_name(name) and any(set("./\\") & set(part) for part in split_table_name(name))
        if is_data_file(name) or is_quoted_path:
            raise InputError(f"Files can't be read here, so {name!r} is refused. Name a table or view.")


def _resolve_file(database: Database, name: str) -> Source:
    source = read_file_source(database, name)
    if "://" in name:
        return replace(source, location=name)
    match = _PATH_AND_SHEET.fullmatch(name)
    path, sheet = match.groups() if match and is_data_file(match["path"]) else (name, "")
    return replace(source, location=os.path.realpath(os.path.expanduser(path)) + sheet)


def _find_entries(
    database: Database, names: Sequence[str]
) -> dict[str, tuple[CatalogEntry | None, list[CatalogEntry]]]:
    """Return for each name the table or view that it refers to, and the members of the schema of that name."""
    if not names:
        return {}
    schemas = read_schemas(database)
    listed = {name: match_named_schemas(schemas, name) for name in names}
    bare_names = {split_table_name(name)[-1] for name in names}
    entries = read_entries(database, schemas, bare_names, {schema for group in listed.values() for schema in group})
    by_name = {(entry.schema.database, entry.schema.name, fold_identifier(entry.name)): entry for entry in entries}

    def find_entry(parts: tuple[str, ...]) -> CatalogEntry | None:
        matches = (by_name.get((s.database, s.name, parts[-1])) for s in match_schemas(schemas, parts[:-1]))
        visible = list(filter(None, matches))
        # The frame that holds a table's uncommitted rows keeps the identity of that table.
        if len(visible) > 1 and visible[0].schema.database == TEMP_DATABASE and parts[-1] in database.uncommitted_names:
            return visible[1]
        return visible[0] if visible else None

    return {
        name: (
            find_entry(split_table_name(name)),
            [entry for entry in entries if entry.schema in listed[name]] if listed[name] else [],
        )
        for name in names
    }


def _resolve_name(
    database: Database, name: str, entry: CatalogEntry | None, members: Sequence[CatalogEntry]
) -> list[Source]:
    if members and not entry:
        return [
            Source(m.name, format_address(m.address), m.columns, address=m.address, location=m.schema.location)
            for m in members
        ]
    table, sql = parse_table_name(name), format_table_name(name)
    try:
        source = Source(table.name if table else name, sql, database.describe_columns(sql))
    except duckdb.CatalogException as error:
        suggestion = next((line for line in str(error).splitlines() if line.startswith("Did you mean")), "")
        raise InputError(f"There is no table, view or schema named {name!r}. {suggestion}".strip()) from error
    return [replace(source, address=entry.address, location=entry.schema.location) if entry else source]
