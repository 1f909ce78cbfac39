"""Connect a scene's control widgets to its renderer. No other module does this."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from course_utils._utils.templating import render_template
from course_utils.figures.controls import ControlRow
from course_utils.figures.renderer import SceneRenderer
from course_utils.figures.style import CSS_PIXELS_PER_INCH, FIGURE_WIDTH_INCHES
from course_utils.language import format_message_html, format_message_inline


class Explorable:
    """A widget that renders a new frame of a scene whenever a control changes.

    Parameters
    ----------
    renderer : SceneRenderer
        The renderer of the scene.
    positions : sequence, default ()
        Control positions to restore, from `get_positions`. By default, the start values.

    Attributes
    ----------
    rows : dict of str to ControlRow
        The controls' widgets, by parameter name of `Scene.update`.
    image : ipywidgets.Image
        The current frame.
    error_panel : ipywidgets.HTML
        The exception raised by the latest frame; empty and hidden if there was none.
    box : ipywidgets.VBox
        The container of all the widgets.

    Examples
    --------
    >>> from course_utils.figures.scene import Scene, Slider
    >>> from course_utils.figures.style import create_figure
    >>> figure, _ = create_figure(height=1)
    >>> controls = {"w": Slider("w", [1, 2, 3], start=1)}
    >>> scene = Scene(figure, "common.weight", controls, lambda w: f"2w = {2 * w}")
    >>> explorable = Explorable(SceneRenderer(scene))
    >>> explorable.rows["w"].input.value = 3
    >>> explorable.renderer.readout.get_text()
    '2w = 6'
    """

    def __init__(self, renderer: SceneRenderer, positions: Sequence[Any] = ()) -> None:
        self.renderer = renderer
        self.rows = {name: ControlRow(control) for name, control in renderer.scene.controls.items()}
        for row, position in zip(self.rows.values(), positions, strict=False):
            row.position = position

        self.image = widgets.Image(format="url", layout={"width": "100%", "margin": "0"})
        self.error_panel = widgets.HTML(layout={"display": "none"})
        self.reset_button = widgets.Button(
            description=format_message_inline("interface.reset"),
            icon="undo",
            layout={"width": "auto", "align_self": "flex-end"},
        )
        row_boxes = [row.box for row in self.rows.values()]
        self.box = widgets.VBox(
            [*row_boxes, self.error_panel, self.image, self.reset_button],
            layout={"max_width": f"{FIGURE_WIDTH_INCHES * CSS_PIXELS_PER_INCH:.0f}px"},
        )

        self.reset_button.on_click(lambda _: self.reset_controls())
        for row in self.rows.values():
            row.input.observe(lambda _: self._render_frame(), "value")
        self._render_frame()

    def get_values(self) -> dict[str, Any]:
        """Return the current value of each control.

        Returns
        -------
        dict
            Keyword arguments for `Scene.update`.
        """
        return {name: row.input.value for name, row in self.rows.items()}

    def get_positions(self) -> list[Any]:
        """Return the language-independent state of the controls.

        Returns
        -------
        list of int or str
            `ControlRow.position` of each row.
        """
        return [row.position for row in self.rows.values()]

    def reset_controls(self) -> None:
        """Set each control to its start value."""
        for row in self.rows.values():
            row.position = row.initial_position

    def _render_frame(self) -> None:
        try:
            jpeg = self.renderer.render_jpeg(self.get_values())
            # A browser displays a data URL sooner than raw bytes, which it first stores as a blob.
            self.image.value = b"data:image/jpeg;base64," + b64encode(jpeg)
        except Exception as error:  # JupyterLab would hide it and keep the stale frame
            self._show_error(error)
        else:
            self.error_panel.value, self.error_panel.layout.display = "", "none"

    def _show_error(self, error: Exception) -> None:
        html = render_template(
            "figures/templates/render_error.html",
            message_html=format_message_html("interface.drawing_failed"),
            error_type=type(error).__name__,
            error_message=str(error),
        )
        self.error_panel.value, self.error_panel.layout.display = str(html), "block"
