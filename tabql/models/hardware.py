"""Detect GPUs without initializing CUDA in this process."""

import csv
import os
import subprocess
from dataclasses import dataclass
from functools import cache
from types import ModuleType

import psutil

GIB = 2**30
_QUERY_COMMAND = (
    "nvidia-smi",
    "--query-gpu=index,uuid,name,compute_cap,memory.free,memory.total",
    "--format=csv,noheader,nounits",
)


@dataclass(frozen=True)
class Gpu:
    name: str
    compute_capability: float
    free_bytes: int
    total_bytes: int


@cache
def list_cuda_gpus() -> tuple[Gpu, ...]:
    """Return the visible GPUs. The result is cached, so that loading a model does not change the default model."""
    try:
        output = subprocess.run(_QUERY_COMMAND, capture_output=True, text=True, check=True, timeout=20).stdout
        rows = list(csv.reader(output.strip().splitlines(), skipinitialspace=True))
        return tuple(_parse_gpu(*row[2:]) for row in _filter_visible_rows(rows))
    except (OSError, subprocess.SubprocessError, LookupError, TypeError, ValueError):
        return ()


def _filter_visible_rows(rows: list[list[str]]) -> list[list[str]]:
    """Apply CUDA_VISIBLE_DEVICES: indexes or UUID prefixes, up to the first that matches no GPU."""
    if "CUDA_VISIBLE_DEVICES" not in os.environ:
        return rows
    visible_rows: list[list[str]] = []
    for device in map(str.strip, os.environ["CUDA_VISIBLE_DEVICES"].split(",")):
        if device.startswith("MIG-"):  # The query lists only whole GPUs.
            return rows[:1]
        row = next((row for row in rows if device == row[0] or (device and row[1].startswith(device))), None)
        if row is None:
            break
        visible_rows.append(row)
    return visible_rows


def _parse_gpu(name: str, compute_capability: str, free_mib: str, total_mib: str) -> Gpu:
    if total_mib.isdigit():
        return Gpu(name, float(compute_capability), int(free_mib) * 2**20, int(total_mib) * 2**20)
    memory = psutil.virtual_memory()  # A GPU that shares the system's memory reports "[N/A]".
    return Gpu(name, float(compute_capability), memory.available, memory.total)


def import_xllamacpp() -> ModuleType:
    # OpenMP reads this on import. Threads that spin for long become very slow when another process takes a core.
    os.environ.setdefault("GOMP_SPINCOUNT", "500")
    import xllamacpp

    return xllamacpp


@cache
def list_llamacpp_gpus() -> tuple[str, ...]:
    """Return the names of the GPUs that the installed llama.cpp build can use: Metal, CUDA, ROCm or Vulkan."""
    xllamacpp = import_xllamacpp()
    device_types = xllamacpp.ggml_backend_dev_type
    gpu_types = (device_types.GGML_BACKEND_DEVICE_TYPE_GPU, device_types.GGML_BACKEND_DEVICE_TYPE_IGPU)
    return tuple(device["description"] for device in xllamacpp.get_device_info() if device["type"] in gpu_types)
