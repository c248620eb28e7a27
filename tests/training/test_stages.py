import json

import pytest
from click.testing import CliRunner

from tabql.batch.staging import stage_tables
from tabql.cli import main
from tabql.core.errors import InputError
from tabql.core.settings import load_settings
from tabql.service.service import Service
from tabql.training.data_directory import DataDirectory
from tabql.training.options import RlOptions, SftOptions
from tabql.training.stages import run_rl_stage, run_sft_stage


def test_invalid_examples_are_refused_with_their_line_before_a_model_loads(tmp_path):
    (tmp_path / "examples.jsonl").write_text('{"prompt": [{"role": "user"}], "completion": "a"}\n{"prompt": []}\n')
    arguments = ["train", "sft", str(tmp_path), "--out", str(tmp_path / "out"), "--model", "nowhere"]
    assert "examples.jsonl, line 2: prompt" in CliRunner().invoke(main, arguments).output


@pytest.mark.parametrize(
    ("name", "message"), [("model", "earlier release.*still works as --model"), ("data", "is not empty")]
)
def test_another_runs_output_directory_is_refused_and_unchanged(legacy_directory, name, message):
    def read_files():
        return {path: path.read_bytes() for path in (legacy_directory / name).iterdir()}

    files = read_files()
    with pytest.raises(InputError, match=message):
        run_sft_stage(load_settings(), DataDirectory(legacy_directory / "data"), legacy_directory / name, SftOptions())
    assert read_files() == files


@pytest.mark.model
def test_a_legacy_model_answers_and_trains_on_legacy_data(legacy_directory, tiny_model_directory, tmp_path):
    config_path = legacy_directory / "model" / "adapter_config.json"
    config = json.loads(config_path.read_text()) | {"base_model_name_or_path": str(tiny_model_directory)}
    config_path.write_text(json.dumps(config))
    settings = load_settings(model=str(config_path.parent), effort="fast", threads=1)
    data, service = DataDirectory(legacy_directory / "data"), Service(settings)
    case = data.read_cases("train")[0]
    with stage_tables(case) as database:
        assert service.ask(database, case.tables, case.question).candidates[0].completion.tokens
    assert service.model.capabilities.is_tuned

    run_sft_stage(settings, data, tmp_path / "sft", SftOptions())
    rl_options = RlOptions(easy_steps=0, hard_steps=1, hard_questions=1, hard_rollouts=2, max_tokens=4)
    run_rl_stage(settings, data, tmp_path / "rl", rl_options)
    steps = [json.loads((tmp_path / stage / "log.json").read_text())[-1]["step"] for stage in ("sft", "rl")]
    assert steps == [1, 2]
