"""The in-process vLLM backend, which is the default on a CUDA GPU.

Requests join the running batch as they arrive, so a short query never waits for a long rollout.
"""

import atexit
import os
import threading
import uuid
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tabql.core.cancellation import CancellationToken
from tabql.core.completion import Completion
from tabql.core.errors import ModelError, QuestionError
from tabql.core.settings import Settings
from tabql.models.chat_template import encode_prompt
from tabql.models.event_loop import run_coroutines
from tabql.models.gpu_memory import compute_memory_utilization
from tabql.models.lora import read_lora_config
from tabql.models.protocol import TOP_LOGPROBS, ModelCapabilities, Request, build_token
from tabql.models.spec import ModelSpec
from tabql.models.weights import get_revision

os.environ.setdefault("VLLM_NO_USAGE_STATS", "1")
os.environ.setdefault("VLLM_LOGGING_STREAM", "ext://sys.stderr")  # Results go to stdout.
os.environ.setdefault("VLLM_WORKER_MULTIPROC_METHOD", "spawn")  # A fork can inherit locks that DuckDB's threads hold.

from transformers import AutoConfig
from vllm import AsyncEngineArgs, SamplingParams
from vllm.exceptions import VLLMError
from vllm.lora.request import LoRARequest
from vllm.platforms import current_platform
from vllm.sampling_params import RequestOutputKind, StructuredOutputsParams
from vllm.v1.engine.async_llm import AsyncLLM
from vllm.v1.engine.exceptions import EngineDeadError

_start_lock = threading.Lock()
"""An engine measures GPU memory while it starts, so two must not start together."""


class VllmModel:
    def __init__(self, spec: ModelSpec, capabilities: ModelCapabilities, settings: Settings) -> None:
        self.capabilities = capabilities
        self._spec = spec
        config = AutoConfig.from_pretrained(spec.base, revision=get_revision(spec.base)).get_text_config()
        self._vocabulary_size = config.vocab_size
        self._context_length = min(capabilities.context_length, config.max_position_embeddings)
        self._engine = _start_engine(spec, self._context_length, settings)
        atexit.register(self._engine.shutdown)
        self._tokenizer = self._engine.get_tokenizer()

    def complete(self, requests: Sequence[Request], cancel: CancellationToken) -> list[list[Completion]]:
        try:
            return run_coroutines(map(self._complete_request, requests), cancel)
        except EngineDeadError as error:
            raise ModelError(
                "The vLLM engine has exited, and its log on stderr gives the cause. If it ran out of GPU memory, "
                "lower gpu_memory_utilization or concurrency."
            ) from error
        except (VLLMError, ValueError) as error:
            raise QuestionError(f"vLLM rejected the request: {error.__cause__ or error}") from error

    async def _complete_request(self, request: Request) -> list[Completion]:
        prompt_ids = encode_prompt(self._tokenizer, request, self._context_length)
        sampling = SamplingParams(
            n=request.n if request.temperature else 1,
            temperature=request.temperature,
            top_p=request.top_p,
            seed=request.seed,
            max_tokens=min(request.max_tokens, self._context_length - len(prompt_ids)),
            stop=list(request.stop),
            logprobs=TOP_LOGPROBS,
            structured_outputs=StructuredOutputsParams(json=request.json_schema) if request.json_schema else None,
            output_kind=RequestOutputKind.FINAL_ONLY,
        )
        lora = LoRARequest("adapter", 1, str(self._spec.adapter)) if self._spec.uses_adapter(request) else None
        outputs = self._engine.generate({"prompt_token_ids": prompt_ids}, sampling, uuid.uuid4().hex, lora_request=lora)
        [*_, final_output] = [output async for output in outputs]
        completions = [self._parse_output(output) for output in final_output.outputs] * (request.n // sampling.n)
        return [replace(completions[0], prompt_token_count=len(prompt_ids)), *completions[1:]]

    def _parse_output(self, output: Any) -> Completion:
        tokens = tuple(
            build_token(
                logprobs[token_id].decoded_token,
                logprobs[token_id].logprob,
                [(entry.decoded_token, entry.logprob) for entry in logprobs.values()],
                self._vocabulary_size,
            )
            for token_id, logprobs in zip(output.token_ids, output.logprobs, strict=False)
        )
        is_truncated = output.finish_reason == "length"
        return Completion(output.text, tokens, is_truncated, completion_token_count=len(output.token_ids))


def _start_engine(spec: ModelSpec, context_length: int, settings: Settings) -> Any:
    utilization = compute_memory_utilization(settings)
    rank = read_lora_config(spec.adapter).max_rank if spec.adapter else 1
    arguments = AsyncEngineArgs(
        model=spec.base,
        revision=get_revision(spec.base),
        tokenizer_revision=get_revision(spec.base),
        max_model_len=context_length,
        gpu_memory_utilization=utilization,
        tensor_parallel_size=settings.tensor_parallel,
        enable_prefix_caching=True,
        enable_lora=spec.adapter is not None,
        max_lora_rank=max(8, 1 << (rank - 1).bit_length()),  # vLLM accepts only some ranks, among them powers of 2.
        generation_config="vllm",
        enforce_eager=current_platform.is_cpu(),
        disable_log_stats=True,
    )
    try:
        with _start_lock:
            return AsyncLLM.from_engine_args(arguments)
    except (RuntimeError, VLLMError) as error:
        raise ModelError(
            f"vLLM cannot start {spec.name} with gpu_memory_utilization={utilization:.2f} and "
            f"context_length={context_length}, and its log on stderr gives the cause. If GPU memory is insufficient, "
            f"change these settings, raise tensor_parallel or use a smaller model. {error}"
        ) from error
