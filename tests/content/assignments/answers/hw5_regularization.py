"""Answers as students write them, with the expected verdicts: see test_exercises.py."""

import math
from functools import partial

import numpy as np
from scipy.special import expit
from scipy.stats import norm

import course_utils


def compute_mean_loss(X, y, w, b):
    return course_utils.cross_entropy(y, course_utils.sigmoid(X @ w + b))


def create_penalized_loss(penalty):
    return lambda X, y, w, b, l2: compute_mean_loss(X, y, w, b) + penalty(w, l2)


def compute_loss_by_loop(X, y, w, b, l2):
    total = 0
    for row, label in zip(X, y, strict=True):
        p = 1 / (1 + math.exp(-sum(row * w) - b))
        total -= math.log(p if label else 1 - p)
    return total / len(y) + 0.5 * l2 * sum(weight**2 for weight in w)


def detect_separation_by_definition(x, y):
    """Test a boundary at each value and each midpoint, with both signs."""
    values = np.unique(x)
    separation_codes = [0]
    for boundary in [*values, *(values[1:] + values[:-1]) / 2]:
        for sign in (1, -1):
            margins = sign * (x - boundary) * (2 * y - 1)
            if margins.min() >= 0 and margins.max() > 0:
                separation_codes.append(2 if margins.min() > 0 else 1)
    return max(separation_codes)


def is_completely_separated(x, y):
    return x[y == 0].max() < x[y == 1].min() or x[y == 1].max() < x[y == 0].min()


def has_shared_boundary(x, y):
    return x[y == 0].max() == x[y == 1].min() or x[y == 1].max() == x[y == 0].min()


def detect_separation_in_one_direction(x, y):
    return int(np.sign(x[y == 1].min() - x[y == 0].max())) + 1


def detect_separation_by_label_changes(x, y):
    labels = [label for _, label in sorted(zip(x, y, strict=True), key=lambda pair: pair[0])]
    return 2 * (np.abs(np.diff(labels)).sum() == 1)


def compute_newton_step(
    A,
    y,
    theta,
    l2,
    gradient_factor=1,
    hessian_factor=1,
    penalized_slice=slice(1, None),
    divisor_exponents=(1, 1),
    solve=None,
):
    p = expit(A @ theta)
    gradient = (p - y) @ A / len(y) ** divisor_exponents[0]
    H = A.T @ np.diag(p * (1 - p)) @ A / len(y) ** divisor_exponents[1]
    for j in range(len(theta))[penalized_slice]:
        gradient[j] += gradient_factor * l2 * theta[j]
        H[j, j] += hessian_factor * l2
    return solve(theta, gradient, H, l2) if solve else list(theta - np.linalg.inv(H) @ gradient)


def solve_with_block_penalty(theta, gradient, H, l2):
    H[1:, 1:] += l2
    return theta - np.linalg.solve(H, gradient)


def solve_in_place(theta, gradient, H, l2):
    theta -= np.linalg.solve(H, gradient)
    return theta


def find_critical_l1(given):
    """Return the first slider value at which L1 makes both probabilities equal."""
    for strength in np.arange(5, 151) / 500:
        count_shift = given.n * strength
        if (
            1 - count_shift / given.exposed
            <= (given.ill - given.exposed + count_shift) / (given.n - given.exposed) + 1e-12
        ):
            return strength


def compute_covariance(given, n):
    return np.linalg.inv(n * np.array(given.H))


def round_to_sliders(low, high):
    return {"low": max(round(low * 200), 1) / 200, "high": min(round(high * 200), 199) / 200}


def create_score_interval(given, margin):
    return round_to_sliders(expit(given.score - margin), expit(given.score + margin))


def create_probability_interval(given):
    p = expit(given.score)
    margin = 1.96 * p * (1 - p) * math.sqrt(given.variance)
    return round_to_sliders(p - margin, p + margin)


def compute_wald_interval(
    theta, V, a, c, quantile=1.96, compute_standard_error=None, transform=math.exp
):
    se = (
        compute_standard_error(V, a, c)
        if compute_standard_error
        else math.sqrt(a @ V @ a + c @ V @ c - 2 * a @ V @ c)
    )
    return [transform(a @ theta - c @ theta + sign * quantile * se) for sign in (-1, 1)]


def compute_symmetric_ratio_interval(theta, V, a, c):
    ratio, se = math.exp((a - c) @ theta), math.sqrt((a - c) @ V @ (a - c))
    return ratio - 1.96 * se, ratio + 1.96 * se


ANSWER_TABLE = {
    "penalised_loss": [
        ("RIGHT", compute_loss_by_loop),
        ("RIGHT", create_penalized_loss(lambda w, l2: l2 * np.linalg.norm(w) ** 2 / 2)),
        (
            "intercept_penalised",
            lambda X, y, w, b, l2: compute_loss_by_loop(X, y, w, b, l2) + l2 * b**2 / 2,
        ),
        ("half_left_out", create_penalized_loss(lambda w, l2: l2 * sum(w * w))),
        ("norm_not_squared", create_penalized_loss(lambda w, l2: l2 / 2 * np.linalg.norm(w))),
        ("square_of_sum", create_penalized_loss(lambda w, l2: l2 / 2 * sum(w) ** 2)),
        ("absolute_values", create_penalized_loss(lambda w, l2: l2 / 2 * sum(abs(w)))),
        ("mean_of_squares", create_penalized_loss(lambda w, l2: l2 / 2 * (w**2).mean())),
        ("squares_not_summed", create_penalized_loss(lambda w, l2: l2 / 2 * w * w)),
        ("penalty_subtracted", create_penalized_loss(lambda w, l2: -l2 / 2 * w @ w)),
        ("no_penalty", create_penalized_loss(lambda w, l2: 0)),
        ("l2_used_as_c", create_penalized_loss(lambda w, l2: w @ w / l2 / 2)),
        ("penalty_over_n", lambda X, y, w, b, l2: compute_loss_by_loop(X, y, w, b, l2 / len(y))),
        (
            "summed_losses",
            lambda X, y, w, b, l2: len(y) * compute_loss_by_loop(X, y, w, b, l2 / len(y)),
        ),
        ("intercept_dropped", lambda X, y, w, b, l2: compute_loss_by_loop(X, y, w, 0, l2)),
        ("log_likelihood_for_loss", lambda X, y, w, b, l2: -compute_loss_by_loop(X, y, w, b, -l2)),
    ],
    "separation": [
        ("RIGHT", detect_separation_by_definition),
        (
            "RIGHT",
            lambda x, y: (
                2 * is_completely_separated(x, y) + (has_shared_boundary(x, y) and len(set(x)) > 1)
            ),
        ),
        ("quasi_missed", lambda x, y: 2 if is_completely_separated(x, y) else 0),
        ("quasi_missed", is_completely_separated),
        (
            "kinds_not_told_apart",
            lambda x, y: is_completely_separated(x, y) or has_shared_boundary(x, y),
        ),
        (
            "kinds_swapped",
            lambda x, y: is_completely_separated(x, y) + 2 * has_shared_boundary(x, y),
        ),
        ("one_direction", detect_separation_in_one_direction),
        (
            "any_shared_value",
            lambda x, y: 2 * is_completely_separated(x, y) + np.isin(x[y == 0], x[y == 1]).any(),
        ),
        ("boundary_at_zero", lambda x, y: 2 * (all((x > 0) == y) or all((x < 0) == y))),
        ("ties_by_order", detect_separation_by_label_changes),
        (
            "constant_feature",
            lambda x, y: 2 * is_completely_separated(x, y) + has_shared_boundary(x, y),
        ),
    ],
    "erasing_strength": [
        ("RIGHT", find_critical_l1),
        ("RIGHT", lambda given: find_critical_l1(given) - 0.002),
        ("RIGHT", lambda given: find_critical_l1(given) + 0.002),
        ("slope_at_zero_intercept", lambda given: 0.5 * given.exposed / given.n),
        ("not_yet_zero", lambda given: find_critical_l1(given) - 0.006),
        ("past_the_first_zero", lambda given: find_critical_l1(given) + 0.004),
    ],
    "same_strength": [
        ("RIGHT", lambda given: float(f"{1 / given.n / given.C * given.k * given.k:.4g}")),
        ("c_copied", lambda given: given.C),
        ("c_for_lambda", lambda given: given.C * given.k * given.k),
        ("c_in_numerator", lambda given: given.C / given.n * given.k**2),
        ("n_left_out", lambda given: 1 / given.C * given.k**2),
        ("half_counted_twice", lambda given: 0.5 / given.C / given.n * given.k**2),
        ("units_ignored", lambda given: 1 / given.n / given.C),
        ("units_not_squared", lambda given: 1 / given.n / given.C * given.k),
        ("units_inverted", lambda given: 1 / given.n / given.C / given.k**2),
    ],
    "newton_step": [
        ("RIGHT", compute_newton_step),
        (
            "RIGHT",
            lambda A, y, theta, l2: compute_newton_step(
                A, y, theta, l2 * len(y), divisor_exponents=(0, 0)
            ),
        ),
        ("intercept_penalised", partial(compute_newton_step, penalized_slice=slice(None))),
        ("intercept_last", partial(compute_newton_step, penalized_slice=slice(-1))),
        ("gradient_doubled", partial(compute_newton_step, gradient_factor=2, hessian_factor=2)),
        ("gradient_halved", partial(compute_newton_step, gradient_factor=0.5, hessian_factor=0.5)),
        ("curvature_factor", partial(compute_newton_step, hessian_factor=0.5)),
        ("hessian_unpenalised", partial(compute_newton_step, hessian_factor=0)),
        ("gradient_unpenalised", partial(compute_newton_step, gradient_factor=0)),
        ("no_penalty", partial(compute_newton_step, gradient_factor=0, hessian_factor=0)),
        ("penalty_subtracted", partial(compute_newton_step, gradient_factor=-1)),
        ("penalty_over_n", partial(compute_newton_step, divisor_exponents=(0, 0))),
        ("sum_against_mean", partial(compute_newton_step, divisor_exponents=(1, 0))),
        ("sum_against_mean", partial(compute_newton_step, divisor_exponents=(0, 1))),
        (
            "off_the_diagonal",
            partial(compute_newton_step, hessian_factor=0, solve=solve_with_block_penalty),
        ),
        (
            "divided_elementwise",
            partial(compute_newton_step, solve=lambda theta, gradient, H, _: theta - gradient / H),
        ),
        (
            "uphill",
            partial(
                compute_newton_step,
                solve=lambda theta, gradient, H, _: theta + np.linalg.solve(H, gradient),
            ),
        ),
        (
            "step_returned",
            partial(
                compute_newton_step,
                solve=lambda theta, gradient, H, _: np.linalg.solve(H, -gradient),
            ),
        ),
        ("changes_arguments", partial(compute_newton_step, solve=solve_in_place)),
    ],
    "planned_error": [
        (
            "RIGHT",
            lambda given: float(f"{math.sqrt(compute_covariance(given, given.planned)[1, 1]):.4g}"),
        ),
        ("variance_for_error", lambda given: compute_covariance(given, given.planned)[1, 1]),
        ("hessian_of_the_mean", lambda given: math.sqrt(compute_covariance(given, 1)[1, 1])),
        ("pilot_size", lambda given: math.sqrt(compute_covariance(given, given.pilot)[1, 1])),
        (
            "n_outside_the_root",
            lambda given: math.sqrt(compute_covariance(given, 1)[1, 1]) / given.planned,
        ),
        ("diagonal_inverted", lambda given: math.sqrt(1 / given.planned / given.H[1][1])),
        (
            "error_of_the_intercept",
            lambda given: math.sqrt(compute_covariance(given, given.planned)[0, 0]),
        ),
        ("not_inverted", lambda given: math.sqrt(given.planned * given.H[1][1])),
    ],
    "risk_interval": [
        (
            "RIGHT",
            lambda given: create_score_interval(given, norm.ppf(0.975) * math.sqrt(given.variance)),
        ),
        (
            "ends_swapped",
            lambda given: create_score_interval(given, -1.96 * math.sqrt(given.variance)),
        ),
        ("variance_for_error", lambda given: create_score_interval(given, 1.96 * given.variance)),
        ("one_error_wide", lambda given: create_score_interval(given, math.sqrt(given.variance))),
        ("symmetric_in_probability", create_probability_interval),
        ("neither_end", lambda given: {"low": 0.4, "high": 0.6}),
    ],
    "odds_ratio_interval": [
        ("RIGHT", compute_wald_interval),
        (
            "RIGHT",
            lambda *arguments: np.array(
                compute_wald_interval(*arguments, quantile=norm.ppf(0.975))
            ),
        ),
        (
            "variance_for_error",
            partial(
                compute_wald_interval, compute_standard_error=lambda V, a, c: (a - c) @ V @ (a - c)
            ),
        ),
        ("one_error_wide", partial(compute_wald_interval, quantile=1)),
        ("two_for_the_quantile", partial(compute_wald_interval, quantile=2)),
        ("ends_swapped", partial(compute_wald_interval, quantile=-1.96)),
        (
            "covariances_ignored",
            partial(
                compute_wald_interval,
                compute_standard_error=lambda V, a, c: sum((a - c) ** 2 * V.diagonal()) ** 0.5,
            ),
        ),
        (
            "scores_taken_apart",
            partial(
                compute_wald_interval,
                compute_standard_error=lambda V, a, c: (a @ V @ a + c @ V @ c) ** 0.5,
            ),
        ),
        ("symmetric_in_ratio", compute_symmetric_ratio_interval),
        ("left_on_the_log_scale", partial(compute_wald_interval, transform=float)),
        ("sigmoid_for_exp", partial(compute_wald_interval, transform=expit)),
        ("ratio_inverted", lambda theta, V, a, c: compute_wald_interval(theta, V, c, a)),
    ],
}
