"""Expand `ORDER BY measure LIMIT n BY keys`, the top n rows of each group, into QUALIFY rank()."""

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.query import Annotations
from tabql.core.schema import Schema
from tabql.sql.compiler.analytics.outputs import inline_aliases, list_sort_keys
from tabql.sql.compiler.periods.time_keys import is_same_expression
from tabql.sql.dialect.calls import build_call
from tabql.sql.tree import get_sort_keys, resolve_output_reference


def expand_limit_by(tree: exp.Query, schema: Schema, annotations: Annotations) -> exp.Query:
    for limit in reversed([node for node in tree.find_all(exp.Limit) if node.expressions]):
        select = limit.parent
        if not isinstance(select, exp.Select) or any(map(select.args.get, ("offset", "qualify"))):
            raise QuestionError("LIMIT ... BY needs a plain SELECT without OFFSET or QUALIFY. Use a subquery.")
        _expand_limit(select, limit, schema)
    return tree


def _expand_limit(select: exp.Select, limit: exp.Limit, schema: Schema) -> None:
    if distinct := select.args.get("distinct"):  # DuckDB applies DISTINCT after QUALIFY.
        if distinct.args.get("on") or select.args.get("group"):
            raise QuestionError("LIMIT ... BY can't be combined with this DISTINCT. Use a subquery.")
        select.set("distinct", None)
        select.set("group", exp.Group(all=True))
    written_keys = [key.copy() for key in limit.expressions]
    limit.set("expressions", [resolve_output_reference(select, key).copy() for key in limit.expressions])
    inline_aliases(select, schema)
    partition = limit.expressions
    ranking = [key for key in list_sort_keys(select) if not any(is_same_expression(key.this, p) for p in partition)]
    if not ranking:
        raise QuestionError("LIMIT ... BY needs an ORDER BY that ranks the rows of each group.")
    # rank() keeps every row that ties at the limit, where row_number() would choose among them by chance.
    rank = exp.Window(this=build_call("rank"), partition_by=partition, order=exp.Order(expressions=ranking))
    select.set("qualify", exp.Qualify(this=exp.LTE(this=rank, expression=limit.expression)))
    select.set("limit", None)
    if len(ranking) == len(get_sort_keys(select)) and not isinstance(get_sort_keys(select)[0], exp.Var):
        order = select.args["order"]
        order.set("expressions", [*(exp.Ordered(this=key) for key in written_keys), *order.expressions])
