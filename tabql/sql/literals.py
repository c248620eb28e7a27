"""Check a query's string literals against the stored values."""

import re
import unicodedata
from dataclasses import dataclass, field

from sqlglot import exp

from tabql.database.connection import Database
from tabql.sql.scope import ColumnBinding, NameResolver
from tabql.sql.text_columns import is_typed_use
from tabql.sql.tree import find_compared_strings

_MAX_SPELLINGS = 100
# Only the diacritics of Latin, Greek and Cyrillic. Other combining marks, such as Japanese voicing, change the word.
_ACCENTS = re.compile("[\u0300-\u036f]")


@dataclass
class LiteralReport:
    absent: list[str] = field(default_factory=list)
    replacements: dict[str, str] = field(default_factory=dict)


def replace_absent_literals(resolver: NameResolver, database: Database) -> LiteralReport:
    """Replace a literal that no row contains, if exactly one stored value differs only in case, accents or spacing."""
    report = LiteralReport()
    compared: dict[tuple[str, str], list[exp.Literal]] = {}
    for node, literal in find_compared_strings(resolver.tree):
        binding = resolver.resolve_column(node)
        if binding and literal.name.strip() and (values := _build_values_sql(node, binding, resolver)):
            compared.setdefault((values, literal.name), []).append(literal)
    for (values, text), literals in compared.items():
        if database.fetch_rows(f"SELECT 1 FROM ({values}) WHERE v = ? LIMIT 1", text):
            continue
        spellings = _find_spellings(database, values, text)
        if len(spellings) != 1:
            report.absent.append(text)
            continue
        report.replacements[text] = spellings[0]
        for literal in literals:
            literal.set("this", spellings[0])
    return report


def build_value_set_sqls(resolver: NameResolver) -> tuple[str, ...]:
    """For each text column in a predicate with a string literal, build a query that hashes its distinct values."""
    sqls = []
    for node, binding in resolver.iter_bindings():
        predicate = node.find_ancestor(exp.Predicate, exp.ArrayContains, exp.Where, exp.Select)
        if predicate is None or isinstance(predicate, exp.Select) or binding.is_field_access:
            continue
        has_string = any(literal.is_string for literal in predicate.find_all(exp.Literal))
        if has_string and (values := _build_values_sql(node, binding, resolver)):
            sqls.append(f"SELECT bit_xor(hash(v)) FROM (SELECT DISTINCT v FROM ({values}))")
    return tuple(dict.fromkeys(sqls))


def _build_values_sql(node: exp.Column, binding: ColumnBinding, resolver: NameResolver) -> str | None:
    """Select the strings that `node` is compared by, as `v`. None if it is not compared as text."""
    column, source = binding.column, binding.table.source.sql
    if column.kind == "list" and isinstance(node.parent, exp.ArrayContains):
        is_text = "VARCHAR" in column.type
        return f"SELECT unnest({column.conversion.expression}) AS v FROM {source}" if is_text else None
    is_text = not is_typed_use(node, column, resolver) if column.is_converted else column.kind == "text"
    is_string_type = column.type != "UUID"
    return f"SELECT ({column.stored_sql})::VARCHAR AS v FROM {source}" if is_text and is_string_type else None


def _find_spellings(database: Database, values: str, text: str) -> list[str]:
    def fold(operand: str) -> str:
        return rf"regexp_replace(lower(strip_accents({operand})), '[\s\pZ]', '', 'g')"

    query = f"SELECT v FROM (SELECT DISTINCT v FROM ({values})) WHERE {fold('v')} = {fold('?')} LIMIT {_MAX_SPELLINGS}"
    return [value for (value,) in database.fetch_rows(query, text) if _fold_spelling(value) == _fold_spelling(text)]


def _fold_spelling(text: str) -> str:
    folded = _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower()))
    # Spaces between digits separate numbers: "1 2" is not "12".
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(folded.split()))
