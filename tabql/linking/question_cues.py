"""Extract cues about the expected answer from the wording of an English question.

They feed the verifier's features. None of them produces an answer.
"""

import re
from dataclasses import dataclass

from tabql.utils.numbers import SCALE_WORDS, UNSIGNED_NUMBER, parse_digits
from tabql.utils.text import fold_text

_NUMBER_WORDS = {
    word: float(value)
    for value, word in enumerate("zero one two three four five six seven eight nine ten eleven twelve".split())
} | {"twice": 2.0, "fifteen": 15.0, "twenty": 20.0, "thirty": 30.0, "fifty": 50.0, "hundred": 100.0}
_SCALES = SCALE_WORDS | {"m": 10**6}
_NUMBER = re.compile(rf"(?<![a-z\d.])({UNSIGNED_NUMBER}|\.\d+)(?: ?({'|'.join(_SCALES)})\b)?")
_COUNT = rf"(\d{{1,3}}|{'|'.join(list(_NUMBER_WORDS)[2:])})"
_HIGH = (
    "highest|largest|biggest|greatest|most|top|maximum|max|longest|tallest|heaviest|latest|newest|last|deepest|richest"
)
_LOW = "lowest|smallest|least|fewest|bottom|minimum|min|shortest|cheapest|lightest|earliest|rarest"


@dataclass(frozen=True)
class QuestionCues:
    kind: str | None
    """boolean, number, name or several, if the opening words tell."""
    length: int | None
    """The 5 of "top 5"."""
    numbers: tuple[frozenset[float], ...]
    """Each number in the question, with the values that a query may use for it."""
    cues: frozenset[str]


_CUES = {
    "high": rf"\b(?<!at )({_HIGH})\b",
    "low": rf"\b(?<!at )({_LOW})\b",
    "extreme": r"\b(\w{2,}est|(?<!at )(most|least)|top|bottom|best|worst|first|last|max\w*|min\w*)\b",
    "above": r"\b(above|over|exceed\w*|at least|(more|greater|higher|larger|longer|bigger) than)\b",
    "below": r"\b(below|under|at most|(less|fewer|lower|smaller|shorter) than)\b",
    "average": r"\b(average|mean|avg)\b",
    "ranked_total": r"(est|most|least) total\b",
    "median": r"\bmedian\b",
    "quantile": r"\b(quartile|percentile)\b",
    "spread": r"\b(standard deviation|variance)\b",
    "young": r"\byoungest\b",
    "old": r"\boldest\b",
    "share": r"\b(percent|percentage|rate|proportion|share|fraction|ratio)\b",
    "difference": r"\b(difference|range|how (many|much) (more|fewer|less|\w+er))\b",
    "distinct": r"\b(unique|distinct|different)\b",
    "frequent": r"\b(common\w*|frequent\w*|often|popular)\b",
    "negation": r"\b(not|no|non|never|without|except|besides|other than|none)\b|n't",
    "sequence": r"\b(next|previous|consecutive|preced\w+|(right|just|listed|comes?|came|immediately) (after|before|above|below))\b",
    "all": r"\b(all|every\w*|each|always)\b",
    "any": r"\b(any\w*|ever|(is|are|was|were) there)\b",
    "alphabet": r"(?<!reverse )(?<!descending )\balphabetic",
    "each": r"\b(each|per|every)\b",
    "several_things": r"\b(and|along|together|all|by)\b|,",
    "either": r"\bor\b",
    "change": r"^\W*(please )?(delete|remove|drop|update|insert|truncate|erase|rename|set|change|add)\b(?! (up|in|of)\b)",
}
_KINDS = {
    "boolean": r"(^|[,.] )(is|are|was|were|do|does|did|has|have|had)\b(?!.*\bor\b)",
    "number": r"\bhow (many|much)\b|^\W*count\b|^what('s| is| was) the (total|average|mean|median|number|sum|percentage)\b",
    "name": r"^\W*(who|which|where)\b",
    "several": r"^\W*(what are|list)\b",
}


def extract_cues(question: str) -> QuestionCues:
    text = fold_text(question)
    cues = frozenset(name for name, pattern in _CUES.items() if re.search(pattern, text))
    kind = next((kind for kind, pattern in _KINDS.items() if re.search(pattern, text)), None)
    if kind == "number" and re.search(r"\b(each|per|every|by|and)\b", text):
        kind = None  # a breakdown, or two figures
    if kind == "boolean" and re.search(r"\b(what|which|who|how)\b", text):
        kind = None
    length = re.search(
        rf"\b(?:top|bottom|first|last|the|which|what|list|name) (?:(?:{_HIGH}|{_LOW}) )?{_COUNT}\b(?![.,]\d|%|-)", text
    )
    numbers = [_list_equivalent_values(digits, scale) for digits, scale in _NUMBER.findall(text)]
    numbers += [
        frozenset([value]) for word, value in _NUMBER_WORDS.items() if word != "one" and re.search(rf"\b{word}\b", text)
    ]
    count = (
        int(_NUMBER_WORDS.get(length[1]) or length[1])
        if length and "extreme" in cues and kind not in ("boolean", "number")
        else None
    )
    return QuestionCues(kind, count, tuple(numbers), cues)


def _list_equivalent_values(digits: str, scale: str) -> frozenset[float]:
    value = parse_digits(digits)
    return frozenset([value, value * _SCALES.get(scale, 1), value / 100])
