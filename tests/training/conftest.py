import json
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from scripted import ScriptedModel

from tabql.batch.cases import Case
from tabql.batch.runner import Runner
from tabql.core.settings import load_settings
from tabql.service.service import Service
from tabql.training.data import make_data
from tabql.training.data_directory import DataDirectory
from tabql.training.options import DataOptions

SHOP_SCRIPT = "CREATE TABLE shop AS FROM (VALUES ('pen', 2), ('ink', 5)) v(item, price);"


class DataRun(NamedTuple):
    examples: list[dict]
    report: str
    service: Service


@pytest.fixture
def make_case():
    def make_case(question, answer=None, **fields):
        return Case(question, question, ("shop",), answer and tuple(answer), script=SHOP_SCRIPT, **fields)

    return make_case


@pytest.fixture
def run_data_stage(tmp_path):
    def run_data_stage(script, cases, **options):
        directory, service = DataDirectory(tmp_path / "data"), Service(load_settings(), ScriptedModel(script))
        report = make_data(Runner(service), cases, directory, DataOptions(**options))
        lines = (directory.path / "examples.jsonl").read_text().splitlines()
        return DataRun([json.loads(line) for line in lines], report, service)

    return run_data_stage


@pytest.fixture
def legacy_directory(tmp_path):
    """A copy of the `data` and `model` directories that commit 52c9567 wrote, without the tokenizer files."""
    return Path(shutil.copytree(Path(__file__).parent / "legacy", tmp_path / "legacy"))


@pytest.fixture(scope="session")
def tiny_model_directory(tmp_path_factory):
    """A one-layer model with random weights."""
    import torch
    from transformers import AutoTokenizer, LlamaConfig, LlamaForCausalLM

    directory = tmp_path_factory.mktemp("tiny")
    tokenizer = AutoTokenizer.from_pretrained("HuggingFaceTB/SmolLM2-135M-Instruct")
    tokenizer.save_pretrained(directory)
    torch.manual_seed(0)
    config = LlamaConfig(
        vocab_size=len(tokenizer),
        eos_token_id=2,
        pad_token_id=2,
        hidden_size=64,
        intermediate_size=64,
        num_attention_heads=2,
        num_hidden_layers=1,
        tie_word_embeddings=True,
    )
    LlamaForCausalLM(config).save_pretrained(directory)
    return directory
