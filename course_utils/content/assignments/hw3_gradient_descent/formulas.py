"""Formulas for the exercises and figures of homework 3."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.maths.logistic import sigmoid
from course_utils.tables.datasets import load

SALINITY = np.arange(-2, 3)  # the feature value of each group of seeds


def compute_seed_gradient(sown: int, sprouted: list[int], w: float, b: float) -> FloatArray:
    """Compute the gradient of the mean cross-entropy on the germination data.

    Parameters
    ----------
    sown : int
        The number of seeds in each group.
    sprouted : list of int
        The number of germinated seeds for each value of `SALINITY`.
    w, b : float
        The weight and the intercept.

    Returns
    -------
    ndarray of shape (2,)
        ∂J/∂w and ∂J/∂b, rounded to 3 decimals so that the readout and the verdict agree.

    Examples
    --------
    >>> compute_seed_gradient(10, [9, 8, 6, 4, 3], w=0, b=0)
    array([ 0.32, -0.1 ])
    """
    error = sigmoid(w * SALINITY + b) - np.divide(sprouted, sown)
    return np.array([np.mean(error * SALINITY), error.mean()]).round(3)


@cache
def load_scaled_flights(centre: int, unit: float) -> tuple[FloatArray, FloatArray]:
    """Load the shuttle flights, with the feature `(temperature - centre) / unit`.

    Parameters
    ----------
    centre : int
        The origin of the feature, in degrees Fahrenheit.
    unit : float
        The unit of the feature, in degrees Fahrenheit.

    Returns
    -------
    x, y : ndarray of shape (n_flights,)
        The feature and the labels. They are cached: do not modify them.

    Examples
    --------
    >>> float(load_scaled_flights(50, 10)[0].min())
    0.3
    """
    table = load("challenger")
    return (table.temperature_f.to_numpy() - centre) / unit, table.failure.to_numpy()


def run_descents(
    centre: int, unit: float, rates: ArrayLike, step_count: int
) -> tuple[FloatArray, FloatArray]:
    """Run gradient descent from zero on the shuttle flights, vectorised over learning rates.

    Parameters
    ----------
    centre : int
        As in `load_scaled_flights`.
    unit : float
        As in `load_scaled_flights`.
    rates : float or array-like of shape (n_rates,)
        The learning rates.
    step_count : int
        The number of steps.

    Returns
    -------
    trajectories : ndarray of shape (step_count + 1, n_rates, 2)
        The iterates (w, b).
    norms : ndarray of shape (step_count + 1, n_rates)
        The Euclidean norm of the gradient at each iterate.

    Examples
    --------
    >>> trajectories, norms = run_descents(70, 5, rates=[0.1, 1], step_count=100)
    >>> norms[-1] < 0.001
    array([False,  True])
    """
    x, y = load_scaled_flights(centre, unit)
    design_matrix, rate_column = np.c_[x, np.ones(len(x))], np.reshape(rates, (-1, 1))
    trajectories, gradients = np.zeros((2, step_count + 1, len(rate_column), 2))
    for step in range(step_count + 1):
        if step:
            trajectories[step] = trajectories[step - 1] - rate_column * gradients[step - 1]
        residuals = sigmoid(trajectories[step] @ design_matrix.T) - y
        gradients[step] = residuals @ design_matrix / len(y)
    return trajectories, np.linalg.norm(gradients, axis=-1)


def compute_max_final_norm(norms: FloatArray, first_step: int) -> FloatArray:
    """Compute the maximum gradient norm from `first_step` to the last step.

    The last norm alone is insufficient: a chaotic run may pass close to the minimum.

    Parameters
    ----------
    norms : ndarray of shape (n_steps,) or (n_steps, n_rates)
        Gradient norms by step.
    first_step : int
        The first step that is included.

    Returns
    -------
    ndarray of shape () or (n_rates,)

    Examples
    --------
    >>> float(compute_max_final_norm(np.array([3, 0.5, 0.1]), first_step=1))
    0.5
    """
    return np.asarray(norms[first_step:].max(axis=0))
