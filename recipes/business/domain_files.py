"""Parse the files in domains/."""

from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from .wording import load_yaml, split_list

DOMAIN_DIRECTORY = Path(__file__).parent / "domains"
NUMBER_KINDS = ("amount", "level")
DATE_KINDS = ("date", "end")
_FIELDS_BY_KIND = {
    "label": ("values",),
    "ref": ("target", "phrases"),
    "category": ("synonyms", "values", "phrases"),
    "amount": ("synonyms", "superlatives", "totals"),
    "level": ("synonyms", "superlatives"),
    "date": ("verb", "synonyms"),
    "end": ("verb", "synonyms"),
    "flag": ("phrases", "negated_phrases"),
    "contact": ("synonyms",),
    "document": ("noun",),
    "metric": ("synonyms", "definition"),
}


@dataclass(eq=False)
class Attribute:
    key: str
    kind: str
    is_optional: bool
    """Whether a schema may omit it, which makes a question about it unanswerable."""
    is_nullable: bool
    synonyms: list[str] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    value_synonyms: dict[str, str] = field(default_factory=dict)
    phrases: list[str] = field(default_factory=list)
    negated_phrases: list[str] = field(default_factory=list)
    totals: list[str] = field(default_factory=list)
    """Names of its sum, each followed by the preposition that introduces the rows."""
    superlatives: str = ""
    target: str = ""
    verb: str = ""
    noun: str = ""
    definition: str = ""
    quantity: str = "none"
    bounds: tuple[int, int] = (0, 0)

    is_person: bool = False

    # `derive_warehouse` sets the rest.
    is_omitted: bool = False
    column_key: str = ""
    """`key`, with any suffix for the unit or the encoding."""
    stored_values: dict[str, str | int] = field(default_factory=dict)
    stored_unit_size: Fraction = Fraction(1)
    comment: str = ""
    is_json: bool = False

    @property
    def names(self) -> list[str]:
        return [self.key.removeprefix("is_").removeprefix("has_").replace("_", " "), *self.synonyms]


@dataclass(eq=False)
class Entity:
    domain: str
    nouns: list[str]
    attributes: list[Attribute]

    @property
    def key(self) -> str:
        return self.nouns[0]

    @property
    def label(self) -> Attribute | None:
        return next(iter(self.find_attributes("label")), None)

    def find_attributes(self, *kinds: str) -> list[Attribute]:
        """Return those that the schema has."""
        return [attribute for attribute in self.attributes if attribute.kind in kinds and not attribute.is_omitted]

    @property
    def stored_attributes(self) -> list[Attribute]:
        return self.find_attributes(*(_FIELDS_BY_KIND.keys() - {"metric"}))


def list_domains() -> list[str]:
    return sorted(_read_descriptions())


def load_domain(domain: str) -> list[Entity]:
    """Return new objects, with each entity after those that it references."""
    return [
        Entity(domain, split_list(nouns), [_parse_attribute(key, line) for key, line in lines.items()])
        for nouns, lines in _read_descriptions()[domain].items()
    ]


def _read_descriptions() -> dict[str, dict[str, dict[str, str]]]:
    return {name: tables for path in DOMAIN_DIRECTORY.glob("*.yaml") for name, tables in load_yaml(path).items()}


def _parse_attribute(key: str, line: str) -> Attribute:
    head, *texts = (part.strip() for part in line.split("|"))
    kind, *arguments = head.split()
    attribute = Attribute(key.removesuffix("?"), kind.removesuffix("?"), key.endswith("?"), kind.endswith("?"))
    for name, text in zip(_FIELDS_BY_KIND[attribute.kind][: len(texts)], texts, strict=True):
        setattr(attribute, name, split_list(text) if isinstance(getattr(attribute, name), list) else text)
    if arguments:
        attribute.quantity, attribute.bounds = arguments[0], (int(arguments[1]), int(arguments[2]))
    attribute.is_person = attribute.values == ["person"]
    attribute.value_synonyms = dict(value.split("=") for value in attribute.values if "=" in value)
    attribute.values = [value.partition("=")[0] for value in attribute.values]
    return attribute
