"""Numerical results of the scenes of lecture 08."""

import numpy as np
import pytest

from course_utils import gradient_descent, load, standardize
from course_utils.content.lectures.gradient_descent import scenes

FLIGHTS, PATIENTS = load("challenger"), load("diabetes")
TEMPERATURE, DAMAGED = FLIGHTS.temperature_f.to_numpy(), FLIGHTS.failure.to_numpy()
SHIFTED_TEMPERATURE = (TEMPERATURE - 70) / 10
FEATURES, DIABETES = standardize(PATIENTS[["glucose", "bmi"]]), PATIENTS.diabetes.to_numpy()


@pytest.fixture(scope="module")
def step_scene():
    return scenes.descent_step_by_step(SHIFTED_TEMPERATURE, DAMAGED)


@pytest.fixture(scope="module")
def rate_scene():
    return scenes.descent_learning_rate(SHIFTED_TEMPERATURE, DAMAGED)


@pytest.fixture(scope="module")
def scaling_scene():
    return scenes.descent_raw_and_scaled(TEMPERATURE, DAMAGED)


def list_readouts(scene, slider_name, **fixed_values):
    values = scene.controls[slider_name].values
    return [scene.update(**{slider_name: value}, **fixed_values) for value in values]


def test_initial_loss_is_log_two(step_scene):
    assert step_scene.update(step=0).endswith(f"J = {np.log(2):.4f}")


def test_first_step_matches_closed_form(step_scene):
    step_scene.update(step=1)
    expected = [np.mean((DAMAGED - 0.5) * SHIFTED_TEMPERATURE), 7 / 23 - 0.5]
    assert step_scene.animated_artists[1].get_xydata()[0] == pytest.approx(expected)


def test_stable_rate_converges_to_published_fit(rate_scene):
    rate_scene.update(rate=8)
    w, b = rate_scene.animated_artists[1].get_xydata()[0]
    assert (w / 10, b - 7 * w) == pytest.approx((-0.232, 15.043), abs=1e-3)


def test_only_standardized_run_converges(scaling_scene):
    assert scaling_scene.update(step=1000, rate=0.001).split()[2::3] == ["0.5921", "0.4416"]


def test_rate_readout_is_stable_under_rounding_errors(rate_scene):
    perturbed = scenes.descent_learning_rate(SHIFTED_TEMPERATURE * (1 + 1e-12), DAMAGED)
    assert list_readouts(perturbed, "rate") == list_readouts(rate_scene, "rate")


def test_scaling_readout_is_stable_under_rounding_errors(scaling_scene):
    perturbed = scenes.descent_raw_and_scaled(TEMPERATURE * (1 + 1e-12), DAMAGED)
    expected = list_readouts(scaling_scene, "rate", step=1000)
    assert list_readouts(perturbed, "rate", step=1000) == expected


def test_batch_readout_is_stable_under_rounding_errors():
    original = scenes.descent_in_batches(FEATURES, DIABETES)
    perturbed = scenes.descent_in_batches(FEATURES * (1 + 1e-12), DIABETES)
    assert list_readouts(perturbed, "size") == list_readouts(original, "size")


def test_single_batch_matches_full_batch_descent():
    losses = scenes.compute_minibatch_losses(
        FEATURES, DIABETES, len(DIABETES), learning_rate=0.5, epoch_count=5
    )
    assert losses == pytest.approx(gradient_descent(FEATURES, DIABETES, 0.5, 5).losses)
