"""Answers written from the student's copy alone, with their expected verdicts."""

import math

import numpy as np
from scipy.optimize import brentq
from scipy.special import xlog1py, xlogy
from scipy.stats import bernoulli, binom


def compute_product_by_loop(y, p, start=1):
    result = start
    for label, probability in zip(y, p, strict=True):
        result *= probability if label else 1 - probability
    return result


def compute_log_likelihood(k, n, p):
    return xlogy(k, p) + xlog1py(n - k, -p)


def compute_log_ratio(given):
    return compute_log_likelihood(given.k, given.n, given.p_a) - compute_log_likelihood(
        given.k, given.n, given.p_b
    )


def compute_likelihood(given, p):
    return math.exp(compute_log_likelihood(given.k, given.n, p))


def compute_ratio_from_rounded_factors(given):
    positive_factor, negative_factor = (
        round(given.p_a / given.p_b, 2),
        round((1 - given.p_a) / (1 - given.p_b), 2),
    )
    return positive_factor**given.k * negative_factor ** (given.n - given.k)


def compute_signed_by_loop(s, p):
    return sum(math.log(q if sign > 0 else 1 - q) for sign, q in zip(s, p, strict=True))


def compute_bernoulli_log_likelihood(y, p):
    return np.sum(y * np.log(p) + (1 - y) * np.log(1 - p))


def compute_signed_in_place(s, p):
    s[s == -1] = 0
    return compute_bernoulli_log_likelihood(s, p)


def compute_grouped_by_loop(k, n, p):
    total = 0
    for positive_count, size, probability in zip(k, n, p, strict=True):
        for count, q in [(positive_count, probability), (size - positive_count, 1 - probability)]:
            if count and q == 0:
                return -math.inf
            if count:
                total += count * math.log(q)
    return total


def compute_unguarded_terms(k, n, p):
    return k * np.log(p) + (n - k) * np.log(1 - p)


def compute_grouped_by_expansion(k, n, p):
    y = np.concatenate(
        [np.arange(size) < positive_count for positive_count, size in zip(k, n, strict=True)]
    )
    return bernoulli.logpmf(y, np.repeat(p, n)).sum()


def round_to_slider(p):
    return round(p / 0.002) * 0.002


def find_upper_bound(given, drop=2, end=0.999):
    estimate = given.failures / given.trials
    level = compute_log_likelihood(given.failures, given.trials, estimate) - drop
    return round_to_slider(
        brentq(
            lambda p: compute_log_likelihood(given.failures, given.trials, p) - level, estimate, end
        )
    )


def compute_wald_bound(given):
    estimate = given.failures / given.trials
    return round_to_slider(estimate + 2 * math.sqrt(estimate * (1 - estimate) / given.trials))


SLIDER_VALUES = np.arange(1, 201) * 0.002

ANSWER_TABLE = {
    "likelihood": [
        ("RIGHT", compute_product_by_loop),
        ("RIGHT", lambda y, p: bernoulli.pmf(y, p).prod()),
        ("RIGHT", lambda y, p: math.prod(abs(1 - y - p))),
        ("sum_for_product", lambda y, p: np.sum(np.where(y, p, 1 - p))),
        ("labels_ignored", lambda y, p: np.prod(p)),
        ("zeros_left_out", lambda y, p: np.prod(p**y)),
        ("not_reduced", lambda y, p: p**y * (1 - p) ** (1 - y)),
        ("gave_the_log", compute_bernoulli_log_likelihood),
        ("always_the_same", lambda y, p: compute_product_by_loop(y, p, start=0)),
        ("one_example_only", lambda y, p: compute_product_by_loop(y[:1], p[:1])),
        ("always_the_same", lambda y, p: np.prod(p * y * (1 - p) * (1 - y))),
        ("classes_swapped", lambda y, p: compute_product_by_loop(1 - y, p)),
        ("shared_rate_formula", lambda y, p: p ** y.sum() * (1 - p) ** (len(y) - y.sum())),
        ("shared_rate_formula", lambda y, p: np.prod(p ** sum(y) * (1 - p) ** sum(1 - y))),
        ("plus_between_factors", lambda y, p: np.prod(p**y + (1 - p) ** (1 - y))),
        ("exponent_without_brackets", lambda y, p: np.prod(p**y * (1 - p) ** 1 - y)),
    ],
    "likelihood_ratio": [
        (
            "RIGHT",
            lambda given: (
                binom.pmf(given.k, given.n, given.p_a) / binom.pmf(given.k, given.n, given.p_b)
            ),
        ),
        ("RIGHT", lambda given: float(f"{math.exp(compute_log_ratio(given)):.4g}")),
        ("ratio_inverted", lambda given: math.exp(-compute_log_ratio(given))),
        ("gave_the_log", compute_log_ratio),
        (
            "ratio_of_logs",
            lambda given: (
                compute_log_likelihood(given.k, given.n, given.p_a)
                / compute_log_likelihood(given.k, given.n, given.p_b)
            ),
        ),
        ("sound_parts_left_out", lambda given: (given.p_a / given.p_b) ** given.k),
        (
            "denominator_without_brackets",
            lambda given: (
                compute_likelihood(given, given.p_a)
                / given.p_b**given.k
                * (1 - given.p_b) ** (given.n - given.k)
            ),
        ),
        (
            "counts_swapped",
            lambda given: (
                (given.p_a / given.p_b) ** (given.n - given.k)
                * ((1 - given.p_a) / (1 - given.p_b)) ** given.k
            ),
        ),
        ("numerator_only", lambda given: compute_likelihood(given, given.p_a)),
        (
            "difference_for_ratio",
            lambda given: (
                compute_likelihood(given, given.p_a) - compute_likelihood(given, given.p_b)
            ),
        ),
        ("rounded_before_the_power", compute_ratio_from_rounded_factors),
        ("one_part_only", lambda given: given.p_a / given.p_b),
        (
            "n_for_zeros",
            lambda given: (
                (given.p_a / given.p_b) ** given.k * ((1 - given.p_a) / (1 - given.p_b)) ** given.n
            ),
        ),
    ],
    "signed_log_likelihood": [
        ("RIGHT", compute_signed_by_loop),
        ("RIGHT", lambda s, p: compute_bernoulli_log_likelihood((s + 1) // 2, p)),
        ("RIGHT", lambda s, p: np.log(0.5 + s * (p - 0.5)).sum()),
        ("sign_as_label", compute_bernoulli_log_likelihood),
        ("log_of_product", lambda s, p: np.log(np.prod(np.where(s > 0, p, 1 - p)))),
        ("mean_for_sum", lambda s, p: compute_signed_by_loop(s, p) / len(s)),
        ("wrong_sign", lambda s, p: -compute_signed_by_loop(s, p)),
        ("sign_times_log", lambda s, p: np.sum(s * np.log(p))),
        ("log_of_sum", lambda s, p: np.log(np.where(s == 1, p, 1 - p).sum())),
        ("one_minus_log", lambda s, p: np.where(s == 1, np.log(p), 1 - np.log(p)).sum()),
        ("changes_arguments", compute_signed_in_place),
        ("sign_ignored", lambda s, p: np.log(np.where(s, p, 1 - p)).sum()),
        ("not_halved", lambda s, p: np.sum((1 + s) * np.log(p) + (1 - s) * np.log(1 - p))),
        ("zeros_left_out", lambda s, p: np.log(p[s == 1]).sum() + np.log(1 - p[s == 0]).sum()),
    ],
    "grouped_log_likelihood": [
        ("RIGHT", compute_grouped_by_loop),
        ("RIGHT", lambda k, n, p: compute_log_likelihood(k, n, p).sum()),
        ("RIGHT", compute_grouped_by_expansion),
        ("RIGHT", lambda k, n, p: np.nansum(compute_unguarded_terms(k, n, p))),
        ("zero_times_log_zero", lambda k, n, p: compute_unguarded_terms(k, n, p).sum()),
        ("binomial_included", lambda k, n, p: binom.logpmf(k, n, p).sum()),
        (
            "clipped",
            lambda k, n, p: compute_unguarded_terms(k, n, np.clip(p, 1e-15, 1 - 1e-15)).sum(),
        ),
        (
            "infinity_lost",
            lambda k, n, p: compute_unguarded_terms(k, n, p)[(p > 0) & (p < 1)].sum(),
        ),
        ("log_of_product", lambda k, n, p: np.log(p**k * (1 - p) ** (n - k)).sum()),
        ("n_for_zeros", lambda k, n, p: compute_log_likelihood(k, n + k, p).sum()),
        ("infinity_lost", lambda k, n, p: np.nan_to_num(compute_unguarded_terms(k, n, p)).sum()),
        (
            "certainty_punished",
            lambda k, n, p: compute_unguarded_terms(k, n, p).sum() if all(p % 1) else -np.inf,
        ),
        (
            "pure_groups_skipped",
            lambda k, n, p: compute_log_likelihood(k, n, p)[(k > 0) & (k < n)].sum(),
        ),
        ("infinity_lost", lambda k, n, p: compute_log_likelihood(k, n, p)[p != 1].sum()),
        (
            "one_end_guarded",
            lambda k, n, p: np.sum(np.where(k > 0, k * np.log(p), 0) + (n - k) * np.log(1 - p)),
        ),
        ("one_end_guarded", lambda k, n, p: np.sum(k * np.log(p) + xlog1py(n - k, -p))),
        (
            "pure_groups_skipped",
            lambda k, n, p: np.where(k == 0, 0, compute_unguarded_terms(k, n, p)).sum(),
        ),
        ("shares_for_counts", lambda k, n, p: compute_bernoulli_log_likelihood(k / n, p)),
        ("count_as_label", lambda k, n, p: compute_bernoulli_log_likelihood(k, p)),
    ],
    "pooled_rate": [
        (
            "RIGHT",
            lambda given: round_to_slider(
                1 - (1 - given.positive / given.pools) ** (1 / given.size)
            ),
        ),
        (
            "RIGHT",
            lambda given: SLIDER_VALUES[
                compute_log_likelihood(
                    given.positive, given.pools, 1 - (1 - SLIDER_VALUES) ** given.size
                ).argmax()
            ],
        ),
        ("pool_share", lambda given: round_to_slider(given.positive / given.pools)),
        ("one_per_pool", lambda given: round_to_slider(given.positive / given.pools / given.size)),
        (
            "negative_pools",
            lambda given: round_to_slider(1 - (given.positive / given.pools) ** (1 / given.size)),
        ),
        ("too_few_pools", lambda given: 0.02),
        ("too_many_pools", lambda given: 0.35),
    ],
    "survey_rate": [
        ("RIGHT", lambda given: (given.yes / given.asked + given.t - 1) / (2 * given.t - 1)),
        (
            "RIGHT",
            lambda given: brentq(
                lambda p: given.t * p + (1 - given.t) * (1 - p) - given.yes / given.asked, 0, 1
            ),
        ),
        ("share_of_yes", lambda given: given.yes / given.asked),
        ("false_yes_left_out", lambda given: given.yes / given.asked / given.t),
        ("every_lie_is_yes", lambda given: (given.yes / given.asked + given.t - 1) / given.t),
        (
            "truth_and_lie_swapped",
            lambda given: (given.t - given.yes / given.asked) / (2 * given.t - 1),
        ),
        (
            "share_put_for_p",
            lambda given: (
                given.t * given.yes / given.asked + (1 - given.t) * (1 - given.yes / given.asked)
            ),
        ),
        ("not_divided", lambda given: given.yes / given.asked + given.t - 1),
        (
            "numerator_without_brackets",
            lambda given: given.yes / given.asked - (1 - given.t) / (2 * given.t - 1),
        ),
        ("lies_added", lambda given: (given.yes / given.asked + (1 - given.t)) / (2 * given.t - 1)),
        ("true_yes_only", lambda given: given.t * given.yes / given.asked),
        (
            "in_percent",
            lambda given: 100 * (given.yes / given.asked + given.t - 1) / (2 * given.t - 1),
        ),
    ],
    "worst_rate": [
        ("RIGHT", find_upper_bound),
        ("RIGHT", lambda given: find_upper_bound(given, end=0.9) - 0.002),
        ("at_the_peak", lambda given: round_to_slider(given.failures / given.trials)),
        ("left_of_the_peak", lambda given: max(0.002, find_upper_bound(given, end=1e-9))),
        ("above_the_line", lambda given: find_upper_bound(given, drop=1)),
        ("used_the_parabola", compute_wald_bound),
        ("below_the_line", lambda given: find_upper_bound(given, drop=3)),
    ],
}
