"""Parse DuckDB SQL into a tree that records everything that can affect the result."""

import re
from collections.abc import Callable
from typing import Any, ClassVar

from sqlglot import exp
from sqlglot.parsers.duckdb import DuckDBParser
from sqlglot.tokens import TokenType

from tabql.sql.dialect.call_parser import CallParser

IS_PREFIX, HAS_NULLS_LAST, TYPE_TEXT = "is_prefix", "has_nulls_last", "type_text"
"""Keys of `Expr.meta`, for what sqlglot's nodes have no argument for."""

_INTERVAL_UNIT = re.compile(
    r"(year|quarter|month|week|day|hour|minute|(milli|micro)?second|decade)s?|centur(y|ies)|millenni(um|a)", re.I
)
_NULLS_LAST = ["NULLS", "LAST"]
_PLAIN_TYPE = re.compile(r"[\w (),\[\]]+")


class Factorial(exp.Unary):
    """The postfix operator `!`."""


class Plus(exp.Unary):
    """The prefix operator `+`."""


def _build_binary(node_type: type[exp.Binary]) -> Callable[..., exp.Expr]:
    return lambda self, left, right: self.expression(node_type(this=left, expression=right))


class FaithfulParser(CallParser):
    TYPE_LITERAL_PARSERS: ClassVar[dict[Any, Any]] = {}
    JSON_OPERATORS: ClassVar[dict[TokenType, Any]] = {
        TokenType.ARROW: _build_binary(exp.JSONExtract),
        TokenType.DARROW: _build_binary(exp.JSONExtractScalar),
    }
    UNARY_PARSERS: ClassVar[dict[TokenType, Any]] = DuckDBParser.UNARY_PARSERS | {
        TokenType.PLUS: lambda self: self.expression(Plus(this=self._parse_unary())),
        TokenType.NOT: lambda self: self._parse_prefix_not(),
    }

    def _warn_unsupported(self) -> None:
        """The caller rejects the statement, with its own message."""

    def _parse_prefix_not(self) -> exp.Expr:
        node = DuckDBParser.UNARY_PARSERS[TokenType.NOT](self)
        node.meta[IS_PREFIX] = True
        return node

    def _parse_unary(self) -> exp.Expr | None:
        if self._match_text_seq("@"):
            return self.expression(exp.Abs(this=self._parse_term()))
        this = super()._parse_unary()
        while this and self._curr.text == "!" and self._curr.token_type == TokenType.NOT:
            if self._next.text.startswith("~"):  # `!~` and `!~~` are two tokens each.
                break
            self._advance()
            this = Factorial(this=this)
        return this

    def _parse_type(self, *args: Any, **kwargs: Any) -> exp.Expr | None:
        """sqlglot applies `::VARCHAR` in `DATE '2026-01-01'::VARCHAR` to the string, and not to the date."""
        is_typed_literal = self._curr.token_type in self.TYPE_TOKENS and self._next.token_type == TokenType.STRING
        if is_typed_literal and self._curr.token_type != TokenType.INTERVAL:
            data_type = self._parse_types()
            cast = exp.Cast(this=self._parse_primary(), to=data_type)
            cast.meta[IS_PREFIX] = True
            return self._parse_column_ops(cast)
        is_prefix = self._curr.token_type == TokenType.VAR and self._curr.text.lower() in ("x", "b")
        if is_prefix and self._next.token_type == TokenType.STRING and self._next.start == self._curr.end + 1:
            return self._parse_column_ops(exp.Introducer(this=self._parse_var(), expression=self._parse_primary()))
        return super()._parse_type(*args, **kwargs)

    def _parse_primary(self) -> exp.Expr | None:
        """.5 and 0.5 have different DECIMAL types."""
        if self._match_pair(TokenType.DOT, TokenType.NUMBER):
            return exp.Literal(this=f".{self._prev.text}", is_string=False)
        return super()._parse_primary()

    def _parse_types(self, *args: Any, **kwargs: Any) -> exp.Expr | None:
        first_token = self._curr
        data_type = super()._parse_types(*args, **kwargs)
        if isinstance(data_type, exp.DataType):
            if self._match(TokenType.ARRAY):
                data_type = exp.DataType(this=exp.DType.ARRAY, expressions=[data_type], nested=True)
            text = self.sql[first_token.start : self._prev.end + 1]
            if _PLAIN_TYPE.fullmatch(text):  # It has no quote, comment or operator that DuckDB could read differently.
                data_type.meta[TYPE_TEXT] = text if data_type.find(exp.Identifier) else text.upper()
        return data_type

    def _parse_user_defined_type(self, identifier: exp.Identifier) -> exp.Expr | None:
        """sqlglot would print a quoted name without its quotes."""
        name: exp.Expr = identifier
        while self._match(TokenType.DOT):
            name = self.expression(exp.Dot(this=name, expression=self._parse_id_var()))
        return exp.DataType(this=exp.DType.USERDEFINED, kind=name)

    def _parse_is_rhs(self, distinct: bool = False) -> exp.Expr | None:
        """In `x IS TRUE::INT`, the cast applies to the predicate."""
        return (None if distinct else self._parse_boolean()) or super()._parse_is_rhs(distinct)

    def _parse_interval(self, require_interval: bool = True, parse_function_unit: bool = True) -> Any:
        index = self._index
        if not self._match(TokenType.INTERVAL):
            return None
        is_primary = self._curr.token_type in (TokenType.STRING, TokenType.NUMBER, TokenType.L_PAREN)
        if self._match(TokenType.L_PAREN):
            value: exp.Expr | None = exp.Paren(this=self._parse_select_or_expression())
            self._match_r_paren()
        else:
            value = self._parse_primary() if is_primary else self._try_parse(self._parse_unary)
        has_unit = self._curr.token_type != TokenType.IDENTIFIER and _INTERVAL_UNIT.fullmatch(self._curr.text)
        if value is None or not (is_primary or has_unit):
            self._retreat(index)  # A column named "interval".
            return None
        return exp.Interval(this=value, unit=self._parse_var(any_token=True, upper=True) if has_unit else None)

    def _parse_in(self, this: exp.Expr | None, alias: bool = False) -> exp.In:
        """`x IN [1, NULL]` is contains(), which differs from `x IN (1, NULL)`."""
        if self._curr.token_type == TokenType.L_BRACKET:
            return self.expression(exp.In(this=this, field=self._parse_column()))
        return super()._parse_in(this, alias)

    def _parse_ordered(self, parse_method: Callable[[], exp.Expr | None] | None = None) -> exp.Ordered | None:
        """An explicit NULLS LAST matters where the setting default_null_order is not the default."""
        ordered = super()._parse_ordered(parse_method)
        if ordered and [token.text.upper() for token in self._tokens[self._index - 2 : self._index]] == _NULLS_LAST:
            ordered.meta[HAS_NULLS_LAST] = True
        return ordered

    def _parse_paren(self) -> exp.Expr | None:
        if self._curr.token_type == TokenType.L_PAREN and self._next.token_type in (TokenType.PIVOT, TokenType.UNPIVOT):
            return (
                self._try_parse(lambda: self._parse_select(nested=True, parse_subquery_alias=False))
                or super()._parse_paren()
            )
        return super()._parse_paren()

    def _parse_simplified_pivot(self, is_unpivot: bool | None = None) -> Any:
        """Return the statement as a SELECT, which can have the clauses WITH, ORDER BY and LIMIT."""
        pivot = super()._parse_simplified_pivot(is_unpivot)
        if pivot.args.get("using") and self._curr.token_type in (*self.TERM, *self.FACTOR, TokenType.DPIPE):
            # sqlglot stops at an operator in USING.
            while self._prev.token_type != TokenType.USING:
                self._retreat(self._index - 1)
            pivot.set("using", self._parse_csv(self._parse_expression))
            pivot.set("group", self._parse_group())
        select = exp.Select(expressions=[exp.Star()], from_=exp.From(this=exp.Subquery(this=pivot)))
        return self._parse_query_modifiers(select)
