import pytest

from course_utils import load
from course_utils.content.lectures.likelihood import scenes

FLIGHTS = load("challenger")


@pytest.fixture(scope="module")
def outcomes_scene():
    return scenes.probability_and_likelihood([0, 1, 0])


@pytest.fixture(scope="module")
def single_rate_scene():
    return scenes.likelihood_of_a_rate(FLIGHTS.failure)


@pytest.fixture(scope="module")
def two_rates_scene():
    return scenes.likelihood_of_two_rates(FLIGHTS.temperature_f, FLIGHTS.failure)


def test_readout_equates_outcome_probability_and_likelihood(outcomes_scene):
    assert outcomes_scene.update(p=0.25) == "P(010) = L(0.25) = 0.1406"


def test_outcome_probabilities_sum_to_one(outcomes_scene):
    outcomes_scene.update(p=0.25)
    *bars, _, _ = outcomes_scene.animated_artists
    assert sum(bar.get_height() for bar in bars) == pytest.approx(1)


def test_marker_height_equals_probability_of_observed_outcome(outcomes_scene):
    outcomes_scene.update(p=0.25)
    assert outcomes_scene.animated_artists[-1].get_ydata()[0] == pytest.approx(9 / 64)


def test_outcomes_scene_raises_on_more_than_four_flights():
    with pytest.raises(ValueError, match="4"):
        scenes.probability_and_likelihood(FLIGHTS.failure)


@pytest.mark.parametrize(("p", "expected"), [(0.5, "L(0.50) = 1.19 × 10⁻⁷"), (1, "L(1.00) = 0")])
def test_single_rate_readout_shows_likelihood(single_rate_scene, p, expected):
    assert single_rate_scene.update(p=p) == expected


def test_likelihood_curve_spans_slider_value_to_one(single_rate_scene):
    single_rate_scene.update(p=0.5)
    *_, curve, _ = single_rate_scene.animated_artists
    assert curve.get_xdata()[[0, -1]] == pytest.approx([0.5, 1])


@pytest.mark.parametrize(
    ("cold", "expected_labels"), [(0.3, ["×1"]), (0.6, ["×1", "×10"]), (1, ["×1", "×10", "×100"])]
)
def test_contour_is_visible_when_ratio_reaches_its_level(two_rates_scene, cold, expected_labels):
    two_rates_scene.update(cold=cold, warm=0.16)
    texts = two_rates_scene.figure.axes[1].texts
    assert [text.get_text() for text in texts if text.get_visible()] == expected_labels


def test_two_rates_readout_shows_likelihood_ratio(two_rates_scene):
    assert "= 346.02 × L(7/23)" in two_rates_scene.update(cold=1, warm=3 / 19)
