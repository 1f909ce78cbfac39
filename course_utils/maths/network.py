"""A neural network with one hidden layer: logistic regression on learned features."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from course_utils._utils.typing import FloatArray
from course_utils.language import format_message
from course_utils.maths.logistic import sigmoid
from course_utils.maths.validation import (
    require_count,
    require_positive,
    validate_features,
    validate_features_and_labels,
)


class Network(NamedTuple):
    """The parameters of the network h = σ(U x + c), z = w·h + b.

    Attributes
    ----------
    U : ndarray of shape (n_hidden, n_features)
        The weights of the hidden units.
    c : ndarray of shape (n_hidden,)
        The intercepts of the hidden units.
    w : ndarray of shape (n_hidden,)
        The weights of the output.
    b : float
        The intercept of the output.

    Examples
    --------
    One unit computes OR and the other AND, and their difference is XOR:

    >>> network = Network(np.full((2, 2), 20), np.array([-10, -30]), np.array([20, -20]), -10)
    >>> network.predict_proba([[0, 0], [0, 1], [1, 0], [1, 1]]).round(2)
    array([0., 1., 1., 0.])
    """

    U: FloatArray
    c: FloatArray
    w: FloatArray
    b: float

    def hidden(self, X: ArrayLike) -> FloatArray:
        """Compute the activations h = σ(U x + c) of the hidden units.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Features.

        Returns
        -------
        ndarray of shape (n_samples, n_hidden)

        Raises
        ------
        ValueError
            If `X` has the wrong number of columns, or a value that is not a finite number.
        """
        table, feature_count = validate_features(X), self.U.shape[1]
        if table.shape[1] != feature_count:
            raise ValueError(
                format_message(
                    "errors.wrong_column_count", expected=feature_count, found=table.shape[1]
                )
            )
        return sigmoid(table @ self.U.T + self.c)

    def scores(self, X: ArrayLike) -> FloatArray:
        """Compute the score (log-odds) z = w·h + b of each row.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Features.

        Returns
        -------
        ndarray of shape (n_samples,)
        """
        z: FloatArray = self.hidden(X) @ self.w + self.b
        return z

    def predict_proba(self, X: ArrayLike) -> FloatArray:
        """Compute the probability of class 1, σ(z), for each row.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Features.

        Returns
        -------
        ndarray of shape (n_samples,)
        """
        return sigmoid(self.scores(X))


def random_network(features: int, hidden: int = 2, seed: int = 0) -> Network:
    """Initialise a network with standard normal weights and zero intercepts.

    Random weights break the symmetry: units with equal weights would get equal gradients.

    Parameters
    ----------
    features : int
        The number of features.
    hidden : int, default 2
        The number of hidden units.
    seed : int, default 0
        Seed of the weights.

    Returns
    -------
    Network

    Raises
    ------
    ValueError
        If `features` or `hidden` is not a positive integer, or `seed` not a non-negative one.

    Examples
    --------
    >>> random_network(features=3, hidden=2).U.round(2)
    array([[ 1.76,  0.4 ,  0.98],
           [ 2.24,  1.87, -0.98]])
    """
    require_count(features, "features")
    require_count(hidden, "hidden")
    require_count(seed, "seed", minimum=0)
    rng = np.random.RandomState(seed)
    return Network(rng.randn(hidden, features), np.zeros(hidden), rng.randn(hidden), 0.0)


def compute_network_gradient(network: Network, X: FloatArray, y: FloatArray) -> Network:
    """Compute the gradient of the mean cross-entropy by backpropagation.

    Parameters
    ----------
    network : Network
        The parameters at which the gradient is evaluated.
    X : ndarray of shape (n_samples, n_features)
        Features.
    y : ndarray of shape (n_samples,)
        Labels, 0 or 1.

    Returns
    -------
    Network
        Each field holds the derivative with respect to that field of `network`.

    Examples
    --------
    >>> network = Network(np.zeros((1, 1)), np.zeros(1), np.array([2.0]), -1.0)
    >>> compute_network_gradient(network, np.array([[4.0]]), np.array([0]))
    Network(U=array([[1.]]), c=array([0.25]), w=array([0.25]), b=0.5)
    """
    h = network.hidden(X)
    output_gradient = (sigmoid(h @ network.w + network.b) - y) / len(y)
    # Backpropagation: the derivative of the loss with respect to each unit's input U x + c.
    hidden_gradient = np.outer(output_gradient, network.w) * h * (1 - h)
    return Network(
        hidden_gradient.T @ X,
        hidden_gradient.sum(axis=0),
        h.T @ output_gradient,
        float(output_gradient.sum()),
    )


def train_network(
    X: ArrayLike,
    y: ArrayLike,
    hidden: int = 2,
    seed: int = 0,
    learning_rate: float = 2.0,
    steps: int = 1000,
) -> list[Network]:
    """Train a network by gradient descent, starting from `random_network`.

    The loss is not convex, so different seeds may converge to different local minima.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_features)
        Features. Standardise them first.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1, with both classes present.
    hidden : int, default 2
        The number of hidden units.
    seed : int, default 0
        Seed of the initial weights.
    learning_rate : float, default 2.0
        η in the update θ ← θ - η · gradient.
    steps : int, default 1000
        The exact number of updates.

    Returns
    -------
    list of Network
        All `steps` + 1 iterates. The last is the trained network.

    Raises
    ------
    ValueError
        If an argument is invalid, or `learning_rate` is so large that the weights overflow.

    Examples
    --------
    No linear model can fit XOR, but a network can:

    >>> X = [[-1, -1], [-1, 1], [1, -1], [1, 1]]
    >>> network = train_network(X, [0, 1, 1, 0], hidden=4, steps=300)[-1]
    >>> network.predict_proba(X).round()
    array([0., 1., 1., 0.])
    """
    X, y = validate_features_and_labels(X, y)
    require_positive(learning_rate, "learning_rate")
    require_count(steps, "steps", minimum=0)
    path = [random_network(X.shape[1], hidden, seed)]
    try:
        with np.errstate(over="raise", invalid="raise"):
            for _ in range(steps):
                gradient = compute_network_gradient(path[-1], X, y)
                path.append(add_scaled_network(path[-1], gradient, -learning_rate))
    except FloatingPointError:
        raise ValueError(format_message("errors.descent_overflow", step=len(path))) from None
    return path


def add_scaled_network(network: Network, direction: Network, scale: float) -> Network:
    """Compute `network + scale * direction`, field by field.

    Parameters
    ----------
    network, direction : Network
        Two networks with the same shapes.
    scale : float
        The multiplier of `direction`.

    Returns
    -------
    Network

    Examples
    --------
    >>> network = Network(np.ones((1, 1)), np.zeros(1), np.array([2.0]), 4.0)
    >>> add_scaled_network(network, network, 0.5)
    Network(U=array([[1.5]]), c=array([0.]), w=array([3.]), b=6.0)
    """
    U, c, w, b = direction
    return Network(
        network.U + scale * U,
        network.c + scale * c,
        network.w + scale * w,
        network.b + scale * b,
    )
