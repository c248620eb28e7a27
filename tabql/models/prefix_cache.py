"""Store llama.cpp's KV state for a prompt prefix on disk, because prompt processing is the main cost on a CPU."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2

from tabql.utils.hashing import compute_hash

MAX_CACHE_BYTES = 2**30


class PrefixCache:
    def __init__(self, directory: Path, client: httpx2.Client, model_identity: str) -> None:
        self._directory, self._client, self._model_identity = directory, client, model_identity
        self._loaded_key: str | None = None

    @contextmanager
    def use_prefix(self, key: str) -> Iterator[None]:
        """Restore the state of `key` before the block, or save it afterwards. I/O errors count as cache misses."""
        is_hit = key == self._loaded_key
        if not is_hit:
            with suppress(OSError):
                is_hit = any(map(self._restore_state, list_state_files(self._directory, self._model_identity, key)))
        self._loaded_key = None
        yield
        self._loaded_key = key
        if not is_hit:
            with suppress(OSError):
                self._save_state(_compute_file_stem(self._model_identity, key))
                self._evict_states()

    def _restore_state(self, path: Path) -> bool:
        # llama.cpp aborts the process on a corrupt file.
        if path.name.partition("-")[2] != _compute_checksum(path):
            path.unlink()
            return False
        os.utime(path)
        return self._post_slot_action("restore", path.name)

    def _save_state(self, stem: str) -> None:
        temporary_path = self._directory / f"{stem}.{os.getpid()}"
        if self._post_slot_action("save", temporary_path.name):
            temporary_path.replace(self._directory / f"{stem}-{_compute_checksum(temporary_path)}")
        temporary_path.unlink(missing_ok=True)

    def _evict_states(self) -> None:
        available_bytes = MAX_CACHE_BYTES
        for path in sorted(self._directory.iterdir(), key=lambda path: -path.stat().st_mtime):
            available_bytes -= path.stat().st_size
            if available_bytes < 0:
                path.unlink()

    def _post_slot_action(self, action: str, file_name: str) -> bool:
        return self._client.post("/slots/0", params={"action": action}, json={"filename": file_name}).is_success


def list_state_files(directory: Path, model_identity: str, key: str) -> list[Path]:
    with suppress(OSError):
        return list(directory.glob(f"{_compute_file_stem(model_identity, key)}-*"))
    return []


def _compute_file_stem(model_identity: str, key: str) -> str:
    return compute_hash((model_identity, key))[:32]


def _compute_checksum(path: Path) -> str:
    return f"{zlib.crc32(path.read_bytes()):08x}"
