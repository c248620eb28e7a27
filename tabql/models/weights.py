"""Locate a model's files, downloading them and converting them to GGUF once."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path

import platformdirs
from filelock import FileLock

from tabql.core.errors import ModelError
from tabql.models.lora import read_lora_config
from tabql.utils.atomic import write_atomically
from tabql.utils.text import truncate_text

PINNED_REVISIONS = {
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": "31b70e2e869a7173562077fd711b654946d38674",
    "HuggingFaceTB/SmolLM2-360M-Instruct": "a10cc1512eabd3dde888204e902eca88bddb4951",
}
"""The hub commits of the base models that the shipped adapters were trained on."""
_FILE_PATTERNS = ("*.json", "*.jinja", "merges.txt", "model*.safetensors", "adapter_model.safetensors")
_MIN_Q4_BYTES = 1_500_000_000
"""In a smaller model, 4-bit quantization loses much accuracy and saves little memory."""


def get_revision(name: str) -> str | None:
    """Return the pinned hub commit of `name`, or None for its main branch."""
    return PINNED_REVISIONS.get(name)


def download_model(name: str, file_patterns: Sequence[str] = _FILE_PATTERNS) -> Path:
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser()
    from huggingface_hub import snapshot_download

    try:
        return Path(
            snapshot_download(
                name, revision=get_revision(name), allow_patterns=list(file_patterns), ignore_patterns=["*/*"]
            )
        )
    except Exception as error:  # The hub's errors have no common base class.
        raise ModelError(
            f"{name!r} is not a directory, and downloading it failed: {truncate_text(str(error), 600)} "
            "Check the name, the network and HF_TOKEN, or set model to a directory or a GGUF file."
        ) from error


def compute_weights_version(name: str | Path) -> str:
    """Return a hub name unchanged, or a digest of samples of the weights, which does not depend on their path."""
    path = Path(name).expanduser()
    if not path.exists():
        return str(name)
    digest = hashlib.sha256()
    for file in [path] if path.is_file() else sorted(path.glob("*.safetensors")):
        with file.open("rb") as stream:
            for index in range(16):
                stream.seek(file.stat().st_size * index // 16)
                digest.update(stream.read(16_384))
    return digest.hexdigest()[:16]


def prepare_model_gguf(name: str, quantization: str | None) -> Path:
    if name.endswith(".gguf"):
        if not Path(name).expanduser().is_file():
            raise ModelError(f"The model file {name} does not exist.")
        return Path(name).expanduser()

    def write_gguf(output_path: Path) -> None:
        from tabql.models.convert import read_model_config, write_model

        read_model_config(download_model(name, ["config.json"]))  # Reject the architecture before a large download.
        directory = download_model(name)
        weight_bytes = sum(file.stat().st_size for file in directory.glob("model*.safetensors"))
        if not weight_bytes:
            raise ModelError(f"{name} has no safetensors weights. For GGUF, download one file and pass its path.")
        write_model(directory, output_path, quantization or ("Q8_0" if weight_bytes < _MIN_Q4_BYTES else "Q4_0"))

    return write_file_once(get_gguf_path(name, quantization), write_gguf)


def prepare_adapter_gguf(adapter: Path, base: str) -> Path:
    config = read_lora_config(adapter)

    def write_gguf(output_path: Path) -> None:
        from tabql.models.convert import write_adapter

        write_adapter(adapter, config, download_model(base, ["config.json"]), output_path)

    # A cached "lora" file of an rsLoRA adapter has the scale of plain LoRA.
    return write_file_once(get_gguf_path(adapter, "rslora" if config.use_rslora else "lora"), write_gguf)


def get_gguf_path(name: str | Path, variant: str | None) -> Path:
    file_name = f"{compute_weights_version(name).replace('/', '--')}.{variant or 'auto'}.gguf"
    return platformdirs.user_cache_path("tabql") / file_name


def write_file_once(path: Path, write_file: Callable[[Path], None]) -> Path:
    """Create `path` atomically unless it exists. Of concurrent processes, only one calls `write_file`."""
    if path.exists():
        return path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                with write_atomically(path) as temporary_path:
                    write_file(temporary_path)
    except OSError as error:
        raise ModelError(f"Cannot convert the model into {path.parent}: {error}.") from error
    return path
