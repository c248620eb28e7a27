"""The business test set in benchmarks/business is well formed and frozen."""

import hashlib
import json
from collections import Counter
from decimal import Decimal
from pathlib import Path

import duckdb
import pytest

SET_DIRECTORY = Path(__file__).resolve().parent.parent / "benchmarks" / "business"
# Scores are comparable only while this digest is unchanged. Do not update it to make a test pass.
EXPECTED_DIGEST = "7ae2477e8727a60e17c429eeb309091c55368f9722cf2cbc8374fb4c11719956"
MAX_RESULT_CELLS = 200
MIN_QUESTIONS_PER_KIND = 10


@pytest.fixture(scope="module")
def questions():
    return [json.loads(line) for line in (SET_DIRECTORY / "questions.jsonl").read_text("utf-8").splitlines()]


@pytest.fixture(scope="module")
def scripts():
    """Each warehouse's SQL script, keyed by the questions' `database` value."""
    return {f"databases/{path.stem}.duckdb": path.read_text("utf-8") for path in SET_DIRECTORY.glob("*.sql")}


@pytest.fixture(scope="module")
def connections(scripts):
    connections = {database: duckdb.connect(config={"threads": 1}) for database in scripts}
    for database, connection in connections.items():
        connection.execute(scripts[database])
    yield connections
    for connection in connections.values():
        connection.close()


@pytest.fixture(scope="module")
def gold_results(questions, connections):
    """The rows of every `sql` and `previous_sql`, keyed by question id and field name."""
    return {
        f"{question['id']}.{field}": connections[question["database"]].execute(question[field]).fetchall()
        for question in questions
        for field in ("sql", "previous_sql")
        if field in question
    }


def format_cell(cell):
    """Format numbers to 12 significant digits, so that the digest does not depend on their SQL type."""
    return f"{float(cell):.12g}" if isinstance(cell, (int, float, Decimal)) else str(cell)


def test_questions_are_well_formed(questions, scripts):
    assert len({question["id"] for question in questions}) == len(questions)
    assert min(Counter(question["type"] for question in questions).values()) >= MIN_QUESTIONS_PER_KIND
    assert {question["database"] for question in questions} == set(scripts)
    for question in questions:
        is_unanswerable = question["type"] == "unanswerable"
        is_follow_up = question["type"] == "follow_up"
        assert ("answer" in question) == ("sql" not in question) == is_unanswerable, question["id"]
        assert ("previous" in question) == ("previous_sql" in question) == is_follow_up, question["id"]


def test_gold_results_are_non_empty_and_small(gold_results):
    for query_id, rows in gold_results.items():
        cells = [cell for row in rows for cell in row]
        assert 0 < len(cells) <= MAX_RESULT_CELLS, query_id
        assert None not in cells, query_id


def test_set_is_frozen(questions, scripts, gold_results):
    results = {
        query_id: sorted([format_cell(cell) for cell in row] for row in rows) for query_id, rows in gold_results.items()
    }
    content = json.dumps([questions, scripts, results], sort_keys=True)
    assert hashlib.sha256(content.encode()).hexdigest() == EXPECTED_DIGEST
