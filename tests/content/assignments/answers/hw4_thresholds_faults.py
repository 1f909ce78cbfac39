"""Answers with one or two faults, and near misses, with the expected verdicts."""

import numpy as np
from scipy.special import expit
from sklearn.metrics import roc_auc_score


def count_errors(y, predictions):
    return np.sum(predictions > y), np.sum(predictions < y)


def create_best_recall(
    is_feasible=lambda labels, n, least: labels.mean() >= least, denominator=np.sum
):
    def best_recall(y, p, least):
        alarms = [y[p >= t] for t in p]
        recalls = [
            labels.sum() / denominator(y) for labels in alarms if is_feasible(labels, len(y), least)
        ]
        return max(recalls, default=0)

    return best_recall


def create_epsilon_test(epsilon):
    return lambda labels, n, least: labels.sum() / (len(labels) + epsilon) >= least


def compute_recall_at_half(y, p, least):
    return y[p >= 0.5].sum() / y.sum() if any(p >= 0.5) and y[p >= 0.5].mean() >= least else 0


def compute_precision(given, tpr=None, fpr=None, rate=None):
    tpr, fpr = tpr or given.tp / (given.tp + given.fn), fpr or given.fp / (given.fp + given.tn)
    rate = rate or given.rate
    return rate * tpr / (rate * tpr + (1 - rate) * fpr)


def compute_alarm_rate(given):
    return (given.tp + given.fp) / (given.tp + given.fp + given.fn + given.tn)


def compute_auc_without_ties_over_rows(y, p, m):
    wins = sum(m[i] * m[j] for i in np.flatnonzero(y) for j in np.flatnonzero(1 - y) if p[i] > p[j])
    return wins / (y.sum() * (1 - y).sum())


def prepare(train, test, fill=np.nanmean, center=np.nanmean, scale=np.nanstd):
    filled = np.where(np.isnan(test), fill(train, axis=0), test)
    return (filled - center(train, axis=0)) / scale(train, axis=0)


def compute_range(X, axis):
    return np.nanmax(X, axis) - np.nanmin(X, axis)


ANSWER_TABLE = {
    "count_errors": [
        ("probabilities_rounded", lambda y, z, t: count_errors(y, expit(z).round(2) >= t)),
        ("probabilities_rounded", lambda y, z, t: count_errors(y, expit(z).round(4) >= t)),
        ("probabilities_rounded", lambda y, z, t: count_errors(y, expit(z).round(6) >= t)),
        ("RIGHT", lambda y, z, t: count_errors(y, expit(z.astype("f")) >= t)),
        (
            "probabilities_clipped",
            lambda y, z, t: count_errors(y, expit(z).clip(0.001, 0.999) >= t),
        ),
        ("labels_ignored", lambda y, z, t: (sum(expit(z) >= t), sum(expit(z) < t))),
        ("masks_returned", lambda y, z, t: ((expit(z) >= t) > y, (expit(z) >= t) < y)),
        ("threshold_mistranslated", lambda y, z, t: count_errors(y, z >= np.log((1 - t) / t))),
        ("errors_swapped strict_threshold", lambda y, z, t: count_errors(expit(z) > t, y)),
    ],
    "service_threshold": [
        ("failure_in_numerator", lambda given: given.service / given.works * given.failure),
        ("costs_swapped", lambda given: given.failure / (given.works * given.service)),
        (
            "works_reversed costs_inverted",
            lambda given: 1 - given.service / (1 - given.works) / given.failure,
        ),
    ],
    "best_recall": [
        ("RIGHT", create_best_recall(lambda labels, n, least: labels.mean() >= least - 1e-12)),
        ("strict_promise", create_best_recall(lambda labels, n, least: labels.mean() > least)),
        ("precision_epsilon", create_best_recall(create_epsilon_test(1e-9))),
        ("precision_epsilon", create_best_recall(create_epsilon_test(1e-15))),
        (
            "precision_rounded",
            create_best_recall(lambda labels, n, least: labels.mean().round(3) >= least),
        ),
        (
            "precision_of_all",
            create_best_recall(lambda labels, n, least: labels.sum() / n >= least),
        ),
        ("bound_reversed", create_best_recall(lambda labels, n, least: labels.mean() <= least)),
        ("recall_not_divided", create_best_recall(denominator=lambda y: 1)),
        ("single_threshold", compute_recall_at_half),
        ("low_probabilities_flagged", lambda y, p, least: create_best_recall()(y, -p, least)),
        (
            "recall_of_all precision_epsilon",
            create_best_recall(create_epsilon_test(1e-9), len),
        ),
    ],
    "screening_precision": [
        (
            "recall_miscomputed",
            lambda given: compute_precision(given, tpr=given.fn / (given.tp + given.fn)),
        ),
        ("recall_omitted", lambda given: compute_precision(given, tpr=1)),
        ("fpr_denominator", lambda given: compute_precision(given, fpr=given.fp / given.tn)),
        (
            "miss_rate_for_fpr",
            lambda given: compute_precision(given, fpr=given.fn / (given.tp + given.fn)),
        ),
        ("rate_as_percent", lambda given: compute_precision(given, rate=given.rate / 100)),
        ("rate_complement", lambda given: compute_precision(given, rate=1 - given.rate)),
        ("false_alarms_returned", lambda given: 1 - compute_precision(given)),
        (
            "study_alarm_rate",
            lambda given: given.rate * given.tp / (given.tp + given.fn) / compute_alarm_rate(given),
        ),
        (
            "sum_unparenthesized",
            lambda given: 1 + (1 - given.rate) * given.fp / (given.fp + given.tn),
        ),
        (
            "recall_omitted fpr_denominator",
            lambda given: compute_precision(given, 1, given.fp / given.tn),
        ),
    ],
    "weighted_auc": [
        ("wrong_pair_count ties_lose", compute_auc_without_ties_over_rows),
        ("probabilities_rounded", lambda y, p, m: roc_auc_score(y, p.round(3), sample_weight=m)),
    ],
    "prepare": [
        ("RIGHT", prepare),
        ("shape", lambda train, test: prepare(train, test).squeeze()),
        ("clipping", lambda train, test: prepare(train, test).clip(-3, 3)),
        ("filled_with_median", lambda train, test: prepare(train, test, fill=np.nanmedian)),
        (
            "min_max_scaling",
            lambda train, test: prepare(train, test, center=np.nanmin, scale=compute_range),
        ),
        ("rows_dropped", lambda train, test: prepare(train[~np.isnan(train).any(axis=1)], test)),
        ("nan_spreads", lambda train, test: prepare(train, test, scale=np.std)),
        (
            "std_epsilon",
            lambda train, test: prepare(
                train, test, scale=lambda X, axis: np.nanstd(X, axis) + 1e-8
            ),
        ),
        (
            "variance filled_with_median",
            lambda train, test: prepare(train, test, np.nanmedian, scale=np.nanvar),
        ),
    ],
}
