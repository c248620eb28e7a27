import pytest
from schemas import build_context, format_joins

from tabql.catalog import join_candidates
from tabql.database.connection import Database


def format_table(name, columns, rows):
    return f'CREATE TABLE "{name}" AS FROM (VALUES {rows}) v({columns});'


@pytest.mark.parametrize(
    ("target", "key", "column", "expected"),
    [
        ("customers", "id", "customer_id", "sales(customer_id) customers(id)"),
        ("tblCustomer", "CustomerID", "BillToCustomerID", "sales(bill_to_customer_id) tbl_customer(customer_id)"),
        ("dim_customer", "customer_sk", "cust_key", "sales(cust_key) dim_customer(customer_sk)"),
        ("departments", "id", "deptno", "sales(deptno) departments(id)"),
        ("addresses", "id", "address2_id", "sales(address2_id) addresses(id)"),
        ("order_lines", "id", "orderline_id", "sales(orderline_id) order_lines(id)"),
        ("pilots", "id", "winning_pilot", "sales(winning_pilot) pilots(id)"),
        ("games", "id", "home_games", None),
        ("products", "product_id", "product_quantity", None),
        ("customers", "id", "store_id", None),
    ],
)
def test_names_decide_whether_small_integers_are_a_reference(service, con, target, key, column, expected):
    script = format_table(target, key, "(1), (2), (3)") + format_table(
        "sales", f"id, {column}", "(1, 1), (2, 1), (3, 2)"
    )
    assert format_joins(build_context(service, con, script).schema) == [expected] * bool(expected)


def test_a_prefix_of_every_column_is_ignored(service, con):
    script = format_table("customer", "c_custkey, c_rank, c_age", "(1, 1, 1), (2, 1, 1)")
    script += format_table("orders", "o_orderkey, o_custkey, o_total", "(1, 2, 1), (2, 2, 1)")
    assert format_joins(build_context(service, con, script).schema) == ["orders(o_custkey) customer(c_custkey)"]


def test_text_values_give_several_paths_without_matching_names(service, con):
    script = format_table("airports", "code", "('OSL'), ('LIS')")
    script += format_table("flights", "seats, origin, goal", "(1, 'OSL', 'LIS'), (1, 'OSL', 'LIS')")
    schema = build_context(service, con, script).schema
    assert format_joins(schema) == ["flights(goal) airports(code)", "flights(origin) airports(code)"]


def test_a_matching_name_needs_overlapping_values(service, con):
    script = format_table("customers", "id", "(1), (2)") + format_table("sales", "customer_id", "(7), (7), (1)")
    assert not build_context(service, con, script).schema.joins


def test_two_child_tables_reference_their_parent_and_not_each_other(service, con):
    script = format_table("customers", "customer_id", "(1), (2), (3)")
    script += format_table("profiles", "customer_id, age", "(1, 30), (2, 30)")
    script += format_table("sales", "id, customer_id", "(1, 1), (2, 1), (3, 2)")
    schema = build_context(service, con, script).schema
    assert {(join.table, join.target, join.is_one_to_one) for join in schema.joins} == {
        ("profiles", "customers", True),
        ("sales", "customers", False),
    }


def test_composite_keys_are_inferred(service, con):
    script = format_table("orders", "order_id", "(1), (2)")
    script += format_table("order_lines", "order_id, line_no", "(1, 1), (1, 2), (2, 1)")
    script += format_table("shipments", "id, order_id, line_no", "(1, 1, 2), (2, 1, 2), (3, 2, 1)")
    joins = format_joins(build_context(service, con, script).schema)
    assert "shipments(order_id, line_no) order_lines(order_id, line_no)" in joins
    assert "order_lines(order_id) orders(order_id)" in joins


def test_a_float_column_with_nulls_references_an_integer_key(service, con):
    script = format_table("customers", "id", "(1), (2)")
    script += format_table("sales", "customer_id", "(1::DOUBLE), (NULL), (1)")
    assert format_joins(build_context(service, con, script).schema) == ["sales(customer_id) customers(id)"]


def test_the_number_of_queries_is_linear_in_the_tables(service, con, monkeypatch):
    queries, fetch_rows = [], Database.fetch_rows
    monkeypatch.setattr(Database, "fetch_rows", lambda *arguments: queries.append(1) or fetch_rows(*arguments))
    query_counts = []
    for table_count in (4, 16):
        con.execute("USE memory.main; DROP SCHEMA IF EXISTS s CASCADE")
        rows = f"('a{table_count}', 1), ('b', 1)"
        queries.clear()
        build_context(service, con, "".join(format_table(f"t{i}", "code, tenant_id", rows) for i in range(table_count)))
        query_counts.append(len(queries))
    assert query_counts[1] < 5 * query_counts[0]


def test_a_key_is_found_among_many_columns_of_its_name(service, con, monkeypatch):
    monkeypatch.setattr(join_candidates, "_MAX_INDEX_ENTRIES", 2)
    script = "".join(format_table(name, "id, customer_id", "(1, 1), (2, 1)") for name in ("a", "b", "customer_notes"))
    script += format_table("customers", "id", "(1), (2)")
    assert [join.target for join in build_context(service, con, script).schema.joins] == ["customers"] * 3


def test_two_lookup_tables_do_not_reference_each_other(service, con):
    script = format_table("phone_types", "phone_type_id", "(1), (2)")
    script += format_table("contact_types", "contact_type_id", "(1), (2)")
    assert not build_context(service, con, script).schema.joins


@pytest.mark.parametrize(("rider_key", "ride_key"), [("rider_id", "ride_id"), ("id", "id")])
def test_a_name_is_not_an_abbreviation_if_a_table_has_it_exactly(service, con, rider_key, ride_key):
    script = format_table("riders", rider_key, "(1), (2)")
    script += format_table("rides", f"{ride_key}, rider_id", "(1, 1), (2, 1), (3, 2)")
    assert format_joins(build_context(service, con, script).schema) == [f"rides(rider_id) riders({rider_key})"]
