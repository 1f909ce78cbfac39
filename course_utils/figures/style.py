"""The style of all figures. Importing this module updates `matplotlib.rcParams`."""

from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

# Each colour has one meaning in all lessons. The hues are distinguishable with colour
# blindness, and the classes also differ in marker shape.
NEGATIVE_COLOUR = "#c4402b"  # class 0, low probability
POSITIVE_COLOUR = "#2166ac"  # class 1, high probability
ACTIVE_COLOUR = "#e69f00"  # artists that a control updates
OPTIMUM_COLOUR = "#009e73"  # an optimum or a fitted model
COMPARISON_COLOUR = "#cc79a7"  # an alternative model or loss
FOREGROUND_COLOUR = "#222222"
MUTED_COLOUR = "#8c8c8c"
PROBABILITY_COLORMAP = matplotlib.colormaps["RdBu"]  # red at 0, white at 0.5, blue at 1

FIGURE_WIDTH_INCHES = 8.0
CSS_PIXELS_PER_INCH = 100
PIXEL_DENSITY = 2  # image pixels per CSS pixel, for high-DPI screens

matplotlib.rcParams.update(
    {
        "font.family": "DejaVu Sans",  # bundled with matplotlib; includes Hebrew glyphs
        "font.size": 9.5,
        "axes.titlesize": 10,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": MUTED_COLOUR,
        "axes.grid": True,
        "axes.axisbelow": True,
        "axes.prop_cycle": cycler(
            color=[
                POSITIVE_COLOUR,
                ACTIVE_COLOUR,
                OPTIMUM_COLOUR,
                NEGATIVE_COLOUR,
                COMPARISON_COLOUR,
                MUTED_COLOUR,
            ]
        ),
        "grid.color": "#ececec",
        "xtick.color": "#555555",
        "ytick.color": "#555555",
        "lines.linewidth": 2,
        "legend.fontsize": 9,
        "legend.frameon": False,
    }
)


def create_figure(
    column_count: int = 1, height: float = 3.5, row_count: int = 1, **subplot_options: Any
) -> tuple[Figure, list[Axes]]:
    """Create a figure of the standard width with a grid of axes.

    The figure is not registered with pyplot, so it is garbage-collected when unreferenced.

    Parameters
    ----------
    column_count : int, default 1
        Number of axes per row.
    height : float, default 3.5
        The figure's height in inches.
    row_count : int, default 1
        Number of rows of axes.
    **subplot_options
        Passed to `Figure.subplots`, for example `sharey` or `width_ratios`.

    Returns
    -------
    figure : Figure
    axes : list of Axes
        In row-major order.

    Examples
    --------
    >>> figure, axes = create_figure(2, height=3)
    >>> figure.get_size_inches().tolist(), len(axes)
    ([8.0, 3.0], 2)
    """
    figure = Figure(
        (FIGURE_WIDTH_INCHES, height), CSS_PIXELS_PER_INCH * PIXEL_DENSITY, layout="constrained"
    )
    FigureCanvasAgg(figure)
    return figure, list(
        figure.subplots(row_count, column_count, squeeze=False, **subplot_options).flat
    )


def add_legend_below(figure: Figure, column_count: int = 3) -> None:
    """Add one legend for all axes, below them so that it cannot overlap the data.

    Parameters
    ----------
    figure : Figure
        A figure whose artists have labels.
    column_count : int, default 3
        Number of legend columns.

    Examples
    --------
    >>> figure, (ax,) = create_figure()
    >>> _ = ax.plot([0, 1], label="p")
    >>> add_legend_below(figure)
    >>> [text.get_text() for text in figure.legends[0].texts]
    ['p']
    """
    figure.legend(loc="outside lower center", ncols=column_count)
