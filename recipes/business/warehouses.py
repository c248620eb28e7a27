"""Derive a schema from a domain: its tables, names, units and encodings."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction

from .domain_files import DATE_KINDS, NUMBER_KINDS, Attribute, Entity, load_domain
from .naming import NamingStyle, build_status_code, choose_naming_style
from .wording import load_wording

_DATE_ENCODINGS = {"date": 5, "timestamp": 4, "epoch_ms": 1.5, "epoch_seconds": 0.7, "text": 0.7}
_VALUE_ENCODINGS = {"lower": 4, "title": 3, "upper": 1.5, "code": 1.2, "number": 0.6}


@dataclass(frozen=True)
class Field:
    """An attribute of `entity`, which a subject reaches through the references in `path`."""

    entity: Entity
    attribute: Attribute
    path: tuple[Attribute, ...] = ()


@dataclass
class Warehouse:
    entities: dict[str, Entity]
    tables: list[Entity]
    """In a flat warehouse only one, which also has the columns of the entities that it references."""
    style: NamingStyle
    as_of: date
    currency: dict[str, str]
    date_encoding: str
    json_key: str
    has_declared_keys: bool

    @property
    def is_flat(self) -> bool:
        return len(self.tables) == 1

    def get_table_name(self, entity: Entity) -> str:
        return self.style.format_table(entity.key, is_event=entity.label is None)

    def get_header(self, field: Field) -> str:
        """A JSON field has the header `column.key`, as in a profile."""
        attribute, noun = field.attribute, field.entity.key
        if self.is_flat and field.path:
            return self.style.format_column(f"{field.path[0].key} {attribute.column_key}", noun)
        if attribute.is_json:
            return f"{self.style.format_column(self.json_key, noun)}.{attribute.column_key}"
        return self.style.format_column(attribute.column_key, noun)

    def list_fields(self, subject: Entity) -> list[Field]:
        """Return the attributes of `subject`, of its parents and of their parents, the omitted ones too."""
        fields = [Field(subject, attribute) for attribute in subject.attributes]
        for path in self._iter_paths(subject):
            parent = self.entities[path[-1].target]
            fields += [Field(parent, attribute, path) for attribute in parent.attributes if attribute.kind != "ref"]
        return fields

    def _iter_paths(self, subject: Entity) -> Iterator[tuple[Attribute, ...]]:
        for reference in subject.find_attributes("ref"):
            yield (reference,)
            for next_reference in [] if self.is_flat else self.entities[reference.target].find_attributes("ref"):
                yield reference, next_reference


def derive_warehouse(domain: str, other_domains: Sequence[str], as_of: date, rng: random.Random) -> Warehouse:
    """Some warehouses also have the tables of one of `other_domains`."""
    entities, layout = load_domain(domain), rng.choices(["whole", "subset", "flat", "merged"], [5, 1, 2.5, 1.5])[0]
    events = [entity for entity in entities if entity.label is None]
    main_event = max(events, key=lambda entity: len(entity.attributes))
    if layout == "merged" and other_domains:
        others = load_domain(rng.choice(other_domains))
        if not {noun for e in entities for noun in e.nouns} & {noun for e in others for noun in e.nouns}:
            entities += others
    elif layout != "whole":
        entities = [entity for entity in entities if entity is main_event or entity not in events]
    is_flat = layout == "flat"
    warehouse = Warehouse(
        {entity.key: entity for entity in entities},
        [main_event] if is_flat else rng.sample(entities, len(entities)),
        choose_naming_style(rng, is_flat),
        as_of,
        rng.choice(load_wording("vocabulary")["currencies"]),
        _choose_encoding(_DATE_ENCODINGS, rng),
        rng.choice(["attributes", "details", "metadata", "properties", "extra"]),
        rng.random() < 0.5,
    )
    value_encoding, has_minor_units = _choose_encoding(_VALUE_ENCODINGS, rng), rng.random() < 0.3
    for entity in entities:
        has_json = not is_flat and rng.random() < 0.15
        for attribute in entity.attributes:
            attribute.is_omitted = attribute.is_optional and rng.random() < 0.45
            attribute.column_key = _choose_column_key(attribute, entity, warehouse, rng)
            attribute.is_json = has_json and attribute.kind in ("category", "flag", "level") and rng.random() < 0.7
            if attribute.kind == "category":
                _encode_values(attribute, "lower" if attribute.is_json else value_encoding, rng)
            elif attribute.kind in NUMBER_KINDS:
                _choose_unit(attribute, warehouse, has_minor_units, rng)
    return warehouse


def _choose_encoding(weights: dict[str, float], rng: random.Random) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def _choose_column_key(attribute: Attribute, entity: Entity, warehouse: Warehouse, rng: random.Random) -> str:
    style = warehouse.style
    if attribute.kind == "ref":
        return f"{attribute.key}_{style.key_suffix}"
    if attribute.kind == "label" and not (style.has_bare_keys or style.has_column_prefixes or warehouse.is_flat):
        return f"{entity.key}_{attribute.key}"
    if attribute.kind in DATE_KINDS:
        stem, verb = attribute.key.removesuffix("_date"), attribute.verb.replace(" ", "_")
        keys = {
            "timestamp": [f"{verb}_at", f"{stem}_ts", f"{stem}_time"],
            "epoch_ms": [f"{verb}_at_ms", f"{stem}_time", f"{stem}_epoch_ms"],
            "epoch_seconds": [f"{stem}_epoch", f"{verb}_at_unix"],
        }
        return rng.choice(keys.get(warehouse.date_encoding, [attribute.key, attribute.key, f"{verb}_on"]))
    return attribute.key


def _encode_values(attribute: Attribute, encoding: str, rng: random.Random) -> None:
    if attribute.values[0].startswith("$"):
        attribute.values = sample_names(attribute.values[0][1:], rng.randint(3, 5), rng)
    values = attribute.values
    codes = [build_status_code(value) for value in values]
    if values[0][0].isupper() or (encoding == "code" and len(set(codes)) < len(codes)):
        encoding = "lower"  # Proper nouns are stored as they are written.
    stored_values: dict[str, Sequence[str | int]] = {
        "lower": values,
        "title": [value.title() for value in values],
        "upper": [value.upper().replace(" ", "_").replace("-", "_") for value in values],
        "code": codes,
        "number": rng.sample(range(1, len(values) + 1), len(values)),
    }
    attribute.stored_values = dict(zip(values, stored_values[encoding], strict=True))
    if encoding in ("code", "number"):
        attribute.column_key += rng.choice(["_cd", "_code"])
        if encoding == "number" or rng.random() < 0.6:
            pairs = sorted(attribute.stored_values.items(), key=lambda pair: str(pair[1]))
            attribute.comment = ", ".join(f"{code}={value}" for value, code in pairs)


def _choose_unit(attribute: Attribute, warehouse: Warehouse, has_minor_units: bool, rng: random.Random) -> None:
    if attribute.quantity == "money" and has_minor_units:
        attribute.stored_unit_size = Fraction(1, 100)
        attribute.column_key += f"_{warehouse.currency['minor_name']}"
    elif units := load_wording("vocabulary")["units"].get(attribute.quantity):
        unit = rng.choice([unit for unit in units if "suffix" in unit])
        attribute.stored_unit_size = Fraction(str(unit["size"]))
        attribute.column_key += f"_{unit['suffix']}"


def sample_names(pool: str, count: int, rng: random.Random) -> list[str]:
    """Return distinct names from a pool of vocabulary.yaml, or of `people` or `companies`."""
    vocabulary = load_wording("vocabulary")
    if pool == "people":
        return [f"{name} {rng.choice(vocabulary['last_names'])}" for name in sample_names("first_names", count, rng)]
    if pool == "companies":
        return [f"{name} {rng.choice(vocabulary['company_suffixes'])}" for name in sample_names("places", count, rng)]
    return rng.sample(vocabulary["pools"].get(pool) or vocabulary[pool], count)
