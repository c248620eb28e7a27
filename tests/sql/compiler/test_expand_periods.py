from collections import Counter
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from profiled_database import ProfiledDatabase

from tabql.core.errors import QuestionError
from tabql.core.schema import Calendar, Join
from tabql.sql.compiler.periods.period_parser import parse_period

AS_OF = date(2026, 10, 14)  # A Wednesday.
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
TIME_ZONE = "America/Los_Angeles"
TIME_COLUMNS = ["day", "local_time", "zoned", "seconds", "millis", "micros", "nanos", "date_key", "text_date"]
DAYS = [date(2023, 1, 1) + timedelta(index) for index in range(5 * 365)]


@pytest.fixture(scope="module")
def events():
    """The first and the last microsecond of each day, in every encoding."""
    return ProfiledDatabase(
        f"""CREATE TABLE events AS SELECT
            local_time::DATE AS day, local_time, local_time::TIMESTAMPTZ AS zoned, epoch_us(zoned) // 1000000 AS seconds,
            epoch_us(zoned) // 1000 AS millis, epoch_us(zoned) AS micros, epoch_us(zoned) * 1000 AS nanos,
            strftime(day, '%Y%m%d')::INT AS date_key, strftime(day, '%d %b %Y') AS text_date, 1 AS kind_id, true AS flag
        FROM (
            SELECT DATE '{DAYS[0]}' + i::INT + t AS local_time
            FROM range({len(DAYS)}) r(i), unnest([TIME '00:00', TIME '23:59:59.999999']) u(t));
        CREATE TABLE kinds AS SELECT 1 AS id, 'click' AS label""",
        joins=[Join("events", ("kind_id",), "kinds", ("id",))],
        time_zone=TIME_ZONE,
    )


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("2025", "2025-01-01", "2025-12-31"),
        ("2024-02", "2024-02-01", "2024-02-29"),
        ("2026-09-30", "2026-09-30", "2026-09-30"),
        ("2026-Q3", "2026-07-01", "2026-09-30"),
        ("Q4 2025", "2025-10-01", "2025-12-31"),
        ("2026-H1", "2026-01-01", "2026-06-30"),
        ("2026-W01", "2025-12-29", "2026-01-04"),
        ("September 2026", "2026-09-01", "2026-09-30"),
        ("FY2026", "2026-01-01", "2026-12-31"),
        ("oct", "2026-10-01", "2026-10-31"),
        ("November", "2025-11-01", "2025-11-30"),
        ("march last year", "2025-03-01", "2025-03-31"),
        ("Q3", "2026-07-01", "2026-09-30"),
        ("yesterday", "2026-10-13", "2026-10-13"),
        ("this week", "2026-10-12", "2026-10-18"),
        ("Last_Month", "2026-09-01", "2026-09-30"),
        ("last quarter", "2026-07-01", "2026-09-30"),
        ("next year", "2027-01-01", "2027-12-31"),
        ("2 months ago", "2026-08-01", "2026-08-31"),
        ("last 30 days", "2026-09-15", "2026-10-14"),
        ("last 3 months", "2026-07-01", "2026-09-30"),
        ("past 3 months", "2026-07-15", "2026-10-14"),
        ("past year", "2025-10-15", "2026-10-14"),
        ("next 7 days", "2026-10-15", "2026-10-21"),
        ("ytd", "2026-01-01", "2026-10-14"),
        ("month-to-date", "2026-10-01", "2026-10-14"),
        ("ytd last year", "2025-01-01", "2025-10-14"),
        ("last month last year", "2025-09-01", "2025-09-30"),
        ("2026-12-01..2026-12-31", "2026-12-01", "2026-12-31"),
        ("2025-Q4 .. last month", "2025-10-01", "2026-09-30"),
    ],
)
def test_period_covers_its_dates(text, first, last):
    period = parse_period(text, Calendar(AS_OF))
    assert (str(period.start), str(period.end - timedelta(1))) == (first, last)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("FY2026", "2025-02-01", "2026-01-31"),
        ("FY2027-Q4", "2026-11-01", "2027-01-31"),
        ("this year", "2026-02-01", "2027-01-31"),
        ("last fiscal quarter", "2026-05-01", "2026-07-31"),
        ("Q1 last year", "2025-02-01", "2025-04-30"),
        ("Q4", "2025-11-01", "2026-01-31"),
        ("ytd", "2026-02-01", "2026-10-14"),
        ("this calendar year", "2026-01-01", "2026-12-31"),
        ("2026-Q1", "2026-01-01", "2026-03-31"),
        ("last week", "2026-10-04", "2026-10-10"),
    ],
)
def test_period_follows_the_calendar_settings(text, first, last):
    period = parse_period(text, Calendar(AS_OF, fiscal_year_start=2, week_start="sunday"))
    assert (str(period.start), str(period.end - timedelta(1))) == (first, last)


@given(st.lists(st.sampled_from("last past 9999 0 3 days year ago .. 2026 -13 q3 fy ' may ytd".split()), max_size=5))
def test_any_text_is_a_period_or_an_error(words):
    for separator in (" ", ""):
        try:
            period = parse_period(separator.join(words), Calendar(AS_OF))
        except QuestionError:
            continue
        assert (period.start or date.min) < (period.end or date.max)


def find_unit_start(day, unit, fiscal_year_start, week_start):
    """Walk back one day at a time."""
    month_count = {"month": 1, "quarter": 3, "year": 12}.get(unit)
    while not (
        unit == "day"
        or (unit == "week" and WEEKDAYS[day.weekday()] == week_start)
        or (month_count and day.day == 1 and (day.month - fiscal_year_start) % month_count == 0)
    ):
        day -= timedelta(1)
    return day


UNITS = st.sampled_from(["day", "week", "month", "quarter", "year"])
CALENDARS = st.fixed_dictionaries({"fiscal_year_start": st.integers(1, 12), "week_start": st.sampled_from(WEEKDAYS)})


@given(st.sampled_from(TIME_COLUMNS), UNITS, CALENDARS, st.dates(date(2025, 1, 1), date(2025, 12, 31)), st.data())
def test_relative_period_matches_brute_force(events, column, unit, calendar, as_of, data):
    start = find_unit_start(as_of, unit, **calendar)
    earlier_start = find_unit_start(start - timedelta(1), unit, **calendar)
    expected_days = {
        f"last {unit}": [day for day in DAYS if earlier_start <= day < start],
        f"{unit} to date": [day for day in DAYS if start <= day <= as_of],
        f"last {unit}..yesterday": [day for day in DAYS if earlier_start <= day < as_of],
    }
    text = data.draw(st.sampled_from(sorted(expected_days)))
    sql = f"select day from events where in_period({column}, '{text}') order by 1"
    assert [day for (day,) in events.fetch_rows(sql, as_of=as_of, **calendar)] == sorted(expected_days[text] * 2)


@given(st.sampled_from(TIME_COLUMNS), UNITS, CALENDARS)
def test_bucket_matches_brute_force(events, column, unit, calendar):
    days = DAYS[350:430]
    sql = f"select period({column}, '{unit}'), count(*) from events where day between '{days[0]}' and '{days[-1]}' group by 1"
    assert dict(events.fetch_rows(sql, **calendar)) == Counter(find_unit_start(d, unit, **calendar) for d in days * 2)


def test_relative_period_is_computed_when_the_query_runs(events):
    sql = events.compile_sql("select count(*) from events where in_period(day, 'last month')")
    assert sql.endswith(
        "WHERE day >= CAST(date_trunc('month', CURRENT_DATE) - INTERVAL 1 MONTH AS DATE) "
        "AND day < CAST(date_trunc('month', CURRENT_DATE) AS DATE)"
    )
    last = datetime.now(ZoneInfo(TIME_ZONE)).date().replace(day=1) - timedelta(1)
    execution = events.execute("select count(*) from events where in_period(day, 'last month')")
    assert execution.notes == (f"The period 'last month' is from {last.replace(day=1)} through {last}.",)
    assert execution.warnings == ()


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        pytest.param("select count(*) from events where not in_period(zoned, '2023-01-02..')", 2, id="negated, open end"),
        pytest.param("select count(*) from events where in_period(millis, '..2023-01-02')", 4, id="open start"),
        pytest.param("select count(*) filter (in_period(nanos, '2024-02')) from events", 58, id="in FILTER"),
        pytest.param("select sum(in_period(day, '2024-02')::int) from events", 58, id="as a value"),
        pytest.param("select count(*) from events having in_period(min(millis), '2023-01')", 3650, id="of an aggregate"),
        pytest.param(
            "with f as (select min(seconds) as first_at from events) select count(*) from f where in_period(first_at, '2023')",
            1, id="through a CTE",
        ),
        pytest.param("select count(*) from kinds where in_period(events.millis, '2024')", 1, id="implicit join"),
        pytest.param("select max(period) from (select 7 as period, 8 as in_period from kinds)", 7, id="column of the same name"),
    ],
)  # fmt: skip
def test_period_in_any_position(events, sql, expected):
    assert events.execute(sql).result.rows == ((expected,),)


def test_answer_names_the_dates_and_the_epoch_unit(events):
    execution = events.execute("select count(*) from events where in_period(millis, 'last month')", as_of=AS_OF)
    assert execution.notes == (
        "'millis' was read as milliseconds since 1970-01-01 UTC.",
        "The period 'last month' is from 2026-09-01 through 2026-09-30.",
    )


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("in_period(day, 'recently')", "'recently' is not a valid period"),
        ("in_period(day, '2026-02-30')", "not a valid period"),
        ("in_period(day, '2026..2025')", "ends before it starts"),
        ("in_period(day, '')", "is empty"),
        ("in_period(day)", "takes a time and a constant text"),
        ("in_period(kind_id, '2026')", "not dates or epoch times"),
        ("in_period(flag, '2026')", "flag is BOOLEAN"),
        ("period(day, 'hour') is null", "not 'hour'"),
        ("in_period(" * 30 + "day" + ", '2026')" * 30, "syntax nodes"),
    ],
)
def test_invalid_form_names_the_cause(events, condition, message):
    assert message in events.execute(f"select count(*) from events where {condition}")


def test_as_of_replaces_the_current_date(events):
    sql = (
        "select current_date, today() - 1, now()::date, count(*) filter (zoned <= now() and day = today()) from events"
    )
    execution = events.execute(sql, as_of=AS_OF)
    assert execution.result.rows == (("2026-10-14", "2026-10-13", "2026-10-14", 2),)
    assert execution.notes == ("Today's date was taken as 2026-10-14 (setting as_of).",)


def test_column_named_current_date_keeps_its_meaning():
    database = ProfiledDatabase('CREATE TABLE t AS SELECT 5 AS "current_date"')
    assert database.fetch_rows("select current_date from t", as_of=AS_OF) == [(5,)]


def test_macro_of_the_same_name_is_never_replaced():
    database = ProfiledDatabase("CREATE TABLE t AS SELECT today() AS d; CREATE MACRO in_period(a, b) AS false")
    assert "has its own in_period()" in database.execute("select count(*) from t where in_period(d, 'today')")


def test_cached_answer_still_names_its_dates(ask, con):
    con.execute("CREATE TABLE repairs AS SELECT today() - i::INT AS repaired_on, 1 AS cost FROM range(400) r(i)")
    sql = "select sum(cost) from t where in_period(repaired_on, 'last 30 days')"
    [(first_day, last_day)] = con.execute("SELECT today() - 29, today()").fetchall()
    for reply in (sql, "select 0 from t"):
        answer = ask("repairs", "Total cost in the last 30 days?", reply)
        assert answer.value == 30
        assert f"from {first_day} through {last_day}." in answer.reason
