"""Newton's method for logistic regression, as in lecture 12.

With θ = (b, w) and the design matrix A = [1 X], the scores are z = Aθ. An iteration has four steps:

1. Compute the derivatives: the gradient g = Aᵀ(p - y) and the Hessian H = Aᵀ diag(p (1 - p)) A.
2. Solve the Newton system H s = -g. The step s leads to the minimum of the local parabola.
3. Check for convergence: stop if s changes no score by more than `TOLERANCE`.
4. Search the line: choose a step size t that lowers the loss, and set θ ← θ + t s.

The lecture averages the loss over the examples. Here it is summed, which leaves s unchanged and
makes H⁻¹ the covariance of θ. objective.py has the loss and its derivatives, with the penalty;
hessian.py factorises H.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import isfinite

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.exceptions import ConvergenceError
from course_utils.language import format_message
from course_utils.maths.hessian import invert_cholesky_factor, invert_qr_factor
from course_utils.maths.objective import Objective

TOLERANCE = 1e-8  # on the largest change that a step makes to a score
MAX_ITERATIONS = 2000
SEPARATION_CHECK_ITERATION = 25  # a well-conditioned fit converges in fewer iterations

# These three only save time on large tables; skip them on a first reading.
WARM_START_STRIDE = 16  # the initial θ is fitted to every 16th row
FLOAT32_MIN_SIZE = 10_000  # H is computed in float32 if X has more elements than this...
FLOAT32_MIN_SCORE_CHANGE = 1e-3  # ...until a step changes no score by more than this


@dataclass(frozen=True)
class Solution:
    """The result of `minimize_loss`.

    Attributes
    ----------
    theta : ndarray of shape (1 + n_features,)
        The intercept, then the weights.
    covariance_root : ndarray of shape (1 + n_features, 1 + n_features)
        A matrix C with C Cᵀ = H⁻¹ at the minimum.
    scores : ndarray of shape (n_samples,)
        z = Aθ for the training rows.

    Examples
    --------
    >>> X, y = np.array([[0.0], [0], [1], [1], [1]]), np.array([0.0, 1, 0, 1, 1])
    >>> root = minimize_loss(X, y, 0, raise_convergence_error).covariance_root
    >>> (root @ root.T).round(3)
    array([[ 2. , -2. ],
           [-2. ,  3.5]])
    """

    theta: FloatArray
    covariance_root: FloatArray
    scores: FloatArray


@dataclass(slots=True)
class _NewtonStep:
    """The solution s of H s = -g, and its effect on the scores."""

    theta_change: FloatArray  # s
    score_change: FloatArray  # A s
    max_score_change: float  # max |A s|: unlike |s|, it is independent of the features' units
    whitened_gradient: FloatArray  # Cᵀ g

    @property
    def squared_decrement(self) -> float:
        """gᵀ H⁻¹ g, which is twice the decrease in loss that the parabola predicts."""
        return float(self.whitened_gradient.dot(self.whitened_gradient))


def minimize_loss(
    X: FloatArray,
    y: FloatArray,
    l2: float,
    on_slow_convergence: Callable[[], None],
    *,
    is_warm_start: bool = False,
) -> Solution:
    """Minimise the mean cross-entropy plus `l2` / 2 · |w|² by Newton's method.

    This is the solver behind `fit`. It does not validate its arguments.

    Parameters
    ----------
    X : ndarray of shape (n_samples, n_features)
        Features, without a column of ones.
    y : ndarray of shape (n_samples,)
        Labels, 0.0 or 1.0, with both classes present.
    l2 : float
        Strength of the penalty; 0 for none.
    on_slow_convergence : callable
        Called at most once, when a unique minimum may not exist: H is nearly singular, or
        `SEPARATION_CHECK_ITERATION` iterations were not enough. It raises to stop the solver,
        or returns to let it continue.
    is_warm_start : bool, default False
        Stop early, because the result is only the initial θ for a larger table.

    Returns
    -------
    Solution

    Raises
    ------
    ConvergenceError
        If a step is not finite, or `MAX_ITERATIONS` iterations are not enough.

    Examples
    --------
    The odds of class 1 are 1 at x = 0 and 2 at x = 1, so b = 0 and w = log 2:

    >>> X, y = np.array([[0.0], [0], [1], [1], [1]]), np.array([0.0, 1, 0, 1, 1])
    >>> solution = minimize_loss(X, y, l2=0, on_slow_convergence=raise_convergence_error)
    >>> np.exp(solution.theta).round(6)
    array([1., 2.])
    """
    objective = Objective(X, y, l2)
    theta = _compute_initial_theta(X, y, l2)
    z = objective.compute_scores(theta)
    use_float32 = X.size > FLOAT32_MIN_SIZE
    is_slow, previous_step = False, None

    for iteration in range(MAX_ITERATIONS):
        # 1. Compute the derivatives.
        gradient, hessian = objective.compute_derivatives(theta, z, use_float32)

        # 2. Solve the Newton system: by Cholesky or, if H is nearly singular, by QR.
        root = invert_cholesky_factor(hessian)
        if not is_slow and (root is None or iteration == SEPARATION_CHECK_ITERATION):
            on_slow_convergence()
            is_slow = True
        if root is None:
            root = invert_qr_factor(X, z, objective.penalty)
        step = _solve_newton_system(objective, root, gradient)
        if not isfinite(step.max_score_change):
            break

        # 3. Check for convergence.
        if _has_converged(step, use_float32, is_warm_start):
            return Solution(theta + step.theta_change, root, z + step.score_change)
        if is_slow and _has_stalled(objective, theta, z, step, previous_step):
            return Solution(theta, root, z)

        # 4. Search the line, and update θ.
        theta_change, score_change = _search_line(objective, theta, z, step)
        theta += theta_change
        z += score_change

        previous_step = step
        use_float32 = (
            X.size > FLOAT32_MIN_SIZE
            and step.max_score_change > FLOAT32_MIN_SCORE_CHANGE
            and not is_slow
        )
    raise ConvergenceError(format_message("errors.no_convergence"))


def _solve_newton_system(
    objective: Objective, root: FloatArray, gradient: FloatArray
) -> _NewtonStep:
    """Compute s = -H⁻¹ g = -C Cᵀ g, where C is `root`."""
    whitened_gradient = gradient.dot(root)
    theta_change = -root.dot(whitened_gradient)
    score_change = objective.compute_scores(theta_change)
    max_score_change = float(np.abs(score_change).max())
    return _NewtonStep(theta_change, score_change, max_score_change, whitened_gradient)


def _has_converged(step: _NewtonStep, use_float32: bool, is_warm_start: bool) -> bool:
    """Test whether `step` is small enough to be the last one."""
    if is_warm_start:
        return step.max_score_change < 0.5
    # The last Hessian gives the standard errors, so it must have full precision.
    return step.max_score_change < TOLERANCE and not use_float32


def _has_stalled(
    objective: Objective,
    theta: FloatArray,
    z: FloatArray,
    step: _NewtonStep,
    previous_step: _NewtonStep | None,
) -> bool:
    """Test whether θ is as accurate as float64 allows, although `step` exceeds `TOLERANCE`.

    If H is ill-conditioned, rounding errors exceed `TOLERANCE`. The decrement then becomes
    negligible relative to the loss, and stops decreasing.
    """
    if previous_step is None or step.squared_decrement < previous_step.squared_decrement:
        return False
    # Under separation every step changes some score by 1 or more, so this excludes separation.
    has_minimum = objective.l2 > 0 or step.max_score_change < 0.5
    loss = objective.compute_loss(theta, z, step.theta_change, step.score_change, step_size=0)
    return has_minimum and step.squared_decrement < 1e-11 * loss


def _search_line(
    objective: Objective, theta: FloatArray, z: FloatArray, step: _NewtonStep
) -> tuple[FloatArray, FloatArray]:
    """Scale `step` so that it lowers the loss, and return the changes to `theta` and `z`."""
    # A step that changes no score by more than 1 provably lowers the loss: it needs no search.
    if step.max_score_change <= 1:
        return step.theta_change, step.score_change
    loss = partial(objective.compute_loss, theta, z, step.theta_change, step.score_change)
    step_size = find_step_size(loss, min_step_size=1 / step.max_score_change)
    return step_size * step.theta_change, step_size * step.score_change


def find_step_size(loss: Callable[[float], float], min_step_size: float) -> float:
    """Choose a step size by backtracking: halve it, from 1, until the loss decreases.

    If a step size of 2 gives a lower loss than 1 does, return 2 instead.

    Parameters
    ----------
    loss : callable
        The loss as a convex function of the step size, decreasing at 0.
    min_step_size : float
        Stop halving at or below this size, where the loss is known to decrease.

    Returns
    -------
    float
        One of 2, 1, 1/2, 1/4, ...

    Examples
    --------
    This loss has its minimum at 0.2. Step sizes 1 and 0.5 overshoot and raise it:

    >>> find_step_size(lambda t: (t - 0.2) ** 2, min_step_size=0.01)
    0.25
    """
    trial_loss = loss(1)
    if loss(2) < trial_loss:  # by convexity, both are then below loss(0)
        return 2
    step_size, initial_loss = 1.0, loss(0)
    while step_size > min_step_size and not trial_loss < initial_loss:  # `not <` rejects NaN too
        step_size /= 2
        trial_loss = loss(step_size)
    return step_size


def _compute_initial_theta(X: FloatArray, y: FloatArray, l2: float) -> FloatArray:
    """Return the best constant model or, for a large table, an approximate fit to a subsample."""
    stride = WARM_START_STRIDE
    if len(y) > 50 * stride * (X.shape[1] + 10) and np.ptp(y[::stride]) > 0:
        with suppress(ConvergenceError):  # a subsample may be separable when the table is not
            X_sample, y_sample = np.ascontiguousarray(X[::stride]), y[::stride]
            return minimize_loss(
                X_sample, y_sample, l2, raise_convergence_error, is_warm_start=True
            ).theta
    theta, positive_count = np.zeros(X.shape[1] + 1), y.sum()
    theta[0] = np.log(positive_count / (len(y) - positive_count))
    return theta


def raise_convergence_error() -> None:
    """Stop the solver. Pass this function as `on_slow_convergence` to `minimize_loss`.

    Raises
    ------
    ConvergenceError
        Always.

    Examples
    --------
    These classes are separable, so the loss has no minimum:

    >>> minimize_loss(np.array([[-1.0], [1]]), np.array([0.0, 1]), 0, raise_convergence_error)
    Traceback (most recent call last):
    course_utils.exceptions.ConvergenceError
    """
    raise ConvergenceError
