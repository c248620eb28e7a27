"""Find the tables that a lesson belongs to, among those that the user named."""

from collections.abc import Sequence

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.schema import Schema, Table
from tabql.database.connection import Database
from tabql.semantics.expressions import (
    Reference,
    find_grain_table,
    find_references,
    find_to_one_paths,
    match_tables,
    parse_formula,
)
from tabql.semantics.lesson_checks import is_unique_key
from tabql.semantics.metrics import get_metric_reference
from tabql.semantics.schema_editor import SchemaEditor
from tabql.sql.printer import format_sql
from tabql.sql.tree import has_aggregate
from tabql.store.lesson_types import Lesson
from tabql.utils.names import normalize_names

KeyColumns = tuple[Table, tuple[str, ...]]


def find_tables(sql: str, schema: Schema) -> list[Table]:
    return _find_tables(list(parse_formula(sql).find_all(exp.Column)), schema)


def resolve_column(name: str, schema: Schema) -> tuple[Table, str]:
    """Return the table and header of `name`, which is a header as it stands, or a column reference in SQL."""
    node: exp.Expr = exp.column(name, quoted=True)
    if not any(table.get_column(name) for table in schema.tables):
        node = parse_formula(name).this
    if not isinstance(node, exp.Column):
        raise QuestionError(f"There is no column {name}.")
    reference = _resolve_reference(node, schema)
    return reference.table, reference.column.header


def analyze_definition(
    sql: str, condition: str | None, editor: SchemaEditor, lessons: Sequence[Lesson]
) -> tuple[bool, list[Table]]:
    """Return whether `sql` is a metric, and the tables that it reads, starting with the one whose rows it is about."""
    schema, expression = editor.build_schema(), parse_formula(sql)
    columns, metric_tables = [], []
    for node in expression.find_all(exp.Column, bfs=False):
        owners = [alias for alias, name in editor.metrics if name == get_metric_reference(node)]
        # Where a name is a column and a metric, only an aggregate beside it shows that the metric is meant.
        if owners and (has_aggregate(expression) or not find_references(node, schema.tables)):
            metric_tables += _get_metric_tables(node, editor, lessons)
        else:
            columns.append(node)
    first_aggregate = expression.find(exp.AggFunc, bfs=False)
    aggregated = list(first_aggregate.find_all(exp.Column)) if first_aggregate else columns
    is_metric = has_aggregate(expression) or bool(metric_tables)
    filter_columns = list(parse_formula(condition).find_all(exp.Column)) if condition else []
    tables = [*_find_tables([*columns, *filter_columns], schema), *metric_tables]
    candidates = _find_tables(aggregated, schema) or tables[:1] or list(schema.tables)
    grain = find_grain_table(candidates, schema) if tables or len(candidates) == 1 else None
    if grain is None:
        raise QuestionError(
            f"No chain of many-to-one relationships leads from one of {', '.join(t.source.name for t in candidates)} "
            "to all the others."
            if tables
            else "It names no column, so its table is unknown. Name exactly one table."
        )
    return is_metric, _add_bridge_tables([grain, *tables], schema)


def analyze_relationship(condition: str, schema: Schema, database: Database) -> tuple[KeyColumns, KeyColumns]:
    """Return the referencing table and the referenced one, each with its headers."""
    expression = parse_formula(condition).unnest()
    pairs: list[list[Reference]] = []
    for equality in expression.flatten() if isinstance(expression, exp.And) else [expression]:
        sides = list(equality.iter_expressions())
        if not isinstance(equality, exp.EQ) or not all(isinstance(side, exp.Column) for side in sides):
            raise QuestionError("Expected equalities between columns, such as orders.customer_id = customers.id.")
        pair = [_resolve_reference(side, schema) for side in equality.find_all(exp.Column)]
        pairs.append(pair[::-1] if pairs and pair[0].table is not pairs[0][0].table else pair)
    if any(reference.table is not first.table for p in pairs for reference, first in zip(p, pairs[0], strict=True)):
        raise QuestionError("All equalities must be between the same two tables.")
    left, right = ((side[0].table, tuple(r.column.header for r in side)) for side in zip(*pairs, strict=True))
    return (right, left) if not is_unique_key(database, *right) and is_unique_key(database, *left) else (left, right)


def _resolve_reference(node: exp.Column, schema: Schema) -> Reference:
    references = find_references(node, schema.tables)
    if not references:
        raise QuestionError(f"There is no column {format_sql(node)}.")
    if len(references) > 1:
        names = " and ".join(reference.table.source.name for reference in references[:3])
        raise QuestionError(f"The column {format_sql(node)} is in {names}. Qualify it with its table's name.")
    return references[0]


def _find_tables(nodes: Sequence[exp.Column], schema: Schema) -> list[Table]:
    tables = []
    for node in nodes:
        tables += match_tables(node.table, schema.tables) if node.is_star else [_resolve_reference(node, schema).table]
    return list({table.alias: table for table in tables}.values())


def _get_metric_tables(node: exp.Column, editor: SchemaEditor, lessons: Sequence[Lesson]) -> list[Table]:
    name = get_metric_reference(node)
    matches = [lesson for lesson in lessons if lesson.kind == "metric" and normalize_names([lesson.text]) == [name]]
    if len(matches) > 1:
        raise QuestionError(f"Several tables have a metric {node.name}. Name fewer tables.")
    return [editor.get_table(table_id) for table_id in matches[0].tables]


def _add_bridge_tables(tables: Sequence[Table], schema: Schema) -> list[Table]:
    """Add the tables on the paths between the first table and the others."""
    aliases = [table.alias for table in tables]
    outgoing = find_to_one_paths(schema, tables[0])
    for table in tables[1:]:
        paths = outgoing.get(table.alias) or find_to_one_paths(schema, table).get(tables[0].alias, [])
        aliases += [join.target for path in paths for join in path]
    return [schema.tables_by_alias[alias] for alias in dict.fromkeys(aliases)]
