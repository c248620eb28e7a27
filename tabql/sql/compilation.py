"""Compile and execute a query. A query that DuckDB accepts gives DuckDB's result."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from sqlglot import exp

from tabql.core.candidate import Executed, Failure
from tabql.core.errors import QueryBindError, QueryOverflowError, QuestionError
from tabql.core.query import Annotations, CompiledQuery
from tabql.core.schema import Column, ColumnConversion, Schema, Source, Table
from tabql.core.settings import Settings
from tabql.database.connection import Database
from tabql.sql.binder import bind_query
from tabql.sql.compiler.fan_out import annotate_fan_out
from tabql.sql.compiler.passes import expand_logical_sql
from tabql.sql.compiler.periods.diagnostics import annotate_periods
from tabql.sql.diagnostics import annotate_conversions, annotate_tables
from tabql.sql.literals import build_value_set_sqls, replace_absent_literals
from tabql.sql.output_names import name_output_columns
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_prompt_sql
from tabql.sql.repairs.repair_functions import repair_functions
from tabql.sql.repairs.repair_grouping import repair_grouping
from tabql.sql.repairs.repair_identifiers import repair_identifiers
from tabql.sql.repairs.repair_joins import repair_joins
from tabql.sql.repairs.widen_integers import widen_integers
from tabql.sql.runner import run_query
from tabql.sql.scope import NameResolver
from tabql.sql.size_limits import limit_generated_sizes
from tabql.sql.ties import build_tie_probes
from tabql.sql.unit_check import annotate_units
from tabql.sql.validator import reject_shadowed_functions, validate_query
from tabql.utils.names import normalize_names
from tabql.utils.quoting import quote_identifier

Repair = Callable[[exp.Query, Schema], list[str]]
"""Modifies the tree in place, and returns a sentence for each guess that it made."""

_REPAIRS: tuple[tuple[type[QuestionError], Repair], ...] = (
    (QueryBindError, repair_functions),
    (QueryBindError, repair_identifiers),
    (QueryBindError, repair_joins),
    (QueryBindError, repair_grouping),
    (QueryOverflowError, widen_integers),
)


def execute_query(sql: str, schema: Schema, database: Database, settings: Settings) -> Executed | Failure:
    """Execute logical SQL as written. Each repair is tried once, and only after DuckDB has rejected the query."""
    repairs = iter(_REPAIRS if settings.is_enabled("mend") else ())
    guesses: list[str] = []
    query = None
    try:
        tree = parse_query(sql)
        while True:
            try:
                query = compile_query(tree, schema, database, sql, guesses)
                return Executed(query, run_query(database, query, settings.query_timeout))
            except (QueryBindError, QueryOverflowError) as error:
                rejected = tree.copy()
                for error_type, repair in repairs:
                    guesses += repair(tree, schema) if isinstance(error, error_type) else []
                    if tree != rejected:
                        break
                else:
                    raise
    except QuestionError as error:
        return Failure(str(error), query)


def compile_query(
    logical_tree: exp.Query, schema: Schema, database: Database, original_sql: str, guesses: Sequence[str] = ()
) -> CompiledQuery:
    annotations = Annotations(notes=list(guesses))
    reject_shadowed_functions(logical_tree, database)  # Before a pass can replace a call to the user's macro.
    tree = expand_logical_sql(logical_tree, schema, annotations)
    resolver = _validate(tree, schema, database)
    literals = replace_absent_literals(resolver, database)
    for absent, stored in literals.replacements.items():
        annotations.notes.append(f"No row has {absent!r}, so the stored spelling {stored!r} was used.")
    annotate_conversions(tree, resolver, annotations)
    annotate_units(resolver, annotations)
    annotate_fan_out(resolver, annotations)
    annotate_periods(tree, schema, annotations)
    tie_probes, tiebreak_sql = build_tie_probes(tree, schema)
    return replace(
        _build_query(original_sql, logical_tree, tree, resolver, annotations),
        tie_probes=tie_probes,
        tiebreak_sql=tiebreak_sql,
        value_set_sqls=build_value_set_sqls(resolver),
        is_data_dependent=any(c.is_partial or c.conversion.alternative for c in resolver.find_used_columns()),
        guesses=tuple(guesses),
        absent_values=tuple(literals.absent),
        replaced_values=tuple(literals.replacements),
    )


def compile_user_query(sql: str, sources: Sequence[Source], database: Database) -> CompiledQuery:
    """Compile plain SQL over the stored columns. It is validated too, since a lessons file can come from anyone."""
    aliases = ["t"] if len(sources) == 1 else normalize_names(source.name for source in sources)
    schema = Schema(tuple(map(_build_unprofiled_table, aliases, sources)))
    tree = parse_query(sql)
    return _build_query(sql, parse_query(sql), tree, _validate(tree, schema, database), Annotations())


def _build_unprofiled_table(alias: str, source: Source) -> Table:
    columns = (Column(h, h, type_, ColumnConversion(quote_identifier(h), "other")) for h, type_ in source.columns)
    return Table(alias, source, 0, tuple(columns))


def _validate(tree: exp.Query, schema: Schema, database: Database) -> NameResolver:
    validate_query(tree, schema)
    reject_shadowed_functions(tree, database)
    name_output_columns(tree)
    limit_generated_sizes(tree)
    return NameResolver(tree, schema)


def _build_query(
    original_sql: str, logical_tree: exp.Query, tree: exp.Query, resolver: NameResolver, annotations: Annotations
) -> CompiledQuery:
    tables = resolver.find_tables()
    annotate_tables(tables, resolver, annotations)
    return CompiledQuery(
        original_sql,
        format_prompt_sql(logical_tree),
        bind_query(tree, resolver.schema),
        source_sqls=tuple(table.source.sql for table in tables),
        is_ordered=bool(tree.args.get("order")),
        annotations=annotations,
    )
