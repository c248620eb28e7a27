import numpy as np
import pytest

from tabql.evaluation.metrics import compute_auroc, compute_calibration_error


def test_metrics_of_a_small_example():
    confidences, labels = np.array([0.95, 0.95, 0.25, 0.25]), np.array([True, False, False, False])
    assert compute_calibration_error(confidences, labels) == pytest.approx((0.45 + 0.25) / 2)
    assert compute_auroc(confidences, labels) == pytest.approx(2.5 / 3)
