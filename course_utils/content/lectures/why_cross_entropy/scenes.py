"""Scenes for lecture 07: cross-entropy compared with squared error."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike, NDArray

from course_utils._utils.typing import FloatArray
from course_utils.figures.artists import create_marker, draw_class_points
from course_utils.figures.gallery import explore
from course_utils.figures.number_format import use_unicode_minus
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    COMPARISON_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    NEGATIVE_COLOUR,
    OPTIMUM_COLOUR,
    POSITIVE_COLOUR,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.formulas import losses_from_logits
from course_utils.maths.linear_model import fit
from course_utils.maths.logistic import sigmoid
from course_utils.maths.validation import validate_single_feature_and_labels

__all__ = ["downhill_on_two_losses", "outlier_in_two_models", "two_losses_and_slopes"]

HOURS_GRID = np.linspace(0, 26, 131)


class _RegressionFit(NamedTuple):
    """A regression model of one feature."""

    predictions: FloatArray  # at HOURS_GRID
    weight: float
    boundary: float  # the x at which the prediction is 0.5


class _LossStyle(NamedTuple):
    """A function that returns per-example losses and slopes, with its colour and legend label."""

    compute: Callable[[FloatArray, float], tuple[FloatArray, FloatArray]]
    colour: str
    label: str


def _fit_regressions(x: FloatArray, y: FloatArray) -> list[_RegressionFit]:
    """Fit a linear and a logistic regression, and return them in that order."""
    slope, intercept = np.polyfit(x, y, 1)
    model = fit(x, y)
    weight = model.weights[0]
    return [
        _RegressionFit(slope * HOURS_GRID + intercept, slope, (0.5 - intercept) / slope),
        _RegressionFit(model.predict_proba(HOURS_GRID), weight, -model.intercept / weight),
    ]


@explore.add
def outlier_in_two_models(hours: ArrayLike, y: ArrayLike, label: int = 1) -> Scene:
    """Compare how one outlier changes a linear and a logistic regression.

    Parameters
    ----------
    hours : array-like of shape (n_samples,)
        Hours of study.
    y : array-like of shape (n_samples,)
        Labels: 1 for a student who passed, otherwise 0.
    label : {0, 1}, default 1
        Label of the outlier.

    Returns
    -------
    Scene
        The slider `far` sets the outlier's hours. The readout gives the weight w and the decision
        boundary x₀ of the linear model, then of the logistic model.

    Raises
    ------
    ValueError
        If `hours` and `y` differ in length, or a label is not 0 or 1.
    SeparationError
        If `hours` separates the classes, so that the loss has no minimum.

    Examples
    --------
    >>> scene = outlier_in_two_models([1, 3, 4, 6, 7, 9], [0, 0, 1, 0, 1, 1])
    >>> scene.update(far=25).strip()
    'w = 0.04     x₀ = 5.8      w = 0.68     x₀ = 5.0'
    """
    hours, y = validate_single_feature_and_labels(hours, y)
    figure, axes = create_figure(2, height=3.7, sharey=True)
    colour, marker = (POSITIVE_COLOUR, "^") if label else (NEGATIVE_COLOUR, "o")
    curves, boundary_lines, outlier_markers = [], [], []
    for ax, original_fit in zip(axes, _fit_regressions(hours, y), strict=True):
        draw_class_points(ax, hours, y, y, ("why_cross_entropy.failed", "why_cross_entropy.passed"))
        ax.plot(HOURS_GRID, original_fit.predictions, "--", color=MUTED_COLOUR, lw=1.5)
        ax.set(xlabel=format_message("why_cross_entropy.hours"), xlim=(0, 26), ylim=(-0.3, 1.8))
        ax.set(yticks=[0, 0.5, 1, 1.5])
        curves += ax.plot([], [], color=ACTIVE_COLOUR)
        boundary_lines += ax.plot([], [], ":", color=FOREGROUND_COLOUR, lw=1.2)
        outlier_markers += ax.plot([], [], marker, color=colour, markersize=7)
        outlier_markers += ax.plot(
            [], [], "o", color=FOREGROUND_COLOUR, markersize=14, fillstyle="none"
        )
    axes[0].set(
        title=format_message("why_cross_entropy.linear"),
        ylabel=format_message("why_cross_entropy.prediction"),
    )
    axes[1].set(title=format_message("why_cross_entropy.logistic"))
    legend_labels = [
        format_message("why_cross_entropy.failed"),
        format_message("why_cross_entropy.passed"),
        format_message("why_cross_entropy.without_newcomer"),
        format_message("why_cross_entropy.with_newcomer"),
    ]
    figure.legend(axes[0].lines[:4], legend_labels, loc="outside lower center", ncols=4)

    def update(far: float) -> str:
        fits = _fit_regressions(np.append(hours, far), np.append(y, label))
        for curve, boundary_line, regression in zip(curves, boundary_lines, fits, strict=True):
            curve.set_data(HOURS_GRID, regression.predictions)
            boundary_line.set_data([regression.boundary] * 2, [-0.3, 0.5])
        for outlier_marker in outlier_markers:
            outlier_marker.set_data([far], [label])
        readouts = [
            f"w = {w:z.2f}     x₀ = {boundary:.1f}{' →' if boundary > HOURS_GRID[-1] else ''}"
            for _, w, boundary in fits
        ]
        # The padding aligns each readout with its panel.
        return use_unicode_minus(" " * 14 + (" " * 48).join(readouts))

    slider_label = format_message_inline("why_cross_entropy.newcomer_hours")
    controls = {"far": Slider(slider_label, range(10, 26), 11, still=25 if label else 20)}
    animated_artists = [*curves, *boundary_lines, *outlier_markers]
    return Scene(figure, "why_cross_entropy.outlier_alt", controls, update, animated_artists)


def compute_cross_entropy_and_slope(
    z: FloatArray, y: float | FloatArray
) -> tuple[FloatArray, FloatArray]:
    """Compute each example's cross-entropy and its derivative with respect to `z`."""
    return losses_from_logits(y, z), sigmoid(z) - y


def compute_squared_error_and_slope(
    z: FloatArray, y: float | FloatArray
) -> tuple[FloatArray, FloatArray]:
    """Compute each example's (σ(z) − y)² and its derivative with respect to `z`."""
    p = sigmoid(z)
    return (p - y) ** 2, 2 * (p - y) * p * (1 - p)


def _create_mask_setter(lines: list[Line2D]) -> Callable[[NDArray[np.bool_]], None]:
    """Return a function that restricts `lines` to the points that a boolean mask selects.

    The axis limits stay those of the complete lines.
    """
    line_data = [np.array(line.get_data()) for line in lines]

    def set_mask(mask: NDArray[np.bool_]) -> None:
        for line, points in zip(lines, line_data, strict=True):
            line.set_data(*points[:, mask])

    return set_mask


@explore.add
def two_losses_and_slopes() -> Scene:
    """Plot the cross-entropy and the squared error of one positive example, and their slopes.

    Returns
    -------
    Scene
        The slider `z` sets the score. The readout gives p = σ(z) and the derivatives of the cross-
        entropy (c′) and of the squared error (q′).

    Examples
    --------
    >>> two_losses_and_slopes().update(z=-10)
    'p = 0.00005      c′ = −0.99995      q′ = −0.00009'
    """
    scores = np.linspace(-10.5, 6.5, 341)
    loss_styles = [
        _LossStyle(
            compute_cross_entropy_and_slope,
            FOREGROUND_COLOUR,
            format_message_inline("why_cross_entropy.one_cross_entropy"),
        ),
        _LossStyle(
            compute_squared_error_and_slope,
            COMPARISON_COLOUR,
            format_message_inline("why_cross_entropy.one_squared_error"),
        ),
    ]
    figure, (loss_ax, slope_ax) = create_figure(2, height=3.7)
    curves = []
    for style in loss_styles:
        losses, slopes = style.compute(scores, 1)
        curves += loss_ax.plot(scores, losses, color=style.colour, label=style.label)
        curves += slope_ax.plot(scores, np.abs(slopes), color=style.colour)
    set_mask = _create_mask_setter(curves)
    loss_ax.set(
        xlabel=format_message("common.score"), ylabel=format_message("why_cross_entropy.one_loss")
    )
    slope_ax.set(
        xlabel=format_message("common.score"), ylabel=format_message("why_cross_entropy.steepness")
    )
    for ax in (loss_ax, slope_ax):
        ax.set(xticks=range(-10, 7, 2))
    loss_markers, slope_markers = create_marker(loss_ax), create_marker(slope_ax)
    add_legend_below(figure)

    def update(z: float) -> str:
        losses, slopes = np.transpose([style.compute(np.array(z), 1) for style in loss_styles])
        set_mask(scores >= min(z, 0))
        loss_markers.set_data([z, z], losses)
        slope_markers.set_data([z, z], np.abs(slopes))
        readout = f"p = {sigmoid(z):.5f}      c′ = {slopes[0]:.5f}      q′ = {slopes[1]:.5f}"
        return use_unicode_minus(readout)

    controls = {
        "z": Slider(
            format_message_inline("common.score"), create_range(-10, 6, 0.25), 0.0, ".2f", still=-10
        )
    }
    animated_artists = [*curves, loss_markers, slope_markers]
    return Scene(figure, "why_cross_entropy.saturation_alt", controls, update, animated_artists)


def find_descent_indices(losses: FloatArray, start_index: int) -> list[int]:
    """List the indices of a greedy descent on `losses` from `start_index` to a local minimum."""
    indices = [start_index]
    while True:
        current_index = indices[-1]
        candidate_indices = [
            current_index,
            max(current_index - 1, 0),
            min(current_index + 1, len(losses) - 1),
        ]
        best_index = candidate_indices[int(losses[candidate_indices].argmin())]
        if best_index == current_index:
            return indices
        indices.append(best_index)


@explore.add
def downhill_on_two_losses(x: ArrayLike, y: ArrayLike) -> Scene:
    """Descend the mean squared error and the mean cross-entropy of p = σ(wx).

    Parameters
    ----------
    x : array-like of shape (n_samples,)
        Feature values.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.

    Returns
    -------
    Scene
        The slider `w` sets the initial weight. The readout gives the local minimum reached on the
        squared error (S) and on the cross-entropy (J).

    Raises
    ------
    ValueError
        If `x` and `y` differ in length, or a label is not 0 or 1.

    Examples
    --------
    >>> scene = downhill_on_two_losses([1, 1, 1, 1, 10], [1, 1, 1, 0, 0])
    >>> scene.update(w=3)
    '★ S(1.10) = 0.350      ★ J(−0.20) = 0.624'
    """
    x, y = validate_single_feature_and_labels(x, y)
    weights = np.array(create_range(-2, 3, 0.01))
    scores = np.outer(weights, x)
    losses = [
        compute_squared_error_and_slope(scores, y)[0],
        compute_cross_entropy_and_slope(scores, y)[0],
    ]
    loss_curves = [loss.mean(axis=1) for loss in losses]
    y_labels = [
        format_message("why_cross_entropy.mean_squared_error"),
        format_message("common.cross_entropy"),
    ]

    figure, axes = create_figure(2, height=3.7)
    lines, path_lines, end_markers = [], [], []
    for ax, mean_losses, colour, y_label in zip(
        axes, loss_curves, [COMPARISON_COLOUR, FOREGROUND_COLOUR], y_labels, strict=True
    ):
        lines += ax.plot(weights, mean_losses, color=colour)
        ax.set(xlabel=format_message("common.weight"), ylabel=y_label)
        path_lines += ax.plot([], [], color=ACTIVE_COLOUR, linewidth=4)
        end_markers += ax.plot([], [], "*", color=OPTIMUM_COLOUR, markersize=14, zorder=6)
    start_markers, set_mask = [create_marker(ax) for ax in axes], _create_mask_setter(lines)
    path_lines[0].set_label(format_message_inline("why_cross_entropy.way_down"))
    end_markers[0].set_label(format_message_inline("why_cross_entropy.end_of_the_way"))
    add_legend_below(figure)

    def update(w: float) -> str:
        start_index, readouts = int(np.abs(weights - w).argmin()), []
        # Plot 0.2 beyond the largest visited weight, so that both sides of a minimum are visible.
        set_mask(weights <= weights[max(find_descent_indices(loss_curves[0], start_index))] + 0.2)
        for symbol, mean_losses, path_line, end_marker, start_marker in zip(
            "SJ", loss_curves, path_lines, end_markers, start_markers, strict=True
        ):
            indices = find_descent_indices(mean_losses, start_index)
            path_line.set_data(weights[indices], mean_losses[indices])
            start_marker.set_data([w], [mean_losses[start_index]])
            end_marker.set_data([weights[indices[-1]]], [mean_losses[indices[-1]]])
            readouts.append(
                f"★ {symbol}({weights[indices[-1]]:.2f}) = {mean_losses[indices[-1]]:.3f}"
            )
        return use_unicode_minus((" " * 40).join(readouts))

    slider_label = format_message_inline("why_cross_entropy.starting_weight")
    controls = {"w": Slider(slider_label, create_range(-2, 3, 0.1), -1.5, ".1f", still=3)}
    animated_artists = [*lines, *path_lines, *end_markers, *start_markers]
    return Scene(figure, "why_cross_entropy.valleys_alt", controls, update, animated_artists)
