"""Homework 1: the solutions, step by step, with a switch for each known fault."""

from math import comb, log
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

__all__ = [
    "CLIPPED_GROUPED_LOG_LIKELIHOODS",
    "GROUPED_MODEL",
    "LIKELIHOOD_MODEL",
    "RATIO_MODEL",
    "SIGNED_MODEL",
    "SURVEY_MODEL",
]


class _LikelihoodFault(Fault):
    CLASSES_SWAPPED = "hw1_likelihood.classes_swapped"
    LABELS_IGNORED = "hw1_likelihood.labels_ignored"
    NEGATIVES_OMITTED = "hw1_likelihood.zeros_left_out"
    POSITIVES_OMITTED = "hw1_likelihood.ones_left_out"
    COUNT_EXPONENTS = "hw1_likelihood.shared_rate_formula"
    FACTORS_ADDED = "hw1_likelihood.plus_between_factors"
    EXPONENT_PRECEDENCE = "hw1_likelihood.exponent_without_brackets"
    FIRST_ROW_ONLY = "hw1_likelihood.one_example_only"
    LAST_ROW_ONLY = "hw1_likelihood.one_example_only"
    FIRST_ROW_SKIPPED = "hw1_likelihood.row_skipped"
    LAST_ROW_SKIPPED = "hw1_likelihood.row_skipped"
    SUM = "hw1_likelihood.sum_for_product"
    SUM_FROM_ONE = "hw1_likelihood.sum_for_product"
    MEAN = "hw1_likelihood.mean_for_product"
    NOT_REDUCED = "hw1_likelihood.not_reduced"
    LOGARITHM = "hw1_likelihood.gave_the_log"


def _compute_likelihood(faults: Faults, y: FloatArray, p: FloatArray) -> Any:
    switch = _LikelihoodFault
    if switch.CLASSES_SWAPPED in faults:
        p = 1 - p
    exponents = (y.sum(), (1 - y).sum()) if switch.COUNT_EXPONENTS in faults else (y, 1 - y)
    positive_factors = 1 if switch.POSITIVES_OMITTED in faults else p ** exponents[0]
    negative_bases = select_variant(
        faults, 1 - p, {switch.LABELS_IGNORED: p, switch.NEGATIVES_OMITTED: np.ones(len(p))}
    )
    if switch.FACTORS_ADDED in faults:
        factors = positive_factors + negative_bases ** exponents[1]
    elif switch.EXPONENT_PRECEDENCE in faults:
        factors = positive_factors * negative_bases - y
    else:
        factors = positive_factors * negative_bases ** exponents[1]
    row_variants: dict[Fault, slice] = {
        switch.FIRST_ROW_ONLY: FIRST_ROW,
        switch.LAST_ROW_ONLY: LAST_ROW,
        switch.FIRST_ROW_SKIPPED: WITHOUT_FIRST_ROW,
        switch.LAST_ROW_SKIPPED: WITHOUT_LAST_ROW,
    }
    factors = factors[select_variant(faults, ALL_ROWS, row_variants)]
    total = factors.sum()
    reductions: dict[Fault, Any] = {
        switch.SUM: total,
        switch.SUM_FROM_ONE: 1 + total,
        switch.MEAN: total / len(y),
        switch.NOT_REDUCED: factors,
    }
    result = select_variant(faults, factors.prod(), reductions)
    return np.log(result) if switch.LOGARITHM in faults else result


class _RatioFault(Fault):
    NEGATIVES_OMITTED = "hw1_likelihood.sound_parts_left_out"
    POSITIVES_OMITTED = "hw1_likelihood.ones_left_out"
    N_NEGATIVES = "hw1_likelihood.n_for_zeros"
    K_NEGATIVES = "hw1_likelihood.k_for_zeros"
    COUNTS_SWAPPED = "hw1_likelihood.counts_swapped"
    ONE_PART = "hw1_likelihood.one_part_only"
    ONE_PART_OF_EACH_CLASS = "hw1_likelihood.powers_left_out"
    COUNTS_AS_FACTORS = "hw1_likelihood.powers_left_out"
    COMPLEMENT_OMITTED = "hw1_likelihood.labels_ignored"
    FACTORS_ADDED = "hw1_likelihood.sum_for_product"
    EXPONENT_PRECEDENCE = "hw1_likelihood.count_without_brackets"
    INVERTED = "hw1_likelihood.ratio_inverted"
    RATIO_OF_LOGARITHMS = "hw1_likelihood.ratio_of_logs"
    DENOMINATOR_PRECEDENCE = "hw1_likelihood.denominator_without_brackets"
    NUMERATOR_ONLY = "hw1_likelihood.numerator_only"
    DIFFERENCE = "hw1_likelihood.difference_for_ratio"
    POSTERIOR = "hw1_likelihood.share_for_ratio"
    BASES_ROUNDED = "hw1_likelihood.rounded_before_the_power"
    LOGARITHM = "hw1_likelihood.gave_the_log"
    BASE_10 = "mistakes.base_10"


def _compute_ratio(faults: Faults, given: Given) -> float:
    switch = _RatioFault
    rates = np.array([given.p_a, given.p_b])
    if switch.INVERTED in faults:
        rates = rates[::-1]
    complements = rates if switch.COMPLEMENT_OMITTED in faults else 1 - rates
    positive_count = select_variant(
        faults,
        given.k,
        {switch.POSITIVES_OMITTED: 0, switch.ONE_PART: 1, switch.ONE_PART_OF_EACH_CLASS: 1},
    )
    negative_count = select_variant(
        faults,
        given.n - given.k,
        {
            switch.NEGATIVES_OMITTED: 0,
            switch.ONE_PART: 0,
            switch.ONE_PART_OF_EACH_CLASS: 1,
            switch.N_NEGATIVES: given.n,
            switch.EXPONENT_PRECEDENCE: given.n,
            switch.K_NEGATIVES: given.k,
        },
    )
    if switch.COUNTS_SWAPPED in faults:
        positive_count, negative_count = negative_count, positive_count
    if switch.BASES_ROUNDED in faults:
        rates, complements = (rates / rates[1]).round(2), (complements / complements[1]).round(2)
    power = np.multiply if switch.COUNTS_AS_FACTORS in faults else np.power
    positives, negatives = power(rates, positive_count), power(complements, negative_count)
    likelihoods = positives + negatives if switch.FACTORS_ADDED in faults else positives * negatives
    if switch.EXPONENT_PRECEDENCE in faults:
        likelihoods = likelihoods - given.k
    numerator, denominator = (
        np.log(likelihoods) if switch.RATIO_OF_LOGARITHMS in faults else likelihoods
    )
    ratio = select_variant(
        faults,
        numerator / denominator,
        {
            switch.DENOMINATOR_PRECEDENCE: numerator / positives[1] * negatives[1],
            switch.NUMERATOR_ONLY: numerator,
            switch.DIFFERENCE: numerator - denominator,
            switch.POSTERIOR: numerator / (numerator + denominator),
        },
    )
    logarithm = np.log10(ratio) if switch.BASE_10 in faults else np.log(ratio)
    if switch.LOGARITHM in faults:
        return float(logarithm)
    return float(np.exp(logarithm) if switch.BASE_10 in faults else ratio)


class _SignedFault(Fault):
    CLASSES_SWAPPED = "hw1_likelihood.classes_swapped"
    SIGN_AS_LABEL = "hw1_likelihood.sign_as_label"
    SIGN_IGNORED = "hw1_likelihood.sign_ignored"
    INDICATORS_DOUBLED = "hw1_likelihood.not_halved"
    LABEL_DOUBLED = "hw1_likelihood.label_not_converted"
    LABEL_PRECEDENCE = "hw1_likelihood.label_not_converted"
    LABEL_SHIFTED_DOWN = "hw1_likelihood.label_not_converted"
    NEGATIVES_OMITTED = "hw1_likelihood.zeros_left_out"
    POSITIVES_OMITTED = "hw1_likelihood.ones_left_out"
    SIGN_TIMES_LOGARITHM = "hw1_likelihood.sign_times_log"
    COMPLEMENT_OF_LOGARITHM = "hw1_likelihood.one_minus_log"
    NEGATIVE_TERM_SUBTRACTED = "hw1_likelihood.term_subtracted"
    CLIPPED_1E6 = "hw1_likelihood.epsilon_added"
    CLIPPED_1E7 = "hw1_likelihood.epsilon_added"
    CLIPPED_1E8 = "hw1_likelihood.epsilon_added"
    EPSILON_1E8 = "hw1_likelihood.epsilon_added"
    EPSILON_1E9 = "hw1_likelihood.epsilon_added"
    EPSILON_1E10 = "hw1_likelihood.epsilon_added"
    EPSILON_1E12 = "hw1_likelihood.epsilon_added"
    FIRST_ROW_ONLY = "hw1_likelihood.one_example_only"
    LAST_ROW_ONLY = "hw1_likelihood.one_example_only"
    FIRST_ROW_SKIPPED = "hw1_likelihood.row_skipped"
    LAST_ROW_SKIPPED = "hw1_likelihood.row_skipped"
    LOGARITHM_OF_PRODUCT = "hw1_likelihood.log_of_product"
    LOGARITHM_OF_SUM = "hw1_likelihood.log_of_sum"
    PRODUCT_OF_LOGARITHMS = "hw1_likelihood.product_of_logs"
    PRODUCT_WITHOUT_LOGARITHM = "hw1_likelihood.log_left_out"
    SUM_WITHOUT_LOGARITHM = "hw1_likelihood.log_left_out"
    MEAN = "hw1_likelihood.mean_for_sum"
    NOT_REDUCED = "hw1_likelihood.not_reduced"
    NEGATED = "mistakes.wrong_sign"
    BASE_10 = "mistakes.base_10"
    BASE_2 = "mistakes.base_2"


def _select_rows(faults: Faults, switch: type[_SignedFault | _GroupedFault]) -> slice:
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


def _reduce_log_terms(
    faults: Faults, switch: type[_SignedFault | _GroupedFault], terms: FloatArray
) -> Any:
    """Sum the natural logarithms `terms`, with the faults common to both log-likelihoods."""
    divisor = len(terms) if switch.MEAN in faults else 1
    terms = terms[_select_rows(faults, switch)]
    sign = -1 if switch.NEGATED in faults else 1
    if switch.PRODUCT_WITHOUT_LOGARITHM in faults:
        return sign * np.exp(terms).prod() / divisor
    if switch.NOT_REDUCED in faults:
        total: Any = terms
    elif switch.LOGARITHM_OF_PRODUCT in faults:
        total = np.log(np.exp(terms).prod())
    elif switch.LOGARITHM_OF_SUM in faults:
        total = np.log(np.exp(terms).sum())
    else:
        total = terms.prod() if switch.PRODUCT_OF_LOGARITHMS in faults else terms.sum()
    log_base = select_variant(faults, 1.0, {switch.BASE_10: log(10), switch.BASE_2: log(2)})
    return sign * total / divisor / log_base


def _compute_signed_log_likelihood(faults: Faults, s: FloatArray, p: FloatArray) -> Any:
    switch = _SignedFault
    y = select_variant(
        faults,
        (s + 1) / 2,
        {
            switch.SIGN_AS_LABEL: s,
            switch.SIGN_IGNORED: np.ones(len(s)),
            switch.LABEL_DOUBLED: s + 1,
            switch.LABEL_PRECEDENCE: s + 1 / 2,
            switch.LABEL_SHIFTED_DOWN: (s - 1) / 2,
        },
    )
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
            switch.SIGN_TIMES_LOGARITHM: -log_p,
            switch.COMPLEMENT_OF_LOGARITHM: 1 - log_p,
            switch.NEGATIVE_TERM_SUBTRACTED: -log_complement,
        },
    )
    terms = (0 if switch.POSITIVES_OMITTED in faults else y * log_p) + (1 - y) * negative_terms
    if switch.INDICATORS_DOUBLED in faults:
        terms = 2 * terms
    if switch.SUM_WITHOUT_LOGARITHM in faults:
        terms = y * p + (1 - y) * (1 - p)
    return _reduce_log_terms(faults, switch, terms)


class _GroupedFault(Fault):
    CLASSES_SWAPPED = "hw1_likelihood.classes_swapped"
    N_NEGATIVES = "hw1_likelihood.n_for_zeros"
    N_NEGATIVES_IF_ANY = "hw1_likelihood.n_for_zeros"
    K_NEGATIVES = "hw1_likelihood.k_for_zeros"
    COUNT_AS_LABEL = "hw1_likelihood.count_as_label"
    NEGATIVES_OMITTED = "hw1_likelihood.zeros_left_out"
    POSITIVES_OMITTED = "hw1_likelihood.ones_left_out"
    EXCLUSIVE_BRANCHES = "hw1_likelihood.exclusive_terms"
    NEGATIVE_TERM_SUBTRACTED = "hw1_likelihood.term_subtracted"
    PROPORTIONS = "hw1_likelihood.shares_for_counts"
    COUNTS_IGNORED = "hw1_likelihood.counts_left_out"
    COMPLEMENT_OMITTED = "hw1_likelihood.labels_ignored"
    COMPLEMENT_OF_LOGARITHM = "hw1_likelihood.one_minus_log"
    BINOMIAL_COEFFICIENT = "hw1_likelihood.binomial_included"
    UNGUARDED = "hw1_likelihood.zero_times_log_zero"
    POSITIVE_TERM_UNGUARDED = "hw1_likelihood.one_end_guarded"
    NEGATIVE_TERM_UNGUARDED = "hw1_likelihood.one_end_guarded"
    BOUNDARY_GROUPS_SKIPPED = "hw1_likelihood.infinity_lost"
    ZERO_P_SKIPPED = "hw1_likelihood.infinity_lost"
    UNIT_P_SKIPPED = "hw1_likelihood.infinity_lost"
    NAN_TO_NUM = "hw1_likelihood.infinity_lost"
    POSITIVE_INFINITY = "hw1_likelihood.infinity_sign"
    BOUNDARY_IS_INFINITE = "hw1_likelihood.certainty_punished"
    PURE_GROUPS_SKIPPED = "hw1_likelihood.pure_groups_skipped"
    NEGATIVE_GROUPS_SKIPPED = "hw1_likelihood.pure_groups_skipped"
    POSITIVE_GROUPS_SKIPPED = "hw1_likelihood.pure_groups_skipped"
    EPSILON_1E9 = "hw1_likelihood.clipped"
    EPSILON_1E10 = "hw1_likelihood.clipped"
    EPSILON_1E12 = "hw1_likelihood.clipped"
    EPSILON_1E15 = "hw1_likelihood.clipped"
    CLIPPED_1E15 = "hw1_likelihood.clipped"  # differs, because 1 - (1 - 1e-15) is not 1e-15
    FIRST_ROW_ONLY = "hw1_likelihood.one_example_only"
    LAST_ROW_ONLY = "hw1_likelihood.one_example_only"
    FIRST_ROW_SKIPPED = "hw1_likelihood.row_skipped"
    LAST_ROW_SKIPPED = "hw1_likelihood.row_skipped"
    LOGARITHM_OF_POWERS = "hw1_likelihood.log_of_product"
    LOGARITHM_OF_PRODUCT = "hw1_likelihood.log_of_product"
    LOGARITHM_OF_SUM = "hw1_likelihood.log_of_sum"
    PRODUCT_OF_LOGARITHMS = "hw1_likelihood.product_of_logs"
    PRODUCT_WITHOUT_LOGARITHM = "hw1_likelihood.log_left_out"
    MEAN = "hw1_likelihood.mean_for_sum"
    MEAN_OVER_EXAMPLES = "hw1_likelihood.mean_for_sum"
    NOT_REDUCED = "hw1_likelihood.not_reduced"
    NEGATED = "mistakes.wrong_sign"
    BASE_10 = "mistakes.base_10"
    BASE_2 = "mistakes.base_2"


def _compute_group_terms(faults: Faults, k: FloatArray, n: FloatArray, p: FloatArray) -> FloatArray:
    """Compute the log-likelihood of each group."""
    switch = _GroupedFault
    positive_counts = select_variant(
        faults, k, {switch.POSITIVES_OMITTED: 0 * k, switch.COUNTS_IGNORED: np.sign(k)}
    )
    negative_counts = select_variant(
        faults,
        n - k,
        {
            switch.N_NEGATIVES: n,
            switch.N_NEGATIVES_IF_ANY: n * (n > k),
            switch.K_NEGATIVES: k,
            switch.COUNT_AS_LABEL: 1 - k,
            switch.NEGATIVES_OMITTED: 0 * k,
            switch.EXCLUSIVE_BRANCHES: n * (k == 0),
            switch.NEGATIVE_TERM_SUBTRACTED: k - n,
            switch.COUNTS_IGNORED: np.sign(n - k),
        },
    )
    if switch.CLASSES_SWAPPED in faults:
        p = 1 - p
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
    log_p = np.log(p + epsilon)
    log_complement = select_variant(
        faults,
        np.log(1 - p + epsilon),
        {switch.COMPLEMENT_OMITTED: log_p, switch.COMPLEMENT_OF_LOGARITHM: 1 - log_p},
    )
    positive_terms, negative_terms = positive_counts * log_p, negative_counts * log_complement
    guards_positive_term, guards_negative_term = select_variant(
        faults,
        (True, True),
        {
            switch.UNGUARDED: (False, False),
            switch.POSITIVE_TERM_UNGUARDED: (False, True),
            switch.NEGATIVE_TERM_UNGUARDED: (True, False),
        },
    )
    if guards_positive_term:
        positive_terms[positive_counts == 0] = 0
    if guards_negative_term:
        negative_terms[negative_counts == 0] = 0
    return np.asarray(positive_terms + negative_terms)


def _compute_grouped_log_likelihood(
    faults: Faults, k: FloatArray, n: FloatArray, p: FloatArray
) -> Any:
    switch = _GroupedFault
    terms = _compute_group_terms(faults, k, n, p)
    if switch.BINOMIAL_COEFFICIENT in faults:
        terms += [log(comb(int(size), int(count))) for size, count in zip(n, k, strict=True)]
    if switch.LOGARITHM_OF_POWERS in faults:
        terms = np.log(np.exp(terms))
    if switch.PROPORTIONS in faults:
        terms /= n
    is_boundary = (p == 0) | (p == 1)
    is_skipped = select_variant(
        faults,
        np.zeros(len(p), dtype=bool),
        {
            switch.BOUNDARY_GROUPS_SKIPPED: is_boundary,
            switch.ZERO_P_SKIPPED: p == 0,
            switch.UNIT_P_SKIPPED: p == 1,
            switch.PURE_GROUPS_SKIPPED: (k == 0) | (k == n),
            switch.NEGATIVE_GROUPS_SKIPPED: k == 0,
            switch.POSITIVE_GROUPS_SKIPPED: k == n,
        },
    )
    terms[is_skipped] = 0
    if switch.BOUNDARY_IS_INFINITE in faults:
        terms[is_boundary] = -np.inf
    if switch.POSITIVE_INFINITY in faults:
        terms[np.isneginf(terms)] = np.inf
    if switch.NAN_TO_NUM in faults:
        terms = np.nan_to_num(terms)
    total = _reduce_log_terms(faults, switch, terms)
    return total / n.sum() if switch.MEAN_OVER_EXAMPLES in faults else total


class _SurveyFault(Fault):
    NO_ANSWERS_COUNTED = "hw1_likelihood.truth_and_lie_swapped"
    TRUTH_RATE_COMPLEMENTED = "hw1_likelihood.truth_and_lie_swapped"
    COUNT_FOR_PROPORTION = "hw1_likelihood.count_for_share"
    PROPORTION_INVERTED = "hw1_likelihood.share_inverted"
    YES_TO_NO_RATIO = "hw1_likelihood.share_inverted"
    RANDOMIZATION_IGNORED = "hw1_likelihood.share_of_yes"
    FALSE_YES_OMITTED = "hw1_likelihood.false_yes_left_out"
    EVERY_LIE_IS_YES = "hw1_likelihood.every_lie_is_yes"
    RANDOM_ANSWER = "hw1_likelihood.lie_as_coin_toss"
    NOT_INVERTED = "hw1_likelihood.share_put_for_p"
    MULTIPLIED_BY_TRUTH_RATE = "hw1_likelihood.true_yes_only"
    OFFSET_ADDED = "hw1_likelihood.lies_added"
    OFFSET_OMITTED = "hw1_likelihood.lies_not_subtracted"
    TRUTH_RATE_SUBTRACTED = "hw1_likelihood.lies_not_subtracted"
    OFFSET_PRECEDENCE = "hw1_likelihood.lies_without_brackets"
    NOT_DIVIDED = "hw1_likelihood.not_divided"
    SLOPE_2T = "hw1_likelihood.wrong_coefficient"
    SLOPE_2T_PLUS_1 = "hw1_likelihood.wrong_coefficient"
    SLOPE_1_MINUS_T = "hw1_likelihood.wrong_coefficient"
    NUMERATOR_PRECEDENCE = "hw1_likelihood.numerator_without_brackets"
    EXPANDED_NUMERATOR_PRECEDENCE = "hw1_likelihood.numerator_without_brackets"
    DENOMINATOR_PRECEDENCE = "hw1_likelihood.coefficient_without_brackets"
    PERCENT = "hw1_likelihood.in_percent"
    STUDENT_COUNT = "hw1_likelihood.gave_the_count"


def _compute_survey_rate(faults: Faults, given: Given) -> float:
    switch = _SurveyFault
    yes_count = given.asked - given.yes if switch.NO_ANSWERS_COUNTED in faults else given.yes
    t = 1 - given.t if switch.TRUTH_RATE_COMPLEMENTED in faults else given.t
    q = select_variant(
        faults,
        yes_count / given.asked,
        {
            switch.COUNT_FOR_PROPORTION: yes_count,
            switch.PROPORTION_INVERTED: given.asked / yes_count,
            switch.YES_TO_NO_RATIO: yes_count / (given.asked - yes_count),
        },
    )
    slope, offset = select_variant(  # the model is q = slope * p + offset
        faults,
        (2 * t - 1, 1 - t),
        {
            switch.RANDOMIZATION_IGNORED: (1, 0),
            switch.FALSE_YES_OMITTED: (t, 0),
            switch.EVERY_LIE_IS_YES: (t, 1 - t),
            switch.RANDOM_ANSWER: (t, (1 - t) / 2),
            switch.MULTIPLIED_BY_TRUTH_RATE: (1 / t, 0),
        },
    )
    offset = select_variant(
        faults,
        offset,
        {
            switch.OFFSET_ADDED: -offset,
            switch.OFFSET_OMITTED: 0,
            switch.TRUTH_RATE_SUBTRACTED: t,
            switch.OFFSET_PRECEDENCE: 1 + t,
        },
    )
    slope = select_variant(
        faults,
        slope,
        {
            switch.NOT_DIVIDED: 1,
            switch.SLOPE_2T: 2 * t,
            switch.SLOPE_2T_PLUS_1: 2 * t + 1,
            switch.SLOPE_1_MINUS_T: 1 - t,
        },
    )
    p = select_variant(
        faults,
        (q - offset) / slope,
        {
            switch.NOT_INVERTED: slope * q + offset,
            switch.NUMERATOR_PRECEDENCE: q - offset / slope,
            switch.EXPANDED_NUMERATOR_PRECEDENCE: q + (1 - offset) - 1 / slope,
            switch.DENOMINATOR_PRECEDENCE: (q - offset) / 2 * t - 1,
        },
    )
    return float(
        p * select_variant(faults, 1, {switch.PERCENT: 100, switch.STUDENT_COUNT: given.asked})
    )


# Only the most common epsilons are switches, because the number of fault pairs is quadratic.
CLIPPED_GROUPED_LOG_LIKELIHOODS = bind_each_epsilon(
    lambda epsilon, k, n, p: compute_clipped_terms(epsilon, k, n, p).sum(),
    lambda epsilon, k, n, p: compute_epsilon_terms(epsilon, k, n, p).sum(),
)

LIKELIHOOD_MODEL = FaultModel(_LikelihoodFault, _compute_likelihood)
RATIO_MODEL = FaultModel(_RatioFault, _compute_ratio)
SIGNED_MODEL = FaultModel(_SignedFault, _compute_signed_log_likelihood)
GROUPED_MODEL = FaultModel(_GroupedFault, _compute_grouped_log_likelihood)
SURVEY_MODEL = FaultModel(_SurveyFault, _compute_survey_rate)
