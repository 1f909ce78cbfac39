"""Answers as students write them, with the expected verdicts: see test_exercises.py."""

import math

import numpy as np
from scipy.special import xlogy
from scipy.stats import bernoulli

import course_utils


def compute_likelihood_by_loop(y, p):
    total = 1
    for label, probability in zip(y, p, strict=True):
        total *= probability if label else 1 - probability
    return total


def compute_unguarded_log_likelihood(k, n, p):
    return (k * np.log(p) + (n - k) * np.log(1 - p)).sum()


def compute_log_likelihood(given, p):
    return given.k * math.log(p) + (given.n - given.k) * math.log(1 - p)


def find_interval_endpoint(given, index):
    rates = np.linspace(0.002, 0.5, 2000)
    curve = xlogy(given.failures, rates) + xlogy(given.trials - given.failures, 1 - rates)
    return rates[curve >= curve.max() - 2][index]


ANSWER_TABLE = {
    "likelihood": [
        ("RIGHT", compute_likelihood_by_loop),
        ("RIGHT", lambda y, p: math.prod(bernoulli.pmf(y, p))),
        ("sum_for_product", lambda y, p: sum(y * p + (1 - y) * (1 - p))),
        ("zeros_left_out", lambda y, p: p[y == 1].prod()),
        ("labels_ignored", lambda y, p: math.prod(p)),
        ("classes_swapped", lambda y, p: np.prod(p ** (1 - y) * (1 - p) ** y)),
        ("not_reduced", lambda y, p: p**y * (1 - p) ** (1 - y)),
        ("gave_the_log", lambda y, p: bernoulli.logpmf(y, p).sum()),
        ("rounded", lambda y, p: round(compute_likelihood_by_loop(y, p), 6)),
        ("always_the_same", lambda y, p: 0.72),
        ("calls_helper", lambda y, p: np.exp(course_utils.log_likelihood(y, p))),
    ],
    "likelihood_ratio": [
        (
            "RIGHT",
            lambda given: float(
                format(
                    math.exp(
                        compute_log_likelihood(given, given.p_a)
                        - compute_log_likelihood(given, given.p_b)
                    ),
                    ".4g",
                )
            ),
        ),
        (
            "ratio_inverted",
            lambda given: math.exp(
                compute_log_likelihood(given, given.p_b) - compute_log_likelihood(given, given.p_a)
            ),
        ),
        ("sound_parts_left_out", lambda given: given.p_a**given.k / given.p_b**given.k),
        (
            "gave_the_log",
            lambda given: (
                compute_log_likelihood(given, given.p_a) - compute_log_likelihood(given, given.p_b)
            ),
        ),
        (
            "n_for_zeros",
            lambda given: (
                (given.p_a / given.p_b) ** given.k * ((1 - given.p_a) / (1 - given.p_b)) ** given.n
            ),
        ),
        (
            "ratio_of_logs",
            lambda given: (
                compute_log_likelihood(given, given.p_a) / compute_log_likelihood(given, given.p_b)
            ),
        ),
    ],
    "signed_log_likelihood": [
        ("RIGHT", lambda s, p: np.log(0.5 + s * (p - 0.5)).sum()),
        ("wrong_sign", lambda s, p: -np.log(0.5 + s * (p - 0.5)).sum()),
        ("base_10", lambda s, p: np.log10(0.5 + s * (p - 0.5)).sum()),
        ("base_2", lambda s, p: np.log2(0.5 + s * (p - 0.5)).sum()),
        ("sign_as_label", lambda s, p: s @ np.log(p) + (1 - s) @ np.log(1 - p)),
        ("log_of_product", lambda s, p: np.log((0.5 + s * (p - 0.5)).prod())),
        ("zeros_left_out", lambda s, p: (s > 0) @ np.log(p)),
        ("classes_swapped", lambda s, p: np.log(0.5 - s * (p - 0.5)).sum()),
        ("sign_ignored", lambda s, p: sum(map(math.log, p))),
        ("mean_for_sum", lambda s, p: np.log(0.5 + s * (p - 0.5)).mean()),
        ("not_reduced", lambda s, p: list(np.log(0.5 + s * (p - 0.5)))),
    ],
    "grouped_log_likelihood": [
        ("RIGHT", lambda k, n, p: sum(xlogy(k, p) + xlogy(n - k, 1 - p))),
        ("RIGHT", lambda k, n, p: np.nansum([k * np.log(p), (n - k) * np.log(1 - p)])),
        ("wrong_sign", lambda k, n, p: -compute_unguarded_log_likelihood(k, n, p)),
        ("base_10", lambda k, n, p: k @ np.log10(p) + (n - k) @ np.log10(1 - p)),
        ("base_2", lambda k, n, p: k @ np.log2(p) + (n - k) @ np.log2(1 - p)),
        ("zero_times_log_zero", compute_unguarded_log_likelihood),
        (
            "clipped",
            lambda k, n, p: compute_unguarded_log_likelihood(k, n, p.clip(1e-12, 1 - 1e-12)),
        ),
        ("log_of_product", lambda k, n, p: np.log(p**k * (1 - p) ** (n - k)).sum()),
        ("n_for_zeros", lambda k, n, p: k @ np.log(p) + n @ np.log(1 - p)),
        ("zeros_left_out", lambda k, n, p: k @ np.log(p)),
        ("mean_for_sum", lambda k, n, p: compute_unguarded_log_likelihood(k, n, p) / len(k)),
        ("not_reduced", lambda k, n, p: xlogy(k, p) + xlogy(n - k, 1 - p)),
    ],
    "pooled_rate": [
        (
            "RIGHT",
            lambda given: round(
                1 - ((given.pools - given.positive) / given.pools) ** (1 / given.size), 3
            ),
        ),
        ("pool_share", lambda given: given.positive / given.pools),
        ("one_per_pool", lambda given: given.positive / (given.pools * given.size)),
        ("too_few_pools", lambda given: 0.002),
    ],
    "survey_rate": [
        (
            "RIGHT",
            lambda given: round((given.yes / given.asked + given.t - 1) / (2 * given.t - 1), 4),
        ),
        ("share_of_yes", lambda given: given.yes / given.asked),
        ("false_yes_left_out", lambda given: given.yes / (given.asked * given.t)),
        (
            "truth_and_lie_swapped",
            lambda given: (given.yes / given.asked - given.t) / (1 - 2 * given.t),
        ),
    ],
    "worst_rate": [
        ("RIGHT", lambda given: find_interval_endpoint(given, -1)),
        ("left_of_the_peak", lambda given: find_interval_endpoint(given, 0)),
        ("at_the_peak", lambda given: given.failures / given.trials),
        (
            "used_the_parabola",
            lambda given: (
                (k := given.failures / given.trials) + 2 * (k * (1 - k) / given.trials) ** 0.5
            ),
        ),
    ],
}
