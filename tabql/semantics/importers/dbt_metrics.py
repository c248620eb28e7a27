"""Read entities, dimensions and metrics from dbt's semantic_manifest.json."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from pydantic import BaseModel
from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.semantics.expressions import parse_formula
from tabql.semantics.importers.dbt_manifest import DbtItem
from tabql.semantics.importers.foreign_model import ForeignModel, build_column, get_column_name, substitute_node
from tabql.sql.dialect.calls import build_call
from tabql.store.lesson_types import TableId

_AGGREGATES = {"sum": "sum", "min": "min", "max": "max", "average": "avg", "median": "median", "count": "count"}
# The template is matched, never rendered: a manifest can come from anyone.
_TEMPLATE_CALL = re.compile(
    r"""\{\{\s*(?P<function>Dimension|TimeDimension|Entity)\(\s*['"](?P<name>\w+)['"]\s*"""
    r"""(?:,\s*(?:time_granularity_name\s*=\s*)?['"](?P<grain>\w+)['"]\s*)?\)\s*\}\}"""
)


class _Element(DbtItem):
    """An entity or a dimension."""

    type: str
    expr: str | None = None
    type_params: dict[str, Any] | None = None


class _Aggregation(BaseModel):
    agg: str
    agg_params: dict[str, Any] | None = None
    agg_time_dimension: str | None = None
    non_additive_dimension: dict[str, Any] | None = None
    semantic_model: str | None = None


class _Measure(DbtItem, _Aggregation):
    expr: str | None = None


class _SemanticModel(DbtItem):
    node_relation: dict[str, str | None]
    defaults: dict[str, str | None] | None = None
    primary_entity: str | None = None
    entities: tuple[_Element, ...] = ()
    dimensions: tuple[_Element, ...] = ()
    measures: tuple[_Measure, ...] = ()

    @property
    def table(self) -> TableId:
        return TableId("", self.node_relation.get("schema_name") or "", self.node_relation.get("alias") or self.name)

    @property
    def key_entities(self) -> dict[str, _Element]:
        return {entity.name: entity for entity in self.entities if entity.type in ("primary", "unique")}


class _Filter(BaseModel):
    where_filters: list[dict[str, str]]


class _Input(BaseModel):
    """A reference to a measure or a metric."""

    name: str
    alias: str | None = None
    filter: _Filter | None = None
    fill_nulls_with: float | None = None
    offset_window: Any = None
    offset_to_grain: Any = None


class _Parameters(BaseModel):
    measure: _Input | None = None
    numerator: _Input | None = None
    denominator: _Input | None = None
    metrics: list[_Input] | None = None
    expr: str | None = None
    metric_aggregation_params: _Aggregation | None = None
    """In dbt's newer YAML spec, which has no measures."""
    fill_nulls_with: float | None = None


class _Metric(DbtItem):
    type: str
    type_params: _Parameters
    filter: _Filter | None = None


Filters = Sequence[_Filter | None]


class SemanticManifest(BaseModel):
    semantic_models: list[_SemanticModel]
    metrics: list[_Metric] = []

    @cached_property
    def metrics_by_name(self) -> dict[str, _Metric]:
        return {metric.name: metric for metric in self.metrics}


def add_semantic_manifest(manifest: SemanticManifest, model: ForeignModel) -> None:
    for source in manifest.semantic_models:
        model.add_description(source.table, "", source.description)
        for dimension in source.dimensions:
            with model.skip_on_error(f"dimension {dimension.name}"):
                formula = _parse_element(source, dimension)
                model.add_definition(
                    "term", source.table, dimension.name, formula, dimension.description, dimension.synonyms
                )
        for entity in source.entities:
            with model.skip_on_error(f"entity {entity.name} of {source.name}"):
                _add_relationship(manifest, source, entity, model)
    for metric in manifest.metrics:
        with model.skip_on_error(f"metric {metric.name}"):
            formula = _expand_metric(manifest, _Input(name=metric.name), ())
            model.add_definition("metric", None, metric.name, formula, metric.description, metric.synonyms)


def _add_relationship(
    manifest: SemanticManifest, source: _SemanticModel, entity: _Element, model: ForeignModel
) -> None:
    if entity.type == "natural":
        raise QuestionError("A natural entity is joined by validity period, which is not supported.")
    owners = [other for other in manifest.semantic_models if entity.name in other.key_entities]
    target = next((other for other in owners if other.key_entities[entity.name].type == "primary"), None)
    target = target or next(iter(owners), None)
    if target and target.table != source.table:
        column = get_column_name(_parse_element(source, entity))
        key = get_column_name(_parse_element(target, target.key_entities[entity.name]))
        model.add_relationship(source.table, [column], target.table, [key])


def _parse_element(source: _SemanticModel, element: _Element) -> exp.Expr:
    return _qualify_formula(source, element.expr or element.name)


def _qualify_formula(source: _SemanticModel, sql: str) -> exp.Expr:
    formula = parse_formula(sql)
    for node in list(formula.find_all(exp.Column)):
        if node.table:
            raise QuestionError(f"The qualified name {node.table}.{node.name} is not supported.")
        node.replace(build_column(source.table, node.name))
    return formula


def _expand_metric(manifest: SemanticManifest, reference: _Input, filters: Filters) -> exp.Expr:
    """Return the metric as one formula, with each of `filters` applied to every aggregate in it."""
    if reference.offset_window or reference.offset_to_grain:
        raise QuestionError("A time offset is not supported. Ask for the growth of its input metric instead.")
    if (metric := manifest.metrics_by_name.get(reference.name)) is None:
        raise QuestionError(f"There is no metric {reference.name}.")
    parameters, filters = metric.type_params, (*filters, reference.filter, metric.filter)
    if metric.type == "simple":
        return _expand_simple_metric(manifest, metric, filters)
    if metric.type == "ratio" and parameters.numerator and parameters.denominator:
        formula = parse_formula("numerator / nullif(denominator, 0)")
        inputs = {"numerator": parameters.numerator, "denominator": parameters.denominator}
    elif metric.type == "derived" and parameters.expr:
        formula = parse_formula(parameters.expr)
        inputs = {(item.alias or item.name).lower(): item for item in parameters.metrics or ()}
    else:
        raise QuestionError(f"A {metric.type} metric is not supported.")
    for node in list(formula.find_all(exp.Column)):
        if node.name.lower() not in inputs:
            raise QuestionError(f"{node.name} is not one of its input metrics.")
        substitute_node(node, _expand_metric(manifest, inputs[node.name.lower()], filters))
    return formula


def _expand_simple_metric(manifest: SemanticManifest, metric: _Metric, filters: Filters) -> exp.Expr:
    parameters = metric.type_params
    matches: list[tuple[_SemanticModel, _Aggregation, str]]
    if inline := parameters.metric_aggregation_params:
        sources = (source for source in manifest.semantic_models if source.name == inline.semantic_model)
        matches = [(source, inline, parameters.expr or metric.name) for source in sources]
    else:
        name = parameters.measure and parameters.measure.name
        matches = [(s, m, m.expr or m.name) for s in manifest.semantic_models for m in s.measures if m.name == name]
    if not matches:
        raise QuestionError("Its measure is in no semantic model.")
    source, aggregation, sql = matches[0]
    aggregate = _build_aggregate(aggregation, _qualify_formula(source, sql).unnest(), source.table)
    time_dimension = aggregation.agg_time_dimension or (source.defaults or {}).get("agg_time_dimension")
    conditions = [
        _parse_condition(manifest, source, item.get("where_sql_template", ""), time_dimension)
        for group in filter(None, (*filters, parameters.measure.filter if parameters.measure else None))
        for item in group.where_filters
    ]
    if conditions:
        aggregate = exp.Filter(this=aggregate, expression=exp.Where(this=exp.and_(*conditions)))
    default = parameters.measure.fill_nulls_with if parameters.measure else parameters.fill_nulls_with
    return aggregate if default is None else build_call("coalesce", aggregate, exp.Literal.number(f"{default:g}"))


def _build_aggregate(aggregation: _Aggregation, value: exp.Expr, table: TableId) -> exp.Expr:
    name, options = aggregation.agg, aggregation.agg_params or {}
    if aggregation.non_additive_dimension:
        raise QuestionError("A non-additive measure is not supported.")
    if name in ("sum", "count") and value == exp.Literal.number(1):
        return build_call("count", build_column(table, exp.Star()))
    if value.find(exp.Column) is None:
        raise QuestionError("An aggregate of a constant is not supported.")
    if name == "count_distinct":
        return build_call("count", exp.Distinct(expressions=[value]))
    if name == "sum_boolean":
        return build_call("count_if", value)
    if name == "percentile" and isinstance(options.get("percentile"), (int, float)):
        function = "quantile_disc" if options.get("use_discrete_percentile") else "quantile_cont"
        return build_call(function, value, exp.Literal.number(options["percentile"]))
    if name not in _AGGREGATES:
        raise QuestionError(f"The aggregation {name} is not supported.")
    return build_call(_AGGREGATES[name], value)


def _parse_condition(
    manifest: SemanticManifest, source: _SemanticModel, template: str, time_dimension: str | None
) -> exp.Expr:
    values: dict[str, exp.Expr] = {}

    def add_placeholder(call: re.Match[str]) -> str:
        *entities, name = call["name"].split("__")
        name = time_dimension or name if name == "metric_time" else name
        owners = [source]
        if entities:
            owners = [s for s in manifest.semantic_models if entities[-1] in (s.primary_entity, *s.key_entities)]
        is_entity = call["function"] == "Entity"
        matches = [(s, e) for s in owners for e in (s.entities if is_entity else s.dimensions) if e.name == name]
        if not matches:
            raise QuestionError(f"Its filter references {call['name']}, which is in no semantic model.")
        owner, element = next((match for match in matches if match[0] is source), matches[0])
        value = _parse_element(owner, element).unnest()
        # MetricFlow compares a time dimension at its granularity, so that `<= '2026-01-31'` includes the whole day.
        if grain := call["grain"] or (element.type_params or {}).get("time_granularity"):
            value = build_call("date_trunc", exp.Literal.string(grain), value)
        values[f"_placeholder_{len(values)}"] = value
        return next(reversed(values))

    sql = _TEMPLATE_CALL.sub(add_placeholder, template)
    if "{{" in sql or "{%" in sql:
        raise QuestionError(f"The filter {' '.join(template.split())} is not supported.")
    condition = parse_formula(sql)
    for node in list(condition.find_all(exp.Column)):
        substitute_node(node, values[node.name] if node.name in values else build_column(source.table, node.name))
    return condition.unnest()
