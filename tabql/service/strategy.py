"""The tiers that generate candidates, chosen once from the effort and the models' capabilities."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tabql.core.candidate import DRAFT_ORIGIN, Candidate, ScoredCandidate
from tabql.core.settings import Settings
from tabql.generation.branching import MAX_BRANCHES, generate_branch
from tabql.generation.reasoning.rollouts import generate_rollouts
from tabql.generation.retry import retry_with_error
from tabql.generation.rewrites import generate_rewrites
from tabql.generation.sql_generator import SqlGenerator
from tabql.generation.table_reasoner.vote import generate_refined_candidates
from tabql.generation.variants import generate_variants
from tabql.models.protocol import Model
from tabql.scoring.calibration import Calibration
from tabql.scoring.verifier import FeatureVerifier, Verifier
from tabql.store.store import Store

AUTO_ROLLOUTS = 4
REQUEST_ORIGIN = "request"
"""The origin of a candidate that records a failed model request."""
_DRAFT_STOP_SCORE = 0.5

Scored = Sequence[ScoredCandidate]
Step = Callable[[SqlGenerator, Scored], list[Candidate]]
"""Takes the earlier candidates, and returns new ones: none if the earlier ones make the step unnecessary."""


@dataclass(frozen=True)
class Tier:
    model: Model
    step: Step
    path: str = "program"
    stop_score: float | None = None
    """Later tiers are skipped if a candidate passes every check with a higher verifier score."""
    is_concurrent: bool = False
    """It needs no earlier candidates and starts at once, on a thread of its own."""

    def is_sufficient(self, scored: Scored) -> bool:
        threshold = self.stop_score
        return threshold is not None and any(item.passes_checks and item.verifier_score > threshold for item in scored)


@dataclass(frozen=True)
class Strategy:
    tiers: tuple[Tier, ...]
    verifier: Verifier
    calibration: Calibration
    settings: Settings


@dataclass(frozen=True)
class Models:
    main: Model
    reasoning: Model
    draft: Model | None = None

    @property
    def identity(self) -> str:
        """The key of a calibration: the models, and whether they branch or sample."""
        identities = dict.fromkeys(model.capabilities.identity for model in (self.main, self.reasoning))
        return " & ".join(identities) + (" (batched)" if self.main.capabilities.is_batched else "")


def build_strategy(models: Models, calibration: Calibration, settings: Settings, store: Store) -> Strategy:
    verifier = FeatureVerifier(calibration.verifier_model)
    tiers: list[Tier] = []
    if settings.is_enabled("programs"):
        tiers += _build_draft_tiers(models.draft, calibration, settings)
        tiers += [
            Tier(models.main, step) for step in _list_program_steps(models.main, verifier, calibration, settings, store)
        ]
    if settings.is_enabled("thinking"):
        tiers += _build_reasoning_tiers(models.reasoning, calibration, settings)
    return Strategy(tuple(tiers), verifier, calibration, settings)


def _build_draft_tiers(model: Model | None, calibration: Calibration, settings: Settings) -> list[Tier]:
    # Only a calibration that was fitted with the draft model can score its queries.
    is_calibrated = DRAFT_ORIGIN in calibration.verifier_model.weights
    if model and settings.effort == "fast" and settings.is_enabled("scout") and is_calibrated:
        return [Tier(model, _generate_draft, stop_score=_DRAFT_STOP_SCORE)]
    return []


def _list_program_steps(
    model: Model, verifier: Verifier, calibration: Calibration, settings: Settings, store: Store
) -> list[Step]:
    steps: list[Step]
    if settings.effort == "fast":
        steps = [_generate_greedy, _retry_failure]
    elif model.capabilities.is_batched or not model.capabilities.supports_prefill:
        steps = [_generate_votes, _retry_failure, _retry_failure]  # In a batch, samples add no latency.
    else:
        branches = [_generate_branch] * MAX_BRANCHES if settings.is_enabled("branch") else []
        steps = [_generate_greedy, *branches, _retry_failure, _retry_failure]
    # Edits by word rules suit only a model whose calibration was fitted with them.
    if settings.is_enabled("variants") and "edited" in calibration.verifier_model.weights:
        steps.append(partial(_generate_variants, verifier))
    if settings.effort == "thorough":
        steps.append(lambda generator, _: generate_refined_candidates(generator, store))
    if settings.is_enabled("variants"):
        steps.append(_generate_rewrites)
    return steps


def _build_reasoning_tiers(model: Model, calibration: Calibration, settings: Settings) -> list[Tier]:
    has_programs, is_batched = settings.is_enabled("programs"), model.capabilities.is_batched
    # Without batching, a rollout takes many times as long as a query.
    is_fallback = settings.effort == "auto" and has_programs and not is_batched
    if (has_programs and settings.effort == "fast") or (is_fallback and not calibration.thinking_weight):
        return []
    rollout_count = settings.rollouts if settings.effort == "thorough" else min(settings.rollouts, AUTO_ROLLOUTS)

    def generate(generator: SqlGenerator, scored: Scored) -> list[Candidate]:
        if is_fallback and any(item.candidate.is_valid for item in scored):
            return []
        return generate_rollouts(generator.context, model, settings, rollout_count)

    return [Tier(model, generate, "thinking", is_concurrent=is_batched)]


def filter_main_model(scored: Scored) -> list[ScoredCandidate]:
    return [item for item in scored if item.candidate.origin not in (DRAFT_ORIGIN, REQUEST_ORIGIN)]


def _generate_draft(generator: SqlGenerator, scored: Scored) -> list[Candidate]:
    candidates = generator.generate_candidates(generator.build_request(), DRAFT_ORIGIN)
    return [replace(c, flags=frozenset({DRAFT_ORIGIN})) for c in candidates if c.is_executed]


def _generate_greedy(generator: SqlGenerator, scored: Scored) -> list[Candidate]:
    return generator.generate_candidates(generator.build_request(), "greedy")


def _generate_votes(generator: SqlGenerator, scored: Scored) -> list[Candidate]:
    return generator.generate_votes("sample")


def _generate_branch(generator: SqlGenerator, scored: Scored) -> list[Candidate]:
    return generate_branch(generator, filter_main_model(scored))


def _retry_failure(generator: SqlGenerator, scored: Scored) -> list[Candidate]:
    return retry_with_error(generator, [item.candidate for item in filter_main_model(scored)])


def _generate_rewrites(generator: SqlGenerator, scored: Scored) -> list[Candidate]:
    return generate_rewrites(generator, [item.candidate for item in scored])


def _generate_variants(verifier: Verifier, generator: SqlGenerator, scored: Scored) -> list[Candidate]:
    def fails_check(candidate: Candidate, check: str) -> bool:
        return check in verifier.score_candidates(generator.context, [candidate])[0].failed_checks

    return generate_variants(generator, filter_main_model(scored), fails_check)
