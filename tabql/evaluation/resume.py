"""Identify a run by its inputs, so that only the same run is resumed."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from tabql.core.errors import InputError
from tabql.store.checkpoint_log import CheckpointLog

_FORMAT_VERSION = 2
"""The first format had no `format` key, and hashed the `repr()` of the inputs."""


def add_format_version(run: dict[str, Any]) -> dict[str, Any]:
    return {"format": _FORMAT_VERSION} | run


def is_legacy_run(run: object) -> bool:
    return isinstance(run, dict) and "format" not in run


def open_checkpoint_log(path: Path | None, run: dict[str, Any], legacy_advice: str) -> CheckpointLog:
    """`legacy_advice` ends the error message for a log in the first format."""
    if path and is_legacy_run(_read_run(path)):
        raise InputError(f"{path} is from an earlier release of tabql, whose runs can't be resumed. {legacy_advice}")
    return CheckpointLog(path, add_format_version(run))


def _read_run(path: Path) -> object:
    with suppress(FileNotFoundError, ValueError, KeyError, TypeError), path.open("rb") as stream:
        return json.loads(stream.readline())["run"]
    return None
