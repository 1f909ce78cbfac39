"""Binary logistic regression: `fit`, and the `Model` that it returns."""

from dataclasses import dataclass, field
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy import pandas as pd

from course_utils._utils.typing import FloatArray
from course_utils.language import format_message_inline
from course_utils.maths.feature_names import (
    align_columns,
    has_feature_names,
    require_distinct_names,
)
from course_utils.maths.identifiability import require_unique_fit
from course_utils.maths.logistic import sigmoid
from course_utils.maths.metrics.decisions import apply_threshold
from course_utils.maths.newton import minimize_loss
from course_utils.maths.objective import compute_summed_loss
from course_utils.maths.penalty import minimize_penalized_loss
from course_utils.maths.validation import (
    get_feature_names,
    require_non_negative,
    validate_features_and_labels,
)

Z_95 = NormalDist().inv_cdf(0.975)  # 1.96: a 95% interval is ±Z_95 standard errors


@dataclass(frozen=True, eq=False)
class Model:
    """A fitted logistic regression, p = σ(w·x + b). `fit` creates it.

    In every array that covers both b and w, b comes first.

    Attributes
    ----------
    names : list of str
        The feature names: those of the training table, or x1, x2, ...
    intercept : float
        b, the log-odds of class 1 when every feature is 0.
    weights : ndarray of shape (n_features,)
        w. Increasing feature j by 1 multiplies the odds by e^w[j].
    log_likelihood : float
        ℓ on the training data, without the penalty.
    l2 : float
        The penalty strength of the fit.
    covariance_root : ndarray of shape (1 + n_features, 1 + n_features)
        A matrix C with C Cᵀ = `covariance`.
    match_by_name : bool
        Whether the training table had column names, by which new data is then matched.

    Examples
    --------
    >>> model = fit([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
    >>> model.predict_proba([0, 1]).round(2)
    array([0.25, 0.75])
    >>> model.standard_errors.round(2)
    array([1.15, 1.63])
    """

    names: list[str]
    intercept: float
    weights: FloatArray
    log_likelihood: float
    l2: float
    covariance_root: FloatArray = field(repr=False)
    match_by_name: bool = field(repr=False)

    @property
    def covariance(self) -> FloatArray:
        """The covariance matrix of (b, w): the inverse Hessian of the summed, penalised loss."""
        covariance: FloatArray = self.covariance_root @ self.covariance_root.T
        return covariance

    @property
    def standard_errors(self) -> FloatArray:
        """The standard errors of (b, w): the square roots of the diagonal of `covariance`."""
        return np.asarray(np.hypot.reduce(self.covariance_root, axis=1))

    def scores(self, X: ArrayLike) -> FloatArray:
        """Compute the score (log-odds) z = w·x + b of each row.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Features. Columns are matched by name if both `X` and the training table have names,
            and by position otherwise.

        Returns
        -------
        ndarray of shape (n_samples,)

        Raises
        ------
        ValueError
            If `X` lacks a column of the model, or has a value that is not a finite number.

        Examples
        --------
        >>> model = fit([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
        >>> model.scores([0, 1]).round(3)
        array([-1.099,  1.099])
        """
        rows = align_columns(X, self.names, self.match_by_name)
        z: FloatArray = rows @ self.weights + self.intercept
        return z

    def predict_proba(self, X: ArrayLike) -> FloatArray:
        """Compute the probability of class 1, σ(z), for each row.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Features. Columns are matched by name if both `X` and the training table have names,
            and by position otherwise.

        Returns
        -------
        ndarray of shape (n_samples,)
            One column only, unlike scikit-learn's method of the same name.

        Raises
        ------
        ValueError
            If `X` lacks a column of the model, or has a value that is not a finite number.

        Examples
        --------
        >>> model = fit([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
        >>> model.predict_proba([0, 0.5, 1]).round(2)
        array([0.25, 0.5 , 0.75])
        """
        return sigmoid(self.scores(X))

    def predict(self, X: ArrayLike, threshold: float = 0.5) -> NDArray[np.int64]:
        """Predict class 1 where its probability is at least `threshold`, and class 0 elsewhere.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Features. Columns are matched by name if both `X` and the training table have names,
            and by position otherwise.
        threshold : float, default 0.5
            A probability.

        Returns
        -------
        ndarray of shape (n_samples,)

        Raises
        ------
        ValueError
            If `X` does not match the model's columns, or `threshold` is outside [0, 1].

        Examples
        --------
        >>> model = fit([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
        >>> model.predict([0, 1]), model.predict([0, 1], threshold=0.2)
        (array([0, 1]), array([1, 1]))
        """
        return apply_threshold(self.predict_proba(X), threshold)

    def probability_interval(self, X: ArrayLike) -> tuple[FloatArray, FloatArray]:
        """Compute a 95% Wald confidence interval for each row's probability.

        The interval is σ(z ± 1.96 · SE(z)), so it always lies within [0, 1].

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            Features. Columns are matched by name if both `X` and the training table have names,
            and by position otherwise.

        Returns
        -------
        lower, upper : ndarray of shape (n_samples,)

        Raises
        ------
        ValueError
            If `X` lacks a column of the model, or has a value that is not a finite number.

        Examples
        --------
        >>> model = fit([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
        >>> lower, upper = model.probability_interval([0, 1])
        >>> lower.round(2), upper.round(2)
        (array([0.03, 0.24]), array([0.76, 0.97]))
        """
        rows = align_columns(X, self.names, self.match_by_name)
        root = self.covariance_root
        half_width = Z_95 * np.linalg.norm(root[0] + rows @ root[1:], axis=1)
        z = self.scores(rows)
        return sigmoid(z - half_width), sigmoid(z + half_width)

    def summary(self) -> pd.DataFrame:
        """Tabulate the coefficients, with labels in the current language.

        Returns
        -------
        pandas.DataFrame of shape (1 + n_features, 5)
            A row for the intercept and for each feature. The columns are the coefficient, its
            standard error, the odds ratio, and the limits of the odds ratio's 95% Wald interval.

        Examples
        --------
        >>> model = fit([0, 0, 0, 0, 1, 1, 1, 1], [0, 0, 0, 1, 0, 1, 1, 1])
        >>> model.summary().loc["x1"].round(2).tolist()
        [2.2, 1.63, 9.0, 0.37, 220.93]
        """
        theta, standard_errors = np.r_[self.intercept, self.weights], self.standard_errors
        with np.errstate(over="ignore"):
            columns = {
                "summary.coefficient": theta,
                "summary.standard_error": standard_errors,
                "summary.odds_ratio": np.exp(theta),
                "summary.lower": np.exp(theta - Z_95 * standard_errors),
                "summary.upper": np.exp(theta + Z_95 * standard_errors),
            }
        return pd.DataFrame(
            {format_message_inline(key): values for key, values in columns.items()},
            index=[format_message_inline("summary.intercept"), *self.names],
        )


def fit(X: ArrayLike, y: ArrayLike, l2: float = 0.0) -> Model:
    """Fit a logistic regression, p = σ(w·x + b), by maximum likelihood.

    Newton's method (see `course_utils.maths.newton`) finds the b and w that minimise the mean
    cross-entropy plus `l2` / 2 · |w|². It needs no learning rate and no scaling of `X`.

    Parameters
    ----------
    X : array-like of shape (n_samples, n_features) or (n_samples,)
        Features, without a column of ones. A 1-D `X` is one feature.
        A DataFrame's column names become the model's feature names.
    y : array-like of shape (n_samples,)
        Labels, 0 or 1, with both classes present.
    l2 : float, default 0.0
        Strength of the penalty on the weights. The intercept is not penalised.
        scikit-learn's `alpha` is n_samples · `l2`. The penalty depends on the features' units,
        so it is usual to `standardize` them first.

    Returns
    -------
    Model
        With `.intercept`, `.weights`, `.standard_errors`, `.predict_proba(X)` and `.summary()`.

    Raises
    ------
    SeparationError
        If `l2` is 0 and a hyperplane separates the classes, so that the weights diverge.
        Its `.columns` names the columns responsible. Any `l2` > 0 gives a finite result.
    CollinearityError
        If `l2` is 0 and columns are constant or linearly dependent; `.columns` names them.
    ConvergenceError
        If the minimum cannot be reached in float64 precision.
    ValueError
        If a value is missing or not a number, the lengths differ, `y` does not consist of
        both 0s and 1s, or `l2` is negative.

    Examples
    --------
    One of four students passed without revising (odds 1/3), and three of four passed after
    revising (odds 3). So e^b = 1/3, and revising multiplies the odds by e^w = 9:

    >>> revised = [0, 0, 0, 0, 1, 1, 1, 1]
    >>> passed = [0, 0, 0, 1, 0, 1, 1, 1]
    >>> model = fit(revised, passed)
    >>> np.exp([model.intercept, *model.weights]).round(3)
    array([0.333, 9.   ])
    >>> model.predict_proba([0, 1]).round(3)
    array([0.25, 0.75])

    A penalty shrinks the weight, and so moves the probabilities towards each other:

    >>> fit(revised, passed, l2=0.1).predict_proba([0, 1]).round(2)
    array([0.4, 0.6])
    """
    table, labels = validate_features_and_labels(X, y)
    require_non_negative(l2, "l2")
    names = get_feature_names(X, table.shape[1])
    require_distinct_names(names)

    # e^z may overflow to inf, and 1 / inf = 0 is then the correct limit.
    with np.errstate(over="ignore", invalid="ignore"):
        if l2 == 0:  # the check for a unique minimum is costly, so it runs only on demand
            solution = minimize_loss(
                table,
                labels,
                0,
                on_slow_convergence=lambda: require_unique_fit(table, labels, names),
            )
        else:
            solution = minimize_penalized_loss(table, labels, float(l2))
    return Model(
        names=names,
        intercept=float(solution.theta[0]),
        weights=solution.theta[1:],
        log_likelihood=-compute_summed_loss((1 - 2 * labels) * solution.scores),
        l2=l2,
        covariance_root=solution.covariance_root,
        match_by_name=has_feature_names(X),
    )
