import pytest
from scripted import ScriptedModel

from tabql.core.settings import load_settings
from tabql.database.connection import Database
from tabql.generation.sql_prompt import build_sql_prompt, extract_sql
from tabql.service.service import Service

LIBRARY = """
    CREATE SCHEMA library; USE library;
    CREATE TABLE readers (id INT PRIMARY KEY, name TEXT, branch TEXT);
    CREATE TABLE books (id INT PRIMARY KEY, title TEXT, genre TEXT);
    CREATE TABLE loans (reader_id INT REFERENCES readers, book_id INT REFERENCES books, lent_at TIMESTAMP, fee_cents INT);
    USE main"""


def get_request(con, model, **settings):
    Service(load_settings(effort="fast", **settings), model).ask(Database(con), ["orders"], "How many orders?")
    return model.requests[0]


@pytest.mark.parametrize("capabilities", [{"is_tuned": True}, {}, {"concurrency": 4}])
def test_date_follows_the_cached_prefix(con, capabilities):
    first, second = (get_request(con, ScriptedModel(**capabilities), as_of=day) for day in ("2026-01-31", "2026-02-01"))
    assert "\n\nToday: 2026-01-31\nQ: " in first.messages[-1]["content"]
    assert (first.prefix_key, first.messages[:-1]) == (second.prefix_key, second.messages[:-1])


def test_server_gets_ranges_and_more_values(con):
    prompt = get_request(con, ScriptedModel(concurrency=4)).messages[-1]["content"]
    assert "region: text, 'Nordics', 'Alps', 'Iberia'\n" in prompt
    assert "amount: number, 5.0 to 30.0\n" in prompt


def test_every_example_of_the_detailed_prompt_executes(con, ask):
    con.execute(LIBRARY)
    context = Service(load_settings(), ScriptedModel(concurrency=4)).build_context(Database(con), ["library"], "?")
    examples = [m["content"] for m in build_sql_prompt(context, is_tuned=False) if m["role"] == "assistant"]
    assert len(examples) == 5
    for sql in examples:
        assert ask("library", sql, sql).sql is not None, sql


@pytest.mark.parametrize(
    "sql", ["pivot t on region using sum(amount)", "from t using sample 2", "select 'a;\n\nBob said ' from t"]
)
def test_reply_that_is_a_query_is_taken_whole(sql):
    assert extract_sql(sql) == sql
