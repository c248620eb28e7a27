from schemas import build_context, format_joins

from tabql.catalog.join_graph import connect_tables
from tabql.core.schema import Join


def test_declared_keys_can_be_composite_or_recursive(service, con):
    script = """CREATE TABLE people (n INT PRIMARY KEY, boss INT REFERENCES people (n));
        CREATE TABLE slots (a INT, b INT, PRIMARY KEY (a, b));
        CREATE TABLE visits (guest INT REFERENCES people (n), x INT, y INT, FOREIGN KEY (x, y) REFERENCES slots (a, b))"""
    expected = ["people(boss) people(n)", "visits(guest) people(n)", "visits(x, y) slots(a, b)"]
    assert format_joins(build_context(service, con, script).schema) == expected


def test_bridge_tables_are_added_within_the_limits():
    joins = [Join(table, ("x",), target, ("x",)) for table, target in ("ab", "cb", "cd", "ae")]
    assert connect_tables(joins, ["a", "d"], max_path_length=3, max_tables=9) == set("abcd")
    assert connect_tables(joins, ["a", "d"], max_path_length=2, max_tables=9) == set("ad")
    assert connect_tables(joins, ["a", "d", "e"], max_path_length=3, max_tables=3) == set("ae")
