import json
import math
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabql import InputError
from tabql.core.candidate import Candidate, Failure
from tabql.core.comparison import are_items_equal, are_results_equal, normalize_value
from tabql.core.completion import Completion, Token
from tabql.core.result import Result
from tabql.core.settings import load_settings
from tabql.database.connection import Database
from tabql.linking.question_cues import extract_cues
from tabql.models.spec import get_capabilities, resolve_model_spec
from tabql.scoring.calibration import SHIPPED_DIRECTORY, find_calibration, load_generic_calibration, read_calibration
from tabql.scoring.feature_names import CANDIDATE_FEATURES, SELECTION_FEATURES
from tabql.scoring.ranking import Vote, group_votes, rank_groups
from tabql.scoring.selection import compute_token_confidence
from tabql.service.service import Service


def scores(*votes):
    groups = rank_groups(group_votes([Vote(*vote) for vote in votes], str.__eq__))
    return [(group.votes[0].item, round(group.score, 4)) for group in groups]


def test_algorithm_one_prefers_a_rare_answer_that_is_very_confident():
    # A: .25 * 3/3 + .20 * .5/.9 + .55 * .6/.9 = .25 + .1111 + .3667.  B: .25 * 1/3 + .20 + .55.
    assert scores(("A", 0.4), ("A", 0.5), ("A", 0.6), ("B", 0.9)) == [("B", 0.8333), ("A", 0.7278)]


def test_algorithm_one_prefers_the_majority_when_confidences_are_close():
    # A: .25 + .20 * .7/.8 + .55 * .72/.8 = .25 + .175 + .495.  B: .25/4 + .75.  C: .25/2 + .20 * .3/.8 + .55 * .4/.8.
    votes = [("A", 0.68), ("A", 0.7), ("A", 0.7), ("A", 0.72), ("B", 0.8), ("C", 0.2), ("C", 0.4)]
    assert scores(*votes) == [("A", 0.92), ("B", 0.8125), ("C", 0.475)]


def test_a_lone_candidate_always_scores_one():
    assert scores(("A", 0.01)) == [("A", 1.0)]


def test_token_confidence_follows_equations_three_and_four():
    completion = Completion("ab", (Token("a", math.log(0.9), 0.1), Token("b", math.log(0.4), 0.3)))
    assert compute_token_confidence(
        Candidate("thinking", "rollout", "scripted", completion, Failure(""))
    ) == pytest.approx(0.6 * 0.8)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (3, "3.0"),
        ("1,200", 1200),
        (True, "Yes"),
        ("São Paulo", "sao  paulo"),
        ("2021-07-31", "July 31, 2021"),
        (0.1 + 0.2, 0.3),
    ],
)
def test_the_same_meaning(a, b):
    assert normalize_value(a) == normalize_value(b)


@pytest.mark.parametrize(
    ("a", "b"),
    [("北京", "上海"), ("1.5 km", "15 km"), ("A+", "A-"), (-3, 3), (10**17 + 1, 10**17), (0, None), (1, True)],
)
def test_another_meaning(a, b):
    assert not are_items_equal([a], [b])


cells = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=8)
)


@given(st.lists(cells, max_size=5), st.lists(cells, max_size=5), st.randoms(use_true_random=False))
def test_comparison_is_symmetric_and_ignores_order(first, second, generator):
    one, other = Result.from_items(first), Result.from_items(second)
    assert are_results_equal(one, Result.from_items(generator.sample(first, len(first))))
    assert are_results_equal(one, other) == are_results_equal(other, one)
    assert not are_items_equal(first, [*first, 1])


@given(st.integers(-(10**11), 10**11))
def test_a_number_means_the_same_however_it_is_written(number):
    assert (
        normalize_value(number)
        == normalize_value(f"{number:,}")
        == normalize_value(float(number))
        != normalize_value(number + 1)
    )


@given(
    st.text(max_size=60)
    | st.lists(st.sampled_from("top 5 the most two of is how many 1,000.5 k ٣".split())).map(" ".join)
)
def test_any_question_has_a_wording(question):
    assert extract_cues(question).kind in (None, "boolean", "number", "name", "several")


def test_a_model_without_a_fit_is_cautious_and_says_so_once(ask, caplog):
    assert ask("orders", "How many orders?").confidence <= 0.85
    ask("orders", "How many orders?", effort="fast")
    assert caplog.text.count("tabql calibrate") == 1


@pytest.mark.parametrize("effort", ["fast", "auto", "thorough"])
def test_the_default_model_ships_with_a_fit(effort):
    settings = load_settings(backend="llamacpp")
    assert (
        find_calibration(
            get_capabilities(resolve_model_spec(settings), settings).identity, effort, [SHIPPED_DIRECTORY]
        ).question_count
        >= 20
    )


def test_unknown_feature_in_a_calibration_is_an_error(tmp_path):
    calibration = load_generic_calibration()
    calibration.verifier_model.weights["wrong_knid"] = -1.0
    (tmp_path / "typo.json").write_text(calibration.model_dump_json())
    with pytest.raises(InputError, match="wrong_knid"):
        read_calibration(tmp_path / "typo.json")


def test_calibration_of_release_0_1_opens_whole():
    path = Path(__file__).parent / "calibration_format_1.json"
    assert read_calibration(path).model_dump(mode="json") == json.loads(path.read_text())


def test_every_extracted_feature_is_registered(con, service, model):
    model.script = {"Q: ": ["select sum(amount) from t", "none: x"], "Answer Format": '<answer>["70"]</answer>'}
    trace = service.ask(Database(con), ["orders"], "What is the total amount?", effort="thorough")
    assert (
        {"declined", "thinking", "refined"}
        <= {name for item in trace.scored for name in item.features}
        <= CANDIDATE_FEATURES
    )
    assert set(trace.selection.features) == SELECTION_FEATURES


def test_concurrency_of_one_keeps_a_servers_calibration():
    identities = {
        Service(load_settings(base_url="http://127.0.0.1:1/v1", model="m", concurrency=n)).models.identity
        for n in (1, 64)
    }
    assert identities == {"m (batched)"}
