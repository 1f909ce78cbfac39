"""Numerical results of the scenes of lecture 12."""

import numpy as np
import pytest

from course_utils import load
from course_utils.content.lectures.newton_and_uncertainty import scenes

FLIGHTS = load("challenger")
X, Y = FLIGHTS.temperature_f.to_numpy(), FLIGHTS.failure.to_numpy()
WEIGHT, DEVIANCE, NULL_DEVIANCE = -0.232162744218596, 20.3151926878668, 28.2671527342935  # from R


@pytest.fixture(scope="module")
def newton_scene():
    return scenes.newtons_parabola(X - 70, Y)


@pytest.fixture(scope="module")
def bootstrap_scene():
    return scenes.bootstrap_curves(X, Y)


def compute_distances(scene, initial_weight):
    """Return the plotted distances to the optimum: Newton's, then gradient descent's."""
    scene.update(initial_weight)
    return [curve.get_ydata() for curve in scene.animated_artists[-2:]]


def test_newton_step_ends_at_vertex_of_parabola(newton_scene):
    newton_scene.update(0.0)
    parabola, step_line, *_ = newton_scene.animated_artists
    quadratic, linear, _ = np.polyfit(*parabola.get_data(), deg=2)
    assert step_line.get_xdata()[0] == pytest.approx(-linear / (2 * quadratic))


def test_initial_distance_is_measured_from_fitted_weight(newton_scene):
    newton_distances, _ = compute_distances(newton_scene, 0.0)
    assert newton_distances[0] == pytest.approx(-WEIGHT)


def test_newton_converges_faster_than_gradient_descent(newton_scene):
    newton_distances, descent_distances = compute_distances(newton_scene, 0.0)
    assert newton_distances[5] < 1e-12 < descent_distances[-1]


def test_newton_diverges_from_distant_initial_weight(newton_scene):
    newton_distances, _ = compute_distances(newton_scene, -0.6)
    assert (np.diff(newton_distances) > 0).all()


def test_gradient_descent_converges_from_distant_initial_weight(newton_scene):
    _, descent_distances = compute_distances(newton_scene, -0.6)
    assert (np.diff(descent_distances) < 0).all()


def test_wald_interval_label_matches_r():
    (label,) = scenes.wald_band(X, Y).figure.axes[0].texts
    assert label.get_text() == "31 °F:  0.48 – 1.00"


def test_separable_bootstrap_sample_has_infinite_weight(bootstrap_scene):
    assert "-∞" in bootstrap_scene.update(38)


def test_separated_bar_counts_separable_samples(bootstrap_scene):
    row_indices = np.random.RandomState(0).randint(23, size=(200, 23))
    is_separable = ~((Y == 1) & (X > 65))[row_indices].any(axis=1)
    bootstrap_scene.update(200)
    assert bootstrap_scene.animated_artists[-1].get_height() == is_separable.sum()


def test_histogram_counts_every_bootstrap_sample(bootstrap_scene):
    bootstrap_scene.update(200)
    *_, histogram, separated_bar = bootstrap_scene.animated_artists
    assert histogram.get_data().values.sum() + separated_bar.get_height() == 200


def test_statistic_at_zero_weight_equals_deviance_difference():
    scene = scenes.likelihood_ratio_of_a_weight(X, Y)
    scene.update(0.0)
    assert scene.animated_artists[-1].get_ydata()[0] == pytest.approx(NULL_DEVIANCE - DEVIANCE)
