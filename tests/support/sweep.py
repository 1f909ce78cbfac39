"""Exercise every control and check every figure, in a kernel that has run a whole notebook."""

from itertools import product

import ipywidgets
import numpy as np
from ipywidgets.widgets.widget import _instances
from matplotlib.legend import Legend
from matplotlib.text import Text

from course_utils.figures.output import displayed_scenes
from course_utils.figures.scene import Slider

_RENDERED_VALUE_COUNT = 4  # per slider; `Scene.update` is called with all values
_EDGE_CASE_TEXTS = ["", "$x^ <b>", "word " * 500]


def sweep_controls(all_values):
    """Check each scene at its sliders' extremes and, if `all_values`, at each slider value."""
    for scene_display in displayed_scenes:
        _check_axis_labels(scene_display.renderer.scene)
        _check_text_bounds(scene_display.renderer)
        if explorable := scene_display.explorable:
            if all_values:
                _sweep_slider_values(explorable)
                _sweep_text_boxes(explorable)
            _sweep_slider_extremes(explorable)
    for widget in list(_instances.values()):  # sliders created directly by a notebook cell
        if isinstance(widget, ipywidgets.FloatSlider | ipywidgets.IntSlider):
            for value in np.linspace(widget.min, widget.max, 5):
                widget.value = type(widget.value)(value)


def _get_slider_rows(explorable):
    return {name: row for name, row in explorable.rows.items() if isinstance(row.control, Slider)}


def _set_position(explorable, row, position):
    row.position = position
    error_html = explorable.error_panel.value
    assert not error_html, f"{explorable.renderer.scene.alt}: {error_html}"


def _sweep_slider_values(explorable):
    scene = explorable.renderer.scene
    for name, row in _get_slider_rows(explorable).items():
        for value in row.control.values:
            readout = scene.update(**{**scene.get_start_values(), name: value})
            assert "nan" not in readout.split(), f"{scene.alt}: {readout}"
        frames = set()
        for index in np.linspace(0, len(row.control.values) - 1, _RENDERED_VALUE_COUNT).round():
            _set_position(explorable, row, int(index))
            frames.add(_get_pixels_below_readout(explorable.renderer))
        assert len(frames) > 1, f"{scene.alt}: the slider {name} changes no pixel"
        explorable.reset_controls()


def _sweep_text_boxes(explorable):
    for row in explorable.rows.values():
        if not isinstance(row.control, Slider):
            for text in [*_EDGE_CASE_TEXTS, row.initial_position]:
                _set_position(explorable, row, text)


def _sweep_slider_extremes(explorable):
    rows = _get_slider_rows(explorable).values()
    for indices in product(*((0, len(row.control.values) - 1) for row in rows)):
        for row, index in zip(rows, indices, strict=True):
            _set_position(explorable, row, index)
        _assert_within_figure(explorable.renderer.scene, [explorable.renderer.readout])
    explorable.reset_controls()


def _get_pixels_below_readout(renderer):
    pixels = np.asarray(renderer.canvas.buffer_rgba())
    return pixels[len(pixels) - int(renderer.readout.get_window_extent().y0) + 4 :].tobytes()


def _check_axis_labels(scene):
    """Require a label on each axis with numeric ticks, or on an axis that it is shared with."""
    for ax in scene.figure.axes:
        for axis, shared_axes in [
            (ax.xaxis, ax.get_shared_x_axes()),
            (ax.yaxis, ax.get_shared_y_axes()),
        ]:
            has_numeric_ticks = any(
                label.get_text().lstrip("−").replace(".", "").isdigit()
                for label in axis.get_ticklabels()
            )
            if ax.axison and has_numeric_ticks:
                has_label = any(
                    getattr(sibling, f"{axis.axis_name}axis").get_label_text()
                    for sibling in shared_axes.get_siblings(ax)
                )
                assert has_label, f"{scene.alt}: an {axis.axis_name} axis has no label"


def _check_text_bounds(renderer):
    figure = renderer.scene.figure
    labels = [text for ax in figure.axes for text in (ax.xaxis.label, ax.yaxis.label, ax.title)]
    _assert_within_figure(renderer.scene, [renderer.readout, *labels, *figure.findobj(Legend)])


def _assert_within_figure(scene, artists):
    figure_bbox = scene.figure.bbox.padded(1)
    for artist in artists:
        if isinstance(artist, Text) and not artist.get_text():
            continue
        corners = artist.get_window_extent().get_points()
        is_within_figure = all(figure_bbox.contains(*corner) for corner in corners)
        assert is_within_figure, f"{scene.alt}: {artist} is clipped by the figure's edge"
