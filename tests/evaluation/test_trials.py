import json

import pytest

from tabql.batch.runner import Runner
from tabql.evaluation.load import load_cases
from tabql.evaluation.trials import evaluate_case

GRID = {"id": "s/shop", "title": "shop", "database": "s", "header": ["item"], "rows": [["pen"], ["ink"]]}
GOLD_SQL = "SELECT count(item) FROM shop"


def evaluate_directory(service, directory):
    [record] = Runner(service).map(evaluate_case, load_cases(directory))
    return record


def get_last_turns(model):
    return [message["content"] for message in model.requests[-1].messages[-3:]]


@pytest.fixture
def write_spider_set(tmp_path):
    def write_spider_set(**fields):
        directory = tmp_path / "spider"
        directory.mkdir()
        record = {"id": "1", "table": "s/shop", "tables": ["s/shop"], "database": "s", "sql": GOLD_SQL}
        record |= {"question": "How many of them?", "answer": ["2"], "answer_columns": 1}
        (directory / "questions.jsonl").write_text(json.dumps(record | fields))
        (directory / "tables.jsonl").write_text(json.dumps(GRID))
        return directory

    return write_spider_set


def test_evidence_reaches_the_prompt(service, model, write_spider_set):
    assert evaluate_directory(service, write_spider_set(evidence="Each row is one product."))["right"]
    assert "Each row is one product." in model.prompts


def test_a_follow_up_builds_on_tabqls_own_earlier_answers(service, model, write_spider_set):
    model.script |= {"Which items": "select item from t", "Sort": "select item from t order by item"}
    directory = write_spider_set(previous=["Which items?", "Sort them."], previous_sql="SELECT 'gold' FROM shop")
    assert evaluate_directory(service, directory)["right"]
    earlier_question, earlier_sql, question = get_last_turns(model)
    assert earlier_question.endswith("Q: Which items? Sort them.")
    assert earlier_sql == "select item from t order by item"
    assert question.startswith("Q: How many of them?")
    assert "'gold'" not in model.prompts


def test_an_own_questions_previous_sql_is_shown_with_the_prompts_names(service, model, tmp_path):
    (tmp_path / "shop.csv").write_text("Item Name,price\npen,2\nink,5\n")
    record = {"table": "shop.csv", "question": "How many of them?", "answer": 2, "previous": "Which items?"}
    (tmp_path / "questions.jsonl").write_text(json.dumps(record | {"previous_sql": 'SELECT "Item Name" FROM shop'}))
    assert evaluate_directory(service, tmp_path)["right"]
    assert get_last_turns(model)[1] == "select item_name from t"
    assert all("How many of them?" in request.messages[-1]["content"] for request in model.requests)
