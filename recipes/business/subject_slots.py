"""The placeholders for a question's subject, its filters and its time.

Each property is a placeholder, which is chosen on first use. A question is rendered before its SQL, so the SQL has
exactly the filters and the unit that the wording mentions.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from tabql.core.candidate import WHY_PREFIX

from .domain_files import Entity
from .field_picker import FieldPicker, InapplicableError
from .filter_builder import FilterBuilder
from .filters import Filter, format_predicate, format_rows
from .templates import Template
from .warehouses import Field
from .wording import Phrase, choose_wording, pluralize_noun


@dataclass(frozen=True)
class Term(Phrase):
    field: Field | None = None

    @property
    def plural(self) -> str:
        return pluralize_noun(self.text)


class SubjectSlots:
    why_prefix = WHY_PREFIX

    def __init__(self, picker: FieldPicker, subject: Entity, template: Template, wording: str = "") -> None:
        """`wording` is all the text that will be rendered. If it has `{when}` or `{grain}`, `{rows}` has no period."""
        self.picker, self.subject, self.template, self.rng = picker, subject, template, picker.rng
        self.names, self.warehouse = picker.names, picker.names.warehouse
        self.builder = FilterBuilder(picker, subject)
        self.filters: list[Filter] = []
        self._has_own_time = any(name in wording for name in ("when}", "{grain", "{verb}"))

    def __getitem__(self, name: str) -> object:
        return getattr(self, name)

    def render_wording(self, lines: str) -> str:
        return choose_wording(lines, self.rng).format_map(self)

    def pick_term(self, *kinds: str, depths: tuple[int, ...] = (0,)) -> Term:
        return self.build_term(self.picker.pick_field(self.subject, *kinds, depths=depths))

    def build_term(self, field: Field) -> Term:
        return Term(self.picker.choose_name(field), self.picker.spell_field(field), field=field)

    # The subject and its filters.

    @cached_property
    def table(self) -> str:
        return self.names.get_table(self.subject).alias

    @cached_property
    def noun(self) -> str:
        return self.rng.choice(self.subject.nouns)

    @property
    def nouns(self) -> str:
        return pluralize_noun(self.noun)

    @property
    def who(self) -> str:
        if not (self.subject.label and self.subject.label.is_person):
            raise InapplicableError
        return "who"

    @cached_property
    def label(self) -> str:
        label = self.subject.label
        return self.picker.spell_field(Field(self.subject, label)) if label else self.names.get_key_name(self.subject)

    @cached_property
    def row_filters(self) -> list[Filter]:
        kinds = self.rng.choice(self.template.filters).split()
        filters = [self.builder.build_filter(kind) for kind in kinds if not (kind == "period" and self._has_own_time)]
        is_ambiguous = (item.must_be_last and (item.period or not item.is_on_parent) for item in filters)
        if self._has_own_time and any(is_ambiguous):
            raise InapplicableError  # `{when}` would follow a clause, or a parent's period.
        self.filters += filters
        return filters

    @property
    def rows(self) -> str:
        return format_rows(self.noun, self.row_filters)

    @property
    def row(self) -> str:
        return format_rows(self.noun, self.row_filters, is_plural=False)

    @property
    def condition(self) -> str:
        conditions = [item.sql for item in self.filters]
        is_lone_disjunction = len(conditions) == 1 and conditions[0].startswith("(")
        return conditions[0][1:-1] if is_lone_disjunction else " and ".join(conditions)

    @property
    def where(self) -> str:
        return f" where {self.condition}" if self.filters else ""

    @cached_property
    def name(self) -> str:
        """The name of one row, which becomes a filter."""
        self.filters.append(self.builder.build_value_filter(self.picker.pick_field(self.subject, "label")))
        return self.filters[-1].value

    @cached_property
    def subset(self) -> Phrase:
        """The rows that meet one more condition, which is not part of `{where}`."""
        return Phrase(format_rows(self.noun, [self._extra_filter]), self._extra_filter.sql)

    @property
    def predicate(self) -> Phrase:
        """The condition of `{subset}`, as it follows the subject."""
        return Phrase(format_predicate(self._extra_filter, not self.subject.label), self._extra_filter.sql)

    @property
    def filter_predicate(self) -> str:
        """Like `{predicate}`, and part of `{where}`."""
        self.filters.append(self._extra_filter)
        return self.predicate.text

    @cached_property
    def _extra_filter(self) -> Filter:
        return self.builder.build_filter(
            self.rng.choice(["value", "value", "value", "flag", "number", "number", "parent"])
        )

    @cached_property
    def alternatives(self) -> list[Phrase]:
        """Two subsets that differ in the value of one category."""
        first = self.builder.build_value_filter(field := self.picker.pick_field(self.subject, "category"))
        items = (first, self.builder.build_value_filter(field, first.value))
        if items[0].phrase.replace(items[0].value, "") != items[1].phrase.replace(items[1].value, ""):
            raise InapplicableError  # The two should be worded alike.
        return [Phrase(format_rows(self.noun, [item]), item.sql) for item in items]

    @property
    def first(self) -> Phrase:
        return self.alternatives[0]

    @property
    def second(self) -> Phrase:
        return self.alternatives[1]

    # Time.

    @cached_property
    def date_field(self) -> Field:
        return Field(self.subject, self.picker.choose_item(self.subject.find_attributes("date")))

    @property
    def date(self) -> str:
        return self.picker.spell_field(self.date_field)

    @property
    def shown_date(self) -> str:
        if self.warehouse.date_encoding.startswith("epoch"):
            raise InapplicableError  # An epoch number is no answer to "when".
        return self.date

    @property
    def verb(self) -> str:
        return self.date_field.attribute.verb

    @cached_property
    def when(self) -> str:
        return self.add_period()

    def add_period(self, language: str = "") -> str:
        item = self.builder.build_period_filter(self.date_field, self.template.periods, language)
        self.filters.append(item)
        assert item.period
        return item.period.text

    @property
    def first_period(self) -> str:
        """The condition that a group's earliest date is in `{when}`."""
        [item] = self.filters
        near_misses = tuple(
            sql.replace(f"({self.date},", f"(min({self.date}),") for sql in (item.sql, *item.near_misses)
        )
        self.filters = [replace(item, sql=near_misses[0], near_misses=near_misses[1:])]
        return self.filters[0].sql

    @cached_property
    def grain(self) -> str:
        return self.rng.choice(self.template.grains)

    @property
    def grainly(self) -> str:
        return "daily" if self.grain == "day" else f"{self.grain}ly"

    @cached_property
    def end(self) -> Phrase:
        """The verb of the date on which a row is completed."""
        field = self.picker.pick_field(self.subject, "end")
        if self.warehouse.date_encoding.startswith("epoch"):
            raise InapplicableError  # date_diff() takes no epoch numbers.
        return Phrase(field.attribute.verb, self.picker.spell_field(field))
