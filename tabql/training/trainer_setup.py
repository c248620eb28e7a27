"""Load a model for training, and save it so that `ask` can load it."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer, set_seed

from tabql.core.errors import ModelError
from tabql.models.spec import TRAINING_LOG_FILE, TUNED_MARKER_FILE, ModelSpec
from tabql.models.weights import get_revision
from tabql.training.options import TrainerOptions
from tabql.utils.atomic import write_atomically


def load_trainable_model(spec: ModelSpec, options: TrainerOptions) -> tuple[Any, Any]:
    set_seed(options.seed)
    base = str(Path(spec.base).resolve()) if Path(spec.base).exists() else spec.base
    revision, is_base_frozen = get_revision(base), bool(spec.adapter or options.lora_rank)
    try:
        tokenizer = AutoTokenizer.from_pretrained(base, revision=revision)
        model = AutoModelForCausalLM.from_pretrained(
            base,
            revision=revision,
            dtype=torch.bfloat16 if _uses_bfloat16(options) and is_base_frozen else torch.float32,
        )
    except (OSError, ValueError) as error:
        raise ModelError(f"Can't load {spec.name} for training: {error}") from error
    if spec.adapter:
        model = PeftModel.from_pretrained(model, str(spec.adapter), is_trainable=True)
    elif options.lora_rank:
        layers = "|".join(map(str, range(model.config.num_hidden_layers)[-options.top_layers :]))
        modules = rf".*\.layers\.({layers})\..*_proj"
        model = get_peft_model(
            model,
            LoraConfig(
                r=options.lora_rank, lora_alpha=2 * options.lora_rank, target_modules=modules, task_type="CAUSAL_LM"
            ),
        )
    return model, tokenizer


def _uses_bfloat16(options: TrainerOptions) -> bool:
    """Without AVX-512 BF16, a CPU is many times slower in bfloat16."""
    return options.bfloat16 and (torch.cuda.is_available() or bool(torch.cpu.get_capabilities().get("avx512_bf16")))


def build_trainer_arguments(output_directory: Path, options: TrainerOptions) -> dict[str, Any]:
    return {
        "output_dir": str(output_directory / "checkpoints"),
        "weight_decay": options.weight_decay,
        "adam_beta2": 0.99,
        "bf16": _uses_bfloat16(options),
        "use_cpu": not torch.cuda.is_available(),
        # The release of transformers that vLLM requires does not have this argument's newer name.
        "gradient_checkpointing": torch.cuda.is_available(),
        "ddp_find_unused_parameters": False,
        "save_steps": options.save_steps,
        "save_total_limit": 2,
        "seed": options.seed,
        "remove_unused_columns": False,
        "report_to": "none",
    }


def find_last_checkpoint(output_directory: Path, last_filename: str = "trainer_state.json") -> Path | None:
    """Return the newest checkpoint whose last file is valid JSON. A killed process can leave an incomplete one."""
    checkpoints = (output_directory / "checkpoints").glob("checkpoint-*")
    for checkpoint in sorted(checkpoints, key=lambda path: -int(path.name.split("-")[1])):
        try:
            json.loads((checkpoint / last_filename).read_bytes())
        except (OSError, ValueError):
            continue
        return checkpoint
    return None


def run_trainer(trainer: Any, output_directory: Path, checkpoint: Path | None, is_tuned: bool) -> None:
    with redirect_stdout(sys.stderr):  # The Trainer prints its progress to stdout.
        trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))
    trainer.save_model(str(output_directory))
    if trainer.is_world_process_zero():
        if is_tuned:
            (output_directory / TUNED_MARKER_FILE).write_text('{"prompts": 1}\n')
        with write_atomically(output_directory / TRAINING_LOG_FILE) as temporary_path:
            temporary_path.write_text(json.dumps(trainer.state.log_history))
    trainer.accelerator.wait_for_everyone()
