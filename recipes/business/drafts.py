"""Compose a question, its logical SQL and its near-misses from a template."""

import random
import re
from dataclasses import dataclass, replace

from tabql.core.candidate import ABSTENTION_PREFIX
from tabql.linking.context import Example

from .field_picker import FieldPicker, InapplicableError, WarehouseNames
from .follow_up_slots import FollowUpSlots
from .slots import Slots
from .templates import Template
from .translated_slots import TranslatedSlots
from .wording import choose_wording, load_wording

_MAX_ATTEMPTS = 40
_NEAR_MISS_EDITS = (
    (r" desc\b", ""),
    (r"^(?!.* desc)(.* order by .*) limit", r"\1 desc limit"),
    (r"count\(distinct ", "count("),
    (r"\bmax\(", "min("),
    (r"\bmin\(", "max("),
    (r"\) [/*] (60|100|1000)\b", ")"),
    (r"\) (=|>|>=) (\d+|count|sum)", r") < \2"),
    (r"\brunning\(", "("),
)
"""Each reverses a direction, counts rows in place of entities, or omits a conversion or an accumulation."""


@dataclass(frozen=True)
class Draft:
    kind: str
    question: str
    completion: str
    near_misses: tuple[str, ...] = ()
    reference: str = ""
    previous: Example | None = None
    literals: tuple[str, ...] = ()
    is_relative: bool = False
    """Whether the result depends on `as_of`."""

    @property
    def is_abstention(self) -> bool:
        return self.completion.startswith(ABSTENTION_PREFIX)


def compose_draft(
    template: Template, names: WarehouseNames, rng: random.Random, is_unanswerable: bool = False
) -> Draft | None:
    """Return None if the warehouse lacks what `template` needs.

    With `is_unanswerable`, the question uses one attribute that the warehouse omits. Its wording therefore comes from
    the same templates as that of answerable questions, and only the schema tells them apart.
    """
    subjects = [e for e in names.warehouse.tables if template.subject in ("any", "named" if e.label else "event")]
    for subject in (
        rng.choices(subjects, [len(e.attributes) ** 2 for e in subjects], k=_MAX_ATTEMPTS) if subjects else ()
    ):
        try:
            return _render_template(template, FieldPicker(names, subject, rng, is_unanswerable))
        except InapplicableError:
            continue
    return None


def _render_template(template: Template, picker: FieldPicker) -> Draft:
    rng, previous = picker.rng, None
    wording = choose_wording(template.wordings, rng)
    previous_wording = choose_wording(template.previous.wordings, rng) if template.previous else ""
    slots_type = TranslatedSlots if template.language else FollowUpSlots if template.previous else Slots
    slots = slots_type(picker, picker.root, template, wording + previous_wording)
    if template.previous:
        previous_question = _finish_question(previous_wording.format_map(slots), slots)
        previous = Example(previous_question, template.previous.sql.format_map(slots))
    question = _finish_question(wording.format_map(slots), slots)
    omitted = picker.omitted
    if picker.requires_omitted:
        if not omitted:
            raise InapplicableError
        mentioned = [name for name in omitted.names if name.lower() in question.lower()]
        reason = max(mentioned, key=len, default=omitted.names[0]).removeprefix("number of ")
        return Draft("missing_data", question, f"{ABSTENTION_PREFIX} {reason}")
    draft = Draft(template.kind, question, template.sql.format_map(slots), previous=previous)
    if draft.is_abstention:
        return draft
    filters = [*slots.filters, *(slots.child.filters if "child" in vars(slots) else ())]
    near_misses = [re.sub(pattern, replacement, draft.completion) for pattern, replacement in _NEAR_MISS_EDITS]
    for item in filters:
        condition = item.sql if item.sql in draft.completion else item.sql[1:-1]
        near_misses += [draft.completion.replace(condition, f"({other})") for other in ("true", *item.near_misses)]
    near_misses += [previous.sql] if previous else []
    return replace(
        draft,
        near_misses=tuple(sql for sql in dict.fromkeys(near_misses) if sql != draft.completion),
        reference=template.reference.format_map(slots),
        literals=tuple(picker.literals),
        is_relative=any(item.period and item.period.is_relative for item in filters),
    )


def _finish_question(text: str, slots: Slots) -> str:
    """Apply the language's elisions and articles, and write some questions as people type them."""
    template, rng = slots.template, slots.rng
    wording = load_wording(f"languages/{template.language}" if template.language else "filters")
    for pattern, replacement in wording.get("substitutions", {}).items():
        text = re.sub(pattern, replacement, text)
    for singular, plural in wording["plural_verbs"].items() if slots.plural_total else ():
        text = re.sub(rf"\b{singular}(?= (total )?{slots.plural_total})", plural, text)
    if template.kind != "fragment" and rng.random() < 0.75:
        return text[0].upper() + text[1:]
    if not template.language:
        text = text.lower() if rng.random() < 0.5 else re.sub(r"^[A-Z](?=[a-z]+\b)", lambda m: m[0].lower(), text)
    return text.strip("¿?？.。 ")
