import numpy as np
import pandas as pd
import pytest

from course_utils import fit
from course_utils.language import set_language
from tests.support.reference_results import BINARY_PROBLEMS, R_RESULTS, fit_problem, load_problem
from tests.support.regression import X_BINARY, Y_BINARY, approx_relative, get_theta


@pytest.mark.parametrize("name", BINARY_PROBLEMS)
def test_coefficients_match_r(name):
    assert get_theta(fit_problem(name)) == approx_relative(R_RESULTS[name]["coef"])


@pytest.mark.parametrize("name", BINARY_PROBLEMS)
def test_standard_errors_match_r(name):
    assert fit_problem(name).standard_errors == approx_relative(R_RESULTS[name]["se"])


@pytest.mark.parametrize("name", BINARY_PROBLEMS)
def test_log_likelihood_matches_r(name):
    assert fit_problem(name).log_likelihood == approx_relative(R_RESULTS[name]["log_likelihood"])


@pytest.mark.parametrize("name", BINARY_PROBLEMS)
def test_predict_proba_matches_r(name):
    X, _ = load_problem(name)
    expected = R_RESULTS[name]["first_five_fitted"]
    assert fit_problem(name).predict_proba(X)[:5] == approx_relative(expected)


@pytest.mark.parametrize("name", ["challenger", "diabetes_glucose_bmi"])
def test_probability_interval_matches_r(name):
    predictions = pd.DataFrame(R_RESULTS[name]["predictions"])
    lower, upper = fit_problem(name).probability_interval(predictions)
    assert lower == approx_relative(predictions.lower.to_numpy())
    assert upper == approx_relative(predictions.upper.to_numpy())


def test_fit_is_unpenalized_by_default():
    assert get_theta(fit(X_BINARY, Y_BINARY)) == approx_relative([-np.log(3), np.log(9)])


def test_fit_handles_unstandardized_feature():
    model = fit(1000 + 1000 * X_BINARY, Y_BINARY)
    assert get_theta(model) == approx_relative([-np.log(27), np.log(9) / 1000])


@pytest.mark.parametrize("scale", [1e-200, 1e-9, 1e9, 1e200])
def test_fit_is_equivariant_to_feature_scale(scale):
    model = fit(X_BINARY * scale, Y_BINARY)
    assert model.weights * scale == approx_relative([np.log(9)])
    assert model.standard_errors[1] * scale == approx_relative(np.sqrt(8 / 3))


def test_probability_equal_to_threshold_predicts_class_one():
    model = fit(X_BINARY, Y_BINARY)
    assert model.predict([0, 1], threshold=model.predict_proba([0])[0]).tolist() == [1, 1]


def test_summary_labels_intercept_in_current_language():
    set_language("sr")
    assert list(fit_problem("challenger").summary().index) == ["slobodni član", "temperature_f"]


def test_summary_values_match_r():
    w, standard_error = R_RESULTS["challenger"]["coef"][1], R_RESULTS["challenger"]["se"][1]
    half_width = 1.959963984540054 * standard_error
    odds_ratios = np.exp([w, w - half_width, w + half_width])
    row = fit_problem("challenger").summary().loc["temperature_f"]
    assert row.to_numpy() == approx_relative([w, standard_error, *odds_ratios])
