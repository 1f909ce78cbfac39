"""Homework 1: likelihood and log-likelihood. Contains the solutions."""

from functools import partial

import numpy as np
from numpy.random import RandomState

from course_utils._utils.typing import FloatArray
from course_utils.content.assignments.hw1_likelihood import cases, faults, scenes
from course_utils.content.assignments.hw1_likelihood.formulas import compute_log_likelihood_drop
from course_utils.figures.scene import Slider, create_range
from course_utils.homework.exercises.base import Exercise, Given, LectureSection
from course_utils.homework.exercises.choice import ChoiceExercise
from course_utils.homework.exercises.function import FunctionExercise
from course_utils.homework.exercises.number import NumberExercise
from course_utils.homework.exercises.slider import SliderExercise
from course_utils.homework.exercises.written import WrittenExercise
from course_utils.language import format_message_inline

__all__ = ["EXERCISES"]

RATE_TOLERANCE = 0.003  # one and a half slider steps
MAX_LOG_LIKELIHOOD_DROP = 2  # ℓ(p̂) - ℓ(p) at the ends of the likelihood interval


def likelihood(y: FloatArray, p: FloatArray) -> float:
    return float(np.prod(np.where(y == 1, p, 1 - p)))


LIKELIHOOD_EXERCISE = FunctionExercise(
    key="hw1_likelihood.likelihood",
    points=1,
    section=LectureSection("02_likelihood", "per-example-probabilities"),
    reference=likelihood,
    cases=cases.generate_likelihood_cases,
    edge_cases=cases.LIKELIHOOD_EDGE_CASES,
    fault_models=[faults.LIKELIHOOD_MODEL],
    valid_range=(0, 1),
)


def _generate_ratio_given(rng: RandomState) -> Given:
    n = int(rng.randint(20, 41))
    k = int(rng.randint(6, n // 2))
    return Given(n=n, k=k, p_a=rng.randint(30, 46) / 100, p_b=rng.randint(10, 21) / 100)


def _compute_binomial_likelihood(given: Given, p: float) -> float:
    return float(p**given.k * (1 - p) ** (given.n - given.k))


def _compute_likelihood_ratio(given: Given) -> float:
    return _compute_binomial_likelihood(given, given.p_a) / _compute_binomial_likelihood(
        given, given.p_b
    )


LIKELIHOOD_RATIO_EXERCISE = NumberExercise(
    key="hw1_likelihood.likelihood_ratio",
    points=1,
    section=LectureSection("02_likelihood", "all-flights"),
    generate_given=_generate_ratio_given,
    compute_answer=_compute_likelihood_ratio,
    fault_models=[faults.RATIO_MODEL],
)


def signed_log_likelihood(s: FloatArray, p: FloatArray) -> float:
    return float(np.sum(np.log(np.where(s == 1, p, 1 - p))))


SIGNED_LOG_LIKELIHOOD_EXERCISE = FunctionExercise(
    key="hw1_likelihood.signed_log_likelihood",
    points=2,
    section=LectureSection("03_log_likelihood", "product-to-sum"),
    reference=signed_log_likelihood,
    cases=lambda rng: [(2 * y - 1, p) for y, p in cases.generate_likelihood_cases(rng)],
    edge_cases=cases.SIGNED_EDGE_CASES,
    fault_models=[faults.SIGNED_MODEL],
)


def grouped_log_likelihood(k: FloatArray, n: FloatArray, p: FloatArray) -> float:
    has_ones, has_zeros = k > 0, n > k  # a term with no examples is 0, even if its log is -inf
    ones = k[has_ones] * np.log(p[has_ones])
    zeros = (n - k)[has_zeros] * np.log(1 - p[has_zeros])
    return float(ones.sum() + zeros.sum())


GROUPED_LOG_LIKELIHOOD_EXERCISE = FunctionExercise(
    key="hw1_likelihood.grouped_log_likelihood",
    points=3,
    section=LectureSection("03_log_likelihood", "zero-log-zero"),
    reference=grouped_log_likelihood,
    cases=cases.generate_grouped_cases,
    edge_cases=cases.GROUPED_EDGE_CASES,
    fault_models=[faults.GROUPED_MODEL],
    mistakes={"hw1_likelihood.clipped": faults.CLIPPED_GROUPED_LOG_LIKELIHOODS},
    demo=scenes.draw_grouped_likelihood,
)


def _generate_pool_given(rng: RandomState) -> Given:
    pool_count, pool_size = int(rng.randint(150, 251)), int(rng.randint(4, 8))
    rate = rng.randint(50, 261) / 1000
    return Given(
        pools=pool_count, positive=round(pool_count * (1 - (1 - rate) ** pool_size)), size=pool_size
    )


def _estimate_pooled_rate(given: Given) -> float:
    return float(1 - (1 - given.positive / given.pools) ** (1 / given.size))


POOLED_RATE_EXERCISE = SliderExercise(
    key="hw1_likelihood.pooled_rate",
    points=2,
    section=LectureSection("02_likelihood", "all-flights"),
    generate_given=_generate_pool_given,
    create_sliders=lambda: {
        "p": Slider(
            format_message_inline("hw1_likelihood.infected"),
            create_range(0.002, 0.4, 0.002),
            0.35,
            ".3f",
        )
    },
    draw_scene=scenes.draw_pooled_likelihood,
    solve=lambda given: {"p": _estimate_pooled_rate(given)},
    is_goal_reached=lambda given, p: abs(p - _estimate_pooled_rate(given)) <= RATE_TOLERANCE,
    mistakes={
        "hw1_likelihood.pool_share": lambda given, p: (
            abs(p - given.positive / given.pools) <= RATE_TOLERANCE
        ),
        "hw1_likelihood.one_per_pool": lambda given, p: (
            abs(p - given.positive / given.pools / given.size) <= RATE_TOLERANCE
        ),
        "hw1_likelihood.negative_pools": lambda given, p: (
            abs(p - 1 + (given.positive / given.pools) ** (1 / given.size)) <= 0.001
        ),
        "hw1_likelihood.too_few_pools": lambda given, p: p < _estimate_pooled_rate(given),
        "hw1_likelihood.too_many_pools": lambda given, p: p > _estimate_pooled_rate(given),
    },
)


def _generate_survey_given(rng: RandomState) -> Given:
    respondent_count = int(rng.randint(300, 601))
    yes_count = round(respondent_count * rng.randint(33, 46) / 100)
    return Given(asked=respondent_count, yes=yes_count, t=rng.randint(75, 91) / 100)


def _estimate_survey_rate(given: Given) -> float:
    return float((given.yes / given.asked - (1 - given.t)) / (2 * given.t - 1))


SURVEY_RATE_EXERCISE = NumberExercise(
    key="hw1_likelihood.survey_rate",
    points=2,
    section=LectureSection("03_log_likelihood", "closed-form-maximum"),
    generate_given=_generate_survey_given,
    compute_answer=_estimate_survey_rate,
    fault_models=[faults.SURVEY_MODEL],
    valid_range=(0, 1),
)


def _generate_trial_given(rng: RandomState) -> Given:
    return Given(trials=int(rng.randint(18, 61)), failures=int(rng.randint(1, 5)))


def _find_likelihood_upper_bound(given: Given) -> float:
    rates = np.arange(1, 10_000) / 10_000
    return float(
        rates[
            compute_log_likelihood_drop(given.failures, given.trials, rates)
            <= MAX_LOG_LIKELIHOOD_DROP
        ].max()
    )


def _compute_wald_upper_bound(given: Given) -> float:
    rate = given.failures / given.trials
    return float(rate + 2 * np.sqrt(rate * (1 - rate) / given.trials))


WORST_RATE_EXERCISE = SliderExercise(
    key="hw1_likelihood.worst_rate",
    points=2,
    section=LectureSection("03_log_likelihood", "peak-width"),
    generate_given=_generate_trial_given,
    create_sliders=lambda: {
        "p": Slider(
            format_message_inline("hw1_likelihood.failure_rate"),
            create_range(0.002, 0.5, 0.002),
            0.03,
            ".3f",
        )
    },
    draw_scene=partial(scenes.draw_relative_likelihood, max_drop=MAX_LOG_LIKELIHOOD_DROP),
    solve=lambda given: {"p": _find_likelihood_upper_bound(given)},
    is_goal_reached=lambda given, p: abs(p - _find_likelihood_upper_bound(given)) <= RATE_TOLERANCE,
    mistakes={
        "hw1_likelihood.at_the_peak": lambda given, p: bool(
            compute_log_likelihood_drop(given.failures, given.trials, p) < 0.05
        ),
        "hw1_likelihood.left_of_the_peak": lambda given, p: p < given.failures / given.trials,
        "hw1_likelihood.used_the_parabola": lambda given, p: (
            abs(p - _compute_wald_upper_bound(given)) <= RATE_TOLERANCE
        ),
        "hw1_likelihood.above_the_line": lambda given, p: p < _find_likelihood_upper_bound(given),
        "hw1_likelihood.below_the_line": lambda given, p: p > _find_likelihood_upper_bound(given),
    },
)

EXERCISES: list[Exercise] = [
    LIKELIHOOD_EXERCISE,
    LIKELIHOOD_RATIO_EXERCISE,
    SIGNED_LOG_LIKELIHOOD_EXERCISE,
    GROUPED_LOG_LIKELIHOOD_EXERCISE,
    POOLED_RATE_EXERCISE,
    SURVEY_RATE_EXERCISE,
    WORST_RATE_EXERCISE,
    ChoiceExercise(
        key="hw1_likelihood.comparison",
        points=1,
        section=LectureSection("02_likelihood", "all-flights"),
    ),
    WrittenExercise(
        key="hw1_likelihood.independence",
        points=3,
        section=LectureSection("02_likelihood", "independence"),
    ),
]
