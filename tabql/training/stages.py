"""The stages that write a model. Each validates its input before it loads a model, and is skipped once finished."""

import json
import shutil
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tabql.batch.cases import hash_cases
from tabql.core.errors import InputError
from tabql.core.settings import Settings
from tabql.evaluation.resume import add_format_version, is_legacy_run
from tabql.models.spec import TRAINING_LOG_FILE, resolve_model_spec
from tabql.service.service import Service
from tabql.training.data_directory import DataDirectory
from tabql.training.options import RlOptions, SftOptions
from tabql.training.split import PHASES, read_split
from tabql.utils.atomic import write_atomically

_RUN_FILE = "run.json"


def require_train_extra() -> None:
    if missing := [name for name in ("torch", "transformers", "peft", "trl") if not find_spec(name)]:
        raise InputError(f"Training needs {missing[0]}. Install the `train` extra.")


def run_sft_stage(settings: Settings, data: DataDirectory, output_directory: Path, options: SftOptions) -> None:
    examples = data.read_examples()
    require_train_extra()
    run = {"model": Service(settings).models.identity, "examples": hash_cases(examples), "options": asdict(options)}
    _claim_directory(output_directory, run)
    if not is_stage_finished(output_directory):
        from tabql.training.sft import fine_tune_model

        fine_tune_model(resolve_model_spec(settings), examples, output_directory, options)


def run_rl_stage(settings: Settings, data: DataDirectory, output_directory: Path, options: RlOptions) -> None:
    """Each phase writes a subdirectory, and the last phase's model is copied to `output_directory`."""
    cases, samples = data.read_cases("train"), read_split(data)
    phases = [phase for phase in PHASES if samples[phase] and getattr(options, f"{phase}_steps")]
    if not phases:
        raise InputError("There is nothing to train on: each phase has either no steps or no questions.")
    require_train_extra()
    identity = Service(settings).models.identity
    _claim_directory(
        output_directory, {"model": identity, "samples": hash_cases([cases, samples]), "options": asdict(options)}
    )
    if is_stage_finished(output_directory):
        return
    from accelerate import PartialState

    from tabql.training.rl import train_rl_phase

    for phase in phases:
        if not is_stage_finished(output_directory / phase):
            train_rl_phase(Service(settings), cases, samples[phase], output_directory / phase, options, phase)
        settings = settings.with_overrides(model=str(output_directory / phase))
    if PartialState().is_main_process:
        copy_model(output_directory / phases[-1], output_directory)


def copy_model(source_directory: Path, target_directory: Path) -> None:
    """The training log is copied last, because it marks a finished stage."""
    paths = filter(Path.is_file, source_directory.iterdir())
    for path in sorted(paths, key=lambda path: path.name == TRAINING_LOG_FILE):
        if path.name not in (_RUN_FILE, "training_args.bin"):
            shutil.copy(path, target_directory)


def is_stage_finished(output_directory: Path) -> bool:
    return (output_directory / TRAINING_LOG_FILE).exists()


def _claim_directory(output_directory: Path, run: dict[str, Any]) -> None:
    """Record `run` in `output_directory`, so that no other run's files are resumed or overwritten."""
    path, run = output_directory / _RUN_FILE, add_format_version(run)
    output_directory.mkdir(parents=True, exist_ok=True)
    # Several processes can start at once, so another one's temporary file does not count as content.
    if all(entry.name.startswith(f".{_RUN_FILE}.") for entry in output_directory.iterdir()):
        with write_atomically(path) as temporary_path:
            temporary_path.write_text(json.dumps(run), "utf-8")
    try:
        recorded_run = json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        recorded_run = None
    if is_legacy_run(recorded_run):
        state = "Its model is finished, and still works as --model. " if is_stage_finished(output_directory) else ""
        raise InputError(
            f"Output directory {output_directory} is from an earlier release of tabql, whose runs can't be resumed. "
            f"{state}To train again, pass another --out."
        )
    if recorded_run != run:
        raise InputError(
            f"Output directory {output_directory} is not empty and its {_RUN_FILE} does not match this run. "
            "Delete it or pass another --out."
        )
