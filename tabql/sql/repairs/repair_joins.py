"""Repair a query's explicit joins, and detect joins that are not on keys or that the query has no use for."""

from collections.abc import Iterator

from sqlglot import exp

from tabql.core.schema import Column, Schema, Table
from tabql.sql.compiler.join_paths import JoinGraph, Path, Step
from tabql.sql.compiler.references import PathResolver
from tabql.sql.compiler.relations import join_conditions
from tabql.sql.compiler.sources import SourceResolver, build_column, build_identifier, find_alias
from tabql.utils.quoting import fold_identifier
from tabql.utils.text import compute_name_similarity, extract_stems

Tables = dict[str, Table]
"""The tables of one SELECT, by the lower-case name that qualifies their columns."""


def repair_joins(tree: exp.Query, schema: Schema) -> list[str]:
    """Repair broken ON clauses, then columns with a missing or wrong qualifier. Return a sentence for each guess."""
    resolver = SourceResolver(tree, schema)
    selects = list(_iter_plain_selects(resolver))
    if not selects:
        return []
    paths = PathResolver(resolver)
    unknown = {id(node) for node in resolver.find_unresolved_columns()} - {id(r.node) for r in paths.find_references()}
    broken = [(s, tables) for s, tables in selects if any(_is_broken(j, tables, unknown, paths) for j in _get_joins(s))]
    rebuilt = [select for select, tables in broken if _rebuild_joins(select, tables, paths.graph)]
    guesses = ["The tables were joined on their keys."] * len(rebuilt)

    paths = PathResolver(SourceResolver(tree, schema))
    for select, tables in list(_iter_plain_selects(paths.resolver)):
        for node in _list_columns(select, select):
            if id(node) in unknown:
                guesses += _drop_wrong_qualifier(node, select, paths)
            else:
                guesses += _qualify_ambiguous_column(node, select, tables, schema)
    return guesses


def join_on_keys(tree: exp.Query, schema: Schema, question: str) -> None:
    for select, needed in list(_iter_stray_selects(tree, schema, question)):
        _rebuild_joins(select, needed, JoinGraph(schema))


def has_stray_join(tree: exp.Query, schema: Schema, question: str) -> bool:
    return any(_iter_stray_selects(tree, schema, question))


def _iter_stray_selects(tree: exp.Query, schema: Schema, question: str) -> Iterator[tuple[exp.Select, Tables]]:
    """Yield each SELECT that joins on other columns than keys or joins an unused table, with the tables it needs."""
    if not schema.joins or not tree.find(exp.Join):
        return
    resolver, graph = SourceResolver(tree, schema), JoinGraph(schema)
    for select, tables in _iter_plain_selects(resolver):
        needed = _find_needed_tables(select, tables, graph, question)
        if len(needed) < len(tables) or any(_is_stray(join, tables, graph) for join in _get_joins(select)):
            yield select, needed


def _iter_plain_selects(resolver: SourceResolver) -> Iterator[tuple[exp.Select, Tables]]:
    """Yield each SELECT that reads only the schema's tables, each once, by inner joins."""
    for select in resolver.tree.find_all(exp.Select) if resolver.schema.joins else ():
        sources = resolver.get_sources(select)
        tables = {name: table for name, source in sources.items() if (table := resolver.resolve_table(source))}
        is_inner = all(j.args.get("on") and not j.side and j.kind in ("", "INNER") for j in _get_joins(select))
        if sources and is_inner and len({table.alias for table in tables.values()}) == len(sources):
            yield select, tables


def _find_needed_tables(select: exp.Select, tables: Tables, graph: JoinGraph, question: str) -> Tables:
    """Drop each table that is not read, not named in `question` and not a bridge: it only repeats or removes rows.

    Two tables always remain, since the query may count the rows of the second.
    """
    columns = (node for node in select.find_all(exp.Column) if not node.find_ancestor(exp.Join))
    read = {name for node in columns for name in _find_matches(node, tables)}
    needed, question_stems = dict(tables), extract_stems(question)
    # Two rounds, since a bridge may lead only to a table that the first round drops.
    for name in [] if select.is_star else [*reversed(tables)] * 2:
        rest = {other: table for other, table in needed.items() if other != name}
        stems = extract_stems(tables[name].alias) - extract_stems(" ".join(table.alias for table in rest.values()))
        if len(rest) > 1 and name not in read and not compute_name_similarity(" ".join(stems), question_stems):
            first, *others = aliases = [table.alias for table in rest.values()]
            excluded = graph.schema.tables_by_alias.keys() - aliases
            reached = {path.table for path in graph.find_paths([Path(first, first)], others, excluded)}
            needed = rest if reached == set(others) else needed
    return needed


def _is_broken(join: exp.Join, tables: Tables, unknown: set[int], paths: PathResolver) -> bool:
    """Whether ON names a column that does not exist, or compares text with numbers where keys could be compared."""
    nodes = _list_columns(join, join.parent)
    bindings = filter(None, map(paths.resolver.resolve_column, nodes))
    is_mixed = len(nodes) == 2 and len({binding.column.is_numeric for binding in bindings}) > 1
    return any(id(node) in unknown for node in nodes) or (is_mixed and _is_stray(join, tables, paths.graph))


def _is_stray(join: exp.Join, tables: Tables, graph: JoinGraph) -> bool:
    """Whether ON compares no keys, although keys connect its table with the others."""

    def find_keys(node: exp.Expr) -> set[tuple[str, str]]:
        """Return the column that `node` names, and the keys that it references."""
        own = {(tables[name].alias, column.name) for name, column in _find_matches(node, tables).items()}
        joins = (step.join for alias, _ in own for step in graph.get_steps(alias) if step.is_forward)
        return own | {(j.target, key) for j in joins for column, key in j.column_pairs if (j.table, column) in own}

    table = tables[fold_identifier(join.this.alias_or_name)]
    if any(find_keys(test.left) & find_keys(test.right) for test in join.args["on"].find_all(exp.EQ)):
        return False
    starts = [Path(name, other.alias) for name, other in tables.items() if other is not table]
    return bool(graph.find_paths(starts, {table.alias}))


def _rebuild_joins(select: exp.Select, tables: Tables, graph: JoinGraph) -> bool:
    """Join `tables` along keys. Nothing changes unless keys connect them all and no ON clause holds a filter."""
    if any(join.find(exp.Literal) for join in _get_joins(select)):
        return False
    names = {table.alias: name for name, table in tables.items()}
    joined = [next(iter(names))]
    steps: list[Step] = []
    for alias in list(names):
        paths = graph.find_paths([Path(name, name) for name in joined], {alias}, joined)
        if not paths:
            return False
        steps += paths[0].steps
        joined += (step.destination for step in paths[0].steps)

    bridges = [graph.schema.tables_by_alias[alias] for alias in joined if alias not in names]
    for node in _list_columns(select, select):
        matches = list(_find_matches(node, tables))
        if matches and not node.table and any(bridge.get_column(node.name) for bridge in bridges):
            node.set("table", build_identifier(matches[0]))
    clauses = (select.args["from_"], *_get_joins(select))
    sources = {fold_identifier(clause.this.alias_or_name): clause.this for clause in clauses}
    joins = []
    for step in steps:
        table, target = (names.get(alias, alias) for alias in (step.join.table, step.join.target))
        pairs = step.join.column_pairs
        condition = join_conditions(build_column(column, table).eq(build_column(key, target)) for column, key in pairs)
        source = sources[names[step.destination]] if step.destination in names else exp.table_(step.destination)
        joins.append(exp.Join(this=source, on=condition))
    select.set("from_", exp.From(this=sources[names[joined[0]]]))
    select.set("joins", joins)
    return True


def _qualify_ambiguous_column(node: exp.Column, select: exp.Select, tables: Tables, schema: Schema) -> list[str]:
    matches = _find_matches(node, tables)
    is_output = isinstance(node.parent, exp.Ordered) and any(item.name == node.name for item in select.expressions)
    if len(matches) < 2 or is_output or find_alias(select, node):
        return []
    qualifier, column = next(iter(matches.items()))
    node.set("table", build_identifier(qualifier))
    is_key = any((column.name, column.name) in join.column_pairs for join in schema.joins)
    return [] if is_key else [f"The column {column.name} was read as {qualifier}.{column.name}."]


def _drop_wrong_qualifier(node: exp.Column, select: exp.Select, paths: PathResolver) -> list[str]:
    """Read `orders.country` as the column of another table, if an implicit join reaches exactly one."""
    matches = paths.resolve_paths(node, select, ()) if node.table and not node.find_ancestor(exp.Join) else []
    qualifiers = paths.find_qualifiers(node, select, matches[0]) if len(matches) == 1 else None
    if qualifiers is None:
        return []
    node.replace(build_column(node.name, *qualifiers))
    return [f"The column {node.table}.{node.name} was read as {matches[0].table}.{node.name}."]


def _find_matches(node: exp.Expr, tables: Tables) -> dict[str, Column]:
    """Return every column that `node` could name. The resolver returns only the first of an ambiguous name."""
    if not isinstance(node, exp.Column):
        return {}
    named = (name for name in tables if fold_identifier(node.table) in ("", name))
    return {name: column for name in named if (column := tables[name].get_column(node.name))}


def _list_columns(within: exp.Expr, select: exp.Expr | None) -> list[exp.Column]:
    return [node for node in within.find_all(exp.Column) if node.parent_select is select and not node.is_star]


def _get_joins(select: exp.Select) -> list[exp.Join]:
    return select.args.get("joins") or []
