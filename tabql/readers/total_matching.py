"""Decide which candidate rows are totals, by comparing their cells with the sums of the adjacent rows."""

import math
import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace

from tabql.readers.cells import Row, strip_cells
from tabql.readers.total_labels import KEY_COLUMN_COUNT, Label, find_label
from tabql.type_inference.patterns import is_null_marker

_MAX_FAILED_SEARCHES = 50
"""After this many, a candidate is compared only with its own group and the whole table, so time stays linear."""
_MAX_ROUNDS = 4


@dataclass(frozen=True)
class Statistics:
    total: float
    count: int
    minimum: float
    maximum: float

    def merge(self, other: "Statistics") -> "Statistics":
        minimum, maximum = min(self.minimum, other.minimum), max(self.maximum, other.maximum)
        return Statistics(self.total + other.total, self.count + other.count, minimum, maximum)


@dataclass(frozen=True, eq=False)
class Block:
    """Consecutive data rows, or one candidate row."""

    row_count: int
    first_row: Row
    last_row: Row
    statistics: dict[int, Statistics]
    """By column index, for the columns in which the block has a number."""
    label: Label | None = None
    """Only a candidate has one."""

    def merge(self, later: "Block") -> "Block":
        shared = {
            index: item.merge(later.statistics[index])
            for index, item in self.statistics.items()
            if index in later.statistics
        }
        first_row = self.first_row if self.row_count else later.first_row
        last_row = later.last_row if later.row_count else self.last_row
        return Block(self.row_count + later.row_count, first_row, last_row, self.statistics | later.statistics | shared)


_NO_ROWS = Block(0, (), (), {})


@dataclass(frozen=True)
class Totals:
    confirmed: list[Block]
    suspected: list[Block]
    """Rows that add up, but that other evidence contradicts."""


def match_totals(blocks: Sequence[Block]) -> Totals:
    """Totals may follow their groups or precede them."""
    reverse = [replace(block, first_row=block.last_row, last_row=block.first_row) for block in reversed(blocks)]
    following, preceding = _match_consistently(blocks), _match_consistently(reverse)
    if len(preceding.confirmed) > len(following.confirmed):
        return Totals(preceding.confirmed[::-1], preceding.suspected)
    return following


def _match_consistently(blocks: Sequence[Block]) -> Totals:
    """Confirm a label only if all its rows add up, since in a large table some rows add up by chance."""
    label_counts = Counter(block.label for block in blocks)
    data_labels: set[Label | None] = set()
    suspected: list[Block] = []
    for _ in range(_MAX_ROUNDS):
        group_sizes = _match_groups(blocks, data_labels)
        match_counts = Counter(block.label for block in group_sizes)
        has_real_group = any(size > 1 for size in group_sizes.values())
        rejected = [
            block
            for block in group_sizes
            if not has_real_group
            or match_counts[block.label] < label_counts[block.label]
            or not _is_conclusive(block, len(group_sizes), block in (blocks[0], blocks[-1]))
        ]
        if not rejected:
            return Totals([block for block in blocks if block in group_sizes], suspected)
        suspected += [
            block
            for block in rejected
            if group_sizes[block] > 1 and 2 * match_counts[block.label] >= label_counts[block.label]
        ]
        data_labels |= {block.label for block in rejected}
    return Totals([], suspected)


def _match_groups(blocks: Sequence[Block], data_labels: Container[Label | None]) -> dict[Block, int]:
    """Return each candidate that totals the rows before it, with the number of those rows."""
    group_sizes: dict[Block, int] = {}
    closed_groups: list[Block] = []
    open_group = table = _NO_ROWS
    failure_count = 0
    for index, block in enumerate(blocks):
        if block.label and block.label not in data_labels and not _is_rating(blocks, index):
            groups = _list_groups(open_group, closed_groups, table, failure_count < _MAX_FAILED_SEARCHES)
            match = next((item for item in groups if _is_total(block, item[1])), None)
            if match:
                start, group = match
                closed_groups[start:], open_group = [group], _NO_ROWS
                group_sizes[block] = group.row_count
                continue
            failure_count += 1
            if block.label.kind == "exact":  # One outdated total must not spoil the sums of the next group.
                closed_groups.append(open_group)
                open_group = _NO_ROWS
                continue
        open_group, table = open_group.merge(block), table.merge(block)
    first = blocks[0]
    if first.label and first.label.kind == "exact" and first.label not in data_labels and _is_total(first, table):
        group_sizes[first] = table.row_count  # A grand total above subtotals that follow their groups.
    return group_sizes


def _is_rating(blocks: Sequence[Block], index: int) -> bool:
    """The label "Average" is taken for a rating, unless its row has an empty cell or is next to a total."""
    label, neighbors = blocks[index].label, blocks[max(0, index - 1) : index + 2]
    assert label
    is_beside_total = any(block.label and block.label.kind == "exact" for block in neighbors)
    return label.kind == "average" and all(blocks[index].first_row) and not is_beside_total


def _list_groups(
    open_group: Block, closed_groups: list[Block], table: Block, is_exhaustive: bool
) -> Iterator[tuple[int, Block]]:
    """Yield the ranges that a total can cover, smallest first, each with the index of its first closed group."""
    group = open_group
    yield len(closed_groups), group
    for index in reversed(range(1, len(closed_groups) if is_exhaustive else 0)):
        group = closed_groups[index].merge(group)
        yield index, group
    yield 0, table


def _is_total(candidate: Block, group: Block) -> bool:
    """Whether a number of `candidate` aggregates `group`, and none of its other cells contradicts that."""
    label, row = candidate.label, strip_cells(candidate.first_row)
    assert label
    if not group.row_count:
        return False
    neighbor = strip_cells(group.last_row)
    has_gap = any(neighbor[index] and not cell for index, cell in enumerate(row[:KEY_COLUMN_COUNT]))
    is_average = label.kind == "average"
    allows_rates = group.row_count > 1 and label.kind != "empty" and (label.kind != "partial" or has_gap)
    has_aggregate = False
    for index, cell in enumerate(row):
        if index == label.column_index or is_null_marker(cell):
            continue
        own, others = candidate.statistics.get(index), group.statistics.get(index)
        if not (own and others):
            is_consistent = cell == neighbor[index] or bool(find_label([cell])) or _is_free_text(label, row, index)
        elif _is_aggregate(own.total, cell, others, is_average):
            is_consistent, has_aggregate = True, has_aggregate or own.total != 0
        else:
            is_key = cell == neighbor[index] and index < label.column_index
            is_rate = others.minimum <= own.total <= others.maximum or own.total == group.row_count
            is_consistent = is_key or (allows_rates and is_rate)
        if not is_consistent:
            return False
    return has_aggregate


def _is_aggregate(value: float, cell: str, others: Statistics, is_average: bool) -> bool:
    decimals = re.search(r"[.,](\d\d?)\D*$", cell)
    precision = 10.0 ** -len(decimals[1]) if decimals else float(is_average)
    if is_average:
        return math.isclose(value, others.total / others.count, rel_tol=1e-9, abs_tol=precision / 2)
    # The rows may have been rounded after they were summed.
    tolerance = min(precision * math.sqrt(others.count - 1), abs(value) / 200)
    return math.isclose(value, others.total, rel_tol=1e-12, abs_tol=tolerance)


def _is_free_text(label: Label, row: Row, index: int) -> bool:
    """Whether the cell is the row's only text, and may be a label that `find_label` does not know."""
    return label.kind == "empty" and _list_texts(row) == [row[index]]


def _is_conclusive(block: Block, match_count: int, is_at_edge: bool) -> bool:
    """A row with no label may be data with a missing key. It takes repetition, or numbers alone at an edge."""
    assert block.label
    return block.label.kind != "empty" or match_count > 1 or (is_at_edge and not _list_texts(block.first_row))


def _list_texts(row: Row) -> list[str]:
    return [cell for cell in strip_cells(row) if cell and not re.search(r"\d", cell)]
