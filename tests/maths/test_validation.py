"""Invalid arguments raise a `ValueError` that names the cause in the current language."""

import numpy as np
import pandas as pd
import pytest

import course_utils as c
from course_utils.language import set_language
from tests.support.prose import HEBREW_LETTER_PATTERN

Y, P = [1, 0, 1], [0.9, 0.2, 0.6]
PROBABILITY_METRICS = [
    c.log_likelihood,
    c.cross_entropy,
    c.confusion,
    c.brier_score,
    c.calibration_curve,
]
RANKING_METRICS = [c.roc_auc, c.average_precision, c.roc_curve, c.precision_recall_curve]
FIT_FUNCTIONS = [lambda y, x: c.fit(x, y, l2=1), lambda y, x: c.gradient_descent(x, y)]


@pytest.fixture(autouse=True)
def select_serbian(reset_language):
    set_language("sr")


@pytest.mark.parametrize(
    "function",
    [*PROBABILITY_METRICS, *RANKING_METRICS, *FIT_FUNCTIONS, c.cross_entropy_from_logits],
)
@pytest.mark.parametrize(
    ("y", "values", "pattern"),
    [
        (Y, [0.9, np.nan, 0.6], "NaN.*poziciji 1"),
        (Y, [0.9, None, 0.6], "NaN"),
        (Y, pd.array([0.9, pd.NA, 0.6]), "NaN"),
        ([1, np.nan, 0], P, "y sadrži NaN"),
        (pd.array([True, pd.NA, False]), P, "y sadrži NaN"),
        (Y, [0.9, 0.2], r"len\(y\) = 3.* = 2"),
        ([], [], "nijedan red"),
        ([1, -1, 1], P, "-1.0, 1.0.*prekodirajte"),
        (["fail", "ok", "fail"], P, "'fail', 'ok'.*prekodirajte"),
        (pd.Series(["fail", "ok", "fail"], dtype="category"), P, "prekodirajte"),
        (P, Y, "redosled argumenata"),
        (Y, ["0,9", "0,2", "0,6"], "samo brojeve.*0,9"),
        (np.eye(3), P, r"\(3, 3\)"),
        (Y, [[1], [1, 0], [0]], "nisu iste dužine"),
    ],
)
def test_invalid_labels_or_values_raise_with_cause(function, y, values, pattern):
    with pytest.raises(ValueError, match=f"(?s){pattern}"):
        function(y, values)


@pytest.mark.parametrize("function", [*PROBABILITY_METRICS, lambda _, p: c.logit(p)])
@pytest.mark.parametrize("invalid_value", [-0.1, 1.2, np.inf])
def test_probability_outside_unit_interval_raises(function, invalid_value):
    with pytest.raises(ValueError, match=rf"\[0, 1\].*{invalid_value}"):
        function(Y, [0.5, invalid_value, 0.5])


@pytest.mark.parametrize("function", [*RANKING_METRICS, *FIT_FUNCTIONS])
def test_single_class_raises(function):
    with pytest.raises(ValueError, match=r"samo jedna klasa \(1\)"):
        function([1, 1, 1], P)


@pytest.mark.parametrize(
    ("call", "pattern"),
    [
        (lambda: c.fit(pd.DataFrame({"a": P, "b": [1, np.nan, 2]}), Y), r"X\['b'\].*NaN"),
        (lambda: c.fit([1, np.inf, 2], Y), "inf"),
        (lambda: c.fit(P, Y, l2=-1), "l2"),
        (lambda: c.fit(P, Y, l2=np.nan), "l2"),
        (lambda: c.fit(pd.DataFrame(np.c_[P, Y], columns=["a", "a"]), Y), "isto ime: a"),
        (lambda: c.gradient_descent(P, Y, learning_rate=0), "learning_rate"),
        (lambda: c.gradient_descent(P, Y, steps=2.5), "steps"),
        (lambda: c.confusion(Y, P, threshold=50), "threshold"),
        (lambda: c.confusion(Y, P, threshold=np.nan), "threshold"),
        (lambda: c.sigmoid([0, np.nan]), "NaN"),
        (lambda: c.load("../pyproject"), "challenger, diabetes"),
    ],
)
def test_invalid_argument_raises_with_cause(call, pattern):
    with pytest.raises(ValueError, match=f"(?s){pattern}"):
        call()


def test_serbian_error_contains_no_hebrew():
    with pytest.raises(ValueError) as error:
        c.cross_entropy([], [])
    assert not HEBREW_LETTER_PATTERN.search(str(error.value))


def test_hebrew_error_contains_no_serbian():
    set_language("he")
    with pytest.raises(ValueError, match="אף שורה") as error:
        c.cross_entropy([], [])
    assert "red" not in str(error.value)


def test_boolean_and_nullable_columns_convert_to_floats():
    table = pd.DataFrame({"flag": [True, False, False], "size": pd.array([3, 1, 2])})
    expected = c.fit([[1, 3], [0, 1], [0, 2]], Y, l2=1)
    assert c.fit(table, [True, False, True], l2=1).weights == pytest.approx(expected.weights)
