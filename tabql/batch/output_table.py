"""Write the input rows of `tabql batch` with their answers, in the format that the file's extension names."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
import simplejson

from tabql.batch.input_table import InputTable
from tabql.core.answer_schema import ANSWER_TYPE
from tabql.core.errors import InputError
from tabql.utils.names import make_unique_names

AnswerRows = Sequence[dict[str, Any] | None]
"""For each input row, the result of `build_answer_row`, or None if the row has no question."""
Writer = Callable[[Path, InputTable, AnswerRows], None]
_FORMULA = re.compile(r"(?![-+]?\d*\.?\d+([eE][-+]?\d+)?$)\s*[-+=@]")
_dump_json = partial(simplejson.dumps, ensure_ascii=False, ignore_nan=True)


def choose_writer(path: Path) -> Writer:
    writers: dict[str, Writer] = {
        ".parquet": _write_parquet,
        ".csv": partial(_write_delimited, separator=","),
        ".tsv": partial(_write_delimited, separator="\t"),
        ".json": _write_json,
        ".jsonl": _write_json_lines,
        ".ndjson": _write_json_lines,
    }
    if path.suffix.lower() not in writers:
        raise InputError(f"Can't write {path}: the name given to --out must end in one of {', '.join(writers)}.")
    return writers[path.suffix.lower()]


def _build_answer_names(table: InputTable) -> list[str]:
    taken = {name.lower() for name in table.names}
    return make_unique_names((f"tabql_{name}" if name in taken else name for name in ANSWER_TYPE.names), taken)


def _list_answer_cells(answer: dict[str, Any] | None) -> list[Any]:
    return [answer[name] if answer else None for name in ANSWER_TYPE.names]


def _write_parquet(path: Path, table: InputTable, answers: AnswerRows) -> None:
    if table.arrow_table is not None:
        columns = table.arrow_table.columns
    else:
        columns = [_build_array([row[index] for row in table.rows]) for index in range(len(table.names))]
    names = make_unique_names([*table.names, *_build_answer_names(table)])
    pq.write_table(pa.table([*columns, *pa.array(answers, ANSWER_TYPE).flatten()], names=names), path)


def _build_array(cells: list[Any]) -> pa.Array:
    """Return JSON text unless one Arrow type holds every cell exactly."""
    types = {type(cell) for cell in cells if cell is not None}
    if types <= {str}:
        return pa.array(cells, pa.string())
    is_text_list = types == {list} and all(isinstance(item, str) for cell in cells for item in cell or ())
    if types == {bool} or types <= {int, Decimal} or is_text_list:
        with suppress(pa.ArrowException, OverflowError):
            array = pa.array(cells)
            if not pa.types.is_decimal256(array.type):  # DuckDB would read it as DOUBLE.
                return array
    return pa.array([None if cell is None else _dump_json(cell) for cell in cells], pa.json_())


def _write_delimited(path: Path, table: InputTable, answers: AnswerRows, separator: str) -> None:
    """The cells of a delimited input are copied unchanged. No other text may become a spreadsheet formula."""
    format_input = _format_cell if table.is_delimited else _format_escaped_cell
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=separator)
        writer.writerow([*map(format_input, table.names), *_build_answer_names(table)])
        for row, answer in zip(table.rows, answers, strict=True):
            writer.writerow([*map(format_input, row), *map(_format_escaped_cell, _list_answer_cells(answer))])


def _format_cell(cell: Any) -> str:
    return "" if cell is None else cell if isinstance(cell, str) else _dump_json(cell)


def _format_escaped_cell(cell: Any) -> str:
    text = _format_cell(cell)
    return f"'{text}" if _FORMULA.match(text) else text


def _write_json(path: Path, table: InputTable, answers: AnswerRows) -> None:
    objects = ",\n".join(_format_objects(table, answers))
    path.write_text(f"[\n{objects}\n]\n", "utf-8")


def _write_json_lines(path: Path, table: InputTable, answers: AnswerRows) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{text}\n" for text in _format_objects(table, answers))


def _format_objects(table: InputTable, answers: AnswerRows) -> Iterator[str]:
    has_repeats = len(set(table.names)) < len(table.names)  # JSON keys may differ in case only.
    names = [*table.names, *_build_answer_names(table)]
    names = make_unique_names(names) if has_repeats else names
    for row, answer in zip(table.rows, answers, strict=True):
        if answer and answer["value"] is not None:
            answer = answer | {"value": simplejson.RawJSON(answer["value"])}
        yield _dump_json(dict(zip(names, [*row, *_list_answer_cells(answer)], strict=True)))
