"""Choose the fields of one question, and spell them in words and in logical SQL."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from tabql.core.schema import Schema, Table
from tabql.utils.text import extract_stems

from .domain_files import Attribute, Entity
from .warehouses import Field, Warehouse

Item = TypeVar("Item")


class InapplicableError(Exception):
    """The subject lacks what the chosen wording needs."""


class WarehouseNames:
    """The names that prompts show for a warehouse."""

    def __init__(self, warehouse: Warehouse, schema: Schema) -> None:
        self.warehouse, self.schema = warehouse, schema
        self._tables = {table.source.name: table for table in schema.tables}
        self._name_counts = Counter(column.name for column in schema.columns)

    def get_table(self, entity: Entity) -> Table:
        return self._tables[
            self.warehouse.get_table_name(self.warehouse.tables[0] if self.warehouse.is_flat else entity)
        ]

    def get_column_name(self, entity: Entity, header: str) -> str:
        return next(column.name for column in self.get_table(entity).columns if column.header == header)

    def get_key_name(self, entity: Entity) -> str:
        return self.get_column_name(entity, self.warehouse.style.format_key(entity.key))

    def get_field_name(self, field: Field) -> str:
        return self.get_column_name(field.entity, self.warehouse.get_header(field))

    def has_join(self, entity: Entity, reference: Attribute) -> bool:
        """A key that is not declared can be missed by the join inference."""
        if self.warehouse.is_flat:
            return True
        target = self.get_table(self.warehouse.entities[reference.target]).alias
        link = (self.get_table(entity).alias, (self.get_field_name(Field(entity, reference)),), target)
        return any((join.table, join.columns, join.target) == link for join in self.schema.joins)

    def spell_field(self, field: Field, root: Entity) -> str:
        """Return the shortest reference to `field` in a query whose FROM is `root`."""
        name = self.get_field_name(field)
        if self.warehouse.is_flat or field.entity is root:
            return name
        if field.path and sum(r.target == field.entity.key for r in root.find_attributes("ref")) > 1:
            return f"{self.get_field_name(Field(root, field.path[0]))}.{name}"
        return name if self._name_counts[name] == 1 else f"{self.get_table(field.entity).alias}.{name}"


@dataclass
class FieldPicker:
    names: WarehouseNames
    root: Entity
    rng: random.Random
    requires_omitted: bool = False
    """Whether the question must use one omitted attribute."""
    omitted: Attribute | None = None
    literals: list[str] = field(default_factory=list)
    """SQL literals that the model can only know from the prompt."""
    used: set[Attribute] = field(default_factory=set)

    def choose_item(self, items: Sequence[Item]) -> Item:
        if not items:
            raise InapplicableError
        return self.rng.choice(items)

    def pick_field(
        self, subject: Entity, *kinds: str, depths: Sequence[int] = (0,), where: Callable[[Field], object] = bool
    ) -> Field:
        """A question uses each attribute and each parent once, so that no filter makes a grouping trivial."""
        fields = [
            field
            for field in self.names.warehouse.list_fields(subject)
            if field.attribute.kind in kinds and len(field.path) in depths and where(field)
            if not self.used.intersection((field.attribute, *field.path)) and self._is_reachable(subject, field)
        ]
        omitted = []
        if self.requires_omitted and not self.omitted:
            omitted = [field for field in fields if field.attribute.is_omitted and self._is_missing(field.attribute)]
        chosen = self.choose_item(omitted or [field for field in fields if not field.attribute.is_omitted])
        self.omitted = chosen.attribute if omitted else self.omitted
        self.used.update((chosen.attribute, *chosen.path))
        return chosen

    def spell_field(self, field: Field) -> str:
        return "NULL" if field.attribute.is_omitted else self.names.spell_field(field, self.root)

    def choose_name(self, field: Field) -> str:
        """A parent's attribute is named after the parent, unless no other attribute has its name."""
        attribute, name = field.attribute, self.rng.choice(field.attribute.names)
        if not field.path:
            return name
        role = self.choose_role(field)
        if attribute.kind == "label":
            return role
        is_unique = sum(name in other.attribute.names for other in self.names.warehouse.list_fields(self.root)) == 1
        is_specific = " " in name or name not in ("type", "category", "status", "level", "kind", "size", "field")
        if is_unique and is_specific and (" " in name or self.rng.random() < 0.5):
            return name
        return name if extract_stems(name) & extract_stems(" ".join(field.entity.nouns)) else f"{role} {name}"

    def choose_role(self, field: Field) -> str:
        role = field.path[-1].names[0]
        return self.rng.choice(field.entity.nouns) if role == field.entity.key else role

    def _is_reachable(self, subject: Entity, field: Field) -> bool:
        origins = [subject, *(self.names.warehouse.entities[reference.target] for reference in field.path)]
        return all(map(self.names.has_join, origins, field.path))

    def _is_missing(self, attribute: Attribute) -> bool:
        """Whether no stored attribute shares a final word with it, and so could be what the question means."""
        entities = self.names.warehouse.entities.values()
        stored_names = [name for entity in entities for other in entity.stored_attributes for name in other.names]
        final_words = " ".join(name.split()[-1] for name in attribute.names)
        return not extract_stems(final_words) & extract_stems(" ".join(stored_names))
