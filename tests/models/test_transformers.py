"""These tests need no download, and run on CUDA where it is available."""

import pytest
from model_requests import complete_once, complete_requests, load_local_model, make_request
from random_models import write_random_adapter, write_random_model

from tabql.core.errors import ModelError
from tabql.models.chat_template import encode_prompt

torch = pytest.importorskip("torch")
DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


@pytest.fixture(scope="module")
def model_directory(tmp_path_factory):
    return write_random_model(tmp_path_factory.mktemp("model"), "qwen3")


def test_batch_equals_separate_requests(model_directory):
    model = load_local_model("transformers", model_directory)
    requests = [
        make_request("Short"),
        make_request("A longer prompt", n=2, temperature=1.0, top_p=0.95),
        make_request("A longer prompt", max_tokens=3, temperature=0.5, seed=7),
    ]
    batched = [completion for group in complete_requests(model, *requests) for completion in group]
    separate = [completion for request in requests for completion in complete_requests(model, request)[0]]
    assert [c.text for c in batched] == [c.text for c in separate]
    assert [c.logprob for c in batched] == pytest.approx([c.logprob for c in separate], abs=1e-3)
    assert model.capabilities.is_batched == (DEVICE == "cuda")
    assert model.load()._model.device.type == DEVICE


def test_greedy_decoding_with_an_adapter_equals_generate_on_the_cpu(model_directory, tmp_path):
    from peft import PeftModel
    from transformers import AutoModelForCausalLM, AutoTokenizer

    adapter, request = write_random_adapter(tmp_path, model_directory), make_request()
    tokenizer = AutoTokenizer.from_pretrained(model_directory)
    reference = PeftModel.from_pretrained(AutoModelForCausalLM.from_pretrained(model_directory), adapter)
    prompt_ids = encode_prompt(tokenizer, request, 2048)
    [token_ids] = reference.generate(torch.tensor([prompt_ids]), max_new_tokens=request.max_tokens, do_sample=False)
    completion = complete_once(load_local_model("transformers", adapter), request)
    assert completion.text == tokenizer.decode(token_ids[len(prompt_ids) :], skip_special_tokens=True)
    assert (completion.prompt_token_count, completion.completion_token_count) == (len(prompt_ids), request.max_tokens)


@pytest.mark.skipif(DEVICE != "cuda", reason="needs a CUDA GPU")
def test_out_of_memory_is_a_model_error_and_leaves_the_model_usable(model_directory):
    model = load_local_model("transformers", model_directory).load()
    torch.cuda.empty_cache()
    torch.cuda.set_per_process_memory_fraction(1e-6)
    try:
        with pytest.raises(ModelError, match="ran out of memory"):
            complete_requests(model, make_request("x" * 1900, n=32, temperature=1.0))
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert complete_once(model, make_request()).tokens


@pytest.mark.parametrize(
    ("temperature", "top_p", "expected_counts"),
    [(0, 1, [0, 100, 0]), (1, 1, [10, 60, 30]), (1, 0.8, [0, 67, 33]), (0.5, 1, [2, 78, 20])],
)
def test_tokens_are_sampled_proportionally_from_the_nucleus(temperature, top_p, expected_counts):
    from tabql.models.sampling import sample_token_ids

    requests = [make_request(temperature=temperature, top_p=top_p)] * 100 + [make_request(temperature=1.0)]
    logits = torch.tensor([[0.1, 0.6, 0.3]] * 101, device=DEVICE).log()
    token_ids = sample_token_ids(logits, requests, [(index + 0.5) / 100 for index in range(100)] + [1.0])
    assert token_ids[:100, 0].bincount(minlength=3).tolist() == expected_counts
