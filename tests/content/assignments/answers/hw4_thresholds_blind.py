"""Answers written from the student's copy alone, with their expected verdicts."""

import numpy as np
from scipy.special import expit, logit
from scipy.stats import mannwhitneyu, rankdata
from sklearn.metrics import confusion_matrix, precision_recall_curve, roc_auc_score


def count_errors(y, predictions):
    return np.sum(predictions & (y == 0)), np.sum(~predictions & (y == 1))


def count_errors_by_loop(y, z, t):
    counts = [0, 0]
    for label, score in zip(y, z, strict=True):
        if (1 / (1 + np.exp(-score)) >= t) != label:
            counts[int(label)] += 1
    return counts


def create_error_counter(select_false_positives, select_false_negatives):
    return lambda y, z, t: tuple(
        np.sum(select(y, expit(z) >= t))
        for select in (select_false_positives, select_false_negatives)
    )


def find_min_cost_threshold(given, c_fp, c_fn, thresholds=None):
    thresholds = np.arange(101) / 100 if thresholds is None else thresholds
    return min(thresholds, key=lambda t: np.dot(count_errors(given.y, given.p >= t), [c_fp, c_fn]))


def compute_curve_points(y, p, thresholds, compare=np.greater_equal):
    prediction_masks = [compare(p, t) for t in thresholds]
    return [(y[a].mean(), y[a].sum() / y.sum()) for a in prediction_masks if a.any()]


def select_max_recall(pairs, min_precision):
    return max((recall for precision, recall in pairs if precision >= min_precision), default=0)


def compute_recall_by_sklearn(y, p, min_precision):
    precision, recall, _ = precision_recall_curve(y, p)
    return recall[precision >= min_precision].max()


def compute_recall_by_cumsum(y, p, min_precision):
    tp = np.cumsum(y[np.argsort(-p)])
    return select_max_recall(
        zip(tp / np.arange(1, len(y) + 1), tp / y.sum(), strict=True), min_precision
    )


def compute_recall_before_violation(y, p, min_precision):
    result = 0
    for precision, recall in compute_curve_points(y, p, np.unique(p)[::-1]):
        if precision < min_precision:
            break
        result = recall
    return result


def compute_recall_at_accuracy(y, p, min_precision):
    return select_max_recall(
        [(np.mean((p >= t) == y), y[p >= t].sum() / y.sum()) for t in p], min_precision
    )


def compute_tpr_and_fpr(given):
    return given.tp / (given.tp + given.fn), given.fp / (given.fp + given.tn)


def compute_precision(sensitivity, fpr, rate):
    return sensitivity * rate / (sensitivity * rate + fpr * (1 - rate))


def compute_auc_by_loops(y, p, m, tie_credit=0.5, weight=np.multiply, pairs=None):
    concordant_weight = total = 0
    for i in np.flatnonzero(y == 1):
        for j in np.flatnonzero(y == 0):
            concordant_weight += weight(m[i], m[j]) * (
                1 if p[i] > p[j] else tie_credit if p[i] == p[j] else 0
            )
            total += weight(m[i], m[j])
    return concordant_weight / (pairs or total)


def create_pairwise_auc(compute_credit):
    def compute_auc(y, p, m):
        differences, pairs = p[y == 1][:, None] - p[y == 0], m[y == 1][:, None] * m[y == 0]
        return compute_credit(differences, pairs).sum() / pairs.sum()

    return compute_auc


def compute_auc_by_ranks(y, p, m, method="average"):
    y, p = np.repeat(y, m), np.repeat(p, m)
    k = y.sum()
    return (rankdata(p, method)[y == 1].sum() - k * (k + 1) / 2) / (k * (len(y) - k))


def compute_auc_by_scipy(y, p, m):
    positives, negatives = (np.repeat(p[y == label], m[y == label]) for label in (1, 0))
    return mannwhitneyu(positives, negatives).statistic / (len(positives) * len(negatives))


def standardize_table(X, source, **options):
    return (X - np.nanmean(source, axis=0)) / np.nanstd(source, axis=0, **options)


def fill_missing(X, source):
    return np.where(np.isnan(X), np.nanmean(source, axis=0), X)


def prepare_by_columns(X_train, X_test):
    result = X_test.copy()
    for j in range(X_test.shape[1]):
        observed_values = [x for x in X_train[:, j] if not np.isnan(x)]
        for i, x in enumerate(X_test[:, j]):
            result[i, j] = (
                0 if np.isnan(x) else (x - np.mean(observed_values)) / np.std(observed_values)
            )
    return result


def prepare_by_rows(X_train, X_test):
    mean, std = np.nanmean(X_train, 1), np.nanstd(X_train, 1)
    return (np.where(np.isnan(X_test), mean, X_test) - mean) / std


def prepare_in_place(X_train, X_test):
    X_test[:] = fill_missing(X_test, X_train)
    return standardize_table(X_test, X_train)


def fit_logit_line(given):
    return np.polyfit(given.z, logit(given.rainy), 1)


def search_slider_grid(given):
    grid = [{"a": a / 20, "c": c / 10} for a in range(2, 41) for c in range(-20, 21)]
    return min(grid, key=lambda v: abs(expit(v["a"] * given.z + v["c"]) - given.rainy).max())


ANSWER_TABLE = {
    "count_errors": [
        ("RIGHT", count_errors_by_loop),
        ("RIGHT", lambda y, z, t: count_errors(y, z >= logit(t))),
        ("RIGHT", lambda y, z, t: confusion_matrix(y, expit(z) >= t, labels=[0, 1]).ravel()[1:3]),
        ("score_cut_at_t", lambda y, z, t: count_errors(y, z >= t)),
        ("strict_threshold", lambda y, z, t: count_errors(y, expit(z) > t)),
        ("errors_swapped", lambda y, z, t: count_errors(y, expit(z) >= t)[::-1]),
        ("threshold_ignored", lambda y, z, t: count_errors(y, z >= 0)),
        ("threshold_mistranslated", lambda y, z, t: count_errors(y, z >= expit(t))),
        (
            "brackets_missing",
            create_error_counter(lambda y, c: c & y == 0, lambda y, c: ~c & y == 1),
        ),
        (
            "brackets_missing",
            create_error_counter(lambda y, c: y == 0 & c, lambda y, c: y == 1 & ~c),
        ),
        (
            "right_calls_counted",
            create_error_counter(lambda y, c: c & (y == 0), lambda y, c: ~c & (y == 0)),
        ),
        (
            "right_calls_counted",
            create_error_counter(lambda y, c: c & (y == 1), lambda y, c: ~c & (y == 1)),
        ),
        ("errors_added", lambda y, z, t: np.sum((expit(z) >= t) != y)),
        ("shares_for_counts", lambda y, z, t: np.divide(count_errors(y, expit(z) >= t), len(y))),
        ("decision_reversed", lambda y, z, t: count_errors(y, expit(z) < t)),
    ],
    "service_threshold": [
        ("RIGHT", lambda given: given.service / given.failure / given.works),
        (
            "RIGHT",
            lambda given: float(
                f"{given.service / (given.failure - (1 - given.works) * given.failure):.4g}"
            ),
        ),
        ("lecture_formula", lambda given: given.service / (given.service + given.failure)),
        ("always_works", lambda given: given.service / given.failure),
        (
            "free_if_needed",
            lambda given: given.service / (given.service + given.works * given.failure),
        ),
        ("works_reversed", lambda given: given.service / (given.failure * (1 - given.works))),
        (
            "works_reversed free_if_needed",
            lambda given: 1 / (1 + given.failure * (1 - given.works) / given.service),
        ),
        ("works_times_service", lambda given: given.service * given.works / given.failure),
        (
            "service_twice",
            lambda given: given.service / (given.failure * given.works - given.service),
        ),
        ("every_pump_at_risk", lambda given: given.service / given.failure + 1 - given.works),
        ("in_percent", lambda given: 100 * given.service / (given.failure * given.works)),
    ],
    "cheapest_threshold": [
        ("RIGHT", lambda given: find_min_cost_threshold(given, given.c_fp, given.c_fn)),
        (
            "RIGHT",
            lambda given: find_min_cost_threshold(given, given.c_fp, given.c_fn, given.p[::-1]),
        ),
        ("trusted_the_formula", lambda given: round(given.c_fp / (given.c_fp + given.c_fn), 2)),
        ("fewest_errors", lambda given: find_min_cost_threshold(given, 1, 1)),
        (
            "cheapest_if_swapped",
            lambda given: find_min_cost_threshold(given, given.c_fn, given.c_fp),
        ),
        ("no_misses", lambda given: given.p[given.y == 1].min()),
    ],
    "best_recall": [
        (
            "RIGHT",
            lambda y, p, min_precision: select_max_recall(
                compute_curve_points(y, p, set(p)), min_precision
            ),
        ),
        ("RIGHT", compute_recall_by_sklearn),
        ("least_as_threshold", lambda y, p, min_precision: y[p >= min_precision].sum() / y.sum()),
        ("accuracy_for_precision", compute_recall_at_accuracy),
        ("ties_split", compute_recall_by_cumsum),
        ("stopped_at_the_dip", compute_recall_before_violation),
        (
            "strict_sweep",
            lambda y, p, min_precision: select_max_recall(
                compute_curve_points(y, p, p, np.greater), min_precision
            ),
        ),
        (
            "precision_epsilon",
            lambda y, p, min_precision: select_max_recall(
                compute_curve_points(y, p, p), min_precision + 1e-12
            ),
        ),
        (
            "grid_of_thresholds",
            lambda y, p, min_precision: select_max_recall(
                compute_curve_points(y, p, np.linspace(0, 1, 101)), min_precision
            ),
        ),
        (
            "measures_swapped",
            lambda y, p, min_precision: select_max_recall(
                [pair[::-1] for pair in compute_curve_points(y, p, p)], min_precision
            ),
        ),
        (
            "none_allowed",
            lambda y, p, min_precision: max(
                r for q, r in compute_curve_points(y, p, p) if q >= min_precision
            ),
        ),
    ],
    "screening_precision": [
        (
            "RIGHT",
            lambda given: compute_precision(
                given.tp / (given.tp + given.fn), given.fp / (given.fp + given.tn), given.rate
            ),
        ),
        (
            "RIGHT",
            lambda given: expit(
                logit(given.rate) + np.log((1 + given.tn / given.fp) / (1 + given.fn / given.tp))
            ),
        ),
        ("study_precision", lambda given: given.tp / (given.tp + given.fp)),
        ("gave_the_recall", lambda given: given.tp / (given.tp + given.fn)),
        ("counts_for_rates", lambda given: compute_precision(given.tp, given.fp, given.rate)),
        (
            "specificity_for_fpr",
            lambda given: compute_precision(
                given.tp / (given.tp + given.fn), given.tn / (given.fp + given.tn), given.rate
            ),
        ),
        (
            "false_share_of_alarms",
            lambda given: compute_precision(
                given.tp / (given.tp + given.fn), given.fp / (given.fp + given.tp), given.rate
            ),
        ),
        (
            "all_alarms",
            lambda given: np.dot(compute_tpr_and_fpr(given), [given.rate, 1 - given.rate]),
        ),
        (
            "true_per_false",
            lambda given: np.divide(*compute_tpr_and_fpr(given)) * given.rate / (1 - given.rate),
        ),
        ("precision_times_rate", lambda given: given.tp / (given.tp + given.fp) * given.rate),
        (
            "rate_tenfold",
            lambda given: compute_precision(*compute_tpr_and_fpr(given), 10 * given.rate),
        ),
        (
            "rates_rounded",
            lambda given: compute_precision(*np.round(compute_tpr_and_fpr(given), 2), given.rate),
        ),
        ("share_of_everyone", lambda given: given.rate * given.tp / (given.tp + given.fn)),
        (
            "everyone_healthy",
            lambda given: (
                1 / (1 + (1 + given.fn / given.tp) / (1 + given.tn / given.fp) / given.rate)
            ),
        ),
    ],
    "weighted_auc": [
        ("RIGHT", lambda y, p, m: compute_auc_by_loops(y, p, m)),
        ("RIGHT", compute_auc_by_scipy),
        ("RIGHT", lambda y, p, m: compute_auc_by_ranks(y, p, m)),
        ("RIGHT", lambda y, p, m: roc_auc_score(y, p, sample_weight=m)),
        ("counts_ignored", lambda y, p, m: roc_auc_score(y, p)),
        ("ties_lose", lambda y, p, m: compute_auc_by_loops(y, p, m, tie_credit=0)),
        ("ties_win", lambda y, p, m: compute_auc_by_loops(y, p, m, tie_credit=1)),
        (
            "ties_twice",
            create_pairwise_auc(lambda given, w: w * ((given >= 0) + 0.5 * (given == 0))),
        ),
        (
            "ties_uncounted",
            create_pairwise_auc(lambda given, w: w * (given > 0) + 0.5 * (given == 0)),
        ),
        ("wins_halved", create_pairwise_auc(lambda given, w: w * ((given > 0) + (given == 0)) / 2)),
        (
            "counts_of_one_class",
            lambda y, p, m: compute_auc_by_loops(y, p, m, weight=lambda a, b: a),
        ),
        (
            "counts_of_one_class",
            lambda y, p, m: compute_auc_by_loops(y, p, m, weight=lambda a, b: b),
        ),
        ("counts_added", lambda y, p, m: compute_auc_by_loops(y, p, m, weight=np.add)),
        (
            "wrong_pair_count",
            lambda y, p, m: compute_auc_by_loops(y, p, m, pairs=y.sum() * (1 - y).sum()),
        ),
        ("ties_by_row", lambda y, p, m: compute_auc_by_ranks(y, p, m, "ordinal")),
        ("area_above", lambda y, p, m: compute_auc_by_loops(1 - y, p, m)),
    ],
    "prepare": [
        ("RIGHT", prepare_by_columns),
        ("RIGHT", lambda train, test: np.nan_to_num(standardize_table(test, train))),
        ("RIGHT", lambda train, test: standardize_table(fill_missing(test, train), train).tolist()),
        ("scaled_by_test", lambda train, test: standardize_table(fill_missing(test, test), test)),
        (
            "scaled_by_both",
            lambda train, test: np.nan_to_num(standardize_table(test, np.vstack([train, test]))),
        ),
        (
            "spread_after_filling",
            lambda train, test: standardize_table(
                fill_missing(test, train), fill_missing(train, train)
            ),
        ),
        ("filled_with_zero", lambda train, test: standardize_table(np.nan_to_num(test), train)),
        ("nan_left", lambda train, test: standardize_table(test, train)),
        ("n_minus_one", lambda train, test: np.nan_to_num(standardize_table(test, train, ddof=1))),
        ("no_axis", lambda train, test: np.nan_to_num(standardize_table(test, train.ravel()))),
        ("wrong_axis", prepare_by_rows),
        ("wrong_axis", lambda train, test: (test - np.nanmean(train, 1)) / np.nanstd(train, 1)),
        (
            "only_mean_divided",
            lambda train, test: (
                fill_missing(test, train) - np.nanmean(train, 0) / np.nanstd(train, 0)
            ),
        ),
        (
            "filled_after_scaling",
            lambda train, test: fill_missing(standardize_table(test, train), train),
        ),
        (
            "filled_from_test",
            lambda train, test: standardize_table(fill_missing(test, test), train),
        ),
        ("nan_spreads", lambda train, test: np.nan_to_num((test - train.mean(0)) / train.std(0))),
        ("not_standardised", lambda train, test: fill_missing(test, train)),
        ("changes_arguments", prepare_in_place),
    ],
    "recalibration": [
        ("RIGHT", search_slider_grid),
        ("RIGHT", lambda given: dict(zip("ac", fit_logit_line(given), strict=True))),
        (
            "middle_too_high",
            lambda given: {"a": fit_logit_line(given)[0], "c": fit_logit_line(given)[1] + 0.2},
        ),
        (
            "middle_too_low",
            lambda given: {"a": fit_logit_line(given)[0], "c": fit_logit_line(given)[1] - 0.2},
        ),
        ("too_sure", lambda given: {"a": 1, "c": fit_logit_line(given)[1]}),
        (
            "shifted_away",
            lambda given: {"a": fit_logit_line(given)[0], "c": -fit_logit_line(given)[1]},
        ),
    ],
}
