"""The regular, edge and unseen cases of a function, and the verdicts that depend on the stage."""

from dataclasses import replace

import numpy as np
import pytest

import course_utils
from course_utils.homework.diagnosis.outcome import observe_call
from course_utils.homework.exercises.function import FunctionExercise
from course_utils.homework.verdict import Status

EXERCISE = FunctionExercise(
    key="set.total",
    points=2,
    reference=lambda x: x.sum(),
    cases=lambda rng: [(rng.rand(3),), (rng.rand(2),), (np.ones(1),)],
    edge_cases=[(np.array([-1.0, -2]),)],
)
STAGES = EXERCISE.generate_stages("a")


def look_up_result(x):
    results = {str(case["x"]): case["x"].sum() for case in STAGES.regular_cases}
    return results.get(str(x), 0)


def mutate_argument(x):
    total = abs(x.sum())
    x += 1
    return total


def mutate_negative_argument(x):
    total = x.sum()
    x[x < 0] = 0
    return total


def test_regular_cases_are_independent_of_seed():
    assert repr(replace(EXERCISE).generate_stages("b").regular_cases) == repr(STAGES.regular_cases)


def test_regular_cases_are_distinct_and_sorted_by_size():
    assert [len(case["x"]) for case in STAGES.regular_cases] == [1, 2, 2, 2, 2, 3, 3, 3, 3]


def test_unseen_cases_depend_on_seed():
    assert repr(EXERCISE.generate_stages("b").unseen_cases) != repr(STAGES.unseen_cases)


def test_unseen_cases_exclude_regular_cases():
    assert [len(case["x"]) for case in STAGES.unseen_cases] == [2, 2, 3, 3]


def test_run_case_receives_case_objects_of_stages_in_order():
    case_ids = []

    def run_case(case):
        case_ids.append(id(case))
        return observe_call(np.sum, case)

    EXERCISE.evaluate_stages(STAGES, run_case)
    assert case_ids == list(map(id, STAGES.all_cases))


def test_lookup_table_is_rejected_without_displaying_a_case():
    verdict = EXERCISE.check(look_up_result, "")
    assert (verdict.mistakes, verdict.code_snippets) == (["mistakes.lookup_table"], {})


@pytest.mark.parametrize(("failure_count", "status"), [(2, Status.RIGHT), (3, Status.MISTAKE)])
def test_unseen_cases_fail_only_by_majority(failure_count, status):
    failing_ids = set(map(id, STAGES.unseen_cases[:failure_count]))
    verdict = EXERCISE.evaluate_stages(
        STAGES, lambda case: observe_call(np.prod if id(case) in failing_ids else np.sum, case)
    )
    assert verdict.status is status


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (lambda x: abs(x.sum()), True),
        (lambda x: x.sum() if x[0] > 0 else 1 / 0, True),
        (mutate_negative_argument, True),
        (lambda x: x.sum(), False),
        (lambda x: x.max(), False),
        (mutate_argument, False),
        (look_up_result, False),
        (lambda x: x.sum() if x[0] > 0 else course_utils.sigmoid(x), False),
    ],
)
def test_fails_only_edge_cases_requires_flawless_regular_cases(answer, expected):
    assert EXERCISE.check(answer, "").fails_only_edge_cases is expected


def test_result_outside_valid_range_is_reported():
    verdict = replace(EXERCISE, valid_range=(-3, 3)).check(lambda x: x.sum() + 1.5, "")
    assert "homework.above_the_range" in [verdict.message, *verdict.additional_messages]
