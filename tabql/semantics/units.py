"""Offer a column in the unit that answers must use, in place of the unit that it is stored in."""

import math
from dataclasses import replace
from decimal import Decimal

from tabql.core.errors import QuestionError
from tabql.core.schema import Column, ColumnConversion, Table, Unit
from tabql.store.lesson_types import ColumnUnit
from tabql.utils.names import normalize_names
from tabql.utils.text import extract_stems


def apply_unit(lesson: ColumnUnit, table: Table, stored: Column, question: str) -> tuple[Column, Column | None]:
    """Return `stored` with its unit, and the computed column in `lesson.answer_unit` if there is one.

    Prompts show the column in the unit that `question` names, by default the converted one. The other is hidden, and
    a query that uses it without converting gets a warning.
    """
    if not stored.is_numeric:
        raise QuestionError(f"The column {stored.header} is not numeric.")
    if not lesson.answer_unit:
        return _add_unit_comment(stored, lesson.unit), None
    if not (math.isfinite(lesson.factor) and lesson.factor > 0):
        raise QuestionError(f"factor must be a positive number, not {lesson.factor}.")
    converted = _add_unit_comment(_convert_column(lesson, table, stored), lesson.answer_unit)
    stored = _add_unit_comment(stored, lesson.unit)
    stems = extract_stems(question)
    names_stored, names_converted = (set() < extract_stems(u) <= stems for u in (lesson.unit, lesson.answer_unit))
    if names_stored and not names_converted:
        return stored, replace(converted, is_hidden=True, unit=Unit(lesson.answer_unit, lesson.unit, 1 / lesson.factor))
    unit = Unit(lesson.unit, lesson.answer_unit, lesson.factor)
    return replace(stored, is_hidden=not names_stored, unit=unit), converted


def _convert_column(lesson: ColumnUnit, table: Table, stored: Column) -> Column:
    def convert_bound(bound: str | None) -> str | None:
        return bound and f"{float(bound) / lesson.factor:.10g}"

    words = [word for word in stored.name.split("_") if not extract_stems(word) & extract_stems(lesson.unit)]
    [name] = normalize_names([" ".join([*words, str(lesson.answer_unit)])], taken=table.columns_by_name)
    factor = Decimal(str(lesson.factor)).normalize()
    # DuckDB divides in floating point, while multiplying by a decimal literal is exact.
    operation = f"* {1 / factor:f}" if factor.as_tuple().digits == (1,) else f"/ {factor:f}"
    conversion = ColumnConversion(
        f"({stored.conversion.expression} {operation})", "number", None, stored.conversion.warning
    )
    return replace(
        stored,
        name=name,
        header=name,
        type="DOUBLE",
        conversion=conversion,
        minimum=convert_bound(stored.minimum),
        maximum=convert_bound(stored.maximum),
        mean=stored.mean and stored.mean / lesson.factor,
        median=stored.median and stored.median / lesson.factor,
        frequent=(),
        is_partial=False,
        is_computed=True,
    )


def _add_unit_comment(column: Column, unit: str) -> Column:
    return replace(column, comment="; ".join(filter(None, (f"in {unit}", column.comment))))
