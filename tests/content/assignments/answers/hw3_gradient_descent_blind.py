"""Answers written from the student's copy alone, with their expected verdicts."""

import math
from functools import cache

import numpy as np
from scipy.optimize import brentq, fsolve
from scipy.special import expit, logit

from course_utils import load
from tests.support.exercises import cache_by_given

FLIGHTS = load("challenger")


def compute_gradient(X, y, w, b):
    error = expit(X @ w + b) - y
    return X.T @ error / len(y), error.mean()


def compute_logit_difference(given):
    return logit(given.target) - logit(given.p)


def compute_gradient_by_loop(X, y, counts, w, b):
    gradient_w, gradient_b = [0] * len(w), 0
    for row, label, count in zip(X, y, counts, strict=True):
        error = count * (expit(np.dot(row, w) + b) - label) / sum(counts)
        gradient_w = [gradient + error * x for gradient, x in zip(gradient_w, row, strict=True)]
        gradient_b += error
    return gradient_w, gradient_b


def reduce_residuals(X, error, n):
    return X.T @ error / n, error.sum() / n


def compute_gradient_weighting_w_only(X, y, counts, w, b):
    return compute_gradient_by_loop(X, y, counts, w, b)[0], compute_gradient(X, y, w, b)[1]


@cache_by_given
def find_optimum(given):
    X, proportions = np.arange(-2, 3)[:, None], np.divide(given.sprouted, given.sown)
    return fsolve(lambda v: np.hstack(compute_gradient(X, proportions, v[:1], v[1])), [0, 0])


def create_seed_answer(given, dw=0, db=0):
    w, b = find_optimum(given)
    return {"w": round((w + dw) * 50) / 50, "b": round((b + db) * 20) / 20}


def run_epoch(X, y, w, b, rate, size, starts=None, scale=lambda rows: 1):
    for start in range(0, len(y), size) if starts is None else starts:
        rows = slice(start, start + size)
        dw, db = compute_gradient(X[rows], y[rows], w, b)
        step = rate * scale(len(y[rows]))
        w, b = w - step * dw, b - step * db
    return w, b


def run_epoch_by_split(X, y, w, b, rate, size, use_equal_sizes=False):
    sections = math.ceil(len(y) / size) if use_equal_sizes else range(size, len(y), size)
    theta = np.append(w, b)
    for rows in np.array_split(np.arange(len(y)), sections):
        theta = theta - rate * np.hstack(compute_gradient(X[rows], y[rows], theta[:-1], theta[-1]))
    return [list(theta[:-1]), theta[-1]]


def run_epoch_in_place(X, y, w, b, rate, size):
    for i in range(0, len(y), size):
        dw, db = compute_gradient(X[i : i + size], y[i : i + size], w, b)
        w -= rate * dw
        b -= rate * db
    return w, b


def run_epoch_on_all_rows(X, y, w, b, rate, size):
    for _ in range(0, len(y), size):
        w, b = run_epoch(X, y, w, b, rate, len(y))
    return w, b


@cache
def find_convergent_rates(centre, unit):
    x, y = FLIGHTS.temperature_f.to_numpy(), FLIGHTS.failure.to_numpy()
    A, rates = np.c_[(x - centre) / unit, np.ones(len(x))], np.arange(1, 141) / 10
    thetas, norms = np.zeros((2, len(rates))), []  # one column per rate
    for _ in range(101):
        gradients = A.T @ (expit(A @ thetas) - y[:, None]) / len(y)
        norms.append(np.hypot(*gradients))
        thetas = thetas - rates * gradients
    return list(rates[np.max(norms[80:], axis=0) < 0.001])


def compute_remaining_fraction(given, rate):
    return (1 - rate * given.flat) ** given.steps


def run_momentum(
    X, y, w, b, rate, beta, steps, gradient_factor=1, lookahead_factor=0, b_momentum_factor=1
):
    vw = vb = 0
    for _ in range(steps):
        dw, db = compute_gradient(
            X, y, w - lookahead_factor * rate * beta * vw, b - lookahead_factor * rate * beta * vb
        )
        vw, vb = (
            beta * vw + gradient_factor * dw,
            b_momentum_factor * beta * vb + gradient_factor * db,
        )
        w, b = w - rate * vw, b - rate * vb
    return w, b


def run_polyak_momentum(X, y, w, b, rate, beta, steps):
    theta = previous_theta = np.append(w, b)
    for _ in range(steps):
        gradient = np.hstack(compute_gradient(X, y, theta[:-1], theta[-1]))
        theta, previous_theta = theta - rate * gradient + beta * (theta - previous_theta), theta
    return theta[:-1].tolist(), theta[-1]


def run_momentum_in_place(X, y, w, b, rate, beta, steps, copy=np.copy, truncate=False):
    w = copy(w)
    vw, vb = np.zeros_like(w), 0
    for _ in range(steps):
        dw, db = compute_gradient(X, y, w, b)
        vw[:] = beta * vw + dw
        vb = beta * vb + db
        if truncate:
            w = w - rate * vw
        else:
            w -= rate * vw
        b -= rate * vb
    return w, b


def run_momentum_with_stale_velocity(X, y, w, b, rate, beta, steps):
    vw = vb = 0
    for _ in range(steps):
        dw, db = compute_gradient(X, y, w, b)
        w, b, vw, vb = w - rate * vw, b - rate * vb, beta * vw + dw, beta * vb + db
    return w, b


def run_epoch_on_slices(X, y, w, b, rate, slices, b_rate=None):
    for rows in slices:
        dw, db = compute_gradient(X[rows], y[rows], w, b)
        w, b = w - rate * dw, b - (b_rate or rate) * db
    return w, b


def create_slices(y, size, get_end):
    return [slice(start, get_end(start)) for start in range(0, len(y), size)]


def run_epoch_updating_b_after_loop(X, y, w, b, rate, size):
    for i in range(0, len(y), size):
        dw, db = compute_gradient(X[i : i + size], y[i : i + size], w, b)
        w = w - rate * dw
    return w, b - rate * db


def run_momentum_with_b_rates(X, y, w, b, rate, beta, steps, loop_b_rate, final_b_rate):
    vw = vb = 0
    for _ in range(steps):
        dw, db = compute_gradient(X, y, w, b)
        vw, vb = beta * vw + dw, beta * vb + db
        w, b = w - rate * vw, b - loop_b_rate * vb
    return w, b - final_b_rate * vb


def run_momentum_with_previous_gradient(X, y, w, b, rate, beta, steps):
    previous_dw = previous_db = 0
    for _ in range(steps):
        dw, db = compute_gradient(X, y, w, b)
        w, b = w - rate * (beta * previous_dw + dw), b - rate * (beta * previous_db + db)
        previous_dw, previous_db = dw, db
    return w, b


def compute_gradient_dividing_b_twice(X, y, counts, w, b):
    error = counts * (expit(X @ w + b) - y)
    return X.T @ error / counts.sum(), error.mean() / counts.sum()


def compute_odds(p):
    return p / (1 - p)


ANSWER_TABLE = {
    "predict": [
        ("RIGHT", lambda X, w, b: [1 / (1 + math.exp(-sum(row * w) - b)) for row in X]),
        ("RIGHT", lambda X, w, b: expit((X * w).sum(axis=1) + b)),
        ("RIGHT", lambda X, w, b: 1 / (1 + np.exp(-(w @ X.T + b)))),
        ("gave_the_score", lambda X, w, b: X @ w + b),
        ("elementwise_score", lambda X, w, b: expit(X * w + b)),
        ("intercept_left_out", lambda X, w, b: expit(X @ w)),
        ("intercept_outside", lambda X, w, b: expit(X @ w) + b),
        ("gave_the_class", lambda X, w, b: (expit(X @ w + b) >= 0.5).astype(int)),
        ("product_reversed", lambda X, w, b: expit(w @ X + b)),
        ("one_score_for_all", lambda X, w, b: expit(np.sum(X * w) + b)),
        ("intercept_subtracted", lambda X, w, b: 1 / (1 + np.exp(-X @ w + b))),
    ],
    "extra_hours": [
        ("RIGHT", lambda given: compute_logit_difference(given) / given.w * given.sd),
        (
            "RIGHT",
            lambda given: brentq(
                lambda t: expit(logit(given.p) + given.w * t / given.sd) - given.target, 0, 999
            ),
        ),
        ("in_deviations", lambda given: compute_logit_difference(given) / given.w),
        ("divided_by_sd", lambda given: compute_logit_difference(given) / given.w / given.sd),
        ("linear_in_p", lambda given: (given.target - given.p) / given.w * given.sd),
        ("started_from_half", lambda given: logit(given.target) / given.w * given.sd),
        (
            "ratio_of_probabilities",
            lambda given: math.log(given.target / given.p) / given.w * given.sd,
        ),
        (
            "base_10",
            lambda given: compute_logit_difference(given) / given.w * given.sd / math.log(10),
        ),
        ("linear_in_p in_deviations", lambda given: (given.target - given.p) / given.w),
        (
            "multiplied_by_weight",
            lambda given: compute_logit_difference(given) * given.w * given.sd,
        ),
        ("weight_left_out", lambda given: compute_logit_difference(given) * given.sd),
        (
            "odds_without_logarithm",
            lambda given: compute_odds(given.target) / compute_odds(given.p) / given.w * given.sd,
        ),
        (
            "difference_of_odds",
            lambda given: (compute_odds(given.target) - compute_odds(given.p)) / given.w * given.sd,
        ),
        (
            "scores_added",
            lambda given: (
                math.log(compute_odds(given.target) * compute_odds(given.p)) / given.w * given.sd
            ),
        ),
        (
            "whole_hours",
            lambda given: math.ceil(compute_logit_difference(given) / given.w * given.sd),
        ),
    ],
    "counted_gradient": [
        ("RIGHT", compute_gradient_by_loop),
        (
            "RIGHT",
            lambda X, y, m, w, b: compute_gradient(np.repeat(X, m, axis=0), np.repeat(y, m), w, b),
        ),
        ("counts_ignored", lambda X, y, m, w, b: compute_gradient(X, y, w, b)),
        (
            "divided_by_rows",
            lambda X, y, m, w, b: reduce_residuals(X, m * (expit(X @ w + b) - y), len(y)),
        ),
        (
            "gradient_reversed",
            lambda X, y, m, w, b: reduce_residuals(X, m * (y - expit(X @ w + b)), m.sum()),
        ),
        ("no_mean", lambda X, y, m, w, b: reduce_residuals(X, m * (expit(X @ w + b) - y), 1)),
        ("divided_twice", compute_gradient_dividing_b_twice),
        ("counts_ignored", compute_gradient_weighting_w_only),
        (
            "counts_ignored",
            lambda X, y, m, w, b: reduce_residuals(X, expit(X @ w + b) - y, m.sum()),
        ),
        (
            "counts_on_p_only",
            lambda X, y, m, w, b: reduce_residuals(X, m * expit(X @ w + b) - y, m.sum()),
        ),
        ("not_the_pair", lambda X, y, m, w, b: compute_gradient_by_loop(X, y, m, w, b)[::-1]),
    ],
    "flat_point": [
        ("RIGHT", create_seed_answer),
        ("RIGHT", lambda given: dict(zip("wb", find_optimum(given), strict=True))),
        ("lower_weight", lambda given: create_seed_answer(given, dw=0.3)),
        ("raise_weight", lambda given: create_seed_answer(given, dw=-0.3)),
        ("lower_intercept", lambda given: create_seed_answer(given, db=0.3)),
        ("raise_intercept", lambda given: create_seed_answer(given, db=-0.3)),
        ("neither_flat", lambda given: create_seed_answer(given, dw=0.3, db=0.5)),
        ("rising_curve", lambda given: {"w": 0.5, "b": 0}),
    ],
    "one_epoch": [
        ("RIGHT", lambda X, y, w, b, rate, size: run_epoch(X, y, w, b, rate, size)),
        ("RIGHT", lambda X, y, w, b, rate, size: run_epoch_by_split(X, y, w, b, rate, size)),
        (
            "last_batch_dropped",
            lambda X, y, w, b, r, s: run_epoch(X, y, w, b, r, s, range(0, len(y) - s + 1, s)),
        ),
        (
            "last_batch_diluted",
            lambda X, y, w, b, r, s: run_epoch(X, y, w, b, r, s, scale=lambda n: n / s),
        ),
        (
            "batches_evened",
            lambda X, y, w, b, r, s: run_epoch_by_split(X, y, w, b, r, s, use_equal_sizes=True),
        ),
        ("changes_arguments", run_epoch_in_place),
        ("batches_not_used", run_epoch_on_all_rows),
        ("one_step_only", lambda X, y, w, b, r, s: run_epoch(X, y, w, b, r, s, [0])),
        (
            "empty_batch",
            lambda X, y, w, b, r, s: run_epoch(X, y, w, b, r, s, range(0, len(y) + 1, s)),
        ),
        ("climbs", lambda X, y, w, b, r, s: run_epoch(X, y, w, b, -r, s)),
        ("batches_overlap", lambda X, y, w, b, r, s: run_epoch(X, y, w, b, r, s, range(len(y)))),
        (
            "batch_number_as_row",
            lambda X, y, w, b, r, s: run_epoch(X, y, w, b, r, s, range(math.ceil(len(y) / s))),
        ),
        (
            "slice_ends_at_size",
            lambda X, y, w, b, r, s: run_epoch_on_slices(
                X, y, w, b, r, create_slices(y, s, lambda i: s)
            ),
        ),
        (
            "batch_one_row_short",
            lambda X, y, w, b, r, s: run_epoch_on_slices(
                X, y, w, b, r, create_slices(y, s, lambda i: i + s - 1)
            ),
        ),
        (
            "intercept_without_rate",
            lambda X, y, w, b, r, s: run_epoch_on_slices(
                X, y, w, b, r, create_slices(y, s, lambda i: i + s), 1
            ),
        ),
        ("intercept_after_the_loop", run_epoch_updating_b_after_loop),
    ],
    "largest_rate": [
        ("RIGHT", lambda given: find_convergent_rates(given.centre, given.unit)[-1]),
        ("RIGHT", lambda given: round(max(find_convergent_rates(given.centre, given.unit)), 1)),
        ("not_the_largest", lambda given: find_convergent_rates(given.centre, given.unit)[0]),
        ("just_over", lambda given: find_convergent_rates(given.centre, given.unit)[-1] + 0.1),
        ("crawls", lambda given: 0.1),
    ],
    "share_left": [
        ("RIGHT", lambda given: compute_remaining_fraction(given, 2 / (given.sharp + given.flat))),
        (
            "RIGHT",
            lambda given: float(
                f"{((given.sharp - given.flat) / (given.sharp + given.flat)) ** given.steps:.4g}"
            ),
        ),
        ("best_across_only", lambda given: compute_remaining_fraction(given, 1 / given.sharp)),
        ("at_the_limit", lambda given: compute_remaining_fraction(given, 2 / given.sharp)),
        ("gave_the_rate", lambda given: 2 / (given.sharp + given.flat)),
        (
            "factor_of_one_step",
            lambda given: (given.sharp - given.flat) / (given.sharp + given.flat),
        ),
        (
            "share_removed",
            lambda given: 1 - compute_remaining_fraction(given, 2 / (given.sharp + given.flat)),
        ),
        ("best_along_only", lambda given: 0),
        (
            "half_the_best_rate",
            lambda given: compute_remaining_fraction(given, 1 / (given.sharp + given.flat)),
        ),
        (
            "one_factor_short",
            lambda given: (1 - 2 * given.flat / (given.sharp + given.flat)) ** (given.steps - 1),
        ),
        (
            "factor_rounded",
            lambda given: round(1 - 2 * given.flat / (given.sharp + given.flat), 2) ** given.steps,
        ),
    ],
    "momentum_descent": [
        ("RIGHT", lambda X, y, w, b, r, beta, n: run_momentum(X, y, w, b, r, beta, n)),
        ("RIGHT", run_polyak_momentum),
        (
            "RIGHT",
            lambda X, y, w, b, r, beta, n: run_momentum_in_place(X, y, w * 1.0, b, r, beta, n),
        ),
        ("velocity_forgotten", lambda X, y, w, b, r, beta, n: run_momentum(X, y, w, b, r, 0, n)),
        (
            "velocity_averaged",
            lambda X, y, w, b, r, beta, n: run_momentum(
                X, y, w, b, r, beta, n, gradient_factor=1 - beta
            ),
        ),
        (
            "looks_ahead",
            lambda X, y, w, b, r, beta, n: run_momentum(X, y, w, b, r, beta, n, lookahead_factor=1),
        ),
        (
            "intercept_without_velocity",
            lambda X, y, w, b, r, beta, n: run_momentum(
                X, y, w, b, r, beta, n, b_momentum_factor=0
            ),
        ),
        ("old_velocity", run_momentum_with_stale_velocity),
        (
            "rate_twice",
            lambda X, y, w, b, r, beta, n: run_momentum(X, y, w, b, r, beta, n, gradient_factor=r),
        ),
        (
            "beta_on_the_gradient",
            lambda X, y, w, b, r, beta, n: run_momentum(
                X, y, w, b, r, beta, n, gradient_factor=beta
            ),
        ),
        ("last_gradient_kept", run_momentum_with_previous_gradient),
        (
            "intercept_without_rate",
            lambda X, y, w, b, r, beta, n: run_momentum_with_b_rates(X, y, w, b, r, beta, n, 1, 0),
        ),
        (
            "intercept_after_the_loop",
            lambda X, y, w, b, r, beta, n: run_momentum_with_b_rates(X, y, w, b, r, beta, n, 0, r),
        ),
        (
            "integer_weights",
            lambda X, y, w, b, r, beta, n: run_momentum_in_place(
                X, y, w, b, r, beta, n, truncate=True
            ),
        ),
        (
            "integer_weights",
            lambda X, y, w, b, r, beta, n: run_momentum_in_place(X, y, w, b, r, beta, n),
        ),
        ("step_count", lambda X, y, w, b, r, beta, n: run_momentum(X, y, w, b, r, beta, n - 1)),
        ("one_step_only", lambda X, y, w, b, r, beta, n: run_momentum(X, y, w, b, r, beta, 1)),
    ],
}
