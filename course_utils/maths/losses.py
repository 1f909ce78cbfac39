"""The log-likelihood and the cross-entropy of binary labels. All logarithms are natural."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils.maths.validation import (
    validate_labels_and_probabilities,
    validate_labels_and_scores,
)


def log_likelihood(y: ArrayLike, p: ArrayLike) -> float:
    """Compute the log-likelihood ℓ = Σ [y log p + (1 - y) log(1 - p)].

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    p : float or array-like of shape (n_samples,)
        Probabilities of class 1. A single number applies to every example.

    Returns
    -------
    float
        At most 0. `p` is not clipped, so ℓ is -inf if an observed label has probability 0.

    Raises
    ------
    ValueError
        If a label is not 0 or 1, `p` is NaN or outside [0, 1], or the lengths differ.

    Examples
    --------
    The observed labels have probabilities 0.9 and 0.8, so ℓ = log 0.72:

    >>> round(log_likelihood([1, 0], [0.9, 0.2]), 4)
    -0.3285
    >>> log_likelihood([1], [0.0])
    -inf
    """
    y, p = validate_labels_and_probabilities(y, p)
    # Selecting a term with np.where, instead of multiplying by y, avoids 0 · log 0 = NaN.
    with np.errstate(divide="ignore"):
        return float(np.sum(np.where(y == 1, np.log(p), np.log1p(-p))))


def cross_entropy(y: ArrayLike, p: ArrayLike) -> float:
    """Compute the mean cross-entropy J = -ℓ / n, also called the log loss.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    p : float or array-like of shape (n_samples,)
        Probabilities of class 1. A single number applies to every example.

    Returns
    -------
    float
        At least 0; lower is better. It is inf if an observed label has probability 0.

    Raises
    ------
    ValueError
        If a label is not 0 or 1, `p` is NaN or outside [0, 1], or the lengths differ.

    Examples
    --------
    >>> round(cross_entropy([1, 0], [0.9, 0.2]), 4)
    0.1643

    Predicting 0.5 costs log 2, whatever the labels are:

    >>> round(cross_entropy([1, 0, 1], 0.5), 4)
    0.6931
    """
    return abs(log_likelihood(y, p)) / np.size(y)  # ℓ ≤ 0, and abs never gives -0.0


def cross_entropy_from_logits(y: ArrayLike, z: ArrayLike) -> float:
    """Compute the mean cross-entropy of `sigmoid(z)` without rounding the probabilities.

    Each example contributes log(1 + e^z) - y z.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    z : float or array-like of shape (n_samples,)
        Scores (log-odds). A single number applies to every example.

    Returns
    -------
    float

    Raises
    ------
    ValueError
        If a label is not 0 or 1, `z` has a NaN, or the lengths differ.

    Examples
    --------
    In float64 `sigmoid(40)` rounds to 1, so only the form with scores gives the true loss:

    >>> from course_utils import sigmoid
    >>> cross_entropy_from_logits([0], [40]), cross_entropy([0], sigmoid([40]))
    (40.0, inf)
    """
    y, z = validate_labels_and_scores(y, z)
    return float(np.mean(np.logaddexp(0, np.where(y == 1, -z, z))))
