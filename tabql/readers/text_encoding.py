"""Open text files, and copy those that DuckDB cannot read to UTF-8."""

import codecs
import io
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa

from tabql.core.errors import InputError
from tabql.readers.conversion_cache import build_copy_path, write_cache_file

UTF_8 = "utf-8-sig"
_BLOCK_CHARACTERS = 1 << 20
_SHARED_BYTES = bytes(
    byte for byte in range(256) if bytes([byte]).decode("cp1252", "replace") == bytes([byte]).decode("cp1250", "ignore")
)
"""The bytes that mean the same in the Western and the Central European code page, such as é, ü, ß and €."""
_ENCODING_ADVICE = "Set `encoding` to the file's encoding, such as cp1252, cp1250 or shift_jis, or save it as UTF-8."


def open_bytes(path: str) -> io.BufferedReader:
    return io.BufferedReader(pa.input_stream(path))  # Decompresses .gz and .zst.


@contextmanager
def open_text(path: str, encoding: str = UTF_8, newline: str | None = "") -> Iterator[io.TextIOWrapper]:
    try:
        with io.TextIOWrapper(open_bytes(path), encoding, newline=newline) as file:
            yield file
    except UnicodeError as error:
        raise InputError(f"The file is not valid {encoding.removesuffix('-sig')}. {_ENCODING_ADVICE}") from error


def choose_encoding(path: str, configured_encoding: str | None) -> str:
    """A byte-order mark or valid non-ASCII UTF-8 overrides the setting, so one setting serves mixed files."""
    with open_bytes(path) as file:
        start = file.read(4)
    if start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "utf-16"
    encoding = codecs.lookup(configured_encoding or "utf-8").name
    is_utf8 = encoding.startswith("utf-8")
    if is_utf8 and b"\0" in start:
        raise InputError(f"The file is not text, or is UTF-16 with no byte-order mark. {_ENCODING_ADVICE}")
    try:
        with open_text(path, "utf-8") as text:
            ascii_flags = {block.isascii() for block in iter(lambda: text.read(_BLOCK_CHARACTERS), "")}
    except InputError:
        if configured_encoding is None and _is_unambiguous_cp1252(path):
            return "cp1252"
        if is_utf8:
            raise
        return encoding
    return UTF_8 if is_utf8 or False in ascii_flags else encoding


def copy_as_utf8(path: str, encoding: str, is_ephemeral: bool) -> tuple[str, str]:
    """Return the path of a copy with LF line ends and no byte-order mark, and a note for `Source.notes`."""
    copy_path = build_copy_path(path, ".txt", encoding, is_ephemeral)
    with (
        write_cache_file(copy_path) as temporary_path,
        open_text(path, encoding, newline=None) as text,
        temporary_path.open("w", encoding="utf-8", newline="\n") as copy,
    ):
        shutil.copyfileobj(text, copy)
    return str(copy_path), f"{encoding.removesuffix('-sig')} text, read from a copy"


def _is_unambiguous_cp1252(path: str) -> bool:
    """Western text has single accented letters. Other scripts, and UTF-8, have runs of non-ASCII bytes."""
    with open_bytes(path) as file:
        return not any(line.translate(None, _SHARED_BYTES) or re.search(rb"[\x80-\xff]{3}", line) for line in file)
