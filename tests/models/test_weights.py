from concurrent.futures import ThreadPoolExecutor

import pytest

from tabql.core.errors import ModelError
from tabql.models.lora import split_adapter
from tabql.models.spec import BUILT_IN_ADAPTER, DRAFT_ADAPTER
from tabql.models.weights import download_model, write_file_once


def test_file_is_written_once_despite_an_interrupt_and_concurrent_callers(tmp_path):
    path, writes = tmp_path / "model.gguf", []

    def write_file(output_path):
        writes.append(output_path.write_text("complete" if writes else "partial"))
        if len(writes) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_file_once(path, write_file)
    assert not path.exists()
    with ThreadPoolExecutor(4) as pool:
        assert {result.read_text() for result in pool.map(write_file_once, [path] * 4, [write_file] * 4)} == {
            "complete"
        }
    assert len(writes) == 2


@pytest.mark.parametrize("adapter", [BUILT_IN_ADAPTER, DRAFT_ADAPTER])
def test_base_model_of_a_shipped_adapter_is_downloaded_at_a_commit(adapter, monkeypatch):
    monkeypatch.setattr("huggingface_hub.snapshot_download", lambda name, revision, **patterns: revision)
    assert len(download_model(split_adapter(str(adapter))[0]).name) == 40


def test_download_error_includes_the_lines_after_the_first(monkeypatch):
    def raise_gated_error(name, **options):
        raise OSError("401 Client Error.\n\nCannot access gated repo.")

    monkeypatch.setattr("huggingface_hub.snapshot_download", raise_gated_error)
    with pytest.raises(ModelError, match="Cannot access gated repo"):
        download_model("owner/model")


def test_invalid_adapter_config_is_named(tmp_path):
    (tmp_path / "adapter_config.json").write_text("{}")
    with pytest.raises(ModelError, match=r"adapter_config\.json is invalid: base_model_name_or_path"):
        split_adapter(str(tmp_path))
