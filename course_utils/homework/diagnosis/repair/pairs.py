"""Choose the pairs of edits that are worth running, from the results of the single edits."""

from collections.abc import Iterator
from itertools import chain, combinations, islice, zip_longest
from typing import NamedTuple

import numpy as np

from course_utils.homework.diagnosis.repair.edits import Edit, Tier

_MAX_RANKED_EDIT_COUNT = 400
_MAX_COMPONENT_COUNT = 4
_MAX_PARTIAL_REPAIR_COUNT = 3
_MAX_EXACT_PAIR_COUNT = 30


class Observation(NamedTuple):
    """The effect of one edit on the first failing case.

    Parameters
    ----------
    edit : Edit
    numbers : list of float
        The flattened result.
    progress : float
        Positive if the edit removed an error, or made more numbers or more cases correct.

    Examples
    --------
    >>> Observation._fields
    ('edit', 'numbers', 'progress')
    """

    edit: Edit
    numbers: list[float]
    progress: float


def generate_pairs(
    observations: list[Observation], original: list[float], expected: list[float]
) -> Iterator[tuple[Edit, Edit]]:
    """Generate distinct pairs of edits, the most promising first.

    Parameters
    ----------
    observations : list of Observation
        In the order of `generate_edits`.
    original, expected : list of float
        The flattened results of the unedited function and of the reference on the same case.

    Yields
    ------
    tuple of (Edit, Edit)

    Examples
    --------
    >>> from course_utils.homework.diagnosis.repair.edits import EditFamily
    >>> observations = [
    ...     Observation(Edit(EditFamily[name], Tier.LIKELY, ()), [number], 0)
    ...     for name, number in [("INDEX", 7.0), ("SIGN", -6.0), ("REDUCTION", 2.0)]
    ... ]
    >>> [edit.family.name for edit in next(generate_pairs(observations, [6.0], [-2.0]))]
    ['SIGN', 'REDUCTION']
    """
    indices = range(len(observations))
    likely_indices = [i for i in indices if observations[i].edit.tier <= Tier.LIKELY]
    partial_repairs = sorted(
        (i for i in indices if observations[i].progress > 0),
        key=lambda i: -observations[i].progress,
    )[:_MAX_PARTIAL_REPAIR_COUNT]
    exact_pairs, approximate_pairs = _rank_by_superposition(observations, original, expected)
    streams = [
        *([(first, second) for second in indices] for first in partial_repairs[:1]),
        ((first, second) for second in indices for first in partial_repairs[1:]),
        approximate_pairs,
        sorted(islice(combinations(likely_indices, 2), 5000), key=max),
    ]
    visited = set()
    for pair in chain(exact_pairs, filter(None, chain.from_iterable(zip_longest(*streams)))):
        first, second = sorted(pair)
        if first != second and (first, second) not in visited:
            visited.add((first, second))
            yield observations[first].edit, observations[second].edit


def _rank_by_superposition(
    observations: list[Observation], original: list[float], expected: list[float]
) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """Predict each pair's result, assuming that the effects of its edits add or multiply.

    Returns the index pairs whose prediction is `expected`, and then the nearest others.
    """
    indices = [
        index
        for index, observation in enumerate(observations)
        if len(observation.numbers) == len(expected) and observation.numbers != original
    ][:_MAX_RANKED_EDIT_COUNT]
    if len(original) != len(expected) or not indices or not expected:
        return [], []
    results = np.array([observations[index].numbers for index in indices])
    components = np.unique(np.linspace(0, len(expected) - 1, _MAX_COMPONENT_COUNT).astype(int))
    errors = np.zeros((2, len(indices), len(indices)))
    with np.errstate(all="ignore"):
        for component in components:
            column, start, goal = results[:, component], original[component], expected[component]
            scale = abs(start - goal) + 1e-3 * abs(goal) + 1e-9
            errors[0] += np.abs(column[:, None] + (column - start - goal)) / scale
            errors[1] += np.abs(column[:, None] * (column / start) - goal) / scale
        error = np.fmin(errors[0], errors[1])
    first, second = np.nonzero(np.triu(error < len(components), 1))
    tiers = np.array([max(observations[index].edit.tier, Tier.LIKELY) for index in indices])
    # Each later tier has several times as many edits, and thus more coincidences.
    scores = np.maximum(error[first, second], 1e-7) * 8.0 ** (tiers[first] + tiers[second])
    order = np.argsort(scores, kind="stable")[:1000]
    pairs = [(indices[first[rank]], indices[second[rank]]) for rank in order]
    exact_count = min(int(np.sum(error[first, second] < 1e-7)), _MAX_EXACT_PAIR_COUNT)
    return pairs[:exact_count], pairs[exact_count:]
