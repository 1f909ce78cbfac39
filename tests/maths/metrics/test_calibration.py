import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import calibration

from course_utils import brier_score, calibration_curve
from tests.support.reference_results import BINARY_PROBLEMS, R_RESULTS, fit_problem, load_problem
from tests.support.regression import TIED_PREDICTIONS


@pytest.mark.parametrize("name", BINARY_PROBLEMS)
def test_brier_score_matches_r(name):
    X, y = load_problem(name)
    score = brier_score(y, fit_problem(name).predict_proba(X))
    assert score == pytest.approx(R_RESULTS[name]["brier"], rel=1e-8)


@given(TIED_PREDICTIONS, st.integers(1, 12), st.sampled_from(["uniform", "quantile"]))
def test_calibration_curve_matches_scikit_learn(predictions, bins, strategy):
    curve = calibration_curve(*predictions, bins, equal_counts=strategy == "quantile")
    expected = calibration.calibration_curve(*predictions, n_bins=bins, strategy=strategy)
    assert np.allclose([curve.observed, curve.predicted], expected)


@given(TIED_PREDICTIONS, st.integers(1, 12), st.booleans())
def test_bin_counts_sum_to_row_count(predictions, bins, equal_counts):
    y, p = predictions
    assert calibration_curve(y, p, bins, equal_counts).counts.sum() == len(y)
