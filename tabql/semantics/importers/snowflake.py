"""Read a Snowflake semantic view, or a Cortex Analyst semantic model, from its YAML."""

from functools import cached_property
from typing import Any

import sqlglot
from pydantic import BaseModel, Field
from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.semantics.expressions import parse_formula
from tabql.semantics.importers.foreign_model import ForeignModel, build_column, get_column_name, substitute_node
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_sql
from tabql.sql.table_names import find_cte
from tabql.sql.tree import has_aggregate
from tabql.store.lesson_types import MAX_INSTRUCTION_LENGTH, DefinitionKind, Instruction, TableId, VerifiedQuery


class _Field(BaseModel, coerce_numbers_to_str=True):
    """A dimension, fact, filter or metric."""

    name: str
    expr: str
    description: str | None = None
    synonyms: list[str] | None = None
    access_modifier: str | None = None
    default_aggregation: str | None = None
    non_additive_dimensions: Any = None
    using_relationships: Any = None


class _BaseTable(BaseModel):
    schema_name: str = Field("", alias="schema")
    table: str = ""


class _Table(BaseModel):
    name: str
    base_table: _BaseTable
    description: str | None = None
    synonyms: list[str] | None = None
    dimensions: list[_Field] = []
    time_dimensions: list[_Field] = []
    facts: list[_Field] = []
    measures: list[_Field] = []
    """The earlier name of `facts`."""
    filters: list[_Field] = []
    metrics: list[_Field] = []

    @property
    def id(self) -> TableId:
        if not self.base_table.table:
            raise QuestionError(f"{self.name} is defined by a query, not by a base table.")
        return TableId("", self.base_table.schema_name.strip('"'), self.base_table.table.strip('"'))

    @cached_property
    def columns(self) -> dict[str, _Field]:
        fields = (*self.dimensions, *self.time_dimensions, *self.facts, *self.measures, *self.filters)
        return {field.name.lower(): field for field in fields}


class _Relationship(BaseModel):
    name: str = ""
    left_table: str
    right_table: str
    relationship_columns: list[dict[str, Any]]


class _VerifiedQuery(BaseModel):
    question: str
    sql: str


class SemanticView(BaseModel, extra="allow"):
    name: str = ""
    description: str | None = None
    tables: list[_Table]
    relationships: list[_Relationship] = []
    metrics: list[_Field] = []
    verified_queries: list[_VerifiedQuery] = []
    custom_instructions: str | None = None
    module_custom_instructions: dict[str, str | None] = {}

    def get_table(self, name: str) -> _Table:
        table = next((table for table in self.tables if table.name.lower() == name.lower()), None)
        if table is None:
            raise QuestionError(f"There is no logical table {name}.")
        return table


def add_semantic_view(view: SemanticView, model: ForeignModel) -> None:
    model.skipped += (f"{key}: It has no equivalent." for key in view.model_extra or ())
    table_ids = []
    for table in view.tables:
        with model.skip_on_error(f"table {table.name}"):
            model.add_description(table.id, "", table.description, [table.name, *(table.synonyms or ())])
            table_ids.append(table.id)
            for field in (*table.columns.values(), *table.metrics):
                _add_field(view, table, field, model)
    for field in view.metrics:
        _add_field(view, None, field, model)
    for relationship in view.relationships:
        with model.skip_on_error(f"relationship {relationship.name}"):
            _add_relationship(view, relationship, model)
    for query in view.verified_queries:
        with model.skip_on_error(f"verified {query.question}"):
            model.add_lesson(_convert_verified_query(view, query))
    instructions = {"custom_instructions": view.custom_instructions} | view.module_custom_instructions
    for key, text in instructions.items():
        with model.skip_on_error(f"instruction {key}"):
            if text and key not in ("custom_instructions", "sql_generation"):
                raise QuestionError("Only instructions for writing SQL are supported.")
            if len(text := " ".join((text or "").split())) > MAX_INSTRUCTION_LENGTH:
                raise QuestionError(f"It has {len(text):,} characters, and the limit is {MAX_INSTRUCTION_LENGTH}.")
            for table_id in table_ids if text else ():
                model.add_lesson(Instruction((table_id,), text))


def _add_field(view: SemanticView, table: _Table | None, field: _Field, model: ForeignModel) -> None:
    is_metric = table is None or field in table.metrics
    with model.skip_on_error(f"{'metric' if is_metric else 'column'} {field.name}"):
        if field.access_modifier == "private_access":
            raise QuestionError("It is private. The metrics that use it contain its definition.")
        formula = _expand_field(view, table, field)
        kind: DefinitionKind = "metric" if is_metric or has_aggregate(formula) else "term"
        model.add_definition(
            kind, table.id if table else None, field.name, formula, field.description, field.synonyms or ()
        )


def _transpile_sql(sql: str) -> str:
    try:
        return sqlglot.parse_one(sql, dialect="snowflake").sql("duckdb", unsupported_level=sqlglot.ErrorLevel.RAISE)
    except sqlglot.errors.SqlglotError as error:
        raise QuestionError(f"Its SQL can't be translated to DuckDB: {str(error).splitlines()[0]}") from error


def _expand_field(view: SemanticView, table: _Table | None, field: _Field) -> exp.Expr:
    """Replace each logical name in the field's expression by its definition, down to the stored columns."""
    if field.non_additive_dimensions or field.using_relationships:
        raise QuestionError(
            f"{field.name} has non_additive_dimensions or using_relationships, which are not supported."
        )
    formula = parse_formula(_transpile_sql(field.expr))
    if formula.find(exp.Window) and (table is None or field in table.metrics):
        raise QuestionError("A window function metric is not supported.")
    for node in list(formula.find_all(exp.Column, exp.Star)):
        if not isinstance(node, exp.Column):
            if table and isinstance(node.parent, exp.Count):
                node.replace(build_column(table.id, exp.Star()))
            continue
        owner = view.get_table(node.table) if node.table else table
        metrics = [] if node.find_ancestor(exp.AggFunc) else owner.metrics if owner else view.metrics
        other = next((m for m in metrics if m.name.lower() == node.name.lower() and m is not field), None)
        other = other or (owner.columns.get(node.name.lower()) if owner else None)
        if other and other is not field:
            substitute_node(node, _expand_field(view, owner, other))
        elif owner:
            node.replace(build_column(owner.id, exp.Star() if node.is_star else node.name))
        else:
            raise QuestionError(f"There is no metric {node.name}.")
    return formula


def _add_relationship(view: SemanticView, relationship: _Relationship, model: ForeignModel) -> None:
    pairs = relationship.relationship_columns
    if any(pair.keys() != {"left_column", "right_column"} for pair in pairs):
        raise QuestionError("Only a join on equal columns is supported.")

    def get_headers(table: _Table, key: str) -> list[str]:
        references = (_Field(name="", expr=str(pair[key])) for pair in pairs)
        return [get_column_name(_expand_field(view, table, reference)) for reference in references]

    left, right = view.get_table(relationship.left_table), view.get_table(relationship.right_table)
    model.add_relationship(left.id, get_headers(left, "left_column"), right.id, get_headers(right, "right_column"))


def _convert_verified_query(view: SemanticView, query: _VerifiedQuery) -> VerifiedQuery:
    """A logical table, which is written __name, becomes a subquery on its base table."""
    tree, table_ids = parse_query(_transpile_sql(query.sql)), []
    base_tables = {table.id.name.lower(): table.id for table in view.tables if table.base_table.table}
    for node in [node for node in tree.find_all(exp.Table) if not find_cte(node)]:
        if not isinstance(node.this, exp.Identifier):
            raise QuestionError("A table function, such as SEMANTIC_VIEW(), is not supported.")
        if node.db or node.name.lower() in base_tables:
            table_ids.append(base_tables.get(node.name.lower()) or TableId("", node.db, node.name))
            node.set("db", None)
            node.set("catalog", None)
            continue
        table = view.get_table(node.name.removeprefix("__"))
        used = {column.name.lower() for column in tree.find_all(exp.Column)}
        fields = [field for name, field in table.columns.items() if name in used] or list(table.columns.values())
        columns = (exp.alias_(_expand_field(view, table, field).unnest(), field.name) for field in fields)
        rows = exp.select(*columns).from_(exp.table_(table.id.name))
        node.replace(rows.subquery(node.alias_or_name))
        table_ids.append(table.id)
    if not table_ids:
        raise QuestionError("It reads no table.")
    return VerifiedQuery(tuple(dict.fromkeys(table_ids)), query.question, format_sql(tree))
