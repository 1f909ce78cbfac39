import numpy as np
import pytest

from course_utils import load
from course_utils.content.lectures.classification import scenes


@pytest.fixture(scope="module")
def window_scene():
    flights = load("challenger")
    return scenes.share_in_a_window(flights.temperature_f, flights.failure)


@pytest.fixture(scope="module")
def neighbours_scene():
    penguins = load("penguins").dropna(subset="bill_length_mm")
    X = penguins[["flipper_length_mm", "bill_length_mm"]]
    return scenes.vote_of_neighbours(X, penguins.species)


@pytest.mark.parametrize(
    ("centre", "width", "expected_suffix"),
    [
        (70, 10, "3/14 = 0.21"),
        (31, 42, "0/0 = ?"),
        (31, 44, "1/1 = 1.00"),
        (31, 100, "7/23 = 0.30"),
    ],
)
def test_readout_counts_flights_in_window(window_scene, centre, width, expected_suffix):
    assert window_scene.update(centre=centre, width=width).endswith(expected_suffix)


def test_proportion_curve_starts_at_window_centre(window_scene):
    window_scene.update(centre=70, width=10)
    _, proportion_curve, _ = window_scene.animated_artists
    assert min(proportion_curve.get_xdata()) == 70


def test_window_includes_both_edges():
    x, y, centres = np.array([0.0, 2]), np.array([1.0, 0]), np.array([0.0, 1])
    assert scenes._compute_window_proportions(x, y, centres, width=2).tolist() == [1, 0.5]


def test_empty_window_has_nan_proportion():
    x, y, centres = np.array([0.0, 2]), np.array([1.0, 0]), np.array([9.0])
    assert np.isnan(scenes._compute_window_proportions(x, y, centres, width=2)).all()


def test_bar_heights_equal_diabetes_proportion_per_bin():
    patients = load("diabetes")
    scene = scenes.diabetes_by_glucose_band(
        patients.glucose, patients.bmi, patients.diabetes, edges=[0, 100, 150, 200, 400]
    )
    heights = [bar.get_height() for bar in scene.figure.axes[1].patches]
    assert heights == pytest.approx([4 / 261, 16 / 75, 12 / 20, 26 / 28])


@pytest.mark.parametrize(
    ("bill", "k", "expected_counts"),
    [(43.5, 1, [1, 0, 0]), (44, 1, [0, 1, 0]), (44, 15, [8, 7, 0]), (58, 342, [151, 68, 123])],
)
def test_bar_heights_equal_neighbour_proportions(neighbours_scene, bill, k, expected_counts):
    neighbours_scene.update(bill=bill, k=k)
    vote_counts = [bar.get_height() * k for bar in neighbours_scene.figure.axes[1].patches]
    assert vote_counts == pytest.approx(expected_counts)
