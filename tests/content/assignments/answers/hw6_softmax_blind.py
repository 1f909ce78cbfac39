"""Answers written from the student's copy alone, with their expected verdicts."""

import math
from collections import Counter
from functools import cache
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, logsumexp, softmax
from scipy.stats import gmean

from course_utils import fit_softmax, load, standardize


def normalize_rows(E):
    return E / E.sum(axis=1, keepdims=True)


def compute_softmax_by_lists(Z):
    rows = [[math.exp(z - max(row)) for z in row] for row in Z]
    return [[value / sum(row) for value in row] for row in rows]


def compute_softmax_without_keepdims(Z):
    E = np.exp(Z - Z.max(axis=1))
    return E / E.sum(axis=1)


def compute_softmax_in_place(Z):
    Z -= Z.max(axis=1, keepdims=True)
    return normalize_rows(np.exp(Z))


@cache
def fit_lecture_model():
    penguins = load("penguins").dropna(subset="bill_length_mm")
    features = penguins[["bill_length_mm", "flipper_length_mm"]]
    _, y = np.unique(penguins.species, return_inverse=True)
    return fit_softmax(standardize(features), y, l2=0.01), features


def create_offset_answer(given, transform):
    model, features = fit_lecture_model()
    z = model.scores(standardize([[given.bill, given.flipper]], like=features))[0]
    return dict(zip(["d1", "d2"], transform(z[0] - z[1:]), strict=True))


def compute_targets(Z, y, eps):
    return (1 - eps) * np.eye(Z.shape[1])[y] + eps / Z.shape[1]


def compute_loss(Q, log_p):
    return -(Q * log_p).sum() / len(Q)


def compute_loss_by_loop(Z, y, eps):
    total = 0
    for row, label in zip(Z, y, strict=True):
        total += logsumexp(row) - (1 - eps) * row[label] - eps * np.mean(row)
    return total / len(y)


def compute_loss_with_classes_from_labels(Z, y, eps):
    K = y.max() + 1
    return compute_loss((1 - eps) * np.eye(K)[y] + eps / K, log_softmax(Z, 1))


def compute_loss_with_smoothing_from_labels(Z, y, eps):
    Q = np.full(Z.shape, eps / (y.max() + 1))
    Q[np.arange(len(y)), y] += 1 - eps
    return compute_loss(Q, log_softmax(Z, 1))


def compute_loss_smoothing_other_classes(Z, y, eps):
    K = Z.shape[1]
    return compute_loss(np.where(np.eye(K)[y], 1 - eps, eps / (K - 1)), log_softmax(Z, 1))


def count_bigrams(pairs, K):
    bigram_counts = Counter(pairs)
    return np.array([[bigram_counts[j, k] for k in range(K)] for j in range(K)], dtype=float)


def compute_table_by_lists(words, K, a):
    table = [[a] * K for _ in range(K)]
    for i in range(len(words) - 1):
        table[words[i]][words[i + 1]] += 1
    return [[value / sum(row) for value in row] for row in table]


def compute_table_by_fancy_indexing(words, K, a):
    table = np.zeros((K, K))
    table[words[:-1], words[1:]] += 1
    return normalize_rows(table + a)


def compute_table_by_index_list(words, K, a):
    table = np.zeros((K, K))
    np.add.at(table, [words[:-1], words[1:]], 1)
    return normalize_rows(table + a)


def compute_table_with_divisor(words, K, a, divisor):
    N = count_bigrams(pairwise(words), K)
    return (N + a) / divisor(N)


def remove_padding(P, lengths):
    return [row[:length] for row, length in zip(P, lengths, strict=True)]


def concatenate_words(P, lengths):
    return np.concatenate(remove_padding(P, lengths))


def compute_perplexity_by_loop(P, lengths):
    bits = 0
    for p in concatenate_words(P, lengths):
        if p == 0:
            return math.inf
        bits -= math.log2(p)
    return 2 ** (bits / sum(lengths))


def find_optimal_temperature(given):
    def compute_summed_loss(T):
        return -np.dot(given.counts, log_softmax(np.divide(given.scores, T)))

    return minimize_scalar(compute_summed_loss, bounds=(0.2, 7), method="bounded").x


ANSWER_TABLE = {
    "row_softmax": [
        ("RIGHT", compute_softmax_by_lists),
        ("RIGHT", lambda Z: softmax(Z, axis=1)),
        ("RIGHT", lambda Z: np.exp(Z.T - np.logaddexp.reduce(Z, axis=1)).T),
        ("no_shift", lambda Z: normalize_rows(np.exp(Z))),
        ("table_maximum", lambda Z: normalize_rows(np.exp(Z - Z.max()))),
        ("wrong_axis", lambda Z: softmax(Z, axis=0)),
        ("whole_table", lambda Z: softmax(Z)),
        ("no_keepdims", compute_softmax_without_keepdims),
        ("no_keepdims", lambda Z: np.exp(Z) / np.exp(Z).sum(axis=1)),
        ("scores_clipped", lambda Z: normalize_rows(np.exp(Z.clip(-500, 500)))),
        ("changes_arguments", compute_softmax_in_place),
    ],
    "new_probability": [
        ("RIGHT", lambda given: softmax(np.log(given.p) + np.array([given.d, 0, 0]))[1]),
        (
            "RIGHT",
            lambda given: float(f"{given.p[1] / (1 + given.p[0] * math.expm1(given.d)):.4g}"),
        ),
        ("unchanged", lambda given: given.p[1]),
        ("another_class", lambda given: softmax(np.log(given.p) + np.array([given.d, 0, 0]))[0]),
        ("probabilities_as_scores", lambda given: softmax(np.add(given.p, [given.d, 0, 0]))[1]),
        ("added_to_probability", lambda given: given.p[1] / (1 + given.d)),
        ("factor_d", lambda given: given.p[1] / (given.p[0] * given.d + given.p[1] + given.p[2])),
        ("whole_denominator", lambda given: given.p[1] * math.exp(-given.d)),
        (
            "wrong_class_raised",
            lambda given: softmax(np.log(given.p) + np.array([0, given.d, 0]))[1],
        ),
        (
            "rest_halved",
            lambda given: softmax(np.log(given.p) + np.array([given.d, 0, 0]))[1:].mean(),
        ),
        (
            "old_share_kept",
            lambda given: given.p[1] / (sum(given.p) + given.p[0] * math.exp(given.d)),
        ),
        (
            "old_share_lost",
            lambda given: given.p[1] / (math.exp(given.d) + given.p[1] + given.p[2]),
        ),
        (
            "power_of_ten",
            lambda given: given.p[1] / (given.p[0] * 10**given.d + given.p[1] + given.p[2]),
        ),
    ],
    "meeting_point": [
        ("RIGHT", lambda given: create_offset_answer(given, lambda d: d)),
        ("RIGHT", lambda given: create_offset_answer(given, lambda d: np.round(d * 20) / 20)),
        ("signs_reversed", lambda given: create_offset_answer(given, lambda d: -d)),
        ("d1_too_low", lambda given: create_offset_answer(given, lambda d: d - np.array([0.3, 0]))),
        (
            "d1_too_high",
            lambda given: create_offset_answer(given, lambda d: d + np.array([0.3, -0.15])),
        ),
        ("d2_too_low", lambda given: create_offset_answer(given, lambda d: d - np.array([0, 0.3]))),
        (
            "d2_too_high",
            lambda given: create_offset_answer(given, lambda d: d + np.array([0, 0.3])),
        ),
    ],
    "smoothed_loss": [
        ("RIGHT", compute_loss_by_loop),
        ("RIGHT", lambda Z, y, eps: compute_loss(compute_targets(Z, y, eps), log_softmax(Z, 1))),
        (
            "log_of_softmax",
            lambda Z, y, eps: compute_loss(compute_targets(Z, y, eps), np.log(softmax(Z, 1))),
        ),
        (
            "no_shift",
            lambda Z, y, eps: compute_loss(
                compute_targets(Z, y, eps), np.log(normalize_rows(np.exp(Z)))
            ),
        ),
        (
            "probabilities_clipped",
            lambda Z, y, eps: compute_loss(
                compute_targets(Z, y, eps), np.log(softmax(Z, 1) + 1e-12)
            ),
        ),
        (
            "probabilities_clipped",
            lambda Z, y, eps: compute_loss(
                compute_targets(Z, y, eps), np.log(softmax(Z, 1).clip(1e-15))
            ),
        ),
        (
            "mean_over_classes",
            lambda Z, y, eps: -np.mean(compute_targets(Z, y, eps) * log_softmax(Z, 1)),
        ),
        ("sum_for_mean", lambda Z, y, eps: -np.sum(compute_targets(Z, y, eps) * log_softmax(Z, 1))),
        (
            "wrong_sign",
            lambda Z, y, eps: -compute_loss(compute_targets(Z, y, eps), log_softmax(Z, 1)),
        ),
        (
            "whole_table",
            lambda Z, y, eps: compute_loss(compute_targets(Z, y, eps), Z - logsumexp(Z)),
        ),
        ("classes_from_labels", compute_loss_with_classes_from_labels),
        ("classes_from_labels", compute_loss_with_smoothing_from_labels),
        ("only_to_rivals", compute_loss_smoothing_other_classes),
        (
            "labels_not_one_hot",
            lambda Z, y, eps: compute_loss(
                (1 - eps) * y[:, None] + eps / Z.shape[1], log_softmax(Z, 1)
            ),
        ),
        (
            "labels_not_one_hot",
            lambda Z, y, eps: compute_loss((1 - eps) * y + eps / Z.shape[1], log_softmax(Z, 1)),
        ),
    ],
    "new_weight": [
        (
            "RIGHT",
            lambda given: given.w + given.rate * given.count * softmax(given.scores)[:2].sum(),
        ),
        (
            "RIGHT",
            lambda given: round(
                given.w - given.rate * (softmax(given.scores)[2] - 1) * given.count, 4
            ),
        ),
        (
            "climbs",
            lambda given: given.w + given.rate * (softmax(given.scores)[2] - 1) * given.count,
        ),
        ("count_left_out", lambda given: given.w - given.rate * (softmax(given.scores)[2] - 1)),
        (
            "label_left_out",
            lambda given: given.w - given.rate * softmax(given.scores)[2] * given.count,
        ),
        (
            "number_as_label",
            lambda given: given.w - given.rate * (softmax(given.scores)[2] - 2) * given.count,
        ),
        (
            "score_as_probability",
            lambda given: given.w - given.rate * (given.scores[2] - 1) * given.count,
        ),
        (
            "sigmoid_of_each",
            lambda given: given.w + given.rate * given.count / (1 + math.exp(given.scores[2])),
        ),
        ("gave_the_step", lambda given: given.rate * (1 - softmax(given.scores)[2]) * given.count),
        (
            "winners_probability",
            lambda given: given.w - given.rate * (softmax(given.scores).max() - 1) * given.count,
        ),
        (
            "second_probability",
            lambda given: given.w - given.rate * (softmax(given.scores)[1] - 1) * given.count,
        ),
        (
            "step_over_classes",
            lambda given: given.w - given.rate * (softmax(given.scores)[2] - 1) * given.count / 3,
        ),
        (
            "climbs count_left_out",
            lambda given: given.w + given.rate * (softmax(given.scores)[2] - 1),
        ),
    ],
    "pair_table": [
        ("RIGHT", compute_table_by_lists),
        ("RIGHT", lambda w, K, a: normalize_rows(np.eye(K)[w[:-1]].T @ np.eye(K)[w[1:]] + a)),
        ("repeats_lost", compute_table_by_fancy_indexing),
        ("looks_backwards", lambda w, K, a: normalize_rows(count_bigrams(pairwise(w), K).T + a)),
        (
            "total_too_small",
            lambda w, K, a: compute_table_with_divisor(w, K, a, lambda N: N.sum(1)[:, None] + a),
        ),
        (
            "no_keepdims",
            lambda w, K, a: compute_table_with_divisor(w, K, a, lambda N: (N + a).sum(1)),
        ),
        (
            "whole_table",
            lambda w, K, a: compute_table_with_divisor(w, K, a, lambda N: (N + a).sum()),
        ),
        (
            "wrong_axis",
            lambda w, K, a: compute_table_with_divisor(w, K, a, lambda N: (N + a).sum(0)),
        ),
        (
            "last_word_counted",
            lambda w, K, a: compute_table_with_divisor(
                w, K, a, lambda _: np.bincount(w, minlength=K)[:, None] + a * K
            ),
        ),
        (
            "wraps_round",
            lambda w, K, a: normalize_rows(count_bigrams(pairwise([w[-1], *w]), K) + a),
        ),
        ("pair_missed", lambda w, K, a: normalize_rows(count_bigrams(pairwise(w[:-1]), K) + a)),
        (
            "pairs_do_not_overlap",
            lambda w, K, a: normalize_rows(count_bigrams([*pairwise(w)][::2], K) + a),
        ),
        ("all_alike", compute_table_by_index_list),
        ("vocabulary_from_text", lambda w, K, a: compute_table_by_lists(w, max(w) + 1, a)),
        ("a_ignored", lambda w, K, a: normalize_rows(count_bigrams(pairwise(w), K) + 1)),
    ],
    "text_perplexity": [
        ("RIGHT", compute_perplexity_by_loop),
        ("RIGHT", lambda P, n: 1 / gmean(concatenate_words(P, n))),
        ("RIGHT", lambda P, n: np.prod(concatenate_words(P, n) ** (-1 / n.sum()))),
        ("zeros_dropped", lambda P, n: np.exp(-np.log(P[P > 0]).mean())),
        ("zeros_dropped", lambda P, n: np.exp(-np.log(P[P > 0]).sum() / n.sum())),
        ("sentences_averaged", lambda P, n: np.mean([1 / gmean(s) for s in remove_padding(P, n)])),
        ("sentences_averaged", lambda P, n: 1 / gmean([gmean(s) for s in remove_padding(P, n)])),
        ("product_underflows", lambda P, n: np.prod(concatenate_words(P, n)) ** (-1 / n.sum())),
        ("gave_the_loss", lambda P, n: -np.log(concatenate_words(P, n)).mean()),
        ("padding_in_logs", lambda P, n: np.exp(-np.log(P).sum() / n.sum())),
        ("padding_in_logs", lambda P, n: np.exp(-np.sum(np.log(P) * (P > 0)) / n.sum())),
        ("padding_in_count", lambda P, n: np.exp(-np.log(concatenate_words(P, n)).sum() / P.size)),
        ("mixed_bases", lambda P, n: 2 ** -np.log(concatenate_words(P, n)).mean()),
        ("no_minus", lambda P, n: gmean(concatenate_words(P, n))),
        ("zero_hidden", lambda P, n: 1 / gmean(concatenate_words(P, n) + 1e-12)),
    ],
    "best_temperature": [
        ("RIGHT", find_optimal_temperature),
        ("RIGHT", lambda given: round(find_optimal_temperature(given) * 20) / 20),
        ("sharpened", lambda given: 1 / find_optimal_temperature(given)),
        ("too_unsure", lambda given: find_optimal_temperature(given) + 0.5),
        ("still_too_sure", lambda given: find_optimal_temperature(given) - 0.3),
    ],
}
