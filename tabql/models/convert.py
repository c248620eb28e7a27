"""Write a Hugging Face checkpoint or a PEFT adapter as GGUF, without torch."""

import json
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (registers bfloat16 with numpy, so that safetensors can read it)
import numpy as np
from safetensors import SafetensorError, safe_open
from tqdm import tqdm

from tabql.core.errors import ModelError
from tabql.models.chat_template import remove_template_date
from tabql.models.lora import AdapterConfig

ARCHITECTURES = {
    "llama": gguf.MODEL_ARCH.LLAMA,
    "qwen2": gguf.MODEL_ARCH.QWEN2,
    "qwen3": gguf.MODEL_ARCH.QWEN3,
    "smollm3": gguf.MODEL_ARCH.SMOLLM3,
}
_INTERLEAVED_ROPE_TYPES = ("llama", "smollm3")
_PRE_TOKENIZERS = {r"\p{L}+|\p{N}|": "qwen2", r"\p{L}+|\p{N}{1,3}|": "llama-bpe"}
"""llama.cpp's name for a pre-tokenizer, by the part of its regular expression that distinguishes it."""
Config = dict[str, Any]


def write_model(directory: Path, output_path: Path, quantization: str) -> None:
    config = read_model_config(directory)
    writer = _create_writer(output_path, config)
    _add_hyperparameters(writer, config)
    _add_vocabulary(writer, directory, config)
    name_map = _get_tensor_name_map(config)
    for name, tensor in _read_tensors(sorted(directory.glob("model*.safetensors"))):
        gguf_name = name_map.get_name(name, try_suffixes=(".weight", ".bias"))
        if gguf_name is None:
            raise ModelError(f"The tensor {name} in {directory} has no equivalent in llama.cpp.")
        dtype = gguf.GGMLQuantizationType[quantization]
        if tensor.ndim == 1 or tensor.shape[-1] % 32:
            dtype = gguf.GGMLQuantizationType.F32
        elif gguf_name in ("token_embd.weight", "output.weight"):
            dtype = gguf.GGMLQuantizationType.Q8_0  # Their quantization error goes directly into the logits.
        writer.add_tensor(gguf_name, gguf.quantize(_permute_rope_rows(name, tensor, config), dtype), raw_dtype=dtype)
    _flush_writer(writer)


def write_adapter(adapter: Path, lora_config: AdapterConfig, base_directory: Path, output_path: Path) -> None:
    config = read_model_config(base_directory)
    writer = _create_writer(output_path, config)
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, lora_config.lora_alpha)
    name_map = _get_tensor_name_map(config)
    for name, tensor in _read_tensors([adapter / "adapter_model.safetensors"]):
        module, _, factor = name.removeprefix("base_model.model.").removesuffix(".weight").rpartition(".")
        if factor not in ("lora_A", "lora_B") or not name_map.get_name(module):
            raise ModelError(f"llama.cpp cannot apply the tensor {name} in {adapter}. Use backend=transformers.")
        if factor == "lora_B":
            tensor = _permute_rope_rows(module, tensor, config)
            if lora_config.use_rslora:  # llama.cpp scales by alpha / rank, and rsLoRA by alpha / sqrt(rank).
                tensor = tensor * math.sqrt(tensor.shape[1])
        writer.add_tensor(f"{name_map.get_name(module)}.weight.{factor.lower()}", tensor)
    _flush_writer(writer)


def read_model_config(directory: Path) -> Config:
    """Raise ModelError if the checkpoint in `directory` cannot be converted."""
    if not (directory / "config.json").is_file():
        raise ModelError(f"{directory} has no config.json. For GGUF, download one file and pass its path.")
    config: Config = json.loads((directory / "config.json").read_text("utf-8"))
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    config["rope_theta"] = rope.get("rope_theta") or config.get("rope_theta", 10_000.0)
    if config.get("model_type") not in ARCHITECTURES:
        raise _build_unsupported_error(directory, f"model_type={config.get('model_type')}")
    if (rope_type := rope.get("rope_type") or rope.get("type") or "default") != "default":
        raise _build_unsupported_error(directory, f"rope_type={rope_type}")
    if config["model_type"] == "smollm3" and config.get("no_rope_layer_interval", 4) != 4:  # A constant in llama.cpp.
        raise _build_unsupported_error(directory, f"no_rope_layer_interval={config['no_rope_layer_interval']}")
    return config


def _create_writer(output_path: Path, config: Config) -> gguf.GGUFWriter:
    # With use_temp_file, only one tensor is in memory at a time.
    return gguf.GGUFWriter(output_path, config["model_type"], use_temp_file=True)


def _get_tensor_name_map(config: Config) -> gguf.TensorNameMap:
    return gguf.get_tensor_name_map(ARCHITECTURES[config["model_type"]], config["num_hidden_layers"])


def _read_tensors(paths: list[Path]) -> Iterator[tuple[str, np.ndarray]]:
    for path in paths:
        try:
            with safe_open(path, "numpy") as tensors:
                for name in tqdm(tensors.keys(), desc="Preparing the model", unit="tensor", leave=False, delay=1):
                    yield name, tensors.get_tensor(name).astype(np.float32)
        except SafetensorError as error:
            raise ModelError(f"{path} is not a valid safetensors file: {error}.") from error


def _permute_rope_rows(name: str, tensor: np.ndarray, config: Config) -> np.ndarray:
    """llama.cpp rotates adjacent rows of a Llama attention head, and transformers rotates its two halves."""
    projection = re.search(r"\b([qk])_proj\b", name)
    if config["model_type"] not in _INTERLEAVED_ROPE_TYPES or not projection:
        return tensor
    head_count = config["num_attention_heads" if projection[1] == "q" else "num_key_value_heads"]
    return tensor.reshape(head_count, 2, -1, *tensor.shape[1:]).swapaxes(1, 2).reshape(tensor.shape)


def _add_hyperparameters(writer: gguf.GGUFWriter, config: Config) -> None:
    head_size = config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_dimension_count(head_size)
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])


def _add_vocabulary(writer: gguf.GGUFWriter, directory: Path, config: Config) -> None:
    tokenizer = json.loads((directory / "tokenizer.json").read_text("utf-8"))
    tokens = [f"[PAD{index}]" for index in range(config["vocab_size"])]
    token_types = [gguf.TokenType.UNUSED] * len(tokens)
    for text, index in tokenizer["model"]["vocab"].items():
        tokens[index], token_types[index] = text, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        tokens[added["id"]] = added["content"]
        token_types[added["id"]] = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(_detect_pre_tokenizer(tokenizer, directory))
    writer.add_token_list(tokens)
    writer.add_token_types(token_types)
    special_vocabulary = gguf.SpecialVocab(directory, load_merges=True)
    # Some pre-tokenizers make llama.cpp add a BOS token unless the file says otherwise.
    special_vocabulary.add_special_token.setdefault("bos", False)
    if isinstance(special_vocabulary.chat_template, str):
        special_vocabulary.chat_template = remove_template_date(special_vocabulary.chat_template)
    special_vocabulary.add_to_gguf(writer, quiet=True)


def _detect_pre_tokenizer(tokenizer: Config, directory: Path) -> str:
    description = json.dumps(tokenizer.get("pre_tokenizer"))
    if "ByteLevel" in description and "Regex" not in description:
        return "smollm" if "Digits" in description else "gpt-2"
    for pattern, name in _PRE_TOKENIZERS.items():
        if "ByteLevel" in description and json.dumps(pattern)[1:-1] in description:
            return name
    raise _build_unsupported_error(directory, "an unknown pre_tokenizer")


def _build_unsupported_error(directory: Path, feature: str) -> ModelError:
    return ModelError(
        f"Cannot convert {directory}, which has {feature}: tabql converts SmolLM2, SmolLM3, Qwen2 and Qwen3 "
        "checkpoints. Pass a GGUF file of this model, or use backend=transformers."
    )


def _flush_writer(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
