"""Homework 2: the test inputs of the function exercises."""

import numpy as np
from numpy.random import RandomState

from course_utils.homework.exercises.cases import TEST_PROBABILITIES, Arguments

SIGMOID_EDGE_CASES = [(np.array([-800.0, 1]),), (np.array([800.0, -1]),), (np.array([-18.0, 12]),)]
SOFT_LOSS_EDGE_CASES = [
    (np.array([1.0]), np.array([0.0])),
    (np.array([0.5]), np.array([1.0])),
    (np.array([0.75, 0]), np.array([0.5, 0])),
    (np.array([0, 1, 0.5]), np.array([0, 1, 0.25])),
]
WEIGHTED_LOSS_EDGE_CASES = [
    (np.array([1, 0]), np.array([1e-9, 0.5]), np.array([3.0, 1])),  # exposes clipping
    (np.array([1, 0, 1]), np.array([[0.9], [0.2], [0.6]]), np.array([1.0, 2, 4])),
]
SIGNED_LOSS_EDGE_CASES = [
    (np.array([-1]), np.array([40.0])),
    (np.array([-1]), np.array([-40.0])),  # the same test, if the margin's sign is wrong too
    (np.array([1]), np.array([-800.0])),
    (np.array([-1]), np.array([800.0])),
    (np.array([1, -1, 1]), np.array([800.0, -800, -2])),
]


def generate_sigmoid_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `sigmoid`.

    Parameters
    ----------
    rng : RandomState
        Draws the scores.

    Returns
    -------
    list of tuple
        The arguments (z,).

    Examples
    --------
    >>> [np.shape(z) for (z,) in generate_sigmoid_cases(np.random.RandomState(0))]
    [(), (), (), (), (3,), (3,)]
    """
    a, b, c = (int(tenths) / 10 for tenths in rng.randint(5, 40, 3))
    return [(0.0,), (-4,), (a,), (-b,), (np.array([-a, b, c]),), (np.array([-2, 0, 3]),)]


def generate_soft_loss_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `soft_loss`.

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
    >>> generate_soft_loss_cases(np.random.RandomState(0))[1]
    (array([0.75]), array([0.9]))
    """
    labels = ([1.0], [0.75], [0.25, 0], [0.75, 1, 0.5])
    return [(np.array(y), rng.choice(TEST_PROBABILITIES, len(y))) for y in labels]


def generate_weighted_loss_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `weighted_loss`.

    Parameters
    ----------
    rng : RandomState
        Draws the probabilities and the sample weights.

    Returns
    -------
    list of tuple
        The arguments (y, p, c).

    Examples
    --------
    >>> [len(y) for y, p, c in generate_weighted_loss_cases(np.random.RandomState(0))]
    [1, 1, 2, 4, 3, 2]
    """

    def create_case(y: list[int]) -> Arguments:
        p = rng.choice(TEST_PROBABILITIES, len(y), replace=False)
        return np.array(y), p, rng.choice([1.5, 2, 3, 4, 5], len(y), replace=False)

    # Random cases may give all examples the same loss, which makes the weights irrelevant.
    unequal_loss_case = np.array([1, 0, 0]), np.array([0.2, 0.1, 0.4]), np.array([4, 0.5, 2])
    integer_weight_case = np.array([1, 0]), np.array([0.5, 0.2]), np.array([3, 1])
    labels = ([1], [0], [1, 0], [0, 1, 0, 0])
    return [*map(create_case, labels), unequal_loss_case, integer_weight_case]


def generate_signed_loss_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `signed_loss`.

    Parameters
    ----------
    rng : RandomState
        Draws the magnitudes of the scores.

    Returns
    -------
    list of tuple
        The arguments (s, z).

    Examples
    --------
    >>> generate_signed_loss_cases(np.random.RandomState(0))[-1]
    (array([ 1, -1]), array([-1,  2]))
    """

    def create_case(s: list[int], score_signs: list[int]) -> Arguments:
        return np.array(s), rng.randint(11, 30, len(s)) / 10 * np.array(score_signs)

    cases = [create_case([1], [1]), create_case([-1], [1]), create_case([1, -1, -1], [-1, -1, 1])]
    return [*cases, (np.array([1, -1]), np.array([-1, 2]))]
