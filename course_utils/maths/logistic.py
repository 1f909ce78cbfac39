"""The sigmoid and its inverse, which convert between scores and probabilities."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.maths.validation import validate_numbers, validate_probabilities


def sigmoid(z: ArrayLike) -> FloatArray:
    """Convert scores to probabilities: σ(z) = 1 / (1 + e^-z), element-wise.

    Parameters
    ----------
    z : float or array-like
        Scores (log-odds), of any shape and magnitude.

    Returns
    -------
    float or ndarray
        Probabilities, with the shape of `z`.

    Raises
    ------
    ValueError
        If `z` contains NaN or a value that is not a number.

    Examples
    --------
    >>> sigmoid([-1000, -2, 0, 2, 1000]).round(3)
    array([0.   , 0.119, 0.5  , 0.881, 1.   ])
    """
    z = validate_numbers(z, "z")
    exponential = np.exp(-np.abs(z))  # at most 1, so it cannot overflow
    # For z < 0, numerator and denominator are multiplied by e^z, which gives e^z / (1 + e^z).
    p: FloatArray = np.where(z >= 0, 1, exponential) / (1 + exponential)
    return p


def logit(p: ArrayLike) -> FloatArray:
    """Convert probabilities to log-odds: log(p / (1 - p)), the inverse of `sigmoid`.

    Parameters
    ----------
    p : float or array-like
        Probabilities, of any shape.

    Returns
    -------
    float or ndarray
        Log-odds, with the shape of `p`: -inf at 0 and inf at 1.

    Raises
    ------
    ValueError
        If a value is NaN or outside [0, 1].

    Examples
    --------
    >>> logit([0, 0.1, 0.5, 0.9, 1]).round(3)
    array([  -inf, -2.197,  0.   ,  2.197,    inf])
    """
    p = validate_probabilities(p)
    with np.errstate(divide="ignore"):
        return np.log(p / (1 - p))
