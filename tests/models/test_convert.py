"""llama.cpp, on converted files, must compute what transformers computes on the originals."""

import json

import pytest
from model_requests import complete_once, load_local_model, make_request
from random_models import write_random_adapter, write_random_model

from tabql.core.errors import ModelError
from tabql.models.chat_template import format_chat
from tabql.models.weights import download_model

pytest.importorskip("torch")
pytestmark = pytest.mark.usefixtures("gguf_cache")
TOLERANCE = 0.03
"""The absolute error of a logprob."""


def compute_logprobs(backend, name, think=False):
    model = load_local_model(backend, name, quantization="F16")
    prompts = ("a b c", "How many rows?", "Total by region", "12345")
    return [complete_once(model, make_request(prompt, max_tokens=1, think=think)).logprob for prompt in prompts]


@pytest.mark.parametrize("model_type", ["llama", "qwen3", "smollm3"])
def test_converted_model_and_adapter_match_transformers(tmp_path, model_type):
    base = write_random_model(tmp_path / "base", model_type)
    plain_logprobs = compute_logprobs("transformers", base)
    assert compute_logprobs("llamacpp", base) == pytest.approx(plain_logprobs, abs=TOLERANCE)
    for name, think in ((base, True), (write_random_adapter(tmp_path / "adapter", base), False)):
        expected = compute_logprobs("transformers", name, think)
        assert compute_logprobs("llamacpp", name, think) == pytest.approx(expected, abs=TOLERANCE)
        assert plain_logprobs != pytest.approx(expected, abs=2 * TOLERANCE)


def test_rslora_scale_matches_transformers(tmp_path):
    base = write_random_model(tmp_path / "base")
    plain_logprobs = compute_logprobs("llamacpp", write_random_adapter(tmp_path / "plain", base))
    adapter = write_random_adapter(tmp_path / "rslora", base, use_rslora=True)
    expected = compute_logprobs("transformers", adapter)
    assert compute_logprobs("llamacpp", adapter) == pytest.approx(expected, abs=TOLERANCE)
    assert plain_logprobs != pytest.approx(expected, abs=2 * TOLERANCE)


@pytest.mark.parametrize("option", [{"use_dora": True}, {"alpha_pattern": {"q_proj": 9}}, {"bias": "all"}])
def test_unsupported_adapter_is_rejected_before_its_base_model_is_read(tmp_path, option):
    adapter = write_random_adapter(tmp_path, tmp_path / "missing", **option)
    with pytest.raises(ModelError, match=f"{next(iter(option))}=.*backend=transformers"):
        load_local_model("llamacpp", adapter).load()


@pytest.mark.parametrize(
    ("change", "expected"),
    [({"model_type": "gemma"}, "model_type=gemma"), ({"rope_scaling": {"type": "yarn"}}, "rope_type=yarn")],
)
def test_unsupported_checkpoint_is_named(tmp_path, change, expected):
    config_path = write_random_model(tmp_path) / "config.json"
    config_path.write_text(json.dumps(json.loads(config_path.read_text()) | change))
    with pytest.raises(ModelError, match=expected):
        load_local_model("llamacpp", tmp_path).load()


@pytest.mark.model
def test_smollm3_prompt_has_the_token_ids_of_its_tokenizer_and_no_date(tmp_path):
    """The weights are random, so that only the tokenizer is downloaded."""
    from transformers import AutoTokenizer, SmolLM3Config, SmolLM3ForCausalLM

    tokenizer = AutoTokenizer.from_pretrained(download_model("HuggingFaceTB/SmolLM3-3B", ["*.json", "*.jinja"]))
    tokenizer.save_pretrained(tmp_path)
    shape = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 1, "num_key_value_heads": 1}
    SmolLM3ForCausalLM(SmolLM3Config(num_hidden_layers=1, **shape)).save_pretrained(tmp_path)
    model = load_local_model("llamacpp", tmp_path)
    client = model.load()._client
    text = "SELECT sum(a_b) -- I'LL 1234567.89\r\n\n\t  Việt Nam, jeho nhiều, 東京 😀 Привет İstanbul"
    roles = ("system", "user", "assistant", "user")
    messages = [{"role": role, "content": text} for role in roles]
    for think in (False, True):
        body = {"messages": messages, "chat_template_kwargs": {"enable_thinking": think}}
        prompt = client.post("/apply-template", json=body).json()["prompt"]
        assert prompt == format_chat(tokenizer, messages, think)
        assert "Today" not in prompt
        assert ("Reasoning Mode: /think" in prompt) == think
        token_ids = client.post("/tokenize", json={"content": prompt, "add_special": True}).json()["tokens"]
        assert token_ids == tokenizer.encode(prompt, add_special_tokens=False)
