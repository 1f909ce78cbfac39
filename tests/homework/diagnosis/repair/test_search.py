import json
import math
import pickle
import time
import tracemalloc

import numpy as np
import pytest

from course_utils.homework.diagnosis.repair.search import search_repair
from tests.support.student_code import create_request, define_function


def compute_dot(x, p):
    return x @ p


def compute_log_sum(x, p):
    return x @ np.log(1 - p)


def search(source, reference=compute_dot, known_mistakes=(), **global_values):
    """Search without the wall-clock limit, and return (family, line) pairs."""
    function = define_function(source, **global_values)
    repair = search_repair(function, create_request(reference, known_mistakes), math.inf)
    return [(cause["key"].removeprefix("repair."), cause["line"]) for cause in repair or []]


def create_loop(first="t = 0", header="for i in range(len(x)):", body="t += x[i] * p[i]", end=""):
    return f"def f(x, p):\n {first}\n {header}\n  {body}\n {end or 'return t'}"


@pytest.mark.parametrize(
    ("family", "part", "line"),
    [
        ("return_in_loop", "end", " return t"),
        ("overwrite", "body", "t = x[i] * p[i]"),
        ("initial_value", "first", "t = 1"),
        ("loop_bounds", "header", "for i in range(1, len(x)):"),
        ("loop_bounds", "header", "for i in range(len(x) - 1):"),
        ("operator", "body", "t += x[i] / p[i]"),
        ("index", "body", "t += x[i] * p[0]"),
        ("variable", "body", "t += x[i] * x[i]"),
        ("rounding", "end", "return round(t, 2)"),
        ("integer_arithmetic", "end", "return int(t)"),
        ("mistakes.prints", "end", "print(t)"),
        ("mistakes.unknown_name", "end", "return tt"),
    ],
)
def test_search_names_family_and_line_in_loop(family, part, line):
    assert search(create_loop(**{part: line})) == [(family, line.strip())]


@pytest.mark.parametrize(
    ("family", "expression", "reference"),
    [
        ("elementwise_product", "x * p", compute_dot),
        ("approximate_constant", "2.718 ** x", lambda x, p: np.exp(x)),
        ("log_base", "x @ np.log2(1 - p)", compute_log_sum),
        ("log_base", "np.log10(p) + np.log10(1 - p)", lambda x, p: np.log(p * (1 - p))),
        ("complement", "x @ np.log(p)", compute_log_sum),
        ("epsilon", "x @ np.log(1 - p + 1e-4)", compute_log_sum),
        ("clipping", "x @ np.clip(p, 0.4, 0.6)", compute_dot),
        ("reduction", "np.mean(x * p)", compute_dot),
        ("parentheses", "x / 1 + p", lambda x, p: x / (1 + p)),
        ("sign", "x - p", lambda x, p: p - x),
        ("condition", "np.where(x < 0, p, 0)", lambda x, p: p * (x > 0)),
        ("missing_factor", "np.sum(x)", compute_dot),
        ("missing_term", "2 * x", lambda x, p: 2 * x + p),
        ("axis", "np.stack([x, p]).sum(axis=1)", lambda x, p: x + p),
        ("mistakes.caret", "x ^ 2", lambda x, p: x**2),
    ],
)
def test_search_names_family_in_lambda(family, expression, reference):
    line = f"f = lambda x, p: {expression}"
    assert search(line, reference) == [(family, line)]


def test_search_finds_last_value_for_maximum():
    source = create_loop(body="t = p[i]")
    assert search(source, lambda x, p: max(p)) == [("last_for_extremum", "t = p[i]")]


def test_search_finds_aliased_rows():
    source = create_loop("t = [[0] * len(x)] * len(x)", body="t[i][i] = x[i]")
    assert search(source, lambda x, p: np.diag(x)) == [
        ("aliased_rows", "t = [[0] * len(x)] * len(x)")
    ]


def test_search_locates_mutation_of_argument():
    source = "def f(x, p):\n x *= p\n return x.sum()"
    assert search(source) == [("mistakes.changes_arguments", "x *= p")]


def test_search_edits_helper_function():
    source = "def g(a):\n return np.log2(1 - a)\ndef f(x, p):\n return x @ g(p)"
    assert search(source, compute_log_sum) == [("log_base", "return np.log2(1 - a)")]


def test_search_reads_closure_variables():
    source = "def g(k):\n return lambda x, p: k * np.mean(x * p)\nf = g(2)"
    assert search(source, lambda x, p: 2 * x @ p)[0][0] == "reduction"


def test_search_omits_line_when_several_lines_repair():
    source = "def f(x, p):\n a = -x\n b = -p\n return -(a @ b)"
    assert search(source) == [("sign", "")]


def test_search_omits_family_when_several_families_repair():
    line = "f = lambda x, p: x * p * 2"
    assert search(line, lambda x, p: x * p) == [("unspecified", line)]


def test_search_finds_pair_of_edits():
    assert search(create_loop(first="t = 1", end=" return t")) == [
        ("initial_value", "t = 1"),
        ("return_in_loop", "return t"),
    ]


def test_search_finds_edit_that_yields_known_mistake():
    source = create_loop(body="t = x[i] * np.sin(p[i] / 3)")
    mistakes = {"demo.sine": lambda x, p: x @ np.sin(p / 3)}
    assert search(source, known_mistakes=mistakes) == [
        ("demo.sine", ""),
        ("overwrite", "t = x[i] * np.sin(p[i] / 3)"),
    ]


def test_search_does_not_reach_known_mistake_by_deleting_code():
    source = "f = lambda x, p: x @ p / (len(x) + 7) ** 3"
    causes = search(source, lambda x, p: x @ p / np.ptp(p), {"demo.undivided": compute_dot})
    assert causes == []


def test_search_requires_every_case_to_pass():
    assert search("f = lambda x, p: x * p", lambda x, p: x @ p + 7.3 * (len(x) == 5)) == []


def test_search_leaves_globals_and_output_untouched(capsys):
    calls = []
    source = "def f(x, p):\n global n\n n += 1\n calls.append(n)\n print(n)\n return x * p"
    function = define_function(source, calls=calls, n=0)
    repair = search_repair(function, create_request(compute_dot), math.inf)
    assert repair
    assert (calls, function.__globals__["n"], capsys.readouterr().out) == ([], 0, "")


def test_search_restores_global_random_state():
    np.random.seed(1)  # noqa: NPY002
    search("f = lambda x, p: x * p + 0 * np.random.rand()")
    assert np.random.rand() == np.random.RandomState(1).rand()  # noqa: NPY002


def test_search_skips_function_that_writes_files(tmp_path):
    path = tmp_path / "log.txt"
    search("def f(x, p):\n np.savetxt(path, x)\n return x * p", path=str(path))
    assert not path.exists()


def test_search_returns_none_without_source():
    assert search_repair(eval("lambda x, p: x * p"), create_request(compute_dot)) is None


@pytest.mark.parametrize(
    "statement",
    [
        "while True: pass",
        "for i in itertools.count(): pass",
        "sum(range(10**15))",
        "[0] * 10**9",
        "np.ones((10**5, 10**4))",
        "9 ** 9 ** 9",
        "while True: t *= t",
        "while True: items += items",
        "f(x, p), f(x, p)",
    ],
)
def test_search_bounds_time_and_memory(statement):
    source = f"import itertools\ndef f(x, p):\n t, items = 3, [0]\n {statement}\n return 7"
    function, request = define_function(source), create_request(compute_dot)
    start = time.process_time()
    tracemalloc.start()
    try:
        search_repair(function, request, timeout_seconds=0.1)
        peak_bytes = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert time.process_time() - start < 2
    assert peak_bytes < 100_000_000


@pytest.mark.parametrize("iterator", ["count()", "cycle(p)", "repeat(1)"])
def test_search_never_exhausts_an_endless_iterator(iterator):
    """The deadline is long enough to reach the edit that sorts the loop's iterable."""
    source = f"import itertools\ndef f(x, p):\n for i in itertools.{iterator}: break\n return 7"
    function, request = define_function(source), create_request(compute_dot)
    tracemalloc.start()
    try:
        search_repair(function, request, timeout_seconds=60)
        peak_bytes = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak_bytes < 100_000_000


def test_search_aborts_infinite_loop_without_deadline():
    source = "def f(x, p):\n t = i = 0\n while i < len(x):\n  t += x[i] * p[i]\n i += 1\n return t"
    assert search(source) == [("indentation", "i += 1")]


def test_keyboard_interrupt_propagates():
    with pytest.raises(KeyboardInterrupt):
        search("def f(x, p):\n raise KeyboardInterrupt\n return x * p")


def test_request_is_picklable_and_result_is_json():
    request = pickle.loads(pickle.dumps(create_request(compute_dot)))
    repair = search_repair(define_function("f = lambda x, p: x * p"), request, math.inf)
    assert json.loads(json.dumps(repair)) == [
        {"key": "repair.elementwise_product", "line": "f = lambda x, p: x * p"}
    ]
