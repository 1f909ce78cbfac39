"""The test cases of the function exercises of homework 5."""

import numpy as np
from numpy.random import RandomState

from course_utils._utils.typing import FloatArray
from course_utils.homework.exercises.cases import Arguments

# Small data sets that are neither separated nor collinear.
_DATASETS = [
    ([[-1.0], [1.0], [2.0]], [1, 0, 1]),
    ([[1.0, 0.0], [0.0, 2.0], [-1.0, 1.0], [2.0, 1.0], [0.0, -1.0]], [0, 1, 0, 0, 1]),
]


def _generate_parameters(rng: RandomState, count: int) -> FloatArray:
    """Generate non-zero values of distinct magnitudes, so every penalty term is detectable."""
    magnitudes = rng.choice([0.3, 0.4, 0.6, 0.7, 0.8, 0.9], count, replace=False)
    return np.asarray(magnitudes * rng.choice([-1, 1], count))


def _generate_l2(rng: RandomState) -> float:
    return float(rng.choice([0.1, 0.3, 0.4, 0.6]))


def generate_penalised_loss_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `penalised_loss`.

    Parameters
    ----------
    rng : numpy.random.RandomState

    Returns
    -------
    list of tuple
        Each is `(X, y, w, b, l2)`; in the first case the score is 0.

    Examples
    --------
    >>> generate_penalised_loss_cases(np.random.RandomState(0))[0]
    (array([[1., 1.]]), array([1]), array([ 2., -3.]), 1.0, 0.1)
    """

    def create_case(X: list[list[float]], y: list[int]) -> Arguments:
        theta = _generate_parameters(rng, len(X[0]) + 1)
        return np.array(X), np.array(y), theta[1:], float(theta[0]), _generate_l2(rng)

    return [
        (np.array([[1.0, 1.0]]), np.array([1]), np.array([2.0, -3.0]), 1.0, 0.1),
        *(create_case(X, y) for X, y in [([[1.0, 2.0], [0.0, 1.0]], [1, 0]), *_DATASETS]),
    ]


# The probability is 2e-9: `sigmoid` still represents it, and an epsilon changes its logarithm.
PENALISED_LOSS_EDGE_CASES = [(np.array([[10.0]]), np.array([1]), np.array([-2.0]), 0.0, 0.1)]


def generate_separation_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `separation`.

    Parameters
    ----------
    rng : numpy.random.RandomState

    Returns
    -------
    list of tuple
        Each is `(x, y)`; each pattern occurs with both assignments of the labels.

    Examples
    --------
    >>> generate_separation_cases(np.random.RandomState(0))[0][1]
    array([0, 1, 0])
    """
    patterns = [
        ([1, 3, 2], [0, 1, 0]),
        ([2, 1, 2], [0, 0, 1]),
        ([1, 2, 3], [0, 1, 0]),
        ([2, 3, 2, 1], [1, 1, 0, 0]),
        ([1, 2, 2, 3], [0, 1, 0, 0]),  # a shared value, but inside one class
        ([1, 4, 2, 3], [0, 1, 1, 0]),
        ([0, 1, 0, 1, 0], [0, 1, 1, 0, 0]),
        ([-9, 2, -8, 3], [0, 1, 0, 1]),
    ]
    shift = rng.randint(1, 6)
    cases = [(np.array(x, dtype=float) + shift, np.array(y)) for x, y in patterns]
    cases.append((np.array([0.25, 0.5]), np.array([1, 0])))  # a gap below 1
    return [*cases, *((x, 1 - y) for x, y in cases)]


SEPARATION_EDGE_CASES = [
    (np.array([4.0, 4.0, 4.0]), np.array([0, 1, 1])),
    (np.array([0.0, 1.0, 1.0001]), np.array([0, 0, 1])),  # rounding closes the gap
]


def generate_newton_step_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `newton_step`.

    Parameters
    ----------
    rng : numpy.random.RandomState

    Returns
    -------
    list of tuple
        Each is `(A, y, theta, l2)`; in the first case every score is 0.

    Examples
    --------
    >>> generate_newton_step_cases(np.random.RandomState(0))[0][2]
    array([0., 0.])
    """

    def create_case(X: list[list[float]], y: list[int]) -> Arguments:
        A = np.column_stack([np.ones(len(y)), X])
        return A, np.array(y), _generate_parameters(rng, A.shape[1]), _generate_l2(rng)

    return [
        (np.array([[1.0, 0], [1, 2]]), np.array([0, 1]), np.zeros(2), 0.25),
        *(create_case(X, y) for X, y in _DATASETS),
    ]


NEWTON_STEP_EDGE_CASES = [
    (np.array([[1.0, 0], [1, 1], [1, 3]]), np.array([0, 1, 0]), np.array([0.5, -0.5]), 0.0),
    # Equal columns: only the penalty makes the Hessian invertible.
    (np.array([[1.0, 1, 1], [1, 2, 2]]), np.array([0, 1]), np.array([0, 0.5, -0.5]), 0.2),
]


def generate_odds_ratio_interval_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `odds_ratio_interval`.

    Parameters
    ----------
    rng : numpy.random.RandomState

    Returns
    -------
    list of tuple
        Each is `(theta, V, first, second)`, with correlated estimates.

    Examples
    --------
    >>> generate_odds_ratio_interval_cases(np.random.RandomState(0))[0][2:]
    (array([1., 3.]), array([1., 1.]))
    """
    V = np.array([[0.5, -0.1, -0.05], [-0.1, 0.09, 0.03], [-0.05, 0.03, 0.16]])

    def create_case(first: list[float], second: list[float]) -> Arguments:
        size = len(first)
        return _generate_parameters(rng, size), V[:size, :size], np.array(first), np.array(second)

    return [
        create_case([1.0, 3], [1.0, 1]),
        create_case([1.0, 2, 1], [1.0, 1, 0]),
        create_case([1.0, 0, 2], [1.0, 2, 1]),
    ]


# The odds ratio is 0.0003, so rounding to a few decimals exceeds the tolerance.
ODDS_RATIO_INTERVAL_EDGE_CASES = [
    (np.array([0.5, -2.0]), np.diag([1, 0.01]), np.array([1.0, 5]), np.array([1.0, 1])),
]
