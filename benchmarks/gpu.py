"""Measure speed and memory on a CUDA GPU, with random weights in Qwen3's shape: gpu.py 0.6B|8B [TOKENIZER]

Such a model never ends a reply, so every completion runs to its token limit. This does not measure accuracy.
"""

import gc
import json
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, Qwen3Config

from tabql.batch.runner import Runner
from tabql.core.cancellation import CancellationToken
from tabql.core.settings import load_settings
from tabql.evaluation.load import load_cases
from tabql.models.load import LazyModel
from tabql.models.protocol import Request
from tabql.models.spec import TRAINING_LOG_FILE, resolve_model_spec
from tabql.service.service import Service
from tabql.training.data import make_data
from tabql.training.data_directory import DataDirectory
from tabql.training.options import DataOptions, RlOptions, SftOptions
from tabql.training.rl import UPDATES_PER_BATCH, train_rl_phase
from tabql.training.sft import fine_tune_model

ROOT = Path(__file__).parent.parent
SHAPE_FIELDS = ("hidden_size", "intermediate_size", "num_hidden_layers", "num_attention_heads", "tie_word_embeddings")
SHAPES = {"0.6B": (1024, 3072, 28, 16, True), "8B": (4096, 12288, 36, 32, False)}


def save_random_model(size, tokenizer_name, directory):
    AutoTokenizer.from_pretrained(tokenizer_name).save_pretrained(directory)
    config = Qwen3Config(**dict(zip(SHAPE_FIELDS, SHAPES[size], strict=True)), num_key_value_heads=8, eos_token_id=2)
    torch.manual_seed(0)
    with torch.device("cuda"):
        AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).save_pretrained(directory)


def print_measurement(label, measure):
    gc.collect()
    torch.cuda.reset_peak_memory_stats()
    print(f"{label}: {measure()}, peak memory {torch.cuda.max_memory_allocated() / 1e9:.1f} GB", flush=True)


def benchmark_generation(settings):
    model = LazyModel(settings)
    table = (ROOT / "examples" / "orders.csv").read_text()[:2000]
    request = Request(({"role": "user", "content": table},), 64, temperature=0.6, top_p=0.95)

    def measure_token_rate(batch_size):
        start_time = time.perf_counter()
        [completions] = model.complete([replace(request, n=batch_size)], CancellationToken())
        return f"{sum(len(c.tokens) for c in completions) / (time.perf_counter() - start_time):.0f} tokens/s"

    model.complete([replace(request, max_tokens=2)], CancellationToken())
    for batch_size in (1, 8, 32):
        print_measurement(f"Generation, batch size {batch_size}", partial(measure_token_rate, batch_size))


def format_step_time(output_directory, update_count=1):
    summary = json.loads((output_directory / TRAINING_LOG_FILE).read_bytes())[-1]
    return f"{summary['train_runtime'] / summary['step'] * update_count:.2f} s"


def benchmark_training(settings, directory, lora_rank):
    data, service = DataDirectory(directory / "data"), Service(settings)
    make_data(Runner(service), load_cases(ROOT / "recipes/default/written/biz_invoices.sql"), data, DataOptions())
    shared_options = {"lora_rank": lora_rank, "bfloat16": True, "save_steps": 1000}

    def measure_sft():
        options = SftOptions(**shared_options, epochs=20)
        fine_tune_model(resolve_model_spec(settings), data.read_examples(), directory / "sft", options)
        return format_step_time(directory / "sft")

    def measure_rl():
        options = RlOptions(**shared_options, hard_steps=2, hard_questions=4, max_tokens=64, micro_batch=8)
        samples = [(index, "program") for index in range(8)]
        train_rl_phase(service, data.read_cases("train"), samples, directory / "rl", options, "hard")
        return format_step_time(directory / "rl", UPDATES_PER_BATCH)

    print_measurement("SFT, per step", measure_sft)
    print_measurement("RL, per batch of 32 rollouts", measure_rl)


if __name__ == "__main__":
    size, tokenizer_name = [*sys.argv[1:], "Qwen/Qwen3-0.6B"][:2]
    with tempfile.TemporaryDirectory() as directory:
        save_random_model(size, tokenizer_name, f"{directory}/model")
        settings = load_settings(model=f"{directory}/model", backend="transformers", home=f"{directory}/home")
        # Training runs first, because a backend never unloads its model. One GPU can train 8B only with LoRA.
        benchmark_training(settings, Path(directory), lora_rank=8 if size == "8B" else 0)
        benchmark_generation(settings)
