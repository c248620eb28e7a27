"""Model directories that release 0.1.0's `tabql train` wrote still load, with their calibrations."""

import json

import pytest
from model_requests import complete_once, make_request
from random_models import write_random_adapter, write_random_model

from tabql.core.settings import load_settings
from tabql.service.service import Service

OLD_CALIBRATION = {
    "format": 1,
    "effort": "auto",
    "questions": 40,
    "ranker": {"bias": 1.5, "weights": {"chance": 1.7, "declined": -2.4}},
    "fusion": [0.25, 0.2, 0.55],
    "thinking_weight": 1.0,
    "calibration": {"bias": 0.2, "weights": {"soundness": 1.1}},
    "ceiling": 0.93,
}


@pytest.mark.usefixtures("gguf_cache")
@pytest.mark.parametrize("backend", ["llamacpp", "transformers"])
@pytest.mark.parametrize(
    ("kind", "calibration_filename", "identity"),  # As release 0.1.0 computed them for these weights.
    [
        ("full", "f7aa0b49de9b-auto.json", "70dd0b019b51e25e"),
        ("adapter", "6b96dfa00088-auto.json", "70dd0b019b51e25e+a18738abc3eb5d19"),
    ],
)
def test_old_trained_directory_loads(tmp_path, monkeypatch, backend, kind, calibration_filename, identity):
    if backend == "transformers":
        pytest.importorskip("peft")
        monkeypatch.setattr("tabql.models.spec.list_cuda_gpus", tuple)  # The calibration was fitted on a CPU.
    directory = write_random_model(tmp_path / "full")
    if kind == "adapter":
        directory = write_random_adapter(tmp_path / "adapter", directory)
    (directory / "tabql.json").write_text('{"prompts": 1}\n')
    (directory / "log.json").write_text('[{"step": 2, "train_runtime": 1.0}]')
    (directory / calibration_filename).write_text(json.dumps(OLD_CALIBRATION | {"model": identity}))
    service = Service(load_settings(model=str(directory), backend=backend, threads=1))
    assert (service.model.capabilities.identity, service.model.capabilities.is_tuned) == (identity, True)
    calibration = service.get_calibration("auto")
    assert (calibration.question_count, calibration.max_confidence) == (40, 0.93)
    assert complete_once(service.model, make_request(max_tokens=3)).completion_token_count == 3
