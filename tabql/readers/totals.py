"""Skip the total and subtotal rows of a delimited file, and report those that may be totals but do not add up."""

import math
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tabql.database.connection import Database
from tabql.readers.cells import Row, format_row, format_rows, strip_cells
from tabql.readers.row_filter import RowFilter
from tabql.readers.total_labels import KEY_COLUMN_COUNT, Label, build_label_condition, find_label
from tabql.readers.total_matching import Block, Statistics, Totals, match_totals
from tabql.type_inference.number_sql import build_lenient_number_sql
from tabql.utils.quoting import quote_identifier, quote_literal

MAX_CANDIDATES = 20_000
_SAMPLE_ROWS = 50
_MAX_LISTED_LABELS = 8
_DECIMAL_COMMA = re.compile(r"\d,\d|\d\.\d{3}")


def skip_totals(database: Database, rows: RowFilter) -> RowFilter:
    measures = _find_measure_columns(rows.fetch_rows(database, _SAMPLE_ROWS))
    if not measures:
        return rows
    key_indexes = [index for index in range(len(rows.names))[:KEY_COLUMN_COUNT] if not index or index not in measures]
    null_tests = [f"{quote_identifier(rows.names[index])} IS NULL" for index in key_indexes]
    label_tests = [build_label_condition(rows.column_list, is_exact) for is_exact in (False, True)]
    row_count, label_count, exact_count, *null_counts = rows.count_rows(database, "true", *label_tests, *null_tests)
    # If too many rows have a label, only those with an exact one are candidates.
    tests = [
        test for test, count in zip(label_tests, (label_count, exact_count), strict=True) if 0 < count <= MAX_CANDIDATES
    ][:1]
    # An empty key can mark a total only if at most every second row has it.
    sparse_keys = {
        index: test
        for index, test, count in zip(key_indexes, null_tests, null_counts, strict=True)
        if 0 < count <= min(row_count / 2, MAX_CANDIDATES)
    }
    totals = Totals([], [])
    if tests or sparse_keys:
        totals = _find_totals(database, rows, " OR ".join([*tests, *sparse_keys.values()]), measures, list(sparse_keys))
    if totals.confirmed:
        listed = format_rows([block.first_row for block in totals.confirmed])
        rows = rows.skip_rows(
            _choose_condition(database, rows, totals.confirmed),
            f"skipped totals of other rows: {listed}",
            f"Rows that total other rows were skipped: {listed}.",
        )
    if totals.suspected:
        return _add_warning(rows, totals.suspected[0].first_row)
    skipped_label_count = sum(bool(find_label(block.first_row)) for block in totals.confirmed)
    return _report_remaining_labels(database, rows, measures) if label_count > skipped_label_count else rows


def _find_measure_columns(sample: Sequence[Row]) -> list[int]:
    """Return the indexes of the columns in which most cells have a digit."""
    columns = ([cell for cell in column if cell.strip()] for column in zip(*sample, strict=True))
    return [
        index
        for index, cells in enumerate(columns)
        if 2 * sum(bool(re.search(r"\d", cell)) for cell in cells) > len(cells)
    ]


def _find_totals(
    database: Database, rows: RowFilter, is_candidate: str, measures: list[int], key_indexes: list[int]
) -> Totals:
    """The decimal mark is not known yet, so a decimal comma is tried if a point leaves candidates unmatched."""
    blocks = _fetch_blocks(database, rows, is_candidate, measures, key_indexes, ".")
    totals = match_totals(blocks)
    cells = (block.last_row[index] for block in blocks for index in measures)
    if len(totals.confirmed) == sum(bool(block.label) for block in blocks) or not any(
        map(_DECIMAL_COMMA.search, cells)
    ):
        return totals
    with_comma = match_totals(_fetch_blocks(database, rows, is_candidate, measures, key_indexes, ","))
    return max(totals, with_comma, key=lambda item: len(item.confirmed))


def _fetch_blocks(
    database: Database, rows: RowFilter, is_candidate: str, measures: list[int], key_indexes: list[int], mark: str
) -> list[Block]:
    """Aggregate the rows between the candidates in one scan."""
    numbers = ", ".join(
        f"{build_lenient_number_sql(quote_identifier(rows.names[index]), mark)} AS v{index}" for index in measures
    )
    aggregates = ", ".join(f"[sum(v{index}), count(v{index}), min(v{index}), max(v{index})]" for index in measures)
    records = database.fetch_rows(
        f"""SELECT is_candidate, count(*), arg_min(cells, position), arg_max(cells, position), {aggregates}
            FROM (SELECT *, row_number() OVER () AS position,
                         count_if(is_candidate) OVER (ROWS UNBOUNDED PRECEDING) AS segment
                  FROM (SELECT {is_candidate} AS is_candidate, [{rows.column_list}] AS cells, {numbers}
                        FROM {rows.sql}))
            GROUP BY segment, is_candidate ORDER BY min(position)"""
    )
    blocks = []
    for is_candidate_row, row_count, first_cells, last_cells, *values in records:
        first_row, last_row = ([cell or "" for cell in cells] for cells in (first_cells, last_cells))
        statistics = {index: Statistics(*item) for index, item in zip(measures, values, strict=True) if item[1]}
        empty_keys = (Label(index, "", "empty") for index in key_indexes if not first_row[index])
        label = (find_label(first_row) or next(empty_keys, None)) if is_candidate_row else None
        blocks.append(Block(row_count, first_row, last_row, statistics, label))
    return blocks


def _choose_condition(database: Database, rows: RowFilter, totals: list[Block]) -> str:
    """Return the most readable condition that holds for `totals` and for no other row."""
    labels_by_column: dict[int, set[str]] = {}
    for label in filter(None, (block.label for block in totals)):
        labels_by_column.setdefault(label.column_index, set()).add(label.text)
    by_label = " OR ".join(
        test
        for index, texts in sorted(labels_by_column.items())
        for test in _build_label_tests(quote_identifier(rows.names[index]), texts)
    )
    if rows.count_rows(database, by_label) == [len(totals)]:
        return by_label
    return rows.build_row_condition(block.first_row for block in totals)


def _build_label_tests(column: str, texts: set[str]) -> Iterator[str]:
    if "" in texts:
        yield f"{column} IS NULL"
    labels = sorted(texts - {""})
    if len(labels) > _MAX_LISTED_LABELS:
        suffix = os.path.commonprefix([label[::-1] for label in labels])[::-1]
        if prefix := os.path.commonprefix(labels):
            yield f"(starts_with({column}, {quote_literal(prefix)}) AND ends_with({column}, {quote_literal(suffix)}))"
            return
        if suffix:
            yield f"ends_with({column}, {quote_literal(suffix)})"
            return
    if labels:
        yield f"{column} IN {quote_literal(tuple(labels))}"


def _report_remaining_labels(database: Database, rows: RowFilter, measures: list[int]) -> RowFilter:
    """Warn about a labelled row that is shaped like a total. Total is also a company, and a category."""
    rows_by_label: dict[Label, list[Row]] = {}
    for is_exact in (True, False):
        for row in rows.fetch_rows(database, _SAMPLE_ROWS, 0, build_label_condition(rows.column_list, is_exact)):
            if (label := find_label(row)) and any(re.search(r"\d", cell) for cell in row):
                rows_by_label.setdefault(label, []).append(row)
    for label, labelled_rows in rows_by_label.items():
        if all(_has_total_shape(strip_cells(row), label, measures) for row in labelled_rows):
            return _add_warning(rows, labelled_rows[0])
    examples = {label.column_index: labelled_rows[0] for label, labelled_rows in reversed(rows_by_label.items())}
    for column_index, example in examples.items():
        if _doubles_the_sum(database, rows, column_index, measures):
            return _add_warning(rows, example)
    if label := next((label for label in rows_by_label if label.kind == "exact"), None):
        note = f"Rows with {label.text.strip()!r} in {rows.names[label.column_index]!r} were counted as data."
        return replace(rows, notes=(*rows.notes, note), answer_notes=(*rows.answer_notes, note))
    return rows


def _has_total_shape(row: Row, label: Label, measures: list[int]) -> bool:
    texts = [cell for index, cell in enumerate(row) if index != label.column_index and index not in measures]
    has_gap = any(not cell for index, cell in enumerate(row[:KEY_COLUMN_COUNT]) if not index or index not in measures)
    return has_gap or (label.kind == "exact" and not any(texts))


def _doubles_the_sum(database: Database, rows: RowFilter, column_index: int, measures: list[int]) -> bool:
    """Whether several labelled rows sum to about as much as all others, as outdated or unsorted subtotals do."""
    is_labelled = build_label_condition(quote_identifier(rows.names[column_index]))
    numbers = (build_lenient_number_sql(quote_identifier(rows.names[index]), ".") for index in measures)
    sums = database.fetch_rows(
        f"""SELECT count(*), {", ".join(f"coalesce(sum({number}), 0)" for number in numbers)}
            FROM {rows.sql} GROUP BY {is_labelled}"""
    )
    if len(sums) < 2 or min(item[0] for item in sums) < 2:
        return False
    return any(
        left and math.isclose(left, right, rel_tol=0.1) for left, right in zip(sums[0][1:], sums[1][1:], strict=True)
    )


def _add_warning(rows: RowFilter, row: Row) -> RowFilter:
    warning = (
        f"The row {format_row(row)} looks like a total, but the other rows don't confirm it, so it was counted as data."
    )
    return replace(rows, warning=warning)
