"""A JSON Lines file of finished work, from which an interrupted run resumes."""

import json
from pathlib import Path
from typing import Any

from tabql.core.errors import InputError


class CheckpointLog:
    def __init__(self, path: Path | None, run: dict[str, Any]) -> None:
        """`run` describes the work, and is the file's first line. If `path` is None, nothing is written."""
        self._path = path
        self.records: list[dict[str, Any]] = []
        if path is None:
            return
        header = json.dumps({"run": run}, ensure_ascii=False).encode() + b"\n"
        content = path.read_bytes() if path.exists() else b""
        if not content.startswith(header) and not header.startswith(content):
            raise InputError(
                f"{path} exists and is not from a run with these inputs and settings. Delete it, or name another file."
            )
        complete_lines = content[: content.rfind(b"\n") + 1]  # A killed process can leave a partial last line.
        self.records = [json.loads(line) for line in complete_lines.split(b"\n")[1:-1]]
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            file.truncate(len(complete_lines))
            file.write(b"" if complete_lines else header)

    def add(self, record: dict[str, Any]) -> None:
        self.records.append(record)
        if self._path:
            with self._path.open("ab") as file:
                file.write(json.dumps(record, ensure_ascii=False).encode() + b"\n")
