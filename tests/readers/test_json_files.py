"""JSON and compressed files."""

import gzip
import json

import pytest
from sample_files import CLEAN, NAMES, ROWS, read_source, read_table

RECORDS = [dict(zip(NAMES, (str(row[0]), *row[1:]), strict=True)) for row in ROWS]


ARRAY = json.dumps(RECORDS, ensure_ascii=False)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (ARRAY, "a.json"),
        ("\ufeff" + ARRAY, "a.json"),
        (ARRAY.encode("utf-16"), "a.json"),
        (ARRAY.replace("1200.5", '"$1,200.50"'), "a.json"),
        (ARRAY.replace("2024-02-13", "13 Feb 2024"), "a.json"),
        (ARRAY.replace("Oslo", " Oslo"), "a.json"),
        (json.dumps({name: [record[name] for record in RECORDS] for name in NAMES}), "a.json"),
        (json.dumps({"count": 3, "data": RECORDS}), "a.json"),
        ("\n".join(map(json.dumps, RECORDS)), "a.ndjson"),
        (gzip.compress(ARRAY.encode()), "a.json.gz"),
        (gzip.compress((CLEAN + "Total,,7,1237.75\n").encode()), "a.csv.gz"),
        (CLEAN.replace(",", "\t"), "A.TSV"),
    ],
    ids=range(12),
)
def test_each_format_gives_the_same_table(save_file, content, name):
    assert read_table(save_file(content, name)) == (NAMES, ROWS)


def test_keys_that_differ_in_case_are_both_read_with_a_warning(save_file, ask):
    path = save_file('[{"day": "03-04-2024", "amount": 100}, {"day": "03-04-2024", "Amount": 40}]', "a.json")
    answer = ask(path, "Both?", "select sum(amount) + sum(amount_1) from t")
    assert (answer.status, answer.value) == ("unsure", 140)
    assert "'Amount' and 'amount' differ only in case" in answer.reason
    assert read_source(save_file('[{"amount": 1, "amount_1": 2}]', "b.json")).warning is None
