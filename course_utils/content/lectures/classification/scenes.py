"""Scenes of lecture 01: classes and estimates of their probabilities."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from numpy.typing import ArrayLike, NDArray

from course_utils._utils.typing import FloatArray
from course_utils.content.dataset_plots import (
    SPECIES_COLOURS,
    SPECIES_STYLES,
    draw_flight_points,
    draw_patient_points,
)
from course_utils.figures.artists import create_marker, set_bar_heights
from course_utils.figures.gallery import explore, show
from course_utils.figures.scene import Scene, Slider, create_range
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    POSITIVE_COLOUR,
    add_legend_below,
    create_figure,
)
from course_utils.language import format_message, format_message_inline
from course_utils.maths.validation import (
    require_same_length,
    validate_features,
    validate_single_feature_and_labels,
)

__all__ = ["diabetes_by_glucose_band", "share_in_a_window", "vote_of_neighbours"]


def _compute_window_proportions(
    x: FloatArray, y: FloatArray, centres: FloatArray, width: float
) -> FloatArray:
    """Return the mean of `y` within `width / 2` of each centre, or NaN (not drawn) if empty."""
    window_mask = np.abs(x - centres[:, None]) <= width / 2
    with np.errstate(invalid="ignore"):
        return np.asarray(window_mask @ y / window_mask.sum(axis=1))


@explore.add
def share_in_a_window(temperature: ArrayLike, y: ArrayLike) -> Scene:
    """Plot the proportion of damaged flights within a sliding temperature window.

    Parameters
    ----------
    temperature : array-like of shape (n_samples,)
        Launch temperatures in °F.
    y : array-like of shape (n_samples,)
        Labels: 1 for O-ring damage, otherwise 0.

    Returns
    -------
    Scene
        Sliders: the window's `centre` and `width`, in °F.

    Raises
    ------
    ValueError
        If a label is not 0 or 1, or the arrays differ in length.

    Examples
    --------
    >>> scene = share_in_a_window([53, 66, 70, 75], [1, 0, 1, 0])
    >>> scene.update(centre=70, width=10)
    'p(70) ≈ 1/3 = 0.33'
    """
    temperature, y = validate_single_feature_and_labels(temperature, y)
    centres = np.array(create_range(28, 88, 1))
    figure, (ax,) = create_figure(height=3.7)
    points = draw_flight_points(ax, temperature, y)
    ax.set_xlim(28, 88)
    window = ax.axvspan(0, 0, color=ACTIVE_COLOUR, alpha=0.15, linewidth=0)
    (proportion_curve,) = ax.plot(
        [], [], color=ACTIVE_COLOUR, label=format_message_inline("classification.share_in_window")
    )
    marker = create_marker(ax)
    add_legend_below(figure)

    def update(centre: float, width: float) -> str:
        window.set(x=centre - width / 2, width=width)
        # Omit temperatures below `centre`, so that the student can predict that range.
        visible_centres = centres[centres >= centre]
        proportion_curve.set_data(
            visible_centres, _compute_window_proportions(temperature, y, visible_centres, width)
        )
        marker.set_data(
            [centre], _compute_window_proportions(temperature, y, np.array([centre]), width)
        )
        window_labels = y[np.abs(temperature - centre) <= width / 2]
        proportion_text = f"{window_labels.mean():.2f}" if len(window_labels) else "?"
        return (
            f"p({centre:.0f}) ≈ {window_labels.sum():.0f}/{len(window_labels)} = {proportion_text}"
        )

    controls = {
        "centre": Slider(
            format_message_inline("classification.centre"), create_range(30, 85, 1), 70, ".0f"
        ),
        "width": Slider(
            format_message_inline("classification.width"), create_range(2, 110, 2), 10, ".0f"
        ),
    }
    animated_artists = [window, proportion_curve, marker]
    return Scene(
        figure,
        "classification.window_alt",
        controls,
        update,
        animated_artists,
        foreground_artists=points,
    )


@show.add
def diabetes_by_glucose_band(
    glucose: ArrayLike, bmi: ArrayLike, y: ArrayLike, edges: Sequence[float]
) -> Scene:
    """Plot the patients binned by glucose, and the proportion with diabetes in each bin.

    Parameters
    ----------
    glucose, bmi : array-like of shape (n_samples,)
        Blood glucose in mg/dL and body mass index in kg/m².
    y : array-like of shape (n_samples,)
        Labels: 1 for diabetes, otherwise 0.
    edges : sequence of float
        Increasing bin edges. A bin includes its upper edge.

    Returns
    -------
    Scene
        A static scene.

    Raises
    ------
    ValueError
        If a label is not 0 or 1, or the arrays differ in length.

    Examples
    --------
    >>> scene = diabetes_by_glucose_band([80, 90, 210], [22, 30, 33], [0, 1, 1], [0, 100, 400])
    >>> [text.get_text() for text in scene.figure.axes[1].texts]
    ['1/2', '1/1']
    """
    glucose, y = validate_single_feature_and_labels(glucose, y)
    bmi, y = validate_single_feature_and_labels(bmi, y)
    figure, (left_ax, right_ax) = create_figure(2, height=3.9, width_ratios=[1.3, 1])
    draw_patient_points(left_ax, glucose, bmi, y)
    for edge in edges[1:-1]:
        left_ax.axvline(edge, color=MUTED_COLOUR, linewidth=1)
    for lower_edge, upper_edge in pairwise(edges):
        bin_labels = y[(lower_edge < glucose) & (glucose <= upper_edge)]
        bar = right_ax.bar(
            f"({lower_edge:g}, {upper_edge:g}]",
            bin_labels.mean() if len(bin_labels) else 0,
            color=POSITIVE_COLOUR,
        )
        right_ax.bar_label(bar, [f"{bin_labels.sum():.0f}/{len(bin_labels)}"], padding=2)
    right_ax.axhline(0.5, color=FOREGROUND_COLOUR, linestyle="--", linewidth=1)
    right_ax.set(
        xlabel=format_message("common.glucose"),
        ylabel=format_message("classification.share_with_diabetes"),
    )
    right_ax.set(ylim=(0, 1.08), yticks=[0, 0.25, 0.5, 0.75, 1])
    right_ax.tick_params(axis="x", labelsize=8)
    right_ax.grid(axis="x", visible=False)
    add_legend_below(figure)
    return Scene(figure, "classification.bands_alt")


def _draw_penguin_points(ax: Axes, X: FloatArray, species: NDArray[np.str_]) -> None:
    for name, (colour, marker) in SPECIES_STYLES.items():
        ax.plot(*X[species == name].T, marker, color=colour, ms=4, mew=0, alpha=0.8, label=name)
    ax.set(
        xlabel=format_message("classification.flipper"),
        ylabel=format_message("classification.bill"),
    )
    ax.set(xlim=(170, 233), ylim=(29, 62), aspect="equal")  # keeps Euclidean distances


@explore.add
def vote_of_neighbours(X: ArrayLike, species: ArrayLike, flipper: float = 190) -> Scene:
    """Plot a new penguin's k nearest neighbours, and the proportion of each species among them.

    Parameters
    ----------
    X : array-like of shape (n_samples, 2)
        Flipper length and bill length, in mm.
    species : array-like of shape (n_samples,)
        "Adelie", "Chinstrap" or "Gentoo".
    flipper : float, default 190
        The new penguin's flipper length in mm.

    Returns
    -------
    Scene
        Sliders: the new penguin's `bill` length and the neighbour count `k`.

    Raises
    ------
    ValueError
        If `X` is not finite, or `X` and `species` differ in length.

    Examples
    --------
    >>> X = [[188, 39], [195, 49], [215, 47]]
    >>> vote_of_neighbours(X, ["Adelie", "Chinstrap", "Gentoo"]).update(bill=40, k=1)
    'Adelie 1/1      Chinstrap 0/1      Gentoo 0/1'
    """
    X, species_names = validate_features(X), np.asarray(species, dtype=str)
    require_same_length(species_names, X, "X")
    figure, (left_ax, right_ax) = create_figure(2, height=3.8, width_ratios=[2.3, 1])
    _draw_penguin_points(left_ax, X, species_names)
    circle = Circle(
        (0, 0), 0, facecolor=(ACTIVE_COLOUR, 0.12), edgecolor=ACTIVE_COLOUR, linewidth=1.5
    )
    left_ax.add_patch(circle)
    marker = create_marker(left_ax)
    marker.set(
        marker="*", markeredgewidth=0.6, label=format_message_inline("classification.new_penguin")
    )
    bars = right_ax.bar(list(SPECIES_STYLES), 0, color=SPECIES_COLOURS)
    right_ax.set(ylabel=format_message("classification.share_of_neighbours"), ylim=(0, 1))
    right_ax.tick_params(axis="x", labelsize=8.5)
    right_ax.grid(axis="x", visible=False)
    add_legend_below(figure, column_count=4)

    def update(bill: float, k: int) -> str:
        distances = np.linalg.norm(X - [flipper, bill], axis=1)
        neighbour_indices = np.argsort(distances, kind="stable")[:k]  # ties: lower index first
        marker.set_data([flipper], [bill])
        circle.set(center=(flipper, bill), radius=distances[neighbour_indices[-1]])
        vote_counts = {
            name: np.sum(species_names[neighbour_indices] == name) for name in SPECIES_STYLES
        }
        set_bar_heights(bars, [count / k for count in vote_counts.values()])
        return "      ".join(f"{name} {count}/{k}" for name, count in vote_counts.items())

    k_values = [k for k in (1, 3, 5, 9, 15, 25, 50, 100, 200) if k < len(X)] + [len(X)]
    controls = {
        "bill": Slider(
            format_message_inline("classification.bill"), create_range(32, 58, 0.5), 43, ".1f"
        ),
        "k": Slider(format_message_inline("classification.neighbours"), k_values, min(15, len(X))),
    }
    return Scene(figure, "classification.neighbours_alt", controls, update, [circle, marker, *bars])
