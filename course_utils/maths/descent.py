"""Gradient descent on the mean cross-entropy of logistic regression."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.language import format_message
from course_utils.maths.logistic import sigmoid
from course_utils.maths.losses import cross_entropy_from_logits
from course_utils.maths.validation import (
    require_count,
    require_non_negative,
    require_positive,
    validate_features_and_labels,
)


@dataclass(frozen=True)
class DescentPath:
    """The iterates of `gradient_descent`. Index 0 is the start, and index -1 the result.

    Attributes
    ----------
    weights : ndarray of shape (steps + 1, n_features)
        w at each iteration.
    intercepts : ndarray of shape (steps + 1,)
        b at each iteration.
    losses : ndarray of shape (steps + 1,)
        The mean cross-entropy at each iteration, plus the penalty.

    Examples
    --------
    >>> gradient_descent([-1, 1], [0, 1], learning_rate=1, steps=2).losses.round(3)
    array([0.693, 0.474, 0.348])
    """

    weights: FloatArray
    intercepts: FloatArray
    losses: FloatArray


def compute_gradient(
    X: FloatArray, y: FloatArray, w: FloatArray, b: float, l2: float = 0.0
) -> tuple[FloatArray, float]:
    """Compute the gradient of J + `l2` / 2 · |w|², where J is the mean cross-entropy.

    Parameters
    ----------
    X : ndarray of shape (n_samples, n_features)
        Features.
    y : ndarray of shape (n_samples,)
        Labels, 0 or 1.
    w : ndarray of shape (n_features,)
        Weights.
    b : float
        Intercept.
    l2 : float, default 0.0
        Strength of the penalty on the weights. The intercept is not penalised.

    Returns
    -------
    gradient_w : ndarray of shape (n_features,)
        Xᵀ(p - y) / n + `l2` · w.
    gradient_b : float
        The mean of p - y.

    Examples
    --------
    >>> compute_gradient(np.array([[-1.0], [1]]), np.array([0, 1]), w=np.zeros(1), b=0)
    (array([-0.5]), 0.0)
    """
    residual = sigmoid(X @ w + b) - y
    return X.T @ residual / len(y) + l2 * w, float(residual.mean())


def gradient_descent(
    X: ArrayLike, y: ArrayLike, learning_rate: float = 0.1, steps: int = 1000, l2: float = 0.0
) -> DescentPath:
    """Run gradient descent for logistic regression, starting from w = 0 and b = 0.

    There is no convergence check: inspect `.losses` of the result.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_features) or (n_samples,)
        Features, without a column of ones. A 1-D `X` is one feature.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1, with both classes present.
    learning_rate : float, default 0.1
        η in the update w ← w - η · gradient.
    steps : int, default 1000
        The exact number of updates.
    l2 : float, default 0.0
        Strength of the penalty on the weights. The intercept is not penalised.

    Returns
    -------
    DescentPath
        `.weights`, `.intercepts` and `.losses` at the start and after every update.

    Raises
    ------
    ValueError
        If an argument is invalid, or `learning_rate` is so large that the weights overflow.

    Examples
    --------
    The odds of class 1 are 1/3 at x = 0 and 3 at x = 1, so w converges to log 9 = 2.197:

    >>> x, y = [0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1]
    >>> path = gradient_descent(x, y, learning_rate=2, steps=100)
    >>> path.weights[[0, 1, 10, 100], 0].round(3)
    array([0.   , 0.25 , 1.322, 2.196])
    """
    X, y = validate_features_and_labels(X, y)
    require_positive(learning_rate, "learning_rate")
    require_count(steps, "steps", minimum=0)
    require_non_negative(l2, "l2")

    w, b = np.zeros(X.shape[1]), 0.0
    weights, intercepts, losses = [w], [b], [cross_entropy_from_logits(y, b)]
    try:
        with np.errstate(over="raise", invalid="raise"):
            for _ in range(steps):
                gradient_w, gradient_b = compute_gradient(X, y, w, b, l2)
                w, b = w - learning_rate * gradient_w, b - learning_rate * gradient_b
                losses.append(cross_entropy_from_logits(y, X @ w + b) + l2 / 2 * float(w @ w))
                weights.append(w)
                intercepts.append(b)
    except FloatingPointError:
        raise ValueError(format_message("errors.descent_overflow", step=len(losses))) from None
    return DescentPath(np.array(weights), np.array(intercepts), np.array(losses))
