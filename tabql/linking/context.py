"""One question with everything that generation and scoring know about it."""

from dataclasses import dataclass

from tabql.core.schema import Schema
from tabql.database.connection import Database
from tabql.linking.value_linker import ValueLink


@dataclass(frozen=True)
class Example:
    question: str
    sql: str


@dataclass(frozen=True)
class Context:
    question: str
    database: Database
    schema: Schema
    """Every column. Queries are compiled against it."""
    pruned_schema: Schema
    """The columns that prompts show."""
    links: tuple[ValueLink, ...] = ()
    examples: tuple[Example, ...] = ()
    rejected: frozenset[str] = frozenset()
    """Queries that the user marked wrong for this question."""
    send_values: bool = True
    """Whether prompts may contain cell values."""
    previous: Example | None = None
    """The question that this one follows up on, with its query."""
    instructions: tuple[str, ...] = ()
    """Notes for this question only."""
    is_detailed: bool = False
    """Whether prompts spend more tokens on values, ranges and examples."""

    @property
    def stated_question(self) -> str:
        """The question, followed by the previous turn and its own instructions."""
        earlier = (self.previous.question, self.previous.sql) if self.previous else ()
        return " ".join((self.question, *earlier, *self.instructions))

    @property
    def stated_text(self) -> str:
        """All the text that a query may take its columns and literals from."""
        return " ".join((self.stated_question, *self.schema.instructions))
