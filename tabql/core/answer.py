"""What `ask` returns."""

from contextlib import suppress
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any, Literal

from tabql.core.errors import InputError
from tabql.utils.text import escape_control_characters, format_json

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa
    from matplotlib.figure import Figure

Status = Literal["answered", "unsure", "unanswerable", "failed"]
ANSWER_FIELDS = ("answer", "confidence", "status", "kind", "value", "sql", "reason", "id")
_MAX_HTML_ROWS = 50


@dataclass(frozen=True)
class Answer:
    answer: str | None
    """For people; None unless the status is `answered` or `unsure`."""
    confidence: float
    """The probability that the answer is correct."""
    status: Status
    kind: str | None = None
    """boolean, number, text, date, list or table."""
    value: Any = None
    """Typed and unrounded: a scalar, a list, or a list of rows as dicts."""
    sql: str | None = None
    """Runs unchanged on the user's table; None if only thinking found the answer."""
    reason: str | None = None
    id: str | None = None
    """Its row in the history."""
    _table: "pa.Table | None" = field(default=None, repr=False, compare=False)
    """The result with DuckDB's types."""

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ANSWER_FIELDS}

    def to_json(self) -> str:
        return format_json(self.to_dict())

    def df(self) -> "pd.DataFrame":
        """Return the result as a pandas DataFrame, with the types that DuckDB's own `df()` gives."""
        import duckdb

        with duckdb.connect() as connection:
            return connection.from_arrow(self._get_table()).df()

    def chart(self) -> "Figure":
        """Plot the result: a line over time, or bars for categories. Raises `InputError` if neither fits."""
        from tabql.core.chart import draw_chart

        return draw_chart(self._get_table(), self.status_text if self.status == "unsure" else None)

    @property
    def status_text(self) -> str:
        confidence = f", confidence {self.confidence:.2f}" if self.answer is not None else ""
        return f"{self.status}{confidence}{f': {self.reason}' if self.reason else ''}"

    def __str__(self) -> str:
        return escape_control_characters("\n".join(filter(None, (self.answer, f"({self.status_text})", self.sql))))

    def _get_table(self) -> "pa.Table":
        if self._table is None:
            raise InputError(f"This answer has no result ({self.status_text}).")
        return self._table

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        body = f"<p><strong>{escape(self.answer)}</strong></p>" if self.answer is not None else ""
        if self.kind == "table" and self.value:
            body = self._format_html_chart() + self._format_html_table()
        return f"{body}<p>{escape(self.status_text)}</p>" + (f"<pre>{escape(self.sql)}</pre>" if self.sql else "")

    def _format_html_table(self) -> str:
        from tabql.core.result import format_cell

        lines = [("th", self.value[0]), *(("td", row.values()) for row in self.value[:_MAX_HTML_ROWS])]
        rows = ("".join(f"<{tag}>{escape(format_cell(cell))}</{tag}>" for cell in cells) for tag, cells in lines)
        return f"<table><caption>{len(self.value):,} rows</caption><tr>{'</tr><tr>'.join(rows)}</tr></table>"

    def _format_html_chart(self) -> str:
        from tabql.core.chart import encode_png

        with suppress(InputError):
            return f'<img alt="Chart of the answer" src="data:image/png;base64,{encode_png(self.chart())}">'
        return ""
