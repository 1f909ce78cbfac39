import numpy as np
import pytest
from statsmodels.discrete.discrete_model import Logit

from course_utils import fit, sigmoid
from course_utils.exceptions import ConvergenceError
from course_utils.maths import newton
from tests.support.reference_results import BINARY_PROBLEMS, load_problem
from tests.support.regression import approx_relative, get_theta, simulate_dataset


@pytest.mark.parametrize(("year_count", "degree"), [(3, 2), (30, 2), (30, 3)])
def test_fit_is_accurate_on_ill_conditioned_powers_of_year(year_count, degree):
    rng = np.random.default_rng(1)
    year_offsets = rng.integers(0, year_count, 2000)
    y = rng.random(2000) < sigmoid(np.sin(3 * year_offsets / year_count))
    powers = np.arange(degree + 1)
    reference = Logit(y, (year_offsets[:, None] / year_count) ** powers).fit(disp=False, tol=1e-13)
    # Converts the well-conditioned reference's coefficients to those of powers of the year.
    basis_change = np.zeros((degree + 1, degree + 1))
    for power in powers:
        basis_change[: power + 1, power] = (np.polynomial.Polynomial([-1990, 1]) ** power).coef
    basis_change /= float(year_count) ** powers
    model = fit((1990.0 + year_offsets[:, None]) ** powers[1:], y)
    # The year and its cube are so nearly collinear that float64 gives about six digits.
    tolerance = 1e-5 if degree == 3 else 1e-6
    assert get_theta(model) == approx_relative(basis_change @ reference.params, tolerance)
    variances = np.diag(basis_change @ reference.cov_params() @ basis_change.T)
    assert model.standard_errors == approx_relative(np.sqrt(variances), 1e-6)


@pytest.mark.parametrize("layout", ["shuffled", "sorted", "sparse column", "periodic"])
def test_fit_is_accurate_when_warm_start_sample_is_unrepresentative(layout):
    X, y = simulate_dataset(180_000, 3)
    if layout == "sorted":
        X, y = X[np.argsort(y)], np.sort(y)
    if layout == "sparse column":
        X[:, 0] = np.arange(len(y)) % 1001 == 3
    if layout == "periodic":
        rows = slice(None, None, newton.WARM_START_STRIDE)
        y[rows] = X[rows, 0] + 0.05 * X[rows, 1] ** 2 < 0
    expected = Logit(y, np.c_[np.ones(len(y)), X]).fit(disp=False, tol=1e-13)
    model = fit(X, y)
    assert get_theta(model) == approx_relative(expected.params)
    assert model.standard_errors == approx_relative(expected.bse)


@pytest.mark.parametrize("overlap", [1e-3, 1e-6, 1e-9])
@pytest.mark.parametrize("column_count", [1, 2])
def test_fit_converges_on_nearly_separated_data(overlap, column_count):
    x, y = np.array([-2, -1, overlap, 0, 1, 2] * 2), np.array([0, 0, 0, 1, 1, 1] * 2)
    X = np.c_[x, np.repeat([0, 1], 6)][:, :column_count]
    # At the minimum, the gradient of the overlapping pair cancels that of the points at ±1.
    assert fit(X, y).weights[0] == pytest.approx(np.log(4 / overlap), rel=1e-3)


def test_fit_raises_at_iteration_limit(monkeypatch):
    monkeypatch.setattr(newton, "MAX_ITERATIONS", 3)
    with pytest.raises(ConvergenceError):
        fit(*load_problem("spambase_all_features"))


@pytest.mark.parametrize("name", BINARY_PROBLEMS)
def test_well_conditioned_fit_skips_identifiability_check(name, monkeypatch):
    monkeypatch.delattr("course_utils.maths.linear_model.require_unique_fit")
    assert np.isfinite(fit(*load_problem(name)).weights).all()


@pytest.mark.parametrize(
    ("optimal_size", "min_step_size", "expected"),
    [(5, 0.01, 2), (1, 0.01, 1), (0.2, 0.01, 0.25), (0.001, 0.3, 0.25)],
    ids=["doubled", "full", "halved", "stopped at min_step_size"],
)
def test_find_step_size_on_parabola(optimal_size, min_step_size, expected):
    assert newton.find_step_size(lambda t: (t - optimal_size) ** 2, min_step_size) == expected
