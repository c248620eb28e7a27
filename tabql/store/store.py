"""The store. If it can't be written, questions are still answered."""

import json
import logging
import sqlite3
import threading
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from cachetools import LRUCache
from filelock import FileLock

from tabql.core.answer import Answer
from tabql.core.errors import StoreError
from tabql.store.lesson_types import TableId
from tabql.store.migrate import check_version, migrate_store
from tabql.store.serialization import dump_table_ids, parse_table_ids

Namespace = Literal["profiles", "programs"]
HISTORY_COLUMNS = (
    "id asked_at tables question answer confidence status kind sql reason seconds prompt_tokens completion_tokens"
).split()
_MAX_ENTRIES = {"profiles": 50_000, "programs": 1_000_000}
_MAX_IN_MEMORY_CHARACTERS = 2**27
logger = logging.getLogger("tabql")


@dataclass(frozen=True)
class HistoryEntry:
    """What the history holds about a question, apart from its answer."""

    question: str
    tables: tuple[str, ...]
    """As the caller named them."""
    program: str | None = None
    """The query that gave the answer, as a prompt shows it."""
    scope: tuple[TableId, ...] = ()
    """The tables that `program` read."""
    is_logical: bool = True
    """False if `program` is a verified question's plain SQL."""
    cache_key: str | None = None
    seconds: float = 0.0
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Store:
    def __init__(self, home: Path, is_cache_persistent: bool = True) -> None:
        """With `is_cache_persistent` off, the cache namespaces are held in process memory only."""
        self.path = home / "store.sqlite"
        self.problem: str | None = None
        """Why writes fail, if they do."""
        self._lock = threading.RLock()
        self._memory_cache: LRUCache[tuple[Namespace, str], str] | None = (
            None if is_cache_persistent else LRUCache(_MAX_IN_MEMORY_CHARACTERS, len)
        )
        try:
            self._connection, self._is_on_disk = self._open_database(home), True
        except (OSError, sqlite3.Error) as error:
            self._report_write_error(error)
            self._connection, self._is_on_disk = self._copy_to_memory(), False

    def fetch_rows(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(sql, parameters).fetchall()

    @contextmanager
    def begin_transaction(self) -> Iterator[sqlite3.Connection]:
        """Unlike other writes, a failed transaction raises `StoreError`."""
        if not self._is_on_disk:
            raise StoreError(f"Can't write {self.path}. Make it writable, or set TABQL_HOME.")
        try:
            with self._lock, self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
        except sqlite3.Error as error:
            raise StoreError(f"Can't write {self.path} ({error}). Nothing was changed.") from error

    def clear_history(self) -> None:
        """Erase the history, the cache namespaces and the saved prompt prefixes. Lessons are kept."""
        with self.begin_transaction() as connection:
            for table in ("history", *_MAX_ENTRIES):
                connection.execute(f"DELETE FROM {table}")
            if self._memory_cache is not None:
                self._memory_cache.clear()
        self.fetch_rows("PRAGMA wal_checkpoint(TRUNCATE)")
        for file in self.path.parent.glob("prefixes/*"):
            file.unlink(missing_ok=True)

    def get(self, namespace: Namespace, key: str) -> str | None:
        if self._memory_cache is not None:
            with self._lock:
                return self._memory_cache.get((namespace, key))
        rows = self.fetch_rows(f"SELECT json FROM {namespace} WHERE key = ?", key)
        return rows[0][0] if rows else None

    def put(self, namespace: Namespace, key: str, text: str) -> None:
        if self._memory_cache is not None:
            with self._lock, suppress(ValueError):  # `text` is larger than the whole cache.
                self._memory_cache[namespace, key] = text
            return
        self._try_write(f"REPLACE INTO {namespace} (key, json) VALUES (?, ?)", key, text)
        self._try_write(
            f"DELETE FROM {namespace} WHERE rowid <= (SELECT max(rowid) FROM {namespace}) - ?", _MAX_ENTRIES[namespace]
        )

    def delete(self, namespace: Namespace, key: str) -> None:
        self._try_write(f"DELETE FROM {namespace} WHERE key = ?", key)

    def is_first_notice(self, key: str) -> bool:
        return bool(self._try_write("INSERT OR IGNORE INTO notices VALUES (?)", key))

    def record_answer(self, answer: Answer, entry: HistoryEntry, user: str = "") -> str | None:
        """Add a row to the history. Return its id, or None if it can't be written."""
        row = {name: getattr(answer, name) for name in ("answer", "confidence", "status", "kind", "sql", "reason")}
        row |= vars(entry) | {"tables": json.dumps(entry.tables), "scope": dump_table_ids(entry.scope)}
        row |= {"id": uuid.uuid4().hex[:16], "user": user, "program_key": row.pop("cache_key")}
        sql = f"INSERT INTO history ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return row["id"] if self._try_write(sql, *row.values()) else None

    def get_history_entry(self, answer_id: str, user: str = "") -> HistoryEntry | None:
        """Return None if `user` has no answer with this id."""
        rows = self.fetch_rows(
            """SELECT question, tables, program, scope, is_logical, program_key, seconds, prompt_tokens, completion_tokens
               FROM history WHERE id = ? AND user = ?""",
            answer_id,
            user,
        )
        if not rows:
            return None
        question, tables, program, scope, is_logical, *others = rows[0]
        return HistoryEntry(
            question, tuple(json.loads(tables)), program, parse_table_ids(scope or "[]"), bool(is_logical), *others
        )

    def read_history(self, user: str = "") -> list[dict[str, Any]]:
        rows = self.fetch_rows(
            f"SELECT {', '.join(HISTORY_COLUMNS)} FROM history WHERE user = ? ORDER BY asked_at, rowid", user
        )
        return [dict(zip(HISTORY_COLUMNS, row, strict=True)) | {"tables": json.loads(row[2])} for row in rows]

    def _open_database(self, home: Path) -> sqlite3.Connection:
        home.mkdir(0o700, parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(0o600)
        connection = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False, timeout=30)
        check_version(connection, self.path)
        connection.execute("PRAGMA secure_delete = ON")
        # Switching to WAL ignores the busy timeout, so other processes are excluded by a file lock.
        with FileLock(home / "store.lock"):
            connection.execute("PRAGMA journal_mode = WAL")
            migrate_store(connection, self.path)
        connection.execute("PRAGMA synchronous = NORMAL")
        return connection

    def _copy_to_memory(self) -> sqlite3.Connection:
        """The lessons and caches of a read-only store still apply."""
        connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
        uri = f"{self.path.absolute().as_uri()}?immutable=1"
        with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as stored:
            stored.backup(connection)
        migrate_store(connection, self.path)
        return connection

    def _try_write(self, sql: str, *parameters: object) -> int:
        """Return the number of changed rows, which is 0 if the write fails."""
        try:
            with self._lock:
                return self._connection.execute(sql, parameters).rowcount
        except sqlite3.Error as error:
            self._report_write_error(error)
            return 0

    def _report_write_error(self, error: Exception) -> None:
        if self.problem is None:
            self.problem = f"Can't write {self.path} ({error}). Questions are answered, but nothing is stored."
            logger.warning(self.problem)
