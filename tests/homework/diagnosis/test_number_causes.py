"""Causes that fault switches establish for a single number."""

from dataclasses import replace

import pytest

from course_utils.homework.diagnosis.faults import Fault, FaultModel
from course_utils.homework.exercises.number import NumberExercise
from tests.support.verdicts import summarize_verdict


class RiskFault(Fault):
    TRIPLED = "set.tripled"
    SQUARED = "set.squared"
    RAISES = "set.raises"


def compute_risk(faults, given):
    risk = 0.4123456789 * (3 if RiskFault.TRIPLED in faults else 1)
    return risk ** (2 if RiskFault.SQUARED in faults else 1) / (RiskFault.RAISES not in faults)


PAIR_RESULT = compute_risk({RiskFault.TRIPLED, RiskFault.SQUARED}, None)
EXERCISE = NumberExercise(
    key="set.risk",
    points=1,
    compute_answer=lambda given: compute_risk((), given),
    fault_models=[FaultModel(RiskFault, compute_risk)],
)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (1.237, "tripled"),
        (1.238, "tripled"),
        (1.24, "tripled"),
        (123.7, "tripled hundred_times"),
        (PAIR_RESULT, "tripled squared"),
        (round(PAIR_RESULT, 3), "tripled squared"),
        (-PAIR_RESULT, "tripled squared opposite_sign"),
        (PAIR_RESULT * 1.0001, "another_number"),
        (1.5, "another_number"),
    ],
)
def test_check_names_pair_only_if_it_reproduces_every_digit(answer, expected):
    assert summarize_verdict(EXERCISE.check(answer, "")) == expected


def test_exact_pair_is_preferred_to_approximate_single_mistake():
    exercise = replace(EXERCISE, mistakes={"set.other": lambda given: PAIR_RESULT * 1.0005})
    assert summarize_verdict(exercise.check(PAIR_RESULT, "")) == "tripled squared"


def test_mistakes_with_equal_results_name_no_cause():
    exercise = replace(EXERCISE, mistakes={"set.a": lambda given: 7, "set.b": lambda given: 7})
    assert exercise.check(7, "").mistakes == []


@pytest.mark.parametrize(
    ("answer", "expected"),
    [(2.22, "above_the_range"), (-2.22, "below_the_range"), (1.237, "tripled above_the_range")],
)
def test_check_reports_number_outside_valid_range(answer, expected):
    assert summarize_verdict(replace(EXERCISE, valid_range=(0, 1)).check(answer, "")) == expected


def test_range_remark_is_not_a_cause():
    assert replace(EXERCISE, valid_range=(0, 1)).check(1.237, "").mistakes == ["set.tripled"]
