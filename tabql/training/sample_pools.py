"""STaR's dynamic sample filter, which chooses the questions of each batch of rollouts."""

import random

from pydantic import BaseModel

MIN_REVIEW_ACCURACY = 0.8


class SamplePools(BaseModel):
    """Holds sample indexes. Every process has an equal copy, and each checkpoint stores it."""

    active: list[int]
    review: list[int] = []
    solved: list[int] = []
    batches: dict[int, list[int]] = {}
    queue: list[int] = []

    def get_batch(self, batch_index: int, size: int, review_steps: int, seed: int) -> list[int]:
        if batch_index not in self.batches:
            generator = random.Random(f"{seed} {batch_index}")
            is_review = batch_index % review_steps == review_steps - 1
            batch = generator.sample(self.review, min(len(self.review), (size + 1) // 2)) if is_review else []
            # Once every sample is solved, the remaining batches contribute no gradient.
            pool = self.active or self.review or self.solved
            pool_indexes = set(pool)
            self.queue = [index for index in self.queue if index in pool_indexes]
            while len(batch) < size:
                self.queue = self.queue or generator.sample(pool, len(pool))
                batch.append(self.queue.pop())
            self.batches[batch_index] = batch
        return self.batches[batch_index]

    def assign_sample(self, index: int, accuracy: float) -> bool:
        """Move a sample to the pool for the accuracy of its rollouts, and return whether to train on them."""
        if index in self.solved:
            return False
        (self.active if index in self.active else self.review).remove(index)
        (self.solved if accuracy == 1 else self.review if accuracy >= MIN_REVIEW_ACCURACY else self.active).append(
            index
        )
        return accuracy < MIN_REVIEW_ACCURACY
