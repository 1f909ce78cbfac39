"""Calibration: whether predicted probabilities match the observed frequencies of class 1."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils._utils.typing import FloatArray
from course_utils.maths.validation import require_count, validate_labels_and_probabilities


@dataclass(frozen=True)
class CalibrationCurve:
    """The result of `calibration_curve`, with one element for each non-empty bin.

    Attributes
    ----------
    predicted : ndarray of shape (n_bins,)
        The mean predicted probability.
    observed : ndarray of shape (n_bins,)
        The fraction of examples in class 1.
    counts : ndarray of shape (n_bins,)
        The number of examples.

    Examples
    --------
    >>> calibration_curve([0, 0, 0, 1], 0.25)
    CalibrationCurve(predicted=array([0.25]), observed=array([0.25]), counts=array([4]))
    """

    predicted: FloatArray
    observed: FloatArray
    counts: NDArray[np.intp]


def calibration_curve(
    y: ArrayLike, p: ArrayLike, bins: int = 10, equal_counts: bool = False
) -> CalibrationCurve:
    """Bin the examples by `p`, and compare predicted with observed frequencies in each bin.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    p : float or array-like of shape (n_samples,)
        Probabilities of class 1. A single number applies to every example.
    bins : int, default 10
        The number of bins. A probability on the edge between two goes into the lower one.
    equal_counts : bool, default False
        Put the edges at quantiles of `p`, instead of at equal distances in [0, 1].

    Returns
    -------
    CalibrationCurve
        `.predicted`, `.observed` and `.counts` of the non-empty bins. For a calibrated model,
        `observed` is close to `predicted`.

    Raises
    ------
    ValueError
        If `y` or `p` is invalid, their lengths differ, or `bins` is not a positive integer.

    Examples
    --------
    This model is overconfident where it predicts 0.9:

    >>> curve = calibration_curve([0, 0, 0, 1], [0.1, 0.1, 0.9, 0.9], bins=2)
    >>> curve.predicted, curve.observed
    (array([0.1, 0.9]), array([0. , 0.5]))
    """
    y, p = validate_labels_and_probabilities(y, p)
    require_count(bins, "bins")
    edges = np.linspace(0, 1, bins + 1)
    if equal_counts:
        edges = np.percentile(p, 100 * edges)
    _, bin_indices, counts = np.unique(
        np.searchsorted(edges[1:-1], p), return_inverse=True, return_counts=True
    )
    return CalibrationCurve(
        np.bincount(bin_indices, p) / counts, np.bincount(bin_indices, y) / counts, counts
    )


def brier_score(y: ArrayLike, p: ArrayLike) -> float:
    """Compute the Brier score, the mean of (p - y)².

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    p : float or array-like of shape (n_samples,)
        Probabilities of class 1. A single number applies to every example.

    Returns
    -------
    float
        Between 0 and 1; lower is better.

    Raises
    ------
    ValueError
        If a label is not 0 or 1, `p` is NaN or outside [0, 1], or the lengths differ.

    Examples
    --------
    >>> round(brier_score([1, 0], [0.9, 0.2]), 3)
    0.025
    """
    y, p = validate_labels_and_probabilities(y, p)
    return float(np.mean((p - y) ** 2))
