"""Build the relations of each SELECT that has implicit joins, and tag its columns with them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.schema import Schema
from tabql.sql.compiler.aggregates import find_enclosing_aggregate
from tabql.sql.compiler.cardinality import Dependency, find_dependencies
from tabql.sql.compiler.join_paths import Path
from tabql.sql.compiler.references import Reference
from tabql.sql.compiler.relations import Relation, RelationForest, build_table, get_relation, tag_column
from tabql.sql.compiler.sources import (
    SourceResolver,
    build_column,
    build_identifier,
    find_alias,
    get_clause,
    get_column_name,
    iter_enclosing_selects,
)
from tabql.sql.tree import collect_identifiers
from tabql.utils.names import make_unique_names
from tabql.utils.quoting import fold_identifier


@dataclass
class JoinScope:
    select: exp.Select
    forest: RelationForest
    schema: Schema
    dependencies: Sequence[Dependency] = ()
    """Between the roots, by their lower-case aliases."""
    taken_names: set[str] = field(default_factory=set)
    """Shared by the scopes of one query."""

    def reserve_name(self, base: str) -> str:
        """Return a name that captures no reference, and that no column or table of the query can capture."""
        tables = (relation.table for relation in self.forest.relations if relation.table)
        columns = (name for table in tables for column in table.columns for name in (column.name, column.header))
        [name] = make_unique_names([base], {*self.taken_names, *columns, *self.schema.tables_by_alias})
        self.taken_names.add(name)
        return name


def build_scopes(
    selects: Sequence[exp.Select], references: Sequence[Reference], resolver: SourceResolver
) -> list[JoinScope]:
    """Rewrite each reference as `alias.column`, on its best path. Return inner SELECTs before outer ones."""
    tree, schema = resolver.tree, resolver.schema
    selects = sorted({id(select): select for select in selects}.values(), key=lambda select: -select.depth)
    logical = {id(reference.node) for reference in references}
    # Everything that needs the resolver is looked up before the first change to the tree.
    plain = [(n, resolver.find_source(n)) for n in tree.find_all(exp.Column, bfs=False) if id(n) not in logical]
    dependencies = {id(s): find_dependencies(s, resolver) if s.args.get("joins") else [] for s in selects}
    roots = {
        id(source): Relation(source.alias_or_name, resolver.resolve_table(source), source)
        for select in selects
        for source in resolver.get_sources(select).values()
    }
    for root in (root for root in roots.values() if not root.alias):
        [root.alias] = make_unique_names(["source"], collect_identifiers(tree))
        root.source.set("alias", root.source.args.get("alias") or exp.TableAlias())
        root.source.args["alias"].set("this", build_identifier(root.alias))
    targets = [_add_path(reference, roots, resolver) for reference in references]
    for reference, (relation, name) in zip(references, targets, strict=True):
        node: exp.Expr = reference.node
        if node.is_star and isinstance(node.parent, exp.Distinct):  # count(orders.*) counts distinct rows already.
            node = node.parent
        node.replace(relation.build_column(name))
    for column, match in plain:
        tag_column(column, roots.get(id(match[0])) if match and not _is_output_reference(column) else None)

    scopes, taken_names = [], collect_identifiers(tree)
    for select in selects:
        forest = RelationForest(roots[id(source)] for source in resolver.get_sources(select).values())
        scopes.append(JoinScope(select, forest, schema, dependencies[id(select)], taken_names))
        if len(forest.relations) > 1:
            _protect_names(select, forest, [(node, match) for node, match in plain if _is_inside(node, select)])
    for scope in scopes:
        if len(scope.forest.relations) > 1 or not references:
            _inline_aliases(scope.select)
    return scopes


def _add_path(reference: Reference, roots: dict[int, Relation], resolver: SourceResolver) -> tuple[Relation, str]:
    """Return the relation at the end of the reference's path, and the name of the column in it."""
    path: Path = reference.paths[0]
    node, select, tables = reference.node, reference.select, resolver.schema.tables_by_alias
    relation = roots[id(resolver.get_sources(select)[path.source])]
    for step in path.steps:
        if step not in relation.children:
            table, origin = tables[step.destination], tables[step.origin]
            columns = [origin.columns_by_name[name] for name in step.origin_columns]
            names = [
                get_column_name(c) if relation.table else str(resolver.find_output_name(relation.source, c))
                for c in columns
            ]
            sources = [s for q in (select, *iter_enclosing_selects(select)) for s in resolver.get_sources(q).values()]
            taken = {source.alias_or_name for source in sources}
            taken |= {r.alias for s in sources if id(s) in roots for r in roots[id(s)].iter_subtree()}
            [alias] = make_unique_names([table.alias], taken)
            is_shadowed = any(fold_identifier(cte.alias) == table.alias for cte in resolver.tree.find_all(exp.CTE))
            source = build_table(table, alias, is_shadowed)
            relation.children[step] = Relation(alias, table, source, relation, step, tuple(names))
        relation = relation.children[step]
    column = None if node.is_star or relation.table else tables[path.table].get_column(node.name)
    return relation, str(resolver.find_output_name(relation.source, column)) if column else node.name


def _protect_names(
    select: exp.Select, forest: RelationForest, columns: list[tuple[exp.Column, tuple[exp.Expr, bool] | None]]
) -> None:
    """Qualify the names and stars that the implicit joins would otherwise capture or make ambiguous."""
    tables = [relation.table for relation in forest.relations if relation.parent and relation.table]
    merged = {fold_identifier(name.name) for j in select.args.get("joins") or () for name in j.args.get("using") or ()}
    for node, match in columns:
        if not match or not match[1] or len(node.parts) > 3 or _is_output_reference(node):
            continue
        first, alias = node.parts[0].name, match[0].alias_or_name
        is_qualified = fold_identifier(alias) in (fold_identifier(part.name) for part in node.parts[:-1])
        is_contested = any(table.get_column(first) or table.alias == first.lower() for table in tables)
        # Qualifying the column of a USING clause would change it in a RIGHT or FULL join.
        is_own = get_relation(node) in forest.roots and fold_identifier(first) not in merged
        if alias and not is_qualified and (is_contested or is_own):
            node.set(("table", "db", "catalog")[len(node.parts) - 1], build_identifier(alias))
    if tables and any(node.parent_select is select for node in select.find_all(exp.Columns)):
        raise QuestionError("COLUMNS() can't be combined with a column of a table outside FROM. Name the columns.")
    for star in [item for item in select.expressions if isinstance(item, exp.Star) and tables]:
        has_modifiers = any(star.args.values()) and len(forest.roots) > 1
        if has_modifiers or merged or any(join.method for join in select.args.get("joins") or ()):
            raise QuestionError("This * can't be combined with a column of a table outside FROM. Name the columns.")
        visible = (r for r in forest.roots if not getattr(r.source.parent, "is_semi_or_anti_join", False))
        stars = [tag_column(build_column("*", root.alias), root) for root in visible]
        stars[0].set("this", star.copy())
        select.set("expressions", stars, star.index)


def _is_output_reference(node: exp.Column) -> bool:
    """Whether DuckDB tries a select alias before a table's column at the position of `node`."""
    select = node.parent_select
    if select is None or node.table:
        return False
    clause = get_clause(node, select)
    if clause.arg_key == "having":
        group = select.args.get("group")
        is_key = group is not None and any(key.name.lower() == node.name.lower() for key in group.expressions)
        return not is_key and not find_enclosing_aggregate(node) and find_alias(select, node) is not None
    is_sort_key = clause.arg_key == "order" and node.parent is not None and node.parent.parent is clause
    return is_sort_key and any(item.alias_or_name.lower() == node.name.lower() for item in select.expressions)


def _inline_aliases(select: exp.Select) -> None:
    """A joined table's column would capture an alias, and an expression that moves to a subquery would lose it."""
    for node in list(select.find_all(exp.Column, bfs=False)):
        if node.parent_select is not select or node.table or not (alias := find_alias(select, node)):
            continue
        if get_relation(node) is None and not (isinstance(node.parent, exp.Ordered) and _is_output_reference(node)):
            is_projection = node.parent is select
            value = alias.this.copy()
            needs_parentheses = isinstance(value, (exp.Binary, exp.Unary, exp.Predicate))
            value = exp.Paren(this=value) if needs_parentheses and not isinstance(node.parent, exp.Group) else value
            node.replace(exp.Alias(this=value, alias=node.this.copy()) if is_projection else value)


def _is_inside(node: exp.Expr, select: exp.Select) -> bool:
    return any(enclosing is select for enclosing in iter_enclosing_selects(node))
