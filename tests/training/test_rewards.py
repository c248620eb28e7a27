import json

import pytest
from scripted import make_completion

from tabql.batch.staging import stage_tables
from tabql.core.candidate import Abstention, Candidate, DirectAnswer
from tabql.core.result import Result
from tabql.training.rewards import compute_reward
from tabql.training.rollout_task import RolloutTask


@pytest.mark.parametrize(
    ("items", "has_tags", "expected"),
    [
        (["a", "b"], True, 1),
        (["a", "b"], False, 0.8),
        (["a"], True, 0.5),
        (["x"], True, 0.2),
        (list("abcdefgh"), True, 0),
    ],
)
def test_reward_of_a_direct_answer(make_case, items, has_tags, expected):
    text = json.dumps({"answer": items})
    completion = make_completion(f"<think>so</think><answer>{text}</answer>" if has_tags else text)
    candidate = Candidate("thinking", "rollout", "scripted", completion, DirectAnswer(Result.from_items(items)))
    assert compute_reward(make_case("?", ["a", "b"]), candidate) == pytest.approx(expected)


def test_an_abstention_is_rewarded_only_for_an_unanswerable_question(make_case):
    candidate = Candidate("program", "sample", "scripted", make_completion("none: salary"), Abstention("salary"))
    assert compute_reward(make_case("?", ["a"]), candidate) == 0
    assert compute_reward(make_case("?", is_answerable=False), candidate) == 1


@pytest.mark.parametrize(
    ("answer", "sql", "expected"),
    [
        ("5", "select price from t where item = 'ink'", 1),
        ("5", "select price from t where item = 'INK'", 0.2),
        ("2", "select count(*) from t where item <> 'INK'", 1),
        ("5", "select max(prices) from t", 0),
    ],
)
def test_a_query_is_rewarded_as_written(make_case, service, answer, sql, expected):
    case = make_case("What is the price?", [answer])
    with stage_tables(case) as database:
        candidate = RolloutTask(service, case, database, "program").build_candidate(make_completion(sql))
    assert compute_reward(case, candidate) == pytest.approx(expected)
