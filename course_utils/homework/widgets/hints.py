"""The widget that reveals an exercise's hints and solution."""

from typing import Any

lazy import ipywidgets as widgets

from course_utils.homework.exercises.base import Exercise
from course_utils.homework.widgets.feedback import render_message_panel
from course_utils.homework.widgets.rendering import is_layout_rtl
from course_utils.language import format_message_inline

_HINT_COLOUR = "#cccccc"


def create_hint_widget(exercise: Exercise) -> Any:
    """Create a button that reveals one hint per click, and the solution after the last hint.

    Parameters
    ----------
    exercise : Exercise
        Provides the hints and the solution.

    Returns
    -------
    ipywidgets.VBox
        Its children are the revealed text and the button.

    Examples
    --------
    >>> from course_utils.homework.exercises.base import load_exercises
    >>> text, button = create_hint_widget(load_exercises("hw1_likelihood")["likelihood"]).children
    >>> button.click()
    >>> text.value.count('lang="sr"')
    1
    """
    pending_panels = [render_message_panel(key, _HINT_COLOUR) for key in exercise.get_hint_keys()]
    pending_panels.append(
        render_message_panel(f"{exercise.key}_solution", _HINT_COLOUR, exercise.solution_code)
    )
    alignment = "flex-end" if is_layout_rtl() else "flex-start"
    revealed_text = widgets.HTML()
    button = widgets.Button(layout={"width": "auto", "align_self": alignment})

    def update_button() -> None:
        button.description = format_message_inline(
            "homework.hint" if len(pending_panels) > 1 else "homework.solution"
        )
        button.layout.display = None if pending_panels else "none"

    def reveal_next_panel(_: Any) -> None:
        if pending_panels:
            revealed_text.value += str(pending_panels.pop(0))  # `str + Markup` would escape the str
        update_button()

    button.on_click(reveal_next_panel)
    update_button()
    return widgets.VBox([revealed_text, button], layout={"max_width": "800px"})
