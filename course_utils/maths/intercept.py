"""The optimal intercept for a fixed weight."""

import numpy as np
lazy from scipy.optimize import brentq

from course_utils._utils.typing import FloatArray
from course_utils.maths.logistic import sigmoid


def fit_intercept(x: FloatArray, y: FloatArray, w: float) -> float:
    """Find the intercept b at which ∂J/∂b = mean(p - y) is 0, for a fixed weight.

    Parameters
    ----------
    x : ndarray of shape (n_samples,)
        One feature.
    y : ndarray of shape (n_samples,)
        Labels, 0 or 1, with both classes present.
    w : float
        The weight of `x`.

    Returns
    -------
    float

    Examples
    --------
    With w = 0 it is the log-odds of class 1, here log 3:

    >>> round(fit_intercept(np.arange(4.0), np.array([0, 1, 1, 1]), w=0), 4)
    1.0986
    """
    bound = np.abs(w * x).max() + 40
    return float(brentq(lambda b: np.mean(sigmoid(w * x + b) - y), -bound, bound))
