"""Verdicts of `NumberExercise` that are independent of the exercise."""

import math

import pytest

from course_utils.homework.exercises.number import NumberExercise
from tests.support.verdicts import summarize_verdict

EXERCISE = NumberExercise(
    key="set.risk",
    points=1,
    compute_answer=lambda given: 0.17574,
    mistakes={"set.known": lambda given: 0.6},
)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (0.1757, "right"),
        (17.57, "hundred_times"),
        (-0.1757, "opposite_sign"),
        (0.18, "too_few_digits"),
        (0.176, "too_few_digits"),
        (0.1771, "nearly"),
        (0.6, "known"),
        (-0.6, "known opposite_sign"),
        (0.17, "another_number"),
        (math.inf, "another_number"),
    ],
)
def test_check_diagnoses_number(answer, expected):
    assert summarize_verdict(EXERCISE.check(answer, "")) == expected
