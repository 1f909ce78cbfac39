import numpy as np
import pytest
from scipy.optimize import brentq

from course_utils.content.lectures.log_likelihood import scenes

FLIGHT_LABELS = [1] * 7 + [0] * 16
# For balanced labels, max L = 2⁻ⁿ, and 2⁻¹⁰⁷⁴ is the smallest positive float.
LAST_REPRESENTABLE_N, UNDERFLOW_N = 1074, 1076


@pytest.fixture(scope="module")
def underflow_scene():
    return scenes.likelihood_underflow([0, 1] * 600)


@pytest.fixture(scope="module")
def slope_scene():
    return scenes.log_likelihood_slope(FLIGHT_LABELS)


@pytest.fixture(scope="module")
def width_scene():
    return scenes.log_likelihood_width(FLIGHT_LABELS)


@pytest.mark.parametrize(
    ("n", "expected"), [(LAST_REPRESENTABLE_N, "4.9 × 10⁻³²⁴"), (UNDERFLOW_N, "0")]
)
def test_readout_likelihood_underflows_below_smallest_float(underflow_scene, n, expected):
    assert f"max L = {expected} " in underflow_scene.update(n=n)


def test_likelihood_curve_is_normalized_before_underflow(underflow_scene):
    underflow_scene.update(n=LAST_REPRESENTABLE_N)
    assert underflow_scene.animated_artists[0].get_ydata().max() == 1


def test_likelihood_curve_is_zero_after_underflow(underflow_scene):
    underflow_scene.update(n=UNDERFLOW_N)
    assert not underflow_scene.animated_artists[0].get_ydata().any()


def test_log_likelihood_curve_is_accurate_after_underflow(underflow_scene):
    underflow_scene.update(n=UNDERFLOW_N)
    maximum = underflow_scene.animated_artists[1].get_ydata().max()
    assert maximum == pytest.approx(-UNDERFLOW_N * np.log(2))


def test_both_curves_have_maximum_at_proportion_of_ones():
    scene = scenes.likelihood_underflow([1, 0, 0, 0] * 100)
    scene.update(n=200)
    for curve in scene.animated_artists[:2]:
        assert curve.get_xdata()[curve.get_ydata().argmax()] == pytest.approx(0.25)


def test_readout_shows_slope_as_difference_of_terms(slope_scene):
    assert slope_scene.update(p=0.2).endswith("35.00 − 20.00 = 15.00")


def test_tangent_slope_equals_derivative(slope_scene):
    slope_scene.update(p=0.2)
    x, heights = slope_scene.animated_artists[0].get_data()
    assert np.diff(heights) / np.diff(x) == pytest.approx(15)


def test_tangent_midpoint_equals_log_likelihood(slope_scene):
    slope_scene.update(p=0.2)
    heights = slope_scene.animated_artists[0].get_ydata()
    assert heights.mean() == pytest.approx(np.log(0.2**7 * 0.8**16))


def test_term_curves_do_not_intersect_at_start_value(slope_scene):
    slope_scene.update(**slope_scene.get_start_values())
    positive_curve, negative_curve = slope_scene.animated_artists[2:4]
    assert (positive_curve.get_ydata() < negative_curve.get_ydata()).all()


def test_term_curves_intersect_when_slider_is_below_estimate(slope_scene):
    slope_scene.update(p=0.2)
    positive_curve, negative_curve = slope_scene.animated_artists[2:4]
    assert (positive_curve.get_ydata() > negative_curve.get_ydata()).any()


@pytest.mark.parametrize("multiplier", [1, 4, 25])
def test_interval_endpoints_are_two_below_maximum(width_scene, multiplier):
    def compute_residual(p):
        return multiplier * (7 * np.log(p * 23 / 7) + 16 * np.log((1 - p) * 23 / 16)) + 2

    width_scene.update(n=23 * multiplier)
    expected = [brentq(compute_residual, 0.01, 7 / 23), brentq(compute_residual, 7 / 23, 0.99)]
    assert width_scene.animated_artists[-1].get_xdata() == pytest.approx(expected, abs=1e-5)


def test_width_scene_raises_on_single_class():
    with pytest.raises(ValueError):
        scenes.log_likelihood_width([1, 1, 1])
