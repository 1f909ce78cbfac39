import numpy as np
import pandas as pd

from course_utils import load, standardize


def test_constant_columns_stay_finite():
    X_scaled = standardize(load("digits").iloc[:, :64])
    assert np.isfinite(X_scaled).all()
    assert (X_scaled.std(axis=0) == 0).sum() == 3


def test_constant_column_with_inexact_mean_becomes_zero():
    assert standardize([0.1] * 7).tolist() == [0] * 7


def test_like_matches_columns_by_name():
    train = pd.DataFrame({"a": [0, 2], "b": [10, 30]})
    assert standardize(pd.DataFrame({"b": [40], "a": [1]}), like=train).tolist() == [[0, 2]]
