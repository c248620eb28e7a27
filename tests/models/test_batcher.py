import pytest
from model_requests import make_request

from tabql.core.cancellation import CancellationToken
from tabql.core.completion import Completion
from tabql.core.errors import Cancelled
from tabql.models.batcher import Batcher


def test_partial_result_of_a_cancelled_batch_is_not_returned():
    cancel = CancellationToken()

    def generate_batch(requests, is_cancelled):
        cancel.set()
        return [[Completion("partial")]]

    with pytest.raises(Cancelled):
        Batcher(generate_batch).complete([make_request()], cancel)
