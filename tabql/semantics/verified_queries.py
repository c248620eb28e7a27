"""Run a verified query on the tables that it was taught on."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sqlglot import exp

from tabql.core.candidate import Executed, Failure
from tabql.core.errors import QuestionError
from tabql.core.query import Annotations
from tabql.core.schema import Schema, Source, Table
from tabql.core.settings import Settings
from tabql.database.connection import Database
from tabql.semantics.generalize import AdaptedQuery
from tabql.sql.compilation import compile_user_query, execute_query
from tabql.sql.compiler.passes import expand_logical_sql
from tabql.sql.literals import replace_absent_literals
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_sql
from tabql.sql.runner import run_query
from tabql.sql.scope import NameResolver
from tabql.sql.table_names import find_cte, find_schema_table
from tabql.sql.tree import find_compared_strings
from tabql.utils.names import normalize_names

SchemaLoader = Callable[[Sequence[Source]], Schema]
"""Profiles exactly the given sources, and applies their lessons."""


def run_plain_query(sql: str, sources: Sequence[Source], database: Database, settings: Settings) -> Executed:
    if len(sources) == 1:  # Among several tables it had a normalized name, such as order_items for "Order Items".
        table = Table("t", sources[0], 0, ())
        sql = retarget_query(sql, [table], Schema((table,)))
    query = compile_user_query(sql, sources, database)
    return Executed(query, run_query(database, query, settings.query_timeout))


def run_logical_query(sql: str, schema: Schema, database: Database, settings: Settings) -> Executed:
    """Raises `QuestionError` if the query fails, or runs only after a repair that could be made differently."""
    outcome = execute_query(sql, schema, database, settings)
    if isinstance(outcome, Failure):
        raise QuestionError(outcome.error)
    if outcome.query.guesses:
        raise QuestionError(f"The query does not run as it is written. {outcome.query.guesses[0]}")
    return outcome


def retarget_query(sql: str, tables: Sequence[Table], schema: Schema) -> str:
    """Make a query that was written for `tables` alone read the same tables in `schema`, where aliases may differ."""
    aliases = normalize_names(table.source.name for table in tables)
    own_schema = Schema(tuple(replace(table, alias=alias) for table, alias in zip(tables, aliases, strict=True)))
    tree, renamed = parse_query(sql), {}
    for node in tree.find_all(exp.Table):
        own = find_schema_table(node, own_schema)
        table = tables[aliases.index(own.alias)] if own else None
        if table is None and len(tables) == 1 and node.name.lower() == "t" and not find_cte(node):
            table = tables[0]
        if table is not None and find_schema_table(node, schema) is not table:
            renamed["" if node.alias else node.name.lower()] = table.alias
            node.set("this", exp.to_identifier(table.alias, quoted=False))
            node.set("db", None)
            node.set("catalog", None)
    for column in tree.find_all(exp.Column):
        if column.table and column.table.lower() in renamed:
            column.set("table", exp.to_identifier(renamed[column.table.lower()], quoted=False))
    return format_sql(tree) if renamed else sql


def spell_text_values(adapted: AdaptedQuery, schema: Schema, database: Database) -> None:
    """Give each new text value its stored spelling. Raises `QuestionError` if its column does not contain it."""
    tree = parse_query(retarget_query(format_sql(adapted.tree), schema.tables, schema))
    resolver = NameResolver(expand_logical_sql(tree, schema, Annotations()), schema)
    checked = {
        literal.name
        for node, literal in find_compared_strings(resolver.tree)
        if (binding := resolver.resolve_column(node))
        and binding.column.kind == "text"
        and binding.column.type != "UUID"
    }
    report = replace_absent_literals(resolver, database)
    if absent := adapted.text_values - (checked - set(report.absent)):
        raise QuestionError(f"No row has the value {min(absent)!r}.")
    for literal in adapted.tree.find_all(exp.Literal):
        if literal.is_string and literal.name in adapted.text_values:
            literal.set("this", report.replacements.get(literal.name, literal.name))
