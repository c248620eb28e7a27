"""Infer the conversion of dates and timestamps that are stored as text."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from tabql.core.schema import ColumnConversion, Source
from tabql.database.connection import Database
from tabql.type_inference.patterns import InferredConversion, TextColumn
from tabql.utils.quoting import quote_literal

# Two-digit years come first, since %Y would read "21" as the year 21.
_DAY_FIRST = [f"%d{mark}%m{mark}{year}" for year in ("%y", "%Y") for mark in "/-."]
_MONTH_FIRST = [f"%m{mark}%d{mark}{year}" for year in ("%y", "%Y") for mark in "/-"]
_UNAMBIGUOUS_DATES = [
    *(f"%d{mark}{month}{mark}{year}" for year in ("%y", "%Y") for month in ("%b", "%B") for mark in "- /"),
    *(f"{day}{month} %d{comma} %Y" for day in ("", "%A, ", "%a, ") for month in ("%b", "%B") for comma in (",", "")),
    *(f"%Y{mark}%m{mark}%d" for mark in "-/."),
    *("%b. %d, %Y", "%b-%d-%Y", "%d %b, %Y", "%d %B, %Y", "%d. %B %Y", "%A, %d %B %Y", "%a, %d %b %Y"),
]
_TIMES = [" %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p"]
_ISO_TIMESTAMPS = [f"%Y-%m-%dT%H:%M{seconds}" for seconds in (":%S", ":%S.%f", "")]
_UTC_NAME = " ?(Z|UTC|GMT)$"
_ZONE = re.compile(rf":.*?(?:(?P<space> ?)[-+]\d\d(?::?\d\d)?$|{_UTC_NAME})")
_MAX_YEARS_AHEAD = 10


def infer_date_conversion(
    database: Database, source: Source, column: TextColumn, examples: Sequence[str]
) -> InferredConversion | None:
    if not any(re.search(r"\d\W+\w+\W+\d\d|\d[, -]+\d{4}", example) for example in examples):
        return None
    if any(re.search(f":.*{_UTC_NAME}", item.pattern) for item in column.patterns):  # %z reads only an offset.
        column = replace(column, text_sql=f"regexp_replace({column.text_sql}, {quote_literal(_UTC_NAME)}, '+00')")
        examples = [re.sub(_UTC_NAME, "+00", example) for example in examples]
    orders = [_find_formats(database, examples, numeric) for numeric in (_MONTH_FIRST, _DAY_FIRST)]
    if not any(orders):
        return None
    value_count, parsed_counts, ambiguous_example = _compare_orders(database, source, column, orders)
    best_index = parsed_counts.index(max(parsed_counts))
    formats, unparsed_count = orders[best_index], value_count - parsed_counts[best_index]
    is_version = unparsed_count and formats == ["%d.%m.%y"]  # Such as "1.2.10" beside "1.13.0".
    if 2 * unparsed_count >= value_count or is_version:
        return None

    expression = _build_date_sql(column, formats, is_partial=bool(unparsed_count))
    warning = alternative = None
    if unparsed_count:
        example = _find_example(database, source, column, f"{expression} IS NULL")
        warning = column.format_unparsed_warning(unparsed_count, "dates", example or "")
    elif ambiguous_example and parsed_counts[0] == parsed_counts[1]:
        warning = (
            f"The dates in {column.header!r} are ambiguous: "
            f"no row settles whether {ambiguous_example} has the day or the month first."
        )
        alternative = _build_date_sql(column, orders[1], is_partial=False)
    elif any("%y" in format_ for format_ in formats):
        warning, alternative = _check_century(database, source, column, expression, _choose_type(formats))
    kind = "date" if _choose_type(formats) == "DATE" else "timestamp"
    note = f"text read as a {kind} ({', '.join(formats)})"
    return InferredConversion(ColumnConversion(expression, kind, note, warning, alternative), bool(unparsed_count))


def _find_formats(database: Database, examples: Sequence[str], numeric_dates: Sequence[str]) -> list[str]:
    """Return the formats that `examples` use, with `numeric_dates` for dates such as 03/04/2024."""
    formats = [*numeric_dates, *_UNAMBIGUOUS_DATES]
    if any(":" in example for example in examples):
        timestamps = [day + time for day in formats for time in _TIMES] + _ISO_TIMESTAMPS
        zones = sorted({f"{match['space'] or ''}%z" for match in map(_ZONE.search, examples) if match})
        formats += [timestamp + zone for zone in ("", *zones) for timestamp in timestamps]
    cases = " ".join(
        f"WHEN {_build_year_check(f'try_strptime(v, {quote_literal(format_)})')} THEN {index}"
        for index, format_ in enumerate(formats)
    )
    rows = database.fetch_rows(f"SELECT DISTINCT CASE {cases} END AS i FROM unnest(?) u(v) ORDER BY i", examples)
    return [formats[index] for (index,) in rows if index is not None]


def _build_year_check(timestamp_sql: str) -> str:
    return f"year({timestamp_sql}) >= 1000"


def _compare_orders(
    database: Database, source: Source, column: TextColumn, orders: Sequence[list[str]]
) -> tuple[int, list[int], str | None]:
    """Return the number of values, how many each order parses, and a value that they parse differently."""
    month_first, day_first = (f"try_strptime(v, {quote_literal(formats or ['%Y-%m-%d'])})" for formats in orders)
    [(value_count, *parsed_counts, ambiguous_example)] = database.fetch_rows(
        f"""SELECT count(v), count(*) FILTER ({_build_year_check("month_first")}),
                   count(*) FILTER ({_build_year_check("day_first")}), min(v) FILTER (month_first <> day_first)
            FROM (SELECT v, {month_first} AS month_first, {day_first} AS day_first
                  FROM (SELECT {column.non_null_sql} AS v FROM {source.sql}))"""
    )
    return value_count, parsed_counts, ambiguous_example


def _choose_type(formats: Sequence[str]) -> str:
    specifiers = "".join(formats)
    return "TIMESTAMPTZ" if "%z" in specifiers else "TIMESTAMP" if "%M" in specifiers else "DATE"


def _build_date_sql(column: TextColumn, formats: list[str], is_partial: bool) -> str:
    literal = quote_literal(formats if len(formats) > 1 else formats[0])
    cast = "::DATE" if _choose_type(formats) == "DATE" else ""
    has_long_years = ["%Y" in format_ for format_ in formats]
    if not is_partial and not any(has_long_years):
        return f"strptime({column.non_null_sql}, {literal}){cast}"
    # strptime raises on any other format, but its %Y would read a later "24" as the year 24.
    if not is_partial and all(has_long_years):
        condition = rf"regexp_matches({column.text_sql}, '\d{{4}}')"
    else:
        condition = _build_year_check(f"try_strptime({column.text_sql}, {literal})")
    return column.build_checked_sql(condition, f"strptime({column.text_sql}, {literal}){cast}", "date", is_partial)


def _find_example(database: Database, source: Source, column: TextColumn, condition: str) -> str | None:
    return database.fetch_rows(f"SELECT min({column.non_null_sql}) FROM {source.sql} WHERE {condition}")[0][0]


def _check_century(
    database: Database, source: Source, column: TextColumn, expression: str, type_: str
) -> tuple[str | None, str | None]:
    """Return a warning and an alternative if a two-digit year lies far ahead: 2055 suits a bond, not a birthday."""
    is_far_ahead = f"year({expression}) BETWEEN {date.today().year + _MAX_YEARS_AHEAD} AND 2068"
    example = _find_example(database, source, column, is_far_ahead)
    if example is None:
        return None, None
    return (
        f"The years in {column.header!r} are ambiguous: {example} was read as this century, and may mean the last.",
        f"CAST({expression} - to_years(CASE WHEN {is_far_ahead} THEN 100 ELSE 0 END) AS {type_})",
    )
