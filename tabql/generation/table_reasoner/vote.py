"""Run every stage of TableReasoner, for each of five samples."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from tabql.core.candidate import Candidate
from tabql.generation.sql_generator import VOTE_COUNT, SqlGenerator
from tabql.generation.table_reasoner.describe import describe_tables
from tabql.generation.table_reasoner.refine import link_schema, refine_question
from tabql.generation.table_reasoner.reflect import is_repeat, run_reflection_loop
from tabql.store.store import Store


def generate_refined_candidates(generator: SqlGenerator, store: Store) -> list[Candidate]:
    context, model, settings = generator.context, generator.model, generator.settings
    if settings.is_enabled("describe"):
        context = describe_tables(context, model, store)
    if settings.is_enabled("parse"):
        context = link_schema(context, model, settings)
    steps = refine_question(context, model) if settings.is_enabled("refine") else ()
    generator = replace(generator, context=context)

    def reflect_on_sample(sample: Candidate) -> list[Candidate]:
        *earlier, final = run_reflection_loop(generator, sample, steps)
        flags = final.flags | {"refined"}
        return [*earlier, replace(final, votes=sample.votes, flags=flags, prompt_hash=sample.prompt_hash)]

    samples = _merge_repeats(generator.generate_votes("refined", steps))
    worker_count = min(VOTE_COUNT, model.capabilities.concurrency)
    with ThreadPoolExecutor(worker_count) as pool, context.database.cancel.cancel_on_error():
        return [candidate for rounds in pool.map(reflect_on_sample, samples) for candidate in rounds]


def _merge_repeats(candidates: list[Candidate]) -> list[Candidate]:
    """Candidates with one result share one reflection loop."""
    merged: list[Candidate] = []
    for candidate in candidates:
        index = next((i for i, other in enumerate(merged) if is_repeat(candidate, other)), None)
        if index is None:
            merged.append(candidate)
        else:
            merged[index] = replace(merged[index], votes=merged[index].votes + candidate.votes)
    return merged
