import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.special import expit

from course_utils import logit, sigmoid


def test_sigmoid_does_not_overflow():
    assert sigmoid([-800, 0, 800]).tolist() == [0, 0.5, 1]


def test_logit_is_infinite_at_zero_and_one():
    assert logit([0, 0.5, 1]).tolist() == [-np.inf, 0, np.inf]


@pytest.mark.parametrize("function", [sigmoid, logit])
def test_scalar_argument_returns_float(function):
    assert isinstance(function(0.2), float)


def test_sigmoid_preserves_shape():
    assert sigmoid(np.zeros((2, 3))).shape == (2, 3)


@given(st.floats(-700, 700))
def test_sigmoid_matches_scipy(z):
    assert sigmoid(z) == approx(expit(z), rel=1e-14, abs=0)


@given(st.floats(-700, 700))
def test_sigmoid_is_symmetric(z):
    assert sigmoid(z) + sigmoid(-z) == approx(1, rel=1e-14)


@given(st.floats(-700, 15))
def test_logit_inverts_sigmoid(z):
    assert logit(sigmoid(z)) == approx(z, abs=1e-8)
