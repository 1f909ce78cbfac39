"""Answers with one or two faults, and near misses, with the expected verdicts."""

from itertools import pairwise

import numpy as np
from scipy.special import log_softmax, logit, softmax


def subtract_row_max(Z):
    return Z - Z.max(axis=1, keepdims=True)


def normalize_rows(table):
    return table / table.sum(axis=1, keepdims=True)


def raise_first_score(scores, d):
    return softmax(np.add(scores, [d, 0, 0]))


def compute_summed_loss(Z, y, eps):
    K = Z.shape[1]
    return -np.sum(((1 - eps) * np.eye(K)[y] + eps / K) * log_softmax(Z, axis=1))


def update_weight(given, compute_derivative):
    return given.w - given.rate * compute_derivative(softmax(given.scores)[2])


def count_pairs(words, K):
    counts = np.zeros((K, K))
    for pair in pairwise(words):
        counts[pair] += 1
    return counts


def create_table(formula):
    return lambda words, K, a: formula(count_pairs(words, K), a)


def list_sentences(P, lengths):
    return [row[:length] for row, length in zip(P, lengths, strict=True)]


def create_perplexity(formula):
    return lambda P, lengths: formula(np.concatenate(list_sentences(P, lengths)), P)


def list_perplexities(P, lengths):
    return [np.exp(-np.log(p).mean()) for p in list_sentences(P, lengths)]


ANSWER_TABLE = {
    "row_softmax": [
        ("shape", lambda Z: softmax(Z, axis=1).squeeze()),
        ("output_clipped", lambda Z: softmax(Z, axis=1).clip(0.001, 0.999)),
        ("divided_by_maximum", lambda Z: normalize_rows(np.exp(Z / Z.max(axis=1, keepdims=True)))),
        (
            "scores_in_denominator",
            lambda Z: np.exp(subtract_row_max(Z)) / subtract_row_max(Z).sum(axis=1, keepdims=True),
        ),
        ("scores_negated", lambda Z: softmax(-Z, axis=1)),
        ("power_base", lambda Z: normalize_rows(2 ** subtract_row_max(Z))),
        ("not_divided no_shift", lambda Z: np.e**Z),
    ],
    "new_probability": [
        ("logits_as_scores", lambda given: raise_first_score(logit(given.p), given.d)[1]),
        ("score_log_base", lambda given: raise_first_score(np.log10(given.p), given.d)[1]),
        ("d_subtracted", lambda given: raise_first_score(np.log(given.p), -given.d)[1]),
        ("last_class", lambda given: raise_first_score(np.log(given.p), given.d)[2]),
        ("factor_added", lambda given: given.p[1] / (1 + np.exp(given.d))),
        ("class_omitted", lambda given: given.p[1] / (given.p[0] * np.exp(given.d) + given.p[1])),
        (
            "sum_unparenthesized",
            lambda given: given.p[1] / (given.p[0] * np.exp(given.d)) + given.p[1] + given.p[2],
        ),
        (
            "probabilities_as_scores another_class",
            lambda given: raise_first_score(given.p, given.d)[0],
        ),
    ],
    "smoothed_loss": [
        ("eps_complement", lambda Z, y, eps: compute_summed_loss(Z, y, 1 - eps) / len(y)),
        ("divided_by_classes", lambda Z, y, eps: compute_summed_loss(Z, y, eps) / Z.shape[1]),
        (
            "not_smoothed mean_over_classes",
            lambda Z, y, eps: compute_summed_loss(Z, y, 0) / Z.size,
        ),
    ],
    "new_weight": [
        (
            "loss_for_residual",
            lambda given: update_weight(given, lambda p: -np.log(p) * given.count),
        ),
        (
            "extra_derivative",
            lambda given: update_weight(given, lambda p: (p - 1) * p * (1 - p) * given.count),
        ),
        ("divided_by_count", lambda given: update_weight(given, lambda p: (p - 1) / given.count)),
        ("weight_for_count", lambda given: update_weight(given, lambda p: (p - 1) * given.w)),
        (
            "residual_unparenthesized",
            lambda given: update_weight(given, lambda p: p - 1 * given.count),
        ),
        ("step_over_three", lambda given: update_weight(given, lambda p: p - 1)),
        (
            "no_powers",
            lambda given: update_weight(
                given, lambda p: (given.scores[2] / (sum(given.scores) or 1) - 1) * given.count
            ),
        ),
        (
            "not_divided",
            lambda given: update_weight(
                given, lambda p: (np.exp(given.scores[2]) - 1) * given.count
            ),
        ),
    ],
    "pair_table": [
        ("clipping", create_table(lambda N, a: normalize_rows(N + a).clip(0.001, 1))),
        ("both_directions", create_table(lambda N, a: normalize_rows(N + N.T + a))),
        ("a_only_if_unseen", create_table(lambda N, a: normalize_rows(N + a * (N == 0)))),
        ("a_only_in_total", create_table(lambda N, a: N / (N + a).sum(axis=1)[:, None])),
        ("a_after_division", create_table(lambda N, a: normalize_rows(N) + a)),
        ("total_miscomputed", create_table(lambda N, a: (N + a) / (N + 1).sum(axis=1)[:, None])),
        (
            "looks_backwards total_too_small",
            create_table(lambda N, a: (N.T + a) / (N.sum(axis=0)[:, None] + a)),
        ),
    ],
    "text_perplexity": [
        (
            "last_word_skipped",
            lambda P, lengths: np.exp(
                -np.log(np.concatenate(list_sentences(P, lengths - 1))).sum() / sum(lengths)
            ),
        ),
        (
            "over_longest_sentence",
            create_perplexity(lambda p, P: np.exp(-np.log(p).sum() / P.shape[1])),
        ),
        ("entropy_terms", create_perplexity(lambda p, P: np.exp(-np.mean(p * np.log(p))))),
        ("perplexities_returned", list_perplexities),
        (
            "perplexities_weighted",
            lambda P, lengths: np.average(list_perplexities(P, lengths), weights=lengths),
        ),
        (
            "padding_in_count mixed_bases",
            create_perplexity(lambda p, P: 2 ** (-np.log(p).sum() / P.size)),
        ),
    ],
}
