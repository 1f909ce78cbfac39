"""Two ways to invert the Hessian H. Both return a matrix C with C Cᵀ = H⁻¹.

Both factorise H = Rᵀ R with R upper triangular, and C is R⁻¹.
"""

import numpy as np
lazy from scipy.linalg import lapack  # several times faster than np.linalg on a small matrix

from course_utils._utils.typing import FloatArray

BLOCK_SIZE = 2**17  # this many float64 elements fit in the CPU cache
MAX_ERROR_AMPLIFICATION = 1e6  # Cholesky may lose six of float64's sixteen digits


def invert_cholesky_factor(hessian: FloatArray) -> FloatArray | None:
    """Invert H by Cholesky factorisation, which is fast but needs a well-conditioned H.

    Parameters
    ----------
    hessian : ndarray of shape (n_parameters, n_parameters)
        The symmetric matrix H.

    Returns
    -------
    ndarray of shape (n_parameters, n_parameters) or None
        C, or None if H is too close to singular for an accurate result.

    Examples
    --------
    >>> invert_cholesky_factor(np.diag([4.0, 25.0])).diagonal()
    array([0.5, 0.2])
    >>> invert_cholesky_factor(np.ones((2, 2))) is None
    True
    """
    R, error_code = lapack.dpotrf(hessian)
    if error_code:
        return None
    root: FloatArray = lapack.dtrtri(R)[0]
    # Σ H_jj (H⁻¹)_jj estimates the factor by which rounding errors grow.
    amplification = np.vdot(root, hessian.diagonal()[:, None] * root)
    return root if amplification < MAX_ERROR_AMPLIFICATION else None


def invert_qr_factor(X: FloatArray, z: FloatArray, penalty: FloatArray) -> FloatArray:
    """Invert H by QR factorisation, which never forms H and so loses half as many digits.

    Parameters
    ----------
    X : ndarray of shape (n_samples, n_features)
        Features, without a column of ones.
    z : ndarray of shape (n_samples,)
        The scores at which H is evaluated.
    penalty : ndarray of shape (1 + n_features,)
        The penalty's contribution to the diagonal of H.

    Returns
    -------
    ndarray of shape (1 + n_features, 1 + n_features)
        C; filled with NaN if H is exactly singular.

    Examples
    --------
    >>> root = invert_qr_factor(np.array([[0.0], [2]]), np.zeros(2), np.zeros(2))
    >>> (root @ root.T).round(6)
    array([[ 4., -2.],
           [-2.,  2.]])
    """
    R = compute_qr_factor(X, z, penalty)
    if not R.diagonal().all():
        return np.full_like(R, np.nan)
    return np.asarray(np.linalg.inv(R))


def compute_qr_factor(X: FloatArray, z: FloatArray, penalty: FloatArray) -> FloatArray:
    """Compute the upper triangular R with Rᵀ R = H from the rows of `X`.

    Parameters
    ----------
    X : ndarray of shape (n_samples, n_features)
        Features, without a column of ones.
    z : ndarray of shape (n_samples,)
        The scores at which H is evaluated.
    penalty : ndarray of shape (1 + n_features,)
        The penalty's contribution to the diagonal of H.

    Returns
    -------
    ndarray of shape (1 + n_features, 1 + n_features)

    Examples
    --------
    >>> R = compute_qr_factor(np.array([[0.0], [2]]), np.zeros(2), np.zeros(2))
    >>> (R.T @ R).round(6)
    array([[0.5, 0.5],
           [0.5, 1. ]])
    """
    R = np.diag(np.sqrt(penalty))
    for rows in split_rows(X):
        scale = 0.5 / np.cosh(z[rows, None] / 2)  # √(p (1 - p))
        stacked_rows = np.block([[scale, scale * X[rows]], [R]])
        R = np.asarray(np.linalg.qr(stacked_rows, mode="r"))
    return R


def split_rows(X: FloatArray) -> list[slice]:
    """Split the rows of `X` into cache-sized blocks, which saves time and a second copy of `X`.

    Parameters
    ----------
    X : ndarray of shape (n_samples, n_features)
        Only its shape is used.

    Returns
    -------
    list of slice
        Consecutive row ranges. The last may extend past `n_samples`.

    Examples
    --------
    >>> split_rows(np.empty((10_000, 15)))
    [slice(0, 8192, None), slice(8192, 16384, None)]
    """
    rows_per_block = max(BLOCK_SIZE // (X.shape[1] + 1), 1024)
    return [slice(start, start + rows_per_block) for start in range(0, len(X), rows_per_block)]
