"""The Python API."""

import os
import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import duckdb
import pyarrow as pa
import simplejson
from cachetools import cached

from tabql.catalog.sources import open_database, open_sources
from tabql.core.answer import ANSWER_FIELDS, Answer
from tabql.core.errors import InputError, unwrap_udf_error
from tabql.core.result import Result, parse_json_number
from tabql.core.settings import Settings, load_settings
from tabql.database.connection import Database
from tabql.extension.register import Extension
from tabql.service.service import Service
from tabql.utils.quoting import quote_identifier, quote_literal


def ask(
    table: Any, question: str, *, tables: str | Sequence[str] = (), after: str | None = None, **settings: Any
) -> Answer:
    """Answer a question about a DataFrame, an Arrow table, a relation, a file, a list of these, a dict of frames by
    name, or a DuckDB connection. `tables` names the tables of a connection or DuckDB file; the default is all.
    `after` is the id of an answer that the question follows up on.
    """
    service = _get_service(load_settings(**settings))
    if not isinstance(question, str):
        raise InputError(f"The question must be text, not {type(question).__name__}.")
    names = [tables] if isinstance(tables, str) else list(tables)
    if isinstance(table, duckdb.DuckDBPyConnection):
        return _ask_connection(register(table, **settings), names, question, after)
    parts = table if isinstance(table, (list, tuple)) else [table]
    if all(isinstance(part, (str, os.PathLike)) for part in parts):
        with open_sources([os.fspath(part) for part in parts], names) as (database, names):
            return service.ask(database, names, question, after=after).answer
    if not isinstance(table, Mapping):
        table = {"data" if len(parts) == 1 else f"data_{number}": part for number, part in enumerate(parts, 1)}
    frames = {name: _materialize_frame(frame) for name, frame in table.items()}
    with duckdb.connect() as connection:
        names = names or list(map(quote_identifier, frames))
        return service.ask(Database(connection, frames=frames), names, question, after=after).answer


def register(connection: duckdb.DuckDBPyConnection, **settings: Any) -> duckdb.DuckDBPyConnection:
    """Add `ask` and the other SQL functions to a connection. Nothing is written to its database."""
    Extension(connection, _get_service(load_settings(**settings))).install(connection)
    return connection


def connect(
    database: str | os.PathLike[str] = ":memory:", read_only: bool = False, **settings: Any
) -> duckdb.DuckDBPyConnection:
    """Open or create a database, and `register` it."""
    _get_service(load_settings(**settings))  # An invalid setting is reported before a file is opened or created.
    return register(open_database(os.fspath(database), read_only), **settings)


@cached({}, condition=threading.Condition())
def _get_service(settings: Settings) -> Service:
    return Service(settings)


def _ask_connection(
    connection: duckdb.DuckDBPyConnection, names: list[str], question: str, after: str | None
) -> Answer:
    """Ask through the SQL function, which sees the connection's TEMP tables and uncommitted rows."""
    names = names or [quote_identifier(connection.execute("SELECT current_schema()").fetchall()[0][0])]
    try:
        [row] = connection.execute(f"FROM ask({quote_literal(names)}, ?, after := ?)", [question, after]).fetchall()
    except duckdb.Error as error:
        raise InputError(unwrap_udf_error(error)) from error
    answer = Answer(**dict(zip(ANSWER_FIELDS, row, strict=True)))
    if answer.answer is None:
        return answer
    value = simplejson.loads(answer.value, parse_float=parse_json_number)
    if answer.sql:
        return replace(answer, value=value, _table=connection.sql(answer.sql).to_arrow_table())
    return replace(
        answer, value=value, _table=Result.from_items(value if answer.kind == "list" else [value]).to_arrow()
    )


def _materialize_frame(frame: Any) -> Any:
    """Return an object that DuckDB can scan repeatedly. A named pandas index becomes columns."""
    if isinstance(frame, duckdb.DuckDBPyRelation):
        return frame.to_arrow_table()
    if hasattr(frame, "reset_index"):
        return frame.reset_index() if any(frame.index.names) or frame.ndim == 1 else frame
    if hasattr(frame, "__arrow_c_stream__"):
        return frame if isinstance(frame, pa.Table) else pa.table(frame)
    raise InputError(
        f"Can't ask about a {type(frame).__name__}. Pass a DataFrame, an Arrow table, a path, a relation or a connection."
    )
