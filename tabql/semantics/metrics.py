"""Build a `Metric` from a taught aggregate."""

from collections.abc import Mapping, Sequence

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.schema import Metric, Table
from tabql.semantics.expressions import append_fields, find_references, match_tables, parse_formula
from tabql.sql.printer import format_prompt_sql
from tabql.store.lesson_types import Definition
from tabql.utils.names import normalize_names


def build_metric(definition: Definition, name: str, tables: Sequence[Table], metrics: Mapping[str, Metric]) -> Metric:
    """`metrics` are those that `definition` may reference, by their normalized taught names."""
    return Metric(
        name,
        tables[0].alias,
        _qualify_columns(definition.sql, tables, metrics),
        definition.filter and _qualify_columns(definition.filter, tables, {}),
        definition.description,
        definition.synonyms,
    )


def get_metric_reference(node: exp.Column) -> str | None:
    """Return the normalized name of `node` if it is where a metric can be: unqualified and outside any aggregate."""
    return None if node.table or node.find_ancestor(exp.AggFunc, exp.Filter) else normalize_names([node.name])[0]


def _qualify_columns(sql: str, tables: Sequence[Table], metrics: Mapping[str, Metric]) -> str:
    expression = parse_formula(sql)
    for node in list(expression.find_all(exp.Column)):
        if metric := metrics.get(get_metric_reference(node) or ""):
            node.replace(exp.column(metric.name, quoted=False))
        elif node.is_star and (named := match_tables(node.table, tables)):
            node.set("table", exp.to_identifier(named[0].alias, quoted=False))
        elif references := find_references(node, tables):
            column = exp.column(references[0].column.name, references[0].table.alias, quoted=False)
            node.replace(append_fields(exp.paren(column) if references[0].fields else column, references[0]))
        else:
            raise QuestionError(f"There is no column or metric {format_prompt_sql(node)}.")
    return format_prompt_sql(expression.this)
