"""STaR's Algorithm 1: group answers by meaning, and rank by consistency and confidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")
PAPER_WEIGHTS = (0.25, 0.20, 0.55)
"""Of consistency, average confidence and highest confidence."""


@dataclass(frozen=True)
class Vote(Generic[T]):
    item: T
    confidence: float
    weight: float = 1.0
    """Its contribution to the group's consistency."""


@dataclass(frozen=True)
class Group(Generic[T]):
    votes: tuple[Vote[T], ...]
    """Most confident first."""
    score: float


def group_votes(votes: Sequence[Vote[T]], is_same: Callable[[T, T], bool]) -> list[list[Vote[T]]]:
    groups: list[list[Vote[T]]] = []
    for vote in sorted(votes, key=lambda vote: -vote.confidence):
        group = next((group for group in groups if is_same(group[0].item, vote.item)), None)
        if group is None:
            groups.append([vote])
        else:
            group.append(vote)
    return groups


def rank_groups(groups: Sequence[Sequence[Vote[T]]], weights: Sequence[float] = PAPER_WEIGHTS) -> list[Group[T]]:
    """Sort by the score of Eq. 5, highest first."""
    measures = [_compute_measures(group) for group in groups]
    maxima = [max(column) or 1.0 for column in zip(*measures, strict=True)]
    scores = [
        sum(w * value / maximum for w, value, maximum in zip(weights, row, maxima, strict=True)) for row in measures
    ]
    return sorted((Group(tuple(g), score) for g, score in zip(groups, scores, strict=True)), key=lambda g: -g.score)


def _compute_measures(group: Sequence[Vote[T]]) -> tuple[float, float, float]:
    confidences = [vote.confidence for vote in group]
    return sum(vote.weight for vote in group), sum(confidences) / len(group), max(confidences)
