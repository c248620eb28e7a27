"""A query that DuckDB accepts gives DuckDB's result."""

from decimal import Decimal

import pytest

CONTACTS = "('Acme', NULL, 9000), ('Bolt', 'b@x.io', 50)) v(customer, email, amount)"
LABELS = (
    "('ann.lee@x.com', 10), ('ann_lee@x.com', 200), ('A*', 1), ('A', 2), ('パン', 3), ('バン', 4)) v(label, amount)"
)
POWERS = "('mW', 5), ('MW', 600)) v(label, amount)"
PLANS = "('401k', 1), ('403b', 2), ('401k', 3)) v(plan, amount)"
EVENTS = "('a', 1), ('a', 5), ('b', 7), ('b', 2)) v(c, x)"


@pytest.fixture
def ask_rows(con, ask):
    def ask_rows(rows, sql, question="Which?", **options):
        con.execute(f"CREATE OR REPLACE TABLE data AS FROM (VALUES {rows}")
        return ask("data", question, sql, **options)

    return ask_rows


@pytest.mark.parametrize(
    ("rows", "sql", "expected"),
    [
        (CONTACTS, "select customer, email from t group by customer, email order by sum(amount) desc limit 1",
         [{"customer": "Acme", "email": None}]),
        ("(NULL, 200), ('web', 500), ('shop', 300)) v(channel, amount)",
         "select sum(amount) / sum(sum(amount)) over () from t group by channel order by sum(amount) desc limit 1", 0.5),
        ("(NULL), ('x')) v(city)", "select distinct city from t order by city", ["x", None]),
        (LABELS, "select sum(amount) from t where label = 'ann.lee@x.com'", 10),
        (LABELS, "select sum(amount) from t where label = 'A*'", 1),
        (LABELS, "select sum(amount) from t where label = 'パン'", 3),
        (POWERS, "select sum(amount) from t where label = 'mW'", 5),
        ("('バン')) v(label)", "select count(*) from t where label = 'パン'", 0),
        ("('not paid'), ('overdue')) v(status)", "select count(*) from t where status = 'paid'", 0),
        ("('Paris'), ('PARIS')) v(city)", "select count(*) from t where city = 'paris'", 0),
        (EVENTS, "select x from (select *, row_number() over (partition by c order by x desc) as row_num from t) "
         "where row_num = 1 order by x", [5, 7]),
        (EVENTS, "select x from data qualify row_number() over (order by x desc) = 1", 7),
        ("(7, 'a'), (1, 'b')) v(row_num, c)", "select c from t where row_num = 1", "b"),
        (EVENTS, "with t as (select max(x) as x from data) select count(*) from data, t where data.x < t.x", 3),
        (EVENTS, "with data as (select 1 as x) select sum(x) from t", 15),
        (EVENTS, "with t as (select * from t where x > 2) select count(*) from t", 2),
        (EVENTS, "select * from t where row_num = 2", [{"c": "a", "x": 5}]),
        (EVENTS, "select sum(x) from t group by c order by 1", [6, 9]),
        ("(['a', 'b']), (['a']), (['b'])) v(tags)", "select count(distinct tags) from t", 3),
        ("(1, 'VIP'), (2, NULL)) v(day, coupon)", "select arg_max(coupon, day) from t", "VIP"),
        ('(1, 2)) v("Amount ", amount)', "select amount from data", 2),
        ('(1, 2)) v("Net Sales", b)', "select * from data where net_sales = 1", [{"Net Sales": 1, "b": 2}]),
        (PLANS, "select distinct plan from t order by plan", ["401k", "403b"]),
        (PLANS, "select max(plan) from t", "403b"),
        ("('9G', 1), ('10G', 2)) v(network, n)", "select max(network) as top from t group by n order by top", ["9G", "10G"]),
        (PLANS, "select sum(amount) from t where plan = '401k'", 4),
        ("('250.1'), ('250.10')) v(code)", "select count(*) from (select code from t group by code)", 2),
        ("('1.10'), ('1.9')) v(release)", "select release from t where release <> '1.9'", "1.10"),
        ("('5G'), ('4G')) v(network)", "select network from t order by network desc limit 1", "5G"),
        ("('120 any st.'), ('7 any st.')) v(address)", "select address from t limit 1", "120 any st."),
        ("('94105'), ('10001')) v(zip)", "select zip from t where zip like '941%'", "94105"),
        ("(DATE '2024-01-01', 2)) v(started, n)", "select started + n * 7 from t", "2024-01-15"),
        ("(DATE 'infinity'), (DATE '2024-01-01')) v(day)", "select max(day) from t", "infinity"),
        ("(12345678901234.56::DECIMAL(18, 2))) v(amount)", "select sum(amount) from t", 12345678901234.56),
        ("(1234567890123456789.01)) v(amount)", "select sum(amount) from t", Decimal("1234567890123456789.01")),
        ("(TIMESTAMP '2024-03-01')) v(seen)", "select seen from t", "2024-03-01 00:00:00"),
        ("(TIMETZ '10:00:00+02')) v(seen)", "select seen from t", "10:00:00+02"),
    ],
)  # fmt: skip
def test_valid_query_keeps_its_meaning(ask_rows, rows, sql, expected):
    assert ask_rows(rows, sql).value == expected


def test_decimal_is_exact_in_text_and_json(ask_rows, con):
    assert ask_rows("(12345678901234.56)) v(amount)", "select sum(amount) from t").answer == "12345678901234.56"
    answer = ask_rows("(1234567890123456789.01)) v(amount)", "select sum(amount) from t")
    assert '"value": 1234567890123456789.01,' in answer.to_json()
    assert con.execute("SELECT value::VARCHAR FROM ask('data', 'Which?')").fetchall() == [("1234567890123456789.01",)]


def test_float_noise_is_in_value_only(ask_rows):
    answer = ask_rows("(0.1::DOUBLE)) v(amount), range(1000)", "select sum(amount) from t")
    assert (answer.answer, answer.value == 100) == ("100", False)


def test_timestamp_keeps_time_and_zone(con, model):
    con.execute("SET TimeZone = 'Asia/Tokyo'; CREATE TABLE data AS SELECT TIMESTAMPTZ '2024-03-01' AS seen")
    model.script = {"": "select seen from t"}
    assert con.execute("SELECT answer FROM ask('data', 'When?')").fetchall() == [("2024-03-01 00:00:00+09:00",)]


@pytest.mark.parametrize("literal", ["sao paulo", "SÃO PAULO ", "SãoPaulo"])
def test_absent_literal_takes_its_only_stored_spelling_and_says_so(ask_rows, literal):
    answer = ask_rows("('São Paulo'), ('Oslo')) v(city)", f"select count(*) from t where city = '{literal}'")
    assert answer.value == 1
    assert "the stored spelling 'São Paulo' was used" in answer.reason


PRICES = (
    "('a', '$1,200.50', '31-Jul-21'), ('b', '$900.00', '02-Aug-21'), ('b', 'N/A', '01-Jan-22')) v(item, price, day)"
)


@pytest.mark.parametrize(
    ("sql", "expected"),
    [
        ("select sum(price) from t", 2100.5),
        ("select price from t order by price desc limit 1", "$1,200.50"),
        ("select price as p from t order by 1 limit 1", "$900.00"),
        ("select item from t where price = (select max(price) from t)", "a"),
        ("with a as (select price as p from t) select sum(p) from a", 2100.5),
        ("select sum(price) from (select * from t)", 2100.5),
        ("select sum(p) from (select price as p from t union all select price from t)", 4201),
        ("select sum(case when item = 'b' then price else 0 end) from t", 900),
        ("select count(*) from t where price > 1000", 1),
        ("select count(*) from t where price = '$900.00'", 1),
        ("select length(price) from t where item = 'a'", 9),
        ("select count(*) from t where year(day) = 2021", 2),
        ("select day from t where day >= '2021-08-01' order by day", ["02-Aug-21", "01-Jan-22"]),
        ("select strftime(day, '%Y') from t group by 1 order by 1", ["2021", "2022"]),
        ("select count(*) from t where day < current_date", 3),
    ],
)
def test_text_is_converted_only_where_it_is_used_as_its_type(ask_rows, con, sql, expected):
    answer = ask_rows(PRICES, sql)
    assert answer.value == expected
    assert len(con.execute(answer.sql).fetchall()) == (len(expected) if isinstance(expected, list) else 1)


def test_conversion_that_changes_duckdbs_result_is_reported(ask_rows):
    answer = ask_rows("('9'), ('10')) v(size)", "select max(size) from t", "What is the highest size?")
    assert (answer.value, answer.status) == (10, "answered")
    assert "'size' is stored as text" in answer.reason


@pytest.mark.parametrize(
    ("rows", "sql", "expected", "cause"),
    [
        (PRICES, "select count(price) from t", 3, "N/A"),
        ("('nan'::DOUBLE), (2), (1)) v(size)", "select count(*) from t where size > 1", 2, "NaN"),
    ],
)
def test_missing_value_that_duckdb_counts_is_a_warning(ask_rows, rows, sql, expected, cause):
    answer = ask_rows(rows, sql)
    assert (answer.value, answer.status) == (expected, "unsure")
    assert cause in answer.reason


def test_tables_of_one_name_stay_apart(con, ask):
    con.execute(
        "CREATE SCHEMA eu; CREATE SCHEMA us; CREATE TABLE eu.fx AS SELECT 1000 AS x; CREATE TABLE us.fx AS SELECT 1 AS x"
    )
    sql = "select (select sum(x) from eu.fx) + (select sum(x) from us.fx)"
    assert ask(["eu.fx", "us.fx"], "Sum of both?", sql).value == 1001
    con.execute("SELECT ask_verify(['eu.fx', 'us.fx'], 'both', ?)", [sql]).fetchall()
    assert ask(["eu.fx", "us.fx"], "both", "select 0 from fx").value == 1001


def test_computed_columns_get_readable_names(ask):
    sql = "select region, count(*), sum(amount), count(distinct customer), sum(amount) / count(*) from t group by 1"
    assert list(ask("orders", "Figures by region", sql).value[0]) == [
        "region", "count", "total_amount", "distinct_customer_count", "amount_ratio",
    ]  # fmt: skip


def test_repair_is_named_in_the_reason(ask):
    answer = ask("orders", "What is the total amount?", "select sum(ammount) from t")
    assert answer.value == 70
    assert "ammount was read as amount" in answer.reason
