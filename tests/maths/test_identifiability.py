import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from course_utils import CollinearityError, SeparationError, fit, load
from course_utils.maths.descent import compute_gradient

ENDOMETRIAL, DIABETES = load("endometrial"), load("diabetes")


@pytest.mark.parametrize(
    ("X", "y", "column"),
    [
        ([0, 0, 0, 0, 1, 1], [0, 1, 0, 1, 1, 1], "x1"),
        ([1, 2, 3, 4], [0, 0, 1, 1], "x1"),
        ([1, 2, 2, 3], [1, 0, 1, 0], "x1"),
        (ENDOMETRIAL.iloc[:, :3], ENDOMETRIAL.high_grade, "neovascularization"),
    ],
)
def test_separation_error_names_column_and_suggests_l2(X, y, column):
    with pytest.raises(SeparationError, match=f"(?s){column}.*l2=") as error:
        fit(X, y)
    assert error.value.columns == [column]


def test_separation_error_keeps_columns_after_pickling():
    with pytest.raises(SeparationError) as error:
        fit([1, 2, 3, 4], [0, 0, 1, 1])
    assert pickle.loads(pickle.dumps(error.value)).columns == ["x1"]


@pytest.mark.parametrize("row_count", [200, 20_000])
def test_fit_raises_on_joint_quasi_separation(row_count):
    rng = np.random.default_rng(0)
    X = rng.integers(0, 10, size=(row_count, 4)) / 10 + 2000
    difference = np.round(X[:, 0] - X[:, 2], 6)
    with pytest.raises(SeparationError) as error:
        fit(X, np.where(difference == 0, rng.integers(0, 2, row_count), difference > 0))
    assert error.value.columns == ["x1", "x3"]


@given(st.integers(0, 100_000))
def test_fit_raises_exactly_when_rank_or_linprog_rules_out_unique_minimum(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 3, size=(10, 3)), np.r_[0, 1, rng.integers(0, 2, 8)]
    signed_rows = np.c_[np.ones(10), X] * (2 * y - 1)[:, None]
    if np.linalg.matrix_rank(signed_rows) < 4:
        expected_error = CollinearityError
    elif linprog(-signed_rows.sum(axis=0), -signed_rows, np.zeros(10), bounds=(-1, 1)).fun < -1e-6:
        expected_error = SeparationError
    else:
        model = fit(X, y)
        gradient = np.r_[compute_gradient(X, y, model.weights, model.intercept)]
        assert gradient == pytest.approx(0, abs=1e-10)
        return
    with pytest.raises(expected_error):
        fit(X, y)


@pytest.mark.parametrize(
    ("extra_column", "expected_columns"),
    [
        (DIABETES.glucose / 18, ["glucose", "extra"]),
        (0.1 * DIABETES.age - 0.3 * DIABETES.bmi + 1e4, ["bmi", "age", "extra"]),
        (1 - DIABETES.female, ["female", "extra"]),
        (0.1, ["extra"]),
        (0, ["extra"]),
    ],
)
def test_fit_raises_on_collinear_columns(extra_column, expected_columns):
    X = DIABETES[["glucose", "bmi", "age", "female"]].assign(extra=extra_column)
    with pytest.raises(CollinearityError, match="l2=") as error:
        fit(X, DIABETES.diabetes)
    assert error.value.columns == expected_columns
