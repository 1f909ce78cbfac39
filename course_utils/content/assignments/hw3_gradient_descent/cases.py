"""Homework 3: the test inputs of the function exercises.

Each exercise has one case with small integers, which is displayed first if it fails.
"""

import numpy as np
from numpy.random import RandomState

from course_utils.homework.exercises.cases import Arguments

PREDICT_EDGE_CASES = [
    (np.array([[1.0, 2]]), np.array([0.5, -1]), 1.0),  # exposes a squeezed result
    (np.array([[1], [-2]]), np.array([0.5]), 1.0),
    (np.array([[-9.0, 1], [4, 1], [-4, 1]]), np.array([2.0, 1]), -1.0),  # exposes clipping
]
GRADIENT_EDGE_CASES = [
    (np.array([[1.0, 2]]), np.array([1]), np.array([3]), np.array([0.5, -1]), 1.0),
    (np.array([[1], [-2]]), np.array([0, 1]), np.array([2, 5]), np.array([0.5]), 0.3),
    (np.array([[9.0], [-9]]), np.array([0, 1]), np.array([1, 3]), np.array([1.0]), 1.0),
]
EPOCH_EDGE_CASES = [
    (np.array([[1.0], [-2.0]]), np.array([0, 1]), np.array([0.5]), 0.3, 0.2, batch_size)
    for batch_size in (1, 5)
]
MOMENTUM_EDGE_CASES = [(np.array([[2.0], [-1.0]]), np.array([1, 0]), np.array([1]), 1, 0.5, 0.9, 3)]


def _generate_problem(rng: RandomState, row_count: int, column_count: int) -> Arguments:
    """Generate X, y, w and b, with no zero in X, w or b and a non-square X: both mask mistakes."""
    X = rng.choice([-2, -1, -0.5, 0.5, 1, 2], (row_count, column_count))
    w = rng.choice([-0.7, -0.4, 0.3, 0.6], column_count)
    return X, np.arange(1, row_count + 1) % 2, w, float(rng.choice([-0.9, -0.5, 0.5, 0.9]))


def generate_predict_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `predict`.

    Parameters
    ----------
    rng : RandomState
        Draws the features and the parameters.

    Returns
    -------
    list of tuple
        The arguments (X, w, b).

    Examples
    --------
    >>> [X.shape for X, w, b in generate_predict_cases(np.random.RandomState(0))]
    [(3, 2), (3, 2), (2, 3), (5, 4)]
    """
    problems = [_generate_problem(rng, *shape) for shape in [(3, 2), (2, 3), (5, 4)]]
    integer_case = np.array([[3, 2], [1, -1], [1, 1]]), np.array([2, -1]), -3
    return [integer_case, *((X, w, b) for X, _, w, b in problems)]


def generate_gradient_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `counted_gradient`.

    Parameters
    ----------
    rng : RandomState
        Draws the features, the counts and the parameters.

    Returns
    -------
    list of tuple
        The arguments (X, y, counts, w, b).

    Examples
    --------
    >>> [X.shape for X, *_ in generate_gradient_cases(np.random.RandomState(0))]
    [(3, 2), (3, 2), (4, 3), (6, 2)]
    """
    problems = [_generate_problem(rng, *shape) for shape in [(3, 2), (4, 3), (6, 2)]]
    # Every score is 1 or -1.
    X, w = np.array([[1, 2], [2, 0], [0, 2]]), np.array([0, -1])
    integer_case = X, np.array([1, 0, 0]), np.array([3, 1, 1]), w, 1
    return [integer_case, *((X, y, rng.permutation(len(y)) + 1, w, b) for X, y, w, b in problems)]


def generate_epoch_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `one_epoch`.

    Parameters
    ----------
    rng : RandomState
        Draws the features and the parameters.

    Returns
    -------
    list of tuple
        The arguments (X, y, w, b, rate, size).

    Examples
    --------
    >>> [(len(y), size) for X, y, *_, size in generate_epoch_cases(np.random.RandomState(0))]
    [(3, 2), (3, 2), (4, 2), (7, 3)]
    """
    # `w` has a float dtype, so `w -= ...` succeeds and is reported as mutating its argument.
    integer_case = np.array([[2], [-1], [0]]), np.array([1, 0, 1]), np.zeros(1), 0, 1, 2
    shapes_and_sizes = [((3, 2), 2), ((4, 2), 2), ((7, 3), 3)]
    cases = [(*_generate_problem(rng, *shape), 0.5, size) for shape, size in shapes_and_sizes]
    return [integer_case, *cases]


def generate_momentum_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `momentum_descent`.

    Parameters
    ----------
    rng : RandomState
        Draws the features and the parameters.

    Returns
    -------
    list of tuple
        The arguments (X, y, w, b, rate, beta, steps).

    Examples
    --------
    >>> [steps for *_, steps in generate_momentum_cases(np.random.RandomState(0))]
    [2, 2, 4]
    """
    integer_case = np.array([[2], [0]]), np.array([1, 1]), np.zeros(1), 0, 1, 0.5, 2
    shapes_and_settings = [((3, 2), (0.5, 0.8, 2)), ((4, 3), (0.3, 0.9, 4))]
    cases = [
        (*_generate_problem(rng, *shape), *settings) for shape, settings in shapes_and_settings
    ]
    return [integer_case, *cases]
