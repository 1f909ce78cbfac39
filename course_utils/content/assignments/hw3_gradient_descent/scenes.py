"""Figures for homework 3."""

from collections.abc import Callable
from functools import cache

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.content.assignments.hw3_gradient_descent.formulas import (
    SALINITY,
    compute_max_final_norm,
    compute_seed_gradient,
    load_scaled_flights,
    run_descents,
)
from course_utils.figures.artists import create_marker
from course_utils.figures.contours import draw_loss_contours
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
from course_utils.maths.descent import gradient_descent
from course_utils.maths.logistic import sigmoid
from course_utils.maths.losses import cross_entropy_from_logits


def draw_seed_gradient(
    sliders: dict[str, Slider], sown: int, sprouted: list[int], *, tolerance: float
) -> Scene:
    """Plot the germination model with its residuals, and the gradient; J itself is not shown.

    Parameters
    ----------
    sliders : dict of str to Slider
        The sliders "w" and "b".
    sown : int
        The number of seeds in each group.
    sprouted : list of int
        The number of germinated seeds for each value of `SALINITY`.
    tolerance : float
        The half-width of the band in which a derivative counts as zero.

    Returns
    -------
    Scene

    Examples
    --------
    >>> draw_seed_gradient({}, 10, [9, 8, 6, 4, 3], tolerance=0.01).update(w=0, b=0)
    '∂J/∂w = 0.320     ∂J/∂b = −0.100'
    """
    proportions, grid = np.divide(sprouted, sown), np.linspace(-2.3, 2.3, 80)
    figure, (left_ax, right_ax) = create_figure(2, height=3.6, width_ratios=[3, 2])
    points = left_ax.plot(
        SALINITY,
        proportions,
        "s",
        color=FOREGROUND_COLOUR,
        label=format_message("hw3_gradient_descent.observed"),
    )
    (curve,) = left_ax.plot(
        [], [], color=ACTIVE_COLOUR, label=format_message("hw3_gradient_descent.model")
    )
    residual_lines = left_ax.vlines([], [], [], color=MUTED_COLOUR, linewidth=1.5)
    left_ax.set(
        xlabel=format_message("hw3_gradient_descent.salt"), xlim=(-2.3, 2.3), xticks=SALINITY
    )
    left_ax.set(ylabel=format_message("hw3_gradient_descent.sprouted_share"), ylim=(-0.05, 1.05))
    right_ax.axhspan(-tolerance, tolerance, color=OPTIMUM_COLOUR, alpha=0.25, linewidth=0)
    bars = right_ax.bar(["∂J/∂w", "∂J/∂b"], [0, 0], width=0.5, color=ACTIVE_COLOUR)
    # On a linear scale the tolerance band would be too narrow to see.
    right_ax.set_yscale("symlog", linthresh=tolerance, linscale=0.5)
    ticks = [-1, -0.1, -tolerance, 0, tolerance, 0.1, 1]
    right_ax.set_yticks(ticks, [use_unicode_minus(f"{tick:g}") for tick in ticks])
    right_ax.set(ylabel=format_message("hw3_gradient_descent.slope"), ylim=(-1.2, 1.2))
    add_legend_below(figure)

    def update(w: float, b: float) -> str:
        gradient = compute_seed_gradient(sown, sprouted, w, b)
        curve.set_data(grid, sigmoid(w * grid + b))
        segments = zip(SALINITY, proportions, sigmoid(w * SALINITY + b), strict=True)
        residual_lines.set_segments([[(x, proportion), (x, p)] for x, proportion, p in segments])
        for bar, derivative in zip(bars, gradient, strict=True):
            bar.set_height(derivative)
        return (
            f"∂J/∂w = {format_signed(gradient[0], 3)}     ∂J/∂b = {format_signed(gradient[1], 3)}"
        )

    animated_artists = [residual_lines, curve, *bars]
    return Scene(
        figure,
        "hw3_gradient_descent.seeds_alt",
        sliders,
        update,
        animated_artists,
        foreground_artists=points,
    )


def draw_rate_convergence(
    sliders: dict[str, Slider],
    centre: int,
    unit: float,
    *,
    first_checked_step: int,
    step_count: int,
    tolerance: float,
) -> Scene:
    """Plot the trajectory at one learning rate, and the gradient norm at each step.

    Parameters
    ----------
    sliders : dict of str to Slider
        The slider "rate".
    centre : int
        As in `load_scaled_flights`.
    unit : float
        As in `load_scaled_flights`.
    first_checked_step, step_count : int
        The first and the last step at which the norm is compared with `tolerance`.
    tolerance : float
        The upper bound on the gradient norm of a converged run.

    Returns
    -------
    Scene

    Examples
    --------
    >>> sliders = {"rate": Slider("rate", [0.1, 14.0], 0.1)}
    >>> criterion = {"first_checked_step": 80, "step_count": 100, "tolerance": 0.001}
    >>> draw_rate_convergence(sliders, 70, 5, **criterion).update(rate=14.0)
    'max ‖∇J‖ ≫ 0.001     ✗'
    """
    figure, (left_ax, right_ax) = create_figure(2, height=3.7)
    draw_loss_contours(left_ax, *load_scaled_flights(centre, unit), (-7, 2), (-6.5, 3.5))
    (trajectory_line,) = left_ax.plot(
        [], [], ".-", color=ACTIVE_COLOUR, linewidth=0.8, markersize=4
    )
    label = format_message_inline("hw3_gradient_descent.tolerance")
    right_ax.axhline(tolerance, color=OPTIMUM_COLOUR, linestyle="--", linewidth=1.5, label=label)
    right_ax.axvspan(first_checked_step, step_count, color=MUTED_COLOUR, alpha=0.15, linewidth=0)
    right_ax.set(xlabel=format_message("hw3_gradient_descent.step"), xlim=(0, step_count))
    right_ax.set(
        ylabel=format_message("hw3_gradient_descent.gradient_length"), yscale="log", ylim=(5e-7, 3)
    )
    (curve,) = right_ax.plot([], [], color=ACTIVE_COLOUR, linewidth=1.5)
    marker = create_marker(left_ax)
    add_legend_below(figure)
    rates = list(sliders["rate"].values)
    trajectories, norms_by_rate = run_descents(centre, unit, rates, step_count)

    def update(rate: float) -> str:
        points = trajectories[:, rates.index(rate)]
        # The lower bound hides rounding noise.
        norms = np.maximum(norms_by_rate[:, rates.index(rate)], 1e-6)
        trajectory_line.set_data(*points.T)
        curve.set_data(range(step_count + 1), norms)
        marker.set_data(*points[-1:].T)
        max_norm = compute_max_final_norm(norms, first_checked_step)
        # An oscillating run may be chaotic, so its digits depend on the machine.
        norm_text = f"≫ {tolerance}" if max_norm > 0.01 else f"= {max_norm:.6f}"
        norm_text = "< 0.000001" if max_norm == 1e-6 else norm_text
        return f"max ‖∇J‖ {norm_text}     {'✓' if max_norm < tolerance else '✗'}"

    return Scene(
        figure, "hw3_gradient_descent.rates_alt", sliders, update, [trajectory_line, curve, marker]
    )


def draw_momentum_descent(momentum_descent: Callable[..., tuple[FloatArray, float]]) -> Scene:
    """Compare momentum with plain gradient descent at equal rates, on an ill-conditioned loss.

    Parameters
    ----------
    momentum_descent : callable
        The student's function of `(X, y, w, b, rate, beta, steps)`.

    Returns
    -------
    Scene

    Examples
    --------
    >>> from course_utils.content.assignments.hw3_gradient_descent import exercises
    >>> draw_momentum_descent(exercises.momentum_descent).update(beta=0.8)
    'J₄₀ = 0.4418      min J = 0.4416'
    """
    (x, y), step_count = load_scaled_flights(50, 10), 40
    figure, (left_ax, right_ax) = create_figure(2, height=3.7)
    min_loss = draw_loss_contours(left_ax, x, y, (-8, 0.4), (-0.8, 12))
    baseline_run = gradient_descent(x, y, learning_rate=1, steps=step_count)
    left_ax.plot(
        baseline_run.weights, baseline_run.intercepts, color=COMPARISON_COLOUR, linewidth=5
    )
    right_ax.plot(
        baseline_run.losses,
        color=COMPARISON_COLOUR,
        label=format_message("hw3_gradient_descent.plain_descent"),
    )
    right_ax.axhline(min_loss, color=OPTIMUM_COLOUR, linestyle="--", linewidth=1.5)
    right_ax.set(
        xlabel=format_message("hw3_gradient_descent.step"),
        ylabel=format_message("common.cross_entropy"),
    )
    right_ax.set(xlim=(0, step_count), ylim=(0.42, 0.76))
    (trajectory_line,) = left_ax.plot(
        [], [], ".-", color=ACTIVE_COLOUR, linewidth=1.2, markersize=4
    )
    (curve,) = right_ax.plot(
        [], [], color=ACTIVE_COLOUR, label=format_message("hw3_gradient_descent.your_descent")
    )
    marker = create_marker(left_ax)
    add_legend_below(figure)

    @cache
    def compute_trajectory(beta: float) -> FloatArray:
        # `momentum_descent` returns only the last iterate, so each iterate needs its own call.
        runs = (
            momentum_descent(x[:, None].copy(), y.copy(), np.zeros(1), 0.0, 1.0, beta, steps)
            for steps in range(1, step_count + 1)
        )
        return np.array([[0, 0], *(np.append(w, b) for w, b in runs)])

    def update(beta: float) -> str:
        losses = [cross_entropy_from_logits(y, w * x + b) for w, b in compute_trajectory(beta)]
        trajectory_line.set_data(*compute_trajectory(beta).T)
        marker.set_data(*compute_trajectory(beta)[-1:].T)
        curve.set_data(range(step_count + 1), losses)
        return f"J₄₀ = {losses[-1]:.4f}      min J = {min_loss:.4f}"

    label = format_message_inline("hw3_gradient_descent.momentum")
    controls = {"beta": Slider(label, create_range(0, 1, 0.05), 0.3, ".2f")}
    return Scene(
        figure,
        "hw3_gradient_descent.momentum_alt",
        controls,
        update,
        [trajectory_line, marker, curve],
    )
