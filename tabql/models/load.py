"""Load a model on first use, once per process."""

import logging
import threading
from collections.abc import Hashable, Sequence

from cachetools import cached

from tabql.core.cancellation import CancellationToken
from tabql.core.completion import Completion
from tabql.core.errors import ModelError
from tabql.core.settings import Settings
from tabql.models.gpu_memory import GPU_MODELS
from tabql.models.protocol import Model, ModelCapabilities, Request
from tabql.models.spec import ModelSpec, get_capabilities, resolve_model_spec

_EXTRAS = {"vllm": "gpu", "transformers": "train"}
_INSTANCE_SETTINGS = {
    "openai": ("base_url", "api_key", "request_timeout", "extra_body", "thinking_tokens"),
    "llamacpp": ("home", "memory", "threads"),
}
"""By backend, the settings whose values need a separate instance of the same model."""
logger = logging.getLogger("tabql")


class LazyModel:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.spec = resolve_model_spec(settings)
        self.capabilities = get_capabilities(self.spec, settings)

    def load(self, first_request: Request | None = None) -> Model:
        return _load_model(self.spec, self.capabilities, self._settings, first_request)

    def complete(self, requests: Sequence[Request], cancel: CancellationToken) -> list[list[Completion]]:
        return self.load(next(iter(requests), None)).complete(requests, cancel)


def _build_instance_key(spec: ModelSpec, capabilities: ModelCapabilities, settings: Settings, _: object) -> Hashable:
    return spec, capabilities, *(getattr(settings, name) for name in _INSTANCE_SETTINGS.get(spec.backend, ()))


@cached(cache={}, key=_build_instance_key, condition=threading.Condition())
def _load_model(
    spec: ModelSpec, capabilities: ModelCapabilities, settings: Settings, first_request: Request | None
) -> Model:
    try:
        if spec.backend == "openai":
            from tabql.models.http import HttpModel

            return HttpModel(spec.name, capabilities, settings)
        if spec.backend == "vllm":
            from tabql.models.vllm import VllmModel

            if not settings.model and spec.name != GPU_MODELS[0].name:
                logger.warning("Using %s, because %s does not fit in GPU memory.", spec.name, GPU_MODELS[0].name)
            return VllmModel(spec, capabilities, settings)
        if spec.backend == "transformers":
            from tabql.models.transformers import TransformersModel

            return TransformersModel(spec, capabilities)
        from tabql.models.llamacpp import LlamaCppModel

        return LlamaCppModel(spec, capabilities, settings, first_request)
    except ModuleNotFoundError as error:
        package = f"the `{_EXTRAS[spec.backend]}` extra" if spec.backend in _EXTRAS else "tabql again"
        raise ModelError(f"The {spec.backend} backend needs {error.name}. Install {package}.") from error
    except (ImportError, OSError, RuntimeError, ValueError) as error:
        raise ModelError(f"Cannot load {spec.name} with {spec.backend}: {error}") from error
