"""Metrics of the order of the scores, which cover all thresholds at once."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray, IndexArray
from course_utils.maths.validation import require_both_classes, validate_labels_and_scores


def roc_auc(y: ArrayLike, score: ArrayLike) -> float:
    """Compute the area under the ROC curve.

    It is the probability that a random positive example has a higher score than a random
    negative one, with a tie counted as one half.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1, with both classes present.
    score : array-like of shape (n_samples,)
        Probabilities or scores; only their order matters.

    Returns
    -------
    float
        1 for a perfect ranking, and about 0.5 for a random one.

    Raises
    ------
    ValueError
        If `y` does not consist of both 0s and 1s, `score` has a NaN, or the lengths differ.

    Examples
    --------
    Three of the four (positive, negative) pairs are in the correct order:

    >>> roc_auc([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.8])
    0.75
    """
    positive_scores, negative_scores = _sort_scores_by_class(y, score)
    concordant_count = np.searchsorted(negative_scores, positive_scores, side="left").sum()
    concordant_or_tied_count = np.searchsorted(negative_scores, positive_scores, side="right").sum()
    return float(
        (concordant_count + concordant_or_tied_count)
        / (2 * len(positive_scores) * len(negative_scores))
    )


def average_precision(y: ArrayLike, score: ArrayLike) -> float:
    """Average the precision over the thresholds given by the positive examples' scores.

    This summarises the precision-recall curve in one number.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1, with both classes present.
    score : array-like of shape (n_samples,)
        Probabilities or scores; only their order matters.

    Returns
    -------
    float
        1 for a perfect ranking, and about the fraction of positives for a random one.

    Raises
    ------
    ValueError
        If `y` does not consist of both 0s and 1s, `score` has a NaN, or the lengths differ.

    Examples
    --------
    The precision is 1 at the threshold 0.8, and 2/3 at 0.4:

    >>> round(average_precision([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.8]), 3)
    0.833
    """
    positive_scores, negative_scores = _sort_scores_by_class(y, score)
    tp, fp = (
        _count_at_or_above(positive_scores, positive_scores),
        _count_at_or_above(negative_scores, positive_scores),
    )
    return float(np.mean(tp / (tp + fp)))


def roc_curve(y: ArrayLike, score: ArrayLike) -> tuple[FloatArray, FloatArray, FloatArray]:
    """Compute the ROC curve, from (0, 0) to (1, 1).

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1, with both classes present.
    score : array-like of shape (n_samples,)
        Probabilities or scores; only their order matters.

    Returns
    -------
    false_positive_rate, recall : ndarray of shape (n_distinct_scores + 1,)
        The result of predicting class 1 where `score >= threshold`.
    thresholds : ndarray of shape (n_distinct_scores + 1,)
        inf, then the distinct scores in decreasing order.

    Raises
    ------
    ValueError
        If `y` does not consist of both 0s and 1s, `score` has a NaN, or the lengths differ.

    Examples
    --------
    >>> false_positive_rate, recall, thresholds = roc_curve([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.8])
    >>> np.array([thresholds, false_positive_rate, recall])
    array([[inf, 0.8, 0.6, 0.4, 0.1],
           [0. , 0. , 0.5, 0.5, 1. ],
           [0. , 0.5, 0.5, 1. , 1. ]])
    """
    tp, fp, thresholds = count_by_threshold(y, score)
    return np.r_[0, fp / fp[-1]], np.r_[0, tp / tp[-1]], np.r_[np.inf, thresholds]


def precision_recall_curve(
    y: ArrayLike, score: ArrayLike
) -> tuple[FloatArray, FloatArray, FloatArray]:
    """Compute the precision and the recall at every distinct score.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1, with both classes present.
    score : array-like of shape (n_samples,)
        Probabilities or scores; only their order matters.

    Returns
    -------
    precision, recall : ndarray of shape (n_distinct_scores,)
        The result of predicting class 1 where `score >= threshold`.
    thresholds : ndarray of shape (n_distinct_scores,)
        The distinct scores in decreasing order.

    Raises
    ------
    ValueError
        If `y` does not consist of both 0s and 1s, `score` has a NaN, or the lengths differ.

    Examples
    --------
    >>> precision, recall, thresholds = precision_recall_curve([0, 1, 0, 1], [0.1, 0.4, 0.6, 0.8])
    >>> np.array([thresholds, precision, recall]).round(2)
    array([[0.8 , 0.6 , 0.4 , 0.1 ],
           [1.  , 0.5 , 0.67, 0.5 ],
           [0.5 , 0.5 , 1.  , 1.  ]])
    """
    tp, fp, thresholds = count_by_threshold(y, score)
    return tp / (tp + fp), tp / tp[-1], thresholds


def count_by_threshold(y: ArrayLike, score: ArrayLike) -> tuple[IndexArray, IndexArray, FloatArray]:
    """Count the true and false positives at every distinct score.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1, with both classes present.
    score : array-like of shape (n_samples,)
        Probabilities or scores; only their order matters.

    Returns
    -------
    tp, fp : ndarray of shape (n_distinct_scores,)
        The counts for `score >= threshold`, so tied examples get the same prediction.
    thresholds : ndarray of shape (n_distinct_scores,)
        The distinct scores in decreasing order.

    Raises
    ------
    ValueError
        If `y` does not consist of both 0s and 1s, `score` has a NaN, or the lengths differ.

    Examples
    --------
    >>> count_by_threshold([0, 0, 1, 1], [0.1, 0.4, 0.4, 0.8])
    (array([1, 2, 2]), array([0, 1, 2]), array([0.8, 0.4, 0.1]))
    """
    positive_scores, negative_scores = _sort_scores_by_class(y, score)
    thresholds = np.union1d(positive_scores, negative_scores)[::-1]
    return (
        _count_at_or_above(positive_scores, thresholds),
        _count_at_or_above(negative_scores, thresholds),
        thresholds,
    )


def _sort_scores_by_class(y: ArrayLike, score: ArrayLike) -> tuple[FloatArray, FloatArray]:
    y, score = validate_labels_and_scores(y, score, "score")
    require_both_classes(y)
    return np.sort(score.compress(y == 1)), np.sort(score.compress(y == 0))


def _count_at_or_above(sorted_scores: FloatArray, thresholds: FloatArray) -> IndexArray:
    """Count the elements of `sorted_scores` that are at or above each threshold."""
    return len(sorted_scores) - np.searchsorted(sorted_scores, thresholds, side="left")
