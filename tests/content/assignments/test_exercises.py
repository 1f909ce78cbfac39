"""Every homework set: its composition, its variants, and its verdicts on the tables in answers/."""

import inspect
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

from course_utils.homework.exercises.base import Exercise, load_exercises
from course_utils.homework.exercises.choice import ChoiceExercise
from course_utils.homework.exercises.function import FunctionExercise
from course_utils.homework.exercises.number import NumberExercise
from course_utils.homework.exercises.slider import SliderExercise
from course_utils.homework.exercises.written import WrittenExercise
from course_utils.homework.verdict import Status
from course_utils.language import format_message
from course_utils.registry import import_lesson_module, list_assignments
from tests.support.exercises import (
    EXERCISES,
    are_functions_equal,
    cache_by_given,
    get_answer_rows,
    list_fixed_cases,
)

STUDENTS = ["", *(f"2023/{number:04}" for number in range(299))]
ROW_STUDENTS = STUDENTS[:40]
MIN_MATCH_COUNT = 6  # of `ROW_STUDENTS`

parametrize_sets = pytest.mark.parametrize("set_name", list_assignments())
# The unmarked run checks a sample of a sequence, and the exhaustive one all of it.
parametrize_sampling = pytest.mark.parametrize(
    "sample",
    [
        pytest.param(slice(None, None, 25), id="sample"),
        pytest.param(slice(None), id="all", marks=pytest.mark.exhaustive),
    ],
)


def cache_sliders(exercise):
    """Return an equivalent exercise that creates its sliders once instead of in every check."""
    if isinstance(exercise, SliderExercise):
        return replace(exercise, create_sliders=cache(exercise.create_sliders))
    return exercise


def remove_mistakes(exercise):
    """Return an exercise that accepts the same numbers, but does not search for a cause."""
    if isinstance(exercise, NumberExercise):
        return replace(exercise, mistakes={}, fault_models=())
    return replace(exercise, mistakes={})


CACHED_EXERCISES = {exercise.key: cache_sliders(exercise) for exercise in EXERCISES}
UNDIAGNOSED_EXERCISES = {
    key: remove_mistakes(exercise)
    for key, exercise in CACHED_EXERCISES.items()
    if isinstance(exercise, NumberExercise | SliderExercise)
}


@pytest.fixture(scope="module", autouse=True)
def cache_given():
    """Generate each student's numbers once per exercise instead of in every check."""
    generate = Exercise.given
    get_given = cache(lambda key, student: generate(CACHED_EXERCISES[key], student))
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(Exercise, "given", lambda self, student: get_given(self.key, student))
        yield


@pytest.fixture(scope="module", autouse=True)
def cache_optimizers():
    """Run the iterative solvers once per student instead of in every mistake's predicate."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        for set_name, function_name in [
            ("hw2_cross_entropy", "_fit_given_curve"),
            ("hw3_gradient_descent", "_find_seed_optimum"),
        ]:
            module = import_lesson_module(set_name, "exercises")
            monkeypatch.setattr(
                module, function_name, cache_by_given(getattr(module, function_name))
            )
        yield


def parametrize_exercises(*exercise_types):
    exercises = [
        exercise for exercise in CACHED_EXERCISES.values() if isinstance(exercise, exercise_types)
    ]
    return pytest.mark.parametrize("exercise", exercises, ids=lambda exercise: exercise.key)


def matches_expectation(verdict, expected):
    """Test for the status name `expected`, or for all of its space-separated mistake names."""
    if expected in Status.__members__:
        return verdict.status.name == expected
    keys = verdict.mistakes
    return {key.split(".")[1] for key in keys}.issuperset(expected.split())


def is_accepted(exercise, answer, student):
    return UNDIAGNOSED_EXERCISES[exercise.key].check(answer, student).status is Status.RIGHT


def compute_correct_answer(exercise, student):
    """Solve to the precision that a student has: 4 significant digits, or slider values."""
    given = exercise.given(student)
    if isinstance(exercise, NumberExercise):
        answer = exercise.compute_answer(given)
        return float(f"{answer:.4g}") if exercise.tolerance else answer
    return exercise.create_answer(exercise.find_solution_values(given))


@cache
def get_correct_answer(key, student):
    return compute_correct_answer(CACHED_EXERCISES[key], student)


def is_accepted_row(exercise, answer, student):
    return is_accepted(exercise, answer(exercise.given(student)), student)


def list_option_verdicts(exercise):
    return [exercise.check(number, "") for number in exercise.get_options("")]


@parametrize_sets
def test_set_has_at_least_seven_exercises(set_name):
    assert len(load_exercises(set_name)) >= 7


@parametrize_sets
def test_set_has_all_five_exercise_types(set_name):
    assert len(set(map(type, load_exercises(set_name).values()))) == 5


@parametrize_sets
def test_set_has_at_least_two_slider_exercises(set_name):
    assert Counter(map(type, load_exercises(set_name).values()))[SliderExercise] >= 2


@parametrize_sets
def test_set_has_demo(set_name):
    assert any(getattr(exercise, "demo", None) for exercise in load_exercises(set_name).values())


@parametrize_exercises(Exercise)
def test_exercise_has_at_least_two_hints(exercise):
    assert len(exercise.get_hint_keys()) >= 2


@parametrize_exercises(Exercise)
def test_exercise_has_solution_message(exercise):
    assert format_message(f"{exercise.key}_solution")


@parametrize_exercises(Exercise)
def test_none_is_not_attempted(exercise):
    assert exercise.check(None, "").status is Status.NOT_ATTEMPTED


@pytest.mark.parametrize("name", ["one_epoch", "momentum_descent"])
def test_descent_solution_calls_gradient_by_its_notebook_name(name):
    assert "= gradient(" in inspect.getsource(
        load_exercises("hw3_gradient_descent")[name].reference
    )


@parametrize_exercises(FunctionExercise, NumberExercise, SliderExercise)
def test_answer_table_covers_correct_answer_and_every_mistake(exercise):
    mistake_names = {key.split(".")[1] for key in exercise.mistakes}
    row_names = {name for expected, _ in get_answer_rows(exercise) for name in expected.split()}
    assert {"RIGHT", *mistake_names} <= row_names


@parametrize_sampling
@parametrize_exercises(FunctionExercise)
def test_function_rows_get_expected_verdict(exercise, sample):
    mismatches = [
        (index, expected, verdict.status.name, verdict.mistakes)
        for index, (expected, answer) in list(enumerate(get_answer_rows(exercise)))[sample]
        if not matches_expectation(verdict := exercise.check(answer, ""), expected)
    ]
    assert not mismatches


@parametrize_sampling
@parametrize_exercises(NumberExercise, SliderExercise)
def test_incorrect_numeric_rows_get_expected_verdict(exercise, sample):
    def is_recognized(expected, answer):
        # For some students a mistake is outside a slider's range, or equals another mistake.
        matches = (
            student
            for student in ROW_STUDENTS
            if matches_expectation(
                exercise.check(answer(exercise.given(student)), student), expected
            )
        )
        return len(list(islice(matches, MIN_MATCH_COUNT))) == MIN_MATCH_COUNT

    assert not [
        (index, expected)
        for index, (expected, answer) in list(enumerate(get_answer_rows(exercise)))[::-1][sample]
        if expected != "RIGHT" and not is_recognized(expected, answer)
    ]


@parametrize_sampling
@parametrize_exercises(NumberExercise, SliderExercise)
def test_correct_numeric_rows_are_accepted(exercise, sample):
    assert not [
        (index, student)
        for index, (expected, answer) in enumerate(get_answer_rows(exercise))
        for student in ROW_STUDENTS[sample]
        if expected == "RIGHT" and not is_accepted_row(exercise, answer, student)
    ]


@pytest.mark.exhaustive
@parametrize_exercises(NumberExercise, SliderExercise)
def test_incorrect_numeric_rows_are_accepted_at_most_twice(exercise):
    assert not [
        (index, expected)
        for index, (expected, answer) in enumerate(get_answer_rows(exercise))
        if expected != "RIGHT"
        and sum(is_accepted_row(exercise, answer, student) for student in ROW_STUDENTS) > 2
    ]


@parametrize_exercises(FunctionExercise)
def test_cases_distinguish_every_mistake_from_reference(exercise):
    cases = list_fixed_cases(exercise)
    for message_key, functions in exercise.mistakes.items():
        function = functions[0] if isinstance(functions, list) else functions
        assert not are_functions_equal(exercise, function, exercise.reference, cases), message_key


def test_overshoot_of_pooled_rate_is_not_called_swapped_groups():
    verdict = CACHED_EXERCISES["hw1_likelihood.pooled_rate"].check(0.1, "2023/0123")
    assert verdict.message == "hw1_likelihood.too_many_pools"


@parametrize_sampling
@parametrize_exercises(NumberExercise, SliderExercise)
def test_correct_answer_is_accepted_for_every_student(exercise, sample):
    for student in STUDENTS[sample]:
        assert is_accepted(exercise, get_correct_answer(exercise.key, student), student), student


@pytest.mark.exhaustive
@parametrize_exercises(NumberExercise, SliderExercise)
def test_other_students_answer_is_accepted_in_under_8_percent(exercise):
    answers = [get_correct_answer(exercise.key, student) for student in STUDENTS[1:]]
    pairs = zip(answers, STUDENTS[:-1], strict=True)
    accepted_count = sum(is_accepted(exercise, answer, student) for answer, student in pairs)
    assert accepted_count < 0.08 * len(STUDENTS)


@parametrize_sampling
@parametrize_exercises(SliderExercise)
def test_slider_start_values_are_never_accepted(exercise, sample):
    start_values = {name: slider.start for name, slider in exercise.create_sliders().items()}
    answer = exercise.create_answer(start_values)
    assert not [student for student in STUDENTS[sample] if is_accepted(exercise, answer, student)]


@parametrize_exercises(ChoiceExercise)
def test_choice_has_at_least_four_options(exercise):
    assert len(exercise.get_options("")) >= 4


@parametrize_exercises(ChoiceExercise)
def test_choice_has_exactly_one_correct_option(exercise):
    assert [verdict.status for verdict in list_option_verdicts(exercise)].count(Status.RIGHT) == 1


@parametrize_exercises(ChoiceExercise)
def test_every_option_has_explanation(exercise):
    assert all(format_message(verdict.message) for verdict in list_option_verdicts(exercise))


@parametrize_exercises(ChoiceExercise)
def test_every_option_is_first_for_some_student(exercise):
    first_options = {exercise.get_options(student)[1] for student in STUDENTS[:60]}
    assert first_options == set(exercise.get_options("").values())


@parametrize_exercises(WrittenExercise)
def test_text_answer_gets_written_status(exercise):
    assert exercise.check("words", "").status is Status.WRITTEN


@parametrize_exercises(WrittenExercise)
def test_rubric_has_one_line_per_point_in_each_language(exercise):
    rubric = format_message(exercise.check("words", "").message)
    assert len(re.findall(r"^\W?\d\. ", rubric, re.MULTILINE)) == 2 * exercise.points
