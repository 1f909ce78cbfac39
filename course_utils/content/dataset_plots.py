"""Scatter plots of the bundled data sets, shared by several lessons."""

from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from course_utils._utils.typing import FloatArray
from course_utils.figures.artists import draw_class_points, stack_duplicate_points
from course_utils.figures.style import NEGATIVE_COLOUR, OPTIMUM_COLOUR, POSITIVE_COLOUR
from course_utils.language import format_message

__all__ = ["SPECIES_COLOURS", "SPECIES_STYLES", "draw_flight_points", "draw_patient_points"]


class _PointStyle(NamedTuple):
    colour: str
    marker: str


# The style of each penguin species, ordered by class index.
SPECIES_STYLES = {
    "Adelie": _PointStyle(NEGATIVE_COLOUR, "o"),
    "Chinstrap": _PointStyle(POSITIVE_COLOUR, "^"),
    "Gentoo": _PointStyle(OPTIMUM_COLOUR, "s"),
}
SPECIES_COLOURS = [style.colour for style in SPECIES_STYLES.values()]


def draw_flight_points(ax: Axes, temperature: FloatArray, y: FloatArray) -> list[Artist]:
    """Plot the shuttle flights' labels against temperature, and label the axes.

    Parameters
    ----------
    ax : Axes
        The axes to draw on.
    temperature : ndarray of shape (n_samples,)
        Launch temperatures in °F.
    y : ndarray of shape (n_samples,)
        Labels: 1 for O-ring damage, otherwise 0.

    Returns
    -------
    list of Artist
        One `Line2D` per class, class 0 first. Duplicate points are offset vertically.

    Examples
    --------
    >>> from course_utils.figures.style import create_figure
    >>> _, (ax,) = create_figure()
    >>> undamaged, damaged = draw_flight_points(ax, np.array([53, 70, 70]), np.array([1, 0, 0]))
    >>> undamaged.get_ydata()
    array([ 0.   , -0.045])
    """
    ax.set(
        xlabel=format_message("common.temperature"),
        ylabel=format_message("common.damage_probability"),
    )
    ax.set(ylim=(-0.17, 1.13), yticks=[0, 0.25, 0.5, 0.75, 1])
    legend_keys = ("common.undamaged", "common.damaged")
    return draw_class_points(
        ax, temperature, stack_duplicate_points(temperature, y), y, legend_keys
    )


def draw_patient_points(
    ax: Axes, glucose: FloatArray, bmi: FloatArray, y: FloatArray
) -> list[Artist]:
    """Plot the patients' BMI against glucose by class, and label the axes.

    Parameters
    ----------
    ax : Axes
        The axes to draw on.
    glucose, bmi : ndarray of shape (n_samples,)
        Horizontal and vertical coordinates.
    y : ndarray of shape (n_samples,)
        Labels: 1 for diabetes, otherwise 0.

    Returns
    -------
    list of Artist
        One `Line2D` per class, class 0 first.

    Examples
    --------
    >>> from course_utils.figures.style import create_figure
    >>> _, (ax,) = create_figure()
    >>> glucose, bmi, y = np.array([[90, 210], [24, 33], [0, 1]])
    >>> negative, positive = draw_patient_points(ax, glucose, bmi, y)
    >>> positive.get_xydata().tolist()
    [[210.0, 33.0]]
    """
    ax.set(xlabel=format_message("common.glucose"), ylabel=format_message("common.bmi"))
    return draw_class_points(
        ax, glucose, bmi, y, ("common.no_diabetes", "common.diabetes"), marker_size=4.5
    )
