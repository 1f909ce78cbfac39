"""The scene for lecture 15: the review."""

from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.figures.artists import create_marker, draw_class_points
from course_utils.figures.gallery import explore
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    FOREGROUND_COLOUR,
    OPTIMUM_COLOUR,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.linear_model import fit
from course_utils.maths.logistic import logit, sigmoid
from course_utils.maths.losses import cross_entropy_from_logits
from course_utils.maths.metrics.decisions import confusion
from course_utils.maths.validation import validate_single_feature_and_labels

__all__ = ["model_loss_and_decision"]

WEIGHTS = create_range(0.01, 0.1, 0.002)
FALSE_NEGATIVE_COST = 9  # a false positive costs 1


class _DecisionCost(NamedTuple):
    """The false positive and false negative counts, and their total cost."""

    fp: int
    fn: int
    total: int


def _draw_glucose_strips(ax: Axes, glucose: FloatArray, y: FloatArray) -> None:
    """Draw a strip plot of `glucose` per class, below y = 0 and above y = 1."""
    offset = np.random.RandomState(0).uniform(0.03, 0.15, len(y))
    label_keys = ("common.no_diabetes", "common.diabetes")
    draw_class_points(ax, glucose, y + offset * (2 * y - 1), y, label_keys, marker_size=3.5)
    ax.set(title=format_message_inline("review.model"), ylim=(-0.19, 1.19), yticks=[0, 0.5, 1])
    ax.set(xlabel=format_message("common.glucose"), ylabel=format_message("common.probability"))


@explore.add
def model_loss_and_decision(glucose: ArrayLike, y: ArrayLike) -> Scene:
    """Plot a logistic curve through the fitted midpoint, its loss and the cost of its decisions.

    Parameters
    ----------
    glucose : array-like of shape (n_samples,)
        Glucose levels in mg/dL.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.

    Returns
    -------
    Scene
        The sliders set the weight `w` and the threshold `t`. The readout gives the loss J and the
        total cost C.

    Raises
    ------
    ValueError
        If `glucose` and `y` differ in length, or a label is not 0 or 1.
    SeparationError
        If `glucose` separates the classes, so that the loss has no minimum.

    Examples
    --------
    >>> scene = model_loss_and_decision([100] * 4 + [200] * 4, [0, 0, 0, 1, 0, 1, 1, 1])
    >>> scene.update(w=0.022, t=0.5)
    'J = 0.562     C = FP + 9·FN = 1 + 9·1 = 10'
    """
    glucose, y = validate_single_feature_and_labels(glucose, y)
    model = fit(glucose, y)
    midpoint = -model.intercept / model.weights[0]
    scores = {w: w * (glucose - midpoint) for w in WEIGHTS}
    losses = {w: cross_entropy_from_logits(y, z) for w, z in scores.items()}

    @cache
    def compute_decision_cost(w: float, t: float) -> _DecisionCost:
        matrix = confusion(y, sigmoid(scores[w]), t)
        return _DecisionCost(matrix.fp, matrix.fn, matrix.fp + FALSE_NEGATIVE_COST * matrix.fn)

    figure, (model_ax, loss_ax, cost_ax) = create_figure(3, height=3.7, width_ratios=[1.35, 1, 1])
    _draw_glucose_strips(model_ax, glucose, y)
    grid = np.linspace(glucose.min(), glucose.max(), 150)
    (curve,) = model_ax.plot([], [], color=ACTIVE_COLOUR, linewidth=2.5)
    threshold_line = model_ax.axhline(
        0.5,
        color=FOREGROUND_COLOUR,
        ls=":",
        lw=1.5,
        label=format_message_inline("review.threshold"),
    )
    boundary_line = model_ax.axvline(midpoint, color=FOREGROUND_COLOUR, linewidth=1)
    x_min, x_max = model_ax.get_xlim()
    # An arrowhead indicates a decision boundary outside the x limits.
    (overflow_marker,) = model_ax.plot([midpoint], [0.5], color=FOREGROUND_COLOUR, markersize=9)
    loss_ax.plot(WEIGHTS, list(losses.values()), color=FOREGROUND_COLOUR)
    loss_ax.set(
        title=format_message_inline("review.loss"), ylabel=format_message("common.cross_entropy")
    )
    (cost_curve,) = cost_ax.plot([], [], color=FOREGROUND_COLOUR)
    cost_ax.set(
        title=format_message_inline("review.decision"), ylabel=format_message("review.total_cost")
    )
    cost_ax.set_ylim(0, 1.05 * max(FALSE_NEGATIVE_COST * y.sum(), np.sum(1 - y)))
    for ax in (loss_ax, cost_ax):
        ax.set(xlabel=format_message("common.weight"), xlim=(0, 0.106), xticks=[0, 0.05, 0.1])
    loss_optimum_line, cost_optimum_line = (
        ax.axvline(model.weights[0], color=OPTIMUM_COLOUR, ls="--", lw=1.5)
        for ax in (loss_ax, cost_ax)
    )
    loss_optimum_line.set_label(format_message_inline("review.lowest_loss"))
    loss_marker, cost_marker = create_marker(loss_ax), create_marker(cost_ax)
    add_legend_below(figure, column_count=4)

    def update(w: float, t: float) -> str:
        fp, fn, cost = compute_decision_cost(w, t)
        boundary = midpoint + float(logit(t)) / w
        curve.set_data(grid, sigmoid(w * (grid - midpoint)))
        threshold_line.set_ydata([t, t])
        boundary_line.set_xdata([boundary, boundary])
        overflow_marker.set_marker("<" if boundary < x_min else ">" if boundary > x_max else "")
        overflow_marker.set_xdata([np.clip(boundary, grid[0], grid[-1])])
        loss_marker.set_data([w], [losses[w]])
        cost_curve.set_data(WEIGHTS, [compute_decision_cost(weight, t).total for weight in WEIGHTS])
        # At t = 0.5 the cost is constant in w, so it has no minimum to compare with the loss's.
        cost_optimum_line.set_linestyle("none" if t == 0.5 else "--")
        cost_marker.set_data([w], [cost])
        return (
            f"J = {losses[w]:.3f}     C = FP + {FALSE_NEGATIVE_COST}·FN"
            f" = {fp} + {FALSE_NEGATIVE_COST}·{fn} = {cost}"
        )

    controls = {
        "w": Slider(format_message_inline("common.weight"), WEIGHTS, 0.08, ".3f"),
        "t": Slider(
            format_message_inline("review.threshold"), create_range(0.05, 0.95, 0.05), 0.5, ".2f"
        ),
    }
    animated_artists = [
        cost_optimum_line,
        overflow_marker,
        curve,
        threshold_line,
        boundary_line,
        cost_curve,
        loss_marker,
        cost_marker,
    ]
    return Scene(figure, "review.chain_alt", controls, update, animated_artists)
