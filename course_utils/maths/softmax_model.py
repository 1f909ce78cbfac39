"""Softmax regression: logistic regression for any number of classes."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from course_utils._utils.typing import FloatArray
from course_utils.maths.class_labels import encode_labels, require_multiple_classes
from course_utils.maths.feature_names import (
    align_columns,
    has_feature_names,
    require_distinct_names,
)
from course_utils.maths.identifiability import require_unique_fit
from course_utils.maths.softmax import categorical_cross_entropy_from_logits, softmax
from course_utils.maths.softmax_newton import minimize_softmax_loss
from course_utils.maths.validation import (
    get_feature_names,
    require_non_negative,
    require_same_length,
    validate_features,
)


@dataclass(frozen=True, eq=False)
class SoftmaxModel:
    """A fitted softmax regression, p = softmax(W x + b). `fit_softmax` creates it.

    Only differences between scores matter, so W and b are normalised to sum to 0 over the classes.

    Attributes
    ----------
    names : list of str
        The feature names: those of the training table, or x1, x2, ...
    classes : ndarray of shape (n_classes,)
        The distinct labels, sorted.
    intercepts : ndarray of shape (n_classes,)
        b.
    weights : ndarray of shape (n_classes, n_features)
        W.
    log_likelihood : float
        ℓ on the training data, without the penalty.
    standard_errors : ndarray of shape (n_classes - 1, 1 + n_features)
        Row k is for the difference between the (b, w) of class k + 1 and that of class 0.
    match_by_name : bool
        Whether the training table had column names, by which new data is then matched.

    Examples
    --------
    >>> model = fit_softmax([0, 0, 0, 0, 1, 1, 1, 1], list("aabcabcc"))
    >>> model.predict_proba([0, 1]).round(2)
    array([[0.5 , 0.25, 0.25],
           [0.25, 0.25, 0.5 ]])
    """

    names: list[str]
    classes: NDArray[Any]
    intercepts: FloatArray
    weights: FloatArray
    log_likelihood: float
    standard_errors: FloatArray = field(repr=False)
    match_by_name: bool = field(repr=False)

    def scores(self, X: ArrayLike) -> FloatArray:
        """Compute the scores z = W x + b of each row.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Features. Columns are matched by name if both `X` and the training table have names,
            and by position otherwise.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)

        Raises
        ------
        ValueError
            If `X` lacks a column of the model, or has a value that is not a finite number.
        """
        rows = align_columns(X, self.names, self.match_by_name)
        z: FloatArray = rows @ self.weights.T + self.intercepts
        return z

    def predict_proba(self, X: ArrayLike) -> FloatArray:
        """Compute the probability of every class for each row.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Features. Columns are matched by name if both `X` and the training table have names,
            and by position otherwise.

        Returns
        -------
        ndarray of shape (n_samples, n_classes)
            The columns are in the order of `classes`.
        """
        return softmax(self.scores(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Predict the most probable class for each row.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Features. Columns are matched by name if both `X` and the training table have names,
            and by position otherwise.

        Returns
        -------
        ndarray of shape (n_samples,)
            Elements of `classes`.
        """
        return np.asarray(self.classes[np.argmax(self.scores(X), axis=1)])


def fit_softmax(X: ArrayLike, y: ArrayLike, l2: float = 0.0) -> SoftmaxModel:
    """Fit a softmax regression, p = softmax(W x + b), by maximum likelihood.

    Newton's method minimises the mean categorical cross-entropy plus `l2` / 2 · Σ W².

    Parameters
    ----------
    X : array-like of shape (n_samples, n_features) or (n_samples,)
        Features, without a column of ones. A 1-D `X` is one feature.
    y : array-like of shape (n_samples,)
        Labels of two or more classes: strings or numbers.
    l2 : float, default 0.0
        Strength of the penalty on the weights. The intercepts are not penalised.

    Returns
    -------
    SoftmaxModel
        With `.classes`, `.intercepts`, `.weights`, `.predict_proba(X)` and `.predict(X)`.

    Raises
    ------
    SeparationError, CollinearityError
        If `l2` is 0 and there is no unique finite minimum; `.columns` names the cause.
    ConvergenceError
        If the minimum cannot be reached in float64 precision.
    ValueError
        If a value is missing, the lengths differ, `y` has one class, or `l2` is negative.

    Examples
    --------
    >>> x, y = [1, 2, 4, 5, 7, 8], ["low", "low", "mid", "mid", "high", "high"]
    >>> model = fit_softmax(x, y, l2=0.1)
    >>> model.predict([0, 4.5, 9]).tolist()
    ['low', 'mid', 'high']
    """
    table, (classes, indices) = validate_features(X), encode_labels(y)
    require_same_length(indices, table, "X")
    require_multiple_classes(classes)
    require_non_negative(l2, "l2")
    names = get_feature_names(X, table.shape[1])
    require_distinct_names(names)
    if l2 == 0:
        require_unique_fit(table, indices, names)

    # Solve with whitened columns, `A @ whitening`; `whitening @ theta` is in the units of X.
    A = np.column_stack([np.ones(len(table)), table])
    ridge = np.sqrt(len(table) * l2) * np.eye(A.shape[1])[1:]
    whitening = np.asarray(np.linalg.inv(np.linalg.qr(np.vstack([A, ridge]), mode="r")))
    # The first class's scores are fixed at 0, so the penalty is on each w minus the mean w.
    centring_matrix = np.eye(len(classes) - 1) - 1 / len(classes)
    penalty = np.kron(centring_matrix, (ridge @ whitening).T @ (ridge @ whitening))
    theta, hessian = minimize_softmax_loss(A @ whitening, indices, penalty)

    block_whitening = np.kron(np.eye(len(theta)), whitening)
    variances = np.diag(block_whitening @ np.linalg.solve(hessian, block_whitening.T))
    coefficients = np.vstack([np.zeros(len(whitening)), theta @ whitening.T])
    coefficients -= coefficients.mean(axis=0)
    loss = categorical_cross_entropy_from_logits(indices, A @ coefficients.T)
    return SoftmaxModel(
        names=names,
        classes=classes,
        intercepts=coefficients[:, 0],
        weights=coefficients[:, 1:],
        log_likelihood=-len(table) * loss,
        standard_errors=np.sqrt(variances).reshape(theta.shape),
        match_by_name=has_feature_names(X),
    )
