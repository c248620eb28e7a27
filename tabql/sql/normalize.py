"""Rewrite a user's query over the names that prompts show."""

from contextlib import suppress

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.query import Annotations
from tabql.core.schema import Schema
from tabql.sql.compiler.passes import expand_logical_sql
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql
from tabql.sql.scope import NameResolver
from tabql.utils.quoting import fold_identifier


def normalize_query(sql: str, schema: Schema) -> str:
    """Raises `QuestionError` if the query names a column that is not in `schema`."""
    tree = parse_query(sql)
    if unknown := find_unknown_columns(tree, schema):
        raise QuestionError(f"There is no column {unknown[0]}.")
    resolver = NameResolver(tree, schema)
    defined = {fold_identifier(node.alias) for node in tree.find_all(exp.CTE, exp.Table, exp.Subquery)}
    tables = [(node, table) for node in tree.find_all(exp.Table) if (table := resolver.resolve_table(node))]
    for node, binding in list(resolver.iter_bindings()):
        if binding.is_field_access:
            continue
        if fold_identifier(node.name) == fold_identifier(binding.column.header):
            node.set("this", exp.to_identifier(binding.column.name, quoted=False))
        if node.table and binding.is_direct and not binding.table_node.alias and binding.table.alias not in defined:
            node.replace(exp.Column(this=node.this, table=exp.to_identifier(binding.table.alias, quoted=False)))
    for table_node, table in tables:
        if table.alias not in defined:
            table_node.set("this", exp.to_identifier(table.alias, quoted=False))
            table_node.set("db", None)
            table_node.set("catalog", None)
    return format_prompt_sql(tree)


def find_unknown_columns(tree: exp.Query, schema: Schema) -> list[str]:
    """Return the column names that neither a table nor the query defines."""
    names = (node.name for node in find_unexpandable_columns(tree, schema))
    return [name for name in names if not any(table.get_column(name) for table in schema.tables)]


def find_unexpandable_columns(tree: exp.Query, schema: Schema) -> list[exp.Column]:
    """Return the references that resolve to nothing even as an implicit join or a metric."""
    with suppress(QuestionError):
        tree = expand_logical_sql(tree, schema, Annotations())
    return NameResolver(tree, schema).find_unresolved_columns()
