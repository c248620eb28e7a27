import math

import pytest

from tabql.models.protocol import build_token


def test_entropy_counts_the_unlisted_tokens_as_one_outcome():
    top_logprobs = [("a", math.log(0.5)), ("b", math.log(0.25))]
    assert build_token("a", math.log(0.5), top_logprobs, vocabulary_size=8).entropy == pytest.approx(1.5 / 3)
