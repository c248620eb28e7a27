"""The naming conventions of a generated schema."""

import random
import re
from dataclasses import dataclass

from .wording import load_wording, pluralize_noun


@dataclass(frozen=True)
class NamingStyle:
    letter_case: str
    table_prefix: str
    has_plural_tables: bool
    is_abbreviated: bool
    has_column_prefixes: bool
    key_suffix: str
    has_bare_keys: bool
    """Whether every primary key is named `id`."""

    def format_table(self, noun: str, is_event: bool) -> str:
        prefix = ("fact" if is_event else "dim") if self.table_prefix == "star" else self.table_prefix
        is_plural = self.has_plural_tables and not self.is_abbreviated
        name = self._join_words(f"{prefix} {pluralize_noun(noun) if is_plural else noun}")
        return name[0].upper() + name[1:] if self.letter_case == "camel" and not prefix else name

    def format_column(self, key: str, noun: str) -> str:
        prefix = " ".join(map(abbreviate_word, noun.split())) if self.has_column_prefixes else ""
        return self._join_words(f"{prefix} {key.removeprefix(f'{noun}_') if prefix else key}")

    def format_key(self, noun: str) -> str:
        if self.has_bare_keys:
            return self.format_column("id", noun)
        return self.format_column(self.key_suffix if self.has_column_prefixes else f"{noun} {self.key_suffix}", noun)

    def _join_words(self, text: str) -> str:
        words = re.findall(r"[a-z0-9]+", text)
        if self.is_abbreviated:
            words = [load_wording("vocabulary")["abbreviations"].get(word, word) for word in words]
        if self.letter_case == "camel":
            return words[0] + "".join(map(str.capitalize, words[1:]))
        if self.letter_case == "title":
            return " ".join(words).title()
        return "_".join(words).upper() if self.letter_case == "upper" else "_".join(words)


def choose_naming_style(rng: random.Random, is_flat: bool) -> NamingStyle:
    has_bare_keys = rng.random() < 0.35
    return NamingStyle(
        letter_case=rng.choice(["snake", "snake", "camel", "upper", *["title"] * is_flat]),
        table_prefix=rng.choice(["", "", "", "", "tbl", "star", "stg", "erp"]),
        has_plural_tables=rng.random() < 0.6,
        is_abbreviated=rng.random() < 0.35,
        has_column_prefixes=not is_flat and rng.random() < 0.18,
        key_suffix="id" if has_bare_keys else rng.choice(["id", "id", "key", "no"]),
        has_bare_keys=has_bare_keys,
    )


def abbreviate_word(word: str) -> str:
    return load_wording("vocabulary")["abbreviations"].get(word) or word[:4]


def build_status_code(value: str) -> str:
    """`cancelled` gives CNCL, and `bank transfer` gives BNK_TRN."""
    words = [word[0] + re.sub(r"[aeiou]|(.)(?=\1)", "", word[1:]) for word in re.findall(r"\w+", value)]
    return (words[0][:4] if len(words) == 1 else "_".join(word[:3] for word in words)).upper()
