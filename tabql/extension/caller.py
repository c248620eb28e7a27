"""The statement that called a UDF: its session, its tables and its results so far."""

import json
import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from tabql.core.errors import InputError
from tabql.database.connection import Database
from tabql.extension.transfer import TransferBuffer, get_unqualified_name
from tabql.readers.files import is_data_file
from tabql.utils.quoting import quote_identifier, quote_literal

T = TypeVar("T")


def apply_session(database: Database, session_json: str) -> Database:
    """Replay the search path, time zone and settings that `_tabql_session()` read in the caller's context."""
    session = json.loads(session_json)
    search_path = session["search_path"] or f"{quote_identifier(session['database'])}.main"
    settings = {"search_path": search_path, "TimeZone": session["time_zone"], **session["settings"]}
    statements = [f"USE {quote_identifier(session['database'])}"]
    statements += [f"SET SESSION {name} = {quote_literal(value)}" for name, value in settings.items()]
    return replace(database, setup=(";".join(statements),))


class Statement:
    def __init__(self, base_database: Database, query_id: int, user: str, transfer_buffer: TransferBuffer) -> None:
        self.base_database, self.query_id, self.user = base_database, query_id, user
        self._transfer_buffer = transfer_buffer
        self._lock = threading.Lock()
        self._results: dict[Hashable, Future[Any]] = {}

    def compute_once(self, key: Hashable, compute_result: Callable[[], T]) -> T:
        """Calls with an equal `key` share one result or exception, across threads."""
        new_future: Future[T] = Future()
        with self._lock:
            future = self._results.setdefault(key, new_future)
        if future is new_future:
            try:
                future.set_result(compute_result())
            except BaseException as error:
                future.set_exception(error)
        result: T = future.result()
        return result

    def get_database(self, caller_json: str, names: Sequence[str]) -> Database:
        """Return a database in which `names` refer to what they do for the caller, or raise InputError."""
        caller = json.loads(caller_json)
        transfer = caller["transfer"]
        entries = {entry["name"]: entry for entry in transfer["tables"]}
        temporary_names = caller["temporary"]
        frames, uncommitted_names = {}, set()
        for name in (name for name in names if not is_data_file(name)):
            entry, unqualified_name = entries.get(name), get_unqualified_name(name)
            if entry and entry["token"] and unqualified_name:
                pop_table = partial(self._transfer_buffer.pop_table, entry["token"], name)
                frames[unqualified_name] = self.compute_once(entry["token"], pop_table)
                if unqualified_name not in temporary_names and not entry["is_cte"]:
                    uncommitted_names.add(unqualified_name)
            elif unqualified_name in (*temporary_names, *transfer["ctes"]):
                raise InputError(
                    f"{name} is a TEMP table, a registered frame or a CTE. Such a table must be named by a constant or "
                    f"a parameter, as in ask({quote_literal(name)}, ...), and must not have the name of a schema."
                )
            elif (entry["changed"] if entry else transfer["others_changed"]) is not False:
                raise InputError(
                    f"{name} may have uncommitted changes. COMMIT first, or name each table by a constant or a "
                    "parameter, without its schema."
                )
        database = apply_session(self.base_database, caller["session"])
        variables = (
            f"SET VARIABLE {quote_identifier(v['name'])} = CAST({quote_literal(v['value'])} AS {v['type']})"
            for v in caller["variables"]
        )
        setup = (*database.setup, *variables)
        return replace(database, frames=frames, setup=setup, uncommitted_names=frozenset(uncommitted_names))
