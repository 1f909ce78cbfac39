"""Numerical results of the scenes of lecture 09, on at most five examples."""

import numpy as np
import pytest

from course_utils.content.lectures.thresholds import scenes

Y, P = [1, 1, 0, 0, 0], [0.9, 0.5, 0.5, 0.2, 0.1]


@pytest.fixture(scope="module")
def confusion_scene():
    return scenes.threshold_and_confusion(Y, P)


@pytest.fixture(scope="module")
def precision_scene():
    return scenes.recall_and_precision_by_threshold([0, 1, 1], [0.9, 0.8, 0.3])


@pytest.fixture(scope="module")
def cost_scene():
    return scenes.threshold_from_costs(Y, P)


def test_confusion_readout_counts_errors(confusion_scene):
    assert confusion_scene.update(t=0.5).endswith("FP + FN = 1")


def test_threshold_line_uses_logit_scale(confusion_scene):
    confusion_scene.update(t=0.5)
    assert list(confusion_scene.animated_artists[0].get_xdata()) == [0, 0]


def test_probability_equal_to_threshold_counts_as_positive(confusion_scene):
    confusion_scene.update(t=0.5)
    _, *count_texts = confusion_scene.animated_artists
    assert [text.get_text() for text in count_texts] == ["2", "1", "0", "2"]


def test_probabilities_zero_and_one_lie_within_axis_limits():
    ax = scenes.threshold_and_confusion([0, 1], [0, 1]).figure.axes[0]
    x_min, x_max = ax.get_xlim()
    assert all(x_min < points.get_xdata()[0] < x_max for points in ax.lines[:2])


def test_threshold_slider_ends_at_maximum_probability(precision_scene):
    assert precision_scene.controls["t"].values[-1] == 0.9  # precision is undefined above it


def test_precision_readout_reports_counts_and_ratio(precision_scene):
    assert precision_scene.update(t=0.5) == "TP = 1     FP = 1     TP/(TP + FP) = 0.50"


def test_higher_threshold_lowers_recall(precision_scene):
    precision_scene.update(t=0.5)
    recalls = precision_scene.animated_artists[0].get_ydata()
    assert (recalls[0], recalls[-1]) == (1, 1 / 2)


def test_higher_threshold_can_lower_precision(precision_scene):
    precision_scene.update(t=0.5)
    precisions = precision_scene.animated_artists[1].get_ydata()
    assert (precisions[0], precisions[-1]) == (2 / 3, 1 / 2)


@pytest.mark.parametrize(("c_fn", "c_fp", "cost", "default_cost"), [(9, 1, 3, 1), (2, 8, 2, 8)])
def test_cost_readout_compares_optimal_and_default_threshold(
    cost_scene, c_fn, c_fp, cost, default_cost
):
    assert cost_scene.update(c_fn, c_fp).endswith(f"C(t*) = {cost}    C(0.5) = {default_cost}")


@pytest.mark.parametrize(("c_fn", "c_fp", "threshold"), [(9, 1, 0.1), (2, 8, 0.8)])
def test_cost_lines_intersect_at_optimal_threshold(cost_scene, c_fn, c_fp, threshold):
    cost_scene.update(c_fn, c_fp)
    *cost_lines, _, intersection_marker, _ = cost_scene.animated_artists
    for line in cost_lines:
        expected = [threshold, np.interp(threshold, *line.get_data())]
        assert intersection_marker.get_xydata()[0] == pytest.approx(expected)


@pytest.mark.parametrize(("c_fn", "c_fp"), [(9, 1), (2, 8)])
def test_extreme_thresholds_cost_one_misclassified_class(cost_scene, c_fn, c_fp):
    cost_scene.update(c_fn, c_fp)
    total_cost_curve = cost_scene.animated_artists[2]
    assert list(total_cost_curve.get_ydata()[[0, -1]]) == [3 * c_fp, 2 * c_fn]
