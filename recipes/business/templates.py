"""Load the question templates."""

from functools import cache
from typing import Literal

from pydantic import BaseModel, ConfigDict

from .wording import WORDING_DIRECTORY, load_wording

_DEFAULT_FILTERS = [
    *[""] * 11, *["value"] * 5, *["period"] * 3, "number", "number", "flag", "parent", "parent", "name", "name", "values",
    "negation", "null", "value period", "value period", "value number", "value parent", "period name", "flag value",
]  # fmt: skip


class Turn(BaseModel):
    model_config = ConfigDict(extra="forbid")

    sql: str
    wordings: str
    """One in each line."""


class Template(Turn):
    kind: str
    weight: float = 1
    subject: Literal["any", "event", "named"] = "any"
    """A `named` entity has a label, and an `event` has none."""
    filters: list[str] = _DEFAULT_FILTERS
    """Alternatives for `{rows}`. Each lists kinds of filter, separated by spaces."""
    child_filters: list[str] = [""]
    statistics: list[str] = ["count", "count", "sum", "total", "total", "average"]
    periods: str = ""
    grains: list[str] = ["month", "month", "month", "quarter", "year"]
    counts: list[int] = [2, 3, 3, 4, 5, 5, 10]
    column_counts: list[int] = [2, 2, 3, 3, 4, 5]
    reference: str = ""
    """An equivalent query with no implicit join or analytic form, which checks the compiler."""
    previous: Turn | None = None
    language: str = ""
    """Empty for English."""


@cache
def load_templates() -> list[Template]:
    paths = sorted((WORDING_DIRECTORY / "questions").glob("*.yaml"))
    templates = [Template(**entry) for path in paths for entry in load_wording(f"questions/{path.stem}")]
    for path in sorted((WORDING_DIRECTORY / "languages").glob("*.yaml")):
        for key, wordings in load_wording(f"languages/{path.stem}")["questions"].items():
            entry = load_wording("translated_queries")[key]
            templates.append(Template(kind=f"language_{path.stem}", language=path.stem, wordings=wordings, **entry))
    return templates
