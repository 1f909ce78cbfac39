import math

import numpy as np
import pytest

from course_utils.homework.diagnosis.outcome import observe_call
from course_utils.homework.diagnosis.repair.search import search_repair
from course_utils.homework.exercises.function import FunctionExercise
from course_utils.homework.verdict import Status
from tests.support.student_code import define_function, generate_vector_pairs

EXERCISE = FunctionExercise(
    key="demo.f",
    points=2,
    reference=lambda x, p: x @ p,
    cases=generate_vector_pairs,
    edge_cases=[(np.array([1.0, 2.0]), np.array([0.0, 1.0]))],
    mistakes={
        "demo.first_only": lambda x, p: x[0] * p[0],
        "demo.squared": lambda x, p: x @ p**2,
    },
)
LOOP = "def f(x, p):\n t = {}\n for i in range(len(x)):\n  t += x[i] * {}\n {}return t"
UNEXPLAINED = "f = lambda x, p: x @ np.sin(p)"


def evaluate(source, find_repair=None):
    function = define_function(source)
    return EXERCISE.evaluate_stages(
        EXERCISE.generate_stages(""),
        lambda case: observe_call(function, case, trace=True),
        find_repair or (lambda request: search_repair(function, request, math.inf)),
    )


def test_check_names_cause_found_by_repair():
    verdict = EXERCISE.check(define_function("f = lambda x, p: x * p"), student="")
    assert (verdict.status, verdict.mistakes) == (Status.MISTAKE, ["repair.elementwise_product"])


def test_return_in_loop_replaces_equivalent_known_mistake():
    verdict = evaluate(LOOP.format(0, "p[i]", " "))
    assert verdict.mistakes == ["repair.return_in_loop"]
    assert verdict.code_snippets["repair.line"] == "return t"


def test_known_mistake_limits_search_to_structural_edits():
    requests = []
    verdict = evaluate("f = lambda x, p: x @ p**2", requests.append)
    assert verdict.mistakes == ["demo.squared"]
    assert [request.is_structural_only for request in requests] == [True]


def test_known_mistake_precedes_edit():
    verdict = evaluate(LOOP.format(0, "p[i] ** 2", " "))
    assert verdict.mistakes == ["demo.squared", "repair.return_in_loop"]


def test_repair_replaces_exception():
    verdict = evaluate(
        "def f(x, p):\n t = 0\n for i in range(len(x) + 1): t += x[i] * p[i]\n return t"
    )
    assert (verdict.status, verdict.mistakes) == (Status.MISTAKE, ["repair.loop_bounds"])


def test_repair_keeps_counterexample():
    assert "homework.smallest_input" in evaluate("f = lambda x, p: x * p").code_snippets


def test_two_edits_of_one_family_are_two_mistakes():
    repair = [{"key": "repair.sign", "line": line} for line in ("a = -x", "b = -p")]
    verdict = evaluate(UNEXPLAINED, lambda _: repair)
    assert verdict.mistakes == ["repair.sign", "repair.sign"]
    assert list(verdict.code_snippets.values())[:2] == ["a = -x", "b = -p"]


def test_repair_does_not_change_partial_credit():
    verdict = evaluate("f = lambda x, p: x @ np.clip(p, 0.01, 0.99)")
    assert (verdict.mistakes, verdict.fails_only_edge_cases) == (["repair.clipping"], True)


def test_right_answer_starts_no_search():
    requests = []
    evaluate("f = lambda x, p: p @ x", requests.append)
    assert requests == []


@pytest.mark.parametrize(
    "repair",
    [
        "repair.sign",
        {"key": "repair.sign", "line": ""},
        [None],
        [{"key": "repair.sign"}],
        [{"key": ["repair.sign"], "line": ""}],
        [{"key": "repair.sign", "line": 3}],
        [{"key": "repair.sign", "line": "x" * 201}],
        [{"key": "repair.sign", "line": "", "points": 2}],
        [{"key": "repair.sign", "line": ""}] * 3,
        [{"key": "repair.unspecified", "line": ""}],
        [{"key": "hw1_likelihood.likelihood_solution", "line": ""}],
    ],
)
def test_malformed_repair_is_ignored(repair):
    assert evaluate(UNEXPLAINED, lambda _: repair) == evaluate(UNEXPLAINED, lambda _: None)


def test_control_characters_are_removed_from_line():
    verdict = evaluate(UNEXPLAINED, lambda _: [{"key": "repair.sign", "line": "a\n\ud800\u202eb"}])
    assert verdict.code_snippets["repair.line"] == "a   b"


def test_edit_that_cancels_a_factor_points_at_no_line():
    verdict = evaluate("def f(x, p):\n terms = x * p\n return terms.mean()")
    assert verdict.mistakes == ["mistakes.mean_for_sum"]
    assert "repair.line" not in verdict.code_snippets
