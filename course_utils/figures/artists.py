"""Create and update the matplotlib artists that several lessons share."""

from collections.abc import Iterable

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from course_utils._utils.typing import FloatArray
from course_utils.figures.style import (
    ACTIVE_COLOUR,
    FOREGROUND_COLOUR,
    MUTED_COLOUR,
    NEGATIVE_COLOUR,
    POSITIVE_COLOUR,
)
from course_utils.language import format_message_inline


def draw_class_points(
    ax: Axes,
    x: FloatArray,
    heights: FloatArray,
    y: FloatArray,
    legend_keys: tuple[str, str],
    marker_size: float = 6.5,
) -> list[Artist]:
    """Plot class 0 as red circles and class 1 as blue triangles.

    Parameters
    ----------
    ax : Axes
        The axes to draw on.
    x, heights : ndarray of shape (n_samples,)
        Horizontal and vertical coordinates.
    y : ndarray of shape (n_samples,)
        Labels, 0 or 1.
    legend_keys : tuple of (str, str)
        Catalogue keys of the legend labels of class 0 and class 1.
    marker_size : float, default 6.5
        Marker size of class 0, in points.

    Returns
    -------
    list of Artist
        One `Line2D` per class, class 0 first.

    Examples
    --------
    >>> from course_utils.figures.style import create_figure
    >>> _, (ax,) = create_figure()
    >>> x, y = np.array([53, 70, 75]), np.array([1, 0, 0])
    >>> lines = draw_class_points(ax, x, y, y, ("common.undamaged", "common.damaged"))
    >>> [line.get_xdata().tolist() for line in lines]
    [[70, 75], [53]]
    """
    points: list[Artist] = []
    for label, colour, marker in [(0, NEGATIVE_COLOUR, "o"), (1, POSITIVE_COLOUR, "^")]:
        points += ax.plot(
            x[y == label],
            heights[y == label],
            marker,
            color=colour,
            markersize=marker_size + label,  # at equal size, a triangle has less area than a circle
            markeredgecolor="white",
            markeredgewidth=0.5,
            label=format_message_inline(legend_keys[label]),
            zorder=3,
        )
    return points


def count_preceding_duplicates(x: FloatArray, y: FloatArray) -> NDArray[np.intp]:
    """Count, for each point, the earlier points with the same coordinates.

    Parameters
    ----------
    x, y : ndarray of shape (n_samples,)
        The points' coordinates.

    Returns
    -------
    ndarray of int, of shape (n_samples,)

    Examples
    --------
    >>> count_preceding_duplicates(np.array([70, 70, 70, 70]), np.array([0, 0, 1, 0]))
    array([0, 1, 0, 2])
    """
    return np.array([np.sum((x[:i] == x[i]) & (y[:i] == y[i])) for i in range(len(x))])


def stack_duplicate_points(x: FloatArray, y: FloatArray, spacing: float = 0.045) -> FloatArray:
    """Compute heights near the labels `y`, offset so that duplicate points do not overlap.

    Parameters
    ----------
    x : ndarray of shape (n_samples,)
        Horizontal coordinates.
    y : ndarray of shape (n_samples,)
        Labels, 0 or 1.
    spacing : float, default 0.045
        Offset per duplicate: away from 0.5 if positive, towards it if negative.

    Returns
    -------
    ndarray of shape (n_samples,)

    Examples
    --------
    >>> stack_duplicate_points(np.array([70, 70, 70, 70]), np.array([0, 0, 1, 1]), spacing=0.1)
    array([ 0. , -0.1,  1. ,  1.1])
    """
    return np.asarray(y + spacing * count_preceding_duplicates(x, y) * (2 * y - 1))


def create_marker(ax: Axes, colour: str = ACTIVE_COLOUR) -> Line2D:
    """Add an empty marker for the point that the controls select.

    Parameters
    ----------
    ax : Axes
        The axes to draw on.
    colour : str, default ACTIVE_COLOUR
        The fill colour.

    Returns
    -------
    Line2D
        Position it with `set_data([x], [y])`.

    Examples
    --------
    >>> from course_utils.figures.style import create_figure
    >>> _, (ax,) = create_figure()
    >>> marker = create_marker(ax)
    >>> marker.set_data([0], [0.5])
    >>> marker.get_xydata()
    array([[0. , 0.5]])
    """
    (marker,) = ax.plot(
        [], [], "o", color=colour, markersize=9, markeredgecolor=FOREGROUND_COLOUR, zorder=5
    )
    return marker


def draw_diagonal(ax: Axes, legend_key: str) -> None:
    """Draw a dashed line from (0, 0) to (1, 1).

    Parameters
    ----------
    ax : Axes
        The axes to draw on.
    legend_key : str
        Catalogue key of the line's legend label.

    Examples
    --------
    >>> from course_utils.figures.style import create_figure
    >>> _, (ax,) = create_figure()
    >>> draw_diagonal(ax, "common.probability")
    >>> ax.lines[0].get_xydata().tolist()
    [[0.0, 0.0], [1.0, 1.0]]
    """
    ax.plot(
        [0, 1],
        [0, 1],
        "--",
        color=MUTED_COLOUR,
        linewidth=1.2,
        label=format_message_inline(legend_key),
    )


def set_bar_heights(bars: Iterable[Rectangle], heights: Iterable[float]) -> None:
    """Set the height of each bar.

    Parameters
    ----------
    bars : iterable of Rectangle
        The return value of `Axes.bar`.
    heights : iterable of float
        One height per bar.

    Raises
    ------
    ValueError
        If `bars` and `heights` differ in length.

    Examples
    --------
    >>> from course_utils.figures.style import create_figure
    >>> _, (ax,) = create_figure()
    >>> bars = ax.bar(["0", "1"], 0)
    >>> set_bar_heights(bars, [0.3, 0.7])
    >>> bars[1].get_height()
    0.7
    """
    for bar, height in zip(bars, heights, strict=True):
        bar.set_height(height)
