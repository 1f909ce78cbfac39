"""Pre-render a frame for each combination of slider positions in a notebook's scenes."""

from collections.abc import Sequence
from io import BytesIO
from itertools import product
from pathlib import Path
from typing import NamedTuple

import matplotlib
import nbformat
import numpy as np
from PIL import Image

from course_utils._utils.hashing import compute_digest
from course_utils.figures.controls import PLAY_FRAME_MS
from course_utils.figures.renderer import SceneRenderer
from course_utils.figures.scene import Scene
from course_utils.publish.inputs import compute_code_digest, compute_inputs_digest
from course_utils.web import grid, players, scenes
from course_utils.web.players import FramePlayerConfig, PlayerConfig, SliderConfig, TextInputConfig

DOTS_PER_INCH = 150  # gives 1200 pixels, the width of a slide
_LARGE_PATCH_BYTES = 25_000  # above this, a lossy full frame is often smaller than the patch
# The modules of this package that determine the frames. `compute_inputs_digest` excludes `web/`.
_SOURCE_PATHS = tuple(map(Path, (__file__, grid.__file__, players.__file__, scenes.__file__)))


class RenderedFrames(NamedTuple):
    """The frames of one notebook.

    Attributes
    ----------
    files : dict of str to bytes
        WebP images by path within the output directory.
    players : list of PlayerConfig
        One item for each scene, in the notebook's order.
    """

    files: dict[str, bytes]
    players: list[PlayerConfig]


def compute_frames_digest(notebook_path: Path) -> str:
    """Hash everything that a notebook's frames depend on, ignoring comments and docstrings.

    Parameters
    ----------
    notebook_path : Path
        A built notebook.

    Returns
    -------
    str
    """
    code_digests = [
        compute_code_digest(path.read_text(encoding="utf-8"), path.suffix) for path in _SOURCE_PATHS
    ]
    inputs_digest = compute_inputs_digest(notebook_path)
    return compute_digest([inputs_digest, matplotlib.__version__, code_digests])


def render_notebook_frames(notebook_path: Path, frames_directory: str) -> RenderedFrames:
    """Run a notebook's code and render the frames of each scene that has sliders.

    Parameters
    ----------
    notebook_path : Path
        A built notebook.
    frames_directory : str
        Relative to the output directory. Each scene gets a subdirectory, named by its index.

    Returns
    -------
    RenderedFrames
    """
    cells = nbformat.read(notebook_path, as_version=4).cells
    result = RenderedFrames({}, [])
    for scene_index, (cell_index, create_scene) in enumerate(scenes.collect_scenes(cells)):
        scene = create_scene()
        if not scenes.get_sliders(scene):
            result.players.append(TextInputConfig(typed=True) if scene.controls else None)
            continue
        adjacent_cells = cells[max(cell_index - 2, 0) : cell_index + 3]
        markdown = " ".join(cell.source for cell in adjacent_cells if cell.cell_type == "markdown")
        files, player = render_scene_frames(
            scene, f"{frames_directory}/{scene_index}", grid.extract_formula_numbers(markdown)
        )
        result.files.update(files)
        result.players.append(player)
    return result


def render_scene_frames(
    scene: Scene, directory: str, preferred_values: Sequence[float] = ()
) -> tuple[dict[str, bytes], FramePlayerConfig]:
    """Render a scene's initial frame, and a patch over it for each combination of slider stops.

    Parameters
    ----------
    scene : Scene
        It must have a slider. Its figure's resolution is set to `DOTS_PER_INCH`.
    directory : str
        The directory part of the returned paths.
    preferred_values : sequence of float, default=()
        Slider values to keep if not every value can have a frame.

    Returns
    -------
    files : dict of str to bytes
        The initial frame "start.webp", and patches named by value indices, such as "3-40.webp".
    player : FramePlayerConfig
    """
    scene.figure.set_dpi(DOTS_PER_INCH)
    renderer, sliders = SceneRenderer(scene), scenes.get_sliders(scene)
    stops_by_slider = grid.select_stops(list(sliders.values()), preferred_values)
    start_image = renderer.render(scene.get_start_values()).convert("RGB")
    start_pixels = _pack_pixels(start_image)
    files = {f"{directory}/start.webp": _encode_webp(start_image, lossless=True)}
    for value_indices in product(*stops_by_slider):
        values = scene.get_start_values()
        for (name, slider), value_index in zip(sliders.items(), value_indices, strict=True):
            values[name] = slider.values[value_index]
        image = renderer.render(values).convert("RGB")
        frame_name = "-".join(map(str, value_indices))
        files[f"{directory}/{frame_name}.webp"] = _encode_patch(image, start_pixels)
    slider_configs = [
        SliderConfig(
            label=slider.label,
            start=grid.get_start_index(slider),
            stops=stops,
            texts=[slider.format_value(slider.values[stop]) for stop in stops],
            play=PLAY_FRAME_MS if slider.play else 0,
        )
        for slider, stops in zip(sliders.values(), stops_by_slider, strict=True)
    ]
    return files, FramePlayerConfig(
        sliders=slider_configs,
        size=list(start_image.size),
        coarse=any(len(stops) <= stops[-1] for stops in stops_by_slider),
        folder=directory,
        version=compute_digest([len(content) for content in files.values()])[:8],
    )


def _encode_patch(image: Image.Image, start_pixels: np.ndarray) -> bytes:
    """Encode the pixels of `image` that differ from `start_pixels`; the rest are transparent."""
    pixels = _pack_pixels(image)
    changed_pixels = np.where(pixels == start_pixels, 0, pixels)
    patch_image = Image.frombytes("RGBA", image.size, changed_pixels.tobytes())
    patch = _encode_webp(patch_image, lossless=True)
    if len(patch) < _LARGE_PATCH_BYTES:
        return patch
    return min(patch, _encode_webp(image, lossless=False), key=len)


def _pack_pixels(image: Image.Image) -> np.ndarray:
    """Return one uint32 per pixel, which compares faster than separate channels."""
    return np.frombuffer(image.convert("RGBA").tobytes(), np.uint32)


def _encode_webp(image: Image.Image, lossless: bool) -> bytes:
    quality = 10 if lossless else 75  # in lossless mode, `quality` is the compression effort
    image.save(buffer := BytesIO(), "webp", lossless=lossless, quality=quality, method=1)
    return buffer.getvalue()
