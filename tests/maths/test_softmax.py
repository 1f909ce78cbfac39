import numpy as np
import pytest
import scipy.special
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from course_utils import categorical_cross_entropy_from_logits, softmax


@given(st.lists(st.floats(-1000, 1000), min_size=1, max_size=6))
def test_softmax_matches_scipy_along_last_axis(z):
    scores = np.array([z, z[::-1]])
    assert softmax(scores) == approx(scipy.special.softmax(scores, axis=1))


def test_two_class_loss_equals_binary_cross_entropy():
    loss = categorical_cross_entropy_from_logits([1, 0], [[0, 40], [0, -2]])
    assert loss == approx(0.06346400552148625)


@pytest.mark.parametrize("y", [[0, 2], [-1, 0], [0.5, 1]])
def test_loss_raises_on_label_that_is_not_column_index(y):
    with pytest.raises(ValueError, match="od 0 do 1"):
        categorical_cross_entropy_from_logits(y, np.zeros((2, 2)))
