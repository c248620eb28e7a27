"""Extract the parts of a model's reply."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

_MAX_PARSE_ATTEMPTS = 200


def strip_reasoning(reply: str) -> str:
    """Return the text after </think>, or nothing if the reasoning never ended."""
    if "</think>" not in reply and "<think>" in reply:
        return reply[reply.find("<answer>") :] if "<answer>" in reply else ""
    return reply.rpartition("</think>")[2].strip()


def extract_tagged_answer(reply: str) -> str:
    """Return the content of the last <answer>, or else all text after the reasoning."""
    return strip_reasoning(reply).rpartition("<answer>")[2].partition("</answer>")[0].strip()


def find_json_values(text: str) -> Iterator[Any]:
    """Yield the outermost JSON objects and arrays in `text`."""
    decoder, end = json.JSONDecoder(strict=False), 0
    for _, start in zip(range(_MAX_PARSE_ATTEMPTS), re.finditer(r"[{\[]", text), strict=False):
        if start.start() >= end:
            with suppress(ValueError, RecursionError):
                value, end = decoder.raw_decode(text, start.start())
                yield value
