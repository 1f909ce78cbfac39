"""Detect collinearity and separation, the two causes of a loss with no unique finite minimum."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy from scipy.optimize import linprog

from course_utils._utils.typing import FloatArray, IndexArray
from course_utils.exceptions import CollinearityError, NoUniqueFitError, SeparationError
from course_utils.language import format_message
from course_utils.maths.hessian import compute_qr_factor

RELATIVE_TOLERANCE = 1e-12  # smaller relative differences count as float64 rounding errors
MAX_LISTED_COLUMNS = 20  # in an error message


def require_unique_fit(X: FloatArray, y: FloatArray | IndexArray, names: list[str]) -> None:
    """Check that the unpenalised loss has a unique finite minimum.

    Parameters
    ----------
    X : ndarray of shape (n_samples, n_features)
        Features.
    y : ndarray of shape (n_samples,)
        Class indices from 0 to n_classes - 1.
    names : list of str
        The column names of `X`, for the error.

    Raises
    ------
    CollinearityError
        If columns are constant or linearly dependent.
    SeparationError
        If a hyperplane separates the classes, even with examples on it.

    Examples
    --------
    >>> try:
    ...     require_unique_fit(np.array([[1.0], [2], [3]]), np.array([0, 0, 1]), ["hours"])
    ... except SeparationError as error:
    ...     print(error.columns)
    ['hours']
    """

    def reject_columns(indices: list[int], error_type: type[NoUniqueFitError], key: str) -> None:
        if columns := [names[index] for index in indices]:
            raise error_type(format_message(key, columns=_format_names(columns)), columns)

    reject_columns(_find_constant_columns(X), CollinearityError, "errors.constant_columns")
    reject_columns(_find_dependent_columns(X), CollinearityError, "errors.collinearity")
    reject_columns(_find_separating_columns(X, y), SeparationError, "errors.separation")


def _find_constant_columns(X: FloatArray) -> list[int]:
    minimum, maximum = X.min(axis=0), X.max(axis=0)
    return _find_true_indices(maximum - minimum <= RELATIVE_TOLERANCE * np.abs(maximum))


def _find_dependent_columns(X: FloatArray) -> list[int]:
    """Find the columns that occur in a linear combination that is constant over the rows."""
    return _find_true_indices(compute_null_space(X).any(axis=0))


def compute_null_space(X: FloatArray) -> FloatArray:
    """Return a basis of the vectors `v` for which `X @ v` is constant.

    Adding such a `v` to the weights shifts all scores equally, which the intercept can cancel.

    Parameters
    ----------
    X : ndarray of shape (n_samples, n_features)
        Features.

    Returns
    -------
    ndarray of shape (n_vectors, n_features)
        One basis vector in each row, not normalised. No rows if the columns are independent.

    Examples
    --------
    Fahrenheit minus 1.8 times Celsius is constant:

    >>> celsius = np.array([0.0, 10, 25])
    >>> (v,) = compute_null_space(np.c_[celsius, 1.8 * celsius + 32])
    >>> (v / v[1]).round(6)
    array([-1.8,  1. ])
    """
    R = compute_qr_factor(X, np.zeros(len(X)), np.zeros(X.shape[1] + 1))
    column_norms = np.asarray(np.hypot.reduce(R, axis=0))
    column_norms[column_norms == 0] = 1
    _, singular_values, singular_vectors = np.linalg.svd(R / column_norms)
    null_space = singular_vectors[singular_values < RELATIVE_TOLERANCE]
    null_space[:, np.linalg.norm(null_space, axis=0) < 1e-9] = 0  # only rounding errors
    return np.asarray(null_space / column_norms)[:, 1:]


def _find_separating_columns(X: FloatArray, y: FloatArray | IndexArray) -> list[int]:
    """Find the columns that separate the classes individually or, failing that, jointly."""
    for label in np.unique(y)[::-1]:
        X_class, X_rest = X[y == label], X[y != label]
        is_above = X_class.min(axis=0) >= X_rest.max(axis=0)
        is_below = X_class.max(axis=0) <= X_rest.min(axis=0)
        if indices := _find_true_indices(is_above | is_below):
            return indices
    parameter_count = X.shape[1] + 1  # for each class
    margin_matrix = _build_margin_matrix(_build_scaled_design_matrix(X), y.astype(int))
    is_weight = np.arange(margin_matrix.shape[1]) % parameter_count > 0
    theta = _find_separating_hyperplane(margin_matrix, is_weight)
    if theta is None:
        return []
    max_weights = np.abs(theta).reshape(-1, parameter_count)[:, 1:].max(axis=0)
    return _find_true_indices(max_weights > 1e-9 * max_weights.max())


def _build_scaled_design_matrix(X: FloatArray) -> FloatArray:
    """Centre and scale the rows (1, x) for `linprog`; separability is unchanged."""
    X_centred = X - np.median(X, axis=0)
    column_scales = [np.median(np.abs(column[column != 0])) for column in X_centred.T]
    A = np.column_stack([np.ones(len(X)), X_centred / column_scales])
    A /= np.abs(A).max(axis=1, keepdims=True)
    return A


def _build_margin_matrix(A: FloatArray, y: NDArray[np.int_]) -> FloatArray:
    """Build M such that M @ θ lists each example's true-class score minus each other score.

    The score of class 0 is fixed at 0. With two classes, M is `A` with class 0's rows negated.
    """
    class_count = y.max() + 1
    one_hot = np.eye(class_count)[:, 1:]
    signs = [one_hot[y] - one_hot[(y + offset) % class_count] for offset in range(1, class_count)]
    return np.vstack([np.hstack([column[:, None] * A for column in sign.T]) for sign in signs])


def _find_separating_hyperplane(
    margin_matrix: FloatArray, is_weight: NDArray[np.bool_]
) -> FloatArray | None:
    """Find a θ whose margins `margin_matrix @ θ` are all ≥ 0 and average 1, or return None.

    The linear programme minimises Σ|w|, so that θ is sparse and the error names few columns.
    Few constraints are binding: start with a sample, and add violated ones until there are none.
    """
    constraint_count, parameter_count = margin_matrix.shape
    mean_row = margin_matrix.mean(axis=0, keepdims=True)
    is_active = np.zeros(constraint_count, dtype=bool)
    is_active[:: max(1, constraint_count // (20 * parameter_count))] = True
    while True:
        result = linprog(  # θ = u - v, with u, v ≥ 0
            np.tile(is_weight, 2).astype(float),
            A_ub=np.hstack([-margin_matrix[is_active], margin_matrix[is_active]]),
            b_ub=np.zeros(is_active.sum()),
            A_eq=np.hstack([mean_row, -mean_row]),
            b_eq=[1],
            options={"primal_feasibility_tolerance": 1e-10},
        )
        if result.x is None:
            return None
        theta: FloatArray = result.x[:parameter_count] - result.x[parameter_count:]
        margins = margin_matrix @ theta
        is_violated = margins < -RELATIVE_TOLERANCE * np.abs(theta).sum()
        if not is_violated.any():
            return theta
        candidates = np.flatnonzero(is_violated & ~is_active)
        if len(candidates) == 0:
            return None  # the classes overlap, by less than the tolerance of `linprog`
        is_active[candidates[np.argsort(margins[candidates])[: 10 * parameter_count]]] = True


def _find_true_indices(mask: ArrayLike) -> list[int]:
    return [int(index) for index in np.flatnonzero(mask)]


def _format_names(names: list[str]) -> str:
    suffix = f", … ({len(names)})" if len(names) > MAX_LISTED_COLUMNS else ""
    return ", ".join(names[:MAX_LISTED_COLUMNS]) + suffix
