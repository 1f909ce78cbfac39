"""Formulas for the exercises and figures of homework 5."""

import numpy as np

from course_utils._utils.typing import FloatArray


def compute_profile_loss(w: FloatArray, n: int, ill: int, exposed: int) -> FloatArray:
    """Compute the mean cross-entropy, minimised over the intercept, for one binary feature.

    Parameters
    ----------
    w : ndarray
        Values of the feature's weight.
    n, ill, exposed : int
        The number of examples, of positive labels, and of examples whose feature is 1.
        Every example whose feature is 1 has a positive label.

    Returns
    -------
    ndarray
        With the shape of `w`.

    Examples
    --------
    >>> compute_profile_loss(np.array([0.0]), n=100, ill=50, exposed=20).round(3)
    array([0.693])
    """
    # At the optimal b the probabilities sum to `ill`, which is a quadratic equation in e^b.
    quadratic = (n - ill) * np.exp(w)
    linear = n - exposed - ill + (exposed - ill) * np.exp(w)
    b = np.log((np.sqrt(linear**2 + 4 * quadratic * ill) - linear) / (2 * quadratic))
    unexposed_loss = (n - exposed) * np.logaddexp(0, b) - (ill - exposed) * b
    return np.asarray((unexposed_loss + exposed * np.logaddexp(0, -b - w)) / n)
