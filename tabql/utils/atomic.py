"""Write a file atomically."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path with the same file name, which replaces `path` only if the block succeeds."""
    with TemporaryDirectory(prefix=f".{path.name}.", suffix=".partial", dir=path.parent) as directory:
        temporary_path = Path(directory) / path.name
        yield temporary_path
        with temporary_path.open("rb+") as stream:
            os.fsync(stream.fileno())
        temporary_path.replace(path)
