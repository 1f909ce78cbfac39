import numpy as np
import pytest

from course_utils import cross_entropy_from_logits
from course_utils.maths.network import (
    Network,
    add_scaled_network,
    compute_network_gradient,
    train_network,
)

CLUSTER_CENTERS = np.repeat([[-1, -1], [-1, 1], [1, -1], [1, 1]], 30, axis=0)
X_XOR = CLUSTER_CENTERS + 0.4 * np.random.RandomState(0).randn(120, 2)
Y_XOR = CLUSTER_CENTERS[:, 0] != CLUSTER_CENTERS[:, 1]


@pytest.fixture(scope="module", params=range(5))
def seed(request):
    return request.param


@pytest.fixture(scope="module")
def path(seed):
    return train_network(X_XOR, Y_XOR, seed=seed)


def test_forward_pass_matches_known_values():
    network = Network(np.array([[np.log(3)], [0]]), np.zeros(2), np.array([4.0, 2.0]), -4.0)
    assert network.hidden([1])[0] == pytest.approx([0.75, 0.5])
    assert network.predict_proba([1]) == pytest.approx([0.5])


@pytest.mark.parametrize(("feature_count", "unit_count"), [(1, 1), (2, 2), (3, 5)])
def test_gradient_matches_finite_differences(feature_count, unit_count):
    rng = np.random.RandomState(1)
    X, y = rng.randn(20, feature_count), rng.randint(2, size=20)
    shapes = [(unit_count, feature_count), (unit_count,), (unit_count,), ()]
    network = Network(*(rng.standard_normal(shape) for shape in shapes))

    def compute_loss(direction, step_size):
        z = add_scaled_network(network, direction, step_size).scores(X)
        return cross_entropy_from_logits(y, z)

    for field_index, gradient in enumerate(compute_network_gradient(network, X, y)):
        for index in np.ndindex(shapes[field_index]):
            direction = Network(*map(np.zeros, shapes))
            direction[field_index][index] = 1
            expected = (compute_loss(direction, 1e-5) - compute_loss(direction, -1e-5)) / 2e-5
            assert np.asarray(gradient)[index] == pytest.approx(expected, abs=1e-8)


def test_path_includes_initial_network_and_every_step(path):
    assert len(path) == 1001


def test_training_loss_decreases_monotonically(path):
    losses = [cross_entropy_from_logits(Y_XOR, network.scores(X_XOR)) for network in path]
    assert (np.diff(losses) < 0).all()


def test_training_does_not_amplify_rounding_errors(path, seed):
    """This makes the digits that lecture 14 prints the same on every machine."""
    perturbed_network = train_network(X_XOR + 1e-12, Y_XOR, seed=seed)[-1]
    assert perturbed_network.scores(X_XOR) == pytest.approx(path[-1].scores(X_XOR), abs=1e-8)


@pytest.mark.parametrize(
    ("name", "value"),
    [("hidden", 0), ("hidden", 2.5), ("seed", -1), ("learning_rate", 0), ("steps", -1)],
)
def test_invalid_hyperparameter_raises_with_its_name(name, value):
    with pytest.raises(ValueError, match=name):
        train_network(X_XOR, Y_XOR, **{name: value})


def test_train_network_raises_on_signed_labels():
    with pytest.raises(ValueError, match="positive_class"):
        train_network(X_XOR, CLUSTER_CENTERS[:, 0])


def test_scores_raises_on_wrong_column_count():
    with pytest.raises(ValueError, match=r"\[\[x1, x2"):
        train_network(X_XOR, Y_XOR, steps=0)[0].scores([1, 2])
