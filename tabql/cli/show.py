"""Print answers and rows to a terminal."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.bar import Bar
from rich.console import Console
from rich.table import Table
from rich.text import Text

from tabql.core.result import Result, format_cell, is_number
from tabql.service.trace import Trace
from tabql.utils.text import escape_control_characters

_MAX_ROWS = 200
_BAR_WIDTH = 40


def print_rows(columns: Iterable[str], rows: Sequence[Sequence[Any]], max_rows: int | None = None) -> None:
    table = _create_table(columns, rows)
    for row in rows[:max_rows]:
        table.add_row(*(_escape_text(format_cell(cell)) for cell in row))
    console = _create_console()
    console.print(table, soft_wrap=False)
    if max_rows and len(rows) > max_rows:
        console.print(f"... and {len(rows) - max_rows:,} more rows; --json has them all")


def print_answer(trace: Trace, with_bars: bool = False) -> None:
    answer, result, console = trace.answer, trace.selection.result, _create_console()
    if answer.answer is not None and result and result.kind == "table":
        if not (with_bars and _print_bars(result)):
            print_rows(result.columns, result.display_rows, _MAX_ROWS)
    elif answer.answer is not None:
        console.print(_escape_text(answer.answer, "bold"))
    console.print(_escape_text(answer.status_text, "green" if answer.status == "answered" else "yellow"))
    for link in trace.context.links if trace.context and answer.sql else ():
        if link.value.replace("'", "''") in str(answer.sql):
            console.print(_escape_text(f'"{link.mention}" is {link.column} = {link.value!r}', "dim"))
    if answer.sql:
        console.print(_escape_text(answer.sql, "dim"))
    if answer.id:
        console.print(_escape_text(f"id {answer.id}", "dim"))


def _print_bars(result: Result) -> bool:
    """Print the rows with a bar for the last numeric column. Return False if there is none."""
    indexes = [index for index in range(len(result.columns)) if _is_numeric_column(result.rows, index)]
    if not indexes or not 0 < len(result.rows) <= _MAX_ROWS:
        return False
    values = [float(row[indexes[-1]] or 0) for row in result.rows]
    low, high = min(0, *values), max(0, *values)
    table = _create_table(result.columns, result.rows)
    table.add_column("")
    for row, value in zip(result.display_rows, values, strict=True):
        bar = Bar(high - low or 1, min(value, 0) - low, max(value, 0) - low, width=_BAR_WIDTH)
        table.add_row(*(_escape_text(format_cell(cell)) for cell in row), bar)
    _create_console().print(table, soft_wrap=False)
    return True


def _create_table(columns: Iterable[str], rows: Sequence[Sequence[Any]]) -> Table:
    table = Table(box=None, header_style="bold underline", pad_edge=False)
    for index, name in enumerate(columns):
        is_numeric = _is_numeric_column(rows[:_MAX_ROWS], index)
        table.add_column(_escape_text(name), justify="right" if is_numeric else "left", overflow="fold")
    return table


def _is_numeric_column(rows: Sequence[Sequence[Any]], index: int) -> bool:
    return all(row[index] is None or is_number(row[index]) for row in rows)


def _create_console() -> Console:
    # Output that is piped is not wrapped, so that SQL can be copied and cells searched.
    console = Console(highlight=False, soft_wrap=True)
    return console if console.is_terminal else Console(highlight=False, soft_wrap=True, width=100_000)


def _escape_text(value: str, style: str = "") -> Text:
    """Neither rich markup nor control characters in `value` are interpreted."""
    return Text(escape_control_characters(value), style)
