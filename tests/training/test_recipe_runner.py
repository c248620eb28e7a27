import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from tabql.core.settings import load_settings
from tabql.service.service import Service
from tabql.training.data_directory import DataDirectory
from tabql.training.options import RlOptions
from tabql.training.recipe import read_recipe
from tabql.training.recipe_runner import build_launcher_arguments

QUESTIONS = """CREATE TABLE {name} AS FROM (VALUES ('pen', 2), ('ink', 5)) v(item, price);
-- How many items?
SELECT count(*) FROM t;
-- Highest price?
SELECT max(price) FROM t;
"""


def start_recipe(recipe_path, output_directory):
    command = [sys.executable, "-m", "tabql", "train", "run", str(recipe_path), "--out", str(output_directory)]
    # Two processes would need two GPUs. More threads only add overhead for so small a model.
    environment = os.environ | {"CUDA_VISIBLE_DEVICES": "", "OMP_NUM_THREADS": "1"}
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def measure_clipping(run_directory, output_directory):
    """Clipping needs a learning rate that can destroy the model, so it is measured outside the recipe."""
    from tabql.training.rl import train_rl_phase

    service = Service(load_settings(model=str(run_directory / "sft")))
    cases = DataDirectory(run_directory / "data").read_cases("train")
    options = RlOptions(
        easy_steps=2, easy_questions=2, easy_rollouts=16, easy_learning_rate=0.05, max_tokens=12, micro_batch=32
    )
    train_rl_phase(service, cases, [(0, "program"), (1, "program")], output_directory, options, "easy")
    log = json.loads((output_directory / "log.json").read_text())
    return max(entry.get("clip_ratio/region_mean", 0) for entry in log)


def kill_process_tree(process):
    for member in [process, *psutil.Process(process.pid).children(recursive=True)]:
        member.kill()
    process.communicate()


@pytest.mark.model
def test_a_sharded_recipe_launches_fsdp_that_saves_full_weights():
    from accelerate.commands.launch import launch_command_parser

    flags = build_launcher_arguments(read_recipe(Path(__file__).parents[2] / "recipes" / "star-8b.yaml"))[2:]
    arguments = launch_command_parser().parse_args([*flags, "-m", "tabql"])
    assert (arguments.use_fsdp, arguments.num_processes, arguments.fsdp_state_dict_type) == (True, 4, "FULL_STATE_DICT")


@pytest.mark.model
def test_a_recipe_runs_every_stage_in_two_processes_and_resumes_after_a_kill(tiny_model_directory, tmp_path):
    for index in range(6):
        (tmp_path / f"shop{index}.sql").write_text(QUESTIONS.format(name=f"shop{index}"))
    phase_options = {"questions": 2, "rollouts": 4, "learning_rate": 0.001}
    recipe = {
        "model": str(tiny_model_directory),
        "questions": ["."],
        "processes": 2,
        "settings": {"effort": "fast", "threads": 1},
        "sft": {"lora_rank": 0, "epochs": 70, "learning_rate": 0.01, "save_steps": 1000},
        "split": {"tries": 4, "threshold": 1},
        "rl": {"lora_rank": 2, "save_steps": 1, "max_tokens": 12, "easy_steps": 1, "hard_steps": 8, "micro_batch": 4}
        | {f"{phase}_{name}": value for phase in ("easy", "hard") for name, value in phase_options.items()},
    }
    recipe_path, output_directory = tmp_path / "recipe.yaml", tmp_path / "run"
    recipe_path.write_text(json.dumps(recipe))
    process = start_recipe(recipe_path, output_directory)
    while process.poll() is None and not list(output_directory.glob("rl/hard/checkpoints/*/pools.json")):
        time.sleep(0.05)
    assert process.poll() is None
    kill_process_tree(process)
    sft_log, hard_log = output_directory / "sft" / "log.json", output_directory / "rl" / "hard" / "log.json"
    sft_time = sft_log.stat().st_mtime_ns
    assert not hard_log.exists()

    report = start_recipe(recipe_path, output_directory).communicate()[0]
    assert "the new model is better" in report
    assert sft_log.stat().st_mtime_ns == sft_time
    entries = [entry for entry in json.loads(hard_log.read_text()) if "true_reward" in entry]
    assert [entry["step"] for entry in entries] == list(range(2, 17, 2))
    assert (output_directory / "curves.png").exists()
    assert measure_clipping(output_directory, tmp_path / "clipping") > 0
