"""Numerical results and text layout of the scenes of lecture 14."""

import numpy as np
import pytest

from course_utils import fit, load
from course_utils.content.lectures.text_and_networks import scenes
from course_utils.figures.renderer import SceneRenderer
from course_utils.language import set_language
from course_utils.maths.network import random_network
from course_utils.maths.words import common_words, count_words

REVIEWS = load("reviews")
TEXTS = [
    "",
    "not bad",
    "xyzzy plugh",
    "Odlična kafa, баш добра",
    "קפה מצוין great",
    "你好 😀",
    r"$\frac{$ <b>{x}</b> $a_b_c$",
    pytest.param("w" * 5000, id="one long word"),
    pytest.param("love " * 5000, id="one word many times"),
    pytest.param(" ".join(REVIEWS.text), id="every review"),
]


@pytest.fixture(scope="module")
def vocabulary():
    return common_words(REVIEWS.text, least=30)


@pytest.fixture(scope="module")
def model(vocabulary):
    return fit(count_words(REVIEWS.text, vocabulary), REVIEWS.five_stars, l2=0.01)


@pytest.fixture(scope="module")
def renderer(model, vocabulary):
    set_language("both")  # module-scoped fixtures run before `reset_language`
    return SceneRenderer(scenes.typed_review(model, vocabulary))


@pytest.fixture(scope="module")
def mixture_scene():
    return scenes.next_word_mixture(["a b"] * 3 + ["a a"], ["b a"], ["a", "b"], "a b")


@pytest.fixture(scope="module")
def linear_contours():
    """The bands and boundaries of the score z = x₁."""
    coordinates = np.linspace(-3, 3, 7)
    return scenes.compute_probability_bands(coordinates, np.tile(coordinates, (7, 1)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", TEXTS)
def test_review_readout_matches_model_score(renderer, model, vocabulary, text):
    (z,) = model.scores(count_words([text], vocabulary))
    assert f"z = {z:.2f} " in renderer.scene.update(text=text)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", TEXTS)
def test_review_artists_stay_within_figure(renderer, text):
    renderer.render({"text": text})
    labels, _, marker = renderer.scene.animated_artists
    boxes = [renderer.readout.get_window_extent(), marker.get_window_extent()]
    anchors = labels.get_offset_transform().transform(labels.get_offsets())
    for path, anchor in zip(labels.get_paths(), anchors, strict=True):
        boxes.append(path.get_extents(labels.get_transform()).translated(*anchor))
    for box in boxes:
        assert box.x0 >= 0
        assert box.y0 >= 0
        assert box.x1 <= renderer.scene.figure.bbox.x1


@pytest.mark.parametrize(("alpha", "expected"), [(0.0, "○ 2      ● 4"), (1.0, "○ 2      ● ∞")])
def test_mixture_readout_reports_perplexities(mixture_scene, alpha, expected):
    assert mixture_scene.update(alpha).endswith(expected)


def test_training_perplexity_matches_closed_form(mixture_scene):
    """The successors of "a" are b, b, b and a, so exp(J) = (4⁴ / 3³)^(1/4)."""
    mixture_scene.update(1.0)
    expected = (4**4 / 3**3) ** 0.25
    assert mixture_scene.animated_artists[1].get_ydata()[-1] == pytest.approx(expected)


def test_hidden_unit_outputs_one_half_on_its_boundary():
    network = random_network(2, hidden=3)._replace(c=np.array([1.0, -2, 0]))
    for unit_index, boundary in enumerate(scenes.compute_unit_boundaries(network)):
        assert network.hidden(boundary)[:, unit_index] == pytest.approx(0.5)


def test_band_edges_are_logits_of_probability_limits(linear_contours):
    bands, _ = linear_contours
    edges = [band.vertices[:, 0].max() for band in bands]
    assert edges == pytest.approx([*np.log([1 / 4, 2 / 3, 3 / 2, 4]), 3])


def test_decision_boundary_is_at_zero_score(linear_contours):
    _, (boundary,) = linear_contours
    assert boundary[:, 0] == pytest.approx(0)
