"""Rewrite a query over tabql's names into SQL that runs on the user's tables."""

from collections.abc import Mapping
from enum import Enum, auto

from sqlglot import exp

from tabql.core.schema import Column, Schema, Table
from tabql.sql.decimal_rounding import is_inferred_decimal, rounds_decimals
from tabql.sql.parser import parse_expression
from tabql.sql.printer import format_sql
from tabql.sql.scope import ColumnBinding, NameResolver
from tabql.sql.text_columns import is_null_test, is_typed_use, separate_sort_keys
from tabql.sql.tree import collect_identifiers, iter_output_selects
from tabql.utils.names import make_unique_names
from tabql.utils.quoting import fold_identifier, quote_identifier

Reference = tuple[exp.Column, ColumnBinding]


class Conversions(Enum):
    """Which text columns are converted."""

    TYPED_USES = auto()
    NONE = auto()
    AMBIGUOUS = auto()
    """Like TYPED_USES, with the alternative conversion of each ambiguous column."""
    NULL_TESTS = auto()
    """Like TYPED_USES, and also under IS NULL and count(), where a marker such as N/A becomes NULL."""


def bind_query(query: exp.Query, schema: Schema, conversions: Conversions = Conversions.TYPED_USES) -> str:
    """A table is read through a CTE only if the query needs a column that it does not store, or a default filter."""
    tree = query.copy()
    resolver = NameResolver(tree, schema)
    if conversions is not Conversions.NONE and separate_sort_keys(resolver):
        resolver = NameResolver(tree, schema)
    hoisted, inlined = _plan_conversions(resolver, conversions)
    _exclude_added_columns(resolver)
    _substitute_tables(resolver, hoisted)
    for node, expression in inlined:
        node.replace(_apply_conversion(expression, node))
    return format_sql(tree)


def _plan_conversions(
    resolver: NameResolver, conversions: Conversions
) -> tuple[dict[int, str], list[tuple[exp.Column, str]]]:
    """Return the expressions for the tables' CTEs, by the `id` of their column, and those for single references.

    A column that every reference converts is converted once, in the CTE, which is easier to read.
    """
    references = list(resolver.iter_bindings())
    converted = {id(node) for node, _ in find_converted_references(resolver, conversions)}
    kept_as_text = {id(binding.column) for node, binding in references if id(node) not in converted}
    can_hoist = bool(converted) and not _reads_whole_rows(resolver)
    needs_doubles = any(is_inferred_decimal(b.table, b.column) for _, b in references) and rounds_decimals(
        resolver.tree
    )
    hoisted, inlined = {}, []
    for node, binding in references:
        column = binding.column
        if column.is_converted and id(node) not in converted:
            continue
        alternative = column.conversion.alternative if conversions is Conversions.AMBIGUOUS else None
        expression = alternative or column.conversion.expression
        if needs_doubles and is_inferred_decimal(binding.table, column):
            expression = f"CAST({expression} AS DOUBLE)"
        if column.is_converted and (not can_hoist or id(column) in kept_as_text):
            inlined.append((node, expression))
        elif expression != column.stored_sql:
            hoisted[id(column)] = expression
    return hoisted, inlined


def find_converted_references(resolver: NameResolver, conversions: Conversions) -> list[Reference]:
    return [
        (node, binding)
        for node, binding in resolver.iter_bindings()
        if conversions is not Conversions.NONE
        and binding.column.is_converted
        and not binding.is_field_access
        and (
            is_typed_use(node, binding.column, resolver)
            or (conversions is Conversions.NULL_TESTS and is_null_test(node) and not binding.column.is_partial)
        )
    ]


def get_active_default_filter(table: Table, resolver: NameResolver) -> str | None:
    """A query that references one of the filter's columns decides for itself which rows it needs."""
    if table.default_filter is None:
        return None
    headers = collect_identifiers(parse_expression(table.default_filter))
    used = (binding.column for _, binding in resolver.iter_bindings() if binding.table is table)
    for column in used:
        if headers & collect_identifiers(parse_expression(column.stored_sql)):
            return None
    return table.default_filter


def _reads_whole_rows(resolver: NameResolver) -> bool:
    """Whether the query reads columns that it does not name."""
    tree = resolver.tree
    return (
        any(not isinstance(star.parent, exp.Count) for star in tree.find_all(exp.Star))
        or tree.find(exp.Columns, exp.Pivot, exp.PositionalColumn) is not None
        or any(join.method or join.args.get("using") for join in tree.find_all(exp.Join))
        or any(table.alias_column_names for table in tree.find_all(exp.Table))
        or bool({node.name for node in tree.find_all(exp.Column)} & {n.alias_or_name for n in tree.find_all(exp.Table)})
    )


def _exclude_added_columns(resolver: NameResolver) -> None:
    """`*` in the result means the stored columns only."""
    names = {column.name for table in resolver.schema.tables for column in resolver.get_added_columns(table)}
    for select in iter_output_selects(resolver.tree):
        for item in select.selects:
            star = item.this if isinstance(item, exp.Column) else item
            if isinstance(star, exp.Star):
                excluded = {column.name.lower() for column in star.args.get("except_") or ()}
                for name in sorted(names - excluded):
                    if resolver.is_in_star(select, item, name):
                        star.append("except_", exp.column(name))


def _substitute_tables(resolver: NameResolver, expressions: Mapping[int, str]) -> None:
    tree, schema = resolver.tree, resolver.schema
    nodes = [(node, table) for node in tree.find_all(exp.Table) if (table := resolver.resolve_table(node))]
    cte_names = {cte.alias.lower() for cte in tree.find_all(exp.CTE)}
    taken = cte_names | {table.source.name for table in schema.tables}
    targets, ctes = {}, []
    for table in {table.alias: table for _, table in nodes}.values():
        projection = _format_projection(table, resolver, expressions)
        default_filter = get_active_default_filter(table, resolver)
        targets[table.alias] = table.source.sql
        if projection != "*" or default_filter or table.source.name.lower() in cte_names:
            [name] = make_unique_names([table.alias if table.alias == "t" else f"{table.alias}_rows"], taken)
            taken.add(name)
            targets[table.alias] = name
            body = f"SELECT {projection} FROM {table.source.sql}" + (
                f" WHERE {default_filter}" if default_filter else ""
            )
            ctes.append(exp.CTE(this=exp.var(body), alias=exp.TableAlias(this=exp.to_identifier(name, quoted=False))))
    columns = list(tree.find_all(exp.Column))
    for node, table in nodes:
        _rename_table(node, table, targets[table.alias], columns)
    if ctes:
        clause = tree.args.get("with_") or exp.With()
        clause.set("expressions", ctes + clause.expressions)
        tree.set("with_", clause)


def _rename_table(node: exp.Table, table: Table, target: str, columns: list[exp.Column]) -> None:
    """Make `node` read `target`, and keep its old name as an alias if one of `columns` needs it."""
    name, source = fold_identifier(node.name), table.source
    keeps_name = target == name or (target == source.sql and source.address and name == fold_identifier(source.name))
    if not (node.alias or keeps_name) and any(fold_identifier(p.name) == name for c in columns for p in c.parts):
        node.set("alias", exp.TableAlias(this=node.this.copy()))
        for column in columns:
            if fold_identifier(column.table) == name and column.db:
                column.set("db", None)
                column.set("catalog", None)
    node.set("this", exp.var(target))
    node.set("db", None)
    node.set("catalog", None)


def _format_projection(table: Table, resolver: NameResolver, expressions: Mapping[int, str]) -> str:
    def format_column(column: Column, name: str) -> str:
        return f"{expressions.get(id(column), column.stored_sql)} AS {name}"

    stored = [column for column in resolver.get_stored_columns(table) if id(column) in expressions]
    replacements = ", ".join(format_column(column, quote_identifier(column.header)) for column in stored)
    additions = [format_column(column, column.name) for column in resolver.get_added_columns(table)]
    return ", ".join([f"* REPLACE ({replacements})" if replacements else "*", *additions])


def _apply_conversion(expression: str, operand: exp.Column) -> exp.Expr:
    """`expression` references only the header of the column that `operand` evaluates to."""
    conversion = parse_expression(f"({expression})")
    for column in list(conversion.find_all(exp.Column)):
        column.replace(operand.copy())
    return conversion.this if isinstance(conversion.this, (exp.Case, exp.Cast)) else conversion
