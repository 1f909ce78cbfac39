"""Numerical results of the scenes of lecture 16."""

import numpy as np
from scipy.stats import binomtest

from course_utils.content.lectures.project import scenes


def test_readout_reports_error_counts_and_mean_cost():
    scene = scenes.features_and_threshold([1, 1, 0, 0], [[0.5] * 4, [0.8, 0.2, 0.6, 0.1]], 1, 5)
    assert scene.update(k=1, t=0.5) == "J = 0.693    FP = 2    FN = 0    C = 0.500"
    assert scene.update(k=2, t=0.5).endswith("FP = 1    FN = 1    C = 1.500")


def test_cost_curve_spans_default_to_selected_threshold():
    scene = scenes.features_and_threshold([1, 0], [[0.8, 0.2]], 1, 5)
    for t, expected in {0.5: [0.5], 0.46: [0.46, 0.48, 0.5], 0.52: [0.5, 0.52]}.items():
        scene.update(k=1, t=t)
        assert list(scene.animated_artists[0].get_xdata()) == expected


def test_error_bars_match_wilson_intervals():
    scene = scenes.calibration_with_intervals([0] * 13 + [1] * 7, np.linspace(0.1, 0.9, 20))
    bars = scene.figure.axes[0].collections[0].get_segments()
    expected = [binomtest(count, 10).proportion_ci(method="wilson") for count in (0, 7)]
    assert np.allclose([bar[:, 1] for bar in bars], expected)
