"""Build the conditions of a question, each in words and in SQL."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from tabql.utils.quoting import quote_literal

from .domain_files import DATE_KINDS, NUMBER_KINDS, Attribute, Entity
from .field_picker import FieldPicker, InapplicableError
from .filters import Filter, format_rows
from .periods import choose_period
from .warehouses import Field
from .wording import Phrase, choose_wording, load_wording

_REVERSED_OPERATORS = {">": "<", "<": ">", ">=": "<=", "<=": ">="}


def list_units(attribute: Attribute, currency: dict[str, str]) -> list[tuple[str, Fraction]]:
    """Return the names of the units that a question can use, each with its size in stored units."""
    units = load_wording("vocabulary")["units"].get(attribute.quantity, [])
    if attribute.quantity == "money":
        units = [{"names": [currency["name"]], "size": 1}]
    sizes = (Fraction(str(unit["size"])) for unit in units)
    return [
        (name, size / attribute.stored_unit_size)
        for unit, size in zip(units, sizes, strict=True)
        for name in unit["names"]
        if 1 <= attribute.bounds[1] / size <= 100_000
    ]


class FilterBuilder:
    """Builds filters on `subject`. With `path`, they are on the parent that this reference leads to."""

    def __init__(self, picker: FieldPicker, subject: Entity, path: tuple[Attribute, ...] = ()) -> None:
        self._picker, self._subject, self._path, self._rng = picker, subject, path, picker.rng
        self._warehouse = picker.names.warehouse

    def build_filter(self, kind: str) -> Filter:
        builders: dict[str, Callable[[], Filter]] = {
            "value": lambda: self.build_value_filter(self._pick_field("category")),
            "values": self._build_values_filter,
            "negation": self._build_negation_filter,
            "flag": self._build_flag_filter,
            "number": self._build_number_filter,
            "null": self._build_null_filter,
            "period": self._build_verb_filter,
            "name": self._build_name_filter,
            "parent": self._build_parent_filter,
            "or": self._build_disjunction,
        }
        return builders[kind]()

    def build_value_filter(self, field: Field, excluded: str = "") -> Filter:
        attribute = field.attribute
        value = self._rng.choice([value for value in attribute.values if value != excluded])
        spoken, name = self._choose_spelling(attribute, value), self._rng.choice(attribute.names)
        pattern = self._rng.choice(attribute.phrases or ["_"])
        phrase = f"={spoken}" if pattern == "_s" else pattern.replace("_", spoken)
        if self._rng.random() < 0.12:
            phrase = self._render("value", name=name, value=spoken)
        sql = f"{self._picker.spell_field(field)} = {self.spell_value(attribute, value)}"
        return Filter(field, phrase, sql, clause=f"the {name} is {spoken}", value=value)

    def build_period_filter(self, field: Field, tag: str = "", language: str = "") -> Filter:
        period, column = choose_period(self._warehouse.as_of, tag, self._rng, language), self._picker.spell_field(field)
        sql, near_miss = (f"in_period({column}, {quote_literal(text)})" for text in (period.argument, period.near_miss))
        return Filter(field, "", sql, (near_miss,), period=period)

    def spell_value(self, attribute: Attribute, value: str) -> str:
        stored = attribute.stored_values[value]
        literal = quote_literal(stored) if isinstance(stored, str) else str(stored)
        if not attribute.comment:
            self._picker.literals.append(literal)
        return literal

    def choose_thresholds(self, attribute: Attribute) -> tuple[list[Phrase], Fraction]:
        """Return two round numbers in the attribute's range, the lower first, and their unit's size in stored units."""
        currency = self._warehouse.currency
        units = list_units(attribute, currency)
        unit, size = self._rng.choice(units) if units else ("", Fraction(1))
        pattern = f"{{}} {unit}".strip()
        if attribute.quantity == "money":
            pattern = self._rng.choice([pattern, f"{currency['symbol']}{{}}", "{}"])
        (low, high), has_separators, thresholds = attribute.bounds, self._rng.random() < 0.5, []
        for share in (self._rng.uniform(0.15, 0.45), self._rng.uniform(0.5, 0.8)):
            exact = (low + share * (high - low)) / attribute.stored_unit_size / size
            is_year = attribute.key.endswith("year")
            number = round(exact) if is_year else max(2, round(float(f"{exact:.{self._rng.choice([1, 2])}g}")))
            text = f"{number:,}" if has_separators and not is_year else str(number)
            thresholds.append(Phrase(pattern.format(text), f"{float(number * size):.12g}"))
        return thresholds, size

    def _pick_field(self, *kinds: str) -> Field:
        return self._picker.pick_field(
            self._subject, *kinds, depths=[len(self._path)], where=lambda field: field.path == self._path
        )

    def _render(self, key: str, **values: object) -> str:
        return choose_wording(load_wording("filters")[key], self._rng).format_map(values)

    def _choose_spelling(self, attribute: Attribute, value: str) -> str:
        return self._rng.choice([value, attribute.value_synonyms.get(value, value)])

    def _build_values_filter(self) -> Filter:
        field = self._pick_field("category")
        attribute, column = field.attribute, self._picker.spell_field(field)
        patterns = [pattern for pattern in attribute.phrases if "_s" not in pattern]
        if len(attribute.values) < 3:
            raise InapplicableError
        values = self._rng.sample(attribute.values, 2)
        literals = [self.spell_value(attribute, value) for value in values]
        generic = self._render("value", name=self._rng.choice(attribute.names), value="_")
        phrase = self._rng.choice([*patterns, *patterns, generic]).replace("_", " or ".join(values))
        return Filter(field, phrase, f"{column} in ({', '.join(literals)})", (f"{column} = {literals[0]}",))

    def _build_negation_filter(self) -> Filter:
        field = self._pick_field("category")
        attribute, value = field.attribute, self._rng.choice(field.attribute.values)
        phrase = self._render("negation", name=self._rng.choice(attribute.names), value=value)
        if patterns := [
            pattern
            for pattern in attribute.phrases
            if pattern[0] != "_" and not pattern.startswith(("that", "who", "with "))
        ]:
            phrase = self._rng.choice([phrase, *[f"not {pattern.replace('_', value)}" for pattern in patterns] * 2])
        sql = f"{self._picker.spell_field(field)} <> {self.spell_value(attribute, value)}"
        return Filter(field, phrase, sql, (sql.replace(" <> ", " = "),))

    def _build_flag_filter(self) -> Filter:
        field = self._pick_field("flag")
        column = self._picker.spell_field(field)
        if self._rng.random() < 0.65:
            return Filter(field, self._rng.choice(field.attribute.phrases), column, (f"not {column}",))
        # On a child table, NOT would mean that no row has the flag.
        negation = f"not {column}" if self._subject is self._picker.root else f"{column} = false"
        return Filter(field, self._rng.choice(field.attribute.negated_phrases), negation, (column,))

    def _build_number_filter(self) -> Filter:
        field = self._pick_field(*NUMBER_KINDS)
        column, (thresholds, size) = self._picker.spell_field(field), self.choose_thresholds(field.attribute)
        operator = self._rng.choice([">", ">", ">", "<", "<", ">=", "<=", "between"])
        low, high = thresholds if operator == "between" else [self._rng.choice(thresholds)] * 2
        name = self._rng.choice(field.attribute.names)
        if counted := next((other[10:] for other in field.attribute.names if other.startswith("number of ")), ""):
            name = f"number of {counted}"
        comparison = self._render(operator, low=low, high=high)
        phrase = self._render("number", name=name, comparison=comparison)
        if counted:
            phrase = f"with {self._render(f'count {operator}', low=low, high=high)} {counted}"
        clause = f"the {name} is {comparison}"
        if operator == "between":
            if low == high:
                raise InapplicableError
            return Filter(field, phrase, f"{column} between {low.sql} and {high.sql}", (), clause)
        near_misses = [f"{column} {_REVERSED_OPERATORS[operator]} {low.sql}"]
        near_misses += [f"{column} {operator} {float(Fraction(low.sql) / size)}"] if size != 1 else []
        return Filter(field, phrase, f"{column} {operator} {low.sql}", tuple(near_misses), clause)

    def _build_null_filter(self) -> Filter:
        field = self._pick_field("end", "contact")
        attribute, column = field.attribute, self._picker.spell_field(field)
        test, opposite = ("is null", "is not null")[:: self._rng.choice([1, 1, -1])]
        phrase = self._render(f"{attribute.kind} {test}", name=attribute.names[-1], verb=attribute.verb)
        return Filter(field, phrase, f"{column} {test}", (f"{column} {opposite}",))

    def _build_verb_filter(self) -> Filter:
        field = self._pick_field(*DATE_KINDS)
        item = self.build_period_filter(field, "long" if field.entity.label else "")
        assert item.period
        return replace(item, phrase=f"{field.attribute.verb} {item.period.text}")

    def _build_name_filter(self) -> Filter:
        field = self._picker.pick_field(self._subject, "label", depths=[1])
        item = self.build_value_filter(field)
        return replace(item, phrase=self._rng.choice(field.path[0].phrases).replace("_", item.value))

    def _build_parent_filter(self) -> Filter:
        picker = self._picker
        references = [reference for reference in self._subject.find_attributes("ref") if reference not in picker.used]
        reference = picker.choose_item(references)
        kind = self._rng.choice(["value"] * 5 + ["flag", "flag", "number", "values", "period"])
        item = FilterBuilder(picker, self._subject, (reference,)).build_filter(kind)
        parents = format_rows(self._rng.choice(item.field.entity.nouns), [item])
        return replace(item, phrase=self._rng.choice(reference.phrases).replace("_", parents), is_on_parent=True)

    def _build_disjunction(self) -> Filter:
        first, second = self.build_filter("value"), self.build_filter(self._rng.choice(["value", "number"]))
        if self._rng.random() < 0.75:
            phrase, sql = self._render("or", first=first.clause, second=second.clause), f"{first.sql} or {second.sql}"
        else:
            third = self.build_filter(self._rng.choice(["value", "number"]))
            phrase = self._render("or and", first=first.clause, second=second.clause, third=third.clause)
            sql = f"{first.sql} or ({second.sql} and {third.sql})"
        return Filter(first.field, phrase, f"({sql})", (sql.replace(" or ", " and "), first.sql))
