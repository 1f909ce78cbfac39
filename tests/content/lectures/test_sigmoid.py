import numpy as np
import pytest

from course_utils import load
from course_utils.content.lectures.sigmoid import scenes

SCORES_AND_SLOPES = [(0, 1 / 4), (np.log(3), 3 / 16), (-np.log(3), 3 / 16)]


@pytest.fixture(scope="module")
def scales_scene():
    return scenes.three_scales_of_chance()


@pytest.fixture(scope="module")
def sigmoid_scene():
    return scenes.sigmoid_of_a_line()


@pytest.fixture(scope="module")
def slope_scene():
    return scenes.slope_of_the_sigmoid()


def test_least_squares_line_exceeds_unit_interval_at_both_ends():
    flights = load("challenger")
    scene = scenes.line_through_flights(flights.temperature_f, flights.failure)
    line = scene.figure.axes[0].lines[-1]
    assert np.interp([31, 81], *line.get_data()) == pytest.approx([1.746, -0.123], abs=1e-3)


def test_readout_shows_odds_and_log_odds(scales_scene):
    assert scales_scene.update(p=0.8) == "0.80 / 0.20 = 4      log 4 = 1.39"


def test_event_line_marks_probability_on_each_scale(scales_scene):
    scales_scene.update(p=0.8)
    _, event_line = scales_scene.animated_artists
    assert event_line.get_xdata() == pytest.approx([0.8, 4 / 20, 0.5 + np.log(4) / 6])


def test_complement_line_marks_complement_on_each_scale(scales_scene):
    scales_scene.update(p=0.8)
    complement_line, _ = scales_scene.animated_artists
    assert complement_line.get_xdata() == pytest.approx([0.2, 0.25 / 20, 0.5 - np.log(4) / 6])


def test_marker_is_at_decision_boundary(sigmoid_scene):
    sigmoid_scene.update(b=3, w=2)
    assert sigmoid_scene.animated_artists[-1].get_xydata().tolist() == [[-1.5, 0.5]]


def test_curve_equals_one_half_at_decision_boundary(sigmoid_scene):
    sigmoid_scene.update(b=3, w=2)
    assert np.interp(-1.5, *sigmoid_scene.animated_artists[1].get_data()) == pytest.approx(0.5)


def test_zero_weight_readout_shows_constant_probability(sigmoid_scene):
    assert sigmoid_scene.update(b=1, w=0).endswith("0.73")


def test_zero_weight_hides_marker(sigmoid_scene):
    sigmoid_scene.update(b=3, w=2)
    sigmoid_scene.update(b=1, w=0)
    assert len(sigmoid_scene.animated_artists[-1].get_xdata()) == 0


@pytest.mark.parametrize(("z", "slope"), SCORES_AND_SLOPES)
def test_readout_shows_sigmoid_derivative(slope_scene, z, slope):
    assert slope_scene.update(z=z).endswith(f"{slope:.4f}")


@pytest.mark.parametrize(("z", "slope"), SCORES_AND_SLOPES)
def test_tangent_slope_equals_sigmoid_derivative(slope_scene, z, slope):
    slope_scene.update(z=z)
    dx, dy = np.diff(slope_scene.animated_artists[2].get_xydata(), axis=0)[0]
    assert dy / dx == pytest.approx(slope)
