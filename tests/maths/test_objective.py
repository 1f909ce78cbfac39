import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import approx_fprime

from course_utils import cross_entropy_from_logits
from course_utils.maths.descent import compute_gradient
from course_utils.maths.objective import Objective
from tests.support.reference_results import load_problem


def draw_problem(seed):
    """Return random X, y and theta."""
    rng = np.random.default_rng(seed)
    return rng.normal(size=(9, 3)), rng.integers(0, 2, 9).astype(float), rng.normal(size=4)


def compute_derivatives(objective, theta):
    return objective.compute_derivatives(theta, objective.compute_scores(theta))


@given(st.integers(0, 1000), st.floats(0, 2))
def test_gradient_is_row_count_times_mean_gradient(seed, l2):
    X, y, theta = draw_problem(seed)
    gradient, _ = compute_derivatives(Objective(X, y, l2), theta)
    gradient_w, gradient_b = compute_gradient(X, y, theta[1:], theta[0], l2)
    assert gradient / len(y) == approx(np.r_[gradient_b, gradient_w])


@given(st.integers(0, 1000), st.floats(0, 2))
def test_hessian_matches_finite_differences(seed, l2):
    X, y, theta = draw_problem(seed)
    objective = Objective(X, y, l2)
    expected = approx_fprime(theta, lambda theta: compute_derivatives(objective, theta)[0])
    assert compute_derivatives(objective, theta)[1] == approx(expected, abs=1e-5)


@pytest.mark.parametrize("l2", [0, 0.5])
def test_loss_along_step_is_row_count_times_penalized_cross_entropy(l2):
    X, y, theta = draw_problem(0)
    objective, theta_change = Objective(X, y, l2), np.arange(4.0)
    z, score_change = objective.compute_scores(theta), objective.compute_scores(theta_change)
    b, *w = theta + 0.25 * theta_change
    expected = len(y) * (cross_entropy_from_logits(y, X @ w + b) + l2 / 2 * np.dot(w, w))
    assert objective.compute_loss(theta, z, theta_change, score_change, 0.25) == approx(expected)


@pytest.mark.parametrize("use_float32", [False, True])
def test_blocked_derivatives_match_unblocked(use_float32, monkeypatch):
    X, y = (values.to_numpy(float) for values in load_problem("spambase_all_features"))
    theta = np.r_[0, 1, -1, np.zeros(X.shape[1] - 2)]
    z = X @ theta[1:]
    expected_gradient, expected_hessian = Objective(X, y, 0).compute_derivatives(theta, z)
    monkeypatch.setattr("course_utils.maths.objective.MAX_UNBLOCKED_SIZE", 0)
    gradient, hessian = Objective(X, y, 0).compute_derivatives(theta, z, use_float32)
    assert gradient == approx(expected_gradient, rel=1e-10)
    assert hessian == approx(expected_hessian, rel=1e-4 if use_float32 else 1e-10)
