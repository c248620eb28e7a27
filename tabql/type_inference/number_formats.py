"""Parse the format of a number that is stored as text: its sign, currency, separators and suffix."""

import re
from dataclasses import dataclass

from tabql.type_inference.patterns import ValuePattern

GROUPING_SPACES = " '’\u00a0\u202f"
"""The thousands separators that are never a decimal mark."""
MINUS_SIGNS = "-−–"
NEGATIVE_PATTERN = f"^[^0-9]*[{MINUS_SIGNS}(]|[0-9] ?-$"  # Ledgers put the minus sign last.
_NUMBER = re.compile(
    rf"(?P<open>\()?[{MINUS_SIGNS}+]?(?P<currency>[A-Z]{{0,2}}[$€£¥₹₩]|[A-Z]{{3}}(?= ))?\s?"
    rf"(?:(?P<inner>\()|[{MINUS_SIGNS}])?"
    rf"(?P<digits>[.,]?9(?:[9.,{GROUPING_SPACES}]*9)?)(?P<exponent>[eE](?:-999|[-+]?99?))?"
    r"\s?(?P<unit>[^\d()\x00-\x1f]{0,12}?)(?(open)\))(?(inner)\))(?P<percent>%)?"
)
# By decimal mark. Eighteen digits fit a BIGINT. The second form is the Indian grouping, 12,34,567.
_VALID_DIGITS = {
    ".": rf"(9{{1,3}}([,{GROUPING_SPACES}]999){{1,5}}|99?(,99){{1,6}},999|0?9{{0,18}})([.]9+)?",
    ",": rf"(9{{1,3}}([.{GROUPING_SPACES}]999){{1,5}}|0?9{{0,18}})(,9+)?",
}


@dataclass(frozen=True)
class NumberFormat:
    values: ValuePattern
    prefix: str
    """All the text before `digits`."""
    digits: str
    """With every digit as 9."""
    suffix: str
    """All the text after `digits`."""
    currency: str
    unit: str
    """The unit, scale word or percent sign in `suffix`."""
    has_exponent: bool

    def is_valid(self, decimal_mark: str) -> bool:
        digits = re.sub("^9", "0", self.digits) if self.values.is_fraction else self.digits
        return bool(re.fullmatch(_VALID_DIGITS[decimal_mark], digits))

    def count_decimals(self, decimal_mark: str) -> int:
        return len(self.digits.partition(decimal_mark)[2])


def parse_number_format(values: ValuePattern) -> NumberFormat | None:
    match = _NUMBER.fullmatch(values.pattern)
    if not match:
        return None
    return NumberFormat(
        values,
        values.pattern[: match.start("digits")],
        match["digits"],
        values.pattern[match.end("digits") :],
        match["currency"] or "",
        (match["unit"] + (match["percent"] or "")).strip(),
        bool(match["exponent"]),
    )
