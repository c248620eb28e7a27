from dataclasses import replace

import pytest

from tabql.core.schema import Column, ColumnConversion, Join, Metric, Schema, Source, Table
from tabql.linking.table_selector import select_tables
from tabql.linking.value_linker import ValueLink


def make_table(alias, *names, **fields):
    columns = tuple(Column(name, name, "INTEGER", ColumnConversion(name, "integer")) for name in ("id", *names))
    return Table(alias, Source(alias, alias, ()), 1, columns, **fields)


COSTS = make_table("x2", "c")
SCHEMA = Schema(
    (
        *(make_table(f"log_{index}", "amount") for index in range(30)),
        make_table("x1", comment="Warehouse stock"),
        replace(COSTS, columns=(replace(COSTS.columns[1], synonyms=("freight",)),)),
        *map(make_table, ("x3", "x4", "x5", "authors", "books", "bridge_1", "bridge_2")),
    ),
    tuple(
        Join(table, ("id",), target, ("id",))
        for table, target in (("bridge_1", "authors"), ("bridge_1", "bridge_2"), ("bridge_2", "books"))
    ),
    (Metric("margin", "x3", "sum(x3.id) - sum(x4.id)", synonyms=("profit",)),),
)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("What amount of books did each author write?", {"authors", "bridge_1", "bridge_2", "books"}),
        ("What is the amount of stock?", {"x1"}),
        ("What is the amount of freight?", {"x2"}),
        ("What is the amount of profit?", {"x3", "x4"}),
    ],
)
def test_names_comments_synonyms_and_metrics_select_tables(question, expected):
    selected = select_tables(SCHEMA, question, [])
    assert expected <= selected
    assert len(selected) <= 10


def test_a_linked_value_selects_its_table():
    question = "What is the amount for Lisbon?"
    assert "x5" not in select_tables(SCHEMA, question, [])
    assert "x5" in select_tables(SCHEMA, question, [ValueLink("x5", "id", "Lisbon", "lisbon", 1.0)])
