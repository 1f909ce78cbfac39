"""Behaviour that all exercise types share."""

import numpy as np
import pytest

from course_utils.homework.exercises.base import load_exercises

EXERCISES = load_exercises("hw1_likelihood")


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("survey_rate", (0, 31), "mistakes.decimal_comma"),
        ("survey_rate", "0,31", "mistakes.decimal_comma"),
        ("pooled_rate", (0, 31), "mistakes.decimal_comma"),
        ("survey_rate", np.zeros(3), "homework.not_a_number"),
        ("survey_rate", float("nan"), "homework.another_number"),
        ("pooled_rate", 7, "mistakes.percent_on_a_slider"),
        ("pooled_rate", {"w": 0.1}, "homework.not_a_number"),
        ("comparison", "b", "homework.not_an_option"),
        ("independence", 3, "homework.not_text"),
    ],
)
def test_check_explains_invalid_answer_format(name, answer, message):
    assert EXERCISES[name].check(answer, "").message == message
