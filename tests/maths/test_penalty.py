import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from course_utils import fit, load
from course_utils.maths.descent import compute_gradient
from tests.support.reference_results import load_problem
from tests.support.regression import approx_relative, get_theta, simulate_dataset

L2_VALUES = [1e-300, 1e-30, 1e-12, 1e-6, 1, 1e12]
X, Y = simulate_dataset(40, 2)
DEGENERATE_FEATURES = {
    "complete separation": np.c_[X, Y + X[:, 0] / 10],
    "quasi-separation": np.c_[X, 5 + Y * (X[:, 0] > 0)],
    "duplicate columns": np.c_[X, X],
    "more columns than rows": simulate_dataset(40, 60)[0],
    "constant columns": np.c_[X, np.full(40, 7), np.zeros(40)],
}


@pytest.mark.parametrize("l2", L2_VALUES)
@pytest.mark.parametrize("case", DEGENERATE_FEATURES)
def test_penalized_fit_converges_on_degenerate_features(case, l2):
    features = DEGENERATE_FEATURES[case]
    model = fit(features, Y, l2=l2)
    gradient = np.r_[compute_gradient(features, Y, model.weights, model.intercept, l2)]
    assert gradient == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("l2", L2_VALUES)
def test_duplicate_columns_get_equal_weights(l2):
    weights = fit(np.c_[X, X], Y, l2=l2).weights
    assert weights[:2] == approx_relative(weights[2:], 1e-6)


def test_small_l2_gives_minimum_norm_solution_on_large_dependent_columns():
    loans = load("loans")
    features = loans[["amount", "annual_income"]]
    w1, w2 = fit(features, loans.bad).weights
    model = fit(features.assign(total=loans.amount + loans.annual_income), loans.bad, l2=1e-9)
    assert model.weights == approx_relative(np.array([2 * w1 - w2, 2 * w2 - w1, w1 + w2]) / 3, 1e-6)
    expected_errors = np.full(3, (3 * len(loans) * 1e-9) ** -0.5)
    assert model.standard_errors[1:] == approx_relative(expected_errors, 1e-6)


def test_penalized_fit_matches_scikit_learn():
    X, y = load_problem("diabetes_glucose_bmi")
    reference = LogisticRegression(alpha=len(y) * 0.5, solver="newton-cholesky", tol=1e-12)
    reference.fit(X, y)
    expected = np.r_[reference.intercept_, reference.coef_[0]]
    assert get_theta(fit(X, y, l2=0.5)) == approx_relative(expected, 1e-7)
