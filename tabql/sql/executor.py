"""Execute validated SQL, with limits on time, memory and result size."""

import threading
import time
from functools import cache

import duckdb
import psutil
import pyarrow as pa

from tabql.core.errors import QueryBindError, QueryLimitError, QueryOverflowError, QuestionError, summarize_error
from tabql.database.connection import Database
from tabql.utils.quoting import quote_identifier

MAX_ROWS = 10_000
MAX_BYTES = 64 * 2**20
MAX_MEMORY_SHARE = 0.5
"""Of the memory that is available when a query starts. DuckDB's own limit is global, so tabql leaves it alone."""
POLL_INTERVAL_SECONDS = 0.05
# Arrow would return these as opaque bytes, or without their offset.
_TYPES_READ_AS_TEXT = {"BIT", "BIGNUM", "BLOB", "TIME WITH TIME ZONE"}


@cache
def _get_memory_limit_bytes() -> float:
    """psutil reports the host's memory, while DuckDB's default limit is 80% of the container's."""
    with duckdb.connect() as connection:
        [(limit,)] = connection.execute("SELECT parse_formatted_bytes(current_setting('memory_limit'))").fetchall()
    return float(limit / 0.8)


def _get_available_bytes(used_bytes: int) -> float:
    limit = _get_memory_limit_bytes()
    return max(limit - used_bytes, limit / 10)  # `used_bytes` includes mapped files, which can be evicted.


class _Watchdog(threading.Thread):
    def __init__(self, cursor: duckdb.DuckDBPyConnection, timeout: float) -> None:
        super().__init__(name="tabql-watchdog", daemon=True)
        self.cursor, self.timeout = cursor, timeout
        self.finished = threading.Event()
        self.stop_reason: str | None = None

    def run(self) -> None:
        deadline, process = time.monotonic() + self.timeout, psutil.Process()
        used_bytes, free_bytes = process.memory_info().rss, psutil.virtual_memory().available
        while not self.finished.wait(POLL_INTERVAL_SECONDS):
            growth = process.memory_info().rss - used_bytes
            max_growth = MAX_MEMORY_SHARE * min(free_bytes, _get_available_bytes(used_bytes))
            if time.monotonic() > deadline:
                self.stop_reason = f"The query was stopped after {self.timeout:g} s (setting query_timeout)."
            elif growth > max_growth:
                self.stop_reason = f"The query was stopped: memory grew by {growth / 2**20:,.0f} MB, above the limit of {max_growth / 2**20:,.0f} MB."
            if self.stop_reason:
                self.cursor.interrupt()


def execute_sql(database: Database, sql: str, timeout: float) -> pa.Table:
    """Stops reading after the first batch for which `exceeds_result_limit` is true."""
    with database.cursor() as cursor:
        watchdog = _Watchdog(cursor, timeout)
        watchdog.start()
        try:
            cursor.execute("BEGIN TRANSACTION READ ONLY")
            reader = _cast_opaque_columns(cursor.sql(sql)).to_arrow_reader(2048)
            table = reader.schema.empty_table()
            for batch in reader:
                table = pa.concat_tables([table, pa.Table.from_batches([batch])])
                if exceeds_result_limit(table):
                    break
            return table
        except (duckdb.Error, pa.ArrowException, OSError, MemoryError) as error:  # Arrow wraps an error in mid-stream.
            if watchdog.stop_reason:
                raise QueryLimitError(watchdog.stop_reason) from error
            raise _translate_error(error) from error
        finally:
            watchdog.finished.set()
            watchdog.join()


def exceeds_result_limit(table: pa.Table) -> bool:
    return bool(table.num_rows > MAX_ROWS or table.nbytes > MAX_BYTES)


def _cast_opaque_columns(relation: duckdb.DuckDBPyRelation) -> duckdb.DuckDBPyRelation:
    casts = ["::VARCHAR" if str(type_) in _TYPES_READ_AS_TEXT else "" for type_ in relation.types]
    if not any(casts):
        return relation
    columns = enumerate(zip(casts, relation.columns, strict=True), 1)
    return relation.select(", ".join(f"#{index}{cast} AS {quote_identifier(name)}" for index, (cast, name) in columns))


def _translate_error(error: Exception) -> QuestionError:
    message = summarize_error(error)
    if isinstance(error, (duckdb.ParserException, duckdb.BinderException, duckdb.CatalogException)):
        return QueryBindError(message)
    return QueryOverflowError(message) if "Out of Range Error: Overflow" in message else QuestionError(message)
