"""Clients' queries run as DuckDB SQL. This rewrites the PostgreSQL syntax that would fail there, or lose data."""

import re
from contextlib import suppress

from pg_mimic.arrays import parse_array_literal

from tabql.servers.postgres.lexer import Token, join_tokens, tokenize_sql
from tabql.utils.quoting import quote_literal

# Without a precision, DuckDB's FLOAT has 7 digits and its NUMERIC has 3 decimals.
_CAST_TYPES = {"float": "DOUBLE", "numeric": "DECIMAL(38, 10)", "decimal": "DECIMAL(38, 10)", "jsonb": "JSON"}
_HEX_LITERAL = re.compile(r"e?'\\{1,2}x([0-9a-f]*)'")
_JSON_PATH_OPERATORS = {">": "->", ">>": "->>"}
"""By the token that follows "#" in #> and #>>."""


def rewrite_postgres_syntax(sql: str) -> str:
    tokens = tokenize_sql(sql)
    words = [*(token.word for token in tokens), "", ""]
    open_calls: list[int] = []  # For each open parenthesis, the index of the token before it.
    for index, word in enumerate(words[:-2]):
        function = words[open_calls[-1]] if open_calls else ""
        is_type = words[index - 1] == "::" or (words[index - 1] == "as" and function in ("cast", "try_cast"))
        if word == "(":
            open_calls.append(index - 1)
        elif word == ")":
            del open_calls[-1:]
        elif is_type and word in _CAST_TYPES and words[index + 1] != "(":
            tokens[index] = Token(_CAST_TYPES[word] + " ", "keyword")
        elif words[index + 1 : index + 3] == ["::", "bytea"] and (match := _HEX_LITERAL.fullmatch(word)):
            tokens[index] = Token(f"from_hex('{match[1]}')", "string_const")
        elif word.startswith("'{") and _is_array_literal(words, index):
            with suppress(ValueError, IndexError):  # DuckDB reports a malformed literal.
                tokens[index] = Token(f"ARRAY{quote_literal(parse_array_literal(tokens[index].value))}", "array")
        elif word == "#" and words[index + 1] in _JSON_PATH_OPERATORS:
            _rewrite_json_path(tokens, words, index)
        elif word == "from" and function == "substring":
            _rewrite_regex_substring(tokens, words, open_calls[-1], index)
    return join_tokens(tokens)


def _is_array_literal(words: list[str], index: int) -> bool:
    """Whether the string at `index` is cast to an array, or is the first argument of ANY, ALL or an ask function."""
    function = next((words[before] for before in range(index - 1, -1, -1) if words[before] != "("), "")
    following = " ".join(words[index + 1 : index + 8])
    is_list_argument = words[index - 1] == "(" and re.fullmatch(r"any|all|ask(_\w+)?", function)
    return bool(is_list_argument or re.match(r"(\) )?:: (\w+ \. )?\w+ \[ ]", following))


def _rewrite_json_path(tokens: list[Token], words: list[str], index: int) -> None:
    """Rewrite `#>> (array)` and `#>> '{a,b}'`, with which Metabase reads the fields of every json column."""
    operator, operand = _JSON_PATH_OPERATORS[words[index + 1]], words[index + 2]
    if operand.startswith("'{"):
        with suppress(ValueError, IndexError):
            path = quote_literal(parse_array_literal(tokens[index + 2].value))
            tokens[index + 2], operand = Token(f"({path}) ", "array"), "("
    if operand == "(":
        tokens[index], tokens[index + 1] = Token(f" {operator} ", "operator"), Token("to_json_pointer", "identifier")


def _rewrite_regex_substring(tokens: list[Token], words: list[str], function_index: int, from_index: int) -> None:
    """Rewrite `substring(text FROM 'pattern')`, which returns the first group if the pattern has one."""
    index = from_index + 1
    while words[index] == "(":  # An inlined parameter is parenthesized.
        index += 1
    closing_count = index - from_index
    if not words[index].startswith("'") or words[index + 1 : index + 1 + closing_count] != [")"] * closing_count:
        return
    pattern = tokens[index].value
    if not re.fullmatch(r"\s*[+-]?\d+\s*", pattern):  # DuckDB reads an integer as the start position.
        with suppress(re.error):
            group = min(re.compile(pattern).groups, 1)
            tokens[function_index] = Token("regexp_substring", "identifier")
            tokens[from_index] = Token(f", {group}, ", "operator")
