"""Build a computed column from a taught formula on the rows of a table."""

import threading
from collections.abc import Sequence

import duckdb
from cachetools import LRUCache, cached
from sqlglot import exp

from tabql.catalog.type_kinds import get_type_kind
from tabql.core.errors import QueryBindError, QuestionError, summarize_error
from tabql.core.schema import Column, ColumnConversion, Schema, Source, Table
from tabql.database.connection import Database
from tabql.semantics.expressions import append_fields, find_references, find_to_one_paths, parse_formula
from tabql.sql.printer import format_sql
from tabql.sql.tree import has_aggregate
from tabql.sql.validator import reject_shadowed_functions, validate_query
from tabql.utils.names import normalize_names
from tabql.utils.quoting import fold_identifier


def build_computed_column(database: Database, schema: Schema, tables: Sequence[Table], name: str, sql: str) -> Column:
    """`sql` is evaluated for each row of `tables[0]`, and may read the rows that it references in the other tables."""
    try:
        type_, conversion = _compile_formula(database, schema, tables, sql, is_converted=False)
    except QueryBindError:  # Numbers and dates that are stored as text are converted only if DuckDB rejects the text.
        type_, conversion = _compile_formula(database, schema, tables, sql, is_converted=True)
    [unique_name] = normalize_names([name], taken=tables[0].columns_by_name)
    return Column(unique_name, name, type_, conversion, is_computed=True)


def _compile_formula(
    database: Database, schema: Schema, tables: Sequence[Table], sql: str, is_converted: bool
) -> tuple[str, ColumnConversion]:
    formula = parse_formula(sql)
    if has_aggregate(formula):
        raise QuestionError("Expected a formula on one row, without an aggregate.")
    # The formula bypasses the validation of the query that uses it, and a lessons file can come from anyone.
    query = exp.select(formula.copy()).from_("t")
    validate_query(query, Schema((Table("t", tables[0].source, 0, ()),)))
    warnings = []
    for node in list(formula.find_all(exp.Column)):
        if not (references := find_references(node, tables)):
            if node.table:
                raise QuestionError(f"There is no column {format_sql(node)}.")
            continue  # DuckDB reports it, unless it is a keyword such as current_schema.
        reference = references[0]
        column = reference.column
        value = column.conversion.expression if is_converted else column.stored_sql
        if column.conversion.warning and (is_converted or not column.is_converted):
            warnings.append(column.conversion.warning)
        if reference.table is not tables[0]:
            node.replace(append_fields(exp.var(_build_lookup(schema, tables[0], reference.table, value)), reference))
        elif column.is_computed or value != column.stored_sql:
            node.replace(append_fields(exp.var(f"({value})"), reference))
        elif node.table or fold_identifier(node.name) != fold_identifier(column.header):
            node.replace(append_fields(exp.var(value), reference))
    expression = format_sql(formula)
    type_ = _describe_expression(database, tables[0].source, expression, query)
    return type_, ColumnConversion(expression, get_type_kind(type_), warning=" ".join(dict.fromkeys(warnings)) or None)


def _build_lookup(schema: Schema, start: Table, target: Table, value: str) -> str:
    """Return a scalar subquery for `value`, an expression on `target`, in the row that a row of `start` references."""
    paths = find_to_one_paths(schema, start).get(target.alias, [])
    if len(paths) != 1:
        problem = "more than one relationship leads" if paths else "no many-to-one relationship leads"
        raise QuestionError(f"The formula is ambiguous: {problem} from {start.source.name} to {target.source.name}.")
    for join in reversed(paths[0]):
        table, referenced = schema.tables_by_alias[join.table], schema.tables_by_alias[join.target]
        keys, conditions = [], []
        # The inner SELECT renames its columns, so that they can't capture a column of the outer table.
        for index, (column, key) in enumerate(join.column_pairs, 1):
            keys.append(f"{referenced.columns_by_name[key].conversion.expression} AS _key_{index}")
            conditions.append(f"_key_{index} = {table.columns_by_name[column].conversion.expression}")
        rows = f"SELECT {', '.join(keys)}, {value} AS _value FROM {referenced.source.sql}"
        value = f"(SELECT _value FROM ({rows}) WHERE {' AND '.join(conditions)})"
    return value


@cached(LRUCache(4_096), key=lambda _, source, expression, __: (source, expression), lock=threading.Lock())
def _describe_expression(database: Database, source: Source, expression: str, query: exp.Query) -> str:
    reject_shadowed_functions(query, database)
    try:  # The star makes DuckDB reject an aggregate that sqlglot does not know.
        return str(database.fetch_rows(f"DESCRIBE SELECT {expression}, * FROM {source.sql}")[0][1])
    except duckdb.Error as error:
        raise QueryBindError(summarize_error(error)) from error
