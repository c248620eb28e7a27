import pytest

from tabql.core.errors import InputError
from tabql.training.data_directory import DataDirectory
from tabql.training.options import SplitOptions
from tabql.training.split import read_split, split_questions


def test_a_legacy_data_directory_is_read_and_can_be_split_again(legacy_directory, service):
    directory, options = DataDirectory(legacy_directory / "data"), SplitOptions(tries=2)
    expected = {"easy": [(0, "program")], "hard": [(1, "program")]}
    assert read_split(directory) == expected
    with pytest.raises(InputError, match=r"earlier release.*rl` still reads it"):
        split_questions(service, directory, options)
    (directory.path / "split.jsonl").unlink()
    assert split_questions(service, directory, options).startswith("1 easy and 1 hard")
    assert read_split(directory) == expected
