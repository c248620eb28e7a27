"""The in-process llama.cpp backend, which is the default without a CUDA GPU."""

import atexit
import os
import secrets
import socket
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import httpx2
import psutil

from tabql.core.cancellation import CancellationToken
from tabql.core.completion import Completion
from tabql.core.errors import ModelError, QuestionError
from tabql.core.settings import Settings
from tabql.models.chat_api import build_request_body, parse_choice
from tabql.models.hardware import import_xllamacpp, list_llamacpp_gpus
from tabql.models.prefix_cache import PrefixCache, list_state_files
from tabql.models.protocol import ModelCapabilities, Request, estimate_prompt_tokens
from tabql.models.spec import ModelSpec
from tabql.models.weights import prepare_adapter_gguf, prepare_model_gguf

_SLOT_COUNT = 8
_DISABLED_SAMPLERS = {"top_k": 0, "min_p": 0.0, "repeat_penalty": 1.0}
# Prompt tokens per batch. llama.cpp checks for cancellation only between batches.
_CPU_BATCH_SIZE, _GPU_BATCH_SIZE = 128, 512


class LlamaCppModel:
    def __init__(
        self, spec: ModelSpec, capabilities: ModelCapabilities, settings: Settings, first_request: Request | None
    ) -> None:
        self.capabilities = capabilities
        self._spec = spec
        self._private_directory = tempfile.TemporaryDirectory(prefix="tabql-")
        private_path = Path(self._private_directory.name)
        prefix_directory = (settings.home if settings.memory else private_path) / "prefixes"
        with suppress(OSError):
            prefix_directory.parent.mkdir(0o700, parents=True, exist_ok=True)
            prefix_directory.mkdir(0o700, exist_ok=True)
        first_key = first_request and first_request.prefix_key
        is_prefix_cached = first_key and list_state_files(prefix_directory, capabilities.identity, first_key)
        params = build_params(spec, capabilities, settings, use_mmap=bool(settings.quick_start and is_prefix_cached))
        params.slot_save_path = f"{prefix_directory}{os.sep}"
        # The binding always listens. A socket in a private directory excludes other users; on Windows, the key does.
        socket_path = str(private_path / "llama.sock") if hasattr(socket, "AF_UNIX") else None
        api_key = secrets.token_hex(16)
        params.hostnames, params.port, params.api_keys = [socket_path or "127.0.0.1"], 0, [api_key]
        try:
            self._server = import_xllamacpp().Server(params)
        except RuntimeError as error:
            raise ModelError(
                f"llama.cpp cannot load {params.model.path}. If the file is corrupt, delete it."
            ) from error
        self._client = httpx2.Client(
            base_url="http://localhost" if socket_path else self._server.listening_address,
            transport=httpx2.HTTPTransport(uds=socket_path, verify=False),  # There is no TLS, so load no certificates.
            headers={"Authorization": f"Bearer {api_key}"},
            timeout=None,
            trust_env=False,
        )
        self._vocabulary_size = self._client.get("/v1/models").json()["data"][0]["meta"]["n_vocab"]
        self._prefix_cache = PrefixCache(prefix_directory, self._client, capabilities.identity)
        self._slot_lora: dict[str, Any] = {}
        self._executor = ThreadPoolExecutor(1, "tabql-llama")
        atexit.register(self._close_server)

    def complete(self, requests: Sequence[Request], cancel: CancellationToken) -> list[list[Completion]]:
        # The KV state of a table in a reasoning prompt is too large to keep on disk.
        requests = [replace(request, prefix_key=None) if request.think else request for request in requests]
        # llama.cpp runs on a worker thread, so that the waiting thread receives KeyboardInterrupt.
        return cancel.wait_for_results([self._executor.submit(self._complete_request, r, cancel) for r in requests])

    def _complete_request(self, request: Request, cancel: CancellationToken) -> list[Completion]:
        # Parallel samples share one context, which must hold all of them at max_tokens.
        available_tokens = self.capabilities.context_length - estimate_prompt_tokens(request.messages)
        batch_size = max(1, min(_SLOT_COUNT, available_tokens // request.max_tokens))
        if request.prefix_key and self._slot_lora != (lora := self._build_lora_parameter(request)):
            # Switching the adapter clears a slot's state, so it must precede the restore.
            self._server.handle_completions({"prompt": " ", "max_tokens": 1, "id_slot": 0} | lora)
            self._slot_lora = lora
        completions: list[Completion] = []
        with self._prefix_cache.use_prefix(request.prefix_key) if request.prefix_key else nullcontext():
            for start in range(0, request.n, batch_size):
                batch = replace(request, n=min(batch_size, request.n - start), seed=request.seed + start)
                completions += self._parse_chunks(self._stream_chunks(batch, cancel), batch.n)
        return [completions[0], *(replace(completion, prompt_token_count=None) for completion in completions[1:])]

    def _stream_chunks(self, request: Request, cancel: CancellationToken) -> list[dict[str, Any]]:
        cancel.raise_if_cancelled()
        body = build_request_body(request)
        # The chat endpoint streams no logprob for the end-of-sequence token, so the completions endpoint is used.
        chat = self._client.post("/apply-template", json=body).json()
        if "prompt" not in chat:
            raise QuestionError(f"The model failed: {chat['error']['message']}")
        body |= _DISABLED_SAMPLERS | {"prompt": chat["prompt"], "logprobs": body["top_logprobs"]}
        # Slot 0 is reserved for prompts with a cached prefix, so that other requests do not evict it.
        body |= {"stream": True, "return_progress": True, "id_slot": 0 if request.prefix_key else 1}
        body |= self._build_lora_parameter(request)
        if request.json_schema:
            body["json_schema"] = request.json_schema
        chunks: list[dict[str, Any]] = []

        def append_chunk(chunk: Any) -> bool:
            chunks.extend(filter(None, chunk if isinstance(chunk, list) else [chunk]))
            return cancel.is_set()

        self._server.handle_completions(body, append_chunk)
        cancel.raise_if_cancelled()
        return chunks

    def _parse_chunks(self, chunks: list[dict[str, Any]], choice_count: int) -> list[Completion]:
        choices: list[dict[str, Any]] = [
            {"message": {"content": ""}, "logprobs": {"content": []}, "usage": {}} for _ in range(choice_count)
        ]
        for chunk in chunks:
            if "choices" not in chunk:
                raise QuestionError(f"The model failed: {chunk.get('error', chunk).get('message')}")
            for delta in chunk["choices"]:
                choice = choices[delta["index"]]
                choice["message"]["content"] += delta["text"]
                choice["logprobs"]["content"] += (delta.get("logprobs") or {}).get("content", [])
                choice["finish_reason"] = delta.get("finish_reason")
                choice["usage"] |= chunk.get("usage") or {}
        return [
            replace(
                parse_choice(choice, self._vocabulary_size),
                prompt_token_count=choice["usage"].get("prompt_tokens"),
                completion_token_count=choice["usage"].get("completion_tokens"),
            )
            for choice in choices
        ]

    def _build_lora_parameter(self, request: Request) -> dict[str, Any]:
        return {"lora": [{"id": 0, "scale": float(self._spec.uses_adapter(request))}]} if self._spec.adapter else {}

    def _close_server(self) -> None:
        self._client.close()
        del self._server
        self._private_directory.cleanup()


def build_params(spec: ModelSpec, capabilities: ModelCapabilities, settings: Settings, use_mmap: bool) -> Any:
    xllamacpp, has_gpu = import_xllamacpp(), bool(list_llamacpp_gpus())
    params = xllamacpp.CommonParams()
    if spec.adapter:  # First, so that an unsupported adapter is rejected before its base model is downloaded.
        adapter_path = prepare_adapter_gguf(spec.adapter, spec.base)
        params.lora_adapters = [xllamacpp.CommonAdapterLoraInfo(str(adapter_path), 1.0)]
    params.model.path = str(prepare_model_gguf(spec.base, settings.quantization))
    params.n_ctx, params.n_parallel, params.kv_unified = capabilities.context_length, _SLOT_COUNT, True
    params.n_batch = params.n_ubatch = _GPU_BATCH_SIZE if has_gpu else _CPU_BATCH_SIZE
    params.fit_params = has_gpu  # Layers that do not fit in free GPU memory stay on the CPU.
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = settings.threads or _count_physical_cores()
    # Repacked weights process prompts faster, but take seconds to load. With mmap they would be in memory twice.
    load_modes, params.no_extra_bufts = xllamacpp.llama_load_mode, use_mmap
    params.load_mode = load_modes.LLAMA_LOAD_MODE_MMAP if use_mmap else load_modes.LLAMA_LOAD_MODE_NONE
    params.reasoning_format = xllamacpp.common_reasoning_format.COMMON_REASONING_FORMAT_NONE
    params.cache_ram_mib, params.cache_idle_slots = 0, False
    params.warmup = params.ui = False
    params.n_threads_http, params.verbosity = 2, 0
    return params


def _count_physical_cores() -> int:
    allowed_count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(allowed_count, psutil.cpu_count(logical=False) or allowed_count)
