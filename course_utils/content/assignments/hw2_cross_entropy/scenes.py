"""Figures for homework 2."""

from collections.abc import Callable

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.content.assignments.hw2_cross_entropy.formulas import (
    compute_curve_loss,
    fit_curve,
)
from course_utils.figures.artists import create_marker, draw_class_points
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    OPTIMUM_COLOUR,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.logistic import sigmoid
from course_utils.tables.datasets import load


def draw_curve_fit(sliders: dict[str, Slider], x: FloatArray, y: FloatArray) -> Scene:
    """Plot an adjustable sigmoid over the data, and report its loss and the minimum loss.

    Parameters
    ----------
    sliders : dict of str to Slider
        The sliders "w" and "m".
    x, y : ndarray of shape (n_samples,)
        Hours of study, and labels (1 is a pass).

    Returns
    -------
    Scene

    Examples
    --------
    >>> scene = draw_curve_fit({}, np.array([1.0, 2, 3, 4]), np.array([0.0, 1, 0, 1]))
    >>> scene.update(w=2, m=2.5)
    'J = 0.6809     J* = 0.5869     J / J* = 1.160'
    """
    min_loss = compute_curve_loss(x, y, *fit_curve(x, y))
    hours = np.linspace(0, 10, 200)
    figure, (ax,) = create_figure(height=3.6)
    label_keys = ("hw2_cross_entropy.failed", "hw2_cross_entropy.passed")
    points = draw_class_points(ax, x, y, y, label_keys, marker_size=5.5)
    ax.set(
        xlabel=format_message("hw2_cross_entropy.hours"),
        ylabel=format_message("hw2_cross_entropy.pass_probability"),
    )
    ax.set(xlim=(-0.2, 10.2), ylim=(-0.1, 1.1), yticks=[0, 0.25, 0.5, 0.75, 1])
    (residual_lines,) = ax.plot([], [], color=MUTED_COLOUR, linewidth=0.6)
    (curve,) = ax.plot([], [], color=ACTIVE_COLOUR)
    midpoint_marker = create_marker(ax)
    add_legend_below(figure)

    def update(w: float, m: float) -> str:
        segment_endpoints = np.column_stack([y, sigmoid(w * (x - m)), np.full(len(x), np.nan)])
        residual_lines.set_data(
            np.repeat(x, 3), segment_endpoints.ravel()
        )  # NaN separates the segments
        curve.set_data(hours, sigmoid(w * (hours - m)))
        midpoint_marker.set_data([m], [0.5])
        loss = compute_curve_loss(x, y, w, m)
        return f"J = {loss:.4f}     J* = {min_loss:.4f}     J / J* = {loss / min_loss:.3f}"

    animated_artists = [residual_lines, curve, midpoint_marker]
    return Scene(
        figure,
        "hw2_cross_entropy.exam_alt",
        sliders,
        update,
        animated_artists,
        foreground_artists=points,
    )


def draw_score_shift(sliders: dict[str, Slider], z: FloatArray, share: float) -> Scene:
    """Plot the scores `z + d` on the sigmoid, and the mean of their probabilities.

    Parameters
    ----------
    sliders : dict of str to Slider
        The slider "d".
    z : ndarray of shape (n_samples,)
        The scores before the shift.
    share : float
        The target for the mean probability.

    Returns
    -------
    Scene

    Examples
    --------
    >>> sliders = {"d": Slider("d", [0, 1], 0)}
    >>> draw_score_shift(sliders, np.array([-2.0, 0]), share=0.5).update(d=1)
    'Σ σ(z + d) / n = 0.500     share = 0.500'
    """
    shifts = sliders["d"].values
    scores = np.linspace(z.min() + shifts[0] - 0.3, z.max() + shifts[-1] + 0.3, 200)
    figure, (ax,) = create_figure(height=3.6)
    ax.plot(scores, sigmoid(scores), color=FOREGROUND_COLOUR, linewidth=1.2)
    patient_markers = create_marker(ax)
    patient_markers.set(markersize=6, label=format_message("hw2_cross_entropy.patients"))
    mean_line = ax.axhline(
        0, color=ACTIVE_COLOUR, label=format_message("hw2_cross_entropy.mean_probability")
    )
    target_line = ax.axhline(
        share,
        color=OPTIMUM_COLOUR,
        linestyle="--",
        label=format_message("hw2_cross_entropy.target"),
    )
    ax.set(xlabel="z + d", ylabel=format_message("common.probability"), ylim=(-0.04, 1.04))
    add_legend_below(figure)

    def update(d: float) -> str:
        p = sigmoid(z + d)
        patient_markers.set_data(z + d, p)
        mean_line.set_ydata([p.mean(), p.mean()])
        return f"Σ σ(z + d) / n = {p.mean():.3f}     share = {share:.3f}"

    animated_artists = [mean_line, patient_markers]
    return Scene(
        figure,
        "hw2_cross_entropy.shift_alt",
        sliders,
        update,
        animated_artists,
        foreground_artists=[target_line],
    )


def draw_weighted_loss(weighted_loss: Callable[..., float]) -> Scene:
    """Plot the loss of a constant prediction p, with weight c on the positive examples.

    Parameters
    ----------
    weighted_loss : callable
        The student's function of `(y, p, c)`.

    Returns
    -------
    Scene

    Examples
    --------
    >>> from course_utils.content.assignments.hw2_cross_entropy import exercises
    >>> draw_weighted_loss(exercises.weighted_loss).update(c=2, p=0.5)
    'J = 0.6931'
    """
    y = load("diabetes").diabetes.to_numpy()
    positive_count, negative_count = y.sum(), len(y) - y.sum()
    probabilities = create_range(0.01, 0.99, 0.01)
    figure, (ax,) = create_figure(height=3.4)
    ax.axvline(
        y.mean(),
        color=OPTIMUM_COLOUR,
        linestyle="--",
        label=format_message("hw2_cross_entropy.true_share"),
    )
    ax.set(
        xlabel=format_message("hw2_cross_entropy.constant"),
        ylabel=format_message("hw2_cross_entropy.weighted"),
    )
    ax.set(xlim=(0, 1), ylim=(0, 2.1))
    ax.legend(loc="lower right")
    (curve,) = ax.plot([], [], color=FOREGROUND_COLOUR)
    marker = create_marker(ax)

    def compute_loss(c: float, p: float) -> float:
        # One example per class, weighted by its count, keeps a loop-based answer fast.
        weights = np.array([c * positive_count, negative_count])
        return float(np.squeeze(weighted_loss(np.array([1, 0]), np.full(2, p), weights)))

    def update(c: float, p: float) -> str:
        curve.set_data(
            probabilities, [compute_loss(c, probability) for probability in probabilities]
        )
        marker.set_data([p], [compute_loss(c, p)])
        return f"J = {compute_loss(c, p):.4f}"

    controls = {
        "c": Slider(
            format_message_inline("hw2_cross_entropy.positive_weight"),
            create_range(1, 12, 0.2),
            1.0,
            ".1f",
        ),
        "p": Slider(
            format_message_inline("hw2_cross_entropy.constant"),
            create_range(0.1, 0.9, 0.01),
            0.5,
            ".2f",
        ),
    }
    return Scene(
        figure, "hw2_cross_entropy.weighted_alt", controls, update, animated_artists=[curve, marker]
    )
