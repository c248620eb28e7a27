"""Totals and footnotes are skipped only if no cell contradicts that, and the answer says so."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sample_files import CONNECTION, read_source, run_sql

from tabql.readers import totals

REGIONS = "region,city,amount / North,a,10 / North,b,20 / {} / South,c,5 / South,d,6 / {}"


@pytest.fixture
def ask_total(save_file, ask):
    """Ask for the sum of `amount` in a file whose lines are separated by " / "."""
    return lambda content: ask(save_file(content.replace(" / ", "\n") + "\n"), "What is the total amount?")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("product,qty,amount / Milk,1,2.50 / Bread,1,3.10 / Colgate Total,2,8.98", 14.58),
        ("product,qty,amount / Milk,1,2.50 / Bread,1,3.10 / Colgate Total,2,3.10", 8.7),
        ("product,qty,amount / Colgate,1,2.50 / Colgate Total,1,2.50 / Milk,3,1.25", 6.25),
        ("product,amount / a,1 / b,1 / Colgate Total,2 / c,9 / Colgate Total,70 / d,4 / Colgate Total,15", 102),
        ("product,shop,amount / Milk,A,2 / Bread,B,3 / Total Gym,C,5", 10),
        ("item,amount,comment / Pens,30,x / Ink,10,y / Notes,20,", 60),
        ("item,qty,amount / Pens,3,30 / Ink,1,10 / Source,,20", 60),
        ("item,qty,amount / Pens,3,30 / Ink,1,10 / * Special,,$20", 60),
        ("store,amount / 1,50 / 2,70 / ,30", 150),
    ],
)
def test_a_row_with_a_contradicting_cell_is_data(ask_total, content, expected):
    answer = ask_total(content)
    assert (answer.status, answer.value, answer.reason) == ("answered", expected, None)


@pytest.mark.parametrize(
    "content",
    [
        REGIONS.format("North,Total,30", "South,Total,11"),
        REGIONS.format("North,Total,30", "South,Total,11 / Grand Total,,41"),
        REGIONS.format("Total for North,,30", "Total for South,,11"),
        REGIONS.format("North Total,,30", "South Total,,11 / Total,,41"),
        REGIONS.format(",Subtotal,30", ",Subtotal,11"),
        REGIONS.format("North,All,30", "South,All,11 / All,All,41"),
        REGIONS.format("North,,30", "South,,11"),
        REGIONS.format(",,30", ",,11"),
        "region,city,amount / North,Total,30 / North,a,10 / North,b,20 / South,Total,11 / South,c,11",
        "region,city,amount / Total,,41 / North,a,10 / North,b,20 / North,Total,30 / South,c,11 / South,Total,11",
        "year,month,amount / 2023,1,10 / 2023,2,20 / 2023,Total,30 / 2024,1,11 / 2024,Total,11",
        "a,b,c,d,amount / x,y,p,k,10 / x,y,p,l,20 / x,y,p,Total,30 / x,y,q,k,11 / x,y,q,Total,11 / x,y,Total,,41",
        "item,amount / Rent, / a,10 / b,20 / Total for Rent,30 / Food, / c,11 / Total for Food,11",
        "item;amount / a;10,5 / b;19,5 / Summe;30 / c;11 / Summe;11",
        "item,price,amount,unit / a,2,10,EUR / b,4,31,EUR / Total,3.2,41,EUR",
        "item,amount / a,10 / b,31 / Total,41 / Average,20.5",
        "item,amount / a,10 / b,31 / Average,20.5 / Total,41",
        "item,amount / a,CHF 10 / b,CHF 31 / Total,CHF 41",
        "store,amount / 1,5 / 2,6 / 3,30 / ,41",
    ],
)
def test_totals_are_skipped_and_named(ask_total, content):
    answer = ask_total(content)
    assert (answer.status, answer.value, run_sql(answer.sql)) == ("answered", 41, [(41,)])
    assert "Rows that total other rows were skipped" in answer.reason


def test_a_total_is_not_confused_with_a_row_of_the_same_digits(ask_total):
    assert ask_total("store,amount / 1,50 / 2,70 / 3,30 / ,150").value == 150


def test_footnotes_are_skipped_and_named(ask_total):
    answer = ask_total("item,amount,comment / Pens,30,x / Ink,11,y / Source:,ledger, / Notes: net,,")
    assert (answer.status, answer.value) == ("answered", 41)
    assert "skipped as footnotes: 'Source: ledger', 'Notes: net'" in answer.reason


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("item,qty,amount / a,1,10 / b,2,20 / Total,9,2000", 2030),
        ("item,qty,amount / a,1,10 / b,2,20 / Total,3,2000", 2030),
        (REGIONS.format("North,Total,31", "South,Total,11"), 83),
        (REGIONS.format("North,Total,31", "South,Total,12"), 84),
        (REGIONS.format("Total for North,,35", "Total for South,,19"), 95),
        ("sex,land,amount / Total,DE,30 / Total,FR,11 / M,DE,10 / M,FR,5 / F,DE,20 / F,FR,7", 83),
        ("name,team,amount / Ana,x,5 / Bo,y,7 / Yhteensä,,12", 24),
    ],
)
def test_an_unconfirmed_total_is_counted_with_a_warning(ask_total, content, expected):
    answer = ask_total(content)
    assert (answer.status, answer.value) == ("unsure", expected)
    assert "looks like a total" in answer.reason


@pytest.mark.parametrize("amount", [4, 8])
def test_a_company_named_total_is_data(ask_total, amount):
    answer = ask_total(f"firm,land,amount / Shell,UK,5 / Eni,Italy,3 / Total,France,{amount}")
    assert (answer.status, answer.value) == ("answered", 8 + amount)
    assert "'Total' in 'firm' were counted as data" in answer.reason


def test_more_subtotals_than_the_limit_give_a_warning(ask_total, monkeypatch):
    monkeypatch.setattr(totals, "MAX_CANDIDATES", 1)
    assert ask_total(REGIONS.format("North,Total,30", "South,Total,11")).status == "unsure"


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(
    st.lists(st.lists(st.integers(1, 999), min_size=2, max_size=4), min_size=1, max_size=12),
    st.sampled_from(["{},Total", "{} Total,", "Total for {},", ",Subtotal"]),
    st.booleans(),
)
def test_generated_subtotals_are_skipped_with_short_sql(save_file, groups, label, has_grand_total):
    lines, expected = ["region,city,amount"], sum(map(sum, groups))
    for name, amounts in zip("ABCDEFGHIJKL", groups, strict=False):
        lines += [*(f"{name},town,{amount}" for amount in amounts), f"{label.format(name)},{sum(amounts)}"]
    content = "\n".join(lines + [f"Grand Total,,{expected}"] * has_grand_total)
    source = read_source(save_file(content, f"{hash(content)}.csv"))
    assert (CONNECTION.sql(f"SELECT sum(amount) FROM {source.sql}").fetchall(), source.warning) == ([(expected,)], None)
    assert "concat_ws" not in source.sql
