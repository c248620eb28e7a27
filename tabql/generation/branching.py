"""Branch decoding: continue from the model's second choice at a token where it was uncertain.

Unlike a sample, a branch is always a new query, and only the tokens after the fork are decoded.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tabql.core.candidate import Candidate, ScoredCandidate
from tabql.core.completion import Completion, Token
from tabql.generation.retry import flag_after_error
from tabql.generation.sql_generator import SqlGenerator

MAX_BRANCHES = 4
_STOP_SCORE = 0.6
"""No branch is decoded once a candidate has a higher verifier score."""
_TOKEN_BUDGET = 100
"""Token budget for branch decoding; doubled while no candidate has executed."""
_MIN_RATIO = 0.003
"""The minimum probability of a fork, relative to the greedy completion."""
_MIN_RATIO_IF_CHECKS_PASS = 0.25


class _Fork(NamedTuple):
    negative_log_likelihood: float
    tiebreak: str
    prefix: tuple[Token, ...]


def generate_branch(generator: SqlGenerator, scored: Sequence[ScoredCandidate]) -> list[Candidate]:
    """Decode the most probable unused fork. `scored` is the greedy candidate, then its branches in order."""
    if not scored:
        return []
    greedy = scored[0].candidate
    forks, token_count = _find_unused_forks([item.candidate.completion for item in scored])
    scores = [item.verifier_score for item in scored if item.candidate.is_valid]
    if not forks or max(scores, default=0) > _STOP_SCORE or token_count > _TOKEN_BUDGET * (1 if scores else 2):
        return []
    min_ratio = _MIN_RATIO_IF_CHECKS_PASS if any(item.passes_checks for item in scored) else _MIN_RATIO
    log_ratio = -forks[0].negative_log_likelihood - sum(token.logprob for token in greedy.completion.tokens)
    if log_ratio < math.log(min_ratio):
        return []
    branch = generator.build_candidate(_complete_prefix(generator, forks[0].prefix), "branch")
    return [flag_after_error(branch) if greedy.error else branch]


def _find_unused_forks(completions: Sequence[Completion]) -> tuple[list[_Fork], int]:
    """Return the heap of forks that no branch has taken, and the number of tokens decoded so far."""
    forks: list[_Fork] = []
    token_count = 0
    for index, completion in enumerate(completions):
        prefix_length = len(heapq.heappop(forks).prefix) if index else 0
        token_count += len(completion.tokens) - prefix_length
        for fork in _list_forks(completion.tokens, prefix_length):
            heapq.heappush(forks, fork)
    return forks, token_count


def _list_forks(tokens: tuple[Token, ...], start_index: int) -> Iterator[_Fork]:
    for index in range(start_index, len(tokens)):
        prefix_logprob = sum(token.logprob for token in tokens[:index])
        for text, logprob in tokens[index].top_logprobs:
            if text.strip().lower() != tokens[index].text.strip().lower() and (text.strip() or text in ("", " ")):
                prefix = (*tokens[:index], Token(text, logprob, tokens[index].entropy))
                yield _Fork(-prefix_logprob - logprob, f"{index} {_join_tokens(prefix)}", prefix)


def _complete_prefix(generator: SqlGenerator, prefix: tuple[Token, ...]) -> Completion:
    if prefix[-1].text in ("", ";") or prefix[-1].text.startswith("<|"):  # The fork ends the query.
        return Completion(_join_tokens(prefix[:-1]), prefix)
    [suffix] = generator.complete_request(replace(generator.build_request(), prefill=_join_tokens(prefix)))
    return replace(suffix, text=_join_tokens(prefix) + suffix.text, tokens=prefix + suffix.tokens)


def _join_tokens(tokens: Sequence[Token]) -> str:
    return "".join(token.text for token in tokens)
