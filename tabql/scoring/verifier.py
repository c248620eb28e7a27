"""Estimate whether each candidate answers the question."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from tabql.core.candidate import Candidate, ScoredCandidate
from tabql.linking.context import Context
from tabql.scoring.calibration import LogisticModel
from tabql.scoring.features import extract_features


class Verifier(Protocol):
    def score_candidates(self, context: Context, candidates: Sequence[Candidate]) -> list[ScoredCandidate]:
        """Return one entry for each of `candidates`, in order."""


@dataclass(frozen=True)
class FeatureVerifier:
    """Logistic regression over the features of `tabql.scoring.features`."""

    model: LogisticModel

    def score_candidates(self, context: Context, candidates: Sequence[Candidate]) -> list[ScoredCandidate]:
        return [self.score_features(candidate, extract_features(candidate, context)) for candidate in candidates]

    def score_features(self, candidate: Candidate, features: dict[str, float]) -> ScoredCandidate:
        return ScoredCandidate(candidate, features, self.model.compute_logit(features))
