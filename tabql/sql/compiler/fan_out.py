"""Find aggregates over rows that a query's own joins can repeat, and rewrite them to take each row once."""

from dataclasses import dataclass

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.query import Alternative, Annotations
from tabql.core.schema import Schema
from tabql.sql.binder import bind_query
from tabql.sql.compiler.aggregates import find_condition, get_call, is_duplicate_insensitive, iter_aggregates
from tabql.sql.compiler.cardinality import find_dependencies, find_determined_sources, find_row_key
from tabql.sql.compiler.grains import GRAIN_ARGUMENT, IS_FAN_OUT_FREE
from tabql.sql.compiler.grouping import join_relations
from tabql.sql.compiler.passes import expand_through_joins
from tabql.sql.compiler.relations import number_rows
from tabql.sql.compiler.scopes import build_scopes
from tabql.sql.compiler.sources import SourceResolver, build_column, build_identifier, get_source_query
from tabql.sql.dialect.calls import get_function_name
from tabql.sql.printer import format_prompt_sql
from tabql.sql.scope import NameResolver
from tabql.sql.tree import collect_identifiers
from tabql.utils.names import make_unique_names
from tabql.utils.quoting import fold_identifier

FAN_OUT_EDIT = "each row is aggregated once, however often the joins repeat it"
"""Describes the result of `rewrite_fan_out`."""

# A list or a string of repeated values is often what a query is for.
_STATISTICS = frozenset(
    """avg count fsum geomean mean median product quantile quantile_cont quantile_disc stddev stddev_pop stddev_samp
    sum var_pop var_samp variance""".split()
)

_Lineage = tuple[exp.Expr, ...]
"""FROM items, from the one that an aggregate reads down through subqueries to the one whose rows it takes."""


@dataclass(frozen=True)
class _FanOut:
    aggregate: exp.Expr
    lineages: list[_Lineage]


def rewrite_fan_out(tree: exp.Query, schema: Schema) -> exp.Query | None:
    """Return the safe form of a logical query, or None if its joins repeat no aggregated row or it has no such form."""
    if not any(node is not tree for node in tree.find_all(exp.Join, exp.Select)):
        return None
    annotations = Annotations()
    try:
        expanded = expand_through_joins(tree, schema, annotations)
        # The safe form is compiled as plain SQL, so it would lose a warning about an ambiguous path.
        return None if annotations.warnings else _rewrite(expanded, schema)
    except QuestionError:
        return None


def annotate_fan_out(resolver: NameResolver, annotations: Annotations) -> None:
    """Warn if the safe form of an expanded query gives another result, or can't be built to compare with."""
    tree, schema = resolver.tree, resolver.schema
    fan_outs = _find_fan_outs(SourceResolver(tree, schema)) if _has_candidates(tree) else []
    if not fan_outs:
        return
    names = dict.fromkeys(
        lineage[-1].name or lineage[-1].alias or "a subquery" for f in fan_outs for lineage in f.lineages
    )
    calls = dict.fromkeys(format_prompt_sql(get_call(fan_out.aggregate)) for fan_out in fan_outs)
    effect = f"rows of {', '.join(names)}, so {' or '.join(calls)} counts them more than once."
    try:
        assert isinstance(tree, exp.Query)
        if safe_tree := _rewrite(tree.copy(), schema):
            annotations.alternatives.append(Alternative(bind_query(safe_tree, schema), f"The join repeats {effect}"))
    except QuestionError:
        annotations.warnings.append(f"The join can repeat {effect}")


def _rewrite(tree: exp.Query, schema: Schema) -> exp.Query | None:
    resolver = SourceResolver(tree, schema)
    fan_outs = _find_fan_outs(resolver) if _has_candidates(tree) else []
    if not fan_outs:
        return None
    _mark_grains(fan_outs, resolver)
    selects = [
        s for f in fan_outs if get_call(f.aggregate).args.get(GRAIN_ARGUMENT) and (s := f.aggregate.parent_select)
    ]
    for scope in build_scopes(selects, (), SourceResolver(tree, schema)):
        join_relations(scope)
    return tree


def _has_candidates(tree: exp.Expr) -> bool:
    return tree.find(exp.Join) is not None and any(map(_is_candidate, tree.find_all(exp.AggFunc)))


def _is_candidate(call: exp.Expr) -> bool:
    is_statistic = get_function_name(call) in _STATISTICS and not is_duplicate_insensitive(call)
    return is_statistic and not call.meta_get(IS_FAN_OUT_FREE)


def _find_fan_outs(resolver: SourceResolver) -> list[_FanOut]:
    fan_outs = []
    for select in resolver.tree.find_all(exp.Select):
        for aggregate in iter_aggregates(select):
            call = get_call(aggregate)
            if not _is_candidate(call):
                continue
            lineages = _trace_values(aggregate, select, resolver)
            if not lineages and isinstance(call, exp.Count) and not call.find(exp.Column):
                lineages = _choose_counted_rows(select, resolver)
            has_rows = all(isinstance(lineage[-1], (exp.Table, exp.Subquery)) for lineage in lineages)
            if lineages and has_rows and _can_repeat(select, lineages, resolver):
                fan_outs.append(_FanOut(aggregate, lineages))
    return fan_outs


def _trace_values(expression: exp.Expr, select: exp.Select, resolver: SourceResolver) -> list[_Lineage]:
    """Return where the columns come from that `expression` takes its value from, as opposed to only testing them."""
    sources = {id(source) for source in resolver.get_sources(select).values()}
    lineages: list[_Lineage] = []
    for node in expression.find_all(exp.Column):
        match = None if node.is_star or find_condition(node, expression) else resolver.find_source(node)
        if match and id(match[0]) in sources:
            lineages += _trace_output(match[0], node.name, resolver)
    return list({tuple(map(id, lineage)): lineage for lineage in lineages}.values())


def _trace_output(source: exp.Expr, name: str, resolver: SourceResolver) -> list[_Lineage]:
    query = _get_row_query(source)
    if query is None:
        return [(source,)]
    item = next((item for item in query.selects if fold_identifier(item.alias_or_name) == fold_identifier(name)), None)
    if item is not None:
        return (
            [(source,)] if item.find(exp.Window) else [(source, *rest) for rest in _trace_values(item, query, resolver)]
        )
    qualifiers = {fold_identifier(item.text("table")) for item in query.selects if item.is_star}
    for alias, inner in resolver.get_sources(query).items():
        if qualifiers & {"", alias} and resolver.has_output(inner, name):
            return [(source, *rest) for rest in _trace_output(inner, name, resolver)]
    return [(source,)]


def _get_row_query(source: exp.Expr) -> exp.Select | None:
    """Return the query of a subquery or CTE, if each row of its result is one row of its joins."""
    query = get_source_query(source)
    if not isinstance(query, exp.Select) or query.args.get("group") or query.args.get("distinct"):
        return None
    is_renamed = source.alias_column_names or (isinstance(query.parent, exp.CTE) and query.parent.alias_column_names)
    is_reshaped = source.args.get("pivots") or any(item.find(exp.Explode, exp.Columns) for item in query.selects)
    return None if is_renamed or is_reshaped or any(iter_aggregates(query)) else query


def _can_repeat(select: exp.Select, lineages: list[_Lineage], resolver: SourceResolver) -> bool:
    sources, identified = resolver.get_sources(select), set()
    for name, source in sources.items():
        rests = [lineage[1:] for lineage in lineages if lineage[0] is source]
        query = _get_row_query(source) if rests and all(rests) else None
        if rests and not (query and _can_repeat(query, rests, resolver)):
            identified.add(name)
    if len(identified) == len(sources):
        return False
    return not set(sources) <= find_determined_sources(identified, find_dependencies(select, resolver))


def _choose_counted_rows(select: exp.Select, resolver: SourceResolver) -> list[_Lineage]:
    """count(*) over two children of one parent counts pairs. It likely means the child that no clause tests."""
    sources, dependencies = resolver.get_sources(select), find_dependencies(select, resolver)
    if len(sources) == 1 and (query := _get_row_query(source := next(iter(sources.values())))):
        return [(source, *rest) for rest in _choose_counted_rows(query, resolver)]
    determined = {name: find_determined_sources([name], dependencies) for name in sources}
    children = [name for name in sources if not any(determined[name] < other for other in determined.values())]
    parents = [determined[name] - {name} - find_determined_sources([], dependencies) for name in children]
    if len(children) < 2 or not all(parents):
        return []
    columns = (node for node in select.find_all(exp.Column) if not node.find_ancestor(exp.Join))
    used = {id(match[0]) for node in columns if (match := resolver.find_source(node))}
    return [(min((sources[name] for name in children), key=lambda source: id(source) in used),)]


def _mark_grains(fan_outs: list[_FanOut], resolver: SourceResolver) -> None:
    """Give each aggregate the columns that identify its rows, and select them in every subquery on the way."""
    taken = collect_identifiers(resolver.tree)
    taken |= {name for table in resolver.find_tables() for c in table.columns for name in (c.name, c.header)}

    def reserve_name(base: str) -> str:
        [name] = make_unique_names([base], taken)
        taken.add(name)
        return name

    lineages = {tuple(map(id, lineage)): lineage for fan_out in fan_outs for lineage in fan_out.lineages}
    _reject_shared_stars([source for lineage in lineages.values() for source in lineage[:-1]], resolver)
    leaves = {id(lineage[-1]): lineage[-1] for lineage in lineages.values()}
    keys = {index: find_row_key(resolver.resolve_table(leaf), resolver.schema) for index, leaf in leaves.items()}
    numbers = {index: reserve_name("row_id") for index in leaves if not keys[index]}
    identifiers = {}
    for index, lineage in lineages.items():
        qualifiers = [list(filter(None, [source.alias_or_name])) for source in lineage]
        names = keys[index[-1]] or [numbers[index[-1]]]
        for source, qualifier in zip(lineage[-2::-1], qualifiers[::-1], strict=False):
            query, outputs = get_source_query(source), [reserve_name("row_id") for _ in names]
            assert query is not None
            for name, output in zip(names, outputs, strict=True):
                query.append(
                    "expressions", exp.Alias(this=build_column(name, *qualifier), alias=build_identifier(output))
                )
            names = outputs
        identifiers[index] = [build_column(name, *qualifiers[0]) for name in names]
    for leaf_id, name in numbers.items():
        number_rows(leaves[leaf_id], name)
    for fan_out in fan_outs:
        columns = [column.copy() for lineage in fan_out.lineages for column in identifiers[tuple(map(id, lineage))]]
        call = get_call(fan_out.aggregate)
        is_row_count = (
            isinstance(call, exp.Count)
            and len(columns) == 1
            and (not call.this or call.this.is_star or call.this == columns[0])
        )
        if is_row_count:
            call.set("this", exp.Distinct(expressions=columns))
        else:
            call.set(GRAIN_ARGUMENT, exp.Tuple(expressions=columns))


def _reject_shared_stars(sources: list[exp.Expr], resolver: SourceResolver) -> None:
    """A column that is added to a CTE would also appear in the `*` of every other query that reads it."""
    extended, traced = {id(get_source_query(source)) for source in sources}, set(map(id, sources))
    for table in resolver.tree.find_all(exp.Table):
        select = table.parent_select
        if id(table) not in traced and id(get_source_query(table)) in extended and select and select.is_star:
            raise QuestionError(f"The CTE {table.name} is read with * elsewhere, so no column can be added to it.")
