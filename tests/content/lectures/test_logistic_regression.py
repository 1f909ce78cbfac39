import numpy as np
import pytest

from course_utils import load
from course_utils.content.lectures.logistic_regression import scenes
from course_utils.figures.renderer import SceneRenderer

MAP_PARAMETERS = [
    (0.038, 0.04, -0.7),
    (-0.02, 0.3, 3),
    (0, -0.01, 0),
    (0, 0, 0),
    (0, 0, -3),
    (0.08, -0.3, 0),
]
# The map's corners, and random points inside it.
MAP_POINTS = np.r_[
    [(35, 13), (35, 58), (400, 13), (400, 58)],
    np.random.RandomState(0).uniform([35, 13], [400, 58], (200, 2)),
]


@pytest.fixture(scope="module")
def flights_scene():
    flights = load("challenger")
    return scenes.fit_flights_by_hand(flights.temperature_f, flights.failure)


@pytest.fixture(scope="module")
def map_scene():
    patients = load("diabetes")
    return scenes.diabetes_map_by_hand(patients.glucose, patients.bmi, patients.diabetes)


@pytest.fixture(scope="module")
def map_renderer(map_scene):
    return SceneRenderer(map_scene)


def run_coordinate_descent(scene, pass_count):
    """Return the loss after setting each slider in turn to its best value, as a student would."""
    values = scene.get_start_values()

    def compute_loss(overrides):
        return float(scene.update(**{**values, **overrides}).split()[2])

    for name in [*scene.controls] * pass_count:
        values |= min(({name: value} for value in scene.controls[name].values), key=compute_loss)
    return compute_loss({})


def compute_band_mask(bands):
    """Return whether each band (row) contains each of `MAP_POINTS` (column)."""
    return np.array([path.contains_points(MAP_POINTS) for path in bands.get_paths()])


def render_map_pixel(renderer, score):
    """Return the RGB colour of the map at a constant score, at a location without data points."""
    figure = renderer.scene.figure
    x, y = figure.axes[0].transData.transform((350, 52))
    frame = renderer.render({"w1": 0, "w2": 0, "a": score})
    return frame.getpixel((int(x), int(figure.bbox.height - y)))[:3]


def test_zero_parameters_give_loss_of_log_two(flights_scene):
    assert flights_scene.update(w=0, a=0).startswith("J = 0.6931")


def test_readout_shows_loss_and_uncentred_intercept(flights_scene):
    assert flights_scene.update(w=-0.23, a=-1.2).split() == ["J", "=", "0.4416", "b", "=", "14.90"]


def test_coordinate_descent_reaches_target_loss_on_flights(flights_scene):
    assert run_coordinate_descent(flights_scene, pass_count=2) < 0.443


def test_coordinate_descent_reaches_target_loss_on_patients(map_scene):
    assert run_coordinate_descent(map_scene, pass_count=2) < 0.24


@pytest.mark.parametrize(("w1", "w2", "a"), MAP_PARAMETERS)
def test_bands_partition_map(map_scene, w1, w2, a):
    map_scene.update(w1=w1, w2=w2, a=a)
    assert (compute_band_mask(map_scene.animated_artists[0]).sum(axis=0) == 1).all()


@pytest.mark.parametrize(("w1", "w2", "a"), MAP_PARAMETERS)
def test_band_values_equal_predicted_probability(map_scene, w1, w2, a):
    map_scene.update(w1=w1, w2=w2, a=a)
    bands = map_scene.animated_artists[0]
    band_values = bands.get_array()[compute_band_mask(bands).argmax(axis=0)]
    expected = 1 / (1 + np.exp(-((MAP_POINTS - [150, 30]) @ [w1, w2] + a)))
    assert np.abs(band_values - expected).max() < 0.01


def test_low_probability_renders_red(map_renderer):
    red, _, blue = render_map_pixel(map_renderer, score=-3)
    assert red > blue + 80


def test_probability_of_one_half_renders_white(map_renderer):
    assert min(render_map_pixel(map_renderer, score=0)) > 240


def test_high_probability_renders_blue(map_renderer):
    red, _, blue = render_map_pixel(map_renderer, score=3)
    assert blue > red + 80
