from io import BytesIO

import numpy as np
from matplotlib import rc_context
from PIL import Image

from course_utils.figures.renderer import SceneRenderer


def test_frame_has_two_pixels_per_css_pixel(create_line_scene):
    assert SceneRenderer(create_line_scene(height=3.5)).render({"slope": 1}).size == (1600, 700)


@rc_context({"text.hinting": "no_hinting"})  # the renderer's setting for animated text
def test_blitted_frame_equals_full_redraw(create_line_scene):
    renderer = SceneRenderer(scene := create_line_scene(height=3.5))
    renderer.render({"slope": 0.2})
    blitted_pixels = np.asarray(renderer.render({"slope": 0.9}).convert("RGB"), dtype=int)
    for artist in [*renderer.animated_artists, *scene.foreground_artists]:
        artist.set_animated(False)
    scene.figure.savefig(buffer := BytesIO(), format="png")
    assert np.abs(blitted_pixels - np.asarray(Image.open(buffer).convert("RGB"))).max() <= 2
