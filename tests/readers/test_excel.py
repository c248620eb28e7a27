"""Sheets of workbooks."""

import re
import zipfile
from datetime import datetime, timedelta
from decimal import Decimal

import pytest
from sample_files import NAMES, ROWS, read_source, read_table, run_sql

from tabql.core.errors import InputError


def test_a_sheet_is_read_like_any_file(save_workbook, con):
    path = save_workbook(
        Sales=[["Sales"], [], NAMES, *ROWS, ["Total", None, 7, 1237.75]], Old=[["a"], [1]], hidden=["Old"]
    )
    assert read_table(path) == (NAMES, ROWS)
    [(answer, sql)] = con.execute(
        f"SELECT answer, sql FROM ask('{path}#sales', 'What is the total amount?')"
    ).fetchall()
    assert (answer.replace(",", ""), run_sql(sql)) == ("1237.75", [(1237.75,)])


def test_a_sheet_is_chosen_by_name(save_workbook):
    path = save_workbook(**{"Q1 #2": [["n"], [1]], "Q2.csv": [["n"], [2]]})
    assert [read_table(f"{path}#{name}")[1] for name in ("Q1 #2", "Q2.csv")] == [[(1,)], [(2,)]]
    with pytest.raises(InputError, match=r"several sheets with data: 'Q1 #2', 'Q2\.csv'"):
        read_source(path)
    with pytest.raises(InputError, match=r"no sheet 'Q3'.*'Q1 #2'"):
        read_source(f"{path}#Q3")
    with pytest.raises(InputError, match="empty"):
        read_source(f"{path}#Sheet")


def test_cells_keep_their_meaning(save_workbook, ask):
    noon = datetime(2024, 1, 2, 12)
    rows = [
        [None, "North", "007", 1.234, noon, True, 1],
        [None, None, "012", 950, noon + timedelta(hours=12), False, 2],
    ]
    path = save_workbook(
        ["B2:B3"],
        S=[[None, "area", "code", "rate", "seen", "ok", "amount"], *rows, [None, "South", *rows[1][2:6], "#REF!"]],
    )
    assert read_table(path)[1][:2] == [
        ("North", "007", Decimal("1.234"), noon, True, 1),
        ("North", "012", 950, datetime(2024, 1, 3), False, 2),
    ]
    assert ask(path, "Total rate?", "select sum(rate) from t").reason is None
    assert "#REF!" in ask(path, "Total amount?", "select sum(amount) from t").reason


def test_numbers_are_exact_and_codes_stay_text(save_workbook):
    path = save_workbook(S=[["code", "amount"], ["250.1", 12345678901234.56], ["250.10", 0.1 + 0.2]])
    assert run_sql(f"FROM {read_source(path).sql}") == [
        ("250.1", Decimal("12345678901234.56")),
        ("250.10", Decimal("0.3")),
    ]


@pytest.mark.parametrize("year", [2023, "2023", "FY 2023"])
def test_a_merged_year_belongs_to_each_row(save_workbook, ask, year):
    path = save_workbook(["B2:B3"], S=[["item", "year", "amount"], ["a", year, 10], ["b", None, 20]])
    answer = ask(path, "Total amount in 2023?", "select sum(amount) from t where year::varchar like '%2023'")
    assert answer.value == 30


@pytest.mark.parametrize(("amount", "other"), [(2000, 2005), ("$2,000", "$2,005"), ("2000 EUR", "2005 EUR")])
def test_a_merged_amount_is_counted_once(save_workbook, ask, amount, other):
    path = save_workbook(["B2:B3"], S=[["item", "amount"], ["a", amount], ["b", None], ["c", other]])
    answer = ask(path, "What is the total amount?")
    assert answer.value == 4005 and "counted once" in answer.reason


@pytest.mark.parametrize(
    ("saved", "is_calculated"),
    [("<v/>", False), ("<v>0</v>", False), ("<v>6</v>", True)],
    ids=["none", "zero", "saved"],
)
def test_a_formula_with_no_saved_value_gives_a_warning(save_workbook, ask, tmp_path, saved, is_calculated):
    path = tmp_path / "edited.xlsx"
    original_path = save_workbook(S=[["item", "amount"], ["a", 3], ["b", "=B2*2"]])
    with zipfile.ZipFile(original_path) as original, zipfile.ZipFile(path, "w") as edited:
        for name in original.namelist():
            edited.writestr(name, re.sub("</f><v ?(/>|></v>)", f"</f>{saved}", original.read(name).decode()))
    answer = ask(str(path), "What is the total amount?")
    if is_calculated:
        assert (answer.status, answer.value) == ("answered", 9)
    else:
        assert answer.status == "unsure" and "no saved value, the first in B3" in answer.reason


@pytest.mark.parametrize("account", [12345, "Current"])
@pytest.mark.parametrize("width", [2, 3, 4])
def test_an_account_block_above_the_header_is_skipped(save_workbook, ask, width, account):
    table = [row[-width:] for row in (NAMES, *ROWS)]
    path = save_workbook(S=[["Account", account], ["Owner", "Acme"], ["Transactions"], *table])
    answer = ask(path, "What is the total amount?")
    assert (answer.status, answer.value) == ("answered", 1237.75)
