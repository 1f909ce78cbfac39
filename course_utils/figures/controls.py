"""Create and close the ipywidgets of a scene's controls."""

from typing import Any

import ipywidgets as widgets

from course_utils.figures.scene import Slider, TextBox

PLAY_FRAME_MS = 80
_LABEL_LAYOUT = {
    "flex": "none",
    "min_width": "34%",
    "display": "flex",
    "margin": "0 12px 0 0",
    "justify_content": "flex-end",
}
_INPUT_LAYOUT = {"flex": "1 1 auto", "width": "auto"}


class ControlRow:
    """The widgets of one control: a label, an input and an optional Play button.

    Parameters
    ----------
    control : Slider or TextBox
        The control's definition.

    Attributes
    ----------
    input : ipywidgets.SelectionSlider or ipywidgets.Text
        Its `value` is passed to `Scene.update`.
    box : ipywidgets.HBox
        The container of the row's widgets.
    initial_position : int or str
        The `position` of `control.start`.

    Examples
    --------
    >>> row = ControlRow(Slider("p", [0.1, 0.5, 0.9], start=0.5))
    >>> row.position = 2
    >>> row.input.value, row.initial_position
    (0.9, 1)
    """

    def __init__(self, control: Slider | TextBox) -> None:
        self.control = control
        label = widgets.Label(control.label, layout=_LABEL_LAYOUT)
        if isinstance(control, TextBox):
            self.input = widgets.Text(control.start, layout=_INPUT_LAYOUT, tooltip=control.label)
            self._position_trait = "value"
        else:
            options = [(control.format_value(value), value) for value in control.values]
            self.input = widgets.SelectionSlider(
                options=options, value=control.start, layout=_INPUT_LAYOUT, tooltip=control.label
            )
            self._position_trait = "index"
        self.initial_position = self.position
        children = [label, self.input]
        if isinstance(control, Slider) and control.play:
            play_button = widgets.Play(
                self.initial_position,
                max=len(control.values) - 1,
                interval=PLAY_FRAME_MS,
                show_repeat=False,
            )
            widgets.link((self.input, "index"), (play_button, "value"))
            children.append(play_button)
        self.box = widgets.HBox(children, layout={"align_items": "center"})

    @property
    def position(self) -> Any:
        """A slider's index or a text box's text. Unlike a label, it is language-independent."""
        return getattr(self.input, self._position_trait)

    @position.setter
    def position(self, position: Any) -> None:
        setattr(self.input, self._position_trait, position)


def close_widget_tree(widget: Any) -> None:
    """Close `widget`, its layout, its style and all its descendants.

    ipywidgets holds a reference to every widget until it is closed.

    Parameters
    ----------
    widget : ipywidgets.Widget
        The root of the tree.

    Examples
    --------
    >>> button = widgets.Button()
    >>> close_widget_tree(widgets.VBox([button]))
    >>> button.comm is None
    True
    """
    for child in getattr(widget, "children", ()):
        close_widget_tree(child)
    for attribute_name in ("layout", "style"):
        if hasattr(widget, attribute_name):
            getattr(widget, attribute_name).close()
    widget.close()
