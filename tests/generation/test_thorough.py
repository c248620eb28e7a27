"""TableReasoner's stages and STaR's rollouts."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scripted import ScriptedModel

from tabql.core.settings import load_settings
from tabql.database.connection import Database
from tabql.generation.reasoning.answer_parser import parse_answer
from tabql.generation.sql_prompt import extract_sql
from tabql.generation.table_reasoner.refine import compute_lcs_overlap
from tabql.service.service import Service

QUESTION = "What did the Nordic area spend?"
COLUMNS = {"id": "order number", "region": "sales area", "customer": "buyer", "amount": "money spent"}
STEPS = [{"step": "Add up the spending", "columns": ["amount"]}]
SCRIPT = {
    "Describe the table": json.dumps({"table": "Orders of a shop", "columns": COLUMNS}),
    "Then list the names": json.dumps({"steps": STEPS, "entities": [{"text": "Nordic", "column": "region"}]}),
    "Which value of": '<think>{"number": 0}</think>{"number": 1}',
    "Split the question": json.dumps({"steps": STEPS}),
    "Query 2": lambda r: (
        '{"query": 2, "columns": [2]}'
        if "Which query" in r.messages[-1]["content"]
        else '{"answered": true, "follow_up": ""}'
    ),
    "Does the last result": '{"answered": false, "follow_up": "Sum them."}',
    "Next: Sum them.": "select region, sum(amount) / 3 from t where region = 'Nordics' group by region",
    "Steps:": "select amount from t where region = 'Nordics'",
    "Answer Format": '<think>10 and 30</think><answer>{"answer": ["40"]}</answer>',
}


def ask_thoroughly(con, model, table="orders", question=QUESTION, **settings):
    return Service(load_settings(effort="thorough", **settings), model).ask(
        Database(con), [table], question, use_cache=False
    )


def find_requests(model, fragment):
    return [request for request in model.requests if fragment in request.messages[-1]["content"]]


def test_every_stage_feeds_the_next(con):
    con.execute("COMMENT ON COLUMN orders.region IS 'the user knows best'")
    model = ScriptedModel(SCRIPT)
    trace = ask_thoroughly(con, model, without="thinking")
    greedy, samples = find_requests(model, "Steps:")
    prompt = greedy.messages[-1]["content"]
    assert "amount: number -- money spent" in prompt
    assert "the user knows best" in prompt
    assert "customer" not in prompt
    assert "Steps: 1. Add up the spending (amount)" in prompt
    assert "1. 'Nordics'" in find_requests(model, "Which value of")[0].messages[-1]["content"]
    assert greedy.n + samples.n == trace.selection.candidate.votes == 5
    assert trace.answer.value == 40 / 3 == con.execute(trace.answer.sql).fetchall()[0][0]


def test_descriptions_are_written_once(con):
    model = ScriptedModel(SCRIPT)
    ask_thoroughly(con, model)
    ask_thoroughly(con, model)
    assert len(find_requests(model, "Describe the table")) == 1


@pytest.mark.parametrize(
    ("stage", "fragment"),
    [("describe", "Describe the table"), ("parse", "Then list the names"), ("link", "Which value of"), ("refine", "Steps:"),
     ("reflect", "Does the last result"), ("summary", "Which query answers"), ("thinking", "Answer Format"), ("programs", "Q: ")],
)  # fmt: skip
def test_each_stage_can_be_switched_off(con, stage, fragment):
    model = ScriptedModel(SCRIPT)
    assert ask_thoroughly(con, model, without=stage).answer.value is not None
    assert not find_requests(model, fragment)


def test_the_loop_ends_after_five_rounds(con):
    counter = iter(range(100))
    model = ScriptedModel(
        {
            "Does the last": '{"answered": false, "follow_up": "More."}',
            "Q: ": lambda _: f"select max(id) + {next(counter)} from t",
        }
    )
    origins = [candidate.origin for candidate in ask_thoroughly(con, model, without="vote,thinking").candidates]
    assert origins == ["greedy", "refined", *["follow-up"] * 4]


def test_overlap_is_the_longest_common_subsequence():
    assert compute_lcs_overlap("Mr Harari", "Yuval Noah Harari") == 7 / 9


def test_rollouts_use_the_papers_prompt_and_settings(con):
    model = ScriptedModel(SCRIPT)
    answer = ask_thoroughly(con, model, without="programs").answer
    [request] = model.requests
    assert (request.n, request.temperature, request.top_p, request.think) == (8, 0.6, 0.95, True)
    assert (
        "Table Title: orders\nTable Content:\n| id | region | customer | amount |\n| --- | --- | --- | --- |\n| 1 | Nordics |"
        in model.prompts
    )
    assert (answer.value, answer.kind, answer.sql) == (40, "number", None)


def test_two_paths_that_agree_are_surer_and_each_may_have_its_own_model(con):
    programs = ScriptedModel({"Q: ": "select sum(amount) from t where region = 'Nordics'"}, concurrency=4)
    answers = []
    for thought in ("40.0", "41"):
        reasoning_model = ScriptedModel({"": f'<answer>{{"answer": ["{thought}"]}}</answer>'}, concurrency=4)
        answers.append(
            Service(load_settings(), programs, reasoning_model)
            .ask(Database(con), ["orders"], QUESTION, use_cache=False)
            .answer
        )
    assert not find_requests(programs, "Answer Format")
    assert answers[0].sql is not None
    assert answers[0].confidence > answers[1].confidence + 0.1


def test_a_large_table_is_read_in_focus_or_through_a_program_and_never_cut_short(con):
    con.execute(
        "CREATE TABLE big AS SELECT range AS amount, if(range < 3, 'Nordics', 'Rest') AS region, 'x' AS filler FROM range(9000)"
    )
    model = ScriptedModel(
        {"Table Content": '<answer>["3"]</answer>', "": "<think>sum</think><answer>select sum(amount) from t</answer>"}
    )
    assert ask_thoroughly(con, model, "big", "What is the amount of Nordics?", without="programs").answer.value == 3
    assert model.prompts.count("| Nordics |") == 3
    assert "filler" not in model.prompts
    answer = ask_thoroughly(con, model, "big", "What is the total amount?", without="programs").answer
    assert "Table Content" not in model.requests[-1].messages[-1]["content"]
    assert (answer.value, answer.sql) == (sum(range(9000)), "SELECT sum(amount) AS total_amount FROM big")


@pytest.mark.parametrize(
    ("reply", "cells"),
    [
        (
            '<think>{"answer": ["no"]}</think>\n```json\n{"answer": ["北京", "007", "1,200.5"]}\n```',
            ["北京", "007", 1200.5],
        ),
        ('<answer>{"answer": ["1"]}</answer> or rather <answer>{"answer": "Yes"}</answer>', [True]),
        ('<think>so {"answer": ["3"]}', None),
        ("<answer>three</answer>", None),
        ('<answer>{"answer": []}</answer>', None),
    ],
)
def test_parse_answer(reply, cells):
    result = parse_answer(reply)
    assert (result and result.cells) == cells


@given(st.text(), st.lists(st.integers(-(10**20), 10**20), min_size=1, max_size=4))
def test_no_reasoning_changes_the_answer_or_the_query_after_it(reasoning, items):
    assert (
        parse_answer(
            f"<think>{reasoning}</think><answer>{json.dumps({'answer': list(map(str, items))})}</answer>"
        ).cells
        == items
    )
    assert (
        extract_sql(f"<think>{reasoning}</think>Sure:\n```sql\nselect {items[0]} from t\n```")
        == f"select {items[0]} from t"
    )


def test_samples_that_refinement_draws_again_vote_once(con):
    model = ScriptedModel({"Q: ": "select sum(amount) from t"}, concurrency=4)
    trace = ask_thoroughly(con, model, without="thinking")
    assert len(trace.selection.groups[0].votes) == 5
