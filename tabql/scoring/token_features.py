"""Features from the model's token probabilities."""

import math

from tabql.core.candidate import ABSTENTION_PREFIX
from tabql.core.completion import Completion

Features = dict[str, float]


def extract_token_features(completion: Completion) -> Features:
    if not completion.tokens:
        return {"no_logprobs": 1.0}
    logprobs = [token.logprob for token in completion.tokens]
    return {
        "surprise": math.log1p(-min(sum(logprobs), 0)),
        "chance": math.exp(sum(logprobs)),
        "near_decline": math.sqrt(compute_abstention_probability(completion)),
        "weakest_token": math.exp(min(logprobs)),
        "entropy": min(math.log1p(10 * sum(token.entropy for token in completion.tokens)), 3.0),
    }


def compute_abstention_probability(completion: Completion) -> float:
    first = completion.tokens[0]
    options = ((first.text, first.logprob), *first.top_logprobs)
    return sum(math.exp(lp) for text, lp in options if len(text) > 1 and ABSTENTION_PREFIX.startswith(text.lower()))
