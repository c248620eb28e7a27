"""Find which FROM or JOIN item a name belongs to, through subqueries and CTEs."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import takewhile

from sqlglot import exp

from tabql.core.schema import Column, Table
from tabql.sql.scope import ColumnBinding, NameResolver
from tabql.sql.table_names import find_cte
from tabql.utils.names import normalize_names
from tabql.utils.quoting import fold_identifier


class SourceResolver(NameResolver):
    def resolve_output(self, source: exp.Expr, name: str) -> ColumnBinding | None:
        """Return the table column that the FROM item `source` outputs as `name`."""
        match = self._match_in_source(source, fold_identifier(name))
        return match if isinstance(match, ColumnBinding) and not match.is_field_access else None

    def has_output(self, source: exp.Expr, name: str) -> bool:
        return self._match_in_source(source, fold_identifier(name)) is not None

    def find_source(self, node: exp.Column) -> tuple[exp.Expr, bool] | None:
        """Return the FROM item that `node` reads, and whether that is certain: a table function's columns are unknown."""
        parts = [fold_identifier(part.name) for part in node.parts]
        ancestors, possible = {id(ancestor) for ancestor in _iter_ancestors(node)}, None
        for select in iter_enclosing_selects(node):
            sources = self.get_sources(select)
            sources = dict(takewhile(lambda item: id(item[1]) not in ancestors, sources.items()))
            if qualifier := next((part for part in parts[:-1] if part in sources), None):
                return sources[qualifier], True
            for source in sources.values():
                match = self._match_in_source(source, parts[0])
                if match is not None and getattr(match, "name", None) != "POSSIBLE":
                    return source, True
                if match is not None and possible is None:
                    possible = (source, False)
            if find_alias(select, node) is not None:
                break
        return possible

    def find_source_tables(self, source: exp.Expr) -> list[Table]:
        """Return the schema's tables whose columns `source` can output."""
        table = self.resolve_table(source)
        return [table] if table else self.find_tables()

    def find_output_name(self, source: exp.Expr, column: Column) -> str | None:
        """Return the name under which `source` outputs the cells of `column`."""
        if self.resolve_table(source):
            return get_column_name(column)
        names = (get_column_name(column), column.name, *self._aliases)
        return next((n for n in names if (b := self.resolve_output(source, n)) and b.column is column), None)

    @cached_property
    def _aliases(self) -> list[str]:
        renamed = (column.name for alias in self.tree.find_all(exp.TableAlias) for column in alias.columns)
        return [*(alias.alias for alias in self.tree.find_all(exp.Alias)), *renamed]


def get_source_query(source: exp.Expr) -> exp.Expr | None:
    """Return the query that a CTE reference or a subquery in FROM reads."""
    cte = find_cte(source) if isinstance(source, exp.Table) else None
    return cte.this.unnest() if cte else source.unnest() if isinstance(source, exp.Subquery) else None


def iter_enclosing_selects(node: exp.Expr) -> Iterator[exp.Select]:
    """Yield the SELECTs whose FROM items `node` can reference, innermost first."""
    while (parent := node.parent) is not None:
        if isinstance(parent, exp.Select) and node.arg_key != "with_":
            yield parent
        node = parent


def _iter_ancestors(node: exp.Expr) -> Iterator[exp.Expr]:
    while node.parent is not None:
        node = node.parent
        yield node


def get_clause(node: exp.Expr, select: exp.Select) -> exp.Expr:
    """Return the child of `select` that contains `node`. Its `arg_key` names the clause."""
    while node.parent is not select and node.parent is not None:
        node = node.parent
    return node


def find_alias(select: exp.Select, node: exp.Column) -> exp.Alias | None:
    """Return the projection of `select`, other than the one around `node`, that has the first part of `node` as alias."""
    name, clause = fold_identifier(node.parts[0].name), get_clause(node, select)
    aliases = (item for item in select.expressions if isinstance(item, exp.Alias) and item is not clause)
    return next((item for item in aliases if fold_identifier(item.alias) == name), None)


def get_column_name(column: Column) -> str:
    """A stored column's header needs no CTE when the query is bound."""
    return column.name if column.is_computed else column.header


def build_identifier(name: str) -> exp.Identifier:
    return exp.Identifier(this=name, quoted=_needs_quotes(name))


@lru_cache(maxsize=4096)
def _needs_quotes(name: str) -> bool:
    return not name.isascii() or normalize_names([name.lower()]) != [name.lower()]


def build_column(name: str, *qualifiers: str) -> exp.Column:
    parts = dict(zip(("table", "db", "catalog"), map(build_identifier, reversed(qualifiers)), strict=False))
    return exp.Column(this=exp.Star() if name == "*" else build_identifier(name), **parts)
