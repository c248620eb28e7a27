"""Convert a question's gold SQL to the completion that a model is trained to write."""

from typing import TypeVar

from sqlglot import exp

from tabql.batch.cases import Case
from tabql.core.candidate import ABSTENTION_PREFIX, Failure
from tabql.core.errors import QuestionError
from tabql.core.schema import Schema
from tabql.core.settings import Settings
from tabql.evaluation.scoring import is_correct
from tabql.linking.context import Context
from tabql.sql.compilation import execute_query
from tabql.sql.literals import replace_absent_literals
from tabql.sql.normalize import normalize_query
from tabql.sql.parser import parse_query
from tabql.sql.printer import format_sql
from tabql.sql.scope import NameResolver
from tabql.utils.quoting import fold_identifier

Node = TypeVar("Node", bound=exp.Expr)


def build_gold_completion(case: Case, context: Context, settings: Settings) -> str:
    """Raises `QuestionError` unless the completion, executed as written, gives `case.answer`."""
    if not case.is_answerable:
        return f"{ABSTENTION_PREFIX} {case.missing}".strip()
    schema, database = context.schema, context.database
    tree = simplify_query(parse_query(str(case.sql)), schema)
    if case.answer is not None:
        # Some sets, such as Squall, lower-case their literals. The gold answer verifies the stored spelling.
        replace_absent_literals(NameResolver(tree, schema), database)
    outcome = execute_query(normalize_query(format_sql(tree), schema), schema, database, settings)
    if isinstance(outcome, Failure):
        raise QuestionError(outcome.error)
    if replaced_values := outcome.query.replaced_values:
        raise QuestionError(f"No row has the literal {replaced_values[0]!r}.")
    if case.answer is not None and not is_correct(case, outcome.execution.result):
        raise QuestionError("The query's result differs from the gold answer.")
    return outcome.query.program


def simplify_query(tree: exp.Query, schema: Schema) -> exp.Query:
    """Return an equivalent query without ASC and without aliases such as T1, since one style is easier to learn."""
    tree = parse_query(format_sql(tree))
    for ordered in tree.find_all(exp.Ordered):
        ordered.set("desc", ordered.args.get("desc") or None)
    for select_index in range(len(_list_nodes(tree, exp.Select))):
        for keeps_qualifiers in (False, True):
            rewritten = _remove_aliases(tree, select_index, schema, keeps_qualifiers)
            if rewritten and _list_bindings(rewritten, schema) == _list_bindings(tree, schema):
                tree = rewritten
                break
    return tree


def _remove_aliases(original: exp.Query, select_index: int, schema: Schema, keeps_qualifiers: bool) -> exp.Query | None:
    """Remove the table aliases of one SELECT. Return None where `_list_bindings` could miss a change of meaning."""
    tree = original.copy()
    resolver, select = NameResolver(tree, schema), _list_nodes(tree, exp.Select)[select_index]
    sources = list(resolver.get_sources(select).values())
    tables = [s for s in sources if resolver.resolve_table(s) and s.alias and not s.alias_column_names]
    new_names = {fold_identifier(s.name if any(s is table for table in tables) else s.alias_or_name) for s in sources}
    if not tables or len(new_names) < len(sources) or (len(sources) > 1 and not keeps_qualifiers):
        return None
    affected_names = {fold_identifier(name) for table in tables for name in (table.name, table.alias)}
    for column in _list_nodes(select, exp.Column):
        binding = resolver.resolve_column(column)
        if not (binding and binding.is_direct):
            if any(
                fold_identifier(part.name) in affected_names for part in column.parts[: max(len(column.parts) - 1, 1)]
            ):
                return None  # A star, a whole row, a STRUCT field, or a column of a derived table.
        elif column.table and any(binding.table_node is table for table in tables):
            is_qualified = keeps_qualifiers or _is_output_alias(column, select)
            column.set("table", binding.table_node.this.copy() if is_qualified else None)
    for table in tables:
        table.set("alias", None)
    return parse_query(format_sql(tree))  # Only the parser recognizes a name that a lambda parameter now captures.


def _is_output_alias(column: exp.Column, select: exp.Expr) -> bool:
    """In HAVING, QUALIFY, DISTINCT ON and ORDER BY, an output alias can take precedence over a column."""
    own_item = column.find_ancestor(exp.Alias)
    aliases = (item.alias for item in select.expressions if item is not own_item)
    return fold_identifier(column.name) in map(fold_identifier, aliases)


def _list_bindings(tree: exp.Query, schema: Schema) -> list[tuple[int, str, bool] | None]:
    """For each column reference, return the index of its table node, its column name, and whether it is direct."""
    resolver = NameResolver(tree, schema)
    table_indexes = {id(table): index for index, table in enumerate(_list_nodes(tree, exp.Table))}
    bindings = map(resolver.resolve_column, _list_nodes(tree, exp.Column))
    return [
        (table_indexes[id(binding.table_node)], binding.column.name, binding.is_direct) if binding else None
        for binding in bindings
    ]


def _list_nodes(tree: exp.Expr, node_type: type[Node]) -> list[Node]:
    return list(tree.find_all(node_type, bfs=False))
