"""The options of each stage. Both the CLI's flags and a recipe's keys are generated from them."""

from dataclasses import dataclass, field, fields
from typing import Any


def _define_option(default: Any, help_text: str, min_value: float | None = None, max_value: float | None = None) -> Any:
    return field(default=default, metadata={"help": help_text, "range": (min_value, max_value)})


@dataclass(frozen=True)
class DataOptions:
    programs: bool = _define_option(True, "Make examples for the program path.")
    refinement: bool = _define_option(False, "Also make examples for query refinement.")
    thinking: bool = _define_option(False, "Make demonstrations for the thinking path.")
    tries: int = _define_option(5, "Samples from the teacher per question.", 1)
    generate: int = _define_option(20, "Questions to generate for each table that has none.", 1)
    held_out: float = _define_option(0.3, "The share of tables held out, half to calibrate and half to test.", 0, 0.9)
    seed: int = _define_option(0, "Seeds the split and the sampling.")


@dataclass(frozen=True)
class TrainerOptions:
    lora_rank: int = _define_option(
        8, "0 trains every weight. If --model is an adapter, that adapter is trained further.", 0
    )
    top_layers: int = _define_option(0, "Apply LoRA to this many final layers only, for speed; 0 for all.", 0)
    weight_decay: float = _define_option(0.0, "AdamW's weight decay.", 0)
    bfloat16: bool = _define_option(False, "Faster on a GPU, and on a CPU with AVX-512 BF16. Other CPUs ignore it.")
    save_steps: int = _define_option(25, "Steps between the checkpoints from which a stopped run resumes.", 1)
    seed: int = _define_option(0, "Seeds the order of examples and all sampling.")


@dataclass(frozen=True)
class SftOptions(TrainerOptions):
    learning_rate: float = _define_option(3e-4, "The peak learning rate.", 0)
    epochs: float = _define_option(1.0, "Passes over the examples.", 0.001)
    pack_tokens: int = _define_option(640, "Tokens of one table's examples in a pack; 1 turns packing off.", 1)
    packs_per_step: int = _define_option(1, "Packs per step in each process.", 1)


@dataclass(frozen=True)
class SplitOptions:
    tries: int = _define_option(32, "Rollouts per question.", 1)
    threshold: float = _define_option(0.6, "The minimum share of correct rollouts for an easy question.", 0, 1)
    most: int = _define_option(0, "Rate a seeded sample of this many questions; 0 for all.", 0)
    seed: int = _define_option(0, "Seeds the sample and the rollouts.")


@dataclass(frozen=True)
class RlOptions(TrainerOptions):
    easy_steps: int = _define_option(20, "Phase 1: batches of rollouts.", 0)
    easy_questions: int = _define_option(512, "Phase 1: questions per batch.", 1)
    easy_rollouts: int = _define_option(5, "Phase 1: rollouts per question.", 2)
    easy_learning_rate: float = _define_option(1e-5, "Phase 1: the learning rate.", 0)
    hard_steps: int = _define_option(168, "Phase 2: batches of rollouts.", 0)
    hard_questions: int = _define_option(256, "Phase 2: questions per batch.", 1)
    hard_rollouts: int = _define_option(8, "Phase 2: rollouts per question.", 2)
    hard_learning_rate: float = _define_option(1e-6, "Phase 2: the learning rate.", 0)
    review_steps: int = _define_option(5, "Batches between samples from the review pool.", 1)
    max_tokens: int = _define_option(4096, "The maximum length of a rollout.", 4)
    micro_batch: int = _define_option(
        1, "Rollouts in one forward pass. On a CPU, those of one question share its prompt.", 1
    )


def find_range_error(options: Any) -> tuple[str, str] | None:
    """Return the name of the first option that is out of range, and the error message."""
    for option in fields(options):
        (min_value, max_value), value = option.metadata["range"], getattr(options, option.name)
        if (min_value is not None and value < min_value) or (max_value is not None and value > max_value):
            upper_bound = "" if max_value is None else f" and at most {max_value}"
            return option.name, f"{option.name} must be at least {min_value}{upper_bound}, and is {value}."
    return None
