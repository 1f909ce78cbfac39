"""Fault models of homework 5: each solution, step by step, with a switch for each known fault.

Faults of the same step exclude each other: the first one that is tested takes effect.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils._utils.typing import FloatArray
from course_utils.homework.diagnosis.fault_steps import select_variant
from course_utils.homework.diagnosis.faults import Fault, FaultModel, Faults
from course_utils.homework.diagnosis.mistake_factories import (
    bind_each_epsilon,
    compute_clipped_terms,
    compute_epsilon_terms,
)
from course_utils.homework.exercises.base import Given
from course_utils.maths.logistic import sigmoid


class _Loss(Fault):
    INTERCEPT_DROPPED = "hw5_regularization.intercept_dropped"
    SIGMOID_TWICE = "hw5_regularization.sigmoid_twice"
    LABELS_INVERTED = "hw5_regularization.labels_inverted"
    POSITIVES_ONLY = "hw5_regularization.positives_only"
    SQUARED_ERROR = "hw5_regularization.squared_error"
    BASE_10 = "hw5_regularization.log_base"
    BASE_2 = "hw5_regularization.log_base"
    MEAN_LOG_LIKELIHOOD = "hw5_regularization.log_likelihood_for_loss"
    LOSSES_SUMMED = "hw5_regularization.summed_losses"
    LOSSES_NOT_REDUCED = "hw5_regularization.losses_not_reduced"
    LOSS_OMITTED = "hw5_regularization.penalty_only"
    INTERCEPT_PENALIZED = "hw5_regularization.intercept_penalised"
    FIRST_WEIGHT_EXEMPT = "hw5_regularization.first_weight_exempt"
    NORM_NOT_SQUARED = "hw5_regularization.norm_not_squared"
    SQUARE_OF_SUM = "hw5_regularization.square_of_sum"
    WEIGHTS_NOT_SQUARED = "hw5_regularization.weights_not_squared"
    L1 = "hw5_regularization.absolute_values"
    HALF_L1 = "hw5_regularization.absolute_values"
    MEAN_OF_SQUARES = "hw5_regularization.mean_of_squares"
    SQUARES_NOT_SUMMED = "hw5_regularization.squares_not_summed"
    HALF_OMITTED = "hw5_regularization.half_left_out"
    STRENGTH_OMITTED = "hw5_regularization.strength_omitted"
    PENALTY_OVER_N = "hw5_regularization.penalty_over_n"
    PENALTY_SUBTRACTED = "hw5_regularization.penalty_subtracted"
    NO_PENALTY = "hw5_regularization.no_penalty"
    STRENGTH_INVERTED = "hw5_regularization.l2_used_as_c"
    STRENGTH_FROM_C = "hw5_regularization.l2_used_as_c"
    STRENGTH_ON_LOSS = "hw5_regularization.l2_used_as_c"


_PENALTY_TERMS: dict[Fault, Callable[[Any], Any]] = {
    _Loss.NORM_NOT_SQUARED: np.linalg.norm,
    _Loss.SQUARE_OF_SUM: lambda w: w.sum() ** 2,
    _Loss.WEIGHTS_NOT_SQUARED: np.sum,
    _Loss.L1: lambda w: 2 * np.abs(w).sum(),
    _Loss.HALF_L1: lambda w: np.abs(w).sum(),
    _Loss.MEAN_OF_SQUARES: lambda w: np.mean(w**2),
    _Loss.SQUARES_NOT_SUMMED: np.square,
}
_LOG_BASES: dict[Fault, float] = {_Loss.BASE_10: 10, _Loss.BASE_2: 2}


def _compute_data_loss(faults: Faults, y: FloatArray, z: FloatArray) -> Any:
    z = sigmoid(z) if _Loss.SIGMOID_TWICE in faults else z
    y = 1 - y if _Loss.LABELS_INVERTED in faults else y
    if _Loss.SQUARED_ERROR in faults:
        losses = (sigmoid(z) - y) ** 2
    else:
        losses = (np.logaddexp(0, z) - y * z) / np.log(select_variant(faults, np.e, _LOG_BASES))
    if _Loss.POSITIVES_ONLY in faults:
        losses = y * losses
    if _Loss.MEAN_LOG_LIKELIHOOD in faults:
        losses = -losses
    if _Loss.LOSSES_NOT_REDUCED in faults:
        return losses
    return losses.sum() / (1 if _Loss.LOSSES_SUMMED in faults else len(y))


def _compute_penalized_loss(
    faults: Faults, X: FloatArray, y: FloatArray, w: FloatArray, b: float, l2: float
) -> Any:
    J = _compute_data_loss(faults, y, X @ w + (0 if _Loss.INTERCEPT_DROPPED in faults else b))
    if _Loss.INTERCEPT_PENALIZED in faults:
        w = np.append(b, w)
    elif _Loss.FIRST_WEIGHT_EXEMPT in faults:
        w = w[1:]
    penalty = select_variant(faults, lambda w: w @ w, _PENALTY_TERMS)(w)
    penalty = penalty / (1 if _Loss.HALF_OMITTED in faults else 2)
    if _Loss.PENALTY_OVER_N in faults:
        penalty = penalty / len(y)
    if _Loss.PENALTY_SUBTRACTED in faults:
        penalty = -penalty
    if _Loss.STRENGTH_ON_LOSS in faults:
        return l2 * len(y) * J + penalty
    strengths: dict[Fault, float] = {
        _Loss.NO_PENALTY: 0,
        _Loss.STRENGTH_OMITTED: 1,
        _Loss.STRENGTH_INVERTED: 1 / l2,
        _Loss.STRENGTH_FROM_C: 1 / (l2 * len(y)),
    }
    return (0 if _Loss.LOSS_OMITTED in faults else J) + select_variant(
        faults, l2, strengths
    ) * penalty


def _create_capped_loss(compute_terms: Callable[..., FloatArray]) -> Callable[..., Any]:
    """Create a loss that takes an epsilon first, and gets its terms from `compute_terms`."""
    return lambda epsilon, X, y, w, b, l2: (
        l2 / 2 * (w @ w) - compute_terms(epsilon, y, 1, sigmoid(X @ w + b)).mean()
    )


PENALISED_LOSS_MODEL = FaultModel(_Loss, _compute_penalized_loss)
PENALISED_LOSS_MISTAKES = {
    "hw5_regularization.loss_capped": bind_each_epsilon(
        _create_capped_loss(compute_clipped_terms), _create_capped_loss(compute_epsilon_terms)
    )
}


class _Separation(Fault):
    QUASI_MISSED = "hw5_regularization.quasi_missed"
    BOOLEAN_COMPLETE = "hw5_regularization.quasi_missed"
    QUASI_AS_COMPLETE = "hw5_regularization.kinds_not_told_apart"
    COMPLETE_AS_QUASI = "hw5_regularization.kinds_not_told_apart"
    CODES_SWAPPED = "hw5_regularization.kinds_swapped"
    ONLY_ASCENDING = "hw5_regularization.one_direction"
    ONLY_DESCENDING = "hw5_regularization.one_direction"
    QUASI_ONLY_ASCENDING = "hw5_regularization.touching_one_way"
    QUASI_ONLY_DESCENDING = "hw5_regularization.touching_one_way"
    COMPLETE_ONLY_ASCENDING = "hw5_regularization.complete_one_way"
    COMPLETE_ONLY_DESCENDING = "hw5_regularization.complete_one_way"
    BOTH_MUST_VARY = "hw5_regularization.both_must_vary"
    BOTH_MUST_VARY_FOR_QUASI = "hw5_regularization.both_must_vary"
    UNSORTED = "hw5_regularization.as_if_sorted"
    NEGATIVES_UNSORTED = "hw5_regularization.as_if_sorted"
    POSITIVES_UNSORTED = "hw5_regularization.as_if_sorted"
    ANY_SHARED_VALUE = "hw5_regularization.any_shared_value"
    NO_SHARED_VALUE = "hw5_regularization.disjoint_values"
    BOUNDARY_AT_ZERO = "hw5_regularization.boundary_at_zero"
    LABEL_CHANGES = "hw5_regularization.ties_by_order"
    ROUNDED_TO_INTEGERS = "hw5_regularization.values_rounded"
    ROUNDED = "hw5_regularization.values_rounded"
    CONSTANT_NOT_HANDLED = "hw5_regularization.constant_feature"
    CONSTANT_AS_QUASI = "hw5_regularization.constant_feature"


# The results for no, quasi-complete and complete separation.
_RETURN_CODES: dict[Fault, tuple[int, int, int]] = {
    _Separation.QUASI_MISSED: (0, 0, 2),
    _Separation.BOOLEAN_COMPLETE: (0, 0, 1),
    _Separation.QUASI_AS_COMPLETE: (0, 2, 2),
    _Separation.COMPLETE_AS_QUASI: (0, 1, 1),
    _Separation.CODES_SWAPPED: (0, 2, 1),
}
_NO_QUASI_TEST = {
    _Separation.QUASI_MISSED,
    _Separation.BOOLEAN_COMPLETE,
    _Separation.ANY_SHARED_VALUE,
}


def _compute_gaps(faults: Faults, x: FloatArray, y: FloatArray) -> list[float]:
    """Compute the gap between the classes with the positives above, then below, the negatives."""
    if _Separation.BOUNDARY_AT_ZERO in faults:
        margins = x * (2 * y - 1)
        return [margins.min(), -margins.max()]
    negatives, positives = x[y == 0], x[y == 1]
    if not faults & {_Separation.UNSORTED, _Separation.NEGATIVES_UNSORTED}:
        negatives = np.sort(negatives)
    if not faults & {_Separation.UNSORTED, _Separation.POSITIVES_UNSORTED}:
        positives = np.sort(positives)
    return [positives[0] - negatives[-1], negatives[0] - positives[-1]]


def _classify_gaps(faults: Faults, x: FloatArray, y: FloatArray) -> int:
    """Return 0, 1 or 2, with no special case for a constant `x`."""
    if _Separation.LABEL_CHANGES in faults:
        return 2 if np.count_nonzero(np.diff(y[np.argsort(x, kind="stable")])) == 1 else 0
    if faults & _NO_QUASI_TEST:  # then these equal ONLY_ASCENDING and ONLY_DESCENDING
        faults -= {_Separation.COMPLETE_ONLY_ASCENDING, _Separation.COMPLETE_ONLY_DESCENDING}
    gaps = _compute_gaps(faults, x, y)

    def select_gaps(ascending_fault: Fault, descending_fault: Fault) -> list[float]:
        if faults & {_Separation.ONLY_ASCENDING, ascending_fault}:
            return gaps[:1]
        return gaps[1:] if faults & {_Separation.ONLY_DESCENDING, descending_fault} else gaps

    negatives, positives = set(x[y == 0]), set(x[y == 1])
    has_constant_class = min(len(negatives), len(positives)) == 1
    if has_constant_class and _Separation.BOTH_MUST_VARY in faults:
        return 0
    if _Separation.NO_SHARED_VALUE in faults and not negatives & positives:
        return 2
    if (
        max(select_gaps(_Separation.COMPLETE_ONLY_ASCENDING, _Separation.COMPLETE_ONLY_DESCENDING))
        > 0
    ):
        return 2
    if has_constant_class and _Separation.BOTH_MUST_VARY_FOR_QUASI in faults:
        return 0
    if _Separation.ANY_SHARED_VALUE in faults:
        return int(bool(negatives & positives))
    return int(
        0 in select_gaps(_Separation.QUASI_ONLY_ASCENDING, _Separation.QUASI_ONLY_DESCENDING)
    )


def _detect_separation(faults: Faults, x: FloatArray, y: FloatArray) -> int:
    if faults & {_Separation.ROUNDED, _Separation.ROUNDED_TO_INTEGERS}:
        x = x.round(2 if _Separation.ROUNDED in faults else 0)
    if x.min() == x.max() and _Separation.CONSTANT_NOT_HANDLED not in faults:
        return int(_Separation.CONSTANT_AS_QUASI in faults)
    return select_variant(faults, (0, 1, 2), _RETURN_CODES)[_classify_gaps(faults, x, y)]


SEPARATION_MODEL = FaultModel(_Separation, _detect_separation)


class _Strength(Fault):
    C_FOR_LAMBDA = "hw5_regularization.c_for_lambda"
    C_IN_NUMERATOR = "hw5_regularization.c_in_numerator"
    N_IN_NUMERATOR = "hw5_regularization.n_in_numerator"
    N_OMITTED = "hw5_regularization.n_left_out"
    RECIPROCAL_OMITTED = "hw5_regularization.reciprocal_missed"
    HALVED = "hw5_regularization.half_counted_twice"
    DOUBLED = "hw5_regularization.half_dropped"
    UNITS_IGNORED = "hw5_regularization.units_ignored"
    TIMES_K = "hw5_regularization.units_not_squared"
    TIMES_ROOT_OF_K = "hw5_regularization.units_root"
    OVER_K = "hw5_regularization.scaled_like_a_weight"
    OVER_K_SQUARED = "hw5_regularization.units_inverted"


def _compute_strength(faults: Faults, given: Given) -> float:
    n, C, k = given.n, given.C, given.k
    strengths: dict[Fault, float] = {
        _Strength.C_FOR_LAMBDA: C,
        _Strength.C_IN_NUMERATOR: C / n,
        _Strength.N_IN_NUMERATOR: n / C,
        _Strength.N_OMITTED: 1 / C,
        _Strength.RECIPROCAL_OMITTED: n * C,
    }
    exponents: dict[Fault, float] = {
        _Strength.UNITS_IGNORED: 0,
        _Strength.TIMES_K: 1,
        _Strength.TIMES_ROOT_OF_K: 0.5,
        _Strength.OVER_K: -1,
        _Strength.OVER_K_SQUARED: -2,
    }
    factor = select_variant(faults, 1.0, {_Strength.HALVED: 0.5, _Strength.DOUBLED: 2.0})
    strength = factor * select_variant(faults, 1 / (n * C), strengths)
    return float(strength * k ** select_variant(faults, 2, exponents))


SAME_STRENGTH_MODEL = FaultModel(_Strength, _compute_strength)


class _Newton(Fault):
    SIGMOID_OMITTED = "hw5_regularization.sigmoid_omitted"
    RESIDUAL_NEGATED = "hw5_regularization.residual_negated"
    HESSIAN_UNWEIGHTED = "hw5_regularization.hessian_weights"
    HESSIAN_WEIGHTED_BY_P = "hw5_regularization.hessian_weights"
    HESSIAN_WEIGHTED_BY_RESIDUAL = "hw5_regularization.hessian_weights"
    HESSIAN_WEIGHTED_TWICE = "hw5_regularization.hessian_weights"
    GRADIENT_SUMMED = "hw5_regularization.sum_against_mean"
    HESSIAN_SUMMED = "hw5_regularization.sum_against_mean"
    PENALIZED_HESSIAN_SUMMED = "hw5_regularization.sum_against_mean"
    INTERCEPT_PENALIZED = "hw5_regularization.intercept_penalised"
    INTERCEPT_IN_GRADIENT = "hw5_regularization.intercept_penalised"
    INTERCEPT_IN_HESSIAN = "hw5_regularization.intercept_in_hessian"
    INTERCEPT_LAST = "hw5_regularization.intercept_last"
    NO_PENALTY = "hw5_regularization.no_penalty"
    PENALTY_DOUBLED = "hw5_regularization.gradient_doubled"
    GRADIENT_PENALTY_DOUBLED = "hw5_regularization.gradient_doubled"
    PENALTY_HALVED = "hw5_regularization.gradient_halved"
    GRADIENT_PENALTY_HALVED = "hw5_regularization.gradient_halved"
    HESSIAN_PENALTY_DOUBLED = "hw5_regularization.curvature_factor"
    HESSIAN_PENALTY_HALVED = "hw5_regularization.curvature_factor"
    HESSIAN_UNPENALIZED = "hw5_regularization.hessian_unpenalised"
    GRADIENT_UNPENALIZED = "hw5_regularization.gradient_unpenalised"
    PENALTY_SUBTRACTED = "hw5_regularization.penalty_subtracted"
    GRADIENT_PENALTY_SUBTRACTED = "hw5_regularization.penalty_subtracted"
    PENALTY_OVER_N = "hw5_regularization.penalty_over_n"
    THETA_OMITTED = "hw5_regularization.theta_omitted"
    SCALAR_BROADCAST = "hw5_regularization.off_the_diagonal"
    VECTOR_BROADCAST = "hw5_regularization.off_the_diagonal"
    BLOCK_BROADCAST = "hw5_regularization.off_the_diagonal"
    OVER_DIAGONAL = "hw5_regularization.divided_elementwise"
    OVER_ELEMENTS = "hw5_regularization.divided_elementwise"
    RECIPROCAL_FOR_INVERSE = "hw5_regularization.divided_elementwise"
    HESSIAN_NOT_INVERTED = "hw5_regularization.hessian_multiplied"
    HESSIAN_UNUSED = "hw5_regularization.gradient_step"
    STEP_ADDED = "hw5_regularization.uphill"
    STEP_RETURNED = "hw5_regularization.step_returned"
    NEGATED_STEP_RETURNED = "hw5_regularization.step_returned"


# Factors on the penalty's gradient and on its Hessian.
_PENALTY_FACTORS: dict[Fault, tuple[float, float]] = {
    _Newton.NO_PENALTY: (0, 0),
    _Newton.PENALTY_DOUBLED: (2, 2),
    _Newton.GRADIENT_PENALTY_DOUBLED: (2, 1),
    _Newton.PENALTY_HALVED: (0.5, 0.5),
    _Newton.GRADIENT_PENALTY_HALVED: (0.5, 1),
    _Newton.HESSIAN_PENALTY_DOUBLED: (1, 2),
    _Newton.HESSIAN_PENALTY_HALVED: (1, 0.5),
    _Newton.HESSIAN_UNPENALIZED: (1, 0),
    _Newton.GRADIENT_UNPENALIZED: (0, 1),
    _Newton.PENALTY_SUBTRACTED: (-1, -1),
    _Newton.GRADIENT_PENALTY_SUBTRACTED: (-1, 1),
}
_HESSIAN_WEIGHTS: dict[Fault, Callable[[Any, Any], Any]] = {
    _Newton.HESSIAN_UNWEIGHTED: lambda p, y: 1,
    _Newton.HESSIAN_WEIGHTED_BY_P: lambda p, y: p,
    _Newton.HESSIAN_WEIGHTED_BY_RESIDUAL: lambda p, y: p - y,
    _Newton.HESSIAN_WEIGHTED_TWICE: lambda p, y: (p * (1 - p)) ** 2,
}
_SOLVERS: dict[Fault, Callable[[Any, Any], Any]] = {
    _Newton.OVER_DIAGONAL: lambda H, gradient: gradient / np.diag(H),
    _Newton.OVER_ELEMENTS: lambda H, gradient: gradient / H,
    _Newton.RECIPROCAL_FOR_INVERSE: lambda H, gradient: 1 / H @ gradient,
    _Newton.HESSIAN_NOT_INVERTED: np.matmul,
    _Newton.HESSIAN_UNUSED: lambda H, gradient: gradient,
}


def _differentiate_penalty(faults: Faults, theta: FloatArray) -> tuple[Any, Any]:
    """Compute the gradient and the Hessian of the penalty for `l2` = 1."""
    gradient_mask, hessian_mask = masks = np.ones((2, len(theta)))
    if _Newton.INTERCEPT_PENALIZED not in faults:
        masks[:, -1 if _Newton.INTERCEPT_LAST in faults else 0] = 0
    if _Newton.INTERCEPT_IN_GRADIENT in faults:
        gradient_mask[:] = 1
    if faults & {_Newton.INTERCEPT_IN_HESSIAN, _Newton.SCALAR_BROADCAST}:
        hessian_mask[:] = 1
    gradient = gradient_mask if _Newton.THETA_OMITTED in faults else gradient_mask * theta
    hessian: FloatArray
    if faults & {_Newton.SCALAR_BROADCAST, _Newton.VECTOR_BROADCAST}:
        hessian = hessian_mask
    elif _Newton.BLOCK_BROADCAST in faults:
        hessian = np.outer(hessian_mask, hessian_mask)
    else:
        hessian = np.diag(hessian_mask)
    for fault in faults & _PENALTY_FACTORS.keys():
        gradient_factor, hessian_factor = _PENALTY_FACTORS[fault]
        gradient, hessian = gradient_factor * gradient, hessian_factor * hessian
    return gradient, hessian


def _compute_newton_step(
    faults: Faults, A: FloatArray, y: FloatArray, theta: FloatArray, l2: float
) -> Any:
    n = len(y)
    if _Newton.GRADIENT_SUMMED in faults:  # two sums give the step of PENALTY_OVER_N
        faults -= {_Newton.HESSIAN_SUMMED, _Newton.PENALIZED_HESSIAN_SUMMED}
    if faults & {_Newton.NO_PENALTY, _Newton.GRADIENT_UNPENALIZED}:
        # These then equal STEP_ADDED and INTERCEPT_IN_HESSIAN.
        faults -= {_Newton.RESIDUAL_NEGATED, _Newton.INTERCEPT_PENALIZED}
    p = A @ theta if _Newton.SIGMOID_OMITTED in faults else 1 / (1 + np.exp(-A @ theta))
    gradient = A.T @ (y - p if _Newton.RESIDUAL_NEGATED in faults else p - y)
    H = (A.T * select_variant(faults, lambda p, y: p * (1 - p), _HESSIAN_WEIGHTS)(p, y)) @ A
    penalty_gradient, penalty_hessian = _differentiate_penalty(faults, theta)
    l2 = l2 / n if _Newton.PENALTY_OVER_N in faults else l2
    gradient = gradient / (1 if _Newton.GRADIENT_SUMMED in faults else n) + l2 * penalty_gradient
    H = H / (1 if _Newton.HESSIAN_SUMMED in faults else n) + l2 * penalty_hessian
    if _Newton.PENALIZED_HESSIAN_SUMMED in faults:
        H = n * H
    step = -select_variant(faults, np.linalg.solve, _SOLVERS)(H, gradient)
    if faults & {_Newton.STEP_ADDED, _Newton.NEGATED_STEP_RETURNED}:
        step = -step
    return step if faults & {_Newton.STEP_RETURNED, _Newton.NEGATED_STEP_RETURNED} else theta + step


NEWTON_STEP_MODEL = FaultModel(_Newton, _compute_newton_step)


class _StandardError(Fault):
    PILOT_SIZE = "hw5_regularization.pilot_size"
    SIZES_ADDED = "hw5_regularization.sizes_added"
    N_OMITTED = "hw5_regularization.hessian_of_the_mean"
    HESSIAN_AS_SUM = "hw5_regularization.hessian_as_a_sum"
    DIAGONAL_INVERTED = "hw5_regularization.diagonal_inverted"
    HESSIAN_AS_COVARIANCE = "hw5_regularization.hessian_as_covariance"
    NOT_INVERTED = "hw5_regularization.not_inverted"
    DETERMINANT_OMITTED = "hw5_regularization.determinant_miscomputed"
    DETERMINANT_ADDED = "hw5_regularization.determinant_miscomputed"
    INTERCEPT = "hw5_regularization.error_of_the_intercept"
    TIMES_N = "hw5_regularization.variance_times_n"
    N_OUTSIDE_ROOT = "hw5_regularization.n_outside_the_root"
    RATIO_OUTSIDE_ROOT = "hw5_regularization.shrunk_like_a_variance"
    ROOT_OMITTED = "hw5_regularization.variance_for_error"
    MARGIN = "hw5_regularization.margin_for_error"


def _compute_standard_error(faults: Faults, given: Given) -> float:
    (other_entry, off_diagonal), (_, entry) = given.H
    if _StandardError.INTERCEPT in faults:
        entry, other_entry = other_entry, entry
    variances: dict[Fault, float] = {
        _StandardError.NOT_INVERTED: entry,
        _StandardError.DIAGONAL_INVERTED: 1 / entry,
        _StandardError.HESSIAN_AS_COVARIANCE: entry,
        _StandardError.DETERMINANT_OMITTED: other_entry,
        _StandardError.DETERMINANT_ADDED: other_entry / (entry * other_entry + off_diagonal**2),
    }
    variance = select_variant(
        faults, other_entry / (entry * other_entry - off_diagonal**2), variances
    )
    sizes: dict[Fault, float] = {
        _StandardError.PILOT_SIZE: given.pilot,
        _StandardError.SIZES_ADDED: given.pilot + given.planned,
        _StandardError.N_OMITTED: 1,
        _StandardError.HESSIAN_AS_SUM: given.planned / given.pilot,
    }
    n = select_variant(faults, given.planned, sizes)
    if faults & {_StandardError.TIMES_N, _StandardError.NOT_INVERTED}:
        variance *= n
    elif _StandardError.N_OUTSIDE_ROOT in faults and _StandardError.ROOT_OMITTED not in faults:
        variance /= n**2
    elif _StandardError.RATIO_OUTSIDE_ROOT in faults:
        variance *= given.pilot / given.planned**2
    else:
        variance /= n
    error = variance if _StandardError.ROOT_OMITTED in faults else variance**0.5
    return float(1.96 * error if _StandardError.MARGIN in faults else error)


PLANNED_ERROR_MODEL = FaultModel(_StandardError, _compute_standard_error)


class _Interval(Fault):
    ROWS_SWAPPED = "hw5_regularization.ratio_inverted"
    ROWS_ADDED = "hw5_regularization.rows_not_subtracted"
    SECOND_IGNORED = "hw5_regularization.rows_not_subtracted"
    ABSOLUTE_DIFFERENCE = "hw5_regularization.absolute_difference"
    PROBABILITY_RATIO = "hw5_regularization.probability_ratio"
    DIAGONAL_ONLY = "hw5_regularization.covariances_ignored"
    ABSOLUTE_ERRORS_ADDED = "hw5_regularization.covariances_ignored"
    SIGNED_ERRORS_ADDED = "hw5_regularization.covariances_ignored"
    SCORE_VARIANCES_ADDED = "hw5_regularization.scores_taken_apart"
    SCORE_VARIANCES_SUBTRACTED = "hw5_regularization.scores_taken_apart"
    SCORE_ERRORS_ADDED = "hw5_regularization.scores_taken_apart"
    SCORE_ERRORS_SUBTRACTED = "hw5_regularization.scores_taken_apart"
    FIRST_VARIANCE = "hw5_regularization.variance_of_one_score"
    COVARIANCE_INVERTED = "hw5_regularization.covariance_inverted"
    ROOT_OMITTED = "hw5_regularization.variance_for_error"
    QUANTILE_OMITTED = "hw5_regularization.one_error_wide"
    QUANTILE_2 = "hw5_regularization.two_for_the_quantile"
    QUANTILE_90_PERCENT = "hw5_regularization.ninety_percent"
    LEVEL_FOR_QUANTILE = "hw5_regularization.quantile_miscomputed"
    QUANTILE_HALVED = "hw5_regularization.quantile_miscomputed"
    QUANTILE_UNDER_ROOT = "hw5_regularization.quantile_miscomputed"
    MARGIN_ON_RATIO = "hw5_regularization.symmetric_in_ratio"
    DELTA_METHOD = "hw5_regularization.symmetric_in_ratio"
    EXP_OF_ERROR = "hw5_regularization.symmetric_in_ratio"
    EXP_OF_MARGIN = "hw5_regularization.symmetric_in_ratio"
    EXP_OMITTED = "hw5_regularization.left_on_the_log_scale"
    SIGMOID_FOR_EXP = "hw5_regularization.sigmoid_for_exp"
    ENDPOINTS_SWAPPED = "hw5_regularization.ends_swapped"


_QUANTILES: dict[Fault, float] = {
    _Interval.QUANTILE_OMITTED: 1,
    _Interval.QUANTILE_2: 2,
    _Interval.QUANTILE_90_PERCENT: 1.645,
    _Interval.LEVEL_FOR_QUANTILE: 0.95,
    _Interval.QUANTILE_HALVED: 0.98,
    _Interval.QUANTILE_UNDER_ROOT: 1.4,
}
# Each takes the log of the odds ratio, the signed quantiles and the standard error.
_ENDPOINTS: dict[Fault, Callable[[Any, Any, Any], Any]] = {
    _Interval.MARGIN_ON_RATIO: lambda z, q, se: np.exp(z) + q * se,
    _Interval.DELTA_METHOD: lambda z, q, se: np.exp(z) * (1 + q * se),
    _Interval.EXP_OF_ERROR: lambda z, q, se: np.exp(z) + q * np.exp(se),
    _Interval.EXP_OF_MARGIN: lambda z, q, se: np.exp(z) + np.sign(q) * np.exp(np.abs(q) * se),
    _Interval.EXP_OMITTED: lambda z, q, se: z + q * se,
    _Interval.SIGMOID_FOR_EXP: lambda z, q, se: sigmoid(z + q * se),
}


def _compute_log_ratio_error(
    faults: Faults, V: FloatArray, d: FloatArray, first: FloatArray, second: FloatArray
) -> Any:
    V = np.linalg.inv(V) if _Interval.COVARIANCE_INVERTED in faults else V
    first_variance, second_variance = first @ V @ first, second @ V @ second
    variances: dict[Fault, Any] = {
        _Interval.DIAGONAL_ONLY: d**2 @ V.diagonal(),
        _Interval.SCORE_VARIANCES_ADDED: first_variance + second_variance,
        _Interval.SCORE_VARIANCES_SUBTRACTED: first_variance - second_variance,
        _Interval.FIRST_VARIANCE: first_variance,
    }
    exponent = 1 if _Interval.ROOT_OMITTED in faults else 0.5
    errors: dict[Fault, Any] = {
        _Interval.ABSOLUTE_ERRORS_ADDED: np.abs(d) @ V.diagonal() ** exponent,
        _Interval.SIGNED_ERRORS_ADDED: d @ V.diagonal() ** exponent,
        _Interval.SCORE_ERRORS_ADDED: first_variance**exponent + second_variance**exponent,
        _Interval.SCORE_ERRORS_SUBTRACTED: first_variance**exponent - second_variance**exponent,
    }
    return select_variant(faults, select_variant(faults, d @ V @ d, variances) ** exponent, errors)


def _compute_interval(
    faults: Faults, theta: FloatArray, V: FloatArray, first: FloatArray, second: FloatArray
) -> tuple[float, float]:
    if _Interval.ROWS_SWAPPED in faults:
        first, second = second, first
    d = (
        first
        + select_variant(faults, -1, {_Interval.ROWS_ADDED: 1, _Interval.SECOND_IGNORED: 0})
        * second
    )
    if _Interval.ABSOLUTE_DIFFERENCE in faults:
        d = np.abs(d)
    z = d @ theta
    if _Interval.PROBABILITY_RATIO in faults:
        z = np.log(sigmoid(first @ theta) / sigmoid(second @ theta))
    se = _compute_log_ratio_error(faults, V, d, first, second)
    quantiles = np.array([-1, 1]) * select_variant(faults, 1.96, _QUANTILES)
    compute_endpoints = select_variant(faults, lambda z, q, se: np.exp(z + q * se), _ENDPOINTS)
    low, high = compute_endpoints(z, quantiles, se)
    return (high, low) if _Interval.ENDPOINTS_SWAPPED in faults else (low, high)


ODDS_RATIO_INTERVAL_MODEL = FaultModel(_Interval, _compute_interval)
