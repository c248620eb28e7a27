"""The placeholders for measures, their units and their aggregates."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from .domain_files import NUMBER_KINDS
from .field_picker import InapplicableError
from .filter_builder import list_units
from .subject_slots import SubjectSlots, Term
from .warehouses import Field
from .wording import Phrase, load_wording


class MeasureSlots(SubjectSlots):
    measure: Field | None = None
    plural_total = ""
    """The name that `{total}` gave, if it takes a plural verb, as "sales" does."""
    _unit_size: Fraction | None = None

    def pick_measure(self, *kinds: str) -> Term:
        term = self.pick_term(*kinds)
        assert term.field
        self.measure = term.field
        # "the highest guests" needs "number of".
        counted = [name for name in term.field.attribute.names if name.startswith("number of ")]
        return replace(term, text=counted[0]) if counted and term.text == term.field.attribute.names[0] else term

    @cached_property
    def amount(self) -> Term:
        return self.pick_measure("amount")

    @cached_property
    def number(self) -> Term:
        return self.pick_measure(*NUMBER_KINDS)

    @property
    def highest(self) -> str:
        return self._get_superlatives()[0]

    @property
    def lowest(self) -> str:
        return self._get_superlatives()[1]

    def _get_superlatives(self) -> list[str]:
        assert self.number.field
        if not (superlatives := self.number.field.attribute.superlatives):
            raise InapplicableError
        return superlatives.split("/")

    @property
    def total(self) -> str:
        """A business name for the sum of `{amount}` that needs no table name, such as "revenue"."""
        assert self.amount.field
        totals = [total for entity in self.warehouse.entities.values() for a in entity.attributes for total in a.totals]
        names = [total.rpartition(" ")[0] for total in totals]
        name, _, preposition = self.picker.choose_item(self.amount.field.attribute.totals).rpartition(" ")
        self.plural_total = name if any(word.endswith("s") for word in name.split()) else ""
        if not self.row_filters and sum(name in other for other in names) == 1:
            return name
        if self.noun in name:
            raise InapplicableError  # "call revenue from calls"
        return f"{name} {preposition} {self.rows}"

    @property
    def much_total(self) -> str:
        """`{total}` as it follows "how", such as "much revenue" or "many clicks"."""
        total = self.total
        assert self.measure
        is_counted = self.measure.attribute.quantity == "none"
        if (self.plural_total and not is_counted) or re.search(r"(ed|sold|lost|driven|bought|spent)\b", total):
            raise InapplicableError  # "how much sales", "how many units sold"
        return f"{'many' if self.plural_total else 'much'} {total}"

    @cached_property
    def unit(self) -> str:
        units = list_units(self.measure.attribute, self.warehouse.currency) if self.measure else []
        if self.template.kind == "unit_conversion":
            units = [self.picker.choose_item([unit for unit in units if unit[1] != 1])]
        elif not units or self.rng.random() < 0.8:
            return ""
        name, self._unit_size = self.rng.choice(units)
        return f"{',' if self.filters or 'dim' in vars(self) else ''} in {name}"

    @property
    def scale(self) -> str:
        """Money is reported in its major unit even if the question names none."""
        size = self._unit_size
        if size is None and self.measure and self.measure.attribute.quantity == "money":
            size = 1 / self.measure.attribute.stored_unit_size
        return "" if size in (None, 1) else f" / {size}" if size > 1 else f" * {1 / size}"

    @cached_property
    def stat(self) -> Phrase:
        """An aggregate over `{rows}`, of one of the template's `statistics`."""
        entry = load_wording("filters")["statistics"][self.rng.choice(self.template.statistics)]
        return Phrase(self.render_wording(entry["wordings"]), entry["sql"].format_map(self))

    @cached_property
    def metric(self) -> Phrase:
        attribute = self.picker.choose_item(self.subject.find_attributes("metric"))
        text = self.rng.choice(attribute.names)
        return Phrase(f"{text} for {self.rows}" if self.row_filters else text, attribute.key)
