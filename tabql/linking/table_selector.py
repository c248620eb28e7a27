"""Select the tables that a prompt shows, if the whole schema does not fit."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from tabql.catalog.join_graph import connect_tables
from tabql.core.schema import Metric, Schema, Table
from tabql.linking.value_linker import ValueLink
from tabql.utils.text import compute_name_similarity, extract_stems

MAX_RELEVANT_TABLES = 6
_MAX_TABLES_WITH_BRIDGES = 10
_MAX_PATH_LENGTH = 4
_TABLE_NAME_WEIGHT = 3.0
_COMMENT_WEIGHT = 0.5
_VALUE_WEIGHT = 2.0
_COVERED_STEM_WEIGHT = 0.3
"""Of a stem that a selected table already matches as well, so that other parts of the question get a table too."""

StemWeights = dict[str, float]


def select_tables(
    schema: Schema, question: str, links: Sequence[ValueLink], example_sqls: Sequence[str] = ()
) -> set[str]:
    """Return the aliases of the tables that match the question's rarest words and values, with their bridge tables."""
    if len(schema.tables) <= MAX_RELEVANT_TABLES:
        return set(schema.tables_by_alias)
    question_stems = extract_stems(question)
    weights = {table.alias: _weigh_stems(table, question_stems) for table in schema.tables}
    for link in links:
        for stem in extract_stems(link.mention):
            weights[link.table][stem] = max(weights[link.table].get(stem, 0), _VALUE_WEIGHT * link.score**2)
    sqls = " ".join([*_iter_metric_sqls(schema, question_stems), *example_sqls])
    required = [alias for alias in dict.fromkeys(re.findall(r"\w+", sqls)) if alias in schema.tables_by_alias]
    selected = _extend_selection(schema, required, weights)
    return connect_tables(schema.joins, selected, _MAX_PATH_LENGTH, _MAX_TABLES_WITH_BRIDGES)


def _weigh_stems(table: Table, question_stems: set[str]) -> StemWeights:
    texts = [(table.comment, 1.0), (table.description, 1.0)]
    for column in table.columns:
        texts += [(name, 1.0) for name in (column.name, *column.synonyms)]
        texts += [(column.comment, _COMMENT_WEIGHT), (column.description, _COMMENT_WEIGHT)]
    weights: StemWeights = {}
    for text, weight in texts:
        for stem in extract_stems(text or "") & question_stems:
            weights[stem] = max(weights.get(stem, 0), weight)
    name_stems = extract_stems(table.alias)
    for stem in question_stems:
        if similarity := compute_name_similarity(table.alias, [stem]):
            # An abbreviated name counts for less, and so does a name whose other words are not in the question.
            weight = (stem in name_stems) + _TABLE_NAME_WEIGHT * similarity**2 * (1 if stem in name_stems else 0.5)
            weights[stem] = max(weights.get(stem, 0), weight)
    return weights


def _iter_metric_sqls(schema: Schema, question_stems: set[str]) -> Iterable[str]:
    """Yield the table and the definition of each metric that the question names."""

    def is_named(metric: Metric) -> bool:
        return any(set() < extract_stems(name) <= question_stems for name in (metric.name, *metric.synonyms))

    for metric in filter(is_named, schema.metrics):
        yield from (metric.table, metric.expression, metric.filter or "")


def _extend_selection(schema: Schema, selected: list[str], weights: dict[str, StemWeights]) -> list[str]:
    """Add tables greedily. Ties go to a neighbor of a selected table, then to the table with the most joins."""
    table_counts = Counter(stem for stems in weights.values() for stem in stems)
    neighbors = defaultdict(set)
    for join in schema.joins:
        neighbors[join.table].add(join.target)
        neighbors[join.target].add(join.table)

    def score_table(alias: str) -> tuple[float, bool, int]:
        score = 0.0
        for stem, weight in weights[alias].items():
            is_covered = any(weights[other].get(stem, 0) >= weight for other in selected)
            rarity = math.log(1 + len(weights) / table_counts[stem])
            score += weight * rarity * (_COVERED_STEM_WEIGHT if is_covered else 1)
        return score, not neighbors[alias].isdisjoint(selected), len(neighbors[alias])

    while len(selected) < MAX_RELEVANT_TABLES:
        selected.append(max((alias for alias in weights if alias not in selected), key=score_table))
    return selected
