import pytest

from tabql.core.errors import InputError
from tabql.training.data_directory import DataDirectory


def test_a_finished_run_calls_no_model_and_refuses_other_options(run_data_stage, make_case):
    script, cases = {"": "select max(price) from t"}, [make_case("Top price?", ["5"])]
    first, second = run_data_stage(script, cases), run_data_stage(script, cases)
    assert second.examples == first.examples != []
    assert second.service.model.requests == []
    with pytest.raises(InputError, match=r"examples\.journal"):
        run_data_stage(script, cases, tries=2)


def test_a_legacy_run_is_refused_and_left_usable(run_data_stage, legacy_directory, tmp_path):
    directory = DataDirectory((legacy_directory / "data").rename(tmp_path / "data"))
    with pytest.raises(InputError, match=r"earlier release.*still accept it"):
        run_data_stage({}, directory.read_cases("train"))
    assert len(directory.read_examples()) == 2


def test_an_example_has_the_evidence_and_the_previous_turn(run_data_stage, make_case):
    fields = {"previous": ("Lowest price?",), "previous_sql": "SELECT min(price) FROM shop"}
    case = make_case("And the highest?", sql="SELECT max(price) FROM shop", record={"evidence": "In euros."}, **fields)
    [example], _, _ = run_data_stage({}, [case])
    assert example["prompt"][-2] == {"role": "assistant", "content": "select min(price) from t"}
    assert "In euros." in str(example["prompt"])
