"""Scenes of lecture 00: logarithms and derivatives."""

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.figures.artists import create_marker
from course_utils.figures.gallery import explore
from course_utils.figures.number_format import format_signed, use_unicode_minus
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

__all__ = ["derivative_as_slope", "log_of_a_product"]


@explore.add
def log_of_a_product() -> Scene:
    """Plot log a, log b and log ab on the curve of log x, and as stacked bars.

    Returns
    -------
    Scene
        Sliders: the factors `a` and `b`.

    Examples
    --------
    >>> log_of_a_product().update(a=2, b=3)
    'log 2.0 + log 3.0 = log 6.00        0.693 + 1.099 ≈ 1.792'
    """
    figure, (left_ax, right_ax) = create_figure(2, sharey=True, width_ratios=[2, 1])
    x = np.geomspace(0.02, 17, 200)
    left_ax.plot(x, np.log(x), color=FOREGROUND_COLOUR)
    left_ax.set(xlabel="x", ylabel="log x", xlim=(-0.5, 17), ylim=(-3.5, 3.2))
    left_ax.set_xticks([0, 1, 2, 4, 6, 8, 10, 12, 14, 16])
    colours = [ACTIVE_COLOUR, COMPARISON_COLOUR, OPTIMUM_COLOUR]
    markers = [create_marker(left_ax, colour) for colour in colours]
    markers[0].set_markersize(14)  # larger, so that it is visible under a coincident marker
    bars = right_ax.bar(["log a", "log b", "log ab"], 0, color=colours)
    right_ax.grid(axis="x", visible=False)
    for ax in (left_ax, right_ax):
        ax.axhline(0, color=MUTED_COLOUR, linewidth=1)
    (connector_lines,) = right_ax.plot([], [], color=FOREGROUND_COLOUR, linewidth=1)
    (arrowhead,) = right_ax.plot([], [], color=FOREGROUND_COLOUR, markersize=7)

    def update(a: float, b: float) -> str:
        log_a, log_b, log_ab = np.log([a, b, a * b])
        for marker, bar, value in zip(markers, bars, [a, b, a * b], strict=True):
            marker.set_data([value], [np.log(value)])
            bar.set_height(np.log(value))
        bars[1].set_y(log_a)  # stack log b on log a
        connector_lines.set_data(
            [-0.4, 1.4, np.nan, 0.6, 2.4], [log_a, log_a, np.nan, log_ab, log_ab]
        )
        arrowhead.set(data=([1], [log_a + log_b / 2]), marker="v" if b < 1 else "^", visible=b != 1)
        sum_text = f"{log_a:z.3f} {'−' if b < 1 else '+'} {abs(log_b):.3f} ≈ {log_ab:z.3f}"
        return use_unicode_minus(f"log {a:.1f} + log {b:.1f} = log {a * b:.2f}        {sum_text}")

    controls = {
        "a": Slider(
            format_message_inline("start_here.first_factor"), create_range(0.2, 4, 0.1), 2.5, ".1f"
        ),
        "b": Slider(
            format_message_inline("start_here.second_factor"), create_range(0.2, 4, 0.1), 3.0, ".1f"
        ),
    }
    return Scene(
        figure,
        "start_here.log_alt",
        controls,
        update,
        [*markers, *bars, connector_lines, arrowhead],
    )


def _f(x: float | FloatArray) -> FloatArray:
    """Evaluate the lecture's example function, f(x) = log(1 + x²)."""
    return np.asarray(np.log(1 + x**2))


def _compute_derivative(x: float | FloatArray) -> FloatArray:
    return np.asarray(2 * x / (1 + x**2))


def _compute_secant_slope(x: float | FloatArray, step: float) -> FloatArray:
    return (_f(x + step) - _f(x)) / step


@explore.add
def derivative_as_slope() -> Scene:
    """Plot a secant and a tangent of f(x) = log(1 + x²), and the slopes of both against x.

    Returns
    -------
    Scene
        Sliders: the secant's `step` Δ and the tangent point `x`.

    Examples
    --------
    >>> derivative_as_slope().update(step=0.01, x=1)
    '(f(x + Δ) − f(x)) / Δ = 1.000'
    """
    grid = np.linspace(-4.5, 4.5, 181)
    figure, (left_ax, right_ax) = create_figure(2, height=3.7)
    left_ax.plot(grid, _f(grid), color=FOREGROUND_COLOUR)
    left_ax.set(xlabel="x", ylabel="f(x) = log(1 + x²)", xlim=(-4.7, 4.7), ylim=(-0.6, 3.3))
    (tangent,) = left_ax.plot([], [], "--", color=OPTIMUM_COLOUR)
    (secant,) = left_ax.plot(
        [], [], "o-", color=ACTIVE_COLOUR, markevery=[1, 2], markeredgecolor=FOREGROUND_COLOUR
    )
    right_ax.plot(
        grid,
        _compute_derivative(grid),
        "--",
        color=OPTIMUM_COLOUR,
        label=format_message_inline("start_here.tangent"),
    )
    (secant_slope_curve,) = right_ax.plot(
        [], [], color=ACTIVE_COLOUR, label=format_message_inline("start_here.secant")
    )
    right_ax.set(
        xlabel="x", ylabel=format_message("start_here.slope"), xlim=(-4.7, 4.7), ylim=(-1.2, 1.2)
    )
    marker = create_marker(right_ax)
    add_legend_below(figure)

    def update(step: float, x: float) -> str:
        slope = _compute_secant_slope(x, step)
        x_offsets = np.array([-1.5, 0, step, step + 1.5])
        secant.set_data(x + x_offsets, _f(x) + slope * x_offsets)
        tangent.set_data(x + x_offsets, _f(x) + _compute_derivative(x) * x_offsets)
        secant_slope_curve.set_data(grid, _compute_secant_slope(grid, step))
        marker.set_data([x], [slope])
        return f"(f(x + Δ) − f(x)) / Δ = {format_signed(float(slope), 3)}"

    controls = {
        "step": Slider(
            format_message_inline("start_here.step"),
            [0.01, *create_range(0.05, 1.5, 0.05)],
            1.0,
            ".2f",
        ),
        "x": Slider(
            format_message_inline("start_here.point"), create_range(-3, 3, 0.1), -0.5, ".1f"
        ),
    }
    return Scene(
        figure,
        "start_here.slope_alt",
        controls,
        update,
        [tangent, secant, secant_slope_curve, marker],
    )
