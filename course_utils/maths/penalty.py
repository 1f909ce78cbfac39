"""The L2-penalised loss, which has a unique minimum even if the columns of `X` are dependent."""

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.exceptions import ConvergenceError
from course_utils.maths.identifiability import compute_null_space
from course_utils.maths.newton import Solution, minimize_loss, raise_convergence_error


def minimize_penalized_loss(X: FloatArray, y: FloatArray, l2: float) -> Solution:
    """Minimise the mean cross-entropy plus `l2` / 2 · |w|², however small `l2` is.

    Parameters
    ----------
    X : ndarray of shape (n_samples, n_features)
        Features. The columns may be constant or linearly dependent.
    y : ndarray of shape (n_samples,)
        Labels, 0.0 or 1.0, with both classes present.
    l2 : float
        Strength of the penalty; positive.

    Returns
    -------
    Solution

    Raises
    ------
    ConvergenceError
        If the minimum cannot be reached in float64 precision.

    Examples
    --------
    Two identical columns share the weight log 2 = 0.693 equally:

    >>> x, y = np.array([0.0, 0, 1, 1, 1]), np.array([0.0, 1, 0, 1, 1])
    >>> minimize_penalized_loss(np.c_[x, x], y, l2=1e-30).theta[1:].round(3)
    array([0.347, 0.347])
    """
    try:
        return minimize_loss(X, y, l2, on_slow_convergence=raise_convergence_error)
    except ConvergenceError:
        return _minimize_outside_null_space(X, y, l2)


def _minimize_outside_null_space(X: FloatArray, y: FloatArray, l2: float) -> Solution:
    """Solve in the orthogonal complement of the null space of `X`.

    A component of w in the null space changes no prediction and increases the penalty, so it is
    0 at the minimum. For small `l2`, rounding errors outweigh the penalty that enforces this.
    """
    null_space = compute_null_space(X)
    basis = np.linalg.qr(null_space.T, mode="complete").Q
    null_basis, complement_basis = basis[:, : len(null_space)], basis[:, len(null_space) :]
    reduced = minimize_loss(X @ complement_basis, y, l2, on_slow_convergence=lambda: None)

    theta = np.r_[reduced.theta[0], complement_basis @ reduced.theta[1:]]
    reduced_root = reduced.covariance_root
    complement_root = np.vstack([reduced_root[0], complement_basis @ reduced_root[1:]])
    null_root = np.vstack([-X[0] @ null_basis, null_basis]) / np.sqrt(len(y) * l2)
    return Solution(theta, np.hstack([complement_root, null_root]), reduced.scores)
