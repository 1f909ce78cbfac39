"""Formulas for the exercises and figures of homework 6."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils._utils.typing import FloatArray
from course_utils.maths.softmax import log_softmax
from course_utils.maths.softmax_model import fit_softmax
from course_utils.tables.datasets import load

Indices = NDArray[np.intp]


class PenguinModel(NamedTuple):
    """The penguin data and the lecture's softmax model, for features in millimetres.

    Parameters
    ----------
    X : ndarray of shape (n_samples, 2)
        Bill length and flipper length.
    y : ndarray of shape (n_samples,)
        Species indices, in alphabetical order of the species.
    W : ndarray of shape (3, 2)
        The weights.
    b : ndarray of shape (3,)
        The intercepts.

    Examples
    --------
    >>> fit_penguin_model().W.shape
    (3, 2)
    """

    X: FloatArray
    y: Indices
    W: FloatArray
    b: FloatArray


@cache
def fit_penguin_model() -> PenguinModel:
    """Fit the lecture's model on standardised features, and convert it to millimetres.

    Returns
    -------
    PenguinModel
        Cached: do not modify its arrays.

    Examples
    --------
    >>> fit_penguin_model().X.shape
    (342, 2)
    """
    penguins = load("penguins").dropna(subset="bill_length_mm")
    X = penguins[["bill_length_mm", "flipper_length_mm"]].to_numpy()
    y = np.unique(penguins.species, return_inverse=True)[1]
    mean, std = X.mean(axis=0), X.std(axis=0)
    model = fit_softmax((X - mean) / std, y, l2=0.01)
    return PenguinModel(X, y, model.weights / std, model.scores([-mean / std])[0])


def compute_penguin_scores(bill: float, flipper: float) -> FloatArray:
    """Compute one penguin's class scores under `fit_penguin_model()`.

    Parameters
    ----------
    bill, flipper : float
        Lengths in millimetres.

    Returns
    -------
    ndarray of shape (3,)
        The scores of Adelie, Chinstrap and Gentoo.

    Examples
    --------
    >>> int(compute_penguin_scores(bill=48, flipper=220).argmax())
    2
    """
    model = fit_penguin_model()
    return np.asarray(model.W @ [bill, flipper] + model.b)


def compute_tempered_loss(scores: list[float], counts: list[int], T: ArrayLike) -> FloatArray:
    """Compute the mean cross-entropy of `softmax(scores / T)` on observed class counts.

    Parameters
    ----------
    scores : list of float
        The score of each class.
    counts : list of int
        The number of observations of each class.
    T : float or array-like
        Temperatures.

    Returns
    -------
    ndarray
        With the shape of `T`.

    Examples
    --------
    >>> compute_tempered_loss([2, 0], [3, 1], T=[1, 2]).round(3)
    array([0.627, 0.563])
    """
    log_p = log_softmax(np.array(scores) / np.asarray(T)[..., None])
    return np.asarray(-log_p @ counts / sum(counts))
