"""Display a scene or a widget in a cell's output."""

import re
from base64 import b64encode
from collections.abc import Callable
from typing import Any

from IPython.display import DisplayHandle, display

from course_utils._utils.templating import render_template
from course_utils.figures.capture import SceneFactory, captured_factories
from course_utils.figures.controls import close_widget_tree
from course_utils.figures.explorable import Explorable
from course_utils.figures.renderer import SceneRenderer
from course_utils.figures.reruns import register_rerun_callback
from course_utils.figures.style import CSS_PIXELS_PER_INCH, FIGURE_WIDTH_INCHES
from course_utils.language import format_message, format_message_html

type FooterFactory = Callable[[Explorable], Any]

_BIDI_CONTROL_CHARACTERS = re.compile("[\u200f\u202a-\u202c]")
_IMAGE_WIDTH_PIXELS = round(FIGURE_WIDTH_INCHES * CSS_PIXELS_PER_INCH)

displayed_scenes: list[SceneDisplay] = []  # redrawn when the language changes


class SceneDisplay:
    """A cell output with a scene's static PNG and, if the scene has controls, its widget.

    The constructor displays the output.

    Parameters
    ----------
    scene_factory : callable
        Takes no arguments and returns a `Scene` in the current language.
    footer_factory : callable, optional
        Takes the `Explorable` and returns a widget to append to it.

    Attributes
    ----------
    renderer : SceneRenderer
        The renderer of the current scene.
    explorable : Explorable or None
        None if the scene has no controls.

    Examples
    --------
    >>> from IPython.utils.capture import capture_output
    >>> from course_utils.figures.scene import Scene
    >>> from course_utils.figures.style import create_figure
    >>> with capture_output():
    ...     scene_display = SceneDisplay(lambda: Scene(create_figure()[0], "common.weight"))
    >>> scene_display.explorable is None
    True
    """

    def __init__(
        self, scene_factory: SceneFactory, footer_factory: FooterFactory | None = None
    ) -> None:
        self._scene_factory, self._footer_factory = scene_factory, footer_factory
        self.explorable: Explorable | None = None
        self._image_handle, self._alt_text_handle = DisplayHandle(), DisplayHandle()
        self._publish_outputs(is_update=False)

    def redraw(self) -> None:
        """Rebuild the scene in the current language, keeping the control positions."""
        self._publish_outputs(is_update=True)

    def close(self) -> None:
        """Close the scene's widgets, if it has any."""
        if self.explorable:
            close_widget_tree(self.explorable.box)

    def _publish_outputs(self, *, is_update: bool) -> None:
        self.renderer = SceneRenderer(scene := self._scene_factory())
        alt_text = _BIDI_CONTROL_CHARACTERS.sub("", format_message(scene.alt))
        png_base64 = b64encode(self.renderer.render_png(scene.get_still_values())).decode()
        mime_bundle: dict[str, Any] = {"image/png": png_base64, "text/plain": alt_text}
        if scene.controls:
            mime_bundle = self._replace_explorable().box._repr_mimebundle_() | mime_bundle
        metadata = {"image/png": {"width": _IMAGE_WIDTH_PIXELS, "alt": alt_text}}
        html = render_template(
            "figures/templates/alt_text.html", alt_html=format_message_html(scene.alt)
        )
        if is_update:
            self._image_handle.update(mime_bundle, metadata=metadata, raw=True)
            self._alt_text_handle.update({"text/html": str(html)}, raw=True)
        else:
            self._image_handle.display(mime_bundle, metadata=metadata, raw=True)
            self._alt_text_handle.display({"text/html": str(html)}, raw=True)

    def _replace_explorable(self) -> Explorable:
        positions = self.explorable.get_positions() if self.explorable else []
        self.close()
        self.explorable = Explorable(self.renderer, positions)
        if self._footer_factory:
            self.explorable.box.children += (self._footer_factory(self.explorable),)
        return self.explorable


def show_scene(scene_factory: SceneFactory, footer_factory: FooterFactory | None = None) -> None:
    """Display a scene, and release its widgets when the cell is rerun.

    Parameters
    ----------
    scene_factory : callable
        Takes no arguments and returns a `Scene`. It is called again at each language switch.
    footer_factory : callable, optional
        Takes the `Explorable` and returns a widget to append to it.

    Examples
    --------
    >>> from course_utils.figures.scene import Scene
    >>> from course_utils.figures.style import create_figure
    >>> show_scene(lambda: Scene(create_figure(height=1)[0], "common.weight"))
    {'image/png': 'iVBOR...', 'text/plain': ...}
    {'text/html': ...}
    """
    if (factories := captured_factories.get()) is not None:
        factories.append(scene_factory)
        return
    scene_display = SceneDisplay(scene_factory, footer_factory)
    displayed_scenes.append(scene_display)

    def release_display() -> None:
        scene_display.close()
        displayed_scenes.remove(scene_display)

    register_rerun_callback(release_display)


def show_widget(widget: Any, fallback_html: str = "<div></div>") -> None:
    """Display a widget, and close it when the cell is rerun.

    Parameters
    ----------
    widget : ipywidgets.Widget
        The widget to display.
    fallback_html : str, default "<div></div>"
        The output that a viewer without a kernel displays.

    Examples
    --------
    >>> from ipywidgets import Button
    >>> show_widget(Button(), "<p>Start a kernel.</p>")
    {...'text/html': '<p>Start a kernel.</p>'...}
    """
    display({**widget._repr_mimebundle_(), "text/html": fallback_html, "text/plain": ""}, raw=True)
    register_rerun_callback(lambda: close_widget_tree(widget))
