"""Convert arguments to float64 arrays, or raise a `ValueError` in the current language."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy import pandas as pd

from course_utils._utils.typing import FloatArray
from course_utils.language import format_message


def validate_numbers(values: ArrayLike, name: str) -> FloatArray:
    """Convert `values` to float64. Infinities are allowed.

    Parameters
    ----------
    values : float or array-like
        Numbers or booleans, of any shape.
    name : str
        The argument's name, for the error message.

    Returns
    -------
    ndarray
        With the shape of `values`.

    Raises
    ------
    ValueError
        If a value is missing or not a number, or the rows differ in length.

    Examples
    --------
    >>> validate_numbers([True, 2], "z")
    array([1., 2.])
    """
    numbers = _convert_to_floats(values, name)
    reject_flagged_values(np.isnan(numbers), "errors.missing", name)
    return numbers


def validate_probabilities(values: ArrayLike, name: str = "p") -> FloatArray:
    """Convert `values` to float64, and check that they lie in [0, 1].

    Parameters
    ----------
    values : float or array-like
        Probabilities, of any shape.
    name : str, default "p"
        The argument's name, for the error message.

    Returns
    -------
    ndarray
        With the shape of `values`.

    Raises
    ------
    ValueError
        If a value is missing, not a number, or outside [0, 1].

    Examples
    --------
    >>> validate_probabilities([0.5, 1.2])
    Traceback (most recent call last):
    ValueError: ...1.2...
    """
    p = validate_numbers(values, name)
    is_out_of_range = (p < 0) | (p > 1)
    if is_out_of_range.any():
        raise ValueError(
            format_message("errors.not_a_probability", name=name, example=p[is_out_of_range][0])
        )
    return p


def validate_column(values: FloatArray, name: str) -> FloatArray:
    """Flatten a column, because shape (n, 1) would broadcast against (n,) to (n, n).

    Parameters
    ----------
    values : ndarray of shape (n_samples,) or (n_samples, 1)
        The column.
    name : str
        The argument's name, for the error message.

    Returns
    -------
    ndarray of shape (n_samples,)

    Raises
    ------
    ValueError
        If `values` is empty or has several columns.

    Examples
    --------
    >>> validate_column(np.array([[1.0], [2.0]]), "x")
    array([1., 2.])
    """
    if values.size == 0:
        raise ValueError(format_message("errors.no_rows", name=name))
    if values.shape[1:] not in [(), (1,)]:
        raise ValueError(format_message("errors.not_a_column", name=name, shape=values.shape))
    return values.reshape(-1)


def validate_labels(y: ArrayLike) -> FloatArray:
    """Convert binary labels to float64. The positive class is never inferred from other values.

    Parameters
    ----------
    y : array-like of shape (n_samples,) or (n_samples, 1)
        Labels: 0 and 1, or booleans.

    Returns
    -------
    ndarray of shape (n_samples,)

    Raises
    ------
    ValueError
        If `y` is empty, has several columns, or has a value other than 0 and 1.

    Examples
    --------
    >>> validate_labels([True, False])
    array([1., 0.])
    """
    array = _convert_to_array(y, "y")
    invalid_values = [] if array.dtype.kind in "biuf" else _find_non_numeric_values(array)
    if not invalid_values:
        labels = validate_column(validate_numbers(array, "y"), "y")
        if ((labels == 0) | (labels == 1)).all():
            return labels
        invalid_values = [*np.unique(labels).tolist()]
    raise ValueError(
        format_message("errors.not_zero_one", found=", ".join(map(repr, invalid_values[:5])))
    )


def validate_features(X: ArrayLike) -> FloatArray:
    """Convert features to a 2-D array of finite float64 values.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_features) or (n_samples,)
        Features. A 1-D `X` is one feature.

    Returns
    -------
    ndarray of shape (n_samples, n_features)

    Raises
    ------
    ValueError
        If `X` has no rows, more than two dimensions, or a value that is not a finite number.

    Examples
    --------
    >>> validate_features([20, 30, 40]).shape
    (3, 1)
    """
    table = _convert_to_floats(X, "X")
    if table.ndim > 2:
        raise ValueError(format_message("errors.not_a_table", shape=table.shape))
    if table.ndim < 2:
        table = table.reshape(-1, 1)
    if len(table) == 0:
        raise ValueError(format_message("errors.no_rows", name="X"))
    with np.errstate(all="ignore"):
        column_sums = np.ones(len(table)) @ table  # one fast pass: NaN and inf propagate
    for index in np.flatnonzero(~np.isfinite(column_sums)):
        name = f"X[{get_feature_names(X, table.shape[1])[index]!r}]"
        reject_flagged_values(np.isnan(table[:, index]), "errors.missing", name)
        reject_flagged_values(np.isinf(table[:, index]), "errors.infinite", name)
    return table


def get_feature_names(X: ArrayLike, feature_count: int) -> list[str]:
    """Return the names of a DataFrame's columns or of a Series, or else x1, x2, ...

    Parameters
    ----------
    X : array-like
        Features.
    feature_count : int
        The number of names to generate if `X` has none.

    Returns
    -------
    list of str

    Examples
    --------
    >>> get_feature_names([[20, 170]], 2)
    ['x1', 'x2']
    """
    if hasattr(X, "columns"):
        return [str(column) for column in X.columns]
    if (name := getattr(X, "name", None)) is not None:
        return [str(name)]
    return [f"x{number}" for number in range(1, feature_count + 1)]


def validate_labels_and_probabilities(y: ArrayLike, p: ArrayLike) -> tuple[FloatArray, FloatArray]:
    """Validate labels and their predicted probabilities.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    p : float or array-like of shape (n_samples,)
        Probabilities of class 1. A single number applies to every example.

    Returns
    -------
    y, p : ndarray of shape (n_samples,)

    Raises
    ------
    ValueError
        If a label is not 0 or 1, `p` is NaN or outside [0, 1], or the lengths differ.

    Examples
    --------
    >>> validate_labels_and_probabilities([1, 0], 0.25)
    (array([1., 0.]), array([0.25, 0.25]))
    """
    return _broadcast_to_labels(validate_labels(y), validate_probabilities(p), "p")


def validate_labels_and_scores(
    y: ArrayLike, z: ArrayLike, name: str = "z"
) -> tuple[FloatArray, FloatArray]:
    """Validate labels and their scores.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.
    z : float or array-like of shape (n_samples,)
        Scores. A single number applies to every example.
    name : str, default "z"
        The name of `z` in an error message.

    Returns
    -------
    y, z : ndarray of shape (n_samples,)

    Raises
    ------
    ValueError
        If a label is not 0 or 1, `z` has a NaN, or the lengths differ.

    Examples
    --------
    >>> validate_labels_and_scores([1, 0], [[2], [-3]])
    (array([1., 0.]), array([ 2., -3.]))
    """
    return _broadcast_to_labels(validate_labels(y), validate_numbers(z, name), name)


def validate_single_feature_and_labels(x: ArrayLike, y: ArrayLike) -> tuple[FloatArray, FloatArray]:
    """Validate one feature and its labels, which may all be of one class.

    Parameters
    ----------
    x : array-like of shape (n_samples,) or (n_samples, 1)
        The feature.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1.

    Returns
    -------
    x, y : ndarray of shape (n_samples,)

    Raises
    ------
    ValueError
        If `x` is not one column of numbers, a label is not 0 or 1, or the lengths differ.

    Examples
    --------
    >>> validate_single_feature_and_labels([[53], [70]], [True, False])
    (array([53., 70.]), array([1., 0.]))
    """
    x, y = validate_column(validate_numbers(x, "x"), "x"), validate_labels(y)
    require_same_length(y, x, "x")
    return x, y


def validate_features_and_labels(X: ArrayLike, y: ArrayLike) -> tuple[FloatArray, FloatArray]:
    """Validate a training set.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_features) or (n_samples,)
        Features, without a column of ones. A 1-D `X` is one feature.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1, with both classes present.

    Returns
    -------
    X : ndarray of shape (n_samples, n_features)
    y : ndarray of shape (n_samples,)

    Raises
    ------
    ValueError
        If `X` or `y` is invalid, their lengths differ, or `y` has only one class.

    Examples
    --------
    >>> X, y = validate_features_and_labels([53, 70, 75], [1, 0, 0])
    >>> X.shape, y.shape
    ((3, 1), (3,))
    """
    table, labels = validate_features(X), validate_labels(y)
    require_same_length(labels, table, "X")
    require_both_classes(labels)
    return table, labels


def require_same_length(y: NDArray[Any], values: NDArray[Any], name: str) -> None:
    """Check that `values` has one row for each label.

    Parameters
    ----------
    y : ndarray of shape (n_samples,)
        Labels.
    values : ndarray
        The array to compare with `y`.
    name : str
        The name of `values`, for the error message.

    Raises
    ------
    ValueError
        If the lengths differ.

    Examples
    --------
    >>> require_same_length(np.zeros(3), np.zeros(2), "p")
    Traceback (most recent call last):
    ValueError: ...len(y) = 3...len(p) = 2...
    """
    if len(y) != len(values):
        raise ValueError(
            format_message("errors.different_lengths", name=name, labels=len(y), others=len(values))
        )


def require_both_classes(y: FloatArray) -> None:
    """Check that `y` contains both 0 and 1.

    Parameters
    ----------
    y : ndarray of shape (n_samples,)
        Validated labels.

    Raises
    ------
    ValueError
        If all labels are equal.

    Examples
    --------
    >>> require_both_classes(np.ones(3))
    Traceback (most recent call last):
    ValueError: ...(1)...
    """
    if y.min() == y.max():
        raise ValueError(format_message("errors.one_class", label=int(y[0])))


def require_positive(value: float, name: str) -> None:
    """Check that `value` is a finite number greater than 0.

    Parameters
    ----------
    value : float
        The argument to check.
    name : str
        The argument's name, for the error message.

    Raises
    ------
    ValueError
        If it is not.

    Examples
    --------
    >>> require_positive(0, "learning_rate")
    Traceback (most recent call last):
    ValueError: ...learning_rate...0...
    """
    if not (isinstance(value, Real) and 0 < value < np.inf):
        raise ValueError(format_message("errors.not_positive", name=name, value=repr(value)))


def require_non_negative(value: float, name: str) -> None:
    """Check that `value` is a finite number of at least 0.

    Parameters
    ----------
    value : float
        The argument to check.
    name : str
        The argument's name, for the error message.

    Raises
    ------
    ValueError
        If it is not.

    Examples
    --------
    >>> require_non_negative(-1, "l2")
    Traceback (most recent call last):
    ValueError: ...l2...-1...
    """
    if not (isinstance(value, Real) and 0 <= value < np.inf):
        raise ValueError(format_message("errors.negative", name=name, value=repr(value)))


def require_count(value: int, name: str, minimum: int = 1) -> None:
    """Check that `value` is an integer of at least `minimum`.

    Parameters
    ----------
    value : int
        The argument to check.
    name : str
        The argument's name, for the error message.
    minimum : int, default 1
        The smallest valid value.

    Raises
    ------
    ValueError
        If it is not.

    Examples
    --------
    >>> require_count(2.5, "steps")
    Traceback (most recent call last):
    ValueError: ...steps...2.5...
    """
    if not (isinstance(value, Integral) and value >= minimum):
        raise ValueError(
            format_message("errors.not_a_count", name=name, least=minimum, value=repr(value))
        )


def _broadcast_to_labels(
    y: FloatArray, values: FloatArray, name: str
) -> tuple[FloatArray, FloatArray]:
    if values.ndim == 0:  # a scalar applies to every example
        return y, np.full(len(y), values)
    column = validate_column(values, name)
    require_same_length(y, column, name)
    return y, column


def _convert_to_array(values: ArrayLike, name: str) -> NDArray[Any]:
    try:
        return np.asarray(values)
    except ValueError:
        raise ValueError(format_message("errors.ragged", name=name)) from None


def _convert_to_floats(values: ArrayLike, name: str) -> FloatArray:
    array = _convert_to_array(values, name)
    if array.dtype.kind in "biuf":
        return array.astype(np.float64, copy=False)
    if invalid_values := _find_non_numeric_values(array):
        raise ValueError(
            format_message("errors.not_numbers", name=name, example=repr(invalid_values[0]))
        )
    return np.where(pd.isna(array), np.nan, array).astype(np.float64)


def _find_non_numeric_values(array: NDArray[Any]) -> list[object]:
    """List, as strings, the distinct elements that are neither numbers nor missing."""
    non_missing = array[~pd.isna(array)]
    invalid_values = (
        value for value in non_missing if not isinstance(value, float | int | Real | np.bool_)
    )
    return list(dict.fromkeys(map(str, invalid_values)))


def reject_flagged_values(is_invalid: NDArray[np.bool_], message_key: str, name: str) -> None:
    """Raise an error that reports the first row in which `is_invalid` is true, if there is one.

    Parameters
    ----------
    is_invalid : ndarray of bool
        A mask over the argument's elements.
    message_key : str
        Catalogue key of a message with the fields `name` and `row`.
    name : str
        The argument's name, for the error message.

    Raises
    ------
    ValueError
        If any element of `is_invalid` is true.

    Examples
    --------
    >>> reject_flagged_values(np.isnan([5, 6, np.nan]), "errors.missing", "age")
    Traceback (most recent call last):
    ValueError: ...age...NaN...2...
    """
    if is_invalid.any():
        raise ValueError(
            format_message(message_key, name=name, row=np.argwhere(np.atleast_1d(is_invalid))[0, 0])
        )
