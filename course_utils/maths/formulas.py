"""The lectures' formulas in their literal form, element-wise and with broadcasting.

Arguments are not validated, and 0 · log 0 is NaN. losses.py has the versions that handle both.
"""

import numpy as np

from course_utils._utils.typing import FloatArray


def binomial_log_likelihood(
    k: float | FloatArray, n: float | FloatArray, p: float | FloatArray
) -> FloatArray:
    """Compute ℓ(p) = k log p + (n - k) log(1 - p).

    Parameters
    ----------
    k : float or ndarray
        The number of labels equal to 1.
    n : float or ndarray
        The number of labels.
    p : float or ndarray
        The probability of a 1.

    Returns
    -------
    ndarray
        With the broadcast shape of the arguments.

    Examples
    --------
    The maximum is at p = k / n:

    >>> binomial_log_likelihood(3, 10, np.array([0.2, 0.3, 0.4])).round(2)
    array([-6.39, -6.11, -6.32])
    """
    return np.asarray(k * np.log(p) + (n - k) * np.log1p(-p))


def expected_loss(q: float | FloatArray, p: float | FloatArray) -> FloatArray:
    """Compute the cross-entropy H(q, p) = -q log p - (1 - q) log(1 - p).

    Parameters
    ----------
    q : float or ndarray
        The true probability of class 1.
    p : float or ndarray
        The predicted probability of class 1.

    Returns
    -------
    ndarray
        With the broadcast shape of the arguments.

    Examples
    --------
    The minimum is at p = q:

    >>> expected_loss(0.3, np.array([0.2, 0.3, 0.4])).round(3)
    array([0.639, 0.611, 0.632])
    """
    return -binomial_log_likelihood(q, 1, p)


def losses_from_logits(y: float | FloatArray, z: FloatArray) -> FloatArray:
    """Compute each example's cross-entropy, log(1 + e^z) - y z.

    Parameters
    ----------
    y : float or ndarray
        Labels, 0 or 1.
    z : ndarray
        Scores (log-odds).

    Returns
    -------
    ndarray
        With the broadcast shape of the arguments.

    Examples
    --------
    >>> losses_from_logits(1, np.array([-2.0, 0, 2])).round(3)
    array([2.127, 0.693, 0.127])
    """
    return np.asarray(np.logaddexp(0, z) - y * z)
