"""Render the prompt templates in this directory."""

import re
from functools import cache
from typing import Any

import jinja2

from tabql.generation.prompts.column_hints import format_annotation, format_detailed_hint, format_hint
from tabql.utils.quoting import quote_literal
from tabql.utils.text import truncate_text

Message = dict[str, str]

_ROLE = re.compile(r"^\0(system|user|assistant)\n", re.MULTILINE)
_CHAT_TOKEN = re.compile(r"<(?=[|｜]|/?(?:s|think|answer|\w+_of_\w+|tool_\w+|bos|eos)>|<SYS)|\[(?=/?INST\])")


def render_prompt(template: str, **values: Any) -> tuple[Message, ...]:
    """Render a template as chat messages. `{{ role("user") }}` on a line of its own starts a message."""
    _, *parts = _ROLE.split(_load_environment().get_template(f"{template}.jinja").render(values))
    return tuple({"role": role, "content": text.strip()} for role, text in zip(parts[::2], parts[1::2], strict=True))


class _Trusted(str):
    """Template markup, which `_escape_control_tokens` leaves unchanged."""


def _escape_control_tokens(value: object) -> str:
    """Prevent users' text from starting a message, or from being tokenized as a special token."""
    if isinstance(value, _Trusted):
        return value
    return _CHAT_TOKEN.sub(lambda match: match[0] + " ", str(value).replace("\0", ""))


@cache
def _load_environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("tabql.generation", "prompts"),
        undefined=jinja2.StrictUndefined,
        finalize=_escape_control_tokens,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["role"] = lambda name: _Trusted(f"\0{name}")
    environment.filters.update(
        hint=format_hint,
        detailed_hint=format_detailed_hint,
        annotation=format_annotation,
        literal=quote_literal,
        shorten=truncate_text,
    )
    return environment
