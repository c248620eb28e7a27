"""Replace the name of a metric by its definition. The join pass then computes each aggregate at its own grain."""

from functools import lru_cache

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.query import Annotations
from tabql.core.schema import Metric, Schema
from tabql.sql.compiler.aggregates import (
    add_filter,
    find_condition,
    find_enclosing_aggregate,
    get_call,
    get_filter,
    iter_aggregates,
)
from tabql.sql.compiler.grains import GRAIN_ARGUMENT
from tabql.sql.compiler.join_paths import JoinGraph, Path
from tabql.sql.compiler.references import find_logical_columns
from tabql.sql.compiler.sources import SourceResolver, build_column, build_identifier
from tabql.sql.parser import parse_expression
from tabql.utils.quoting import fold_identifier

_parse_cached = lru_cache(maxsize=1024)(parse_expression)


def expand_metrics(tree: exp.Query, schema: Schema, annotations: Annotations) -> exp.Query:
    metrics = {fold_identifier(metric.name): metric for metric in schema.metrics}
    if not any(fold_identifier(node.name) in metrics for node in tree.find_all(exp.Column)):
        return tree
    for node in find_logical_columns(SourceResolver(tree, schema)):
        metric = metrics.get(fold_identifier(node.name))
        table = schema.get_table(node.table)
        if metric is None or (table and table.get_column(node.name)):
            continue
        target = _find_redundant_sum(node, metric, schema) or node
        definition = _build_definition(metric, metrics, JoinGraph(schema), ())
        if target.arg_key == "expressions" and isinstance(target.parent, exp.Select):
            target.replace(exp.Alias(this=definition, alias=build_identifier(metric.name)))
        else:
            _substitute(target, definition)
    return tree


def _find_redundant_sum(node: exp.Column, metric: Metric, schema: Schema) -> exp.Expr | None:
    """Return `sum(metric)` around `node` if the metric is itself a sum or a count, which equals the sum of its parts."""
    if not isinstance(node.parent, exp.Sum) or find_enclosing_aggregate(node) is not node.parent:
        return None
    call = get_call(_parse_definition(metric.expression))
    is_additive = isinstance(call, (exp.Sum, exp.Count, exp.CountIf)) and not isinstance(call.this, exp.Distinct)
    return node.parent if is_additive else None


def _build_definition(
    metric: Metric, metrics: dict[str, Metric], graph: JoinGraph, callers: tuple[str, ...]
) -> exp.Expr:
    if metric.name in callers:
        raise QuestionError(f"The metric {metric.name} is defined in terms of itself.")
    holder = exp.Paren(this=_parse_definition(metric.expression))
    for aggregate in iter_aggregates(holder):
        _anchor_aggregate(aggregate, metric, graph)
    for node in [node for node in holder.find_all(exp.Column) if not node.table and not node.find_ancestor(exp.Select)]:
        if inner := metrics.get(fold_identifier(node.name)):
            _substitute(node, _build_definition(inner, metrics, graph, (*callers, metric.name)))
    for aggregate in list(iter_aggregates(holder)) if metric.filter else ():
        condition = _parse_definition(str(metric.filter))
        _anchor_columns(list(condition.find_all(exp.Column)), metric, graph)
        add_filter(aggregate, condition)
    return holder.this.pop()


def _anchor_aggregate(aggregate: exp.Expr, metric: Metric, graph: JoinGraph) -> None:
    """Make `aggregate` mean what it would in a query from `metric.table`, whatever the query's FROM is."""
    call = get_call(aggregate)
    if isinstance(call, exp.Count) and (call.this is None or isinstance(call.this, exp.Star)):
        call.set("this", build_column("*", metric.table))
    columns = list(aggregate.find_all(exp.Column))
    tables = [node.table for node in columns if not find_condition(node, aggregate)]
    if not tables or metric.table in tables:
        _anchor_columns(columns, metric, graph)
    elif where := get_filter(aggregate):
        _anchor_columns(list(where.find_all(exp.Column)), metric, graph)
    call.set(GRAIN_ARGUMENT, build_column("*", tables[0] if tables and metric.table not in tables else metric.table))


def _anchor_columns(columns: list[exp.Column], metric: Metric, graph: JoinGraph) -> None:
    """Write out the path from `metric.table` to each to-one table, which FROM might otherwise reach by another."""
    for node in columns:
        if len(node.parts) != 2 or node.table == metric.table or node.find_ancestor(exp.Select):
            continue
        paths = graph.find_paths([Path(metric.table, metric.table)], {node.table})
        if len(paths) == 1 and paths[0].is_to_one:
            node.set("db", build_identifier(metric.table))


def _substitute(node: exp.Expr, definition: exp.Expr) -> None:
    is_operand = isinstance(node.parent, (exp.Binary, exp.Unary, exp.Predicate)) and not isinstance(
        node.parent, exp.Paren
    )
    needs_parentheses = is_operand and isinstance(definition, (exp.Binary, exp.Unary, exp.Predicate))
    node.replace(exp.Paren(this=definition) if needs_parentheses else definition)


def _parse_definition(sql: str) -> exp.Expr:
    return _parse_cached(sql).copy()
