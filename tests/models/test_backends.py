"""One contract for all four backends, on a pretrained model.

vLLM is tested where it is installed; scripts/check_vllm.sh installs it, and runs `vllm serve` for the HTTP backend.
Otherwise the HTTP backend is tested against llama.cpp's server, with one slot.
"""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib.util import find_spec

import pytest
from model_requests import complete_once, complete_requests, load_local_model, make_request

from tabql.core.cancellation import CancellationToken
from tabql.core.errors import Cancelled, QuestionError
from tabql.models.hardware import import_xllamacpp
from tabql.models.weights import prepare_model_gguf

pytestmark = pytest.mark.model
SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
BACKENDS = os.environ.get("TABQL_TEST_BACKENDS", "llamacpp transformers openai vllm").split()
CAPITAL_REQUEST = make_request("What is the capital of France?")
STORY_REQUEST = make_request("Tell me a very long story.", max_tokens=10, temperature=1.0, top_p=0.95)


def skip_unavailable_backend(backend):
    if backend not in BACKENDS or (backend == "vllm" and not find_spec("vllm")):
        pytest.skip(f"{backend} is not installed or not selected; see scripts/check_vllm.sh")


@pytest.fixture(scope="module")
def base_url():
    if "TABQL_TEST_URL" in os.environ:
        yield os.environ["TABQL_TEST_URL"]
        return
    xllamacpp = import_xllamacpp()
    params = xllamacpp.CommonParams()
    params.model.path, params.n_ctx, params.n_parallel = str(prepare_model_gguf(SMALL_MODEL, None)), 2048, 1
    params.hostnames, params.port, params.verbosity = ["127.0.0.1"], 0, 0
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = 1
    server = xllamacpp.Server(params)
    yield f"{server.listening_address}/v1"


@pytest.fixture(scope="module", params=BACKENDS)
def model(request, tmp_path_factory):
    skip_unavailable_backend(request.param)
    url = request.getfixturevalue("base_url") if request.param == "openai" else None
    return load_local_model(request.param, SMALL_MODEL, base_url=url, home=tmp_path_factory.mktemp("home"))


def test_greedy_completion_has_token_statistics(model):
    completion = complete_once(model, CAPITAL_REQUEST)
    assert completion.text.startswith("The capital of France is Paris")
    assert "".join(token.text for token in completion.tokens).startswith(completion.text)
    assert -1 < completion.logprob < 0 < completion.entropy < 0.2
    assert all(token.top_logprobs and token.top_logprobs[0][1] <= token.logprob for token in completion.tokens)
    assert (completion.prompt_token_count, completion.completion_token_count) == (37, len(completion.tokens))


def test_samples_differ_and_end_at_max_tokens(model):
    [samples] = complete_requests(model, replace(STORY_REQUEST, n=4))
    assert len(samples) == 4
    assert len({sample.text for sample in samples}) > 1
    assert {len(sample.tokens) for sample in samples if sample.is_truncated} == {10}
    assert sum(sample.completion_token_count or 0 for sample in samples) == sum(len(s.tokens) for s in samples)
    if model.spec.backend != "openai":
        assert [sample.prompt_token_count for sample in samples] == [37, None, None, None]


def test_stop_sequence_ends_the_completion(model):
    completion = complete_once(model, replace(CAPITAL_REQUEST, stop=(" is",)))
    assert (completion.text, completion.is_truncated) == ("The capital of France", False)


def test_prefill_is_continued(model):
    if not model.capabilities.supports_prefill:
        pytest.skip("Servers differ in how they continue an assistant message.")
    assert complete_once(model, replace(CAPITAL_REQUEST, prefill="The capital of France is")).text.startswith(" Paris")


def test_concurrent_threads_get_their_own_completions(model):
    capitals = {"France": "Paris", "Italy": "Rome", "the country of Japan": "Tokyo"}
    requests = [make_request(f"What is the capital of {country}?") for country in capitals]
    with ThreadPoolExecutor(3) as pool:
        texts = list(pool.map(lambda request: complete_once(model, request).text, requests))
    assert all(capital in text for capital, text in zip(capitals.values(), texts, strict=True))


def test_prompt_longer_than_the_context_fails_only_its_question(model):
    with pytest.raises(QuestionError):
        complete_once(model, make_request("word " * 3000))
    assert "Paris" in complete_once(model, CAPITAL_REQUEST).text


def test_cancellation_leaves_the_model_usable(model):
    cancel = CancellationToken()
    threading.Timer(0.2, cancel.set).start()
    with pytest.raises(Cancelled):
        model.complete([replace(STORY_REQUEST, max_tokens=100, n=4)], cancel)
    assert "Paris" in complete_once(model, CAPITAL_REQUEST).text


def test_entropy_from_top_logprobs_is_close_to_the_exact_entropy(model):
    request = replace(CAPITAL_REQUEST, max_tokens=6)
    expected, actual = (complete_once(m, request) for m in (load_local_model("transformers", SMALL_MODEL), model))
    assert actual.logprob == pytest.approx(expected.logprob, abs=0.03)
    assert actual.entropy == pytest.approx(expected.entropy, abs=0.006)


def test_vllm_applies_an_adapter_as_transformers_does(tmp_path):
    skip_unavailable_backend("vllm")
    import torch
    from peft import LoraConfig, get_peft_model
    from transformers import AutoModelForCausalLM

    torch.manual_seed(0)
    config = LoraConfig(r=4, lora_alpha=3, target_modules=["q_proj", "k_proj", "v_proj"], init_lora_weights=False)
    base = AutoModelForCausalLM.from_pretrained(SMALL_MODEL, dtype=torch.float32)
    get_peft_model(base, config).save_pretrained(tmp_path)
    request = replace(CAPITAL_REQUEST, max_tokens=1, prefill="The capital of France is Paris. It")
    unadapted, expected, actual = (
        complete_once(load_local_model(backend, name), request).logprob
        for backend, name in (("transformers", SMALL_MODEL), ("transformers", tmp_path), ("vllm", tmp_path))
    )
    assert abs(actual - expected) < abs(unadapted - expected) / 2
