"""Build the prompt for a query, and extract the query from a reply."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from tabql.core.candidate import ABSTENTION_PREFIX
from tabql.core.errors import QuestionError
from tabql.generation.prompts import Message, render_prompt
from tabql.generation.replies import strip_reasoning
from tabql.linking.context import Context
from tabql.sql.parser import parse_query

_FENCED = re.compile(r"```[ \t]*(?:sql|duckdb)?[ \t]*\n?(.*?)(?:```|\Z)", re.DOTALL | re.IGNORECASE)
_QUERY_START = re.compile(
    r"(?im)^[ \t]*(?:sql:\s*)?(\(*select\b|(?:un)?pivot\s+\S+\s+on\b|with\s+(?:recursive\s+)?\S+(?:\s*\([^()]*\))?\s+as\b|from\s+\w+\s*(?:$|select\b|where\b))"
)


@dataclass(frozen=True)
class RetryTurn:
    """An earlier reply, and the error or observation that followed it."""

    reply: str
    feedback: str


def build_sql_prompt(
    context: Context, *, is_tuned: bool, steps: Sequence[str] = (), turns: Sequence[RetryTurn] = ()
) -> tuple[Message, ...]:
    """A model that was trained on this prompt needs no instructions or examples."""
    return render_prompt(
        "program",
        **vars(context) | {"schema": context.pruned_schema},
        is_tuned=is_tuned,
        steps=steps,
        turns=turns,
    )


def parse_abstention(reply: str) -> str | None:
    """Return the abstention reason, or None if the reply is no abstention."""
    match = re.match(rf"(?is)[`\s]*(?:sql\s+)?{ABSTENTION_PREFIX}\s*([^\n`;]*)", strip_reasoning(reply))
    return match[1].strip(" .") if match else None


def has_query(reply: str) -> bool:
    return bool(_QUERY_START.search(extract_sql(reply)))


def extract_sql(reply: str) -> str:
    """Return the whole reply if it is a query, else the last fenced block, else the text from where a query starts."""
    text = strip_reasoning(reply)
    with suppress(QuestionError):
        parse_query(text)
        return text
    if blocks := [block.strip() for block in _FENCED.findall(text) if block.strip()]:
        return next((block for block in reversed(blocks) if _QUERY_START.search(block)), blocks[-1])
    start = _QUERY_START.search(text)
    if start is None or re.match(r"(?i)(delete|insert|update|create|drop|copy|alter)\s", text):
        return text
    # Prose may follow a blank line or the closing semicolon.
    return re.split(r"(?<=;)\s+(?=[A-Z][a-z]+ )|\n\s*\n(?=[A-Z][a-z]+ )", text[start.start(1) :])[0].strip()
