"""The inverse of `expand_joins`: rewrite explicit joins on keys as implicit joins."""

from collections.abc import Iterator
from dataclasses import dataclass

from sqlglot import exp

from tabql.core.schema import Schema, Table
from tabql.sql.compiler.aggregates import find_enclosing_aggregate
from tabql.sql.compiler.join_paths import JoinGraph, Path, Step
from tabql.sql.compiler.references import PathResolver
from tabql.sql.compiler.relations import join_conditions, split_conditions
from tabql.sql.compiler.semi_joins import propagates_null
from tabql.sql.compiler.sources import SourceResolver, build_column, get_clause
from tabql.utils.quoting import fold_identifier

_Operand = tuple[str, str]
"""The name of a FROM item, and the normalized name of its column."""


@dataclass(frozen=True)
class _Edge:
    origin: str
    destination: str
    steps: tuple[Step, ...]
    """Two steps where the query equates two foreign keys, and skips the table that both reference."""
    tests: tuple[exp.Expr, ...]


@dataclass(frozen=True)
class _Plan:
    select: exp.Select
    root: exp.Expr
    paths: dict[str, Path]
    conditions: list[exp.Expr]
    """Those of ON and WHERE that are not part of a join on keys."""
    columns: list[tuple[exp.Column, str]]
    inner_joined: set[str]


def iter_logical_forms(tree: exp.Query, schema: Schema) -> Iterator[exp.Query]:
    """Yield copies of `tree` with implicit joins in each SELECT whose joins all follow keys. Shorter forms come first.

    A form can differ from `tree`: it keeps rows with no match, unless it tests for one, and it aggregates each row
    once. The caller must therefore execute a form, and compare its result.
    """
    seen = [tree]
    for root_rank in range(2):
        for requires_match in (False, True):
            form = _contract(tree.copy(), schema, root_rank, requires_match)
            if form is not None and form not in seen:
                seen.append(form)
                yield form.copy()


def _contract(tree: exp.Query, schema: Schema, root_rank: int, requires_match: bool) -> exp.Query | None:
    resolver, graph = SourceResolver(tree, schema), JoinGraph(schema)
    selects = [select for select in tree.find_all(exp.Select) if select.args.get("joins")]
    plans = [plan for select in selects if (plan := _plan_select(select, resolver, graph, root_rank))]
    references = [(plan.select, *item) for plan in plans for item in _remove_joins(plan, schema, requires_match)]
    paths = PathResolver(SourceResolver(tree, schema))
    spellings = [(node, paths.find_qualifiers(node, select, path)) for select, node, path in references]
    for node, qualifiers in spellings:
        if qualifiers is None:
            return None
        node.replace(_spell_column(node, *qualifiers))
    return tree


def _plan_select(select: exp.Select, resolver: SourceResolver, graph: JoinGraph, root_rank: int) -> _Plan | None:
    sources, joins = resolver.get_sources(select), select.args["joins"]
    tables = {name: table for name, source in sources.items() if (table := resolver.resolve_table(source))}
    is_plain = all(not (join.method or join.is_semi_or_anti_join) and join.side in ("", "LEFT") for join in joins)
    if not is_plain or len(tables) != len(joins) + 1 or any(isinstance(item, exp.Star) for item in select.selects):
        return None
    names = {id(source): name for name, source in sources.items()}
    matches = ((node, resolver.find_source(node)) for node in select.find_all(exp.Column))
    columns = [(node, names[id(match[0])]) for node, match in matches if match and id(match[0]) in names]
    operands = {id(node): (name, c.name) for node, name in columns if (c := tables[name].get_column(node.name))}
    clauses = [
        *(join.args.get("on") for join in joins),
        select.args["where"].this if select.args.get("where") else None,
    ]
    conditions = [condition for clause in clauses for condition in split_conditions(clause)]
    using_tests = list(_convert_using(joins, tables, operands))
    edges = list(_find_edges([*conditions, *using_tests], operands, tables, graph))

    outer_joined = {names[id(join.this)] for join in joins if join.side}
    trees = (_span_sources(root, tables, edges) for root in list(tables)[: 1 if outer_joined else None])
    # The best root is the finest grain, from which every path is to-one.
    ranked = sorted(trees, key=lambda item: _count_reverse_steps(item[1]))
    paths, used_edges = ranked[min(root_rank, len(ranked) - 1)]
    used = {id(test) for edge in used_edges for test in edge.tests}
    conditions = [condition for condition in conditions if id(condition) not in used]
    columns = [(node, name) for node, name in columns if id(node.parent) not in used]
    root = next(iter(paths))
    is_correlated = any(name != root and node.parent_select is not select for node, name in columns)
    has_outer_filter = any(get_clause(condition, select).args.get("side") for condition in conditions)
    if len(paths) < len(tables) or not used.issuperset(map(id, using_tests)) or is_correlated or has_outer_filter:
        return None
    return _Plan(select, sources[root], paths, conditions, columns, set(tables) - outer_joined)


def _convert_using(
    joins: list[exp.Join], tables: dict[str, Table], operands: dict[int, _Operand]
) -> Iterator[exp.Expr]:
    """Yield the equalities that USING clauses stand for, and add their sides to `operands`."""
    for join in joins:
        for name in join.args.get("using") or ():
            matches = {alias: column.name for alias, table in tables.items() if (column := table.get_column(name.name))}
            test = exp.EQ(this=name.copy(), expression=name.copy())
            right = fold_identifier(join.this.alias_or_name)
            if right in matches:
                operands[id(test.left)], operands[id(test.right)] = next(iter(matches.items())), (right, matches[right])
            yield test


def _count_reverse_steps(edges: list[_Edge]) -> tuple[int, int]:
    steps = [step for edge in edges for step in edge.steps]
    return sum(not step.is_unique for step in steps), sum(not step.is_forward for step in steps)


def _find_edges(
    conditions: list[exp.Expr], operands: dict[int, _Operand], tables: dict[str, Table], graph: JoinGraph
) -> Iterator[_Edge]:
    tests = {
        frozenset((operands[id(test.left)], operands[id(test.right)])): test
        for test in conditions
        if isinstance(test, exp.EQ) and id(test.left) in operands and id(test.right) in operands
    }
    for origin, table in tables.items():
        routes: list[tuple[Step, ...]] = [(step,) for step in graph.get_steps(table.alias)]
        routes += [
            (up, down)
            for up in graph.get_steps(table.alias)
            for down in graph.get_steps(up.destination)
            if up.is_forward and not down.is_forward and up.join.keys == down.join.keys and up.join != down.join
        ]
        for steps in routes:
            for destination in (name for name in tables if tables[name].alias == steps[-1].destination):
                pairs = zip(steps[0].origin_columns, steps[-1].destination_columns, strict=True)
                keys = [frozenset(((origin, left), (destination, right))) for left, right in pairs]
                if destination != origin and all(key in tests for key in keys):
                    yield _Edge(origin, destination, steps, tuple(tests[key] for key in keys))


def _span_sources(root: str, tables: dict[str, Table], edges: list[_Edge]) -> tuple[dict[str, Path], list[_Edge]]:
    paths, used = {root: Path(root, tables[root].alias)}, []
    while edge := next((edge for edge in edges if edge.origin in paths and edge.destination not in paths), None):
        path = paths[edge.origin]
        for step in edge.steps:
            path = path.extend(step)
        if path in paths.values():  # Two uses of a table on one path would become the same rows.
            break
        paths[edge.destination] = path
        used.append(edge)
    return paths, used


def _remove_joins(plan: _Plan, schema: Schema, requires_match: bool) -> list[tuple[exp.Column, Path]]:
    """Return the columns that must be qualified to name their paths."""
    select, conditions, root_path = plan.select, list(plan.conditions), next(iter(plan.paths.values()))
    is_correlated = any(node.parent_select is not select for node, _ in plan.columns)
    root_name = root_path.source if is_correlated else fold_identifier(plan.root.name)
    paths = {name: Path(root_name, path.table, path.steps) for name, path in plan.paths.items()}
    columns = [(node, paths[name]) for node, name in plan.columns]
    tested = [path for node, path in columns if any(_rejects_null(node, condition) for condition in conditions)]
    for name, path in reversed(paths.items()):
        is_implied = any(other.steps[: len(path.steps)] == path.steps for other in tested)
        is_read = any(other.steps[: len(path.steps)] == path.steps for _, other in columns)
        # An unused child is there to filter, as a parent is if some keys have no match.
        if (
            name in plan.inner_joined
            and path.steps
            and not is_implied
            and (requires_match or not (is_read or path.is_to_one))
        ):
            key = build_column(path.steps[-1].destination_columns[0], path.table)
            conditions.append(exp.Not(this=exp.Is(this=key, expression=exp.Null())))
            columns.append((key, path))
            tested.append(path)
    select.set("from_", exp.From(this=plan.root))
    select.set("joins", None)
    select.set("where", exp.Where(this=join_conditions(conditions)) if conditions else None)
    if not is_correlated:
        plan.root.set("alias", None)

    references = []
    has_joined_grain = set(paths) == plan.inner_joined and all(s.is_unique for p in paths.values() for s in p.steps)
    for node, path in columns:
        column = schema.tables_by_alias[path.table].get_column(node.name)
        is_row_count = isinstance(node.parent, exp.Count) and column is not None and not column.nulls
        if path.steps and is_row_count and has_joined_grain:
            node.replace(exp.Star())  # It counted joined rows, and would now count each parent once.
        elif path.steps:
            references.append((node, path))
        else:
            needs_qualifier = node.is_star or node.parent_select is not select or _is_output_name(node, select)
            node.replace(_spell_column(node, root_name) if needs_qualifier else _spell_column(node))
    return references


def _is_output_name(node: exp.Column, select: exp.Select) -> bool:
    """Whether `node`, without its qualifier, would name a different projection."""
    if get_clause(node, select).arg_key not in ("order", "having") or find_enclosing_aggregate(node):
        return False
    items = (item for item in select.selects if fold_identifier(item.alias_or_name) == fold_identifier(node.name))
    return any(isinstance(item, exp.Alias) or item.text("table") not in ("", node.table) for item in items)


def _rejects_null(node: exp.Expr, condition: exp.Expr) -> bool:
    while node is not condition and node.parent is not None and propagates_null(node):
        node = node.parent
    return node is condition


def _spell_column(node: exp.Column, *qualifiers: str) -> exp.Column:
    column = build_column(node.name, *qualifiers)
    column.set("this", node.this.copy())
    return column
