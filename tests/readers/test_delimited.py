"""A CSV file gives the table of its clean form, or an error that names the cause."""

import csv
import io
from datetime import date
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sample_files import BODY, CLEAN, CONNECTION, GERMAN, HEADER, NAMES, ROWS, read_source, read_table, run_sql

VARIANTS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons and decimal commas": GERMAN,
    "declared separator": "sep=;\n" + GERMAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "byte-order mark and title": "\ufeffSales\n" + CLEAN,
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16, big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "Windows line ends and title": ("Sales\n\n" + CLEAN).replace("\n", "\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "title": "Sales, by city\n\n" + CLEAN,
    "padded title": "Sales,,,\n,,,\n" + CLEAN,
    "title over two lines": '"Sales\n2024"\n' + CLEAN,
    "titles with commas over semicolons": "Sales, by city\nBerlin, 3 May\n" + GERMAN,
    "export details": "Exported,2024-05-01\nRows,3\n\n" + CLEAN,
    "account block and heading": "Account,12345,,\nOwner,Acme,Currency,\nTransactions,,,\n" + CLEAN,
    "group names": "Where,,What,\n" + CLEAN,
    "repeated group names": "Where,Where,What,What\n" + CLEAN,
    "units": HEADER + ",,pcs,(EUR)\n" + BODY,
    "empty rows": HEADER + BODY.replace("\n", "\n\n,,,\n  \n"),
    "repeated header": HEADER + BODY.replace("\n", "\n" + HEADER, 2),
    "footnotes": CLEAN + "\nSource: the ledger, page 4\n* provisional\n",
    "padded footnote": CLEAN + ",,,\nAll figures are net,,,\n",
    "total": CLEAN + "Total,,7,1237.75\n",
    "total in another column": CLEAN + ",Grand Total:,,1237.75\n",
    "total without a label": CLEAN + ",,7,1237.75\n",
    "total first": HEADER + "Total,,7,1237.75\n" + BODY,
    "total, average and footnote": CLEAN + "Total,,7,1237.75\nAverage,,2.33,412.58\nChecked by Bo\n",
    "subtotals": CLEAN.replace("25\n", "25\nSubtotal,,3,1230.75\n") + "Subtotal,,4,7\nTotal,,7,1237.75\n",
    "total with a decimal comma": GERMAN + "Summe;;;1.237,75\n",
    "spaces": CLEAN.replace(",", " , "),
    "no-break spaces and loose accents": CLEAN.replace("o P", "o\u00a0P").replace("ü", "u\u0308"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators below the header": HEADER + BODY.replace("\n", ",\n"),
    "empty first column": "".join("," + line for line in CLEAN.splitlines(keepends=True)),
    "money": CLEAN.replace("1200.5", '"$1,200.50"'),
    "month first": CLEAN.replace("2024-01-03", "1/3/2024")
    .replace("2024-02-13", "2/13/24")
    .replace("2024-03-05", "3/5/24"),
}


@pytest.mark.parametrize("content", VARIANTS.values(), ids=VARIANTS)
def test_a_variant_is_read_as_the_clean_file(save_file, content):
    path = save_file(content)
    assert read_table(path) == (NAMES, ROWS)
    assert read_source(path).warning is None


@pytest.mark.parametrize("kind", ["clean", "total, average and footnote", "UTF-16", "repeated header"])
def test_the_sql_of_an_answer_runs_anywhere(save_file, ask, kind):
    answer = ask(save_file(VARIANTS[kind]), "What is the total amount?")
    assert (answer.status, answer.value, run_sql(answer.sql)) == ("answered", 1237.75, [(1237.75,)])


def test_the_sql_of_a_clean_file_is_short(save_file):
    path = save_file(CLEAN)
    assert read_source(path).sql == f"read_csv('{path}', types = {{'amount': 'DECIMAL(28,2)'}})"


def test_ask_schema_shows_what_was_skipped(save_file, con):
    path = save_file("Sales\n" + CLEAN + ",,,\nTotal,,7,1237.75\nSource: Bo\n")
    [(note,)] = con.execute("SELECT DISTINCT file_note FROM ask_schema(?)", [path]).fetchall()
    assert all(piece in note for piece in ("'Sales'", "empty rows", "'Total 7 1237.75'", "'Source: Bo'"))


@pytest.mark.parametrize(
    ("content", "names", "rows"),
    [
        ("amount\n1,5\n2,25\n", ["amount"], [(1.5,), (2.25,)]),
        ("name\nAna\nname\nSmith, Bo\nCy\n", ["name"], [("Ana",), ("name",), ("Smith, Bo",), ("Cy",)]),
        ("1,Ana\n2,Bo\n3,Cy\n", ["column0", "column1"], [(1, "Ana"), (2, "Bo"), (3, "Cy")]),
        ("land,2019,2020\nA,5,6\nB,7,9\n", ["land", "_2019", "_2020"], [("A", 5, 6), ("B", 7, 9)]),
        (",,n\nA,x,5\nB,y,7\n", ["column0", "column1", "n"], [("A", "x", 5), ("B", "y", 7)]),
        ("n,N,n \n1,5,7\n", ["n", "n_1", "n_2"], [(1, 5, 7)]),
        (
            ",2023,,2024,\nc,Q1,Q2,Q1,Q2\nA,1,5,3,4\n",
            ["c", "_2023_q1", "_2023_q2", "_2024_q1", "_2024_q2"],
            [("A", 1, 5, 3, 4)],
        ),
        ("By,Ana\nRows,2\n\nname,n\nA,5\nB,7\n", ["name", "n"], [("A", 5), ("B", 7)]),
        ("name,a,b\nAna,1,2\nBo,5,1\nCy,,\n", ["name", "a", "b"], [("Ana", 1, 2), ("Bo", 5, 1), ("Cy", None, None)]),
        ("id,n\n1,5\n2,7\n3,\n", ["id", "n"], [(1, 5), (2, 7), (3, None)]),
        ("grade,n\nGood,7\nPoor,3\nAverage,5\n", ["grade", "n"], [("Good", 7), ("Poor", 3), ("Average", 5)]),
        ("size,0-10,11-20\nA,1,2\n", ["size", "_0_10", "_11_20"], [("A", 1, 2)]),
        (",0,1\n0,5,6\n1,7,9\n", ["column0", "_0", "_1"], [(0, 5, 6), (1, 7, 9)]),
        ("id,n\n,tbd\n1,2\n2,5\n", ["id", "n"], [(None, None), (1, 2), (2, 5)]),
        ("id,tags\n#1,a|b\n#2,c|d\n", ["id", "tags"], [("#1", "a|b"), ("#2", "c|d")]),
        (
            "zip,code,sex\n02134,0x1F,F\n10001,12,F\n",
            ["zip", "code", "sex"],
            [("02134", "0x1F", "F"), ("10001", "12", "F")],
        ),
        ("version,n\n1.1,1\n1.10,5\n", ["version", "n"], [("1.1", 1), ("1.10", 5)]),
        ("key,n\n" + "7" * 45 + ",1\n", ["key", "n"], [("7" * 45, 1)]),
        ("due_date,n\n45292,45292\n", ["due_date", "n"], [(date(2024, 1, 1), 45292)]),
        ('a,n\n"say \\"hi\\"",1\n', ["a", "n"], [('say "hi"', 1)]),
        ('a\tn\n"Al" Y\t1\n', ["a", "n"], [('"Al" Y', 1)]),
        ("a,n\n" + "x" * 200_000 + ",1\n", ["a", "n"], [("x" * 200_000, 1)]),
        ("n;price\n1.234;2,5\n950;3\n", ["n", "price"], [(1234, 2.5), (950, 3)]),
        ("a,price\nx,3.459\ny,3.100\n", ["a", "price"], [("x", Decimal("3.459")), ("y", Decimal("3.1"))]),
        ("a,n\n", ["a", "n"], []),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_data_is_not_mistaken_for_layout(save_file, content, names, rows):
    assert read_table(save_file(content)) == (names, rows)


WORDS = st.text(st.sampled_from("ab,;|\t\"'\n#é北€🙂\\ "), max_size=6).map(lambda text: f"x{text}x")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.tuples(WORDS, st.integers(-999, 10**6), WORDS), min_size=1, max_size=5),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([[], [["Report"], []], [["Report", "", ""]]]),
)
def test_the_output_of_a_csv_writer_is_read_back(save_file, rows, separator, end, encoding, titles):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end).writerows([*titles, ["name", "n", "remark"], *rows])
    content = text.getvalue().encode(encoding)
    assert CONNECTION.sql(f"FROM {read_source(save_file(content, f'{hash(content)}.csv')).sql}").fetchall() == rows


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("Scores\nname,n\nAna,1\nBo,\nCy,unknown\nDi,4\nEd,5\n", "'Ana 1' above it may be data"),
        ("team,10,20,50\nA,1,2,3\nB,4,5,6\n", "no header"),
        ("name,n\nAna,1\n\nBo,unknown\nCy,3\nDi,4\n", "'Ana 1' above it may be data"),
        (CLEAN + "\nweek,shop,staff,hours\n1,Oslo,2,70\n", "header of another table"),
        (HEADER + "Subtotal,,3,9\n" + BODY, "'Subtotal 3 9' looks like a total"),
    ],
)
def test_an_uncertain_layout_gives_a_warning(save_file, ask, content, warning):
    answer = ask(save_file(content), "How many rows are there?")
    assert answer.status == "unsure" and warning in answer.reason


@pytest.mark.parametrize(
    ("content", "sql"),
    [
        ("day,amount\n03/04/2024,1\n05/04/2024,2\n", "select sum(amount) from t where month(day) = 3"),
        ("city;amount\nOslo;1.234\nBern;2.500\n", "select sum(amount) from t"),
        ("city;amount\nOslo;1,234\nBern;2,500\n", "select sum(amount) from t"),
        ("city,amount\nOslo,1.200\nBern,950\n", "select sum(amount) from t"),
        ('[{"day": "03-04-2024", "amount": 1}]', "select max(day) from t"),
    ],
)
def test_an_ambiguous_value_gives_a_warning(save_file, ask, content, sql):
    answer = ask(save_file(content, "a.json" if content[0] == "[" else "a.csv"), "What is the total amount?", sql)
    assert answer.status == "unsure" and "ambiguous" in answer.reason


@pytest.mark.parametrize("name", ["late.csv", "late.jsonl"])
def test_the_last_row_counts_towards_the_type(save_file, ask, name):
    line = "x,{}\n" if name.endswith("csv") else '{{"a": "x", "amount": {}}}\n'
    path = save_file("a,amount\n" * name.endswith("csv") + line.format(1) * 25_000 + line.format(0.5), name)
    assert ask(path, "What is the total amount?").value == 25_000.5


@pytest.mark.parametrize(
    ("cells", "sql", "expected"),
    [
        (["0.10"] * 1_000, "select sum(amount) = 100 from t", True),
        (["12345678901234.56", "0.01"], "select sum(amount) from t", "12345678901234.57"),
        (["123456789012345678.91", "0.01"], "select sum(amount) from t", "123456789012345678.92"),
        (["12345678901234.56"], "select amount * amount from t", "152415787532388172687092138.3936"),
        (["250.1", "250.10", "250.1"], "select count(distinct amount) from t", 2),
        (["1.9", "1.10"], "select amount from t where amount = '1.10'", "1.10"),
        (["2.5", "2.50", "10"], "select sum(amount) from t", 15),
        (["0.30000000000000004", "1e3"], "select typeof(max(amount)) from t", "DOUBLE"),
        (["1.5", "NaN", "2"], "select sum(amount) from t", 3.5),
        (["7", "12"], "select typeof(max(amount)) from t", "BIGINT"),
        (["2024-01-02T00:00:00+02:00"], "select epoch(max(amount)) from t", 1_704_146_400),
        (["2024-01-02T00:00:00Z", "N/A"], "select epoch(max(amount)) from t", 1_704_153_600),
    ],
)
def test_values_are_read_exactly(save_file, ask, cells, sql, expected):
    answer = ask(save_file("id,amount\n" + "".join(f"x,{cell}\n" for cell in cells)), "Is it 1.10 or 100?", sql)
    assert expected in (answer.value, answer.answer)


def test_a_credit_suffix_on_some_amounts_gives_a_warning(save_file, ask):
    answer = ask(save_file("item,amount\nSale,100.00\nRefund,40.00 CR\n"), "What is the total amount?")
    assert answer.status == "unsure" and "different units: cr, none" in answer.reason
