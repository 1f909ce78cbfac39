"""Homework 6: many classes, and text. Contains the solutions."""

from functools import partial

import numpy as np
from numpy.random import RandomState

from course_utils._utils.typing import FloatArray
from course_utils.content.assignments.hw6_softmax import cases, faults, scenes
from course_utils.content.assignments.hw6_softmax.formulas import (
    Indices,
    compute_penguin_scores,
    compute_tempered_loss,
)
from course_utils.figures.scene import Slider, create_range
from course_utils.homework.exercises.base import Exercise, Given, LectureSection
from course_utils.homework.exercises.choice import ChoiceExercise
from course_utils.homework.exercises.function import FunctionExercise
from course_utils.homework.exercises.number import NumberExercise
from course_utils.homework.exercises.slider import SliderExercise
from course_utils.homework.exercises.written import WrittenExercise
from course_utils.language import format_message_inline
from course_utils.maths.softmax import softmax

__all__ = ["EXERCISES"]


def row_softmax(Z: FloatArray) -> FloatArray:
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))


ROW_SOFTMAX_EXERCISE = FunctionExercise(
    key="hw6_softmax.row_softmax",
    points=2,
    section=LectureSection("13_softmax", "numerical-stability"),
    reference=row_softmax,
    cases=cases.generate_row_softmax_cases,
    edge_cases=cases.ROW_SOFTMAX_EDGE_CASES,
    fault_models=[faults.ROW_SOFTMAX_MODEL],
    mistakes=faults.ROW_SOFTMAX_MISTAKES,
    valid_range=(0, 1),
)


def _generate_score_increase_given(rng: RandomState) -> Given:
    first_percent, second_percent = int(rng.randint(10, 31)), int(rng.randint(42, 61))
    p = [first_percent / 100, second_percent / 100, (100 - first_percent - second_percent) / 100]
    return Given(p=p, d=rng.randint(12, 26) / 10)


def _compute_shifted_probabilities(given: Given, d: float) -> FloatArray:
    return softmax(np.log(given.p) + np.array([d, 0, 0]))


NEW_PROBABILITY_EXERCISE = NumberExercise(
    key="hw6_softmax.new_probability",
    points=1,
    section=LectureSection("13_softmax", "class-scores"),
    generate_given=_generate_score_increase_given,
    compute_answer=lambda given: _compute_shifted_probabilities(given, given.d)[1],
    fault_models=[faults.NEW_PROBABILITY_MODEL],
    mistakes={"hw6_softmax.unchanged": lambda given: given.p[1]},
    valid_range=(0, 1),
)


def _generate_penguin_given(rng: RandomState) -> Given:
    # Exclude bills near 45 mm, where the probabilities are nearly equal at the start values.
    bill = rng.choice([*range(390, 431), *range(470, 501)])
    return Given(bill=int(bill) / 10, flipper=int(rng.randint(190, 211)))


def _solve_equalizing_offsets(given: Given) -> dict[str, float]:
    z = compute_penguin_scores(given.bill, given.flipper)
    return {"d1": z[0] - z[1], "d2": z[0] - z[2]}


def _compute_readout_probabilities(given: Given, d1: float, d2: float) -> FloatArray:
    """Compute the penguin's probabilities, rounded as in the readout."""
    return softmax(compute_penguin_scores(given.bill, given.flipper) + np.array([0, d1, d2])).round(
        3
    )


def _is_near_uniform(given: Given, d1: float, d2: float) -> bool:
    return all(0.32 <= p <= 0.35 for p in _compute_readout_probabilities(given, d1, d2))


def _has_reversed_signs(given: Given, d1: float, d2: float) -> bool:
    return min(abs(d1), abs(d2)) > 0.1 and _is_near_uniform(given, -d1, -d2)


def _has_max_error(name: str, sign: int, given: Given, **values: float) -> bool:
    """Test whether the error of slider `name` has this `sign` and the maximum magnitude."""
    errors = {
        slider: values[slider] - expected
        for slider, expected in _solve_equalizing_offsets(given).items()
    }
    return sign * errors[name] == max(map(abs, errors.values()))


MEETING_POINT_EXERCISE = SliderExercise(
    key="hw6_softmax.meeting_point",
    points=2,
    section=LectureSection("13_softmax", "decision-boundaries"),
    generate_given=_generate_penguin_given,
    create_sliders=lambda: {
        name: Slider(
            format_message_inline("hw6_softmax.extra", name=name),
            create_range(-6, 6, 0.05),
            0.0,
            ".2f",
        )
        for name in ("d1", "d2")
    },
    draw_scene=scenes.draw_decision_regions,
    solve=_solve_equalizing_offsets,
    is_goal_reached=_is_near_uniform,
    mistakes={
        "hw6_softmax.signs_reversed": _has_reversed_signs,
        "hw6_softmax.d1_too_low": partial(_has_max_error, "d1", -1),
        "hw6_softmax.d1_too_high": partial(_has_max_error, "d1", 1),
        "hw6_softmax.d2_too_low": partial(_has_max_error, "d2", -1),
        "hw6_softmax.d2_too_high": partial(_has_max_error, "d2", 1),
    },
)


def smoothed_loss(Z: FloatArray, y: Indices, eps: float) -> float:
    n, K = Z.shape
    shifted = Z - Z.max(axis=1, keepdims=True)
    log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    targets = (1 - eps) * np.eye(K)[y] + eps / K
    return float(-np.sum(targets * log_p) / n)


SMOOTHED_LOSS_EXERCISE = FunctionExercise(
    key="hw6_softmax.smoothed_loss",
    points=3,
    section=LectureSection("13_softmax", "loss"),
    reference=smoothed_loss,
    cases=cases.generate_smoothed_loss_cases,
    edge_cases=cases.SMOOTHED_LOSS_EDGE_CASES,
    fault_models=[faults.SMOOTHED_LOSS_MODEL],
    mistakes=faults.SMOOTHED_LOSS_MISTAKES,
    valid_range=(0, np.inf),
    demo=scenes.draw_smoothed_loss,
)


def _generate_step_given(rng: RandomState) -> Given:
    scores = [rng.randint(low, low + 10) / 10 for low in (6, -4, -9)]
    w, rate = rng.randint(20, 61) / 100, rng.randint(1, 5) / 10
    return Given(scores=scores, count=int(rng.randint(2, 5)), w=w, rate=rate)


def _compute_derivative(given: Given) -> float:
    return float((softmax(given.scores)[2] - 1) * given.count)


NEW_WEIGHT_EXERCISE = NumberExercise(
    key="hw6_softmax.new_weight",
    points=2,
    section=LectureSection("13_softmax", "gradient"),
    generate_given=_generate_step_given,
    compute_answer=lambda given: given.w - given.rate * _compute_derivative(given),
    fault_models=[faults.NEW_WEIGHT_MODEL],
)

TEMPERATURES = create_range(0.2, 7, 0.05)
TEMPERATURE_TOLERANCE = 0.076  # one and a half slider steps, rounded up


def _generate_temperature_given(rng: RandomState) -> Given:
    counts = rng.randint([90, 45, 22, 10], [121, 61, 35, 19])
    calibrated_scores = np.log(counts / 20) + rng.uniform(-0.15, 0.15, 4)
    scores = (rng.uniform(1.7, 5.5) * calibrated_scores).round(1) + 0.0  # no -0.0
    return Given(scores=scores.tolist(), counts=counts.tolist())


def _find_optimal_temperature(given: Given) -> float:
    return TEMPERATURES[compute_tempered_loss(given.scores, given.counts, TEMPERATURES).argmin()]


BEST_TEMPERATURE_EXERCISE = SliderExercise(
    key="hw6_softmax.best_temperature",
    points=2,
    section=LectureSection("13_softmax", "class-scores"),
    generate_given=_generate_temperature_given,
    create_sliders=lambda: {
        "T": Slider(format_message_inline("hw6_softmax.temperature"), TEMPERATURES, 1.0, ".2f")
    },
    draw_scene=scenes.draw_temperature_scaling,
    solve=lambda given: {"T": _find_optimal_temperature(given)},
    is_goal_reached=lambda given, T: (
        abs(T - _find_optimal_temperature(given)) <= TEMPERATURE_TOLERANCE
    ),
    mistakes={
        "hw6_softmax.sharpened": lambda given, T: T < 1,
        "hw6_softmax.still_too_sure": lambda given, T: _find_optimal_temperature(given) > T,
        "hw6_softmax.too_unsure": lambda given, T: _find_optimal_temperature(given) < T,
    },
)


def pair_table(words: Indices, K: int, a: float) -> FloatArray:
    counts = np.full((K, K), float(a))
    np.add.at(counts, (words[:-1], words[1:]), 1)
    return np.asarray(counts / counts.sum(axis=1, keepdims=True))


PAIR_TABLE_EXERCISE = FunctionExercise(
    key="hw6_softmax.pair_table",
    points=3,
    section=LectureSection("14_text_and_networks", "next-word"),
    reference=pair_table,
    cases=cases.generate_pair_table_cases,
    edge_cases=cases.PAIR_TABLE_EDGE_CASES,
    fault_models=[faults.PAIR_TABLE_MODEL],
    valid_range=(0, 1),
    demo=scenes.draw_smoothing_perplexity,
)


def text_perplexity(P: FloatArray, lengths: Indices) -> float:
    is_word = np.arange(P.shape[1]) < lengths[:, None]
    return float(np.exp(-np.mean(np.log(P[is_word]))))


TEXT_PERPLEXITY_EXERCISE = FunctionExercise(
    key="hw6_softmax.text_perplexity",
    points=2,
    section=LectureSection("14_text_and_networks", "next-word"),
    reference=text_perplexity,
    cases=cases.generate_text_perplexity_cases,
    edge_cases=cases.TEXT_PERPLEXITY_EDGE_CASES,
    fault_models=[faults.TEXT_PERPLEXITY_MODEL],
    mistakes=faults.TEXT_PERPLEXITY_MISTAKES,
    valid_range=(1, np.inf),
)

EXERCISES: list[Exercise] = [
    ROW_SOFTMAX_EXERCISE,
    NEW_PROBABILITY_EXERCISE,
    MEETING_POINT_EXERCISE,
    SMOOTHED_LOSS_EXERCISE,
    NEW_WEIGHT_EXERCISE,
    ChoiceExercise(
        key="hw6_softmax.one_more_word",
        points=1,
        section=LectureSection("13_softmax", "class-scores"),
    ),
    PAIR_TABLE_EXERCISE,
    TEXT_PERPLEXITY_EXERCISE,
    BEST_TEMPERATURE_EXERCISE,
    WrittenExercise(
        key="hw6_softmax.topics", points=3, section=LectureSection("13_softmax", "class-scores")
    ),
]
