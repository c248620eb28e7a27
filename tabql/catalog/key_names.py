"""Compare the names of columns and tables, as evidence that a column references a key."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from tabql.core.schema import Column, Table
from tabql.utils.text import stem_word

_KEY_WORDS = frozenset("id code key no nr num number cd pk fk sk uuid guid".split())
_TABLE_PREFIXES = frozenset("tbl tb t dim fact fct ref lkp lookup stg raw".split())
_JOINED_KEY_WORD = re.compile(r"(.{3,}?)(id|key|code|num|no|nr)")
"""As in custid and orderkey."""
_MIN_PREFIX_LENGTH = 3

Words = tuple[str, ...]


@dataclass(frozen=True)
class Name:
    words: Words
    """The stems that say what is identified: `customer` for customer_id."""
    is_identifier: bool
    """The name contains a word such as id or code."""
    is_plural: bool
    """Its last word ends like a plural, as the name of a count does: home_games."""


def parse_table_words(table: Table) -> Words:
    words = _split_name(table.alias)
    return tuple(map(_stem_name, [word for word in words if word not in _TABLE_PREFIXES] or words))


def parse_column_names(columns: list[Column]) -> Iterator[Name]:
    """A short prefix of every column, such as the c of c_custkey and c_name, only repeats the table."""
    split_names = [_split_name(column.name) for column in columns]
    first_words = {words[0] if len(words) > 1 else "" for words in split_names}
    has_prefix = len(columns) > 2 and len(first_words) == 1 and 0 < len(first_words.pop()) <= 2
    for words in split_names:
        words = words[has_prefix:]
        if words and words[-1] not in _KEY_WORDS and (match := _JOINED_KEY_WORD.fullmatch(words[-1])):
            words = [*words[:-1], *match.groups()]
        elif len(words) == 1 and re.fullmatch(r"\w\w?(id|no)", words[0]):
            words = [words[0][:-2], words[0][-2:]]
        stems = tuple(_stem_name(word) for word in words if word not in _KEY_WORDS)
        yield Name(stems, len(stems) < len(words), bool(words and re.search(r"[^su]s$", words[-1])))


def _split_name(name: str) -> list[str]:
    """Digits number the roles of one reference, as in team1_id, so they are dropped."""
    return re.findall(r"[^\W\d_]+", name)


def _stem_name(word: str) -> str:
    # Stemming twice gives a singular that ends in s, such as address, the stem of its plural.
    return stem_word(stem_word(word))


def is_abbreviation(short: str, word: str) -> bool:
    """Whether `short` is a prefix of `word`, such as cust, or a contraction, such as dept."""
    letters = iter(word)
    if len(short) < _MIN_PREFIX_LENGTH or short[0] != word[0]:
        return False
    return word.startswith(short) or (len(short) <= 4 and all(letter in letters for letter in short))


def are_words_equivalent(left: Words, right: Words) -> bool:
    """Word boundaries are ignored, since order_line and orderline are the same name."""
    if _stem_name("".join(left)) == _stem_name("".join(right)):
        return bool(left)
    return len(left) == len(right) and all(
        a == b or is_abbreviation(a, b) or is_abbreviation(b, a) for a, b in zip(left, right, strict=True)
    )


def score_reference(column: Words, target: Words) -> int:
    """Return 3 if `column` is the name `target`, 2 if it adds a role to it, 1 if it is its last word, or else 0."""
    if not column or not target:
        return 0
    if are_words_equivalent(column, target):
        return 3
    spans = product(range(len(column)), range(1, len(column) + 1))
    if any(start < end and are_words_equivalent(column[start:end], target) for start, end in spans):
        # In product_category_id the last word says what is identified, and product does not.
        is_suffix = any(are_words_equivalent(column[start:], target) for start in range(1, len(column)))
        return 2 if is_suffix else 1
    return int(are_words_equivalent(column[-1:], target[-1:]))
