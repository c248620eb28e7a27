"""Build examples for the thinking path: a teacher is told the gold answer, and writes reasoning that leads to it."""

import json
import re
from dataclasses import replace

from tabql.batch.cases import Case
from tabql.core.comparison import normalize_value
from tabql.evaluation.judge import judge_answer
from tabql.generation.prompts import render_prompt
from tabql.generation.reasoning.answer_parser import parse_answer
from tabql.generation.reasoning.rollouts import build_reasoning_request
from tabql.linking.context import Context
from tabql.service.service import Service
from tabql.training.data_directory import Example
from tabql.training.options import DataOptions
from tabql.utils.text import split_words

_ANSWER_LEAK = re.compile(
    r"(?i)\b(given|provided|stated|expected|known|supplied|right) answer\b|\banswer (given|provided|stated)\b"
    r"|ground.truth|\b(was|am|are|were|been) told\b|\bmention that\b|\b(user|prompt) (says|said|states|gave)\b"
)
_ANSWER_START = re.compile(r'</think>|<answer>|```|\{\s*"answer"')
_TRAILING_LEAD_IN = re.compile(r"(?i)(?<=[.!?\n])[^.!?\n\d]*\banswer\b[^.!?\n\d]*\s*\Z")
"""A final "So the answer is:", which would end the reasoning in mid-sentence."""
_MIN_REASONING_LENGTH = 40


def generate_demonstration(service: Service, case: Case, context: Context, options: DataOptions) -> Example | str:
    """Return the first valid demonstration, or else the most frequent reason for rejecting one."""
    model = service.models.reasoning
    request, excerpts = build_reasoning_request(context, model.capabilities, service.settings, options.tries)
    if excerpts is None or not case.answer:
        return "thinking: the table does not fit in the prompt, or there is no gold answer"
    answer = json.dumps({"answer": list(case.answer)}, ensure_ascii=False)
    system_message, user_message = request.messages
    messages = (system_message, *render_prompt("demonstrate", prompt_user=user_message["content"], answer=answer))
    [replies] = model.complete([replace(request, messages=messages, seed=options.seed)], context.database.cancel)
    reasons = []
    for reply in replies:
        untrimmed = _ANSWER_START.split(reply.text.replace("<think>", ""))[0]
        reasoning = _TRAILING_LEAD_IN.sub("", untrimmed).strip()
        if reason := _find_rejection_reason(case, reply.text, untrimmed, reasoning):
            reasons.append(reason)
        else:
            completion = f"<think>\n{reasoning}\n</think>\n<answer>{answer}</answer>"
            return Example(path="thinking", prompt=[system_message, user_message], completion=completion)
    return f"thinking: {max(reasons, key=reasons.count, default='no reply')}"


def _find_rejection_reason(case: Case, reply: str, untrimmed: str, reasoning: str) -> str | None:
    result = parse_answer(reply)
    failed_checks = {
        "no valid JSON answer": result is None,
        "the answer differs from the gold answer": not judge_answer(case, result),
        "no reasoning": len(reasoning) < _MIN_REASONING_LENGTH,
        "the reasoning does not contain the answer": not _contains_answer(reasoning, case),
        "the reasoning refers to the given answer": _ANSWER_LEAK.search(untrimmed),
    }
    return next((reason for reason, has_failed in failed_checks.items() if has_failed), None)


def _contains_answer(reasoning: str, case: Case) -> bool:
    """A teacher can reach another conclusion, and then copy the answer that it was given."""
    items = (item for item in case.answer or () if normalize_value(item) not in ("yes", "no"))
    return set(map(normalize_value, split_words(" ".join(items)))) <= set(map(normalize_value, split_words(reasoning)))
