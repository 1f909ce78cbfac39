import numpy as np
import pytest
from scipy.stats import entropy

from course_utils.content.lectures.cross_entropy import scenes


@pytest.fixture(scope="module")
def loss_scene():
    return scenes.loss_of_one_example()


@pytest.fixture(scope="module")
def forecast_scene():
    return scenes.expected_loss_of_a_forecast()


@pytest.fixture(scope="module")
def divergence_scene():
    return scenes.entropy_and_divergence()


def find_minimizer(curve):
    return curve.get_xdata()[np.argmin(curve.get_ydata())]


@pytest.mark.parametrize(("p", "loss"), [(1, "0.000"), (0.5, "0.693"), (0.0001, "9.210")])
def test_readout_shows_negative_log_probability(loss_scene, p, loss):
    assert loss_scene.update(p=p).endswith(f"−log p = {loss}")


@pytest.mark.parametrize("q", [0.05, 0.3, 0.7])
def test_expected_cross_entropy_is_minimal_at_true_probability(forecast_scene, q):
    forecast_scene.update(p=0.95, q=q)
    assert find_minimizer(forecast_scene.animated_artists[0]) == pytest.approx(q, abs=0.02)


@pytest.mark.parametrize(("q", "expected"), [(0.05, 0), (0.3, 0), (0.7, 1)])
def test_expected_absolute_error_is_minimal_at_majority_label(forecast_scene, q, expected):
    forecast_scene.update(p=0.95, q=q)
    assert find_minimizer(forecast_scene.animated_artists[1]) == pytest.approx(expected, abs=0.02)


def test_initial_loss_curve_omits_small_probabilities(loss_scene):
    loss_scene.update(**loss_scene.get_start_values())
    assert loss_scene.animated_artists[0].get_xdata().min() > 0.01


def test_initial_expected_loss_curve_omits_minimum(forecast_scene):
    forecast_scene.update(**forecast_scene.get_start_values())
    assert forecast_scene.animated_artists[0].get_xdata().max() < 0.5


def test_initial_divergences_are_symmetric(divergence_scene):
    divergence_scene.update(**divergence_scene.get_start_values())
    forward_bar, reverse_bar = divergence_scene.animated_artists[-2:]
    assert reverse_bar.get_height() == pytest.approx(forward_bar.get_height())


@pytest.mark.parametrize(("p", "q"), [(0.05, 0.5), (0.9, 0.2), (0.7, 0.7)])
def test_bar_heights_equal_entropy_and_divergence(divergence_scene, p, q):
    divergence_scene.update(p=p, q=q)
    P, Q = [p, 1 - p], [q, 1 - q]
    heights = [bar.get_height() for bar in divergence_scene.animated_artists[-4:]]
    assert heights == pytest.approx([entropy(Q), entropy(P), entropy(Q, P), entropy(P, Q)])
