"""STaR's reward: 0.2 for the format, 0.3 for a partly correct answer, and 0.5 more for a correct one."""

import re

from tabql.batch.cases import Case
from tabql.core.candidate import Candidate
from tabql.core.comparison import normalize_value
from tabql.evaluation.judge import judge_candidate

FORMAT_REWARD, PARTIAL_REWARD, COMPLETE_REWARD = 0.2, 0.3, 0.5
_THINKING_FORMAT = re.compile(
    r"\s*<think>((?!</?think>).)+</think>\s*<answer>((?!</?answer>).)+</answer>\s*", re.DOTALL
)


def is_well_formed(candidate: Candidate) -> bool:
    """A query must pass validation and execute. Reasoning must also have its tags."""
    has_tags = candidate.path == "program" or _THINKING_FORMAT.fullmatch(candidate.completion.text)
    return bool(has_tags) and candidate.is_valid


def compute_reward(case: Case, candidate: Candidate) -> float:
    format_reward = FORMAT_REWARD * is_well_formed(candidate)
    if judge_candidate(case, candidate):
        return format_reward + PARTIAL_REWARD + COMPLETE_REWARD
    if candidate.is_abstention:
        return 0.0  # An abstention is always well formed, so a weak model would learn to always abstain.
    cells, gold = candidate.result.cells if candidate.result else [], case.answer or ()
    if len(cells) >= 2 * max(len(gold), 1):
        return 0.0  # Otherwise listing every value would earn the partial reward.
    has_overlap = not set(map(normalize_value, cells)).isdisjoint(map(normalize_value, gold))
    return format_reward + PARTIAL_REWARD * has_overlap
