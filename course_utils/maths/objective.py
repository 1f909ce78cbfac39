"""The function that Newton's method minimises, with its gradient and Hessian."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from course_utils._utils.typing import FloatArray
from course_utils.maths.hessian import split_rows

MAX_UNBLOCKED_SIZE = 2**19  # an X with more elements than this is processed in blocks of rows


class Objective:
    """The summed loss n · (J + `l2` / 2 · |w|²) as a function of θ = (b, w).

    The design matrix A is `X` with a leading column of ones. For a large `X` it is never built.

    Parameters
    ----------
    X : ndarray of shape (n_samples, n_features)
        Features.
    y : ndarray of shape (n_samples,)
        Labels, 0.0 or 1.0.
    l2 : float
        Strength of the penalty; 0 for none.

    Attributes
    ----------
    penalty : ndarray of shape (1 + n_features,)
        The diagonal of the penalty's Hessian: 0 for the intercept, n · `l2` for each weight.

    Examples
    --------
    >>> objective = Objective(np.array([[0.0], [2]]), np.array([0.0, 1]), l2=0)
    >>> theta = np.zeros(2)
    >>> gradient, hessian = objective.compute_derivatives(theta, objective.compute_scores(theta))
    >>> gradient
    array([ 0., -1.])
    >>> hessian
    array([[0.5, 0.5],
           [0.5, 1. ]])
    """

    def __init__(self, X: FloatArray, y: FloatArray, l2: float) -> None:
        self.l2 = l2
        self.penalty = np.full(X.shape[1] + 1, len(y) * l2)
        self.penalty[0] = 0
        self._X = X
        self._sign = 1 - 2 * y  # sign · z is the negative margin: positive if z is misclassified
        self._use_blocks = X.size > MAX_UNBLOCKED_SIZE
        if not self._use_blocks:
            self._A = np.ones((len(X), X.shape[1] + 1), order="F")
            self._A[:, 1:] = X
            self._A_float32 = self._A.astype(np.float32)

    def compute_scores(self, theta: FloatArray) -> FloatArray:
        """Compute z = Aθ.

        Parameters
        ----------
        theta : ndarray of shape (1 + n_features,)
            The intercept, then the weights.

        Returns
        -------
        ndarray of shape (n_samples,)
        """
        if self._use_blocks:
            return np.asarray(self._X @ theta[1:] + theta[0])
        z: FloatArray = self._A.dot(theta)
        return z

    def compute_loss(
        self,
        theta: FloatArray,
        z: FloatArray,
        theta_change: FloatArray,
        score_change: FloatArray,
        step_size: float,
    ) -> float:
        """Compute the loss at `theta + step_size * theta_change`, without multiplying by A.

        Parameters
        ----------
        theta, theta_change : ndarray of shape (1 + n_features,)
            The current parameters, and the search direction.
        z, score_change : ndarray of shape (n_samples,)
            `compute_scores` of `theta` and of `theta_change`.
        step_size : float
            0 gives the loss at `theta`.

        Returns
        -------
        float
        """
        loss = compute_summed_loss(self._sign * (z + step_size * score_change))
        if self.l2 > 0:
            loss += float(self.penalty.dot((theta + step_size * theta_change) ** 2)) / 2
        return loss

    def compute_derivatives(
        self, theta: FloatArray, z: FloatArray, use_float32: bool = False
    ) -> tuple[FloatArray, FloatArray]:
        """Compute g = Aᵀ(p - y) and H = Aᵀ diag(p (1 - p)) A, plus the penalty's terms.

        Parameters
        ----------
        theta : ndarray of shape (1 + n_features,)
            The intercept, then the weights.
        z : ndarray of shape (n_samples,)
            `compute_scores(theta)`.
        use_float32 : bool, default False
            Compute H to seven digits, in half the time. g always has full precision, so the
            minimum is the same.

        Returns
        -------
        gradient : ndarray of shape (1 + n_features,)
        hessian : ndarray of shape (1 + n_features, 1 + n_features)
        """
        if self._use_blocks:
            gradient, hessian = self._sum_derivatives_over_blocks(z, use_float32)
        else:
            residual, variance = _compute_residual_and_variance(self._sign, z, use_float32)
            A = self._A_float32 if use_float32 else self._A
            gradient = residual.dot(self._A)
            hessian = (A.T * variance).dot(A).astype(np.float64, copy=False)
        if self.l2 > 0:
            return gradient + self.penalty * theta, hessian + np.diag(self.penalty)
        return gradient, hessian

    def _sum_derivatives_over_blocks(
        self, z: FloatArray, use_float32: bool
    ) -> tuple[FloatArray, FloatArray]:
        """Compute the unpenalised g and H from `X`; index 0 stands for the column of ones."""
        X, parameter_count = self._X, len(self.penalty)
        gradient, hessian = np.zeros(parameter_count), np.zeros((parameter_count, parameter_count))
        for rows in split_rows(X):
            residual, variance = _compute_residual_and_variance(
                self._sign[rows], z[rows], use_float32
            )
            gradient[0] += residual.sum()
            gradient[1:] += residual @ X[rows]
            weighted_rows, scale = X[rows].astype(variance.dtype), np.sqrt(variance)
            weighted_rows *= scale[:, None]
            hessian[0, 0] += variance.sum()
            hessian[0, 1:] += scale @ weighted_rows
            hessian[1:, 1:] += weighted_rows.T @ weighted_rows
        hessian[1:, 0] = hessian[0, 1:]
        return gradient, hessian


def _compute_residual_and_variance(
    sign: FloatArray, z: FloatArray, use_float32: bool
) -> tuple[FloatArray, NDArray[Any]]:
    """Compute p - y and p (1 - p), where `sign` is 1 - 2y."""
    absolute_residual = 1 / (1 + np.exp(-sign * z))  # |p - y|, with no cancellation near p = 1
    variance = absolute_residual * (1 - absolute_residual)
    if use_float32:  # the lower bound avoids subnormal float32 numbers, which are slow
        return sign * absolute_residual, np.maximum(variance, 1e-20, dtype=np.float32)
    return sign * absolute_residual, variance


def compute_summed_loss(negative_margins: FloatArray) -> float:
    """Compute -ℓ = Σ log(1 + e^m) without overflow, several times faster than `np.logaddexp`.

    Parameters
    ----------
    negative_margins : ndarray of shape (n_samples,)
        m = (1 - 2y) z: the score z for class 0, and -z for class 1.

    Returns
    -------
    float

    Examples
    --------
    >>> compute_summed_loss(np.array([1000.0, -1000.0]))
    1000.0
    """
    return float(
        (np.maximum(negative_margins, 0) + np.log1p(np.exp(-np.abs(negative_margins)))).sum()
    )
