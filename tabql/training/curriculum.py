"""Supply GRPO with prompts and rewards."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean
from typing import Any

from accelerate.utils import gather_object
from cachetools import cachedmethod
from transformers import TrainerCallback

from tabql.batch.cases import Case
from tabql.batch.staging import stage_tables
from tabql.core.completion import Completion
from tabql.evaluation.judge import judge_candidate
from tabql.models.chat_template import format_chat
from tabql.service.service import Service
from tabql.training.options import RlOptions
from tabql.training.rewards import compute_reward
from tabql.training.rollout_task import RolloutTask
from tabql.training.sample_pools import SamplePools
from tabql.training.split import Sample
from tabql.utils.atomic import write_atomically

POOLS_FILE = "pools.json"


class Curriculum(TrainerCallback):
    """A row of the trainer's dataset is only a slot number. The pools assign it a sample when it is read."""

    def __init__(
        self,
        service: Service,
        cases: Sequence[Case],
        samples: Sequence[Sample],
        tokenizer: Any,
        options: RlOptions,
        phase: str,
    ) -> None:
        self.pools = SamplePools(active=list(range(len(samples))))
        self._service, self._cases, self._samples = service, cases, samples
        self._tokenizer, self._options = tokenizer, options
        self._batch_size, self._is_filtered = getattr(options, f"{phase}_questions"), phase == "hard"
        self._prompt_cache: dict[object, str] = {}

    def fill_slots(self, rows: dict[str, list[int]]) -> dict[str, list[Any]]:
        indexes = [self._get_sample_index(slot) for slot in rows["slot"]]
        return {"prompt": [self._format_prompt(index) for index in indexes], "sample": indexes}

    def score_rollouts(self, completions: list[str], sample: list[int], log_metric: Any, **_: Any) -> list[float]:
        """TRL passes each column of the dataset, such as `sample`, by its name."""
        rollouts = list(zip(sample, completions, strict=True))
        scores: dict[tuple[int, str], tuple[float, bool]] = {}
        for index in dict.fromkeys(sample):
            with self._open_task(index) as task:
                for text in {text for other_index, text in rollouts if other_index == index}:
                    candidate = task.build_candidate(Completion(text))
                    scores[index, text] = compute_reward(task.case, candidate), judge_candidate(task.case, candidate)
        local_scores = [(index, *scores[index, text]) for index, text in rollouts]
        all_scores = gather_object(local_scores)
        labels_by_index: dict[int, list[bool]] = {}
        for index, _reward, is_correct in sorted(all_scores):
            labels_by_index.setdefault(index, []).append(is_correct)
        trained_indexes = {
            index
            for index, labels in labels_by_index.items()
            if not self._is_filtered or self.pools.assign_sample(index, fmean(labels))
        }
        log_metric("true_reward", fmean(reward for _, reward, _ in all_scores))
        log_metric("active", len(self.pools.active))
        # Equal rewards give no advantage, so a filtered sample contributes no gradient.
        return [reward if index in trained_indexes else 1.0 for index, reward, _ in local_scores]

    def on_save(self, args: Any, state: Any, control: Any, **_: Any) -> None:
        if state.is_world_process_zero:
            with write_atomically(Path(args.output_dir, f"checkpoint-{state.global_step}", POOLS_FILE)) as path:
                path.write_text(self.pools.model_dump_json())

    def _get_sample_index(self, slot: int) -> int:
        batch_index, offset = divmod(slot, self._batch_size)
        return self.pools.get_batch(batch_index, self._batch_size, self._options.review_steps, self._options.seed)[
            offset
        ]

    @cachedmethod(lambda self: self._prompt_cache)
    def _format_prompt(self, index: int) -> str:
        with self._open_task(index) as task:
            return format_chat(self._tokenizer, task.request.messages, task.request.think)

    @contextmanager
    def _open_task(self, index: int) -> Iterator[RolloutTask]:
        case_index, path = self._samples[index]
        with stage_tables(self._cases[case_index]) as database:
            yield RolloutTask(self._service, self._cases[case_index], database, path)
