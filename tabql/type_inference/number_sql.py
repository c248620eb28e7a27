"""Build the shortest SQL that converts a column's number formats exactly, and rejects any other format."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from tabql.type_inference.number_formats import GROUPING_SPACES, MINUS_SIGNS, NEGATIVE_PATTERN, NumberFormat
from tabql.type_inference.patterns import TextColumn
from tabql.utils.quoting import quote_literal

MAX_DECIMAL_SCALE = 8
"""Longer fractions are floating-point output, and as DECIMAL their products would overflow."""
_FIRST_NUMBER = f"[.,]?[0-9]([0-9.,{GROUPING_SPACES}]*[0-9])?([eE][-+]?[0-9]+)?"


def choose_number_type(scale: int, has_exponent: bool = False) -> str:
    if has_exponent or scale > MAX_DECIMAL_SCALE:
        return "DOUBLE"
    # Up to a width of 18, DuckDB multiplies in 64 bits and overflows. At 38, it rounds to combine two scales.
    return f"DECIMAL(28,{scale})" if scale else "BIGINT"


def choose_format_type(formats: Sequence[NumberFormat], decimal_mark: str) -> str:
    scale = max(item.count_decimals(decimal_mark) for item in formats)
    return choose_number_type(scale, any(item.has_exponent for item in formats))


def build_number_sql(
    column: TextColumn,
    formats: Sequence[NumberFormat],
    decimal_mark: str,
    multipliers: Mapping[str, int],
    is_partial: bool,
) -> str:
    """`multipliers` maps each scale word that occurs, in lower case, to its value."""
    type_, text = choose_format_type(formats, decimal_mark), column.text_sql
    plain_text = _build_translation(text, formats, decimal_mark)
    # A cast to any other type would round a later value that has more decimals.
    if plain_text == text and type_ == "DOUBLE" and not is_partial:
        return f"CAST({column.non_null_sql} AS DOUBLE)"
    if plain_text:
        value = f"CAST({plain_text} AS {type_})"
    else:
        value = f"CAST({_build_extraction(text, decimal_mark)} AS {type_})"
        if any(re.search(NEGATIVE_PATTERN, item.values.pattern) for item in formats):
            value += f" * {_build_sign(text)}"
    if multipliers:
        cases = " ".join(f"WHEN {quote_literal(word)} THEN {factor}" for word, factor in multipliers.items())
        value += f" * CASE regexp_extract(lower({text}), '([a-z]+)[ )]*$', 1) {cases} ELSE 1 END"
    condition = f"regexp_full_match({text}, {quote_literal(_build_pattern(formats, decimal_mark, type_))})"
    return column.build_checked_sql(condition, value, "number", is_partial)


def build_lenient_number_sql(text: str, decimal_mark: str) -> str:
    """Return SQL for the first number in `text`, as DOUBLE, or NULL if it has none."""
    return f"TRY_CAST({_build_extraction(text, decimal_mark)} AS DOUBLE) * {_build_sign(text)}"


def _build_extraction(text: str, decimal_mark: str) -> str:
    first_number = f"regexp_extract({text}, {quote_literal(_FIRST_NUMBER)})"
    digits = f"regexp_replace({first_number}, {quote_literal(f'[^-+eE0-9{decimal_mark}]')}, '', 'g')"
    return digits if decimal_mark == "." else f"replace({digits}, ',', '.')"


def _build_sign(text: str) -> str:
    return f"CASE WHEN regexp_matches({text}, {quote_literal(NEGATIVE_PATTERN)}) THEN -1 ELSE 1 END"


def _build_translation(text: str, formats: Sequence[NumberFormat], decimal_mark: str) -> str | None:
    """Return SQL that gives a plain number by replacing and deleting single characters, if that is enough."""
    patterns = [item.values.pattern for item in formats]
    if decimal_mark == "." and all(re.fullmatch(r"[-+]?9*\.?9+([eE][-+]?9+)?", pattern) for pattern in patterns):
        return text
    mapping = dict.fromkeys(sorted(set("".join(patterns)) - {"9"}), "")
    mapping |= {character: "-" for character in MINUS_SIGNS + "(" if character in mapping}
    mapping |= {decimal_mark: "."} if decimal_mark in mapping else {}
    translated = (pattern.translate(str.maketrans(mapping)) for pattern in patterns)
    is_enough = all(re.fullmatch(r"-?9*\.?9+", pattern) for pattern in translated)
    if not is_enough or any(item.has_exponent or decimal_mark in item.prefix for item in formats):
        return None
    changed = sorted((old for old, new in mapping.items() if old != new), key=lambda old: not mapping[old])
    if not changed:
        return text
    old, new = "".join(changed), "".join(map(mapping.__getitem__, changed))
    return f"{'replace' if len(old) == 1 else 'translate'}({text}, {quote_literal(old)}, {quote_literal(new)})"


def _build_pattern(formats: Sequence[NumberFormat], decimal_mark: str, type_: str) -> str:
    """Match any number that `type_` holds exactly, with only the prefixes, separators and suffixes of `formats`."""
    prefixes_by_suffix, suffixes_by_prefix = defaultdict(set), defaultdict(set)
    for item in formats:
        suffix = re.sub("9+", lambda run: rf"\d{{1,{len(run[0])}}}", _escape_pattern(item.suffix))
        prefixes_by_suffix[suffix].add(_escape_pattern(item.prefix))
    for suffix, prefixes in prefixes_by_suffix.items():
        suffixes_by_prefix[_join_alternatives(prefixes)].add(suffix)
    digits = _build_digits_pattern(formats, decimal_mark, type_)
    return "|".join(
        prefix + digits + _join_alternatives(suffixes) for prefix, suffixes in sorted(suffixes_by_prefix.items())
    )


def _build_digits_pattern(formats: Sequence[NumberFormat], decimal_mark: str, type_: str) -> str:
    integer_parts = {item.digits.partition(decimal_mark)[0] for item in formats}
    alternatives = [r"\d{1,18}"]
    if separators := sorted(set("".join(integer_parts)) - {"9"}):
        separator = _escape_pattern(separators[0]) if len(separators) == 1 else f"[{''.join(separators)}]"
        alternatives.append(rf"[1-9]\d{{0,2}}({separator}\d{{3}}){{1,5}}")
    if any(",99," in part for part in integer_parts):
        alternatives.append(r"[1-9]\d?(,\d\d){1,6},\d{3}")
    integer = alternatives[0] if len(alternatives) == 1 else f"({'|'.join(alternatives)})"
    scale = max(item.count_decimals(decimal_mark) for item in formats)
    if not scale:
        return integer
    fraction = _escape_pattern(decimal_mark) + (r"\d+" if type_ == "DOUBLE" else rf"\d{{1,{scale}}}")
    return f"({integer}({fraction})?|{fraction})" if "" in integer_parts else f"{integer}({fraction})?"


def _join_alternatives(patterns: Collection[str]) -> str:
    non_empty = sorted(set(patterns) - {""})
    joined = "|".join(non_empty)
    if len(patterns) == 1:
        return joined
    return (joined if len(joined) == 1 else f"({joined})") + ("?" if "" in patterns else "")


def _escape_pattern(text: str) -> str:
    """Unlike re.escape, leave spaces and hyphens readable."""
    return re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", text)
