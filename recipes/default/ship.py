"""Copy a trained adapter into the package, at half precision: python recipes/default/ship.py ADAPTER"""

import json
import sys
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from tabql.models.spec import BUILT_IN_ADAPTER, CPU_MODEL, DRAFT_ADAPTER, TUNED_MARKER_FILE

CONFIG_KEYS = ("peft_type", "task_type", "base_model_name_or_path", "r", "lora_alpha", "target_modules", "bias")
CONFIG_FILE, WEIGHTS_FILE = "adapter_config.json", "adapter_model.safetensors"


def ship_adapter(source_directory: Path) -> None:
    config = json.loads((source_directory / CONFIG_FILE).read_text("utf-8"))
    target_directory = BUILT_IN_ADAPTER if config["base_model_name_or_path"] == CPU_MODEL else DRAFT_ADAPTER
    target_directory.mkdir(exist_ok=True)
    weights = {name: tensor.astype(np.float16) for name, tensor in load_file(source_directory / WEIGHTS_FILE).items()}
    save_file(weights, target_directory / WEIGHTS_FILE)
    (target_directory / WEIGHTS_FILE).chmod(0o644)
    (target_directory / CONFIG_FILE).write_text(json.dumps({key: config[key] for key in CONFIG_KEYS}, indent=1) + "\n")
    (target_directory / TUNED_MARKER_FILE).write_bytes((source_directory / TUNED_MARKER_FILE).read_bytes())


if __name__ == "__main__":
    ship_adapter(Path(sys.argv[1]))
