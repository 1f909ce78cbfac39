"""The softmax function and its cross-entropy, for any number of classes."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.language import format_message
from course_utils.maths.validation import (
    reject_flagged_values,
    require_same_length,
    validate_column,
    validate_numbers,
)


def log_softmax(z: ArrayLike) -> FloatArray:
    """Compute log softmax(z) = z - log Σ e^z, without overflow or underflow.

    Parameters
    ----------
    z : array-like of shape (n_classes,) or (n_samples, n_classes)
        Scores, with the classes along the last axis.

    Returns
    -------
    ndarray
        Log-probabilities, with the shape of `z`.

    Raises
    ------
    ValueError
        If `z` is empty or has a NaN, or the maximum of a row is infinite.

    Examples
    --------
    >>> log_softmax([0, 1000])
    array([-1000.,     0.])
    """
    z = np.atleast_1d(validate_numbers(z, "z"))
    if z.size == 0:
        raise ValueError(format_message("errors.no_rows", name="z"))
    max_score = z.max(axis=-1, keepdims=True)
    reject_flagged_values(np.isinf(max_score), "errors.infinite", "z")
    z_shifted = z - max_score  # leaves the result unchanged, and e^z_shifted ≤ 1 cannot overflow
    return np.asarray(z_shifted - np.log(np.exp(z_shifted).sum(axis=-1, keepdims=True)))


def softmax(z: ArrayLike) -> FloatArray:
    """Convert one score for each class to probabilities: e^z / Σ e^z.

    Parameters
    ----------
    z : array-like of shape (n_classes,) or (n_samples, n_classes)
        Scores, with the classes along the last axis.

    Returns
    -------
    ndarray
        Probabilities, with the shape of `z`. They sum to 1 along the last axis.

    Raises
    ------
    ValueError
        If `z` is empty or has a NaN, or the maximum of a row is infinite.

    Examples
    --------
    Adding a constant to all scores leaves the probabilities unchanged:

    >>> softmax([[0, 1, 2], [1000, 1001, 1002]]).round(3)
    array([[0.09 , 0.245, 0.665],
           [0.09 , 0.245, 0.665]])
    """
    return np.exp(log_softmax(z))


def categorical_cross_entropy_from_logits(y: ArrayLike, z: ArrayLike) -> float:
    """Compute the mean of -log softmax(z)[y], without rounding the probabilities.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Class indices: each is a column index of `z`, from 0 to n_classes - 1.
    z : array-like of shape (n_samples, n_classes)
        Scores.

    Returns
    -------
    float

    Raises
    ------
    ValueError
        If a label is not a column index of `z`, the lengths differ, or `softmax` rejects `z`.

    Examples
    --------
    Equal scores for three classes cost log 3:

    >>> round(categorical_cross_entropy_from_logits([0, 2], [[0, 0, 0], [5, 5, 5]]), 4)
    1.0986
    """
    y, log_p = validate_column(validate_numbers(y, "y"), "y"), np.atleast_2d(log_softmax(z))
    require_same_length(y, log_p, "z")
    if log_p.ndim != 2 or not np.isin(y, range(log_p.shape[1])).all():
        raise ValueError(format_message("errors.not_class_numbers", last=log_p.shape[-1] - 1))
    return abs(float(log_p[np.arange(len(y)), y.astype(int)].mean()))
