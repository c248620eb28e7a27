"""An answer as an Arrow row, for the SQL functions and for batch output."""

from typing import Any

import pyarrow as pa

from tabql.core.answer import ANSWER_FIELDS, Answer
from tabql.utils.text import format_json

ANSWER_TYPE = pa.struct([(name, pa.float64() if name == "confidence" else pa.string()) for name in ANSWER_FIELDS])


def build_answer_row(answer: Answer) -> dict[str, Any]:
    value = None if answer.answer is None else format_json(answer.value)
    return answer.to_dict() | {"value": value}
