"""Formulas for the exercises and figures of homework 1."""

from course_utils._utils.typing import FloatArray
from course_utils.maths.formulas import binomial_log_likelihood


def compute_log_likelihood_drop(failures: int, trials: int, p: float | FloatArray) -> FloatArray:
    """Compute ℓ(p̂) - ℓ(p), where p̂ = `failures / trials` maximises the log-likelihood ℓ.

    Parameters
    ----------
    failures, trials : int
        The number of failures, and of Bernoulli trials.
    p : float or ndarray
        Failure probabilities.

    Returns
    -------
    ndarray
        Non-negative, with the shape of `p`.

    Examples
    --------
    >>> compute_log_likelihood_drop(2, 20, np.array([0.1, 0.3])).round(2)
    array([0.  , 2.33])
    """
    maximum = binomial_log_likelihood(failures, trials, failures / trials)
    return maximum - binomial_log_likelihood(failures, trials, p)
