"""Find the table column behind a time expression, and how it encodes time."""

from dataclasses import dataclass
from functools import cached_property

from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.core.schema import Column, Schema
from tabql.sql.dialect.calls import get_arguments, get_function_name
from tabql.sql.scope import NameResolver
from tabql.utils.quoting import fold_identifier

# These return a value of their first argument.
_SELECTORS = set("any_value arg_max arg_min coalesce first first_value greatest lag last lead least max min".split())
_MIN_EPOCH_SECONDS, _MAX_EPOCH_SECONDS = 1e8, 1e10
"""The years 1973 to 2286. The ranges of the units do not overlap."""


@dataclass(frozen=True)
class NumberEncoding:
    description: str
    time_template: str
    """Converts the number `value` to a date or a timestamp."""
    number_template: str
    """Converts a date, in place of {}, to the number of its midnight in the session's time zone."""


_EPOCH_ENCODINGS = {
    scale: NumberEncoding(
        f"{unit} since 1970-01-01 UTC",
        f"to_timestamp(value // {scale})" if scale > 1 else "to_timestamp(value)",
        function + "(CAST({} AS TIMESTAMPTZ))",
    )
    for scale, unit, function in (
        (1, "seconds", "epoch"),
        (10**3, "milliseconds", "epoch_ms"),
        (10**6, "microseconds", "epoch_us"),
        (10**9, "nanoseconds", "epoch_ns"),
    )
}
_DATE_KEY_ENCODING = NumberEncoding(
    "dates in the form YYYYMMDD",
    "strptime(CAST(value // 1 AS VARCHAR), '%Y%m%d')",
    "CAST(strftime({}, '%Y%m%d') AS INTEGER)",
)


class ColumnFinder:
    """Also works on logical SQL, whose columns can belong to tables outside FROM. Valid until `tree` is modified."""

    def __init__(self, tree: exp.Expr, schema: Schema) -> None:
        self.tree, self.schema = tree, schema

    @cached_property
    def resolver(self) -> NameResolver:
        return NameResolver(self.tree, self.schema)

    @cached_property
    def _defined_names(self) -> list[exp.Identifier]:
        return [node for node in self.tree.find_all(exp.Identifier) if node.arg_key in ("alias", "columns")]

    def find_column(self, node: exp.Expr, visited_names: tuple[str, ...] = ()) -> Column | None:
        """Return the column whose cells `node` evaluates to, directly or through aliases and functions such as min()."""
        while not isinstance(node, exp.Column):
            if isinstance(node, (exp.Paren, exp.Window, exp.Filter, exp.Subquery, exp.Alias, exp.Order)):
                node = node.this
            elif isinstance(node, exp.Select) and node.selects:
                node = node.selects[0]
            elif get_function_name(node) in _SELECTORS and get_arguments(node):
                node = get_arguments(node)[0]
            else:
                return None
        name = fold_identifier(node.name)
        named_table = self.schema.get_table(node.table)
        columns = [column for table in self.schema.tables if (column := table.get_column(name))]
        definitions = [other for other in self._defined_names if fold_identifier(other.name) == name]
        if len(columns) == 1 and not definitions and not node.table:  # The usual case needs no resolver.
            return columns[0]
        if binding := self.resolver.resolve_column(node):
            return binding.column
        aliases = [other.parent for other in definitions if other.parent is not node.find_ancestor(exp.Alias)]
        if aliases and name not in visited_names:
            return self.find_column(aliases[0], (*visited_names, name)) if len(aliases) == 1 and aliases[0] else None
        if named_table:
            return named_table.get_column(name)
        return columns[0] if len({column.kind for column in columns}) == 1 else None

    def find_kind(self, node: exp.Expr) -> str | None:
        column = self.find_column(node)
        return column.kind if column else None


def find_number_encoding(column: Column) -> NumberEncoding:
    """Choose by the profile. The median comes first, as the maximum may be a placeholder such as 9999-12-31."""
    if column.maximum is None:  # No row has a value, so every encoding gives the same result.
        return _EPOCH_ENCODINGS[1]
    if column.kind == "integer" and _is_within(column, 18000101, 99991231):
        return _DATE_KEY_ENCODING
    for value in (column.median or 0, float(column.maximum)):
        for scale, encoding in _EPOCH_ENCODINGS.items():
            if _MIN_EPOCH_SECONDS <= value / scale < _MAX_EPOCH_SECONDS:
                return encoding
    raise QuestionError(f"The numbers in {column.name} are not dates or epoch times. Use the column itself.")


def is_year_column(column: Column) -> bool:
    return column.kind == "integer" and _is_within(column, 1800, 2200)


def _is_within(column: Column, minimum: int, maximum: int) -> bool:
    return all(value and minimum <= float(value) <= maximum for value in (column.minimum, column.maximum))
