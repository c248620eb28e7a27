"""Resolve the tables and columns of a query, as DuckDB's binder will."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum

from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.scope import traverse_scope

from tabql.core.errors import QuestionError
from tabql.core.schema import Column, Schema, Table
from tabql.sql.table_names import find_cte, find_schema_table
from tabql.utils.quoting import fold_identifier


@dataclass(frozen=True)
class ColumnBinding:
    """The table column whose cells a column reference evaluates to."""

    table: Table
    column: Column
    table_node: exp.Table
    is_direct: bool = True
    """False if the reference goes through a select alias, a subquery or a CTE."""
    is_projected: bool = False
    """The reference goes through a projection that names the column, and not only through `*`."""
    is_field_access: bool = False
    """The reference continues into a STRUCT or JSON field of the column."""


class _Derived(Enum):
    DEFINED = "an expression that the query defines"
    POSSIBLE = "a source whose columns are unknown, such as a table function"


_Match = ColumnBinding | _Derived | None


class NameResolver:
    """Valid until `tree` is modified.

    The names that tabql adds (normalized names, computed columns and `row_num`) are visible only if some reference
    to them resolves to nothing else. They therefore never capture a name in a query that DuckDB accepts.
    """

    def __init__(self, tree: exp.Expr, schema: Schema) -> None:
        self.tree, self.schema = tree, schema
        try:
            self._scopes = {id(scope.expression): scope for scope in traverse_scope(tree)}
        except SqlglotError as error:
            raise QuestionError(f"The query's names can't be resolved: {error}") from error
        self._column_nodes = [node for node in tree.find_all(exp.Column) if not node.is_star]
        self._tables: dict[int, tuple[exp.Table, Table | None]] = {}
        self._added_names: set[str] = set()
        self._matches: dict[int, _Match] = {}
        self._sources: dict[int, dict[str, exp.Expr]] = {}
        self._stored_columns: dict[str, dict[str, Column]] = {}
        self._added_columns: dict[str, dict[str, Column]] = {}
        unbound = [node for node in self._column_nodes if self._match(node) in (None, _Derived.POSSIBLE)]
        using = [name for join in tree.find_all(exp.Join) for name in join.args.get("using") or ()]
        self._added_names = {name.name.lower() for name in (*using, *(part for n in unbound for part in n.parts))}
        if self._added_names:
            self._matches, self._stored_columns = {}, {}
        for node in self._column_nodes:
            self._match(node)
        for name in using:
            for source in self.get_sources(name.parent_select or tree).values():
                self._match_in_source(source, fold_identifier(name.name))

    def resolve_table(self, node: exp.Expr) -> Table | None:
        """Return the schema's table that a FROM item reads. None for a CTE, a subquery or a table function."""
        if not isinstance(node, exp.Table):
            return None
        if id(node) not in self._tables:
            self._tables[id(node)] = (node, find_schema_table(node, self.schema))  # Holding `node` keeps its id unique.
        return self._tables[id(node)][1]

    def find_tables(self) -> list[Table]:
        tables = filter(None, map(self.resolve_table, self.tree.find_all(exp.Table)))
        return list({table.alias: table for table in tables}.values())

    def get_stored_columns(self, table: Table) -> list[Column]:
        """Return the columns of `table` that the query references by header."""
        return list(self._stored_columns.get(table.alias, {}).values())

    def get_added_columns(self, table: Table) -> list[Column]:
        """Return the columns of `table` that the query references by a name that tabql adds."""
        return list(self._added_columns.get(table.alias, {}).values())

    def is_in_star(self, select: exp.Select, star: exp.Expr, name: str) -> bool:
        """Whether `star`, a projection of `select`, reaches a table's column `name` through stars alone."""
        match = self._match_select_item(select, star, name)
        return isinstance(match, ColumnBinding) and not match.is_projected

    def resolve_column(self, node: exp.Expr) -> ColumnBinding | None:
        match = self._match(node) if isinstance(node, exp.Column) and not node.is_star else None
        return match if isinstance(match, ColumnBinding) and not match.is_field_access else None

    def iter_bindings(self, within: exp.Expr | None = None) -> Iterator[tuple[exp.Column, ColumnBinding]]:
        """Yield each reference to a table column, field accesses included."""
        for node in self._column_nodes if within is None else within.find_all(exp.Column):
            if not node.is_star and isinstance(match := self._match(node), ColumnBinding):
                yield node, match

    def find_used_columns(self, within: exp.Expr | None = None) -> list[Column]:
        return [binding.column for _, binding in self.iter_bindings(within)]

    def find_unresolved_columns(self) -> list[exp.Column]:
        return [node for node in self._column_nodes if self._match(node) is None]

    def get_sources(self, query: exp.Expr) -> dict[str, exp.Expr]:
        """Return the FROM and JOIN items of `query`, by their lower-case alias or name."""
        if id(query) not in self._sources:
            if isinstance(query, exp.Pivot):
                nodes = [query.this]
            else:
                scope = self._scopes.get(id(query))
                nodes = [_get_from_item(node) for _, node in scope.references] if scope else []
                # sqlglot leaves out the right side of a semi or anti join, which its ON clause can reference.
                nodes += [join.this for join in query.args.get("joins") or () if join.is_semi_or_anti_join]
            names = (fold_identifier(node.alias_or_name) or f"#{index}" for index, node in enumerate(nodes))
            self._sources[id(query)] = dict(zip(names, nodes, strict=True))
        return self._sources[id(query)]

    def _match(self, node: exp.Column) -> _Match:
        if id(node) not in self._matches:
            self._matches[id(node)] = _Derived.POSSIBLE  # Ends the recursion in a recursive CTE.
            self._matches[id(node)] = self._match_reference(node)
        return self._matches[id(node)]

    def _match_reference(self, node: exp.Column) -> _Match:
        parts = [fold_identifier(part.name) for part in node.parts]
        if any(parts[0] == fold_identifier(loop.expression.name) for loop in _iter_ancestors(node, exp.Comprehension)):
            return _Derived.DEFINED
        fallback: _Match = None
        for query in _iter_enclosing_queries(node):
            match = self._match_in_query(node, parts, query)
            if match not in (None, _Derived.POSSIBLE):
                return match
            fallback = fallback or match
        return fallback

    def _match_in_query(self, node: exp.Column, parts: list[str], query: exp.Expr) -> _Match:
        if isinstance(query, exp.SetOperation):
            return _Derived.DEFINED  # Its ORDER BY names an output column.
        sources = self.get_sources(query)
        own_index = next((i for i, source in enumerate(sources.values()) if _contains_query(source, node)), None)
        if own_index is not None:  # Inside a FROM item, only the items before it are visible.
            sources = dict(list(sources.items())[:own_index])
        for index, part in enumerate(parts[:-1]):  # Any earlier parts name the database and schema.
            if source := sources.get(part):
                match = self._match_in_source(source, parts[index + 1])
                return _mark_field_access(match, index + 2 < len(parts))
        alias_match = self._match_alias(node, parts[0], query) if own_index is None else None
        if alias_match and isinstance(node.parent, exp.Ordered) and node.parent.parent is query.args.get("order"):
            return _mark_field_access(alias_match, len(parts) > 1)
        match = _choose_match([*(self._match_in_source(source, parts[0]) for source in sources.values()), alias_match])
        if match in (None, _Derived.POSSIBLE) and parts == [parts[0]] and parts[0] in sources:
            return _Derived.DEFINED  # The whole row, as a STRUCT.
        return _mark_field_access(match, len(parts) > 1)

    def _match_alias(self, node: exp.Column, name: str, query: exp.Expr) -> _Match:
        enclosing_aliases = {id(alias) for alias in _iter_ancestors(node, exp.Alias)}
        for item in query.expressions if isinstance(query, exp.Select) else ():
            if (
                isinstance(item, exp.Alias)
                and fold_identifier(item.alias) == name
                and id(item) not in enclosing_aliases
            ):
                return self._match_projection(item)
        return None

    def _match_projection(self, item: exp.Expr) -> _Match:
        inner = item.unalias().unnest()
        binding = self.resolve_column(inner)
        return replace(binding, is_direct=False, is_projected=True) if binding else _Derived.DEFINED

    def _match_in_source(self, source: exp.Expr, name: str) -> _Match:
        cte = find_cte(source) if isinstance(source, exp.Table) and not self.resolve_table(source) else None
        query = cte.this if cte else source.unnest() if isinstance(source, exp.Subquery) else None
        renamed = [fold_identifier(n) for n in source.alias_column_names or (cte.alias_column_names if cte else ())]
        if name in renamed:
            projections = query.selects if isinstance(query, exp.Select) and not query.is_star else []
            index = renamed.index(name)
            return self._match_projection(projections[index]) if index < len(projections) else _Derived.DEFINED
        match: _Match = _Derived.POSSIBLE
        if table := self.resolve_table(source):
            assert isinstance(source, exp.Table)
            stored = table.get_stored_column(name)
            column = stored or (table.get_column(name) if name.lower() in self._added_names else None)
            match = ColumnBinding(table, column, source) if column else None
            if column:
                (self._stored_columns if stored else self._added_columns).setdefault(table.alias, {})[name] = column
        elif query is not None and not any(ancestor is cte for ancestor in _iter_ancestors(source, exp.CTE)):
            match = self._match_output(query, name)
        return match or (_Derived.POSSIBLE if source.args.get("pivots") else None)

    def _match_output(self, query: exp.Expr, name: str) -> _Match:
        """Match a column of the result of `query`."""
        query = query.unnest()
        if isinstance(query, exp.SetOperation):
            left, right = self._match_output(query.left, name), self._match_right_side(query, name)
            if isinstance(left, ColumnBinding):
                return left if isinstance(right, ColumnBinding) and right.column is left.column else _Derived.DEFINED
            return left or (right and _Derived.POSSIBLE)
        if not isinstance(query, exp.Select):
            return _Derived.POSSIBLE
        return _choose_match([self._match_select_item(query, item, name) for item in query.selects])

    def _match_right_side(self, operation: exp.SetOperation, name: str) -> _Match:
        """The left side names the columns, and the right side supplies them by position."""
        names, right = [fold_identifier(item.output_name) for item in operation.selects], operation.right.unnest()
        if operation.args.get("by_name") or operation.is_star or not isinstance(right, exp.Select):
            return self._match_output(right, name)
        return next(
            (self._match_projection(item) for n, item in zip(names, right.selects, strict=False) if n == name), None
        )

    def _match_select_item(self, select: exp.Select, item: exp.Expr, name: str) -> _Match:
        star = item.this if isinstance(item, exp.Column) else item
        if not isinstance(star, exp.Star):
            if isinstance(item, (exp.Alias, exp.Column)):
                return self._match_projection(item) if fold_identifier(item.alias_or_name) == name else None
            return _Derived.POSSIBLE if item.find(exp.Columns, exp.Explode) else None
        modifiers = [*(star.args.get("replace") or ()), *(star.args.get("rename") or ())]
        if any(fold_identifier(modifier.alias) == name for modifier in modifiers):
            return _Derived.DEFINED
        qualifier = fold_identifier(item.table) if isinstance(item, exp.Column) else ""
        sources = [source for alias, source in self.get_sources(select).items() if qualifier in ("", alias)]
        match = (
            _choose_match([self._match_in_source(source, name) for source in sources]) if sources else _Derived.POSSIBLE
        )
        return replace(match, is_direct=False) if isinstance(match, ColumnBinding) else match


def _contains_query(source: exp.Expr, node: exp.Expr) -> bool:
    """Whether `node` is in the subquery or the function call of a FROM item, and not in its PIVOT or a nested join."""
    while node.parent is not None and node.parent is not source:
        node = node.parent
    return node.parent is source and node.arg_key not in ("pivots", "joins")


def _choose_match(matches: list[_Match]) -> _Match:
    certain = (match for match in matches if match not in (None, _Derived.POSSIBLE))
    return next(certain, _Derived.POSSIBLE if _Derived.POSSIBLE in matches else None)


def _mark_field_access(match: _Match, is_field_access: bool) -> _Match:
    return replace(match, is_field_access=True) if is_field_access and isinstance(match, ColumnBinding) else match


def _get_from_item(node: exp.Expr) -> exp.Expr:
    """sqlglot references a derived table by its inner query, while the alias is on the parentheses."""
    while isinstance(node.parent, exp.Subquery) and node.arg_key == "this" and not node.alias:
        node = node.parent
    return node


def _iter_ancestors(node: exp.Expr, *types: type[exp.Expr]) -> Iterator[exp.Expr]:
    ancestor = node.find_ancestor(*types)
    while ancestor is not None:
        yield ancestor
        ancestor = ancestor.find_ancestor(*types)


def _iter_enclosing_queries(node: exp.Expr) -> Iterator[exp.Expr]:
    """Yield the queries whose FROM items `node` can reference, innermost first."""
    while (parent := node.parent) is not None:
        is_pivot_statement = isinstance(parent, exp.Pivot) and parent.this is not None and node.arg_key != "this"
        is_set_order = isinstance(parent, exp.SetOperation) and node.arg_key == "order"
        if is_pivot_statement or is_set_order or (isinstance(parent, exp.Select) and node.arg_key != "with_"):
            yield parent
        node = parent
