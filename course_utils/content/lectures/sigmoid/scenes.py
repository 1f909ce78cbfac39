"""Scenes of lecture 05: odds and the sigmoid."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.figures.artists import create_marker, draw_class_points, stack_duplicate_points
from course_utils.figures.gallery import explore, show
from course_utils.figures.number_format import format_signed, use_unicode_minus
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    COMPARISON_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    NEGATIVE_COLOUR,
    POSITIVE_COLOUR,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.logistic import logit, sigmoid
from course_utils.maths.validation import validate_single_feature_and_labels

__all__ = [
    "line_through_flights",
    "sigmoid_of_a_line",
    "slope_of_the_sigmoid",
    "three_scales_of_chance",
]

_GRID = np.linspace(-6, 6, 241)
# Tick values of the probability, odds and log-odds scales.
_SCALE_TICKS: list[list[float]] = [
    create_range(0, 1, 0.25),
    [0, 1, 5, 10, 15, 20],
    create_range(-3, 3, 1),
]
_SCALE_HEIGHTS = [2, 1, 0]


@show.add
def line_through_flights(temperature: ArrayLike, y: ArrayLike) -> Scene:
    """Plot the least-squares line through the labels, and shade the values outside [0, 1].

    Parameters
    ----------
    temperature : array-like of shape (n_samples,)
        Launch temperatures in °F.
    y : array-like of shape (n_samples,)
        Labels: 1 for O-ring damage, otherwise 0.

    Returns
    -------
    Scene
        A static scene, with the line's value annotated at 31 °F and 81 °F.

    Raises
    ------
    ValueError
        If a label is not 0 or 1, or the arrays differ in length.

    Examples
    --------
    >>> scene = line_through_flights([50, 60, 70, 80], [1, 1, 0, 0])
    >>> [text.get_text() for text in scene.figure.axes[0].texts]
    ['31 °F: 1.86', '81 °F: −0.14']
    """
    temperature, y = validate_single_feature_and_labels(temperature, y)
    x_limits = np.array([28, 86])
    linear_fit = np.poly1d(np.polyfit(temperature, y, 1))

    figure, (ax,) = create_figure(height=3.8)
    # A negative spacing keeps duplicate points out of the shaded regions.
    heights = stack_duplicate_points(temperature, y, spacing=-0.09)
    draw_class_points(ax, temperature, heights, y, ("common.undamaged", "common.damaged"))
    for degrees, offset in [(31, (8, 3)), (81, (-80, -14))]:
        point = (degrees, linear_fit(degrees))
        ax.plot(*point, "D", color=COMPARISON_COLOUR, markersize=5)
        text = use_unicode_minus(f"{degrees} °F: {linear_fit(degrees):.2f}")
        ax.annotate(text, point, offset, textcoords="offset points")
    ax.plot(
        x_limits,
        linear_fit(x_limits),
        color=COMPARISON_COLOUR,
        label=format_message_inline("sigmoid.line"),
    )
    ax.axhspan(
        1,
        2,
        color=MUTED_COLOUR,
        alpha=0.18,
        lw=0,
        label=format_message_inline("sigmoid.impossible"),
    )
    ax.axhspan(-0.5, 0, color=MUTED_COLOUR, alpha=0.18, lw=0)
    ax.set(
        xlim=x_limits,
        ylim=(-0.5, 2),
        yticks=create_range(-0.5, 2, 0.5),
        ylabel=format_message("sigmoid.line_value"),
    )
    ax.set(xlabel=format_message("common.temperature"))
    add_legend_below(figure, column_count=4)
    return Scene(figure, "sigmoid.line_alt")


def _convert_to_scales(p: float) -> FloatArray:
    """Return the probability `p`, its odds and its log-odds."""
    return np.array([p, p / (1 - p), logit(p)])


def _normalize_to_scale(value: float, ticks: list[float]) -> float:
    """Map `value` linearly so that `ticks[0]` is 0 and `ticks[-1]` is 1."""
    return (value - ticks[0]) / (ticks[-1] - ticks[0])


def _compute_scale_positions(p: float) -> list[float]:
    """Return the horizontal coordinate of `p` on each of the three scales."""
    return [
        _normalize_to_scale(*pair) for pair in zip(_convert_to_scales(p), _SCALE_TICKS, strict=True)
    ]


def _draw_scales(ax: Axes) -> None:
    for height, ticks in zip(_SCALE_HEIGHTS, _SCALE_TICKS, strict=True):
        positions = [_normalize_to_scale(tick, ticks) for tick in ticks]
        ax.plot(positions, [height] * len(ticks), "|-", color=FOREGROUND_COLOUR, linewidth=1)
        # Offset the tick labels so that they do not overlap the lines between the scales.
        label_height = height + (0.22 if height == max(_SCALE_HEIGHTS) else -0.25)
        for position, tick in zip(positions, ticks, strict=True):
            ax.text(
                position, label_height, use_unicode_minus(f"{tick:g}"), ha="center", va="center"
            )
    scale_names = [
        format_message("common.probability"),
        format_message("sigmoid.odds"),
        format_message("sigmoid.log_odds"),
    ]
    ax.set_yticks(_SCALE_HEIGHTS, scale_names, color=FOREGROUND_COLOUR)
    ax.set(xticks=[], xlim=(-0.03, 1.03), ylim=(-0.4, 2.4), frame_on=False)
    ax.tick_params(left=False)
    ax.grid(visible=False)


@explore.add
def three_scales_of_chance() -> Scene:
    """Plot an event and its complement on the probability, odds and log-odds scales.

    Returns
    -------
    Scene
        Slider: the event's probability `p`.

    Examples
    --------
    >>> three_scales_of_chance().update(p=0.75)
    '0.75 / 0.25 = 3      log 3 = 1.10'
    """
    figure, (ax,) = create_figure(height=3)
    _draw_scales(ax)
    ax.plot(
        _compute_scale_positions(0.5),
        _SCALE_HEIGHTS,
        "--",
        color=MUTED_COLOUR,
        linewidth=1,
        label="p = 0.5",
    )
    (event_line,) = ax.plot(
        [], [], "^-", color=POSITIVE_COLOUR, label=format_message_inline("common.damaged")
    )
    (complement_line,) = ax.plot(
        [], [], "o-", color=NEGATIVE_COLOUR, label=format_message_inline("common.undamaged")
    )
    for line in (event_line, complement_line):
        line.set(linewidth=1, markersize=9, markeredgecolor="white")
    add_legend_below(figure)

    def update(p: float) -> str:
        event_line.set_data(_compute_scale_positions(p), _SCALE_HEIGHTS)
        complement_line.set_data(_compute_scale_positions(1 - p), _SCALE_HEIGHTS)
        _, odds, log_odds = _convert_to_scales(p)
        return (
            f"{p:.2f} / {1 - p:.2f} = {odds:.3g}      log {odds:.3g} = {format_signed(log_odds, 2)}"
        )

    controls = {
        "p": Slider(
            format_message_inline("sigmoid.probability"), create_range(0.05, 0.95, 0.01), 0.6, ".2f"
        )
    }
    return Scene(
        figure,
        "sigmoid.scales_alt",
        controls,
        update,
        animated_artists=[complement_line, event_line],
    )


@explore.add
def sigmoid_of_a_line() -> Scene:
    """Plot the score z = wx + b and p = σ(z), with markers at z = 0 and p = 0.5.

    Returns
    -------
    Scene
        Sliders: the intercept `b` and the weight `w`.

    Examples
    --------
    >>> sigmoid_of_a_line().update(b=3, w=2)
    '−b / w = −1.50'
    """
    figure, (left_ax, right_ax) = create_figure(2)
    for ax, initial_curve, threshold in [(left_ax, _GRID, 0), (right_ax, sigmoid(_GRID), 0.5)]:
        ax.plot(_GRID, initial_curve, ":", color=MUTED_COLOUR, linewidth=1.5)
        ax.axhline(threshold, color=FOREGROUND_COLOUR, linewidth=0.8)
        ax.set(xlabel=format_message("sigmoid.feature"), xlim=(-6, 6))
    left_ax.set(ylabel=format_message("common.score"), ylim=(-8, 8), title="z = wx + b")
    right_ax.set(ylabel=format_message("sigmoid.probability"), ylim=(-0.04, 1.04), title="p = σ(z)")
    right_ax.set_yticks(create_range(0, 1, 0.25))
    (line,) = left_ax.plot([], [], color=ACTIVE_COLOUR, linewidth=2.5)
    (curve,) = right_ax.plot([], [], color=ACTIVE_COLOUR, linewidth=2.5)
    score_marker, probability_marker = create_marker(left_ax), create_marker(right_ax)

    def update(b: float, w: float) -> str:
        line.set_data(_GRID, w * _GRID + b)
        curve.set_data(_GRID, sigmoid(w * _GRID + b))
        boundary_x = [-b / w] if w else []  # for w = 0, z = 0 has no unique solution
        score_marker.set_data(boundary_x, [0] * len(boundary_x))
        probability_marker.set_data(boundary_x, [0.5] * len(boundary_x))
        return f"−b / w = {format_signed(-b / w, 2)}" if w else f"p = σ(b) = {sigmoid(b):.2f}"

    controls = {
        "b": Slider(
            format_message_inline("common.intercept"), create_range(-5, 5, 0.25), 0.0, ".2f"
        ),
        "w": Slider(format_message_inline("common.weight"), create_range(-5, 5, 0.25), 1.0, ".2f"),
    }
    return Scene(
        figure,
        "sigmoid.curve_alt",
        controls,
        update,
        [line, curve, score_marker, probability_marker],
    )


@explore.add
def slope_of_the_sigmoid() -> Scene:
    """Plot a tangent to the sigmoid, and the factors p and 1 − p of its slope.

    Returns
    -------
    Scene
        Slider: the score `z` at the tangent point.

    Examples
    --------
    >>> slope_of_the_sigmoid().update(z=0)
    'σ′(0.0) = 0.5000 × 0.5000 = 0.2500'
    """
    figure, (ax,) = create_figure(height=3.2)
    ax.plot(_GRID, sigmoid(_GRID), color=FOREGROUND_COLOUR)
    ax.set(xlabel=format_message("common.score"), ylabel=format_message("sigmoid.probability"))
    ax.set(xlim=(-6.3, 6.3), ylim=(-0.05, 1.05), yticks=create_range(0, 1, 0.25))
    (p_segment,) = ax.plot(
        [], [], color=POSITIVE_COLOUR, linewidth=4, solid_capstyle="butt", label="p"
    )
    (complement_segment,) = ax.plot(
        [], [], color=NEGATIVE_COLOUR, linewidth=4, solid_capstyle="butt", label="1 − p"
    )
    (tangent,) = ax.plot(
        [], [], color=ACTIVE_COLOUR, label=format_message_inline("sigmoid.tangent")
    )
    marker = create_marker(ax)
    add_legend_below(figure)
    z_offsets = np.array([-1.8, 1.8])

    def update(z: float) -> str:
        p = float(sigmoid(z))
        slope = p * (1 - p)
        p_segment.set_data([z, z], [0, p])
        complement_segment.set_data([z, z], [p, 1])
        tangent.set_data(z + z_offsets, p + slope * z_offsets)
        marker.set_data([z], [p])
        return f"σ′({format_signed(z, 1)}) = {p:.4f} × {1 - p:.4f} = {slope:.4f}"

    controls = {
        "z": Slider(format_message_inline("common.score"), create_range(-6, 6, 0.1), -2.0, ".1f")
    }
    return Scene(
        figure,
        "sigmoid.slope_alt",
        controls,
        update,
        [p_segment, complement_segment, tangent, marker],
    )
