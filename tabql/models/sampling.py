"""Sample the next token of all sequences in one operation, because each read from a GPU synchronizes it."""

import math
from collections.abc import Callable, Sequence

import torch

from tabql.core.completion import Token
from tabql.models.protocol import KEPT_TOP_LOGPROBS, Request


def sample_token_ids(logits: torch.Tensor, requests: Sequence[Request], quantiles: Sequence[float]) -> torch.Tensor:
    """Return a column of token ids. Each row takes the token at its quantile, from 0 to 1, of its top-p nucleus."""
    if not any(request.temperature for request in requests):
        return logits.argmax(-1, keepdim=True)
    temperature, top_p, quantile = (
        logits.new_tensor(values)[:, None]
        for values in (
            [request.temperature or 1 for request in requests],
            [request.top_p if request.temperature else 0 for request in requests],
            quantiles,
        )
    )
    probabilities, token_ids = (logits / temperature).softmax(-1).sort(descending=True, stable=True)
    cumulative = probabilities.cumsum(-1)
    nucleus_mass = cumulative.gather(1, torch.searchsorted(cumulative, top_p * cumulative[:, -1:]))
    return token_ids.gather(1, torch.searchsorted(cumulative, quantile * nucleus_mass))


def build_tokens(logits: torch.Tensor, token_ids: torch.Tensor, decode: Callable[[list[int]], str]) -> list[Token]:
    logprobs = logits.log_softmax(-1)
    entropies = torch.special.entr(logprobs.exp()).sum(-1) / math.log(logits.shape[1])
    top = logprobs.scatter(1, token_ids, -math.inf).topk(KEPT_TOP_LOGPROBS)
    columns = (token_ids, logprobs.gather(1, token_ids), entropies, top.indices, top.values)
    return [
        Token(decode(ids), logprob, entropy, tuple(zip((decode([i]) for i in top_ids), top_values, strict=True)))
        for ids, [logprob], entropy, top_ids, top_values in zip(*(column.tolist() for column in columns), strict=True)
    ]
