"""Numerical results of the scenes of lecture 11."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from course_utils import load, split, standardize
from course_utils.content.lectures.regularization import scenes

PATIENTS = load("endometrial")
PENGUINS = load("penguins").dropna()
MALE = (PENGUINS.sex == "male").to_numpy(dtype=int)
BILLS = PENGUINS[["bill_length_mm", "bill_depth_mm"]].to_numpy()
TRAIN, VALIDATION = split(MALE, test_share=0.5)


def compute_entropy(p):
    return -p * np.log(p) - (1 - p) * np.log(1 - p)


def expand_polynomial(rows, degree):
    return PolynomialFeatures(degree, include_bias=False).fit_transform(rows - [44, 17])


@pytest.fixture(scope="module")
def separated_losses():
    """The loss in the readout of `runaway_weight`, at each slider value."""
    scene = scenes.runaway_weight(PATIENTS.neovascularization, PATIENTS.high_grade)
    return [float(scene.update(w).split()[-1]) for w in scene.controls["w"].values]


@pytest.fixture(scope="module")
def penalty_scene():
    mass = standardize(PENGUINS.body_mass_g)
    return scenes.one_penalty_two_cures(
        PATIENTS.neovascularization, PATIENTS.high_grade, mass, MALE
    )


@pytest.fixture(scope="module")
def quadratic_scene():
    scene = scenes.degree_and_penalty(BILLS, MALE, expand_polynomial)
    scene.update(degree=2, l2=0.01)
    return scene


@pytest.fixture(scope="module")
def expected_probabilities():
    """scikit-learn's predictions for the model of `quadratic_scene`."""
    X = expand_polynomial(BILLS, 2)
    model = make_pipeline(StandardScaler(), LogisticRegression(alpha=len(TRAIN) / 100, tol=1e-8))
    return model.fit(X[TRAIN], MALE[TRAIN]).predict_proba(X)[:, 1]


def test_separated_loss_decreases_strictly_with_weight(separated_losses):
    assert (np.diff(separated_losses) < 0).all()


def test_loss_at_zero_weight_is_label_entropy(separated_losses):
    assert separated_losses[0] == pytest.approx(compute_entropy(30 / 79))


def test_separated_loss_converges_to_entropy_of_mixed_group(separated_losses):
    assert separated_losses[-1] == pytest.approx(66 / 79 * compute_entropy(17 / 66), abs=1e-5)


def test_separation_marker_is_at_minimum_of_curve(penalty_scene):
    penalty_scene.update(0.1)
    curve, _, marker, _ = penalty_scene.animated_artists
    expected = curve.get_xdata()[np.argmin(curve.get_ydata())]
    assert marker.get_xdata()[0] == pytest.approx(expected, abs=0.1)


def test_penalty_gives_duplicate_columns_equal_weights(penalty_scene):
    penalty_scene.update(0.1)
    marker = penalty_scene.animated_artists[-1]
    assert marker.get_xdata()[0] == pytest.approx(marker.get_ydata()[0])


def test_collinearity_marker_is_at_centre_of_innermost_contour(penalty_scene):
    penalty_scene.update(0.1)
    _, contours, _, marker = penalty_scene.animated_artists
    vertices = contours.get_xydata()[: np.isnan(contours.get_xdata()).argmax()]
    assert vertices.mean(axis=0) == pytest.approx(marker.get_xydata()[0], abs=0.03)


def test_zero_penalty_hides_minimum_markers(penalty_scene):
    penalty_scene.update(0.1)
    penalty_scene.update(0)
    *_, separation_marker, collinearity_marker = penalty_scene.animated_artists
    assert not separation_marker.get_visible()
    assert not collinearity_marker.get_visible()


def test_polynomial_losses_match_scikit_learn(quadratic_scene, expected_probabilities):
    _, training_curve, validation_curve = quadratic_scene.animated_artists
    for curve, rows in [(training_curve, TRAIN), (validation_curve, VALIDATION)]:
        expected = log_loss(MALE[rows], expected_probabilities[rows])
        assert curve.get_ydata()[-1] == pytest.approx(expected, abs=1e-5)


def test_positive_region_matches_scikit_learn(quadratic_scene, expected_probabilities):
    is_inside = quadratic_scene.animated_artists[0].get_path().contains_points(BILLS)
    is_off_boundary = np.abs(expected_probabilities - 0.5) > 0.01
    assert (is_inside == (expected_probabilities > 0.5))[is_off_boundary].all()
