"""Expand share(), running(), growth() and previous(). Metrics, implicit joins and periods are expanded later."""

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.query import Annotations
from tabql.core.schema import Schema
from tabql.sql.compiler.analytics.earlier_periods import Timeline, find_timeline, find_unshifted_filter
from tabql.sql.compiler.analytics.outputs import (
    COMPARISON_FORMS,
    WINDOW_FORMS,
    find_calls,
    inline_aliases,
    is_aggregated,
)
from tabql.sql.compiler.analytics.split_select import SplitSelect, has_nested_window
from tabql.sql.compiler.analytics.windows import (
    build_share,
    build_window_sum,
    defer_group_selection,
    find_running_order,
    is_additive,
    is_condition_share,
)
from tabql.sql.compiler.grouping import list_group_keys
from tabql.sql.compiler.periods.time_columns import ColumnFinder
from tabql.sql.compiler.periods.time_keys import is_same_expression, parse_time_function
from tabql.sql.compiler.periods.units import Duration
from tabql.sql.compiler.relations import join_conditions, split_conditions
from tabql.sql.compiler.sources import build_column
from tabql.sql.compiler.templates import build_expression, replace_operand
from tabql.sql.output_names import name_output_columns
from tabql.sql.printer import format_prompt_sql

_FORMS = (*WINDOW_FORMS, *COMPARISON_FORMS)


def expand_analytics(tree: exp.Query, schema: Schema, annotations: Annotations) -> exp.Query:
    calls = [node for node in tree.find_all(exp.Anonymous) if node.name in _FORMS]
    if not calls:
        return tree
    selects = {id(select): select for call in calls if (select := call.parent_select)}
    if call := next((call for call in calls if not call.expressions), None):
        raise QuestionError(f"{call.name}() needs a measure, as in {call.name}(sum(amount)).")
    name_output_columns(tree)
    for select in sorted(selects.values(), key=lambda select: -select.depth):
        _expand_select(select, schema, annotations)
    return tree


def _expand_select(select: exp.Select, schema: Schema, annotations: Annotations) -> None:
    for call in filter(is_condition_share, find_calls(select, WINDOW_FORMS)):
        if len(call.expressions) > 1 or is_aggregated(call, schema):
            raise QuestionError("share() of a condition takes one condition on the rows, as in share(amount > 10).")
        replace_operand(
            call, build_expression("count(*) FILTER (test) / nullif(count(*), 0)", test=call.expressions[0])
        )
    inline_aliases(select, schema)
    _defer_form_conditions(select, schema)
    defer_group_selection(select)
    finder = ColumnFinder(select.root(), schema)
    timeline = find_timeline(select, finder) if find_calls(select, COMPARISON_FORMS) else None
    if timeline:
        if condition := find_unshifted_filter(select, timeline, finder):
            annotations.warnings.append(f"The filter {format_prompt_sql(condition)} may hide the earlier period.")
        _add_default_order(select, _sort_time_keys_last(list_group_keys(select), timeline))
    has_windows = _expand_windows(select, finder, annotations)
    is_nested = any(has_nested_window(w) for w in select.find_all(exp.Window) if w.parent_select is select)
    if timeline:
        _join_earlier_periods(select, timeline, schema, annotations)
    elif has_windows and (select.args.get("having") or is_nested):
        split = SplitSelect(select, schema, "all_groups")
        split.move_values()
        select.set("from_", exp.From(this=split.add_source(split.build_inner(list(split.values)), split.alias)))


def _defer_form_conditions(select: exp.Select, schema: Schema) -> None:
    """Move each condition of WHERE that contains a form to the clause that is evaluated after it."""
    conjuncts = split_conditions(where.this if (where := select.args.get("where")) else None)
    if deferred := [item for item in conjuncts if find_calls(item, _FORMS)]:
        is_grouped = select.args.get("group") or any(is_aggregated(item, schema) for item in deferred)
        (select.having if is_grouped else select.qualify)(*deferred, copy=False)
        remaining = [item for item in conjuncts if item not in deferred]
        select.set("where", exp.Where(this=join_conditions(remaining)) if remaining else None)


def _expand_windows(select: exp.Select, finder: ColumnFinder, annotations: Annotations) -> bool:
    calls = find_calls(select, WINDOW_FORMS)
    orders = {id(call): find_running_order(call, select, finder) for call in calls if call.name == "running"}
    for call in calls:
        if not is_additive(measure := call.expressions[0], finder.schema):
            annotations.warnings.append(
                f"{call.name}() adds up {format_prompt_sql(measure)} over the groups, "
                "which can differ from its value over all their rows."
            )
    for call in calls:
        if call.name == "share":
            replace_operand(call, build_share(call, select, finder.schema))
        else:
            partition, order = orders[id(call)]
            replace_operand(call, build_window_sum(call.expressions[0], partition, order))
            _add_default_order(select, [*partition, *(key.this for key in order)])
    return bool(calls)


def _sort_time_keys_last(keys: list[exp.Expr], timeline: Timeline) -> list[exp.Expr]:
    return sorted(keys, key=lambda key: any(is_same_expression(node, timeline.operand) for node in key.walk()))


def _add_default_order(select: exp.Select, keys: list[exp.Expr]) -> None:
    if keys and select.parent is None and not select.args.get("order") and not select.args.get("distinct"):
        positions = {item.unalias(): exp.Literal.number(index) for index, item in enumerate(select.selects, 1)}
        items = [exp.Ordered(this=positions.get(key, key).copy()) for key in keys]
        select.set("order", exp.Order(expressions=items))


def _join_earlier_periods(select: exp.Select, timeline: Timeline, schema: Schema, annotations: Annotations) -> None:
    """The earlier value comes from the same SELECT over rows that are moved forward in time.

    A missing period therefore matches nothing, and a filter on the time selects the corresponding earlier rows.
    """
    for call in find_calls(select, COMPARISON_FORMS):
        measure = call.expressions[0]
        if not is_aggregated(measure, schema) or find_calls(measure, COMPARISON_FORMS):
            raise QuestionError(f"{call.name}() needs an aggregate, as in {call.name}(sum(amount), 'year').")
    split = SplitSelect(select, schema, "current_period")
    split.move_values()
    aliases: dict[Duration, str] = {}
    value_names: dict[Duration, list[str]] = {}
    for call in reversed(find_calls(select, COMPARISON_FORMS)):
        distance, current = timeline.choose_distance(call, schema.calendar), call.expressions[0]
        if not isinstance(current, exp.Column):
            raise QuestionError(f"{call.name}() can't take a window function. Use a subquery.")
        if distance not in aliases:
            aliases[distance] = split.reserve_name("earlier_period")
        value_names.setdefault(distance, []).append(current.name)
        template = "earlier" if call.name == "previous" else "(later - earlier) / nullif(abs(earlier), 0)"
        earlier = build_column(current.name, aliases[distance])
        replace_operand(call, build_expression(template, later=current, earlier=earlier))

    select.set("from_", exp.From(this=split.add_source(split.build_inner(list(split.values)), split.alias)))
    for distance, alias in aliases.items():
        inner = split.build_inner(value_names[distance])
        timeline.shift_select(inner, [item.this for item in inner.selects[: len(split.key_names)]], distance)
        tests = []
        for name in split.key_names:
            key = parse_time_function(split.values[name])
            # Rows without a date belong to no period, while NULL in any other key is a group of its own.
            is_time = is_same_expression(key.operand if key else split.values[name], timeline.operand)
            test_type = exp.EQ if is_time else exp.NullSafeEQ
            tests.append(test_type(this=build_column(name, alias), expression=build_column(name, split.alias)))
        source = split.add_source(inner, alias)
        select.append("joins", exp.Join(this=source, side="LEFT", on=join_conditions(tests) if tests else exp.true()))
        plural = "s" * (distance.count > 1)
        annotations.notes.append(f"The comparison is with {distance.count} {distance.unit_name}{plural} earlier.")
