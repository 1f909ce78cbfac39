"""Numerical results of the scenes of lecture 07."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression

from course_utils.content.lectures.why_cross_entropy import scenes

HOURS, PASSED = list(range(1, 11)), [0, 0, 0, 1, 0, 1, 0, 1, 1, 1]


@pytest.fixture(scope="module", params=[(25, 1), (20, 0)], ids=["positive", "negative"])
def outlier_results(request):
    """The tokens of the readout, and scikit-learn's linear and logistic fits of the same data."""
    outlier_hours, label = request.param
    X, y = np.c_[[*HOURS, outlier_hours]], [*PASSED, label]
    linear, logistic = (
        LinearRegression().fit(X, y),
        LogisticRegression(alpha=0, tol=1e-10).fit(X, y),
    )
    readout = scenes.outlier_in_two_models(HOURS, PASSED, label).update(far=outlier_hours)
    return readout.split(), linear, logistic


@pytest.fixture(scope="module")
def slope_scene():
    return scenes.two_losses_and_slopes()


@pytest.fixture(scope="module")
def descent_scene():
    return scenes.downhill_on_two_losses([1, 1, 1, 1, 10], [1, 1, 1, 0, 0])


def test_boundaries_match_scikit_learn(outlier_results):
    tokens, linear, logistic = outlier_results
    expected = (
        (0.5 - linear.intercept_) / linear.coef_[0],
        -logistic.intercept_[0] / logistic.coef_[0, 0],
    )
    assert tokens[5::6] == [f"{boundary:.1f}" for boundary in expected]


def test_weights_match_scikit_learn(outlier_results):
    tokens, linear, logistic = outlier_results
    assert tokens[2::6] == [f"{w:.2f}" for w in (linear.coef_[0], logistic.coef_[0, 0])]


@pytest.mark.parametrize("y", [0, 1])
@pytest.mark.parametrize(
    "compute_loss", [scenes.compute_cross_entropy_and_slope, scenes.compute_squared_error_and_slope]
)
def test_slopes_match_central_differences(compute_loss, y):
    z, h = np.linspace(-10, 6, 17), 1e-5
    expected = (compute_loss(z + h, y)[0] - compute_loss(z - h, y)[0]) / (2 * h)
    assert compute_loss(z, y)[1] == pytest.approx(expected, abs=1e-8)


def test_cross_entropy_slope_approaches_minus_one_at_low_score(slope_scene):
    assert "c′ = −0.99995" in slope_scene.update(z=-10)


def test_squared_error_slope_vanishes_at_low_score(slope_scene):
    assert "q′ = −0.00009" in slope_scene.update(z=-10)


def test_loss_curve_starts_at_selected_score(slope_scene):
    for z in (-10, 0):
        slope_scene.update(z=z)
        assert min(slope_scene.animated_artists[0].get_xdata()) == pytest.approx(z, abs=0.06)


@pytest.mark.parametrize(("w", "expected"), [(-2, "−0.15"), (0.4, "−0.15"), (0.5, "1.10")])
def test_squared_error_minimum_depends_on_initial_weight(descent_scene, w, expected):
    assert f"S({expected})" in descent_scene.update(w=w)


@pytest.mark.parametrize("w", [-2, 0.4, 0.5])
def test_cross_entropy_minimum_is_independent_of_initial_weight(descent_scene, w):
    assert "J(−0.20)" in descent_scene.update(w=w)


def test_still_values_plot_all_weights(descent_scene):
    descent_scene.update(**descent_scene.get_still_values())
    assert max(descent_scene.animated_artists[0].get_xdata()) == 3


def test_start_values_hide_second_local_minimum(descent_scene):
    descent_scene.update(**descent_scene.get_still_values())
    descent_scene.update(**descent_scene.get_start_values())
    assert max(descent_scene.animated_artists[0].get_xdata()) < 0.42


def test_descent_on_decreasing_losses_ends_at_last_index():
    assert scenes.find_descent_indices(np.array([3.0, 2.0, 1.0]), start_index=0) == [0, 1, 2]
