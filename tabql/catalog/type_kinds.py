"""Group DuckDB's types into the kinds that prompts show."""

import re

_KIND_PATTERNS = {
    r".*\]": "list",
    r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER": "integer",
    r"FLOAT|DOUBLE|DECIMAL.*": "number",
    r"VARCHAR|ENUM.*|UUID": "text",
    r"BOOLEAN": "boolean",
    r"DATE": "date",
    r"TIMESTAMP.*": "timestamp",
    r"TIME.*": "time",
}


def get_type_kind(type_: str) -> str:
    return next((kind for pattern, kind in _KIND_PATTERNS.items() if re.fullmatch(pattern, type_)), "other")
