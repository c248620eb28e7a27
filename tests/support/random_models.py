"""Write tiny checkpoints and adapters with seeded random weights, without a download."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

HIDDEN_SIZE, LAYER_COUNT, VOCABULARY_SIZE, RANK = 64, 4, 288, 4
_PROJECTION_SHAPES = {
    "self_attn.q_proj": (64, 64),
    "self_attn.k_proj": (32, 64),
    "self_attn.v_proj": (32, 64),
    "self_attn.o_proj": (64, 64),
    "mlp.gate_proj": (128, 64),
    "mlp.up_proj": (128, 64),
    "mlp.down_proj": (64, 128),
}
_CHAT_TEMPLATE = (  # It has Qwen3's switch for reasoning.
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n"
    "{% if enable_thinking is defined and enable_thinking is false %}<think>\n\n</think>\n\n{% endif %}{% endif %}"
)


def write_random_model(directory, model_type="llama"):
    directory.mkdir(parents=True, exist_ok=True)
    _write_tokenizer(directory)
    config = {
        "model_type": model_type,
        "vocab_size": VOCABULARY_SIZE,
        "hidden_size": HIDDEN_SIZE,
        "intermediate_size": 128,
        "num_hidden_layers": LAYER_COUNT,
        "num_attention_heads": 2,
        "num_key_value_heads": 1,
        "head_dim": 32,
        "max_position_embeddings": 8192,
        "rms_norm_eps": 1e-6,
        "rope_theta": 10_000.0,
        "tie_word_embeddings": False,
        "bos_token_id": 0,
        "eos_token_id": 1,
        "pad_token_id": 1,
    }
    (directory / "config.json").write_text(json.dumps(config))
    shapes = dict.fromkeys(("model.embed_tokens", "lm_head"), (VOCABULARY_SIZE, HIDDEN_SIZE))
    shapes["model.norm"] = (HIDDEN_SIZE,)
    layer_shapes = _PROJECTION_SHAPES | dict.fromkeys(("input_layernorm", "post_attention_layernorm"), (HIDDEN_SIZE,))
    if model_type == "qwen3":
        layer_shapes |= dict.fromkeys(("self_attn.q_norm", "self_attn.k_norm"), (32,))
    shapes |= {f"model.layers.{i}.{name}": shape for i in range(LAYER_COUNT) for name, shape in layer_shapes.items()}
    _write_tensors(shapes, directory / "model.safetensors", seed=len(model_type))
    return directory


def write_random_adapter(directory, base, **options):
    directory.mkdir(parents=True, exist_ok=True)
    modules = ("q_proj", "k_proj", "v_proj")
    config = {"peft_type": "LORA", "task_type": "CAUSAL_LM", "base_model_name_or_path": str(base), "r": RANK}
    config |= {"lora_alpha": 3, "target_modules": modules} | options
    (directory / "adapter_config.json").write_text(json.dumps(config))
    shapes = {}
    for index in range(LAYER_COUNT):
        for module in modules:
            prefix = f"base_model.model.model.layers.{index}.self_attn.{module}"
            output_size, input_size = _PROJECTION_SHAPES[f"self_attn.{module}"]
            shapes |= {f"{prefix}.lora_A": (RANK, input_size), f"{prefix}.lora_B": (output_size, RANK)}
    _write_tensors(shapes, directory / "adapter_model.safetensors", seed=0)
    return directory


def _write_tensors(shapes, path, seed):
    generator = np.random.RandomState(seed)  # Its stream is frozen, so digests of these files stay the same.
    tensors = {
        f"{name}.weight": np.ones(shape) if len(shape) == 1 else generator.uniform(-0.3, 0.3, shape)
        for name, shape in shapes.items()
    }
    if "lm_head.weight" in tensors:
        for name in ("model.embed_tokens.weight", "lm_head.weight"):
            # The converter stores these two as Q8_0, which represents such values exactly.
            tensors[name] = np.round(tensors[name] * 400) / 512
            tensors[name][:, ::32] = np.sign(tensors[name][:, ::32] + 1e-9) * 127 / 512
        tensors["lm_head.weight"][96:258] = 0  # llama.cpp reports no logprob for a byte that is not valid UTF-8.
    save_file({name: tensor.astype(np.float32) for name, tensor in tensors.items()}, path, {"format": "pt"})


def _write_tokenizer(directory):
    special_tokens = ["<|im_start|>", "<|im_end|>"]
    letters = "abcdefghijklmnopqrstuvwxyzABCD"
    tokens = [*special_tokens, *sorted(pre_tokenizers.ByteLevel.alphabet()), *(f"Ġ{letter}" for letter in letters)]
    vocabulary = {token: index for index, token in enumerate(tokens)}
    tokenizer = Tokenizer(models.BPE(vocabulary, [("Ġ", letter) for letter in letters]))
    tokenizer.pre_tokenizer, tokenizer.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    tokenizer.add_special_tokens(special_tokens)
    tokenizer.save(str(directory / "tokenizer.json"))
    config = {"tokenizer_class": "PreTrainedTokenizerFast", "eos_token": "<|im_end|>", "chat_template": _CHAT_TEMPLATE}
    (directory / "tokenizer_config.json").write_text(json.dumps(config))
