"""Select the stops of a scene's sliders: the indices of the values that get a frame."""

import re
from collections.abc import Sequence
from math import prod
from numbers import Real

from course_utils.figures.scene import Slider

MAX_FRAME_COUNT = 256  # for a scene with several sliders; a single slider keeps every value
_NUMBER_PATTERN = r"(-?\d+(?:\.\d+)?)"


def extract_formula_numbers(markdown: str) -> list[float]:
    """List the numbers in the inline formulas of a built notebook's Markdown.

    Parameters
    ----------
    markdown : str
        Its formulas have the form `${...}$`.

    Returns
    -------
    list of float
        The numbers that follow an equals sign, and then all numbers.

    Examples
    --------
    >>> extract_formula_numbers("Try ${2 q = -0.5}$, not 0.9.")
    [-0.5, 2.0, -0.5]
    """
    latex = " ".join(re.findall(r"\$\{(.*?)\}\$", markdown))
    matches = re.findall(rf"= *{_NUMBER_PATTERN}", latex) + re.findall(_NUMBER_PATTERN, latex)
    return [float(match) for match in matches]


def select_stops(
    sliders: Sequence[Slider], preferred_values: Sequence[float] = ()
) -> list[list[int]]:
    """Add one stop to every slider per iteration, while the frames fit in `MAX_FRAME_COUNT`.

    Parameters
    ----------
    sliders : sequence of Slider
        The sliders of one scene.
    preferred_values : sequence of float, default=()
        Values that take priority after the initial value and both endpoints.

    Returns
    -------
    list of list of int
        For each slider, ascending indices into its `values`.

    Examples
    --------
    >>> sliders = [Slider("a", range(1000), 7), Slider("b", range(3), 0)]
    >>> [len(stops) for stops in select_stops(sliders)]
    [85, 3]
    """
    if len(sliders) == 1:
        return [list(range(len(sliders[0].values)))]
    rankings, stop_counts = [], []
    for slider in sliders:
        # Sliders with equal values get equal rankings, so that they can be set to the same value.
        start_values = [
            other.start for other in sliders if list(other.values) == list(slider.values)
        ]
        rankings.append(_rank_indices(slider, start_values, preferred_values))
        stop_counts.append(rankings[-1].index(get_start_index(slider)) + 1)
    for target_count in range(1, MAX_FRAME_COUNT):
        candidate_counts = [
            max(stop_count, min(target_count, len(ranking)))
            for stop_count, ranking in zip(stop_counts, rankings, strict=True)
        ]
        if prod(candidate_counts) > MAX_FRAME_COUNT:
            break
        stop_counts = candidate_counts
    return [sorted(ranking[:count]) for ranking, count in zip(rankings, stop_counts, strict=True)]


def get_start_index(slider: Slider) -> int:
    """Return the index of a slider's initial value.

    Parameters
    ----------
    slider : Slider
        Its `start` is one of its `values`.

    Returns
    -------
    int

    Examples
    --------
    >>> get_start_index(Slider("p", [0.1, 0.5, 0.9], 0.5))
    1
    """
    return list(slider.values).index(slider.start)


def _rank_indices(
    slider: Slider, start_values: Sequence[object], preferred_values: Sequence[float]
) -> list[int]:
    """Order all indices: `start_values`, endpoints, `preferred_values`, then farthest first."""
    values = list(slider.values)
    ranking = [*map(values.index, start_values), 0, len(values) - 1]
    ranking += [
        index
        for preferred_value in preferred_values
        for index, value in enumerate(values)
        if isinstance(value, Real) and abs(float(value) - preferred_value) < 1e-9
    ]
    ranking = list(dict.fromkeys(ranking))
    # The distance from each index to the nearest index in `ranking`.
    distances = [min(abs(index - stop) for stop in ranking) for index in range(len(values))]
    while len(ranking) < len(values):
        ranking.append(stop := distances.index(max(distances)))
        distances = [min(distance, abs(index - stop)) for index, distance in enumerate(distances)]
    return ranking
