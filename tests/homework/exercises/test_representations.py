"""A verdict does not depend on the answer's container or precision."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from course_utils.homework.diagnosis.outcome import observe_call
from course_utils.homework.exercises.base import load_exercises
from course_utils.homework.exercises.function import FunctionExercise
from course_utils.homework.verdict import Status
from tests.support.exercises import EXERCISES

HW1 = load_exercises("hw1_likelihood")
NUMBER_CONVERSIONS = [
    Fraction,
    Decimal,
    np.longdouble,
    np.float32,
    np.array,
    lambda x: float(np.float32(x)),
    lambda x: [x],
    lambda x: (x,),
    lambda x: pd.Series([x]),
]
NON_REAL_CONVERSIONS = [str, complex, lambda x: [str(x)], lambda x: np.array([x + 5j])]
RIGHT_NUMBERS = {
    "survey_rate": HW1["survey_rate"].compute_answer(HW1["survey_rate"].given("")),
    "pooled_rate": round(HW1["pooled_rate"].solve(HW1["pooled_rate"].given(""))["p"], 3),
    "comparison": next(n for n, key in HW1["comparison"].get_options("").items() if "right" in key),
}


def convert_to_float32(value):
    if isinstance(value, tuple):
        return tuple(map(convert_to_float32, value))
    return np.asarray(value, np.float32)[()] if np.asarray(value).dtype.kind == "f" else value


def check_converted_reference(exercise, convert):
    """Call the reference without tracing, which would report it as a forbidden helper."""

    def run_case(case):
        return observe_call(lambda *arguments: convert(exercise.reference(*arguments)), case)

    return exercise.evaluate_stages(exercise.generate_stages(""), run_case)


@pytest.mark.parametrize("convert", NUMBER_CONVERSIONS)
@pytest.mark.parametrize("name", RIGHT_NUMBERS)
def test_right_number_is_accepted_in_any_container(name, convert):
    assert HW1[name].check(convert(RIGHT_NUMBERS[name]), "").status is Status.RIGHT


@pytest.mark.parametrize("convert", [item for item in NON_REAL_CONVERSIONS if item is not str])
@pytest.mark.parametrize("name", RIGHT_NUMBERS)
def test_text_or_complex_number_is_rejected(name, convert):
    assert HW1[name].check(convert(RIGHT_NUMBERS[name]), "").status is not Status.RIGHT


@pytest.mark.parametrize("name", RIGHT_NUMBERS)
def test_quoted_number_is_accepted(name):
    assert HW1[name].check(str(RIGHT_NUMBERS[name]), "").status is Status.RIGHT


def test_boolean_is_not_an_option():
    assert HW1["comparison"].check(True, "").message == "homework.not_an_option"


@pytest.mark.parametrize("convert", NUMBER_CONVERSIONS)
def test_right_result_is_accepted_in_any_container(convert):
    assert check_converted_reference(HW1["likelihood"], convert).status is Status.RIGHT


@pytest.mark.parametrize("convert", NON_REAL_CONVERSIONS)
def test_text_or_complex_result_is_rejected(convert):
    assert (
        check_converted_reference(HW1["likelihood"], convert).message == "homework.not_real_numbers"
    )


@pytest.mark.parametrize("convert", [list, np.array, pd.Series])
def test_tuple_result_is_accepted_as_any_sequence(convert):
    exercise = load_exercises("hw5_regularization")["odds_ratio_interval"]
    verdict = check_converted_reference(exercise, convert)
    assert verdict.status is Status.RIGHT


def test_cause_is_named_for_ragged_list_in_place_of_tuple():
    exercise = FunctionExercise(
        key="set.gradient",
        points=1,
        reference=lambda x: (2 * x, x.sum()),
        cases=lambda rng: [(rng.rand(2),)],
    )
    assert exercise.check(lambda x: [-2 * x, -x.sum()], "").mistakes == ["mistakes.opposite_sign"]


def test_scalar_is_rejected_for_array_of_one_row():
    exercise = FunctionExercise(
        key="set.predict",
        points=1,
        reference=lambda x: np.exp(x),
        cases=lambda rng: [(rng.rand(1),)],
    )
    assert exercise.check(lambda x: np.exp(x).squeeze(), "").message == "repair.shape"


@pytest.mark.parametrize(
    "exercise",
    [exercise for exercise in EXERCISES if isinstance(exercise, FunctionExercise)],
    ids=lambda exercise: exercise.key,
)
def test_reference_computed_in_float32_is_accepted(exercise):
    def compute_in_float32(*arguments):
        return convert_to_float32(exercise.reference(*map(convert_to_float32, arguments)))

    stages = exercise.generate_stages("")
    verdict = exercise.evaluate_stages(stages, lambda case: observe_call(compute_in_float32, case))
    assert verdict.status is Status.RIGHT


def test_float32_intermediate_is_accepted_in_float64_result():
    def compute_signed_loss(s, z):
        margins = (s * z).astype(np.float32)
        losses = np.maximum(0, -margins) + np.log(1 + np.exp(-np.abs(margins)))
        return float(losses.sum()) / len(s)

    exercise = load_exercises("hw2_cross_entropy")["signed_loss"]
    assert exercise.check(compute_signed_loss, "").status is Status.RIGHT
