"""Homework 2: cross-entropy, odds, the sigmoid and stability. Contains the solutions."""

from contextlib import suppress

import numpy as np
from numpy.random import RandomState

from course_utils._utils.typing import FloatArray
from course_utils.content.assignments.hw2_cross_entropy import cases, faults, scenes
from course_utils.content.assignments.hw2_cross_entropy.formulas import (
    CurveParameters,
    compute_curve_loss,
    fit_curve,
)
from course_utils.exceptions import ConvergenceError
from course_utils.figures.scene import Slider, create_range
from course_utils.homework.exercises.base import Exercise, Given, LectureSection
from course_utils.homework.exercises.choice import ChoiceExercise
from course_utils.homework.exercises.function import FunctionExercise
from course_utils.homework.exercises.number import NumberExercise
from course_utils.homework.exercises.slider import SliderExercise
from course_utils.homework.exercises.written import WrittenExercise
from course_utils.language import format_message_inline
from course_utils.maths.formulas import expected_loss
from course_utils.maths.logistic import logit

__all__ = ["EXERCISES"]

WEIGHT_VALUES = create_range(-1, 4, 0.05)
MAX_LOSS_RATIO = 1.02
MEAN_PROBABILITY_TOLERANCE = 0.0035  # at most 0.003 after the readout rounds it


def sigmoid(z: float | FloatArray) -> FloatArray:
    small = np.exp(-np.abs(z))  # at most 1, so it cannot overflow
    return np.asarray(np.where(z >= 0, 1, small) / (1 + small))


SIGMOID_EXERCISE = FunctionExercise(
    key="hw2_cross_entropy.sigmoid",
    points=1,
    section=LectureSection("05_sigmoid", "numerical-stability"),
    reference=sigmoid,
    must_not_warn=True,
    cases=cases.generate_sigmoid_cases,
    edge_cases=cases.SIGMOID_EDGE_CASES,
    fault_models=[faults.SIGMOID_MODEL],
    valid_range=(0, 1),
)


def _generate_risk_given(rng: RandomState) -> Given:
    p, w = rng.randint(8, 26) / 100, rng.randint(35, 71) / 1000
    return Given(p=p, w=w, years=int(rng.randint(12, 25)))


def _compute_future_score(given: Given) -> float:
    return float(logit(given.p) + given.w * given.years)


LATER_RISK_EXERCISE = NumberExercise(
    key="hw2_cross_entropy.later_risk",
    points=1,
    section=LectureSection("05_sigmoid", "log-odds"),
    generate_given=_generate_risk_given,
    compute_answer=lambda given: float(sigmoid(_compute_future_score(given))),
    fault_models=[faults.RISK_MODEL],
    valid_range=(0, 1),
)


def soft_loss(y: FloatArray, p: FloatArray) -> float:
    ones = np.where(y > 0, p, 1)  # log 1 = 0 stands in where the term has no weight
    zeros = np.where(y < 1, 1 - p, 1)
    return float(-np.mean(y * np.log(ones) + (1 - y) * np.log(zeros)))


SOFT_LOSS_EXERCISE = FunctionExercise(
    key="hw2_cross_entropy.soft_loss",
    points=3,
    section=LectureSection("04_cross_entropy", "likelihood-to-loss"),
    reference=soft_loss,
    cases=cases.generate_soft_loss_cases,
    edge_cases=cases.SOFT_LOSS_EDGE_CASES,
    fault_models=[faults.SOFT_LOSS_MODEL],
    mistakes={"hw2_cross_entropy.clipped": faults.CLIPPED_SOFT_LOSSES},
)


def _generate_client_given(rng: RandomState) -> Given:
    n_a, n_b = int(rng.randint(200, 401)), int(rng.randint(40, 121))
    k_a, k_b = rng.randint(6, n_a // 7), rng.randint(n_b // 3, 2 * n_b // 3)
    return Given(n_a=n_a, k_a=int(k_a), n_b=n_b, k_b=int(k_b))


def _compute_entropy(q: float) -> float:
    return float(expected_loss(q, q))


def _compute_min_loss(given: Given) -> float:
    return float(
        (
            given.n_a * _compute_entropy(given.k_a / given.n_a)
            + given.n_b * _compute_entropy(given.k_b / given.n_b)
        )
        / _count_clients(given)
    )


def _count_clients(given: Given) -> int:
    return int(given.n_a + given.n_b)


LOWEST_LOSS_EXERCISE = NumberExercise(
    key="hw2_cross_entropy.lowest_loss",
    points=2,
    section=LectureSection("04_cross_entropy", "entropy"),
    generate_given=_generate_client_given,
    compute_answer=_compute_min_loss,
    fault_models=[faults.MIN_LOSS_MODEL],
    mistakes={"hw2_cross_entropy.perfect_model": lambda given: 0},
)


def weighted_loss(y: FloatArray, p: FloatArray, c: FloatArray) -> float:
    p = p.ravel()  # a column would broadcast against y into an n × n table
    losses = -np.log(np.where(y == 1, p, 1 - p))
    return float(np.sum(c * losses) / np.sum(c))


WEIGHTED_LOSS_EXERCISE = FunctionExercise(
    key="hw2_cross_entropy.weighted_loss",
    points=2,
    section=LectureSection("04_cross_entropy", "likelihood-to-loss"),
    reference=weighted_loss,
    cases=cases.generate_weighted_loss_cases,
    edge_cases=cases.WEIGHTED_LOSS_EDGE_CASES,
    fault_models=[faults.WEIGHTED_LOSS_MODEL],
    demo=scenes.draw_weighted_loss,
)


def signed_loss(s: FloatArray, z: FloatArray) -> float:
    return float(np.mean(np.logaddexp(0, -s * z)))


SIGNED_LOSS_EXERCISE = FunctionExercise(
    key="hw2_cross_entropy.signed_loss",
    points=2,
    section=LectureSection("05_sigmoid", "numerical-stability"),
    reference=signed_loss,
    cases=cases.generate_signed_loss_cases,
    edge_cases=cases.SIGNED_LOSS_EDGE_CASES,
    fault_models=[faults.SIGNED_LOSS_MODEL],
    mistakes={"hw2_cross_entropy.loss_capped": faults.CAPPED_SIGNED_LOSSES},
)


def _generate_exam_given(rng: RandomState) -> Given:
    """Resample until the fitted parameters lie well inside the sliders' ranges."""
    while True:
        x = np.sort(rng.choice(101, 80, replace=False)) / 10
        w, m = rng.randint(6, 16) / 10, rng.randint(28, 73) / 10
        y = (rng.random_sample(len(x)) < sigmoid(w * (x - m))).astype(np.float64)
        with suppress(ConvergenceError):
            optimum = fit_curve(x, y)
            if 0.5 < optimum.w < 2 and 2 < optimum.m < 8:
                return Given(x=x, y=y)


def _fit_given_curve(given: Given) -> CurveParameters:
    return fit_curve(given.x, given.y)


def _is_near_min_loss(given: Given, w: float, m: float) -> bool:
    ratio = compute_curve_loss(given.x, given.y, w, m) / compute_curve_loss(
        given.x, given.y, *_fit_given_curve(given)
    )
    return round(ratio, 3) <= MAX_LOSS_RATIO  # rounded as in the readout, so both agree


def _compute_midpoint_error(given: Given, m: float) -> float:
    """Return `m` minus the fitted midpoint, or 0 if changing only the weight reaches the goal."""
    optimum = _fit_given_curve(given)
    nearest_weight = min(WEIGHT_VALUES, key=lambda w: abs(w - optimum.w))
    return 0 if _is_near_min_loss(given, nearest_weight, m) else m - optimum.m


FITTED_CURVE_EXERCISE = SliderExercise(
    key="hw2_cross_entropy.fitted_curve",
    points=2,
    section=LectureSection("05_sigmoid", "score-to-probability"),
    generate_given=_generate_exam_given,
    create_sliders=lambda: {
        "w": Slider(format_message_inline("common.weight"), WEIGHT_VALUES, 0.2, ".2f"),
        "m": Slider(
            format_message_inline("hw2_cross_entropy.middle"), create_range(0, 10, 0.1), 5.0, ".1f"
        ),
    },
    draw_scene=scenes.draw_curve_fit,
    solve=lambda given: _fit_given_curve(given)._asdict(),
    is_goal_reached=_is_near_min_loss,
    mistakes={
        "hw2_cross_entropy.curve_does_not_rise": lambda given, w, m: w <= 0,
        "hw2_cross_entropy.middle_too_low": lambda given, w, m: (
            _compute_midpoint_error(given, m) < 0
        ),
        "hw2_cross_entropy.middle_too_high": lambda given, w, m: (
            _compute_midpoint_error(given, m) > 0
        ),
        "hw2_cross_entropy.too_steep": lambda given, w, m: w > _fit_given_curve(given).w,
        "hw2_cross_entropy.too_flat": lambda given, w, m: w < _fit_given_curve(given).w,
    },
)


def _compute_mean_probability(z: FloatArray, d: float = 0) -> float:
    return float(sigmoid(z + d).mean())


def _generate_hospital_given(rng: RandomState) -> Given:
    z = np.sort(rng.choice(np.arange(-60, 11), 16, replace=False)) / 10
    return Given(z=z, share=round(_compute_mean_probability(z, rng.randint(60, 261) / 100), 2))


def _solve_score_shift(given: Given) -> float:
    shifts = np.linspace(0, 4, 201)
    return float(np.interp(given.share, sigmoid(given.z + shifts[:, None]).mean(axis=1), shifts))


def _matches_mean_patient_shift(given: Given, d: float) -> bool:
    """Test whether `d` maps the mean score, or the logit of the mean probability, to the target."""
    scores = np.array([given.z.mean(), logit(_compute_mean_probability(given.z))])
    return bool(np.abs(scores + d - logit(given.share)).min() <= 0.02)


SCORE_SHIFT_EXERCISE = SliderExercise(
    key="hw2_cross_entropy.score_shift",
    points=2,
    section=LectureSection("05_sigmoid", "log-odds"),
    generate_given=_generate_hospital_given,
    create_sliders=lambda: {
        "d": Slider(
            format_message_inline("hw2_cross_entropy.shift"), create_range(-1, 4, 0.02), 0.0, ".2f"
        )
    },
    draw_scene=scenes.draw_score_shift,
    solve=lambda given: {"d": _solve_score_shift(given)},
    is_goal_reached=lambda given, d: (
        abs(_compute_mean_probability(given.z, d) - given.share) < MEAN_PROBABILITY_TOLERANCE
    ),
    mistakes={
        "hw2_cross_entropy.shifted_down": lambda given, d: d < 0,
        "hw2_cross_entropy.gap_in_probability": lambda given, d: (
            abs(given.share - _compute_mean_probability(given.z) - d) <= 0.011
        ),
        "hw2_cross_entropy.one_average_patient": _matches_mean_patient_shift,
        "hw2_cross_entropy.shift_too_small": lambda given, d: (
            _compute_mean_probability(given.z, d) < given.share
        ),
        "hw2_cross_entropy.shift_too_large": lambda given, d: (
            _compute_mean_probability(given.z, d) > given.share
        ),
    },
)

EXERCISES: list[Exercise] = [
    SIGMOID_EXERCISE,
    LATER_RISK_EXERCISE,
    SOFT_LOSS_EXERCISE,
    LOWEST_LOSS_EXERCISE,
    WEIGHTED_LOSS_EXERCISE,
    SIGNED_LOSS_EXERCISE,
    FITTED_CURVE_EXERCISE,
    SCORE_SHIFT_EXERCISE,
    ChoiceExercise(
        key="hw2_cross_entropy.diagnosis",
        points=1,
        section=LectureSection("05_sigmoid", "score-to-probability"),
    ),
    WrittenExercise(
        key="hw2_cross_entropy.price_of_weights",
        points=3,
        section=LectureSection("04_cross_entropy", "proper-scoring"),
    ),
]
