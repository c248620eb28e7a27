"""The private directory for converted copies of files, and for the results of examining large files."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Condition

import platformdirs
from cachetools import cached

from tabql.utils.atomic import write_atomically

_MAX_AGE_SECONDS = 30 * 86_400


def get_cache_directory() -> Path:
    return platformdirs.user_cache_path("tabql") / "files"


def get_copy_directory(is_ephemeral: bool) -> Path:
    return Path(_create_temporary_directory().name) if is_ephemeral else get_cache_directory()


def clear_conversion_cache() -> None:
    """Delete every converted copy of a file, and every stored result of examining one."""
    with suppress(FileNotFoundError):
        shutil.rmtree(get_cache_directory())


def build_copy_path(original_path: str, suffix: str, variant: str, is_ephemeral: bool) -> Path:
    """Name a copy by the original's content and by `variant`, so that its SQL never reads another version's rows."""
    with open(original_path, "rb") as file:
        digest = hashlib.file_digest(file, lambda: hashlib.sha256(variant.encode()))
    return get_copy_directory(is_ephemeral) / f"{digest.hexdigest()[:24]}{suffix}"


@contextmanager
def write_cache_file(path: Path) -> Iterator[Path]:
    """Write `path` atomically, after deleting the expired files of its directory."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    for entry in path.parent.iterdir():
        with suppress(OSError):  # Another process may delete it first.
            if time.time() - entry.stat().st_mtime > _MAX_AGE_SECONDS:
                (shutil.rmtree if entry.is_dir() else os.unlink)(entry)  # A killed process leaves a directory.
    with write_atomically(path) as temporary_path:
        yield temporary_path


@cached({}, condition=Condition())
def _create_temporary_directory() -> TemporaryDirectory[str]:
    """One for each process. Only its owner can open it, and it is deleted at exit."""
    return TemporaryDirectory(prefix="tabql-", ignore_cleanup_errors=True)
