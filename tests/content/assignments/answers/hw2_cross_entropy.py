"""Answers as students write them, with the expected verdicts: see test_exercises.py."""

import math

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import entr, expit, log_expit, logit, xlogy

import course_utils
from tests.support.exercises import cache_by_given


def compute_scalar_sigmoid(z):
    if z >= 0:
        return 1 / (1 + math.exp(-z))
    return math.exp(z) / (1 + math.exp(z))


def compute_sigmoid_by_masks(z, dtype=None):
    z = np.asarray(z)
    p = np.zeros_like(z, dtype=dtype)
    p[z >= 0] = 1 / (1 + np.exp(-z[z >= 0]))
    p[z < 0] = np.exp(z[z < 0]) / (1 + np.exp(z[z < 0]))
    return p


def compute_losses(y, p, log=np.log):
    return -(y * log(p) + (1 - y) * log(1 - p))


def compute_soft_loss_by_loop(y, p):
    total = 0
    for target, probability in zip([*y, *(1 - y)], [*p, *(1 - p)], strict=True):
        if target > 0:
            total += -target * math.log(probability) if probability > 0 else math.inf
    return total / len(y)


def normalize_weights_in_place(y, p, c):
    c /= c.sum()
    return c @ compute_losses(y, p.flatten())


def compute_odds(given):
    return given.p / (1 - given.p)


def convert_odds_to_probability(value):
    return value / (1 + value)


def compute_entropy(k, n):
    return entr(k / n) + entr(1 - k / n)


def compute_min_loss(given):
    return np.average(
        [compute_entropy(given.k_a, given.n_a), compute_entropy(given.k_b, given.n_b)],
        weights=[given.n_a, given.n_b],
    )


def compute_pooled_entropy(given):
    return compute_entropy(given.k_a + given.k_b, given.n_a + given.n_b)


@cache_by_given
def fit_curve(given):
    return minimize(
        lambda v: -log_expit((2 * given.y - 1) * v[0] * (given.x - v[1])).mean(), [1, 5]
    ).x


def create_curve_answer(given, weight_factor=1, midpoint_offset=0):
    w, m = fit_curve(given)
    return {"w": round(w * weight_factor, 2), "m": round(m + midpoint_offset, 1)}


ANSWER_TABLE = {
    "sigmoid": [
        ("RIGHT", expit),
        ("RIGHT", np.vectorize(compute_scalar_sigmoid)),
        ("RIGHT", lambda z: compute_sigmoid_by_masks(z, float)),
        ("RIGHT", lambda z: (1 + np.tanh(z / 2)) / 2),
        ("RIGHT", lambda z: np.exp(-np.logaddexp(0, -z))),
        ("RIGHT", lambda z: 1 / (1 + np.exp(-np.clip(z, -500, 500)))),
        ("no_brackets", lambda z: 1 / 1 + np.e**-z),
        ("no_brackets", lambda z: 1 / 1 + math.exp(-z)),
        ("no_brackets", lambda z: np.exp(z) / 1 + np.exp(z)),
        ("lost_minus", lambda z: 1 / (1 + np.exp(z))),
        ("lost_minus", lambda z: np.exp(-z) / (1 + np.exp(-z))),
        ("minus_in_denominator", lambda z: 1 / (1 - np.exp(-z))),
        ("sigmoid_overflows", lambda z: (1 + np.exp(-z)) ** -1),
        ("sigmoid_overflows", lambda z: 1 / (1 + math.e**-z)),
        ("infinity_over_infinity", lambda z: np.exp(z) / (np.exp(z) + 1)),
        ("warns", lambda z: np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))),
        ("math_exp", lambda z: 1 / (1 + math.exp(-z))),
        ("math_exp", lambda z: np.where(z >= 0, 1, math.exp(-abs(z))) / (1 + math.exp(-abs(z)))),
        ("if_on_an_array", compute_scalar_sigmoid),
        ("applied_twice", lambda z: expit(expit(z))),
        ("sign_dropped", lambda z: 1 / (1 + np.exp(-np.abs(z)))),
        ("integer_result", compute_sigmoid_by_masks),
        ("calls_helper", course_utils.sigmoid),
    ],
    "later_risk": [
        (
            "RIGHT",
            lambda given: round(
                convert_odds_to_probability(compute_odds(given) * math.exp(given.w) ** given.years),
                4,
            ),
        ),
        ("probability_multiplied", lambda given: given.p * math.exp(given.w) ** given.years),
        ("gave_the_odds", lambda given: compute_odds(given) * math.exp(given.w * given.years)),
        ("gave_the_score", lambda given: math.log(compute_odds(given)) + given.w * given.years),
        ("added_to_probability", lambda given: given.p + given.w * given.years),
        (
            "one_year_only",
            lambda given: convert_odds_to_probability(compute_odds(given) * math.exp(given.w)),
        ),
        (
            "factor_times_years",
            lambda given: convert_odds_to_probability(
                compute_odds(given) * math.exp(given.w) * given.years
            ),
        ),
        (
            "followed_the_tangent",
            lambda given: given.p * (1 + (1 - given.p) * given.w * given.years),
        ),
    ],
    "soft_loss": [
        ("RIGHT", compute_soft_loss_by_loop),
        ("RIGHT", lambda y, p: -np.mean(xlogy(y, p) + xlogy(1 - y, 1 - p))),
        ("RIGHT", lambda y, p: np.nansum(compute_losses(y, p)) / len(y)),
        ("wrong_sign", lambda y, p: -compute_losses(y, p).mean()),
        ("base_10", lambda y, p: compute_losses(y, p, np.log10).mean()),
        ("base_2", lambda y, p: compute_losses(y, p, np.log2).mean()),
        ("sum_for_mean", lambda y, p: sum(compute_losses(y, p))),
        ("not_reduced", compute_losses),
        ("arguments_swapped", lambda y, p: compute_losses(p, y).mean()),
        ("classes_swapped", lambda y, p: compute_losses(y, 1 - p).mean()),
        ("negatives_left_out", lambda y, p: -y @ np.log(p) / len(y)),
        ("minus_on_one_term", lambda y, p: np.mean(-xlogy(y, p) + xlogy(1 - y, 1 - p))),
        ("one_term_chosen", lambda y, p: -np.log(np.where(y == 1, p, 1 - p)).mean()),
        ("one_term_chosen", lambda y, p: compute_losses(y.round(), p).mean()),
        ("mixed_before_the_log", lambda y, p: -np.log(1 - y - p + 2 * y * p).mean()),
        ("zero_times_log_zero", lambda y, p: compute_losses(y, p).mean()),
        ("perfect_examples_dropped", lambda y, p: np.nanmean(compute_losses(y, p))),
        ("infinity_replaced", lambda y, p: np.nan_to_num(compute_losses(y, p)).mean()),
        ("infinity_replaced", lambda y, p: compute_losses(y, p)[(p > 0) & (p < 1)].sum() / len(y)),
        ("clipped", lambda y, p: compute_losses(y, np.clip(p, 1e-15, 1 - 1e-15)).mean()),
        ("clipped", lambda y, p: compute_losses(y, p, lambda a: np.log(a + 1e-9)).mean()),
        (
            "clipped",
            lambda y, p: compute_losses(y, p, lambda a: np.log(np.maximum(a, 1e-12))).mean(),
        ),
    ],
    "lowest_loss": [
        ("RIGHT", lambda given: round(compute_min_loss(given), 4)),
        ("wrong_sign", lambda given: -compute_min_loss(given)),
        ("base_10", lambda given: compute_min_loss(given) * math.log10(math.e)),
        ("base_2", lambda given: compute_min_loss(given) * math.log2(math.e)),
        (
            "sum_for_mean",
            lambda given: (
                given.n_a * compute_entropy(given.k_a, given.n_a)
                + given.n_b * compute_entropy(given.k_b, given.n_b)
            ),
        ),
        ("gave_the_baseline", compute_pooled_entropy),
        (
            "groups_counted_equally",
            lambda given: (
                (compute_entropy(given.k_a, given.n_a) + compute_entropy(given.k_b, given.n_b)) / 2
            ),
        ),
        (
            "negatives_left_out",
            lambda given: (
                (given.n_a * entr(given.k_a / given.n_a) + given.n_b * entr(given.k_b / given.n_b))
                / (given.n_a + given.n_b)
            ),
        ),
        ("gave_the_gain", lambda given: compute_pooled_entropy(given) - compute_min_loss(given)),
    ],
    "weighted_loss": [
        (
            "epsilon_added",
            lambda y, p, c: -c @ np.log(np.abs(1 - y - p.ravel()) + 1e-9) / c.sum(),
        ),
        ("RIGHT", lambda y, p, c: np.average(compute_losses(y, p.reshape(-1)), weights=c)),
        (
            "RIGHT",
            lambda y, p, c: sum(c[i] * compute_losses(y[i], p[i]) for i in range(len(y))) / sum(c),
        ),
        ("wrong_sign", lambda y, p, c: -c @ compute_losses(y, p) / sum(c)),
        ("base_10", lambda y, p, c: c @ compute_losses(y, p, np.log10) / sum(c)),
        ("base_2", lambda y, p, c: c @ compute_losses(y, p, np.log2) / sum(c)),
        ("weights_ignored", lambda y, p, c: compute_losses(y, p.ravel()).mean()),
        ("divided_by_n", lambda y, p, c: c @ compute_losses(y, p) / len(y)),
        ("not_divided", lambda y, p, c: c @ compute_losses(y, p)),
        ("divided_twice", lambda y, p, c: np.mean(c / c.sum() * compute_losses(y, p))),
        ("weight_on_one_term", lambda y, p, c: np.where(y, c, 1) @ compute_losses(y, p) / sum(c)),
        ("not_reduced", lambda y, p, c: c * compute_losses(y, p) / sum(c)),
        ("arguments_swapped", lambda y, p, c: np.average(compute_losses(p, y), weights=c)),
        ("classes_swapped", lambda y, p, c: c @ compute_losses(y, 1 - p) / sum(c)),
        ("negatives_left_out", lambda y, p, c: -np.sum(c * y * np.log(p)) / sum(c)),
        ("broadcast", lambda y, p, c: (c * compute_losses(y, p)).sum() / c.sum()),
        ("broadcast", lambda y, p, c: np.dot(c, compute_losses(y, p)) / c.sum()),
        ("broadcast", lambda y, p, c: np.average(-np.log(np.where(y, p, 1 - p)), weights=c)),
        ("changes_arguments", normalize_weights_in_place),
    ],
    "signed_loss": [
        ("RIGHT", lambda s, z: np.logaddexp(0, (-s * z).astype(np.float32)).mean()),
        ("RIGHT", lambda s, z: float(np.logaddexp(0, (-s * z).astype(np.float32)).mean())),
        ("margin_reversed loss_overflows", lambda s, z: np.log(1 + np.exp(s * z)).mean()),
        ("RIGHT", lambda s, z: -log_expit(s * z).mean()),
        ("RIGHT", lambda s, z: np.mean(np.logaddexp(0, z) - (s + 1) / 2 * z)),
        ("RIGHT", lambda s, z: np.mean(np.maximum(-s * z, 0) + np.log(1 + np.exp(-abs(z))))),
        ("wrong_sign", lambda s, z: log_expit(s * z).mean()),
        ("base_10", lambda s, z: -np.log10(expit(s * z)).mean()),
        ("base_2", lambda s, z: -np.log2(expit(s * z)).mean()),
        ("sum_for_mean", lambda s, z: np.logaddexp(0, -s * z).sum()),
        ("not_reduced", lambda s, z: -log_expit(s * z)),
        ("sign_as_label", lambda s, z: compute_losses(s, expit(z)).mean()),
        ("margin_reversed", lambda s, z: np.logaddexp(0, s * z).mean()),
        ("labels_ignored", lambda s, z: -log_expit(z).mean()),
        ("score_as_probability", lambda s, z: compute_losses(1 * (s > 0), z).mean()),
        ("probability_as_score", lambda s, z: np.logaddexp(0, -s * expit(z)).mean()),
        (
            "through_probabilities",
            lambda s, z: compute_losses((s + 1) / 2, 1 / (1 + np.exp(-z))).mean(),
        ),
        ("through_probabilities", lambda s, z: compute_soft_loss_by_loop((s + 1) / 2, expit(z))),
        ("loss_overflows", lambda s, z: np.log(1 + np.exp(-s * z)).mean()),
        ("loss_overflows", lambda s, z: -np.log(expit(s * z)).mean()),
        ("loss_overflows", lambda s, z: np.mean(np.log(1 + np.exp(z)) - (s > 0) * z)),
        (
            "loss_capped",
            lambda s, z: compute_losses((s + 1) / 2, expit(z).clip(1e-7, 1 - 1e-7)).mean(),
        ),
        ("loss_capped", lambda s, z: -np.log(np.maximum(expit(s * z), 1e-15)).mean()),
        (
            "loss_capped",
            lambda s, z: compute_losses(s / 2 + 0.5, expit(z), lambda a: np.log(a + 1e-15)).mean(),
        ),
        ("loss_capped", lambda s, z: np.log1p(np.exp(np.clip(-s * z, -500, 500))).mean()),
        ("calls_helper", lambda s, z: course_utils.cross_entropy_from_logits((s + 1) / 2, z)),
    ],
    "fitted_curve": [
        ("RIGHT", create_curve_answer),
        ("curve_does_not_rise", lambda given: create_curve_answer(given, weight_factor=-0.4)),
        ("middle_too_low", lambda given: create_curve_answer(given, midpoint_offset=-1.5)),
        ("middle_too_high", lambda given: create_curve_answer(given, midpoint_offset=1.5)),
        ("too_steep", lambda given: create_curve_answer(given, weight_factor=1.9)),
        ("too_flat", lambda given: create_curve_answer(given, weight_factor=0.5)),
    ],
    "score_shift": [
        (
            "RIGHT",
            lambda given: round(brentq(lambda d: expit(given.z + d).mean() - given.share, 0, 4), 2),
        ),
        ("shifted_down", lambda given: -0.5),
        ("gap_in_probability", lambda given: given.share - expit(given.z).mean()),
        ("one_average_patient", lambda given: logit(given.share) - logit(expit(given.z).mean())),
        ("shift_too_large", lambda given: 4),
    ],
}
