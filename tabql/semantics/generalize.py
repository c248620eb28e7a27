"""Adapt a verified query to a question that differs from the verified one only in its literals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import fuzz
from sqlglot import exp

from tabql.core.errors import QuestionError
from tabql.sql.dialect.calls import get_function_name
from tabql.sql.parser import parse_query
from tabql.sql.tree import find_compared_strings

_DATE = r"\d{4}-\d\d(?:-\d\d)?"
_NUMBER = r"\d+(?:\.\d+)?"
_TEXT = ".{1,100}?"
_NUMERIC_TOKEN = re.compile(rf"(?<![\w.,-])(?:(?P<date>{_DATE})|{_NUMBER})(?!\w|[.,-]\d)", re.ASCII)
_YEAR = re.compile(r"(?<![\d.])(?:19|20)\d\d(?!\d|\.\d)|(?<=\.\.)(?:19|20)\d\d", re.ASCII)
_MIN_SIMILARITY = 50
_MAX_TEXT_PARAMETERS = 3
"""Bounds the backtracking of a template's pattern."""


@dataclass(frozen=True)
class Parameter:
    """A span of the verified question that may be a literal of its query."""

    value: str
    pattern: str
    start: int


@dataclass(frozen=True)
class AdaptedQuery:
    tree: exp.Query
    changes: dict[str, str]
    """The new value for each changed value of the verified question."""
    text_values: frozenset[str]
    """The new values that must exist in the column that they are compared with."""


def adapt_query(verified_question: str, sql: str, question: str) -> AdaptedQuery | None:
    """Return None unless each value that differs between the questions maps to its literals unambiguously."""
    # Building a template parses the query, which would be slow for thousands of unrelated questions.
    if fuzz.token_set_ratio(verified_question.lower(), question.lower()) < _MIN_SIMILARITY:
        return None
    pattern, parameters = _build_template(verified_question, sql)
    match = pattern.fullmatch(_trim_question(question))
    if match is None:
        return None
    changes = {p: new for p, new in zip(parameters, match.groups(), strict=True) if new.lower() != p.value.lower()}
    values = [parameter.value.lower() for parameter in parameters]
    if not changes or any(values.count(parameter.value.lower()) > 1 for parameter in changes):
        return None
    tree = parse_query(sql)
    literals = [node for node in tree.find_all(exp.Literal) if not isinstance(node.parent, (exp.Group, exp.Ordered))]
    years = {p.value: changes.get(p, p.value) for p in parameters if _YEAR.fullmatch(p.value)}
    edits: list[tuple[exp.Literal, str]] = []
    for parameter, new in changes.items():
        is_year = parameter.value in years
        if is_year and not _YEAR.fullmatch(new):
            return None
        own_edits = _map_year(parameter.value, years, literals) if is_year else _map_value(parameter, new, literals)
        if not own_edits or not _rename_aliases(tree, parameter.value, new):
            return None
        edits += own_edits
    if _has_dependent_literal([literal for literal, _ in edits], literals, values):
        return None
    for literal, text in edits:
        literal.set("this", text)
    text_values = frozenset(new for parameter, new in changes.items() if parameter.pattern == _TEXT)
    return AdaptedQuery(tree, {parameter.value: new for parameter, new in changes.items()}, text_values)


def _trim_question(question: str) -> str:
    return " ".join(question.split()).rstrip("?.! ")


@lru_cache(maxsize=8_192)
def _build_template(question: str, sql: str) -> tuple[re.Pattern[str], list[Parameter]]:
    """Return a pattern with one group for each parameter."""
    question = _trim_question(question)
    try:
        strings = {literal.name for _, literal in find_compared_strings(parse_query(sql))}
    except QuestionError:
        strings = set()
    candidates = [
        Parameter(match[0], _TEXT, match.start())
        for string in sorted(strings)
        if any(map(str.isalpha, string))
        for match in re.finditer(rf"(?i)(?<!\w){re.escape(string)}(?!\w)", question)
    ][:_MAX_TEXT_PARAMETERS]
    candidates += [
        Parameter(m[0], _DATE if m["date"] else _NUMBER, m.start()) for m in _NUMERIC_TOKEN.finditer(question)
    ]
    pattern, parameters, position = "", [], 0
    for parameter in sorted(candidates, key=lambda parameter: (parameter.start, -len(parameter.value))):
        if parameter.start >= position:
            group = parameter.pattern.replace(r"\d", "[0-9]")
            pattern += f"{re.escape(question[position : parameter.start])}({group})"
            parameters.append(parameter)
            position = parameter.start + len(parameter.value)
    return re.compile(pattern + re.escape(question[position:]), re.IGNORECASE), parameters


def _map_value(parameter: Parameter, new: str, literals: Sequence[exp.Literal]) -> list[tuple[exp.Literal, str]]:
    old = parameter.value.lower()
    if parameter.pattern == _NUMBER:
        matches = [node for node in literals if node.name == old and not _is_argument(node, "round")]
        if len(matches) != 1:
            return []
        # 0 and 1 are often flags that have nothing to do with the question's number.
        is_compared = _get_predicate(matches[0]) is not None and old not in ("0", "1")
        is_count = isinstance(matches[0].parent, (exp.Limit, exp.Interval)) and new.isdigit()
        return [(matches[0], new)] if is_compared or is_count else []
    matches = [node for node in literals if node.is_string and _contains_word(node.name, old)]
    operands = {_get_operand_key(node) for node in matches}
    is_unambiguous = len(operands) == 1 and None not in operands and all(node.name.lower() == old for node in matches)
    has_same_precision = parameter.pattern == _TEXT or len(new) == len(old)
    return [(node, new) for node in matches] if is_unambiguous and has_same_precision else []


def _map_year(old: str, years: dict[str, str], literals: Sequence[exp.Literal]) -> list[tuple[exp.Literal, str]]:
    """`years` has the new value of every year in the question. Any other year in the query makes it ambiguous."""
    edits = []
    for literal in literals:
        if not (own_years := _YEAR.findall(literal.name)):
            continue
        previous_year = str(int(own_years[0]) - 1)
        is_exclusive_end = isinstance(_get_predicate(literal), exp.LT) and literal.name[4:10] == "-01-01"
        if is_exclusive_end and previous_year in years:
            if own_years[0] in years:
                return []
            if previous_year == old:
                edits.append((literal, f"{int(years[old]) + 1}{literal.name[4:]}"))
        elif not set(own_years) <= years.keys() or re.search("-02-2[89]", literal.name):
            return []
        elif old in own_years:
            edits.append((literal, _YEAR.sub(lambda year: years[year[0]], literal.name)))
    return edits


def _has_dependent_literal(changed: Sequence[exp.Literal], literals: Sequence[exp.Literal], values: list[str]) -> bool:
    """Whether a changed literal's column is also compared with a constant, such as the other end of a range."""
    operands = {_get_operand_key(literal) for literal in changed} - {None}
    return any(
        _get_operand_key(literal) in operands and not any(_contains_word(literal.name, value) for value in values)
        for literal in literals
        if not any(literal is other for other in changed)
    )


def _rename_aliases(tree: exp.Query, old: str, new: str) -> bool:
    """Rename an alias such as sales_2025. Return False if a table or column has `old` in its name."""
    words = re.compile(rf"(?i)(?<![^\W_]){'.'.join(map(re.escape, old.split()))}(?![^\W_])")
    aliases = {node.alias for node in tree.find_all(exp.Alias)}
    for identifier in tree.find_all(exp.Identifier):
        if words.search(identifier.name):
            alias = identifier.find_ancestor(exp.Alias)
            is_input = alias is not None and identifier.parent is not alias and alias.alias == identifier.name
            if identifier.name not in aliases or is_input:
                return False
    for identifier in tree.find_all(exp.Identifier):
        if words.search(identifier.name):
            identifier.set("this", words.sub(lambda _: new, identifier.name))
            identifier.set("quoted", True)
    return True


def _contains_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", text))


def _is_argument(literal: exp.Literal, function_name: str) -> bool:
    return literal.parent is not None and get_function_name(literal.parent) == function_name


def _get_predicate(literal: exp.Literal) -> exp.Expr | None:
    """Return the comparison or function call that tests something against `literal` itself."""
    parent = literal.parent
    while isinstance(parent, (exp.Cast, exp.Paren)):
        parent = parent.parent
    is_test = isinstance(parent, (exp.Predicate, exp.ArrayContains)) or _is_argument(literal, "in_period")
    return parent if is_test else None


def _get_operand_key(literal: exp.Literal) -> frozenset[str] | None:
    """Return the names of the columns that `literal` is compared with, which are none for count(*)."""
    predicate = _get_predicate(literal)
    return None if predicate is None else frozenset(node.name.lower() for node in predicate.find_all(exp.Column))
