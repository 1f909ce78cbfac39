"""The test cases of the function exercises of homework 6."""

import numpy as np
from numpy.random import RandomState

from course_utils._utils.typing import FloatArray
from course_utils.homework.exercises.cases import Arguments


def _generate_scores(rng: RandomState, n: int, K: int) -> FloatArray:
    """Generate distinct scores, so that reductions over different axes cannot coincide."""
    return np.asarray(rng.choice(np.arange(-25, 36), (n, K), replace=False) / 10)


def generate_row_softmax_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `row_softmax`.

    Parameters
    ----------
    rng : numpy.random.RandomState

    Returns
    -------
    list of tuple
        Each is `(Z,)`; on a square array a missing `keepdims` gives wrong values without raising.

    Examples
    --------
    >>> generate_row_softmax_cases(np.random.RandomState(0))[0]
    (array([[1., 2.]]),)
    """
    shapes = [(1, 3), (2, 2), (3, 2), (4, 4)]
    return [
        (np.array([[1.0, 2.0]]),),
        (np.array([[0.0, 1.0], [3.0, 3.0]]),),
        *((_generate_scores(rng, n, K),) for n, K in shapes),
    ]


ROW_SOFTMAX_EDGE_CASES = [
    (np.array([[1001.0, 1000]]),),
    (np.array([[0.0, 2000, 1]]),),
    (np.array([[1002.0, 1001, 1000], [-1000, -1001, -1003]]),),
]


def generate_smoothed_loss_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `smoothed_loss`.

    Parameters
    ----------
    rng : numpy.random.RandomState

    Returns
    -------
    list of tuple
        Each is `(Z, y, eps)`; in some cases a class is absent from `y`.

    Examples
    --------
    >>> generate_smoothed_loss_cases(np.random.RandomState(0))[0]
    (array([[0., 1.]]), array([1]), 0.2)
    """

    def create_case(y: list[int]) -> Arguments:
        return _generate_scores(rng, len(y), max(y) + 1), np.array(y), rng.randint(1, 4) / 10

    return [
        (np.array([[0.0, 1.0]]), np.array([1]), 0.2),
        (np.array([[1.0, 0, 2], [0, 3, 1]]), np.array([0, 1]), 0.3),  # the last class is absent
        *(create_case(y) for y in ([2], [2, 0], [1, 0, 1], [2, 0, 1], [3, 0, 2, 1, 3])),
    ]


SMOOTHED_LOSS_EDGE_CASES = [
    (np.array([[1001.0, 1000]]), np.array([1]), 0.2),
    (np.array([[0.0, 1000]]), np.array([1]), 0.2),
    (np.array([[1001.0, 1000], [0, 1]]), np.array([0, 1]), 0.2),
    (np.array([[1.0, 0, 2], [0, 3, 1]]), np.array([0, 0]), 0.0),
]


def generate_pair_table_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `pair_table`.

    Parameters
    ----------
    rng : numpy.random.RandomState

    Returns
    -------
    list of tuple
        Each is `(words, K, a)`; in the first case the last word is absent from `words`.

    Examples
    --------
    >>> generate_pair_table_cases(np.random.RandomState(0))[0]
    (array([0, 1, 1]), 3, 0.5)
    """

    def create_case(words: list[int], a: float) -> Arguments:
        K = max(words) + 1
        return rng.permutation(K)[words], K, a

    # Each random sequence repeats a bigram, and has different bigrams when reversed.
    return [
        (np.array([0, 1, 1]), 3, 0.5),
        (np.array([1, 1, 1, 0]), 2, 1.0),
        create_case([0, 1, 0, 1], 2.0),
        create_case([0, 1, 2, 0, 1, 1], 0.5),
        create_case([0, 1, 2, 0, 1, 3, 0], 0.2),
    ]


PAIR_TABLE_EDGE_CASES = [(np.array([0, 1, 0, 1, 1]), 2, 0.00001)]  # clipping raises an entry


def generate_text_perplexity_cases(rng: RandomState) -> list[Arguments]:
    """Generate the regular cases of `text_perplexity`.

    Parameters
    ----------
    rng : numpy.random.RandomState

    Returns
    -------
    list of tuple
        Each is `(P, lengths)`; every word has a positive probability.

    Examples
    --------
    >>> generate_text_perplexity_cases(np.random.RandomState(0))[0]
    (array([[0.5 , 0.125]]), array([2]))
    """

    def create_case(lengths: list[int]) -> Arguments:
        P = np.zeros((len(lengths), max(lengths)))
        is_word = np.arange(max(lengths)) < np.array(lengths)[:, None]
        P[is_word] = rng.choice(np.arange(1, 16), sum(lengths), replace=False) / 20
        return P, np.array(lengths)

    return [
        (np.array([[0.5, 0.125]]), np.array([2])),
        (np.array([[0.5, 0.25, 0], [0.125, 0, 0]]), np.array([2, 1])),  # every row is padded
        *(create_case(lengths) for lengths in ([2], [1, 3], [4, 1, 2], [2, 5, 1])),
    ]


TEXT_PERPLEXITY_EDGE_CASES = [
    (np.array([[0.5, 0], [0.2, 0]]), np.array([2, 1])),
    (np.full((1, 400), 0.01), np.array([400])),  # the product underflows
]
