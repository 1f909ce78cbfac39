"""Homework 3: the model, its gradient and training. Contains the solutions."""

from functools import cache, partial

import numpy as np
from numpy.random import RandomState

from course_utils._utils.typing import FloatArray
from course_utils.content.assignments.hw3_gradient_descent import cases, faults, scenes
from course_utils.content.assignments.hw3_gradient_descent.formulas import (
    SALINITY,
    compute_max_final_norm,
    compute_seed_gradient,
    run_descents,
)
from course_utils.figures.scene import Slider, create_range
from course_utils.homework.exercises.base import Exercise, Given, LectureSection
from course_utils.homework.exercises.choice import ChoiceExercise
from course_utils.homework.exercises.function import FunctionExercise
from course_utils.homework.exercises.number import NumberExercise
from course_utils.homework.exercises.slider import SliderExercise
from course_utils.homework.exercises.written import WrittenExercise
from course_utils.language import format_message_inline
from course_utils.maths.descent import compute_gradient as gradient  # the notebook's name for it
from course_utils.maths.logistic import logit, sigmoid

__all__ = ["EXERCISES"]

Pair = tuple[FloatArray, float]  # values or derivatives, for (w, b)

DERIVATIVE_TOLERANCE = 0.01  # a derivative up to this magnitude counts as zero
# A run has converged if the gradient norm is below NORM_TOLERANCE at every step from
# FIRST_CHECKED_STEP to STEP_COUNT.
FIRST_CHECKED_STEP, STEP_COUNT, NORM_TOLERANCE = 80, 100, 0.001


def predict(X: FloatArray, w: FloatArray, b: float) -> FloatArray:
    return sigmoid(X @ w + b)


PREDICT_EXERCISE = FunctionExercise(
    key="hw3_gradient_descent.predict",
    points=1,
    section=LectureSection("06_logistic_regression", "model"),
    reference=predict,
    allowed_helpers=("sigmoid",),
    cases=cases.generate_predict_cases,
    edge_cases=cases.PREDICT_EDGE_CASES,
    fault_models=[faults.PREDICT_MODEL],
    valid_range=(0, 1),
)


def _generate_hours_given(rng: RandomState) -> Given:
    return Given(
        w=rng.randint(11, 20) / 10,
        sd=rng.randint(45, 96) / 10,
        p=rng.randint(25, 43) / 100,
        target=rng.randint(80, 96) / 100,
    )


def _compute_extra_hours(given: Given) -> float:
    return float((logit(given.target) - logit(given.p)) * given.sd / given.w)


EXTRA_HOURS_EXERCISE = NumberExercise(
    key="hw3_gradient_descent.extra_hours",
    points=1,
    section=LectureSection("06_logistic_regression", "weight-interpretation"),
    generate_given=_generate_hours_given,
    compute_answer=_compute_extra_hours,
    fault_models=[faults.HOURS_MODEL],
    mistakes={
        "hw3_gradient_descent.whole_hours": lambda given: np.ceil(_compute_extra_hours(given))
    },
)


def counted_gradient(
    X: FloatArray, y: FloatArray, counts: FloatArray, w: FloatArray, b: float
) -> Pair:
    error = counts * (sigmoid(X @ w + b) - y)
    n = counts.sum()
    return X.T @ error / n, error.sum() / n


COUNTED_GRADIENT_EXERCISE = FunctionExercise(
    key="hw3_gradient_descent.counted_gradient",
    points=3,
    section=LectureSection("08_gradient_descent", "gradient"),
    reference=counted_gradient,
    allowed_helpers=("sigmoid",),
    cases=cases.generate_gradient_cases,
    edge_cases=cases.GRADIENT_EDGE_CASES,
    fault_models=[faults.GRADIENT_MODEL],
)


def _generate_seed_given(rng: RandomState) -> Given:
    seed_count = int(rng.randint(30, 61))
    proportions = sigmoid(-rng.randint(60, 141) / 100 * SALINITY + rng.randint(-12, 13) / 10)
    germinated_counts = np.round(seed_count * proportions) + rng.randint(-3, 4, len(proportions))
    return Given(
        sown=seed_count, sprouted=germinated_counts.clip(1, seed_count - 1).astype(int).tolist()
    )


def _find_seed_optimum(given: Given) -> dict[str, float]:
    point = np.zeros(2)
    for _ in range(30):
        point -= 3 * compute_seed_gradient(given.sown, given.sprouted, *point)
    return {"w": point[0], "b": point[1]}


def _check_derivatives(given: Given, w: float, b: float) -> list[bool]:
    return [
        abs(derivative) <= DERIVATIVE_TOLERANCE
        for derivative in compute_seed_gradient(given.sown, given.sprouted, w, b)
    ]


SLIDER_STEPS = {"w": 0.02, "b": 0.05}


def _is_single_adjustment_sufficient(
    name: str, direction: int, given: Given, **point: float
) -> bool:
    """Test whether slider `name` has the larger error and moving it in `direction` suffices."""
    optimum = _find_seed_optimum(given)
    step_offsets = {
        parameter: (optimum[parameter] - point[parameter]) / step_size
        for parameter, step_size in SLIDER_STEPS.items()
    }
    has_max_offset = direction * step_offsets[name] == max(map(abs, step_offsets.values()))
    return bool(has_max_offset) and all(_check_derivatives(given, **point | {name: optimum[name]}))


FLAT_POINT_EXERCISE = SliderExercise(
    key="hw3_gradient_descent.flat_point",
    points=2,
    section=LectureSection("08_gradient_descent", "descent-steps"),
    generate_given=_generate_seed_given,
    create_sliders=lambda: {
        "w": Slider(
            format_message_inline("common.weight"),
            create_range(-2.4, 0.5, SLIDER_STEPS["w"]),
            0.0,
            ".2f",
        ),
        "b": Slider(
            format_message_inline("common.intercept"),
            create_range(-2, 2, SLIDER_STEPS["b"]),
            0.0,
            ".2f",
        ),
    },
    draw_scene=partial(scenes.draw_seed_gradient, tolerance=DERIVATIVE_TOLERANCE),
    solve=_find_seed_optimum,
    is_goal_reached=lambda given, w, b: all(_check_derivatives(given, w, b)),
    mistakes={
        "hw3_gradient_descent.rising_curve": lambda given, w, b: w >= 0,
        "hw3_gradient_descent.raise_weight": partial(_is_single_adjustment_sufficient, "w", 1),
        "hw3_gradient_descent.lower_weight": partial(_is_single_adjustment_sufficient, "w", -1),
        "hw3_gradient_descent.raise_intercept": partial(_is_single_adjustment_sufficient, "b", 1),
        "hw3_gradient_descent.lower_intercept": partial(_is_single_adjustment_sufficient, "b", -1),
        "hw3_gradient_descent.only_weight_flat": lambda given, w, b: _check_derivatives(
            given, w, b
        )[0],
        "hw3_gradient_descent.only_intercept_flat": lambda given, w, b: _check_derivatives(
            given, w, b
        )[1],
        "hw3_gradient_descent.neither_flat": lambda given, w, b: (
            not any(_check_derivatives(given, w, b))
        ),
    },
)


def one_epoch(
    X: FloatArray, y: FloatArray, w: FloatArray, b: float, rate: float, size: int
) -> Pair:
    for start in range(0, len(y), size):
        rows = slice(start, start + size)
        slope_w, slope_b = gradient(X[rows], y[rows], w, b)
        w, b = w - rate * slope_w, b - rate * slope_b
    return w, b


ONE_EPOCH_EXERCISE = FunctionExercise(
    key="hw3_gradient_descent.one_epoch",
    points=2,
    section=LectureSection("08_gradient_descent", "mini-batches"),
    reference=one_epoch,
    allowed_helpers=("sigmoid", "compute_gradient"),
    cases=cases.generate_epoch_cases,
    edge_cases=cases.EPOCH_EDGE_CASES,
    fault_models=[faults.EPOCH_MODEL],
)

RATES = create_range(0.1, 14, 0.1)
# Few enough that the notebook's claims cell for `largest_rate` checks every combination.
CENTRES, UNITS = [63, 64, 65, 66, 70, 71, 72, 73], create_range(3, 7.5, 0.5)


def _generate_scale_given(rng: RandomState) -> Given:
    return Given(centre=int(rng.choice(CENTRES)), unit=float(rng.choice(UNITS)))


@cache
def _find_convergent_rate_range(centre: int, unit: float) -> tuple[float, float]:
    """Return the minimum and the maximum of the `RATES` that converge."""
    _, norms = run_descents(centre, unit, RATES, STEP_COUNT)
    convergent_rates = np.array(RATES)[
        compute_max_final_norm(norms, FIRST_CHECKED_STEP) < NORM_TOLERANCE
    ]
    return float(convergent_rates[0]), float(convergent_rates[-1])


def _find_max_rate(given: Given) -> float:
    return _find_convergent_rate_range(given.centre, given.unit)[1]


@cache
def _is_convergent(centre: int, unit: float, rate: float) -> bool:
    _, norms = run_descents(centre, unit, rate, STEP_COUNT)
    return bool(compute_max_final_norm(norms, FIRST_CHECKED_STEP)[0] < NORM_TOLERANCE)


def _is_max_rate(given: Given, rate: float) -> bool:
    """Accept the maximum convergent slider value, or a convergent rate before the next value."""
    excess = round(rate - _find_max_rate(given), 9)
    return excess == 0 or (0 < excess < 0.1 and _is_convergent(given.centre, given.unit, rate))


LARGEST_RATE_EXERCISE = SliderExercise(
    key="hw3_gradient_descent.largest_rate",
    points=2,
    section=LectureSection("08_gradient_descent", "learning-rate"),
    generate_given=_generate_scale_given,
    create_sliders=lambda: {
        "rate": Slider(format_message_inline("hw3_gradient_descent.rate"), RATES, 0.1, ".1f")
    },
    draw_scene=partial(
        scenes.draw_rate_convergence,
        first_checked_step=FIRST_CHECKED_STEP,
        step_count=STEP_COUNT,
        tolerance=NORM_TOLERANCE,
    ),
    solve=lambda given: {"rate": _find_max_rate(given)},
    is_goal_reached=_is_max_rate,
    mistakes={
        "hw3_gradient_descent.bounces": lambda given, rate: rate > _find_max_rate(given) + 0.35,
        "hw3_gradient_descent.just_over": lambda given, rate: rate > _find_max_rate(given),
        "hw3_gradient_descent.not_the_largest": lambda given, rate: (
            rate >= _find_convergent_rate_range(given.centre, given.unit)[0]
            or _is_convergent(given.centre, given.unit, rate)
        ),
        "hw3_gradient_descent.crawls": lambda given, rate: rate < _find_max_rate(given),
    },
)


def _generate_curvature_given(rng: RandomState) -> Given:
    max_curvature, min_curvature = rng.randint(20, 41) / 10, rng.randint(8, 16) / 100
    return Given(sharp=max_curvature, flat=min_curvature, steps=2 * int(rng.randint(8, 21)))


def _compute_optimal_contraction(given: Given) -> float:
    return float((given.sharp - given.flat) / (given.sharp + given.flat))


SHARE_LEFT_EXERCISE = NumberExercise(
    key="hw3_gradient_descent.share_left",
    points=2,
    section=LectureSection("08_gradient_descent", "standardization"),
    generate_given=_generate_curvature_given,
    compute_answer=lambda given: _compute_optimal_contraction(given) ** given.steps,
    fault_models=[faults.CONTRACTION_MODEL],
    valid_range=(0, 1),
)


def momentum_descent(
    X: FloatArray, y: FloatArray, w: FloatArray, b: float, rate: float, beta: float, steps: int
) -> Pair:
    v_w, v_b = np.zeros(len(w)), 0.0
    for _ in range(steps):
        slope_w, slope_b = gradient(X, y, w, b)
        v_w, v_b = beta * v_w + slope_w, beta * v_b + slope_b
        w, b = w - rate * v_w, b - rate * v_b
    return w, b


MOMENTUM_DESCENT_EXERCISE = FunctionExercise(
    key="hw3_gradient_descent.momentum_descent",
    points=3,
    section=LectureSection("08_gradient_descent", "descent-steps"),
    reference=momentum_descent,
    allowed_helpers=("sigmoid", "compute_gradient"),
    cases=cases.generate_momentum_cases,
    edge_cases=cases.MOMENTUM_EDGE_CASES,
    fault_models=[faults.MOMENTUM_MODEL],
    demo=scenes.draw_momentum_descent,
)

EXERCISES: list[Exercise] = [
    PREDICT_EXERCISE,
    EXTRA_HOURS_EXERCISE,
    COUNTED_GRADIENT_EXERCISE,
    FLAT_POINT_EXERCISE,
    ChoiceExercise(
        key="hw3_gradient_descent.blind_spot",
        points=1,
        section=LectureSection("08_gradient_descent", "gradient"),
    ),
    ONE_EPOCH_EXERCISE,
    LARGEST_RATE_EXERCISE,
    SHARE_LEFT_EXERCISE,
    MOMENTUM_DESCENT_EXERCISE,
    WrittenExercise(
        key="hw3_gradient_descent.false_stop",
        points=3,
        section=LectureSection("08_gradient_descent", "stopping"),
    ),
]
