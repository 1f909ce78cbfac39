"""Answers as students write them, with the expected verdicts: see test_exercises.py."""

import math
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import expit, log_softmax, logit, logsumexp, softmax
from scipy.stats import gmean

import course_utils
from course_utils.content.assignments.hw6_softmax.formulas import compute_penguin_scores


def normalize_rows(table):
    return table / table.sum(axis=1)[:, None]


def subtract_row_max(Z):
    return Z - Z.max(axis=1)[:, None]


def compute_softmax_by_loop(Z, shift=max):
    rows = [[math.exp(z - shift(row)) for z in row] for row in Z]
    return [[exponential / sum(row) for exponential in row] for row in rows]


def compute_softmax_in_place(Z):
    Z -= Z.max(axis=1, keepdims=True)
    return normalize_rows(np.exp(Z))


def compute_softmax_without_keepdims(Z):
    exponentials = np.exp(Z - Z.max(axis=1))
    exponentials /= exponentials.sum(axis=1)
    return exponentials


def create_offset_answer(given, sign=1, d1_error=0, d2_error=0):
    p = softmax(compute_penguin_scores(given.bill, given.flipper))
    return {
        "d1": sign * np.log(p[0] / p[1]) + d1_error,
        "d2": sign * np.log(p[0] / p[2]) + d2_error,
    }


def create_loss(
    compute_log_probabilities=lambda Z: log_softmax(Z, axis=1),
    compute_targets=None,
    reduce=lambda t: t.sum(1).mean(),
):
    """`compute_targets(eps, K)` returns the targets of the true class and of the others."""

    def compute_loss(Z, y, eps):
        K = Z.shape[1]
        true_target, other_target = (
            compute_targets(eps, K) if compute_targets else (1 - eps + eps / K, eps / K)
        )
        q = np.full(Z.shape, other_target)
        q[range(len(y)), y] = true_target
        return reduce(-q * compute_log_probabilities(Z))

    return compute_loss


def compute_loss_by_loop(Z, y, eps):
    losses = [logsumexp(z) - (1 - eps) * z[k] - eps * z.mean() for z, k in zip(Z, y, strict=True)]
    return sum(losses) / len(losses)


def compute_true_class_probability(given):
    return softmax(given.scores)[2]


def find_optimal_temperature(given):
    def compute_summed_loss(T):
        return -log_softmax(np.array(given.scores) / T) @ given.counts

    return minimize_scalar(compute_summed_loss, bounds=(0.2, 7)).x


def count_bigrams(words, K):
    counts = np.zeros((K, K))
    for j, k in pairwise(words):
        counts[j, k] += 1
    return counts


def compute_table_by_fancy_indexing(words, K, a):
    counts = np.zeros((K, K))
    counts[words[:-1], words[1:]] += 1
    return normalize_rows(counts + a)


def compute_table_in_integers(words, K, a):
    counts = count_bigrams(words, K).astype(int)
    counts[:] = counts + a
    return normalize_rows(counts)


def remove_padding(P, lengths):
    return [row[:length] for row, length in zip(P, lengths, strict=True)]


def create_unpadded_answer(formula):
    return lambda P, lengths: formula(np.concatenate(remove_padding(P, lengths)))


def compute_total_loss(P, lengths):
    return -sum(np.log(row).sum() for row in remove_padding(P, lengths))


ANSWER_TABLE = {
    "row_softmax": [
        ("RIGHT", compute_softmax_by_loop),
        ("RIGHT", lambda Z: softmax(Z, axis=1)),
        ("RIGHT", lambda Z: np.exp(Z.T - np.logaddexp.reduce(Z.T)).T),
        ("wrong_axis", lambda Z: softmax(Z, axis=0)),
        ("wrong_axis", lambda Z: np.exp(Z) / sum(np.exp(Z))),
        ("wrong_axis", lambda Z: softmax(subtract_row_max(Z), axis=0)),
        ("whole_table", lambda Z: np.exp(Z) / np.exp(Z).sum()),
        ("whole_table", lambda Z: softmax(subtract_row_max(Z))),
        ("no_keepdims", compute_softmax_without_keepdims),
        ("no_keepdims", lambda Z: np.exp(Z) / np.exp(Z).sum(axis=1)),
        ("no_keepdims", lambda Z: normalize_rows(np.exp(Z - Z.max(axis=1)))),
        (
            "no_keepdims",
            lambda Z: np.exp(subtract_row_max(Z)) / np.exp(subtract_row_max(Z)).sum(axis=1),
        ),
        ("column_maximum", lambda Z: normalize_rows(np.exp(Z - Z.max(axis=0)))),
        ("no_shift", lambda Z: normalize_rows(np.exp(Z))),
        ("no_shift", lambda Z: compute_softmax_by_loop(Z, lambda row: 0)),
        ("table_maximum", lambda Z: normalize_rows(np.exp(Z - np.max(Z)))),
        ("another_shift", lambda Z: normalize_rows(np.exp(Z - Z.min(axis=1)[:, None]))),
        ("another_shift", lambda Z: normalize_rows(np.exp(Z - Z[:, :1]))),
        ("scores_clipped", lambda Z: normalize_rows(np.exp(Z.clip(-50, 50)))),
        ("half_shifted", lambda Z: np.exp(subtract_row_max(Z)) / np.exp(Z).sum(axis=1)[:, None]),
        ("no_powers", normalize_rows),
        ("not_divided", lambda Z: np.exp(subtract_row_max(Z))),
        ("sigmoid_of_each", lambda Z: 1 / (1 + np.exp(-Z))),
        ("gave_logs", lambda Z: log_softmax(Z, axis=1)),
        ("changes_arguments", compute_softmax_in_place),
        ("calls_helper", lambda Z: course_utils.softmax(Z)),
    ],
    "new_probability": [
        ("RIGHT", lambda given: round(given.p[1] / (1 + given.p[0] * math.expm1(given.d)), 5)),
        ("unchanged", lambda given: given.p[1]),
        ("another_class", lambda given: expit(logit(given.p[0]) + given.d)),
        ("probabilities_as_scores", lambda given: softmax([given.p[0] + given.d, *given.p[1:]])[1]),
        ("added_to_probability", lambda given: given.p[1] / (sum(given.p) + given.d)),
        ("factor_d", lambda given: given.p[1] / (given.p[0] * given.d + given.p[1] + given.p[2])),
        (
            "as_two_classes",
            lambda given: given.p[1] / (given.p[1] + (1 - given.p[1]) * math.exp(given.d)),
        ),
    ],
    "meeting_point": [
        ("RIGHT", create_offset_answer),
        ("signs_reversed", lambda given: create_offset_answer(given, -1)),
        ("d2_too_low", lambda given: create_offset_answer(given, 1, -0.4, -0.5)),
        ("d1_too_high", lambda given: create_offset_answer(given, 1, 0.5, 0)),
        ("d2_too_low", lambda given: create_offset_answer(given, 1, 0.2, -0.25)),
    ],
    "smoothed_loss": [
        ("RIGHT", create_loss()),
        ("RIGHT", compute_loss_by_loop),
        ("wrong_sign", create_loss(reduce=lambda t: -t.sum() / len(t))),
        ("base_10", create_loss(lambda Z: np.log10(softmax(Z, axis=1)))),
        ("base_2", create_loss(lambda Z: np.log2(softmax(Z, axis=1)))),
        ("not_smoothed", create_loss(compute_targets=lambda eps, K: (1, 0))),
        ("only_to_rivals", create_loss(compute_targets=lambda eps, K: (1 - eps, eps / (K - 1)))),
        ("targets_do_not_add_up", create_loss(compute_targets=lambda eps, K: (1 - eps, eps / K))),
        ("targets_do_not_add_up", create_loss(compute_targets=lambda eps, K: (1, eps))),
        ("true_class_only", create_loss(compute_targets=lambda eps, K: (1 - eps + eps / K, 0.0))),
        ("sum_for_mean", create_loss(reduce=np.sum)),
        ("mean_over_classes", create_loss(reduce=np.mean)),
        ("not_reduced", create_loss(reduce=lambda t: t.sum(axis=1))),
        ("scores_as_logs", create_loss(lambda Z: Z)),
        ("no_log", create_loss(lambda Z: softmax(Z, axis=1))),
        ("wrong_axis", create_loss(lambda Z: log_softmax(Z, axis=0))),
        ("whole_table", create_loss(log_softmax)),
        ("no_keepdims", create_loss(lambda Z: Z - logsumexp(Z, axis=1))),
        ("no_shift", create_loss(lambda Z: np.log(normalize_rows(np.exp(Z))))),
        ("no_shift", create_loss(lambda Z: Z - np.log(np.exp(Z).sum(axis=1))[:, None])),
        ("table_maximum", create_loss(lambda Z: np.log(normalize_rows(np.exp(Z - Z.max()))))),
        ("log_of_softmax", create_loss(lambda Z: np.log(softmax(Z, axis=1)))),
        ("probabilities_clipped", create_loss(lambda Z: np.log(softmax(Z, axis=1) + 1e-12))),
        ("probabilities_clipped", create_loss(lambda Z: np.log(softmax(Z, axis=1).clip(1e-15, 1)))),
    ],
    "new_weight": [
        (
            "RIGHT",
            lambda given: float(
                format(
                    given.w
                    + given.rate * given.count * (1 - compute_true_class_probability(given)),
                    ".4g",
                )
            ),
        ),
        (
            "climbs",
            lambda given: (
                given.w - given.rate * given.count * (1 - compute_true_class_probability(given))
            ),
        ),
        (
            "count_left_out",
            lambda given: given.w + given.rate * (1 - compute_true_class_probability(given)),
        ),
        (
            "rate_left_out",
            lambda given: given.w + given.count * (1 - compute_true_class_probability(given)),
        ),
        (
            "label_left_out",
            lambda given: (
                given.w - given.rate * given.count * compute_true_class_probability(given)
            ),
        ),
        (
            "number_as_label",
            lambda given: (
                given.w + given.rate * given.count * (2 - compute_true_class_probability(given))
            ),
        ),
        (
            "sigmoid_of_each",
            lambda given: given.w + given.rate * given.count * expit(-given.scores[2]),
        ),
        ("gave_the_slope", lambda given: given.count * (compute_true_class_probability(given) - 1)),
        (
            "gave_the_step",
            lambda given: given.rate * given.count * (1 - compute_true_class_probability(given)),
        ),
    ],
    "pair_table": [
        ("RIGHT", lambda w, K, a: normalize_rows(count_bigrams(w, K) + a).tolist()),
        ("RIGHT", lambda w, K, a: normalize_rows(np.eye(K)[w[:-1]].T @ np.eye(K)[w[1:]] + a)),
        ("repeats_lost", compute_table_by_fancy_indexing),
        ("looks_backwards", lambda w, K, a: normalize_rows(count_bigrams(w, K).T + a)),
        ("transposed", lambda w, K, a: normalize_rows(count_bigrams(w, K) + a).T),
        ("wrong_axis", lambda w, K, a: (t := count_bigrams(w, K) + a) / t.sum(axis=0)),
        ("whole_table", lambda w, K, a: (t := count_bigrams(w, K) + a) / t.sum()),
        ("no_keepdims", lambda w, K, a: (t := count_bigrams(w, K) + a) / t.sum(axis=1)),
        (
            "total_too_small",
            lambda w, K, a: ((t := count_bigrams(w, K)) + a) / (t.sum(1)[:, None] + a),
        ),
        ("a_ignored", lambda w, K, a: normalize_rows(count_bigrams(w, K))),
        ("a_ignored", lambda w, K, a: normalize_rows(count_bigrams(w, K) + 1)),
        ("a_truncated", compute_table_in_integers),
        (
            "last_word_counted",
            lambda w, K, a: [
                (count_bigrams(w, K)[j] + a) / (sum(w == j) + K * a) for j in range(K)
            ],
        ),
        ("wraps_round", lambda w, K, a: normalize_rows(count_bigrams([w[-1], *w], K) + a)),
        ("pair_missed", lambda w, K, a: normalize_rows(count_bigrams(w[:-1], K) + a)),
        ("softmax_of_counts", lambda w, K, a: softmax(count_bigrams(w, K) + a, axis=1)),
        ("not_divided", lambda w, K, a: count_bigrams(w, K) + a),
    ],
    "text_perplexity": [
        ("RIGHT", create_unpadded_answer(lambda p: 1 / gmean(p))),
        ("RIGHT", create_unpadded_answer(lambda p: 2 ** -np.log2(p).mean())),
        ("RIGHT", lambda P, n: math.exp(compute_total_loss(P, n) / sum(n))),
        ("no_mean", lambda P, n: np.exp(compute_total_loss(P, n))),
        ("mixed_bases", create_unpadded_answer(lambda p: 2 ** -np.log(p).mean())),
        ("mixed_bases", create_unpadded_answer(lambda p: np.exp(-np.log2(p).mean()))),
        ("mixed_bases", create_unpadded_answer(lambda p: np.exp(-np.log10(p).mean()))),
        ("gave_the_loss", lambda P, n: compute_total_loss(P, n) / sum(n)),
        ("no_minus", create_unpadded_answer(gmean)),
        ("arithmetic_mean", create_unpadded_answer(lambda p: np.exp(-np.log(p)).mean())),
        ("per_sentence", lambda P, n: np.exp(compute_total_loss(P, n) / len(n))),
        (
            "sentences_averaged",
            lambda P, n: np.mean([1 / gmean(row) for row in remove_padding(P, n)]),
        ),
        ("padding_in_count", lambda P, n: np.exp(-np.log(np.where(P > 0, P, 1)).mean())),
        ("padding_in_logs", lambda P, n: np.exp(-np.log(P).sum() / sum(n))),
        ("zeros_dropped", lambda P, n: 1 / gmean(P[P != 0])),
        (
            "product_underflows",
            create_unpadded_answer(lambda p: np.exp(-np.log(p.prod()) / len(p))),
        ),
        ("zero_hidden", create_unpadded_answer(lambda p: 1 / gmean(p + 1e-12))),
    ],
    "best_temperature": [
        ("RIGHT", find_optimal_temperature),
        ("RIGHT", lambda given: find_optimal_temperature(given) + 0.045),
        ("sharpened", lambda given: 1 / find_optimal_temperature(given)),
        ("still_too_sure", lambda given: find_optimal_temperature(given) - 0.2),
        ("too_unsure", lambda given: find_optimal_temperature(given) + 0.2),
    ],
}
