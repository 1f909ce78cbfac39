"""Fault models of homework 4: each solution, step by step, with a switch for each known fault.

Faults of the same step exclude each other: the first one that is tested takes effect.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.homework.diagnosis.fault_steps import select_variant
from course_utils.homework.diagnosis.faults import Fault, FaultModel, Faults
from course_utils.homework.diagnosis.mistake_factories import bind_each_epsilon
from course_utils.homework.exercises.base import Given
from course_utils.maths.logistic import logit, sigmoid


class _Count(Fault):
    SCORE_CUT_AT_HALF = "hw4_thresholds.score_cut_at_half"
    SCORE_CUT_AT_T = "hw4_thresholds.score_cut_at_t"
    THRESHOLD_IGNORED = "hw4_thresholds.threshold_ignored"
    SIGMOID_OF_T = "hw4_thresholds.threshold_mistranslated"
    LOG_OF_T = "hw4_thresholds.threshold_mistranslated"
    ODDS_OF_T = "hw4_thresholds.threshold_mistranslated"
    LOGIT_NEGATED = "hw4_thresholds.threshold_mistranslated"
    BOTH_SIDES_CONVERTED = "hw4_thresholds.threshold_mistranslated"
    ROUNDED_TO_1 = "hw4_thresholds.probabilities_rounded"
    ROUNDED_TO_2 = "hw4_thresholds.probabilities_rounded"
    ROUNDED_TO_3 = "hw4_thresholds.probabilities_rounded"
    ROUNDED_TO_4 = "hw4_thresholds.probabilities_rounded"
    ROUNDED_TO_6 = "hw4_thresholds.probabilities_rounded"
    CLIPPED = "hw4_thresholds.probabilities_clipped"
    COMPARISON_REVERSED = "hw4_thresholds.decision_reversed"
    COMPARISON_REVERSED_INCLUSIVE = "hw4_thresholds.decision_reversed"
    SCORE_NEGATED = "hw4_thresholds.decision_reversed"
    ORDER_SWAPPED = "hw4_thresholds.errors_swapped"
    FP_UNPARENTHESIZED = "hw4_thresholds.brackets_missing"
    BOTH_UNPARENTHESIZED = "hw4_thresholds.brackets_missing"
    TP_FOR_FP = "hw4_thresholds.right_calls_counted"
    TN_FOR_FP = "hw4_thresholds.right_calls_counted"
    TN_FOR_FN = "hw4_thresholds.right_calls_counted"
    TP_FOR_FN = "hw4_thresholds.right_calls_counted"
    LABELS_INVERTED = "hw4_thresholds.right_calls_counted"
    LABELS_IGNORED = "hw4_thresholds.labels_ignored"
    MASKS_RETURNED = "hw4_thresholds.masks_returned"
    COUNTS_ADDED = "hw4_thresholds.errors_added"
    DIVIDED_BY_N = "hw4_thresholds.shares_for_counts"
    DIVIDED_BY_CLASS_SIZE = "hw4_thresholds.shares_for_counts"
    STRICT = "hw4_thresholds.strict_threshold"
    STRICT_IN_FP = "hw4_thresholds.equality_lost"
    STRICT_IN_FN = "hw4_thresholds.equality_lost"


_DECIMALS: dict[Fault, int] = {
    _Count.ROUNDED_TO_1: 1,
    _Count.ROUNDED_TO_2: 2,
    _Count.ROUNDED_TO_3: 3,
    _Count.ROUNDED_TO_4: 4,
    _Count.ROUNDED_TO_6: 6,
}
_SCORE_THRESHOLDS: dict[Fault, Callable[[float], Any]] = {
    _Count.SCORE_CUT_AT_HALF: lambda t: 0.5,
    _Count.SCORE_CUT_AT_T: lambda t: t,
    _Count.THRESHOLD_IGNORED: lambda t: 0.0,
    _Count.SIGMOID_OF_T: sigmoid,
    _Count.LOG_OF_T: np.log,
    _Count.ODDS_OF_T: lambda t: t / (1 - t),
    _Count.LOGIT_NEGATED: lambda t: -logit(t),
}
# Beside one of these, a reversed comparison gives the results of a more plausible explanation.
_EXCLUDES_REVERSAL = {
    _Count.SCORE_NEGATED,
    _Count.LOGIT_NEGATED,
    _Count.TP_FOR_FP,
    _Count.TN_FOR_FN,
    _Count.LABELS_INVERTED,
    _Count.LABELS_IGNORED,
}


def _compute_margins(faults: Faults, z: FloatArray, t: float) -> Any:
    """Compute the left side minus the right side of the decision rule."""
    z = -z if _Count.SCORE_NEGATED in faults else z
    if convert_threshold := select_variant(faults, None, _SCORE_THRESHOLDS):
        return z - convert_threshold(t)
    p = sigmoid(z)
    if decimals := select_variant(faults, 0, _DECIMALS):
        p = np.round(p, decimals)
    elif _Count.CLIPPED in faults:
        p = np.clip(p, 0.001, 0.999)
    return p - (logit(t) if _Count.BOTH_SIDES_CONVERTED in faults else t)


def _count_errors(faults: Faults, y: Any, z: FloatArray, t: float) -> Any:
    margins = _compute_margins(faults, z, t)
    is_strict = _Count.STRICT in faults
    is_reversed = faults & {_Count.COMPARISON_REVERSED, _Count.COMPARISON_REVERSED_INCLUSIVE}
    if is_reversed and faults.isdisjoint(_EXCLUDES_REVERSAL):
        margins, is_strict = -margins, _Count.COMPARISON_REVERSED in faults
    is_alarm = margins > 0 if is_strict else margins >= 0
    is_rejected = ~is_alarm
    if _Count.STRICT_IN_FP in faults:
        is_alarm = margins > 0
    elif _Count.STRICT_IN_FN in faults:
        is_rejected = margins <= 0
    is_positive = y == (0 if _Count.LABELS_INVERTED in faults else 1)
    fp, fn = is_alarm & ~is_positive, is_rejected & is_positive
    if _Count.LABELS_IGNORED in faults:
        fp, fn = is_alarm, is_rejected
    elif _Count.BOTH_UNPARENTHESIZED in faults:
        fp, fn = y == 0, y == is_rejected
    elif _Count.FP_UNPARENTHESIZED in faults:
        fp = (is_alarm & y) == 0
    elif _Count.TP_FOR_FP in faults:
        fp = is_alarm & is_positive
    elif _Count.TN_FOR_FP in faults:
        fp = is_rejected & ~is_positive
    elif _Count.TN_FOR_FN in faults:
        fn = is_rejected & ~is_positive
    elif _Count.TP_FOR_FN in faults:
        fn = is_alarm & is_positive
    if _Count.MASKS_RETURNED not in faults:
        fp, fn = fp.sum(), fn.sum()
    if _Count.DIVIDED_BY_N in faults:
        fp, fn = fp / len(y), fn / len(y)
    elif _Count.DIVIDED_BY_CLASS_SIZE in faults:
        fp, fn = fp / np.sum(y == 0), fn / np.sum(y == 1)
    if _Count.COUNTS_ADDED in faults:
        return fp + fn
    return (fn, fp) if _Count.ORDER_SWAPPED in faults else (fp, fn)


COUNT_ERRORS_MODEL = FaultModel(_Count, _count_errors)


class _Service(Fault):
    LECTURE_FORMULA = "hw4_thresholds.lecture_formula"
    ALWAYS_WORKS = "hw4_thresholds.always_works"
    WORKS_REVERSED = "hw4_thresholds.works_reversed"
    WORKS_IN_NUMERATOR = "hw4_thresholds.works_times_service"
    FAILURE_IN_NUMERATOR = "hw4_thresholds.failure_in_numerator"
    COSTS_SWAPPED = "hw4_thresholds.costs_swapped"
    FREE_IF_NEEDED = "hw4_thresholds.free_if_needed"
    SERVICE_TWICE = "hw4_thresholds.service_twice"
    EVERY_PUMP_AT_RISK = "hw4_thresholds.every_pump_at_risk"
    COMPLEMENT = "hw4_thresholds.costs_inverted"
    RECIPROCAL = "hw4_thresholds.fraction_inverted"
    PERCENT = "hw4_thresholds.in_percent"


def _compute_service_threshold(faults: Faults, given: Given) -> float:
    service, failure = given.service, given.failure
    # Without `works`, swapping the costs is the same fault as RECIPROCAL.
    if _Service.COSTS_SWAPPED in faults and _Service.ALWAYS_WORKS not in faults:
        service, failure = failure, service
    works = 1 - given.works if _Service.WORKS_REVERSED in faults else given.works
    savings: dict[Fault, float] = {
        _Service.ALWAYS_WORKS: failure,
        _Service.WORKS_IN_NUMERATOR: failure / works,
        _Service.FAILURE_IN_NUMERATOR: works / failure,
    }
    saving = select_variant(faults, works * failure, savings)
    thresholds: dict[Fault, float] = {
        _Service.LECTURE_FORMULA: service / (service + failure),
        _Service.FREE_IF_NEEDED: service / (service + saving),
        _Service.SERVICE_TWICE: np.divide(service, saving - service),
        _Service.EVERY_PUMP_AT_RISK: service / failure + 1 - works,
    }
    t = select_variant(faults, service / saving, thresholds)
    t = select_variant(faults, t, {_Service.COMPLEMENT: 1 - t, _Service.RECIPROCAL: 1 / t})
    return float(100 * t if _Service.PERCENT in faults else t)


SERVICE_THRESHOLD_MODEL = FaultModel(_Service, _compute_service_threshold)
SERVICE_THRESHOLD_MISTAKES: dict[str, Callable[[Given], float]] = {
    "hw4_thresholds.half_by_habit": lambda given: 0.5,
    # Two different pairs of faults give this number, so neither pair can be named.
    "hw4_thresholds.lecture_formula_inverted": lambda given: (
        given.failure / (given.service + given.failure)
    ),
}


class _Recall(Fault):
    MEASURES_SWAPPED = "hw4_thresholds.measures_swapped"
    MAX_PRECISION_RETURNED = "hw4_thresholds.precision_for_recall"
    FIRST_PRECISION_RETURNED = "hw4_thresholds.precision_for_recall"
    LAST_PRECISION_RETURNED = "hw4_thresholds.precision_for_recall"
    FIRST_THRESHOLD_RETURNED = "hw4_thresholds.gave_the_threshold"
    LAST_THRESHOLD_RETURNED = "hw4_thresholds.gave_the_threshold"
    BOUND_AS_THRESHOLD = "hw4_thresholds.least_as_threshold"
    ONLY_HALF = "hw4_thresholds.single_threshold"
    ASCENDING = "hw4_thresholds.low_probabilities_flagged"
    ACCURACY_FOR_PRECISION = "hw4_thresholds.accuracy_for_precision"
    PRECISION_OVER_N = "hw4_thresholds.precision_of_all"
    RECALL_OVER_N = "hw4_thresholds.recall_of_all"
    RECALL_NOT_DIVIDED = "hw4_thresholds.recall_not_divided"
    BOUND_REVERSED = "hw4_thresholds.bound_reversed"
    STOPS_AT_VIOLATION = "hw4_thresholds.stopped_at_the_dip"
    HIGHEST_THRESHOLD = "hw4_thresholds.highest_threshold"
    TIES_IN_ROW_ORDER = "hw4_thresholds.ties_split"
    TIES_IN_REVERSE_ORDER = "hw4_thresholds.ties_split"
    TIES_POSITIVES_FIRST = "hw4_thresholds.ties_split"
    STRICT_THRESHOLD = "hw4_thresholds.strict_sweep"
    STRICT_BOUND = "hw4_thresholds.strict_promise"
    EPSILON = "hw4_thresholds.precision_epsilon"
    PRECISION_ROUNDED = "hw4_thresholds.precision_rounded"
    COARSE_GRID = "hw4_thresholds.grid_of_thresholds"
    FINE_GRID = "hw4_thresholds.grid_of_thresholds"
    EMPTY_BUILTIN_MAX = "hw4_thresholds.none_allowed"
    EMPTY_ARRAY_MAX = "hw4_thresholds.none_allowed"
    EMPTY_GIVES_NONE = "hw4_thresholds.none_allowed"
    EMPTY_GIVES_MINUS_ONE = "hw4_thresholds.none_allowed"
    EMPTY_GIVES_MINUS_INFINITY = "hw4_thresholds.none_allowed"


# The secondary sort key of rows with equal `p`, as a function of `y`. The largest is ranked first.
_TIE_BREAKERS: list[Callable[[Any], Any]] = [
    lambda y: -np.arange(len(y)),
    lambda y: np.arange(len(y)),
    lambda y: y,
]
_RECALL_TIE_BREAKERS: dict[Fault, Callable[[Any], Any]] = {
    _Recall.TIES_IN_ROW_ORDER: _TIE_BREAKERS[0],
    _Recall.TIES_IN_REVERSE_ORDER: _TIE_BREAKERS[1],
    _Recall.TIES_POSITIVES_FIRST: _TIE_BREAKERS[2],
}
_EMPTY_RESULTS: dict[Fault, Callable[[Any], Any]] = {
    _Recall.EMPTY_BUILTIN_MAX: max,
    _Recall.EMPTY_ARRAY_MAX: np.max,
    _Recall.EMPTY_GIVES_NONE: lambda _: None,
    _Recall.EMPTY_GIVES_MINUS_ONE: lambda _: -1,
    _Recall.EMPTY_GIVES_MINUS_INFINITY: lambda _: -np.inf,
}


def _break_ties(p: FloatArray, secondary_key: FloatArray) -> FloatArray:
    """Make equal values of `p` distinct, in the order of `secondary_key`."""
    return np.asarray(p + 1e-12 * np.argsort(np.lexsort((secondary_key, p))))


def _sweep_thresholds(faults: Faults, y: FloatArray, p: FloatArray) -> tuple[Any, Any]:
    """Return the descending thresholds that raise an alarm, and a row of decisions for each."""
    if get_secondary_key := select_variant(faults, None, _RECALL_TIE_BREAKERS):
        p = _break_ties(p, get_secondary_key(y))
    if _Recall.ASCENDING in faults:
        p = 1 - p
    if _Recall.ONLY_HALF in faults:
        t = np.array([0.5])
    elif step_count := select_variant(faults, 0, {_Recall.COARSE_GRID: 10, _Recall.FINE_GRID: 100}):
        t = np.arange(step_count, -1, -1) / step_count
    else:
        t = np.sort(p)[::-1]
    is_alarm = p > t[:, None] if _Recall.STRICT_THRESHOLD in faults else p >= t[:, None]
    has_alarm = is_alarm.any(axis=1)
    return t[has_alarm], is_alarm[has_alarm]


def _compute_best_recall(faults: Faults, y: FloatArray, p: FloatArray, least: float) -> Any:
    recall_denominators: dict[Fault, float] = {
        _Recall.RECALL_OVER_N: len(y),
        _Recall.RECALL_NOT_DIVIDED: 1,
    }
    positive_count = select_variant(faults, y.sum(), recall_denominators)
    if _Recall.BOUND_AS_THRESHOLD in faults:
        return y[p >= least].sum() / positive_count
    t, is_alarm = _sweep_thresholds(faults, y, p)
    tp = is_alarm @ y
    alarm_count = len(y) if _Recall.PRECISION_OVER_N in faults else is_alarm.sum(axis=1)
    precision, recall = tp / (alarm_count + 1e-9 * (_Recall.EPSILON in faults)), tp / positive_count
    if _Recall.ACCURACY_FOR_PRECISION in faults:
        precision = (is_alarm == y).mean(axis=1)
    elif _Recall.MEASURES_SWAPPED in faults:
        precision, recall = recall, precision
    if _Recall.PRECISION_ROUNDED in faults:
        precision = precision.round(2)
    slack = least - precision if _Recall.BOUND_REVERSED in faults else precision - least
    is_feasible = slack > 0 if _Recall.STRICT_BOUND in faults else slack >= 0
    if _Recall.STOPS_AT_VIOLATION in faults:
        is_feasible = np.logical_and.accumulate(is_feasible)
    t, precision, recall = t[is_feasible], precision[is_feasible], recall[is_feasible]
    if not len(t):
        return select_variant(faults, lambda _: 0.0, _EMPTY_RESULTS)(recall)
    index = 0 if _Recall.HIGHEST_THRESHOLD in faults else recall.argmax()
    results: dict[Fault, float] = {
        _Recall.MAX_PRECISION_RETURNED: precision.max(),
        _Recall.FIRST_PRECISION_RETURNED: precision[index],
        _Recall.LAST_PRECISION_RETURNED: precision[-1],
        _Recall.FIRST_THRESHOLD_RETURNED: t[index],
        _Recall.LAST_THRESHOLD_RETURNED: t[-1],
    }
    return select_variant(faults, recall[index], results)


BEST_RECALL_MODEL = FaultModel(_Recall, _compute_best_recall)


class _Screening(Fault):
    RECALL_RETURNED = "hw4_thresholds.gave_the_recall"
    STUDY_PRECISION = "hw4_thresholds.study_precision"
    PRECISION_TIMES_RATE = "hw4_thresholds.precision_times_rate"
    CELLS_SWAPPED = "hw4_thresholds.cells_swapped"
    COUNTS_FOR_RATES = "hw4_thresholds.counts_for_rates"
    PRECISION_FOR_RECALL = "hw4_thresholds.precision_carried_over"
    MISS_RATE_FOR_RECALL = "hw4_thresholds.recall_miscomputed"
    RECALL_OVER_N = "hw4_thresholds.recall_miscomputed"
    RECALL_OMITTED = "hw4_thresholds.recall_omitted"
    SPECIFICITY_FOR_FPR = "hw4_thresholds.specificity_for_fpr"
    FPR_OVER_ALARMS = "hw4_thresholds.false_share_of_alarms"
    FPR_OVER_TN = "hw4_thresholds.fpr_denominator"
    FPR_OVER_N = "hw4_thresholds.fpr_denominator"
    MISS_RATE_FOR_FPR = "hw4_thresholds.miss_rate_for_fpr"
    RATES_ROUNDED = "hw4_thresholds.rates_rounded"
    RATE_TENFOLD = "hw4_thresholds.rate_tenfold"
    RATE_AS_PERCENT = "hw4_thresholds.rate_as_percent"
    RATE_COMPLEMENT = "hw4_thresholds.rate_complement"
    EVERYONE_HEALTHY = "hw4_thresholds.everyone_healthy"
    NUMERATOR_RETURNED = "hw4_thresholds.share_of_everyone"
    DENOMINATOR_RETURNED = "hw4_thresholds.all_alarms"
    STUDY_DENOMINATOR = "hw4_thresholds.study_alarm_rate"
    ODDS_RETURNED = "hw4_thresholds.true_per_false"
    COMPLEMENT = "hw4_thresholds.false_alarms_returned"
    UNPARENTHESIZED = "hw4_thresholds.sum_unparenthesized"
    PERCENT = "hw4_thresholds.in_percent"


def _compute_study_rates(faults: Faults, given: Given) -> tuple[float, float]:
    """Compute the recall and the false positive rate."""
    tp, fn, fp, tn = given.tp, given.fn, given.fp, given.tn
    if _Screening.CELLS_SWAPPED in faults:
        fn, fp = fp, fn
    n = tp + fn + fp + tn
    if _Screening.COUNTS_FOR_RATES in faults:
        return tp, fp
    recalls: dict[Fault, float] = {
        _Screening.PRECISION_FOR_RECALL: tp / (tp + fp),
        _Screening.MISS_RATE_FOR_RECALL: fn / (tp + fn),
        _Screening.RECALL_OVER_N: tp / n,
        _Screening.RECALL_OMITTED: 1,
    }
    fprs: dict[Fault, float] = {
        _Screening.SPECIFICITY_FOR_FPR: tn / (fp + tn),
        _Screening.FPR_OVER_ALARMS: fp / (fp + tp),
        _Screening.FPR_OVER_TN: fp / tn,
        _Screening.FPR_OVER_N: fp / n,
        _Screening.MISS_RATE_FOR_FPR: fn / (tp + fn),
    }
    recall = select_variant(faults, tp / (tp + fn), recalls)
    fpr = select_variant(faults, fp / (fp + tn), fprs)
    is_rounded = _Screening.RATES_ROUNDED in faults
    return (round(recall, 2), round(fpr, 2)) if is_rounded else (recall, fpr)


def _compute_screening_precision(faults: Faults, given: Given) -> float:
    recall, fpr = _compute_study_rates(faults, given)
    rates: dict[Fault, float] = {
        _Screening.RATE_TENFOLD: 10 * given.rate,
        _Screening.RATE_AS_PERCENT: given.rate / 100,
        _Screening.RATE_COMPLEMENT: 1 - given.rate,
    }
    rate = select_variant(faults, given.rate, rates)
    true_alarms = rate * recall
    false_alarms = fpr if _Screening.EVERYONE_HEALTHY in faults else (1 - rate) * fpr
    study_alarms, n = given.tp + given.fp, given.tp + given.fn + given.fp + given.tn
    results: dict[Fault, float] = {
        _Screening.RECALL_RETURNED: given.tp / (given.tp + given.fn),
        _Screening.STUDY_PRECISION: given.tp / study_alarms,
        _Screening.PRECISION_TIMES_RATE: rate * given.tp / study_alarms,
        _Screening.NUMERATOR_RETURNED: true_alarms,
        _Screening.DENOMINATOR_RETURNED: true_alarms + false_alarms,
        _Screening.STUDY_DENOMINATOR: true_alarms / (study_alarms / n),
        _Screening.ODDS_RETURNED: true_alarms / false_alarms,
        _Screening.COMPLEMENT: false_alarms / (true_alarms + false_alarms),
        _Screening.UNPARENTHESIZED: 1 + false_alarms,
    }
    precision = select_variant(faults, true_alarms / (true_alarms + false_alarms), results)
    return 100 * precision if _Screening.PERCENT in faults else precision


SCREENING_PRECISION_MODEL = FaultModel(_Screening, _compute_screening_precision)


class _Auc(Fault):
    THRESHOLDED = "hw4_thresholds.auc_from_calls"
    P_TIMES_COUNTS = "hw4_thresholds.counts_times_p"
    REVERSED = "hw4_thresholds.area_above"
    COUNTS_IGNORED = "hw4_thresholds.counts_ignored"
    COUNTS_IGNORED_IN_NUMERATOR = "hw4_thresholds.counts_ignored"
    POSITIVE_COUNTS = "hw4_thresholds.counts_of_one_class"
    POSITIVE_COUNTS_IN_NUMERATOR = "hw4_thresholds.counts_of_one_class"
    NEGATIVE_COUNTS = "hw4_thresholds.counts_of_one_class"
    NEGATIVE_COUNTS_IN_NUMERATOR = "hw4_thresholds.counts_of_one_class"
    COUNTS_ADDED = "hw4_thresholds.counts_added"
    COUNTS_ADDED_IN_NUMERATOR = "hw4_thresholds.counts_added"
    NOT_DIVIDED = "hw4_thresholds.wrong_pair_count"
    OVER_ROW_PAIRS = "hw4_thresholds.wrong_pair_count"
    OVER_ROWS = "hw4_thresholds.wrong_pair_count"
    OVER_EXAMPLES = "hw4_thresholds.wrong_pair_count"
    OVER_ORDERED_PAIRS = "hw4_thresholds.wrong_pair_count"
    OVER_UNORDERED_PAIRS = "hw4_thresholds.wrong_pair_count"
    UNPARENTHESIZED = "hw4_thresholds.wrong_pair_count"
    WINS_HALVED = "hw4_thresholds.wins_halved"
    TIES_LOSE = "hw4_thresholds.ties_lose"
    TIES_WIN = "hw4_thresholds.ties_win"
    TIES_TWICE = "hw4_thresholds.ties_twice"
    TIES_UNWEIGHTED = "hw4_thresholds.ties_uncounted"
    TIES_DROPPED = "hw4_thresholds.ties_dropped"
    TIES_IN_ROW_ORDER = "hw4_thresholds.ties_by_row"
    TIES_IN_REVERSE_ORDER = "hw4_thresholds.ties_by_row"
    ROUNDED_TO_1 = "hw4_thresholds.probabilities_rounded"
    ROUNDED_TO_2 = "hw4_thresholds.probabilities_rounded"


_AUC_TIE_BREAKERS: dict[Fault, Callable[[Any], Any]] = {
    _Auc.TIES_IN_ROW_ORDER: _TIE_BREAKERS[0],
    _Auc.TIES_IN_REVERSE_ORDER: _TIE_BREAKERS[1],
}
# The weight of a pair of rows, from the counts of its positive and its negative row.
_PAIR_WEIGHTS: dict[Fault, Callable[[Any, Any], Any]] = {
    _Auc.COUNTS_IGNORED: lambda positive, negative: np.ones_like(positive * negative),
    _Auc.POSITIVE_COUNTS: lambda positive, negative: positive * np.ones_like(negative),
    _Auc.NEGATIVE_COUNTS: lambda positive, negative: np.ones_like(positive) * negative,
    _Auc.COUNTS_ADDED: np.add,
}
_NUMERATOR_WEIGHTS: dict[Fault, Callable[[Any, Any], Any]] = {
    _Auc.COUNTS_IGNORED_IN_NUMERATOR: _PAIR_WEIGHTS[_Auc.COUNTS_IGNORED],
    _Auc.POSITIVE_COUNTS_IN_NUMERATOR: _PAIR_WEIGHTS[_Auc.POSITIVE_COUNTS],
    _Auc.NEGATIVE_COUNTS_IN_NUMERATOR: _PAIR_WEIGHTS[_Auc.NEGATIVE_COUNTS],
    _Auc.COUNTS_ADDED_IN_NUMERATOR: np.add,
}
_TIE_CREDITS: dict[Fault, float] = {
    _Auc.TIES_LOSE: 0,
    _Auc.TIES_WIN: 1,
    _Auc.TIES_TWICE: 1.5,
}


def _compute_auc(faults: Faults, y: FloatArray, p: FloatArray, m: FloatArray) -> float:
    if _Auc.THRESHOLDED in faults:
        p = p.round()
    elif _Auc.P_TIMES_COUNTS in faults:
        p, m = p * m, np.ones_like(m)
    elif decimals := select_variant(faults, 0, {_Auc.ROUNDED_TO_1: 1, _Auc.ROUNDED_TO_2: 2}):
        p = p.round(decimals)
    if _Auc.REVERSED in faults:
        p = -p
    if get_secondary_key := select_variant(faults, None, _AUC_TIE_BREAKERS):
        p = _break_ties(p, get_secondary_key(y))
    differences, counts = p[y == 1][:, None] - p[y == 0], (m[y == 1][:, None], m[y == 0])
    compute_weights = select_variant(faults, operator.mul, _PAIR_WEIGHTS)
    weights = select_variant(faults, compute_weights, _NUMERATOR_WEIGHTS)(*counts)
    wins = weights[differences > 0].sum() / (2 if _Auc.WINS_HALVED in faults else 1)
    is_tie = differences == 0
    ties = is_tie.sum() if _Auc.TIES_UNWEIGHTED in faults else weights[is_tie].sum()
    pair_count = compute_weights(*counts).sum()
    n = m.sum()
    denominators: dict[Fault, float] = {
        _Auc.NOT_DIVIDED: 1,
        _Auc.OVER_ROW_PAIRS: differences.size,
        _Auc.OVER_ROWS: len(y),
        _Auc.OVER_EXAMPLES: n,
        _Auc.OVER_ORDERED_PAIRS: n**2,
        _Auc.OVER_UNORDERED_PAIRS: n * (n - 1) / 2,
        _Auc.UNPARENTHESIZED: counts[0].sum() / counts[1].sum(),
    }
    # With another denominator, dropping the ties is the same fault as TIES_LOSE.
    if _Auc.TIES_DROPPED in faults and faults.isdisjoint(denominators):
        return float(wins / (pair_count - ties))
    numerator = wins + select_variant(faults, 0.5, _TIE_CREDITS) * ties
    return float(numerator / select_variant(faults, pair_count, denominators))


WEIGHTED_AUC_MODEL = FaultModel(_Auc, _compute_auc)


class _Scaling(Fault):
    FITTED_ON_TEST = "hw4_thresholds.scaled_by_test"
    FILLED_THEN_FITTED_ON_TEST = "hw4_thresholds.scaled_by_test"
    FITTED_ON_BOTH = "hw4_thresholds.scaled_by_both"
    MEAN_OF_TEST = "hw4_thresholds.partly_by_test"
    STD_OF_TEST = "hw4_thresholds.partly_by_test"
    TRAIN_RETURNED = "hw4_thresholds.gave_the_training_rows"
    NO_AXIS = "hw4_thresholds.no_axis"
    NO_AXIS_IN_MEAN = "hw4_thresholds.no_axis"
    NO_AXIS_IN_STD = "hw4_thresholds.no_axis"
    ROW_AXIS = "hw4_thresholds.wrong_axis"
    ROW_AXIS_NOT_FILLED = "hw4_thresholds.wrong_axis"
    NOT_STANDARDIZED = "hw4_thresholds.not_standardised"
    NOT_DIVIDED = "hw4_thresholds.not_standardised"
    NOT_CENTERED = "hw4_thresholds.not_standardised"
    MIN_MAX = "hw4_thresholds.min_max_scaling"
    UNPARENTHESIZED = "hw4_thresholds.only_mean_divided"
    VARIANCE = "hw4_thresholds.variance"
    SAMPLE_STD = "hw4_thresholds.n_minus_one"
    FILLED_FROM_TEST = "hw4_thresholds.filled_from_test"
    FILLED_WITH_MEDIAN = "hw4_thresholds.filled_with_median"
    TEST_FILLED_WITH_ZERO = "hw4_thresholds.filled_with_zero"
    BOTH_FILLED_WITH_ZERO = "hw4_thresholds.filled_with_zero"
    FILLED_AFTER_SCALING = "hw4_thresholds.filled_after_scaling"
    STD_AFTER_FILLING = "hw4_thresholds.spread_after_filling"
    TRAIN_ROWS_DROPPED = "hw4_thresholds.rows_dropped"
    TEST_ROWS_DROPPED = "hw4_thresholds.rows_dropped"
    NAN_LEFT = "hw4_thresholds.nan_left"
    NAN_IN_STATISTICS = "hw4_thresholds.nan_spreads"
    NAN_IN_STATISTICS_ZEROED = "hw4_thresholds.nan_spreads"
    NAN_IGNORED = "hw4_thresholds.nan_spreads"
    NAN_IN_MEAN = "hw4_thresholds.nan_spreads"
    NAN_IN_MEAN_AND_RESULT = "hw4_thresholds.nan_spreads"
    NAN_IN_STD = "hw4_thresholds.nan_spreads"


_NAN_IN_STATISTICS = {
    _Scaling.NAN_IN_STATISTICS,
    _Scaling.NAN_IN_STATISTICS_ZEROED,
    _Scaling.NAN_IGNORED,
}
_NOT_FILLED = {
    _Scaling.ROW_AXIS_NOT_FILLED,
    _Scaling.NAN_LEFT,
    _Scaling.NAN_IGNORED,
    _Scaling.NAN_IN_MEAN_AND_RESULT,
    _Scaling.FILLED_AFTER_SCALING,
}


def _fill_missing(X: FloatArray, values: Any) -> FloatArray:
    return np.where(np.isnan(X), values, X)


def _compute_moments(faults: Faults, X: FloatArray, axis: int | None) -> tuple[Any, Any]:
    """Compute the mean and the standard deviation; faster than `np.nanmean` and `np.nanstd`."""
    is_included = np.ones(X.shape, bool) if faults & _NAN_IN_STATISTICS else ~np.isnan(X)
    count: Any = is_included.sum(axis, keepdims=True)
    mean = X.sum(axis, where=is_included, keepdims=True) / count
    squares = ((X - mean) ** 2).sum(axis, where=is_included, keepdims=True)
    if _Scaling.STD_AFTER_FILLING in faults:
        count = X.size // count.size
    variance = squares / (count - (_Scaling.SAMPLE_STD in faults))
    return mean.ravel(), (variance if _Scaling.VARIANCE in faults else np.sqrt(variance)).ravel()


def _fit_scaler(faults: Faults, X_train: FloatArray, X_test: FloatArray) -> tuple[Any, Any]:
    """Compute the mean and the standard deviation that are applied to `X_test`."""
    X = X_train
    if faults & {_Scaling.FITTED_ON_TEST, _Scaling.FILLED_THEN_FITTED_ON_TEST}:
        X = X_test
    elif _Scaling.FITTED_ON_BOTH in faults:
        X = np.vstack([X_train, X_test])
    if _Scaling.BOTH_FILLED_WITH_ZERO in faults:
        X = _fill_missing(X, 0)
    elif _Scaling.TRAIN_ROWS_DROPPED in faults:
        X = X[~np.isnan(X).any(axis=1)]
    axis = select_variant(
        faults, 0, {_Scaling.ROW_AXIS: 1, _Scaling.ROW_AXIS_NOT_FILLED: 1, _Scaling.NO_AXIS: None}
    )
    mean, std = _compute_moments(faults, X, axis)
    if _Scaling.MEAN_OF_TEST in faults:
        mean = _compute_moments(faults, X_test, axis)[0]
    elif _Scaling.STD_OF_TEST in faults:
        std = _compute_moments(faults, X_test, axis)[1]
    if _Scaling.NO_AXIS_IN_MEAN in faults:
        mean = _compute_moments(faults, X, None)[0]
    elif _Scaling.NO_AXIS_IN_STD in faults:
        std = _compute_moments(faults, X, None)[1]
    if faults & {_Scaling.NAN_IN_MEAN, _Scaling.NAN_IN_MEAN_AND_RESULT}:
        mean = X.mean(axis)
    elif _Scaling.NAN_IN_STD in faults:
        std = std + 0 * X.sum(axis)  # only propagates the NaNs
    return mean, std


def _prepare_table(faults: Faults, X_train: FloatArray, X_test: FloatArray) -> Any:
    X = X_train if _Scaling.TRAIN_RETURNED in faults else X_test
    if _Scaling.FILLED_THEN_FITTED_ON_TEST in faults:
        X = X_test = _fill_missing(X_test, np.nanmean(X_train, axis=0))
    mean, std = _fit_scaler(faults, X_train, X_test)
    if _Scaling.FILLED_FROM_TEST in faults:
        X = _fill_missing(X, _compute_moments(frozenset(), X_test, 0)[0])
    elif _Scaling.FILLED_WITH_MEDIAN in faults:
        X = _fill_missing(X, [np.median(column[~np.isnan(column)]) for column in X_train.T])
    elif faults & {_Scaling.TEST_FILLED_WITH_ZERO, _Scaling.BOTH_FILLED_WITH_ZERO}:
        X = _fill_missing(X, 0)
    elif _Scaling.TEST_ROWS_DROPPED in faults:
        X = X[~np.isnan(X).any(axis=1)]
    elif not faults & _NOT_FILLED:
        X = _fill_missing(X, mean)
    if _Scaling.MIN_MAX in faults:
        minimum = np.nanmin(X_train, axis=0)
        X = (X - minimum) / (np.nanmax(X_train, axis=0) - minimum)
    elif _Scaling.UNPARENTHESIZED in faults:
        X = X - mean / std
    elif _Scaling.NOT_STANDARDIZED not in faults:
        X = X if _Scaling.NOT_CENTERED in faults else X - mean
        X = X if _Scaling.NOT_DIVIDED in faults else X / std
    if _Scaling.FILLED_AFTER_SCALING in faults:
        return _fill_missing(X, mean)
    return _fill_missing(X, 0) if _Scaling.NAN_IN_STATISTICS_ZEROED in faults else X


def _prepare_with_epsilon(epsilon: float, X_train: FloatArray, X_test: FloatArray) -> Any:
    mean, std = _fit_scaler(frozenset(), X_train, X_test)
    return (_fill_missing(X_test, mean) - mean) / (std + epsilon)


PREPARE_MODEL = FaultModel(_Scaling, _prepare_table)
PREPARE_MISTAKES = {"hw4_thresholds.std_epsilon": bind_each_epsilon(_prepare_with_epsilon)}
