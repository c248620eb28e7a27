"""The transformers backend, on a CPU or CUDA, for models that the other backends cannot load. Its entropy is exact."""

import random
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from os.path import commonprefix
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from tabql.core.cancellation import CancellationToken
from tabql.core.completion import Completion, Token
from tabql.core.errors import ModelError, QuestionError
from tabql.models.batcher import Batcher, RequestResult
from tabql.models.chat_template import encode_prompt
from tabql.models.protocol import ModelCapabilities, Request
from tabql.models.sampling import build_tokens, sample_token_ids
from tabql.models.spec import ModelSpec
from tabql.models.weights import get_revision

_MAX_BATCH_SIZE = 32


class _Sequence:
    """One completion being decoded. It has its own random generator, so its batch does not affect its samples."""

    def __init__(self, request: Request, prompt_ids: list[int], index: int) -> None:
        self.request, self.prompt_ids, self.index = request, prompt_ids, index
        self.generator = random.Random(request.seed + index)
        self.token_ids: list[int] = []
        self.tokens: list[Token] = []
        self.completion: Completion | None = None


class TransformersModel:
    def __init__(self, spec: ModelSpec, capabilities: ModelCapabilities) -> None:
        self.capabilities = capabilities
        self._spec = spec
        is_cuda, revision = torch.cuda.is_available(), get_revision(spec.base)
        self._tokenizer: Any = AutoTokenizer.from_pretrained(spec.base, revision=revision)
        self._model: Any = AutoModelForCausalLM.from_pretrained(
            spec.base,
            revision=revision,
            dtype="auto" if is_cuda else torch.float32,
            device_map="auto" if is_cuda else None,
        )
        eos_ids = self._model.generation_config.eos_token_id
        self._eos_ids = {self._tokenizer.eos_token_id, *(eos_ids if isinstance(eos_ids, list) else [eos_ids])}
        if spec.adapter:
            from peft import PeftModel

            self._model = PeftModel.from_pretrained(self._model, str(spec.adapter))
        self._batcher = Batcher(self._generate_batch)
        self._last_prefix: tuple[bool, list[int], Any] = (False, [], DynamicCache())
        """Whether the adapter was on, the token ids, and their KV cache."""

    def complete(self, requests: Sequence[Request], cancel: CancellationToken) -> list[list[Completion]]:
        try:
            return self._batcher.complete(requests, cancel)
        except torch.OutOfMemoryError as error:
            raise ModelError(
                f"The GPU ran out of memory with {self._spec.name}. Lower concurrency or context_length, or use a "
                "smaller model."
            ) from error

    @torch.inference_mode()
    def _generate_batch(self, requests: list[Request], is_cancelled: Callable[[], bool]) -> list[RequestResult]:
        results = [self._build_sequences(request) for request in requests]
        groups: dict[tuple[bool, str | None], list[_Sequence]] = {}
        for request, sequences in zip(requests, results, strict=True):
            if isinstance(sequences, list):
                groups.setdefault((self._spec.uses_adapter(request), request.prefix_key), []).extend(sequences)
        for (uses_adapter, _), sequences in groups.items():
            with self._model.disable_adapter() if self._spec.adapter and not uses_adapter else nullcontext():
                for start in range(0, len(sequences), _MAX_BATCH_SIZE):
                    self._decode_sequences(sequences[start : start + _MAX_BATCH_SIZE], uses_adapter, is_cancelled)
        return [
            [sequence.completion or Completion("") for sequence in result] if isinstance(result, list) else result
            for result in results
        ]

    def _build_sequences(self, request: Request) -> list[_Sequence] | QuestionError:
        try:
            prompt_ids = encode_prompt(self._tokenizer, request, self.capabilities.context_length)
        except QuestionError as error:
            return error
        max_tokens = min(request.max_tokens, self.capabilities.context_length - len(prompt_ids))
        return [_Sequence(replace(request, max_tokens=max_tokens), prompt_ids, index) for index in range(request.n)]

    def _compute_prefix_cache(self, prefix_ids: list[int], uses_adapter: bool) -> Any:
        """Return the KV cache of `prefix_ids`, reusing the part that it shares with the previous batch's prefix."""
        used_adapter, last_ids, last_cache = self._last_prefix
        reused_count = len(commonprefix([last_ids, prefix_ids])) if used_adapter == uses_adapter else 0
        cache = _copy_cache(last_cache, reused_count)
        if new_ids := prefix_ids[reused_count:]:
            self._model(torch.tensor([new_ids], device=self._model.device), past_key_values=cache, logits_to_keep=1)
        self._last_prefix = (uses_adapter, prefix_ids, cache)
        return _copy_cache(cache, len(prefix_ids))

    def _decode_sequences(
        self, sequences: list[_Sequence], uses_adapter: bool, is_cancelled: Callable[[], bool]
    ) -> None:
        prefix_ids = list(commonprefix([sequence.prompt_ids[:-1] for sequence in sequences]))
        cache = self._compute_prefix_cache(prefix_ids, uses_adapter)
        cache.batch_repeat_interleave(len(sequences))
        suffixes = [sequence.prompt_ids[len(prefix_ids) :] for sequence in sequences]
        width, device = max(map(len, suffixes)), self._model.device
        input_ids = torch.tensor([[0] * (width - len(suffix)) + suffix for suffix in suffixes], device=device)
        mask = torch.tensor(
            [[1] * len(prefix_ids) + [0] * (width - len(suffix)) + [1] * len(suffix) for suffix in suffixes],
            device=device,
        )
        while sequences and not is_cancelled():
            positions = (mask.cumsum(1) - 1).clamp(min=0)[:, -input_ids.shape[1] :]
            output = self._model(
                input_ids, attention_mask=mask, position_ids=positions, past_key_values=cache, logits_to_keep=1
            )
            logits = output.logits[:, -1].float()
            input_ids = sample_token_ids(
                logits, [s.request for s in sequences], [s.generator.random() for s in sequences]
            )
            tokens = build_tokens(logits, input_ids, self._tokenizer.decode)
            for sequence, [token_id], token in zip(sequences, input_ids.tolist(), tokens, strict=True):
                self._append_token(sequence, token_id, token)
            active = [index for index, sequence in enumerate(sequences) if sequence.completion is None]
            if len(active) < len(sequences):
                cache.batch_select_indices(torch.tensor(active, dtype=torch.long, device=device))
                sequences, input_ids, mask = [sequences[index] for index in active], input_ids[active], mask[active]
            mask = torch.nn.functional.pad(mask, (0, 1), value=1)

    def _append_token(self, sequence: _Sequence, token_id: int, token: Token) -> None:
        sequence.token_ids.append(token_id)
        sequence.tokens.append(token)
        tail = self._tokenizer.decode(sequence.token_ids[-16:])
        has_stopped = token_id in self._eos_ids or any(stop in tail for stop in sequence.request.stop)
        if has_stopped or len(sequence.token_ids) >= sequence.request.max_tokens:
            text = self._tokenizer.decode(sequence.token_ids, skip_special_tokens=True)
            for stop in sequence.request.stop:
                text = text.partition(stop)[0]
            sequence.completion = Completion(
                text,
                tuple(sequence.tokens),
                is_truncated=not has_stopped,
                prompt_token_count=len(sequence.prompt_ids) if sequence.index == 0 else None,
                completion_token_count=len(sequence.token_ids),
            )


def _copy_cache(cache: Any, length: int) -> Any:
    copy = DynamicCache()
    for index, layer in enumerate(cache.layers if length else ()):
        copy.update(layer.keys[:, :, :length], layer.values[:, :, :length], index)
    return copy
