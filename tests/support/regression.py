"""Data, strategies and comparisons shared by the tests of `course_utils.maths`."""

import numpy as np
from hypothesis import strategies as st
from pytest import approx

from course_utils import sigmoid

# One binary feature with odds 1/3 and 3, so the exact solution is b = -log 3, w = log 9.
X_BINARY, Y_BINARY = np.array([0, 0, 0, 0, 1, 1, 1, 1]), [0, 0, 0, 1, 0, 1, 1, 1]

# (y, p) with both classes, and p in multiples of 1/8 so that ties are frequent.
TIED_PREDICTIONS = st.lists(st.tuples(st.integers(0, 1), st.integers(0, 8)), max_size=30).map(
    lambda pairs: (np.array([(0, 3), (1, 4), *pairs]) / [1, 8]).T
)


def approx_relative(expected, rel=1e-8):
    """`pytest.approx` without its default absolute tolerance."""
    return approx(expected, rel=rel, abs=0)


def get_theta(model):
    return np.r_[model.intercept, model.weights]


def simulate_dataset(row_count, column_count):
    """Draw standard normal features, and labels from a model with b = 0 and all weights 1/2."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(row_count, column_count))
    return X, (rng.random(row_count) < sigmoid(X.sum(axis=1) / 2)).astype(int)
