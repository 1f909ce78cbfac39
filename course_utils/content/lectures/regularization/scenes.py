"""Scenes for lecture 11: regularization."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, cast

import numpy as np
from contourpy import contour_generator
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.figures.artists import (
    count_preceding_duplicates,
    create_marker,
    draw_class_points,
)
from course_utils.figures.gallery import explore
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    COMPARISON_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    OPTIMUM_COLOUR,
    PROBABILITY_COLORMAP,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.intercept import fit_intercept
from course_utils.maths.linear_model import fit
from course_utils.maths.logistic import sigmoid
from course_utils.maths.losses import cross_entropy_from_logits
from course_utils.maths.model_selection import split
from course_utils.maths.scaling import standardize
from course_utils.maths.validation import (
    validate_features_and_labels,
    validate_single_feature_and_labels,
)

__all__ = ["degree_and_penalty", "one_penalty_two_cures", "runaway_weight"]

WEIGHTS = create_range(0, 12, 0.2)


class _PolynomialFit(NamedTuple):
    """The result of fitting one degree with one penalty."""

    training_loss: float
    validation_loss: float
    positive_region: Path
    max_abs_weight: float


def _list_l2_values(min_exponent: int) -> list[float]:
    """List the 1-2-5 series from `10**min_exponent` to 1."""
    exponents = range(min_exponent, 0)
    values = [float(f"{mantissa}e{exponent}") for exponent in exponents for mantissa in (1, 2, 5)]
    return [*values, 1.0]


def _compute_profile_losses(x: FloatArray, y: FloatArray, weights: list[float]) -> FloatArray:
    """Compute J at each of `weights`, minimised over the intercept."""
    scores = [w * x + fit_intercept(x, y, w) for w in weights]
    return np.array([cross_entropy_from_logits(y, z) for z in scores])


def _offset_duplicate_points(
    x: FloatArray, y: FloatArray, points_per_row: int = 13
) -> tuple[FloatArray, FloatArray]:
    """Return coordinates that arrange duplicate points in rows below y = 0 and above y = 1."""
    row, column = np.divmod(count_preceding_duplicates(x, y), points_per_row)
    return x + 0.065 * (column - points_per_row // 2), y + 0.055 * (row + 1) * (2 * y - 1)


def _compute_contour_vertices(
    x: FloatArray, y: FloatArray, values: FloatArray, levels: FloatArray
) -> FloatArray:
    """Join the contours at `levels` into one NaN-separated polyline, which is faster to draw."""
    contours = contour_generator(x, y, values, line_type="Separate")
    lines = [line for level in levels for line in cast(list[FloatArray], contours.lines(level))]
    return np.vstack([segment for line in lines for segment in (line, [np.nan, np.nan])])


def _compute_positive_region(x: FloatArray, y: FloatArray, scores: FloatArray) -> Path:
    """Return the outline of the grid region where `scores` is positive."""
    points, codes = contour_generator(x, y, scores, fill_type="OuterCode").filled(0, np.inf)[:2]
    return Path.make_compound_path(*map(Path, cast(list[FloatArray], points), codes, strict=True))


@explore.add
def runaway_weight(x: ArrayLike, y: ArrayLike) -> Scene:
    """Plot the probabilities and the loss for a binary feature that separates the classes.

    Parameters
    ----------
    x : array-like of shape (n_samples,)
        Feature values, 0 or 1.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.

    Returns
    -------
    Scene
        The slider `w` sets the weight; the intercept is refitted. The readout gives the
        probabilities at x = 0 and x = 1, and the loss J.

    Raises
    ------
    ValueError
        If `x` and `y` differ in length, or a label is not 0 or 1.

    Examples
    --------
    >>> scene = runaway_weight([0, 0, 0, 1], [0, 0, 1, 1])
    >>> scene.update(w=6)
    'p(0) = 0.335     p(1) = 0.995103     J = 0.4786174'
    """
    x, y = validate_single_feature_and_labels(x, y)
    losses = _compute_profile_losses(x, y, WEIGHTS)

    figure, (probability_ax, loss_ax) = create_figure(2, height=3.7)
    draw_class_points(
        probability_ax,
        *_offset_duplicate_points(x, y),
        y,
        ("regularization.low_grade", "regularization.high_grade"),
    )
    (probability_line,) = probability_ax.plot([], [], color=ACTIVE_COLOUR, linewidth=3)
    probability_ax.set(
        xlabel=format_message("regularization.finding"), xticks=[0, 1], xlim=(-0.5, 1.5)
    )
    probability_ax.set(
        ylabel=format_message("regularization.high_grade_probability"),
        yticks=create_range(0, 1, 0.25),
    )
    probability_ax.grid(axis="x", visible=False)
    (loss_curve,) = loss_ax.plot([], [], color=FOREGROUND_COLOUR)
    loss_ax.set(xlabel=format_message("common.weight"), xlim=(-0.4, WEIGHTS[-1] + 0.4))
    loss_ax.set(
        ylabel=format_message("common.cross_entropy"),
        ylim=(losses.min() - 0.03, losses.max() + 0.02),
    )
    marker = create_marker(loss_ax)
    add_legend_below(figure)

    def update(w: float) -> str:
        p0, p1 = sigmoid(fit_intercept(x, y, w) + np.array([0, w]))
        probability_line.set_data([-0.42, 0.42, np.nan, 0.58, 1.42], [p0, p0, np.nan, p1, p1])
        weight_index = WEIGHTS.index(w)
        loss_curve.set_data(WEIGHTS[: weight_index + 1], losses[: weight_index + 1])
        marker.set_data([w], [losses[weight_index]])
        return f"p(0) = {p0:.3f}     p(1) = {p1:.6f}     J = {losses[weight_index]:.7f}"

    controls = {
        "w": Slider(format_message_inline("common.weight"), WEIGHTS, 1.6, ".1f", still=WEIGHTS[-1])
    }
    return Scene(
        figure,
        "regularization.runaway_alt",
        controls,
        update,
        [probability_line, loss_curve, marker],
    )


@explore.add
def one_penalty_two_cures(
    separating: ArrayLike, its_labels: ArrayLike, repeated: ArrayLike, y: ArrayLike
) -> Scene:
    """Plot the penalised loss for a separating feature and for a duplicated feature.

    Parameters
    ----------
    separating : array-like of shape (n_samples,)
        A feature that separates `its_labels`.
    its_labels : array-like of shape (n_samples,)
        Labels for `separating`, 0 or 1.
    repeated : array-like of shape (m_samples,)
        A feature that is used as two identical columns.
    y : array-like of shape (m_samples,)
        Labels for `repeated`, 0 or 1.

    Returns
    -------
    Scene
        The slider `l2` sets the penalty strength. The readout gives the optimal weight w of the
        first model, and w₁ and w₂ of the second.

    Raises
    ------
    ValueError
        If a feature and its labels differ in length, or a label is not 0 or 1.
    SeparationError
        If `repeated` separates `y`.

    Examples
    --------
    >>> scene = one_penalty_two_cures([0, 0, 1], [0, 1, 1], [-2, -1, 1, 2], [0, 1, 0, 1])
    >>> scene.update(l2=0.1)
    'w = 0.76      w₁ = 0.19,  w₂ = 0.19'
    """
    separating, its_labels = validate_single_feature_and_labels(separating, its_labels)
    repeated, y = validate_single_feature_and_labels(repeated, y)
    separated_losses = _compute_profile_losses(separating, its_labels, WEIGHTS)
    weight_grid, weight_sums = np.linspace(-1.5, 2.5, 61), create_range(-3, 5, 1 / 15)
    w1, w2 = np.meshgrid(weight_grid, weight_grid)
    # With two identical columns, the unpenalised loss depends only on w1 + w2.
    collinear_losses = np.interp(
        w1 + w2, weight_sums, _compute_profile_losses(repeated, y, weight_sums)
    )
    optimal_sum = fit(repeated, y).weights[0]

    figure, (separation_ax, collinearity_ax) = create_figure(2, height=4.0, width_ratios=[1.15, 1])
    separation_ax.plot(
        WEIGHTS,
        separated_losses,
        "--",
        color=MUTED_COLOUR,
        label=format_message_inline("regularization.no_penalty"),
    )
    (curve,) = separation_ax.plot(WEIGHTS, separated_losses, color=ACTIVE_COLOUR)
    separation_ax.set(
        xlabel=format_message("common.weight"),
        ylabel=format_message("regularization.penalised_loss"),
    )
    separation_ax.set(
        title=format_message_inline("regularization.separation"),
        ylim=(separated_losses[-1] - 0.03, separated_losses[0] + 0.1),
    )
    collinearity_ax.plot(weight_grid, optimal_sum - weight_grid, "--", color=MUTED_COLOUR)
    (contours,) = collinearity_ax.plot([], [], color=ACTIVE_COLOUR, linewidth=1.3)
    collinearity_ax.set(
        xlabel=format_message("regularization.first_weight"),
        ylabel=format_message("regularization.second_weight"),
    )
    collinearity_ax.set(
        title=format_message_inline("regularization.collinearity"),
        xlim=(-1.5, 2.5),
        ylim=(-1.5, 2.5),
    )
    separation_marker, collinearity_marker = (
        create_marker(separation_ax, OPTIMUM_COLOUR),
        create_marker(collinearity_ax, OPTIMUM_COLOUR),
    )
    separation_marker.set_label(format_message_inline("regularization.minimum"))
    add_legend_below(figure)

    def update(l2: float) -> str:
        penalised_losses = separated_losses + l2 / 2 * np.square(WEIGHTS)
        curve.set_ydata(penalised_losses)
        penalised_surface = collinear_losses + l2 / 2 * (w1**2 + w2**2)
        contours.set_data(
            *_compute_contour_vertices(
                weight_grid,
                weight_grid,
                penalised_surface,
                penalised_surface.min() + np.array([0.01, 0.05, 0.2]),
            ).T
        )
        for marker in (separation_marker, collinearity_marker):
            marker.set_visible(l2 > 0)
        if l2 == 0:
            return f"w → ∞          w₁ + w₂ = {optimal_sum:.2f}"
        w = fit(separating, its_labels, l2).weights[0]
        first_weight, second_weight = fit(np.column_stack([repeated, repeated]), y, l2).weights
        separation_marker.set_data([w], [np.interp(w, WEIGHTS, penalised_losses)])
        collinearity_marker.set_data([first_weight], [second_weight])
        return f"w = {w:.2f}          w₁ = {first_weight:.2f},  w₂ = {second_weight:.2f}"

    controls = {
        "l2": Slider(
            format_message_inline("regularization.strength"),
            [0, *_list_l2_values(-4)],
            0,
            "g",
            still=0.01,
        )
    }
    animated_artists = [curve, contours, separation_marker, collinearity_marker]
    return Scene(figure, "regularization.cures_alt", controls, update, animated_artists)


@explore.add
def degree_and_penalty(
    bills: ArrayLike, y: ArrayLike, polynomial: Callable[[FloatArray, int], FloatArray]
) -> Scene:
    """Fit polynomial features to half of the rows, and validate the model on the other half.

    Parameters
    ----------
    bills : array-like of shape (n_samples, 2)
        Bill length and bill depth in mm.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    polynomial : callable
        `polynomial(rows, degree)` returns the feature matrix of `rows`.

    Returns
    -------
    Scene
        The sliders set the `degree` and the penalty strength `l2`. The readout gives the training
        loss (◆), the validation loss (■) and the largest absolute weight.

    Raises
    ------
    ValueError
        If `bills` and `y` differ in length, or a label is not 0 or 1.

    Examples
    --------
    >>> bills = [[36, 17], [38, 18], [45, 15], [46, 17], [40, 20], [50, 19]]
    >>> scene = degree_and_penalty(bills, [0, 0, 0, 1, 1, 1], np.power)
    >>> scene.update(degree=1, l2=0.1)
    'J◆ = 0.11      J■ = 0.52      max |w| = 1.1'
    """
    bills, y = validate_features_and_labels(bills, y)
    train, held_out = split(y, test_share=0.5)
    degrees = range(1, 9)
    lengths, depths = np.linspace(30, 62, 90), np.linspace(12.3, 22.3, 70)
    grid = np.column_stack([axis.ravel() for axis in np.meshgrid(lengths, depths)])

    @cache
    def compute_features(degree: int) -> tuple[FloatArray, FloatArray]:
        train_features = polynomial(bills[train], degree)
        X, X_grid = (
            standardize(polynomial(rows, degree), train_features) for rows in (bills, grid)
        )
        return X, X_grid

    @cache
    def fit_polynomial(degree: int, l2: float) -> _PolynomialFit:
        X, X_grid = compute_features(degree)
        model = fit(X[train], y[train], l2)
        z = model.scores(X)
        outline = _compute_positive_region(
            lengths, depths, model.scores(X_grid).reshape(len(depths), -1)
        )
        return _PolynomialFit(
            training_loss=cross_entropy_from_logits(y[train], z[train]),
            validation_loss=cross_entropy_from_logits(y[held_out], z[held_out]),
            positive_region=outline,
            max_abs_weight=np.abs(model.weights).max(),
        )

    figure, (region_ax, loss_ax) = create_figure(2, height=4.1, width_ratios=[1.45, 1])
    label_keys = ("regularization.female", "regularization.male")
    points = draw_class_points(
        region_ax, bills[train, 0], bills[train, 1], y[train], label_keys, marker_size=4.5
    )
    region = PathPatch(Path([(0, 0)]), fc=PROBABILITY_COLORMAP(0.6), ec=ACTIVE_COLOUR, lw=2)
    region_ax.add_patch(region)
    region_ax.set(
        xlabel=format_message("regularization.bill_length"),
        ylabel=format_message("regularization.bill_depth"),
    )
    region_ax.set(xlim=(31, 61), ylim=(12.6, 22), facecolor=PROBABILITY_COLORMAP(0.44))
    region_ax.grid(visible=False)
    (training_curve,) = loss_ax.plot(
        [], [], "D-", color=OPTIMUM_COLOUR, label=format_message_inline("regularization.training")
    )
    (validation_curve,) = loss_ax.plot(
        [],
        [],
        "s-",
        color=COMPARISON_COLOUR,
        label=format_message_inline("regularization.validation"),
    )
    loss_ax.set(xlabel=format_message("regularization.degree"), xticks=degrees, xlim=(0.6, 8.4))
    loss_ax.set(ylabel=format_message("common.cross_entropy"), yscale="log", ylim=(0.15, 4))
    loss_ax.set_yticks([0.2, 0.3, 0.5, 1, 2, 3], ["0.2", "0.3", "0.5", "1", "2", "3"])
    loss_ax.minorticks_off()
    add_legend_below(figure, column_count=4)

    def update(degree: int, l2: float) -> str:
        plotted_degrees = degrees[:degree]
        results = [fit_polynomial(plotted_degree, l2) for plotted_degree in plotted_degrees]
        training_curve.set_data(plotted_degrees, [result.training_loss for result in results])
        validation_curve.set_data(plotted_degrees, [result.validation_loss for result in results])
        result = fit_polynomial(degree, l2)
        region.set_path(result.positive_region)
        return (
            f"J◆ = {result.training_loss:.2f}      J■ = {result.validation_loss:.2f}      "
            f"max |w| = {result.max_abs_weight:.1f}"
        )

    controls = {
        "degree": Slider(format_message_inline("regularization.degree"), degrees, 2, still=6),
        "l2": Slider(
            format_message_inline("regularization.strength"), _list_l2_values(-6), 1e-6, "g"
        ),
    }
    animated_artists = [region, training_curve, validation_curve]
    return Scene(
        figure,
        "regularization.degree_alt",
        controls,
        update,
        animated_artists,
        foreground_artists=points,
    )
