"""Choose the types of a delimited file's columns from all of their values.

Only a spelling with one meaning gets a type here. Other columns stay text for `type_inference`, which can warn.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tabql.database.connection import Database
from tabql.type_inference.inference import is_version_header
from tabql.type_inference.number_sql import choose_number_type
from tabql.utils.names import normalize_names
from tabql.utils.quoting import quote_identifier, quote_literal

_DATE = r"[1-9]\d{3}-\d\d-\d\d"
_TIME = r"\d\d?:\d\d(:\d\d(\.\d+)?)?"
_SYMBOLS = r"[^\d\pL]*"
# A value's class is the first whose pattern matches. Where a type is given, the value must also cast to it.
_VALUE_CLASSES = {
    "small_integer": (r"-?(0|[1-9]\d{0,2})", None),
    "date_serial": (r"(2[6-9]|[34]\d|5[0-4])\d{3}", None),  # 1971 to 2050, as a spreadsheet counts days.
    "integer": (r"-?[1-9]\d{0,18}", "BIGINT"),
    "ambiguous_point": (r"-?[1-9]\d{0,2}\.\d{3}", None),
    "decimal": (r"[-+]?(0|[1-9]\d{0,17})?\.\d+", None),
    "float": (r"[-+]?\d(\.\d+)?[eE][-+]?\d{1,3}|(?i:[-+]?inf(inity)?)", "DOUBLE"),
    "date": (_DATE, "DATE"),
    "timestamp": (f"{_DATE}[ T]{_TIME}", "TIMESTAMP"),
    "zoned_timestamp": (rf"{_DATE}[ T]{_TIME}(Z|[-+]\d\d(:?\d\d)?)", "TIMESTAMPTZ"),
    "time": (_TIME, "TIME"),
    "boolean": ("(?i:true|false)", None),
    "yes": ("(?i:yes|t)", None),
    "no": ("(?i:no|f)", None),
    "ambiguous_comma": (rf"{_SYMBOLS}[1-9]\d{{0,2}},\d{{3}}{_SYMBOLS}", None),
    "decimal_comma": (rf"{_SYMBOLS}\d{{1,3}}([. ]?\d{{3}})*,\d+{_SYMBOLS}", None),
    "grouped_decimal": (rf"{_SYMBOLS}\d{{1,3}}(,\d{{3}})+\.\d+{_SYMBOLS}", None),
}
_INTEGERS = {"small_integer", "date_serial", "integer"}
_NUMBERS = _INTEGERS | {"ambiguous_point", "decimal", "float"}
_OTHER_TYPES = {
    "DATE": {"date"},
    "TIMESTAMP": {"date", "timestamp"},
    "TIMESTAMPTZ": {"zoned_timestamp"},
    "TIME": {"time"},
    "BOOLEAN": {"boolean"},
}
_DATE_WORDS = {"date", "datum", "fecha", "dob"}


@dataclass(frozen=True)
class ColumnSurvey:
    name: str
    classes: frozenset[str] = frozenset()
    """The keys of `_VALUE_CLASSES` that occur, and "text" for any other value."""
    needs_normalization: bool = False
    max_scale: int = 0
    """The most digits after a point."""
    has_significant_zeros: bool = False
    """A fraction ends in 0 although another is shorter, as in the codes 250.10 and 250.1."""

    @property
    def is_date_serial(self) -> bool:
        words = normalize_names([self.name])[0].strip("_").split("_")
        has_date_name = bool({words[0], words[-1]} & _DATE_WORDS) and not {"to", "id", "key"} & set(words)
        return self.classes == {"date_serial"} and has_date_name

    @property
    def text_sql(self) -> str:
        column = quote_identifier(self.name)
        return _build_normalization(column) if self.needs_normalization else column

    def choose_type(self, decimal_marks: str) -> str:
        if not self.classes:
            return "VARCHAR"
        if self.classes == {"yes", "no"}:
            return "BOOLEAN"
        if not self.classes <= _NUMBERS:
            return next((type_ for type_, classes in _OTHER_TYPES.items() if self.classes <= classes), "VARCHAR")
        type_ = choose_number_type(self.max_scale, "float" in self.classes)
        may_be_thousands = self.classes <= {"small_integer", "ambiguous_point"} and decimal_marks != "."
        may_be_code = is_version_header(self.name) or (self.has_significant_zeros and type_ != "DOUBLE")
        return "VARCHAR" if type_ != "BIGINT" and (may_be_thousands or may_be_code) else type_

    def build_value_sql(self, decimal_marks: str) -> str:
        if self.is_date_serial:
            return f"DATE '1899-12-30' + CAST({self.text_sql} AS INTEGER)"
        type_ = self.choose_type(decimal_marks)
        return self.text_sql if type_ == "VARCHAR" else f"CAST({self.text_sql} AS {type_})"


def survey_columns(database: Database, rows_sql: str, names: Sequence[str]) -> list[ColumnSurvey]:
    """Classify every value in one scan, in constant memory."""
    if not names:
        return []
    tests = (
        f"regexp_full_match(v, {quote_literal(pattern)})"
        + (f" AND TRY_CAST(v AS {type_}) IS NOT NULL" if type_ else "")
        for pattern, type_ in _VALUE_CLASSES.values()
    )
    cases = " ".join(f"WHEN {test} THEN {1 << bit}" for bit, test in enumerate(tests))
    cells = f"unnest(range({len(names)})) AS position, unnest([{', '.join(map(quote_identifier, names))}]) AS cell"
    records = database.fetch_rows(
        f"""SELECT bit_or(CASE WHEN v IS NULL THEN 0 {cases} ELSE {1 << len(_VALUE_CLASSES)} END),
                   bool_or(v IS DISTINCT FROM cell), coalesce(max(scale), 0),
                   coalesce(max(scale) FILTER (ends_with(v, '0')) > min(scale), false)
            FROM (SELECT position, cell, {_build_normalization("cell")} AS v,
                         strlen(v) - nullif(strpos(v, '.'), 0) AS scale
                  FROM (SELECT {cells} FROM {rows_sql}))
            GROUP BY position ORDER BY position"""
    )
    if not records:
        return [ColumnSurvey(name) for name in names]
    return [
        ColumnSurvey(
            name, frozenset(key for bit, key in enumerate([*_VALUE_CLASSES, "text"]) if bits >> bit & 1), *rest
        )
        for name, (bits, *rest) in zip(names, records, strict=True)
    ]


def detect_decimal_marks(columns: Sequence[ColumnSurvey], separator: str | None) -> str:
    """Return what a whole file suggests for a value such as 1.234. See `Source.decimal_marks`."""
    classes = {key for column in columns if "text" not in column.classes for key in column.classes}
    has_comma, has_point = "decimal_comma" in classes, bool(classes & {"decimal", "grouped_decimal"})
    if has_comma != has_point:
        return "," if has_comma else "."
    if separator == ";" or has_comma:
        return ",."
    # Where commas separate the fields, the point marks decimals, unless a column has both 950 and 1.200.
    is_mixed = any(column.classes == {"small_integer", "ambiguous_point"} for column in columns)
    return "." if separator == "," and not is_mixed else ""


def is_generated_name(name: str) -> bool:
    return bool(re.fullmatch(r"column\d+", name))


def _build_normalization(text: str) -> str:
    """Make values equal that look equal: trim them, and replace no-break spaces and combining accents."""
    return f"nullif(trim(nfc_normalize(replace({text}, chr(160), ' '))), '')"
