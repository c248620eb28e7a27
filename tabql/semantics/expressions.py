"""Parse a taught SQL expression, and resolve its column references."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.schema import Column, Join, Schema, Table
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_sql
from tabql.utils.quoting import fold_identifier


@dataclass(frozen=True)
class Reference:
    table: Table
    column: Column
    fields: tuple[exp.Expr, ...] = ()
    """The STRUCT fields that follow the column's name."""


def parse_formula(sql: str) -> exp.Paren:
    """Return `sql` in parentheses, so that every node of it has a parent and can be replaced."""
    tree = parse_query(f"SELECT ({sql}\n)")
    expression = tree.selects[0]
    is_single = len(tree.selects) == 1 and [key for key, value in tree.args.items() if value] == ["expressions"]
    if expression.find(exp.Query):
        raise QuestionError("A subquery is not allowed here. Verify a question instead.")
    if not is_single or not isinstance(expression, exp.Paren) or isinstance(expression.this, exp.Alias):
        raise QuestionError("Expected a single SQL expression.")
    if any(not isinstance(star.parent, (exp.Count, exp.Column)) for star in expression.find_all(exp.Star)):
        raise QuestionError("* is allowed only in count(*).")
    return expression


def match_tables(name: str, tables: Sequence[Table]) -> list[Table]:
    return [table for table in tables if fold_identifier(name) in (fold_identifier(table.source.name), table.alias)]


def find_references(node: exp.Column, tables: Sequence[Table]) -> list[Reference]:
    """Return every column of `tables` that `node` can mean, in the order of `tables`."""
    parts = node.parts
    for index, qualifier in enumerate(parts[:-1]):
        named = match_tables(qualifier.name, tables) or list(tables[:1] if qualifier.name == "t" else ())
        if index:
            schema_name = fold_identifier(parts[index - 1].name)
            named = [t for t in named if schema_name in map(fold_identifier, (t.source.address or ())[:2])]
        if references := _build_references(named, parts[index + 1 :]):
            return references
    return _build_references(tables, parts)


def _build_references(tables: Sequence[Table], parts: Sequence[exp.Expr]) -> list[Reference]:
    columns = ((table, table.get_column(parts[0].name)) for table in tables)
    return [Reference(table, column, tuple(parts[1:])) for table, column in columns if column]


def append_fields(value: exp.Expr, reference: Reference) -> exp.Expr:
    return exp.Dot.build([value, *(field.copy() for field in reference.fields)]) if reference.fields else value


def find_to_one_paths(schema: Schema, start: Table) -> dict[str, list[list[Join]]]:
    """Return by alias the shortest paths of foreign keys from `start`: at most two, which shows an ambiguity."""
    paths: dict[str, list[list[Join]]] = {start.alias: [[]]}
    frontier = dict(paths)
    while frontier:
        reached: dict[str, list[list[Join]]] = {}
        for join in schema.joins:
            if join.table in frontier and join.target not in paths:
                extended = [[*path, join] for path in frontier[join.table]]
                reached[join.target] = [*reached.get(join.target, ()), *extended][:2]
        paths |= reached
        frontier = reached
    return paths


def find_grain_table(tables: Sequence[Table], schema: Schema) -> Table | None:
    """Return the one of `tables` whose rows each have at most one row in every other."""
    aliases = {table.alias for table in tables}
    return next((table for table in tables if aliases <= find_to_one_paths(schema, table).keys()), None)


def format_relationship(table: str, columns: Sequence[str], target: str, keys: Sequence[str]) -> str:
    pairs = zip(columns, keys, strict=False)
    return " AND ".join(format_sql(exp.column(column, table).eq(exp.column(key, target))) for column, key in pairs)
