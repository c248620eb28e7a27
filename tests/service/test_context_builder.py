import pytest
from schemas import build_context

from tabql.core.errors import InputError
from tabql.linking import value_linker
from tabql.service import context_builder

SHOP = """CREATE TABLE places AS FROM (VALUES (1, 'Lisbon'), (2, 'Oslo')) v(id, label);
    CREATE TABLE stores AS FROM (VALUES (1, 1), (2, 1), (3, 2)) v(id, place_id);
    CREATE TABLE sales AS FROM (VALUES (1, 10), (1, 20), (3, 5)) v(store_id, amount);"""
LOG_COLUMNS = ", ".join(f"c{index} BOOLEAN" for index in range(10))
LOGS = "".join(f"CREATE TABLE log_{index} ({LOG_COLUMNS});" for index in range(8))
QUESTION = "What is the total amount of sales in Lisbon?"


def test_a_schema_that_fits_is_the_same_for_every_question(service, con):
    context = build_context(service, con, SHOP + LOGS, QUESTION)
    assert len(context.schema.columns) > 80
    assert context.pruned_schema == context.schema == build_context(service, con, "", "How many logs?").pruned_schema


@pytest.mark.parametrize("max_survey_cells", [0, 1_000])
def test_a_larger_schema_shows_linked_tables_and_their_bridges(service, con, monkeypatch, max_survey_cells):
    monkeypatch.setattr(context_builder, "_MAX_WHOLE_SCHEMA_COLUMNS", 20)
    monkeypatch.setattr(value_linker, "_MAX_SURVEY_CELLS", max_survey_cells)
    context = build_context(service, con, SHOP + LOGS, QUESTION)
    assert {"sales", "stores", "places"} <= set(context.pruned_schema.tables_by_alias)
    assert (len(context.pruned_schema.tables), len(context.schema.tables)) == (6, 11)
    assert [(link.table, link.value) for link in context.links] == [("places", "Lisbon")]


def test_too_many_tables_are_refused(service, con, monkeypatch):
    monkeypatch.setattr(context_builder, "MAX_TABLES", 2)
    with pytest.raises(InputError, match="can cover 2 tables, and this has 3"):
        build_context(service, con, SHOP)
