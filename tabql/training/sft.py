"""`tabql train sft`: supervised fine-tuning, full or LoRA, with the loss on the completion only."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import Trainer, TrainingArguments

from tabql.models.chat_template import format_chat
from tabql.models.spec import ModelSpec
from tabql.training.data_directory import Example
from tabql.training.options import SftOptions
from tabql.training.packing import TokenizedExample, collate_pack, compute_completion_logits, pack_examples
from tabql.training.trainer_setup import (
    build_trainer_arguments,
    find_last_checkpoint,
    load_trainable_model,
    run_trainer,
)


class _PackedTrainer(Trainer):
    def compute_loss(
        self, model: Any, inputs: Any, return_outputs: bool = False, num_items_in_batch: Any = None
    ) -> Any:
        return torch.nn.functional.cross_entropy(*compute_completion_logits(model, inputs))


def fine_tune_model(spec: ModelSpec, examples: Sequence[Example], output_directory: Path, options: SftOptions) -> None:
    model, tokenizer = load_trainable_model(spec, options)
    arguments = TrainingArguments(
        **build_trainer_arguments(output_directory, options),
        per_device_train_batch_size=1,
        gradient_accumulation_steps=options.packs_per_step,
        learning_rate=options.learning_rate,
        num_train_epochs=options.epochs,
        warmup_steps=0.03,
        logging_steps=5,
        logging_first_step=True,
    )
    packs = pack_examples(
        [_tokenize_example(tokenizer, example) for example in examples], options.pack_tokens, options.seed
    )
    trainer = _PackedTrainer(
        model=model, args=arguments, train_dataset=packs, data_collator=collate_pack, processing_class=tokenizer
    )
    trainer.model_accepts_loss_kwargs = False  # So the Trainer averages over the packs of a step.
    is_tuned = any(example.path == "program" for example in examples)
    run_trainer(trainer, output_directory, find_last_checkpoint(output_directory), is_tuned)


def _tokenize_example(tokenizer: Any, example: Example) -> TokenizedExample:
    texts = (
        format_chat(tokenizer, example.prompt, think=example.path == "thinking"),
        example.completion + tokenizer.eos_token,
    )
    return TokenizedExample(*(tuple(tokenizer.encode(text, add_special_tokens=False)) for text in texts))
