"""Thresholded predictions and their confusion matrix."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils.maths.validation import validate_labels_and_probabilities, validate_probabilities


def apply_threshold(p: ArrayLike, threshold: float = 0.5) -> NDArray[np.int64]:
    """Predict class 1 where `p >= threshold`, and class 0 elsewhere.

    Parameters
    ----------
    p : float or array-like
        Probabilities of class 1.
    threshold : float, default 0.5
        A probability.

    Returns
    -------
    ndarray of int
        With the shape of `p`.

    Raises
    ------
    ValueError
        If `p` or `threshold` is NaN or outside [0, 1].

    Examples
    --------
    >>> apply_threshold([0.2, 0.5, 0.9])
    array([0, 1, 1])
    """
    is_positive = validate_probabilities(p) >= validate_probabilities(threshold, "threshold")
    return is_positive.astype(np.int64)


@dataclass(frozen=True)
class Confusion:
    """The four counts of a confusion matrix. A metric whose denominator is 0 is NaN.

    Attributes
    ----------
    tp : int
        True positives: label 1, prediction 1.
    fp : int
        False positives: label 0, prediction 1.
    fn : int
        False negatives: label 1, prediction 0.
    tn : int
        True negatives: label 0, prediction 0.

    Examples
    --------
    >>> counts = Confusion(tp=6, fp=2, fn=4, tn=88)
    >>> counts.accuracy, counts.precision, counts.recall
    (0.94, 0.75, 0.6)
    """

    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def accuracy(self) -> float:
        """(tp + tn) / n: the fraction of all predictions that are correct."""
        return _divide_or_nan(self.tp + self.tn, self.tp + self.fp + self.fn + self.tn)

    @property
    def precision(self) -> float:
        """tp / (tp + fp): the fraction of positive predictions that are correct."""
        return _divide_or_nan(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float:
        """tp / (tp + fn): the fraction of positive examples that are predicted positive."""
        return _divide_or_nan(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> float:
        """tn / (tn + fp): the fraction of negative examples that are predicted negative."""
        return _divide_or_nan(self.tn, self.tn + self.fp)

    @property
    def f1(self) -> float:
        """2 tp / (2 tp + fp + fn): the harmonic mean of precision and recall."""
        return _divide_or_nan(2 * self.tp, 2 * self.tp + self.fp + self.fn)


def confusion(y: ArrayLike, p: ArrayLike, threshold: float = 0.5) -> Confusion:
    """Compute the confusion matrix of predicting class 1 where `p >= threshold`.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    p : float or array-like of shape (n_samples,)
        Probabilities of class 1. A single number applies to every example.
    threshold : float, default 0.5
        A probability.

    Returns
    -------
    Confusion
        The counts `.tp`, `.fp`, `.fn` and `.tn`, and the metrics `.accuracy`, `.precision`,
        `.recall`, `.specificity` and `.f1`.

    Raises
    ------
    ValueError
        If a label is not 0 or 1, `p` or `threshold` is not a probability, or the lengths differ.

    Examples
    --------
    A lower threshold finds the second positive example:

    >>> y, p = [0, 1, 0, 1], [0.1, 0.4, 0.6, 0.8]
    >>> confusion(y, p)
    Confusion(tp=1, fp=1, fn=1, tn=1)
    >>> confusion(y, p, threshold=0.4).recall
    1.0
    """
    y, p = validate_labels_and_probabilities(y, p)
    is_predicted_positive, is_positive = apply_threshold(p, threshold) == 1, y == 1
    return Confusion(
        tp=int(np.sum(is_predicted_positive & is_positive)),
        fp=int(np.sum(is_predicted_positive & ~is_positive)),
        fn=int(np.sum(~is_predicted_positive & is_positive)),
        tn=int(np.sum(~is_predicted_positive & ~is_positive)),
    )


def _divide_or_nan(numerator: int, denominator: int) -> float:
    return numerator / denominator if denominator else float("nan")
