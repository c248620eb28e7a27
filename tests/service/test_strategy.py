import pytest
from scripted import ScriptedModel, make_completion

from tabql.core.settings import load_settings
from tabql.database.connection import Database
from tabql.scoring.calibration import load_generic_calibration
from tabql.service.service import Service

QUESTION, CORRECT_SQL = "What is the total amount in Nordics?", "select sum(amount) from t where region = 'Nordics'"


def ask_with_draft(con, reply, *, main_reply=CORRECT_SQL, is_calibrated=True, **settings):
    model, draft_model = ScriptedModel({"": main_reply}), ScriptedModel({"": reply})
    service = Service(load_settings(effort="fast", **settings), model, draft_model=draft_model)
    service.calibrations["fast"] = calibration = load_generic_calibration()
    if is_calibrated:
        calibration.verifier_model.weights["scout"] = 0.0
    return service.ask(Database(con), ["orders"], QUESTION), len(draft_model.requests), len(model.requests)


def test_high_scoring_draft_skips_the_main_model(con):
    trace, *requests = ask_with_draft(con, CORRECT_SQL)
    assert (trace.answer.value, requests) == (40, [1, 0])


@pytest.mark.parametrize("reply", ["select sum(amount) from t", "select nonsense from", "none: amount"])
def test_failing_or_abstaining_draft_is_overruled(con, reply):
    trace, *requests = ask_with_draft(con, reply)
    assert (trace.answer.value, requests) == (40, [1, 1])


def test_low_probability_draft_is_checked_and_agreement_is_a_feature(con):
    trace, *requests = ask_with_draft(con, make_completion(CORRECT_SQL, probability=0.01))
    assert (trace.selection.features["both_models"], requests) == (1, [1, 1])


@pytest.mark.parametrize("options", [{"is_calibrated": False}, {"without": "scout"}])
def test_draft_model_runs_only_if_calibrated_and_enabled(con, options):
    assert ask_with_draft(con, CORRECT_SQL, **options)[1:] == (0, 1)


def test_draft_does_not_answer_when_the_main_model_abstains(con):
    assert ask_with_draft(con, "select sum(id) from t", main_reply="none: amount")[0].answer.status == "unanswerable"


def test_no_attempt_starts_after_the_time_budget(con):
    model = ScriptedModel({"": "select nope from t"})
    trace = Service(load_settings(time_budget=1e-9), model).ask(Database(con), ["orders"], QUESTION)
    assert (trace.answer.status, len(model.requests)) == ("failed", 1)
