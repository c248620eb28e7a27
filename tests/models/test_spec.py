"""Backend and model selection, with a stub of nvidia-smi on PATH."""

import os

import pytest

from tabql.core.errors import ModelError
from tabql.core.settings import load_settings
from tabql.models import spec
from tabql.models.gpu_memory import compute_memory_utilization
from tabql.models.hardware import list_cuda_gpus
from tabql.models.load import LazyModel
from tabql.models.spec import CPU_MODEL, DRAFT_ADAPTER, resolve_model_spec


def format_gpu_row(free_mib, total_mib, compute_capability=8.9, index=0):
    return f"{index}, GPU-{index}abc, NVIDIA Test, {compute_capability}, {free_mib}, {total_mib}"


@pytest.fixture
def install_nvidia_smi(tmp_path, monkeypatch):
    def write_script(*rows, exit_status=0):
        script = tmp_path / "nvidia-smi"
        script.write_text("\n".join(["#!/bin/sh", *(f"echo '{row}'" for row in rows), f"exit {exit_status}"]))
        script.chmod(0o700)
        list_cuda_gpus.cache_clear()

    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(spec, "find_spec", lambda name: name == "vllm")
    yield write_script
    list_cuda_gpus.cache_clear()


@pytest.mark.parametrize(
    ("free_mib", "total_mib", "expected"),
    [
        (81_000, 81_559, "Qwen/Qwen3-8B"),
        (24_000, 24_564, "Qwen/Qwen3-8B"),
        (15_900, 16_376, "Qwen/Qwen3-4B"),
        (14_000, 81_559, "Qwen/Qwen3-4B"),
        (11_900, 12_282, "Qwen/Qwen3-1.7B"),
        (5_900, 6_144, CPU_MODEL),
    ],
)
def test_default_model_is_the_largest_that_fits_in_free_memory(install_nvidia_smi, free_mib, total_mib, expected):
    install_nvidia_smi(format_gpu_row(free_mib, total_mib))
    selected = resolve_model_spec(load_settings())
    assert (selected.name, selected.backend) == (expected, "llamacpp" if expected == CPU_MODEL else "vllm")
    assert compute_memory_utilization(load_settings()) * total_mib < free_mib


def test_settings_change_which_default_model_fits(install_nvidia_smi):
    install_nvidia_smi(format_gpu_row(15_900, 16_376), format_gpu_row(15_900, 16_376, index=1))
    assert resolve_model_spec(load_settings(tensor_parallel=2)).name == "Qwen/Qwen3-8B"
    assert resolve_model_spec(load_settings(gpu_memory_utilization=0.5)).name == "Qwen/Qwen3-1.7B"
    assert compute_memory_utilization(load_settings(thinking_model="other")) == 0.45


def test_small_gpu_runs_a_named_model_but_no_default_one(install_nvidia_smi):
    install_nvidia_smi(format_gpu_row(3_900, 4_096))
    assert resolve_model_spec(load_settings(model="owner/tiny")).backend == "vllm"
    assert resolve_model_spec(load_settings(model=str(DRAFT_ADAPTER))).backend == "llamacpp"
    with pytest.raises(ModelError, match="too little free memory"):
        resolve_model_spec(load_settings(backend="vllm"))


@pytest.mark.parametrize(
    ("output", "exit_status"),
    [("NVIDIA-SMI has failed", 9), ("No devices were found", 0), (format_gpu_row(24_000, 24_576, 6.1), 0)],
)
def test_unusable_gpu_selects_llamacpp(install_nvidia_smi, output, exit_status):
    install_nvidia_smi(output, exit_status=exit_status)
    assert resolve_model_spec(load_settings(model="owner/model")).backend == "llamacpp"


@pytest.mark.parametrize(
    ("visible_devices", "expected"),
    [("", []), ("-1", []), ("1", [2]), ("1,0", [2, 1]), ("GPU-1a", [2]), ("0,7,1", [1])],
)
def test_cuda_visible_devices_selects_gpus(install_nvidia_smi, monkeypatch, visible_devices, expected):
    install_nvidia_smi(format_gpu_row(1024, 4096), format_gpu_row(2048, 4096, index=1))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible_devices)
    assert [gpu.free_bytes // 2**30 for gpu in list_cuda_gpus()] == expected


def test_gpu_with_shared_memory_reports_the_system_memory(install_nvidia_smi):
    install_nvidia_smi(format_gpu_row("[N/A]", "[N/A]"))
    assert list_cuda_gpus()[0].total_bytes > 0


def test_llamacpp_gpu_build_raises_the_token_limits_except_for_the_calibrated_default(monkeypatch):
    def list_capabilities(*gpus):
        monkeypatch.setattr(spec, "list_llamacpp_gpus", lambda: gpus)
        return [LazyModel(load_settings(backend="llamacpp", model=name)).capabilities for name in (None, "a.gguf")]

    (cpu_default, cpu_other), (gpu_default, gpu_other) = list_capabilities(), list_capabilities("Apple M2")
    assert cpu_default == gpu_default
    assert (cpu_other.max_reasoning_tokens, gpu_other.max_reasoning_tokens) == (341, 2730)
    assert (gpu_other.identity, gpu_other.is_batched) == (cpu_other.identity, cpu_other.is_batched)
