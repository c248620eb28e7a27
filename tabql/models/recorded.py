"""Record a model's completions on disk, so that scoring and calibration can be repeated without the model."""

import sqlite3
import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pydantic import TypeAdapter

from tabql.core.cancellation import CancellationToken
from tabql.core.completion import Completion
from tabql.models.protocol import Model, Request
from tabql.utils.hashing import compute_hash

_COMPLETIONS_ADAPTER = TypeAdapter(list[Completion])


class RecordedModel:
    def __init__(self, model: Model, path: Path) -> None:
        self.capabilities = model.capabilities
        self._model = model
        self._lock = threading.Lock()
        path.parent.mkdir(parents=True, exist_ok=True)
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False, timeout=30)
        self._connection.execute("CREATE TABLE IF NOT EXISTS completions (key TEXT PRIMARY KEY, json TEXT NOT NULL)")

    def complete(self, requests: Sequence[Request], cancel: CancellationToken) -> list[list[Completion]]:
        keys = [compute_hash((self.capabilities.identity, replace(r, prefix_key=None))) for r in requests]
        missing_requests = {
            key: request for key, request in zip(keys, requests, strict=True) if self._read_completions(key) is None
        }
        generated = self._model.complete(list(missing_requests.values()), cancel) if missing_requests else []
        with self._lock:
            self._connection.executemany(
                "REPLACE INTO completions VALUES (?, ?)",
                zip(missing_requests, map(_COMPLETIONS_ADAPTER.dump_json, generated), strict=True),
            )
        return [self._read_completions(key) or [] for key in keys]

    def _read_completions(self, key: str) -> list[Completion] | None:
        with self._lock:
            row = self._connection.execute("SELECT json FROM completions WHERE key = ?", (key,)).fetchone()
        return _COMPLETIONS_ADAPTER.validate_json(row[0]) if row else None
