"""A condition of a question, and the English grammar that joins it to a noun."""

from collections.abc import Sequence
from dataclasses import dataclass

from .field_picker import InapplicableError
from .periods import Period
from .warehouses import Field
from .wording import pluralize_noun

_CLAUSE_STARTS = ("that ", "who ", "whose ", "where ", "for which ")


@dataclass(frozen=True)
class Filter:
    field: Field
    phrase: str
    """It precedes the noun if it ends in `~`, replaces it if it starts with `=`, and otherwise follows it."""
    sql: str
    near_misses: tuple[str, ...] = ()
    clause: str = ""
    """The condition as a sentence, such as "the status is open"."""
    value: str = ""
    period: Period | None = None
    is_on_parent: bool = False

    @property
    def must_be_last(self) -> bool:
        """Whatever followed a clause or a parent's condition would seem to belong to it."""
        return self.is_on_parent or self.phrase.startswith(_CLAUSE_STARTS)


def format_rows(noun: str, filters: Sequence[Filter], is_plural: bool = True) -> str:
    """Return the noun phrase for the rows that pass `filters`."""
    phrases = [item.phrase for item in filters if item.phrase]
    heads = [phrase[1:] for phrase in phrases if phrase.startswith("=")]
    adjectives = [phrase.removesuffix(" ~") for phrase in phrases if phrase.endswith("~")]
    modifiers = [phrase for phrase in phrases if not (phrase.startswith("=") or phrase.endswith("~"))]
    finals = [item.phrase for item in filters if item.must_be_last]
    modifiers.sort(key=finals.__contains__)
    has_plural_verb = any(phrase.startswith(("that ", "who ")) for phrase in modifiers)
    if max(map(len, (heads, adjectives, finals))) > 1 or (has_plural_verb and not is_plural):
        raise InapplicableError
    head = heads[0] if heads else noun
    words = [*adjectives, pluralize_noun(head) if is_plural else head]
    for index, phrase in enumerate(modifiers):
        is_repeat = index and phrase.split()[0] == modifiers[index - 1].split()[0]
        words.append(f"and {phrase}" if is_repeat else phrase)
    return " ".join(words)


def format_predicate(item: Filter, is_event: bool) -> str:
    """Return the condition as it follows a plural subject, such as "are cancelled" or "have a terrace"."""
    phrase = item.phrase
    first_word, _, rest = phrase.partition(" ")
    if phrase.startswith("="):
        return f"are {pluralize_noun(phrase[1:])}"
    if phrase.endswith("~"):
        return f"are {phrase.removesuffix(' ~')}"
    if first_word in ("that", "who"):
        return rest
    if first_word in ("with", "without") and not item.field.path:
        return f"have {rest}" if first_word == "with" else f"don't have {rest}"
    if phrase.startswith(_CLAUSE_STARTS) or first_word.endswith("ing") or first_word == "of":
        raise InapplicableError
    return f"{'were' if is_event else 'are'} {phrase}"
