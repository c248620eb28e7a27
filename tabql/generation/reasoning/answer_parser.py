"""Parse the answer of a rollout."""

import re
from typing import Any

from tabql.core.result import Result, normalize_cell
from tabql.generation.replies import extract_tagged_answer, find_json_values
from tabql.utils.numbers import parse_integer, parse_number

_BOOLEANS = {"yes": True, "true": True, "no": False, "false": False}


def parse_answer(reply: str) -> Result | None:
    """Parse the last {"answer": [...]} after the reasoning, or a bare list between answer tags."""
    for value in reversed(list(find_json_values(extract_tagged_answer(reply)))):
        if isinstance(value, dict) and "answer" in value:
            value = value["answer"] if isinstance(value["answer"], list) else [value["answer"]]
        elif "<answer>" not in reply:
            continue
        if isinstance(value, list) and value and all(isinstance(item, (str, int, float)) for item in value):
            return Result.from_items([_convert_item(item) for item in value])
    return None


def _convert_item(item: Any) -> Any:
    if not isinstance(item, str):
        return normalize_cell(item)
    text = item.strip()
    if (integer := parse_integer(text)) is not None:
        return integer
    number = None if re.match(r"0\d", text) else parse_number(text)
    return _BOOLEANS.get(text.lower(), text) if number is None else number
