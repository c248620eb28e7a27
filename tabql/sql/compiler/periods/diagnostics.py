"""Warn about plain SQL that probably misstates a period. The query itself keeps its meaning."""

from sqlglot import exp

from tabql.core.query import Alternative, Annotations, MessageProbe
from tabql.core.schema import Schema
from tabql.sql.binder import bind_query
from tabql.sql.compiler.periods.merged_years import find_merged_year_keys
from tabql.sql.compiler.periods.partial_days import find_partial_day_filters, include_whole_days
from tabql.sql.compiler.templates import build_expression
from tabql.sql.printer import format_prompt_sql
from tabql.sql.tree import copy_with_ctes
from tabql.utils.quoting import quote_literal


def annotate_periods(tree: exp.Query, schema: Schema, annotations: Annotations) -> None:
    """`tree` is expanded and validated. Each warning applies only if the current rows make it matter."""
    if predicates := find_partial_day_filters(tree, schema):
        include_whole_days(alternative := tree.copy(), schema)
        message = (
            f"The filter {format_prompt_sql(predicates[0])} compares a timestamp with one instant of a day, "
            "and including that whole day changes the result."
        )
        annotations.alternatives.append(Alternative(bind_query(alternative, schema), message))
    for key in find_merged_year_keys(tree, schema):
        assert key.node.parent_select
        probe = copy_with_ctes(key.node.parent_select)
        # A week can span New Year, so the test is for rows that are too far apart to be in one quarter.
        condition = build_expression("date_diff('day', min(value), max(value)) > 180", value=key.operand)
        probe.set("having", exp.Having(this=condition))
        for clause in ("order", "limit", "offset", "qualify", "distinct"):
            probe.set(clause, None)
        message = f"Grouping by {format_prompt_sql(key.node)} merges the same {key.unit_name} of different years."
        sql = f"SELECT CASE WHEN EXISTS ({bind_query(probe, schema)}) THEN {quote_literal(message)} END"
        annotations.probes.append(MessageProbe(sql))
