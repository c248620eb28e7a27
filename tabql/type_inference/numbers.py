"""Infer the conversion of numbers that are stored as text."""

from collections.abc import Sequence

from tabql.core.schema import ColumnConversion
from tabql.type_inference.number_formats import NumberFormat, parse_number_format
from tabql.type_inference.number_sql import build_number_sql, choose_format_type
from tabql.type_inference.patterns import InferredConversion, TextColumn
from tabql.utils.numbers import SCALE_WORDS

_MAX_UNITS = 3
_SHORT_SCALE_WORDS = {"m": 10**6, "b": 10**9}  # Without other evidence, "m" is as likely to mean metres.
_ORDINAL_SUFFIXES = {"st", "nd", "rd", "th"}
_EMPTY_UNITS = {"", ".", "-"}


def infer_number_conversion(column: TextColumn, decimal_marks: str) -> InferredConversion | None:
    """`decimal_marks` is `Source.decimal_marks`."""
    parsed = [item for item in map(parse_number_format, column.patterns) if item]
    if any(item.values.is_code for item in parsed if set(item.digits) <= set("9 ")):
        return None  # Postcodes and phone numbers would lose their leading zeros.
    by_mark = {mark: [item for item in parsed if item.is_valid(mark)] for mark in dict.fromkeys(decimal_marks + ".,")}
    mark, other_mark = sorted(by_mark, key=lambda mark: -_count_values(by_mark[mark]))
    formats = by_mark[mark]
    multipliers = _find_multipliers(formats)
    suffixes = {item.unit.lower() for item in formats} - _EMPTY_UNITS
    currencies = {item.currency for item in formats} - {""}
    units = sorted(currencies | (suffixes - _ORDINAL_SUFFIXES - set(multipliers)))
    if 2 * _count_values(formats) <= sum(item.count for item in column.patterns) or len(units) > _MAX_UNITS:
        return None  # Such as "10 Downing St".

    converted = {item.values for item in formats}
    unparsed = [item for item in column.patterns if item not in converted]
    has_mixed_units = len(units) > 1 or _has_inconsistent_unit(formats, units)
    is_partial = bool(unparsed or has_mixed_units or suffixes & {*_ORDINAL_SUFFIXES, "+"})
    warning = alternative = None
    if unparsed:
        warning = column.format_unparsed_warning(sum(item.count for item in unparsed), "numbers", unparsed[0].example)
    elif has_mixed_units:
        warning = format_units_warning(column.header, units if len(units) > 1 else [*units, "none"])
    elif formats == by_mark[other_mark] and (example := _find_ambiguous_example(formats, decimal_marks)):
        warning = (
            f"The numbers in {column.header!r} are ambiguous: "
            f"no row settles whether {example} has decimals or thousands."
        )
        alternative = build_number_sql(column, formats, other_mark, multipliers, is_partial)
    note = "text read as a number" + (", with a decimal comma" if mark == "," else "")
    note += f" (in {units[0]})" if len(units) == 1 else ""
    kind = "integer" if choose_format_type(formats, mark) == "BIGINT" else "number"
    expression = build_number_sql(column, formats, mark, multipliers, is_partial)
    may_be_code = not currencies and any(suffix[0].isalpha() for suffix in suffixes - _ORDINAL_SUFFIXES)
    conversion = ColumnConversion(expression, kind, note, warning, alternative, may_be_code)
    return InferredConversion(conversion, is_partial, tuple(units))


def format_units_warning(header: str, units: Sequence[str]) -> str:
    return f"The numbers in {header!r} have different units: {', '.join(units)}."


def _count_values(formats: Sequence[NumberFormat]) -> int:
    return sum(item.values.count for item in formats)


def _find_multipliers(formats: Sequence[NumberFormat]) -> dict[str, int]:
    units = {item.unit for item in formats}
    is_money = any(item.currency for item in formats)
    is_count = bool(units & {"k", "K"}) and "m" not in units  # "500K" with "1.2M", but not "5k" with "100m".
    words = SCALE_WORDS | _SHORT_SCALE_WORDS if is_money or is_count else SCALE_WORDS
    return {word: words[word] for word in sorted({unit.lower() for unit in units}) if word in words}


def _has_inconsistent_unit(formats: Sequence[NumberFormat], units: Sequence[str]) -> bool:
    """Whether only some values have the column's single unit, and it may change their scale or sign."""
    without_unit = [item for item in formats if item.unit.lower() not in units]
    if list(units) == ["%"]:  # Beside "12%", 0.3 may mean 30%.
        return any(item.values.is_fraction for item in without_unit)
    # Such as "1.2M" beside "950", or "40.00 CR" beside "100.00". A currency sign changes nothing.
    return bool(without_unit) and any(item.unit[:1].isalpha() and item.unit.lower() in units for item in formats)


def _find_ambiguous_example(formats: Sequence[NumberFormat], decimal_marks: str) -> str | None:
    """Return a value such as 1.234, in a column that fits both marks. With no hint, 1,234 is 1234."""
    ambiguous_marks = {"": ".", ",.": ".,"}.get(decimal_marks, "")
    return next((item.values.example for item in formats if set(item.digits) & set(ambiguous_marks)), None)
