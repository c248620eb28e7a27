"""Ask the model for a small JSON object."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from tabql.core.errors import QuestionError
from tabql.generation.prompts import Message, render_prompt
from tabql.generation.replies import find_json_values, strip_reasoning
from tabql.linking.context import Context
from tabql.models.protocol import Model, Request, estimate_prompt_tokens

Reply = TypeVar("Reply", bound=BaseModel)


def build_stage_prompt(template: str, context: Context, **values: Any) -> tuple[Message, ...]:
    return render_prompt(template, **vars(context) | {"schema": context.pruned_schema, "example_rows": 2} | values)


def request_json(
    model: Model,
    context: Context,
    prompts: Sequence[tuple[Message, ...]],
    reply_type: type[Reply],
    max_tokens: int,
    prefix_key: str | None = None,
) -> list[Reply | None]:
    """Return None for a prompt without a valid reply, since every stage that calls this is optional."""
    requests = [
        Request(prompt, max_tokens, json_schema=reply_type.model_json_schema(), prefix_key=prefix_key)
        for prompt in prompts
    ]
    if all(estimate_prompt_tokens(prompt) + max_tokens < model.capabilities.context_length for prompt in prompts):
        with suppress(QuestionError):
            return [
                parse_json_reply(replies[0].text, reply_type) if replies else None
                for replies in model.complete(requests, context.database.cancel)
            ]
    return [None] * len(prompts)


def parse_json_reply(reply: str, reply_type: type[Reply]) -> Reply | None:
    for value in reversed(list(find_json_values(strip_reasoning(reply)))):
        with suppress(ValidationError):
            return reply_type.model_validate(value)
    return None
