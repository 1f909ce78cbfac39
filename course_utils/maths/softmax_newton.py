"""Newton's method for softmax regression. newton.py has a faster solver for two classes."""

import numpy as np
lazy from scipy.linalg import block_diag

from course_utils._utils.typing import FloatArray, IndexArray
from course_utils.exceptions import ConvergenceError
from course_utils.language import format_message
from course_utils.maths.newton import MAX_ITERATIONS, TOLERANCE
from course_utils.maths.softmax import categorical_cross_entropy_from_logits, softmax


def minimize_softmax_loss(
    A: FloatArray, y: IndexArray, penalty: FloatArray
) -> tuple[FloatArray, FloatArray]:
    """Minimise the summed categorical cross-entropy plus θᵀ `penalty` θ / 2.

    The scores of class 0 are fixed at 0, so θ has coefficients for the other classes only.

    Parameters
    ----------
    A : ndarray of shape (n_samples, n_columns)
        The design matrix, including the intercept's column.
    y : ndarray of shape (n_samples,)
        Class indices from 0 to n_classes - 1.
    penalty : ndarray of shape (n_parameters, n_parameters)
        The penalty's Hessian, where n_parameters = (n_classes - 1) · n_columns.

    Returns
    -------
    theta : ndarray of shape (n_classes - 1, n_columns)
    hessian : ndarray of shape (n_parameters, n_parameters)
        The Hessian at the minimum, including `penalty`.

    Raises
    ------
    ConvergenceError
        If the Hessian is singular, or `MAX_ITERATIONS` iterations are not enough.

    Examples
    --------
    With an intercept only, e^θ is each class's count relative to that of class 0:

    >>> y = np.array([0, 1, 1, 2, 2, 2])
    >>> theta, _ = minimize_softmax_loss(np.ones((6, 1)), y, np.zeros((2, 2)))
    >>> np.exp(theta).ravel().round(6)
    array([2., 3.])
    """
    one_hot = np.eye(y.max() + 1)[y]
    theta = np.zeros((y.max(), A.shape[1]))

    def compute_scores(theta: FloatArray) -> FloatArray:
        return np.column_stack([np.zeros(len(A)), A @ theta.T])

    def compute_loss(theta: FloatArray) -> float:
        summed_loss = len(y) * categorical_cross_entropy_from_logits(y, compute_scores(theta))
        return summed_loss + float(theta.ravel() @ penalty @ theta.ravel()) / 2

    for _ in range(MAX_ITERATIONS):
        p = softmax(compute_scores(theta))
        gradient = ((p - one_hot)[:, 1:].T @ A).ravel() + penalty @ theta.ravel()
        hessian = _compute_hessian(A, p[:, 1:]) + penalty
        try:
            step = -np.linalg.solve(hessian, gradient).reshape(theta.shape)
        except np.linalg.LinAlgError:
            break
        max_score_change = np.abs(compute_scores(step)).max()
        squared_decrement = abs(gradient @ step.ravel())  # twice the predicted decrease in loss
        if max_score_change < TOLERANCE or squared_decrement < 1e-17 * compute_loss(theta):
            return theta + step, hessian
        while max_score_change > 0.25 and not compute_loss(theta + step) < compute_loss(theta):
            step, max_score_change = step / 2, max_score_change / 2
        theta = theta + step
    raise ConvergenceError(format_message("errors.no_convergence"))


def _compute_hessian(A: FloatArray, p: FloatArray) -> FloatArray:
    """Compute the Hessian whose block (j, k) is Aᵀ diag(p_j (δ_jk - p_k)) A."""
    weighted_blocks = [column[:, None] * A for column in p.T]
    stacked_blocks = np.hstack(weighted_blocks)
    diagonal_term = block_diag(*(block.T @ A for block in weighted_blocks))
    return np.asarray(diagonal_term - stacked_blocks.T @ stacked_blocks)
