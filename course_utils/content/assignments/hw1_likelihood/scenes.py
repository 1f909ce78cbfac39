"""Figures for homework 1."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from course_utils._utils.typing import FloatArray
from course_utils.content.assignments.hw1_likelihood.formulas import compute_log_likelihood_drop
from course_utils.figures.artists import create_marker
from course_utils.figures.number_format import use_unicode_minus
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    NEGATIVE_COLOUR,
    OPTIMUM_COLOUR,
    POSITIVE_COLOUR,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.formulas import binomial_log_likelihood
from course_utils.tables.datasets import load


def _move_marker(marker: Line2D, ax: Axes, x: float, y: float | FloatArray) -> None:
    """Move `marker` to (x, y), or draw an arrowhead on the lower edge if `y` is below `ax`."""
    y_min, y_max = ax.get_ylim()
    is_below = y < y_min
    marker.set_data([x], [y_min + 0.03 * (y_max - y_min) if is_below else float(y)])
    marker.set_marker("v" if is_below else "o")


def _compute_pool_probability(p: float | FloatArray, size: int) -> FloatArray:
    """Compute the probability that a pool of `size` samples has at least one positive."""
    return np.asarray(1 - (1 - p) ** size)


def draw_pooled_likelihood(
    sliders: dict[str, Slider], pools: int, positive: int, size: int
) -> Scene:
    """Plot the probability of a positive pool and the log-likelihood against the rate p.

    Parameters
    ----------
    sliders : dict of str to Slider
        The slider "p".
    pools, positive : int
        The number of pools, and of positive pools.
    size : int
        The number of samples in a pool.

    Returns
    -------
    Scene

    Examples
    --------
    >>> sliders = {"p": Slider("p", [0.1, 0.2], 0.1)}
    >>> draw_pooled_likelihood(sliders, pools=100, positive=41, size=5).update(p=0.1)
    'q = 0.410     ℓ = −67.686'
    """
    rates = np.array(sliders["p"].values)
    curve = binomial_log_likelihood(positive, pools, _compute_pool_probability(rates, size))
    figure, (left_ax, right_ax) = create_figure(2, height=3.2)
    left_ax.plot(rates, _compute_pool_probability(rates, size), color=FOREGROUND_COLOUR)
    left_ax.set(
        xlabel=format_message("hw1_likelihood.infected"),
        ylabel=format_message("hw1_likelihood.pool_positive"),
    )
    right_ax.plot(rates, curve, color=FOREGROUND_COLOUR)
    right_ax.set(
        xlabel=format_message("hw1_likelihood.infected"),
        ylabel=format_message("hw1_likelihood.log_likelihood"),
    )
    right_ax.set_ylim(curve.max() - 80, curve.max() + 5)
    markers = [create_marker(left_ax), create_marker(right_ax)]

    def update(p: float) -> str:
        q = _compute_pool_probability(p, size)
        log_likelihood = binomial_log_likelihood(positive, pools, q)
        markers[0].set_data([p], [q])
        _move_marker(markers[1], right_ax, p, log_likelihood)
        return use_unicode_minus(f"q = {q:.3f}     ℓ = {log_likelihood:.3f}")

    return Scene(figure, "hw1_likelihood.pools_alt", sliders, update, animated_artists=markers)


def draw_relative_likelihood(
    sliders: dict[str, Slider], trials: int, failures: int, *, max_drop: float
) -> Scene:
    """Plot ℓ(p) - ℓ(p̂) against the failure rate p.

    Parameters
    ----------
    sliders : dict of str to Slider
        The slider "p".
    trials, failures : int
        The number of trials, and of failures.
    max_drop : float
        A dashed line is drawn at `-max_drop`.

    Returns
    -------
    Scene

    Examples
    --------
    >>> sliders = {"p": Slider("p", [0.1, 0.3], 0.1)}
    >>> draw_relative_likelihood(sliders, trials=20, failures=2, max_drop=2).update(p=0.3)
    'ℓ(0.300) − ℓ(p̂) = −2.326'
    """
    rates = np.geomspace(1e-6, sliders["p"].values[-1], 400)  # dense where the curve is steep
    figure, (ax,) = create_figure(height=3.2)
    ax.plot(rates, -compute_log_likelihood_drop(failures, trials, rates), color=FOREGROUND_COLOUR)
    ax.axhline(0, color=MUTED_COLOUR, linewidth=1)
    ax.axhline(-max_drop, color=OPTIMUM_COLOUR, linestyle="--", linewidth=1.5)
    ax.set(
        xlabel=format_message("hw1_likelihood.failure_rate"), ylabel="ℓ(p) − ℓ(p̂)", ylim=(-8, 0.6)
    )
    marker = create_marker(ax)

    def update(p: float) -> str:
        relative_log_likelihood = -compute_log_likelihood_drop(failures, trials, p)
        _move_marker(marker, ax, p, relative_log_likelihood)
        return use_unicode_minus(f"ℓ({p:.3f}) − ℓ(p̂) = {relative_log_likelihood:z.3f}")

    return Scene(figure, "hw1_likelihood.plausible_alt", sliders, update, animated_artists=[marker])


def draw_grouped_likelihood(
    grouped_log_likelihood: Callable[[FloatArray, FloatArray, FloatArray], float],
) -> Scene:
    """Plot the O-ring log-likelihood, with one rate for cold flights and one for warm flights.

    Parameters
    ----------
    grouped_log_likelihood : callable
        The student's function of `(k, n, p)`.

    Returns
    -------
    Scene

    Examples
    --------
    >>> scene = draw_grouped_likelihood(lambda k, n, p: binomial_log_likelihood(k, n, p).sum())
    >>> scene.update(cold=0.2, warm=0.04)
    'ℓ = −29.65'
    """
    flights = load("challenger")
    k, n = flights.damaged_rings.to_numpy(), np.full(len(flights), 6)
    is_cold = flights.temperature_f.to_numpy() < 65
    rates = create_range(0.005, 0.5, 0.005)
    figure, (ax,) = create_figure(height=3.2)
    for mask, colour, key in [
        (is_cold, POSITIVE_COLOUR, "hw1_likelihood.cold_flights"),
        (~is_cold, NEGATIVE_COLOUR, "hw1_likelihood.warm_flights"),
    ]:
        curve = [grouped_log_likelihood(k[mask], n[mask], np.full(mask.sum(), p)) for p in rates]
        ax.plot(rates, curve, color=colour, label=format_message_inline(key))
    ax.set(
        xlabel=format_message("hw1_likelihood.ring_rate"),
        ylabel=format_message("hw1_likelihood.log_likelihood"),
    )
    ax.set_ylim(-32, -10)
    ax.legend(loc="center right")
    markers = [create_marker(ax), create_marker(ax)]

    def update(cold: float, warm: float) -> str:
        p = np.where(is_cold, cold, warm)
        for marker, rate, mask in zip(markers, (cold, warm), (is_cold, ~is_cold), strict=True):
            _move_marker(marker, ax, rate, grouped_log_likelihood(k[mask], n[mask], p[mask]))
        return use_unicode_minus(f"ℓ = {grouped_log_likelihood(k, n, p):.2f}")

    controls = {
        "cold": Slider(format_message_inline("hw1_likelihood.cold_flights"), rates, 0.1, ".3f"),
        "warm": Slider(format_message_inline("hw1_likelihood.warm_flights"), rates, 0.1, ".3f"),
    }
    return Scene(figure, "hw1_likelihood.rings_alt", controls, update, animated_artists=markers)
