"""Find the keys that each column may reference, through indexes on names and values.

Each column gets a bounded number of candidates, so the work is linear in the number of tables.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from tabql.catalog.key_names import Name, Words, parse_column_names, parse_table_words, score_reference
from tabql.catalog.profiler import may_be_unique
from tabql.core.schema import Column, Table
from tabql.database.connection import Database

MAX_CANDIDATES = 8
MAX_KEY_COLUMNS = 3
_MAX_INDEX_ENTRIES = 24
"""For each term, the most likely keys first."""
_MAX_VALUE_OWNERS = 4
_MIN_DISTINCTIVE_INTEGER = 100


class Evidence(IntEnum):
    VALUES = 1
    """Only the values match."""
    PARTIAL_NAME = 2
    """genre_id and film_genres.id."""
    KEY_NAME = 3
    """sku and products.sku."""
    ROLE_NAME = 4
    """billing_customer_id and customers.id."""
    TABLE_NAME = 5
    """customer_id and customers.id."""


@dataclass(frozen=True, eq=False)
class Field:
    """A column that can take part in a join."""

    table: Table
    column: Column
    name: Name
    table_words: Words
    index: int

    @cached_property
    def is_table_identifier(self) -> bool:
        """Whether it is named as the identifier of its own table: id, or customer_id in customers."""
        if not self.name.words:
            return self.name.is_identifier
        is_named = score_reference(self.name.words, self.table_words) == 3 or (
            self.index == 0 and self.name.words[-1] == self.table_words[-1]
        )
        return is_named and (self.name.is_identifier or self.index == 0)


@dataclass(frozen=True)
class JoinCandidate:
    field: Field
    key: Field
    evidence: Evidence


def find_join_candidates(database: Database, tables: Sequence[Table]) -> list[JoinCandidate]:
    """Return the candidates of all columns, the strongest first."""
    fields = [field for table in tables for field in _list_fields(table)]
    keys = [field for field in fields if field.index < MAX_KEY_COLUMNS or may_be_unique(field.table, field.column)]
    name_index = _index_names(keys)
    value_index = _index_values(database, fields, keys)
    candidates = []
    for field in fields:
        evidence = dict.fromkeys(_match_values(field, value_index), Evidence.VALUES)
        for term in dict.fromkeys(_list_index_terms(field.name.words)):
            for key in name_index.get(term, [])[:_MAX_INDEX_ENTRIES]:
                if match := _match_names(field, key):
                    evidence[key] = match
        matches = [JoinCandidate(field, key, match) for key, match in evidence.items() if _can_reference(field, key)]
        candidates += sorted(matches, key=_rank_candidate)[:MAX_CANDIDATES]
    return sorted(candidates, key=_rank_candidate)


def _rank_candidate(candidate: JoinCandidate) -> tuple[int, ...]:
    """Among equally named keys, a table's own identifier is the referenced one, and the largest table is complete."""
    field, key = candidate.field, candidate.key
    is_same_name = field.column.name == key.column.name
    is_exact = _is_exact_match(field, key)
    return -candidate.evidence, not is_same_name, not is_exact, not key.is_table_identifier, key.index, -key.table.rows


def _is_exact_match(field: Field, key: Field) -> bool:
    """Whether the names match without an abbreviation or a role: rider_id matches riders, and not rides."""
    return "".join(field.name.words) in ("".join(key.name.words), "".join(key.table_words))


def _list_fields(table: Table) -> Iterator[Field]:
    columns = [column for column in table.columns if not column.is_computed]
    table_words = parse_table_words(table) or (table.alias,)
    for index, (column, name) in enumerate(zip(columns, parse_column_names(columns), strict=True)):
        # pandas stores an integer column that has NULLs as DOUBLE.
        if column.kind in ("integer", "text", "date") or (column.kind == "number" and name.is_identifier):
            yield Field(table, column, name, table_words, index)


def _list_index_terms(words: Words) -> Iterator[str]:
    """An abbreviation is looked up by its first two letters."""
    for start, word in enumerate(words):
        yield from ("".join(words[start:]), word, f"{word[:2]}*")


def _index_names(keys: Sequence[Field]) -> dict[str, list[Field]]:
    def rank_key(key: Field) -> tuple[int, ...]:
        return not may_be_unique(key.table, key.column), not key.is_table_identifier, len(key.table_words)

    index = defaultdict(list)
    for key in sorted(keys, key=rank_key):
        # A repeated column is indexed only as the last part of a composite key.
        if may_be_unique(key.table, key.column) or key.is_table_identifier or key.name.is_identifier:
            table_words = key.table_words if key.index == 0 or key.is_table_identifier else ()
            for term in {*_list_index_terms(key.name.words), *_list_index_terms(table_words)}:
                index[term].append(key)
    return index


def _match_names(field: Field, key: Field) -> Evidence | None:
    words, is_text = field.name.words, field.column.kind == "text" and key.column.kind == "text"
    is_main_key = key.is_table_identifier or (key.index == 0 and may_be_unique(key.table, key.column))
    table_score = score_reference(words, key.table_words) if is_main_key else 0
    key_score = score_reference(words, key.name.words)
    if field.name.is_plural and field.column.is_numeric:
        return None
    if field.is_table_identifier and not _is_exact_match(field, key):
        return None
    if not (is_text or field.column.name == key.column.name):
        # Small numbers overlap by chance, so their name must mark them as a reference and not as a measure.
        is_reference = field.name.is_identifier or (table_score >= 2 and words[-1] == key.table_words[-1])
        if not is_reference:
            return None
    if table_score >= 2:
        return Evidence.TABLE_NAME if table_score == 3 else Evidence.ROLE_NAME
    if key_score >= 2 and (key.name.is_identifier or is_main_key or is_text):
        if key.is_table_identifier:
            return Evidence.ROLE_NAME
        # Two tables can each have a name or a year, without one referencing the other.
        if key.name.is_identifier or (is_text and not may_be_unique(field.table, field.column)):
            return Evidence.KEY_NAME
    return Evidence.PARTIAL_NAME if is_main_key and field.name.is_identifier and max(table_score, key_score) else None


def _can_reference(field: Field, key: Field) -> bool:
    if field.table is key.table and (field.index == 0 or field is key or field.is_table_identifier):
        return False
    if field.is_table_identifier and (not field.name.words or not key.is_table_identifier):
        return False  # Other tables reference it.
    if (
        field.table is key.table
        and key.name.words
        and field.name.words[:-1] == key.name.words
        and not field.name.is_identifier
    ):
        return False  # type_description describes type_code.
    return get_comparable_sqls(field.column, key.column) is not None


def get_comparable_sqls(column: Column, key: Column) -> tuple[str, str] | None:
    """Return the expressions by which two columns are compared, or None if their types differ."""
    if all(side.kind == "text" or side.is_converted for side in (column, key)):
        return f"{column.stored_sql}::VARCHAR", f"{key.stored_sql}::VARCHAR"
    if column.kind == key.kind or (column.is_numeric and key.is_numeric):
        return column.conversion.expression, key.conversion.expression
    return None


def _has_distinctive_values(key: Field) -> bool:
    """Small integers overlap by chance, and text does not."""
    column = key.column
    if column.kind == "integer":
        return float(column.minimum or 0) >= _MIN_DISTINCTIVE_INTEGER and key.name.is_identifier
    return column.kind == "text" and (key.index == 0 or key.name.is_identifier)


def _index_values(database: Database, fields: Sequence[Field], keys: Sequence[Field]) -> dict[str, list[Field]]:
    """Return the keys that contain each frequent value of any column, with one scan of each key."""
    keys = [key for key in keys if _has_distinctive_values(key) and may_be_unique(key.table, key.column)]
    values = sorted({value for field in fields for value in field.column.frequent})
    if not keys or not values:
        return {}
    scans = (
        f"SELECT {index} AS key_index, ({key.column.conversion.expression})::VARCHAR AS v FROM {key.table.source.sql}"
        for index, key in enumerate(keys)
    )
    rows = database.fetch_rows(
        f"""SELECT v, list(DISTINCT key_index ORDER BY key_index) FROM ({" UNION ALL ".join(scans)})
            WHERE v IN (SELECT unnest(?)) GROUP BY v HAVING count(DISTINCT key_index) <= {_MAX_VALUE_OWNERS}""",
        values,
    )
    return {value: [keys[index] for index in indexes] for value, indexes in rows}


def _match_values(field: Field, value_index: dict[str, list[Field]]) -> list[Field]:
    counts = Counter(key for value in field.column.frequent for key in value_index.get(value, ()))
    return [key for key, count in counts.items() if 2 * count > len(field.column.frequent)]
