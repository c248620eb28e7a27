"""Fit the verifier, the ranking weights and the confidence model to labelled questions."""

import math
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from tabql.core.candidate import Candidate, ScoredCandidate
from tabql.core.errors import InputError
from tabql.evaluation.judge import judge_candidate
from tabql.evaluation.trials import Trial
from tabql.scoring.calibration import Calibration, LogisticModel
from tabql.scoring.ranking import rank_groups
from tabql.scoring.selection import Selection, calibrate_confidence, group_candidates, select_candidate
from tabql.scoring.verifier import FeatureVerifier

MIN_QUESTIONS = 20
FOLD_COUNT = 5
_L2_PENALTY = 2.0
"""On the distance from the prior's weights, so that a fit to few questions stays near them."""
_DISTANCE_PENALTY = 4.0
"""In questions won per unit of distance. Among so many grid points, some win a question or two by chance."""
_RANKING_WEIGHT_GRID = [(a / 20, b / 20, (20 - a - b) / 20) for a in range(21) for b in range(21 - a)]
_THINKING_WEIGHT_GRID = (0.0, 0.1, 0.25, 0.5, 1.0, 2.0)

LabelledSelection = tuple[Selection, bool]


@dataclass(frozen=True)
class LabelledQuestion:
    group: str
    labels: dict[Candidate, bool]
    """Whether each valid candidate is correct."""
    features: dict[Candidate, dict[str, float]]

    def score_candidates(self, calibration: Calibration) -> list[ScoredCandidate]:
        verifier = FeatureVerifier(calibration.verifier_model)
        return [verifier.score_features(candidate, self.features[candidate]) for candidate in self.labels]


@dataclass(frozen=True)
class FitResult:
    calibration: Calibration
    confidences: list[float]
    """Cross-validated: each comes from a fit that excluded its question's fold."""
    labels: list[bool]


def label_candidates(trial: Trial) -> LabelledQuestion:
    return LabelledQuestion(
        trial.case.group,
        {
            candidate: judge_candidate(trial.case, candidate)
            for candidate in trial.trace.candidates
            if candidate.is_valid
        },
        {item.candidate: item.features for item in trial.trace.scored},
    )


def fit_calibration(questions: Sequence[LabelledQuestion], prior: Calibration, model: str, effort: str) -> FitResult:
    questions = [question for question in questions if question.labels]
    if len(questions) < MIN_QUESTIONS:
        raise InputError(
            f"Calibration needs {MIN_QUESTIONS} questions that the model answers, and has {len(questions)}."
        )
    folds = _split_folds(questions)
    training_sets = [[question for other in folds if other is not fold for question in other] for fold in folds]
    # The later steps are fitted on out-of-fold verifier scores.
    fold_calibrations = [
        prior.model_copy(update={"verifier_model": _fit_verifier(training_set, prior)})
        for training_set in training_sets
    ]
    weights = _search_weights(folds, fold_calibrations, prior)
    selection_folds = [
        [_label_selection(question, calibration.model_copy(update=weights)) for question in fold]
        for fold, calibration in zip(folds, fold_calibrations, strict=True)
    ]
    max_confidence = max(prior.max_confidence, 1 - 3 / len(questions))  # The rule of three.
    calibration = Calibration(
        model=model,
        effort=effort,
        questions=len(questions),
        ranker=_fit_verifier(questions, prior),
        calibration=_fit_confidence_model([pair for fold in selection_folds for pair in fold], prior),
        ceiling=round(max_confidence, 4),
    )
    confidences, labels = _cross_validate(selection_folds, prior.model_copy(update={"max_confidence": max_confidence}))
    return FitResult(calibration.model_copy(update=weights), confidences, labels)


def _split_folds(questions: Sequence[LabelledQuestion]) -> list[list[LabelledQuestion]]:
    """Split by table, or by question if there are fewer tables than folds."""
    groups = sorted({question.group for question in questions})
    random.Random(0).shuffle(groups)
    if len(groups) < FOLD_COUNT:
        return [list(questions[index::FOLD_COUNT]) for index in range(FOLD_COUNT)]
    fold_indexes = {group: index % FOLD_COUNT for index, group in enumerate(groups)}
    return [[question for question in questions if fold_indexes[question.group] == i] for i in range(FOLD_COUNT)]


def _label_selection(question: LabelledQuestion, calibration: Calibration) -> LabelledSelection:
    selection = select_candidate(question.score_candidates(calibration), calibration)
    assert selection and selection.candidate
    return selection, question.labels[selection.candidate]


def _cross_validate(folds: list[list[LabelledSelection]], prior: Calibration) -> tuple[list[float], list[bool]]:
    confidences, labels = [], []
    for fold in folds:
        training_set = [pair for other in folds if other is not fold for pair in other]
        calibration = prior.model_copy(update={"confidence_model": _fit_confidence_model(training_set, prior)})
        for selection, label in fold:
            if selection.result:
                probability = calibrate_confidence(selection.features, calibration)
                confidences.append(replace(selection, probability=probability).confidence)
                labels.append(label)
    return confidences, labels


def _fit_verifier(questions: Sequence[LabelledQuestion], prior: Calibration) -> LogisticModel:
    # The candidates of one question are correlated, so each is down-weighted.
    rows = [
        (question.features[candidate], label, 1 / math.sqrt(len(question.labels)))
        for question in questions
        for candidate, label in question.labels.items()
    ]
    return fit_logistic_model(rows, prior.verifier_model)


def _fit_confidence_model(selections: Sequence[LabelledSelection], prior: Calibration) -> LogisticModel:
    rows = [(selection.features, label, 1.0) for selection, label in selections if selection.result]
    return fit_logistic_model(rows, prior.confidence_model)


def fit_logistic_model(rows: Sequence[tuple[Mapping[str, float], bool, float]], prior: LogisticModel) -> LogisticModel:
    """Fit to rows of features, label and sample weight, with a Gaussian prior centred on the weights of `prior`."""
    names = sorted({*prior.weights, *(name for features, _, _ in rows for name in features)})
    inputs = np.array([[1.0, *(features.get(name, 0.0) for name in names)] for features, _, _ in rows])
    inputs = inputs.reshape(-1, len(names) + 1)
    labels, sample_weights = np.array([row[1] for row in rows], float), np.array([row[2] for row in rows])
    prior_weights = np.array([prior.bias, *(prior.weights.get(name, 0.0) for name in names)])

    def compute_loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logits, offset = inputs @ weights, weights - prior_weights
        loss = sample_weights @ (np.logaddexp(0, logits) - labels * logits) + _L2_PENALTY / 2 * offset @ offset
        return loss, inputs.T @ (sample_weights * (expit(logits) - labels)) + _L2_PENALTY * offset

    bias, *weights = minimize(compute_loss_and_gradient, prior_weights, jac=True, method="L-BFGS-B").x.round(3).tolist()
    return LogisticModel(bias=bias, weights=dict(zip(names, weights, strict=True)))


def _search_weights(
    folds: list[list[LabelledQuestion]], fold_calibrations: list[Calibration], prior: Calibration
) -> dict[str, object]:
    """Grid search, as in the STaR paper. Any distance from `prior` is penalized, except a lower `thinking_weight`."""
    has_thinking = any(c.path == "thinking" for fold in folds for question in fold for c in question.labels)
    # The weights matter only for a question that has both correct and incorrect candidates.
    contested = [
        (question, question.score_candidates(calibration), calibration)
        for fold, calibration in zip(folds, fold_calibrations, strict=True)
        for question in fold
        if len(set(question.labels.values())) > 1
    ]
    groups_by_weight = {
        weight: [
            (question, group_candidates(scored, calibration.model_copy(update={"thinking_weight": weight})))
            for question, scored, calibration in contested
        ]
        for weight in (_THINKING_WEIGHT_GRID if has_thinking else [prior.thinking_weight])
    }

    def compute_objective(point: tuple[float, tuple[float, float, float]]) -> float:
        thinking_weight, ranking_weights = point
        win_count = sum(
            question.labels[rank_groups(groups, ranking_weights)[0].votes[0].item.candidate]
            for question, groups in groups_by_weight[thinking_weight]
        )
        distance = math.dist(ranking_weights, prior.ranking_weights)
        distance += max(thinking_weight - prior.thinking_weight, 0) / 3
        return win_count - _DISTANCE_PENALTY * distance - thinking_weight / 100

    thinking_weight, ranking_weights = max(product(groups_by_weight, _RANKING_WEIGHT_GRID), key=compute_objective)
    return {"thinking_weight": thinking_weight, "ranking_weights": ranking_weights}
