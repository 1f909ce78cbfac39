import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from course_utils import cross_validate, folds, split
from tests.support.reference_results import load_problem

LABELS = st.tuples(st.integers(5, 60), st.integers(5, 60)).map(
    lambda class_sizes: np.repeat([0, 1], class_sizes)
)
SEEDS = st.integers(0, 99)


@given(LABELS, SEEDS)
def test_folds_hold_out_each_row_once(y, seed):
    held_out_indices = np.concatenate([held_out for _, held_out in folds(y, 5, seed)])
    assert sorted(held_out_indices) == list(range(len(y)))


@given(LABELS, SEEDS)
def test_training_and_held_out_indices_partition_rows(y, seed):
    for train, held_out in [*folds(y, 5, seed), split(y, 0.2, seed)]:
        assert sorted([*train, *held_out]) == list(range(len(y)))


@given(LABELS, SEEDS)
def test_held_out_rows_are_stratified(y, seed):
    for _, held_out in [*folds(y, 5, seed), split(y, 0.2, seed)]:
        assert np.abs(np.bincount(y[held_out]) - np.bincount(y) / 5).max() < 1


def test_split_is_determined_by_seed():
    assert split([0] * 8 + [1] * 4)[1].tolist() == [2, 6, 11]
    assert split([0] * 8 + [1] * 4, seed=1)[1].tolist() != [2, 6, 11]


def test_folds_raises_on_class_smaller_than_k():
    with pytest.raises(ValueError, match="rare"):
        folds(["common"] * 20 + ["rare"] * 4, k=5)


def test_cross_validate_matches_scikit_learn_pipeline():
    X, y = load_problem("diabetes_glucose_bmi")
    regression = LogisticRegression(alpha=288 * 0.1, solver="newton-cholesky", tol=1e-12)
    pipeline = make_pipeline(StandardScaler(), regression)
    expected = -cross_val_score(pipeline, X, y, cv=folds(y, 4), scoring="neg_log_loss")
    assert cross_validate(X, y, l2=0.1, k=4, scale=True) == pytest.approx(expected, rel=1e-8)
