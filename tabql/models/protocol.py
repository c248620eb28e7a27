"""The interface between the pipeline and a model backend."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from tabql.core.cancellation import CancellationToken
from tabql.core.completion import Completion, Token
from tabql.utils.hashing import compute_hash

TOP_LOGPROBS = 20
KEPT_TOP_LOGPROBS = 3


@dataclass(frozen=True)
class Request:
    messages: tuple[dict[str, str], ...]
    max_tokens: int
    n: int = 1
    temperature: float = 0.0
    top_p: float = 1.0
    seed: int = 0
    stop: tuple[str, ...] = ()
    prefill: str = ""
    """The start of the reply, for models with `supports_prefill`. It is not repeated in the completion."""
    json_schema: dict[str, Any] | None = None
    """Constrains the output, if the backend supports that."""
    think: bool = False
    """Enables the reasoning mode of the model's chat template."""
    use_adapter: bool = False
    """Applies the built-in adapter, which was trained only on the SQL prompt."""
    prefix_key: str | None = None
    """Equal for requests whose prompts share a prefix that is worth caching between processes."""


@dataclass(frozen=True)
class ModelCapabilities:
    """The properties of a model that are known without loading it."""

    identity: str
    """Changes when its completions would. It is part of the key of cached queries and calibrations."""
    context_length: int
    concurrency: int = 1
    """The number of questions to keep in flight."""
    is_batched: bool = False
    """Whether further samples of a prompt add little latency, as on a GPU or a server."""
    supports_prefill: bool = True
    is_tuned: bool = False
    """Whether it was trained on tabql's SQL prompt."""
    is_accelerated: bool = False
    """Whether it decodes at GPU speed although it takes one request at a time, as llama.cpp on Metal does."""

    @property
    def max_sql_tokens(self) -> int:
        return 160 if self.is_tuned else 1024 if self.is_batched or self.is_accelerated else 400

    @property
    def max_reasoning_tokens(self) -> int:
        """At most 4,096, the limit in the STaR paper."""
        return min(4096, self.context_length // (3 if self.is_batched or self.is_accelerated else 12))


class Model(Protocol):
    capabilities: ModelCapabilities

    def complete(self, requests: Sequence[Request], cancel: CancellationToken) -> list[list[Completion]]:
        """Return `n` completions for each request. This method is thread-safe."""


def compute_prefix_key(messages: Sequence[dict[str, str]], message_index: int = 1) -> str:
    """Return the `prefix_key` of a prompt whose schema is the first paragraph of message `message_index`."""
    return compute_hash((messages[0]["content"], messages[message_index]["content"].partition("\n\n")[0]))


def build_token(text: str, logprob: float, top_logprobs: Iterable[tuple[str, float]], vocabulary_size: int) -> Token:
    """The entropy is a lower bound, which treats all tokens outside `top_logprobs` as one outcome."""
    ranked = sorted(top_logprobs, key=lambda pair: -pair[1]) or [(text, logprob)]
    probabilities = [math.exp(value) for _, value in ranked]
    entropy = -sum(p * math.log(p) for p in (*probabilities, 1 - sum(probabilities)) if p > 0)
    alternatives = tuple(pair for pair in ranked if pair[0] != text)[:KEPT_TOP_LOGPROBS]
    return Token(text, logprob, max(entropy, 0.0) / math.log(vocabulary_size), alternatives)


def estimate_prompt_tokens(messages: Sequence[dict[str, str]]) -> int:
    return sum(estimate_tokens(message["content"]) for message in messages)


def estimate_tokens(text: str) -> int:
    """Return a high estimate: many tokenizers use one token for each digit and punctuation mark."""
    letter_count = sum(character.isalpha() or character == " " for character in text if character.isascii())
    return letter_count // 3 + len(text.encode()) - letter_count
