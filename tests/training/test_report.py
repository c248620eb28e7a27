from tabql.training.report import format_comparison


def test_a_regression_is_reported():
    before, after = ({"accuracy": accuracy, "by_type": {}, "questions": 9} for accuracy in (0.5, 0.4))
    assert "WORSE" in format_comparison(before, after)
