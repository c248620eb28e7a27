"""Tokenize and compare questions, headers and cells."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

import simplejson

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_IDEOGRAPHS}]|\d+(?:[.,]\d+)*|[^\W\d_{_IDEOGRAPHS}]+")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

STOP_WORDS = frozenset(
    """a about after all also am among an and any are as at based be been before being between both but by can could
    data dataset did do does during each either ever for from get give given had has have he her his how i identify if
    in into is it its list many me much my name no not of on one only or other our out per please provide s same she
    show so some such t table tell than that the their them then there these they this those to under up us was we
    were what when where whether which while who whom whose why will with within would yes you your""".split()
)


def fold_text(text: str) -> str:
    """Convert to lower case and strip accents, in any script."""
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def split_words(text: str) -> list[str]:
    return _WORD.findall(fold_text(text))


@lru_cache(maxsize=65_536)
def stem_word(word: str) -> str:
    """Strip common English suffixes, so that "refunds" matches "refunded"."""
    stem = re.sub(r"(ies|ied|ing|ed|es|s|e|y|ly)$", "", word)
    return stem if len(stem) >= 3 else word


def extract_stems(text: str) -> set[str]:
    return {stem_word(word) for word in split_words(text) if word not in STOP_WORDS}


def compute_name_similarity(name: str, stems: Collection[str]) -> float:
    """Return the share of the words of `name` that occur in `stems`, whole or abbreviated."""
    parts = extract_stems(name)
    return sum(_match_stem(part, stems) for part in parts) / len(parts) if parts else 0.0


def _match_stem(part: str, stems: Collection[str]) -> float:
    if part in stems:
        return 1.0
    if any(
        min(len(stem), len(part)) > 2
        and (stem.startswith(part) or part.startswith(stem) or (len(stem) > 3 and stem in part))
        for stem in stems
    ):
        return 0.8
    return 0.5 if any(_is_abbreviation(part, stem) for stem in stems) else 0.0


def _is_abbreviation(part: str, word: str) -> bool:
    """Whether `part` is a short subsequence of `word`, such as qty of quantity."""
    letters = iter(word)
    return 2 <= len(part) <= 4 < len(word) and part[0] == word[0] and part.isalpha() and all(c in letters for c in part)


def truncate_text(text: str, max_length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= max_length else text[: max_length - 3].rstrip() + "..."


def escape_control_characters(text: str) -> str:
    """Replace the characters that a terminal would interpret, except tab and newline, by their escapes."""
    return _CONTROL_CHARACTER.sub(lambda match: repr(match[0])[1:-1], text)


def format_json(value: object) -> str:
    """Serialize with exact decimals, and with no character that a terminal would interpret."""
    text = simplejson.dumps(value, ensure_ascii=False)
    return _CONTROL_CHARACTER.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
