"""The display of a failing case."""

import numpy as np
import pytest

from course_utils.homework.diagnosis.counterexample import format_as_code, format_counterexample
from course_utils.homework.diagnosis.outcome import Outcome
from course_utils.homework.exercises.function import FunctionExercise
from tests.support.exercises import EXERCISES


def format_call(case, parameter_names=()):
    outcome = Outcome(0, parameter_names=list(parameter_names))
    return format_counterexample("f", case, outcome, Outcome(1), 1e-6)["homework.smallest_input"]


def test_format_as_code_omits_sign_of_negative_zero():
    assert format_as_code((-0.0, np.array([-0.0, -1.0]))) == "(0, [0, -1])"


@pytest.mark.parametrize(
    "exercise",
    [exercise for exercise in EXERCISES if isinstance(exercise, FunctionExercise)],
    ids=lambda exercise: exercise.key,
)
def test_call_evaluates_to_original_arguments(exercise):
    stages = exercise.generate_stages("")
    for case in stages.regular_cases + stages.edge_cases:
        for name, value in eval(format_call(case), {"np": np, "f": dict}).items():
            assert isinstance(value, np.ndarray) == isinstance(case[name], np.ndarray)
            np.testing.assert_array_equal(value, case[name], strict=True)


@pytest.mark.parametrize(
    ("array", "expected"),
    [
        (np.full(2000, 0.4), "np.full(2000, 0.4)"),
        (np.full((2, 500), 0.4), "np.full((2, 500), 0.4)"),
        (np.tile([1, -1], 1000), "np.tile([1, -1], 1000)"),
        (np.repeat([1, 0], [30, 5]), "np.repeat([1, 0], [30, 5])"),
        (np.array([np.nan, -np.inf]), "np.array([np.nan, -np.inf])"),
        (np.zeros((0, 2)), "np.zeros((0, 2), dtype=np.float64)"),
    ],
)
def test_call_uses_short_expression_for_array(array, expected):
    assert format_call({"x": array}) == f"f(x={expected})"


def test_call_is_positional_if_parameters_are_renamed():
    assert format_call({"y": 1, "p": 0.5}, ["labels", "p"]) == "f(1, 0.5)"
