"""Format and tokenize a prompt with a Hugging Face chat template. Training uses the same format."""

from collections.abc import Sequence
from typing import Any

from tabql.core.errors import QuestionError
from tabql.models.protocol import Request

_DATE_STATEMENT = r'{{- "Today Date: " ~ today ~ "\n" -}}'


def remove_template_date(template: str) -> str:
    """Remove the date from the header of SmolLM3's template, where it would invalidate the prefix cache daily.

    The template's own `/system_override` would also remove the line that turns reasoning on.
    """
    return template.replace(_DATE_STATEMENT, "")


def format_chat(tokenizer: Any, messages: Sequence[dict[str, str]], think: bool = False) -> str:
    return str(
        tokenizer.apply_chat_template(
            list(messages),
            chat_template=remove_template_date(tokenizer.get_chat_template()),
            add_generation_prompt=True,
            tokenize=False,
            enable_thinking=think,
        )
    )


def encode_prompt(tokenizer: Any, request: Request, context_length: int) -> list[int]:
    prompt = format_chat(tokenizer, request.messages, request.think) + request.prefill
    token_ids: list[int] = tokenizer.encode(prompt, add_special_tokens=False)
    if len(token_ids) >= context_length:
        raise QuestionError(f"The prompt has {len(token_ids):,} tokens, and context_length is {context_length:,}.")
    return token_ids
