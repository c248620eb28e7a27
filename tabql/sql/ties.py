"""Detect a tie at a LIMIT, and break it in table order."""

from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa
from sqlglot import exp

from tabql.core.query import TieProbe
from tabql.core.result import Result, format_cell
from tabql.core.schema import ROW_COLUMN, ROW_NUMBER, Schema
from tabql.sql.binder import bind_query
from tabql.sql.scope import NameResolver
from tabql.sql.tree import (
    collect_identifiers,
    copy_with_ctes,
    expands_to_columns,
    get_limit,
    get_sort_keys,
    has_aggregate,
    resolve_output_reference,
)
from tabql.utils.names import make_unique_names
from tabql.utils.text import truncate_text

_EXTRA_ROWS = 100
_MAX_LIMIT = 1_000
_MAX_LISTED = 10


def build_tie_probes(query: exp.Query, schema: Schema) -> tuple[tuple[TieProbe, ...], str | None]:
    """Return the probes, and the SQL to run if one of them finds a tie."""
    tree = _rewrite_as_ranking(query) or query
    probes = []
    for select in _iter_rankings(tree):
        keys, limit = _resolve_sort_keys(select), get_limit(select) or 0
        names = make_unique_names(["sort_key"] * len(keys), collect_identifiers(tree))
        probe = copy_with_ctes(select).select(*map(exp.alias_, keys, names)).limit(limit + _EXTRA_ROWS)
        probes.append(TieProbe(bind_query(probe, schema), limit, len(keys), select is query))
    return tuple(probes), _bind_with_tiebreak(tree, schema) if probes else None


def describe_tie(ranked: pa.Table, probe: TieProbe) -> str | None:
    """Return a warning if the LIMIT separates rows with equal sort keys and different values."""
    rows, key_start = Result.from_arrow(ranked).rows, -probe.key_count
    if len(rows) <= probe.limit or rows[probe.limit][key_start:] != rows[probe.limit - 1][key_start:]:
        return None
    tied = (row[:key_start] for row in rows if row[key_start:] == rows[probe.limit][key_start:])
    labels = sorted({truncate_text(", ".join(map(format_cell, row)), 60) for row in tied})
    if len(labels) == 1:
        return None
    rank = "first place" if probe.limit == 1 else f"place {probe.limit}"
    listed = "; ".join(labels[:_MAX_LISTED]) + ("; and more" if len(labels) > _MAX_LISTED else "")
    return f"There is a tie for {rank}: {listed}. The answer takes them in table order."


def _rewrite_as_ranking(query: exp.Query) -> exp.Query | None:
    """Rewrite a lone arg_max(), arg_min() or mode() with ORDER BY and LIMIT, skipping NULL as they do."""
    if not isinstance(query, exp.Select) or len(query.selects) != 1:
        return None
    if any(map(query.args.get, ("group", "having", "order", "limit", "offset", "qualify"))):
        return None
    call = query.selects[0].unalias()
    arguments = list(call.iter_expressions())
    if not all(isinstance(argument, exp.Column) for argument in arguments):
        return None
    tree = query.copy()
    if isinstance(call, (exp.ArgMax, exp.ArgMin)) and len(arguments) == 2:
        key = exp.Ordered(this=arguments[1].copy(), desc=isinstance(call, exp.ArgMax) or None, nulls_first=False)
    elif isinstance(call, exp.Mode) and len(arguments) == 1:
        key = exp.Ordered(this=exp.Count(this=exp.Star()), desc=True, nulls_first=False)
        tree.group_by(arguments[0].copy(), copy=False)
    else:
        return None
    tree.selects[0].unalias().replace(arguments[0].copy())
    return tree.where(*(argument.is_(exp.null()).not_() for argument in arguments)).order_by(key).limit(1)


def _iter_rankings(tree: exp.Query) -> Iterator[exp.Select]:
    for select in tree.find_all(exp.Select):
        if 0 < (get_limit(select) or 0) <= _MAX_LIMIT and _resolve_sort_keys(select):
            yield select


def _resolve_sort_keys(select: exp.Select) -> list[exp.Expr]:
    """Return the expressions of ORDER BY, or nothing if selecting them would change the rows."""
    keys = [resolve_output_reference(select, key) for key in get_sort_keys(select)]
    if any(expands_to_columns(key) or isinstance(key, (exp.Var, exp.Literal)) or key.find(exp.Explode) for key in keys):
        return []
    projections = [item.unalias() for item in select.selects]
    return [] if select.args.get("distinct") and not all(key in projections for key in keys) else keys


def _bind_with_tiebreak(query: exp.Query, schema: Schema) -> str:
    tree = query.copy()
    taken = collect_identifiers(tree) | {column.name for column in schema.columns}
    [row_name] = make_unique_names([ROW_NUMBER], taken)
    row_column = replace(ROW_COLUMN, name=row_name)
    schema = replace(schema, tables=tuple(replace(t, columns=(*t.columns, row_column)) for t in schema.tables))
    resolver = NameResolver(tree, schema)
    # A row number would become part of a nested `*`, and make its rows distinct.
    has_nested_star = any(s is not tree and any(map(expands_to_columns, s.selects)) for s in tree.find_all(exp.Select))
    for select in list(_iter_rankings(tree)):
        source = select.args["from_"].this if select.args.get("from_") else None
        is_plain = not (has_nested_star or tree.find(exp.Columns, exp.Pivot) or select.args.get("distinct"))
        if (
            source
            and resolver.resolve_table(source)
            and is_plain
            and not any(j.method for j in tree.find_all(exp.Join))
        ):
            row = exp.column(row_name, source.alias_or_name if select.args.get("joins") else None)
            is_grouped = select.args.get("group") or any(map(has_aggregate, select.selects))
            select.order_by(exp.Min(this=row) if is_grouped else row, copy=False)
        else:
            select.order_by(*(str(index + 1) for index in range(len(select.selects))), copy=False)
    return bind_query(tree, schema)
