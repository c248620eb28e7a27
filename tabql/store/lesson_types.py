"""The lessons: everything that a user can teach."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from tabql.utils.hashing import compute_hash
from tabql.utils.quoting import fold_identifier

IN_MEMORY_PREFIX = ":memory:"
MAX_INSTRUCTION_LENGTH = 500
DefinitionKind = Literal["term", "metric"]


@dataclass(frozen=True)
class TableId:
    """Identifies a table across connections and processes."""

    location: str
    """The path or URL of its data file or database, `IN_MEMORY_PREFIX` and a connection id, or empty if unbound."""
    schema: str
    """Empty for a data file, and for an unbound table that was named without a schema."""
    name: str
    """Empty for every table of the schema."""

    @cached_property
    def key(self) -> tuple[str, str, str]:
        """Equal for the same table. A data file is identified by its location alone."""
        return self.location, fold_identifier(self.schema), "" if self.is_data_file else fold_identifier(self.name)

    @property
    def is_data_file(self) -> bool:
        return bool(self.location) and not self.schema

    @property
    def is_in_memory(self) -> bool:
        return self.location.startswith(IN_MEMORY_PREFIX)


def normalize_question(text: str) -> str:
    return " ".join(text.casefold().split()).rstrip("?.! ")


@dataclass(frozen=True)
class _Lesson:
    __pydantic_config__ = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    tables: tuple[TableId, ...]
    """The lesson applies only to a question that can read all of them."""
    text: str
    """What the lesson is about, as `teach list` shows it and `teach forget` takes it."""

    @property
    def location(self) -> str:
        return self.tables[0].location

    @property
    def key(self) -> str:
        """A lesson replaces one with the same key."""
        return json.dumps([type(self).__name__, *self._get_key_parts()])

    @cached_property
    def digest(self) -> str:
        """A hash of its content, which is the same in every copy of the data."""
        return compute_hash(vars(self) | {"tables": [(table.schema, table.name) for table in self.tables]})

    def _get_key_parts(self) -> list[object]:
        return [sorted(table.key for table in self.tables), normalize_question(self.text)]


@dataclass(frozen=True)
class Definition(_Lesson):
    """`text` names a formula on each row of the first table (a term), or an aggregate of its rows (a metric)."""

    sql: str
    kind: DefinitionKind = "term"
    filter: str | None = None
    """A condition on the rows that a metric aggregates."""
    description: str | None = None
    synonyms: tuple[str, ...] = ()

    def _get_key_parts(self) -> list[object]:
        return [[self.tables[0].key], normalize_question(self.text)]


@dataclass(frozen=True)
class VerifiedQuery(_Lesson):
    """`text` is a question, and `sql` answers it."""

    sql: str
    is_logical: bool = False
    """`sql` is logical SQL, and not plain SQL over the stored columns."""
    kind: Literal["verified"] = "verified"


@dataclass(frozen=True)
class RejectedQuery(_Lesson):
    """`text` is a question, and `sql` a logical query that was marked wrong for it."""

    sql: str
    kind: Literal["wrong"] = "wrong"

    def _get_key_parts(self) -> list[object]:
        return [*super()._get_key_parts(), self.sql]


@dataclass(frozen=True)
class Description(_Lesson):
    """`text` is the header of a column, or empty for the table itself."""

    description: str | None = None
    synonyms: tuple[str, ...] = ()
    kind: Literal["description"] = "description"


@dataclass(frozen=True)
class ColumnUnit(_Lesson):
    """`text` is the header of a column whose values are in `unit`. Answers use `answer_unit`, if it is set."""

    unit: str
    answer_unit: str | None = None
    factor: float = 1
    """The number of `unit` in one `answer_unit`."""
    kind: Literal["unit"] = "unit"


@dataclass(frozen=True)
class DefaultFilter(_Lesson):
    """`text` is a condition. A table has at most one."""

    kind: Literal["filter"] = "filter"

    def _get_key_parts(self) -> list[object]:
        return [[self.tables[0].key]]


@dataclass(frozen=True)
class Relationship(_Lesson):
    """`columns` of the first table reference `keys` of the last. `text` is the condition, for display."""

    columns: tuple[str, ...]
    keys: tuple[str, ...]
    kind: Literal["relationship"] = "relationship"

    def _get_key_parts(self) -> list[object]:
        return [[self.tables[0].key], sorted(map(fold_identifier, self.columns))]


@dataclass(frozen=True)
class Instruction(_Lesson):
    """`text` is shown to the model with every question about the table."""

    kind: Literal["instruction"] = "instruction"


Lesson = Annotated[
    Definition | VerifiedQuery | RejectedQuery | Description | ColumnUnit | DefaultFilter | Relationship | Instruction,
    Field(discriminator="kind"),
]
