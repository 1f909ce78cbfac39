"""Scenes of lecture 04: cross-entropy."""

import numpy as np
from matplotlib.ticker import NullLocator

from course_utils.figures.artists import create_marker
from course_utils.figures.gallery import explore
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
from course_utils.maths.formulas import expected_loss
from course_utils.maths.losses import cross_entropy

__all__ = ["entropy_and_divergence", "expected_loss_of_a_forecast", "loss_of_one_example"]

# The grid excludes 0 and 1 and is dense near both, where the logarithms are steep.
_LOWER_PROBABILITIES = np.geomspace(1e-5, 0.5, 150)
_PROBABILITIES = np.concatenate([_LOWER_PROBABILITIES, 1 - _LOWER_PROBABILITIES[::-1]])


def _compute_expected_absolute_error(q: float, p: float) -> float:
    """Compute the expected value of |y − p| when P(y = 1) = q."""
    return q * (1 - p) + (1 - q) * p


def _create_probability_sliders(still_p: float, still_q: float) -> dict[str, Slider]:
    """Create sliders `p` and `q` on [0.05, 0.95], where the loss is within the axis limits."""
    values = create_range(0.05, 0.95, 0.01)
    return {
        "p": Slider(
            format_message_inline("cross_entropy.stated"), values, 0.3, ".2f", still=still_p
        ),
        "q": Slider(format_message_inline("cross_entropy.true"), values, 0.7, ".2f", still=still_q),
    }


@explore.add
def loss_of_one_example() -> Scene:
    """Plot the loss −log p of a positive example, on a linear and a logarithmic p axis.

    Returns
    -------
    Scene
        Slider: the predicted probability `p`.

    Examples
    --------
    >>> loss_of_one_example().update(p=0.01)
    'y = 1      1 − p = 0.9900      −log p = 4.605'
    """
    figure, (left_ax, right_ax) = create_figure(2, height=3.8, sharey=True)
    initial_p = 0.1
    loss_curves = [ax.plot([], [], color=POSITIVE_COLOUR)[0] for ax in (left_ax, right_ax)]
    for ax in (left_ax, right_ax):
        (absolute_error_line,) = ax.plot(
            _PROBABILITIES, 1 - _PROBABILITIES, "--", color=COMPARISON_COLOUR, linewidth=1.5
        )
    loss_curves[1].set_label("y = 1:  −log p")
    absolute_error_line.set_label("1 − p:  " + format_message_inline("cross_entropy.miss"))
    (negative_class_curve,) = left_ax.plot(
        [], [], color=NEGATIVE_COLOUR, lw=1.2, label="y = 0:  −log(1 − p)"
    )
    left_ax.set(
        xlabel=format_message("cross_entropy.predicted"),
        ylabel=format_message("cross_entropy.loss"),
    )
    left_ax.set(xlim=(-0.03, 1.03), ylim=(-0.3, 10))
    right_ax.set(
        xlabel=format_message("cross_entropy.predicted_on_log_axis"),
        xscale="log",
        xlim=(4.5e-5, 1.3),
    )
    decades = [0.0001, 0.001, 0.01, 0.1, 1]
    right_ax.set_xticks(decades, [f"{decade:g}" for decade in decades])
    right_ax.xaxis.set_minor_locator(NullLocator())
    markers = [create_marker(left_ax), create_marker(right_ax)]
    add_legend_below(figure)

    def update(p: float) -> str:
        # Draw only the range up to the slider, so that the student can predict the remainder.
        visible_probabilities = np.geomspace(min(p, initial_p), 1, 150)
        for loss_curve in loss_curves:
            loss_curve.set_data(visible_probabilities, -np.log(visible_probabilities))
        negative_class_curve.set_data(1 - visible_probabilities, -np.log(visible_probabilities))
        loss = cross_entropy([1], p)
        for marker in markers:
            marker.set_data([p], [loss])
        return f"y = 1      1 − p = {1 - p:.4f}      −log p = {loss:.3f}"

    small_probabilities = [0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02]
    values = small_probabilities + create_range(0.05, 1, 0.05)
    slider = Slider(
        format_message_inline("cross_entropy.predicted"),
        values,
        initial_p,
        "g",
        still=small_probabilities[0],
    )
    animated_artists = [*loss_curves, negative_class_curve, *markers]
    return Scene(figure, "cross_entropy.one_example_alt", {"p": slider}, update, animated_artists)


@explore.add
def expected_loss_of_a_forecast() -> Scene:
    """Plot the expected cross-entropy and the expected absolute error of a forecast.

    Returns
    -------
    Scene
        Sliders: the predicted probability `p` and the true probability `q`.

    Examples
    --------
    >>> expected_loss_of_a_forecast().update(p=0.7, q=0.7)
    'H(q, p) = 0.6109      q(1 − p) + (1 − q)p = 0.420'
    """
    figure, (left_ax, right_ax) = create_figure(2, height=3.8)
    left_ax.set(title=format_message("cross_entropy.log_loss"), ylim=(0, 3))
    right_ax.set(title=format_message("cross_entropy.absolute_loss"), ylim=(0, 1))
    curves, markers, q_lines = [], [], []
    for ax in (left_ax, right_ax):
        ax.set(
            xlabel=format_message("cross_entropy.stated"),
            ylabel=format_message("cross_entropy.expected_loss"),
        )
        ax.set(xlim=(0, 1))
        curves += ax.plot([], [], color=FOREGROUND_COLOUR)
        q_lines.append(ax.axvline(0, color=OPTIMUM_COLOUR, linestyle="--", linewidth=1.2))
        markers.append(create_marker(ax))
    q_lines[0].set_label(format_message_inline("cross_entropy.true"))
    add_legend_below(figure)

    controls = _create_probability_sliders(still_p=0.95, still_q=0.7)

    def update(p: float, q: float) -> str:
        # Draw only the range up to the slider, so that the student can predict the remainder.
        max_visible_p = max(p, controls["p"].start) + 0.05
        clipped_loss = 4  # above the y limit; replaces the infinite loss at p = 0 and p = 1
        p_grid = np.array([0, *_PROBABILITIES, 1])
        losses = np.array([clipped_loss, *expected_loss(q, _PROBABILITIES), clipped_loss])
        curves[0].set_data(p_grid[p_grid <= max_visible_p], losses[p_grid <= max_visible_p])
        curves[1].set_data(
            [0, max_visible_p],
            [
                _compute_expected_absolute_error(q, 0),
                _compute_expected_absolute_error(q, max_visible_p),
            ],
        )
        markers[0].set_data([p], [expected_loss(q, p)])
        markers[1].set_data([p], [_compute_expected_absolute_error(q, p)])
        for q_line in q_lines:
            q_line.set_xdata([q, q])
        absolute_error_text = f"q(1 − p) + (1 − q)p = {_compute_expected_absolute_error(q, p):.3f}"
        return f"H(q, p) = {expected_loss(q, p):.4f}      {absolute_error_text}"

    animated_artists = [*curves, *q_lines, *markers]
    return Scene(figure, "cross_entropy.expected_loss_alt", controls, update, animated_artists)


@explore.add
def entropy_and_divergence() -> Scene:
    """Plot H(q, p) and H(p, q), each as the sum of an entropy and a KL divergence.

    Returns
    -------
    Scene
        Sliders: the predicted probability `p` and the true probability `q`.

    Examples
    --------
    >>> entropy_and_divergence().update(p=0.1, q=0.5)
    'KL(q ‖ p) = 0.511      KL(p ‖ q) = 0.368'
    """
    figure, (left_ax, right_ax) = create_figure(2, height=4, width_ratios=[1.7, 1], sharey=True)
    entropies = expected_loss(_PROBABILITIES, _PROBABILITIES)
    left_ax.fill_between(_PROBABILITIES, entropies, color=MUTED_COLOUR, alpha=0.4, linewidth=0)
    (cross_entropy_line,) = left_ax.plot(
        [], [], color=FOREGROUND_COLOUR, linewidth=1.5, label="H(q, p)"
    )
    (divergence_segment,) = left_ax.plot(
        [], [], color=ACTIVE_COLOUR, linewidth=5, solid_capstyle="butt"
    )
    (tangent_point,) = left_ax.plot([], [], "o", color=FOREGROUND_COLOUR, markersize=5)
    left_ax.set(
        xlabel=format_message("cross_entropy.true"),
        ylabel=format_message("cross_entropy.expected_loss"),
    )
    left_ax.set(xlim=(0, 1), ylim=(0, 3))
    bar_names = ["H(q, p)", "H(p, q)"]
    entropy_bars = right_ax.bar(
        bar_names,
        0,
        color=MUTED_COLOUR,
        alpha=0.4,
        label=format_message_inline("cross_entropy.entropy"),
    )
    divergence_bars = right_ax.bar(
        bar_names, 0, color=ACTIVE_COLOUR, label=format_message_inline("cross_entropy.divergence")
    )
    right_ax.grid(axis="x", visible=False)
    add_legend_below(figure)

    def update(p: float, q: float) -> str:
        for entropy_bar, divergence_bar, true_p, predicted_p in zip(
            entropy_bars, divergence_bars, [q, p], [p, q], strict=True
        ):
            entropy = float(expected_loss(true_p, true_p))
            entropy_bar.set_height(entropy)
            divergence_bar.set(
                y=entropy, height=float(expected_loss(true_p, predicted_p)) - entropy
            )
        cross_entropy_line.set_data([0, 1], [expected_loss(0, p), expected_loss(1, p)])
        divergence_segment.set_data([q, q], [expected_loss(q, q), expected_loss(q, p)])
        tangent_point.set_data([p], [expected_loss(p, p)])
        forward_kl, reverse_kl = (divergence_bar.get_height() for divergence_bar in divergence_bars)
        return f"KL(q ‖ p) = {forward_kl:.3f}      KL(p ‖ q) = {reverse_kl:.3f}"

    controls = _create_probability_sliders(still_p=0.05, still_q=0.5)
    animated_artists = [
        cross_entropy_line,
        divergence_segment,
        tangent_point,
        *entropy_bars,
        *divergence_bars,
    ]
    return Scene(figure, "cross_entropy.entropy_alt", controls, update, animated_artists)
