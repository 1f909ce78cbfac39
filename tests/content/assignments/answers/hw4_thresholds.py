"""Answers as students write them, with the expected verdicts: see test_exercises.py."""

import math

import numpy as np
from scipy.special import expit, logit
from scipy.stats import mannwhitneyu
from sklearn import metrics
from sklearn.preprocessing import StandardScaler

import course_utils


def count_errors(y, predictions):
    return sum(predictions > y), sum(predictions < y)


def count_errors_by_loop(y, z, t):
    counts = [0, 0]
    for label, score in zip(y, z, strict=True):
        counts[label] += (1 / (1 + math.exp(-score)) >= t) != label
    return counts


def find_min_cost_threshold(given, c_fp, c_fn):
    def compute_cost(t):
        return c_fp * np.sum(given.y[given.p >= t] == 0) + c_fn * np.sum(given.y[given.p < t])

    return min([*given.p, 1.0], key=compute_cost)


def find_optimal_threshold(given):
    return find_min_cost_threshold(given, given.c_fp, given.c_fn)


def compute_curve_points(y, p, thresholds=None, compare=np.greater_equal):
    """Return (precision, recall, t) by descending threshold."""
    thresholds = sorted(set(p if thresholds is None else thresholds), reverse=True)
    predicted_positives = [(y[compare(p, t)], t) for t in thresholds]
    return [
        (labels.mean(), labels.sum() / y.sum(), t)
        for labels, t in predicted_positives
        if len(labels)
    ]


def find_feasible_points(y, p, min_precision, **options):
    return [point for point in compute_curve_points(y, p, **options) if point[0] >= min_precision]


def select_max_recall(curve_points):
    return max((recall for _, recall, _ in curve_points), default=0)


def compute_recall_by_sklearn(y, p, min_precision):
    precision, recall, _ = metrics.precision_recall_curve(y, p)
    return recall[precision >= min_precision].max()


def compute_recall_before_violation(y, p, min_precision):
    max_recall = 0
    for precision, recall, _ in compute_curve_points(y, p):
        if precision < min_precision:
            break
        max_recall = recall
    return max_recall


def compute_recall_by_cumsum(labels, min_precision):
    tp = np.cumsum(labels)
    return max(tp[tp / np.arange(1, len(tp) + 1) >= min_precision], default=0) / tp[-1]


def compute_precision(given, tpr, fpr):
    return 1 / (1 + (1 - given.rate) * fpr / (given.rate * tpr))


def compute_pair_differences(y, p, m):
    y, p = np.repeat(y, m), np.repeat(p, m)
    return p[y == 1][:, None] - p[y == 0]


def compute_auc(y, p, m=None):
    return metrics.roc_auc_score(y, p, sample_weight=m)


def compute_auc_by_u_test(y, p, m):
    groups = [np.repeat(p[y == label], m[y == label]) for label in (1, 0)]
    return mannwhitneyu(*groups).statistic / math.prod(map(len, groups))


def compute_auc_by_cumsum(y, p, m):
    order = np.argsort(-p)
    tp, fp = (np.r_[0, np.cumsum((m * class_mask)[order])] for class_mask in (y, 1 - y))
    return np.trapezoid(tp / tp[-1], fp / fp[-1])


def compute_auc_adding_counts(y, p, m):
    return np.average(compute_pair_differences(y, p, 1) > 0, weights=m[y == 1][:, None] + m[y == 0])


def standardize_table(source, table):
    return StandardScaler().fit(source).transform(table)


def fill_missing(table, source):
    return np.where(np.isnan(table), np.nanmean(source, axis=0), table)


def prepare_in_place(train, test):
    test[:] = fill_missing(test, train)
    return standardize_table(train, test)


def create_recalibration_answer(given, a=0.0, c=0.0):
    """Return the correct slider values, offset by `a` and `c`."""
    intercept = logit(given.rainy[2])
    slope = (logit(given.rainy[3]) - intercept) / 2
    return {"a": round(slope * 20) / 20 + a, "c": round(intercept, 1) + c}


ANSWER_TABLE = {
    "count_errors": [
        ("RIGHT", count_errors_by_loop),
        ("RIGHT", lambda y, z, t: count_errors(y, course_utils.sigmoid(z) >= t)),
        ("RIGHT", lambda y, z, t: np.array(count_errors(y, z >= course_utils.logit(t)))),
        ("strict_threshold", lambda y, z, t: count_errors(y, expit(z) > t)),
        ("equality_lost", lambda y, z, t: (sum(expit(z[y == 0]) > t), sum(expit(z[y == 1]) < t))),
        ("score_cut_at_half", lambda y, z, t: count_errors(y, z > 0.5)),
        ("score_cut_at_t", lambda y, z, t: count_errors(y, z >= t)),
        ("score_cut_at_t", lambda y, z, t: count_errors(y, z > t)),
        ("threshold_ignored", lambda y, z, t: count_errors(y, expit(z) >= 0.5)),
        ("threshold_mistranslated", lambda y, z, t: count_errors(y, z >= math.log(t))),
        ("threshold_mistranslated", lambda y, z, t: count_errors(y, z >= expit(t))),
        ("errors_swapped", lambda y, z, t: count_errors(expit(z) >= t, y)),
        ("decision_reversed", lambda y, z, t: count_errors(y, 1 / (1 + np.exp(z)) >= t)),
        ("shares_for_counts", lambda y, z, t: [k / len(y) for k in count_errors_by_loop(y, z, t)]),
        ("calls_helper", lambda y, z, t: (course_utils.confusion(y, expit(z), t).fp, 0)),
    ],
    "service_threshold": [
        ("RIGHT", lambda given: float(f"{given.service / given.failure / given.works:.4g}")),
        (
            "costs_inverted",
            lambda given: (
                (given.works * given.failure - given.service) / (given.works * given.failure)
            ),
        ),
        ("fraction_inverted", lambda given: given.works * given.failure / given.service),
        ("lecture_formula", lambda given: 1 / (1 + given.failure / given.service)),
        ("lecture_formula_inverted", lambda given: 1 / (1 + given.service / given.failure)),
        ("always_works", lambda given: given.service / given.failure),
        ("free_if_needed", lambda given: 1 / (1 + given.works * given.failure / given.service)),
        ("half_by_habit", lambda given: 0.5),
        (
            "works_reversed",
            lambda given: given.service / (given.failure - given.works * given.failure),
        ),
    ],
    "cheapest_threshold": [
        ("RIGHT", find_optimal_threshold),
        ("RIGHT", lambda given: find_optimal_threshold(given) - 0.004),
        ("still_at_half", lambda given: 0.5),
        ("trusted_the_formula", lambda given: round(given.c_fp / (given.c_fp + given.c_fn), 2)),
        (
            "on_an_honest_payment",
            lambda given: given.p[given.p < find_optimal_threshold(given)].max(),
        ),
        (
            "cheapest_if_swapped",
            lambda given: find_min_cost_threshold(given, given.c_fn, given.c_fp),
        ),
        ("fewest_errors", lambda given: find_min_cost_threshold(given, 1, 1)),
        ("no_misses", lambda given: given.p[given.y == 1].min()),
        ("cheaper_above", lambda given: find_optimal_threshold(given) - 0.09),
        ("cheaper_below", lambda given: find_optimal_threshold(given) + 0.04),
    ],
    "best_recall": [
        (
            "RIGHT",
            lambda y, p, min_precision: select_max_recall(
                find_feasible_points(y, p, min_precision)
            ),
        ),
        ("RIGHT", compute_recall_by_sklearn),
        (
            "precision_for_recall",
            lambda y, p, min_precision: max(find_feasible_points(y, p, min_precision))[0],
        ),
        (
            "precision_for_recall",
            lambda y, p, min_precision: find_feasible_points(y, p, min_precision)[-1][0],
        ),
        (
            "measures_swapped",
            lambda y, p, min_precision: max(
                a for a, b, _ in compute_curve_points(y, p) if b >= min_precision
            ),
        ),
        (
            "gave_the_threshold",
            lambda y, p, min_precision: find_feasible_points(y, p, min_precision)[-1][2],
        ),
        ("stopped_at_the_dip", compute_recall_before_violation),
        (
            "highest_threshold",
            lambda y, p, min_precision: find_feasible_points(y, p, min_precision)[0][1],
        ),
        (
            "recall_of_all",
            lambda y, p, min_precision: np.mean(
                y * (p >= find_feasible_points(y, p, min_precision)[-1][2])
            ),
        ),
        (
            "strict_sweep",
            lambda y, p, min_precision: select_max_recall(
                find_feasible_points(y, p, min_precision, compare=np.greater)
            ),
        ),
        (
            "strict_promise",
            lambda y, p, min_precision: select_max_recall(
                a for a in compute_curve_points(y, p) if a[0] > min_precision
            ),
        ),
        (
            "ties_split",
            lambda y, p, min_precision: compute_recall_by_cumsum(y[np.argsort(-p)], min_precision),
        ),
        (
            "ties_split",
            lambda y, p, min_precision: compute_recall_by_cumsum(
                y[np.argsort(p)][::-1], min_precision
            ),
        ),
        (
            "grid_of_thresholds",
            lambda y, p, min_precision: select_max_recall(
                find_feasible_points(y, p, min_precision, thresholds=np.linspace(0, 1, 200))
            ),
        ),
        (
            "none_allowed",
            lambda y, p, min_precision: max(
                a[1] for a in find_feasible_points(y, p, min_precision)
            ),
        ),
        (
            "none_allowed",
            lambda y, p, min_precision: np.max(
                [a[1] for a in find_feasible_points(y, p, min_precision)]
            ),
        ),
    ],
    "screening_precision": [
        (
            "RIGHT",
            lambda given: compute_precision(
                given, given.tp / (given.tp + given.fn), 1 - given.tn / (given.tn + given.fp)
            ),
        ),
        ("gave_the_recall", lambda given: given.tp / (given.tp + given.fn)),
        ("study_precision", lambda given: given.tp / (given.tp + given.fp)),
        (
            "precision_carried_over",
            lambda given: compute_precision(
                given, given.tp / (given.tp + given.fp), given.fp / (given.fp + given.tn)
            ),
        ),
        (
            "cells_swapped",
            lambda given: compute_precision(
                given, given.tp / (given.tp + given.fp), given.fn / (given.fn + given.tn)
            ),
        ),
        (
            "specificity_for_fpr",
            lambda given: compute_precision(
                given, given.tp / (given.tp + given.fn), given.tn / (given.fp + given.tn)
            ),
        ),
        ("counts_for_rates", lambda given: compute_precision(given, given.tp, given.fp)),
        (
            "in_percent",
            lambda given: (
                100
                * compute_precision(
                    given, given.tp / (given.tp + given.fn), given.fp / (given.fp + given.tn)
                )
            ),
        ),
    ],
    "weighted_auc": [
        ("RIGHT", compute_auc),
        ("RIGHT", compute_auc_by_u_test),
        ("RIGHT", lambda y, p, m: (np.sign(compute_pair_differences(y, p, m)).mean() + 1) / 2),
        ("auc_from_calls", lambda y, p, m: compute_auc(y, p >= 0.5, m)),
        (
            "auc_from_calls",
            lambda y, p, m: np.mean(compute_pair_differences(y, 1 * (p > 0.5), m) > 0),
        ),
        ("ties_lose", lambda y, p, m: np.mean(compute_pair_differences(y, p, m) > 0)),
        ("ties_win", lambda y, p, m: np.mean(compute_pair_differences(y, p, m) >= 0)),
        (
            "ties_dropped",
            lambda y, p, m: (
                np.sum(compute_pair_differences(y, p, m) > 0)
                / np.sum(compute_pair_differences(y, p, m) != 0)
            ),
        ),
        ("ties_by_row", compute_auc_by_cumsum),
        ("area_above", lambda y, p, m: np.mean(compute_pair_differences(y, p, m) < 0)),
        ("counts_ignored", lambda y, p, m: compute_auc(y, p)),
        ("counts_added", compute_auc_adding_counts),
        ("counts_times_p", lambda y, p, m: compute_auc(y, m * p)),
        (
            "wrong_pair_count",
            lambda y, p, m: (
                np.sum(compute_pair_differences(y, p, m) > 0)
                / compute_pair_differences(y, p, 1).size
            ),
        ),
        ("calls_helper", lambda y, p, m: course_utils.roc_auc(y.repeat(m), p.repeat(m))),
    ],
    "prepare": [
        ("RIGHT", lambda train, test: standardize_table(train, fill_missing(test, train))),
        ("RIGHT", lambda train, test: np.nan_to_num(standardize_table(train, test)).tolist()),
        ("scaled_by_test", lambda train, test: standardize_table(test, fill_missing(test, test))),
        ("scaled_by_test", lambda train, test: (test - test.mean(0)) / test.std(0)),
        ("scaled_by_both", lambda train, test: standardize_table(np.vstack([train, test]), test)),
        ("partly_by_test", lambda train, test: (test - train.mean(0)) / np.nanstd(test, 0)),
        ("gave_the_training_rows", lambda train, test: standardize_table(train, train)),
        ("no_axis", lambda train, test: (test - np.nanmean(train)) / np.nanstd(train)),
        ("variance", lambda train, test: (test - train.mean(0)) / train.var(0)),
        ("n_minus_one", lambda train, test: (test - train.mean(0)) / train.std(0, ddof=1)),
        (
            "filled_from_test",
            lambda train, test: standardize_table(train, fill_missing(test, test)),
        ),
        ("filled_with_zero", lambda train, test: standardize_table(train, np.nan_to_num(test))),
        (
            "spread_after_filling",
            lambda train, test: standardize_table(
                fill_missing(train, train), fill_missing(test, train)
            ),
        ),
        ("nan_left", standardize_table),
        ("nan_spreads", lambda train, test: (test - train.mean(0)) / train.std(0)),
        ("nan_spreads", lambda train, test: np.nan_to_num((test - train.mean(0)) / train.std(0))),
        ("changes_arguments", prepare_in_place),
    ],
    "recalibration": [
        ("RIGHT", create_recalibration_answer),
        ("stretched", lambda given: create_recalibration_answer(given, a=1)),
        (
            "shifted_away",
            lambda given: {
                **create_recalibration_answer(given),
                "c": -create_recalibration_answer(given)["c"],
            },
        ),
        ("middle_too_high", lambda given: {**create_recalibration_answer(given), "c": 0}),
        ("middle_too_low", lambda given: {**create_recalibration_answer(given), "c": 0}),
        ("too_sure", lambda given: {**create_recalibration_answer(given), "a": 1}),
        ("too_timid", lambda given: create_recalibration_answer(given, a=-0.15)),
    ],
}
