import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression

from course_utils import CollinearityError, SeparationError, fit, fit_softmax, load
from tests.support.reference_results import R_RESULTS, load_problem

PENGUINS = load("penguins").dropna(subset="bill_length_mm")


@pytest.fixture(scope="module", params=["penguins_bill_flipper", "penguins_bill_length_depth"])
def r_result(request):
    return R_RESULTS[request.param]


@pytest.fixture(scope="module")
def model(r_result):
    return fit_softmax(PENGUINS[r_result["terms"][1:]], PENGUINS.species)


def test_coefficients_match_r(model, r_result):
    coefficients = np.c_[model.intercepts, model.weights]
    # R's multinom is accurate to about seven digits.
    assert coefficients[1:] - coefficients[0] == approx(np.array(r_result["coef"]), rel=1e-6)


def test_standard_errors_match_r(model, r_result):
    assert model.standard_errors == approx(np.array(r_result["se"]), rel=1e-6)


def test_log_likelihood_matches_r(model, r_result):
    assert model.log_likelihood == approx(r_result["log_likelihood"], rel=1e-10)


def test_confusion_matrix_matches_r(model, r_result):
    counts = pd.crosstab(PENGUINS.species, model.predict(PENGUINS))
    assert counts.to_numpy().tolist() == r_result["confusion_true_by_predicted"]


def test_penalized_fit_matches_scikit_learn():
    table = load("digits").to_numpy()[:300]
    X, y = table[:, :-1], table[:, -1]
    reference = LogisticRegression(alpha=300 * 0.1, solver="newton-cholesky", tol=1e-12).fit(X, y)
    assert fit_softmax(X, y, l2=0.1).weights == approx(reference.coef_, abs=1e-7)


def test_two_class_fit_equals_logistic_regression():
    X, y = load_problem("challenger")
    assert fit_softmax(X, y).predict_proba(X)[:, 1] == approx(fit(X, y).predict_proba(X))


def test_fit_softmax_raises_on_separation():
    with pytest.raises(SeparationError, match="bill_depth_mm"):
        fit_softmax(PENGUINS.iloc[:, 2:6], PENGUINS.species)


def test_fit_softmax_raises_on_collinear_columns():
    with pytest.raises(CollinearityError):
        fit_softmax(np.c_[PENGUINS.year, PENGUINS.year - 2000], PENGUINS.species)


def test_unused_category_is_not_a_class():
    labels = pd.Categorical(list("abab"), categories=list("abc"))
    assert fit_softmax([0, 0, 1, 1], labels).classes.tolist() == ["a", "b"]


@pytest.mark.parametrize(
    ("y", "pattern"), [(["a", np.nan, "b"], "NaN"), (["a"] * 3, "jedna klasa")]
)
def test_fit_softmax_raises_on_invalid_labels(y, pattern):
    with pytest.raises(ValueError, match=pattern):
        fit_softmax([1, 2, 3], y, l2=1)
