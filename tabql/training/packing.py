"""Pack examples that share a prompt prefix into one sequence, so that a table's schema is processed once.

Each token attends only to the earlier tokens of its own example, at their positions in that example. The loss
therefore equals that of separate examples.
"""

import os
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch

_MIN_SHARED_FRACTION = 0.6
"""Of a prompt's tokens, less `_SLACK_TOKENS`, for two examples to count as being about one table."""
_SLACK_TOKENS = 16


@dataclass(frozen=True)
class TokenizedExample:
    prompt: tuple[int, ...]
    completion: tuple[int, ...]


def pack_examples(examples: Sequence[TokenizedExample], max_tokens: int, seed: int) -> list[list[TokenizedExample]]:
    """`max_tokens` is the target size of a pack, excluding its shared prefix."""
    groups: list[list[TokenizedExample]] = []
    for example in sorted(examples, key=lambda example: example.prompt):
        min_prefix_length = _MIN_SHARED_FRACTION * len(example.prompt) - _SLACK_TOKENS
        if groups and _count_prefix_tokens([groups[-1][0], example]) >= min_prefix_length:
            groups[-1].append(example)
        else:
            groups.append([example])
    packs = []
    for group in groups:
        random.Random(seed).shuffle(group)
        token_count = sum(len(example.prompt) + len(example.completion) for example in group)
        unshared_token_count = token_count - _count_prefix_tokens(group) * len(group)
        pack_count = min(-(-unshared_token_count // max_tokens), len(group))
        packs += [group[start::pack_count] for start in range(pack_count)]
    return packs


def collate_pack(packs: Sequence[Sequence[TokenizedExample]]) -> dict[str, torch.Tensor]:
    """Build one row from one pack. `labels[i]` is the token that follows the one at index `logits_to_keep[i]`."""
    [examples] = packs
    node_indexes: dict[tuple[int, int, int], int] = {}  # A trie, keyed by parent index, token and position.
    logit_indexes: list[int] = []
    for example in examples:
        path = [-1]
        for position, token in enumerate((*example.prompt, *example.completion[:-1])):
            path.append(node_indexes.setdefault((path[-1], token, position), len(node_indexes)))
        logit_indexes += path[-len(example.completion) :]
    parent_indexes, token_ids, positions = zip(*node_indexes, strict=True)
    attention_mask = torch.eye(len(node_indexes), dtype=torch.bool)
    for index, parent_index in enumerate(parent_indexes):
        if parent_index >= 0:
            attention_mask[index] |= attention_mask[parent_index]
    return {
        "input_ids": torch.tensor([token_ids]),
        "position_ids": torch.tensor([positions]),
        "attention_mask": attention_mask[None, None],
        "logits_to_keep": torch.tensor(logit_indexes),
        "labels": torch.tensor([[token for example in examples for token in example.completion]]),
    }


def compute_completion_logits(model: Any, batch: dict[str, torch.Tensor]) -> tuple[torch.Tensor, torch.Tensor]:
    """Return the logits that predict each completion token, and those tokens."""
    inputs = {name: value for name, value in batch.items() if name != "labels"}
    return model(**inputs, use_cache=False).logits[0].float(), batch["labels"][0]


def _count_prefix_tokens(examples: Sequence[TokenizedExample]) -> int:
    # The last prompt token predicts the completion, so it is never counted as shared.
    return len(os.path.commonprefix([example.prompt[:-1] for example in examples]))
