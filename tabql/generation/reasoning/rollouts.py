"""Sample reasoning rollouts at the STaR paper's settings."""

from tabql.core.candidate import Candidate, DirectAnswer, Failure, Outcome
from tabql.core.completion import Completion
from tabql.core.settings import Settings
from tabql.generation.candidates import execute_completion
from tabql.generation.reasoning.answer_parser import parse_answer
from tabql.generation.reasoning.table_excerpt import TableExcerpt, read_excerpts
from tabql.generation.replies import extract_tagged_answer
from tabql.generation.structured_output import build_stage_prompt
from tabql.linking.context import Context
from tabql.models.protocol import Model, ModelCapabilities, Request
from tabql.utils.hashing import compute_hash

TEMPERATURE = 0.6
TOP_P = 0.95
_INSTRUCTION_TOKENS = 400


def build_reasoning_request(
    context: Context, capabilities: ModelCapabilities, settings: Settings, rollout_count: int
) -> tuple[Request, list[TableExcerpt] | None]:
    """Return the request and the tables in its prompt. If they do not fit, the prompt asks for SQL instead."""
    max_tokens = settings.thinking_tokens or capabilities.max_reasoning_tokens
    token_budget = capabilities.context_length - max_tokens - _INSTRUCTION_TOKENS - len(context.question) // 2
    excerpts = read_excerpts(context, token_budget)
    messages = build_stage_prompt("think" if excerpts else "think_program", context, tables=excerpts)
    prefix_key = compute_hash(messages[1]["content"].partition("\nQuestion\n")[0])
    return Request(messages, max_tokens, rollout_count, TEMPERATURE, TOP_P, think=True, prefix_key=prefix_key), excerpts


def generate_rollouts(context: Context, model: Model, settings: Settings, rollout_count: int) -> list[Candidate]:
    request, excerpts = build_reasoning_request(context, model.capabilities, settings, rollout_count)
    [completions] = model.complete([request], context.database.cancel)
    return [build_rollout_candidate(completion, excerpts, context, model, settings) for completion in completions]


def build_rollout_candidate(
    completion: Completion, excerpts: list[TableExcerpt] | None, context: Context, model: Model, settings: Settings
) -> Candidate:
    outcome: Outcome
    if excerpts is None:
        answer = Completion(extract_tagged_answer(completion.text), is_truncated=completion.is_truncated)
        outcome = execute_completion(answer, context, settings)
    elif result := parse_answer(completion.text):
        sources = [table.source for table in context.pruned_schema.tables]
        outcome = DirectAnswer(
            result,
            " ".join(excerpt.markdown for excerpt in excerpts),
            tuple(source.warning for source in sources if source.warning),
            tuple(source.answer_note for source in sources if source.answer_note),
        )
    else:
        outcome = Failure("The reply has no answer in the expected form.")
    return Candidate("thinking", "rollout", model.capabilities.identity, completion, outcome)
