"""Read descriptions and foreign keys from dbt's manifest.json."""

import re
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from tabql.core.errors import QuestionError
from tabql.semantics.importers.foreign_model import ForeignModel
from tabql.store.lesson_types import TableId

_RELATION_TYPES = ("model", "seed", "snapshot", "source")
_REFERENCE = re.compile(r"""(?:ref|source)\((?:\s*['"][^'"]+['"]\s*,)?\s*['"](?P<name>[^'"]+)['"]""")


class DbtItem(BaseModel):
    """The fields that dbt gives to everything that can be documented."""

    name: str
    description: str | None = None
    label: str | None = None
    meta: dict[str, Any] | None = None
    config: dict[str, Any] | None = None

    @property
    def synonyms(self) -> list[str]:
        """Its label, and the list under `synonyms` in its `meta`."""
        listed = ((self.config or {}).get("meta") or self.meta or {}).get("synonyms")
        return [*filter(None, [self.label]), *(map(str, listed) if isinstance(listed, list) else ())]


class _Constraint(BaseModel):
    type: str
    columns: list[str] = []
    to: str | None = None
    to_columns: list[str] = []


class _Column(DbtItem):
    constraints: list[_Constraint] = []


class _Test(BaseModel):
    name: str
    kwargs: dict[str, Any] = {}


class _Node(DbtItem):
    resource_type: str
    schema_name: str | None = Field(None, alias="schema")
    alias: str | None = None
    identifier: str | None = None
    relation_name: str | None = None
    columns: dict[str, _Column] = {}
    constraints: list[_Constraint] = []
    test_metadata: _Test | None = None
    column_name: str | None = None
    attached_node: str | None = None
    depends_on: Annotated[
        list[str], BeforeValidator(lambda value: value.get("nodes", []) if isinstance(value, dict) else value)
    ] = []

    @property
    def table(self) -> TableId:
        return TableId("", self.schema_name or "", self.identifier or self.alias or self.name)


class Manifest(BaseModel):
    nodes: dict[str, _Node]
    sources: dict[str, _Node] = {}


def add_manifest(manifest: Manifest, model: ForeignModel) -> None:
    # An ephemeral model has no relation.
    relations = {
        key: node
        for key, node in (manifest.nodes | manifest.sources).items()
        if node.resource_type in _RELATION_TYPES and node.relation_name
    }
    for node in relations.values():
        model.add_description(node.table, "", node.description, node.synonyms)
        constraints = list(node.constraints)
        for column in node.columns.values():
            header = column.name.strip('"')
            model.add_description(node.table, header, column.description, column.synonyms)
            constraints += (constraint.model_copy(update={"columns": [header]}) for constraint in column.constraints)
        for constraint in constraints:
            if constraint.type == "foreign_key":
                with model.skip_on_error(f"foreign key of {node.name}"):
                    target = _find_target(constraint.to or "", relations)
                    model.add_relationship(node.table, constraint.columns, target.table, constraint.to_columns)
    for node in manifest.nodes.values():
        if node.test_metadata and node.test_metadata.name == "relationships":
            with model.skip_on_error(f"test {node.name}"):
                _add_relationship_test(node, node.test_metadata.kwargs, relations, model)


def _add_relationship_test(
    test: _Node, arguments: dict[str, Any], relations: dict[str, _Node], model: ForeignModel
) -> None:
    parents = {key: relations[key] for key in test.depends_on if key in relations}
    target = _find_target(str(arguments.get("to")), parents)
    # A test on a source has no attached node.
    table = relations.get(test.attached_node or "") or next((p for p in parents.values() if p is not target), None)
    column, key = test.column_name or arguments.get("column_name"), arguments.get("field")
    if not (table and column and key):
        raise QuestionError("It does not name a table, a column and a field.")
    model.add_relationship(table.table, [str(column).strip('"')], target.table, [str(key).strip('"')])


def _find_target(reference: str, relations: dict[str, _Node]) -> _Node:
    """`reference` is a call of ref() or source(), or the relation that dbt compiled it to."""
    match = _REFERENCE.search(reference)
    is_source = bool(match and match[0].startswith("source"))
    targets = [
        node
        for node in relations.values()
        if node.relation_name == reference
        or (match and node.name == match["name"] and (node.resource_type == "source") == is_source)
    ]
    if len(targets) != 1:
        raise QuestionError(f"Its target {reference or '(none)'} is not one table of the project.")
    return targets[0]
