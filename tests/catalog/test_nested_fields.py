import json

import pytest
from schemas import build_context

from tabql.catalog.nested_fields import MAX_FIELDS_PER_COLUMN
from tabql.core.settings import load_settings
from tabql.database.connection import Database
from tabql.service.service import Service

DOCUMENTS = [
    {
        "power": {"battery": 80},
        "mode": "turbo",
        "seen": "2026-01-02",
        "parts": [{"sku": "a", "qty": 2}, {"sku": None, "qty": 1}],
    },
    {"power": {"battery": 60}, "mode": "eco", "seen": "2026-01-03", "parts": [{"sku": "b", "qty": 4}]},
]


def create_events(con, documents, type_="JSON"):
    con.execute(f"CREATE TABLE events (payload {type_})")
    con.execute("INSERT INTO events SELECT unnest(?)::JSON", [[json.dumps(document) for document in documents]])


def get_fields(service, con):
    [table] = service.profile_tables(Database(con), ["events"])
    return {column.name: column for column in table.columns if column.parent_header}


@pytest.mark.parametrize(
    "type_",
    ["JSON", "VARCHAR", "STRUCT(power STRUCT(battery INT), mode TEXT, seen DATE, parts STRUCT(sku TEXT, qty INT)[])"],
)
def test_fields_are_profiled_linked_and_queried(service, con, ask, type_):
    create_events(con, DOCUMENTS, type_)
    fields = get_fields(service, con)
    assert {name: field.kind for name, field in fields.items()} == {
        "payload_power_battery": "integer",
        "payload_mode": "text",
        "payload_seen": "date",
        "payload_parts_sku": "list",
        "payload_parts_qty": "list",
    }
    assert (fields["payload_power_battery"].maximum, fields["payload_mode"].frequent) == ("80", ("eco", "turbo"))
    links = service.build_context(Database(con), ["events"], "What is the battery in turbo mode?").links
    assert [(link.column, link.value) for link in links] == [("payload_mode", "turbo")]
    answer = ask("events", "What is the average battery?", "select avg(payload_power_battery) from t")
    assert (answer.value, con.execute(answer.sql).fetchall()) == (70, [(70,)])
    parts = "select unnest(payload_parts_sku) as sku, unnest(payload_parts_qty) as qty from t"
    assert ask("events", "What is the qty without a sku?", f"select qty from ({parts}) where sku is null").value == 1


def test_the_type_of_a_json_field_follows_every_row(service, con):
    create_events(con, [{"level": 1}] * 3)
    assert get_fields(service, con)["payload_level"].type == "BIGINT"
    for value, expected in (("1.5", "DOUBLE"), ('"high"', "VARCHAR")):
        con.execute("INSERT INTO events VALUES (?)", [f'{{"level": {value}}}'])
        assert get_fields(service, con)["payload_level"].type == expected


@pytest.mark.parametrize("key", ["a.b", "it's", "$x[0]", "销售额", "a b", "2024"])
def test_a_key_stays_text(service, con, key):
    create_events(con, [{key: 5}])
    [field] = get_fields(service, con).values()
    assert field.maximum == "5"


def test_fields_are_bounded_and_maps_are_not_expanded(service, con):
    wide = {f"key{index}": index for index in range(80)}
    create_events(con, [{"deep": {"a": {"b": {"c": {"d": 1}}}}, "by_user": {f"u{i}": 1}} for i in range(50)])
    assert not get_fields(service, con)
    con.execute("UPDATE events SET payload = ?", [json.dumps(wide)])
    assert len(get_fields(service, con)) == MAX_FIELDS_PER_COLUMN


def test_text_that_is_only_partly_json_has_no_fields(service, con):
    con.execute("""CREATE TABLE events AS FROM (VALUES ('{"a": 1}'), ('{broken')) v(payload)""")
    assert not get_fields(service, con)


def test_a_field_never_takes_the_name_of_a_stored_column(service, con):
    schema = build_context(service, con, "CREATE TABLE events AS SELECT {'b': 1} AS a, 2 AS a_b").schema
    assert [column.name for column in schema.columns] == ["a", "a_b", "a_b_2"]


def test_without_values_a_prompt_has_only_the_json_keys_that_the_question_has(con, model):
    create_events(con, [{"zoltan": 3, "battery": 80}] * 30)
    model.script = {"": "select avg(payload_zolta) from t"}
    Service(load_settings(send_values=False), model).ask(Database(con), ["events"], "What is the average battery?")
    assert "payload_battery" in model.prompts
    assert "zoltan" not in model.prompts
