"""Repair a GROUP BY that DuckDB rejects and other databases accept."""

from collections.abc import Callable

from sqlglot import exp

from tabql.core.schema import Schema
from tabql.sql.tree import get_group_keys, has_aggregate, resolve_output_reference

_Predicate = Callable[[exp.Expr], bool]


def repair_grouping(tree: exp.Query, schema: Schema) -> list[str]:
    metric_names = {metric.name for metric in schema.metrics}

    def is_aggregate(node: exp.Expr) -> bool:
        return has_aggregate(node) or any(column.name.lower() in metric_names for column in node.find_all(exp.Column))

    for select in tree.find_all(exp.Select):
        _add_missing_group_by(select, is_aggregate)
        _add_missing_keys(select, is_aggregate)
        _move_aggregates_last(select, is_aggregate)
    return []


def _add_missing_group_by(select: exp.Select, is_aggregate: _Predicate) -> None:
    order = select.args.get("order")
    has_only_keys = all(
        item.find(exp.Column) and not item.is_star and not is_aggregate(item) for item in select.selects
    )
    if order and has_only_keys and is_aggregate(order) and not select.args.get("group"):
        select.group_by(*(item.unalias().copy() for item in select.selects), copy=False)


def _add_missing_keys(select: exp.Select, is_aggregate: _Predicate) -> None:
    keys = get_group_keys(select)
    if not keys or not all(isinstance(key, exp.Column) for key in keys):
        return
    for item in select.selects:
        column = item.unalias()
        is_plain = isinstance(column, exp.Column) and not column.is_star and not is_aggregate(column)
        if is_plain and not any(_is_named_by(item, key) for key in keys):
            select.args["group"].append("expressions", column.copy())


def _is_named_by(projection: exp.Expr, key: exp.Expr) -> bool:
    qualifiers = {node.text("table").lower() for node in (projection.unalias(), key)} - {""}
    return len(qualifiers) < 2 and key.name.lower() in (projection.unalias().name.lower(), projection.alias.lower())


def _move_aggregates_last(select: exp.Select, is_aggregate: _Predicate) -> None:
    """Read `SELECT sum(x), y GROUP BY 1` as if y came first. With a LIMIT, that could change which rows are kept."""
    targets = (resolve_output_reference(select, key) for key in get_group_keys(select) if key.is_int)
    if any(map(is_aggregate, targets)) and not select.args.get("limit"):
        select.set("expressions", sorted(select.selects, key=is_aggregate))
