"""Scenes for lecture 09: decision thresholds."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from matplotlib.text import Text
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.figures.artists import create_marker, draw_class_points
from course_utils.figures.gallery import explore
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    NEGATIVE_COLOUR,
    POSITIVE_COLOUR,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.logistic import logit
from course_utils.maths.metrics.decisions import confusion
from course_utils.maths.validation import require_both_classes, validate_labels_and_probabilities

__all__ = ["recall_and_precision_by_threshold", "threshold_and_confusion", "threshold_from_costs"]

MAX_COST = 10


def _draw_probability_strips(ax: Axes, y: FloatArray, p: FloatArray) -> None:
    """Draw a strip plot of `p` per class, on a logit scale that separates the values near 0."""
    scores = np.clip(logit(p), -5.3, 9)  # the logit is infinite at p = 0 and p = 1
    jitter = np.random.RandomState(0).uniform(-0.38, 0.38, len(y))
    draw_class_points(
        ax, scores, y + jitter, y, ("common.no_diabetes", "common.diabetes"), marker_size=4.5
    )
    ticks = [0.01, 0.1, 0.5, 0.9, 0.99, 0.999]
    ax.set_xticks(logit(ticks), map(str, ticks))
    ax.set_yticks([0, 1], [format_message("common.no_diabetes"), format_message("common.diabetes")])
    ax.set(
        xlabel=format_message("thresholds.stretched_probability"),
        xlim=(-5.5, 9.3),
        ylim=(1.5, -0.5),
    )
    ax.grid(axis="y", visible=False)
    ax.axhline(0.5, color=MUTED_COLOUR, linewidth=0.8)


def _draw_confusion_grid(ax: Axes) -> dict[str, Text]:
    """Draw a 2 × 2 grid with the error cells shaded; return its empty texts by cell name."""
    count_texts = {}
    for cell_name, label, prediction in [("tn", 0, 0), ("fp", 0, 1), ("fn", 1, 0), ("tp", 1, 1)]:
        face_colour = "white" if label == prediction else "#e8e8e8"
        ax.add_patch(
            Rectangle(
                (prediction - 0.5, label - 0.5), 1, 1, facecolor=face_colour, edgecolor=MUTED_COLOUR
            )
        )
        ax.text(
            prediction,
            label - 0.22,
            cell_name.upper(),
            ha="center",
            fontsize=11,
            color=FOREGROUND_COLOUR,
        )
        colour = POSITIVE_COLOUR if label else NEGATIVE_COLOUR
        count_texts[cell_name] = ax.text(
            prediction, label + 0.18, "", ha="center", fontsize=20, color=colour
        )
    ax.set_xticks([0, 1], ["ŷ = 0", "ŷ = 1"])
    ax.set_yticks([0, 1], ["y = 0", "y = 1"])
    ax.set(xlabel=format_message("thresholds.decision"), xlim=(-0.5, 1.51), ylim=(1.5, -0.51))
    ax.grid(visible=False)
    return count_texts


@explore.add
def threshold_and_confusion(y: ArrayLike, p: ArrayLike) -> Scene:
    """Plot the predicted probabilities and a threshold, beside the confusion matrix.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    p : array-like of shape (n_samples,)
        Predicted probabilities of class 1.

    Returns
    -------
    Scene
        The slider `t` sets the threshold; p ≥ t predicts class 1. The readout counts the errors.

    Raises
    ------
    ValueError
        If `y` and `p` differ in length, a label is not 0 or 1, or `p` is outside [0, 1].

    Examples
    --------
    >>> scene = threshold_and_confusion([1, 1, 0, 0, 0], [0.9, 0.5, 0.5, 0.2, 0.1])
    >>> scene.update(t=0.5)
    'FP + FN = 1'
    """
    y, p = validate_labels_and_probabilities(y, p)
    figure, (strip_ax, matrix_ax) = create_figure(2, width_ratios=[1.9, 1])
    _draw_probability_strips(strip_ax, y, p)
    threshold_line = strip_ax.axvline(0, color=ACTIVE_COLOUR, linewidth=2.5)
    count_texts = _draw_confusion_grid(matrix_ax)

    def update(t: float) -> str:
        matrix = confusion(y, p, t)
        threshold_line.set_xdata(logit([t, t]))
        for cell_name, text in count_texts.items():
            text.set_text(getattr(matrix, cell_name))
        return f"FP + FN = {matrix.fp + matrix.fn}"

    controls = {
        "t": Slider(
            format_message_inline("thresholds.threshold"),
            create_range(0.01, 0.99, 0.01),
            0.5,
            ".2f",
        )
    }
    return Scene(
        figure,
        "thresholds.confusion_alt",
        controls,
        update,
        [threshold_line, *count_texts.values()],
    )


@explore.add
def recall_and_precision_by_threshold(y: ArrayLike, p: ArrayLike) -> Scene:
    """Plot recall and precision for the thresholds from 0 to the selected one.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    p : array-like of shape (n_samples,)
        Predicted probabilities of class 1.

    Returns
    -------
    Scene
        The slider `t` sets the threshold, at most max(p). The readout gives TP, FP and precision.

    Raises
    ------
    ValueError
        If `y` and `p` differ in length, `y` does not contain both classes, or `p` is outside [0,
        1].

    Examples
    --------
    >>> scene = recall_and_precision_by_threshold([1, 1, 0, 0, 0], [0.9, 0.5, 0.5, 0.2, 0.1])
    >>> scene.update(t=0.5)
    'TP = 2     FP = 1     TP/(TP + FP) = 0.67'
    """
    y, p = validate_labels_and_probabilities(y, p)
    require_both_classes(y)
    # For t > max(p) there are no positive predictions, so precision is 0 / 0.
    thresholds = [t for t in create_range(0, 1, 0.01) if t <= p.max()]
    matrices = [confusion(y, p, t) for t in thresholds]
    recalls = [matrix.recall for matrix in matrices]
    precisions = [matrix.precision for matrix in matrices]

    figure, (recall_ax, precision_ax) = create_figure(2)
    curves, markers = [], []
    for ax, label_key, y_max in [
        (recall_ax, "thresholds.recall", 1),
        (precision_ax, "thresholds.precision", min(1, 1.3 * max(precisions))),
    ]:
        ax.set(xlabel=format_message("thresholds.threshold"), xlim=(-0.015, thresholds[-1] + 0.015))
        ax.set(ylabel=format_message(label_key), ylim=(-0.04 * y_max, 1.04 * y_max))
        curves += ax.plot([], [], color=FOREGROUND_COLOUR)
        markers.append(create_marker(ax))

    def update(t: float) -> str:
        threshold_index = thresholds.index(t)
        for curve, marker, values in zip(curves, markers, [recalls, precisions], strict=True):
            curve.set_data(thresholds[: threshold_index + 1], values[: threshold_index + 1])
            marker.set_data([t], [values[threshold_index]])
        matrix = matrices[threshold_index]
        return f"TP = {matrix.tp}     FP = {matrix.fp}     TP/(TP + FP) = {matrix.precision:.2f}"

    start_threshold = thresholds[len(thresholds) * 2 // 5]
    controls = {
        "t": Slider(
            format_message_inline("thresholds.threshold"),
            thresholds,
            start_threshold,
            ".2f",
            still=thresholds[-1],
        )
    }
    return Scene(figure, "thresholds.trade_off_alt", controls, update, [*curves, *markers])


@explore.add
def threshold_from_costs(y: ArrayLike, p: ArrayLike) -> Scene:
    """Plot the expected cost of each decision, beside the total cost of each threshold.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    p : array-like of shape (n_samples,)
        Predicted probabilities of class 1.

    Returns
    -------
    Scene
        The sliders `c_fn` and `c_fp` set the costs of a false negative and a false positive. The
        readout gives t* = c_fp / (c_fp + c_fn), and the total cost C at t* and at 0.5.

    Raises
    ------
    ValueError
        If `y` and `p` differ in length, a label is not 0 or 1, or `p` is outside [0, 1].

    Examples
    --------
    >>> scene = threshold_from_costs([1, 1, 0, 0, 0], [0.9, 0.5, 0.5, 0.2, 0.1])
    >>> scene.update(c_fn=4, c_fp=1)
    't* = 0.20    C(t*) = 2    C(0.5) = 1'
    """
    y, p = validate_labels_and_probabilities(y, p)
    thresholds = create_range(0, 1, 0.01)
    matrices = [confusion(y, p, t) for t in thresholds]
    error_counts = np.array([(matrix.fp, matrix.fn) for matrix in matrices])
    default_error_counts = error_counts[thresholds.index(0.5)]

    figure, (expected_cost_ax, total_cost_ax) = create_figure(2, height=3.9)
    (negative_cost_line,) = expected_cost_ax.plot(
        [], [], "--", color=NEGATIVE_COLOUR, label=format_message_inline("thresholds.call_0")
    )
    (positive_cost_line,) = expected_cost_ax.plot(
        [], [], color=POSITIVE_COLOUR, label=format_message_inline("thresholds.call_1")
    )
    expected_cost_ax.set(
        xlabel=format_message("thresholds.probability"),
        ylabel=format_message("thresholds.expected_cost"),
    )
    expected_cost_ax.set(
        title=format_message("thresholds.one_person"), xlim=(0, 1), ylim=(0, MAX_COST)
    )
    (total_cost_curve,) = total_cost_ax.plot([], [], color=FOREGROUND_COLOUR)
    total_cost_ax.set(
        xlabel=format_message("thresholds.threshold"),
        ylabel=format_message("thresholds.total_cost"),
        xlim=(0, 1),
    )
    total_cost_ax.set(
        title=format_message("thresholds.everyone"),
        ylim=(0, 1.2 * MAX_COST * (default_error_counts.sum() or 1)),
    )
    total_cost_ax.axvline(0.5, color=MUTED_COLOUR, linestyle=":", linewidth=1.2)
    intersection_marker, cost_marker = create_marker(expected_cost_ax), create_marker(total_cost_ax)
    add_legend_below(figure)

    def update(c_fn: int, c_fp: int) -> str:
        optimal_threshold = c_fp / (c_fp + c_fn)
        matrix = confusion(y, p, optimal_threshold)
        cost = c_fp * matrix.fp + c_fn * matrix.fn
        negative_cost_line.set_data([0, 1], [0, c_fn])
        positive_cost_line.set_data([0, 1], [c_fp, 0])
        intersection_marker.set_data([optimal_threshold], [c_fn * optimal_threshold])
        total_cost_curve.set_data(thresholds, error_counts @ [c_fp, c_fn])
        cost_marker.set_data([optimal_threshold], [cost])
        default_cost = default_error_counts @ [c_fp, c_fn]
        return f"t* = {optimal_threshold:.2f}    C(t*) = {cost}    C(0.5) = {default_cost}"

    costs = range(1, MAX_COST + 1)
    controls = {
        "c_fn": Slider(format_message_inline("thresholds.miss_cost"), costs, start=3, still=9),
        "c_fp": Slider(
            format_message_inline("thresholds.false_alarm_cost"), costs, start=3, still=1
        ),
    }
    animated_artists = [
        negative_cost_line,
        positive_cost_line,
        total_cost_curve,
        intersection_marker,
        cost_marker,
    ]
    return Scene(figure, "thresholds.costs_alt", controls, update, animated_artists)
