"""Verdicts of `FunctionExercise` that are independent of the exercise."""

import _thread
import math
import sys
from dataclasses import replace
from threading import Timer

import numpy as np
import pytest

import course_utils
from course_utils.homework.exercises.base import load_exercises
from course_utils.homework.verdict import Status

EXERCISE = load_exercises("hw1_likelihood")["likelihood"]
LABELS = np.array([1, 0])


def compute_likelihood(y, p):
    return np.prod(p**y * (1 - p) ** (1 - y))


def raise_not_implemented(y, p):
    raise NotImplementedError


def print_result(y, p):
    print(compute_likelihood(y, p))


def omit_return(y, p):
    compute_likelihood(y, p)


def read_global(y, p):
    return compute_likelihood(LABELS, p)


def mutate_argument(y, p):
    p[y == 0] = 1 - p[y == 0]
    return p.prod()


def return_hardcoded_result(y, p):
    return 0.72 if list(p) == [0.9, 0.2] else 0


def call_aliased_helper(y, p, helper=course_utils.log_likelihood):
    return np.exp(helper(y, p))


VERDICT_CASES = [
    (raise_not_implemented, Status.NOT_ATTEMPTED, "homework.replace_raise"),
    (lambda y, p: [compute_likelihood(y, p) * (1 + 1e-9)], Status.RIGHT, None),
    (lambda labels, q: np.float32(compute_likelihood(labels, q)), Status.RIGHT, None),
    (print_result, Status.MISTAKE, "mistakes.prints"),
    (omit_return, Status.MISTAKE, "mistakes.no_return"),
    (read_global, Status.MISTAKE, "mistakes.uses_a_global"),
    (mutate_argument, Status.MISTAKE, "mistakes.changes_arguments"),
    (return_hardcoded_result, Status.MISTAKE, "mistakes.always_the_same"),
    (call_aliased_helper, Status.MISTAKE, "mistakes.calls_helper"),
    (course_utils.log_likelihood, Status.MISTAKE, "mistakes.calls_helper"),
    (lambda y, p: {"L": compute_likelihood(y, p)}, Status.WRONG, "homework.another_result"),
    (lambda y, p: sys.exit(), Status.EXCEPTION, None),
    (lambda y: 1, Status.MISTAKE, "mistakes.argument_count"),
    (lambda p, y: compute_likelihood(y, p), Status.MISTAKE, "mistakes.argument_order"),
    (lambda p, y: compute_likelihood(p, y), Status.RIGHT, None),
    (lambda y, p: round(compute_likelihood(y, p), 2), Status.MISTAKE, "mistakes.rounded"),
    (lambda y, p: [compute_likelihood(y, p), 1], Status.WRONG, "homework.another_shape"),
    (lambda y, p: [y, [p]], Status.WRONG, "homework.another_result"),
    (lambda y, p: compute_likelihood(y, p) / y[0], Status.MISTAKE, "repair.extra_factor"),
    (lambda y, p: np.inf if len(y) < 3 else p.std(), Status.WRONG, "homework.not_finite"),
    (0.72, Status.WRONG, "homework.not_a_function"),
]


@pytest.mark.parametrize(("answer", "status", "message"), VERDICT_CASES)
def test_check_returns_expected_status_and_message(answer, status, message):
    verdict = EXERCISE.check(answer, "2023/0123")
    assert (verdict.status, verdict.message) == (status, message)


@pytest.mark.parametrize("answer", [answer for answer, _, _ in VERDICT_CASES])
def test_check_has_no_side_effect_on_next_check(answer):
    EXERCISE.check(answer, "2023/0123")
    assert EXERCISE.check(compute_likelihood, "2023/0123").status is Status.RIGHT


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda y, p: p ^ y, "caret"),
        (lambda y, p: 0.5 ^ 2, "caret"),
        (lambda y, p: p > 0.5 & y == 1, "bare_conditions"),
        (lambda y, p: 1 if np.append(p, 1) > 0 else 0, "array_as_condition"),
        (lambda y, p: math.log(np.append(p, 1)), "array_as_number"),
        (lambda y, p: math.log(0), "math_domain"),
        (lambda y, p: math.exp(1000), "math_range"),
        (lambda y, p: np.ones(2) * np.ones(3), "shapes_differ"),
        (lambda y, p: np.ones(2) @ np.ones(3), "matrix_product"),
        (lambda y, p: log(p), "unknown_name"),  # noqa: F821
        (lambda y, p: y(1 - p), "not_callable"),
        (lambda y, p: p[len(p) / 2], "fractional_index"),
        (lambda y, p: p[len(p)], "no_such_index"),
        (lambda y, p: p.sum(axis=1), "no_such_index"),
        (lambda y, p: np.add(y, p, out=np.zeros(len(p), int)), "integer_array"),
        (lambda y, p: 1 / 0, "division_by_zero"),
    ],
)
def test_check_explains_common_exception(answer, message):
    verdict = replace(EXERCISE, mistakes={}).check(answer, "")
    assert (verdict.status, verdict.message) == (Status.EXCEPTION, f"mistakes.{message}")
    assert "homework.your_error" in verdict.code_snippets


@pytest.mark.parametrize(
    ("answer", "messages"),
    [
        (lambda y, p: -compute_likelihood(y, p), ["opposite_sign"]),
        (lambda y, p: compute_likelihood(y, p) * len(y), ["sum_for_mean"]),
        (lambda y, p: -compute_likelihood(y, p) / len(y), ["opposite_sign", "mean_for_sum"]),
        (lambda y, p: -p.prod(), ["known", "opposite_sign"]),
        (lambda y, p: p.prod() * len(y), ["known", "sum_for_mean"]),
    ],
)
def test_check_detects_scaling_alone_or_with_known_mistake(answer, messages):
    exercise = replace(
        EXERCISE, mistakes={"set.known": lambda y, p: p.prod()}, fault_models=(), valid_range=None
    )
    verdict = exercise.check(answer, "")
    assert [
        key.split(".")[1] for key in [verdict.message, *verdict.additional_messages]
    ] == messages


def test_check_reports_signature_for_swapped_parameters():
    verdict = EXERCISE.check(lambda p, y: compute_likelihood(y, p), "")
    assert list(verdict.code_snippets.values()) == ["def likelihood(y, p):"]


def test_check_reports_warning_instead_of_equal_results():
    exercise = load_exercises("hw2_cross_entropy")["sigmoid"]
    snippets = exercise.check(lambda z: 1 / (1 + np.exp(-z)), "").code_snippets
    assert list(snippets) == ["homework.smallest_input", "homework.your_warning"]
    assert "overflow" in snippets["homework.your_warning"]


def test_check_reports_smallest_failing_input():
    verdict = EXERCISE.check(lambda y, p: compute_likelihood(y[:2], p[:2]), "")
    call = verdict.code_snippets["homework.smallest_input"]
    assert call.startswith("likelihood(y=np.array([0, 0, 1]), p=np.array([")


def test_keyboard_interrupt_propagates_and_restores_interpreter_state():
    def loop_forever(y, p):
        Timer(0.05, _thread.interrupt_main).start()
        while True:
            print("again")

    original_stdout = sys.stdout
    with pytest.raises(KeyboardInterrupt):
        EXERCISE.check(loop_forever, "")
    assert sys.stdout is original_stdout
    assert sys.getprofile() is None


def test_check_ignores_undefined_name_in_type_hint():
    def annotated_answer(y: Array, p: Array):  # noqa: F821
        return np.prod(p**y * (1 - p) ** (1 - y))

    assert EXERCISE.check(annotated_answer, "").status is Status.RIGHT
