"""All placeholders of the English templates. This file adds groups, output columns and child tables."""

from dataclasses import replace
from functools import cached_property

from .domain_files import DATE_KINDS, NUMBER_KINDS
from .measure_slots import MeasureSlots
from .subject_slots import Term
from .warehouses import Field
from .wording import Phrase, join_words, load_wording


class Slots(MeasureSlots):
    @cached_property
    def dim(self) -> Term:
        kind, depths = self.rng.choice(
            [("category", (0,)), ("category", (0, 1)), ("category", (1, 2)), ("label", (1,))]
        )
        return self.pick_term(kind, depths=depths)

    @cached_property
    def category(self) -> Term:
        return self.pick_term("category")

    @cached_property
    def parent(self) -> Term:
        return self.pick_term("label", depths=(1,))

    @cached_property
    def document(self) -> Term:
        field = self.picker.pick_field(self.subject, "document")
        return Term(field.attribute.noun, self.picker.spell_field(field))

    @cached_property
    def columns(self) -> Phrase:
        kinds, terms = ("category", "contact", *NUMBER_KINDS, *DATE_KINDS), []
        if self.warehouse.date_encoding.startswith("epoch"):
            kinds = kinds[: -len(DATE_KINDS)]
        for _ in range(self.rng.choice(self.template.column_counts)):
            term = self.pick_term("label", depths=(1,)) if self.rng.random() < 0.2 else self.pick_term(*kinds)
            assert term.field
            if term.field.attribute.quantity == "money" and term.field.attribute.stored_unit_size != 1:
                term = replace(term, sql=f"{term.sql} / 100")
            terms.append(term)
        return Phrase(join_words([term.text for term in terms]), ", ".join(term.sql for term in terms))

    @cached_property
    def n(self) -> Phrase:
        count = self.rng.choice(self.template.counts)
        return Phrase(
            self.rng.choice([str(count), load_wording("filters")["numerals"].get(count, str(count))]), str(count)
        )

    # The tables that reference the subject.

    @cached_property
    def child(self) -> "ChildSlots":
        return self._pick_child()

    @cached_property
    def other_child(self) -> "ChildSlots":
        return self._pick_child()

    def _pick_child(self) -> "ChildSlots":
        children = [
            Field(entity, references[0])
            for entity in self.warehouse.tables
            if len(references := [r for r in entity.find_attributes("ref") if r.target == self.subject.key]) == 1
            if references[0] not in self.picker.used and self.names.has_join(entity, references[0])
        ]
        reference = self.picker.choose_item(children)
        self.picker.used.add(reference.attribute)
        return ChildSlots(self, reference)


class ChildSlots(Slots):
    def __init__(self, parent: Slots, reference: Field) -> None:
        template = parent.template.model_copy(update={"filters": parent.template.child_filters})
        super().__init__(parent.picker, reference.entity, template)
        key = f"{parent.table}.{self.names.get_key_name(parent.subject)}"
        self.link = f"{self.table}.{self.names.get_field_name(reference)} = {key}"
        """The join condition, for a template's `reference` query."""
