"""Parse the text of a period, such as 'last month' or '2026-Q3', into a half-open range of dates."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache

import duckdb

from tabql.core.errors import QuestionError
from tabql.core.schema import Calendar
from tabql.sql.compiler.periods.units import (
    UNIT_NAMES,
    UNIT_PATTERN,
    Duration,
    Unit,
    format_addition,
    normalize_text,
    parse_unit,
)

Bound = date | str
"""A date, or SQL for one that depends on `current_date`."""

_MONTH_NAMES = "january february march april may june july august september october november december".split()
_MONTHS = {name[:length]: index for index, name in enumerate(_MONTH_NAMES) for length in (3, 4, None)}
_PART = rf"(?P<part>q[1-4]|h[12]|{'|'.join(_MONTHS)})"
_YEAR = r"(?P<fiscal>fy ?|fiscal (year )?)?(?P<year>\d{4})"
_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_SHIFTS = {"last": -1, "previous": -1, "this": 0, "current": 0, "next": 1}
_TO_DATE = {f"{name[0]}td": f"{name} to date" for name in UNIT_NAMES[1:]} | {"fytd": "year to date"}
_EXAMPLES = "'2026', '2026-09', '2026-Q3', 'FY2026', 'last month', 'last 30 days', 'ytd' or '2026-12-01..2026-12-31'"


@dataclass(frozen=True)
class Period:
    start: Bound | None
    end: Bound | None
    """The day after the last one. A missing bound leaves that side open."""
    length: Duration | None = None
    """How far back the period before it starts."""


@lru_cache(maxsize=1024)
def parse_period(text: str, calendar: Calendar) -> Period:
    first_text, separator, last_text = normalize_text(text).partition("..")
    try:
        first, last = (_parse_single(part.strip(), calendar) if part else None for part in (first_text, last_text))
    except (ValueError, OverflowError, duckdb.Error) as error:
        raise QuestionError(f"{text!r} is not a valid period. Use a form such as {_EXAMPLES}.") from error
    if first and not separator:
        return first
    start, end = first.start if first else None, last.end if last else None
    if not isinstance(start, date) or not isinstance(end, date):
        if start is None and end is None:
            raise QuestionError(f"The period is empty. Use a form such as {_EXAMPLES}.")
        return Period(start, end)
    if end <= start:
        raise QuestionError(f"The period {text!r} ends before it starts.")
    month_count = (end.year - start.year) * 12 + end.month - start.month
    is_whole_months = start.day == end.day == 1
    return Period(
        start, end, Duration(month_count, "month") if is_whole_months else Duration((end - start).days, "day")
    )


def format_bound(bound: Bound) -> str:
    return bound if isinstance(bound, str) else f"DATE '{bound.isoformat()}'"


def _parse_single(text: str, calendar: Calendar) -> Period:
    if period := _parse_named(text, calendar):
        return period
    period = _parse_relative(text, format_bound(calendar.as_of or "current_date"), calendar)
    if calendar.as_of is None:
        return period
    # DuckDB evaluates the same SQL as it would for `current_date`, so the two cases can't disagree.
    with _connect().cursor() as cursor:
        [(start, end)] = cursor.execute(f"SELECT {period.start}, {period.end}").fetchall()
    if not isinstance(start, date) or not isinstance(end, date):
        raise ValueError(f"{text!r} is outside the years 1 to 9999")
    return Period(start, end, period.length)


@lru_cache(maxsize=1)
def _connect() -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config={"threads": 1})


def _parse_named(text: str, calendar: Calendar) -> Period | None:
    if match := re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", text):
        start = date(*map(int, match.groups()))
        return Period(start, start + timedelta(1), Duration(1, "day"))
    if match := re.fullmatch(r"(\d{4})-?w(\d\d?)", text):
        start = date.fromisocalendar(int(match[1]), int(match[2]), 1)
        return Period(start, start + timedelta(7), Duration(1, "week"))
    if match := re.fullmatch(r"(\d{4})-(0?[1-9]|1[0-2])", text):
        return _build_months(int(match[1]) * 12 + int(match[2]) - 1, 1)
    match = re.fullmatch(rf"{_YEAR}([- ]?{_PART})?", text) or re.fullmatch(rf"{_PART}[- ]{_YEAR}", text)
    if not match:
        return None
    year_offset = calendar.fiscal_year_start - 1 if match["fiscal"] else 0
    first_month, month_count = _locate_part(match["part"], year_offset)
    # A fiscal year is named after the calendar year in which it ends.
    return _build_months((int(match["year"]) - bool(year_offset)) * 12 + first_month, month_count)


def _locate_part(part: str | None, year_offset: int) -> tuple[int, int]:
    """Return the months from January to a part of the year that starts `year_offset` months later, and its length."""
    if part in _MONTHS:
        return year_offset + (_MONTHS[part] - year_offset) % 12, 1
    month_count = 12 if part is None else 3 if part[0] == "q" else 6
    return year_offset + (int(part[1]) - 1 if part else 0) * month_count, month_count


def _build_months(first_month: int, month_count: int) -> Period:
    start, end = (date(month // 12, month % 12 + 1, 1) for month in (first_month, first_month + month_count))
    return Period(start, end, Duration(month_count, "month"))


def _parse_relative(text: str, today: str, calendar: Calendar) -> Period:
    def get_unit(name: str) -> Unit:
        return parse_unit(name, calendar) or Unit(name)

    def build_units(unit: Unit, shift: int, count: int = 1) -> Period:
        start, end = (unit.format_start(today, shift + index) for index in (0, count))
        return Period(start, end, Duration(count, unit.name))

    text = _TO_DATE.get(text, text)
    tomorrow = f"CAST({today}{format_addition(1, 'day')} AS DATE)"
    if text in _DAYS:
        return build_units(Unit("day"), _DAYS[text])
    if match := re.fullmatch(rf"({'|'.join(_SHIFTS)}) ({UNIT_PATTERN})", text):
        return build_units(get_unit(match[2]), _SHIFTS[match[1]])
    if match := re.fullmatch(rf"(\d{{1,4}}) ({UNIT_PATTERN})s? ago", text):
        return build_units(get_unit(match[2]), -int(match[1]))
    if match := re.fullmatch(rf"({UNIT_PATTERN})[ -]to[ -]date", text):
        unit = get_unit(match[1])
        return Period(unit.format_start(today), tomorrow, Duration(1, unit.name))
    if match := re.fullmatch(rf"(last|past|next) (?:([1-9]\d{{0,3}}) )?({UNIT_PATTERN})s?", text):
        count, unit = int(match[2] or 1), get_unit(match[3])
        if match[1] == "next":
            return build_units(unit, 1, count)
        if match[1] == "last" and unit.name != "day":
            return build_units(unit, -count, count)
        start = f"CAST({today}{format_addition(-count, unit.name)} AS DATE) + 1"
        return Period(start, tomorrow, Duration(count, unit.name))
    if match := re.fullmatch(rf"{_PART}(?: (?P<shift>last|this|next) year)?", text):
        year_offset = 0 if match["part"] in _MONTHS else calendar.fiscal_year_start - 1
        first_month, month_count = _locate_part(match["part"], year_offset)
        if not match["shift"]:  # The latest one that has begun.
            year_offset = first_month = first_month % 12
        year_start = f"date_trunc('year', {today}{format_addition(-year_offset, 'month')})"
        first_month += 12 * _SHIFTS[match["shift"] or "this"]
        months = (first_month, first_month + month_count)
        start, end = (f"CAST({year_start}{format_addition(month, 'month')} AS DATE)" for month in months)
        return Period(start, end, Duration(month_count, "month"))
    if text.endswith(" last year") and text.count("last year") == 1:
        return _parse_relative(text.removesuffix(" last year"), today + format_addition(-1, "year"), calendar)
    raise ValueError(f"no form matches {text!r}")
