"""The fault models of every homework set agree with the references and are diagnosed."""

import math
import random
from functools import cache, partial
from itertools import combinations, islice

import numpy as np
import pytest

from course_utils.homework.diagnosis.outcome import observe_call
from course_utils.homework.exercises.function import FunctionExercise
from course_utils.homework.exercises.number import NumberExercise
from course_utils.homework.verdict import Status
from course_utils.registry import list_assignments
from tests.support.exercises import EXERCISES, are_functions_equal, list_fixed_cases

STUDENTS = [f"2023/{number:04}" for number in range(20)]
PAIR_COUNT = 3  # for each model
MIN_NAMED_PAIR_FRACTION = 0.7  # some pairs compute the same results as one other fault

COMPUTED_EXERCISES = {
    exercise.key: exercise
    for exercise in EXERCISES
    if isinstance(exercise, FunctionExercise | NumberExercise)
}
parametrize_models = pytest.mark.parametrize(
    ("exercise", "model"),
    [
        pytest.param(exercise, model, id=f"{key}-{model.fault_type.__name__}")
        for key, exercise in COMPUTED_EXERCISES.items()
        for model in exercise.fault_models
    ],
)


@cache
def get_stages(key):
    return COMPUTED_EXERCISES[key].generate_stages("")


def compute_number(exercise, model, faults, student):
    """Return the model's result, or `nan` if the faults make the computation raise."""
    try:
        with np.errstate(all="ignore"):
            return float(model.compute(frozenset(faults), exercise.given(student)))
    except ArithmeticError, LookupError, TypeError, ValueError:
        return math.nan


def check_faults(exercise, model, faults, student=STUDENTS[0]):
    """Return the verdict on the answer of a student who has exactly these faults."""
    if isinstance(exercise, NumberExercise):
        return exercise.check(compute_number(exercise, model, faults, student), student)
    # Without tracing, because the model is itself a function of `course_utils`.
    run_case = partial(observe_call, partial(model.compute, frozenset(faults)))
    return exercise.evaluate_stages(get_stages(exercise.key), run_case)


def are_results_equal(exercise, model, first_faults, second_faults):
    if isinstance(exercise, NumberExercise):
        first, second = (
            compute_number(exercise, model, faults, STUDENTS[0])
            for faults in (first_faults, second_faults)
        )
        return np.isclose(first, second, equal_nan=True)
    first, second = (
        partial(model.compute, frozenset(faults)) for faults in (first_faults, second_faults)
    )
    stages = get_stages(exercise.key)
    return are_functions_equal(exercise, first, second, stages.regular_cases + stages.edge_cases)


def sample_independent_pairs(exercise, model):
    """Draw pairs of faults with different causes, in which each fault changes the result."""
    pairs = list(combinations(model.fault_type, 2))
    random.Random(exercise.key).shuffle(pairs)
    independent_pairs = (
        pair
        for pair in pairs
        if pair[0].message_key != pair[1].message_key
        and not any(
            are_results_equal(exercise, model, pair, subset) for subset in ((), pair[:1], pair[1:])
        )
    )
    return list(islice(independent_pairs, PAIR_COUNT))


@pytest.mark.parametrize("key", COMPUTED_EXERCISES)
def test_exercise_has_fault_model(key):
    assert COMPUTED_EXERCISES[key].fault_models


@parametrize_models
def test_model_without_faults_equals_reference(exercise, model):
    if isinstance(exercise, NumberExercise):
        results = [compute_number(exercise, model, (), student) for student in STUDENTS]
        expected = [exercise.compute_answer(exercise.given(student)) for student in STUDENTS]
        assert results == pytest.approx(expected)
    else:
        function = partial(model.compute, frozenset())
        assert are_functions_equal(
            exercise, function, exercise.reference, list_fixed_cases(exercise)
        )


@pytest.mark.exhaustive
@parametrize_models
def test_each_fault_is_refused_and_named(exercise, model):
    # For some students a number equals the result of another fault, or the correct one.
    students = STUDENTS if isinstance(exercise, NumberExercise) else STUDENTS[:1]

    def is_named(fault):
        verdicts = (check_faults(exercise, model, [fault], student) for student in students)
        return any(
            verdict.status is Status.MISTAKE and fault.message_key in verdict.mistakes
            for verdict in verdicts
        )

    assert not [fault.name for fault in model.fault_type if not is_named(fault)]


@pytest.mark.exhaustive
@pytest.mark.parametrize("set_name", list_assignments())
def test_most_independent_pairs_are_named_as_pairs(set_name):
    is_named_by_pair = {
        pair: {fault.message_key for fault in pair}
        == set(check_faults(exercise, model, pair).mistakes)
        for exercise in COMPUTED_EXERCISES.values()
        if exercise.set_name == set_name
        for model in exercise.fault_models
        for pair in sample_independent_pairs(exercise, model)
    }
    assert sum(is_named_by_pair.values()) >= MIN_NAMED_PAIR_FRACTION * len(is_named_by_pair), [
        pair for pair, is_named in is_named_by_pair.items() if not is_named
    ]
