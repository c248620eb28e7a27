"""Resolve the settings to a backend, weights and capabilities, without loading a model."""

import json
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from tabql.core.errors import InputError, ModelError
from tabql.core.settings import Settings
from tabql.models.gpu_memory import GPU_MODELS, list_vllm_gpus, select_gpu_model
from tabql.models.hardware import list_cuda_gpus, list_llamacpp_gpus
from tabql.models.lora import split_adapter
from tabql.models.protocol import ModelCapabilities, Request
from tabql.models.weights import compute_weights_version
from tabql.utils.hashing import compute_hash
from tabql.utils.resources import ASSETS_DIRECTORY

CPU_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
BUILT_IN_ADAPTER = ASSETS_DIRECTORY / "adapters" / "default"
DRAFT_ADAPTER = ASSETS_DIRECTORY / "adapters" / "draft"
"""The adapter of the draft model, which is much smaller than `CPU_MODEL` and answers easy questions first."""
TUNED_MARKER_FILE = "tabql.json"
"""Marks a model directory as trained on tabql's prompts."""
TRAINING_LOG_FILE = "log.json"
"""The training log in a model directory. It is written last, so it also marks a finished stage."""
_CONTEXT_LENGTHS = {"llamacpp": 4096, "transformers": 8192, "vllm": 12_288, "openai": 12_288}
_ACCELERATED_CONTEXT_LENGTH = 8192


@dataclass(frozen=True)
class ModelSpec:
    backend: str
    name: str
    base: str
    adapter: Path | None = None

    def uses_adapter(self, request: Request) -> bool:
        return self.adapter is not None and (request.use_adapter or self.adapter != BUILT_IN_ADAPTER)


def resolve_model_spec(settings: Settings) -> ModelSpec:
    backend = settings.backend or _select_backend(settings)
    if backend == "openai":
        if not settings.base_url or not settings.model:
            raise InputError("A model server needs both base_url (such as http://localhost:8000/v1) and model.")
        return ModelSpec(backend, settings.model, settings.model)
    name = settings.model or (_select_vllm_model(settings) if backend == "vllm" else CPU_MODEL)
    base, adapter = split_adapter(name)
    if name == CPU_MODEL and settings.is_enabled("adapter"):
        adapter = BUILT_IN_ADAPTER
    return ModelSpec(backend, name, base, adapter)


def get_capabilities(spec: ModelSpec, settings: Settings) -> ModelCapabilities:
    is_remote = spec.backend == "openai"
    is_batched = _has_torch_gpu() if spec.backend == "transformers" else spec.backend != "llamacpp"
    # The shipped adapters keep the token limits that their calibrations were fitted with.
    is_shipped = spec.adapter in (BUILT_IN_ADAPTER, DRAFT_ADAPTER)
    is_accelerated = spec.backend == "llamacpp" and not is_shipped and bool(list_llamacpp_gpus())
    default_context_length = _ACCELERATED_CONTEXT_LENGTH if is_accelerated else _CONTEXT_LENGTHS[spec.backend]
    return ModelCapabilities(
        identity=_compute_identity(spec, settings),
        context_length=settings.context_length or default_context_length,
        concurrency=settings.concurrency if is_batched else 1,
        is_batched=is_batched,
        supports_prefill=not is_remote,
        is_tuned=not is_remote and ((spec.adapter or Path(spec.name).expanduser()) / TUNED_MARKER_FILE).is_file(),
        is_accelerated=is_accelerated,
    )


def _select_backend(settings: Settings) -> str:
    if settings.base_url:
        return "openai"
    if (settings.model or "").endswith(".gguf") or not find_spec("vllm") or not list_vllm_gpus(settings):
        return "llamacpp"
    is_default = settings.model in (None, str(DRAFT_ADAPTER))
    return "llamacpp" if is_default and not _find_gpu_model(settings) else "vllm"


def _find_gpu_model(settings: Settings) -> str | None:
    return select_gpu_model(settings, settings.context_length or _CONTEXT_LENGTHS["vllm"])


def _select_vllm_model(settings: Settings) -> str:
    if not list_cuda_gpus():  # vLLM also runs on other hardware, whose memory is unknown.
        return GPU_MODELS[0].name
    if name := _find_gpu_model(settings):
        return name
    raise ModelError(
        f"The GPU is too old or has too little free memory for {GPU_MODELS[-1].name}, the smallest default model of "
        "the vllm backend. Free its memory, lower context_length, set model, or use backend=llamacpp."
    )


def _has_torch_gpu() -> bool:
    if not list_cuda_gpus() or not find_spec("torch"):
        return False
    import torch

    return bool(torch.cuda.is_available())


def _compute_identity(spec: ModelSpec, settings: Settings) -> str:
    """The names of stored calibration files hash this string, so it must not change for an existing model."""
    if spec.backend == "openai":
        extra_body = json.loads(settings.extra_body or "{}")
        parts = [spec.name, *([compute_hash(extra_body)[:16]] if extra_body else [])]
    else:
        parts = [compute_weights_version(part) for part in (spec.base, spec.adapter) if part]
    return "+".join([*parts, *filter(None, [settings.quantization])])
