"""Parse numbers in questions, completions and results. `type_inference` converts whole columns, in SQL."""

import math
import re

UNSIGNED_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
SCALE_WORDS = {"k": 10**3, "thousand": 10**3, "million": 10**6, "mn": 10**6, "billion": 10**9, "bn": 10**9}
_NUMBER = re.compile(r"([-+]?)[$€£¥]? ?(-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[-+]?\d+)?|\.\d+) ?%?")


def parse_number(text: str) -> float | None:
    """Return the finite number that all of `text` spells, ignoring a currency or percent sign."""
    match = _NUMBER.fullmatch(text.strip().replace("−", "-").lower())
    if not match or not math.isfinite(number := parse_digits(match[2])):
        return None
    return -number if match[1] == "-" else number


def parse_integer(text: str) -> int | None:
    """Return `text` as an exact integer. A leading zero marks a code, which is no integer."""
    return int(text) if re.fullmatch(r"-?(0|[1-9]\d{0,39})", text) else None


def parse_digits(digits: str) -> float:
    return float(digits.replace(",", ""))


def find_numbers(text: str) -> set[float]:
    return set(map(parse_digits, re.findall(UNSIGNED_NUMBER, text)))
