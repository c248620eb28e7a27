"""Decide how much GPU memory vLLM gets, and which default model fits in it."""

from dataclasses import dataclass

from tabql.core.settings import Settings
from tabql.models.hardware import GIB, Gpu, list_cuda_gpus

MIN_COMPUTE_CAPABILITY = 7.5
"""vLLM's wheels have no kernels for older GPUs."""
_MAX_DEFAULT_UTILIZATION = 0.9
_CUDA_CONTEXT_BYTES = 0.75 * GIB
"""Allocated by the engine's process before vLLM compares its share with the free memory."""
_ENGINE_OVERHEAD_BYTES = 2 * GIB
"""An estimate for activations, logits and CUDA graphs, on each GPU."""


@dataclass(frozen=True)
class DefaultModel:
    name: str
    weight_bytes: float
    kv_bytes_per_token: int

    def estimate_bytes_per_gpu(self, context_length: int, gpu_count: int) -> float:
        return (self.weight_bytes + self.kv_bytes_per_token * context_length) / gpu_count + _ENGINE_OVERHEAD_BYTES


GPU_MODELS = (  # Largest first. KV bytes per token: 2 tensors * layers * 8 heads * 128 values * 2 bytes.
    DefaultModel("Qwen/Qwen3-8B", 16.4e9, 36 * 4096),
    DefaultModel("Qwen/Qwen3-4B", 8.1e9, 36 * 4096),
    DefaultModel("Qwen/Qwen3-1.7B", 4.1e9, 28 * 4096),
)


def list_vllm_gpus(settings: Settings) -> tuple[Gpu, ...]:
    """Return the GPUs that vLLM would run on, or none if it cannot use the first of them."""
    gpus = list_cuda_gpus()[: settings.tensor_parallel]
    return gpus if all(gpu.compute_capability >= MIN_COMPUTE_CAPABILITY for gpu in gpus) else ()


def compute_memory_utilization(settings: Settings) -> float:
    """Return the fraction of each GPU's total memory that one engine gets."""
    if settings.gpu_memory_utilization:
        return settings.gpu_memory_utilization
    free_fractions = [(gpu.free_bytes - _CUDA_CONTEXT_BYTES) / gpu.total_bytes for gpu in list_vllm_gpus(settings)]
    engine_count = 2 if settings.thinking_model and not settings.thinking_base_url else 1
    return max(0.01, min([_MAX_DEFAULT_UTILIZATION, *free_fractions])) / engine_count


def select_gpu_model(settings: Settings, context_length: int) -> str | None:
    """Return the largest of `GPU_MODELS` that fits, or None."""
    gpus, utilization = list_vllm_gpus(settings), compute_memory_utilization(settings)
    available_bytes = min((min(gpu.free_bytes, utilization * gpu.total_bytes) for gpu in gpus), default=0)
    for model in GPU_MODELS:
        if model.estimate_bytes_per_gpu(context_length, settings.tensor_parallel) <= available_bytes:
            return model.name
    return None
