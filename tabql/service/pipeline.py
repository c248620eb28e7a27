"""Answer one question with a model: generate candidates tier by tier, score them, and select one."""

import math
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from tabql.core.cancellation import CancellationToken
from tabql.core.candidate import CHANGES_DATA, DRAFT_ORIGIN, WHY_PREFIX, Abstention, Candidate, Failure, ScoredCandidate
from tabql.core.completion import Completion
from tabql.core.errors import QuestionError, TransportError
from tabql.generation.sql_generator import SqlGenerator
from tabql.linking.context import Context
from tabql.linking.query_checks import find_missing_column
from tabql.scoring.selection import Selection, select_candidate
from tabql.service.strategy import REQUEST_ORIGIN, Strategy, Tier, filter_main_model
from tabql.utils.text import extract_stems


def answer_question(context: Context, strategy: Strategy) -> tuple[Selection, list[ScoredCandidate]]:
    scored: list[ScoredCandidate] = []
    deadline = time.monotonic() + (strategy.settings.time_budget or math.inf)
    with _start_concurrent_tiers(context, strategy) as started:
        for tier in strategy.tiers:
            candidates = started[tier].result() if tier in started else _run_tier(tier, context, strategy, scored)
            scored += strategy.verifier.score_candidates(context, candidates)
            if tier.is_sufficient(scored) or (scored and time.monotonic() > deadline):
                break
    scored = _revoke_votes(scored, context)
    selection = select_candidate(scored, strategy.calibration, strategy.settings.is_enabled("checks"))
    return _report_missing_column(selection or _select_failure(scored), scored, context), scored


@contextmanager
def _start_concurrent_tiers(context: Context, strategy: Strategy) -> Iterator[dict[Tier, Future[list[Candidate]]]]:
    """A tier that is still running when the block ends is cancelled."""
    cancel = CancellationToken()
    background_context = replace(context, database=replace(context.database, cancel=cancel))
    with ThreadPoolExecutor(1) as pool, context.database.cancel.register_callback(cancel.set):
        try:
            tiers = (tier for tier in strategy.tiers if tier.is_concurrent)
            yield {tier: pool.submit(_run_tier, tier, background_context, strategy, ()) for tier in tiers}
        finally:
            cancel.set()


def _run_tier(tier: Tier, context: Context, strategy: Strategy, scored: Sequence[ScoredCandidate]) -> list[Candidate]:
    """A failed request becomes a candidate, and skips the later tiers of its model and path."""
    identity = tier.model.capabilities.identity
    if any(
        (s.candidate.origin, s.candidate.path, s.candidate.model) == (REQUEST_ORIGIN, tier.path, identity)
        for s in scored
    ):
        return []
    try:
        return tier.step(SqlGenerator(context, tier.model, strategy.settings), scored)
    except QuestionError as error:
        return [
            Candidate(
                tier.path,
                REQUEST_ORIGIN,
                identity,
                Completion(""),
                Failure(str(error), is_retryable=isinstance(error, TransportError)),
            )
        ]


def _revoke_votes(scored: list[ScoredCandidate], context: Context) -> list[ScoredCandidate]:
    candidates = [item.candidate for item in filter_main_model(scored)]
    # If refinement left the prompt unchanged, it drew the same samples again, and each may vote only once.
    refined_prompts = {candidate.prompt_hash for candidate in candidates if "refined" in candidate.flags}
    # If the main model finds a column missing, the draft model has substituted another one.
    lacks_column = any(c.is_abstention or find_missing_column(c, context) for c in candidates)

    def is_revoked(candidate: Candidate) -> bool:
        if candidate.origin == DRAFT_ORIGIN:
            return lacks_column
        return candidate.origin in ("greedy", "sample") and candidate.prompt_hash in refined_prompts

    return [replace(s, candidate=replace(s.candidate, votes=0)) if is_revoked(s.candidate) else s for s in scored]


def _select_failure(scored: Sequence[ScoredCandidate]) -> Selection:
    error = next((item.candidate.error for item in scored if item.candidate.error), "The model gave no reply.")
    return Selection(Failure(f"No attempt gave an answer. {error}"))


def _report_missing_column(selection: Selection, scored: Sequence[ScoredCandidate], context: Context) -> Selection:
    """If the first query read a column that no table has, a later query may have substituted another one."""
    first = filter_main_model(scored)[:1]
    column = find_missing_column(first[0].candidate, context) if first else None
    outcome = selection.outcome
    if isinstance(outcome, Abstention) and not outcome.reason.startswith((CHANGES_DATA, WHY_PREFIX)):
        return replace(selection, outcome=Abstention(column or _drop_false_reason(outcome.reason, context)))
    if column and isinstance(outcome, Failure):
        return replace(selection, outcome=Abstention(column))
    if column and any(s.candidate is selection.candidate and s.features.get("unexplained_words") for s in scored):
        return replace(selection, failed_checks=(*selection.failed_checks, "lacking_column"))
    return selection


def _drop_false_reason(reason: str, context: Context) -> str:
    """An abstention can be correct although its reason names something that the table has."""
    names = [*(column.name for column in context.pruned_schema.columns), *(link.value for link in context.links)]
    return "" if extract_stems(reason) <= extract_stems(" ".join(names)) else reason
