"""Homework 3: the solutions, step by step, with a switch for each known fault."""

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
from course_utils.homework.exercises.base import Given
from course_utils.homework.exercises.function import Function

__all__ = [
    "CONTRACTION_MODEL",
    "EPOCH_MODEL",
    "GRADIENT_MODEL",
    "HOURS_MODEL",
    "MOMENTUM_MODEL",
    "PREDICT_MODEL",
]


def _compute_sigmoid(z: Any) -> Any:
    """Compute the sigmoid without validation, so that `nan` propagates."""
    return 1 / (1 + np.exp(-z))


def _select_intercept(
    faults: Faults, switch: type[_PredictFault | _GradientFault], b: float, feature_count: int
) -> float:
    """Return the term that is added to `X @ w`."""
    return b * select_variant(
        faults,
        1,
        {
            switch.INTERCEPT_OMITTED: 0,
            switch.INTERCEPT_OUTSIDE: 0,
            switch.INTERCEPT_TWICE: 2,
            switch.INTERCEPT_PER_FEATURE: feature_count,
            switch.INTERCEPT_SUBTRACTED: -1,
        },
    )


class _PredictFault(Fault):
    MATMUL_REVERSED = "hw3_gradient_descent.product_reversed"
    DOT_REVERSED = "hw3_gradient_descent.product_reversed"
    TRANSPOSED = "hw3_gradient_descent.product_reversed"
    ELEMENTWISE = "hw3_gradient_descent.elementwise_score"
    SUMMED_OVER_ALL_AXES = "hw3_gradient_descent.one_score_for_all"
    SUMMED_OVER_ROWS = "hw3_gradient_descent.summed_over_rows"
    AVERAGED_OVER_FEATURES = "hw3_gradient_descent.features_averaged"
    INTERCEPT_OMITTED = "hw3_gradient_descent.intercept_left_out"
    INTERCEPT_OUTSIDE = "hw3_gradient_descent.intercept_outside"
    INTERCEPT_TWICE = "hw3_gradient_descent.intercept_doubled"
    INTERCEPT_PER_FEATURE = "hw3_gradient_descent.intercept_doubled"
    INTERCEPT_SUBTRACTED = "hw3_gradient_descent.intercept_subtracted"
    INTERCEPT_ADDED_TO_WEIGHTS = "hw3_gradient_descent.intercept_on_weights"
    SCORE_NEGATED = "hw3_gradient_descent.other_class"
    SCORE_RETURNED = "hw3_gradient_descent.gave_the_score"
    SIGMOID_TWICE = "hw3_gradient_descent.sigmoid_twice"
    SIGMOID_PRECEDENCE = "hw3_gradient_descent.sigmoid_without_brackets"
    CLASS_FROM_HALF = "hw3_gradient_descent.gave_the_class"
    CLASS_ABOVE_HALF = "hw3_gradient_descent.gave_the_class"
    CLIPPED_1E2 = "hw3_gradient_descent.probabilities_clipped"
    CLIPPED_1E3 = "hw3_gradient_descent.probabilities_clipped"
    CLIPPED_1E4 = "hw3_gradient_descent.probabilities_clipped"
    CLIPPED_1E6 = "hw3_gradient_descent.probabilities_clipped"
    CLIPPED_1E7 = "hw3_gradient_descent.probabilities_clipped"
    COLUMN_RETURNED = "hw3_gradient_descent.not_one_dimensional"
    BOTH_CLASSES_RETURNED = "hw3_gradient_descent.not_one_dimensional"
    SQUEEZED = "hw3_gradient_descent.squeezed"


_SCORE_PRODUCTS: dict[Fault, Function] = {
    _PredictFault.MATMUL_REVERSED: lambda X, w: w @ X,
    _PredictFault.DOT_REVERSED: lambda X, w: np.dot(w, X),
    _PredictFault.TRANSPOSED: lambda X, w: X.T @ w,
    _PredictFault.ELEMENTWISE: lambda X, w: X * w,
    _PredictFault.SUMMED_OVER_ALL_AXES: lambda X, w: np.sum(X * w),
    _PredictFault.SUMMED_OVER_ROWS: lambda X, w: np.sum(X * w, axis=0),
    _PredictFault.AVERAGED_OVER_FEATURES: lambda X, w: X @ w / len(w),
}


def _compute_predictions(faults: Faults, X: FloatArray, w: FloatArray, b: float) -> Any:
    switch = _PredictFault
    if switch.INTERCEPT_ADDED_TO_WEIGHTS in faults:
        w, b = w + b, 0
    multiply = select_variant(faults, None, _SCORE_PRODUCTS)
    z = (multiply(X, w) if multiply else X @ w) + _select_intercept(faults, switch, b, len(w))
    if switch.SCORE_NEGATED in faults:
        z = -z
    p = _compute_sigmoid(z)
    p = select_variant(
        faults,
        p,
        {
            switch.SCORE_RETURNED: z,
            switch.SIGMOID_TWICE: _compute_sigmoid(p),
            switch.SIGMOID_PRECEDENCE: 1 + np.exp(-z),
        },
    )
    if switch.INTERCEPT_OUTSIDE in faults:
        p = p + b
    epsilons: dict[Fault, float] = {
        switch.CLIPPED_1E2: 1e-2,
        switch.CLIPPED_1E3: 1e-3,
        switch.CLIPPED_1E4: 1e-4,
        switch.CLIPPED_1E6: 1e-6,
        switch.CLIPPED_1E7: 1e-7,
    }
    if epsilon := select_variant(faults, 0, epsilons):
        p = np.clip(p, epsilon, 1 - epsilon)
    p = select_variant(
        faults, p, {switch.CLASS_FROM_HALF: 1 * (p >= 0.5), switch.CLASS_ABOVE_HALF: 1 * (p > 0.5)}
    )
    return select_variant(
        faults,
        p,
        {
            switch.COLUMN_RETURNED: np.reshape(p, (-1, 1)),
            switch.BOTH_CLASSES_RETURNED: np.transpose([1 - p, p]),
            switch.SQUEEZED: np.squeeze(p),
        },
    )


class _HoursFault(Fault):
    PROBABILITY_AS_SCORE = "hw3_gradient_descent.linear_in_p"
    LOGARITHM_FOR_LOGIT = "hw3_gradient_descent.ratio_of_probabilities"
    ODDS_AS_SCORE = "hw3_gradient_descent.difference_of_odds"
    SIGMOID_FOR_LOGIT = "hw3_gradient_descent.sigmoid_for_logit"
    BASE_10 = "mistakes.base_10"
    BASE_2 = "mistakes.base_2"
    START_OMITTED = "hw3_gradient_descent.started_from_half"
    SCORES_ADDED = "hw3_gradient_descent.scores_added"
    SCORES_DIVIDED = "hw3_gradient_descent.scores_divided"
    ODDS_RATIO = "hw3_gradient_descent.odds_without_logarithm"
    LOGIT_OF_DIFFERENCE = "hw3_gradient_descent.logit_of_difference"
    DIFFERENCE_PRECEDENCE = "hw3_gradient_descent.difference_without_brackets"
    NEGATED = "mistakes.opposite_sign"
    WEIGHT_OMITTED = "hw3_gradient_descent.weight_left_out"
    WEIGHT_MULTIPLIED = "hw3_gradient_descent.multiplied_by_weight"
    WEIGHT_EXPONENTIATED = "hw3_gradient_descent.odds_ratio_for_weight"
    DEVIATION_OMITTED = "hw3_gradient_descent.in_deviations"
    DEVIATION_DIVIDED = "hw3_gradient_descent.divided_by_sd"
    DEVIATION_SQUARED = "hw3_gradient_descent.variance_for_sd"


def _compute_extra_hours(faults: Faults, given: Given) -> float:
    switch, p = _HoursFault, np.array([given.p, given.target])
    if switch.LOGIT_OF_DIFFERENCE in faults:
        p = np.array([0.5, given.target - given.p])
    base = select_variant(faults, math.e, {switch.BASE_10: 10, switch.BASE_2: 2})
    start, end = select_variant(
        faults,
        np.log(p / (1 - p)) / math.log(base),
        {
            switch.PROBABILITY_AS_SCORE: p,
            switch.LOGARITHM_FOR_LOGIT: np.log(p) / math.log(base),
            switch.ODDS_AS_SCORE: p / (1 - p),
            switch.SIGMOID_FOR_LOGIT: _compute_sigmoid(p),
        },
    )
    weight_factor = select_variant(
        faults,
        1 / given.w,
        {
            switch.WEIGHT_OMITTED: 1,
            switch.WEIGHT_MULTIPLIED: given.w,
            switch.WEIGHT_EXPONENTIATED: math.exp(-given.w),
        },
    )
    deviation_exponent = select_variant(
        faults,
        1,
        {switch.DEVIATION_OMITTED: 0, switch.DEVIATION_DIVIDED: -1, switch.DEVIATION_SQUARED: 2},
    )
    hours_per_score = weight_factor * given.sd**deviation_exponent
    difference = select_variant(
        faults,
        end - start,
        {
            switch.START_OMITTED: end,
            switch.SCORES_ADDED: end + start,
            switch.SCORES_DIVIDED: end / start,
            switch.ODDS_RATIO: np.exp(end - start),
            switch.DIFFERENCE_PRECEDENCE: end / hours_per_score - start,
        },
    )
    return float((-1 if switch.NEGATED in faults else 1) * difference * hours_per_score)


class _GradientFault(Fault):
    """A suffix `_W` or `_B` restricts a fault to that derivative."""

    INTERCEPT_OMITTED = "hw3_gradient_descent.intercept_left_out"
    INTERCEPT_OUTSIDE = "hw3_gradient_descent.intercept_outside"
    INTERCEPT_TWICE = "hw3_gradient_descent.intercept_doubled"
    INTERCEPT_PER_FEATURE = "hw3_gradient_descent.intercept_doubled"
    INTERCEPT_SUBTRACTED = "hw3_gradient_descent.intercept_subtracted"
    SCORE_NEGATED = "hw3_gradient_descent.other_class"
    SIGMOID_OMITTED = "hw3_gradient_descent.no_sigmoid"
    LINEAR_SQUARED_ERROR = "hw3_gradient_descent.no_sigmoid"
    CLASS_FOR_PROBABILITY = "hw3_gradient_descent.class_in_the_error"
    LABEL_INSIDE_SIGMOID = "hw3_gradient_descent.label_inside_sigmoid"
    SQUARED_ERROR = "hw3_gradient_descent.squared_error"
    HALF_SQUARED_ERROR = "hw3_gradient_descent.squared_error"
    NEGATED = "hw3_gradient_descent.gradient_reversed"
    NEGATED_W = "hw3_gradient_descent.gradient_reversed"
    NEGATED_B = "hw3_gradient_descent.gradient_reversed"
    COUNTS_ON_P = "hw3_gradient_descent.counts_on_p_only"
    COUNTS_ON_Y = "hw3_gradient_descent.counts_on_y_only"
    COUNTS_SQUARED = "hw3_gradient_descent.counts_twice"
    COUNTS_SQUARED_W = "hw3_gradient_descent.counts_twice"
    UNWEIGHTED_MEAN = "hw3_gradient_descent.counts_ignored"
    UNWEIGHTED_MEAN_W = "hw3_gradient_descent.counts_ignored"
    UNWEIGHTED_MEAN_B = "hw3_gradient_descent.counts_ignored"
    UNWEIGHTED_SUM = "hw3_gradient_descent.counts_ignored"
    UNWEIGHTED_SUM_W = "hw3_gradient_descent.counts_ignored"
    UNWEIGHTED_SUM_B = "hw3_gradient_descent.counts_ignored"
    NOT_DIVIDED = "hw3_gradient_descent.no_mean"
    NOT_DIVIDED_W = "hw3_gradient_descent.no_mean"
    NOT_DIVIDED_B = "hw3_gradient_descent.no_mean"
    DIVIDED_BY_ROWS = "hw3_gradient_descent.divided_by_rows"
    DIVIDED_BY_ROWS_W = "hw3_gradient_descent.divided_by_rows"
    DIVIDED_BY_ROWS_B = "hw3_gradient_descent.divided_by_rows"
    DIVIDED_TWICE = "hw3_gradient_descent.divided_twice"
    DIVIDED_TWICE_W = "hw3_gradient_descent.divided_twice"
    DIVIDED_TWICE_B = "hw3_gradient_descent.divided_twice"
    FIRST_ROW_ONLY = "hw3_gradient_descent.one_row_only"
    LAST_ROW_ONLY = "hw3_gradient_descent.one_row_only"
    FIRST_ROW_SKIPPED = "hw3_gradient_descent.row_skipped"
    LAST_ROW_SKIPPED = "hw3_gradient_descent.row_skipped"
    ELEMENTWISE_TRANSPOSED = "hw3_gradient_descent.elementwise_product"
    ELEMENTWISE_COLUMN = "hw3_gradient_descent.elementwise_product"
    ELEMENTWISE_LEFT = "hw3_gradient_descent.elementwise_clash"
    ELEMENTWISE_RIGHT = "hw3_gradient_descent.elementwise_clash"
    MATMUL_NOT_TRANSPOSED = "hw3_gradient_descent.not_transposed"
    DOT_NOT_TRANSPOSED = "hw3_gradient_descent.not_transposed"
    FEATURES_SUMMED = "hw3_gradient_descent.features_merged"
    WEIGHTS_ONLY = "hw3_gradient_descent.intercept_slope_left_out"
    ZERO_B = "hw3_gradient_descent.intercept_slope_left_out"
    NOT_REDUCED_B = "hw3_gradient_descent.intercept_slope_not_summed"
    DOUBLED_B = "hw3_gradient_descent.intercept_slope_doubled"
    PER_FEATURE_B = "hw3_gradient_descent.intercept_slope_doubled"
    APPENDED_B = "hw3_gradient_descent.intercept_slope_doubled"
    PREPENDED_B = "hw3_gradient_descent.intercept_slope_doubled"
    PAIR_SWAPPED = "hw3_gradient_descent.not_the_pair"
    PAIR_CONCATENATED = "hw3_gradient_descent.not_the_pair"


_GRADIENT_PRODUCTS: dict[Fault, Function] = {
    _GradientFault.ELEMENTWISE_TRANSPOSED: lambda X, terms: X.T * terms,
    _GradientFault.ELEMENTWISE_COLUMN: lambda X, terms: X * terms[:, None],
    _GradientFault.ELEMENTWISE_LEFT: lambda X, terms: X * terms,
    _GradientFault.ELEMENTWISE_RIGHT: lambda X, terms: terms * X,
    _GradientFault.MATMUL_NOT_TRANSPOSED: lambda X, terms: X @ terms,
    _GradientFault.DOT_NOT_TRANSPOSED: np.dot,
    _GradientFault.FEATURES_SUMMED: lambda X, terms: np.sum(terms @ X),
}


def _compute_residuals(
    faults: Faults, X: FloatArray, y: FloatArray, counts: FloatArray, w: FloatArray, b: float
) -> Any:
    """Compute `p - y`, before it is multiplied by `counts`."""
    switch = _GradientFault
    z = X @ w + _select_intercept(faults, switch, b, len(w))
    p = _compute_sigmoid(-z if switch.SCORE_NEGATED in faults else z)
    if switch.INTERCEPT_OUTSIDE in faults:
        p = p + b
    if faults & {switch.SIGMOID_OMITTED, switch.LINEAR_SQUARED_ERROR}:
        p = z
    elif switch.CLASS_FOR_PROBABILITY in faults:
        p = 1.0 * (p >= 0.5)
    if switch.LABEL_INSIDE_SIGMOID in faults:
        return _compute_sigmoid(z - y)
    if switch.COUNTS_ON_P in faults:
        return p - y / counts
    if switch.COUNTS_ON_Y in faults:
        return p / counts - y
    if faults & {switch.SQUARED_ERROR, switch.HALF_SQUARED_ERROR}:
        return (2 if switch.SQUARED_ERROR in faults else 1) * (p - y) * p * (1 - p)
    return (2 if switch.LINEAR_SQUARED_ERROR in faults else 1) * (p - y)


def _compute_row_weights(faults: Faults, counts: FloatArray, suffix: str) -> Any:
    """Compute `counts / n` for the derivative with `suffix`, which is "_W" or "_B"."""
    names = {fault.name.removesuffix(suffix) for fault in faults}

    def is_active(*candidates: Fault) -> bool:
        return any(fault.name in names for fault in candidates)

    switch, weights, divisor = _GradientFault, counts, float(counts.sum())
    if is_active(switch.UNWEIGHTED_MEAN, switch.UNWEIGHTED_SUM):
        weights = np.ones(len(counts))
    elif is_active(switch.COUNTS_SQUARED):
        weights = counts**2
    if is_active(switch.NOT_DIVIDED):
        divisor = 1
    elif is_active(switch.DIVIDED_BY_ROWS, switch.UNWEIGHTED_MEAN):
        divisor = len(counts)
    if is_active(switch.DIVIDED_TWICE):
        divisor *= len(counts)
    return weights / (-divisor if is_active(switch.NEGATED) else divisor)


def _compute_counted_gradient(
    faults: Faults, X: FloatArray, y: FloatArray, counts: FloatArray, w: FloatArray, b: float
) -> Any:
    switch, residuals = _GradientFault, _compute_residuals(faults, X, y, counts, w, b)
    rows = select_variant(
        faults,
        ALL_ROWS,
        {
            switch.FIRST_ROW_ONLY: FIRST_ROW,
            switch.LAST_ROW_ONLY: LAST_ROW,
            switch.FIRST_ROW_SKIPPED: WITHOUT_FIRST_ROW,
            switch.LAST_ROW_SKIPPED: WITHOUT_LAST_ROW,
        },
    )
    terms_w = (residuals * _compute_row_weights(faults, counts, "_W"))[rows]
    terms_b = (residuals * _compute_row_weights(faults, counts, "_B"))[rows]
    multiply = select_variant(faults, None, _GRADIENT_PRODUCTS)
    gradient_w = multiply(X[rows], terms_w) if multiply else terms_w @ X[rows]
    gradient_b = terms_b if switch.NOT_REDUCED_B in faults else terms_b.sum()
    gradient_b *= select_variant(
        faults, 1, {switch.ZERO_B: 0, switch.DOUBLED_B: 2, switch.PER_FEATURE_B: len(w)}
    )
    if faults & {switch.APPENDED_B, switch.PAIR_CONCATENATED}:
        gradient_w = np.append(gradient_w, gradient_b)
    elif switch.PREPENDED_B in faults:
        gradient_w = np.append(gradient_b, gradient_w)
    if faults & {switch.WEIGHTS_ONLY, switch.PAIR_CONCATENATED}:
        return gradient_w
    return (gradient_b, gradient_w) if switch.PAIR_SWAPPED in faults else (gradient_w, gradient_b)


class _EpochFault(Fault):
    ZERO_START = "hw3_gradient_descent.starts_from_zero"
    LAST_BATCH_DROPPED = "hw3_gradient_descent.last_batch_dropped"
    LAST_BATCH_ALWAYS_DROPPED = "hw3_gradient_descent.last_batch_never_used"
    LAST_BATCH_MERGED = "hw3_gradient_descent.last_batch_merged"
    FIRST_BATCH_DROPPED = "hw3_gradient_descent.first_batch_dropped"
    EMPTY_LAST_BATCH = "hw3_gradient_descent.empty_batch"
    EVEN_SPLIT_ROUNDED_UP = "hw3_gradient_descent.batches_evened"
    EVEN_SPLIT_ROUNDED_DOWN = "hw3_gradient_descent.batches_evened"
    SIZE_AS_BATCH_COUNT = "hw3_gradient_descent.batches_evened"
    STRIDE_OF_ONE = "hw3_gradient_descent.batches_overlap"
    BATCH_INDEX_AS_START = "hw3_gradient_descent.batch_number_as_row"
    SIZE_AS_STOP = "hw3_gradient_descent.slice_ends_at_size"
    STOP_TOO_LOW = "hw3_gradient_descent.batch_one_row_short"
    STOP_TOO_HIGH = "hw3_gradient_descent.batch_one_row_long"
    STOP_OMITTED = "hw3_gradient_descent.slice_without_end"
    FULL_BATCH = "hw3_gradient_descent.batches_not_used"
    SINGLE_FULL_BATCH = "hw3_gradient_descent.single_batch"
    SINGLE_STEP = "hw3_gradient_descent.one_step_only"
    INTERCEPT_OMITTED = "hw3_gradient_descent.intercept_left_out"
    SIGMOID_OMITTED = "hw3_gradient_descent.no_sigmoid"
    NOT_DIVIDED = "hw3_gradient_descent.no_mean"
    NOT_DIVIDED_W = "hw3_gradient_descent.no_mean"
    NOT_DIVIDED_B = "hw3_gradient_descent.no_mean"
    DIVIDED_TWICE = "hw3_gradient_descent.gradient_divided_again"
    DIVIDED_AGAIN_BY_SIZE = "hw3_gradient_descent.gradient_divided_again"
    DIVIDED_BY_SIZE = "hw3_gradient_descent.last_batch_diluted"
    DIVIDED_BY_ALL_ROWS = "hw3_gradient_descent.batch_over_all_rows"
    STALE_GRADIENT = "hw3_gradient_descent.gradient_not_renewed"
    SEQUENTIAL_UPDATE = "hw3_gradient_descent.intercept_from_new_weights"
    ASCENT = "hw3_gradient_descent.climbs"
    ASCENT_W = "hw3_gradient_descent.climbs"
    ASCENT_B = "hw3_gradient_descent.climbs"
    RATE_OMITTED = "hw3_gradient_descent.rate_ignored"
    RATE_OMITTED_W = "hw3_gradient_descent.rate_ignored"
    RATE_OMITTED_B = "hw3_gradient_descent.intercept_without_rate"
    CONSTANT_B = "hw3_gradient_descent.intercept_stays"
    UPDATE_AFTER_LOOP_B = "hw3_gradient_descent.intercept_after_the_loop"
    UPDATE_AFTER_LOOP = "hw3_gradient_descent.only_last_step_kept"
    PAIR_SWAPPED = "hw3_gradient_descent.parameters_swapped"


type _DescentFault = _EpochFault | _MomentumFault


def _compute_batch_gradient(
    faults: Faults, switch: type[_DescentFault], X: Any, y: Any, w: FloatArray, b: float
) -> tuple[Any, Any]:
    z = X @ w + (0 if switch.INTERCEPT_OMITTED in faults else b)
    residuals = (z if switch.SIGMOID_OMITTED in faults else _compute_sigmoid(z)) - y
    divisor = len(y) ** (2 if switch.DIVIDED_TWICE in faults else 1)
    divisor_w = 1 if faults & {switch.NOT_DIVIDED, switch.NOT_DIVIDED_W} else divisor
    divisor_b = 1 if faults & {switch.NOT_DIVIDED, switch.NOT_DIVIDED_B} else divisor
    return residuals @ X / divisor_w, residuals.sum() / divisor_b


def _compute_signed_rates(
    faults: Faults, switch: type[_DescentFault], rate: float
) -> tuple[float, float]:
    """Return the factors of the steps that are subtracted from `w` and from `b`."""
    rate_w = 1 if faults & {switch.RATE_OMITTED, switch.RATE_OMITTED_W} else rate
    rate_b = 1 if faults & {switch.RATE_OMITTED, switch.RATE_OMITTED_B} else rate
    if switch.CONSTANT_B in faults:
        rate_b = 0
    return (
        -rate_w if faults & {switch.ASCENT, switch.ASCENT_W} else rate_w,
        -rate_b if faults & {switch.ASCENT, switch.ASCENT_B} else rate_b,
    )


def _split_batches(faults: Faults, row_count: int, size: int) -> list[Any]:
    """Return the rows of each batch, as slices or index arrays."""
    switch = _EpochFault
    batch_count = math.ceil(row_count / size)
    even_batch_counts: dict[Fault, int] = {
        switch.SINGLE_FULL_BATCH: 1,
        switch.EVEN_SPLIT_ROUNDED_UP: batch_count,
        switch.EVEN_SPLIT_ROUNDED_DOWN: max(1, row_count // size),
        switch.SIZE_AS_BATCH_COUNT: size,
    }
    if even_batch_count := select_variant(faults, 0, even_batch_counts):
        return np.array_split(np.arange(row_count), even_batch_count)
    start_limit = select_variant(
        faults,
        row_count,
        {
            switch.LAST_BATCH_DROPPED: row_count - size + 1,
            switch.LAST_BATCH_MERGED: max(1, row_count - size + 1),
            switch.LAST_BATCH_ALWAYS_DROPPED: row_count - size,
            switch.EMPTY_LAST_BATCH: row_count + 1,
        },
    )
    stride = 1 if switch.STRIDE_OF_ONE in faults else size
    starts = range(size if switch.FIRST_BATCH_DROPPED in faults else 0, start_limit, stride)
    if switch.BATCH_INDEX_AS_START in faults:
        starts = range(len(starts))
    length = size + select_variant(
        faults,
        0,
        {switch.STOP_TOO_LOW: -1, switch.STOP_TOO_HIGH: 1, switch.STOP_OMITTED: row_count},
    )
    batches = [
        slice(start, size if switch.SIZE_AS_STOP in faults else start + length) for start in starts
    ]
    if switch.LAST_BATCH_MERGED in faults and batches:
        batches[-1] = slice(starts[-1], None)
    return [ALL_ROWS] * len(batches) if switch.FULL_BATCH in faults else batches


def _run_epoch(
    faults: Faults, X: FloatArray, y: FloatArray, w: FloatArray, b: float, rate: float, size: int
) -> Any:
    switch = _EpochFault
    if switch.ZERO_START in faults:
        w, b = 0 * w, 0
    start_point, batches = (w, b), _split_batches(faults, len(y), size)
    if switch.SINGLE_STEP in faults:
        batches = batches[:1]
    if switch.UPDATE_AFTER_LOOP in faults:
        batches = batches[-1:]
    rate_w, rate_b = _compute_signed_rates(faults, switch, rate)
    for batch_number, rows in enumerate(batches, start=1):
        batch = X[rows], y[rows]
        scale = select_variant(
            faults,
            1.0,
            {
                switch.DIVIDED_BY_SIZE: len(batch[1]) / size,
                switch.DIVIDED_BY_ALL_ROWS: len(batch[1]) / len(y),
                switch.DIVIDED_AGAIN_BY_SIZE: 1 / size,
            },
        )
        point = start_point if switch.STALE_GRADIENT in faults else (w, b)
        gradient_w, gradient_b = _compute_batch_gradient(faults, switch, *batch, *point)
        w = w - rate_w * scale * gradient_w
        if switch.SEQUENTIAL_UPDATE in faults:
            _, gradient_b = _compute_batch_gradient(faults, switch, *batch, w, b)
        if switch.UPDATE_AFTER_LOOP_B not in faults or batch_number == len(batches):
            b = b - rate_b * scale * gradient_b
    return (b, w) if switch.PAIR_SWAPPED in faults else (w, b)


class _ContractionFault(Fault):
    RATE_FOR_SHARP = "hw3_gradient_descent.best_across_only"
    RATE_FOR_FLAT = "hw3_gradient_descent.best_along_only"
    RATE_AT_LIMIT = "hw3_gradient_descent.at_the_limit"
    RATE_HALVED = "hw3_gradient_descent.half_the_best_rate"
    CURVATURES_SUBTRACTED = "hw3_gradient_descent.curvatures_subtracted"
    RATES_AVERAGED = "hw3_gradient_descent.rates_averaged"
    RATE_PRECEDENCE = "hw3_gradient_descent.rate_without_brackets"
    CURVATURE_OMITTED = "hw3_gradient_descent.curvature_left_out"
    STEP_ADDED = "hw3_gradient_descent.factor_above_one"
    FACTOR_INVERTED = "hw3_gradient_descent.factor_above_one"
    FACTOR_ROUNDED = "hw3_gradient_descent.factor_rounded"
    MISSING_STEP = "hw3_gradient_descent.one_factor_short"
    EXTRA_STEP = "hw3_gradient_descent.one_factor_more"
    SINGLE_STEP = "hw3_gradient_descent.factor_of_one_step"
    MULTIPLIED_BY_STEPS = "hw3_gradient_descent.steps_as_factor"
    LINEAR_DECAY = "hw3_gradient_descent.steps_as_factor"
    RATE_RETURNED = "hw3_gradient_descent.gave_the_rate"
    COMPLEMENT_RETURNED = "hw3_gradient_descent.share_removed"


def _compute_contraction(faults: Faults, given: Given) -> float:
    switch, sharp, flat = _ContractionFault, given.sharp, given.flat
    rate = select_variant(
        faults,
        2 / (sharp + flat),
        {
            switch.RATE_FOR_SHARP: 1 / sharp,
            switch.RATE_FOR_FLAT: 1 / flat,
            switch.RATE_AT_LIMIT: 2 / sharp,
            switch.RATE_HALVED: 1 / (sharp + flat),
            switch.CURVATURES_SUBTRACTED: 2 / (sharp - flat),
            switch.RATES_AVERAGED: (1 / sharp + 1 / flat) / 2,
            switch.RATE_PRECEDENCE: 2 / sharp + flat,
        },
    )
    if switch.RATE_RETURNED in faults:
        return float(rate)
    step = rate if switch.CURVATURE_OMITTED in faults else rate * flat
    factor = select_variant(
        faults,
        1 - step,
        {
            switch.STEP_ADDED: 1 + step,
            switch.FACTOR_INVERTED: np.divide(1, 1 - step),
        },
    )
    if switch.FACTOR_ROUNDED in faults:
        factor = round(factor, 2)
    step_count = select_variant(
        faults,
        given.steps,
        {
            switch.MISSING_STEP: given.steps - 1,
            switch.EXTRA_STEP: given.steps + 1,
            switch.SINGLE_STEP: 1,
        },
    )
    remainder = select_variant(
        faults,
        factor**step_count,
        {
            switch.MULTIPLIED_BY_STEPS: factor * step_count,
            switch.LINEAR_DECAY: 1 - (1 - factor) * step_count,
        },
    )
    return float(1 - remainder if switch.COMPLEMENT_RETURNED in faults else remainder)


class _MomentumFault(Fault):
    ZERO_START = "hw3_gradient_descent.starts_from_zero"
    VELOCITY_FROM_ONE = "hw3_gradient_descent.velocity_not_zero"
    VELOCITY_FROM_PARAMETERS = "hw3_gradient_descent.velocity_not_zero"
    VELOCITY_FROM_GRADIENT = "hw3_gradient_descent.velocity_not_zero"
    SINGLE_STEP = "hw3_gradient_descent.one_step_only"
    EXTRA_STEP = "hw3_gradient_descent.step_count"
    MISSING_STEP = "hw3_gradient_descent.step_count"
    INTERCEPT_OMITTED = "hw3_gradient_descent.intercept_left_out"
    SIGMOID_OMITTED = "hw3_gradient_descent.no_sigmoid"
    NOT_DIVIDED = "hw3_gradient_descent.no_mean"
    NOT_DIVIDED_W = "hw3_gradient_descent.no_mean"
    NOT_DIVIDED_B = "hw3_gradient_descent.no_mean"
    DIVIDED_TWICE = "hw3_gradient_descent.gradient_divided_again"
    STALE_GRADIENT = "hw3_gradient_descent.gradient_not_renewed"
    NESTEROV_GRADIENT = "hw3_gradient_descent.looks_ahead"
    SEQUENTIAL_UPDATE = "hw3_gradient_descent.intercept_from_new_weights"
    NO_MOMENTUM = "hw3_gradient_descent.velocity_forgotten"
    NO_MOMENTUM_W = "hw3_gradient_descent.velocity_forgotten"
    NO_MOMENTUM_B = "hw3_gradient_descent.intercept_without_velocity"
    NO_DECAY = "hw3_gradient_descent.velocity_not_damped"
    BETA_MOVED_TO_GRADIENT = "hw3_gradient_descent.beta_on_the_gradient"
    BETA_ON_BOTH_TERMS = "hw3_gradient_descent.beta_on_the_gradient"
    BETA_COMPLEMENTED = "hw3_gradient_descent.beta_complemented"
    BETA_AND_RATE_SWAPPED = "hw3_gradient_descent.beta_and_rate_swapped"
    VELOCITY_ACCUMULATED = "hw3_gradient_descent.velocity_added_again"
    VELOCITY_AVERAGED = "hw3_gradient_descent.velocity_averaged"
    GRADIENT_AS_VELOCITY = "hw3_gradient_descent.last_gradient_kept"
    STALE_VELOCITY = "hw3_gradient_descent.old_velocity"
    ASCENT = "hw3_gradient_descent.climbs"
    ASCENT_W = "hw3_gradient_descent.climbs"
    ASCENT_B = "hw3_gradient_descent.climbs"
    RATE_SQUARED = "hw3_gradient_descent.rate_twice"
    RATE_OMITTED = "hw3_gradient_descent.rate_ignored"
    RATE_OMITTED_W = "hw3_gradient_descent.rate_ignored"
    RATE_OMITTED_B = "hw3_gradient_descent.intercept_without_rate"
    CONSTANT_B = "hw3_gradient_descent.intercept_stays"
    UPDATE_AFTER_LOOP_B = "hw3_gradient_descent.intercept_after_the_loop"
    # In-place updates of arrays with the dtype of `w`, which truncate or raise for integers.
    WEIGHTS_SUBTRACTED_IN_PLACE = "hw3_gradient_descent.integer_weights"
    WEIGHTS_ADDED_IN_PLACE = "hw3_gradient_descent.integer_weights"
    VELOCITY_SCALED_IN_PLACE = "hw3_gradient_descent.integer_weights"
    WEIGHTS_TRUNCATED = "hw3_gradient_descent.integer_weights"
    VELOCITY_TRUNCATED = "hw3_gradient_descent.integer_weights"
    BOTH_TRUNCATED = "hw3_gradient_descent.integer_weights"
    PAIR_SWAPPED = "hw3_gradient_descent.parameters_swapped"


_IN_PLACE_OPERATIONS: dict[Fault, np.ufunc] = {
    _MomentumFault.WEIGHTS_SUBTRACTED_IN_PLACE: np.subtract,
    _MomentumFault.WEIGHTS_ADDED_IN_PLACE: np.add,
    _MomentumFault.VELOCITY_SCALED_IN_PLACE: np.multiply,
}


def _compute_velocity_coefficients(faults: Faults, beta: float) -> tuple[float, float, float]:
    """Return the coefficients of the previous `v_w`, of the previous `v_b` and of the gradient."""
    switch = _MomentumFault
    decay = select_variant(
        faults,
        beta,
        {
            switch.NO_MOMENTUM: 0,
            switch.NO_DECAY: 1,
            switch.BETA_MOVED_TO_GRADIENT: 1,
            switch.BETA_COMPLEMENTED: 1 - beta,
            switch.VELOCITY_ACCUMULATED: 1 + beta,
        },
    )
    gain = select_variant(
        faults,
        1.0,
        {
            switch.VELOCITY_AVERAGED: 1 - beta,
            switch.BETA_MOVED_TO_GRADIENT: beta,
            switch.BETA_ON_BOTH_TERMS: beta,
        },
    )
    return (
        0 if switch.NO_MOMENTUM_W in faults else decay,
        0 if switch.NO_MOMENTUM_B in faults else decay,
        gain,
    )


def _run_momentum(
    faults: Faults,
    X: FloatArray,
    y: FloatArray,
    w: FloatArray,
    b: float,
    rate: float,
    beta: float,
    steps: int,
) -> Any:
    switch, dtype = _MomentumFault, w.dtype
    if operation := select_variant(faults, None, _IN_PLACE_OPERATIONS):
        operation(w, rate, out=w.copy())  # raises the student's exception for an integer `w`
    if switch.ZERO_START in faults:
        w, b = 0 * w, 0
    if switch.BETA_AND_RATE_SWAPPED in faults:
        rate, beta = beta, rate
    rate_w, rate_b = _compute_signed_rates(
        faults, switch, rate**2 if switch.RATE_SQUARED in faults else rate
    )
    decay_w, decay_b, gain = _compute_velocity_coefficients(faults, beta)
    start_point = w, b
    v_w, v_b = select_variant(
        faults,
        (0 * w, 0.0),
        {switch.VELOCITY_FROM_ONE: (0 * w + 1, 1.0), switch.VELOCITY_FROM_PARAMETERS: (w, b)},
    )
    if switch.VELOCITY_FROM_GRADIENT in faults:
        v_w, v_b = _compute_batch_gradient(faults, switch, X, y, w, b)
    step_count = select_variant(
        faults,
        steps,
        {switch.SINGLE_STEP: 1, switch.EXTRA_STEP: steps + 1, switch.MISSING_STEP: steps - 1},
    )
    is_velocity_stale = switch.STALE_VELOCITY in faults
    for step_number in range(1, step_count + 1):
        point = start_point if switch.STALE_GRADIENT in faults else (w, b)
        if switch.NESTEROV_GRADIENT in faults:
            point = w - rate_w * beta * v_w, b - rate_b * beta * v_b
        gradient_w, gradient_b = _compute_batch_gradient(faults, switch, X, y, *point)
        previous_v_w, v_w = v_w, decay_w * v_w + gain * gradient_w
        if faults & {switch.VELOCITY_TRUNCATED, switch.BOTH_TRUNCATED}:
            v_w = v_w.astype(dtype)
        w = w - rate_w * (previous_v_w if is_velocity_stale else v_w)
        if faults & {switch.WEIGHTS_TRUNCATED, switch.BOTH_TRUNCATED}:
            w = w.astype(dtype)
        if switch.SEQUENTIAL_UPDATE in faults:
            _, gradient_b = _compute_batch_gradient(faults, switch, X, y, w, b)
        previous_v_b, v_b = v_b, decay_b * v_b + gain * gradient_b
        if switch.UPDATE_AFTER_LOOP_B not in faults or step_number == step_count:
            b = b - rate_b * (previous_v_b if is_velocity_stale else v_b)
        if switch.GRADIENT_AS_VELOCITY in faults:
            v_w, v_b = gradient_w, gradient_b
    return (b, w) if switch.PAIR_SWAPPED in faults else (w, b)


PREDICT_MODEL = FaultModel(_PredictFault, _compute_predictions)
HOURS_MODEL = FaultModel(_HoursFault, _compute_extra_hours)
GRADIENT_MODEL = FaultModel(_GradientFault, _compute_counted_gradient)
EPOCH_MODEL = FaultModel(_EpochFault, _run_epoch)
CONTRACTION_MODEL = FaultModel(_ContractionFault, _compute_contraction)
MOMENTUM_MODEL = FaultModel(_MomentumFault, _run_momentum)
