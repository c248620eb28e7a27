"""`tabql train run`: run every stage, calibrate, and compare the old and the new model on held-out tables.

Each stage is a subprocess, so that its memory is released when it ends. On a second run each stage resumes.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from tabql.core.errors import TabqlError
from tabql.evaluation.calibration_fit import MIN_QUESTIONS
from tabql.training.data_directory import DataDirectory
from tabql.training.recipe import Recipe
from tabql.training.report import format_comparison, plot_training_curves
from tabql.training.stages import copy_model, is_stage_finished, require_train_extra
from tabql.utils.atomic import write_atomically

_FSDP_FLAGS = (
    "--use_fsdp",
    "--fsdp_version=2",
    "--fsdp_auto_wrap_policy=TRANSFORMER_BASED_WRAP",
    "--fsdp_state_dict_type=FULL_STATE_DICT",
    "--fsdp_cpu_ram_efficient_loading=false",
)


def run_recipe(recipe: Recipe, question_paths: Sequence[Path], output_directory: Path) -> str:
    """Write report.txt, and return the report."""
    require_train_extra()
    data, model_directory = DataDirectory(output_directory / "data"), output_directory / "model"
    data_flags = _format_flags({"limit": recipe.limit} | asdict(recipe.data))
    sections = [_run_command(["train", "data", *question_paths, "--out", data.path, *data_flags], recipe.teacher)]

    trained_directory = _train_model(recipe, "sft", recipe.model, data, output_directory)
    if recipe.rl:
        arguments = ["train", "split", data.path, *_format_flags(asdict(recipe.split))]
        sections.append(_run_command(arguments, recipe.settings | {"model": trained_directory}))
        trained_directory = _train_model(recipe, "rl", trained_directory, data, output_directory)
    model_directory.mkdir(exist_ok=True)
    copy_model(trained_directory, model_directory)
    curves_path = plot_training_curves(output_directory)

    sections += [
        _calibrate_model(recipe, model_directory, data, output_directory),
        _compare_models(recipe, model_directory, data, output_directory),
        f"Curves: {curves_path}\nUse it with: --model {model_directory}",
    ]
    report = "\n\n".join(sections)
    with write_atomically(output_directory / "report.txt") as temporary_path:
        temporary_path.write_text(report + "\n", "utf-8")
    return report


def build_launcher_arguments(recipe: Recipe) -> list[str]:
    if recipe.processes == 1:
        return []
    # Without one of these flags accelerate starts one process. With --multi_gpu and no GPU, it uses the CPU.
    mode_flags = _FSDP_FLAGS if recipe.shard else ("--multi_gpu",)
    return ["-m", "accelerate.commands.launch", *mode_flags, f"--num_processes={recipe.processes}"]


def _train_model(recipe: Recipe, stage: str, model: str | Path, data: DataDirectory, output_directory: Path) -> Path:
    flags = _format_flags(asdict(getattr(recipe, stage)))
    arguments = ["train", stage, data.path, "--out", output_directory / stage, *flags]
    # A finished stage only checks its run.json, which needs neither torch nor several processes.
    launcher_arguments = [] if is_stage_finished(output_directory / stage) else build_launcher_arguments(recipe)
    _run_command(arguments, recipe.settings | {"model": model}, launcher_arguments)
    return output_directory / stage


def _calibrate_model(recipe: Recipe, model_directory: Path, data: DataDirectory, output_directory: Path) -> str:
    if len(data.read_cases("calibrate")) < 2 * MIN_QUESTIONS:
        return "Too few questions were held out to calibrate, so confidences stay generic."
    flags = _format_flags({"out": model_directory, "record": output_directory / "completions.sqlite"})
    return _run_command(
        ["calibrate", data.path / "calibrate.jsonl", *flags], recipe.settings | {"model": model_directory}
    )


def _compare_models(recipe: Recipe, model_directory: Path, data: DataDirectory, output_directory: Path) -> str:
    if not data.read_cases("test"):
        return "No table was held out, so nothing shows whether the new model is better."
    metrics = []
    for name, model in (("before", recipe.model), ("after", model_directory)):
        flags = _format_flags({"limit": recipe.test_limit, "json": True, "out": output_directory / f"{name}.jsonl"})
        output = _run_command(["eval", data.path / "test.jsonl", *flags], recipe.settings | {"model": model})
        metrics.append(json.loads(output)["tabql"])
    return format_comparison(*metrics)


def _format_flags(values: dict[str, Any]) -> list[str]:
    flags = {name.replace("_", "-"): value for name, value in values.items() if value is not None}
    return [
        f"--{'' if value else 'no-'}{flag}" if isinstance(value, bool) else f"--{flag}={value}"
        for flag, value in flags.items()
    ]


def _run_command(arguments: Sequence[object], settings: dict[str, Any], launcher_arguments: Sequence[str] = ()) -> str:
    """Run a tabql command, and return its stdout."""
    # Environment variables keep an API key out of the process list.
    environment = os.environ | {f"TABQL_{name.upper()}": str(value) for name, value in settings.items()}
    command = [sys.executable, *launcher_arguments, "-m", "tabql", *map(str, arguments)]
    process = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True)
    if process.returncode:
        raise TabqlError(
            f"`tabql {arguments[0]} {arguments[1]}` failed with the error above. "
            "Once its cause is fixed, run the recipe again to resume."
        )
    return process.stdout.strip()
