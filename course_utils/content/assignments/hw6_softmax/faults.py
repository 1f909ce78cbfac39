"""Fault models of homework 6: each solution, step by step, with a switch for each known fault.

Faults of the same step exclude each other: the first one that is tested takes effect.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.content.assignments.hw6_softmax.formulas import Indices
from course_utils.homework.diagnosis.fault_steps import select_variant
from course_utils.homework.diagnosis.faults import Fault, FaultModel, Faults
from course_utils.homework.diagnosis.mistake_factories import bind_each_epsilon
from course_utils.homework.exercises.base import Given
from course_utils.maths.logistic import sigmoid
from course_utils.maths.softmax import softmax

# Keyword arguments for `max` and `sum` of a 2-D array. Only _PER_ROW is correct for softmax.
_PER_ROW: dict[str, Any] = {"axis": 1, "keepdims": True}
_PER_ROW_NO_KEEPDIMS: dict[str, Any] = {"axis": 1}
_PER_COLUMN: dict[str, Any] = {"axis": 0}
_ALL_AXES: dict[str, Any] = {}


class _Softmax(Fault):
    COLUMN_AXIS = "hw6_softmax.wrong_axis"
    COLUMN_SUM = "hw6_softmax.wrong_axis"
    NO_AXIS = "hw6_softmax.whole_table"
    TABLE_SUM = "hw6_softmax.whole_table"
    NO_KEEPDIMS = "hw6_softmax.no_keepdims"
    NO_KEEPDIMS_IN_MAX = "hw6_softmax.no_keepdims"
    NO_KEEPDIMS_IN_SUM = "hw6_softmax.no_keepdims"
    COLUMN_MAX = "hw6_softmax.column_maximum"
    NUMERATOR_SHIFTED = "hw6_softmax.half_shifted"
    DENOMINATOR_SHIFTED = "hw6_softmax.half_shifted"
    OVER_MAX = "hw6_softmax.divided_by_maximum"
    EXP_OMITTED = "hw6_softmax.no_powers"
    EXP_AND_SHIFT_OMITTED = "hw6_softmax.no_powers"
    SCORES_SUMMED = "hw6_softmax.scores_in_denominator"
    SCORES_NEGATED = "hw6_softmax.scores_negated"
    BASE_2 = "hw6_softmax.power_base"
    BASE_10 = "hw6_softmax.power_base"
    SIGMOID = "hw6_softmax.sigmoid_of_each"
    SIGMOID_NORMALIZED = "hw6_softmax.sigmoid_of_each"
    NOT_DIVIDED = "hw6_softmax.not_divided"
    LOG_RETURNED = "hw6_softmax.gave_logs"
    NO_SHIFT = "hw6_softmax.no_shift"
    NO_SHIFT_IN_LOG_SPACE = "hw6_softmax.no_shift"
    NO_SHIFT_WITH_MATH_EXP = "hw6_softmax.no_shift"
    TABLE_MAX = "hw6_softmax.table_maximum"
    ROW_MEAN = "hw6_softmax.another_shift"
    TABLE_MEAN = "hw6_softmax.another_shift"
    ROW_MIN = "hw6_softmax.another_shift"
    ROW_MIN_WITH_MATH_EXP = "hw6_softmax.another_shift"
    FIRST_SCORE = "hw6_softmax.another_shift"
    MAX_ADDED = "hw6_softmax.another_shift"
    CLIPPED = "hw6_softmax.scores_clipped"
    CLIPPED_ABOVE = "hw6_softmax.scores_clipped"


_SHIFTS: dict[Fault, Callable[[Any], Any]] = {
    _Softmax.NO_SHIFT_IN_LOG_SPACE: lambda Z: Z - np.log(np.exp(Z).sum(**_PER_ROW)),
    _Softmax.EXP_AND_SHIFT_OMITTED: lambda Z: Z,
    _Softmax.NO_SHIFT: lambda Z: Z,
    _Softmax.NO_SHIFT_WITH_MATH_EXP: lambda Z: Z,
    _Softmax.TABLE_MAX: lambda Z: Z - Z.max(),
    _Softmax.ROW_MEAN: lambda Z: Z - Z.mean(**_PER_ROW),
    _Softmax.TABLE_MEAN: lambda Z: Z - Z.mean(),
    _Softmax.ROW_MIN: lambda Z: Z - Z.min(**_PER_ROW),
    _Softmax.ROW_MIN_WITH_MATH_EXP: lambda Z: Z - Z.min(**_PER_ROW),
    _Softmax.FIRST_SCORE: lambda Z: Z - Z[:, :1],
    _Softmax.MAX_ADDED: lambda Z: Z + Z.max(**_PER_ROW),
    _Softmax.OVER_MAX: lambda Z: Z / Z.max(**_PER_ROW),
    _Softmax.CLIPPED: lambda Z: np.clip(Z, -500, 500),
    _Softmax.CLIPPED_ABOVE: lambda Z: np.minimum(Z, 500),
    _Softmax.COLUMN_MAX: lambda Z: Z - Z.max(**_PER_COLUMN),
    _Softmax.NO_KEEPDIMS_IN_MAX: lambda Z: Z - Z.max(**_PER_ROW_NO_KEEPDIMS),
    _Softmax.COLUMN_AXIS: lambda Z: Z - Z.max(**_PER_COLUMN),
    _Softmax.NO_AXIS: lambda Z: Z - Z.max(),
    _Softmax.NO_KEEPDIMS: lambda Z: Z - Z.max(**_PER_ROW_NO_KEEPDIMS),
}
_EXPONENTIALS: dict[Fault, Callable[[Any], Any]] = {
    _Softmax.EXP_OMITTED: lambda Z: Z,
    _Softmax.EXP_AND_SHIFT_OMITTED: lambda Z: Z,
    _Softmax.BASE_2: np.exp2,
    _Softmax.BASE_10: lambda Z: 10**Z,
    _Softmax.NO_SHIFT_WITH_MATH_EXP: np.vectorize(math.exp),
    _Softmax.ROW_MIN_WITH_MATH_EXP: np.vectorize(math.exp),
}
_SOFTMAX_SUMS: dict[Fault, dict[str, Any]] = {
    _Softmax.COLUMN_AXIS: _PER_COLUMN,
    _Softmax.COLUMN_SUM: _PER_COLUMN,
    _Softmax.NO_AXIS: _ALL_AXES,
    _Softmax.TABLE_SUM: _ALL_AXES,
    _Softmax.NO_KEEPDIMS: _PER_ROW_NO_KEEPDIMS,
    _Softmax.NO_KEEPDIMS_IN_SUM: _PER_ROW_NO_KEEPDIMS,
}


def _compute_softmax(faults: Faults, Z: FloatArray) -> Any:
    if _Softmax.SIGMOID in faults:
        return sigmoid(Z)
    Z = -Z if _Softmax.SCORES_NEGATED in faults else Z
    shifted = select_variant(faults, lambda Z: Z - Z.max(**_PER_ROW), _SHIFTS)(Z)
    exponentiate = select_variant(faults, lambda Z: np.exp(Z), _EXPONENTIALS)
    numerators = terms = exponentiate(shifted)
    if faults & {_Softmax.NOT_DIVIDED, _Softmax.NO_SHIFT_IN_LOG_SPACE}:
        return numerators
    if _Softmax.SIGMOID_NORMALIZED in faults:
        numerators = terms = sigmoid(Z)
    elif _Softmax.NUMERATOR_SHIFTED in faults:
        terms = exponentiate(Z)
    elif _Softmax.DENOMINATOR_SHIFTED in faults:
        numerators = exponentiate(Z)
    elif _Softmax.SCORES_SUMMED in faults:
        terms = shifted
    totals = terms.sum(**select_variant(faults, _PER_ROW, _SOFTMAX_SUMS))
    return shifted - np.log(totals) if _Softmax.LOG_RETURNED in faults else numerators / totals


def _clip_softmax(epsilon: float, Z: FloatArray) -> FloatArray:
    return np.clip(softmax(Z), epsilon, 1 - epsilon)


ROW_SOFTMAX_MODEL = FaultModel(_Softmax, _compute_softmax)
ROW_SOFTMAX_MISTAKES: dict[str, list[Callable[..., Any]]] = {
    "hw6_softmax.output_clipped": [partial(_clip_softmax, 10.0**-power) for power in range(2, 9)]
}


class _Probability(Fault):
    PROBABILITIES_AS_SCORES = "hw6_softmax.probabilities_as_scores"
    LOGITS_AS_SCORES = "hw6_softmax.logits_as_scores"
    LOG_BASE_10 = "hw6_softmax.score_log_base"
    LOG_BASE_2 = "hw6_softmax.score_log_base"
    CLASS_1_RAISED = "hw6_softmax.wrong_class_raised"
    TWO_CLASSES = "hw6_softmax.as_two_classes"
    D_SUBTRACTED = "hw6_softmax.d_subtracted"
    FACTOR_D = "hw6_softmax.factor_d"
    POWER_OF_TEN = "hw6_softmax.power_of_ten"
    D_ADDED_TO_PROBABILITY = "hw6_softmax.added_to_probability"
    FACTOR_ADDED = "hw6_softmax.factor_added"
    OLD_TERM_KEPT = "hw6_softmax.old_share_kept"
    OLD_TERM_LOST = "hw6_softmax.old_share_lost"
    DENOMINATOR_SCALED = "hw6_softmax.whole_denominator"
    CLASS_2_OMITTED = "hw6_softmax.class_omitted"
    UNPARENTHESIZED = "hw6_softmax.sum_unparenthesized"
    REMAINDER_HALVED = "hw6_softmax.rest_halved"
    CLASS_0_RETURNED = "hw6_softmax.another_class"
    CLASS_2_RETURNED = "hw6_softmax.last_class"


def _compute_new_probability(faults: Faults, given: Given) -> float:
    p = np.array(given.p)
    exponentials: dict[Fault, Any] = {
        _Probability.PROBABILITIES_AS_SCORES: np.exp(p),
        _Probability.LOGITS_AS_SCORES: p / (1 - p),
        _Probability.LOG_BASE_10: np.exp(np.log10(p)),
        _Probability.LOG_BASE_2: np.exp(np.log2(p)),
    }
    terms = select_variant(faults, p, exponentials)
    d = -given.d if _Probability.D_SUBTRACTED in faults else given.d
    factor = select_variant(
        faults, np.exp(d), {_Probability.FACTOR_D: d, _Probability.POWER_OF_TEN: 10**d}
    )
    indices = select_variant(
        faults, [0], {_Probability.CLASS_1_RAISED: [1], _Probability.TWO_CLASSES: [0, 2]}
    )
    old_terms = terms[indices]
    new_terms: dict[Fault, Any] = {
        _Probability.D_ADDED_TO_PROBABILITY: p[indices] + d,
        _Probability.FACTOR_ADDED: old_terms + factor,
        _Probability.OLD_TERM_LOST: factor,
    }
    terms[indices] = select_variant(faults, old_terms * factor, new_terms)
    totals: dict[Fault, float] = {
        _Probability.OLD_TERM_KEPT: terms.sum() + old_terms.sum(),
        _Probability.DENOMINATOR_SCALED: factor,
        _Probability.CLASS_2_OMITTED: terms[:2].sum(),
    }
    total = select_variant(faults, terms.sum(), totals)
    results: dict[Fault, float] = {
        _Probability.UNPARENTHESIZED: terms[1] / terms[0] + terms[1] + terms[2],
        _Probability.REMAINDER_HALVED: (1 - terms[0] / total) / 2,
        _Probability.CLASS_0_RETURNED: terms[0] / total,
        _Probability.CLASS_2_RETURNED: terms[2] / total,
    }
    return float(select_variant(faults, terms[1] / total, results))


NEW_PROBABILITY_MODEL = FaultModel(_Probability, _compute_new_probability)


class _Loss(Fault):
    NOT_SMOOTHED = "hw6_softmax.not_smoothed"
    LABELS_AS_COLUMN = "hw6_softmax.labels_not_one_hot"
    LABELS_AS_ROW = "hw6_softmax.labels_not_one_hot"
    ONLY_TO_OTHER_CLASSES = "hw6_softmax.only_to_rivals"
    EPS_OVER_OTHER_CLASSES = "hw6_softmax.targets_do_not_add_up"
    EPS_NOT_SUBTRACTED = "hw6_softmax.targets_do_not_add_up"
    EPS_NOT_DIVIDED = "hw6_softmax.targets_do_not_add_up"
    EPS_OVER_N = "hw6_softmax.targets_do_not_add_up"
    TRUE_CLASS_OVERWRITTEN = "hw6_softmax.targets_do_not_add_up"
    EPS_COMPLEMENT = "hw6_softmax.eps_complement"
    UNIFORM_TERM_OMITTED = "hw6_softmax.true_class_only"
    OTHER_CLASSES_OMITTED = "hw6_softmax.true_class_only"
    K_FROM_MAX = "hw6_softmax.classes_from_labels"
    K_FROM_UNIQUE = "hw6_softmax.classes_from_labels"
    ONE_HOT_FROM_MAX = "hw6_softmax.classes_from_labels"
    ONE_HOT_FROM_UNIQUE = "hw6_softmax.classes_from_labels"
    SCORES_AS_LOGS = "hw6_softmax.scores_as_logs"
    LOG_OMITTED = "hw6_softmax.no_log"
    SIGMOID = "hw6_softmax.sigmoid_of_each"
    HALF_SHIFTED = "hw6_softmax.half_shifted"
    COLUMN_AXIS = "hw6_softmax.wrong_axis"
    COLUMN_SUM = "hw6_softmax.wrong_axis"
    TABLE_SUM = "hw6_softmax.whole_table"
    NO_AXIS = "hw6_softmax.whole_table"
    NO_KEEPDIMS = "hw6_softmax.no_keepdims"
    NO_KEEPDIMS_IN_SUM = "hw6_softmax.no_keepdims"
    MINUS_OMITTED = "mistakes.wrong_sign"
    BASE_10 = "mistakes.base_10"
    BASE_2 = "mistakes.base_2"
    SUMMED = "hw6_softmax.sum_for_mean"
    MEAN_OF_TABLE = "hw6_softmax.mean_over_classes"
    OVER_K = "hw6_softmax.divided_by_classes"
    NOT_REDUCED = "hw6_softmax.not_reduced"
    NO_SHIFT = "hw6_softmax.no_shift"
    LOG_OF_UNSHIFTED_SOFTMAX = "hw6_softmax.no_shift"
    TABLE_MAX = "hw6_softmax.table_maximum"
    LOG_OF_SOFTMAX = "hw6_softmax.log_of_softmax"
    OFFSET_1E_9 = "hw6_softmax.probabilities_clipped"
    OFFSET_1E_12 = "hw6_softmax.probabilities_clipped"
    OFFSET_1E_15 = "hw6_softmax.probabilities_clipped"


# Each takes the one-hot matrix, `eps` and the class count.
_TARGETS: dict[Fault, Callable[[Any, float, int], Any]] = {
    _Loss.NOT_SMOOTHED: lambda Y, eps, K: Y,
    _Loss.ONLY_TO_OTHER_CLASSES: lambda Y, eps, K: np.where(Y, 1 - eps, np.divide(eps, K - 1)),
    _Loss.EPS_OVER_OTHER_CLASSES: lambda Y, eps, K: (1 - eps) * Y + np.divide(eps, K - 1),
    _Loss.EPS_NOT_SUBTRACTED: lambda Y, eps, K: Y + eps / K,
    _Loss.EPS_NOT_DIVIDED: lambda Y, eps, K: (1 - eps) * Y + eps,
    _Loss.EPS_OVER_N: lambda Y, eps, K: (1 - eps) * Y + eps / len(Y),
    _Loss.TRUE_CLASS_OVERWRITTEN: lambda Y, eps, K: np.where(Y, 1 - eps, eps / K),
    _Loss.EPS_COMPLEMENT: lambda Y, eps, K: eps * Y + (1 - eps) / K,
    _Loss.UNIFORM_TERM_OMITTED: lambda Y, eps, K: (1 - eps) * Y,
    _Loss.OTHER_CLASSES_OMITTED: lambda Y, eps, K: (1 - eps + eps / K) * Y,
}
_LOSS_MAXIMA: dict[Fault, dict[str, Any]] = {
    _Loss.TABLE_MAX: _ALL_AXES,
    _Loss.NO_AXIS: _ALL_AXES,
    _Loss.COLUMN_AXIS: _PER_COLUMN,
    _Loss.NO_KEEPDIMS: _PER_ROW_NO_KEEPDIMS,
}
_LOSS_SUMS: dict[Fault, dict[str, Any]] = {
    _Loss.COLUMN_AXIS: _PER_COLUMN,
    _Loss.COLUMN_SUM: _PER_COLUMN,
    _Loss.TABLE_SUM: _ALL_AXES,
    _Loss.NO_AXIS: _ALL_AXES,
    _Loss.NO_KEEPDIMS: _PER_ROW_NO_KEEPDIMS,
    _Loss.NO_KEEPDIMS_IN_SUM: _PER_ROW_NO_KEEPDIMS,
}
# The number added to the probabilities, for faults that compute them before the logarithm.
_LOG_OFFSETS: dict[Fault, float] = {
    _Loss.OFFSET_1E_9: 1e-9,
    _Loss.OFFSET_1E_12: 1e-12,
    _Loss.OFFSET_1E_15: 1e-15,
    _Loss.LOG_OF_SOFTMAX: 0,
    _Loss.LOG_OF_UNSHIFTED_SOFTMAX: 0,
}


def _compute_targets(faults: Faults, Z: FloatArray, y: Indices, eps: float) -> Any:
    K = Z.shape[1]
    if faults & {_Loss.K_FROM_MAX, _Loss.ONE_HOT_FROM_MAX}:
        K = int(y.max()) + 1
    elif faults & {_Loss.K_FROM_UNIQUE, _Loss.ONE_HOT_FROM_UNIQUE}:
        K = len(set(y))
    Y: Any
    if faults & {_Loss.LABELS_AS_COLUMN, _Loss.LABELS_AS_ROW}:
        Y = y if _Loss.LABELS_AS_ROW in faults else y[:, None]
    else:
        affects_one_hot = faults & {_Loss.ONE_HOT_FROM_MAX, _Loss.ONE_HOT_FROM_UNIQUE}
        Y = np.eye(K if affects_one_hot else Z.shape[1])[y]
    return select_variant(faults, lambda Y, eps, K: (1 - eps) * Y + eps / K, _TARGETS)(Y, eps, K)


def _compute_log_probabilities(faults: Faults, Z: FloatArray) -> Any:
    if _Loss.SCORES_AS_LOGS in faults:
        return Z
    if _Loss.SIGMOID in faults:
        return np.log(sigmoid(Z))
    shifted = Z
    if not faults & {_Loss.NO_SHIFT, _Loss.LOG_OF_UNSHIFTED_SOFTMAX}:
        shifted = Z - Z.max(**select_variant(faults, _PER_ROW, _LOSS_MAXIMA))
    totals = np.exp(shifted).sum(**select_variant(faults, _PER_ROW, _LOSS_SUMS))
    if _Loss.LOG_OMITTED in faults:
        return np.exp(shifted) / totals
    if (offset := select_variant(faults, None, _LOG_OFFSETS)) is not None:
        return np.log(np.exp(shifted) / totals + offset)
    return (Z if _Loss.HALF_SHIFTED in faults else shifted) - np.log(totals)


def _compute_smoothed_loss(faults: Faults, Z: FloatArray, y: Indices, eps: float) -> Any:
    n, K = Z.shape
    log_p = _compute_log_probabilities(faults, Z)
    losses = -(_compute_targets(faults, Z, y, eps) * log_p).sum(axis=1)
    losses /= math.log(select_variant(faults, math.e, {_Loss.BASE_10: 10, _Loss.BASE_2: 2}))
    if _Loss.MINUS_OMITTED in faults:
        losses = -losses
    if _Loss.NOT_REDUCED in faults:
        return losses
    divisors: dict[Fault, int] = {_Loss.SUMMED: 1, _Loss.MEAN_OF_TABLE: n * K, _Loss.OVER_K: K}
    return losses.sum() / select_variant(faults, n, divisors)


def _create_capped_loss(adjust_probabilities: np.ufunc) -> Callable[..., Any]:
    """Create a loss that takes an epsilon first, and uses `adjust_probabilities(p, epsilon)`."""

    def compute_loss(epsilon: float, Z: FloatArray, y: Indices, eps: float) -> Any:
        log_p = np.log(adjust_probabilities(softmax(Z), epsilon))
        return -np.sum(_compute_targets(frozenset(), Z, y, eps) * log_p) / len(y)

    return compute_loss


SMOOTHED_LOSS_MODEL = FaultModel(_Loss, _compute_smoothed_loss)
SMOOTHED_LOSS_MISTAKES = {
    "hw6_softmax.probabilities_clipped": bind_each_epsilon(
        _create_capped_loss(np.maximum), _create_capped_loss(np.add)
    )
}


class _Weight(Fault):
    SIGMOID = "hw6_softmax.sigmoid_of_each"
    SCORE_AS_PROBABILITY = "hw6_softmax.score_as_probability"
    EXP_OMITTED = "hw6_softmax.no_powers"
    NOT_DIVIDED = "hw6_softmax.not_divided"
    CLASS_0 = "hw6_softmax.winners_probability"
    CLASS_1 = "hw6_softmax.second_probability"
    LABEL_0 = "hw6_softmax.label_left_out"
    LABEL_2 = "hw6_softmax.number_as_label"
    LOSS_FOR_RESIDUAL = "hw6_softmax.loss_for_residual"
    SIGMOID_DERIVATIVE = "hw6_softmax.extra_derivative"
    STEP_ADDED = "hw6_softmax.climbs"
    COUNT_OMITTED = "hw6_softmax.count_left_out"
    OVER_COUNT = "hw6_softmax.divided_by_count"
    TIMES_WEIGHT = "hw6_softmax.weight_for_count"
    RATE_OMITTED = "hw6_softmax.rate_left_out"
    OVER_CLASS_COUNT = "hw6_softmax.step_over_classes"
    STEP_OVER_3 = "hw6_softmax.step_over_three"
    UNPARENTHESIZED = "hw6_softmax.residual_unparenthesized"
    DERIVATIVE_RETURNED = "hw6_softmax.gave_the_slope"
    STEP_RETURNED = "hw6_softmax.gave_the_step"


def _compute_new_weight(faults: Faults, given: Given) -> float:
    z = np.array(given.scores)
    # With `count` = 3 two faults give the same number, and STEP_OVER_3 stands for both.
    if given.count == len(z):
        faults -= {_Weight.COUNT_OMITTED, _Weight.OVER_CLASS_COUNT}
    else:
        faults -= {_Weight.STEP_OVER_3}
    probabilities: dict[Fault, Any] = {
        _Weight.SIGMOID: 1 / (1 + np.exp(-z)),
        _Weight.SCORE_AS_PROBABILITY: z,
        _Weight.EXP_OMITTED: z / z.sum(),
        _Weight.NOT_DIVIDED: np.exp(z),
    }
    class_index = select_variant(faults, 2, {_Weight.CLASS_0: 0, _Weight.CLASS_1: 1})
    p = select_variant(faults, np.exp(z) / np.exp(z).sum(), probabilities)[class_index]
    label = select_variant(faults, 1, {_Weight.LABEL_0: 0, _Weight.LABEL_2: 2})
    residual = -np.log(p) if _Weight.LOSS_FOR_RESIDUAL in faults else p - label
    if _Weight.SIGMOID_DERIVATIVE in faults:
        residual *= p * (1 - p)
    features: dict[Fault, float] = {
        _Weight.COUNT_OMITTED: 1,
        _Weight.OVER_COUNT: 1 / given.count,
        _Weight.TIMES_WEIGHT: given.w,
    }
    feature = select_variant(faults, given.count, features)
    derivative = p - label * feature if _Weight.UNPARENTHESIZED in faults else residual * feature
    if faults & {_Weight.OVER_CLASS_COUNT, _Weight.STEP_OVER_3}:
        derivative /= len(z)
    if _Weight.STEP_ADDED in faults:
        derivative = -derivative
    if _Weight.DERIVATIVE_RETURNED in faults:
        return float(derivative)
    step = -derivative * (1 if _Weight.RATE_OMITTED in faults else given.rate)
    return float(step if _Weight.STEP_RETURNED in faults else given.w + step)


NEW_WEIGHT_MODEL = FaultModel(_Weight, _compute_new_weight)


class _Table(Fault):
    REVERSED = "hw6_softmax.looks_backwards"
    SYMMETRIC = "hw6_softmax.both_directions"
    WRAPS_AROUND = "hw6_softmax.wraps_round"
    FIRST_PAIR_SKIPPED = "hw6_softmax.pair_missed"
    LAST_PAIR_SKIPPED = "hw6_softmax.pair_missed"
    STRIDE_2 = "hw6_softmax.pairs_do_not_overlap"
    REPEATS_LOST = "hw6_softmax.repeats_lost"
    ROWS_INDEXED = "hw6_softmax.all_alike"
    A_OMITTED = "hw6_softmax.a_ignored"
    A_IS_ONE = "hw6_softmax.a_ignored"
    A_TRUNCATED = "hw6_softmax.a_truncated"
    A_ONLY_IF_UNSEEN = "hw6_softmax.a_only_if_unseen"
    A_OMITTED_IN_NUMERATOR = "hw6_softmax.a_only_in_total"
    A_AFTER_DIVISION = "hw6_softmax.a_after_division"
    TOTAL_WITHOUT_A = "hw6_softmax.total_too_small"
    TOTAL_WITH_ONE_A = "hw6_softmax.total_too_small"
    TOTAL_WITH_K = "hw6_softmax.total_miscomputed"
    TOTAL_WITH_A_TWICE = "hw6_softmax.total_miscomputed"
    LAST_WORD_COUNTED = "hw6_softmax.last_word_counted"
    COLUMN_SUM = "hw6_softmax.wrong_axis"
    TABLE_SUM = "hw6_softmax.whole_table"
    TABLE_SUM_WITH_ROW_OF_A = "hw6_softmax.whole_table"
    NO_KEEPDIMS = "hw6_softmax.no_keepdims"
    SOFTMAX = "hw6_softmax.softmax_of_counts"
    NOT_DIVIDED = "hw6_softmax.not_divided"
    TRANSPOSED = "hw6_softmax.transposed"
    K_FROM_MAX = "hw6_softmax.vocabulary_from_text"
    K_FROM_UNIQUE = "hw6_softmax.vocabulary_from_text"


_TABLE_SUMS: dict[Fault, dict[str, Any]] = {
    _Table.COLUMN_SUM: _PER_COLUMN,
    _Table.TABLE_SUM: _ALL_AXES,
    _Table.TABLE_SUM_WITH_ROW_OF_A: _ALL_AXES,
    _Table.NO_KEEPDIMS: _PER_ROW_NO_KEEPDIMS,
}
_PAIR_SLICES: dict[Fault, slice] = {
    _Table.FIRST_PAIR_SKIPPED: slice(1, None),
    _Table.LAST_PAIR_SKIPPED: slice(-1),
    _Table.STRIDE_2: slice(None, None, 2),
}


def _count_pairs(faults: Faults, words: Indices, K: int) -> FloatArray:
    if _Table.WRAPS_AROUND in faults:
        words = np.append(words, words[0])
    pairs = np.array([words[:-1], words[1:]])[:, select_variant(faults, slice(None), _PAIR_SLICES)]
    counts = np.zeros((K, K))
    np.add.at(counts, pairs if _Table.ROWS_INDEXED in faults else tuple(pairs), 1)
    if _Table.REPEATS_LOST in faults:
        counts = np.minimum(counts, 1)
    if _Table.SYMMETRIC in faults:
        return counts + counts.T
    return counts.T if _Table.REVERSED in faults else counts


def _compute_pair_table(faults: Faults, words: Indices, K: int, a: float) -> Any:
    if faults & {_Table.K_FROM_MAX, _Table.K_FROM_UNIQUE}:
        K = int(words.max()) + 1 if _Table.K_FROM_MAX in faults else len(set(words))
    counts = _count_pairs(faults, words, K)
    pseudocounts: dict[Fault, float] = {
        _Table.A_OMITTED: 0,
        _Table.A_IS_ONE: 1,
        _Table.A_TRUNCATED: int(a),
    }
    a = select_variant(faults, a, pseudocounts)
    table = np.where(counts, counts, a) if _Table.A_ONLY_IF_UNSEEN in faults else counts + a
    if _Table.SOFTMAX in faults:
        table = np.exp(table)
    reduction = select_variant(faults, _PER_ROW, _TABLE_SUMS)
    if _Table.A_AFTER_DIVISION in faults:
        return counts / counts.sum(**reduction) + a
    added_totals: dict[Fault, float] = {
        _Table.TOTAL_WITHOUT_A: 0,
        _Table.TOTAL_WITH_ONE_A: a,
        _Table.TOTAL_WITH_K: K,
        _Table.TOTAL_WITH_A_TWICE: 2 * K * a,
        _Table.TABLE_SUM_WITH_ROW_OF_A: K * a,
    }
    if _Table.LAST_WORD_COUNTED in faults:
        totals = np.bincount(words, minlength=K)[:, None] + select_variant(
            faults, K * a, added_totals
        )
    elif (added_total := select_variant(faults, None, added_totals)) is not None:
        totals = counts.sum(**reduction) + added_total
    else:
        totals = table.sum(**reduction)
    if _Table.A_OMITTED_IN_NUMERATOR in faults:
        table = counts
    if _Table.NOT_DIVIDED not in faults:
        table = table / totals
    return table.T if _Table.TRANSPOSED in faults else table


PAIR_TABLE_MODEL = FaultModel(_Table, _compute_pair_table)


class _Perplexity(Fault):
    PADDING_IN_LOGS = "hw6_softmax.padding_in_logs"
    MASK_MULTIPLIED = "hw6_softmax.padding_in_logs"
    LAST_WORD_SKIPPED = "hw6_softmax.last_word_skipped"
    SUMMED = "hw6_softmax.no_mean"
    OVER_SENTENCES = "hw6_softmax.per_sentence"
    OVER_CELLS = "hw6_softmax.padding_in_count"
    OVER_COLUMNS = "hw6_softmax.over_longest_sentence"
    LOSSES_AVERAGED = "hw6_softmax.sentences_averaged"
    PERPLEXITIES_AVERAGED = "hw6_softmax.sentences_averaged"
    PERPLEXITIES_WEIGHTED = "hw6_softmax.perplexities_weighted"
    PERPLEXITIES_RETURNED = "hw6_softmax.perplexities_returned"
    MEAN_PROBABILITY = "hw6_softmax.arithmetic_mean"
    MEAN_RECIPROCAL = "hw6_softmax.arithmetic_mean"
    ENTROPY = "hw6_softmax.entropy_terms"
    MINUS_OMITTED = "hw6_softmax.no_minus"
    LOG_BASE_2 = "hw6_softmax.mixed_bases"
    LOG_BASE_10 = "hw6_softmax.mixed_bases"
    POWER_BASE_2 = "hw6_softmax.mixed_bases"
    POWER_BASE_10 = "hw6_softmax.mixed_bases"
    LOSS_RETURNED = "hw6_softmax.gave_the_loss"
    LOSS_IN_BITS_RETURNED = "hw6_softmax.gave_the_loss"
    ZEROS_DROPPED = "hw6_softmax.zeros_dropped"
    ZEROS_DROPPED_FROM_SUM = "hw6_softmax.zeros_dropped"
    PRODUCT = "hw6_softmax.product_underflows"
    SENTENCE_PRODUCTS = "hw6_softmax.product_underflows"
    OFFSET_1E_9 = "hw6_softmax.zero_hidden"
    OFFSET_1E_12 = "hw6_softmax.zero_hidden"
    OFFSET_1E_15 = "hw6_softmax.zero_hidden"


_PROBABILITY_OFFSETS: dict[Fault, float] = {
    _Perplexity.OFFSET_1E_9: 1e-9,
    _Perplexity.OFFSET_1E_12: 1e-12,
    _Perplexity.OFFSET_1E_15: 1e-15,
}
_LOG_BASES: dict[Fault, float] = {
    _Perplexity.LOG_BASE_2: 2,
    _Perplexity.LOSS_IN_BITS_RETURNED: 2,
    _Perplexity.LOG_BASE_10: 10,
}
_POWER_BASES: dict[Fault, float] = {_Perplexity.POWER_BASE_2: 2, _Perplexity.POWER_BASE_10: 10}


def _sum_sentence_losses(faults: Faults, P: FloatArray, lengths: Indices) -> tuple[Any, Any]:
    """Return each sentence's summed loss and its word count."""
    is_word = np.arange(P.shape[1]) < lengths[:, None] - (_Perplexity.LAST_WORD_SKIPPED in faults)
    if faults & {_Perplexity.ZEROS_DROPPED, _Perplexity.ZEROS_DROPPED_FROM_SUM}:
        is_word &= P > 0
    elif _Perplexity.PADDING_IN_LOGS in faults:
        is_word[:] = True
    if faults & {_Perplexity.ZEROS_DROPPED, _Perplexity.PADDING_IN_LOGS}:
        lengths = is_word.sum(axis=1)
    P = P + select_variant(faults, 0, _PROBABILITY_OFFSETS)
    p = np.where(is_word, P, 1)
    if _Perplexity.MASK_MULTIPLIED in faults:
        return -(is_word * np.log(P)).sum(axis=1), lengths
    if _Perplexity.SENTENCE_PRODUCTS in faults:
        return -np.log(p.prod(axis=1)), lengths
    if _Perplexity.PRODUCT in faults and p.prod() == 0:
        return np.full(len(P), np.inf), lengths
    if _Perplexity.MEAN_PROBABILITY in faults:
        return -np.log(P[is_word].mean()) * lengths, lengths
    if _Perplexity.MEAN_RECIPROCAL in faults:
        return np.log(np.mean(1 / P[is_word])) * lengths, lengths
    return -(np.log(p) * (p if _Perplexity.ENTROPY in faults else 1)).sum(axis=1), lengths


def _compute_perplexity(faults: Faults, P: FloatArray, lengths: Indices) -> Any:
    losses, lengths = _sum_sentence_losses(faults, P, lengths)
    losses = losses / math.log(select_variant(faults, math.e, _LOG_BASES))
    if _Perplexity.MINUS_OMITTED in faults:
        losses = -losses

    def exponentiate(loss: Any) -> Any:
        if faults & {_Perplexity.LOSS_RETURNED, _Perplexity.LOSS_IN_BITS_RETURNED}:
            return loss
        return select_variant(faults, math.e, _POWER_BASES) ** loss

    if _Perplexity.PERPLEXITIES_RETURNED in faults:
        return exponentiate(losses / lengths)
    if _Perplexity.PERPLEXITIES_AVERAGED in faults:
        return exponentiate(losses / lengths).mean()
    if _Perplexity.PERPLEXITIES_WEIGHTED in faults:
        return exponentiate(losses / lengths) @ lengths / lengths.sum()
    if _Perplexity.LOSSES_AVERAGED in faults:
        return exponentiate(np.mean(losses / lengths))
    divisors: dict[Fault, int] = {
        _Perplexity.SUMMED: 1,
        _Perplexity.OVER_SENTENCES: len(P),
        _Perplexity.OVER_CELLS: P.size,
        _Perplexity.OVER_COLUMNS: P.shape[1],
    }
    return exponentiate(losses.sum() / select_variant(faults, lengths.sum(), divisors))


def _create_capped_perplexity(adjust_probabilities: np.ufunc) -> Callable[..., Any]:
    """Create a perplexity of `adjust_probabilities(P, epsilon)` that takes `epsilon` first."""
    return lambda epsilon, P, lengths: _compute_perplexity(
        frozenset(), adjust_probabilities(P, epsilon), lengths
    )


TEXT_PERPLEXITY_MODEL = FaultModel(_Perplexity, _compute_perplexity)
TEXT_PERPLEXITY_MISTAKES = {
    "hw6_softmax.zero_hidden": bind_each_epsilon(
        _create_capped_perplexity(np.maximum), _create_capped_perplexity(np.add)
    )
}
