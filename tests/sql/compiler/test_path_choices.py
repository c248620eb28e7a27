import pytest
from warehouse import JOINS, Warehouse

from tabql.core.query import Annotations
from tabql.core.schema import Join, Metric
from tabql.sql.compiler.path_choices import list_path_choices
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql

WAREHOUSE = Warehouse(metrics=[Metric("flight_count", "flights", "count(*)")])


def list_choices(sql, warehouse=WAREHOUSE):
    choices = {format_prompt_sql(c.tree): c.description for c in list_path_choices(parse_query(sql), warehouse.schema)}
    for choice_sql in choices:
        annotations = Annotations()
        warehouse.compile(choice_sql, annotations)
        assert annotations.warnings == []
    return choices


def test_each_foreign_key_is_one_choice():
    assert list_choices("select city from flights where airports.code = 'OSL'") == {
        "select origin.city from flights where origin.code = 'OSL'": "airports is reached through flights.origin",
        "select destination.city from flights where destination.code = 'OSL'": (
            "airports is reached through flights.destination"
        ),
    }


@pytest.mark.parametrize("aggregate", ["count(flights.*)", "flight_count"])
def test_to_many_choices_give_different_results(aggregate):
    choices = list_choices(f"select {aggregate} from airports where city = 'Lima'")
    assert [WAREHOUSE.run(sql) for sql in choices] == [[(2,)], [(0,)]]


def test_bare_column_of_two_tables_has_two_choices():
    assert list(list_choices("select name from items")) == [
        "select products.name from items",
        "select customers.name from items",
    ]


def test_direct_and_indirect_paths_are_both_choices():
    warehouse = Warehouse(joins=[*JOINS, Join("orders", ("placed_year",), "countries", ("id",))])
    assert list(list_choices("select country from orders", warehouse).values()) == [
        "countries is reached through orders.placed_year",
        "countries is reached through orders.customer_id, then customers.country_id",
    ]


def test_unambiguous_query_has_no_choices():
    assert list_choices("select origin.city, flight_count from flights group by 1") == {}


def test_foreign_key_named_like_its_table_selects_its_path():
    warehouse = Warehouse(
        """CREATE TABLE doctor AS FROM (VALUES (1, 'Ana'), (2, 'Bo')) v(id, name);
        CREATE TABLE visit AS SELECT 1 AS referrer, 2 AS doctor""",
        [Join("visit", ("referrer",), "doctor", ("id",)), Join("visit", ("doctor",), "doctor", ("id",))],
    )
    assert list_choices("select doctor.name from visit", warehouse) == {}
    assert warehouse.run("select doctor.name, referrer.name from visit") == [("Bo", "Ana")]
