"""Match the columns of new data to those of the training table."""

from typing import Any

from course_utils._utils.typing import FloatArray
from course_utils.language import format_message
from course_utils.maths.validation import validate_features


def has_feature_names(X: Any) -> bool:
    """Test whether `X` is a DataFrame or a named Series.

    Parameters
    ----------
    X : array-like
        Features.

    Returns
    -------
    bool

    Examples
    --------
    >>> import pandas as pd
    >>> has_feature_names(pd.Series([20, 30], name="age")), has_feature_names([20, 30])
    (True, False)
    """
    return hasattr(X, "columns") or getattr(X, "name", None) is not None


def align_columns(X: Any, names: list[str], by_name: bool) -> FloatArray:
    """Select the columns `names` of `X`, in that order, as a validated array.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_columns)
        Features. A Series is one example if its index contains `names`, else one feature.
    names : list of str
        The column names of the training table.
    by_name : bool
        Match by name if `X` has names. Otherwise the columns are matched by position.

    Returns
    -------
    ndarray of shape (n_samples, len(names))

    Raises
    ------
    ValueError
        If a column is missing or duplicated, the column count differs, or a value is not finite.

    Examples
    --------
    >>> import pandas as pd
    >>> align_columns(pd.DataFrame({"bmi": [25], "id": [7], "age": [40]}), ["age", "bmi"], True)
    array([[40., 25.]])
    """
    if by_name and hasattr(X, "to_frame"):  # a Series: one example, or one feature
        if all(name in X.index for name in names):
            X = X.to_frame().T
        elif X.name is not None:
            X = X.to_frame()
    if by_name and hasattr(X, "columns"):
        column_names = [str(column) for column in X.columns]
        if missing_names := [name for name in names if name not in column_names]:
            raise ValueError(
                format_message("errors.absent_columns", columns=", ".join(missing_names))
            )
        require_distinct_names([name for name in column_names if name in names])
        X = X.iloc[:, [column_names.index(name) for name in names]]
    table = validate_features(X)
    if table.shape[1] != len(names):
        raise ValueError(
            format_message("errors.wrong_column_count", expected=len(names), found=table.shape[1])
        )
    return table


def require_distinct_names(names: list[str]) -> None:
    """Check that no column name occurs twice.

    Parameters
    ----------
    names : list of str
        Column names.

    Raises
    ------
    ValueError
        If there are duplicates; the message lists them.

    Examples
    --------
    >>> require_distinct_names(["age", "bmi", "age"])
    Traceback (most recent call last):
    ValueError: ...age...
    """
    if len(set(names)) < len(names):
        duplicates = sorted({name for name in names if names.count(name) > 1})
        raise ValueError(format_message("errors.repeated_columns", columns=", ".join(duplicates)))
