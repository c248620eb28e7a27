"""Repair column references that resolve to nothing."""

from rapidfuzz import fuzz, process
from sqlglot import exp

from tabql.core.schema import Schema
from tabql.sql.normalize import find_unexpandable_columns
from tabql.sql.printer import format_sql
from tabql.sql.scope import NameResolver
from tabql.utils.names import normalize_names

_MIN_NAME_SIMILARITY = 82


def repair_identifiers(tree: exp.Query, schema: Schema) -> list[str]:
    resolver, guesses = NameResolver(tree, schema), []
    # The name of a JSON field is cell content, which an error message must not reveal.
    readable_names = [c.name for table in resolver.find_tables() for c in table.columns if c.parent_header is None]
    unexpandable = set(map(format_sql, find_unexpandable_columns(tree, schema)))
    for node in [node for node in resolver.find_unresolved_columns() if format_sql(node) in unexpandable]:
        [name] = normalize_names([node.name])
        if any(table.get_column(name) for table in schema.tables):
            node.set("this", exp.to_identifier(name, quoted=False))
        elif node.this.quoted and isinstance(node.parent, exp.Predicate) and node.arg_key != "this":
            node.replace(exp.Literal.string(node.name))  # SQLite reads "Paris" as a string.
            continue
        elif match := process.extractOne(name, readable_names, scorer=fuzz.ratio, score_cutoff=_MIN_NAME_SIMILARITY):
            guesses.append(f"The column {node.name} was read as {match[0]}.")
            node.set("this", exp.to_identifier(match[0], quoted=False))
        _repair_qualifier(node, resolver)
    return guesses


def _repair_qualifier(node: exp.Column, resolver: NameResolver) -> None:
    """Qualify `node` by the only table of its SELECT that has the column."""
    select = node.find_ancestor(exp.Join, exp.Select)
    # In ON, that could compare a column with itself, and join every row to every other.
    if not node.table or not isinstance(select, exp.Select):
        return
    tables = {alias: resolver.resolve_table(source) for alias, source in resolver.get_sources(select).items()}
    owners = [alias for alias, table in tables.items() if table and table.get_column(node.name)]
    named = resolver.schema.get_table(node.table)
    is_implicit_join = named and named.get_column(node.name) and not any(table is named for table in tables.values())
    if len(owners) == 1 and not is_implicit_join:
        node.set("table", exp.to_identifier(owners[0]))
