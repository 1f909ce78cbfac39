"""Answers with one or two faults, and near misses, with the expected verdicts."""

import numpy as np
import pandas as pd
from scipy.special import expit


def compute_losses(y, p, log=np.log):
    return -y * log(p) - (1 - y) * log(1 - p)


def create_loss(
    data_loss=lambda y, p: compute_losses(y, p).mean(), penalty=lambda w, l2: l2 / 2 * w @ w
):
    return lambda X, y, w, b, l2: data_loss(y, expit(X @ w + b)) + penalty(w, l2)


def detect_separation(x, y, direction_count=2):
    gaps = [x[y == 1].min() - x[y == 0].max(), x[y == 0].min() - x[y == 1].max()]
    return 2 if max(gaps[:direction_count]) > 0 else int(0 in gaps and np.ptp(x) > 0)


def create_newton_step(
    activation=expit,
    residual=np.subtract,
    curvature=lambda p: p * (1 - p),
    penalty_gradient=np.matmul,
    solve=np.linalg.solve,
):
    def newton_step(A, y, theta, l2):
        p, D = activation(A @ theta), np.diag([0] + [l2] * (len(theta) - 1))
        gradient = A.T @ residual(p, y) / len(y) + penalty_gradient(D, theta)
        return theta - solve(A.T @ np.diag(curvature(p)) @ A / len(y) + D, gradient)

    return newton_step


def compute_interval(theta, V, first, second, quantile=1.96):
    d = first - second
    return np.exp(d @ theta + np.array([-quantile, quantile]) * np.sqrt(d @ V @ d))


def compute_risk_ratio_interval(theta, V, first, second):
    return (
        expit(first @ theta) / expit(second @ theta) * compute_interval(0 * theta, V, first, second)
    )


def compute_interval_with_first_variance(theta, V, first, second):
    return np.exp((first - second) @ theta) * compute_interval(0 * theta, V, first, 0)


ANSWER_TABLE = {
    "penalised_loss": [
        ("RIGHT", create_loss()),
        ("labels_inverted", create_loss(lambda y, p: compute_losses(1 - y, p).mean())),
        ("positives_only", create_loss(lambda y, p: -np.mean(y * np.log(p)))),
        ("squared_error", create_loss(lambda y, p: np.mean((y - p) ** 2))),
        ("log_base", create_loss(lambda y, p: compute_losses(y, p, np.log2).mean())),
        ("losses_not_reduced", create_loss(compute_losses)),
        ("penalty_only", create_loss(lambda y, p: 0)),
        ("loss_capped", create_loss(lambda y, p: compute_losses(y, p.clip(1e-7, 1 - 1e-7)).mean())),
        ("first_weight_exempt", create_loss(penalty=lambda w, l2: l2 / 2 * sum(w[1:] ** 2))),
        ("weights_not_squared", create_loss(penalty=lambda w, l2: l2 / 2 * sum(w))),
        ("strength_omitted", create_loss(penalty=lambda w, l2: w @ w / 2)),
        (
            "summed_losses half_left_out",
            create_loss(lambda y, p: compute_losses(y, p).sum(), lambda w, l2: l2 * w @ w),
        ),
    ],
    "separation": [
        ("complete_one_way", lambda x, y: detect_separation(x, y, direction_count=1)),
        (
            "disjoint_values",
            lambda x, y: detect_separation(x, y) if set(x[y == 0]) & set(x[y == 1]) else 2,
        ),
        ("values_rounded", lambda x, y: detect_separation(x.round(3), y)),
    ],
    "same_strength": [
        ("n_in_numerator", lambda given: given.k**2 / given.C * given.n),
        ("units_root", lambda given: given.k**0.5 / (given.C * given.n)),
    ],
    "newton_step": [
        ("sigmoid_omitted", create_newton_step(activation=lambda z: z)),
        ("residual_negated", create_newton_step(residual=lambda p, y: y - p)),
        ("hessian_weights", create_newton_step(curvature=lambda p: p)),
        ("theta_omitted", create_newton_step(penalty_gradient=lambda D, theta: np.diag(D))),
        ("hessian_multiplied", create_newton_step(solve=np.matmul)),
        ("gradient_step", create_newton_step(solve=lambda H, gradient: gradient)),
        (
            "residual_negated hessian_weights",
            create_newton_step(residual=lambda p, y: y - p, curvature=np.ones_like),
        ),
    ],
    "planned_error": [
        (
            "determinant_miscomputed",
            lambda given: (
                (
                    given.H[0][0]
                    / (given.H[0][0] * given.H[1][1] + given.H[0][1] ** 2)
                    / given.planned
                )
                ** 0.5
            ),
        ),
        ("variance_times_n", lambda given: (given.planned * np.linalg.inv(given.H)[1, 1]) ** 0.5),
    ],
    "odds_ratio_interval": [
        (
            "RIGHT",
            lambda theta, V, first, second: pd.Series(
                compute_interval(theta, V, first, second), ["low", "high"]
            ),
        ),
        (
            "rounded",
            lambda theta, V, first, second: compute_interval(theta, V, first, second).round(4),
        ),
        (
            "rows_not_subtracted",
            lambda theta, V, first, second: compute_interval(theta, V, first, 0),
        ),
        (
            "absolute_difference",
            lambda theta, V, first, second: compute_interval(theta, V, abs(first - second), 0),
        ),
        ("probability_ratio", compute_risk_ratio_interval),
        ("variance_of_one_score", compute_interval_with_first_variance),
        (
            "covariance_inverted",
            lambda theta, V, first, second: compute_interval(
                theta, np.linalg.inv(V), first, second
            ),
        ),
        (
            "quantile_miscomputed",
            lambda theta, V, first, second: compute_interval(theta, V, first, second, 0.95),
        ),
        (
            "ninety_percent",
            lambda theta, V, first, second: compute_interval(theta, V, first, second, 1.645),
        ),
        (
            "ratio_inverted two_for_the_quantile",
            lambda theta, V, first, second: compute_interval(theta, V, second, first, 2),
        ),
    ],
}
