"""Select one answer from the scored candidates, and compute the probability that it is correct."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from tabql.core.candidate import (
    DRAFT_ORIGIN,
    Candidate,
    Outcome,
    ScoredCandidate,
    get_messages,
    get_result,
    have_same_answer,
)
from tabql.core.result import Result
from tabql.scoring.calibration import Calibration
from tabql.scoring.ranking import Group, Vote, group_votes, rank_groups
from tabql.utils.text import truncate_text

WARNING_CONFIDENCE_CAP = 0.49
_DEFAULT_TOKEN_CONFIDENCE = 0.8


@dataclass(frozen=True)
class Selection:
    """The outcome that answers a question, before `min_confidence` decides its status."""

    outcome: Outcome
    probability: float = 0.0
    """The calibration's estimate, before the cap in `confidence`."""
    failed_checks: tuple[str, ...] = ()
    runner_up: str | None = None
    """The text of the best other result."""
    edit: str | None = None
    """How a variant or a rewrite differs from the model's query."""
    is_verified: bool = False
    candidate: Candidate | None = None
    """None, like `groups` and `features`, if no model was called."""
    groups: tuple[Group[ScoredCandidate], ...] = ()
    features: dict[str, float] = field(default_factory=dict)

    @property
    def result(self) -> Result | None:
        return get_result(self.outcome)

    @property
    def confidence(self) -> float:
        """`probability`, capped if the outcome has a warning, is an edit by tabql, or may use a substitute column."""
        warnings, _ = get_messages(self.outcome)
        is_capped = warnings or self.edit or "lacking_column" in self.failed_checks
        return min(self.probability, WARNING_CONFIDENCE_CAP) if is_capped else self.probability


def select_candidate(
    scored: Sequence[ScoredCandidate], calibration: Calibration, use_verifier: bool = True
) -> Selection | None:
    """Return None if no candidate is valid."""
    groups = rank_groups(group_candidates(scored, calibration, use_verifier), calibration.ranking_weights)
    if not groups:
        return None
    winners = [vote.item for vote in groups[0].votes]
    # A query can be shown and executed again, so it represents its group.
    best = next((item for item in winners if item.candidate.is_executed), winners[0])
    other_results = (group.votes[0].item.candidate.result for group in groups[1:])
    features = _extract_selection_features(groups)
    return Selection(
        best.candidate.outcome,
        calibrate_confidence(features, calibration),
        best.failed_checks,
        runner_up=next((truncate_text(result.text, 80) for result in other_results if result), None),
        edit=best.candidate.edit,
        candidate=best.candidate,
        groups=tuple(groups),
        features=features,
    )


def calibrate_confidence(features: dict[str, float], calibration: Calibration) -> float:
    return min(calibration.confidence_model.compute_probability(features), calibration.max_confidence)


def group_candidates(
    scored: Sequence[ScoredCandidate], calibration: Calibration, use_verifier: bool = True
) -> list[list[Vote[ScoredCandidate]]]:
    votes = []
    for item in scored:
        if item.candidate.is_valid:
            weight = calibration.thinking_weight if item.candidate.path == "thinking" else 1.0
            weight *= item.verifier_score if use_verifier else 1.0
            votes += [Vote(item, compute_token_confidence(item.candidate) * weight, weight)] * item.candidate.votes
    return group_votes(votes, lambda first, second: have_same_answer(first.candidate, second.candidate))


def compute_token_confidence(candidate: Candidate) -> float:
    """Line 4 of STaR's Algorithm 1."""
    logprob, entropy = candidate.completion.logprob, candidate.completion.entropy
    return _DEFAULT_TOKEN_CONFIDENCE if logprob is None or entropy is None else math.exp(logprob) * (1 - entropy)


def _extract_selection_features(groups: Sequence[Group[ScoredCandidate]]) -> dict[str, float]:
    winners = [vote.item.candidate for vote in groups[0].votes]
    losers = [vote.item for group in groups[1:] for vote in group.votes]
    weights = [sum(vote.weight for vote in group.votes) for group in groups]
    voters = (*winners, *(item.candidate for item in losers))
    rollout_wins = [candidate in winners for candidate in voters if candidate.path == "thinking"]
    has_both_paths = rollout_wins and any(candidate.path == "program" for candidate in winners)
    return {
        "soundness": max(vote.item.logit for vote in groups[0].votes),
        "share": weights[0] / sum(weights) if sum(weights) else 0.0,
        "rival": max((item.verifier_score for item in losers), default=0.0),
        "programs": math.log(max(1, len({candidate.query.program for candidate in winners if candidate.query}))),
        "both_models": len({candidate.origin == DRAFT_ORIGIN for candidate in winners}) - 1,
        "both_paths": sum(rollout_wins) / len(rollout_wins) if has_both_paths else 0.0,
    }
