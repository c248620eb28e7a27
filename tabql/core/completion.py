"""A model's output."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Token:
    text: str
    logprob: float
    """Of the sampled token, before temperature."""
    entropy: float
    """Of the whole distribution, divided by log|V|."""
    top_logprobs: tuple[tuple[str, float], ...] = ()
    """The most probable other tokens at this position."""


@dataclass(frozen=True)
class Completion:
    text: str
    tokens: tuple[Token, ...] = ()
    """Empty if the server returns no logprobs."""
    is_truncated: bool = False
    prompt_token_count: int | None = None
    """Set on the first completion of a request only, so that the counts can be summed."""
    completion_token_count: int | None = None

    @property
    def logprob(self) -> float | None:
        """The mean over tokens: STaR's Eq. 3."""
        return sum(token.logprob for token in self.tokens) / len(self.tokens) if self.tokens else None

    @property
    def entropy(self) -> float | None:
        """The mean over tokens: STaR's Eq. 4."""
        return sum(token.entropy for token in self.tokens) / len(self.tokens) if self.tokens else None
