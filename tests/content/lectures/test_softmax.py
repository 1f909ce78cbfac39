"""Numerical results of the scenes of lecture 13."""

import numpy as np
import pytest
from matplotlib.path import Path

from course_utils import fit_softmax, load, split, standardize
from course_utils.content.dataset_plots import SPECIES_STYLES
from course_utils.content.lectures.softmax import scenes

PENGUINS = load("penguins").dropna(subset="bill_length_mm")
SIZES = PENGUINS[["bill_length_mm", "flipper_length_mm"]]


@pytest.fixture(scope="module")
def region_scene():
    return scenes.penguin_regions(SIZES.to_numpy(), PENGUINS.species)


@pytest.fixture(scope="module")
def query_scene():
    return scenes.penguin_regions(SIZES, PENGUINS.species, new_bird=[45, 200])


def test_softmax_is_invariant_to_constant_offset():
    scene = scenes.softmax_of_three_scores()
    for c in (0, 3):
        assert "(0.125, 0.250, 0.625)" in scene.update(0, np.log(2), np.log(5), c)


@pytest.mark.parametrize("offset", [-6, 0, 6])
def test_each_point_lies_in_region_of_predicted_class(region_scene, offset):
    sizes = SIZES.to_numpy()
    scores = fit_softmax(standardize(sizes), PENGUINS.species, 0.01).scores(standardize(sizes))
    predictions = (scores + np.array([0, offset, 0])).argmax(axis=1)
    region_scene.update(offset)
    for k, region in enumerate(region_scene.animated_artists[0].get_paths()):
        assert (Path(region.vertices).contains_points(sizes) == (predictions == k)).all()


def test_points_use_species_styles(query_scene):
    lines = query_scene.animated_artists[2:-1]
    styles = {line.get_label(): (line.get_color(), line.get_marker()) for line in lines}
    assert styles == SPECIES_STYLES


def test_query_marker_is_at_given_coordinates(query_scene):
    assert query_scene.animated_artists[-1].get_xydata().tolist() == [[45, 200]]


def test_dominated_class_has_empty_region():
    vertices, scores = np.array([[0.0, 0], [1, 0], [0, 1]]), np.tile([1.0, 0, 2], (3, 1))
    assert len(scenes.compute_decision_region(vertices, scores, class_index=1)) == 0


@pytest.mark.parametrize(
    ("shift", "expected"), [(1, [0, 1, 2, 3, 4, 5, 6, 7]), (-2, [3, 4, 5, 6, 7, 8, 0, 0])]
)
def test_shift_images_pads_with_zeros(shift, expected):
    image = np.tile(np.arange(1.0, 9), 8)[None]
    assert scenes.shift_images(image, shift)[0, :8].tolist() == expected


def test_readout_matches_accuracies_quoted_in_lecture():
    table = load("digits").to_numpy()
    pixels, digits = table[:, :-1] / 16, table[:, -1]
    train, test = split(digits)
    model = fit_softmax(pixels[train], digits[train], 0.001)
    scene = scenes.shifted_digit(model, pixels[test], digits[test])
    assert "97%" in scene.update(0, 0)
    assert "44%" in scene.update(1, 0)
