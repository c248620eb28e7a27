"""Numbers, dates and lists stored as text."""

from datetime import UTC, date, datetime
from decimal import Decimal

import duckdb
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabql.core.schema import Source
from tabql.database.connection import Database
from tabql.type_inference.inference import infer_conversion

CONNECTION = duckdb.connect(config={"threads": 1})


def create_database(values, header="v"):
    return Database(CONNECTION, frames={"cells": pa.table({header: pa.array(values, pa.string())})})


def infer(values, header="v", marks=""):
    source = Source("cells", "cells", ((header, "VARCHAR"),), decimal_marks=marks)
    return infer_conversion(
        create_database(values, header), source, header, [value for value in values[:200] if value is not None]
    )


def evaluate_sql(expression, values):
    return [value for (value,) in create_database(values).fetch_rows(f"SELECT {expression} FROM cells")]


def create_table(con, values):
    con.execute("CREATE OR REPLACE TABLE cells AS SELECT unnest(?::VARCHAR[]) AS v", [values])


@pytest.mark.parametrize(
    ("values", "kind", "expected"),
    [
        (["$1,200.50", "$3", "-$4.25", "$-1"], "number", [1200.5, 3, -4.25, -1]),
        (["12%", "7.5 %", "(3%)", "(4)%"], "number", [12, 7.5, -3, -4]),
        (["1.234,5", "12,25", "7"], "number", [1234.5, 12.25, 7]),
        (["1\u00a0234,5 €", "2 €"], "number", [1234.5, 2]),
        (["CHF 1'200", "CHF 30"], "integer", [1200, 30]),
        (["(30)", "40", "$(5)", "($6)"], "integer", [-30, 40, -5, -6]),
        (["30-", "40", "1,200-"], "integer", [-30, 40, -1200]),
        (["−3", "–4", "+5"], "integer", [-3, -4, 5]),
        (["1", "N/A", "-", " ", None, "null", " 2 "], "integer", [1, None, None, None, None, None, 2]),
        (["1,234", "12,345,678"], "integer", [1234, 12345678]),
        (["1,234", "950"], "integer", [1234, 950]),
        (["1.234.567", "1.200"], "integer", [1234567, 1200]),
        (["0,125", "1,250"], "number", [0.125, 1.25]),
        (["0.125", "1.250"], "number", [0.125, 1.25]),
        (["12,34,567", "1,000"], "integer", [1234567, 1000]),
        (["1.5e3", "2E-2", "1e-300"], "number", [1500, 0.02, 1e-300]),
        (["$4.1M", "$300K", "$5"], "number", [4_100_000, 300_000, 5]),
        (["1.2M", "500K", "950"], "number", [1_200_000, 500_000, 950]),
        (["100 m", "400 m"], "integer", [100, 400]),
        (["0.1234567890123456789012345", "2"], "number", [0.1234567890123456789012345, 2]),
        (["999999999999999999", "1"], "integer", [999999999999999999, 1]),
        (["31-Jul-21", "1-Aug-21"], "date", [date(2021, 7, 31), date(2021, 8, 1)]),
        (["03/04/2024", "13/04/2024"], "date", [date(2024, 4, 3), date(2024, 4, 13)]),
        (["03/04/2024", "4/13/2024"], "date", [date(2024, 3, 4), date(2024, 4, 13)]),
        (["03.04.2024", "N/A"], "date", [date(2024, 4, 3), None]),
        (["01/01/2024", "02/02/2024"], "date", [date(2024, 1, 1), date(2024, 2, 2)]),
        (
            ["March 4, 2024", "Jan. 5, 2024", "2024/01/06"],
            "date",
            [date(2024, 3, 4), date(2024, 1, 5), date(2024, 1, 6)],
        ),
        (["13-04-21", "03-04-21", "2021-05-06"], "date", [date(2021, 4, 13), date(2021, 4, 3), date(2021, 5, 6)]),
        (["4/13/2024 1:05 PM", "4/14/2024"], "timestamp", [datetime(2024, 4, 13, 13, 5), datetime(2024, 4, 14)]),
        (["2024-01-02T00:00:00+02:00", "N/A"], "timestamp", [datetime(2024, 1, 1, 22, tzinfo=UTC), None]),
        (
            ["2024-01-02T00:00:00.5Z", "2024-01-02 03:00:00 UTC", "Tue, 02 Jan 2024 03:00:00 -0100"],
            "timestamp",
            [datetime(2024, 1, 2, hour, 0, 0, micros, UTC) for hour, micros in ((0, 500_000), (3, 0), (4, 0))],
        ),
        (["12345678901234567.89", "0.10"], "number", [Decimal("12345678901234567.89"), Decimal("0.1")]),
        (["['a', 'b']", "[]", '["it\'s"]', "N/A"], "list", [["a", "b"], [], ["it's"], None]),
        (["[Tom's, Bo's]", "[1, 2]"], "list", [["Tom's", "Bo's"], ["1", "2"]]),
    ],
)
def test_text_is_read_by_its_meaning(values, kind, expected):
    inferred = infer(values)
    assert (inferred.conversion.kind, inferred.conversion.warning, inferred.is_partial) == (kind, None, False)
    assert evaluate_sql(inferred.conversion.expression, values) == expected


@pytest.mark.parametrize(
    "values",
    [
        ["02134", "10001", "94105"],
        ["INV 001", "INV 002"],
        ["+49 170 1234567", "+44 20 79460000"],
        ["555-123-4567", "555-987-6543"],
        ["1.2.3", "1.10.0", "2.0.1"],
        ["1.2.10", "1.3.11", "1.13.0"],
        ["192.168.0.1", "10.0.0.12"],
        ["12345678901234567890123", "1"],
        ["-12345678901234567890123", "$99999999999999999999"],
        ["10 Downing St", "5 High St", "7 Mill Rd", "9 Park Ln"],
        ["3-1", "0-0", "2-2"],
        ["[a]"] * 300 + ["b"],
        ["N/A", ""],
    ],
)
def test_codes_and_words_stay_text(values):
    assert infer(values) is None


def test_a_version_is_neither_a_number_nor_a_date():
    assert infer(["1.1", "1.10", "1.2"], "App Version") is None
    assert infer(["1.2.10", "1.3.11"], "version") is None
    assert infer(["1.1", "1.10", "1.2"], "conversion").conversion.kind == "number"


@pytest.mark.parametrize(
    ("values", "warning", "expected"),
    [
        (["1", "2", "DNF"], "'DNF'", [1, 2, None]),
        (["1,234.5", "2,000", "1,5"], "'1,5'", [1234.5, 2000, None]),
        (["1,200", "3,400", "5,600", "1.5.1", "7" * 30 + ".5"], "2 of the values", [1200, 3400, 5600, None, None]),
        (["1", "2", "3e999"], "'3e999'", [1, 2, None]),
        (["100.00", "40.00 CR"], "different units", [100, 40]),
        (["$5", "€6"], "different units", [5, 6]),
        (["12%", "0.3"], "different units", [12, Decimal("0.3")]),
        (["1.2M", "950"], "different units", [Decimal("1.2"), 950]),
        (["5k", "100m"], "different units", [5000, 100]),
        (["13/01/2024", "14/01/2024", "31/02/2024"], "31/02/2024", [date(2024, 1, 13), date(2024, 1, 14), None]),
        (["13/01/2024", "14/01/2024", "01/15/2024"], "01/15/2024", [date(2024, 1, 13), date(2024, 1, 14), None]),
    ],
)
def test_what_cannot_be_read_is_reported_and_kept_as_text(values, warning, expected):
    inferred = infer(values)
    assert warning in inferred.conversion.warning and inferred.is_partial
    assert evaluate_sql(inferred.conversion.expression, values) == expected


@pytest.mark.parametrize(
    ("values", "marks", "expected", "alternative"),
    [
        (["03/04/2024"], "", [date(2024, 3, 4)], [date(2024, 4, 3)]),
        (
            ["15-Mar-65", "15-Mar-21"],
            "",
            [date(2065, 3, 15), date(2021, 3, 15)],
            [date(1965, 3, 15), date(2021, 3, 15)],
        ),
        (["1.234", "950"], "", [Decimal("1.234"), 950], [1234, 950]),
        (["1,234", "950"], ",.", [Decimal("1.234"), 950], [1234, 950]),
    ],
)
def test_an_ambiguous_column_has_an_alternative(values, marks, expected, alternative):
    conversion = infer(values, marks=marks).conversion
    assert "ambiguous" in conversion.warning
    assert (evaluate_sql(conversion.expression, values), evaluate_sql(conversion.alternative, values)) == (
        expected,
        alternative,
    )


STYLES = [(",", "."), ("", "."), (".", ","), ("", ","), (" ", ","), ("\u202f", ","), ("'", ".")]
TEMPLATES = ["{}", "${}", "{} €", "EUR {}", "{}%", "{} kg"]
AMOUNTS = st.decimals(-(10**12), 10**12, places=2)


def format_amount(amount, style, template="{}", negative="-{}"):
    text = template.format(f"{abs(amount):,}".translate({ord(","): style[0], ord("."): style[1]}))
    return negative.format(text) if amount < 0 else text


@given(
    st.lists(AMOUNTS, min_size=1, max_size=8),
    st.sampled_from(STYLES),
    st.sampled_from(TEMPLATES),
    st.sampled_from(["-{}", "({})", "−{}"]),
)
def test_any_formatted_amount_is_read_back(amounts, style, template, negative):
    values = [format_amount(amount, style, template, negative) for amount in amounts]
    conversion = infer(values).conversion
    assert conversion.warning is None
    assert evaluate_sql(conversion.expression, values) == amounts


@given(st.lists(st.integers(0, 10**7), min_size=1, max_size=4), st.sampled_from(STYLES))
def test_grouped_integers_are_read_back_or_reported(numbers, style):
    values = [format_amount(Decimal(number), style) for number in numbers]
    conversion = infer(values).conversion
    assert numbers in [evaluate_sql(sql, values) for sql in (conversion.expression, conversion.alternative) if sql]


@given(
    st.lists(st.dates(date(1970, 1, 1), date(2030, 1, 1)), min_size=1, max_size=6),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%b-%y", "%B %d, %Y", "%Y/%m/%d", "%m-%d-%y", "%d/%m/%y"]),
)
def test_any_formatted_date_is_read_back_or_reported(days, format_):
    values = [day.strftime(format_) for day in days]
    conversion = infer(values).conversion
    assert days in [evaluate_sql(sql, values) for sql in (conversion.expression, conversion.alternative) if sql]


@given(st.lists(st.text("0123456789" * 3 + ".,-()$%e /:'\\+k\n", max_size=9), min_size=1, max_size=3))
def test_no_value_is_dropped_without_a_warning(noise):
    values = ["1,200.5", "(3)", "$40", "7", *noise]
    if inferred := infer(values):
        lost = [
            v
            for v, number in zip(values, evaluate_sql(inferred.conversion.expression, values), strict=True)
            if number is None
        ]
        count = sum(value.strip(" ") not in ("", "-", "--") for value in lost)
        assert (f"{count} of the values" if count else "") in (inferred.conversion.warning or "")
        assert count or "left out" not in (inferred.conversion.warning or "")


@pytest.mark.parametrize(
    ("values", "later"),
    [
        (["1", "2"], "2.5"),
        (["1", "2"], "1e-1"),
        (["1", "N/A"], "tbd"),
        (["1.5", "2.25"], "0.125"),
        (["13-Apr-21"], "13-Apr-2021"),
        (["13/04/2024"], "13/04/2024 10:00"),
        (["1,200", "3"], "1,5"),
        (["$1,200", "$3"], "$1.50"),
        (["$1,200", "$3"], "€3"),
        (["$1,200", "$3"], "$"),
        (["1,5", "2,25"], "1.5"),
        (["13/04/2024"], "1/2/24"),
        (["13/04/2024"], "04/13/2024"),
    ],
)
def test_a_conversion_raises_on_a_later_value_that_it_would_misread(values, later):
    with pytest.raises(duckdb.Error):
        evaluate_sql(infer(values).conversion.expression, [*values, later])


def test_one_unreadable_value_in_the_last_of_many_rows(con, ask):
    con.execute("CREATE TABLE big AS SELECT if(i < 449999, '$2', 'ask Bo') AS amount FROM range(450000) r(i)")
    answer = ask("big", "What is the total amount?")
    assert (answer.status, answer.value) == ("unsure", 899_998)
    assert "'ask Bo'" in answer.reason


def test_a_value_added_later_is_read_or_reported(con, ask):
    create_table(con, ["$1,200", "$300"])
    assert ask("cells", "Total v?", "select sum(v) from t").value == 1500
    con.execute("INSERT INTO cells VALUES ('$0.50')")
    answer = ask("cells", "Total v?")
    assert answer.value == 1500.5 == con.sql(answer.sql).fetchall()[0][0]
    con.execute("INSERT INTO cells VALUES ('tbd')")
    assert "'tbd'" in ask("cells", "Total v?").reason


def test_an_ambiguous_date_is_a_reason_only_if_the_answer_depends_on_it(con, ask):
    create_table(con, ["03/04/2024", "05/04/2024", "01/02/2023"])
    assert ask("cells", "How many v in 2024?", "select count(*) from t where year(v) = 2024").reason is None
    answer = ask("cells", "How many v in April?", "select count(*) from t where month(v) = 4")
    assert answer.status == "unsure" and "day or the month first" in answer.reason


def test_text_is_compared_by_meaning(con, ask):
    create_table(con, ["31-Jul-21", "1-Aug-21", "9-Jan-20"])
    assert ask("cells", "Latest v?", "select max(v) from t").value == "2021-08-01"
    create_table(con, ["['a', 'b']", "['ab']"])
    assert ask("cells", "How many v have a?", "select count(*) from t where list_contains(v, 'a')").value == 1


def test_a_partial_column_is_compared_with_a_string_as_stored(con, ask):
    create_table(con, ["1", "2", "3", "DNF"])
    assert ask("cells", "How many v are DNF?", "select count(*) from t where v = 'DNF'").value == 1


@pytest.mark.parametrize("variant", ["PAID", "paid.", " paid", "ｐａｉｄ"])
def test_two_spellings_of_a_category_are_a_reason_only_if_the_answer_depends_on_them(con, ask, variant):
    create_table(con, ["paid", "paid", variant, "open"])
    assert ask("cells", "How many v are open?", "select count(*) from t where v = 'open'").reason is None
    answer = ask("cells", "How many different v?", "select count(distinct v) from t")
    assert answer.status == "unsure" and repr(variant) in answer.reason


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (
            ["1", "20"],
            r"""CASE WHEN regexp_full_match("v", '\d{1,18}') THEN CAST("v" AS BIGINT) WHEN "v" IS NOT NULL""",
        ),
        (
            ["$0.10", "N/A"],
            r"""CASE WHEN regexp_full_match("v", '\$\d{1,18}(\.\d{1,2})?') """
            """THEN CAST(replace("v", '$', '') AS DECIMAL(28,2)) WHEN "v" NOT IN ('N/A')""",
        ),
        (["31-Jul-21", "-"], """strptime(nullif("v", '-'), '%d-%b-%y')::DATE"""),
    ],
)
def test_the_sql_handles_only_what_the_column_has(values, expected):
    assert infer(values).conversion.expression.partition(" THEN error(")[0] == expected


def test_sums_and_products_are_exact(con, ask):
    create_table(con, ["$0.10"] * 1_000)
    assert ask("cells", "Is it 100?", "select sum(v) = 100 from t").value is True
    create_table(con, ["$12,345,678,901,234.56"])
    assert ask("cells", "Square?", "select v * v from t").value == Decimal("152415787532388172687092138.3936")
