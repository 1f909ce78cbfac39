"""Figures for homework 5."""

from collections.abc import Callable

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.content.assignments.hw5_regularization.formulas import compute_profile_loss
from course_utils.figures.artists import create_marker
from course_utils.figures.scene import Scene, Slider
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
from course_utils.maths.linear_model import fit
from course_utils.maths.logistic import logit, sigmoid
from course_utils.tables.datasets import load


def draw_penalized_losses(sliders: dict[str, Slider], n: int, ill: int, exposed: int) -> Scene:
    """Plot the loss of a separating feature under an L1 and an L2 penalty, with both minima.

    Parameters
    ----------
    sliders : dict of str to Slider
        The slider "strength".
    n, ill, exposed : int
        As in `compute_profile_loss`.

    Returns
    -------
    Scene

    Examples
    --------
    >>> draw_penalized_losses({}, n=100, ill=50, exposed=20).update(strength=0.2)
    'L1: w = 0.000     L2: w = 0.417'
    """
    weights = np.arange(-1000, 8001) / 1000  # the resolution of the readout
    loss = compute_profile_loss(weights, n, ill, exposed)
    penalties = {"L1": np.abs(weights), "L2": weights**2 / 2}
    subsample = slice(None, None, 20)  # includes w = 0, where L1 is not differentiable
    figure, (ax,) = create_figure(height=3.6)
    label = format_message_inline("hw5_regularization.unpenalised")
    ax.plot(weights[subsample], loss[subsample], "--", color=MUTED_COLOUR, label=label)
    ax.axvline(0, color=MUTED_COLOUR, linewidth=1)
    curves = [
        *ax.plot(
            [], [], color=ACTIVE_COLOUR, label=format_message_inline("hw5_regularization.with_l1")
        ),
        *ax.plot(
            [],
            [],
            color=COMPARISON_COLOUR,
            label=format_message_inline("hw5_regularization.with_l2"),
        ),
    ]
    markers = [create_marker(ax), create_marker(ax, COMPARISON_COLOUR)]
    ax.set(
        xlabel=format_message("common.weight"),
        ylabel=format_message("hw5_regularization.penalised_cost"),
    )
    ax.set(xlim=(-1, 7), ylim=(loss.min() - 0.02, loss[weights == 0][0] + 0.12))
    add_legend_below(figure)

    def update(strength: float) -> str:
        readout = []
        for (name, penalty), curve, marker in zip(penalties.items(), curves, markers, strict=True):
            penalized_loss = loss + strength * penalty
            min_index = penalized_loss.argmin()
            curve.set_data(weights[subsample], penalized_loss[subsample])
            marker.set_data([weights[min_index]], [penalized_loss[min_index]])
            readout.append(f"{name}: w = {weights[min_index]:z.3f}")
        return "     ".join(readout)

    return Scene(
        figure, "hw5_regularization.two_penalties_alt", sliders, update, [*curves, *markers]
    )


def draw_newton_iterates(
    newton_step: Callable[[FloatArray, FloatArray, FloatArray, float], FloatArray],
) -> Scene:
    """Plot Newton's iterates from zero on separated data, and the minimum that `fit` finds.

    Parameters
    ----------
    newton_step : callable
        The student's function of `(A, y, theta, l2)`.

    Returns
    -------
    Scene

    Examples
    --------
    >>> from course_utils.content.assignments.hw5_regularization import exercises
    >>> draw_newton_iterates(exercises.newton_step).update(l2=0.01)
    'w = 2.583     Δw = 0.000     b = -0.903'
    """
    patients = load("endometrial")
    x, y = patients.neovascularization.to_numpy(), patients.high_grade.to_numpy()
    A = np.column_stack([np.ones(len(x)), x])
    step_count = 14
    figure, (left_ax, right_ax) = create_figure(2, height=3.4)
    left_ax.set(ylabel=format_message("common.weight"), ylim=(-0.5, 17))
    right_ax.set(ylabel=format_message("common.intercept"), ylim=(-1.3, 0.1))
    iterate_lines, optimum_lines = [], []
    for ax in (right_ax, left_ax):  # in the order of theta
        ax.set(
            xlabel=format_message("hw5_regularization.step_number"), xlim=(-0.5, step_count + 0.5)
        )
        ax.set_xticks(range(0, step_count + 1, 2))
        optimum_lines += ax.plot([], [], "--", color=OPTIMUM_COLOUR)
        iterate_lines += ax.plot([], [], "o-", color=ACTIVE_COLOUR, markersize=4)
    iterate_lines[0].set_label(format_message_inline("hw5_regularization.your_steps"))
    optimum_lines[0].set_label(format_message_inline("hw5_regularization.minimum"))
    add_legend_below(figure, column_count=2)

    def update(l2: float) -> str:
        thetas = np.zeros((step_count + 1, 2))
        for step in range(step_count):
            thetas[step + 1] = newton_step(A.copy(), y.copy(), thetas[step].copy(), l2)
        optimum = [np.nan, np.nan]
        if l2 > 0:
            model = fit(x, y, l2)
            optimum = [model.intercept, model.weights[0]]
        for iterate_line, optimum_line, values, value in zip(
            iterate_lines, optimum_lines, thetas.T, optimum, strict=True
        ):
            iterate_line.set_data(np.arange(step_count + 1), values)
            optimum_line.set_data([-1, step_count + 1], [value, value])
        b, w = thetas[-1]
        return f"w = {w:z.3f}     Δw = {w - thetas[-2, 1]:z.3f}     b = {b:z.3f}"

    strengths = [0.0, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 1.0]
    controls = {
        "l2": Slider(format_message_inline("hw5_regularization.strength"), strengths, 0.01, "g")
    }
    return Scene(
        figure, "hw5_regularization.newton_alt", controls, update, [*optimum_lines, *iterate_lines]
    )


def draw_risk_interval(sliders: dict[str, Slider], score: float, variance: float) -> Scene:
    """Plot an interval of probabilities and the corresponding interval of scores.

    Parameters
    ----------
    sliders : dict of str to Slider
        The sliders "low" and "high".
    score, variance : float
        The estimated score and its variance.

    Returns
    -------
    Scene

    Examples
    --------
    >>> print(draw_risk_interval({}, score=1, variance=0.25).update(low=0.5, high=0.88))
    ẑ = 1.00     Var(ẑ) = 0.25     p̂ = 0.731
    p: [0.500, 0.880]     z: [0.00, 1.99]
    """
    score_limit = 5.5
    scores = np.linspace(-score_limit, score_limit, 200)
    estimate = float(sigmoid(score))
    figure, (ax,) = create_figure(height=3.8)
    ax.plot(scores, sigmoid(scores), color=FOREGROUND_COLOUR)
    ax.plot([-score_limit, score, score], [estimate, estimate, 0], ":", color=OPTIMUM_COLOUR)
    ax.plot(
        score,
        estimate,
        "o",
        color=OPTIMUM_COLOUR,
        label=format_message_inline("hw5_regularization.estimate"),
    )
    (guide_lines,) = ax.plot([], [], color=ACTIVE_COLOUR, linewidth=1.2)
    (interval_bars,) = ax.plot([], [], color=ACTIVE_COLOUR, linewidth=8, solid_capstyle="butt")
    interval_bars.set_label(format_message_inline("hw5_regularization.your_interval"))
    ax.set(xlabel=format_message("common.score"), ylabel=format_message("common.probability"))
    ax.set(xlim=(-score_limit, score_limit), ylim=(0, 1.02), xticks=range(-5, 6))
    add_legend_below(figure, column_count=2)

    def update(low: float, high: float) -> str:
        low_score, high_score = logit([low, high])
        guide_lines.set_data(
            [-score_limit, low_score, low_score, np.nan, -score_limit, high_score, high_score],
            [low, low, 0, np.nan, high, high, 0],
        )
        interval_bars.set_data(
            [-score_limit, -score_limit, np.nan, low_score, high_score], [low, high, np.nan, 0, 0]
        )
        return (
            f"ẑ = {score:.2f}     Var(ẑ) = {variance:.2f}     p̂ = {estimate:.3f}\n"
            f"p: [{low:.3f}, {high:.3f}]     z: [{low_score:z.2f}, {high_score:z.2f}]"
        )

    return Scene(
        figure, "hw5_regularization.two_scales_alt", sliders, update, [guide_lines, interval_bars]
    )
