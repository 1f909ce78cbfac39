"""Answers as students write them, with the expected verdicts: see test_exercises.py."""

import math
from functools import cache

import numpy as np
from scipy.special import expit, logit

import course_utils
from course_utils import sigmoid

FLIGHTS = course_utils.load("challenger")
SALINITY = np.arange(-2, 3)


def compute_gradient(X, y, w, b):
    error = sigmoid(X @ w + b) - y
    return X.T @ error / len(y), error.mean()


def compute_summed_gradient(X, y, w, b):
    error = sigmoid(X @ w + b) - y
    return X.T @ error, error.sum()


def predict_by_loop(X, w, b):
    return [1 / (1 + math.exp(-sum(row * w) - b)) for row in X]


def compute_residuals(X, y, w, b):
    return expit(X @ w + b) - y


def average_residuals(X, m, error):
    return np.average(X.T * error, axis=1, weights=m), np.average(error, weights=m)


def compute_gradient_by_expansion(X, y, m, w, b):
    return compute_gradient(X.repeat(m, axis=0), y.repeat(m), w, b)


def compute_numerical_gradient(X, y, m, w, b):
    def compute_loss(theta):
        z = X @ theta[:-1] + theta[-1]
        return np.average(np.logaddexp(0, z) - y * z, weights=m)

    theta = np.append(w, b)
    derivatives = [
        (compute_loss(theta + h) - compute_loss(theta - h)) / 2e-5
        for h in 1e-5 * np.eye(len(theta))
    ]
    return [derivatives[:-1], derivatives[-1]]


def compute_gradient_with_intercept_column(X, y, m, w, b):
    error, rows = m * compute_residuals(X, y, w, b) / sum(m), np.c_[np.ones(len(y)), X]
    return rows.T @ error, error.sum()


def compute_squared_error_gradient(X, y, m, w, b):
    p = expit(X @ w + b)
    return average_residuals(X, m, 2 * (p - y) * p * (1 - p))


def create_seed_answer(given, w_shift=0, b_shift=0):
    """Return the optimum, or shift one parameter and minimise over the other."""
    y = np.arange(given.sown) < np.array(given.sprouted)[:, None]
    model = course_utils.fit(SALINITY.repeat(given.sown), y.ravel().astype(int))
    w, b = model.weights[0] + w_shift, model.intercept + b_shift
    for _ in range(100):
        error = expit(w * SALINITY + b) - y.mean(axis=1)
        w -= 0 if w_shift else 2 * np.mean(error * SALINITY)
        b -= 0 if b_shift else 2 * error.mean()
    return {"w": round(w, 2), "b": round(b, 2)}


def run_epoch(X, y, w, b, rate, size, gradient_function=compute_gradient):
    split_indices = range(size, len(y), size)
    for batch, labels in zip(np.split(X, split_indices), np.split(y, split_indices), strict=True):
        gradient_w, gradient_b = gradient_function(batch, labels, w, b)
        w, b = w - rate * gradient_w, b - rate * gradient_b
    return w, b


def create_epoch_variant(gradient_function):
    """`gradient_function` takes the call's arguments, the batch and the current (w, b)."""
    return lambda *call_arguments: run_epoch(
        *call_arguments,
        gradient_function=lambda *batch_arguments: gradient_function(
            call_arguments, *batch_arguments
        ),
    )


def run_epoch_in_place(X, y, w, b, rate, size):
    for i in range(0, len(y), size):
        gradient_w, gradient_b = compute_gradient(X[i : i + size], y[i : i + size], w, b)
        w -= rate * gradient_w
        b -= rate * gradient_b
    return w, b


def run_epoch_with_sequential_updates(X, y, w, b, rate, size):
    for i in range(0, len(y), size):
        w = w - rate * compute_gradient(X[i : i + size], y[i : i + size], w, b)[0]
        b = b - rate * compute_gradient(X[i : i + size], y[i : i + size], w, b)[1]
    return w, b


def run_epoch_on_full_batches(X, y, w, b, rate, size):
    end = len(y) // size * size
    return run_epoch(X[:end], y[:end], w, b, rate, size)


@cache
def find_max_convergent_rate(centre, unit):
    x, y = (FLIGHTS.temperature_f.to_numpy() - centre) / unit, FLIGHTS.failure.to_numpy()
    rates = np.arange(1, 141)[:, None] / 10
    w = b = 0 * rates
    norms = []
    for _ in range(101):
        error = expit(w * x + b) - y
        gradient_w, gradient_b = (error * x).mean(1, keepdims=True), error.mean(1, keepdims=True)
        w, b = w - rates * gradient_w, b - rates * gradient_b
        norms.append(np.hypot(gradient_w, gradient_b))
    return rates[np.max(norms[80:], axis=0) < 0.001].max()


def run_momentum(X, y, w, b, rate, beta, steps, gradient_function=compute_gradient):
    """Equivalent form: the velocity includes `rate`, and (w, b) is one vector."""
    theta, v = np.append(w, b), 0
    for _ in range(steps):
        v = beta * v - rate * np.append(*gradient_function(X, y, theta[:-1], theta[-1]))
        theta = theta + v
    return theta[:-1], theta[-1]


def create_momentum_variant(gradient_function):
    return lambda *call_arguments: run_momentum(
        *call_arguments,
        gradient_function=lambda *batch_arguments: gradient_function(
            call_arguments, *batch_arguments
        ),
    )


def run_momentum_in_place(X, y, w, b, rate, beta, steps):
    v_w = v_b = 0
    for _ in range(steps):
        gradient_w, gradient_b = compute_gradient(X, y, w, b)
        v_w, v_b = beta * v_w + gradient_w, beta * v_b + gradient_b
        w -= rate * v_w
        b -= rate * v_b
    return w, b


def run_momentum_elementwise(X, y, w, b, rate, beta, steps):
    w, v = w.copy(), [0] * (len(w) + 1)
    for _ in range(steps):
        v = [
            beta * velocity + derivative
            for velocity, derivative in zip(
                v, np.append(*compute_gradient(X, y, w, b)), strict=True
            )
        ]
        for j in range(len(w)):
            w[j] -= rate * v[j]
        b -= rate * v[-1]
    return w, b


def run_momentum_with_zeros_like(X, y, w, b, rate, beta, steps):
    v_w, v_b = np.zeros_like(w), 0
    for _ in range(steps):
        gradient_w, gradient_b = compute_gradient(X, y, w, b)
        v_w *= beta
        v_w += gradient_w
        v_b = beta * v_b + gradient_b
        w, b = w - rate * v_w, b - rate * v_b
    return w, b


def run_momentum_with_sequential_updates(X, y, w, b, rate, beta, steps):
    v_w = v_b = 0
    for _ in range(steps):
        v_w = beta * v_w + compute_gradient(X, y, w, b)[0]
        w = w - rate * v_w
        v_b = beta * v_b + compute_gradient(X, y, w, b)[1]
        b = b - rate * v_b
    return w, b


def run_momentum_with_stale_velocity(X, y, w, b, rate, beta, steps):
    v_w = v_b = 0
    for _ in range(steps):
        gradient_w, gradient_b = compute_gradient(X, y, w, b)
        w, b = w - rate * v_w, b - rate * v_b
        v_w, v_b = beta * v_w + gradient_w, beta * v_b + gradient_b
    return w, b


def run_momentum_on_weights_only(X, y, w, b, rate, beta, steps):
    v = 0
    for _ in range(steps):
        gradient_w, gradient_b = compute_gradient(X, y, w, b)
        v = beta * v + gradient_w
        w, b = w - rate * v, b - rate * gradient_b
    return w, b


def create_descent_rows(run_descent, create_variant):
    return [
        ("RIGHT", run_descent),
        (
            "climbs",
            create_variant(
                lambda _, *batch_arguments: [
                    -derivative for derivative in compute_gradient(*batch_arguments)
                ]
            ),
        ),
        (
            "rate_ignored",
            lambda X, y, w, b, rate, *arguments: run_descent(X, y, w, b, 1, *arguments),
        ),
        (
            "starts_from_zero",
            lambda X, y, w, b, *arguments: run_descent(X, y, np.zeros(len(w)), 0, *arguments),
        ),
        (
            "intercept_stays",
            create_variant(lambda _, *batch_arguments: (compute_gradient(*batch_arguments)[0], 0)),
        ),
        (
            "gradient_not_renewed",
            create_variant(
                lambda call_arguments, X, y, *_: compute_gradient(X, y, *call_arguments[2:4])
            ),
        ),
        (
            "no_mean",
            create_variant(lambda _, *batch_arguments: compute_summed_gradient(*batch_arguments)),
        ),
    ]


def compute_logit_difference(given):
    return logit(given.target) - logit(given.p)


def compute_remaining_fraction(given, rate):
    return (1 - rate * given.flat) ** given.steps


ANSWER_TABLE = {
    "predict": [
        ("probabilities_clipped", lambda X, w, b: expit(X @ w + b).clip(0.001, 0.999)),
        ("squeezed", lambda X, w, b: expit(X @ w + b).squeeze()),
        ("RIGHT", predict_by_loop),
        ("RIGHT", lambda X, w, b: sigmoid(np.c_[X, np.ones(len(X))] @ [*w, b])),
        ("gave_the_score", lambda X, w, b: X.dot(w) + b),
        ("gave_the_class", lambda X, w, b: (expit(X @ w + b) > 0.5).astype(int)),
        ("other_class", lambda X, w, b: 1 / (1 + np.exp(X @ w + b))),
        ("intercept_outside", lambda X, w, b: sigmoid(X @ w) + b),
        ("intercept_left_out", lambda X, w, b: sigmoid(X @ w)),
        ("intercept_doubled", lambda X, w, b: sigmoid((X * w + b).sum(axis=1))),
        ("elementwise_score", lambda X, w, b: sigmoid(w * X + b)),
        ("one_score_for_all", lambda X, w, b: sigmoid((w * X).sum() + b)),
    ],
    "extra_hours": [
        (
            "RIGHT",
            lambda given: float(f"{compute_logit_difference(given) / (given.w / given.sd):.4g}"),
        ),
        ("in_deviations", lambda given: compute_logit_difference(given) / given.w),
        ("divided_by_sd", lambda given: compute_logit_difference(given) / given.w / given.sd),
        ("linear_in_p", lambda given: (given.target - given.p) / given.w * given.sd),
        (
            "ratio_of_probabilities",
            lambda given: math.log(given.target / given.p) / given.w * given.sd,
        ),
        ("started_from_half", lambda given: logit(given.target) / given.w * given.sd),
        (
            "base_10",
            lambda given: (
                math.log10(math.exp(compute_logit_difference(given))) / given.w * given.sd
            ),
        ),
    ],
    "counted_gradient": [
        ("RIGHT", compute_gradient_by_expansion),
        ("RIGHT", compute_numerical_gradient),
        ("RIGHT", lambda X, y, m, w, b: average_residuals(X, m, compute_residuals(X, y, w, b))),
        (
            "elementwise_product",
            lambda X, y, m, w, b: (
                X.T * (e := m * compute_residuals(X, y, w, b)) / sum(m),
                sum(e) / sum(m),
            ),
        ),
        ("elementwise_clash", lambda X, y, m, w, b: (X * compute_residuals(X, y, w, b), 0)),
        (
            "elementwise_clash",
            lambda X, y, m, w, b: average_residuals(X, m, sigmoid(X * w + b) - y),
        ),
        ("elementwise_clash", lambda X, y, m, w, b: compute_gradient(m * X, y, w, b)),
        ("not_transposed", lambda X, y, m, w, b: (X @ compute_residuals(X, y, w, b), 0)),
        (
            "features_merged",
            lambda *call_arguments: tuple(
                map(np.sum, compute_gradient_by_expansion(*call_arguments))
            ),
        ),
        (
            "label_inside_sigmoid",
            lambda X, y, m, w, b: average_residuals(X, m, sigmoid(X @ w + b - y)),
        ),
        ("squared_error", compute_squared_error_gradient),
        ("no_sigmoid", lambda X, y, m, w, b: average_residuals(X, m, X @ w + b - y)),
        (
            "gradient_reversed",
            lambda X, y, m, w, b: average_residuals(X, m, y - sigmoid(X @ w + b)),
        ),
        ("no_mean", lambda X, y, m, w, b: ((e := m * compute_residuals(X, y, w, b)) @ X, e.sum())),
        (
            "no_mean",
            lambda X, y, m, w, b: ((e := m * compute_residuals(X, y, w, b)) @ X / sum(m), e.sum()),
        ),
        (
            "divided_by_rows",
            lambda X, y, m, w, b: ((e := m * compute_residuals(X, y, w, b)) @ X / sum(m), e.mean()),
        ),
        ("counts_ignored", lambda X, y, m, w, b: compute_gradient(X, y, w, b)),
        ("intercept_left_out", lambda X, y, m, w, b: average_residuals(X, m, sigmoid(X @ w) - y)),
        (
            "intercept_doubled",
            lambda X, y, m, w, b: average_residuals(X, m, compute_residuals(X, y, w, b + b)),
        ),
        (
            "intercept_slope_left_out",
            lambda *call_arguments: compute_gradient_by_expansion(*call_arguments)[0],
        ),
        ("intercept_slope_doubled", compute_gradient_with_intercept_column),
        (
            "not_the_pair",
            lambda *call_arguments: compute_gradient_by_expansion(*call_arguments)[::-1],
        ),
        (
            "not_the_pair",
            lambda *call_arguments: np.append(*compute_gradient_by_expansion(*call_arguments)),
        ),
    ],
    "flat_point": [
        ("RIGHT", create_seed_answer),
        ("rising_curve", lambda given: {"w": 0.4, "b": 0}),
        ("only_weight_flat", lambda given: create_seed_answer(given, b_shift=0.3)),
        ("only_intercept_flat", lambda given: create_seed_answer(given, w_shift=0.3)),
        ("neither_flat", lambda given: {"w": -0.1, "b": 2}),
    ],
    "one_epoch": [
        *create_descent_rows(run_epoch, create_epoch_variant),
        ("RIGHT", lambda X, y, w, *arguments: run_epoch_in_place(X, y, w.copy(), *arguments)),
        ("changes_arguments", run_epoch_in_place),
        ("intercept_from_new_weights", run_epoch_with_sequential_updates),
        ("one_step_only", lambda X, y, w, b, rate, k: run_epoch(X[:k], y[:k], w, b, rate, k)),
        ("last_batch_dropped", run_epoch_on_full_batches),
        (
            "last_batch_diluted",
            create_epoch_variant(
                lambda call_arguments, *batch_arguments: [
                    s / call_arguments[5] for s in compute_summed_gradient(*batch_arguments)
                ]
            ),
        ),
        (
            "batch_over_all_rows",
            create_epoch_variant(
                lambda call_arguments, *batch_arguments: [
                    s / len(call_arguments[1]) for s in compute_summed_gradient(*batch_arguments)
                ]
            ),
        ),
        (
            "batches_not_used",
            create_epoch_variant(
                lambda call_arguments, X, y, w, b: compute_gradient(*call_arguments[:2], w, b)
            ),
        ),
    ],
    "largest_rate": [
        ("RIGHT", lambda given: find_max_convergent_rate(given.centre, given.unit)),
        ("RIGHT", lambda given: find_max_convergent_rate(given.centre, given.unit) - 1e-15),
        ("not_the_largest", lambda given: find_max_convergent_rate(given.centre, given.unit) - 0.1),
        ("just_over", lambda given: find_max_convergent_rate(given.centre, given.unit) + 0.1),
        ("bounces", lambda given: 13.4),
        ("crawls", lambda given: 0.1),
    ],
    "share_left": [
        (
            "RIGHT",
            lambda given: float(
                f"{compute_remaining_fraction(given, 2 / (given.sharp + given.flat)):.4g}"
            ),
        ),
        ("gave_the_rate", lambda given: 2 / (given.sharp + given.flat)),
        ("best_across_only", lambda given: compute_remaining_fraction(given, 1 / given.sharp)),
        ("at_the_limit", lambda given: compute_remaining_fraction(given, 2 / given.sharp)),
        ("factor_of_one_step", lambda given: 1 - 2 * given.flat / (given.sharp + given.flat)),
        (
            "share_removed",
            lambda given: 1 - compute_remaining_fraction(given, 2 / (given.sharp + given.flat)),
        ),
    ],
    "momentum_descent": [
        *create_descent_rows(run_momentum, create_momentum_variant),
        (
            "RIGHT",
            lambda X, y, w, *arguments: run_momentum_in_place(X, y, w.astype(float), *arguments),
        ),
        (
            "changes_arguments",
            lambda X, y, w, *arguments: run_momentum_in_place(
                X, y, np.asarray(w, float), *arguments
            ),
        ),
        ("integer_weights", run_momentum_in_place),
        ("integer_weights", run_momentum_elementwise),
        ("integer_weights", run_momentum_with_zeros_like),
        ("intercept_from_new_weights", run_momentum_with_sequential_updates),
        ("old_velocity", run_momentum_with_stale_velocity),
        ("intercept_without_velocity", run_momentum_on_weights_only),
        (
            "velocity_forgotten",
            lambda *call_arguments: run_momentum(*call_arguments[:5], 0, call_arguments[6]),
        ),
        (
            "velocity_averaged",
            lambda *call_arguments: run_momentum(
                *call_arguments[:4],
                call_arguments[4] * (1 - call_arguments[5]),
                *call_arguments[5:],
            ),
        ),
        ("one_step_only", lambda *call_arguments: run_momentum(*call_arguments[:6], 1)),
        (
            "step_count",
            lambda *call_arguments: run_momentum(*call_arguments[:6], call_arguments[6] + 1),
        ),
        (
            "step_count",
            lambda *call_arguments: run_momentum(*call_arguments[:6], call_arguments[6] - 1),
        ),
    ],
}
