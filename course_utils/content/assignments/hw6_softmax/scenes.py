"""Figures for homework 6."""

from collections import Counter
from collections.abc import Callable
from functools import cache

import numpy as np
from matplotlib.patches import Polygon
from matplotlib.ticker import FormatStrFormatter, NullFormatter

from course_utils._utils.typing import FloatArray
from course_utils.content.assignments.hw6_softmax.formulas import (
    Indices,
    compute_penguin_scores,
    compute_tempered_loss,
    fit_penguin_model,
)
from course_utils.content.dataset_plots import SPECIES_COLOURS, SPECIES_STYLES
from course_utils.figures.artists import create_marker, set_bar_heights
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
from course_utils.maths.softmax import softmax
from course_utils.maths.words import tokenize_text
from course_utils.tables.datasets import load

NEXT_WORDS = ["good", "tasty", "sweet", "fresh"]


def draw_decision_regions(sliders: dict[str, Slider], bill: float, flipper: float) -> Scene:
    """Plot the decision regions with offsets on scores 1 and 2, and one penguin's probabilities.

    Parameters
    ----------
    sliders : dict of str to Slider
        The sliders "d1" and "d2".
    bill, flipper : float
        The penguin's lengths in millimetres.

    Returns
    -------
    Scene

    Examples
    --------
    >>> draw_decision_regions({}, bill=42, flipper=200).update(d1=0, d2=0)
    'p = (0.715, 0.103, 0.182)'
    """
    X, y, W, b = fit_penguin_model()
    figure, (left_ax, right_ax) = create_figure(2, height=3.7, width_ratios=[2, 1])
    regions, points = [], []
    for k, (name, (colour, marker)) in enumerate(SPECIES_STYLES.items()):
        regions.append(
            Polygon(np.zeros((3, 2)), facecolor=(colour, 0.15), edgecolor=FOREGROUND_COLOUR)
        )
        left_ax.add_patch(regions[-1])
        points += left_ax.plot(*X[y == k].T, marker, color=colour, markersize=2.5, label=name)
    label = format_message_inline("hw6_softmax.your_bird")
    points += left_ax.plot(
        bill, flipper, "*", color=FOREGROUND_COLOUR, markersize=15, mec="white", label=label
    )
    left_ax.set(
        xlabel=format_message("hw6_softmax.bill"), ylabel=format_message("hw6_softmax.flipper")
    )
    left_ax.set(xlim=(31, 60), ylim=(168, 234))
    bars = right_ax.bar(list(SPECIES_STYLES), 0, color=SPECIES_COLOURS)
    uniform_line = right_ax.axhline(1 / 3, color=FOREGROUND_COLOUR, linestyle="--", linewidth=1)
    right_ax.set(
        xlabel=format_message("hw6_softmax.species"),
        ylabel=format_message("common.probability"),
        ylim=(0, 1),
    )
    right_ax.grid(axis="x", visible=False)
    add_legend_below(figure, 4)
    # Along direction k, the other two scores stay equal and score k decreases by 500.
    boundary_directions = [
        np.linalg.solve(W[k] - np.delete(W, k, axis=0), [-500, -500]) for k in range(3)
    ]

    def update(d1: float, d2: float) -> str:
        offsets = np.array([0, d1, d2])
        intersection = np.linalg.solve(W[1:] - W[0], b[0] - (b + offsets)[1:])
        p = softmax(compute_penguin_scores(bill, flipper) + offsets)
        for k in range(3):
            regions[k].set_xy(
                intersection
                + np.array([[0, 0], boundary_directions[k - 1], boundary_directions[k - 2]])
            )
        set_bar_heights(bars, p)
        return f"p = ({p[0]:.3f}, {p[1]:.3f}, {p[2]:.3f})"

    alt_key = "hw6_softmax.meeting_alt"
    return Scene(
        figure,
        alt_key,
        sliders,
        update,
        animated_artists=[*regions, *bars],
        foreground_artists=[*points, uniform_line],
    )


def draw_temperature_scaling(
    sliders: dict[str, Slider], scores: list[float], counts: list[int]
) -> Scene:
    """Plot the predicted and observed distributions of the next word, and the loss against T.

    Parameters
    ----------
    sliders : dict of str to Slider
        The slider "T".
    scores : list of float
        The score of each of `NEXT_WORDS`.
    counts : list of int
        The observed count of each of `NEXT_WORDS`.

    Returns
    -------
    Scene

    Examples
    --------
    >>> sliders = {"T": Slider("T", [1, 2], 1)}
    >>> draw_temperature_scaling(sliders, [4, 2, 0, -2], [8, 4, 2, 1]).update(T=2)
    'J = 1.17352'
    """
    temperatures = np.array(sliders["T"].values)
    curve = compute_tempered_loss(scores, counts, temperatures)
    figure, (left_ax, right_ax) = create_figure(2, height=3.5)
    positions, frequencies = np.arange(len(counts)), np.divide(counts, sum(counts))
    left_ax.bar(
        positions - 0.2,
        frequencies,
        0.4,
        color=MUTED_COLOUR,
        label=format_message_inline("hw6_softmax.observed"),
    )
    bars = left_ax.bar(
        positions + 0.2,
        0,
        0.4,
        color=ACTIVE_COLOUR,
        label=format_message_inline("hw6_softmax.predicted"),
    )
    left_ax.set(
        xlabel=format_message("hw6_softmax.next_word"),
        ylabel=format_message("common.probability"),
        ylim=(0, 1),
    )
    left_ax.set_xticks(positions, NEXT_WORDS)
    left_ax.grid(axis="x", visible=False)
    right_ax.plot(temperatures, curve, color=FOREGROUND_COLOUR)
    right_ax.set(
        xlabel=format_message("hw6_softmax.temperature"),
        ylabel=format_message("common.cross_entropy"),
    )
    # Including the loss at T < 0.8 would make the minimum indistinguishable.
    y_max = float(compute_tempered_loss(scores, counts, 0.8))
    right_ax.set_ylim(curve.min() - 0.06 * (y_max - curve.min()), y_max)
    marker = create_marker(right_ax)
    marker.set(clip_on=False, in_layout=False)
    add_legend_below(figure, 2)

    def update(T: float) -> str:
        set_bar_heights(bars, softmax(np.array(scores) / T))
        loss = compute_tempered_loss(scores, counts, T)
        marker.set_data([T], [min(float(loss), y_max)])
        marker.set_marker("o" if loss <= y_max else "^")  # an arrowhead if out of range
        return f"J = {loss:.5f}"

    return Scene(
        figure, "hw6_softmax.temperature_alt", sliders, update, animated_artists=[*bars, marker]
    )


def draw_smoothed_loss(smoothed_loss: Callable[[FloatArray, Indices, float], float]) -> Scene:
    """Plot one example's loss against the true class's score, with the other two scores at 0.

    Parameters
    ----------
    smoothed_loss : callable
        The student's function of `(Z, y, eps)`.

    Returns
    -------
    Scene

    Examples
    --------
    >>> from course_utils.content.assignments.hw6_softmax import exercises
    >>> draw_smoothed_loss(exercises.smoothed_loss).update(eps=0.3)
    'z₀ = 2.1     p₀ = 0.80'
    """
    margins = np.array(create_range(0, 10, 0.1))

    @cache
    def compute_losses(eps: float) -> list[float]:
        return [smoothed_loss(np.array([[z, 0, 0]]), np.array([0]), eps) for z in margins]

    figure, (ax,) = create_figure(height=3.2)
    ax.plot(margins, compute_losses(0.0), color=MUTED_COLOUR, linestyle="--", label="ε = 0")
    (curve,) = ax.plot([], [], color=ACTIVE_COLOUR)
    ax.set(
        xlabel=format_message("hw6_softmax.lead"),
        ylabel=format_message("common.cross_entropy"),
        ylim=(-0.08, 2.1),
    )
    ax.legend(loc="upper left")
    marker = create_marker(ax, OPTIMUM_COLOUR)

    def update(eps: float) -> str:
        loss_values = compute_losses(eps)
        min_index = int(np.argmin(loss_values))
        curve.set_data(margins, loss_values)
        marker.set_data([margins[min_index]], [loss_values[min_index]])
        return (
            f"z₀ = {margins[min_index]:.1f}     p₀ = {softmax([margins[min_index], 0, 0])[0]:.2f}"
        )

    controls = {
        "eps": Slider(
            format_message_inline("hw6_softmax.eps"), create_range(0, 0.3, 0.03), 0.0, ".2f"
        )
    }
    return Scene(figure, "hw6_softmax.lead_alt", controls, update, animated_artists=[curve, marker])


def draw_smoothing_perplexity(pair_table: Callable[[Indices, int, float], FloatArray]) -> Scene:
    """Plot the training and validation perplexity of a bigram model against the pseudocount.

    Parameters
    ----------
    pair_table : callable
        The student's function of `(words, K, a)`.

    Returns
    -------
    Scene

    Examples
    --------
    >>> from course_utils.content.assignments.hw6_softmax import exercises
    >>> draw_smoothing_perplexity(exercises.pair_table).controls["a"].values[-1]
    30.0
    """
    text = tokenize_text(" ".join(load("reviews").text[:400]))
    train, validation = text[:2000], text[2000:4000]
    index_by_word = {word: k for k, (word, _) in enumerate(Counter(train).most_common(49))}
    K = len(index_by_word) + 1  # the last class is out-of-vocabulary
    sequences = [
        np.array([index_by_word.get(word, K - 1) for word in tokens])
        for tokens in (train, validation)
    ]
    pseudocounts = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0]
    tables = [np.asarray(pair_table(sequences[0].copy(), K, a)) for a in pseudocounts]
    with np.errstate(all="ignore"):  # an incorrect table may contain zeros
        curves = np.exp([[-np.log(P[w[:-1], w[1:]]).mean() for P in tables] for w in sequences])
    figure, (ax,) = create_figure(height=3.4)
    lines = [
        ax.plot(
            pseudocounts,
            curve,
            "o-",
            color=colour,
            markevery=[-1],
            label=format_message_inline(key),
        )[0]
        for curve, colour, key in [
            (curves[0], MUTED_COLOUR, "hw6_softmax.training"),
            (curves[1], FOREGROUND_COLOUR, "hw6_softmax.validation"),
        ]
    ]
    ax.set(
        xlabel=format_message("hw6_softmax.added"),
        ylabel=format_message("hw6_softmax.perplexity"),
        xscale="log",
    )
    ax.xaxis.set(major_formatter=FormatStrFormatter("%g"), minor_formatter=NullFormatter())
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())  # fix the limits to fit both full curves
    add_legend_below(figure, 2)

    def update(a: float) -> str:
        visible_count = pseudocounts.index(a) + 1
        for line, curve in zip(lines, curves, strict=True):
            line.set_data(pseudocounts[:visible_count], curve[:visible_count])
        return format_message_inline(
            "hw6_softmax.on_validation", value=curves[1, visible_count - 1]
        )

    slider = Slider(
        format_message_inline("hw6_softmax.added"),
        pseudocounts,
        pseudocounts[0],
        "g",
        still=pseudocounts[-1],
    )
    return Scene(figure, "hw6_softmax.smoothing_alt", {"a": slider}, update, animated_artists=lines)
