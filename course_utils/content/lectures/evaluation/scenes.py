"""Scenes for lecture 10: model evaluation."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.figures.artists import (
    create_marker,
    draw_class_points,
    draw_diagonal,
    set_bar_heights,
)
from course_utils.figures.gallery import explore
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    COMPARISON_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    OPTIMUM_COLOUR,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.linear_model import fit
from course_utils.maths.logistic import sigmoid
from course_utils.maths.losses import cross_entropy, cross_entropy_from_logits
from course_utils.maths.metrics.calibration import brier_score, calibration_curve
from course_utils.maths.metrics.decisions import confusion
from course_utils.maths.metrics.ranking import (
    average_precision,
    precision_recall_curve,
    roc_auc,
    roc_curve,
)
from course_utils.maths.model_selection import split
from course_utils.maths.validation import (
    validate_labels_and_probabilities,
    validate_labels_and_scores,
    validate_single_feature_and_labels,
)

__all__ = [
    "reliability_diagram",
    "roc_and_precision_recall",
    "roc_step_by_step",
    "training_and_test_loss",
]

MAX_NOISE_COLUMNS = 40
BIN_COUNT = 5


class _PrecisionRecall(NamedTuple):
    """A precision-recall curve and its average precision."""

    recalls: FloatArray
    precisions: FloatArray
    average_precision: float


def _set_up_unit_axes(ax: Axes, x_key: str, y_key: str) -> None:
    """Limit `ax` to the unit square, and label it with the messages `x_key` and `y_key`."""
    ax.set(
        xlabel=format_message(x_key),
        ylabel=format_message(y_key),
        xlim=(-0.03, 1.03),
        ylim=(-0.03, 1.04),
    )


@explore.add
def training_and_test_loss(x: ArrayLike, y: ArrayLike, seed: int = 0) -> Scene:
    """Plot the training and test loss against the number of noise columns added to `x`.

    Parameters
    ----------
    x : array-like of shape (n_samples,)
        Feature values.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1. `split(y)` selects the training and test rows.
    seed : int, default 0
        Seed of the standard normal noise.

    Returns
    -------
    Scene
        The slider `extra` sets the number of noise columns, from 0 to 40. The readout gives both
        losses.

    Raises
    ------
    ValueError
        If `x` and `y` differ in length, or a label is not 0 or 1.
    SeparationError
        If the noise columns separate the training rows, as is likely for small `n_samples`.

    Examples
    --------
    >>> x, y = [0, 0, 0, 1, 0, 1, 1, 1] * 40, [0, 0, 0, 0, 1, 1, 1, 1] * 40
    >>> training_and_test_loss(x, y).update(extra=40)
    'J(train) = 0.439     J(test) = 0.909'
    """
    x, y = validate_single_feature_and_labels(x, y)
    train, test = split(y)
    X = np.c_[x, np.random.RandomState(seed).normal(size=(len(y), MAX_NOISE_COLUMNS))]
    losses = np.empty((MAX_NOISE_COLUMNS + 1, 2))
    for noise_count in range(MAX_NOISE_COLUMNS + 1):
        z = fit(X[train, : 1 + noise_count], y[train]).scores(X[:, : 1 + noise_count])
        losses[noise_count] = [
            cross_entropy_from_logits(y[rows], z[rows]) for rows in (train, test)
        ]
    baseline_loss = cross_entropy(y[test], y[train].mean())

    figure, (ax,) = create_figure(height=3.7)
    curves = ax.plot(
        [], [], color=OPTIMUM_COLOUR, label=format_message_inline("evaluation.training")
    )
    curves += ax.plot(
        [], [], color=COMPARISON_COLOUR, label=format_message_inline("evaluation.test")
    )
    markers = [create_marker(ax, OPTIMUM_COLOUR), create_marker(ax, COMPARISON_COLOUR)]
    ax.axhline(
        baseline_loss,
        ls="--",
        color=MUTED_COLOUR,
        lw=1.2,
        label=format_message_inline("evaluation.constant"),
    )
    ax.set(xlabel=format_message("evaluation.noise_columns"), xlim=(-0.6, MAX_NOISE_COLUMNS + 0.6))
    ax.set(
        ylabel=format_message("common.cross_entropy"),
        ylim=(0, 1.1 * max(losses.max(), baseline_loss)),
    )
    add_legend_below(figure)

    def update(extra: int) -> str:
        for curve, marker, loss in zip(curves, markers, losses.T, strict=True):
            curve.set_data(range(extra + 1), loss[: extra + 1])
            marker.set_data([extra], [loss[extra]])
        return "J(train) = {:.3f}     J(test) = {:.3f}".format(*losses[extra])

    controls = {
        "extra": Slider(
            format_message_inline("evaluation.noise_columns"),
            range(MAX_NOISE_COLUMNS + 1),
            5,
            still=MAX_NOISE_COLUMNS,
        )
    }
    return Scene(figure, "evaluation.noise_alt", controls, update, [*curves, *markers])


@explore.add
def roc_step_by_step(y: ArrayLike, p: ArrayLike) -> Scene:
    """Plot the ROC curve of a few examples, on a grid with one cell per positive-negative pair.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    p : array-like of shape (n_samples,)
        Predicted probabilities of class 1.

    Returns
    -------
    Scene
        The slider `t` sets the threshold. The readout gives the false and true positive rates.

    Raises
    ------
    ValueError
        If `y` and `p` differ in length, `y` does not contain both classes, or `p` is outside [0,
        1].

    Examples
    --------
    >>> scene = roc_step_by_step([1, 1, 0, 0], [0.8, 0.4, 0.4, 0.1])
    >>> scene.update(t=0.4)
    'FPR = 1/2     TPR = 2/2'
    """
    y, p = validate_labels_and_probabilities(y, p)
    false_positive_rates, recalls, thresholds = roc_curve(y, p)
    positive_count, negative_count = int(y.sum()), int((1 - y).sum())

    figure, (strip_ax, roc_ax) = create_figure(2, height=3.6, width_ratios=[1.15, 1])
    points = draw_class_points(
        strip_ax, p, y, y, ("evaluation.negative", "evaluation.positive"), marker_size=10
    )
    strip_ax.set_yticks(
        [0, 1], [format_message("evaluation.negative"), format_message("evaluation.positive")]
    )
    strip_ax.set(
        xlabel=format_message("evaluation.probability"), xlim=(-0.03, 1.03), ylim=(1.7, -0.7)
    )
    threshold_line = strip_ax.axvline(0, color=ACTIVE_COLOUR, linewidth=2.5)
    _set_up_unit_axes(roc_ax, "evaluation.false_positive_rate", "evaluation.recall")
    roc_ax.set(
        xticks=np.linspace(0, 1, negative_count + 1), yticks=np.linspace(0, 1, positive_count + 1)
    )
    roc_ax.grid(color=MUTED_COLOUR, linewidth=0.6)
    (area,) = roc_ax.fill([0], [0], color=ACTIVE_COLOUR, alpha=0.25, linewidth=0)
    (roc_line,) = roc_ax.plot([], [], color=FOREGROUND_COLOUR)
    marker = create_marker(roc_ax)

    def update(t: float) -> str:
        roc_x, roc_y = false_positive_rates[thresholds >= t], recalls[thresholds >= t]
        threshold_line.set_xdata([t, t])
        roc_line.set_data(roc_x, roc_y)
        area.set_xy(np.c_[[*roc_x, roc_x[-1]], [*roc_y, 0]])
        marker.set_data(roc_x[-1:], roc_y[-1:])
        matrix = confusion(y, p, t)
        return f"FPR = {matrix.fp}/{negative_count}     TPR = {matrix.tp}/{positive_count}"

    controls = {
        "t": Slider(
            format_message_inline("evaluation.threshold"),
            create_range(0, 1, 0.1),
            1.0,
            ".1f",
            still=0.1,
        )
    }
    animated_artists = [threshold_line, area, roc_line, marker]
    return Scene(
        figure,
        "evaluation.staircase_alt",
        controls,
        update,
        animated_artists,
        foreground_artists=points,
    )


@explore.add
def roc_and_precision_recall(y: ArrayLike, p: ArrayLike) -> Scene:
    """Mark one threshold on the ROC and precision-recall curves as the class balance changes.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    p : array-like of shape (n_samples,)
        Predicted probabilities of class 1.

    Returns
    -------
    Scene
        The sliders set the threshold `t` and the number of `copies` of each negative example. The
        readout gives AUC, average precision, and the false positive rate and precision at `t`.

    Raises
    ------
    ValueError
        If `y` and `p` differ in length, `y` does not contain both classes, or `p` is outside [0,
        1].

    Examples
    --------
    >>> scene = roc_and_precision_recall([1, 1, 0, 0], [0.8, 0.4, 0.4, 0.1])
    >>> scene.update(t=0.4, copies=10)
    'AUC = 0.875    AP = 0.583    FPR = 0.500    TP/(TP + FP) = 0.17'
    """
    y, p = validate_labels_and_probabilities(y, p)

    @cache
    def compute_precision_recall(copies: int) -> _PrecisionRecall:
        rows = np.repeat(np.arange(len(y)), np.where(y == 1, 1, copies))
        precisions, recalls, _ = precision_recall_curve(y[rows], p[rows])
        return _PrecisionRecall(recalls, precisions, average_precision(y[rows], p[rows]))

    figure, (roc_ax, precision_ax) = create_figure(2, height=3.8)
    _set_up_unit_axes(roc_ax, "evaluation.false_positive_rate", "evaluation.recall")
    # The ROC curve is static: repeating the negatives changes neither FPR nor TPR.
    roc_ax.plot(*roc_curve(y, p)[:2], color=FOREGROUND_COLOUR)
    draw_diagonal(roc_ax, "evaluation.guessing")
    _set_up_unit_axes(precision_ax, "evaluation.recall", "evaluation.precision")
    (curve,) = precision_ax.plot([], [], color=FOREGROUND_COLOUR, drawstyle="steps-pre")
    (baseline,) = precision_ax.plot([], [], "--", color=MUTED_COLOUR, linewidth=1.2)
    roc_marker, precision_marker = create_marker(roc_ax), create_marker(precision_ax)
    add_legend_below(figure)
    auc = roc_auc(y, p)

    def update(t: float, copies: int) -> str:
        precision_recall = compute_precision_recall(copies)
        matrix = confusion(y, p, t)
        matrix = replace(matrix, fp=copies * matrix.fp, tn=copies * matrix.tn)
        curve.set_data(precision_recall.recalls, precision_recall.precisions)
        # At the lowest threshold every prediction is positive, so precision equals prevalence.
        baseline.set_data([0, 1], [precision_recall.precisions[-1]] * 2)
        false_positive_rate = 1 - matrix.specificity
        roc_marker.set_data([false_positive_rate], [matrix.recall])
        precision_marker.set_data([matrix.recall], [matrix.precision])
        threshold_readout = (
            f"FPR = {false_positive_rate:.3f}    TP/(TP + FP) = {matrix.precision:.2f}"
        )
        curve_readout = f"AUC = {auc:.3f}    AP = {precision_recall.average_precision:.3f}"
        return f"{curve_readout}    {threshold_readout}"

    controls = {
        "t": Slider(
            format_message_inline("evaluation.threshold"), create_range(0, 0.98, 0.02), 0.5, ".2f"
        ),
        "copies": Slider(
            format_message_inline("evaluation.copies"), [1, 2, 5, 10, 20, 50], start=1
        ),
    }
    animated_artists = [curve, baseline, roc_marker, precision_marker]
    return Scene(figure, "evaluation.curves_alt", controls, update, animated_artists)


@explore.add
def reliability_diagram(y: ArrayLike, z: ArrayLike) -> Scene:
    """Plot the calibration curve and the histogram of the probabilities σ(az + c).

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    z : array-like of shape (n_samples,)
        Scores (log-odds).

    Returns
    -------
    Scene
        The sliders set the scale `a` and the offset `c`. The readout gives AUC, the Brier score B
        and the loss J. AUC is constant, because a > 0 preserves the order of the scores.

    Raises
    ------
    ValueError
        If `z` and `y` differ in length, or a label is not 0 or 1.

    Examples
    --------
    >>> scene = reliability_diagram([0, 1, 0, 1], [-2, -1, 1, 2])
    >>> scene.update(a=2, c=0)
    'AUC = 0.750    B = 0.388    J = 1.07'
    """
    y, z = validate_labels_and_scores(y, z)
    bin_edges = np.linspace(0, 1, BIN_COUNT + 1)
    figure, (calibration_ax, histogram_ax) = create_figure(2, height=3.8)
    _set_up_unit_axes(calibration_ax, "evaluation.predicted", "evaluation.observed")
    draw_diagonal(calibration_ax, "evaluation.calibrated")
    (points,) = calibration_ax.plot(
        [], [], "o-", color=ACTIVE_COLOUR, markersize=8, markeredgecolor=FOREGROUND_COLOUR
    )
    bars = histogram_ax.bar(
        bin_edges[:-1] + 0.5 / BIN_COUNT, 0, width=0.92 / BIN_COUNT, color=ACTIVE_COLOUR
    )
    histogram_ax.set(xlabel=format_message("evaluation.probability"), xlim=(0, 1))
    histogram_ax.set(ylabel=format_message("evaluation.count"), ylim=(0, len(y)))
    add_legend_below(figure)

    def update(a: float, c: float) -> str:
        scores = a * z + c
        p = sigmoid(scores)
        curve = calibration_curve(y, p, BIN_COUNT)
        points.set_data(curve.predicted, curve.observed)
        set_bar_heights(bars, np.histogram(p, bin_edges)[0])
        # Compute AUC from `scores`: σ rounds large scores to exactly 1, which creates false ties.
        auc, loss = roc_auc(y, scores), cross_entropy_from_logits(y, scores)
        return f"AUC = {auc:.3f}    B = {brier_score(y, p):.3f}    J = {loss:.2f}"

    scale_factors = [0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 4, 5]
    controls = {
        "a": Slider(
            format_message_inline("evaluation.stretch"), scale_factors, start=1, format="g"
        ),
        "c": Slider(
            format_message_inline("evaluation.shift"),
            create_range(-3, 3, 0.25),
            start=0,
            format=".2f",
        ),
    }
    return Scene(figure, "evaluation.reliability_alt", controls, update, [points, *bars])
