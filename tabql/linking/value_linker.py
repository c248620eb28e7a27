"""Find the cell values that a question refers to. Whole columns are read, so rare values are found too."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz

from tabql.core.schema import Column, Schema, Table
from tabql.database.connection import Database
from tabql.utils.text import STOP_WORDS, extract_stems, split_words, stem_word

MAX_LINKS = 5
_MAX_CANDIDATES_PER_COLUMN = 300
_MAX_VALUE_LENGTH = 120
_MAX_CATEGORY_VALUES = 50
_MIN_SIMILARITY = 86
_MAX_SURVEY_CELLS = 20_000_000
# Words that ask for an operation. A cell that contains one is not what the question refers to.
OPERATION_WORDS = frozenset(
    """above amount average below best biggest bottom common consecutive count difference different distinct entries
    entry fewer fewest first five four frequent greater greatest higher highest larger largest last least less listed
    long longer longest lower lowest max maximum mean median min minimum more most next number numbers often over
    percent percentage previous recorded records rows second share shortest smaller smallest sum third three times top
    total two unique value values worst year years""".split()
)


@dataclass(frozen=True)
class ValueLink:
    table: str
    column: str
    value: str
    mention: str
    """The question's words for it."""
    score: float
    """1 for the same words, less for a misspelling or a part of the value."""


class ValueLinker:
    """Links one question. It scans each table at most once."""

    def __init__(self, database: Database, question: str) -> None:
        self._database = database
        self._words = split_words(question)
        self._name_words = _find_name_words(question)
        self._values: dict[str, list[tuple[Column, str]]] = {}

    def link_values(self, schema: Schema) -> tuple[ValueLink, ...]:
        """Return the best links into the tables of `schema`."""
        schema_stems = _extract_schema_stems(schema.tables)
        matches = (self._match_values(table, self._scan_table(table), schema_stems) for table in schema.tables)
        return _select_links([link for links in matches for link in links])

    def survey_tables(self, schema: Schema) -> list[ValueLink]:
        """Return the best links of each table. Past `_MAX_SURVEY_CELLS`, larger tables offer only frequent values."""
        links: list[ValueLink] = []
        cell_count = 0
        for table in sorted(schema.tables, key=_count_text_cells):
            cell_count += _count_text_cells(table)
            frequent = [(c, value) for c in table.columns if c.kind == "text" for value in c.frequent]
            values = self._scan_table(table) if cell_count <= _MAX_SURVEY_CELLS else frequent
            links += _select_links(self._match_values(table, values, _extract_schema_stems([table])))
        return links

    def _scan_table(self, table: Table) -> list[tuple[Column, str]]:
        if table.alias not in self._values:
            words = [word for word in self._words if word not in STOP_WORDS or word in self._name_words]
            self._values[table.alias] = list(search_values(self._database, table, words))
        return self._values[table.alias]

    def _match_values(self, table: Table, values: list[tuple[Column, str]], schema_stems: set[str]) -> list[ValueLink]:
        return [
            ValueLink(table.alias, column.name, value, " ".join(match[0]), match[1])
            for column, value in values
            if self._words and (match := self._match_value(table, column, split_words(value), schema_stems))
        ]

    def _is_content_word(self, word: str) -> bool:
        return word in self._name_words or (word not in STOP_WORDS and word not in OPERATION_WORDS)

    def _match_value(
        self, table: Table, column: Column, cell: list[str], schema_stems: set[str]
    ) -> tuple[list[str], float] | None:
        """Return the question's words for the value whose words are `cell`, and a score."""
        if not any(map(self._is_content_word, cell)) or (column.is_partial and cell[0][0].isdigit()):
            return None
        if len(cell) == 1 and cell[0] not in self._name_words and column.distinct > _MAX_CATEGORY_VALUES:
            # Among many values, a column's name or a word of free text occurs by chance.
            is_free_text = column.kind == "list" and column.distinct > 0.9 * min(table.rows, 1_000)
            is_column_named = extract_stems(column.name) <= extract_stems(" ".join(self._words))
            if stem_word(cell[0]) in schema_stems or (is_free_text and not is_column_named):
                return None
        return self._match_whole_value(cell) or self._match_partial_value(cell, schema_stems)

    def _match_whole_value(self, cell: list[str]) -> tuple[list[str], float] | None:
        sizes = filter(None, (len(cell), len(cell) + 1, len(cell) - 1))
        windows = [self._words[start : start + size] for size in sizes for start in range(len(self._words))]
        if cell in windows:
            return cell, 1.0
        text = " ".join(cell)
        nearest = max(windows, key=lambda window: fuzz.ratio(text, " ".join(window)))
        has_same_digits = re.findall(r"\d+", text) == re.findall(r"\d+", " ".join(nearest))
        has_same_stems = list(map(stem_word, nearest)) == list(map(stem_word, cell))
        is_similar = has_same_stems or (len(text) >= 5 and fuzz.ratio(text, " ".join(nearest)) >= _MIN_SIMILARITY)
        return (nearest, 0.9) if has_same_digits and is_similar and any(map(self._is_content_word, nearest)) else None

    def _match_partial_value(self, cell: list[str], schema_stems: set[str]) -> tuple[list[str], float] | None:
        shared = [
            word
            for word in dict.fromkeys(self._words)
            if word in cell and self._is_content_word(word) and stem_word(word) not in schema_stems
        ]
        is_name = any(word in self._name_words for word in shared) or not self._name_words
        if is_name and len(cell) <= 8 and any(len(word) >= 3 and not word[0].isdigit() for word in shared):
            return shared, 0.4 + 0.4 * len(shared) / len(cell)
        return None


def search_values(
    database: Database, table: Table, words: list[str], columns: Sequence[Column] = ()
) -> Iterator[tuple[Column, str]]:
    """Yield the values that share the start or the end of a word with `words`, the most complete matches first."""
    patterns = {rf"\b{re.escape(w)}\b" if len(w) < 4 and w.isascii() else re.escape(w[:4]) for w in words}
    patterns |= {re.escape(word[-4:]) + r"\b" for word in words if len(word) > 5}
    columns = list(filter(_is_searchable, columns or table.columns))
    if not patterns or not columns:
        return
    selects = []
    for index, column in enumerate(columns):
        cell = f"unnest({column.conversion.expression})" if column.kind == "list" else column.conversion.expression
        cell = column.stored_sql if column.is_partial else cell
        # DISTINCT folds each value once, which is cheaper than folding every cell only if values repeat often.
        distinct = "DISTINCT" if column.distinct < 5_000 else ""
        selects.append(
            f"""(SELECT DISTINCT {index} AS column_index, v
                 FROM (SELECT v, lower(strip_accents(v)) AS folded
                       FROM (SELECT {distinct} ({cell})::VARCHAR AS v FROM {table.source.sql})
                       WHERE strlen(v) <= {_MAX_VALUE_LENGTH})
                 WHERE regexp_matches(folded, $1)
                 ORDER BY length(regexp_replace(folded, $2, '', 'g')) / (length(folded) + 1), v
                 LIMIT {_MAX_CANDIDATES_PER_COLUMN})"""
        )
    whole_words = "|".join(map(re.escape, sorted(set(words), key=lambda word: (-len(word), word))))
    for index, value in database.fetch_rows(" UNION ALL ".join(selects), "|".join(sorted(patterns)), whole_words):
        yield columns[index], value


def _is_searchable(column: Column) -> bool:
    # The text of a whole STRUCT is no value to compare with; its fields are columns of their own.
    is_text_list = column.kind == "list" and "VARCHAR" in column.type and not column.type.startswith("STRUCT")
    return column.kind == "text" or column.is_partial or is_text_list


def _count_text_cells(table: Table) -> int:
    return table.rows * sum(map(_is_searchable, table.columns))


def _extract_schema_stems(tables: Iterable[Table]) -> set[str]:
    names = (name for table in tables for name in (table.source.name, *(column.name for column in table.columns)))
    return extract_stems(" ".join(names))


def _find_name_words(question: str) -> set[str]:
    """Return the words that are quoted, or capitalized inside a sentence."""
    quoted = re.findall(r"""(?<!\w)['"‘“]([^'"’”]+)['"’”](?!\w)""", question)
    return set(split_words(" ".join([*quoted, *re.findall(r"(?<=[\w,] )(?!I\b)[A-Z]\w*", question)])))


def _select_links(matches: list[ValueLink]) -> tuple[ValueLink, ...]:
    match_counts = Counter((link.table, link.column, link.mention) for link in matches)
    selected: list[ValueLink] = []
    for link in sorted(matches, key=lambda link: (-len(link.mention.split()) * link.score, -link.score, link.value)):
        if link.score < 0.9 and match_counts[link.table, link.column, link.mention] > 3:
            continue  # A word that many values share identifies none of them.
        mention = set(link.mention.split())
        is_superseded = any(
            (mention < set(other.mention.split()) and other.score >= link.score)
            or (other.mention == link.mention and other.score > link.score + 0.09)
            for other in selected
        )
        if not is_superseded and sum(other.mention == link.mention for other in selected) < 2:
            selected.append(link)
    return tuple(selected[:MAX_LINKS])
