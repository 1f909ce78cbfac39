"""Standardisation of features to mean 0 and standard deviation 1."""

import numpy as np
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.maths.feature_names import align_columns, has_feature_names
from course_utils.maths.validation import get_feature_names, validate_features


def standardize(X: ArrayLike, like: ArrayLike | None = None) -> FloatArray:
    """Subtract each column's mean and divide by its standard deviation.

    A constant column is only centred.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_features) or (n_samples,)
        Features.
    like : array-like of shape (n_training_samples, n_features), optional
        The table that supplies the means and standard deviations; by default `X`. Pass the
        training rows when `X` is test data, so that both get the same transformation. If both
        tables have column names, the columns are matched by name.

    Returns
    -------
    ndarray of shape (n_samples, n_features) or (n_samples,)

    Raises
    ------
    ValueError
        If a value is not a finite number, or the columns of `X` do not match those of `like`.

    Examples
    --------
    >>> standardize([10, 30])
    array([-1.,  1.])
    >>> standardize([20, 50], like=[10, 30])
    array([0., 3.])
    """
    reference = validate_features(X if like is None else like)
    table = reference
    if like is not None:
        names = get_feature_names(like, reference.shape[1])
        table = align_columns(X, names, by_name=has_feature_names(like))
    # Not `std == 0`: rounding leaves a column of 0.1s with a std of about 1e-17.
    is_constant = np.ptp(reference, axis=0) == 0
    mean = np.where(is_constant, reference[0], reference.mean(axis=0))
    scale = np.where(is_constant, 1, reference.std(axis=0))
    scaled: FloatArray = (table - mean) / scale
    return scaled.reshape(-1) if np.ndim(X) == 1 and scaled.shape[1] == 1 else scaled
