"""Answers written from the student's copy alone, with their expected verdicts."""

import math

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import expit, log_expit, logit, xlogy
from scipy.stats import entropy
from sklearn.metrics import log_loss

from tests.support.exercises import cache_by_given


def compute_scalar_sigmoid(z):
    return 1 / (1 + math.exp(-z)) if z >= 0 else math.exp(z) / (1 + math.exp(z))


def compute_sigmoid_by_masks(z, dtype=float):
    z = np.asarray(z)
    result, is_nonnegative = np.zeros_like(z, dtype=dtype), z >= 0
    result[is_nonnegative] = 1 / (1 + np.exp(-z[is_nonnegative]))
    result[~is_nonnegative] = np.exp(z[~is_nonnegative]) / (1 + np.exp(z[~is_nonnegative]))
    return result


def compute_losses(y, p):
    return -(y * np.log(p) + (1 - y) * np.log(1 - p))


def compute_guarded_losses(y, p):
    return -(xlogy(y, p) + xlogy(1 - y, 1 - p))


def compute_soft_loss_by_loop(y, p):
    total = 0
    for target, probability in zip([*y, *(1 - y)], [*p, *(1 - p)], strict=True):
        if target > 0:
            total += -target * math.log(probability) if probability else math.inf
    return total / len(y)


def compute_entropy(k, n):
    return entropy([k, n - k])


def compute_total_loss(given):
    return given.n_a * compute_entropy(given.k_a, given.n_a) + given.n_b * compute_entropy(
        given.k_b, given.n_b
    )


def compute_weighted_loss_by_loop(y, p, c):
    rows = zip(y, p.flatten(), c, strict=True)
    return sum(-weight * math.log(q if label else 1 - q) for label, q, weight in rows) / sum(c)


@cache_by_given
def fit_curve(given):
    def compute_loss(v):
        return -log_expit((2 * given.y - 1) * v[0] * (given.x - v[1])).mean()

    return minimize(compute_loss, [1, 5]).x


def create_curve_answer(given, weight_factor=1, midpoint_offset=0):
    w, m = fit_curve(given)
    return {"w": round(w * weight_factor * 20) / 20, "m": round(m + midpoint_offset, 1)}


def solve_shift(given):
    return brentq(lambda d: expit(given.z + d).mean() - given.share, -5, 9)


SLIDER_VALUES = np.arange(-50, 201) / 50

ANSWER_TABLE = {
    "sigmoid": [
        ("RIGHT", lambda z: expit(z)),
        ("RIGHT", lambda z: (1 + np.tanh(z / 2)) / 2),
        ("RIGHT", compute_sigmoid_by_masks),
        (
            "RIGHT",
            lambda z: (
                [compute_scalar_sigmoid(value) for value in z]
                if np.ndim(z)
                else compute_scalar_sigmoid(z)
            ),
        ),
        ("RIGHT", lambda z: 1 / (1 + np.exp(-np.clip(z, -500, 500)))),
        ("RIGHT", np.vectorize(compute_scalar_sigmoid)),
        ("sigmoid_overflows", lambda z: 1 / (1 + np.exp(-z))),
        ("infinity_over_infinity", lambda z: np.exp(z) / (1 + np.exp(z))),
        ("warns", lambda z: np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))),
        ("lost_minus", lambda z: 1 / (1 + np.exp(z))),
        ("if_on_an_array", compute_scalar_sigmoid),
        ("integer_result", lambda z: compute_sigmoid_by_masks(z, dtype=None)),
        ("no_brackets", lambda z: 1 / 1 + np.exp(-z)),
        ("arrays_only", lambda z: np.array([compute_scalar_sigmoid(value) for value in z])),
        ("scores_cut_short", lambda z: 1 / (1 + np.exp(-np.clip(z, -10, 10)))),
        ("forms_mixed", lambda z: np.where(z >= 0, 1, np.exp(-abs(z))) / (1 + np.exp(-z))),
        ("sign_dropped", lambda z: 1 / (1 + np.exp(-np.abs(z)))),
    ],
    "later_risk": [
        ("RIGHT", lambda given: expit(logit(given.p) + given.w * given.years)),
        (
            "RIGHT",
            lambda given: round(
                1 / (1 + (1 - given.p) / given.p / math.exp(given.w) ** given.years), 4
            ),
        ),
        ("probability_multiplied", lambda given: given.p * math.exp(given.w * given.years)),
        ("gave_the_odds", lambda given: given.p / (1 - given.p) * math.exp(given.w * given.years)),
        ("added_to_probability", lambda given: given.p + given.w * given.years),
        ("logit_skipped", lambda given: expit(given.p + given.w * given.years)),
        ("one_year_only", lambda given: expit(logit(given.p) + given.w)),
        ("start_left_out", lambda given: expit(given.w * given.years)),
        ("grown_in_proportion", lambda given: given.p + given.p * given.w * given.years),
        ("log_for_logit", lambda given: expit(math.log(given.p) + given.w * given.years)),
        (
            "made_younger",
            lambda given: 1 / (1 + (1 - given.p) / given.p * math.exp(given.w * given.years)),
        ),
        ("score_multiplied", lambda given: expit(logit(given.p) * given.w * given.years)),
        (
            "logit_in_base_10",
            lambda given: expit(math.log10(given.p / (1 - given.p)) + given.w * given.years),
        ),
    ],
    "soft_loss": [
        ("RIGHT", compute_soft_loss_by_loop),
        ("RIGHT", lambda y, p: compute_guarded_losses(y, p).mean()),
        ("RIGHT", lambda y, p: np.nansum(compute_losses(y, p)) / len(y)),
        ("zero_times_log_zero", lambda y, p: compute_losses(y, p).mean()),
        ("perfect_examples_dropped", lambda y, p: np.nanmean(compute_losses(y, p))),
        ("clipped", lambda y, p: compute_losses(y, np.clip(p, 1e-12, 1 - 1e-12)).mean()),
        ("one_term_chosen", lambda y, p: -np.log(np.where(y == 1, p, 1 - p)).mean()),
        ("sum_for_mean", lambda y, p: compute_guarded_losses(y, p).sum()),
        ("wrong_sign", lambda y, p: -compute_guarded_losses(y, p).mean()),
        ("infinity_replaced", lambda y, p: np.nan_to_num(compute_losses(y, p)).mean()),
        ("clipped", lambda y, p: -np.mean(y * np.log(p + 1e-9) + (1 - y) * np.log(1 - p + 1e-9))),
        ("negatives_left_out", lambda y, p: -xlogy(y, p).mean()),
        ("minus_on_one_term", lambda y, p: np.mean(-xlogy(y, p) + xlogy(1 - y, 1 - p))),
    ],
    "lowest_loss": [
        ("RIGHT", lambda given: compute_total_loss(given) / (given.n_a + given.n_b)),
        (
            "RIGHT",
            lambda given: round(
                np.average(
                    [compute_entropy(given.k_a, given.n_a), compute_entropy(given.k_b, given.n_b)],
                    weights=[given.n_a, given.n_b],
                ),
                4,
            ),
        ),
        (
            "gave_the_baseline",
            lambda given: compute_entropy(given.k_a + given.k_b, given.n_a + given.n_b),
        ),
        (
            "groups_counted_equally",
            lambda given: (
                (compute_entropy(given.k_a, given.n_a) + compute_entropy(given.k_b, given.n_b)) / 2
            ),
        ),
        ("sum_for_mean", compute_total_loss),
        (
            "entropies_added",
            lambda given: (
                compute_entropy(given.k_a, given.n_a) + compute_entropy(given.k_b, given.n_b)
            ),
        ),
        ("base_2", lambda given: compute_total_loss(given) / (given.n_a + given.n_b) / math.log(2)),
        ("first_group_only", lambda given: compute_entropy(given.k_a, given.n_a)),
        ("second_group_only", lambda given: compute_entropy(given.k_b, given.n_b)),
        ("gave_the_share", lambda given: (given.k_a + given.k_b) / (given.n_a + given.n_b)),
        (
            "gave_the_error_rate",
            lambda given: 1 - (given.n_a - given.k_a + given.k_b) / (given.n_a + given.n_b),
        ),
        (
            "group_sizes_left_out",
            lambda given: (
                (compute_entropy(given.k_a, given.n_a) + compute_entropy(given.k_b, given.n_b))
                / (given.n_a + given.n_b)
            ),
        ),
        ("perfect_model", lambda given: 0),
        (
            "base_10",
            lambda given: compute_total_loss(given) / (given.n_a + given.n_b) / math.log(10),
        ),
    ],
    "weighted_loss": [
        ("RIGHT", compute_weighted_loss_by_loop),
        ("RIGHT", lambda y, p, c: np.average(compute_losses(y, p.ravel()), weights=c)),
        ("RIGHT", lambda y, p, c: log_loss(y, p, sample_weight=c, labels=[0, 1])),
        ("broadcast", lambda y, p, c: np.sum(c * compute_losses(y, p)) / c.sum()),
        ("divided_by_n", lambda y, p, c: np.mean(c * compute_losses(y, p.ravel()))),
        ("weights_ignored", lambda y, p, c: compute_losses(y, p.ravel()).mean()),
        ("not_divided", lambda y, p, c: c @ compute_losses(y, p.ravel())),
        (
            "weights_truncated",
            lambda y, p, c: np.repeat(compute_losses(y, p.ravel()), c.astype(int)).mean(),
        ),
        ("divided_twice", lambda y, p, c: np.mean(c * compute_losses(y, p.ravel())) / c.sum()),
        ("weights_only_below", lambda y, p, c: compute_losses(y, p.ravel()).sum() / c.sum()),
        ("weights_cancel", lambda y, p, c: np.sum(c * compute_losses(y, p.ravel()) / c)),
        (
            "weights_cancel",
            lambda y, p, c: np.sum(c * compute_losses(y[:, None], p.reshape(-1, 1))) / c.sum(),
        ),
        (
            "made_a_column",
            lambda y, p, c: np.sum(c * compute_losses(y, p.reshape(-1, 1))) / c.sum(),
        ),
        ("columns_only", lambda y, p, c: c @ compute_losses(y, p[:, 0]) / c.sum()),
        ("wrong_sign", lambda y, p, c: -compute_weighted_loss_by_loop(y, p, c)),
    ],
    "signed_loss": [
        ("RIGHT", lambda s, z: -log_expit(s * z).mean()),
        (
            "RIGHT",
            lambda s, z: sum(max(0, -m) + math.log1p(math.exp(-abs(m))) for m in s * z) / len(s),
        ),
        ("RIGHT", lambda s, z: np.mean(np.logaddexp(0, z) - (s > 0) * z)),
        ("loss_overflows", lambda s, z: np.log(1 + np.exp(-s * z)).mean()),
        ("through_probabilities", lambda s, z: compute_losses((s + 1) / 2, expit(z)).mean()),
        ("loss_overflows", lambda s, z: -np.log(expit(s * z)).mean()),
        ("margin_reversed", lambda s, z: np.logaddexp(0, s * z).mean()),
        ("sign_as_label", lambda s, z: np.mean(np.logaddexp(0, z) - s * z)),
        ("loss_capped", lambda s, z: -np.log(np.clip(expit(s * z), 1e-15, 1)).mean()),
        ("loss_capped", lambda s, z: np.log1p(np.exp(np.clip(-s * z, -500, 500))).mean()),
        ("sum_for_mean", lambda s, z: np.logaddexp(0, -s * z).sum()),
        ("label_not_halved", lambda s, z: np.mean(np.logaddexp(0, z) - (s + 1) * z)),
        ("only_the_large_part", lambda s, z: np.mean(np.maximum(0, -s * z))),
        ("summed_before_the_loss", lambda s, z: np.logaddexp(0, -s @ z).mean()),
        ("logaddexp_of_one", lambda s, z: np.logaddexp(1, -s * z).mean()),
    ],
    "fitted_curve": [
        ("RIGHT", create_curve_answer),
        ("RIGHT", lambda given: dict(zip("wm", fit_curve(given), strict=True))),
        ("too_steep", lambda given: create_curve_answer(given) | {"w": 4}),
        ("too_flat", lambda given: create_curve_answer(given, weight_factor=0.4)),
        ("middle_too_high", lambda given: create_curve_answer(given, midpoint_offset=1.5)),
        ("curve_does_not_rise", lambda given: create_curve_answer(given) | {"w": -0.5}),
    ],
    "score_shift": [
        ("RIGHT", solve_shift),
        (
            "RIGHT",
            lambda given: min(
                SLIDER_VALUES, key=lambda d: abs(expit(given.z + d).mean() - given.share)
            ),
        ),
        ("gap_in_probability", lambda given: round(given.share - expit(given.z).mean(), 2)),
        (
            "one_average_patient",
            lambda given: round(logit(given.share) - logit(expit(given.z).mean()), 2),
        ),
        ("one_average_patient", lambda given: round(logit(given.share) - given.z.mean(), 2)),
        ("shift_too_small", lambda given: solve_shift(given) - 0.1),
        ("shift_too_large", lambda given: solve_shift(given) + 0.1),
        ("shifted_down", lambda given: -0.5),
    ],
}
