"""The test cases of the function exercises of homework 4."""

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from course_utils._utils.typing import FloatArray
from course_utils.homework.exercises.cases import Arguments


def generate_count_errors_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `count_errors`.

    Parameters
    ----------
    rng : numpy.random.RandomState

    Returns
    -------
    list of tuple
        Each is `(y, z, t)`; no score equals a correct or a mistaken threshold.

    Examples
    --------
    >>> generate_count_errors_cases(np.random.RandomState(0))[0]
    (array([0, 1]), array([0.25, 1.45]), 0.5)
    """
    random_scores = (2 * rng.randint(-25, 25, 10) + 1) / 20
    return [
        (np.array([0, 1]), np.array([0.25, 1.45]), 0.5),
        (np.array([1, 0, 0]), np.array([-1.55, -0.95, 0.35]), 0.2),
        (np.array([1, 1, 0]), np.array([-0.01, -0.15, -2.0]), 0.5),  # p rounds up to `t`
        (np.array([1, 1, 0, 1, 0]), np.array([0.55, 0.75, 0.95, 2.05, -0.15]), 0.8),
        (rng.permutation([0] * 6 + [1] * 4), random_scores, 0.4),
    ]


COUNT_ERRORS_EDGE_CASES = [
    (np.array([1]), np.array([0.0]), 0.5),
    (np.array([0, 0, 1]), np.array([0.0, -1.0, 2.0]), 0.5),
    (np.array([1, 1, 0]), np.array([-0.00001, -0.001, -1.0]), 0.5),  # p rounds up to `t`
    (np.array([1]), np.array([-1.5e-6]), 0.5),  # also at six decimals, but not in float32
    (np.array([1, 1, 0]), np.array([10.0, 8.0, 0.0]), 0.9999),  # clipping p removes the alarm
    (np.array([0, 0, 1]), np.array([-10.0, -8.0, 0.0]), 0.0001),
]


def _generate_ranked_rows(
    rng: RandomState, labels: list[int]
) -> tuple[NDArray[np.int_], FloatArray]:
    """Generate shuffled (y, p) with `labels` in order of descending p; p has no ties and no 0.5."""
    upper = rng.choice(np.arange(53, 98, 4), len(labels) // 2, replace=False)
    lower = rng.choice(np.arange(3, 48, 4), len(labels) - len(upper), replace=False)
    p, permutation = np.sort(np.r_[upper, lower])[::-1] / 100, rng.permutation(len(labels))
    return np.array(labels)[permutation], p[permutation]


def generate_best_recall_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `best_recall`.

    Parameters
    ----------
    rng : numpy.random.RandomState

    Returns
    -------
    list of tuple
        Each is `(y, p, least)`; no precision equals `least`, and some cross it twice.

    Examples
    --------
    >>> generate_best_recall_cases(np.random.RandomState(0))[0]
    (array([1, 1, 0]), array([0.9, 0.4, 0.4]), 0.75)
    """
    return [
        (np.array([1, 1, 0]), np.array([0.9, 0.4, 0.4]), 0.75),
        (np.array([1, 0, 1]), np.array([0.9, 0.4, 0.4]), 0.75),
        (np.array([1, 1, 0]), np.array([0.9, 0.43, 0.41]), 0.75),  # a coarse grid skips 0.43
        (*_generate_ranked_rows(rng, [1, 1, 0]), 0.55),
        (*_generate_ranked_rows(rng, [1, 0, 0, 1, 0]), 0.7),
        (*_generate_ranked_rows(rng, [1, 0, 1, 1, 0, 0]), 0.7),
        (*_generate_ranked_rows(rng, [1, 1, 0, 0, 1, 1, 0, 0, 1, 0]), 0.65),
        # Here even `tp / n` reaches `least`, so a wrong denominator gives more than zeros.
        (*_generate_ranked_rows(rng, [1, 1, 0, 1, 0, 0, 0, 0, 0, 1]), 0.45),
        (*_generate_ranked_rows(rng, [1, 1, 0, 1, 1, 0]), 0.55),
    ]


BEST_RECALL_EDGE_CASES = [
    (np.array([0, 1]), np.array([0.8, 0.3]), 0.75),  # no threshold is feasible
    (np.array([1, 1]), np.array([0.8, 0.3]), 0.75),  # the lowest threshold is optimal
    (np.array([0, 1, 0]), np.array([0.8, 0.6, 0.2]), 0.5),  # precision equals the bound
    # `>` passes this case, and an epsilon in the denominator does not.
    (np.array([0, 1, 0]), np.array([0.8, 0.6, 0.2]), float(np.nextafter(0.5, 0))),
    (np.array([1, 0, 1, 0]), np.array([0.8, 0.6, 0.4, 0.2]), 0.66667),  # 2/3 rounds up to it
    (np.array([1, 1, 0]), np.array([0.9, 0.412346, 0.412345]), 0.75),
]


def generate_weighted_auc_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `weighted_auc`.

    Parameters
    ----------
    rng : numpy.random.RandomState

    Returns
    -------
    list of tuple
        Each is `(y, p, m)`, with and without ties between the classes.

    Examples
    --------
    >>> generate_weighted_auc_cases(np.random.RandomState(0))[0]
    (array([1, 0, 0]), array([0.4, 0.4, 0.1]), array([2, 4, 3]))
    """
    patterns = [[1, 0, 1], [0, 1, 0, 0], [1, 0, 1, 1, 0], [1, 1, 0, 1, 0, 0, 1]]
    return [
        (np.array([1, 0, 0]), np.array([0.4, 0.4, 0.1]), np.array([2, 4, 3])),
        (np.array([0, 1, 1]), np.array([0.6, 0.6, 0.2]), np.array([2, 3, 1])),
        (np.array([1, 0, 1, 0]), np.array([0.3, 0.3, 0.3, 0.7]), np.array([1, 4, 2, 1])),
        (np.array([1, 0, 0]), np.array([0.43, 0.41, 0.8]), np.array([2, 3, 1])),
        *((*_generate_ranked_rows(rng, y), 2 + rng.permutation(7)[: len(y)]) for y in patterns),
    ]


WEIGHTED_AUC_EDGE_CASES = [
    (np.array([1, 0]), np.array([0.4001, 0.4]), np.array([2, 3])),  # rounding creates a tie
]


def generate_prepare_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `prepare`.

    Parameters
    ----------
    rng : numpy.random.RandomState

    Returns
    -------
    list of tuple
        Each is `(X_train, X_test)`; the random test rows have a larger mean and variance.

    Examples
    --------
    >>> generate_prepare_cases(np.random.RandomState(0))[0]
    (array([[1.], [5.]]), array([[ 7.], [13.]]))
    """

    def generate_table(row_count: int, column_count: int, values: range) -> FloatArray:
        samples = [rng.choice(values, row_count, replace=False) for _ in range(column_count)]
        return np.asarray(np.transpose(samples) * np.array([1.0, 10.0, 2.0])[:column_count])

    shapes = [(2, 2, 1), (3, 2, 2), (4, 3, 3)]
    return [
        (np.array([[1.0], [5.0]]), np.array([[7.0], [13.0]])),
        (np.array([[1.0], [5.0]]), np.array([[np.nan], [9.0], [4.0]])),
        (np.array([[1.0], [np.nan], [5.0]]), np.array([[7.0], [2.0]])),
        (
            np.array([[1, 10], [np.nan, 20], [5, 60]]),
            np.array([[np.nan, 50], [7, np.nan], [2, 0], [9, 30]]),
        ),
        *(
            (generate_table(n, d, range(1, 7)), generate_table(k, d, range(5, 30, 6)))
            for n, k, d in shapes
        ),
    ]


PREPARE_EDGE_CASES = [
    (np.array([[1.0], [5.0]]), np.array([[7.0]])),
    (np.array([[1.0, 10], [5, 30]]), np.array([[7.0, np.nan]])),  # one row stays 2-D
    # An epsilon is not negligible beside this standard deviation.
    (np.array([[0.00001], [0.00005]]), np.array([[0.00007], [0.00002]])),
]
