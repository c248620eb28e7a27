"""Turn a follow-up such as "and in 2023?" into a question that stands alone."""

import re

from tabql.core.cancellation import CancellationToken
from tabql.generation.prompts import render_prompt
from tabql.generation.replies import strip_reasoning
from tabql.models.protocol import Model, Request
from tabql.utils.numbers import find_numbers
from tabql.utils.text import extract_stems

_FOLLOW_UP = re.compile(
    r"(?i)^\W*(and|but|or|also|only|just|now|same|what about|how about|instead|by|per|in|for|without|excluding)\b"
    r"|\b(them|those|these|it|its|instead)\b|\b(that|they)\W*$"
)


def rewrite_follow_up(question: str, previous: str | None, model: Model, cancel: CancellationToken) -> str:
    if previous is None or not _FOLLOW_UP.search(question):
        return question
    request = Request(
        render_prompt("follow_up", previous=previous, question=question),
        max_tokens=80,
        stop=("\n",),
        prefix_key="follow-up",
    )
    [[reply]] = model.complete([request], cancel)
    rewritten = strip_reasoning(reply.text)
    keeps_both_questions = find_numbers(question) <= find_numbers(rewritten) and extract_stems(
        rewritten
    ) & extract_stems(previous)
    return rewritten if keeps_both_questions and not reply.is_truncated else f"{previous} {question}"
