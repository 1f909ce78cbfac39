from io import BytesIO

import pytest
from PIL import Image

from course_utils._utils.paths import NOTEBOOKS_DIRECTORY
from course_utils.figures.renderer import SceneRenderer
from course_utils.figures.scene import Scene, Slider
from course_utils.figures.style import create_figure
from course_utils.web import frames
from course_utils.web.frames import DOTS_PER_INCH, compute_frames_digest, render_scene_frames


def create_marker_scene():
    figure, [axes] = create_figure()
    [marker] = axes.plot([0], [0], "o")
    axes.set(xlim=(0, 3))

    def update_marker(x):
        marker.set_xdata([x])
        return f"x = {x}"

    return Scene(figure, "", {"x": Slider("x", range(4), 1)}, update_marker, [marker])


@pytest.fixture(scope="module")
def frame_files():
    files, _ = render_scene_frames(create_marker_scene(), "scene")
    return files


@pytest.fixture
def compute_digest_with_source(tmp_path, monkeypatch):
    """Return a function that computes a frames digest as if `source` rendered the frames."""
    source_path = tmp_path / "grid.py"
    monkeypatch.setattr(frames, "_SOURCE_PATHS", (source_path,))
    monkeypatch.setattr(frames, "compute_inputs_digest", lambda _: "")

    def compute_digest(source):
        source_path.write_text(source)
        return compute_frames_digest(NOTEBOOKS_DIRECTORY / "sr/15_review.ipynb")

    return compute_digest


def test_frames_are_named_by_value_index(frame_files):
    assert set(frame_files) == {f"scene/{name}.webp" for name in ("start", 0, 1, 2, 3)}


def test_patch_over_start_image_equals_rendered_frame(frame_files):
    start_image, patch = (
        Image.open(BytesIO(frame_files[f"scene/{name}.webp"])).convert("RGBA")
        for name in ("start", 2)
    )
    (scene := create_marker_scene()).figure.set_dpi(DOTS_PER_INCH)
    expected = SceneRenderer(scene).render({"x": 2}).convert("RGB").tobytes()
    assert start_image.convert("RGB").tobytes() != expected
    assert Image.alpha_composite(start_image, patch).convert("RGB").tobytes() == expected


def test_frames_digest_ignores_comments(compute_digest_with_source):
    assert compute_digest_with_source("x = 1") == compute_digest_with_source("x = 1  # comment")


def test_frames_digest_depends_on_code(compute_digest_with_source):
    assert compute_digest_with_source("x = 1") != compute_digest_with_source("x = 2")
