"""A query result that holds a bounded number of rows in memory."""

import sys
from collections.abc import Callable
from dataclasses import dataclass

import pyarrow as pa

from tabql.servers.postgres.types import TEXT, PgType

ALL_ROWS = sys.maxsize
_MAX_MERGED_BYTES = 2**20


@dataclass(frozen=True)
class Column:
    name: str
    type: PgType


class RowStream:
    def __init__(
        self,
        columns: list[Column],
        read_batch: Callable[[], pa.RecordBatch],
        on_close: Callable[[], None] = lambda: None,
    ) -> None:
        """`read_batch` raises StopIteration after the last batch."""
        self.columns = columns
        self._read_batch, self._on_close = read_batch, on_close
        self._buffered: pa.RecordBatch | None = None
        self._error: Exception | None = None
        self._read_row_count = 0
        self.is_open = True

    @classmethod
    def from_text_columns(cls, **columns: list[str]) -> "RowStream":
        return cls([Column(name, TEXT) for name in columns], iter([pa.record_batch(columns)]).__next__)

    def read_rows(self, max_rows: int) -> pa.RecordBatch | None:
        """Return between 1 and `max_rows` rows, or None at the end of the result.

        Encoding has a fixed cost per call, so batches are merged. The size doubles from call to call, so that the
        first rows of a slow query are not delayed.
        """
        batches: list[pa.RecordBatch] = []
        row_count = byte_count = 0
        while (batch := self._read_slice(max_rows - row_count)) is not None:
            batches.append(batch)
            row_count, byte_count = row_count + len(batch), byte_count + batch.nbytes
            if row_count >= min(max_rows, self._read_row_count) or byte_count >= _MAX_MERGED_BYTES:
                break
        self._read_row_count += row_count
        return pa.concat_batches(batches) if len(batches) > 1 else next(iter(batches), None)

    def _read_slice(self, max_rows: int) -> pa.RecordBatch | None:
        while not self._buffered:
            if self._error:  # Raised on every call, since a failed Arrow reader reports a normal end of stream.
                raise self._error
            if not self.is_open:
                return None
            try:
                self._buffered = self._read_batch()
            except StopIteration:
                self.close()
            except Exception as error:
                self._error = error
                self.close()
        row_count = min(max_rows, len(self._buffered))
        batch, self._buffered = self._buffered.slice(0, row_count), self._buffered.slice(row_count)
        return batch

    def take_rows(self, max_rows: int) -> "RowStream":
        """Return a stream of the next `max_rows` rows. Closing it leaves this stream open."""
        remaining = max_rows

        def read_batch() -> pa.RecordBatch:
            nonlocal remaining
            if not remaining or (batch := self._read_slice(remaining)) is None:
                raise StopIteration
            remaining -= len(batch)
            return batch

        return RowStream(self.columns, read_batch)

    def close(self) -> None:
        if self.is_open:
            self.is_open, self._buffered = False, None
            self._on_close()
