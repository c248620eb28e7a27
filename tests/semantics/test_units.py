import pytest


@pytest.fixture(autouse=True)
def teach_cents(open_teacher):
    open_teacher("sales").set_unit("fee_cents", "cents", "euros", 100)


def test_the_model_sees_only_the_unit_that_the_question_needs(ask_shop, model):
    answer = ask_shop("What is the total fee?", "select sum(fee_euros) from t", ["sales"])
    assert (answer.value, answer.status) == (47.5, "answered")
    assert "fee_euros" in model.prompts and "fee_cents" not in model.prompts
    model.requests.clear()
    answer = ask_shop("What is the total fee in cents?", "select sum(fee_cents) from t", ["sales"])
    assert (answer.value, answer.status) == (4750, "answered")
    assert "fee_euros" not in model.prompts
    assert ask_shop("Total fee in cents?", "select sum(fee_euros) from t", ["sales"]).status == "unsure"


@pytest.mark.parametrize(
    ("sql", "has_warning"),
    [
        ("select sum(fee_cents) from t", True),
        ("select sum(fee_cents) / 10 from t", True),
        ("select count(*) from t where fee_cents > 10", True),
        ("select count(*) filter (where fee_cents > 10) from t", True),
        ("select count(case when fee_cents > 10 then 1 end) from t", True),
        ("select max(total) from (select sum(fee_cents) as total from t)", True),
        ("select sum(fee_cents) / 100.0 from t", False),
        ("select sum(0.01 * fee_cents) from t", False),
        ("select count(*) from t where fee_cents > 10 * 100 and fee_cents <> 0", False),
        ("select id from t order by fee_cents desc limit 1", False),
        ("select max(fee_cents) / sum(fee_cents) from t", False),
        ("select total / 100 from (select sum(fee_cents) as total from t)", False),
        ("select count(*) from t where fee_cents > (select avg(fee_cents) from t)", False),
    ],
)
def test_a_result_in_the_stored_unit_is_unsure(ask_shop, sql, has_warning):
    answer = ask_shop("What about the fee in euros?", sql, ["sales"])
    assert ("without converting to euros" in (answer.reason or "")) == has_warning
    assert answer.status == "unsure" or not has_warning
