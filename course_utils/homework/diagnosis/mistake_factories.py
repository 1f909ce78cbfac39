"""Factories of the incorrect implementations that several exercises share."""

from functools import partial

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.homework.exercises.function import Function
from course_utils.maths.formulas import binomial_log_likelihood

# Constants that are commonly added to a probability, or used to clip it, to avoid log(0).
_EPSILONS = [*(10.0**-power for power in range(6, 17)), float(np.finfo(float).eps), 1e-300]


def scale_result(function: Function, factor: float) -> Function:
    """Wrap a function so that its result is multiplied by a constant.

    Parameters
    ----------
    function : callable
        Called with positional arguments.
    factor : float
        The multiplier.

    Returns
    -------
    callable

    Examples
    --------
    >>> scale_result(sum, -1)([1, 2])
    -3
    """
    return lambda *arguments: factor * function(*arguments)


def bind_each_epsilon(*functions: Function) -> list[Function]:
    """Bind each commonly used epsilon to the first parameter of each function.

    Parameters
    ----------
    *functions : callable
        Each takes an epsilon, then the exercise's arguments.

    Returns
    -------
    list of callable

    Examples
    --------
    >>> variants = bind_each_epsilon(lambda epsilon, p: max(p, epsilon))
    >>> variants[0](0), variants[-1](0)
    (1e-06, 1e-300)
    """
    return [partial(function, epsilon) for function in functions for epsilon in _EPSILONS]


def compute_clipped_terms(
    epsilon: float, k: FloatArray, n: float | FloatArray, p: FloatArray
) -> FloatArray:
    """Compute binomial log-likelihood terms with `p` clipped to [epsilon, 1 - epsilon].

    Parameters
    ----------
    epsilon : float
        The minimum distance of `p` from 0 and 1.
    k : ndarray of shape (n_groups,)
        Success counts.
    n : float or ndarray of shape (n_groups,)
        Trial counts.
    p : ndarray of shape (n_groups,)
        Success probabilities.

    Returns
    -------
    ndarray of shape (n_groups,)

    Examples
    --------
    >>> compute_clipped_terms(1e-6, np.array([1.0]), 1, np.array([0.0])).round(2)
    array([-13.82])
    """
    return binomial_log_likelihood(k, n, np.clip(p, epsilon, 1 - epsilon))


def compute_epsilon_terms(
    epsilon: float, k: FloatArray, n: float | FloatArray, p: FloatArray
) -> FloatArray:
    """Compute binomial log-likelihood terms with `epsilon` added inside each logarithm.

    Parameters
    ----------
    epsilon : float
        Added to `p` and to `1 - p`.
    k : ndarray of shape (n_groups,)
        Success counts.
    n : float or ndarray of shape (n_groups,)
        Trial counts.
    p : ndarray of shape (n_groups,)
        Success probabilities.

    Returns
    -------
    ndarray of shape (n_groups,)

    Examples
    --------
    >>> compute_epsilon_terms(1e-6, np.array([1.0]), 1, np.array([0.0])).round(2)
    array([-13.82])
    """
    return np.asarray(k * np.log(p + epsilon) + (n - k) * np.log(1 - p + epsilon))


def create_sign_and_base_mistakes(reference: Function) -> dict[str, Function | list[Function]]:
    """Create the variants of a function with the opposite sign or another logarithm base.

    Parameters
    ----------
    reference : callable
        Returns a sum or a mean of natural logarithms.

    Returns
    -------
    dict of str to callable
        Entries for `FunctionExercise.mistakes`.

    Examples
    --------
    >>> print(create_sign_and_base_mistakes(np.log)["mistakes.base_2"](8).round(6))
    3.0
    """
    return {
        "mistakes.wrong_sign": scale_result(reference, -1),
        "mistakes.base_10": scale_result(reference, 1 / np.log(10)),
        "mistakes.base_2": scale_result(reference, 1 / np.log(2)),
    }
