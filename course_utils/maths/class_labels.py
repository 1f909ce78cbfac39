"""Labels with any number of classes, given as strings or numbers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy import pandas as pd

from course_utils.language import format_message
from course_utils.maths.validation import reject_flagged_values, validate_column


def encode_labels(y: ArrayLike) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """Convert labels to class indices.

    Parameters
    ----------
    y : array-like of shape (n_samples,)
        Labels: strings or numbers.

    Returns
    -------
    classes : ndarray of shape (n_classes,)
        The distinct labels, sorted.
    indices : ndarray of shape (n_samples,)
        The index of each label in `classes`.

    Raises
    ------
    ValueError
        If `y` is empty, has several columns, or has a missing value.

    Examples
    --------
    >>> classes, indices = encode_labels(["dog", "cat", "dog"])
    >>> classes.tolist(), indices.tolist()
    (['cat', 'dog'], [1, 0, 1])
    """
    # With dtype=object, a NaN among strings is not converted to the string "nan".
    labels = validate_column(np.asarray(y, dtype=object), "y")
    indices, classes = pd.factorize(labels, sort=True)
    reject_flagged_values(indices < 0, "errors.missing", "y")
    return np.array(classes.tolist()), indices


def require_multiple_classes(classes: NDArray[Any]) -> None:
    """Check that there are at least two classes.

    Parameters
    ----------
    classes : ndarray of shape (n_classes,)
        The distinct labels.

    Raises
    ------
    ValueError
        If there is only one.

    Examples
    --------
    >>> require_multiple_classes(np.array(["cat"]))
    Traceback (most recent call last):
    ValueError: ...(cat)...
    """
    if len(classes) < 2:
        raise ValueError(format_message("errors.one_class", label=classes[0]))
