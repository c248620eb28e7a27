import random

import pytest
from scripted import make_completion

from tabql.core.candidate import Candidate, DirectAnswer
from tabql.core.result import Result
from tabql.evaluation.calibration_fit import LabelledQuestion, fit_calibration
from tabql.scoring.calibration import load_generic_calibration
from tabql.scoring.selection import select_candidate

ACCURACY_BY_CHECK_FAILURE = {False: 0.9, True: 0.3}


def make_candidate(path, answer, probability=0.9):
    outcome = DirectAnswer(Result.from_items([answer]))
    return Candidate(path, "test", "scripted", make_completion(answer, probability), outcome)


def test_the_fit_recovers_probabilities_and_discounts_incorrect_rollouts():
    generator = random.Random(0)

    def make_question(index, fails_check):
        program, rollouts = make_candidate("program", "a"), [make_candidate("thinking", "b", 0.99) for _ in range(8)]
        labels = {program: generator.random() < ACCURACY_BY_CHECK_FAILURE[fails_check]} | dict.fromkeys(rollouts, False)
        features = {program: {"unused_number": fails_check}} | {rollout: {"thinking": 1} for rollout in rollouts}
        return LabelledQuestion(str(index % 30), labels, features)

    questions = [make_question(index, generator.random() < 0.4) for index in range(200)]
    calibration = fit_calibration(questions, load_generic_calibration(), "scripted", "thorough").calibration
    for fails_check, accuracy in ACCURACY_BY_CHECK_FAILURE.items():
        selection = select_candidate(make_question(0, fails_check).score_candidates(calibration), calibration)
        assert selection.candidate.path == "program"
        assert selection.confidence == pytest.approx(accuracy, abs=0.1)
