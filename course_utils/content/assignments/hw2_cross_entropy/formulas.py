"""Formulas for the exercises and figures of homework 2."""

from typing import NamedTuple

from course_utils._utils.typing import FloatArray
from course_utils.maths.losses import cross_entropy_from_logits
from course_utils.maths.newton import minimize_loss, raise_convergence_error


class CurveParameters(NamedTuple):
    """The parameters of the curve `sigmoid(w * (x - m))`.

    Parameters
    ----------
    w : float
        The weight.
    m : float
        The midpoint, where the curve equals 0.5.

    Examples
    --------
    >>> CurveParameters(w=1.5, m=4.0).m
    4.0
    """

    w: float
    m: float


def fit_curve(x: FloatArray, y: FloatArray) -> CurveParameters:
    """Find the weight and the midpoint that minimise the mean cross-entropy.

    Parameters
    ----------
    x : ndarray of shape (n_samples,)
        The feature.
    y : ndarray of shape (n_samples,)
        Labels, 0 or 1.

    Returns
    -------
    CurveParameters

    Raises
    ------
    ConvergenceError
        If `x` separates the classes.

    Examples
    --------
    >>> np.round(fit_curve(np.array([1.0, 2, 3, 4]), np.array([0.0, 1, 0, 1])), 2)
    array([0.91, 2.5 ])
    """
    b, w = minimize_loss(
        x.reshape(-1, 1), y, l2=0, on_slow_convergence=raise_convergence_error
    ).theta
    return CurveParameters(w=float(w), m=float(-b / w))


def compute_curve_loss(x: FloatArray, y: FloatArray, w: float, m: float) -> float:
    """Compute the mean cross-entropy of `sigmoid(w * (x - m))`.

    Parameters
    ----------
    x : ndarray of shape (n_samples,)
        The feature.
    y : ndarray of shape (n_samples,)
        Labels, 0 or 1.
    w, m : float
        The weight and the midpoint.

    Returns
    -------
    float

    Examples
    --------
    >>> round(compute_curve_loss(np.array([1.0, 4]), np.array([0, 1]), w=0, m=2), 3)
    0.693
    """
    return cross_entropy_from_logits(y, w * (x - m))
