"""A recipe: one YAML file with the inputs and options of every stage."""

from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, Field, ValidationError

from tabql.core.errors import InputError
from tabql.core.settings import load_settings
from tabql.training.options import DataOptions, RlOptions, SftOptions, SplitOptions, find_range_error


class Recipe(BaseModel, extra="forbid"):
    model: str
    questions: list[str] = Field(min_length=1)
    """Paths relative to the --data of `tabql train run`, or else to the recipe's directory."""
    limit: int | None = Field(None, ge=1)
    test_limit: int | None = Field(None, ge=1)
    """Held-out questions that compare the two models. An untrained model often generates up to its token limit."""
    processes: int = Field(1, ge=1)
    shard: bool = False
    """Shard the weights and the optimizer state across the GPUs with FSDP."""
    settings: dict[str, Any] = {}
    """The settings for the model that is trained."""
    teacher: dict[str, Any] = {}
    data: DataOptions = DataOptions()
    sft: SftOptions = SftOptions()
    split: SplitOptions = SplitOptions()
    rl: RlOptions | None = None


def read_recipe(path: Path) -> Recipe:
    try:
        recipe = Recipe.model_validate(yaml.safe_load(path.read_bytes()))
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not YAML: {error}") from error
    except ValidationError as error:
        detail = error.errors()[0]
        raise InputError(f"{_format_location(path, detail['loc'])}: {detail['msg']}.") from error
    for stage in ("data", "sft", "split", "rl"):
        if (options := getattr(recipe, stage)) and (range_error := find_range_error(options)):
            name, message = range_error
            raise InputError(f"{_format_location(path, (stage, name))}: {message}")
    for settings in (recipe.settings, recipe.teacher):
        load_settings(**settings)  # Validates them before any stage starts.
    return recipe


def _format_location(path: Path, keys: tuple[int | str, ...]) -> str:
    node, line = yaml.compose(path.read_bytes()), 1
    for key in keys:
        pairs = node.value if isinstance(node, yaml.MappingNode) else []
        name, node = next(((name, value) for name, value in pairs if name.value == key), (None, None))
        line = name.start_mark.line + 1 if name else line
    return f"{path}, line {line}: {'.'.join(map(str, keys))}"
