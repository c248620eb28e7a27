"""Plot a result: a line over time, or bars for categories."""

import base64
import io
import re
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

import matplotlib
import pyarrow as pa
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from tabql.core.errors import InputError
from tabql.core.result import format_cell, is_number
from tabql.utils.text import escape_control_characters, truncate_text

MAX_BARS = 60
MAX_SERIES = 10
MAX_MEASURES = 4
_STYLE = {"text.parse_math": False, "axes.spines.top": False, "axes.spines.right": False, "axes.axisbelow": True}

Series = dict[str, dict[Any, float]]
"""For each line or bar colour, its value at each position."""


def draw_chart(table: pa.Table, caption: str | None = None) -> Figure:
    """The first column labels the rows, as do columns that are not numeric. Each other column gets a panel."""
    try:
        columns = [column.to_pylist() for column in table.columns]
    except (OverflowError, ValueError) as error:
        raise InputError("A chart can't show an infinite date, or one after the year 9999.") from error
    label_indexes = _find_label_indexes(columns)
    measure_indexes = [index for index in range(len(columns)) if index not in label_indexes][:MAX_MEASURES]
    if not measure_indexes or table.num_rows < 2:
        raise InputError("A chart needs at least two rows, a column of labels and a column of numbers.")
    time_index = next((index for index in label_indexes if _parse_times(columns[index])), None)
    axis_index = label_indexes[0] if time_index is None else time_index
    positions = _parse_times(columns[axis_index]) or list(map(format_cell, columns[axis_index]))
    group_columns = [columns[index] for index in label_indexes if index != axis_index]
    groups = [", ".join(format_cell(column[row]) for column in group_columns) for row in range(table.num_rows)]
    if len(set(groups)) > MAX_SERIES or len(set(zip(groups, positions, strict=True))) < table.num_rows:
        # No second dimension fits, so each row gets a bar of its own.
        labels = (", ".join(format_cell(columns[i][row]) for i in label_indexes) for row in range(table.num_rows))
        positions, groups, time_index = list(enumerate(labels)), [""] * table.num_rows, None
    if time_index is None and table.num_rows > MAX_BARS:
        raise InputError(f"A bar chart shows at most {MAX_BARS} rows, and this result has {table.num_rows:,}.")

    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        panel_count = len(measure_indexes)
        if time_index is None:
            figure = Figure((4 + 3 * panel_count, 1.2 + 0.28 * table.num_rows), layout="constrained")
            panels = figure.subplots(1, panel_count, sharey=True, squeeze=False)[0]
        else:
            figure = Figure((7, 1 + 2.2 * panel_count), layout="constrained")
            panels = figure.subplots(panel_count, 1, sharex=True, squeeze=False)[:, 0]
        for axes, index in zip(panels, measure_indexes, strict=True):
            series = _collect_series(groups, positions, columns[index])
            artists = _draw_bars(axes, series, positions) if time_index is None else _draw_lines(axes, series)
            axes.set_title(_format_label(table.column_names[index].replace("_", " ")), loc="left")
        if len(series) > 1:
            figure.legend(artists, list(map(_format_label, series)), loc="outside right upper", frameon=False)
        if caption:
            figure.supxlabel(escape_control_characters(truncate_text(caption, 110)), fontsize="small")
    return figure


def encode_png(figure: Figure) -> str:
    stream = io.BytesIO()
    figure.savefig(stream, format="png")
    return base64.b64encode(stream.getvalue()).decode()


def _find_label_indexes(columns: list[list[Any]]) -> list[int]:
    indexes = [i for i, cells in enumerate(columns) if not all(cell is None or is_number(cell) for cell in cells)]
    is_year_first = bool(columns) and _parse_times(columns[0]) is not None
    return sorted({0, *indexes}) if is_year_first or not indexes else indexes


def _parse_times(cells: Sequence[Any]) -> list[Any] | None:
    """Return `cells` as dates or years, if all of them are dates, years, or ISO days or months."""
    if all(isinstance(cell, date) for cell in cells) or all(
        type(cell) is int and 1900 <= cell <= 2100 for cell in cells
    ):
        return list(cells)
    if all(isinstance(cell, str) and re.fullmatch(r"\d{4}-(0[1-9]|1[0-2])(-\d\d)?", cell) for cell in cells):
        try:
            return [datetime.fromisoformat(f"{cell}-01"[:10]) for cell in cells]
        except ValueError:
            return None
    return None


def _collect_series(groups: Sequence[str], positions: Sequence[Any], values: Sequence[Any]) -> Series:
    series: Series = {}
    for group, position, value in zip(groups, positions, values, strict=True):
        series.setdefault(group, {})[position] = float("nan" if value is None else value)
    return series


def _draw_lines(axes: Axes, series: Series) -> list[Any]:
    lines = []
    for points in series.values():
        times = sorted(points)
        lines += axes.plot(times, [points[time] for time in times], marker="." if len(times) <= 60 else None)
    if isinstance(times[0], int):
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.ticklabel_format(axis="x", useOffset=False)
    else:
        axes.xaxis.set_major_formatter(ConciseDateFormatter(AutoDateLocator()))
    axes.set_ylim(bottom=min(0, axes.get_ylim()[0]))
    axes.yaxis.set_major_formatter(FuncFormatter(_format_tick))
    axes.grid(axis="y", alpha=0.3)
    return lines


def _draw_bars(axes: Axes, series: Series, positions: Sequence[Any]) -> list[Any]:
    rows = {position: row for row, position in enumerate(dict.fromkeys(positions))}
    height = 0.8 / len(series)
    bars = [
        axes.barh([rows[position] - 0.4 + height * (index + 0.5) for position in points], list(points.values()), height)
        for index, points in enumerate(series.values())
    ]
    labels = (position[1] if isinstance(position, tuple) else position for position in rows)
    axes.set_yticks(list(rows.values()), list(map(_format_label, labels)))
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(_format_tick))
    axes.grid(axis="x", alpha=0.3)
    return bars


def _format_tick(value: float, position: int) -> str:
    return f"{value:,.12g}"


def _format_label(text: str) -> str:
    return escape_control_characters(truncate_text(text, 40))
