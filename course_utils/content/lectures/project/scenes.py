"""Scenes for lecture 16: the project. They are independent of the data set."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.figures.artists import create_marker, draw_diagonal
from course_utils.figures.gallery import explore, show
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    OPTIMUM_COLOUR,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.linear_model import Z_95
from course_utils.maths.losses import cross_entropy
from course_utils.maths.metrics.calibration import calibration_curve
from course_utils.maths.metrics.decisions import confusion
from course_utils.maths.validation import (
    require_positive,
    validate_labels,
    validate_labels_and_probabilities,
)

__all__ = ["calibration_with_intervals", "features_and_threshold"]


@explore.add
def features_and_threshold(
    y: ArrayLike, predictions: list[ArrayLike], cost_fp: float, cost_fn: float
) -> Scene:
    """Plot the validation loss by number of features, beside the mean cost by threshold.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels of the validation rows, 0 or 1.
    predictions : list of array-like of shape (n_samples,)
        `predictions[k - 1]` holds the probabilities from the model of the best k columns.
    cost_fp, cost_fn : float
        Costs of a false positive and a false negative; positive.

    Returns
    -------
    Scene
        The sliders set the column count `k` and the threshold `t`. The readout gives the loss J,
        both error counts and the cost per row C.

    Raises
    ------
    ValueError
        If a cost is not positive, a label is not 0 or 1, or an element of `predictions` is not one
        probability per label.

    Examples
    --------
    >>> predictions = [[0.5, 0.5, 0.5, 0.5], [0.8, 0.2, 0.6, 0.1]]
    >>> scene = features_and_threshold([1, 1, 0, 0], predictions, cost_fp=1, cost_fn=5)
    >>> scene.update(k=2, t=0.5)
    'J = 0.714    FP = 1    FN = 1    C = 1.500'
    """
    require_positive(cost_fp, "cost_fp")
    require_positive(cost_fn, "cost_fn")
    y, thresholds = validate_labels(y), create_range(0.02, 0.98, 0.02)
    column_counts, start_index = range(1, len(predictions) + 1), thresholds.index(0.5)
    losses = [cross_entropy(y, p) for p in predictions]
    matrices = [[confusion(y, p, t) for t in thresholds] for p in predictions]
    costs = np.array(
        [[cost_fp * matrix.fp + cost_fn * matrix.fn for matrix in row] for row in matrices]
    ) / len(y)
    baseline_cost = min(cost_fp * (1 - y.mean()), cost_fn * y.mean())

    figure, (loss_ax, cost_ax) = create_figure(2, height=3.7)
    loss_ax.plot(column_counts, losses, "o-", color=FOREGROUND_COLOUR, markersize=4)
    loss_ax.set(
        xlabel=format_message("project.column_count"),
        ylabel=format_message("project.validation_loss"),
    )
    loss_ax.set_xticks(column_counts[:: 1 + len(column_counts) // 10])
    cost_ax.axhline(
        baseline_cost,
        ls="--",
        color=MUTED_COLOUR,
        lw=1.2,
        label=format_message_inline("project.no_model"),
    )
    optimal_threshold = cost_fp / (cost_fp + cost_fn)
    cost_ax.axvline(
        optimal_threshold,
        ls=":",
        color=OPTIMUM_COLOUR,
        lw=1.8,
        label=format_message_inline("project.from_costs"),
    )
    (curve,) = cost_ax.plot([], [], color=ACTIVE_COLOUR)
    cost_ax.set(xlabel=format_message("project.threshold"), xlim=(0, 1))
    cost_ax.set(
        ylabel=format_message("project.cost"), ylim=(0, 1.08 * max(costs.max(), baseline_cost))
    )
    loss_marker, cost_marker = create_marker(loss_ax), create_marker(cost_ax)
    add_legend_below(figure)

    def update(k: int, t: float) -> str:
        threshold_index = thresholds.index(t)
        matrix, cost = matrices[k - 1][threshold_index], costs[k - 1, threshold_index]
        plotted_range = slice(
            min(start_index, threshold_index), max(start_index, threshold_index) + 1
        )
        curve.set_data(thresholds[plotted_range], costs[k - 1, plotted_range])
        loss_marker.set_data([k], [losses[k - 1]])
        cost_marker.set_data([t], [cost])
        return f"J = {losses[k - 1]:.3f}    FP = {matrix.fp}    FN = {matrix.fn}    C = {cost:.3f}"

    controls = {
        "t": Slider(format_message_inline("project.threshold"), thresholds, 0.5, ".2f", still=0.02),
        "k": Slider(format_message_inline("project.column_count"), column_counts, start=1),
    }
    return Scene(figure, "project.choice_alt", controls, update, [curve, loss_marker, cost_marker])


@show.add
def calibration_with_intervals(y: ArrayLike, p: ArrayLike) -> Scene:
    """Plot a reliability diagram of up to five equal-count bins, with 95% Wilson intervals.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    p : array-like of shape (n_samples,)
        Predicted probabilities of class 1.

    Returns
    -------
    Scene
        A static figure.

    Raises
    ------
    ValueError
        If `y` and `p` differ in length, a label is not 0 or 1, or `p` is outside [0, 1].

    Examples
    --------
    >>> scene = calibration_with_intervals([0] * 13 + [1] * 7, np.linspace(0.1, 0.9, 20))
    >>> diagonal, points = scene.figure.axes[0].lines
    >>> points.get_ydata().tolist()
    [0.0, 0.7]
    """
    y, p = validate_labels_and_probabilities(y, p)
    curve = calibration_curve(y, p, bins=int(np.clip(len(y) // 10, 2, 5)), equal_counts=True)
    # Use the Wilson interval: the Wald interval has zero width in a bin without positives.
    proportion, correction = curve.observed, Z_95**2 / curve.counts
    centre = (proportion + correction / 2) / (1 + correction)
    half_width = np.sqrt(correction * proportion * (1 - proportion) + correction**2 / 4) / (
        1 + correction
    )
    axis_max = 1.05 * max(curve.predicted.max(), (centre + half_width).max())

    figure, (ax,) = create_figure(height=3.7)
    draw_diagonal(ax, "project.calibrated")
    ax.plot(
        curve.predicted,
        proportion,
        "o",
        color=OPTIMUM_COLOUR,
        markeredgecolor=FOREGROUND_COLOUR,
        zorder=3,
    )
    label = format_message_inline("project.interval")
    ax.vlines(
        curve.predicted, centre - half_width, centre + half_width, color=OPTIMUM_COLOUR, label=label
    )
    ax.set(xlabel=format_message("project.predicted"), xlim=(-0.02 * axis_max, axis_max))
    ax.set(ylabel=format_message("project.observed"), ylim=(-0.02 * axis_max, axis_max))
    add_legend_below(figure)
    return Scene(figure, "project.calibration_alt")
