"""Print a tree with its tokens in the order in which they were parsed, so that DuckDB's precedence rules apply."""

import re
from collections.abc import Callable
from typing import Any, ClassVar

from sqlglot import exp
from sqlglot.generator import Generator
from sqlglot.generators.duckdb import DuckDBGenerator

from tabql.sql.dialect.calls import TYPED_CALLS, get_arguments, get_function_name
from tabql.sql.dialect.parser import HAS_NULLS_LAST, IS_PREFIX, TYPE_TEXT, Factorial, Plus
from tabql.utils.quoting import quote_identifier

_PLAIN_IDENTIFIER = re.compile(r"\w[\w$]*")

BINARY_OPERATORS: dict[type[exp.Expr], str] = {
    exp.ArrayContainedBy: "<@",
    exp.ArrayContainsAll: "@>",
    exp.ArrayOverlaps: "&&",
    exp.BitwiseAnd: "&",
    exp.BitwiseLeftShift: "<<",
    exp.BitwiseOr: "|",
    exp.BitwiseRightShift: ">>",
    exp.CosineDistance: "<=>",
    exp.Distance: "<->",
    exp.DPipe: "||",
    exp.Glob: "GLOB",
    exp.IntDiv: "//",
    exp.JSONExtract: "->",
    exp.JSONExtractScalar: "->>",
    exp.Mod: "%",
    exp.Pow: "**",
    exp.RegexpFullMatch: "SIMILAR TO",
    exp.RegexpILike: "~*",
    exp.RegexpLike: "~",
    exp.StartsWith: "^@",
}
_NEGATED_OPERATORS: dict[type[exp.Expr], tuple[str, str]] = {
    exp.Between: (" BETWEEN", " NOT BETWEEN"),
    exp.Glob: (" GLOB", " NOT GLOB"),
    exp.In: (" IN", " NOT IN"),
    exp.Is: (" IS", " IS NOT"),
    exp.RegexpFullMatch: (" SIMILAR", " NOT SIMILAR"),
    exp.RegexpILike: (" ~", " !~"),
    exp.RegexpLike: (" ~", " !~"),
}


def _make_binary_formatter(operator: str) -> Callable[..., str]:
    return lambda self, node: f"{self.sql(node, 'this')} {operator} {self.sql(node, 'expression')}"


class FaithfulGenerator(DuckDBGenerator):
    """Typed function nodes that the parser never builds are printed by sqlglot's rules."""

    TRANSFORMS: ClassVar[dict[Any, Any]] = {
        **DuckDBGenerator.TRANSFORMS,
        **dict.fromkeys((*TYPED_CALLS, exp.Anonymous, exp.AnonymousAggFunc), lambda self, e: self.format_call(e)),
        **{node_type: _make_binary_formatter(operator) for node_type, operator in BINARY_OPERATORS.items()},
        exp.Abs: lambda self, e: f"@ {self.sql(e, 'this')}",
        exp.Array: lambda self, e: self.format_array(e),
        exp.BitwiseNot: lambda self, e: f"~ {self.sql(e, 'this')}",
        exp.Cast: lambda self, e: self.format_cast(e),
        exp.CurrentDate: lambda self, e: "CURRENT_DATE",
        exp.CurrentTimestamp: lambda self, e: "CURRENT_TIMESTAMP",
        exp.Extract: lambda self, e: f"EXTRACT({self.sql(e, 'this')} FROM {self.sql(e, 'expression')})",
        exp.IgnoreNulls: lambda self, e: f"{self.sql(e, 'this')[:-1]} IGNORE NULLS)",
        exp.Introducer: lambda self, e: f"{self.sql(e, 'this')}{self.sql(e, 'expression')}",
        exp.Lambda: lambda self, e: f"LAMBDA {self.expressions(e, flat=True)}: {self.sql(e, 'this')}",
        exp.Pivot: Generator.pivot_sql,
        exp.RespectNulls: lambda self, e: f"{self.sql(e, 'this')[:-1]} RESPECT NULLS)",
        exp.Select: Generator.select_sql,
        exp.TryCast: lambda self, e: Generator.cast_sql(self, e, "TRY_"),
        exp.WithinGroup: lambda self, e: f"{self.sql(e, 'this')} WITHIN GROUP ({self.sql(e, 'expression').strip()})",
        Factorial: lambda self, e: f"{self.sql(e, 'this')}!",
        Plus: lambda self, e: f"+{self.sql(e, 'this')}",
    }

    def format_call(self, call: exp.Expr) -> str:
        name = get_function_name(call) or ""
        if isinstance(call, exp.If) and not call.args.get("false"):
            return self.if_sql(call)
        arguments = ", ".join(self.sql(argument).strip() for argument in get_arguments(call))
        is_plain_name = name.isascii() and name.isidentifier() and name != "position"
        return f"{name if is_plain_name else quote_identifier(name)}({arguments})"

    def format_cast(self, cast: exp.Cast) -> str:
        if cast.meta_get(IS_PREFIX) and cast.this.is_string:
            return f"{self.sql(cast, 'to')} {self.sql(cast, 'this')}"
        return Generator.cast_sql(self, cast)

    def format_array(self, array: exp.Array) -> str:
        items = self.expressions(array, flat=True)
        is_query = len(array.expressions) == 1 and isinstance(array.expressions[0], (exp.Select, exp.SetOperation))
        return f"ARRAY({items})" if is_query else f"[{items}]"

    def identifier_sql(self, expression: exp.Identifier) -> str:
        """DuckDB splits an unquoted name at characters that sqlglot does not, such as a zero-width space."""
        is_plain = _PLAIN_IDENTIFIER.fullmatch(expression.name)
        return super().identifier_sql(expression if is_plain else exp.Identifier(this=expression.name, quoted=True))

    def not_sql(self, expression: exp.Not) -> str:
        predicate = expression.this
        sql = self.sql(predicate)
        if expression.meta_get(IS_PREFIX) or type(predicate) not in _NEGATED_OPERATORS:
            return f"NOT {sql}"
        left = self.sql(predicate, "this")
        return left + sql.removeprefix(left).replace(*_NEGATED_OPERATORS[type(predicate)], 1)

    def datatype_sql(self, expression: exp.DataType) -> str:
        return expression.meta_get(TYPE_TEXT) or super().datatype_sql(expression)

    def ordered_sql(self, expression: exp.Ordered) -> str:
        has_nulls_last = expression.meta_get(HAS_NULLS_LAST) and not expression.args.get("nulls_first")
        return super().ordered_sql(expression) + (" NULLS LAST" if has_nulls_last else "")
