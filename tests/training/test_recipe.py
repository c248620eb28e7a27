from pathlib import Path

import pytest

from tabql.core.errors import InputError
from tabql.training.recipe import read_recipe

RECIPE_PATHS = sorted((Path(__file__).parents[2] / "recipes").glob("*.yaml"))


@pytest.mark.parametrize("path", RECIPE_PATHS, ids=lambda path: path.stem)
def test_the_shipped_recipes_are_valid(path):
    assert read_recipe(path).model.count("/") == 1


def test_an_option_out_of_range_is_refused_with_its_line(tmp_path):
    (tmp_path / "r.yaml").write_text("model: nowhere\nquestions: [q]\nsft:\n  epochs: 1\n  lora_rank: -1\n")
    with pytest.raises(InputError, match=r"r\.yaml, line 5: sft.lora_rank"):
        read_recipe(tmp_path / "r.yaml")
