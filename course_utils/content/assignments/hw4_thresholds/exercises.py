"""Homework 4: decisions, costs, ROC and calibration. Contains the solutions."""

from functools import partial

import numpy as np
from numpy.random import RandomState

from course_utils._utils.typing import FloatArray
from course_utils.content.assignments.hw4_thresholds import cases, faults, scenes
from course_utils.content.assignments.hw4_thresholds.formulas import compute_max_calibration_error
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


MAX_CALIBRATION_ERROR = 0.02


def count_errors(y: FloatArray, z: FloatArray, t: float) -> tuple[int, int]:
    called = z >= np.log(t / (1 - t))  # the same as sigmoid(z) >= t
    return int(np.sum(called & (y == 0))), int(np.sum(~called & (y == 1)))


COUNT_ERRORS_EXERCISE = FunctionExercise(
    key="hw4_thresholds.count_errors",
    points=1,
    section=LectureSection("09_thresholds", "decision-rule"),
    reference=count_errors,
    cases=cases.generate_count_errors_cases,
    edge_cases=cases.COUNT_ERRORS_EDGE_CASES,
    allowed_helpers=("sigmoid", "logit"),
    fault_models=[faults.COUNT_ERRORS_MODEL],
    valid_range=(0, np.inf),
)


def _generate_service_given(rng: RandomState) -> Given:
    return Given(
        service=int(rng.randint(40, 101)),
        failure=10 * int(rng.randint(70, 151)),
        works=rng.randint(60, 81) / 100,
    )


def _compute_service_threshold(given: Given) -> float:
    return float(given.service / (given.works * given.failure))


SERVICE_THRESHOLD_EXERCISE = NumberExercise(
    key="hw4_thresholds.service_threshold",
    points=2,
    section=LectureSection("09_thresholds", "error-costs"),
    generate_given=_generate_service_given,
    compute_answer=_compute_service_threshold,
    fault_models=[faults.SERVICE_THRESHOLD_MODEL],
    mistakes=faults.SERVICE_THRESHOLD_MISTAKES,
    valid_range=(0, 1),
)

THRESHOLDS = np.array(create_range(0, 1, 0.01))


def _compute_total_cost(given: Given, t: float | FloatArray, c_fp: int, c_fn: int) -> FloatArray:
    """Compute the total cost at `t`, which is a threshold or an array of thresholds."""
    is_predicted_positive = given.p >= np.expand_dims(t, -1)
    return np.asarray(
        c_fp * (is_predicted_positive @ (1 - given.y)) + c_fn * (~is_predicted_positive @ given.y)
    )


def _find_min_cost_thresholds(given: Given, c_fp: int, c_fn: int) -> FloatArray:
    costs = _compute_total_cost(given, THRESHOLDS, c_fp, c_fn)
    return np.asarray(THRESHOLDS[costs == costs.min()])


def _has_min_cost(given: Given, t: float, c_fp: int, c_fn: int) -> bool:
    return bool(
        _compute_total_cost(given, t, c_fp, c_fn)
        == _compute_total_cost(given, THRESHOLDS, c_fp, c_fn).min()
    )


def _is_near_calibrated_threshold(given: Given, t: float | FloatArray) -> bool:
    return bool(np.any(np.abs(t - given.c_fp / (given.c_fp + given.c_fn)) < 0.0095))


def _generate_payment_given(rng: RandomState) -> Given:
    """Resample until the optimal thresholds form a narrow range that no known mistake yields."""
    while True:
        p = np.sort(rng.choice(np.arange(2, 98), 40, replace=False)) / 100
        true_probabilities = sigmoid(
            logit(p) + rng.uniform(-1.8, 0.8)
        )  # the model is not calibrated
        y = (rng.uniform(size=len(p)) < true_probabilities).astype(int)
        given = Given(c_fp=int(rng.randint(2, 5)), c_fn=int(rng.randint(7, 12)), y=y, p=p)
        optimal_thresholds = _find_min_cost_thresholds(given, given.c_fp, given.c_fn)
        if (
            np.ptp(optimal_thresholds) > 0.035
            or not 0.1 < optimal_thresholds[0] < 0.85
            or _is_near_calibrated_threshold(given, optimal_thresholds)
        ):
            continue
        candidate_thresholds = np.r_[
            optimal_thresholds,
            0.5,
            _find_min_cost_thresholds(given, given.c_fn, given.c_fp),
            _find_min_cost_thresholds(given, 1, 1),
        ]
        if (
            len(set(candidate_thresholds)) == len(candidate_thresholds)
            and y[p < optimal_thresholds[0]].any()
        ):
            return given


CHEAPEST_THRESHOLD_EXERCISE = SliderExercise(
    key="hw4_thresholds.cheapest_threshold",
    points=2,
    section=LectureSection("09_thresholds", "error-costs"),
    generate_given=_generate_payment_given,
    create_sliders=lambda: {
        "t": Slider(
            format_message_inline("hw4_thresholds.threshold"), THRESHOLDS.tolist(), 0.5, ".2f"
        )
    },
    draw_scene=scenes.draw_isocost_line,
    solve=lambda given: {"t": _find_min_cost_thresholds(given, given.c_fp, given.c_fn)[0]},
    is_goal_reached=lambda given, t: _has_min_cost(given, t, given.c_fp, given.c_fn),
    mistakes={
        "hw4_thresholds.still_at_half": lambda given, t: t == 0.5,
        "hw4_thresholds.trusted_the_formula": _is_near_calibrated_threshold,
        "hw4_thresholds.on_an_honest_payment": lambda given, t: (
            t in given.p and _has_min_cost(given, t + 0.005, given.c_fp, given.c_fn)
        ),
        "hw4_thresholds.cheapest_if_swapped": lambda given, t: _has_min_cost(
            given, t, given.c_fn, given.c_fp
        ),
        "hw4_thresholds.fewest_errors": lambda given, t: _has_min_cost(given, t, 1, 1),
        "hw4_thresholds.no_misses": lambda given, t: _has_min_cost(given, t, 0, 1),
        "hw4_thresholds.cheaper_above": lambda given, t: (
            t < _find_min_cost_thresholds(given, given.c_fp, given.c_fn)[0]
        ),
        "hw4_thresholds.cheaper_below": lambda given, t: (
            t > _find_min_cost_thresholds(given, given.c_fp, given.c_fn)[0]
        ),
    },
)


def best_recall(y: FloatArray, p: FloatArray, least: float) -> float:
    best = 0.0
    for t in np.unique(p):  # no other threshold gives new alarms
        called = p >= t
        tp = np.sum(y[called])
        if tp / np.sum(called) >= least:
            best = max(best, tp / np.sum(y))
    return float(best)


BEST_RECALL_EXERCISE = FunctionExercise(
    key="hw4_thresholds.best_recall",
    points=3,
    section=LectureSection("09_thresholds", "confusion-metrics"),
    reference=best_recall,
    cases=cases.generate_best_recall_cases,
    edge_cases=cases.BEST_RECALL_EDGE_CASES,
    fault_models=[faults.BEST_RECALL_MODEL],
    valid_range=(0, 1),
)


def _generate_screening_given(rng: RandomState) -> Given:
    return Given(
        tp=int(rng.randint(140, 191)),
        fn=int(rng.randint(10, 26)),
        fp=int(rng.randint(35, 61)),
        tn=int(rng.randint(300, 401)),
        rate=rng.randint(10, 41) / 1000,
    )


def _compute_recall(given: Given) -> float:
    return float(given.tp / (given.tp + given.fn))


def _compute_fpr(given: Given) -> float:
    return float(given.fp / (given.fp + given.tn))


def _compute_precision(prevalence: float, recall: float, fpr: float) -> float:
    return prevalence * recall / (prevalence * recall + (1 - prevalence) * fpr)


SCREENING_PRECISION_EXERCISE = NumberExercise(
    key="hw4_thresholds.screening_precision",
    points=2,
    section=LectureSection("10_evaluation", "class-imbalance"),
    generate_given=_generate_screening_given,
    compute_answer=lambda given: _compute_precision(
        given.rate, _compute_recall(given), _compute_fpr(given)
    ),
    fault_models=[faults.SCREENING_PRECISION_MODEL],
    valid_range=(0, 1),
)


def weighted_auc(y: FloatArray, p: FloatArray, m: FloatArray) -> float:
    gaps = p[y == 1][:, None] - p[y == 0]  # each positive row minus each negative row
    pairs = m[y == 1][:, None] * m[y == 0]
    return float(np.sum(pairs * ((gaps > 0) + (gaps == 0) / 2)) / np.sum(pairs))


WEIGHTED_AUC_EXERCISE = FunctionExercise(
    key="hw4_thresholds.weighted_auc",
    points=3,
    section=LectureSection("10_evaluation", "roc-curve"),
    reference=weighted_auc,
    cases=cases.generate_weighted_auc_cases,
    edge_cases=cases.WEIGHTED_AUC_EDGE_CASES,
    fault_models=[faults.WEIGHTED_AUC_MODEL],
    valid_range=(0, 1),
    demo=scenes.draw_binned_auc,
)


def prepare(X_train: FloatArray, X_test: FloatArray) -> FloatArray:
    mean, spread = np.nanmean(X_train, axis=0), np.nanstd(X_train, axis=0)
    filled = np.where(np.isnan(X_test), mean, X_test)
    return np.asarray((filled - mean) / spread)


PREPARE_EXERCISE = FunctionExercise(
    key="hw4_thresholds.prepare",
    points=2,
    section=LectureSection("10_evaluation", "data-leakage"),
    reference=prepare,
    cases=cases.generate_prepare_cases,
    edge_cases=cases.PREPARE_EDGE_CASES,
    fault_models=[faults.PREPARE_MODEL],
    mistakes=faults.PREPARE_MISTAKES,
)


def _generate_forecast_given(rng: RandomState) -> Given:
    z = np.array([-4, -2, 0, 2, 4])
    a, c = rng.randint(6, 15) / 20, rng.choice([-1, 1]) * rng.randint(3, 14) / 10
    return Given(z=z, rainy=sigmoid(a * z + c).round(3))


def _fit_recalibration(given: Given) -> dict[str, float]:
    """Fit a line to the log-odds of the frequencies, given that the scores have mean 0."""
    log_odds = logit(given.rainy)
    return {"a": float(given.z @ log_odds / (given.z @ given.z)), "c": float(log_odds.mean())}


RECALIBRATION_EXERCISE = SliderExercise(
    key="hw4_thresholds.recalibration",
    points=2,
    section=LectureSection("10_evaluation", "calibration"),
    generate_given=_generate_forecast_given,
    create_sliders=lambda: {
        "a": Slider(
            format_message_inline("hw4_thresholds.stretch"), create_range(0.1, 2, 0.05), 1.0, ".2f"
        ),
        "c": Slider(
            format_message_inline("hw4_thresholds.shift"), create_range(-2, 2, 0.1), 0.0, ".1f"
        ),
    },
    draw_scene=partial(scenes.draw_reliability_diagram, tolerance=MAX_CALIBRATION_ERROR),
    solve=_fit_recalibration,
    is_goal_reached=lambda given, a, c: (
        compute_max_calibration_error(given.z, given.rainy, a, c) <= MAX_CALIBRATION_ERROR
    ),
    mistakes={
        "hw4_thresholds.stretched": lambda given, a, c: a > 1,
        "hw4_thresholds.shifted_away": lambda given, a, c: c * _fit_recalibration(given)["c"] < 0,
        "hw4_thresholds.middle_too_high": lambda given, a, c: (
            c > _fit_recalibration(given)["c"] + 0.05
        ),
        "hw4_thresholds.middle_too_low": lambda given, a, c: (
            c < _fit_recalibration(given)["c"] - 0.05
        ),
        "hw4_thresholds.too_sure": lambda given, a, c: a > _fit_recalibration(given)["a"] + 0.02,
        "hw4_thresholds.too_timid": lambda given, a, c: a < _fit_recalibration(given)["a"] - 0.02,
    },
)

EXERCISES: list[Exercise] = [
    COUNT_ERRORS_EXERCISE,
    SERVICE_THRESHOLD_EXERCISE,
    CHEAPEST_THRESHOLD_EXERCISE,
    BEST_RECALL_EXERCISE,
    SCREENING_PRECISION_EXERCISE,
    WEIGHTED_AUC_EXERCISE,
    PREPARE_EXERCISE,
    RECALIBRATION_EXERCISE,
    ChoiceExercise(
        key="hw4_thresholds.squared", points=1, section=LectureSection("10_evaluation", "roc-curve")
    ),
    WrittenExercise(
        key="hw4_thresholds.report", points=3, section=LectureSection("10_evaluation", "validation")
    ),
]
