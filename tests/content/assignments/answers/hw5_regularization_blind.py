"""Answers written from the student's copy alone, with their expected verdicts."""

import math

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.special import expit
from scipy.stats import norm

from course_utils import cross_entropy, cross_entropy_from_logits, sigmoid


def compute_mean_loss(X, y, w, b):
    return cross_entropy(y, sigmoid(X @ w + b))


def compute_loss_by_loop(X, y, w, b, l2):
    total = 0
    for row, label in zip(X, y, strict=True):
        p = 1 / (1 + math.exp(-b - sum(row * w)))
        total -= math.log(p if label else 1 - p)
    return total / len(y) + l2 * sum(weight**2 for weight in w) / 2


def detect_separation_by_search(x, y):
    values, result = sorted(set(x)), 0
    for boundary in values + [(a + b) / 2 for a in values for b in values]:
        for sign in (1, -1):
            margins = sign * (2 * y - 1) * (x - boundary)
            if margins.min() >= 0 and margins.max() > 0:
                result = max(result, 2 if margins.min() > 0 else 1)
    return result


def compute_class_distance(x, y):
    return max(min(x[y == 1]) - max(x[y == 0]), min(x[y == 0]) - max(x[y == 1]))


def detect_separation_in_one_direction(x, y):
    return 0 if len(set(x)) == 1 else 1 + int(np.sign(min(x[y == 1]) - max(x[y == 0])))


def detect_separation_assuming_sorted(x, y):
    a, c = x[y == 0], x[y == 1]
    if a[-1] < c[0] or c[-1] < a[0]:
        return 2
    return int(np.ptp(x) > 0 and (a[-1] == c[0] or c[-1] == a[0]))


def has_variation_in_both_classes(x, y):
    return np.ptp(x[y == 0]) > 0 and np.ptp(x[y == 1]) > 0


def compute_derivative_at_zero(given):
    return given.exposed / given.n * (1 - given.ill / given.n)


def compute_step(
    A, y, theta, gradient_l2, hessian_l2, *, unpenalized_count=1, divisor=None, sign=1
):
    p, n = expit(A @ theta), divisor or len(y)
    mask = np.arange(len(theta)) >= unpenalized_count
    gradient = A.T @ (p - y) / n + gradient_l2 * mask * theta
    hessian = A.T @ np.diag(p * (1 - p)) @ A / n + hessian_l2 * np.diag(mask)
    return theta - sign * np.linalg.inv(hessian) @ gradient


def compute_step_by_rows(A, y, theta, l2):
    gradient, hessian = np.zeros(len(theta)), np.zeros((len(theta), len(theta)))
    for row, label in zip(A, y, strict=True):
        p = sigmoid(row @ theta)
        gradient += (p - label) * row / len(y)
        hessian += p * (1 - p) * np.outer(row, row) / len(y)
    for j in range(1, len(theta)):
        gradient[j] += l2 * theta[j]
        hessian[j, j] += l2
    return list(theta - cho_solve(cho_factor(hessian), gradient))


def compute_step_with_full_identity(A, y, theta, l2):
    p = expit(A @ theta)
    hessian = (A.T * p * (1 - p)) @ A / len(y) + l2 * np.eye(len(theta))
    return theta - np.linalg.solve(hessian, A.T @ (p - y) / len(y) + l2 * np.r_[0, theta[1:]])


def compute_step_with_block_penalty(A, y, theta, l2):
    p = expit(A @ theta)
    hessian = (A.T * p * (1 - p)) @ A / len(y)
    hessian[1:, 1:] += l2
    return theta - np.linalg.solve(hessian, A.T @ (p - y) / len(y) + l2 * np.r_[0, theta[1:]])


def compute_step_with_broadcast_penalty(A, y, theta, l2):
    p = expit(A @ theta)
    hessian = (A.T * p * (1 - p)) @ A / len(y)
    return theta - np.linalg.solve(hessian + l2, A.T @ (p - y) / len(y) + l2 * theta)


def compute_standard_error(given, n):
    return np.sqrt(np.linalg.inv(given.H)[1, 1] / n)


def create_score_interval(given, half_width):
    return {"low": expit(given.score - half_width), "high": expit(given.score + half_width)}


def create_probability_interval(given):
    p = expit(given.score)
    half_width = 1.96 * given.variance**0.5 * p * (1 - p)
    return {"low": max(p - half_width, 0.005), "high": min(p + half_width, 0.995)}


def compute_wald_interval(centre, variance, factor=1.96):
    return np.exp(centre + factor * np.sqrt(variance) * np.array([-1, 1]))


def compute_interval_by_loops(theta, V, first, second):
    d = [a - b for a, b in zip(first, second, strict=True)]
    error = math.sqrt(sum(a * b * V[i][j] for i, a in enumerate(d) for j, b in enumerate(d)))
    ratio = math.exp(first @ theta) / math.exp(second @ theta)
    return ratio / math.exp(1.96 * error), ratio * math.exp(1.96 * error)


def compute_variance(V, d):
    return d @ V @ d


def compute_symmetric_interval(t, V, a, b):
    ratio, half_width = np.exp((a - b) @ t), 1.96 * compute_variance(V, a - b) ** 0.5
    return ratio - half_width, ratio + half_width


ANSWER_TABLE = {
    "penalised_loss": [
        ("RIGHT", compute_loss_by_loop),
        (
            "RIGHT",
            lambda X, y, w, b, l2: (
                compute_mean_loss(X, y, w, b) + 0.5 * l2 * np.linalg.norm(w) ** 2
            ),
        ),
        ("RIGHT", lambda X, y, w, b, l2: cross_entropy_from_logits(y, X @ w + b) + l2 * w @ w / 2),
        ("half_left_out", lambda X, y, w, b, l2: compute_mean_loss(X, y, w, b) + l2 * w @ w),
        (
            "intercept_penalised",
            lambda X, y, w, b, l2: compute_mean_loss(X, y, w, b) + l2 / 2 * (w @ w + b * b),
        ),
        (
            "norm_not_squared",
            lambda X, y, w, b, l2: compute_mean_loss(X, y, w, b) + l2 / 2 * np.linalg.norm(w),
        ),
        (
            "penalty_over_n",
            lambda X, y, w, b, l2: compute_mean_loss(X, y, w, b) + l2 / (2 * len(y)) * w @ w,
        ),
        (
            "summed_losses",
            lambda X, y, w, b, l2: len(y) * compute_mean_loss(X, y, w, b) + l2 / 2 * w @ w,
        ),
        (
            "squares_not_summed",
            lambda X, y, w, b, l2: compute_mean_loss(X, y, w, b) + l2 / 2 * w**2,
        ),
        (
            "square_of_sum",
            lambda X, y, w, b, l2: compute_mean_loss(X, y, w, b) + l2 / 2 * w.sum() ** 2,
        ),
        (
            "intercept_dropped",
            lambda X, y, w, b, l2: compute_mean_loss(X, y, w, 0) + l2 / 2 * w @ w,
        ),
        (
            "sigmoid_twice",
            lambda X, y, w, b, l2: (
                cross_entropy_from_logits(y, sigmoid(X @ w + b)) + l2 / 2 * w @ w
            ),
        ),
    ],
    "separation": [
        ("RIGHT", detect_separation_by_search),
        ("RIGHT", lambda x, y: (1 + np.sign(compute_class_distance(x, y))) * (np.ptp(x) > 0)),
        (
            "RIGHT",
            lambda x, y: max(
                detect_separation_in_one_direction(x, y), detect_separation_in_one_direction(-x, y)
            ),
        ),
        ("one_direction", detect_separation_in_one_direction),
        (
            "touching_one_way",
            lambda x, y: (
                2 if compute_class_distance(x, y) > 0 else detect_separation_in_one_direction(x, y)
            ),
        ),
        (
            "both_must_vary",
            lambda x, y: (
                2
                if compute_class_distance(x, y) > 0
                else compute_class_distance(x, y) == 0 and has_variation_in_both_classes(x, y)
            ),
        ),
        (
            "both_must_vary",
            lambda x, y: (
                (1 + np.sign(compute_class_distance(x, y))) * has_variation_in_both_classes(x, y)
            ),
        ),
        ("as_if_sorted", detect_separation_assuming_sorted),
        ("constant_feature", lambda x, y: 1 + np.sign(compute_class_distance(x, y))),
        ("one_direction", lambda x, y: 1 + np.sign(min(x[y == 1]) - max(x[y == 0]))),
        ("kinds_not_told_apart", lambda x, y: 2 if compute_class_distance(x, y) >= 0 else 0),
        ("quasi_missed", lambda x, y: 2 if compute_class_distance(x, y) > 0 else 0),
        (
            "any_shared_value",
            lambda x, y: (
                2 if compute_class_distance(x, y) > 0 else int(bool({*x[y == 0]} & {*x[y == 1]}))
            ),
        ),
        ("ties_by_order", lambda x, y: 2 * (np.count_nonzero(np.diff(y[np.argsort(x)])) == 1)),
    ],
    "erasing_strength": [
        ("RIGHT", compute_derivative_at_zero),
        ("RIGHT", lambda given: math.ceil(compute_derivative_at_zero(given) * 500) / 500),
        ("past_the_first_zero", lambda given: 0.3),
        ("not_yet_zero", lambda given: compute_derivative_at_zero(given) - 0.01),
        ("slope_at_zero_intercept", lambda given: given.exposed / given.n / 2),
    ],
    "same_strength": [
        ("RIGHT", lambda given: given.k**2 / given.n / given.C),
        ("RIGHT", lambda given: float(f"{1 / (given.n * (given.C / given.k**2)):.4g}")),
        ("units_ignored", lambda given: 1 / (given.n * given.C)),
        ("units_not_squared", lambda given: given.k / (given.n * given.C)),
        ("units_inverted", lambda given: 1 / (given.n * given.C * given.k**2)),
        ("scaled_like_a_weight", lambda given: 1 / (given.n * given.C * given.k)),
        ("n_left_out", lambda given: given.k**2 / given.C),
        ("reciprocal_missed", lambda given: given.n * given.C * given.k**2),
        ("n_left_out units_not_squared", lambda given: given.k / given.C),
        ("half_dropped", lambda given: 2 * given.k**2 / (given.n * given.C)),
        ("half_counted_twice", lambda given: given.k**2 / (2 * given.n * given.C)),
    ],
    "newton_step": [
        ("RIGHT", compute_step_by_rows),
        ("RIGHT", lambda A, y, t, l2: compute_step(A, y, t, l2 * len(y), l2 * len(y), divisor=1)),
        (
            "intercept_penalised",
            lambda A, y, t, l2: compute_step(A, y, t, l2, l2, unpenalized_count=0),
        ),
        ("hessian_unpenalised", lambda A, y, t, l2: compute_step(A, y, t, l2, 0)),
        ("gradient_unpenalised", lambda A, y, t, l2: compute_step(A, y, t, 0, l2)),
        ("penalty_over_n", lambda A, y, t, l2: compute_step(A, y, t, l2, l2, divisor=1)),
        ("uphill", lambda A, y, t, l2: compute_step(A, y, t, l2, l2, sign=-1)),
        ("gradient_doubled", lambda A, y, t, l2: compute_step(A, y, t, 2 * l2, 2 * l2)),
        ("step_returned", lambda A, y, t, l2: t - compute_step(A, y, t, l2, l2)),
        ("intercept_in_hessian", compute_step_with_full_identity),
        ("intercept_penalised off_the_diagonal", compute_step_with_broadcast_penalty),
        ("off_the_diagonal", compute_step_with_block_penalty),
    ],
    "planned_error": [
        ("RIGHT", lambda given: np.sqrt(np.linalg.inv(given.planned * np.array(given.H))[1, 1])),
        (
            "RIGHT",
            lambda given: (
                ((given.H[1][1] - given.H[0][1] ** 2 / given.H[0][0]) * given.planned) ** -0.5
            ),
        ),
        ("diagonal_inverted", lambda given: (given.planned * given.H[1][1]) ** -0.5),
        ("variance_for_error", lambda given: np.linalg.inv(given.H)[1, 1] / given.planned),
        ("pilot_size", lambda given: np.sqrt(np.linalg.inv(given.H)[1, 1] / given.pilot)),
        (
            "error_of_the_intercept",
            lambda given: np.sqrt(np.linalg.inv(given.H)[0, 0] / given.planned),
        ),
        ("hessian_of_the_mean", lambda given: np.sqrt(np.linalg.inv(given.H)[1, 1])),
        (
            "shrunk_like_a_variance",
            lambda given: compute_standard_error(given, given.pilot) * given.pilot / given.planned,
        ),
        ("sizes_added", lambda given: compute_standard_error(given, given.pilot + given.planned)),
        ("margin_for_error", lambda given: 1.96 * compute_standard_error(given, given.planned)),
        (
            "diagonal_inverted variance_for_error",
            lambda given: 1 / (given.planned * given.H[1][1]),
        ),
        (
            "pilot_size diagonal_inverted",
            lambda given: 1 / np.sqrt(given.pilot * given.H[1][1]),
        ),
        ("hessian_as_covariance", lambda given: np.sqrt(given.H[1][1] / given.planned)),
        (
            "hessian_as_a_sum",
            lambda given: np.sqrt(np.linalg.inv(given.H)[1, 1] * given.pilot / given.planned),
        ),
    ],
    "risk_interval": [
        (
            "RIGHT",
            lambda given: create_score_interval(given, norm.ppf(0.975) * given.variance**0.5),
        ),
        (
            "RIGHT",
            lambda given: {
                k: round(v * 200) / 200
                for k, v in create_score_interval(given, 1.96 * given.variance**0.5).items()
            },
        ),
        ("variance_for_error", lambda given: create_score_interval(given, 1.96 * given.variance)),
        ("one_error_wide", lambda given: create_score_interval(given, given.variance**0.5)),
        ("symmetric_in_probability", create_probability_interval),
        ("one_variance_wide", lambda given: create_score_interval(given, given.variance)),
        ("wrong_width", lambda given: create_score_interval(given, 0.2)),
        ("wrong_width", lambda given: create_score_interval(given, 3 * given.variance**0.5)),
        ("level_for_ends", lambda given: {"low": 0.025, "high": 0.975}),
        (
            "score_left_out",
            lambda given: {
                "low": expit(-1.96 * given.variance**0.5),
                "high": expit(1.96 * given.variance**0.5),
            },
        ),
        (
            "only_low_right",
            lambda given: (
                create_score_interval(given, 1.96 * given.variance**0.5) | {"high": 0.995}
            ),
        ),
        (
            "only_high_right",
            lambda given: create_score_interval(given, 1.96 * given.variance**0.5) | {"low": 0.005},
        ),
        ("ninety_percent", lambda given: create_score_interval(given, 1.645 * given.variance**0.5)),
        ("ends_swapped", lambda given: create_score_interval(given, -1.96 * given.variance**0.5)),
    ],
    "odds_ratio_interval": [
        ("RIGHT", compute_interval_by_loops),
        (
            "RIGHT",
            lambda t, V, a, b: compute_wald_interval(
                (a - b) @ t, compute_variance(V, a) + compute_variance(V, b) - 2 * a @ V @ b
            ),
        ),
        (
            "RIGHT",
            lambda t, V, a, b: compute_wald_interval(
                (a - b) @ t, compute_variance(V, a - b), norm.ppf(0.975)
            ),
        ),
        (
            "covariances_ignored",
            lambda t, V, a, b: compute_wald_interval((a - b) @ t, (a - b) ** 2 @ np.diag(V)),
        ),
        (
            "scores_taken_apart",
            lambda t, V, a, b: compute_wald_interval(
                (a - b) @ t, compute_variance(V, a) + compute_variance(V, b)
            ),
        ),
        (
            "left_on_the_log_scale",
            lambda t, V, a, b: np.log(
                compute_wald_interval((a - b) @ t, compute_variance(V, a - b))
            ),
        ),
        (
            "variance_for_error",
            lambda t, V, a, b: compute_wald_interval((a - b) @ t, compute_variance(V, a - b) ** 2),
        ),
        (
            "ratio_inverted",
            lambda t, V, a, b: compute_wald_interval((b - a) @ t, compute_variance(V, a - b)),
        ),
        ("symmetric_in_ratio", compute_symmetric_interval),
        (
            "scores_taken_apart",
            lambda t, V, a, b: compute_wald_interval(
                (a - b) @ t, compute_variance(V, a) - compute_variance(V, b)
            ),
        ),
        (
            "ends_swapped",
            lambda t, V, a, b: compute_wald_interval((a - b) @ t, compute_variance(V, a - b))[::-1],
        ),
    ],
}
