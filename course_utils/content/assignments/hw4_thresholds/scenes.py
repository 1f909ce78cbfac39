"""Figures for homework 4."""

from collections.abc import Callable

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.content.assignments.hw4_thresholds.formulas import compute_max_calibration_error
from course_utils.figures.artists import create_marker, draw_class_points
from course_utils.figures.number_format import use_unicode_minus
from course_utils.figures.scene import Scene, Slider
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    OPTIMUM_COLOUR,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.linear_model import fit
from course_utils.maths.logistic import sigmoid
from course_utils.maths.metrics.decisions import confusion
from course_utils.maths.metrics.ranking import count_by_threshold, roc_auc, roc_curve
from course_utils.tables.datasets import load


def draw_isocost_line(
    sliders: dict[str, Slider], c_fp: int, c_fn: int, y: FloatArray, p: FloatArray
) -> Scene:
    """Plot (FP, FN) at every threshold, and the isocost line through the selected threshold.

    Parameters
    ----------
    sliders : dict of str to Slider
        The slider "t".
    c_fp, c_fn : int
        The cost of a false positive, and of a false negative.
    y, p : ndarray of shape (n_samples,)
        Labels and predicted probabilities.

    Returns
    -------
    Scene

    Examples
    --------
    >>> y, p = np.array([0, 1, 0, 1]), np.array([0.1, 0.3, 0.6, 0.8])
    >>> draw_isocost_line({}, c_fp=2, c_fn=7, y=y, p=p).update(t=0.2)
    'FP = 1     FN = 0'
    """
    figure, (left_ax, right_ax) = create_figure(2, width_ratios=[1.25, 1])
    jitter = (np.arange(len(y)) % 3 - 1) * 0.14  # adjacent markers would overlap
    draw_class_points(left_ax, p, y + jitter, y, ("hw4_thresholds.honest", "hw4_thresholds.fraud"))
    left_ax.set_yticks([0, 1], ["y = 0", "y = 1"])
    left_ax.set(
        xlabel=format_message("hw4_thresholds.fraud_probability"),
        xlim=(-0.02, 1.02),
        ylim=(1.5, -0.5),
    )
    threshold_line = left_ax.axvline(0, color=ACTIVE_COLOUR, linewidth=1.5)

    tp, fp, _ = count_by_threshold(y, p)
    right_ax.plot(
        np.r_[0, fp], y.sum() - np.r_[0, tp], ".-", color=FOREGROUND_COLOUR, linewidth=0.8
    )
    right_ax.set(
        xlabel=format_message("hw4_thresholds.false_alarms"),
        ylabel=format_message("hw4_thresholds.misses"),
    )
    right_ax.set(xlim=(-1, fp[-1] + 1), ylim=(-1, tp[-1] + 1))
    right_ax.locator_params(integer=True)
    (isocost_line,) = right_ax.plot(
        [], [], "--", color=ACTIVE_COLOUR, label=format_message_inline("hw4_thresholds.same_cost")
    )
    marker = create_marker(right_ax)
    add_legend_below(figure)

    def update(t: float) -> str:
        errors = confusion(y, p, t)
        x_limits = np.array(right_ax.get_xlim())
        threshold_line.set_xdata([t, t])
        isocost_line.set_data(x_limits, errors.fn - (x_limits - errors.fp) * c_fp / c_fn)
        marker.set_data([errors.fp], [errors.fn])
        return f"FP = {errors.fp}     FN = {errors.fn}"

    return Scene(
        figure,
        "hw4_thresholds.costs_alt",
        sliders,
        update,
        animated_artists=[threshold_line, isocost_line, marker],
    )


def draw_binned_auc(weighted_auc: Callable[[FloatArray, FloatArray, FloatArray], float]) -> Scene:
    """Plot the ROC curve and the AUC of the diabetes model with its probabilities binned.

    Parameters
    ----------
    weighted_auc : callable
        The student's function of `(y, p, m)`.

    Returns
    -------
    Scene

    Examples
    --------
    >>> from course_utils.content.assignments.hw4_thresholds import exercises
    >>> draw_binned_auc(exercises.weighted_auc).update(count=1)
    'AUC = 0.500'
    """
    patients = load("diabetes")
    X, y = patients[["glucose", "bmi"]], patients.diabetes.to_numpy()
    p = fit(X, y).predict_proba(X)
    ranks = np.argsort(np.argsort(p, kind="stable"))
    bin_counts = list(range(1, 13))
    auc_by_bin_count, roc_by_bin_count = {}, {}
    for count in bin_counts:
        bin_indices = ranks * count // len(p)
        binned_p = (np.bincount(bin_indices, p) / np.bincount(bin_indices))[bin_indices]
        rows, m = np.unique(np.c_[y, binned_p], axis=0, return_counts=True)
        auc_by_bin_count[count] = float(
            weighted_auc(rows[:, 0].astype(int), rows[:, 1], m.astype(int))
        )
        roc_by_bin_count[count] = roc_curve(y, binned_p)[:2]

    figure, (left_ax, right_ax) = create_figure(2)
    label = format_message_inline("hw4_thresholds.unrounded")
    left_ax.plot(*roc_curve(y, p)[:2], color=OPTIMUM_COLOUR, linewidth=1.5, label=label)
    (curve,) = left_ax.plot(
        [], [], "o-", color=ACTIVE_COLOUR, label=format_message_inline("hw4_thresholds.graded")
    )
    left_ax.set(
        xlabel=format_message("hw4_thresholds.false_positive_rate"),
        ylabel=format_message("hw4_thresholds.recall"),
    )
    right_ax.axhline(roc_auc(y, p), color=OPTIMUM_COLOUR, linewidth=1.5)
    (auc_line,) = right_ax.plot(
        bin_counts, list(auc_by_bin_count.values()), ".-", color=FOREGROUND_COLOUR, linewidth=1
    )
    right_ax.set(xlabel=format_message("hw4_thresholds.grades"), ylabel="AUC", xticks=bin_counts)
    marker = create_marker(right_ax)
    add_legend_below(figure)

    def update(count: int) -> str:
        curve.set_data(*roc_by_bin_count[count])
        auc_line.set_data(bin_counts[:count], list(auc_by_bin_count.values())[:count])
        marker.set_data([count], [auc_by_bin_count[count]])
        return f"AUC = {auc_by_bin_count[count]:.3f}"

    controls = {
        "count": Slider(format_message_inline("hw4_thresholds.grades"), bin_counts, 1, still=5)
    }
    return Scene(
        figure,
        "hw4_thresholds.grades_alt",
        controls,
        update,
        animated_artists=[curve, auc_line, marker],
    )


def draw_reliability_diagram(
    sliders: dict[str, Slider], z: FloatArray, rainy: FloatArray, *, tolerance: float
) -> Scene:
    """Plot the reliability diagram of σ(az + c), and the calibration error of each group.

    Parameters
    ----------
    sliders : dict of str to Slider
        The sliders "a" and "c".
    z, rainy : ndarray of shape (n_groups,)
        The score and the observed frequency of rain in each group.
    tolerance : float
        The half-width of the band of accepted errors.

    Returns
    -------
    Scene

    Examples
    --------
    >>> z, rainy = np.array([0, 2]), np.array([0.5, 0.7])
    >>> draw_reliability_diagram({}, z, rainy, tolerance=0.02).update(a=1, c=0)
    'Δ = 0.181'
    """
    figure, (left_ax, right_ax) = create_figure(2, height=3.3)
    left_ax.plot([0, 1], [0, 1], "--", color=MUTED_COLOUR, linewidth=1)
    left_ax.set(
        xlabel=format_message("hw4_thresholds.forecast"),
        ylabel=format_message("hw4_thresholds.rainy_share"),
    )
    right_ax.axhspan(-tolerance, tolerance, color=OPTIMUM_COLOUR, alpha=0.3, linewidth=0)
    right_ax.set(xlabel=format_message("common.score"), ylabel=format_message("hw4_thresholds.gap"))
    right_ax.set(xticks=z, xlim=(z[0] - 0.5, z[-1] + 0.5), ylim=(-1.1, 1.1))
    right_ax.set_yscale("symlog", linthresh=0.1)  # resolves both small and large errors
    ticks = [-1, -0.3, -0.1, -tolerance, tolerance, 0.1, 0.3, 1]
    right_ax.set_yticks(ticks, [use_unicode_minus(f"{tick:g}") for tick in ticks])
    lines = [
        ax.plot([], [], "o-", color=ACTIVE_COLOUR, markeredgecolor=FOREGROUND_COLOUR)[0]
        for ax in (left_ax, right_ax)
    ]

    def update(a: float, c: float) -> str:
        p = sigmoid(a * z + c)
        lines[0].set_data(p, rainy)
        lines[1].set_data(z, p - rainy)
        return f"Δ = {compute_max_calibration_error(z, rainy, a, c):.3f}"

    return Scene(figure, "hw4_thresholds.forecasts_alt", sliders, update, animated_artists=lines)
