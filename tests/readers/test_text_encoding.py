"""The `encoding` setting."""

import pytest
from sample_files import CLEAN, CONNECTION, GERMAN, NAMES, ROWS, read_source, read_table, run_sql

from tabql.core.errors import InputError
from tabql.core.settings import load_settings
from tabql.database.connection import Database
from tabql.service.service import Service

SAMPLES = [
    ("shift_jis", "ﾊﾟﾝ"),
    ("shift_jis", "パン"),
    ("shift_jis", "ﾄﾝﾄﾝ"),
    ("cp1250", "Plzeň"),
    ("cp1252", "São Paulo"),
    ("utf-16-le", "Oslo"),
]


@pytest.mark.parametrize(("encoding", "text"), SAMPLES)
@pytest.mark.parametrize(("name", "template"), [("a.csv", "item,n\n{},1\n"), ("a.jsonl", '{{"item": "{}", "n": 1}}')])
def test_another_encoding_needs_the_setting(save_file, name, template, encoding, text):
    path = save_file(template.format(text).encode(encoding), name)
    assert read_table(path, encoding=encoding)[1] == [(text, 1)]
    with pytest.raises(InputError, match="Set `encoding`"):
        read_source(path)


@pytest.mark.parametrize("text", ["Café 5 €", "Größe", "“Köln” – Süd"])
def test_windows_1252_needs_no_setting_where_windows_1250_agrees(save_file, text):
    assert read_table(save_file(f"item,n\n{text},1\n".encode("cp1252")))[1] == [(text, 1)]


def test_each_encoding_has_its_own_copy(save_file):
    path = save_file(b"item\n\xe8\n")
    sources = [read_source(path, encoding=encoding) for encoding in ("cp1250", "cp1252")]
    assert [run_sql(f"FROM {source.sql}") for source in sources] == [[("č",)], [("è",)]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_setting_does_not_garble_unicode_files(save_file, encoding):
    assert read_table(save_file(CLEAN.encode(encoding)), encoding="cp1252") == (NAMES, ROWS)


def test_bytes_that_are_invalid_in_the_given_encoding_are_an_error(save_file):
    with pytest.raises(InputError, match="not valid cp1252"):
        read_source(save_file(b"item\n\x81\n"), encoding="cp1252")


def test_the_setting_reaches_the_reader(save_file, model):
    path = save_file(GERMAN.encode("cp1252"))
    service = Service(load_settings(encoding="cp1252"), model)
    assert service.ask(Database(CONNECTION), [path], "What is the total amount?").answer.value == 1237.75
