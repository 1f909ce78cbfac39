from dataclasses import asdict

import numpy as np
import pytest

from course_utils import confusion
from course_utils.maths.metrics.decisions import Confusion
from tests.support.reference_results import BINARY_PROBLEMS, R_RESULTS, fit_problem, load_problem


@pytest.mark.parametrize("name", BINARY_PROBLEMS)
def test_confusion_matches_r(name):
    X, y = load_problem(name)
    counts = confusion(y, fit_problem(name).predict_proba(X))
    assert asdict(counts) == R_RESULTS[name]["confusion_at_half"]


def test_probability_equal_to_threshold_predicts_class_one():
    assert confusion([1, 1, 0, 0], [0.9, 0.5, 0.5, 0.2]) == Confusion(tp=2, fp=1, fn=0, tn=1)


def test_metrics_match_known_values():
    counts = Confusion(tp=2, fp=1, fn=0, tn=1)
    assert (counts.precision, counts.recall, counts.specificity) == (2 / 3, 1, 0.5)
    assert (counts.accuracy, counts.f1) == (0.75, 0.8)


def test_only_precision_is_nan_without_positive_predictions():
    counts = confusion([1, 0], [0.1, 0.2])
    assert np.isnan(counts.precision)
    assert counts.recall == counts.f1 == 0


def test_recall_is_nan_without_positive_labels():
    assert np.isnan(confusion([0, 0], [0.1, 0.9]).recall)
