"""The score chart of the class report."""

from io import BytesIO

from matplotlib.ticker import MaxNLocator

from course_utils.figures.style import POSITIVE_COLOUR, create_figure
from course_utils.grading.gradebook.grades import GradeRow
from course_utils.homework.exercises.base import Exercise


def render_score_chart(rows: list[GradeRow], exercises: dict[str, Exercise]) -> bytes:
    """Plot a histogram of total points beside the mean score of each exercise.

    Parameters
    ----------
    rows : list of GradeRow
        Written answers without a mark are excluded from the means.
    exercises : dict of str to Exercise
        The set, by name.

    Returns
    -------
    bytes
        A PNG image.
    """
    max_points = sum(exercise.points for exercise in exercises.values())
    figure, (total_axes, mean_axes) = create_figure(2)
    bin_edges = [points - 0.5 for points in range(max_points + 2)]
    total_axes.hist(
        [row.total for row in rows if row.total is not None],
        bin_edges,
        color=POSITIVE_COLOUR,
        rwidth=0.9,
    )
    total_axes.set(xlabel=f"total points, of {max_points}", ylabel="submissions")
    for axis in (total_axes.xaxis, total_axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True))
    percentages = {}
    for name, exercise in exercises.items():
        scores = [points for row in rows if (points := row.points[name]) is not None]
        unmarked_count = len(rows) - len(scores)
        label = f"{name}\n({unmarked_count} to mark)" if unmarked_count else name
        percentages[label] = 100 * sum(scores) / max(1, len(scores) * exercise.points)
    mean_axes.barh(list(percentages), list(percentages.values()), color=POSITIVE_COLOUR)
    mean_axes.set(xlabel="mean score (%)", xlim=(0, 100))
    mean_axes.invert_yaxis()
    figure.savefig(buffer := BytesIO(), format="png")
    return buffer.getvalue()
