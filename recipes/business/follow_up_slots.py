"""The placeholders with which a follow-up question changes the filters of the previous question."""

from .field_picker import InapplicableError
from .filters import format_rows
from .slots import Slots


class FollowUpSlots(Slots):
    @property
    def other_when(self) -> str:
        [old] = [item for item in self.filters if item.period]
        self.filters.remove(old)
        text = self.add_period()
        if self.filters[-1].sql == old.sql:
            raise InapplicableError
        return text

    @property
    def other_value(self) -> str:
        old = self.picker.choose_item([item for item in self.filters if item.value])
        new = self.builder.build_value_filter(old.field, old.value)
        self.filters[self.filters.index(old)] = new
        return new.value

    @property
    def fewer_rows(self) -> str:
        self.filters.append(
            self.builder.build_filter(self.rng.choice(["value", "value", "number", "parent", "name", "flag"]))
        )
        return format_rows(self.noun, self.filters[-1:])

    @property
    def no_period(self) -> str:
        self.filters = [item for item in self.filters if not item.period]
        return ""
