"""Numerical results of the scenes of lecture 10."""

import numpy as np
import pytest

from course_utils import load, logit
from course_utils.content.lectures.evaluation import scenes

Y, P = [1, 1, 0, 0], [0.8, 0.4, 0.4, 0.1]
PRECISION_BY_COPIES = {1: 2 / 3, 10: 2 / 12}


@pytest.fixture(scope="module")
def noise_scene():
    patients = load("diabetes")
    return scenes.training_and_test_loss(patients.glucose, patients.diabetes)


@pytest.fixture(scope="module")
def roc_scene():
    return scenes.roc_step_by_step(Y, P)


@pytest.fixture(scope="module")
def imbalance_scene():
    return scenes.roc_and_precision_recall(Y, P)


@pytest.fixture(scope="module")
def reliability_scene():
    return scenes.reliability_diagram([0, 0, 0, 1, 0, 1, 1, 1], logit([0.25] * 4 + [0.75] * 4))


def test_noise_columns_lower_training_loss(noise_scene):
    noise_scene.update(extra=40)
    assert (np.diff(noise_scene.animated_artists[0].get_ydata()) <= 0).all()


def test_noise_columns_raise_test_loss_above_baseline(noise_scene):
    noise_scene.update(extra=40)
    test_losses = noise_scene.animated_artists[1].get_ydata()
    assert test_losses[-1] > 0.425 > test_losses[0]  # the binary entropy of 58 / 384


def test_roc_readout_reports_both_rates(roc_scene):
    assert roc_scene.update(t=0.4) == "FPR = 1/2     TPR = 2/2"


def test_tied_probabilities_give_diagonal_roc_segment(roc_scene):
    roc_scene.update(t=0.4)
    assert roc_scene.animated_artists[2].get_xydata().tolist() == [[0, 0], [0, 0.5], [0.5, 1]]


@pytest.mark.parametrize(("copies", "precision"), PRECISION_BY_COPIES.items())
def test_repeated_negatives_change_only_precision_metrics(imbalance_scene, copies, precision):
    assert imbalance_scene.update(t=0.4, copies=copies).split("    ") == [
        "AUC = 0.875",
        f"AP = {(1 + precision) / 2:.3f}",
        "FPR = 0.500",
        f"TP/(TP + FP) = {precision:.2f}",
    ]


@pytest.mark.parametrize("copies", PRECISION_BY_COPIES)
def test_precision_baseline_equals_prevalence(imbalance_scene, copies):
    imbalance_scene.update(t=0.4, copies=copies)
    assert imbalance_scene.animated_artists[1].get_ydata()[0] == pytest.approx(1 / (1 + copies))


@pytest.mark.parametrize(("copies", "precision"), PRECISION_BY_COPIES.items())
def test_repeated_negatives_move_only_precision_marker(imbalance_scene, copies, precision):
    imbalance_scene.update(t=0.4, copies=copies)
    *_, roc_marker, precision_marker = imbalance_scene.animated_artists
    assert roc_marker.get_xydata()[0] == pytest.approx([0.5, 1])
    assert precision_marker.get_xydata()[0] == pytest.approx([1, precision])


@pytest.mark.parametrize("a", [1, 2])
def test_scaling_scores_preserves_auc(reliability_scene, a):
    assert reliability_scene.update(a=a, c=0).startswith("AUC = 0.750")


def test_calibrated_probabilities_lie_on_diagonal(reliability_scene):
    reliability_scene.update(a=1, c=0)
    points = reliability_scene.animated_artists[0]
    assert points.get_xdata() == pytest.approx(points.get_ydata())


def test_reliability_readout_reports_brier_score(reliability_scene):
    assert "    B = 0.210" in reliability_scene.update(a=2, c=0)


def test_doubling_scores_squares_predicted_odds(reliability_scene):
    reliability_scene.update(a=2, c=0)
    assert reliability_scene.animated_artists[0].get_xdata() == pytest.approx([0.1, 0.9])


def test_histogram_counts_probabilities_per_bin(reliability_scene):
    reliability_scene.update(a=2, c=0)
    _, *bars = reliability_scene.animated_artists
    assert [bar.get_height() for bar in bars] == [4, 0, 0, 0, 4]
