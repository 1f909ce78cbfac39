"""Scenes for lecture 08: gradient descent."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.content.dataset_plots import draw_flight_points
from course_utils.figures.artists import create_marker
from course_utils.figures.contours import AxisLimits, draw_loss_contours
from course_utils.figures.gallery import explore
from course_utils.figures.number_format import use_unicode_minus
from course_utils.figures.scene import Scene, Slider
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    COMPARISON_COLOUR,
    OPTIMUM_COLOUR,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.descent import DescentPath, compute_gradient, gradient_descent
from course_utils.maths.linear_model import fit
from course_utils.maths.logistic import sigmoid
from course_utils.maths.losses import cross_entropy_from_logits
from course_utils.maths.scaling import standardize
from course_utils.maths.validation import (
    validate_features_and_labels,
    validate_single_feature_and_labels,
)

__all__ = [
    "descent_in_batches",
    "descent_learning_rate",
    "descent_raw_and_scaled",
    "descent_step_by_step",
]


def _compute_minimum_loss(X: FloatArray, y: FloatArray) -> float:
    """Compute the mean cross-entropy of the maximum-likelihood fit."""
    return -fit(X, y).log_likelihood / len(y)


def _draw_descent_panel(
    ax: Axes, x: FloatArray, y: FloatArray, w_limits: AxisLimits, b_limits: AxisLimits
) -> tuple[Line2D, Line2D]:
    """Draw the contours and the minimum of J(w, b); return an empty path line and its marker."""
    draw_loss_contours(ax, x, y, w_limits, b_limits, grid_size=161)
    (path_line,) = ax.plot([], [], ".-", color=ACTIVE_COLOUR, linewidth=1.2, markersize=5)
    return path_line, create_marker(ax)


def _set_path_data(path: DescentPath, step: int, path_line: Line2D, marker: Line2D) -> None:
    """Set `path_line` to the iterates up to `step`, and move `marker` to the last of them."""
    path_line.set_data(path.weights[: step + 1, 0], path.intercepts[: step + 1])
    marker.set_data(path.weights[step], [path.intercepts[step]])


def _set_up_loss_axes(ax: Axes, minimum_loss: float, xlabel: str) -> None:
    """Label `ax` and draw a horizontal line at `minimum_loss`."""
    ax.axhline(
        minimum_loss,
        color=OPTIMUM_COLOUR,
        ls="--",
        lw=1.5,
        label=format_message_inline("gradient_descent.minimum"),
    )
    ax.set(xlabel=xlabel, ylabel=format_message("common.cross_entropy"))


@explore.add
def descent_step_by_step(x: ArrayLike, y: ArrayLike, learning_rate: float = 1) -> Scene:
    """Plot the path of gradient descent on the contours of J, beside the current model.

    Parameters
    ----------
    x : array-like of shape (n_samples,)
        Feature values. The axis limits assume (temperature − 70) / 10.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    learning_rate : float, default 1
        Factor of the gradient in each step; positive.

    Returns
    -------
    Scene
        The slider `step` selects an iteration from 0 to 80. The readout gives its w, b and J.

    Raises
    ------
    ValueError
        If `x` and `y` differ in length, or a label is not 0 or 1.
    SeparationError
        If `x` separates the classes, so that the loss has no minimum.

    Examples
    --------
    >>> scene = descent_step_by_step([-2, -1, 0, 1], [1, 0, 1, 0])
    >>> scene.update(step=1)
    'w = −0.25     b = 0.00     J = 0.6423'
    """
    x, y = validate_single_feature_and_labels(x, y)
    path = gradient_descent(x, y, learning_rate, steps=80)
    figure, (contour_ax, model_ax) = create_figure(2, height=3.8)
    path_line, marker = _draw_descent_panel(contour_ax, x, y, (-3.4, 0.5), (-2.3, 0.5))
    contour_ax.set_aspect("equal")  # keeps the steps perpendicular to the contours
    draw_flight_points(model_ax, x, y)
    model_ax.set(xlabel=format_message("gradient_descent.shifted_temperature"))
    grid = np.linspace(x.min() - 0.1, x.max() + 0.1, 80)
    model_ax.plot(grid, fit(x, y).predict_proba(grid), "--", color=OPTIMUM_COLOUR, linewidth=1.5)
    (curve,) = model_ax.plot([], [], color=ACTIVE_COLOUR)
    add_legend_below(figure)

    def update(step: int) -> str:
        w, b = path.weights[step, 0], path.intercepts[step]
        _set_path_data(path, step, path_line, marker)
        curve.set_data(grid, sigmoid(w * grid + b))
        return use_unicode_minus(f"w = {w:.2f}     b = {b:.2f}     J = {path.losses[step]:.4f}")

    controls = {
        "step": Slider(
            format_message_inline("gradient_descent.step"), range(81), 1, play=True, still=20
        )
    }
    return Scene(figure, "gradient_descent.steps_alt", controls, update, [path_line, marker, curve])


@explore.add
def descent_learning_rate(x: ArrayLike, y: ArrayLike) -> Scene:
    """Plot the path and the loss of 40 steps of gradient descent at one learning rate.

    Parameters
    ----------
    x : array-like of shape (n_samples,)
        Feature values. The axis limits assume (temperature − 70) / 10.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.

    Returns
    -------
    Scene
        The slider `rate` sets the learning rate. The readout gives the final loss.

    Raises
    ------
    ValueError
        If `x` and `y` differ in length, or a label is not 0 or 1.
    SeparationError
        If `x` separates the classes, so that the loss has no minimum.

    Examples
    --------
    >>> scene = descent_learning_rate([-2, -1, 0, 1], [1, 0, 1, 0])
    >>> scene.update(rate=0.01), scene.update(rate=1)
    ('J₄₀ = 0.671', 'J₄₀ = 0.587')
    """
    x, y = validate_single_feature_and_labels(x, y)
    # With more steps or larger rates, amplified rounding errors would change the readout.
    rates = [0.01, 0.03, 0.1, 0.3, 1, 2, 3, 5, 8, 10, 12, 13, 14, 16, 20, 25]
    step_count = 40
    paths = {rate: gradient_descent(x, y, rate, step_count) for rate in rates}
    figure, (contour_ax, loss_ax) = create_figure(2, height=3.8)
    path_line, marker = _draw_descent_panel(contour_ax, x, y, (-7.6, 1), (-7, 1.8))
    _set_up_loss_axes(loss_ax, _compute_minimum_loss(x, y), format_message("gradient_descent.step"))
    loss_ax.set(xlim=(0, step_count), ylim=(0.4, 1.32))
    (curve,) = loss_ax.plot([], [], color=ACTIVE_COLOUR, linewidth=1.5)
    add_legend_below(figure)

    def update(rate: float) -> str:
        _set_path_data(paths[rate], step_count, path_line, marker)
        curve.set_data(range(step_count + 1), paths[rate].losses)
        return f"J₄₀ = {paths[rate].losses[step_count]:.3f}"

    controls = {"rate": Slider(format_message_inline("gradient_descent.rate"), rates, 0.1, "g")}
    return Scene(figure, "gradient_descent.rate_alt", controls, update, [path_line, marker, curve])


@explore.add
def descent_raw_and_scaled(temperature: ArrayLike, y: ArrayLike) -> Scene:
    """Compare gradient descent on the temperature in °F and on the standardised temperature.

    Parameters
    ----------
    temperature : array-like of shape (n_samples,)
        Launch temperatures in °F.
    y : array-like of shape (n_samples,)
        Labels: 1 for a flight with damage, otherwise 0.

    Returns
    -------
    Scene
        The sliders set the iteration `step` and the learning rate `rate` of the raw run; the
        standardised run uses a rate of 1. The readout gives both losses, raw first.

    Raises
    ------
    ValueError
        If `temperature` and `y` differ in length, or a label is not 0 or 1.
    SeparationError
        If `temperature` separates the classes, so that the loss has no minimum.

    Examples
    --------
    >>> temperature, y = [53, 58, 63, 67, 70, 75, 76, 81], [1, 1, 0, 1, 0, 1, 0, 0]
    >>> descent_raw_and_scaled(temperature, y).update(step=1000, rate=0.0001).strip()
    'J = 0.6908      J = 0.5448'
    """
    raw_feature, labels = validate_single_feature_and_labels(temperature, y)
    scaled_feature = standardize(raw_feature)
    step_counts = [0, 1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 500, 1000]
    scaled_path = gradient_descent(scaled_feature, labels, 1, step_counts[-1])
    figure, (raw_ax, scaled_ax) = create_figure(2, height=3.9)
    raw_artists = _draw_descent_panel(raw_ax, raw_feature, labels, (-0.4, 0.25), (-3, 24))
    scaled_artists = _draw_descent_panel(
        scaled_ax, scaled_feature, labels, (-3.2, 0.5), (-2.6, 0.5)
    )
    for path_line, _ in (raw_artists, scaled_artists):
        path_line.set_markevery(slice(30))  # later markers overlap, and 1000 are slow to draw
    raw_ax.set_title(format_message("gradient_descent.raw"))
    scaled_ax.set_title(format_message("gradient_descent.standardized"))

    @cache
    def compute_raw_path(rate: float) -> DescentPath:
        return gradient_descent(raw_feature, labels, rate, step_counts[-1])

    def update(step: int, rate: float) -> str:
        path = compute_raw_path(rate)
        _set_path_data(path, step, *raw_artists)
        _set_path_data(scaled_path, step, *scaled_artists)
        # An oscillating run is chaotic, so its loss is platform-dependent and is not displayed.
        oscillates = np.diff(path.losses[-100:]).max() > 1e-9
        raw_readout = "J ↑↓↑↓" if oscillates else f"J = {path.losses[step]:.4f}"
        return f"{' ' * 8}{raw_readout}{' ' * 66}J = {scaled_path.losses[step]:.4f}"

    rates = [0.0001, 0.0003, 0.001, 0.002, 0.004, 0.01]
    controls = {
        "step": Slider(
            format_message_inline("gradient_descent.step"),
            step_counts,
            3,
            still=step_counts[len(step_counts) // 2],
        ),
        "rate": Slider(format_message_inline("gradient_descent.raw_rate"), rates, 0.001, "g"),
    }
    animated_artists = [*raw_artists, *scaled_artists]
    return Scene(figure, "gradient_descent.scaling_alt", controls, update, animated_artists)


def compute_minibatch_losses(
    X: FloatArray, y: FloatArray, batch_size: int, learning_rate: float, epoch_count: int
) -> FloatArray:
    """Compute J on all rows, initially and after each step of mini-batch gradient descent."""
    rng = np.random.RandomState(0)
    w, b = np.zeros(X.shape[1]), 0.0
    losses = [cross_entropy_from_logits(y, X @ w + b)]
    for _ in range(epoch_count):
        for batch_indices in np.split(
            rng.permutation(len(y)), range(batch_size, len(y), batch_size)
        ):
            gradient_w, gradient_b = compute_gradient(X[batch_indices], y[batch_indices], w, b)
            w, b = w - learning_rate * gradient_w, b - learning_rate * gradient_b
            losses.append(cross_entropy_from_logits(y, X @ w + b))
    return np.array(losses)


@explore.add
def descent_in_batches(X: ArrayLike, y: ArrayLike, learning_rate: float = 0.5) -> Scene:
    """Compare five epochs of mini-batch gradient descent with five full-batch steps.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_features)
        Standardised features.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    learning_rate : float, default 0.5
        Factor of the gradient in each step; positive.

    Returns
    -------
    Scene
        The slider `size` sets the batch size. The readout gives the final and the minimum loss.

    Raises
    ------
    ValueError
        If `X` and `y` differ in length, or a label is not 0 or 1.
    SeparationError
        If `X` separates the classes, so that the loss has no minimum.

    Examples
    --------
    >>> scene = descent_in_batches([-2, -1, 0, 1], [1, 0, 1, 0])
    >>> scene.update(size=2)
    'J = 0.597      min J = 0.587'
    """
    features, labels = validate_features_and_labels(X, y)
    epoch_count, minimum_loss = 5, _compute_minimum_loss(features, labels)
    batch_sizes = [1, 2, 4, 8, 16, 32, 64, 128, 192]
    losses = {
        size: compute_minibatch_losses(features, labels, size, learning_rate, epoch_count)
        for size in batch_sizes
    }

    figure, (ax,) = create_figure(height=3.7)
    full_batch_losses = gradient_descent(features, labels, learning_rate, epoch_count).losses
    ax.plot(
        full_batch_losses,
        "o-",
        color=COMPARISON_COLOUR,
        label=format_message("gradient_descent.whole_table"),
    )
    (curve,) = ax.plot(
        [], [], color=ACTIVE_COLOUR, lw=1.5, label=format_message("gradient_descent.in_batches")
    )
    _set_up_loss_axes(ax, minimum_loss, format_message("gradient_descent.epochs"))
    ax.set(xlim=(-0.05, epoch_count + 0.05), ylim=(minimum_loss - 0.03, 0.72))
    add_legend_below(figure)

    def update(size: int) -> str:
        curve.set_data(np.linspace(0, epoch_count, len(losses[size])), losses[size])
        return f"J = {losses[size][-1]:.3f}      min J = {minimum_loss:.3f}"

    controls = {
        "size": Slider(format_message_inline("gradient_descent.batch_size"), batch_sizes, 128)
    }
    return Scene(figure, "gradient_descent.batches_alt", controls, update, [curve])
