"""Encode a result in the text, csv or binary format of COPY TO STDOUT. As in PostgreSQL, each row is one message."""

import struct
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc
from pg_mimic import messages
from pg_mimic.errors import PgError

from tabql.servers.postgres.copy_parser import CopyOptions
from tabql.servers.postgres.encoding import encode_message, encode_tuples, frame_messages
from tabql.servers.postgres.rows import Column

_COPY_OUT_RESPONSE = b"H"
_BINARY_HEADER = b"PGCOPY\n\xff\r\n\0" + bytes(8)
_BINARY_TRAILER = b"\xff\xff"
_TEXT_ESCAPES = {"\\": "\\\\", "\b": "\\b", "\f": "\\f", "\n": "\\n", "\r": "\\r", "\t": "\\t", "\v": "\\v"}


class CopyEncoder:
    def __init__(self, options: CopyOptions, columns: Sequence[Column]) -> None:
        self._options = options
        self._names = [column.name for column in columns]
        self._is_binary = options.format == "binary"
        self.formats = [int(self._is_binary)]
        """The format code of the cells that `encode_rows` expects."""
        # PostgreSQL sends the binary header in the same message as the first row, and clients rely on that.
        self._unsent_header = _BINARY_HEADER if self._is_binary else b""
        forced = {name.lower() for name in options.force_quote}
        if unknown := sorted(forced - {"*", *map(str.lower, self._names)}):
            raise PgError("42703", f"The force_quote column {unknown[0]!r} is not in the result of COPY.")
        self._is_quote_forced = ["*" in forced or name.lower() in forced for name in self._names]

    def encode_start(self) -> bytes:
        column_count = len(self._names)
        payload = struct.pack(f"!bh{column_count}h", self._is_binary, column_count, *self.formats * column_count)
        data = encode_message(_COPY_OUT_RESPONSE, payload)
        if self._options.header:
            names = [pa.array([name], pa.binary()) for name in self._names]
            data += frame_messages(messages.COPY_DATA, self._encode_lines(names, [False] * column_count))
        return data

    def encode_rows(self, cells: Sequence[pa.Array]) -> bytes:
        rows = encode_tuples(cells) if self._is_binary else self._encode_lines(cells, self._is_quote_forced)
        first_row = encode_message(messages.COPY_DATA, self._unsent_header + rows[0].as_py())
        self._unsent_header = b""
        return first_row + frame_messages(messages.COPY_DATA, rows[1:])

    def encode_end(self) -> bytes:
        trailer = encode_message(messages.COPY_DATA, self._unsent_header + _BINARY_TRAILER) if self._is_binary else b""
        return trailer + encode_message(messages.COPY_DONE)

    def _encode_lines(self, cells: Sequence[pa.Array], is_quote_forced: Sequence[bool]) -> pa.Array:
        options = self._options
        fields = [
            self._quote_csv(column, is_forced) if options.format == "csv" else self._escape_text(column)
            for column, is_forced in zip(cells, is_quote_forced, strict=True)
        ]
        lines = pc.binary_join_element_wise(
            *(field.fill_null(options.null.encode()) for field in fields), options.delimiter.encode()
        )
        return pc.binary_join_element_wise(lines, b"\n", b"")

    def _escape_text(self, column: pa.Array) -> pa.Array:
        delimiter = self._options.delimiter
        escapes = _TEXT_ESCAPES | {delimiter: _TEXT_ESCAPES.get(delimiter, "\\" + delimiter)}
        for character, escape in escapes.items():  # The backslash is first, so that no escape is escaped again.
            column = pc.replace_substring(column, character, escape)
        return column

    def _quote_csv(self, column: pa.Array, is_forced: bool) -> pa.Array:
        options, escaped = self._options, column
        for character in dict.fromkeys((options.escape, options.quote)):
            escaped = pc.replace_substring(escaped, character, options.escape + character)
        quoted = pc.binary_join_element_wise(options.quote.encode(), escaped, options.quote.encode(), b"")
        if is_forced:
            return quoted
        # Unquoted, these values would be read as NULL, or as the end-of-data marker.
        reserved = [options.null, "\\."] if len(self._names) == 1 else [options.null]
        needs_quotes = pc.is_in(column, pa.array(reserved, pa.binary()))
        for character in (options.delimiter, options.quote, "\r", "\n"):
            needs_quotes = pc.or_(needs_quotes, pc.match_substring(column, character))
        return pc.if_else(needs_quotes, quoted, column)
