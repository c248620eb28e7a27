"""Read the configuration of a PEFT adapter directory."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from tabql.core.errors import ModelError

_CONFIG_FILE = "adapter_config.json"
_UNSUPPORTED_OPTIONS = ("use_dora", "alpha_pattern", "modules_to_save", "lora_bias", "trainable_token_indices")
"""llama.cpp and vLLM would ignore these, or fail on their tensors."""


class AdapterConfig(BaseModel, extra="allow"):
    base_model_name_or_path: str
    peft_type: str = "LORA"
    r: int = 8
    lora_alpha: float = 8
    use_rslora: bool = False
    bias: str = "none"
    rank_pattern: dict[str, int] | None = None

    @property
    def max_rank(self) -> int:
        return max([self.r, *(self.rank_pattern or {}).values()])


def split_adapter(name: str) -> tuple[str, Path | None]:
    """Return the base model and the adapter directory, which is None if `name` is not an adapter."""
    directory = Path(name).expanduser()
    if not (directory / _CONFIG_FILE).is_file():
        return name, None
    return _read_adapter_config(directory).base_model_name_or_path, directory


def read_lora_config(adapter: Path) -> AdapterConfig:
    """Raise ModelError if `adapter` is more than low-rank updates of weight matrices."""
    config = _read_adapter_config(adapter)
    options: dict[str, Any] = config.model_dump()
    unsupported = [name for name in _UNSUPPORTED_OPTIONS if options.get(name)]
    unsupported += [name for name, plain in (("peft_type", "LORA"), ("bias", "none")) if options[name] != plain]
    if unsupported:
        raise ModelError(
            f"The adapter {adapter} has {unsupported[0]}={options[unsupported[0]]}, which only the transformers "
            "backend supports. Use backend=transformers, or merge the adapter into its base model."
        )
    return config


def _read_adapter_config(adapter: Path) -> AdapterConfig:
    try:
        return AdapterConfig.model_validate_json((adapter / _CONFIG_FILE).read_bytes())
    except ValidationError as error:
        problem = error.errors()[0]
        location = "".join(f"{part}: " for part in problem["loc"])
        raise ModelError(f"{adapter / _CONFIG_FILE} is invalid: {location}{problem['msg']}.") from error
