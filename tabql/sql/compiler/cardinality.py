"""Prove from the schema's keys that a join does not repeat the rows of a table."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sqlglot import exp

from tabql.core.schema import Schema, Table
from tabql.sql.compiler.aggregates import iter_aggregates
from tabql.sql.compiler.relations import split_conditions
from tabql.sql.compiler.sources import SourceResolver, get_column_name, get_source_query
from tabql.sql.tree import get_group_keys, get_limit, has_aggregate, resolve_output_reference
from tabql.utils.quoting import fold_identifier

_Operand = tuple[str, str]
"""The name of a FROM item, and a column of it. The name is empty for a constant."""


@dataclass(frozen=True)
class Dependency:
    """One row of each of `determinants` is joined with at most one row of `source`."""

    determinants: frozenset[str]
    source: str


def list_unique_keys(table: Table, schema: Schema) -> list[tuple[str, ...]]:
    """Return the sets of columns that are unique among the rows where none is NULL."""
    keys = [join.keys for join in schema.joins if join.target == table.alias]
    keys += [join.columns for join in schema.joins if join.table == table.alias and join.is_one_to_one]
    return sorted(dict.fromkeys(keys), key=len)


def find_row_key(table: Table | None, schema: Schema) -> list[str] | None:
    """Return columns that identify a row of `table` and are never NULL."""
    keys = ([table.columns_by_name[name] for name in key] for key in list_unique_keys(table, schema)) if table else ()
    return next(([*map(get_column_name, key)] for key in keys if not any(column.nulls for column in key)), None)


def find_dependencies(select: exp.Select, resolver: SourceResolver) -> list[Dependency]:
    equalities = list(_iter_equalities(select, resolver))
    dependencies = []
    for name, source in resolver.get_sources(select).items():
        if isinstance(source.parent, exp.Join) and (
            source.parent.is_semi_or_anti_join or source.parent.method == "ASOF"
        ):
            dependencies.append(Dependency(frozenset(), name))
        for key in _list_source_keys(source, resolver):
            options = [frozenset[str]()]
            for column in key:
                others = {other[0] for own, other in equalities if own == (name, column)}
                options = [option | ({other} - {""}) for option in options for other in others]
            dependencies += (Dependency(option, name) for option in options)
    return dependencies


def find_determined_sources(sources: Collection[str], dependencies: Collection[Dependency]) -> set[str]:
    determined = set(sources)
    while added := {d.source for d in dependencies if d.determinants <= determined} - determined:
        determined |= added
    return determined


def _list_source_keys(source: exp.Expr, resolver: SourceResolver) -> list[tuple[str, ...]]:
    if table := resolver.resolve_table(source):
        return list_unique_keys(table, resolver.schema)
    query = get_source_query(source)
    if not isinstance(query, exp.Select) or query.is_star or source.alias_column_names or query.find(exp.Explode):
        return []
    if isinstance(query.parent, exp.CTE) and query.parent.alias_column_names:
        return []
    group = query.args.get("group")
    if get_limit(query) == 1 or (not group and any(iter_aggregates(query))):
        return [()]
    keys = [resolve_output_reference(query, key) for key in get_group_keys(query)]
    if (group and group.args.get("all")) or (not group and query.args.get("distinct")):
        keys = [item.unalias() for item in query.selects if not has_aggregate(item)]
    names = {item.unalias(): fold_identifier(item.alias_or_name) for item in query.selects}
    return [tuple(names[key] for key in keys)] if keys and all(key in names for key in keys) else []


def _iter_equalities(select: exp.Select, resolver: SourceResolver) -> Iterator[tuple[_Operand, _Operand]]:
    """Yield (a, b) where, in each joined row that has a's source, column a equals b."""
    sources = resolver.get_sources(select)
    names = {id(source): name for name, source in sources.items()}

    def build_operand(source: exp.Expr, name: str) -> _Operand:
        table = resolver.resolve_table(source)
        column = table.get_column(name) if table else None
        return names.get(id(source), ""), column.name if column else fold_identifier(name)

    def parse_operand(node: exp.Expr) -> _Operand | None:
        if isinstance(node, exp.Column) and (match := resolver.find_source(node)):
            return build_operand(match[0], node.name)
        return ("", "") if isinstance(node, exp.Literal) else None

    where = select.args.get("where")
    for clause in [*(select.args.get("joins") or ()), *filter(None, [where])]:
        is_join = isinstance(clause, exp.Join)
        condition = clause.args.get("on") if is_join else clause.this
        pairs = [
            (parse_operand(test.left), parse_operand(test.right))
            for test in split_conditions(condition)
            if isinstance(test, exp.EQ)
        ]
        for name in clause.args.get("using") or ():
            if first := next((s for s in sources.values() if resolver.resolve_output(s, name.name)), None):
                pairs.append((build_operand(first, name.name), build_operand(clause.this, name.name)))
        # The ON clause of an outer join says nothing about the rows that it leaves unmatched.
        joined = names.get(id(clause.this)) if is_join and clause.args.get("side") else None
        for left, right in pairs if not (is_join and clause.is_semi_or_anti_join) else ():
            for own, other in ((left, right), (right, left)):
                if own and other and (joined is None or (other[0] and joined in (own[0], other[0]))):
                    yield own, other
