"""Scenes for lecture 12: Newton's method and uncertainty."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike, NDArray

from course_utils._utils.typing import FloatArray
from course_utils.content.dataset_plots import draw_flight_points
from course_utils.exceptions import SeparationError
from course_utils.figures.artists import create_marker, stack_duplicate_points
from course_utils.figures.gallery import explore, show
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
from course_utils.maths.intercept import fit_intercept
from course_utils.maths.linear_model import Z_95, fit
from course_utils.maths.logistic import sigmoid
from course_utils.maths.losses import cross_entropy_from_logits
from course_utils.maths.validation import validate_single_feature_and_labels

__all__ = ["bootstrap_curves", "likelihood_ratio_of_a_weight", "newtons_parabola", "wald_band"]

TEMPERATURES = np.linspace(28, 85, 115)
FORECAST_TEMPERATURE = 31.0  # °F, at Challenger's last launch
STEP_COUNT = 8


@dataclass(frozen=True)
class FixedInterceptLoss:
    """The mean cross-entropy J(w) of feature `x` and labels `y`, with the intercept `b` fixed."""

    x: FloatArray
    y: FloatArray
    b: float

    def compute_loss(self, w: float) -> float:
        """Compute J(w)."""
        return cross_entropy_from_logits(self.y, w * self.x + self.b)

    def compute_slope(self, w: float) -> float:
        """Compute the first derivative J′(w)."""
        return float(np.mean((sigmoid(w * self.x + self.b) - self.y) * self.x))

    def compute_curvature(self, w: float) -> float:
        """Compute the second derivative J″(w)."""
        p = sigmoid(w * self.x + self.b)
        return float(np.mean(p * (1 - p) * self.x**2))

    def compute_newton_path(self, w: float) -> FloatArray:
        """Return `w` and the next `STEP_COUNT` iterates of Newton's method; fewer on divergence."""
        path = [w]
        while len(path) <= STEP_COUNT and abs(w) < 50:  # |w| ≥ 50 indicates divergence
            path.append(w := w - self.compute_slope(w) / self.compute_curvature(w))
        return np.array(path)

    def compute_descent_path(self, w: float) -> FloatArray:
        """Return `w` and the next `STEP_COUNT` iterates of gradient descent at a stable rate."""
        learning_rate = 4 / np.mean(self.x**2)  # p (1 - p) ≤ 1/4 bounds the curvature
        path = [w]
        while len(path) <= STEP_COUNT:
            path.append(w := w - learning_rate * self.compute_slope(w))
        return np.array(path)


@dataclass(frozen=True)
class _BootstrapSample:
    """Rows sampled with replacement and their fit, or its limit if the rows are separable."""

    row_indices: NDArray[np.int_]
    weight: float
    probabilities: FloatArray  # at TEMPERATURES


class _ProfilePoint(NamedTuple):
    """The optimal intercept for a fixed weight, and the likelihood-ratio statistic there."""

    intercept: float
    statistic: float


def _fit_bootstrap_sample(
    x: FloatArray, y: FloatArray, rng: np.random.RandomState
) -> _BootstrapSample:
    """Sample `len(y)` rows with replacement and fit them; separable rows give a step function."""
    row_indices = rng.randint(len(y), size=len(y))
    x, y = x[row_indices], y[row_indices]
    try:
        model = fit(x, y)
    except SeparationError:
        sign = np.sign(x[y == 1].mean() - x[y == 0].mean())
        boundary = ((sign * x[y == 1]).min() + (sign * x[y == 0]).max()) / 2
        return _BootstrapSample(
            row_indices, sign * np.inf, np.heaviside(sign * TEMPERATURES - boundary, 1)
        )
    return _BootstrapSample(row_indices, model.weights[0], model.predict_proba(TEMPERATURES))


def _set_curves(line: Line2D, curves: list[FloatArray]) -> None:
    """Set `line` to all `curves` as one NaN-separated polyline, which is faster to draw."""
    probabilities = np.ravel([np.append(curve, np.nan) for curve in curves])
    line.set_data(np.tile(np.append(TEMPERATURES, np.nan), len(curves)), probabilities)


@explore.add
def newtons_parabola(x: ArrayLike, y: ArrayLike) -> Scene:
    """Plot one Newton step, and the convergence of Newton's method and of gradient descent.

    Parameters
    ----------
    x : array-like of shape (n_samples,)
        Feature values. The axis limits assume temperature − 70.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.

    Returns
    -------
    Scene
        The slider `w` sets the initial weight; the intercept stays at its fitted value. The readout
        gives w and J before and after one Newton step.

    Raises
    ------
    ValueError
        If `x` and `y` differ in length, or a label is not 0 or 1.
    SeparationError
        If `x` separates the classes, so that the loss has no minimum.

    Examples
    --------
    >>> scene = newtons_parabola([-15, -5, 0, 10], [1, 0, 1, 0])
    >>> scene.update(w=0)
    'w: 0.00 → -0.131      J: 0.713 → 0.525'
    """
    x, y = validate_single_feature_and_labels(x, y)
    model = fit(x, y)
    objective, optimal_weight = FixedInterceptLoss(x, y, model.intercept), model.weights[0]
    weights = np.linspace(-0.9, 0.7, 161)

    figure, (loss_ax, distance_ax) = create_figure(2, height=3.8, width_ratios=[1.3, 1])
    loss_ax.plot(
        weights, [objective.compute_loss(w) for w in weights], color=FOREGROUND_COLOUR, label="J(w)"
    )
    (parabola,) = loss_ax.plot(
        [], [], color=ACTIVE_COLOUR, label=format_message_inline("newton_and_uncertainty.parabola")
    )
    (step_line,) = loss_ax.plot(
        [], [], ":o", color=OPTIMUM_COLOUR, markevery=[1], markersize=8, zorder=4
    )
    loss_ax.set(xlabel=format_message("common.weight"), xlim=(-0.9, 0.7))
    loss_ax.set(ylabel=format_message("common.cross_entropy"), ylim=(0.1, 1.7))
    marker = create_marker(loss_ax)
    (newton_curve,) = distance_ax.plot(
        [],
        [],
        "o-",
        color=OPTIMUM_COLOUR,
        label=format_message_inline("newton_and_uncertainty.newton"),
    )
    (descent_curve,) = distance_ax.plot(
        [],
        "s-",
        color=COMPARISON_COLOUR,
        label=format_message_inline("newton_and_uncertainty.descent"),
    )
    distance_ax.set(
        xlabel=format_message("newton_and_uncertainty.step"), xlim=(-0.3, STEP_COUNT + 0.3)
    )
    distance_ax.set(
        ylabel=format_message("newton_and_uncertainty.distance"), yscale="log", ylim=(1e-10, 1e3)
    )
    add_legend_below(figure, column_count=4)

    def update(w: float) -> str:
        loss = objective.compute_loss(w)
        slope, curvature = objective.compute_slope(w), objective.compute_curvature(w)
        parabola.set_data(
            weights, loss + slope * (weights - w) + curvature / 2 * (weights - w) ** 2
        )
        marker.set_data([w], [loss])
        newton_path = objective.compute_newton_path(w)
        next_weight = newton_path[1]
        next_loss = objective.compute_loss(next_weight)
        step_line.set_data([next_weight] * 2, [loss + slope * (next_weight - w) / 2, next_loss])
        for line, path in [
            (newton_curve, newton_path),
            (descent_curve, objective.compute_descent_path(w)),
        ]:
            line.set_data(range(len(path)), np.abs(path - optimal_weight).clip(min=1e-16))
        return f"w: {w:z.2f} → {next_weight:z.3f}        J: {loss:.3f} → {next_loss:.3f}"

    slider = Slider(
        format_message_inline("newton_and_uncertainty.start"),
        create_range(-0.6, 0.16, 0.02),
        0.0,
        ".2f",
    )
    animated_artists = [parabola, step_line, marker, newton_curve, descent_curve]
    return Scene(
        figure, "newton_and_uncertainty.parabola_alt", {"w": slider}, update, animated_artists
    )


@show.add
def wald_band(temperature: ArrayLike, y: ArrayLike) -> Scene:
    """Plot the fitted probability with its pointwise 95% Wald interval.

    Parameters
    ----------
    temperature : array-like of shape (n_samples,)
        Launch temperatures in °F.
    y : array-like of shape (n_samples,)
        Labels: 1 for a flight with damage, otherwise 0.

    Returns
    -------
    Scene
        A static figure, annotated with the interval at 31 °F.

    Raises
    ------
    ValueError
        If `temperature` and `y` differ in length, or a label is not 0 or 1.
    SeparationError
        If `temperature` separates the classes, so that the loss has no minimum.

    Examples
    --------
    >>> temperature, y = [53, 58, 63, 67, 70, 75, 76, 81], [1, 1, 0, 1, 0, 1, 0, 0]
    >>> (ax,) = wald_band(temperature, y).figure.axes
    >>> ax.texts[0].get_text()
    '31 °F:  0.05 – 1.00'
    """
    temperature, y = validate_single_feature_and_labels(temperature, y)
    model = fit(temperature, y)
    figure, (ax,) = create_figure(height=3.6)
    draw_flight_points(ax, temperature, y)
    p = model.predict_proba(TEMPERATURES)
    ax.plot(
        TEMPERATURES,
        p,
        color=OPTIMUM_COLOUR,
        label=format_message_inline("newton_and_uncertainty.fitted"),
    )
    band = ax.fill_between(TEMPERATURES, *model.probability_interval(TEMPERATURES), lw=0)
    band.set(
        color=OPTIMUM_COLOUR, alpha=0.18, label=format_message_inline("newton_and_uncertainty.band")
    )
    (lower,), (upper,) = model.probability_interval([FORECAST_TEMPERATURE])
    ax.plot(
        [FORECAST_TEMPERATURE, FORECAST_TEMPERATURE],
        [lower, upper],
        "_-",
        color=FOREGROUND_COLOUR,
        markersize=10,
        mew=2,
    )
    ax.text(
        FORECAST_TEMPERATURE + 1, 0.72, f"{FORECAST_TEMPERATURE:.0f} °F:  {lower:.2f} – {upper:.2f}"
    )
    ax.set(xlim=(TEMPERATURES[0], TEMPERATURES[-1]))
    add_legend_below(figure, column_count=2)
    return Scene(figure, "newton_and_uncertainty.band_alt")


@explore.add
def bootstrap_curves(temperature: ArrayLike, y: ArrayLike, seed: int = 0) -> Scene:
    """Plot the fits of 200 bootstrap samples in sequence, beside a histogram of their weights.

    Parameters
    ----------
    temperature : array-like of shape (n_samples,)
        Launch temperatures in °F.
    y : array-like of shape (n_samples,)
        Labels: 1 for a flight with damage, otherwise 0.
    seed : int, default 0
        Seed of the resampling.

    Returns
    -------
    Scene
        The slider `number` selects a sample, counted from 1. The readout gives its weight, which is
        infinite if the sample is separable, and its probability at 31 °F.

    Raises
    ------
    ValueError
        If `temperature` and `y` differ in length, a label is not 0 or 1, or a bootstrap sample
        contains only one class.

    Examples
    --------
    >>> temperature, y = [55, 65, 70, 80] * 6, [1, 0, 1, 0] * 6
    >>> bootstrap_curves(temperature, y).update(number=1)
    'w = -0.179      p(31 °F) = 0.997'
    """
    temperature, y = validate_single_feature_and_labels(temperature, y)
    rng = np.random.RandomState(seed)
    samples = [_fit_bootstrap_sample(temperature, y, rng) for _ in range(200)]
    weights = np.array([sample.weight for sample in samples])
    bin_edges = np.array(create_range(-0.9, 0.15, 0.05))
    infinity_position = -1.05  # x coordinate of the bar for w = -∞

    figure, (model_ax, histogram_ax) = create_figure(2, height=3.9, width_ratios=[1.4, 1])
    undamaged_points, damaged_points = draw_flight_points(model_ax, temperature, y)
    model_ax.set(xlim=(TEMPERATURES[0], TEMPERATURES[-1]), ylim=(-0.3, 1.25))
    (previous_curves,) = model_ax.plot([], [], color=MUTED_COLOUR, linewidth=0.6, alpha=0.6)
    (current_curve,) = model_ax.plot([], [], color=ACTIVE_COLOUR, linewidth=2.5)
    histogram = histogram_ax.stairs(
        np.zeros(len(bin_edges) - 1), bin_edges, fill=True, color=MUTED_COLOUR
    )
    (separated_bar,) = histogram_ax.bar(infinity_position, 0, 0.05, color=COMPARISON_COLOUR)
    separated_bar.set_label(format_message_inline("newton_and_uncertainty.separated"))
    histogram_ax.set_xticks([infinity_position, -0.6, -0.3, 0], ["−∞", "−0.6", "−0.3", "0"])
    histogram_ax.set(
        xlabel=format_message("common.weight"),
        ylabel=format_message("newton_and_uncertainty.count"),
    )
    histogram_ax.set(ylim=(0, 1.1 * np.histogram(weights, bin_edges)[0].max()))
    figure.legend(
        handles=[undamaged_points, damaged_points, separated_bar],
        loc="outside lower center",
        ncols=3,
    )

    def update(number: int) -> str:
        sample = samples[number - 1]
        x, labels = temperature[sample.row_indices], y[sample.row_indices]
        for label, points in enumerate([undamaged_points, damaged_points]):
            points.set(
                data=(x[labels == label], stack_duplicate_points(x, labels, 0.035)[labels == label])
            )
        _set_curves(
            previous_curves,
            [previous_sample.probabilities for previous_sample in samples[: number - 1][-12:]],
        )
        _set_curves(current_curve, [sample.probabilities])
        current_curve.set_color(ACTIVE_COLOUR if np.isfinite(sample.weight) else COMPARISON_COLOUR)
        histogram.set_data(np.histogram(weights[:number], bin_edges)[0])
        separated_bar.set_height(np.isinf(weights[:number]).sum())
        p = np.interp(FORECAST_TEMPERATURE, TEMPERATURES, sample.probabilities)
        readout = f"w = {sample.weight:.3f}      p({FORECAST_TEMPERATURE:.0f} °F) = {p:.3f}"
        return readout.replace("inf", "∞")

    slider = Slider(
        format_message_inline("newton_and_uncertainty.sample"),
        range(1, 201),
        20,
        play=True,
        still=200,
    )
    animated_artists = [
        previous_curves,
        current_curve,
        undamaged_points,
        damaged_points,
        histogram,
        separated_bar,
    ]
    return Scene(
        figure, "newton_and_uncertainty.bootstrap_alt", {"number": slider}, update, animated_artists
    )


@explore.add
def likelihood_ratio_of_a_weight(temperature: ArrayLike, y: ArrayLike) -> Scene:
    """Plot the likelihood-ratio statistic of a fixed weight, and its Wald approximation.

    Parameters
    ----------
    temperature : array-like of shape (n_samples,)
        Launch temperatures in °F.
    y : array-like of shape (n_samples,)
        Labels: 1 for a flight with damage, otherwise 0.

    Returns
    -------
    Scene
        The slider `w` sets the weight; the intercept is refitted. The readout gives G, twice the
        decrease in log-likelihood from the unconstrained fit.

    Raises
    ------
    ValueError
        If `temperature` and `y` differ in length, or a label is not 0 or 1.
    SeparationError
        If `temperature` separates the classes, so that the loss has no minimum.

    Examples
    --------
    >>> temperature, y = [53, 58, 63, 67, 70, 75, 76, 81], [1, 1, 0, 1, 0, 1, 0, 0]
    >>> likelihood_ratio_of_a_weight(temperature, y).update(w=0)
    'G(0.00) = 2.37'
    """
    temperature, y = validate_single_feature_and_labels(temperature, y)
    model = fit(temperature, y)
    optimal_weight, standard_error = model.weights[0], model.standard_errors[1]
    weights = create_range(-0.65, 0.02, 0.01)

    @cache
    def compute_profile(w: float) -> _ProfilePoint:
        b = fit_intercept(temperature, y, w)
        log_likelihood = -len(y) * cross_entropy_from_logits(y, w * temperature + b)
        return _ProfilePoint(b, 2 * (model.log_likelihood - log_likelihood))

    figure, (model_ax, statistic_ax) = create_figure(2, height=3.9)
    points = draw_flight_points(model_ax, temperature, y)
    model_ax.plot(TEMPERATURES, model.predict_proba(TEMPERATURES), color=OPTIMUM_COLOUR)
    (curve,) = model_ax.plot([], [], color=ACTIVE_COLOUR, linewidth=2.5)
    model_ax.set(xlim=(48, TEMPERATURES[-1]))
    wald_statistics = ((np.array(weights) - optimal_weight) / standard_error) ** 2
    statistic_ax.plot(
        weights,
        wald_statistics,
        "--",
        color=COMPARISON_COLOUR,
        label=format_message_inline("newton_and_uncertainty.wald_parabola"),
    )
    statistic_ax.axhline(Z_95**2, color=MUTED_COLOUR, linewidth=1)
    statistic_ax.text(optimal_weight, Z_95**2 + 0.15, f"{Z_95**2:.2f}", ha="center")
    (statistic_curve,) = statistic_ax.plot(
        [], [], color=FOREGROUND_COLOUR, label=format_message_inline("newton_and_uncertainty.exact")
    )
    statistic_ax.set(xlabel=format_message("common.weight"), xlim=(-0.68, 0.05))
    statistic_ax.set(ylabel=format_message("newton_and_uncertainty.statistic"), ylim=(-0.4, 10.5))
    marker = create_marker(statistic_ax)
    add_legend_below(figure, column_count=2)

    def update(w: float) -> str:
        b, statistic = compute_profile(w)
        curve.set_data(TEMPERATURES, sigmoid(w * TEMPERATURES + b))
        plotted_weights = [
            weight
            for weight in weights
            if min(w, optimal_weight) <= weight <= max(w, optimal_weight)
        ]
        statistic_curve.set_data(
            plotted_weights, [compute_profile(weight).statistic for weight in plotted_weights]
        )
        marker.set_data([w], [statistic])
        return f"G({w:.2f}) = {statistic:.2f}"

    controls = {
        "w": Slider(format_message_inline("common.weight"), weights, -0.3, ".2f", still=weights[0])
    }
    animated_artists = [curve, statistic_curve, marker]
    return Scene(
        figure,
        "newton_and_uncertainty.ratio_alt",
        controls,
        update,
        animated_artists,
        foreground_artists=points,
    )
