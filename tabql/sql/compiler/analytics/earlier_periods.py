"""Decide which time growth() and previous() look back along, and shift a SELECT along it."""

from dataclasses import dataclass

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.schema import Calendar
from tabql.sql.compiler.grouping import list_group_keys
from tabql.sql.compiler.periods.period_parser import Period, parse_period
from tabql.sql.compiler.periods.time_columns import ColumnFinder
from tabql.sql.compiler.periods.time_keys import (
    WEEKDAY,
    TimeKey,
    is_same_expression,
    parse_time_function,
    parse_time_key,
)
from tabql.sql.compiler.periods.units import MONTH_COUNTS, UNIT_NAMES, Duration, parse_unit
from tabql.sql.compiler.sources import get_source_query
from tabql.sql.compiler.templates import build_expression, replace_operand
from tabql.sql.dialect.calls import get_function_name

_WEEK_COUNTS = {"week": 1, "quarter": 13, "year": 52}


@dataclass(frozen=True)
class Timeline:
    operand: exp.Expr
    unit_name: str | None
    """The shortest unit that the SELECT groups it by."""
    default_distance: Duration | None
    is_year_number: bool = False

    def choose_distance(self, call: exp.Anonymous, calendar: Calendar) -> Duration:
        label = call.expressions[1] if len(call.expressions) == 2 else None
        unit = parse_unit(label.name, calendar) if label and label.is_string else None
        distance = Duration(1, unit.name) if unit else self.default_distance
        if distance is None or (len(call.expressions) > 1 and unit is None):
            raise QuestionError(f"{call.name}() takes a measure and a unit, as in {call.name}(sum(amount), 'year').")
        shortest = "year" if self.is_year_number else self.unit_name or "day"
        if shortest == "week" and distance.unit_name in _WEEK_COUNTS:
            return Duration(distance.count * _WEEK_COUNTS[distance.unit_name], "week")
        if shortest == "week" or UNIT_NAMES.index(distance.unit_name) < UNIT_NAMES.index(shortest):
            raise QuestionError(f"{call.name}() can't compare a {shortest} with one {distance.unit_name} earlier.")
        return distance

    def shift_select(self, select: exp.Select, keys: list[exp.Expr], distance: Duration) -> None:
        """Move the rows of `select` later by `distance`, for its `keys` and its filters on the time."""
        template = f"value + {distance.count if self.is_year_number else distance.sql}"
        # A measure can have filters too, in FILTER or CASE.
        conditions = [n.this for n in select.find_all(exp.Where, exp.If, exp.CountIf) if n.parent_select is select]
        roots = [*keys, *_find_filters(select, conditions, self.operand)]
        occurrences = {id(n): n for root in roots for n in root.walk() if is_same_expression(n, self.operand)}
        for node in occurrences.values():
            key = parse_time_function(node.parent) if node.parent else None
            if not (key and key.unit_name == WEEKDAY):  # Weekends are compared with weekends.
                replace_operand(node, build_expression(template, value=node))
        if self.default_distance == Duration(1, "day") and distance.unit_name in MONTH_COUNTS:
            # January 29 to 31 have no counterpart in February. DuckDB would move them to its last day.
            shifted = build_expression(template, value=self.operand)
            condition = "day(period(shifted, 'day')) = day(period(value, 'day'))"
            select.where(build_expression(condition, shifted=shifted, value=self.operand), copy=False)


def find_timeline(select: exp.Select, finder: ColumnFinder) -> Timeline:
    """The time is that of GROUP BY, or else that of in_period(), or else that of any other filter."""
    keys = _parse_time_keys(list_group_keys(select), finder)
    filters = _find_filters(select, _list_where(select))
    ranges = [node for node in filters if get_function_name(node) == "in_period" and len(node.expressions) == 2]
    tested = _parse_time_keys([operand for node in filters for operand in node.iter_expressions()], finder)
    # A number in the range of years is the last resort, as it may be anything else.
    dated_keys, dated_tests = ([key for key in items if not key.is_year_number] for items in (keys, tested))
    choices = [[key.operand for key in items] for items in (dated_keys, dated_tests, keys, tested)]
    choices.insert(1, [call.expressions[0] for call in ranges])
    operands = next(filter(None, choices), [])
    if not operands or not all(is_same_expression(operand, operands[0]) for operand in operands):
        raise QuestionError("growth() and previous() need one time column, in GROUP BY period() or in in_period().")
    operand = operands[0]
    keys, tested = ([key for key in items if is_same_expression(key.operand, operand)] for items in (keys, tested))
    calendar = finder.schema.calendar
    periods = [
        parse_period(c.expressions[1].name, calendar) for c in ranges if is_same_expression(c.expressions[0], operand)
    ]
    if all(key.is_cyclic for key in keys) and not _is_bounded(periods, tested):
        raise QuestionError("growth() and previous() need GROUP BY period(), or a filter with a first and a last date.")
    unit_name = min((key.unit_name for key in keys), key=UNIT_NAMES.index, default=None)
    distances = [Duration(1, unit_name)] if unit_name else [period.length for period in periods]
    units = [key.unit_name for key in tested if isinstance(key.node.parent, exp.EQ)]
    distances += [Duration(1, name) for name in sorted(units, key=UNIT_NAMES.index)]
    is_year_number = any(key.is_year_number for key in (*keys, *tested))
    return Timeline(operand.copy(), unit_name, next(iter(distances), None), is_year_number)


def _parse_time_keys(nodes: list[exp.Expr], finder: ColumnFinder) -> list[TimeKey]:
    return [key for node in nodes if (key := parse_time_key(node, finder)) and key.unit_name != WEEKDAY]


def _is_bounded(periods: list[Period], tested: list[TimeKey]) -> bool:
    has_start, has_end = any(period.start for period in periods), any(period.end for period in periods)
    for key in (key for key in tested if not key.is_cyclic):
        test, is_left = key.node.parent, key.node.arg_key == "this"
        lower, upper = ((exp.GT, exp.GTE), (exp.LT, exp.LTE))[:: 1 if is_left else -1]
        has_start |= isinstance(test, (exp.EQ, exp.In, exp.Between, *lower))
        has_end |= isinstance(test, (exp.EQ, exp.In, exp.Between, *upper))
    return has_start and has_end


def find_unshifted_filter(select: exp.Select, timeline: Timeline, finder: ColumnFinder) -> exp.Expr | None:
    """Return a filter that can hide the earlier period: one on a year number, or one on the time in a source."""
    for node in _find_filters(select, _list_where(select)):
        keys = _parse_time_keys(list(node.iter_expressions()), finder)
        if any(key.is_year_number and not is_same_expression(key.operand, timeline.operand) for key in keys):
            return node
    for source in map(
        get_source_query,
        finder.resolver.get_sources(select).values() if select.root().find(exp.CTE, exp.Subquery) else (),
    ):
        if isinstance(source, exp.Select) and (filters := _find_filters(source, _list_where(source), timeline.operand)):
            return filters[0]
    return None


def _list_where(select: exp.Select) -> list[exp.Expr]:
    return [where.this] if (where := select.args.get("where")) else []


def _find_filters(select: exp.Select, conditions: list[exp.Expr], operand: exp.Expr | None = None) -> list[exp.Expr]:
    """Return the predicates in `conditions` that compare one column, or `operand`, with constants."""
    filters, stack = [], list(conditions)
    while stack:
        node = stack.pop()
        if isinstance(node, (exp.Connector, exp.Not, exp.Paren)):
            stack += node.iter_expressions()
            continue
        names = {column.name.lower() for column in node.find_all(exp.Column) if column.parent_select is select}
        own_names = {column.name.lower() for column in operand.find_all(exp.Column)} if operand else names
        if names and names == own_names and (operand or len(names) == 1 or get_function_name(node) == "in_period"):
            filters.append(node)
    return filters
