import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn import metrics

from course_utils import average_precision, precision_recall_curve, roc_auc, roc_curve
from tests.support.reference_results import BINARY_PROBLEMS, R_RESULTS, fit_problem, load_problem
from tests.support.regression import TIED_PREDICTIONS


@pytest.mark.parametrize("name", BINARY_PROBLEMS)
def test_roc_auc_matches_r(name):
    X, y = load_problem(name)
    assert roc_auc(y, fit_problem(name).scores(X)) == approx(R_RESULTS[name]["auc"], rel=1e-8)


@given(st.permutations([(1, 0.8), (1, 0.4), (0, 0.4), (0, 0.1)]))
def test_tie_handling_is_independent_of_row_order(rows):
    y, score = zip(*rows, strict=True)
    assert roc_auc(y, score) == 0.875
    assert average_precision(y, score) == approx(5 / 6)


@given(TIED_PREDICTIONS)
def test_roc_auc_matches_scikit_learn(predictions):
    assert roc_auc(*predictions) == approx(metrics.roc_auc_score(*predictions))


@given(TIED_PREDICTIONS)
def test_average_precision_matches_scikit_learn(predictions):
    assert average_precision(*predictions) == approx(metrics.average_precision_score(*predictions))


@given(TIED_PREDICTIONS)
def test_roc_curve_matches_scikit_learn(predictions):
    expected = metrics.roc_curve(*predictions, drop_intermediate=False)
    assert np.allclose(roc_curve(*predictions), expected)


@given(TIED_PREDICTIONS)
def test_precision_recall_curve_matches_scikit_learn(predictions):
    precision, recall, thresholds = metrics.precision_recall_curve(*predictions)
    expected = np.fliplr([precision[:-1], recall[:-1], thresholds])
    assert np.allclose(precision_recall_curve(*predictions), expected)
