"""Homework 2: the solutions, step by step, with a switch for each known fault."""

import math
from typing import Any

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.homework.diagnosis.fault_steps import (
    ALL_ROWS,
    FIRST_ROW,
    LAST_ROW,
    WITHOUT_FIRST_ROW,
    WITHOUT_LAST_ROW,
    select_variant,
)
from course_utils.homework.diagnosis.faults import Fault, FaultModel, Faults
from course_utils.homework.diagnosis.mistake_factories import (
    bind_each_epsilon,
    compute_clipped_terms,
    compute_epsilon_terms,
)
from course_utils.homework.exercises.base import Given
from course_utils.homework.exercises.function import Function
from course_utils.maths.formulas import expected_loss

__all__ = [
    "CAPPED_SIGNED_LOSSES",
    "CLIPPED_SOFT_LOSSES",
    "MIN_LOSS_MODEL",
    "RISK_MODEL",
    "SIGMOID_MODEL",
    "SIGNED_LOSS_MODEL",
    "SOFT_LOSS_MODEL",
    "WEIGHTED_LOSS_MODEL",
]


def _compute_stable_sigmoid(z: Any) -> Any:
    exponential = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, exponential) / (1 + exponential)


class _SigmoidFault(Fault):
    NEGATED_SCORE = "hw2_cross_entropy.lost_minus"
    ABSOLUTE_SCORE = "hw2_cross_entropy.sign_dropped"
    NEGATED_ABSOLUTE_SCORE = "hw2_cross_entropy.sign_dropped"
    SCORE_CLIPPED_5 = "hw2_cross_entropy.scores_cut_short"
    SCORE_CLIPPED_10 = "hw2_cross_entropy.scores_cut_short"
    SCORE_CLIPPED_15 = "hw2_cross_entropy.scores_cut_short"
    NAIVE = "hw2_cross_entropy.sigmoid_overflows"
    NAIVE_COMPLEMENT = "hw2_cross_entropy.sigmoid_overflows"
    NAIVE_LOOP = "hw2_cross_entropy.sigmoid_overflows"
    NAIVE_QUOTIENT = "hw2_cross_entropy.infinity_over_infinity"
    BOTH_BRANCHES_EVALUATED = "hw2_cross_entropy.warns"
    BRANCHES_SWAPPED = "hw2_cross_entropy.forms_swapped"
    DENOMINATOR_OF_POSITIVE_FORM = "hw2_cross_entropy.forms_mixed"
    DENOMINATOR_OF_NEGATIVE_FORM = "hw2_cross_entropy.forms_mixed"
    TANH_ARGUMENT_NOT_HALVED = "hw2_cross_entropy.tanh_identity"
    TANH_NOT_RESCALED = "hw2_cross_entropy.tanh_identity"
    TANH_ONLY = "hw2_cross_entropy.tanh_identity"
    DENOMINATOR_PRECEDENCE = "hw2_cross_entropy.no_brackets"
    DENOMINATOR_SUBTRACTED = "hw2_cross_entropy.minus_in_denominator"
    MATH_EXP = "hw2_cross_entropy.math_exp"
    SCALAR_CONDITION = "hw2_cross_entropy.if_on_an_array"
    ITERATED = "hw2_cross_entropy.arrays_only"
    INDEXED = "hw2_cross_entropy.arrays_only"
    LENGTH_READ = "hw2_cross_entropy.arrays_only"
    SHAPE_READ = "hw2_cross_entropy.arrays_only"
    ASTYPE_CALLED = "hw2_cross_entropy.arrays_only"
    APPLIED_TWICE = "hw2_cross_entropy.applied_twice"
    INTEGER_RESULT = "hw2_cross_entropy.integer_result"


# Operations that raise the student's exception if `z` is a scalar, or if it is an array.
_TYPE_SPECIFIC_OPERATIONS: dict[Fault, Function] = {
    _SigmoidFault.MATH_EXP: lambda z: math.exp(0 * z),
    _SigmoidFault.SCALAR_CONDITION: lambda z: bool(z >= 0),
    _SigmoidFault.ITERATED: iter,
    _SigmoidFault.INDEXED: lambda z: z[:],
    _SigmoidFault.LENGTH_READ: len,
    _SigmoidFault.SHAPE_READ: lambda z: z.shape,
    _SigmoidFault.ASTYPE_CALLED: lambda z: z.astype(float),
}


def _compute_sigmoid_operands(faults: Faults, z: Any) -> tuple[Any, Any]:
    """Return `a` and `b` of `a / (1 + b)`. Only the selected form may overflow and warn."""
    switch = _SigmoidFault
    if switch.BOTH_BRANCHES_EVALUATED in faults:
        exponentials = np.where(z >= 0, np.exp(-z), np.exp(z))
        return np.where(z >= 0, 1, exponentials), exponentials
    if switch.NAIVE_COMPLEMENT in faults:
        np.exp(z)  # warns as `1 - 1 / (1 + exp(z))` does, whose value equals the stable form's
        return np.exp(np.minimum(z, 0)), np.exp(-np.abs(z))
    if faults & {switch.NAIVE, switch.MATH_EXP}:
        return 1, np.exp(-z)
    if switch.NAIVE_LOOP in faults:
        return 1, np.vectorize(math.exp)(-z)
    if switch.NAIVE_QUOTIENT in faults:
        return np.exp(z), np.exp(z)
    if switch.BRANCHES_SWAPPED in faults:
        return np.exp(np.maximum(z, 0)), np.exp(np.abs(z))
    exponent = select_variant(
        faults,
        -np.abs(z),
        {switch.DENOMINATOR_OF_POSITIVE_FORM: -z, switch.DENOMINATOR_OF_NEGATIVE_FORM: z},
    )
    return np.exp(np.minimum(z, 0)), np.exp(exponent)


def _compute_sigmoid(faults: Faults, z: Any) -> Any:
    switch, dtype = _SigmoidFault, np.asarray(z).dtype
    for fault, operation in _TYPE_SPECIFIC_OPERATIONS.items():
        if fault in faults:
            operation(z)
    z = select_variant(
        faults,
        z,
        {
            switch.NEGATED_SCORE: -z,
            switch.ABSOLUTE_SCORE: abs(z),
            switch.NEGATED_ABSOLUTE_SCORE: -abs(z),
        },
    )
    limits: dict[Fault, int] = {
        switch.SCORE_CLIPPED_5: 5,
        switch.SCORE_CLIPPED_10: 10,
        switch.SCORE_CLIPPED_15: 15,
    }
    if limit := select_variant(faults, 0, limits):
        z = np.clip(z, -limit, limit)
    numerator, exponential = _compute_sigmoid_operands(faults, z)
    if switch.DENOMINATOR_SUBTRACTED in faults:
        exponential = -exponential
    if switch.DENOMINATOR_PRECEDENCE in faults:
        p = numerator + exponential
    else:
        p = numerator / (1 + exponential)
    p = select_variant(
        faults,
        p,
        {
            switch.TANH_ARGUMENT_NOT_HALVED: (1 + np.tanh(z)) / 2,
            switch.TANH_NOT_RESCALED: 1 + np.tanh(z / 2),
            switch.TANH_ONLY: np.tanh(z),
        },
    )
    if switch.APPLIED_TWICE in faults:
        p = _compute_stable_sigmoid(p)
    return np.asarray(p).astype(dtype) if switch.INTEGER_RESULT in faults else p


class _RiskFault(Fault):
    LOGIT_OMITTED = "hw2_cross_entropy.logit_skipped"
    START_OMITTED = "hw2_cross_entropy.start_left_out"
    LOGARITHM_FOR_LOGIT = "hw2_cross_entropy.log_for_logit"
    ODDS_AS_SCORE = "hw2_cross_entropy.odds_as_score"
    SIGMOID_FOR_LOGIT = "hw2_cross_entropy.sigmoid_for_logit"
    ODDS_INVERTED = "hw2_cross_entropy.odds_inverted"
    BASE_10 = "hw2_cross_entropy.logit_in_base_10"
    BASE_2 = "mistakes.base_2"
    ONE_YEAR = "hw2_cross_entropy.one_year_only"
    FACTOR_TIMES_YEARS = "hw2_cross_entropy.factor_times_years"
    WEIGHT_OMITTED = "hw2_cross_entropy.weight_left_out"
    EXPONENTIAL_OMITTED = "hw2_cross_entropy.odds_factor"
    LINEAR_ODDS_FACTOR = "hw2_cross_entropy.odds_factor"
    COMPOUND_ODDS_FACTOR = "hw2_cross_entropy.odds_factor"
    INCREMENT_SUBTRACTED = "hw2_cross_entropy.made_younger"
    SCORE_MULTIPLIED = "hw2_cross_entropy.score_multiplied"
    ADDED_TO_ODDS = "hw2_cross_entropy.added_to_odds"
    FACTOR_ADDED_TO_ODDS = "hw2_cross_entropy.added_to_odds"
    PROBABILITY_MULTIPLIED = "hw2_cross_entropy.probability_multiplied"
    ADDED_TO_PROBABILITY = "hw2_cross_entropy.added_to_probability"
    PROPORTIONAL_GROWTH = "hw2_cross_entropy.grown_in_proportion"
    TANGENT = "hw2_cross_entropy.followed_the_tangent"
    ODDS_RETURNED = "hw2_cross_entropy.gave_the_odds"
    SCORE_RETURNED = "hw2_cross_entropy.gave_the_score"
    COMPLEMENT_RETURNED = "hw2_cross_entropy.gave_the_complement"
    DENOMINATOR_PRECEDENCE = "hw2_cross_entropy.no_brackets"
    ODDS_DENOMINATOR_PRECEDENCE = "hw2_cross_entropy.no_brackets"
    ODDS_DENOMINATOR_SUBTRACTED = "hw2_cross_entropy.minus_in_denominator"
    INCREASE_RETURNED = "hw2_cross_entropy.gave_the_increase"


def _compute_later_risk(faults: Faults, given: Given) -> float:
    switch, p = _RiskFault, given.p
    odds = (1 - p) / p if switch.ODDS_INVERTED in faults else p / (1 - p)
    log = select_variant(faults, math.log, {switch.BASE_10: math.log10, switch.BASE_2: math.log2})
    score = select_variant(
        faults,
        log(odds),
        {
            switch.LOGIT_OMITTED: p,
            switch.START_OMITTED: 0,
            switch.LOGARITHM_FOR_LOGIT: log(p),
            switch.ODDS_AS_SCORE: odds,
            switch.SIGMOID_FOR_LOGIT: 1 / (1 + math.exp(-p)),
        },
    )
    w = 1 if switch.WEIGHT_OMITTED in faults else given.w
    years = 1 if switch.ONE_YEAR in faults else given.years
    increment = select_variant(
        faults,
        w * years,
        {
            switch.FACTOR_TIMES_YEARS: w + math.log(years),
            switch.EXPONENTIAL_OMITTED: math.log(w * years),
            switch.LINEAR_ODDS_FACTOR: math.log1p(w * years),
            switch.COMPOUND_ODDS_FACTOR: years * math.log1p(w),
        },
    )
    if switch.INCREMENT_SUBTRACTED in faults:
        increment = -increment
    odds = select_variant(
        faults,
        np.exp(score + increment),
        {
            switch.SCORE_MULTIPLIED: np.exp(score * increment),
            switch.ADDED_TO_ODDS: np.exp(score) + increment,
            switch.FACTOR_ADDED_TO_ODDS: np.exp(score) + np.exp(increment),
        },
    )
    risk = select_variant(
        faults,
        odds / (1 + odds),
        {
            switch.PROBABILITY_MULTIPLIED: p * np.exp(increment),
            switch.ADDED_TO_PROBABILITY: p + increment,
            switch.PROPORTIONAL_GROWTH: p * (1 + increment),
            switch.TANGENT: p + increment * p * (1 - p),
            switch.ODDS_RETURNED: odds,
            switch.SCORE_RETURNED: np.log(odds),
            switch.COMPLEMENT_RETURNED: 1 / (1 + odds),
            switch.DENOMINATOR_PRECEDENCE: 1 + 1 / odds,
            switch.ODDS_DENOMINATOR_PRECEDENCE: 2 * odds,
            switch.ODDS_DENOMINATOR_SUBTRACTED: odds / (1 - odds),
        },
    )
    return float(risk - p if switch.INCREASE_RETURNED in faults else risk)


type _LossFault = _SoftLossFault | _WeightedLossFault | _SignedLossFault


def _select_rows(faults: Faults, switch: type[_LossFault]) -> slice:
    return select_variant(
        faults,
        ALL_ROWS,
        {
            switch.FIRST_ROW_ONLY: FIRST_ROW,
            switch.LAST_ROW_ONLY: LAST_ROW,
            switch.FIRST_ROW_SKIPPED: WITHOUT_FIRST_ROW,
            switch.LAST_ROW_SKIPPED: WITHOUT_LAST_ROW,
        },
    )


def _compute_loss_scale(faults: Faults, switch: type[_LossFault | _MinLossFault]) -> float:
    """Return the factor that a wrong sign and a wrong logarithm base apply to a loss."""
    base = select_variant(faults, math.e, {switch.BASE_10: 10, switch.BASE_2: 2})
    return (-1 if switch.NEGATED in faults else 1) / math.log(base)


def _average_losses(
    faults: Faults, switch: type[_SoftLossFault | _SignedLossFault], losses: FloatArray
) -> Any:
    scale = _compute_loss_scale(faults, switch)
    if switch.NOT_REDUCED in faults:
        return scale * losses
    if switch.DIVIDED_NOT_REDUCED in faults:
        return scale * losses / len(losses)
    exponent = select_variant(faults, 1, {switch.SUM: 0, switch.DIVIDED_TWICE: 2})
    return scale * losses[_select_rows(faults, switch)].sum() / len(losses) ** exponent


class _SoftLossFault(Fault):
    ARGUMENTS_SWAPPED = "hw2_cross_entropy.arguments_swapped"
    CLASSES_SWAPPED = "hw2_cross_entropy.classes_swapped"
    POSITIVE_IF_ONE = "hw2_cross_entropy.one_term_chosen"
    POSITIVE_IF_NONZERO = "hw2_cross_entropy.one_term_chosen"
    POSITIVE_ABOVE_HALF = "hw2_cross_entropy.one_term_chosen"
    POSITIVE_FROM_HALF = "hw2_cross_entropy.one_term_chosen"
    NEGATIVE_TERM_IF_ZERO = "hw2_cross_entropy.soft_term_dropped"
    POSITIVE_TERM_IF_ONE = "hw2_cross_entropy.soft_term_dropped"
    SOFT_LABELS_SKIPPED = "hw2_cross_entropy.soft_term_dropped"
    NEGATIVES_OMITTED = "hw2_cross_entropy.negatives_left_out"
    NEGATIVE_TERM_SUBTRACTED = "hw2_cross_entropy.minus_on_one_term"
    NEGATIVE_WEIGHT_Y = "hw2_cross_entropy.complement_left_out"
    COMPLEMENT_OMITTED = "hw2_cross_entropy.complement_left_out"
    COMPLEMENT_OF_LOGARITHM = "hw2_cross_entropy.one_minus_log"
    COMPLEMENT_PRECEDENCE = "hw2_cross_entropy.complement_without_brackets"
    LOGARITHM_OF_MIXTURE = "hw2_cross_entropy.mixed_before_the_log"
    UNGUARDED = "hw2_cross_entropy.zero_times_log_zero"
    POSITIVE_TERM_UNGUARDED = "hw2_cross_entropy.zero_times_log_zero"
    NEGATIVE_TERM_UNGUARDED = "hw2_cross_entropy.zero_times_log_zero"
    NANMEAN = "hw2_cross_entropy.perfect_examples_dropped"
    NAN_TO_NUM = "hw2_cross_entropy.infinity_replaced"
    LOGARITHM_TO_NUM = "hw2_cross_entropy.infinity_replaced"
    INFINITY_TO_ZERO = "hw2_cross_entropy.infinity_replaced"
    INFINITY_NEGATED = "hw2_cross_entropy.infinity_sign"
    BOUNDARY_IS_INFINITE = "hw2_cross_entropy.certainty_punished"
    EPSILON_1E9 = "hw2_cross_entropy.clipped"
    EPSILON_1E10 = "hw2_cross_entropy.clipped"
    EPSILON_1E12 = "hw2_cross_entropy.clipped"
    EPSILON_1E15 = "hw2_cross_entropy.clipped"
    CLIPPED_1E15 = "hw2_cross_entropy.clipped"  # differs, because 1 - (1 - 1e-15) is not 1e-15
    FIRST_ROW_ONLY = "hw2_cross_entropy.one_example_only"
    LAST_ROW_ONLY = "hw2_cross_entropy.one_example_only"
    FIRST_ROW_SKIPPED = "hw2_cross_entropy.row_skipped"
    LAST_ROW_SKIPPED = "hw2_cross_entropy.row_skipped"
    SUM = "hw2_cross_entropy.sum_for_mean"
    DIVIDED_TWICE = "hw2_cross_entropy.mean_divided_again"
    NOT_REDUCED = "hw2_cross_entropy.not_reduced"
    DIVIDED_NOT_REDUCED = "hw2_cross_entropy.not_reduced"
    NEGATED = "mistakes.wrong_sign"
    BASE_10 = "mistakes.base_10"
    BASE_2 = "mistakes.base_2"


def _compute_class_weights(faults: Faults, y: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Return the coefficients of `log p` and of `log(1 - p)`."""
    switch = _SoftLossFault
    binary_labels: dict[Fault, Any] = {
        switch.POSITIVE_IF_ONE: y == 1,
        switch.POSITIVE_IF_NONZERO: y > 0,
        switch.POSITIVE_ABOVE_HALF: y > 0.5,
        switch.POSITIVE_FROM_HALF: y >= 0.5,
    }
    y = 1.0 * select_variant(faults, y, binary_labels)
    positive_weights, negative_weights = y, 1 - y
    if faults & {switch.POSITIVE_TERM_IF_ONE, switch.SOFT_LABELS_SKIPPED}:
        positive_weights = y * (y == 1)
    if faults & {switch.NEGATIVE_TERM_IF_ZERO, switch.SOFT_LABELS_SKIPPED}:
        negative_weights = negative_weights * (y == 0)
    return positive_weights, select_variant(
        faults,
        negative_weights,
        {
            switch.NEGATIVES_OMITTED: 0 * y,
            switch.NEGATIVE_TERM_SUBTRACTED: -negative_weights,
            switch.NEGATIVE_WEIGHT_Y: y,
            switch.COMPLEMENT_PRECEDENCE: -y,
        },
    )


def _compute_soft_terms(faults: Faults, y: FloatArray, p: FloatArray) -> FloatArray:
    """Compute the log-likelihood of each example."""
    switch = _SoftLossFault
    if switch.CLIPPED_1E15 in faults:
        p = p.clip(1e-15, 1 - 1e-15)
    epsilon = select_variant(
        faults,
        0.0,
        {
            switch.EPSILON_1E9: 1e-9,
            switch.EPSILON_1E10: 1e-10,
            switch.EPSILON_1E12: 1e-12,
            switch.EPSILON_1E15: 1e-15,
        },
    )
    if switch.LOGARITHM_OF_MIXTURE in faults:
        return np.asarray(np.log(y * p + (1 - y) * (1 - p) + epsilon))
    log_p = np.log(p + epsilon)
    log_complement = select_variant(
        faults,
        np.log(1 - p + epsilon),
        {switch.COMPLEMENT_OMITTED: log_p, switch.COMPLEMENT_OF_LOGARITHM: 1 - log_p},
    )
    logarithms = np.array([log_p, log_complement])
    if switch.LOGARITHM_TO_NUM in faults:
        logarithms = np.nan_to_num(logarithms)
    if switch.INFINITY_TO_ZERO in faults:
        logarithms[np.isinf(logarithms)] = 0
    weights = np.array(_compute_class_weights(faults, y))
    is_guarded = [
        [faults.isdisjoint({switch.UNGUARDED, switch.NANMEAN, fault})]
        for fault in (switch.POSITIVE_TERM_UNGUARDED, switch.NEGATIVE_TERM_UNGUARDED)
    ]
    terms = np.where((weights == 0) & is_guarded, 0, weights * logarithms).sum(axis=0)
    return np.asarray(terms + (switch.COMPLEMENT_PRECEDENCE in faults))


def _compute_soft_loss(faults: Faults, y: FloatArray, p: FloatArray) -> Any:
    switch = _SoftLossFault
    if switch.ARGUMENTS_SWAPPED in faults:
        y, p = p, y
    losses = -_compute_soft_terms(faults, y, 1 - p if switch.CLASSES_SWAPPED in faults else p)
    if switch.NANMEAN in faults:
        losses = losses[~np.isnan(losses)]
    if switch.NAN_TO_NUM in faults:
        losses = np.nan_to_num(losses)
    if switch.INFINITY_NEGATED in faults:
        losses[np.isinf(losses)] = -np.inf
    if switch.BOUNDARY_IS_INFINITE in faults and np.any((p == 0) | (p == 1)):
        return np.inf
    return _average_losses(faults, switch, losses)


class _MinLossFault(Fault):
    GROUPS_POOLED = "hw2_cross_entropy.gave_the_baseline"
    JOINT_PROPORTIONS = "hw2_cross_entropy.share_of_all_clients"
    NEGATIVES_OMITTED = "hw2_cross_entropy.negatives_left_out"
    POSITIVES_OMITTED = "hw2_cross_entropy.positives_left_out"
    NEGATIVE_TERM_SUBTRACTED = "hw2_cross_entropy.minus_on_one_term"
    N_NEGATIVES = "hw2_cross_entropy.n_for_negatives"
    COMPLEMENT_OMITTED = "hw2_cross_entropy.complement_left_out"
    COMPLEMENT_PRECEDENCE = "hw2_cross_entropy.complement_without_brackets"
    CLASSES_SWAPPED = "hw2_cross_entropy.classes_swapped"
    PROPORTION_RETURNED = "hw2_cross_entropy.gave_the_share"
    ERROR_RATE_RETURNED = "hw2_cross_entropy.gave_the_error_rate"
    FIRST_GROUP_ONLY = "hw2_cross_entropy.first_group_only"
    SECOND_GROUP_ONLY = "hw2_cross_entropy.second_group_only"
    GROUPS_AVERAGED = "hw2_cross_entropy.groups_counted_equally"
    GROUPS_ADDED = "hw2_cross_entropy.entropies_added"
    SIZES_OMITTED = "hw2_cross_entropy.group_sizes_left_out"
    SIZES_SWAPPED = "hw2_cross_entropy.wrong_group_sizes"
    WEIGHTED_BY_DEFAULTS = "hw2_cross_entropy.wrong_group_sizes"
    SUM = "hw2_cross_entropy.sum_for_mean"
    DIVIDED_BY_GROUP_COUNT = "hw2_cross_entropy.wrong_client_count"
    DIVIDED_BY_FIRST_SIZE = "hw2_cross_entropy.wrong_client_count"
    DIVIDED_BY_DEFAULT_COUNT = "hw2_cross_entropy.wrong_client_count"
    DENOMINATOR_PRECEDENCE = "hw2_cross_entropy.no_brackets"
    NUMERATOR_PRECEDENCE = "hw2_cross_entropy.numerator_without_brackets"
    GAIN_RETURNED = "hw2_cross_entropy.gave_the_gain"
    NEGATED = "mistakes.wrong_sign"
    BASE_10 = "mistakes.base_10"
    BASE_2 = "mistakes.base_2"


def _compute_group_losses(faults: Faults, k: FloatArray, n: FloatArray) -> FloatArray:
    """Compute the mean loss of the best constant prediction in each group."""
    switch, q = _MinLossFault, k / n
    p = select_variant(
        faults,
        q,
        {
            switch.GROUPS_POOLED: np.full(2, k.sum() / n.sum()),
            switch.JOINT_PROPORTIONS: k / n.sum(),
        },
    )
    if switch.CLASSES_SWAPPED in faults:
        p = 1 - p
    log_complement = np.log(p if switch.COMPLEMENT_OMITTED in faults else 1 - p)
    negative_terms = select_variant(
        faults,
        (1 - q) * log_complement,
        {
            switch.NEGATIVES_OMITTED: 0 * q,
            switch.NEGATIVE_TERM_SUBTRACTED: (q - 1) * log_complement,
            switch.N_NEGATIVES: log_complement,
            switch.COMPLEMENT_PRECEDENCE: 1 - q * log_complement,
        },
    )
    losses = -negative_terms - (0 if switch.POSITIVES_OMITTED in faults else q * np.log(p))
    return select_variant(
        faults,
        losses * _compute_loss_scale(faults, switch),
        {switch.PROPORTION_RETURNED: q, switch.ERROR_RATE_RETURNED: np.array([q[0], 1 - q[1]])},
    )


def _compute_min_loss(faults: Faults, given: Given) -> float:
    switch = _MinLossFault
    k, n = np.array([given.k_a, given.k_b]), np.array([given.n_a, given.n_b])
    weights, divisor = select_variant(
        faults,
        (n, n.sum()),
        {
            switch.FIRST_GROUP_ONLY: (n * [1, 0], n[0]),
            switch.SECOND_GROUP_ONLY: (n * [0, 1], n[1]),
            switch.GROUPS_AVERAGED: (np.ones(2), 2),
            switch.GROUPS_ADDED: (np.ones(2), 1),
            switch.SIZES_OMITTED: (np.ones(2), n.sum()),
            switch.SIZES_SWAPPED: (n[::-1], n.sum()),
            switch.WEIGHTED_BY_DEFAULTS: (k, k.sum()),
        },
    )
    divisor = select_variant(
        faults,
        divisor,
        {
            switch.SUM: 1,
            switch.DIVIDED_BY_GROUP_COUNT: 2,
            switch.DIVIDED_BY_FIRST_SIZE: n[0],
            switch.DIVIDED_BY_DEFAULT_COUNT: k.sum(),
        },
    )
    totals = weights * _compute_group_losses(faults, k, n)
    loss = select_variant(
        faults,
        totals.sum() / divisor,
        {
            switch.DENOMINATOR_PRECEDENCE: totals.sum() / n[0] + n[1],
            switch.NUMERATOR_PRECEDENCE: totals[0] + totals[1] / divisor,
        },
    )
    if switch.GAIN_RETURNED in faults:
        pooled_rate = k.sum() / n.sum()
        loss = expected_loss(pooled_rate, pooled_rate) * _compute_loss_scale(faults, switch) - loss
    return float(loss)


class _WeightedLossFault(Fault):
    COLUMN_CREATED = "hw2_cross_entropy.made_a_column"
    COLUMN_REQUIRED = "hw2_cross_entropy.columns_only"
    # A column `p` is not flattened. The result depends on how the losses are then summed.
    BROADCAST_SUM = "hw2_cross_entropy.broadcast"
    BROADCAST_MEAN = "hw2_cross_entropy.broadcast"
    BROADCAST_BUILTIN_SUM = "hw2_cross_entropy.broadcast"
    BROADCAST_LEFT_PRODUCT = "hw2_cross_entropy.broadcast"
    BROADCAST_RIGHT_PRODUCT = "hw2_cross_entropy.broadcast"
    BROADCAST_AVERAGE = "hw2_cross_entropy.broadcast"
    BROADCAST_BY_CLASS = "hw2_cross_entropy.broadcast"
    ARGUMENTS_SWAPPED = "hw2_cross_entropy.arguments_swapped"
    CLASSES_SWAPPED = "hw2_cross_entropy.classes_swapped"
    NEGATIVES_OMITTED = "hw2_cross_entropy.negatives_left_out"
    NEGATIVE_TERM_SUBTRACTED = "hw2_cross_entropy.minus_on_one_term"
    COMPLEMENT_OMITTED = "hw2_cross_entropy.complement_left_out"
    COMPLEMENT_OF_LOGARITHM = "hw2_cross_entropy.one_minus_log"
    CLIPPED_1E6 = "hw2_cross_entropy.epsilon_added"
    CLIPPED_1E7 = "hw2_cross_entropy.epsilon_added"
    CLIPPED_1E8 = "hw2_cross_entropy.epsilon_added"
    EPSILON_1E8 = "hw2_cross_entropy.epsilon_added"
    EPSILON_1E9 = "hw2_cross_entropy.epsilon_added"
    EPSILON_1E10 = "hw2_cross_entropy.epsilon_added"
    EPSILON_1E12 = "hw2_cross_entropy.epsilon_added"
    WEIGHTS_IGNORED = "hw2_cross_entropy.weights_ignored"
    WEIGHTS_TRUNCATED = "hw2_cross_entropy.weights_truncated"
    NUMERATOR_UNWEIGHTED = "hw2_cross_entropy.weights_only_below"
    NEGATIVES_UNWEIGHTED = "hw2_cross_entropy.weight_on_one_term"
    WEIGHTS_INSIDE_LOGARITHM = "hw2_cross_entropy.weight_inside_the_log"
    WEIGHTS_CANCELLED = "hw2_cross_entropy.weights_cancel"
    FIRST_ROW_ONLY = "hw2_cross_entropy.one_example_only"
    LAST_ROW_ONLY = "hw2_cross_entropy.one_example_only"
    FIRST_ROW_SKIPPED = "hw2_cross_entropy.row_skipped"
    LAST_ROW_SKIPPED = "hw2_cross_entropy.row_skipped"
    DIVIDED_BY_ROW_COUNT = "hw2_cross_entropy.divided_by_n"
    NOT_DIVIDED = "hw2_cross_entropy.not_divided"
    DIVIDED_TWICE = "hw2_cross_entropy.divided_twice"
    NOT_REDUCED = "hw2_cross_entropy.not_reduced"
    DIVIDED_NOT_REDUCED = "hw2_cross_entropy.not_reduced"
    NEGATED = "mistakes.wrong_sign"
    BASE_10 = "mistakes.base_10"
    BASE_2 = "mistakes.base_2"


def _sum_by_class(losses: FloatArray, c: FloatArray, y: FloatArray) -> Any:
    return sum(np.sum(c[y == label] * losses[np.ix_(y == label, y == label)]) for label in (0, 1))


# Weighted sums of an n × n array `losses`, as functions of (losses, c, y).
_BROADCAST_SUMS: dict[Fault, Function] = {
    _WeightedLossFault.BROADCAST_SUM: lambda losses, c, y: np.sum(c * losses),
    _WeightedLossFault.BROADCAST_MEAN: lambda losses, c, y: np.mean(c * losses) * len(y),
    _WeightedLossFault.BROADCAST_BUILTIN_SUM: lambda losses, c, y: sum(c * losses),
    _WeightedLossFault.BROADCAST_LEFT_PRODUCT: lambda losses, c, y: c @ losses,
    _WeightedLossFault.BROADCAST_RIGHT_PRODUCT: lambda losses, c, y: losses @ c,
    _WeightedLossFault.BROADCAST_AVERAGE: lambda losses, c, y: np.average(losses, weights=c),
    _WeightedLossFault.BROADCAST_BY_CLASS: _sum_by_class,
}


def _compute_unweighted_losses(faults: Faults, y: FloatArray, p: FloatArray, c: FloatArray) -> Any:
    switch = _WeightedLossFault
    if switch.ARGUMENTS_SWAPPED in faults:
        y, p = p, y
    if switch.CLASSES_SWAPPED in faults:
        p = 1 - p
    bound = select_variant(
        faults, 0.0, {switch.CLIPPED_1E6: 1e-6, switch.CLIPPED_1E7: 1e-7, switch.CLIPPED_1E8: 1e-8}
    )
    if bound:
        p = p.clip(bound, 1 - bound)
    epsilon = select_variant(
        faults,
        0.0,
        {
            switch.EPSILON_1E8: 1e-8,
            switch.EPSILON_1E9: 1e-9,
            switch.EPSILON_1E10: 1e-10,
            switch.EPSILON_1E12: 1e-12,
        },
    )
    log_p, log_complement = np.log(p + epsilon), np.log(1 - p + epsilon)
    negative_terms = select_variant(
        faults,
        log_complement,
        {
            switch.NEGATIVES_OMITTED: 0 * p,
            switch.NEGATIVE_TERM_SUBTRACTED: -log_complement,
            switch.COMPLEMENT_OMITTED: log_p,
            switch.COMPLEMENT_OF_LOGARITHM: 1 - log_p,
            switch.NEGATIVES_UNWEIGHTED: log_complement / c,
        },
    )
    losses = -y * log_p - (1 - y) * negative_terms
    return (losses - np.log(c)) / c if switch.WEIGHTS_INSIDE_LOGARITHM in faults else losses


def _compute_weighted_loss(faults: Faults, y: FloatArray, p: FloatArray, c: FloatArray) -> Any:
    switch = _WeightedLossFault
    sum_broadcast = select_variant(faults, None, _BROADCAST_SUMS) if p.ndim == 2 else None
    if switch.COLUMN_REQUIRED in faults:
        p = p[:, 0]
    if switch.COLUMN_CREATED in faults:
        p = p.reshape(-1, 1)
    elif not sum_broadcast:
        p = p.ravel()
    c = select_variant(
        faults, c, {switch.WEIGHTS_IGNORED: np.ones(len(c)), switch.WEIGHTS_TRUNCATED: np.floor(c)}
    )
    losses = _compute_loss_scale(faults, switch) * _compute_unweighted_losses(faults, y, p, c)
    weights = (
        np.ones(len(c)) if faults & {switch.NUMERATOR_UNWEIGHTED, switch.WEIGHTS_CANCELLED} else c
    )
    divisor = select_variant(
        faults,
        c.sum(),
        {
            switch.NOT_REDUCED: 1,
            switch.NOT_DIVIDED: 1,
            switch.WEIGHTS_CANCELLED: 1,
            switch.DIVIDED_BY_ROW_COUNT: len(y),
            switch.DIVIDED_TWICE: len(y) * c.sum(),
        },
    )
    if faults & {switch.NOT_REDUCED, switch.DIVIDED_NOT_REDUCED}:
        return weights * losses / divisor
    if sum_broadcast:
        return sum_broadcast(losses, weights, y) / divisor
    return (weights * losses)[_select_rows(faults, switch)].sum() / divisor


class _SignedLossFault(Fault):
    MARGIN_NEGATED = "hw2_cross_entropy.margin_reversed"
    ALL_POSITIVE = "hw2_cross_entropy.labels_ignored"
    ALL_NEGATIVE = "hw2_cross_entropy.labels_ignored"
    SIGN_AS_LABEL = "hw2_cross_entropy.sign_as_label"
    LABEL_DOUBLED = "hw2_cross_entropy.label_not_halved"
    NEGATIVES_OMITTED = "hw2_cross_entropy.negatives_left_out"
    SIGMOID_TWICE = "hw2_cross_entropy.probability_as_score"
    MARGINS_SUMMED = "hw2_cross_entropy.summed_before_the_loss"
    MARGINS_SUMMED_AND_DIVIDED = "hw2_cross_entropy.summed_before_the_loss"
    SCORE_IN_BOTH_TERMS = "hw2_cross_entropy.score_as_probability"
    SCORE_IN_SELECTED_TERM = "hw2_cross_entropy.score_as_probability"
    PROBABILITY_IN_BOTH_TERMS = "hw2_cross_entropy.through_probabilities"
    PROBABILITY_IN_SELECTED_TERM = "hw2_cross_entropy.through_probabilities"
    MARGIN_OVERFLOW = "hw2_cross_entropy.loss_overflows"
    SCORE_OVERFLOW = "hw2_cross_entropy.loss_overflows"
    MATH_OVERFLOW = "hw2_cross_entropy.loss_overflows"
    HINGE_TERM_ONLY = "hw2_cross_entropy.only_the_large_part"
    HINGE_TERM_OMITTED = "hw2_cross_entropy.only_the_small_part"
    ABSOLUTE_VALUE_OMITTED = "hw2_cross_entropy.large_part_twice"
    LOGADDEXP_OF_ONE = "hw2_cross_entropy.logaddexp_of_one"
    ONE_OMITTED = "hw2_cross_entropy.one_left_out"
    LOGARITHM_OMITTED = "hw2_cross_entropy.log_left_out"
    EPSILON_1E12 = "hw2_cross_entropy.loss_capped"
    EPSILON_1E15 = "hw2_cross_entropy.loss_capped"
    CLIPPED_1E15 = "hw2_cross_entropy.loss_capped"
    SCORE_CLIPPED_500 = "hw2_cross_entropy.loss_capped"
    SCORE_CLIPPED_700 = "hw2_cross_entropy.loss_capped"
    FIRST_ROW_ONLY = "hw2_cross_entropy.one_example_only"
    LAST_ROW_ONLY = "hw2_cross_entropy.one_example_only"
    FIRST_ROW_SKIPPED = "hw2_cross_entropy.row_skipped"
    LAST_ROW_SKIPPED = "hw2_cross_entropy.row_skipped"
    SUM = "hw2_cross_entropy.sum_for_mean"
    DIVIDED_TWICE = "hw2_cross_entropy.mean_divided_again"
    NOT_REDUCED = "hw2_cross_entropy.not_reduced"
    DIVIDED_NOT_REDUCED = "hw2_cross_entropy.not_reduced"
    NEGATED = "mistakes.wrong_sign"
    BASE_10 = "mistakes.base_10"
    BASE_2 = "mistakes.base_2"


def _compute_selected_losses(y: FloatArray, p: FloatArray) -> Any:
    return -np.log(np.where(y == 1, p, 1 - p))


# The loss of each example, as functions of the 0/1 label `y`, the score `z` and the margin `s z`.
_LOSS_FORMULAS: dict[Fault, Function] = {
    _SignedLossFault.SCORE_IN_BOTH_TERMS: lambda y, z, margin: expected_loss(y, z),
    _SignedLossFault.SCORE_IN_SELECTED_TERM: lambda y, z, margin: _compute_selected_losses(y, z),
    _SignedLossFault.PROBABILITY_IN_BOTH_TERMS: lambda y, z, margin: expected_loss(
        y, _compute_stable_sigmoid(z)
    ),
    _SignedLossFault.PROBABILITY_IN_SELECTED_TERM: lambda y, z, margin: _compute_selected_losses(
        y, _compute_stable_sigmoid(z)
    ),
    _SignedLossFault.MARGIN_OVERFLOW: lambda y, z, margin: np.log1p(np.exp(-margin)),
    _SignedLossFault.SCORE_OVERFLOW: lambda y, z, margin: np.log1p(np.exp(z)) - y * z,
    _SignedLossFault.MATH_OVERFLOW: lambda y, z, margin: np.log1p(list(map(math.exp, -margin))),
    _SignedLossFault.HINGE_TERM_ONLY: lambda y, z, margin: np.maximum(0, -margin),
    _SignedLossFault.HINGE_TERM_OMITTED: lambda y, z, margin: np.logaddexp(0, -np.abs(margin)),
    _SignedLossFault.ABSOLUTE_VALUE_OMITTED: lambda y, z, margin: (
        np.maximum(0, -margin) + np.log1p(np.exp(-margin))
    ),
    _SignedLossFault.LOGADDEXP_OF_ONE: lambda y, z, margin: np.logaddexp(1, -margin),
    _SignedLossFault.ONE_OMITTED: lambda y, z, margin: -margin,
    _SignedLossFault.LOGARITHM_OMITTED: lambda y, z, margin: 1 + np.exp(-margin),
    _SignedLossFault.EPSILON_1E12: lambda y, z, margin: _compute_epsilon_losses(1e-12, margin),
    _SignedLossFault.EPSILON_1E15: lambda y, z, margin: _compute_epsilon_losses(1e-15, margin),
    _SignedLossFault.CLIPPED_1E15: lambda y, z, margin: (
        -compute_clipped_terms(1e-15, y, 1, _compute_stable_sigmoid(z))
    ),
}


def _compute_epsilon_losses(epsilon: float, margin: FloatArray) -> Any:
    return -np.log(_compute_stable_sigmoid(margin) + epsilon)


def _compute_signed_loss(faults: Faults, s: FloatArray, z: FloatArray) -> Any:
    switch = _SignedLossFault
    s = select_variant(faults, s, {switch.ALL_POSITIVE: abs(s), switch.ALL_NEGATIVE: -abs(s)})
    if switch.MARGIN_NEGATED in faults:
        z = -z
    if switch.SIGMOID_TWICE in faults:
        z = _compute_stable_sigmoid(z)
    limits: dict[Fault, int] = {switch.SCORE_CLIPPED_500: 500, switch.SCORE_CLIPPED_700: 700}
    if limit := select_variant(faults, 0, limits):
        z = z.clip(-limit, limit)
    y = select_variant(faults, (s + 1) / 2, {switch.SIGN_AS_LABEL: s, switch.LABEL_DOUBLED: s + 1})
    margin = s * z
    if faults & {switch.MARGINS_SUMMED, switch.MARGINS_SUMMED_AND_DIVIDED}:
        margin = np.full(len(s), s @ z)
    if compute_losses := select_variant(faults, None, _LOSS_FORMULAS):
        losses = compute_losses(y, z, margin)
    else:
        losses = np.logaddexp(0, -margin) + ((s + 1) / 2 - y) * z
    if switch.NEGATIVES_OMITTED in faults:
        losses = np.where(s == 1, losses, 0)
    if switch.MARGINS_SUMMED_AND_DIVIDED in faults:
        losses = losses / len(s)
    return _average_losses(faults, switch, losses)


def _create_score_clipping_mistake(limit: float) -> Function:
    return lambda s, z: np.logaddexp(0, -s * z.clip(-limit, limit)).mean()


# Only the most common constants are switches, because the number of fault pairs is quadratic.
CLIPPED_SOFT_LOSSES = bind_each_epsilon(
    lambda epsilon, y, p: -compute_clipped_terms(epsilon, y, 1, p).mean(),
    lambda epsilon, y, p: -compute_epsilon_terms(epsilon, y, 1, p).mean(),
)
CAPPED_SIGNED_LOSSES = [
    *bind_each_epsilon(
        lambda epsilon, s, z: (
            -compute_clipped_terms(epsilon, (s + 1) / 2, 1, _compute_stable_sigmoid(z)).mean()
        ),
        lambda epsilon, s, z: _compute_epsilon_losses(epsilon, s * z).mean(),
        lambda epsilon, s, z: -np.log(np.maximum(_compute_stable_sigmoid(s * z), epsilon)).mean(),
    ),
    *map(_create_score_clipping_mistake, [20, 30, 50, 100, 709]),
]

SIGMOID_MODEL = FaultModel(_SigmoidFault, _compute_sigmoid)
RISK_MODEL = FaultModel(_RiskFault, _compute_later_risk)
SOFT_LOSS_MODEL = FaultModel(_SoftLossFault, _compute_soft_loss)
MIN_LOSS_MODEL = FaultModel(_MinLossFault, _compute_min_loss)
WEIGHTED_LOSS_MODEL = FaultModel(_WeightedLossFault, _compute_weighted_loss)
SIGNED_LOSS_MODEL = FaultModel(_SignedLossFault, _compute_signed_loss)
