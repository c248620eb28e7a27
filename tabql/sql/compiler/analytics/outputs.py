"""Resolve the aliases, positions and group keys of a SELECT, so that its expressions can move between clauses."""

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.schema import Schema
from tabql.sql.compiler.aggregates import find_enclosing_aggregate, iter_aggregates
from tabql.sql.compiler.grouping import list_group_keys
from tabql.sql.compiler.sources import SourceResolver, find_alias, get_clause
from tabql.sql.compiler.templates import MAX_QUERY_NODES, check_node_count, count_nodes, replace_operand
from tabql.sql.tree import expands_to_columns, resolve_output_reference

WINDOW_FORMS = ("share", "running")
COMPARISON_FORMS = ("growth", "previous")


def find_calls(node: exp.Expr, names: tuple[str, ...]) -> list[exp.Anonymous]:
    """Return the calls in `node` that belong to its own SELECT, innermost first."""
    nodes = node.dfs(prune=lambda child: child is not node and isinstance(child, exp.Query))
    return [child for child in nodes if isinstance(child, exp.Anonymous) and child.name in names][::-1]


def is_aggregated(node: exp.Expr, schema: Schema) -> bool:
    """Whether `node` contains an aggregate or a metric."""
    metric_names = {metric.name.lower() for metric in schema.metrics}
    has_metric = any(column.name.lower() in metric_names for column in node.find_all(exp.Column))
    return has_metric or any(iter_aggregates(exp.Paren(this=node.copy())))


def inline_aliases(select: exp.Select, schema: Schema) -> None:
    """Afterwards, only a whole ORDER BY key names an alias, and GROUP BY has positions in place of aliases and ALL."""
    columns = [c for c in select.find_all(exp.Column, bfs=False) if c.parent_select is select and not c.table]
    references = [(column, alias) for column in columns if (alias := find_alias(select, column))]
    resolver = SourceResolver(select.root(), schema) if references else None
    references = [(c, alias) for c, alias in references if resolver and _means_alias(c, alias, select, resolver)]
    node_count = 0
    for column, alias in sorted(references, key=lambda pair: get_clause(pair[0], select).arg_key != "expressions"):
        check_node_count(node_count := node_count + count_nodes(alias), MAX_QUERY_NODES)
        if isinstance(column.parent, exp.Group):
            column.replace(exp.Literal.number((alias.index or 0) + 1))
        elif column.parent is select:
            column.replace(exp.Alias(this=alias.this.copy(), alias=column.this))
        else:
            replace_operand(column, alias.this.copy())
    group = select.args.get("group")
    if group and (group.find(exp.Rollup, exp.Cube, exp.GroupingSets) or any(map(expands_to_columns, select.selects))):
        raise QuestionError("An analytic form needs a plain GROUP BY, and a select list without *.")
    if group and group.args.get("all"):
        positions = [
            exp.Literal.number(index)
            for index, item in enumerate(select.selects, 1)
            if item.find(exp.Column) and not item.find(exp.Window) and not is_aggregated(item, schema)
        ]
        select.set("group", exp.Group(expressions=positions) if positions else None)


def _means_alias(column: exp.Column, alias: exp.Alias, select: exp.Select, resolver: SourceResolver) -> bool:
    clause = get_clause(column, select)
    if clause.arg_key in ("from_", "joins") or (clause.arg_key == "order" and column.parent in clause.expressions):
        return False
    if clause.arg_key == "expressions" and (clause.index or 0) < (alias.index or 0):
        return False
    if is_aggregated(alias, resolver.schema):  # In `sum(amount) AS amount, share(amount)`, the column can't be meant.
        is_key = any(key == column for key in list_group_keys(select))
        return (
            clause.arg_key != "group"
            and not is_key
            and not find_enclosing_aggregate(column)
            and (clause.arg_key != "where" or resolver.find_source(column) is None)
        )
    return resolver.find_source(column) is None


def list_sort_keys(select: exp.Select) -> list[exp.Ordered]:
    """Return copies of the items of ORDER BY, with aliases, positions and ALL resolved."""
    order = select.args.get("order")
    keys = []
    for item in order.expressions if order else ():
        is_all = isinstance(item.this, exp.Var)
        for value in select.selects if is_all else [resolve_output_reference(select, item.this)]:
            keys.append(item.copy())
            keys[-1].set("this", value.unalias().copy())
    return keys
