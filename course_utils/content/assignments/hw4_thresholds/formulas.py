"""Formulas for the exercises and figures of homework 4."""

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.maths.logistic import sigmoid


def compute_max_calibration_error(
    z: FloatArray, frequencies: FloatArray, a: float, c: float
) -> float:
    """Compute the maximum absolute difference between `sigmoid(a * z + c)` and `frequencies`.

    Parameters
    ----------
    z : ndarray of shape (n_groups,)
        The score of each group.
    frequencies : ndarray of shape (n_groups,)
        The observed frequency of the positive class in each group.
    a, c : float
        The scale and the offset applied to the scores.

    Returns
    -------
    float
        Rounded to 3 decimals, so that the readout and the verdict agree.

    Examples
    --------
    >>> compute_max_calibration_error(np.array([0, 2]), np.array([0.5, 0.7]), a=1, c=0)
    0.181
    """
    return round(float(np.abs(sigmoid(a * z + c) - frequencies).max()), 3)
