from schemas import build_context

from tabql.catalog.keys import is_unique
from tabql.database.connection import Database


def test_a_key_is_checked_again_after_a_change_that_the_profile_misses(service, con):
    script = """CREATE TABLE customers AS SELECT range AS id FROM range(450000);
        CREATE TABLE sales AS FROM (VALUES (1), (2)) v(customer_id)"""
    before = build_context(service, con, script).schema
    after = build_context(service, con, "UPDATE customers SET id = 1 WHERE id = 449999").schema
    assert [table.fingerprint for table in before.tables] == [table.fingerprint for table in after.tables]
    assert (len(before.joins), len(after.joins)) == (1, 0)


def test_a_join_stops_being_one_to_one_when_a_value_repeats(service, con):
    script = "CREATE TABLE customers AS SELECT 1 AS id; CREATE TABLE sales AS SELECT 1 AS customer_id"
    assert build_context(service, con, script).schema.joins[0].is_one_to_one
    assert not build_context(service, con, "INSERT INTO sales VALUES (1)").schema.joins[0].is_one_to_one


def test_rows_with_a_null_do_not_break_uniqueness(con):
    rows = "(VALUES (1, NULL), (1, NULL), (1, 2), (3, 2)) v(a, b)"
    assert is_unique(Database(con), rows, ["a", "b"])
    assert not is_unique(Database(con), rows, ["b"])
