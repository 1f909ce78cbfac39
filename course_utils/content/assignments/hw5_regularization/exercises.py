"""Homework 5: separation, penalties, Newton's method, uncertainty. Contains the solutions."""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState

from course_utils._utils.typing import FloatArray
from course_utils.content.assignments.hw5_regularization import cases, faults, scenes
from course_utils.figures.scene import Slider, create_range
from course_utils.homework.exercises.base import Exercise, Given, LectureSection
from course_utils.homework.exercises.choice import ChoiceExercise
from course_utils.homework.exercises.function import FunctionExercise
from course_utils.homework.exercises.number import NumberExercise
from course_utils.homework.exercises.slider import SliderExercise
from course_utils.homework.exercises.written import WrittenExercise
from course_utils.language import format_message_inline
from course_utils.maths.logistic import logit, sigmoid

__all__ = ["EXERCISES"]


def penalised_loss(X: FloatArray, y: FloatArray, w: FloatArray, b: float, l2: float) -> float:
    z = X @ w + b
    J = np.mean(np.logaddexp(0, z) - y * z)
    return float(J + l2 / 2 * np.sum(w**2))


PENALISED_LOSS_EXERCISE = FunctionExercise(
    key="hw5_regularization.penalised_loss",
    points=1,
    section=LectureSection("11_regularization", "l2-penalty"),
    reference=penalised_loss,
    cases=cases.generate_penalised_loss_cases,
    edge_cases=cases.PENALISED_LOSS_EDGE_CASES,
    allowed_helpers=("sigmoid", "cross_entropy", "cross_entropy_from_logits", "log_likelihood"),
    fault_models=[faults.PENALISED_LOSS_MODEL],
    mistakes=faults.PENALISED_LOSS_MISTAKES,
    valid_range=(0, np.inf),
)


def separation(x: FloatArray, y: FloatArray) -> int:
    zeros, ones = x[y == 0], x[y == 1]
    gap = max(ones.min() - zeros.max(), zeros.min() - ones.max())  # either class may be higher
    if gap > 0:
        return 2
    if gap == 0 and x.min() < x.max():  # some example must lie off the boundary
        return 1
    return 0


SEPARATION_EXERCISE = FunctionExercise(
    key="hw5_regularization.separation",
    points=2,
    section=LectureSection("11_regularization", "separation"),
    reference=separation,
    cases=cases.generate_separation_cases,
    edge_cases=cases.SEPARATION_EDGE_CASES,
    fault_models=[faults.SEPARATION_MODEL],
)


def _generate_exposure_given(rng: RandomState) -> Given:
    n = int(rng.randint(120, 241))
    exposed_count = round(n * rng.randint(7, 36) / 100)
    positive_count = exposed_count + round((n - exposed_count) * rng.randint(5, 13) / 100)
    return Given(n=n, ill=positive_count, exposed=exposed_count)


def _compute_critical_l1(given: Given) -> float:
    """Compute |∂J/∂w| at w = 0, where the optimal b predicts the positive rate for all examples."""
    return float(given.exposed / given.n * (1 - given.ill / given.n))


def _is_near_critical_l1(strength: float, critical_l1: float) -> bool:
    """Accept within one step of `critical_l1`, or of the first slider value that shows 0.000."""
    return -0.0021 <= round(strength - critical_l1, 9) < 0.004


ERASING_STRENGTH_EXERCISE = SliderExercise(
    key="hw5_regularization.erasing_strength",
    points=2,
    section=LectureSection("11_regularization", "l1-penalty"),
    generate_given=_generate_exposure_given,
    create_sliders=lambda: {
        "strength": Slider(
            format_message_inline("hw5_regularization.strength"),
            create_range(0.01, 0.3, 0.002),
            0.02,
            ".3f",
        )
    },
    draw_scene=scenes.draw_penalized_losses,
    solve=lambda given: {"strength": _compute_critical_l1(given)},
    is_goal_reached=lambda given, strength: _is_near_critical_l1(
        strength, _compute_critical_l1(given)
    ),
    mistakes={
        "hw5_regularization.slope_at_zero_intercept": lambda given, strength: (
            round(abs(strength - given.exposed / given.n / 2), 9) <= 0.001
        ),
        "hw5_regularization.not_yet_zero": lambda given, strength: (
            strength < _compute_critical_l1(given)
        ),
        "hw5_regularization.past_the_first_zero": lambda given, strength: (
            strength > _compute_critical_l1(given)
        ),
    },
)


def _generate_unit_given(rng: RandomState) -> Given:
    n, k = int(rng.randint(150, 401)), int(rng.choice([4, 5, 6, 8, 10, 12]))
    return Given(n=n, C=rng.randint(15, 36) / 10, k=k)


SAME_STRENGTH_EXERCISE = NumberExercise(
    key="hw5_regularization.same_strength",
    points=2,
    section=LectureSection("11_regularization", "scikit-learn"),
    generate_given=_generate_unit_given,
    compute_answer=lambda given: given.k**2 / (given.n * given.C),
    fault_models=[faults.SAME_STRENGTH_MODEL],
    mistakes={"hw5_regularization.c_copied": lambda given: given.C},
    valid_range=(0, np.inf),
)


def newton_step(A: FloatArray, y: FloatArray, theta: FloatArray, l2: float) -> FloatArray:
    p = 1 / (1 + np.exp(-A @ theta))
    strengths = np.full(len(theta), float(l2))
    strengths[0] = 0  # the intercept is free
    gradient = A.T @ (p - y) / len(y) + strengths * theta
    hessian = (A.T * (p * (1 - p))) @ A / len(y) + np.diag(strengths)
    return theta - np.linalg.solve(hessian, gradient)


NEWTON_STEP_EXERCISE = FunctionExercise(
    key="hw5_regularization.newton_step",
    points=3,
    section=LectureSection("12_newton_and_uncertainty", "hessian"),
    reference=newton_step,
    cases=cases.generate_newton_step_cases,
    edge_cases=cases.NEWTON_STEP_EDGE_CASES,
    allowed_helpers=("sigmoid",),
    fault_models=[faults.NEWTON_STEP_MODEL],
    demo=scenes.draw_newton_iterates,
)


def _generate_pilot_given(rng: RandomState) -> Given:
    # The mean of p(1 - p), and the feature's mean and variance weighted by p(1 - p).
    mean_weight = rng.randint(15, 24) / 100
    mean, variance = rng.randint(11, 16) / 10, rng.randint(30, 81) / 100
    off_diagonal, last_diagonal = (
        round(mean_weight * mean, 3),
        round(mean_weight * (mean**2 + variance), 3),
    )
    pilot_size, planned_size = int(rng.randint(40, 81)), 10 * int(rng.randint(40, 91))
    return Given(
        pilot=pilot_size,
        planned=planned_size,
        H=[[mean_weight, off_diagonal], [off_diagonal, last_diagonal]],
    )


def _compute_variance(given: Given, n: int, parameter_index: int = 1) -> float:
    return float(np.linalg.inv(given.H)[parameter_index, parameter_index] / n)


PLANNED_ERROR_EXERCISE = NumberExercise(
    key="hw5_regularization.planned_error",
    points=2,
    section=LectureSection("12_newton_and_uncertainty", "standard-errors"),
    generate_given=_generate_pilot_given,
    compute_answer=lambda given: _compute_variance(given, given.planned) ** 0.5,
    fault_models=[faults.PLANNED_ERROR_MODEL],
    valid_range=(0, np.inf),
)

ENDPOINT_TOLERANCE = 0.0075  # one slider step, plus half a step for rounding


def _generate_risk_given(rng: RandomState) -> Given:
    score = int(rng.choice([-1, 1])) * rng.randint(90, 201) / 100
    return Given(score=score, variance=rng.randint(35, 66) / 100)


def _compute_endpoints(given: Given, margin: float) -> dict[str, float]:
    low, high = sigmoid([given.score - margin, given.score + margin])
    return {"low": float(low), "high": float(high)}


def _compute_wald_endpoints(given: Given) -> dict[str, float]:
    return _compute_endpoints(given, 1.96 * given.variance**0.5)


def _matches_endpoints(expected: dict[str, float], **endpoints: float) -> bool:
    return all(
        abs(endpoint - expected[name]) <= ENDPOINT_TOLERANCE for name, endpoint in endpoints.items()
    )


def _create_margin_predicate(
    compute_margin: Callable[[Given], float],
) -> Callable[[Given, float, float], bool]:
    """Create a predicate for the interval `sigmoid(score ± compute_margin(given))`."""
    return lambda given, low, high: _matches_endpoints(
        _compute_endpoints(given, compute_margin(given)), low=low, high=high
    )


def _is_symmetric_in_score(given: Given, low: float, high: float) -> bool:
    return _matches_endpoints(
        _compute_endpoints(given, np.ptp(logit([low, high])) / 2), low=low, high=high
    )


def _is_symmetric_in_probability(given: Given, low: float, high: float) -> bool:
    """Test for an interval centred on p, or p ± 1.96 · p(1 - p) · SE clipped to the sliders."""
    p = float(sigmoid(given.score))
    margin = 1.96 * p * (1 - p) * given.variance**0.5
    clipped_endpoints = np.clip([p - margin, p + margin], 0.005, 0.995)
    return abs((low + high) / 2 - p) <= ENDPOINT_TOLERANCE or np.allclose(
        [low, high], clipped_endpoints, 0, ENDPOINT_TOLERANCE
    )


RISK_INTERVAL_EXERCISE = SliderExercise(
    key="hw5_regularization.risk_interval",
    points=2,
    section=LectureSection("12_newton_and_uncertainty", "standard-errors"),
    generate_given=_generate_risk_given,
    create_sliders=lambda: {
        name: Slider(format_message_inline(label), create_range(0.005, 0.995, 0.005), start, ".3f")
        for name, label, start in [
            ("low", "hw5_regularization.lower_end", 0.4),
            ("high", "hw5_regularization.upper_end", 0.6),
        ]
    },
    draw_scene=scenes.draw_risk_interval,
    solve=_compute_wald_endpoints,
    is_goal_reached=lambda given, low, high: _matches_endpoints(
        _compute_wald_endpoints(given), low=low, high=high
    ),
    mistakes={
        "hw5_regularization.ends_swapped": lambda given, low, high: low > high,
        "hw5_regularization.variance_for_error": _create_margin_predicate(
            lambda given: 1.96 * given.variance
        ),
        "hw5_regularization.one_error_wide": _create_margin_predicate(
            lambda given: given.variance**0.5
        ),
        "hw5_regularization.ninety_percent": _create_margin_predicate(
            lambda given: 1.645 * given.variance**0.5
        ),
        "hw5_regularization.one_variance_wide": _create_margin_predicate(
            lambda given: given.variance
        ),
        "hw5_regularization.score_left_out": lambda given, low, high: _matches_endpoints(
            _compute_wald_endpoints(Given(score=0, variance=given.variance)), low=low, high=high
        ),
        "hw5_regularization.level_for_ends": lambda given, low, high: (low, high) == (0.025, 0.975),
        "hw5_regularization.only_low_right": lambda given, low, high: _matches_endpoints(
            _compute_wald_endpoints(given), low=low
        ),
        "hw5_regularization.only_high_right": lambda given, low, high: _matches_endpoints(
            _compute_wald_endpoints(given), high=high
        ),
        # A narrow interval is nearly symmetric on both scales, so test the score scale first.
        "hw5_regularization.wrong_width": _is_symmetric_in_score,
        "hw5_regularization.symmetric_in_probability": _is_symmetric_in_probability,
        "hw5_regularization.neither_end": lambda given, low, high: True,
    },
)


def odds_ratio_interval(
    theta: FloatArray, V: FloatArray, first: FloatArray, second: FloatArray
) -> tuple[float, float]:
    d = first - second
    log_ratio = d @ theta
    margin = 1.96 * np.sqrt(d @ V @ d)
    return float(np.exp(log_ratio - margin)), float(np.exp(log_ratio + margin))


ODDS_RATIO_INTERVAL_EXERCISE = FunctionExercise(
    key="hw5_regularization.odds_ratio_interval",
    points=3,
    section=LectureSection("12_newton_and_uncertainty", "standard-errors"),
    reference=odds_ratio_interval,
    cases=cases.generate_odds_ratio_interval_cases,
    edge_cases=cases.ODDS_RATIO_INTERVAL_EDGE_CASES,
    allowed_helpers=("sigmoid", "logit"),
    tolerance=1e-3,  # the exact quantile, 1.959964, passes too
    fault_models=[faults.ODDS_RATIO_INTERVAL_MODEL],
    valid_range=(0, np.inf),
)

EXERCISES: list[Exercise] = [
    PENALISED_LOSS_EXERCISE,
    SEPARATION_EXERCISE,
    ERASING_STRENGTH_EXERCISE,
    SAME_STRENGTH_EXERCISE,
    NEWTON_STEP_EXERCISE,
    PLANNED_ERROR_EXERCISE,
    RISK_INTERVAL_EXERCISE,
    ODDS_RATIO_INTERVAL_EXERCISE,
    ChoiceExercise(
        key="hw5_regularization.two_legs",
        points=1,
        section=LectureSection("11_regularization", "collinearity"),
    ),
    WrittenExercise(
        key="hw5_regularization.two_reports",
        points=3,
        section=LectureSection("11_regularization", "separation"),
    ),
]
