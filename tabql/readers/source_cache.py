"""Cache the result of examining a file, for as long as the file and its converted copies are unchanged."""

import glob
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Condition

from cachetools import LRUCache, cached
from pydantic import TypeAdapter, ValidationError

from tabql.core.schema import Source
from tabql.database.connection import Database
from tabql.readers import conversion_cache
from tabql.utils.hashing import compute_hash
from tabql.utils.quoting import quote_literal

_VERSION = 3
"""Increment it when files are read differently, which invalidates the stored results."""
_SOURCE_ADAPTER = TypeAdapter(Source)
_sources: LRUCache[str, Source] = LRUCache(512)
_sources_changed = Condition()


def load_source(
    database: Database, name: object, paths: Sequence[str], should_persist: bool, read_source: Callable[[], Source]
) -> Source:
    """`name` identifies the table. With `should_persist`, the result is also stored for later processes."""
    states = [(status.st_size, status.st_mtime_ns, status.st_ctime_ns) for status in map(os.stat, paths)]
    key = compute_hash(ascii((_VERSION, name, paths, states, database.encoding, database.is_ephemeral)))
    directory = conversion_cache.get_copy_directory(database.is_ephemeral)
    path = directory / f"{key[:32]}.json" if should_persist and not database.is_ephemeral else None
    source = _load_or_read(key, path, read_source)
    if _has_copies(source, directory):
        return source
    with _sources_changed:
        _sources.pop(key, None)
    return _load_or_read(key, path, read_source)


@cached(_sources, key=lambda key, *_: key, condition=_sources_changed)
def _load_or_read(key: str, path: Path | None, read_source: Callable[[], Source]) -> Source:
    if path is None:
        return read_source()
    with suppress(OSError, ValidationError):
        if _has_copies(source := _SOURCE_ADAPTER.validate_json(path.read_bytes()), path.parent):
            return source
    source = read_source()
    with suppress(OSError), conversion_cache.write_cache_file(path) as temporary_path:  # Storing only saves time.
        temporary_path.write_bytes(_SOURCE_ADAPTER.dump_json(source))
    return source


def _has_copies(source: Source, directory: Path) -> bool:
    """Whether every copy that `source` reads still exists: the directory can be cleared at any time."""
    prefix = quote_literal(glob.escape(str(directory)))[:-1]
    return all((directory / name).exists() for name in re.findall(re.escape(prefix) + r".(\w+\.\w+)'", source.sql))
