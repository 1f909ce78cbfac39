import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import approx_fprime

from course_utils import cross_entropy_from_logits, gradient_descent, load
from course_utils.maths.descent import compute_gradient
from tests.support.regression import X_BINARY, Y_BINARY


@pytest.fixture(scope="module")
def path():
    return gradient_descent(X_BINARY, Y_BINARY, learning_rate=2, steps=1000)


@given(st.integers(0, 1000), st.floats(0, 2))
def test_gradient_matches_finite_differences(seed, l2):
    rng = np.random.default_rng(seed)
    X, y, theta = rng.normal(size=(9, 3)), rng.integers(0, 2, 9), rng.normal(size=4)

    def compute_loss(theta):
        b, w = theta[0], theta[1:]
        return cross_entropy_from_logits(y, X @ w + b) + l2 / 2 * w @ w

    gradient_w, gradient_b = compute_gradient(X, y, theta[1:], theta[0], l2)
    assert np.r_[gradient_b, gradient_w] == approx(approx_fprime(theta, compute_loss), abs=1e-6)


def test_path_includes_initial_point_and_every_step(path):
    assert path.weights.shape == (1001, 1)
    assert path.losses[0] == approx(np.log(2))


def test_descent_converges_to_exact_solution(path):
    assert path.intercepts[-1] == approx(-np.log(3), rel=1e-8)
    assert path.weights[-1] == approx([np.log(9)], rel=1e-8)
    assert path.losses[-1] == approx(0.5623351446188083, rel=1e-12)


def test_loss_decreases_monotonically(path):
    assert (np.diff(path.losses) < 1e-15).all()


def test_excessive_learning_rate_increases_loss():
    flights = load("challenger")
    assert gradient_descent(flights.temperature_f, flights.failure, 1, 20).losses[1] > 100


def test_descent_raises_on_overflow():
    with pytest.raises(ValueError, match="learning_rate"):
        gradient_descent(X_BINARY, Y_BINARY, learning_rate=100, l2=1)
