import pytest

from course_utils import fit, load, logit
from course_utils.maths.intercept import fit_intercept

X, Y = load("challenger")[["temperature_f", "failure"]].to_numpy(float).T


def test_zero_weight_gives_log_odds_of_base_rate():
    assert fit_intercept(X, Y, 0) == pytest.approx(logit(7 / 23))


def test_optimal_weight_gives_optimal_intercept():
    model = fit(X, Y)
    assert fit_intercept(X, Y, model.weights[0]) == pytest.approx(model.intercept)
