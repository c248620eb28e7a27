from decimal import Decimal

import pytest

from tabql.batch.cases import Case
from tabql.core.result import Result
from tabql.evaluation.scoring import is_correct

MIDNIGHT, NOON = "2020-01-02 00:00:00", "2020-01-02 12:00:00"
ONE_COLUMN = {"answer_columns": 1}
OFFICIAL_RULES = [
    ("databench", "number", [], {"answer_raw": "2.749"}, [2.741], [2.75]),
    ("databench", "boolean", [], {"answer_raw": "True"}, [True], [1]),
    ("databench", "category", [], {"answer_raw": MIDNIGHT}, ["2020-01-02"], ["2020-01-03"]),
    ("databench", "list[category]", [], {"answer_raw": "['a', 'B']"}, ["B", "a"], ["a", "b"]),
    ("databench", "list[number]", [], {"answer_raw": "[5.0, 5.0]"}, [5, 5], [5]),
    ("wtq", "all", ["Málaga", "2,000"], {}, [2000, '"malaga" (city)'], ["Málaga"]),
    ("wtq", "all", ["March 3, 2001"], {}, ["2001-03-03"], ["2001-03-04"]),
    ("hitab", "all", ["a", "1.5"], {}, ["A", 1.500001], [1.5, "a"]),
    ("finqa", "all", ["0.14286"], {}, [1 / 7], [14.286]),
    ("tabfact", "all", ["False"], {}, [False], [0]),
    ("tabmwp", "all", ["2/3"], {"unit": "kg"}, ["0.667 kg"], [0.66]),
    ("tabmwp", "all", ["nonlinear"], {"choices": ["linear", "nonlinear"]}, ["Non-linear"], ["linear"]),
    ("spider", "all", ["1", "1", "x"], ONE_COLUMN, ["x", 1, 1.0], ["x", "x", 1]),
    ("spider", "all", ["5551234567"], ONE_COLUMN, [5551234567.0], [5551234568]),
    ("own", "all", ["3.14", "b"], {}, ["B", 3.14159], ["b", 3.15]),
]
DECIMALS = [
    ("databench", "number", [], {"answer_raw": "0.0"}, [Decimal("0E-10")], [Decimal("0.01")]),
    ("databench", "number", [], {"answer_raw": "0.0"}, [Decimal("0.00001")], [Decimal("1.00001")]),
    ("databench", "category", [], {"answer_raw": "1.5"}, [Decimal("1.50")], [Decimal("1.51")]),
    ("spider", "all", ["1.5"], ONE_COLUMN, [Decimal("1.500")], [Decimal("1.501")]),
    *(
        (name, "all", ["1.5"], {}, [Decimal("1.50")], [Decimal("1.60")])
        for name in ("wtq", "hitab", "finqa", "tabmwp", "own")
    ),
]
TIMESTAMPS = [
    ("databench", "list[category]", [], {"answer_raw": "['2020-01-02']"}, [MIDNIGHT], ["2020-01-03 00:00:00"]),
    ("wtq", "all", ["January 2, 2020"], {}, [MIDNIGHT], [NOON]),
    ("spider", "all", [f"{MIDNIGHT}.000"], ONE_COLUMN, [MIDNIGHT], [NOON]),
    ("own", "all", [f"{MIDNIGHT}+00:00"], {}, ["2020-01-02"], [NOON]),
    *((name, "all", ["2020-01-02"], {}, [MIDNIGHT], [NOON]) for name in ("hitab", "finqa", "tabmwp", "own")),
]
UNCONVERTED_TEXT = [
    ("databench", "number", [], {"answer_raw": "1200.5"}, ["$1,200.50"], ["$1,200"]),
    ("databench", "category", [], {"answer_raw": "007"}, ["007"], [7]),
    ("databench", "boolean", [], {"answer_raw": "False"}, ["N"], ["Y"]),
    ("wtq", "all", ["17 years"], {}, ["17 years"], ["17 days"]),
    ("spider", "all", ["1,200"], ONE_COLUMN, ["1,200"], ["1,201"]),
    *((name, "all", ["1200"], {}, ["$1,200"], ["$1.200"]) for name in ("wtq", "hitab", "finqa", "tabmwp", "own")),
]


@pytest.mark.parametrize(
    ("set_name", "answer_type", "gold", "record", "correct_items", "incorrect_items"),
    OFFICIAL_RULES + DECIMALS + TIMESTAMPS + UNCONVERTED_TEXT,
)
def test_scoring_rule(set_name, answer_type, gold, record, correct_items, incorrect_items):
    case = Case("1", "?", (), tuple(gold), set=set_name, type=answer_type, record=record)
    assert is_correct(case, Result.from_items(correct_items))
    assert not is_correct(case, Result.from_items(incorrect_items))
    assert not is_correct(case, None)


def test_the_values_of_an_own_table_must_share_their_rows():
    case = Case("1", "?", (), ("a", "1.25", "b", "2"), record={"answer_columns": 2})
    assert is_correct(case, Result(("n", "key"), ((2, "b"), (1.2501, "a"))))
    assert not is_correct(case, Result(("key", "n"), (("a", 2), ("b", 1.25))))
