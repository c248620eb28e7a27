"""One question with its options."""

from dataclasses import dataclass

from tabql.core.settings import Settings
from tabql.database.connection import Database
from tabql.linking.context import Example
from tabql.semantics.model import SemanticModel


@dataclass(frozen=True)
class QuestionRequest:
    question: str
    database: Database
    semantic_model: SemanticModel
    """Its `sources` are the question's tables."""
    settings: Settings
    previous: Example | None = None
    """The question that this one follows up on, with its query."""
    instructions: tuple[str, ...] = ()

    @property
    def full_question(self) -> str:
        """A text that identifies a follow-up too, for the history and for lessons."""
        return f"{self.previous.question} {self.question}" if self.previous else self.question
