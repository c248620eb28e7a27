"""Parse function and method calls into nodes that keep the name and the arguments as they were written."""

import re
from typing import Any, ClassVar

from sqlglot import exp
from sqlglot.parsers.duckdb import DuckDBParser
from sqlglot.tokens import TokenType

from tabql.sql.dialect.calls import build_call

_KEYWORD_CALLS = {"all", "any", "array", "case", "cast", "columns", "exists", "extract", "some", "try_cast"}
_KEYWORD_SEPARATORS = {"substring": ("FROM", "FOR"), "overlay": ("PLACING", "FROM", "FOR")}
_TRIM_FUNCTIONS = {"LEADING": "ltrim", "TRAILING": "rtrim", "BOTH": "trim"}
_BUILTIN_QUALIFIERS = (["main"], ["system"], ["system", "main"], ["pg_catalog"])
_LAMBDA_FUNCTION = re.compile(r"((list|array)_)?(apply|filter|reduce|transform)|columns")


class CallParser(DuckDBParser):
    FUNCTIONS: ClassVar[dict[str, Any]] = {name: DuckDBParser.FUNCTIONS[name] for name in ("ARRAY", "COLUMNS")}
    FUNCTION_PARSERS: ClassVar[dict[str, Any]] = {
        name: DuckDBParser.FUNCTION_PARSERS[name] for name in ("CAST", "EXTRACT", "TRY_CAST")
    }
    NO_PAREN_FUNCTION_PARSERS: ClassVar[dict[str, Any]] = {
        **{name: DuckDBParser.NO_PAREN_FUNCTION_PARSERS[name] for name in ("ANY", "CASE")},
        "MAP": lambda self: self._parse_map_literal(),
    }
    FUNC_TOKENS: ClassVar[set[TokenType]] = DuckDBParser.FUNC_TOKENS | {TokenType.APPLY}
    EXTRACT_FUNCTIONS: ClassVar[dict[str, Any]] = {}
    # `x -> y` is a JSON path, except where `_parse_arguments` expects a lambda.
    LAMBDAS: ClassVar[dict[TokenType, Any]] = {TokenType.FARROW: DuckDBParser.LAMBDAS[TokenType.FARROW]}

    def _parse_function_call(self, *args: Any, **kwargs: Any) -> exp.Expr | None:
        is_call = self._next.token_type == TokenType.L_PAREN and self._curr.token_type in self.FUNC_TOKENS
        if is_call and self._curr.text.lower() not in _KEYWORD_CALLS:
            return self._parse_call()
        return super()._parse_function_call(*args, **kwargs)

    def _parse_call(self, *receiver: exp.Expr) -> exp.Expr | None:
        """Parse `name(arguments)`. `x.name(y)` becomes `name(x, y)`, so no call reaches another schema."""
        name = self._curr.text.lower()
        self._advance(2)
        if name == "trim" and not receiver:
            name, arguments = self._parse_trim_arguments()
        elif name == "position" and (keyword_arguments := self._try_parse(self._parse_position_arguments)):
            name, arguments = "strpos", keyword_arguments
        else:
            arguments = self._parse_arguments(name, list(receiver))
        # DuckDB's grammar has these after the last argument.
        if arguments:
            arguments[-1] = self._parse_order(arguments[-1]) or arguments[-1]
        elif order := self._parse_order():
            arguments.append(order)
        call = self._parse_respect_or_ignore_nulls(build_call(name, *arguments))
        self._match_r_paren()
        return self._parse_window(call)

    def _parse_arguments(self, name: str, arguments: list[exp.Expr]) -> list[exp.Expr]:
        is_distinct = self._match(TokenType.DISTINCT)
        self._match(TokenType.ALL)
        while self._curr.token_type not in (TokenType.R_PAREN, TokenType.ORDER_BY):
            arguments.append(self._parse_argument(accepts_arrow=bool(arguments and _LAMBDA_FUNCTION.fullmatch(name))))
            if name == "substring" and len(arguments) == 1 and self._match(TokenType.FOR):
                length = self._parse_argument()
                arguments += [self._parse_argument() if self._match(TokenType.FROM) else exp.Literal.number(1), length]
            if not (self._match(TokenType.COMMA) or self._match_texts(_KEYWORD_SEPARATORS.get(name, ()))):
                break
        if is_distinct:
            # DuckDB rejects count(DISTINCT a, b), which sqlglot prints as the count of distinct pairs.
            count = len(arguments) if name == "count" else 1
            arguments[:count] = [exp.Distinct(expressions=arguments[:count])]
        return arguments

    def _parse_argument(self, accepts_arrow: bool = False) -> exp.Expr:
        """DuckDB rejects the lambda `x -> y` of its earlier versions. It is accepted, and printed as `lambda x: y`."""
        argument = self._try_parse(self._parse_arrow_lambda) if accepts_arrow else None
        if self._curr.text.lower() == "lambda" and not argument:
            argument = self._parse_lambda()
        elif self._next.token_type == TokenType.FARROW:
            name = self._parse_id_var()
            self._advance()
            argument = self.expression(exp.Kwarg(this=name, expression=self._parse_assignment()))
        argument = argument or self._parse_select_or_expression(alias=True)
        if argument is None:
            self.raise_error("Expected an argument")
        return argument or exp.null()

    def _parse_arrow_lambda(self) -> exp.Expr | None:
        parameters = self._parse_wrapped_csv(self._parse_lambda_arg, optional=True)
        return DuckDBParser.LAMBDAS[TokenType.ARROW](self, parameters) if self._match(TokenType.ARROW) else None

    def _parse_trim_arguments(self) -> tuple[str, list[exp.Expr]]:
        name = _TRIM_FUNCTIONS[self._prev.text.upper()] if self._match_texts(_TRIM_FUNCTIONS) else "trim"
        characters = [] if self._curr.token_type == TokenType.FROM else self._parse_arguments(name, [])
        return name, [*(self._parse_arguments(name, []) if self._match(TokenType.FROM) else ()), *characters]

    def _parse_position_arguments(self) -> list[exp.Expr] | None:
        substring = self._parse_bitwise()
        return [self._parse_argument(), substring] if substring and self._match(TokenType.IN) else None

    def _parse_map_literal(self) -> exp.Expr | None:
        if self._match(TokenType.L_BRACE, advance=False):
            return self._parse_map()
        self._retreat(self._index - 1)
        return None

    def _parse_column_parts_fast(self) -> Any:
        """sqlglot's shortcut would take the name of a method for a part of the column."""
        return None if self._next.token_type == TokenType.DOT else super()._parse_column_parts_fast()

    def _parse_column_ops(self, this: exp.Expr | None) -> exp.Expr | None:
        while True:
            if self._curr.token_type == TokenType.L_BRACKET:
                this = self._parse_bracket(this)
            elif this and self._match(TokenType.DCOLON):
                this = self.expression(exp.Cast(this=this, to=self._parse_types()))
            elif this and self._match(TokenType.DOT):
                this = self._parse_member(this)
            else:
                return this

    def _parse_member(self, this: exp.Expr) -> exp.Expr | None:
        parts = this.parts if isinstance(this, exp.Column) else []
        if self._next.token_type == TokenType.L_PAREN:
            is_qualifier = [part.name.lower() for part in parts] in _BUILTIN_QUALIFIERS
            return self._parse_call() if is_qualifier else self._parse_call(this)
        is_star = self._curr.token_type == TokenType.STAR
        member = self._parse_primary() if is_star else self._parse_id_var(any_token=True)
        if 0 < len(parts) < 4:
            qualifiers = dict(zip(("table", "db", "catalog"), reversed(parts), strict=False))
            return self.expression(exp.Column(this=member, **qualifiers))
        return self.expression(exp.Dot(this=this, expression=member))
