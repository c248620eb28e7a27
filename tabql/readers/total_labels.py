"""Recognize the cell that labels a row as a total. The label alone never decides that a row is skipped."""

import re
from dataclasses import dataclass
from typing import Literal

from tabql.readers.cells import Row
from tabql.utils.quoting import quote_literal

LabelKind = Literal["exact", "average", "partial", "empty"]
KEY_COLUMN_COUNT = 3
"""The leading columns, in which a total row has its label or leaves cells empty."""
_WORDS = (
    "totals?|sum|summe|gesamt|gesamtsumme|gesamtergebnis|insgesamt|totaal|totale|totalt|summa|suma|итого|合计|总计|合計"
)
_TEXT = r"[^\x1f]"  # Any character of one cell: `build_label_condition` joins the cells with this one.
_PATTERNS: dict[LabelKind, str] = {
    "exact": rf"(grand |overall )?({_WORDS})( general| général)?|(sub[- ]?total|zwischensumme|小计|小計){_TEXT}*",
    "average": "average|mean|avg|durchschnitt|mittelwert",
    "partial": rf"(grand )?({_WORDS})[ :(-]{_TEXT}*|{_TEXT}+ (sub[- ]?)?totals?|all",
}
_PADDING = r"[\s\xa0*=_:.()-]*"
_LABELS = {kind: re.compile(f"(?i){_PADDING}({pattern}){_PADDING}") for kind, pattern in _PATTERNS.items()}
_MAX_LABEL_LENGTH = 200


@dataclass(frozen=True)
class Label:
    column_index: int
    text: str
    kind: LabelKind
    """A "partial" label, such as "North Total", can also be a name, such as "Colgate Total"."""


def find_label(row: Row) -> Label | None:
    first_filled = next((index for index, cell in enumerate(row) if cell.strip()), 0)
    for kind, pattern in _LABELS.items():
        for index, cell in enumerate(row):
            is_allowed = kind == "exact" or index < KEY_COLUMN_COUNT or index == first_filled
            if is_allowed and len(cell) <= _MAX_LABEL_LENGTH and pattern.fullmatch(cell):
                return Label(index, cell, kind)
    return None


def build_label_condition(column_list: str, is_exact: bool = False) -> str:
    """Return a condition that holds if one of the columns has a label."""
    labels = _PATTERNS["exact"] if is_exact else "|".join(_PATTERNS.values())
    pattern = rf"(?i)(^|\x1f){_PADDING}({labels}){_PADDING}($|\x1f)"
    return f"regexp_matches(concat_ws(chr(31), {column_list}), {quote_literal(pattern)})"
