"""Numerical results of the scene of lecture 15, on eight examples."""

import numpy as np
import pytest

from course_utils.content.lectures.review import scenes

# The positive rate is 1/4 at 100 and 3/4 at 200, so the fitted midpoint is 150.
GLUCOSE, Y = [100] * 4 + [200] * 4, [0, 0, 0, 1, 0, 1, 1, 1]


@pytest.fixture(scope="module")
def scene():
    return scenes.model_loss_and_decision(GLUCOSE, Y)


def test_weight_changes_only_loss_at_default_threshold(scene):
    assert scene.update(w=0.022, t=0.5) == "J = 0.562     C = FP + 9·FN = 1 + 9·1 = 10"
    assert scene.update(w=0.1, t=0.5) == "J = 1.257     C = FP + 9·FN = 1 + 9·1 = 10"


def test_threshold_changes_only_cost(scene):
    assert scene.update(w=0.022, t=0.1) == "J = 0.562     C = FP + 9·FN = 4 + 9·0 = 4"


@pytest.mark.parametrize(("t", "expected"), [(0.5, "None"), (0.1, "--")])
def test_cost_panel_hides_optimum_line_only_at_default_threshold(scene, t, expected):
    scene.update(w=0.022, t=t)
    assert scene.animated_artists[0].get_linestyle() == expected


def test_cost_curve_is_constant_at_default_threshold(scene):
    scene.update(w=0.1, t=0.5)
    *_, cost_curve, _, _ = scene.animated_artists
    assert set(cost_curve.get_ydata()) == {10}


def test_cost_curve_depends_on_weight_at_low_threshold(scene):
    scene.update(w=0.022, t=0.1)
    *_, cost_curve, _, _ = scene.animated_artists
    assert list(cost_curve.get_ydata()) == [4 if 50 * w < np.log(9) else 10 for w in scenes.WEIGHTS]


def test_threshold_and_boundary_lines_intersect_on_model_curve(scene):
    scene.update(w=0.022, t=0.1)
    threshold_line, boundary_line = scene.animated_artists[3:5]
    assert threshold_line.get_ydata()[0] == 0.1
    assert boundary_line.get_xdata()[0] == pytest.approx(150 - np.log(9) / 0.022)


def test_arrowhead_marks_boundary_outside_axis_limits(scene):
    scene.update(w=0.022, t=0.1)
    assert scene.animated_artists[1].get_marker() == "<"
