"""`tabql train rl`: GRPO as in DAPO, on the easy questions and then on the hard ones."""

import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import torch
from datasets import Dataset
from trl import GRPOConfig

from tabql.batch.cases import Case
from tabql.core.errors import InputError, ModelError
from tabql.models.spec import resolve_model_spec
from tabql.service.service import Service
from tabql.training.curriculum import POOLS_FILE, Curriculum
from tabql.training.options import RlOptions
from tabql.training.packed_grpo import PackedGrpoTrainer
from tabql.training.rollout_task import ROLLOUT_TEMPERATURE
from tabql.training.sample_pools import SamplePools
from tabql.training.split import Sample
from tabql.training.trainer_setup import (
    build_trainer_arguments,
    find_last_checkpoint,
    load_trainable_model,
    run_trainer,
)

UPDATES_PER_BATCH = 2
"""With one update the policy ratio would always be 1, and clipping would never apply."""
_DEFAULT_VLLM_MEMORY_SHARE = 0.3
"""vLLM shares the GPU with the trainer."""


def train_rl_phase(
    service: Service,
    cases: Sequence[Case],
    samples: Sequence[Sample],
    output_directory: Path,
    options: RlOptions,
    phase: str,
) -> None:
    """Train the service's model for one phase, `easy` or `hard`."""
    config = _build_config(service, output_directory, options, phase)
    model, tokenizer = load_trainable_model(resolve_model_spec(service.settings), options)
    curriculum = Curriculum(service, cases, samples, tokenizer, options, phase)
    if checkpoint := find_last_checkpoint(output_directory, POOLS_FILE):
        curriculum.pools = SamplePools.model_validate_json((checkpoint / POOLS_FILE).read_bytes())
    slot_count = getattr(options, f"{phase}_steps") * getattr(options, f"{phase}_questions")
    dataset = Dataset.from_dict({"slot": list(range(slot_count))})
    dataset.set_transform(curriculum.fill_slots)
    try:
        trainer = PackedGrpoTrainer(
            model, curriculum.score_rollouts, config, dataset, processing_class=tokenizer, callbacks=[curriculum]
        )
    except (RuntimeError, ValueError) as error:
        if not config.use_vllm:
            raise
        raise ModelError(
            f"The trainer failed to start with vLLM: {error} If the GPU lacks memory, raise gpu_memory_utilization "
            f"(now {config.vllm_gpu_memory_utilization}) or lower context_length (now {config.vllm_max_model_length})."
        ) from error
    run_trainer(trainer, output_directory, checkpoint, service.model.capabilities.is_tuned)


def _build_config(service: Service, output_directory: Path, options: RlOptions, phase: str) -> GRPOConfig:
    step_count, question_count, rollout_count, learning_rate = (
        getattr(options, f"{phase}_{name}") for name in ("steps", "questions", "rollouts", "learning_rate")
    )
    rollouts_per_pass = options.micro_batch * int(os.environ.get("WORLD_SIZE", 1))
    if question_count * rollout_count % rollouts_per_pass:
        raise InputError(
            f"{phase}_questions times {phase}_rollouts ({question_count * rollout_count}) must be a multiple of "
            f"micro_batch times the number of processes ({rollouts_per_pass})."
        )
    return GRPOConfig(
        **build_trainer_arguments(output_directory, options) | {"save_steps": options.save_steps * UPDATES_PER_BATCH},
        loss_type="dapo",
        beta=0.0,
        epsilon=0.2,
        epsilon_high=0.28,
        num_iterations=UPDATES_PER_BATCH,
        num_generations=rollout_count,
        temperature=ROLLOUT_TEMPERATURE,
        max_completion_length=options.max_tokens,
        mask_truncated_completions=True,
        per_device_train_batch_size=options.micro_batch,
        gradient_accumulation_steps=question_count * rollout_count // rollouts_per_pass,
        max_steps=step_count * UPDATES_PER_BATCH,
        learning_rate=learning_rate,
        lr_scheduler_type="constant",
        logging_steps=UPDATES_PER_BATCH,
        shuffle_dataset=False,
        disable_dropout=True,
        use_vllm=torch.cuda.is_available() and find_spec("vllm") is not None,
        vllm_gpu_memory_utilization=service.settings.gpu_memory_utilization or _DEFAULT_VLLM_MEMORY_SHARE,
        # By default vLLM reserves memory for the model's full context.
        vllm_max_model_length=service.model.capabilities.context_length,
    )
