"""Verdicts of `SliderExercise` that are independent of the exercise."""

import math

import numpy as np
import pytest

from course_utils.figures.scene import Slider, create_range
from course_utils.homework.exercises.base import load_exercises
from course_utils.homework.exercises.slider import SliderExercise
from tests.support.verdicts import summarize_verdict

EXERCISE = SliderExercise(
    key="set.interval",
    points=1,
    create_sliders=lambda: {
        name: Slider(name, create_range(0.1, 0.5, 0.1), 0.1) for name in ("low", "high")
    },
    draw_scene=None,
    solve=None,
    is_goal_reached=lambda given, low, high: (low, high) == (0.2, 0.4),
    mistakes={"set.known": lambda given, low, high: math.log(high) > math.log(0.8)},
)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ({"high": 0.4, "low": 0.2}, "right"),
        ((0.2, 0.4), "right"),
        ([0.2, 0.4], "right"),
        (np.array([0.2, 0.4]), "right"),
        ((0.4, 0.2), "goal_not_reached"),
        ((0.2, 0.4, 0.5), "one_for_each_slider"),
        (0.2, "one_for_each_slider"),
        ({"low": 0.2}, "one_for_each_slider"),
        ((20, 40), "percent_on_a_slider"),
        ((0.2, 0.6), "not_on_the_sliders"),
        ((0.2, math.nan), "not_on_the_sliders"),
        ((0.2, 0.9), "known not_on_the_sliders"),
        ((0.2, -1), "not_on_the_sliders"),  # the predicate of "set.known" raises
    ],
)
def test_check_diagnoses_two_slider_values(answer, expected):
    assert summarize_verdict(EXERCISE.check(answer, "")) == expected


def test_out_of_range_answer_reports_slider_ranges():
    snippets = EXERCISE.check((0, 0), "").code_snippets
    assert "0.1 ≤ low ≤ 0.5\n0.1 ≤ high ≤ 0.5" in snippets.values()


def test_invalid_format_reports_expected_format():
    snippets = EXERCISE.check(0.2, "").code_snippets
    assert 'interval = {"low": ..., "high": ...}' in snippets.values()


def check_single_slider(answer, predicate):
    exercise = SliderExercise(
        key="set.rate",
        points=1,
        create_sliders=lambda: {"p": Slider("p", create_range(0.002, 0.4, 0.002), 0.35)},
        draw_scene=None,
        solve=lambda given: {"p": 0.13},
        is_goal_reached=lambda given, p: p == 0.13,
        mistakes={"set.known": lambda given, p: predicate(p)},
    )
    return summarize_verdict(exercise.check(answer, ""))


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (0.142, "goal_not_reached"),  # an overshoot
        (0.3, "goal_not_reached"),  # a round step
        (0.35, "goal_not_reached"),  # the initial step
        (0.1423, "known"),  # between steps
        (0.246, "known"),
    ],
)
def test_narrow_mistake_is_not_named_for_possible_guess(answer, expected):
    assert check_single_slider(answer, lambda p: abs(p - answer) <= 0.003) == expected


@pytest.mark.parametrize("predicate", [lambda p: p > 0.13, lambda p: p == 0.142])
def test_fact_about_slider_value_is_named_near_goal(predicate):
    assert check_single_slider(0.142, predicate) == "known"


def test_overshoot_is_not_attributed_to_swapped_pools():
    exercise = load_exercises("hw1_likelihood")["pooled_rate"]
    assert "hw1_likelihood.negative_pools" not in exercise.check(0.1, "2023/0123").mistakes


def test_float32_value_is_rounded_to_slider_step():
    answer = [float(np.float32(0.2)), float(np.float32(0.4))]
    assert summarize_verdict(EXERCISE.check(answer, "")) == "right"
