"""The rows of a delimited file as text, without those that were found not to be data."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tabql.database.connection import Database
from tabql.readers.cells import Row, list_filled_cells
from tabql.utils.quoting import quote_identifier, quote_literal


@dataclass(frozen=True)
class RowFilter:
    reader: str
    """The FROM item that reads every column as VARCHAR."""
    names: tuple[str, ...]
    conditions: tuple[str, ...] = ()
    """A row is skipped if one of these is true."""
    notes: tuple[str, ...] = ()
    answer_notes: tuple[str, ...] = ()
    warning: str | None = None

    @property
    def where_clause(self) -> str:
        return f" WHERE ({' OR '.join(self.conditions)}) IS NOT TRUE" if self.conditions else ""

    @property
    def sql(self) -> str:
        return f"(FROM {self.reader}{self.where_clause})"

    @property
    def column_list(self) -> str:
        return ", ".join(map(quote_identifier, self.names))

    def skip_rows(self, condition: str, note: str, answer_note: str | None = None) -> "RowFilter":
        answer_notes = (*self.answer_notes, answer_note) if answer_note else self.answer_notes
        return replace(
            self, conditions=(*self.conditions, condition), notes=(*self.notes, note), answer_notes=answer_notes
        )

    def build_row_condition(self, rows: Iterable[Row]) -> str:
        """Return a condition that holds for `rows`, which must be as `fetch_rows` returns them."""
        texts = tuple(dict.fromkeys("|".join(list_filled_cells(row)) for row in rows))
        return f"concat_ws('|', {self.column_list}) IN {quote_literal(texts)}"

    def fetch_rows(self, database: Database, limit: int, offset: int = 0, condition: str = "true") -> list[Row]:
        """Return rows that are not skipped, untrimmed and with "" for NULL."""
        query = f"SELECT {self.column_list} FROM {self.sql} WHERE {condition} LIMIT {limit} OFFSET {offset}"
        return [[cell or "" for cell in row] for row in database.fetch_rows(query)]

    def count_rows(self, database: Database, *conditions: str) -> list[int]:
        counts = ", ".join(f"count(*) FILTER ({condition})" for condition in conditions)
        return list(database.fetch_rows(f"SELECT {counts} FROM {self.sql}")[0])
