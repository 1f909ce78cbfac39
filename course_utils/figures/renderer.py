"""Render a scene by blitting: draw the static artists once, and the animated ones per frame."""

from collections.abc import Mapping
from io import BytesIO
from typing import Any, NamedTuple, cast

import numpy as np
from matplotlib import rc_context
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from course_utils.figures.scene import Scene

_TILE_HEIGHT_PIXELS = 32


class _Tile(NamedTuple):
    """An RGBA part of the foreground layer, with the pixel offset of its top left corner."""

    image: Image.Image
    offset: tuple[int, int]


class SceneRenderer:
    """Render frames of a scene over a cached background.

    Parameters
    ----------
    scene : Scene
        The renderer adds the readout to `scene.figure` and freezes its layout.

    Attributes
    ----------
    canvas : FigureCanvasAgg
        Holds the latest frame, without the foreground artists.
    readout : matplotlib.text.Text
        The figure's title, set to the return value of `scene.update`.
    animated_artists : list of Artist
        The artists drawn in each frame: the scene's in z-order, then `readout`.

    Examples
    --------
    >>> from course_utils.figures.style import create_figure
    >>> figure, _ = create_figure(height=1)
    >>> SceneRenderer(Scene(figure, "common.weight")).render({}).size
    (1600, 200)
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        figure = scene.figure
        self.canvas = cast(Any, FigureCanvasAgg(figure))
        # With parse_math=False, a "$" in a student's input does not start mathtext.
        self.readout = figure.suptitle(
            scene.update(**scene.get_start_values()), fontsize=10.5, parse_math=False
        )
        self.animated_artists = [
            *sorted(scene.animated_artists, key=lambda artist: artist.get_zorder()),
            self.readout,
        ]
        for artist in [*self.animated_artists, *scene.foreground_artists]:
            artist.set_animated(True)  # canvas.draw() skips animated artists
        self.canvas.draw()
        figure.set_layout_engine("none")
        self._background = self.canvas.copy_from_bbox(figure.bbox)
        self._foreground_tiles = self._render_foreground_tiles()

    def render(self, values: Mapping[str, Any]) -> Image.Image:
        """Render one frame.

        Parameters
        ----------
        values : mapping
            The value of each control, by name.

        Returns
        -------
        PIL.Image.Image
            In mode RGBX. It may share the canvas's buffer, which the next call overwrites.
        """
        self.readout.set_text(self.scene.update(**values))
        self.canvas.restore_region(self._background)
        # Unhinted text renders faster, and is equally sharp at PIXEL_DENSITY = 2.
        with rc_context({"text.hinting": "no_hinting"}):
            for artist in self.animated_artists:
                self.scene.figure.draw_artist(artist)
        pixels = self.canvas.buffer_rgba()
        frame = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
        for tile in self._foreground_tiles:
            frame.paste(tile.image, tile.offset, mask=tile.image)
        return frame

    def render_jpeg(self, values: Mapping[str, Any]) -> bytes:
        """Render one frame as JPEG, which encodes much faster than PNG. Widgets use this.

        Parameters
        ----------
        values : mapping
            The value of each control, by name.

        Returns
        -------
        bytes
        """
        self.render(values).save(buffer := BytesIO(), "jpeg", quality=88)
        return buffer.getvalue()

    def render_png(self, values: Mapping[str, Any]) -> bytes:
        """Render one frame as PNG.

        Parameters
        ----------
        values : mapping
            The value of each control, by name.

        Returns
        -------
        bytes
        """
        self.render(values).convert("RGB").save(buffer := BytesIO(), "png", compress_level=1)
        return buffer.getvalue()

    def _render_foreground_tiles(self) -> list[_Tile]:
        """Split the mostly transparent foreground layer into tiles cropped to their content."""
        if not self.scene.foreground_artists:
            return []
        self.canvas.get_renderer().clear()
        for artist in self.scene.foreground_artists:
            self.scene.figure.draw_artist(artist)
        layer = Image.fromarray(np.array(self.canvas.buffer_rgba()))
        tiles = []
        for top in range(0, layer.height, _TILE_HEIGHT_PIXELS):
            row_image = layer.crop((0, top, layer.width, top + _TILE_HEIGHT_PIXELS))
            if bbox := row_image.getbbox():
                tiles.append(_Tile(row_image.crop(bbox), (bbox[0], top + bbox[1])))
        return tiles
