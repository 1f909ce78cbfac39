"""Stratified splits and cross-validation, which evaluate a model on held-out rows."""

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd

from course_utils._utils.typing import FloatArray, IndexArray
from course_utils.language import format_message
from course_utils.maths.class_labels import encode_labels
from course_utils.maths.linear_model import fit
from course_utils.maths.losses import cross_entropy_from_logits
from course_utils.maths.scaling import standardize
from course_utils.maths.validation import (
    get_feature_names,
    require_count,
    validate_features_and_labels,
)


def split(y: ArrayLike, test_share: float = 0.25, seed: int = 0) -> tuple[IndexArray, IndexArray]:
    """Split the rows at random into a training set and a test set, stratified by class.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels of any number of classes: strings or numbers.
    test_share : float, default 0.25
        The fraction of each class that goes to the test set. Both sets get at least one example
        of every class.
    seed : int, default 0
        Seed of the shuffle. A seed gives the same result in every NumPy version.

    Returns
    -------
    train, test : ndarray of int
        Sorted row indices, for use as `X[train]` or `table.iloc[train]`.

    Raises
    ------
    ValueError
        If `test_share` is not strictly between 0 and 1, or a class has only one example.

    Examples
    --------
    >>> y = np.array([0] * 8 + [1] * 4)
    >>> train, test = split(y)
    >>> test, y[test]
    (array([ 2,  6, 11]), array([0, 0, 1]))
    """
    if not 0 < test_share < 1:
        raise ValueError(format_message("errors.not_a_share", name="test_share", value=test_share))
    indices_by_class = _shuffle_within_classes(y, seed, min_class_size=2)
    test_sizes = [
        np.clip(round(test_share * len(rows)), 1, len(rows) - 1) for rows in indices_by_class
    ]
    test_indices = np.concatenate(
        [rows[:size] for rows, size in zip(indices_by_class, test_sizes, strict=True)]
    )
    return np.setdiff1d(np.concatenate(indices_by_class), test_indices), np.sort(test_indices)


def folds(y: ArrayLike, k: int = 5, seed: int = 0) -> list[tuple[IndexArray, IndexArray]]:
    """Split the rows at random into `k` stratified folds, so that each row is held out once.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels of any number of classes: strings or numbers.
    k : int, default 5
        The number of folds; at least 2.
    seed : int, default 0
        Seed of the shuffle. A seed gives the same result in every NumPy version.

    Returns
    -------
    list of (ndarray of int, ndarray of int)
        `k` pairs of sorted row indices: the training rows and the held-out rows.

    Raises
    ------
    ValueError
        If `k` is not an integer of at least 2, or a class has fewer than `k` examples.

    Examples
    --------
    >>> for train, held_out in folds([0, 0, 0, 1, 1, 1], k=3):
    ...     print(train, held_out)
    [0 1 3 4] [2 5]
    [0 2 4 5] [1 3]
    [1 2 3 5] [0 4]
    """
    require_count(k, "k", minimum=2)
    shuffled_indices = np.concatenate(_shuffle_within_classes(y, seed, min_class_size=k))
    # The indices are grouped by class, so round-robin assignment stratifies the folds.
    fold_indices = [np.sort(shuffled_indices[start::k]) for start in range(k)]
    return [(np.setdiff1d(shuffled_indices, fold), fold) for fold in fold_indices]


def cross_validate(
    X: ArrayLike, y: ArrayLike, l2: float = 0.0, k: int = 5, seed: int = 0, scale: bool = False
) -> FloatArray:
    """Estimate the loss on new data: for each fold, `fit` the other folds and evaluate on it.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_features) or (n_samples,)
        Features, without a column of ones. A 1-D `X` is one feature.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1, with both classes present.
    l2 : float, default 0.0
        Strength of the penalty on the weights. The intercept is not penalised.
    k : int, default 5
        The number of folds; at least 2.
    seed : int, default 0
        Seed of the shuffle. A seed gives the same result in every NumPy version.
    scale : bool, default False
        Standardise the features with the statistics of the training folds only, so that no
        information leaks from the held-out fold.

    Returns
    -------
    ndarray of shape (k,)
        The mean cross-entropy on each held-out fold.

    Raises
    ------
    ValueError
        As `folds` and `fit` do, including `SeparationError` and `CollinearityError`.

    Examples
    --------
    >>> x, y = [1, 2, 3, 4, 5, 6], [0, 0, 0, 1, 1, 1]
    >>> cross_validate(x, y, l2=0.1, k=3).round(2)
    array([0.35, 0.35, 0.08])
    """
    table, y = validate_features_and_labels(X, y)
    names = get_feature_names(X, table.shape[1])  # so that an error can name the column responsible
    losses = []
    for train, held_out in folds(y, k, seed):
        rows = standardize(table, like=table[train]) if scale else table
        model = fit(pd.DataFrame(rows[train], columns=names), y[train], l2)
        losses.append(cross_entropy_from_logits(y[held_out], model.scores(rows[held_out])))
    return np.array(losses)


def _shuffle_within_classes(y: ArrayLike, seed: int, min_class_size: int) -> list[IndexArray]:
    """Return the row indices of each class, in random order."""
    classes, indices = encode_labels(y)
    rng = np.random.RandomState(seed)  # unlike default_rng, stable across NumPy versions
    indices_by_class = [
        rng.permutation(np.flatnonzero(indices == index)) for index in range(len(classes))
    ]
    for label, rows in zip(classes, indices_by_class, strict=True):
        if len(rows) < min_class_size:
            raise ValueError(
                format_message(
                    "errors.small_class", label=label, count=len(rows), least=min_class_size
                )
            )
    return indices_by_class
