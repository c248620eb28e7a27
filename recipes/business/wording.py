"""Load the files in wording/, and expand their patterns."""

import random
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml

WORDING_DIRECTORY = Path(__file__).parent / "wording"
_INNERMOST_CHOICE = re.compile(r"\[([^\[\]]*)\]")


@dataclass(frozen=True)
class Phrase:
    """Words of a question, with the SQL that they stand for."""

    text: str
    sql: str = ""
    gender: str = "m"

    def __format__(self, forms: str) -> str:
        """`{rows:los/las}` gives the form for the gender, in the order masculine, feminine, neuter."""
        return forms.split("/")["mfn".index(self.gender)] if forms else self.text


@cache
def load_yaml(path: Path) -> Any:
    return yaml.load(path.read_text("utf-8"), yaml.CSafeLoader)


def load_wording(name: str) -> Any:
    return load_yaml(WORDING_DIRECTORY / f"{name}.yaml")


def choose_wording(lines: str, rng: random.Random) -> str:
    """Choose one of `lines`, and one alternative of each `[a|b]` in it."""
    text = rng.choice(lines.strip().splitlines())
    while match := _INNERMOST_CHOICE.search(text):
        text = text[: match.start()] + rng.choice(match[1].split("|")) + text[match.end() :]
    return text


def pluralize_noun(noun: str) -> str:
    if plural := load_wording("vocabulary")["plurals"].get(noun):
        return plural
    if re.search(r"[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if re.search(r"(s|x|ch|sh)$", noun) else f"{noun}s"


def join_words(words: list[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def split_list(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]
