"""Calendar units, and the SQL for the date on which one starts."""

import re
from dataclasses import dataclass

from tabql.core.schema import Calendar

UNIT_PATTERN = r"(?:(?:fiscal|calendar) )?(?:day|week|month|quarter|year)"
MONTH_COUNTS = {"month": 1, "quarter": 3, "year": 12}
UNIT_NAMES = ("day", "week", "month", "quarter", "year")
"""Shortest first."""
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@dataclass(frozen=True)
class Duration:
    count: int
    unit_name: str

    @property
    def sql(self) -> str:
        return f"INTERVAL {self.count} {self.unit_name.upper()}"


@dataclass(frozen=True)
class Unit:
    name: str
    offset: int = 0
    """How much later it starts than DuckDB's date_trunc() has it: days for a week, and otherwise months."""

    def format_start(self, time_sql: str, shift: int = 0) -> str:
        """Return SQL for the first DATE of the unit that is `shift` units after the one that contains `time_sql`."""
        if self.name == "day":
            return f"CAST({time_sql}{format_addition(shift, 'DAY')} AS DATE)"
        step, step_count = ("DAY", 7) if self.name == "week" else ("MONTH", MONTH_COUNTS[self.name])
        start = f"date_trunc('{self.name}', {time_sql}{format_addition(-self.offset, step)})"
        return f"CAST({start}{format_addition(self.offset + shift * step_count, step)} AS DATE)"


def parse_unit(text: str, calendar: Calendar) -> Unit | None:
    """Quarters and years are fiscal, unless `text` starts with "calendar"."""
    if not re.fullmatch(f"{UNIT_PATTERN}s?", text := normalize_text(text)):
        return None
    name = text.split()[-1].removesuffix("s")
    if name == "week":
        return Unit(name, _WEEKDAYS.index(calendar.week_start))
    is_fiscal = name in MONTH_COUNTS and not text.startswith("calendar")
    return Unit(name, (calendar.fiscal_year_start - 1) % MONTH_COUNTS[name] if is_fiscal else 0)


def normalize_text(text: str) -> str:
    return " ".join(text.lower().replace("_", " ").split())


def format_addition(count: int, unit_name: str) -> str:
    return f" {'+' if count > 0 else '-'} {Duration(abs(count), unit_name).sql}" if count else ""
