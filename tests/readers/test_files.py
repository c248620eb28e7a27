"""File names, globs and formats."""

import duckdb
import pytest
from sample_files import BODY, CLEAN, CONNECTION, read_source, run_sql

from tabql.catalog.resolver import resolve_sources
from tabql.catalog.sources import open_sources
from tabql.core.errors import InputError
from tabql.database.connection import Database


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.csv", "empty"),
        (CLEAN + "2024-03-06,Paris, TX,1,5\n" + BODY, "a.csv", "Line: 5.*Paris, TX"),
        (CLEAN + "2024-03-06,1,5\n" + BODY, "a.csv", "fewer than the 4 fields.*2024-03-06"),
        (CLEAN + "2024-03-06,Os", "a.csv", "fewer than the 4 fields.*2024-03-06"),
        (CLEAN + '2024-03-06,Oslo,1,"5\n' + BODY, "a.csv", "quote"),
        (CLEAN + '"2024-03-06,Oslo,1,5\n' + BODY, "a.csv", "quote in the row at line 5"),
        (CLEAN.encode() + "2024-03-06,Köln,1,5".encode("cp1252"), "a.csv", "`encoding`"),
        ("a,b\n1,x,5\n2,y,6\n3,z,9\n", "a.csv", "Columns: 2 Found: 3"),
        ("город,n\nМосква,1\nСамара,2\n".encode("cp1251"), "a.csv", "`encoding`"),
        ("城市,n\n北京,1\n上海,2\n".encode("gbk"), "a.csv", "`encoding`"),
        (CLEAN.encode("utf-16-le"), "a.csv", "`encoding`"),
        (CLEAN, "a.parquet", "magic bytes"),
        (CLEAN, "a.xlsx", "can't be opened as a workbook"),
        (CLEAN, "a.csv.gz", "a.csv.gz"),
        ('[{"a": 1}, {"a"', "a.json", "Malformed JSON"),
        ('{"a": {"0": 1, "1": 2}, "b": {"0": 3, "1": 4}}', "a.json", "one object, with a, b nested"),
        ("[1, 2]", "a.json", "no objects"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_with_the_cause(save_file, content, name, cause):
    with pytest.raises(InputError, match=cause):
        read_source(save_file(content, name))


@pytest.mark.parametrize("name", ["a[1].csv", 'it\'s "q".csv', "what?.csv", "[2024] *x/a.csv", "a#1.csv", "北京.csv"])
def test_a_name_with_odd_characters_means_that_file(save_file, ask, name):
    for decoy in ("a1.csv", "whatx.csv", "2 x/a.csv"):
        save_file("amount\n1\n", decoy)
    answer = ask(save_file(CLEAN, name), "What is the total amount?")
    assert run_sql(answer.sql) == [(1237.75,)]


def test_a_glob_reads_each_file_with_its_own_layout(save_file, ask, tmp_path):
    save_file(CLEAN, "[x]/1.csv"), save_file(CLEAN, "[x]/2.csv")
    pattern = str(tmp_path / "[x]" / "*.csv")
    assert ask(pattern, "What is the total amount?").value == 2475.5
    save_file("Sales\nAmount;units;city;day\n1;1;Oslo;2024-01-01\n2;1;Oslo;2024-01-02\n3;;Total;\n", "[x]/3.csv")
    answer = ask(pattern, "What is the total amount?")
    assert answer.value == 2478.5 == run_sql(answer.sql)[0][0]
    save_file("day,city,units,price\n" + BODY, "[x]/4.csv")
    with pytest.raises(InputError, match="different columns: amount, price"):
        read_source(pattern)
    with pytest.raises(InputError, match="no file"):
        read_source(str(tmp_path / "*.tsv"))


def test_a_glob_of_parquet_files_rounds_nothing(ask, tmp_path):
    for name, amount in (("a", "1"), ("b", "2.25::DOUBLE")):
        CONNECTION.sql(f"SELECT {amount} AS amount").write_parquet(str(tmp_path / f"{name}.parquet"))
    assert ask(str(tmp_path / "*.parquet"), "What is the total amount?").value == 3.25


def test_a_connection_that_may_not_read_files_gets_none(save_file, save_workbook):
    for path in (save_file(CLEAN), save_workbook(S=[["n"], [1]])):
        read_source(path)
        with (
            duckdb.connect(config={"enable_external_access": False}) as restricted,
            pytest.raises(InputError, match="disabled"),
        ):
            resolve_sources(Database(restricted), [path])
        with pytest.raises(InputError, match="Files can't be read here"):
            resolve_sources(Database(CONNECTION, files_allowed=False), [path])


def test_a_duckdb_file_is_asked_about_from_outside_and_from_sql(tmp_path, service, con, ask):
    path = str(tmp_path / "shop.duckdb")
    with duckdb.connect(path) as shop:
        shop.execute("CREATE TABLE sales AS SELECT 5 AS amount")
    with open_sources([path]) as (database, names):
        assert service.ask(database, names, "What is the total amount?").answer.value == 5
    [(sql,)] = con.execute(f"SELECT sql FROM ask('{path}', 'What is the total amount?')").fetchall()
    assert run_sql(sql) == [(5,)]
    with duckdb.connect(path) as shop:
        shop.execute("CREATE TABLE refunds AS SELECT 2 AS amount")
    assert ask(f"{path}#refunds", "What is the total amount?").value == 2
    with pytest.raises(InputError, match=r"#table.*(refunds.*sales|sales.*refunds)"):
        ask(path, "What is the total amount?")


@pytest.mark.parametrize(
    ("german", "english", "expected"),
    [
        ("item;amount\na;1.200,00\n", 'item,amount\nb,"1,200"\n', 2400),
        ('item,amount\na,"1.200,00"\n', 'item,amount\nb,"1,200"\n', 2400),
        ("item;amount\na;1,5\nb;1.200\n", "item,amount\nb,1.25\nc,2.125\n", 1204.875),
        ("item;amount\na;1,5\n", "item,amount\nb,\n", 1.5),
    ],
)
def test_a_glob_reads_each_file_with_its_own_decimal_mark(save_file, ask, tmp_path, german, english, expected):
    save_file(german, "de.csv"), save_file(english, "en.csv")
    answer = ask(str(tmp_path / "*.csv"), "What is the total amount?")
    assert (answer.status, answer.value, run_sql(answer.sql)) == ("answered", expected, [(expected,)])
    assert "de.csv has a decimal comma" in answer.reason


def test_a_glob_with_a_currency_for_each_file_gives_a_warning(save_file, ask, tmp_path):
    save_file("item;amount\na;1.200,00 €\n", "de.csv"), save_file('item,amount\nb,"$1,200"\n', "en.csv")
    answer = ask(str(tmp_path / "*.csv"), "What is the total amount?")
    assert answer.status == "unsure" and "different units" in answer.reason
