"""Scenes of lecture 02: likelihood."""

from collections.abc import Callable
from itertools import chain, product

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.content.dataset_plots import draw_flight_points
from course_utils.figures.artists import create_marker, set_bar_heights
from course_utils.figures.gallery import explore
from course_utils.figures.number_format import format_scientific
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    NEGATIVE_COLOUR,
    OPTIMUM_COLOUR,
    POSITIVE_COLOUR,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.validation import validate_labels, validate_single_feature_and_labels

__all__ = ["likelihood_of_a_rate", "likelihood_of_two_rates", "probability_and_likelihood"]

_RATES = np.linspace(0, 1, 301)
_MAX_FLIGHT_COUNT = 4  # `probability_and_likelihood` draws 2ⁿ bars for n flights


def _compute_likelihood(p: float | FloatArray, y: FloatArray) -> FloatArray:
    """Compute the Bernoulli likelihood L(p) of the labels `y`, element-wise in `p`."""
    return np.asarray(p ** np.sum(y) * (1 - p) ** np.sum(1 - y))


def _create_rate_slider(label: str, start: float) -> Slider:
    return Slider(label, create_range(0, 1, 0.01), start, ".2f")


def _create_likelihood_curve(
    ax: Axes, y: FloatArray
) -> tuple[list[Artist], Callable[[float], None]]:
    """Return the artists of L on [p, 1] with a marker at p, and a function that sets p."""
    # Plot the full range first, so that autoscaling sets the y limits.
    (curve,) = ax.plot(_RATES, _compute_likelihood(_RATES, y), color=FOREGROUND_COLOUR)
    ax.set(xlabel=format_message("likelihood.rate"), ylabel=format_message("likelihood.likelihood"))
    ax.set(xlim=(-0.03, 1.03), ylim=ax.get_ylim())
    marker = create_marker(ax)

    def update_curve(p: float) -> None:
        visible_rates = np.append(p, _RATES[p < _RATES])
        curve.set_data(visible_rates, _compute_likelihood(visible_rates, y))
        marker.set_data([p], [_compute_likelihood(p, y)])

    return [curve, marker], update_curve


@explore.add
def probability_and_likelihood(y: ArrayLike) -> Scene:
    """Plot the probability of every label sequence, and the likelihood of the observed one.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        The observed labels, 0 or 1, of at most 4 flights.

    Returns
    -------
    Scene
        Slider: the damage probability `p`.

    Raises
    ------
    ValueError
        If `y` has more than 4 labels, or a label is not 0 or 1.

    Examples
    --------
    >>> probability_and_likelihood([0, 1, 0]).update(p=0.5)
    'P(010) = L(0.50) = 0.1250'
    """
    y = validate_labels(y)
    if len(y) > _MAX_FLIGHT_COUNT:
        raise ValueError(format_message("likelihood.too_many_flights", most=_MAX_FLIGHT_COUNT))
    outcomes = [np.array(outcome) for outcome in product([0.0, 1.0], repeat=len(y))]
    outcomes.sort(key=np.sum)
    outcome_names = ["".join(f"{label:.0f}" for label in outcome) for outcome in outcomes]
    colours = [ACTIVE_COLOUR if (outcome == y).all() else MUTED_COLOUR for outcome in outcomes]
    observed_name = outcome_names[colours.index(ACTIVE_COLOUR)]

    figure, (left_ax, right_ax) = create_figure(2)
    bars = left_ax.bar(outcome_names, 0, color=colours)
    left_ax.set(
        xlabel=format_message("likelihood.outcome"),
        ylabel=format_message("common.probability"),
        ylim=(0, 1),
    )
    left_ax.set_title(format_message("likelihood.rate_is_fixed"))
    left_ax.grid(axis="x", visible=False)
    curve_artists, update_curve = _create_likelihood_curve(right_ax, y)
    right_ax.set_title(format_message("likelihood.outcome_is_fixed"))

    def update(p: float) -> str:
        set_bar_heights(bars, [float(_compute_likelihood(p, outcome)) for outcome in outcomes])
        update_curve(p)
        return f"P({observed_name}) = L({p:.2f}) = {_compute_likelihood(p, y):.4f}"

    controls = {"p": _create_rate_slider(format_message_inline("likelihood.rate"), start=0.7)}
    return Scene(
        figure,
        "likelihood.two_views_alt",
        controls,
        update,
        animated_artists=[*bars, *curve_artists],
    )


@explore.add
def likelihood_of_a_rate(y: ArrayLike) -> Scene:
    """Plot each flight's factor, p or 1 − p, and their product L(p).

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels: 1 for O-ring damage, otherwise 0.

    Returns
    -------
    Scene
        Slider: the damage probability `p`.

    Raises
    ------
    ValueError
        If a label is not 0 or 1.

    Examples
    --------
    >>> likelihood_of_a_rate([1, 0, 0]).update(p=0.2)
    'L(0.20) = 1.28 × 10⁻¹'
    """
    y = validate_labels(y)
    flight_numbers = np.arange(1, len(y) + 1)
    figure, (left_ax, right_ax) = create_figure(2, height=3.7)
    damaged_bars = left_ax.bar(
        flight_numbers[y == 1],
        0,
        color=POSITIVE_COLOUR,
        label=format_message_inline("likelihood.factor_1"),
    )
    undamaged_bars = left_ax.bar(
        flight_numbers[y == 0],
        0,
        color=NEGATIVE_COLOUR,
        label=format_message_inline("likelihood.factor_0"),
    )
    left_ax.set(
        xlabel=format_message("likelihood.flight"),
        ylabel=format_message("likelihood.factor"),
        ylim=(0, 1),
    )
    left_ax.grid(axis="x", visible=False)
    curve_artists, update_curve = _create_likelihood_curve(right_ax, y)
    right_ax.yaxis.set_major_formatter(
        FuncFormatter(lambda value, _: format_scientific(value, digits=1))
    )
    right_ax.locator_params(axis="y", nbins=5, steps=[1, 2, 5])
    add_legend_below(figure)

    def update(p: float) -> str:
        set_bar_heights(damaged_bars, [p] * len(damaged_bars))
        set_bar_heights(undamaged_bars, [1 - p] * len(undamaged_bars))
        update_curve(p)
        return f"L({p:.2f}) = {format_scientific(float(_compute_likelihood(p, y)), digits=3)}"

    controls = {"p": _create_rate_slider(format_message_inline("likelihood.rate"), start=0.5)}
    return Scene(
        figure,
        "likelihood.one_rate_alt",
        controls,
        update,
        [*damaged_bars, *undamaged_bars, *curve_artists],
    )


def _draw_labelled_contour(ax: Axes, likelihood_ratios: FloatArray, level: int) -> list[Artist]:
    """Draw the contour at `level`, if it exists, labelled just inside its leftmost point."""
    peak_row_index = likelihood_ratios.max(axis=1).argmax()
    enclosed_rates = _RATES[likelihood_ratios[peak_row_index] > level]
    if not len(enclosed_rates):
        return []
    return [
        ax.contour(
            _RATES, _RATES, likelihood_ratios, [level], colors=FOREGROUND_COLOUR, linewidths=1
        ),
        ax.text(
            enclosed_rates[0] + 0.02, _RATES[peak_row_index], f"×{level}", va="center", size=8.5
        ),
    ]


@explore.add
def likelihood_of_two_rates(temperature: ArrayLike, y: ArrayLike, cut: float = 65) -> Scene:
    """Plot the likelihood of two damage probabilities relative to the best single probability.

    Parameters
    ----------
    temperature : array-like of shape (n_samples,)
        Launch temperatures in °F.
    y : array-like of shape (n_samples,)
        Labels: 1 for O-ring damage, otherwise 0.
    cut : float, default 65
        The temperature threshold in °F.

    Returns
    -------
    Scene
        Sliders: the probabilities `cold`, for `temperature < cut`, and `warm`, for the rest.

    Raises
    ------
    ValueError
        If a label is not 0 or 1, or the arrays differ in length.

    Examples
    --------
    >>> scene = likelihood_of_two_rates([53, 57, 70, 75], [1, 1, 0, 0])
    >>> scene.update(cold=1, warm=0)
    'L(1.00, 0.00) = 16.00 × L(2/4)'
    """
    temperature, y = validate_single_feature_and_labels(temperature, y)
    is_cold = temperature < cut

    def compute_likelihood_ratio(cold: float | FloatArray, warm: float | FloatArray) -> FloatArray:
        cold_likelihood = _compute_likelihood(cold, y[is_cold])
        warm_likelihood = _compute_likelihood(warm, y[~is_cold])
        return cold_likelihood * warm_likelihood / _compute_likelihood(y.mean(), y)

    figure, (left_ax, right_ax) = create_figure(2, height=3.9, width_ratios=[1.25, 1])
    points = draw_flight_points(left_ax, temperature, y)
    left_ax.axvline(cut, color=MUTED_COLOUR, linewidth=1)
    (step_line,) = left_ax.plot([], [], color=ACTIVE_COLOUR, linewidth=2.5)
    likelihood_ratios = compute_likelihood_ratio(_RATES[None, :], _RATES[:, None])
    _draw_labelled_contour(right_ax, likelihood_ratios, 1)
    contour_artists_by_level = {
        level: _draw_labelled_contour(right_ax, likelihood_ratios, level) for level in (10, 100)
    }
    right_ax.plot(
        [0, 1],
        [0, 1],
        "--",
        color=OPTIMUM_COLOUR,
        lw=1.5,
        label=format_message_inline("likelihood.one_rate"),
    )
    right_ax.set(
        xlabel=format_message("likelihood.cold_rate"), ylabel=format_message("likelihood.warm_rate")
    )
    right_ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))
    marker = create_marker(right_ax)
    add_legend_below(figure)

    def update(cold: float, warm: float) -> str:
        edges = [temperature.min() - 1, cut, cut, temperature.max() + 1]
        step_line.set_data(edges, [cold, cold, warm, warm])
        marker.set_data([cold], [warm])
        ratio = compute_likelihood_ratio(cold, warm)
        for level, artists in contour_artists_by_level.items():
            for artist in artists:
                artist.set_visible(bool(ratio >= level))
        return f"L({cold:.2f}, {warm:.2f}) = {ratio:.2f} × L({y.sum():.0f}/{len(y)})"

    controls = {
        "cold": _create_rate_slider(format_message_inline("likelihood.cold_rate"), start=0.3),
        "warm": _create_rate_slider(format_message_inline("likelihood.warm_rate"), start=0.3),
    }
    animated_artists = [step_line, *chain(*contour_artists_by_level.values()), marker]
    return Scene(
        figure,
        "likelihood.two_rates_alt",
        controls,
        update,
        animated_artists,
        foreground_artists=points,
    )
