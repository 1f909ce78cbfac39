from math import log

import pytest

from course_utils.content.lectures.start_here import scenes

FACTOR_PAIRS = [(2, 3), (4, 0.5), (0.2, 0.2)]


@pytest.fixture(scope="module")
def product_scene():
    return scenes.log_of_a_product()


@pytest.fixture(scope="module")
def derivative_scene():
    return scenes.derivative_as_slope()


def test_readout_shows_product_of_factors(product_scene):
    assert "= log 1.00" in product_scene.update(a=2.5, b=0.4)


def test_logs_of_reciprocal_factors_sum_to_zero(product_scene):
    assert product_scene.update(a=2.5, b=0.4).endswith("0.916 − 0.916 ≈ 0.000")


@pytest.mark.parametrize(("a", "b"), FACTOR_PAIRS)
def test_stacked_bar_ends_at_log_of_product(product_scene, a, b):
    product_scene.update(a=a, b=b)
    stacked_bar = product_scene.figure.axes[1].patches[1]
    assert stacked_bar.get_y() + stacked_bar.get_height() == pytest.approx(log(a * b))


@pytest.mark.parametrize(("a", "b"), FACTOR_PAIRS)
def test_product_bar_height_equals_log_of_product(product_scene, a, b):
    product_scene.update(a=a, b=b)
    assert product_scene.figure.axes[1].patches[2].get_height() == pytest.approx(log(a * b))


@pytest.mark.parametrize(("step", "slope"), [(1, "0.000"), (0.5, "−0.446"), (0.01, "−0.795")])
def test_secant_slope_converges_to_derivative(derivative_scene, step, slope):
    assert derivative_scene.update(step=step, x=-0.5).endswith(f"Δ = {slope}")
