"""Homework 1: the test inputs of the function exercises."""

import numpy as np
from numpy.random import RandomState

from course_utils.homework.exercises.cases import TEST_PROBABILITIES, Arguments

_LABEL_PATTERNS = ([1], [0], [1, 0], [0, 0, 1], [1, 1, 0, 1], [0, 1, 0, 0, 1])

LIKELIHOOD_EDGE_CASES = [(np.array([1, 0]), np.array([1e-7, 0.5]))]  # exposes clipping
SIGNED_EDGE_CASES = [
    (np.array([1, -1]), np.array([1e-9, 0.5])),  # exposes clipping, or an added epsilon
    (np.tile([1, -1], 1000), np.full(2000, 0.4)),  # the product underflows
]
GROUPED_EDGE_CASES = [
    (np.array([0]), np.array([3]), np.array([0.0])),
    (np.array([1]), np.array([3]), np.array([0.0])),
    (np.array([2]), np.array([3]), np.array([1.0])),
    (np.array([4, 1]), np.array([4, 2]), np.array([1, 0.5])),
    (np.array([1, 0]), np.array([3, 2]), np.array([0.5, 0])),
    (np.array([1500, 20]), np.array([4000, 30]), np.array([0.4, 0.7])),
]


def generate_likelihood_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `likelihood`.

    Parameters
    ----------
    rng : RandomState
        Draws the probabilities.

    Returns
    -------
    list of tuple
        The arguments (y, p).

    Examples
    --------
    >>> generate_likelihood_cases(np.random.RandomState(0))[0]
    (array([1]), array([0.6]))
    """
    # A product of a few tenths has few decimals, so it would not expose a rounded result.
    many_digit_case = np.array([1, 0, 1, 0, 1, 1]), np.array([0.03, 0.87, 0.41, 0.29, 0.13, 0.97])
    cases = [(np.array(y), rng.choice(TEST_PROBABILITIES, len(y))) for y in _LABEL_PATTERNS]
    return [*cases, many_digit_case]


def generate_grouped_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `grouped_log_likelihood`, in which 0 < p < 1.

    Parameters
    ----------
    rng : RandomState
        Draws the counts and the probabilities.

    Returns
    -------
    list of tuple
        The arguments (k, n, p).

    Examples
    --------
    >>> [len(k) for k, n, p in generate_grouped_cases(np.random.RandomState(0))]
    [1, 2, 3, 4, 2]
    """

    def create_case(group_count: int, size_limit: int) -> Arguments:
        n = rng.randint(size_limit // 2, size_limit, group_count)
        return rng.randint(1, n), n, rng.randint(1, 5, group_count) / 10

    cases = [create_case(1, 6), create_case(2, 6), create_case(3, 9), create_case(4, 9)]
    pure_group_case = np.array([0, 3]), np.array([2, 3]), np.array([0.2, 0.6])
    return [*cases, pure_group_case]
