"""Split a SELECT into an inner one that groups the rows and an outer one that reads the groups."""

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.schema import Schema
from tabql.sql.compiler.analytics.outputs import COMPARISON_FORMS, find_calls, list_sort_keys
from tabql.sql.compiler.analytics.windows import IS_FORM_WINDOW
from tabql.sql.compiler.grouping import list_group_keys
from tabql.sql.compiler.periods.time_keys import is_same_expression
from tabql.sql.compiler.sources import build_column, build_identifier
from tabql.sql.compiler.templates import MAX_QUERY_NODES, check_node_count, count_nodes
from tabql.sql.output_names import name_output_columns
from tabql.sql.tree import collect_identifiers, expands_to_columns
from tabql.utils.names import make_unique_names, normalize_names

_OUTER_CLAUSES = ("expressions", "having", "qualify", "order", "distinct", "windows")
_INNER_CLAUSES = ("from_", "joins", "laterals", "where", "sample")
_STRUCTURE = (exp.Alias, exp.Distinct, exp.Having, exp.Order, exp.Ordered, exp.Qualify, exp.Where, exp.WindowSpec)
_COMPARISONS = (exp.Connector, exp.Not, exp.Paren, exp.EQ, exp.NEQ, exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)


class SplitSelect:
    """`outer` is the original node. Its HAVING becomes its WHERE, and `add_source` gives it a FROM."""

    def __init__(self, select: exp.Select, schema: Schema, base_name: str) -> None:
        if any(map(expands_to_columns, select.selects)):
            raise QuestionError("This analytic form needs a select list without *.")
        check_node_count(count_nodes(select.root()), MAX_QUERY_NODES)
        self.outer = select
        self._taken_names = {*collect_identifiers(select.root()), *schema.tables_by_alias}
        self._taken_names |= {name for column in schema.columns for name in (column.name, column.header)}
        self._taken_names |= {metric.name for metric in schema.metrics}
        self.alias = self.reserve_name(base_name)
        name_output_columns(select)
        self._taken_names |= collect_identifiers(select)
        self.values: dict[str, exp.Expr] = {}
        """The projections of the inner SELECT, by name. The group keys come first."""
        self.key_names = list(dict.fromkeys(self.add_value(key) for key in list_group_keys(select)))
        for item in select.selects:
            if not _stays_outside(item) and item.find(exp.Column, exp.AggFunc):
                self.add_value(item.unalias())
        if select.args.get("order"):
            select.args["order"].set("expressions", self._list_outer_sort_keys())
        self._inner = exp.Select(**{key: select.args[key] for key in _INNER_CLAUSES if select.args.get(key)})
        for key in (*_INNER_CLAUSES, "group"):
            select.args.pop(key, None)

    def reserve_name(self, base_name: str) -> str:
        [name] = make_unique_names([base_name], self._taken_names)
        self._taken_names.add(name)
        return name

    def add_value(self, node: exp.Expr) -> str:
        """Return the name under which the inner SELECT computes `node`."""
        if name := next((name for name, value in self.values.items() if is_same_expression(value, node)), None):
            return name
        items = (item for item in self.outer.selects if is_same_expression(item.unalias(), node))
        name = next((item.alias_or_name for item in items), node.name if isinstance(node, exp.Column) else "")
        # A subquery in FROM sees the columns of the ones before it, which would capture a metric or an implicit column.
        if not name or name.lower() in map(str.lower, self.values) or self.outer.parent is not None:
            named = exp.Select(expressions=[node.copy()])
            name_output_columns(named)
            name = self.reserve_name(normalize_names([named.selects[0].alias_or_name])[0])
        self.values[name] = node.copy()
        return name

    def move_values(self) -> None:
        """Replace each largest expression that the inner SELECT can compute by a reference to it."""
        stack = [node for node in self.outer.iter_expressions() if node.arg_key in _OUTER_CLAUSES][::-1]
        while stack:
            node = stack.pop()
            if self._is_resolved(node) or isinstance(node, exp.Star) or not node.find(exp.Column, exp.AggFunc):
                continue
            if _stays_outside(node) or _is_structural(node):
                stack += [child for child in node.iter_expressions(reverse=True) if not _is_subquery_test(child)]
                continue
            column = build_column(self.add_value(node), self.alias)
            item = node.parent if isinstance(node.parent, exp.Alias) else node
            if item.parent is self.outer and item.alias_or_name != column.name:
                item.replace(exp.Alias(this=column, alias=build_identifier(item.alias_or_name)))
            else:
                (item if item.parent is self.outer else node).replace(column)
        if having := self.outer.args.pop("having", None):
            self.outer.set("where", exp.Where(this=having.this))

    def build_inner(self, names: list[str]) -> exp.Select:
        """Return the inner SELECT, with the group keys and the values of `names`, each with an alias."""
        inner = self._inner.copy()
        names = list(dict.fromkeys([*self.key_names, *names]))
        inner.set("expressions", [exp.Alias(this=self.values[n].copy(), alias=build_identifier(n)) for n in names])
        positions = [exp.Literal.number(index + 1) for index in range(len(self.key_names))]
        inner.set("group", exp.Group(expressions=positions) if positions else None)
        return inner

    def add_source(self, query: exp.Select, alias: str) -> exp.Expr:
        """Return a FROM item for `query`. It is a CTE only at the root, where it can't be correlated."""
        for item in query.selects:
            if isinstance(item.this, exp.Column) and item.this.name == item.alias:
                item.replace(item.this)
        if self.outer.parent is not None:
            return query.subquery(build_identifier(alias), copy=False)
        clause = self.outer.args.get("with_") or exp.With()
        clause.append("expressions", exp.CTE(this=query, alias=exp.TableAlias(this=build_identifier(alias))))
        self.outer.set("with_", clause)
        return exp.Table(this=build_identifier(alias))

    def _list_outer_sort_keys(self) -> list[exp.Ordered]:
        keys = list_sort_keys(self.outer)
        for key in keys:
            if item := next((item for item in self.outer.selects if item.unalias() == key.this), None):
                key.set("this", exp.Literal.number((item.index or 0) + 1))
        return keys

    def _is_resolved(self, node: exp.Expr) -> bool:
        return isinstance(node, exp.Column) and node.table == self.alias


def _stays_outside(node: exp.Expr) -> bool:
    """Whether `node` needs the earlier period, or has a window that applies after HAVING or to another window."""
    windows = (window for window in node.find_all(exp.Window) if window.parent_select is node.parent_select)
    is_late = (not window.meta_get(IS_FORM_WINDOW) or has_nested_window(window) for window in windows)
    return any(is_late) or bool(find_calls(node, COMPARISON_FORMS))


def has_nested_window(window: exp.Window) -> bool:
    return any(other is not window for other in window.find_all(exp.Window))


def _is_structural(node: exp.Expr) -> bool:
    """Whether `node` is no value by itself, or is a condition that is easier to read in the outer SELECT."""
    parent = node.parent
    while isinstance(parent, (exp.Filter, exp.IgnoreNulls, exp.RespectNulls)) and parent.arg_key == node.arg_key:
        parent = parent.parent
    is_window_call = isinstance(parent, exp.Window) and node.arg_key == "this"
    is_condition = isinstance(node, _COMPARISONS) and node.find_ancestor(exp.Having) and not node.find(exp.Query)
    return bool(isinstance(node, _STRUCTURE) or node.arg_key == "ifs" or is_window_call or is_condition)


def _is_subquery_test(node: exp.Expr) -> bool:
    return node.arg_key == "query" or isinstance(node, (exp.Any, exp.All))
