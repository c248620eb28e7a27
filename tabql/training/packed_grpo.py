"""A GRPO trainer that, on a CPU, processes a prompt once for all of its rollouts."""

from typing import Any

import torch
from trl import GRPOTrainer

from tabql.training.packing import TokenizedExample, collate_pack, compute_completion_logits


class PackedGrpoTrainer(GRPOTrainer):
    """Overrides a private method, because TRL 1.21 has no public option or hook that shares a prompt among rollouts.

    Its public `compute_loss` includes the whole GRPO loss, and does not cover the old policy's log-probabilities.
    A prompt is many times as long as a query, so repeating it for each rollout would be most of the work.
    pyproject.toml pins TRL's minor version, and a test compares the two methods' values and gradients.
    """

    def _get_per_token_logps_and_entropies(
        self,
        model: Any,
        input_ids: Any,
        mask: Any,
        completion_length: int,
        batch_size: int | None = None,
        **kwargs: Any,
    ) -> Any:
        if input_ids.device.type != "cpu" or self.aux_loss_enabled:  # Only TRL computes a mixture of experts' loss.
            return super()._get_per_token_logps_and_entropies(
                model, input_ids, mask, completion_length, batch_size, **kwargs
            )
        batch_size = batch_size or len(input_ids)
        batches = zip(input_ids.split(batch_size), mask.split(batch_size), strict=True)
        scores = [_score_rollouts(model, *batch, completion_length, self.temperature) for batch in batches]
        logprobs, entropies = torch.cat(scores, 1)
        return logprobs, entropies.detach(), None


def _score_rollouts(
    model: Any, input_ids: torch.Tensor, mask: torch.Tensor, completion_length: int, temperature: float
) -> torch.Tensor:
    """Return the log-probabilities and the entropies of the last `completion_length` columns."""
    start = input_ids.size(1) - completion_length
    is_scored = mask[:, start:].bool().clone()
    is_scored[:, 0] = True  # A truncated rollout is fully masked, but the loss must still depend on the weights.
    rollouts = [
        TokenizedExample(tuple(row[:start][prompt_mask].tolist()), tuple(row[start:][completion_mask].tolist()))
        for row, prompt_mask, completion_mask in zip(input_ids, mask[:, :start].bool(), is_scored, strict=True)
    ]
    logits, tokens = compute_completion_logits(model, collate_pack([rollouts]))
    logprobs = (logits / temperature).log_softmax(-1)
    entropies = torch.special.entr(logprobs.detach().exp()).sum(-1)
    scores = torch.stack([logprobs.gather(1, tokens[:, None])[:, 0], entropies])
    return scores.new_zeros(2, *is_scored.shape).masked_scatter(is_scored, scores) * mask[:, start:]
