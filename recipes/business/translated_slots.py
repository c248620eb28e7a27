"""The placeholders of the templates in wording/languages/."""

from functools import cached_property

from .domain_files import Entity
from .field_picker import FieldPicker, InapplicableError
from .filters import Filter
from .slots import Slots
from .subject_slots import Term
from .templates import Template
from .warehouses import Field
from .wording import Phrase, load_wording, split_list


class TranslatedSlots(Slots):
    def __init__(self, picker: FieldPicker, subject: Entity, template: Template, wording: str = "") -> None:
        super().__init__(picker, subject, template, wording)
        self._language = load_wording(f"languages/{template.language}")
        if not (terms := self._language["terms"].get(f"{subject.domain}.{subject.key}")):
            raise InapplicableError
        self._terms: dict[str, str] = terms

    def _get_line(self, field: Field) -> str:
        return self._terms.get(".".join(attribute.key for attribute in (*field.path, field.attribute)), "")

    def _pick_field(self, *kinds: str) -> Field:
        return self.picker.pick_field(self.subject, *kinds, depths=(0, 1), where=self._get_line)

    def pick_term(self, *kinds: str, depths: tuple[int, ...] = (0,)) -> Term:
        field = self._pick_field(*kinds)
        noun = _parse_noun(self._get_line(field))
        return Term(noun.text, self.picker.spell_field(field), noun.gender, field)

    @cached_property
    def rows(self) -> Phrase:
        noun = _parse_noun(self._terms["rows"])
        if self.rng.random() < 0.35:
            return noun
        field = self._pick_field("category")
        attribute, phrases = field.attribute, split_list(self._get_line(field).partition("|")[2])
        if attribute.column_key != attribute.key and not attribute.comment:
            raise InapplicableError  # A code can't be derived from a translated value.
        value = self.rng.choice(attribute.values)
        if "_" in phrases[0]:
            phrase = phrases[0].replace("_", self._language["countries"][value])
        else:
            phrase = dict(zip(attribute.values, phrases, strict=True))[value]
        sql = f"{self.picker.spell_field(field)} = {self.builder.spell_value(attribute, value)}"
        self.picker.literals.clear()  # Translating the value is the model's task, also if the prompt lacks it.
        self.filters.append(Filter(field, phrase, sql))
        return Phrase(self._language["rows"].format(noun=noun, phrase=phrase), gender=noun.gender)

    @cached_property
    def when(self) -> str:
        return self.add_period(self.template.language)

    @cached_property
    def dim(self) -> Term:
        return self.pick_term("category")

    @property
    def and_condition(self) -> str:
        return f" and {self.condition}" if self.filters else ""

    @cached_property
    def threshold(self) -> Phrase:
        assert self.amount.field
        attribute = self.amount.field.attribute
        if attribute.quantity != "money":
            raise InapplicableError
        stored = self.rng.choice(self.builder.choose_thresholds(attribute)[0]).sql
        return Phrase(str(int(stored) * attribute.stored_unit_size), stored)


def _parse_noun(line: str) -> Phrase:
    text, _, gender = line.partition("|")[0].strip().partition("/")
    return Phrase(text, gender=gender or "m")
