import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.special import expit

from course_utils import cross_entropy, cross_entropy_from_logits, log_likelihood
from tests.support.reference_results import BINARY_PROBLEMS, R_RESULTS, fit_problem, load_problem

Y, P, LOSS = [1, 0, 1], [0.9, 0.2, 0.6], 0.2797765635793423
LABELED_SCORES = st.lists(st.tuples(st.integers(0, 1), st.floats(-15, 15)), min_size=1, max_size=20)


def test_cross_entropy_matches_known_value():
    assert cross_entropy(Y, P) == approx(LOSS, rel=1e-14)


def test_log_likelihood_matches_known_value():
    assert log_likelihood(Y, P) == approx(-3 * LOSS, rel=1e-14)


@pytest.mark.parametrize("name", BINARY_PROBLEMS)
def test_cross_entropy_from_logits_matches_r(name):
    X, y = load_problem(name)
    loss = cross_entropy_from_logits(y, fit_problem(name).scores(X))
    assert loss == approx(R_RESULTS[name]["mean_cross_entropy"], rel=1e-8)


def test_column_vector_is_not_broadcast_against_1d_array():
    assert cross_entropy(np.c_[Y], P) == cross_entropy(Y, np.c_[P]) == approx(LOSS)


def test_scalar_probability_applies_to_all_examples():
    assert log_likelihood(Y, 0.25) == approx(np.log(0.25**2 * 0.75))


def test_cross_entropy_from_logits_is_exact_for_saturated_scores():
    assert cross_entropy_from_logits([1, 0], [40, -2]) == approx(0.06346400552148625, rel=1e-14)
    assert cross_entropy_from_logits([0], [40]) == 40
    assert cross_entropy_from_logits([1], [40]) == approx(np.exp(-40), rel=1e-12, abs=0)
    assert cross_entropy_from_logits([1, 0], [np.inf, -np.inf]) == 0


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_zero_times_log_zero_is_zero(dtype):
    p = np.array([1, 0.25], dtype=dtype)
    assert cross_entropy([1, 0], p) == approx(0.14384103622589045, rel=1e-14)


def test_zero_probability_of_observed_label_is_not_clipped():
    assert cross_entropy([0], [1.0]) == np.inf
    assert log_likelihood([1], [0.0]) == -np.inf


@given(LABELED_SCORES)
def test_cross_entropy_from_logits_matches_cross_entropy(pairs):
    y, z = np.array(pairs).T
    assert cross_entropy_from_logits(y, z) == approx(cross_entropy(y, expit(z)), rel=1e-7)


@given(LABELED_SCORES)
def test_cross_entropy_from_logits_is_invariant_to_class_swap(pairs):
    y, z = np.array(pairs).T
    assert cross_entropy_from_logits(y, z) == approx(cross_entropy_from_logits(1 - y, -z))
